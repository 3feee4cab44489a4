"""An edit changes the values that it names in the user's own file, and no other byte."""

import io
import json
import zipfile

import openpyxl
import pytest

from matclash_env import InputError
from matclash_env.core.config import config_bytes
from matclash_env.editing.files import check_editable, with_edits
from matclash_env.files.answers import Answers
from matclash_env.files.layering import FileContents
from matclash_env.registry import game_type, load_game

pytestmark = pytest.mark.filterwarnings("ignore::matclash_env.errors.InputWarning")


def edit(name, typed, edits, game="folkstyle", encoding="utf-8", **answers):
    file = FileContents(
        name, typed if isinstance(typed, bytes) else typed.encode(encoding), Answers(**answers)
    )
    check_editable(file, load_game(game, file))
    keyed = {tuple(int(s) if s.isdigit() else s for s in key.split(".")): v for key, v in edits.items()}
    data = with_edits(file, game_type(game), keyed).file.data
    return data if isinstance(typed, bytes) else data.decode(encoding)


YAML = """\
# My deck.

# Second draft.
---
Deck:
    Mat Beast:   8  # too many?
cards:
    Lunge: {like: escape, Pts: 3, ability: 'on play: draw 1'}
rules:
    must_play: no
# The end."""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_yaml_keeps_its_comments_indents_spelling_and_line_ends(newline, encoding):
    edits = {"deck.mat_beast": 2, "cards.Lunge.points": 2, "cards.Lunge.ability": "on play: draw 2"}
    edits |= {"rules.must_play": True, "rules.draws": 1, "cards.pin.rank": 2}
    expected = YAML.replace("8", "2").replace("Pts: 3", "Pts: 2")
    expected = expected.replace("draw 1'}", "draw 2'}\n    pin:\n        rank: 2")
    expected = expected.replace(": no", ": yes\n    draws: 1")
    assert edit("a.yaml", YAML.replace("\n", newline), edits, encoding=encoding) == expected.replace(
        "\n", newline
    )


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("", "rules:\n  draws: 1"),
        ("# Nothing yet.\n", "# Nothing yet.\nrules:\n  draws: 1\n"),
        ("{}", "{rules: {draws: 1}}"),
        ("rules:\ndeck: {pin: 2}\n", "rules: {draws: 1}\ndeck: {pin: 2}\n"),
        ("rules: {hand_size: 5,}", "rules: {hand_size: 5, draws: 1,}"),
        ("```yaml\nrules:\n\u00a0 draws:\u00a03\n```\n", "```yaml\nrules:\n\u00a0 draws:\u00a01\n```\n"),
        ("rules: {<<: {draws: 3}}", "rules: {<<: {draws: 3}, draws: 1}"),
        ("rules: {draws: &n 4, hand_size: *n}", "rules: {draws: &n 1, hand_size: 4}"),
        (
            "cards:\n  pin:\n    ability: |\n      on play: draw 1\n\n",
            "cards:\n  pin:\n    ability: |\n      on play: draw 1\nrules:\n  draws: 1\n\n",
        ),
    ],
)
def test_an_option_is_set_however_the_yaml_is_laid_out(typed, expected):
    assert edit("a.yaml", typed, {"rules.draws": 1}) == expected


def test_json_stays_json_with_its_comments_and_tabs():
    typed = '{\n\t"deck": {\n\t\t"pin": 2 // two\n\t}\n}\n'
    expected = '{\n\t"deck": {\n\t\t"pin": 3 // two\n\t},\n\t"rules": {"must_play": true}\n}\n'
    assert edit("a.json", typed, {"deck.pin": 3, "rules.must_play": True}) == expected


def test_one_item_of_a_list_changes_and_a_list_that_was_not_typed_is_written_whole():
    typed = "charts:\n  stalling:\n  - Warning # first\n  - 1\n  - disqualification\n"
    expected = typed.replace("- 1", "- 2") + "  penalty: [2, 1, 2, disqualification]\n"
    assert edit("a.yaml", typed, {"charts.stalling.1": 2, "charts.penalty.0": 2}, "scuffle") == expected


def test_a_copy_does_not_change_with_its_origin():
    typed = json.dumps({"cards": {"lunge": {"like": "escape"}}})
    cards = json.loads(edit("a.json", typed, {"cards.escape.points": 2}))["cards"]
    assert cards == {"lunge": {"like": "escape", "points": 1}, "escape": {"points": 2}}


CSV = (
    "My deck;;;;\r\nCard;Qty;like;Pts;Art\r\n"
    '"Takedown";10;takedown;;"é;\n.png"\r\nEscape; 8;escape;"1"\r\nDefense;9;defense;;\r\nTotal;27;;;'
)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_csv_keeps_its_encoding_quotes_and_other_cells_and_its_total_stays_true(encoding):
    edits = {"deck.Escape": 6, "cards.Escape.points": 2, "cards.Takedown.points": 2, "rules.must_play": True}
    expected = CSV.replace("Art", "Art;rules.must_play: yes").replace('8;escape;"1"', '6;escape;"2"')
    expected = expected.replace("takedown;;", "takedown;2;").replace("27", "25")
    assert edit("a.csv", CSV, edits, encoding=encoding) == expected


def test_a_bare_total_and_a_table_of_options():
    typed = "Name,Qty,Notes\ntakedown,12,mine\nescape,6,keep\n,18,\n\noption,value\nhand_size,2\n"
    expected = typed.replace("12", "10").replace("18", "16").replace("size,2", "size,3\nrules.draws,1")
    assert edit("a.csv", typed, {"deck.takedown": 10, "rules.hand_size": 3, "rules.draws": 1}) == expected


def test_a_card_with_a_row_for_each_copy_gets_a_count():
    typed = "name,like\nLunge,takedown\nLunge,takedown\nRoll,escape\n"
    typed += "".join(f"Pad {n},defense\n" for n in range(20))
    edited = edit("a.csv", typed, {"deck.Lunge": 5}).splitlines()
    assert edited[:4] == ["name,like,count", "Lunge,takedown,3", "Lunge,takedown,2", "Roll,escape,1"]


def test_the_users_answers_say_which_column_is_edited():
    typed = "Karte,Anzahl,Kosten\ntakedown,12,12\nescape,12,12\n"
    columns = {"Karte": "name", "Anzahl": "count", "Kosten": "ignore"}
    assert edit("a.csv", typed, {"deck.escape": 9}, columns=columns) == typed.replace("escape,12", "escape,9")


def test_a_workbook_keeps_each_part_that_holds_no_edited_cell():
    book, file = (
        openpyxl.load_workbook(io.BytesIO(config_bytes(load_game("scuffle"), "x.xlsx"))),
        io.BytesIO(),
    )
    book.create_sheet("Notes")["A1"] = "=LEN(Cards!A2)"
    book["Cards"].merge_cells("Z1:Z50")
    book.save(file)
    data = edit("a.xlsx", file.getvalue(), {"deck.takedown": 8, "charts.penalty.0": 2}, "scuffle")
    mended = openpyxl.load_workbook(io.BytesIO(data))
    assert [row[1] for row in mended["Cards"].values if row[0] == "takedown"] == [2, 2, 1, 1, 1, 1]
    assert dict(mended["Options"].values)["charts.penalty"] == '[2, 1, 2, "disqualification"]'
    before, after = zipfile.ZipFile(file), zipfile.ZipFile(io.BytesIO(data))
    changed = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert changed == ["xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml"]


def test_a_value_that_the_game_refuses_is_refused_with_its_reason():
    with pytest.raises(InputError, match="hand_size"):
        edit("a.yaml", "", {"rules.hand_size": 900})


@pytest.mark.parametrize(
    ("game", "typed", "key"),
    [
        ("folkstyle", "name,count,points\nNear Fall 2,20,@\nWild,2,\nTakedown,9,\n", "near_fall_2.points"),
        ("scraplords", "name,deck 1,deck 2,attack\nCrane Queen,9,9,@\nBolts,9,9,\n", "crane_queen.attack"),
    ],
)
def test_a_bare_row_of_a_standard_card_takes_a_number_however_its_name_is_spelled(game, typed, key):
    assert edit("a.csv", typed.replace("@", ""), {f"cards.{key}": 3}, game) == typed.replace("@", "3")
