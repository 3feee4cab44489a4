"""What may change, what is kept, and the file that holds the result."""

import io
import json
import random

import openpyxl
import pytest

from matclash_audit.balancer.keeping import is_kept, read_kept
from matclash_audit.balancer.mended import as_file, mended_file
from matclash_audit.balancer.settings import Space, changed
from matclash_env import InputError, InputWarning
from matclash_env.core.config import config_bytes
from matclash_env.editing.values import as_played
from matclash_env.files.layering import FileContents
from matclash_env.registry import load_game

pytestmark = pytest.mark.filterwarnings("error:the config could not be edited")
TWO_DECKS = {"decks": [{"tin_scout": 9, "bolts": 4}, {"rivet_rat": 9, "bolts": 2}]}


def settings(space):
    return {one.name + "#" * one.place: one for one in space.settings}


def mend(game, given, wanted):
    """The text of the file with these changes, which must read back as the search's own config."""
    given = (
        FileContents(given[0], given[1].encode() if isinstance(given[1], str) else given[1])
        if isinstance(given, tuple)
        else given
    )
    space, changes = Space(load_game(game, given)), {}
    for name, value in wanted.items():
        changes = changed(changes, settings(space)[name], value)
    file, mended = as_file(given), space.game_with(changes)
    data, _ = mended_file(file, dict.fromkeys(one.key for one in changes), mended)
    assert as_played(load_game(game, file._replace(data=data))) == as_played(mended)
    return data if file.name.endswith("xlsx") else data.decode("utf-8-sig")


def test_counts_card_numbers_and_options_may_change():
    card = {"like": "push_out", "ability": "on play: score 9, draw 1"}
    found = settings(Space(load_game("freestyle", {"cards": {"lunge": card}, "deck": {"pin": 3}})))
    assert (found["deck.pin"].value, found["deck.pin"].standard) == (3, 1)
    assert [found[f"cards.lunge.{key}"].value for key in ("points", "ability", "ability#")] == [1, 9, 1]
    assert found["rules.must_play"].choices == (False, True)
    assert found["rules.defended_reversal"].choices == ("neutral", "bottom")
    assert not {"cards.pin.threat", "cards.takedown.position", "cards.defense.points"} & {*found}


def test_cards_that_share_a_name_change_together_unless_they_differ():
    found = settings(Space(load_game("scuffle", {"cards": {"escape_blue_green": {"points": 2}}})))
    assert (found["deck.takedown"].value, len(found["cards.takedown.points"].cards)) == (12, 6)
    assert {"cards.escape_blue_green.points", "charts.penalty[2]"} <= {*found}
    assert not {"cards.escape.points", "deck.takedown_blue_green"} & {*found}


def test_with_a_deck_for_each_seat_those_hold_the_counts():
    found = settings(Space(load_game("scraplords", TWO_DECKS)))
    assert {name for name in found if found[name].is_count} == {
        "decks[0].tin_scout",
        "decks[0].bolts",
        "decks[1].rivet_rat",
        "decks[1].bolts",
    }
    assert "cards.crane_queen.attack" not in found


def test_one_large_change_costs_less_than_two_small_ones_and_a_removal_more():
    pin = settings(Space(load_game("folkstyle", {"deck": {"pin": 8}})))["deck.pin"]
    assert pin.cost(8) == 0 < pin.cost(7) < pin.cost(3) < pin.cost(80) < 2 * pin.cost(7) < pin.cost(0)


@pytest.mark.parametrize(
    ("game", "config", "keep", "kept", "free"),
    [
        ("folkstyle", None, "rules", "rules.draws", "deck.pin"),
        ("folkstyle", None, "Deck.Mat Beast", "deck.mat_beast", "cards.mat_beast.rank"),
        ("folkstyle", None, "cards.takedown", "deck.takedown", "deck.escape"),
        ("folkstyle", None, "cards.takedown.count", "deck.takedown", "cards.takedown.points"),
        ("folkstyle", None, "cards", "cards.takedown.points", "deck.takedown"),
        (
            "folkstyle",
            {"cards": {"Mr. T": {"like": "escape"}}},
            "cards.Mr. T.pts",
            "cards.Mr. T.points",
            "deck.Mr. T",
        ),
        ("scuffle", None, "deck.takedown_blue_green", "deck.takedown", "deck.escape"),
        ("scuffle", None, "charts.penalty[1]", "charts.penalty[1]", "charts.penalty[0]"),
        ("scraplords", TWO_DECKS, "deck.bolts", "decks[1].bolts", "decks[1].rivet_rat"),
        ("scraplords", TWO_DECKS, "decks[0]", "decks[0].bolts", "decks[1].bolts"),
        ("grapple", None, "tiers.basic", "tiers.basic.hit.tears", "pools.tears"),
    ],
)
def test_a_kept_key_protects_all_that_is_under_it(game, config, keep, kept, free):
    space = Space(load_game(game, config))
    keys, found = read_kept(space.game, [keep]), settings(space)
    assert [is_kept(space.game, found[name], keys) for name in (kept, free)] == [True, False]


@pytest.mark.parametrize(
    ("keep", "message"),
    [
        ("rule", "the nearest is 'rules'"),
        ("deck.mat_best", "the nearest is 'mat_beast'"),
        ("mat_beast", "such as deck.mat_beast"),
        ("rules.draws.x", "'draws' has no parts"),
        ("", "name a key"),
        (3, "name a key"),
    ],
)
def test_a_key_that_the_config_lacks_is_refused(keep, message):
    with pytest.raises(InputError, match=message):
        read_kept(load_game("folkstyle"), [keep])


def test_yaml_keeps_its_comments_and_spelling():
    typed = "# Mine.\nDeck:\n  Mat Beast: 8  # too many?\ncards:\n  Lunge: {like: escape, Pts: 3}\n"
    wanted = {"deck.mat_beast": 2, "cards.Lunge.points": 2, "rules.draws": 1}
    assert mend("folkstyle", ("mine.yaml", typed), wanted) == (
        typed.replace("8", "2").replace("3", "2") + "format: 1\nrules:\n  draws: 1\n"
    )


def test_a_copy_does_not_change_with_its_origin():
    typed = json.dumps({"cards": {"lunge": {"like": "escape"}}})
    cards = json.loads(mend("folkstyle", ("mine.json", typed), {"cards.escape.points": 2}))["cards"]
    assert cards == {"lunge": {"like": "escape", "points": 1}, "escape": {"points": 2}}


SHEET = (
    "My deck;;;;\r\nCard;Qty;like;Pts;Art\r\n"
    "Takedown;10;takedown;;é.png\r\nEscape;8;escape;1;-\r\nDefense;9;defense;;\r\nTotal;27;;;\r\n"
)


@pytest.mark.filterwarnings("ignore:.*not used")
def test_a_csv_keeps_its_title_columns_and_separator():
    wanted = {"deck.Escape": 6, "cards.Takedown.points": 2, "rules.must_play": True}
    expected = SHEET.replace("Art", "Art;format: 1;rules.must_play: yes").replace("Escape;8", "Escape;6")
    typed = ("mine.csv", SHEET.encode("cp1252"))
    assert mend("folkstyle", typed, wanted) == expected.replace("takedown;;", "takedown;2;")


def test_a_workbook_keeps_its_other_sheets_and_formulas():
    book, file = (
        openpyxl.load_workbook(io.BytesIO(config_bytes(load_game("scuffle"), "x.xlsx"))),
        io.BytesIO(),
    )
    book.create_sheet("Notes")["A1"] = "=SUM(Cards!B2:B99)"
    book.save(file)
    data = mend("scuffle", ("mine.xlsx", file.getvalue()), {"deck.takedown": 8, "charts.penalty[0]": 2})
    mended = openpyxl.load_workbook(io.BytesIO(data))
    assert mended["Notes"]["A1"].value == "=SUM(Cards!B2:B99)"
    assert [row[1] for row in mended["Cards"].values if row[0] == "takedown"] == [2, 2, 1, 1, 1, 1]
    assert dict(mended["Options"].values)["charts.penalty"] == '[2, 1, 2, "disqualification"]'


def test_with_no_change_the_file_is_a_copy():
    assert mend("folkstyle", ("mine.yaml", "deck:   {pin: 2}"), {}) == "deck:   {pin: 2}"


def test_a_file_that_cannot_be_edited_is_written_in_full():
    with pytest.warns(InputWarning, match="written afresh"):
        text = mend("folkstyle", ("mine.json", '{"deck": {"pin": 2} // two\n}'), {"deck.pin": 3})
    assert json.loads(text)["deck"]["takedown"] == 10


@pytest.mark.parametrize(
    ("game", "config", "form"),
    [
        ("folkstyle", "expansion", "as shipped"),
        ("freestyle_dual", None, "as shipped"),
        ("scuffle", "gambits", "as shipped"),
        ("grapple", "armed", "as shipped"),
        ("scraplords", TWO_DECKS, "as shipped"),
        ("scraplords", "junkyard_gangs", ".csv"),
        ("scuffle", "since_2024", ".yaml"),
        ("freestyle", "small", ".json"),
    ],
)
def test_any_changes_read_back_from_any_form(game, config, form):
    loaded, rng = load_game(game, config), random.Random(0)
    if form != "as shipped":
        given = FileContents(f"mine{form}", config_bytes(loaded, f"mine{form}"))
    elif isinstance(config, str):
        given = FileContents("mine.yaml", loaded.shipped_configs()[config].read_bytes())
    else:
        given = config or {}
    space, changes = Space(load_game(game, given)), {}
    while len(changes) < 8:
        setting = rng.choice(space.settings)
        if space.game_with(
            more := changed(changes, setting, rng.choice(space.values_near(changes, setting)))
        ):
            changes = more
    mend(game, given, {one.name + "#" * one.place: value for one, value in changes.items()})
