"""The upload's step that shows how a spreadsheet is read, and the answers that a deck keeps."""

import json

import pytest

from matclash_app.web.own_decks import job_process
from matclash_app.web.own_decks.files import file_to_edit
from matclash_env.files.answers import Answers
from matclash_env.files.layering import FileContents
from matclash_env.registry import load_game
from web.own_decks import SUPLEX, own_deck, upload

SHEET = "name,Duplication,like,Art\nDrag,12,takedown,a.png\nStand Up,9,escape,b.png\n\nIn the box,21\n"
ANSWERS = {"columns": {"Duplication": "count"}, "sheets": {}, "rows": {"In the box": "ignore"}}


def reading(client, data, name="mine.csv", **more):
    return upload(client, data, name, path="readings", **more).raise_for_status().json()


def copies(deck):
    return {card["key"]: card["copies"] for card in deck["cards"]}


def test_a_sheet_in_question_is_not_kept_until_it_is_answered(client):
    assert upload(client, SHEET, "mine.csv").status_code == 400
    assert reading(client, SHEET)["account"]["questions"]
    assert reading(client, SHEET, answers=ANSWERS)["account"]["questions"] == []
    assert client.ask("decks")["decks"] == []
    deck = own_deck(client, SHEET, "mine.csv", answers=ANSWERS)
    assert copies(deck) == {"Drag": 12, "Stand Up": 9}
    assert {(part["row"], part["column"]) for part in deck["unused"]} == {(None, 4), (5, None)}
    assert reading(client, SUPLEX, "mine.yaml")["account"] is None


def test_all_mistakes_are_told_at_once(client):
    sheet = "name,count,like\nDrag,many,takedown\nStand Up,9,escape\nSprawl,few,defense\n"
    mistakes = reading(client, sheet)["account"]["mistakes"]
    assert [(mistake["row"], mistake["column"]) for mistake in mistakes] == [(2, 2), (4, 2)]


def test_the_next_version_gets_the_answers_that_still_fit(client):
    first = own_deck(client, SHEET, "mine.csv", answers=ANSWERS)
    client.restart()
    longer = SHEET.replace("Drag,12", "Sprawl,3,defense,\nDrag,10")
    second = own_deck(client, longer, "mine.csv", after=first)
    assert (copies(second), second["answers"]) == ({"Sprawl": 3, "Drag": 10, "Stand Up": 9}, ANSWERS)
    third = own_deck(client, longer.partition("\n\n")[0], "mine.csv", after=second)
    assert (third["number"], third["answers"]) == (3, ANSWERS | {"rows": {}})


def test_answers_of_the_wrong_shape_are_refused(client):
    reply = upload(client, SHEET, "mine.csv", answers={"columns": ["count"]})
    assert (reply.status_code, "bad request" in reply.text) == (400, True)


@pytest.mark.filterwarnings("ignore:.*not used")
def test_the_balancer_gets_the_designers_file_with_its_answers(tmp_path, monkeypatch):
    def balance(_game, _out, config, **_):
        raise LookupError(config)

    monkeypatch.setattr("matclash_audit.balance", balance)
    (tmp_path / "upload").write_text(SHEET)
    file = FileContents("mine.csv", SHEET.encode(), Answers(**ANSWERS))
    config = json.loads(json.dumps(load_game("folkstyle", file).full_config()))
    order = {"game": "folkstyle", "name": "mine.csv", "answers": ANSWERS, "config": config}
    with pytest.raises(LookupError) as given:
        job_process._balance(order | dict.fromkeys(("goals", "keep", "quick", "workers")), tmp_path, print)
    assert given.value.args == (file,)


@pytest.mark.parametrize("sheet", [SHEET, "name,count,like\nDrag,30,takedown\n"], ids=["asked", "misread"])
def test_a_file_that_no_longer_reads_as_its_deck_gives_way_to_one_that_does(sheet):
    deck = load_game("folkstyle", {"cards": [{"name": "Drag", "like": "takedown", "count": 21}]})
    file, [note] = file_to_edit(FileContents("mine.csv", sheet.encode()), deck)
    assert (+load_game("folkstyle", file).deck(), "new file" in note) == ({"Drag": 21}, True)
