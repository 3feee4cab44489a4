"""What a setup leaves unknown is dealt at random."""

from collections import Counter

import pytest

import matclash_env
from matclash_env import InputError
from support import AGENTS, play


def deals(setup, seeds=1, moves="", config=None):
    env = matclash_env.make("folkstyle", config)
    for seed in range(seeds):
        env.reset(seed=seed, options={"setup": {"first": 0} | setup})
        for move in moves.split():
            env.step(env.action_names.index(move))
        assert env.game.violations(env.get_state().record()) == []
        yield [env.view(agent)["hand"] for agent in AGENTS]


def test_a_null_hand_is_drawn_evenly_from_the_rest_and_an_empty_one_is_empty():
    dealt = Counter(card for _, hand in deals({"hands": [["takedown", "pin"], None]}, 100) for card in hand)
    assert (dealt.total(), dealt["pin"]) == (1000, 0)
    assert dealt["defense"] == pytest.approx(1000 * 9 / 53, abs=44)  # Four standard deviations.
    assert list(deals({"hands": [["pin"], []]})) == [[["pin"], []]]


def test_two_null_hands_are_the_usual_deal():
    assert list(deals({"hands": [None, None]}, 3)) == list(deals({}, 3))


def test_a_null_card_is_one_random_card_that_is_named_nowhere_else():
    setup = {"hands": [[None, "pin"], ["wild", None, None]], "draws": ["mat_beast"]}
    hands = list(deals(setup, 60))
    assert all(len(mine) == 2 and "pin" in mine and len(theirs) == 3 for mine, theirs in hands)
    assert len({card for _, theirs in hands for card in theirs} - {"pin", "mat_beast"}) > 12
    assert not any("mat_beast" in mine + theirs or "pin" in theirs for mine, theirs in hands)


def test_a_null_draw_keeps_its_place():
    setup = {"hands": [[], []], "draws": [None, "pin"]}
    assert len({mine[0] for mine, _ in deals(setup, 20, "draw")} - {"pin"}) > 4
    assert all("pin" in mine for mine, _ in deals(setup, 20, "draw draw"))


@pytest.mark.parametrize(("hand", "size"), [(None, 10), (["escape", None, None], 3)])
def test_shown_cards_are_among_the_unknown_ones(hand, size):
    for _, theirs in deals({"hands": [[], hand], "shown": [[], ["clone", "pin"]]}, 10):
        assert len(theirs) == size
        assert {"clone", "pin"} <= set(theirs)


def test_a_card_named_unknown_is_a_card():
    config = {"cards": {"unknown": {"like": "takedown"}}}
    for mine, theirs in deals({"hands": [["unknown"], [None]]}, 10, config=config):
        assert (mine, "unknown" in theirs) == (["unknown"], False)


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"hands": [[None] * 50, [None] * 6]}, "hands: lists 56 cards, but the deck has 55"),
        ({"hands": [[None] * 50, []], "draws": [None] * 6}, "hands with draws: lists 56 cards"),
        ({"shown": [[None], []]}, "a card that both players have seen cannot be unknown"),
        ({"hands": [[None], []], "shown": [["wild", "pin"], []]}, "shown: names 1 of 'wild'"),
    ],
)
def test_too_much_unknown_is_refused(setup, message):
    with pytest.raises(InputError, match=message):
        play("folkstyle", "", setup)
