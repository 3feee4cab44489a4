"""In a setup, null is unknown and is dealt at random. A hidden trap is never mistaken for a card."""

from collections import Counter

import pytest

import matclash_env
from support import play

CUSTOM = {"decks": [{"tin_scout": 10, "tar_pit": 1}, {"rivet_rat": 6, "bolts": 6, "crusher": 1}]}


def dealt(setup, config=None, seeds=12):
    """Where the cards are, for several seeds."""
    env = matclash_env.make("scraplords", config)
    for seed in range(seeds):
        env.reset(seed=seed, options={"setup": {"first": 0} | setup})
        state = env.get_state().record(0)
        assert env.game.violations(state) == []
        yield env.game.places(state)


def test_a_null_hand_is_dealt_and_an_empty_one_is_not():
    deals = list(dealt({"hands": [[], None]}))
    assert {(len(places["hand 0"]), len(places["hand 1"])) for places in deals} == {(0, 5)}
    assert len({tuple(places["hand 1"]) for places in deals}) > 6
    assert not any(places["back-lot 1"] for places in deals)
    assert all(len(places["hand 0"]) == 6 for places in dealt({"hands": [None, []]}))


def test_a_null_card_in_a_hand_is_any_that_a_hand_can_hold():
    deals = list(dealt({"hands": [["crusher", "crusher"], ["bolts", None, None]]}, seeds=40))
    assert all(len(places["hand 1"]) == 3 and "bolts" in places["hand 1"] for places in deals)
    held = {card for places in deals for card in places["hand 1"]}
    assert len(held) > 8
    assert not held & {"crusher", "copper_coil", "guard_dog", "magnet"}
    assert all(len(places["deck 1"]) == 36 - 3 for places in deals)


def test_a_null_deck_is_the_seats_share_and_null_cards_keep_their_place():
    deals = list(dealt({"hands": [[], []], "decks": [[None, "rust", None], None]}))
    assert {(len(places["deck 0"]), places["deck 0"][1], len(places["deck 1"])) for places in deals} == {
        (3, "rust", 36)
    }
    assert len({places["deck 0"][0] for places in deals}) > 3
    tops = [places["deck 1"][-2:] for places in dealt({"hands": [[], []], "draws": [None, [None, "rust"]]})]
    assert {under for under, _ in tops} == {"rust"}
    assert len({top for _, top in tops}) > 3


def test_null_traps_and_face_down_cards_are_of_their_kind():
    deals = list(dealt({"hands": [[], []], "traps": [{}, {"d4": None}], "face_down": [{"c3": None}, {}]}))
    assert {places["trap on d4"][0] for places in deals} == {"crusher", "tar_pit"}
    fallen = {places["face-down card on c3"][0] for places in deals}
    cards = play("scraplords", "").game
    assert len(fallen) > 2
    assert {cards.card_face(card)["kind"] for card in fallen} == {"character"}
    assert {(len(places["deck 0"]), len(places["deck 1"])) for places in deals} == {(35, 35)}


def test_with_custom_decks_a_null_comes_from_its_own_deck():
    for places in dealt({"hands": [None, None], "traps": [{"c3": None}, {"d4": None}]}, CUSTOM, seeds=3):
        assert Counter(places["hand 0"]) == {"tin_scout": 6}
        assert set(places["hand 1"]) <= {"rivet_rat", "bolts"}
        assert (places["trap on c3"], places["trap on d4"]) == (["tar_pit"], ["crusher"])


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"traps": [{"c3": None, "d3": None}, {}]}, "traps: no trap is left for the null on d3"),
        ({"hands": [[None] * 12, []]}, "hands: too few cards are left to deal player_0's nulls"),
        ({"board": [{"c3": None}, {}]}, "board"),
        ({"back_lots": [[None], []]}, "back_lots"),
    ],
)
def test_a_null_that_cannot_be_dealt_is_refused(setup, message):
    with pytest.raises(ValueError, match=message):
        play("scraplords", "", setup, CUSTOM)


def test_a_card_named_unknown_is_told_from_a_hidden_trap():
    config = {"cards": {"unknown": {"like": "crusher", "count": 2}}}
    setup = {"first": 0, "hands": [["tar_pit"], []], "board": [{"d1": "tin_scout"}, {}]}
    env = play("scraplords", "d1 tar_pit", setup | {"traps": [{"c3": "unknown"}, {"d4": "tar_pit"}]}, config)
    mine, theirs = env.view("player_0"), env.view("player_1")
    assert (mine["board"]["c3"]["trap"], mine["board"]["d4"]["trap"], theirs["placing"]) == (
        "unknown",
        "?",
        "?",
    )
    assert env.game.guide.card_text("?") != env.game.guide.card_text("unknown")
    text = "\n".join(env.game.render_text(mine))
    assert (text.count("Unknown"), text.count("?")) == (1, 1)
