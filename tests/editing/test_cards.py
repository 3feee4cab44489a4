"""A card is added to the user's own file, or renamed in it, and all else stays."""

import io

import openpyxl
import pytest

from matclash_env import InputError
from matclash_env.editing.cards import with_card, with_name
from matclash_env.editing.files import with_edits
from matclash_env.files.layering import FileContents
from matclash_env.registry import game_type

pytestmark = pytest.mark.filterwarnings("ignore::matclash_env.errors.InputWarning")
FOLKSTYLE = game_type("folkstyle")


def added(name, typed, card="Suplex", like="takedown"):
    file = FileContents(name, typed if isinstance(typed, bytes) else typed.encode())
    return with_edits(with_card(file, FOLKSTYLE, card, like).file, FOLKSTYLE, {("deck", card): 2}).file.data


def renamed(name, typed, card, new, game="folkstyle"):
    return with_name(FileContents(name, typed.encode()), game_type(game), card, new).file.data.decode()


@pytest.mark.parametrize(
    ("name", "typed", "more"),
    [
        (
            "a.yaml",
            "cards:\n    pin: {rank: 2}  # low@\n",
            "\n    Suplex:\n        like: takedown\n        count: 2",
        ),
        (
            "a.yaml",
            "cards:\n- {name: takedown, like: takedown, count: 30}@\n# End\n",
            "\n- {name: Suplex, like: takedown, count: 2}",
        ),
        (
            "a.json",
            '{"cards": [{"name": "takedown", "like": "takedown", "count": 30}@]}',
            ', {"name": "Suplex", "like": "takedown", "count": 2}',
        ),
        ("a.csv", "Card;Qty;like;pts;Art\r\nTakedown;30;;4;a.png@\r\n", "\r\nSuplex;2;Takedown;4;"),
    ],
)
def test_a_new_card_follows_the_others(name, typed, more):
    assert added(name, typed.replace("@", "")).decode().rstrip() == typed.replace("@", more).rstrip()


def test_a_new_row_counts_in_the_total_below_it_and_moves_no_row():
    typed = "name,count\ntakedown,20\nescape,10\n\nTotal,30\n"
    assert added("a.csv", typed) == b"name,count,like\ntakedown,20\nescape,10\nSuplex,2,takedown\nTotal,32\n"
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["name", "count"], ["takedown", 20], ["escape", 10], ["Total", 30]):
        book.active.append(row)
    book.save(file)
    rows = list(openpyxl.load_workbook(io.BytesIO(added("a.xlsx", file.getvalue()))).active.values)
    assert rows[3:] == [("Total", 30, None), ("Suplex", 2, "takedown")]
    [note] = with_card(FileContents("a.xlsx", file.getvalue()), FOLKSTYLE, "Suplex", "escape").notes
    assert note == "'Suplex' is in row 5 of your file, and the total in row 4 may leave it out"


def test_a_card_that_would_land_in_a_sideboard_is_refused():
    with pytest.raises(InputError, match="does not read back with a row for 'Suplex'"):
        added("a.csv", "name,count\ntakedown,30\nSideboard\nescape,2\n")


def test_other_letters_turn_plain_ascii_into_utf_8():
    assert "背負い投げ:".encode() in added("a.yaml", "deck: {pin: 2}\n", "背負い投げ")
    assert added("a.csv", "name,count\ntakedown,30\n", "Würfel").startswith(b"\xef\xbb\xbfname")


def test_what_names_a_card_follows_it_but_a_tag_does_not():
    typed = """\
deck: {@: 2}
cards:
  @: {like: rivet_rat, tags: [boss]}  # mine
  Heir: {like: @, count: 2, ability: "always, if @ is in play: friends tagged boss get attack +1"}
"""
    assert renamed("a.yaml", typed.replace("@", "Boss"), "boss", "Big Cheese", "scraplords") == typed.replace(
        "@", "Big Cheese"
    )


def test_a_standard_card_keeps_its_rules_under_a_new_name():
    typed = "name,count\nTakedown,20\nDefense,10\n"
    assert renamed("a.csv", typed, "defense", "Sprawl") == "name,count,like\nTakedown,20\nSprawl,10,defense\n"
    game = FOLKSTYLE(FileContents("a.yaml", renamed("a.yaml", "# Mine\n", "defense", "Sprawl").encode()))
    assert (game.deck()["Sprawl"], game.deck()["defense"]) == (9, 0)
    assert "Sprawl" in next(card for card in game.config.cards if card.name == "takedown").answered_by


def test_each_players_deck_follows_a_name():
    typed = "cards: {Ace: {like: crane_queen}}\ndecks: [{Ace: 9, bolts: 9}, {rust: 9, Ace: 8}]\n"
    assert renamed("a.yaml", typed, "Ace", "King", "scraplords") == typed.replace("Ace", "King")


@pytest.mark.parametrize(
    ("name", "why"), [("near fall 2", "is a card 'near_fall_2' already"), (" ! ", "a letter")]
)
def test_a_name_must_be_free(name, why):
    with pytest.raises(InputError, match=why):
        added("a.yaml", "{}", name)
    with pytest.raises(InputError, match=why):
        renamed("a.yaml", "{}", "pin", name)
