"""What follows from a game's zones, on a table that holds cards in every way."""

import dataclasses
from collections import Counter

import numpy as np
import pytest

from matclash_env import InputError
from matclash_env.core.state import as_record
from matclash_env.core.stores import Tiles
from matclash_env.protocol import (
    Bits,
    Counts,
    Pile,
    Rest,
    Row,
    Seen,
    Single,
    Zone,
    draw,
    pile_type,
    refill,
    state_type,
)
from toy_game import Counting

ACE, KING, QUEEN, JOKER = range(4)
STATE = state_type(
    ("total", np.int8),
    ("hands", np.int8, (2, 4)),
    ("shown", np.int8, (2, 4)),
    ("rows", np.int8, (2, 2)),
    ("row_sizes", np.int8, (2,)),
    ("kitty", np.int8),
    ("trophies", np.int64),
    ("squares", np.int8, (3,)),
    ("taken", np.int64, (2,)),
    ("pile", pile_type(20)),
    ("decks", pile_type(20), (2,)),
)
HAND = Zone("hand", Counts("hands"), owned=True, seen_by=Seen.OWNER, setup="hands")
PILE = Zone("pile", Pile("pile"), seen_by=Seen.NOBODY, setup="draws")


class Table(Counting):
    core = dataclasses.replace(Counting.core, state=STATE)
    zones = (
        HAND,
        Zone("shown", Counts("shown"), owned=True, part_of="hand", setup="shown"),
        Zone("row", Row("rows", "row_sizes"), owned=True, in_view="rows", setup="rows", held=True),
        Zone("kitty", Single("kitty"), seen_by=lambda s, r, seat: s.to_move == seat, setup="kitty"),
        Zone("trophies", Bits("trophies")),
        Zone("trap", Tiles("squares", "taken"), owned=True, seen_by=Seen.OWNER, held=False, in_view=False),
        Zone("unused", Counts("no_such_field"), when=lambda r: False),
        PILE,
    )

    def deck(self):
        return Counter(ace=4, king=4, queen=4, joker=1)


def table_with(*zones):
    return type("Variant", (Table,), {"zones": zones})()


def blank():
    return as_record(np.zeros(STATE.itemsize, np.uint8), STATE)


@pytest.fixture
def s():
    s = blank()
    s.hands[:], s.shown[1, KING] = [[2, 0, 0, 0], [0, 2, 1, 0]], 1
    s.rows[0, 0], s.row_sizes[0], s.kitty, s.trophies = QUEEN, 1, ACE, 1 << JOKER
    s.squares[2], s.taken[1] = KING, 1 << 2
    refill(s.pile, np.array([1, 1, 2, 0]))
    return s


def test_every_card_has_one_place(s):
    assert Table().places(s) == {
        "hand 0": ["ace", "ace"],
        "hand 1": ["king", "king", "queen"],
        "row 0": ["queen"],
        "row 1": [],
        "kitty": ["ace"],
        "trophies": ["joker"],
        "trap on 2": ["king"],
        "pile": ["ace", "king", "queen", "queen"],
    }
    assert Table().violations(s) == []


def test_a_seat_is_told_what_it_sees_and_how_many_it_does_not(s):
    both = {"hand_sizes": [2, 3], "shown": [[], ["king"]], "rows": [["queen"], []], "trophies": ["joker"]}
    both |= {"kitty_size": 1, "pile_size": 4}
    assert Table().card_lists(s, 0) == {"hand": ["ace", "ace"], "kitty": ["ace"], **both}
    assert Table().card_lists(s, 1) == {"hand": ["king", "king", "queen"], "kitty": None, **both}


def test_the_hidden_cards_leave_out_those_that_were_shown(s):
    pile = ["ace", "king", "queen", "queen"]
    assert Table().hidden(s, 0) == [{"hand 1": ["king", "queen"], "trap on 2": ["king"], "pile": pile}]
    assert Table().hidden(s, 1) == [{"hand 0": ["ace", "ace"], "kitty": ["ace"], "pile": pile}]


def test_held_cards_are_counted_for_many_states_at_once(s):
    states = np.array([s, blank()], STATE)
    assert Table().held_cards(states).tolist() == [[[2, 0, 1, 0], [0, 2, 1, 0]], [[0] * 4] * 2]


def test_a_lost_card_a_negative_count_and_a_stray_shown_card_are_violations(s):
    s.kitty, s.hands[0, QUEEN], s.shown[0, JOKER] = -1, -1, 1
    assert Table().violations(s) == [
        "a count in 'hand' is negative",
        "a card of 'shown 0' is not in 'hand 0'",
        "3 of 'ace' are in play, but the deck has 4",
    ]


def test_the_rest_is_what_no_other_zone_holds(s):
    game = table_with(HAND, Zone("box", Rest(), seen_by=Seen.NOBODY))
    assert Counter(game.places(s)["box"]) == Counter(ace=2, king=2, queen=3, joker=1)
    game.set_up(s, {"hands": [["joker"], []]})
    assert game.card_lists(s, 0) == {"hand": ["joker"], "hand_sizes": [1, 0], "box_size": 12}


def test_a_setup_places_the_named_cards_and_deals_the_others_at_their_sizes(s):
    game, hands = Table(), set()
    for seed in range(30):
        s.rng[0] = seed
        game.set_up(s, {"first": 1, "hands": [["Joker", None], None], "draws": ["queen", None, "ace"]})
        places = game.places(s)
        assert "joker" in places["hand 0"]
        assert [len(cards) for cards in places.values()] == [2, 3, 1, 0, 1, 1, 1, 4]
        assert (s.to_move, s.shown[1].sum(), game.violations(s)) == (1, 1, [])
        hands.add(tuple(places["hand 0"]))
    assert len(hands) == 3
    with np.errstate(over="ignore"):
        assert [draw(s.pile, s.rng) for _ in range(3)][::2] == [QUEEN, ACE]


def test_a_setup_that_names_no_cards_keeps_the_deal(s):
    before = Table().places(s)
    Table().set_up(s, {"first": 1})
    assert (s.to_move, Table().places(s)) == (1, before)


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"hands": [["joker"], ["joker"]]}, "hands: uses 2 of 'joker', but the deck has 1"),
        ({"hands": [["jack"], []]}, "unknown card 'jack'"),
        ({"hands": [[None] * 13, []]}, "lists 13 cards, but the deck has 12"),
        ({"hands": ["ace"]}, "one for each seat"),
        ({"rows": [["ace"] * 3, []]}, "rows: there is room for only 2"),
        ({"kitty": ["ace", "ace"]}, "kitty: there is room for only one"),
        ({"hands": [["ace"], []], "shown": [["king"], []]}, "'shown 0' is not in 'hand 0'"),
        ({"shown": [[None], []]}, "cannot be null"),
        ({"trophies": []}, "unknown key 'trophies'"),
    ],
)
def test_a_setup_that_cannot_be_is_refused(s, setup, message):
    with pytest.raises(InputError, match=message):
        Table().set_up(s, setup)


def test_with_a_deck_each_a_seat_is_dealt_from_its_own():
    game, s = table_with(HAND, Zone("deck", Pile("decks"), owned=True, seen_by=Seen.NOBODY)), blank()
    refill(s.decks[0], np.array([4, 0, 0, 1]))
    refill(s.decks[1], np.array([0, 4, 4, 0]))
    game.set_up(s, {"hands": [[None] * 5, ["king"]]})
    assert game.card_lists(s, 0) == {
        "hand": ["ace"] * 4 + ["joker"],
        "hand_sizes": [5, 1],
        "deck_sizes": [0, 7],
    }
    with pytest.raises(InputError, match="uses 1 of 'king', but the deck has 0"):
        game.set_up(s, {"hands": [["king"], []]})


@pytest.mark.parametrize(
    ("zone", "message"),
    [
        (Zone("hand", Counts("hnads"), owned=True), "must name fields of the state"),
        (Zone("hand", Counts("hands")), "without an axis for the seats"),
        (Zone("deck", Pile("pile"), owned=True), "with an axis for the seats"),
        (Zone("deck", Pile("hands"), owned=True), "must name fields of the state"),
        (Zone("kitty", Single("kitty"), seen_by=Seen.OWNER), "needs owned=True"),
        (Zone("shown", Counts("shown"), owned=True, part_of="hands"), "part_of must name a zone"),
        (PILE, "no other may have its name"),
    ],
)
def test_a_mistake_in_a_zone_is_named_when_the_game_is_made(zone, message):
    with pytest.raises(InputError, match=f"zone '{zone.name}': .*{message}"):
        table_with(zone, PILE)
