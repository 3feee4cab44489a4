"""The habits that make the heuristic a sensible opponent."""

import pytest

import matclash_agents
from support import play

NO_DRAWS = {"rules": {"draws": 0}}
FILLER = ["escape"] * 5 + ["reversal"] * 4


def choice(moves, hands, config=NO_DRAWS):
    env = play("folkstyle", moves, {"first": 0, "hands": hands}, config)
    policy = matclash_agents.load("heuristic", "folkstyle", config).policy(env)
    return [name for name, probability in policy.items() if probability > 0]


def test_it_draws_first():
    assert choice("", [["takedown"], ["defense"]], config=None) == ["draw"]


def test_it_defends_with_a_spare_defense():
    assert choice("takedown end_turn", [["takedown", *FILLER], ["defense", "defense"]]) == ["defense"]


def test_it_keeps_its_last_defense_for_the_pin():
    assert choice("takedown end_turn", [["takedown", *FILLER], ["defense"]]) == ["pass"]
    assert choice("takedown end_turn pass pin", [["takedown", "pin", *FILLER], ["defense"]]) == ["defense"]


@pytest.mark.parametrize(
    ("moves", "expected"), [("takedown", "momentum"), ("takedown momentum", "near_fall_4")]
)
def test_it_chains_momentum_into_points(moves, expected):
    assert choice(moves, [["takedown", "momentum", "near_fall_2", "near_fall_4"], FILLER]) == [expected]


def test_it_ends_a_bout_that_it_leads():
    assert choice("takedown end_turn pass", [["takedown", "near_fall_2"], FILLER]) == ["pass"]


def with_cards(**cards):
    return NO_DRAWS | {"cards": cards}


def test_it_prefers_the_bigger_of_two_like_cards():
    config = with_cards(suplex={"like": "takedown", "points": 4})
    assert choice("", [["takedown", "suplex"], FILLER], config) == ["suplex"]


@pytest.mark.parametrize(("condition", "expected"), [("behind", "last_gasp"), ("ahead", "escape")])
def test_it_plays_an_ability_that_is_live_and_saves_one_that_is_not(condition, expected):
    config = with_cards(last_gasp={"like": "escape", "ability": f"on play, if {condition}: score 2"})
    assert choice("takedown end_turn", [["takedown"], ["escape", "last_gasp"]], config) == [expected]


@pytest.mark.parametrize(("effect", "expected"), [("draw 2", "trick"), ("discard 2", "pass")])
def test_it_plays_a_card_for_its_ability_only_if_that_helps(effect, expected):
    config = with_cards(trick={"count": 1, "ability": f"on play: {effect}"})
    assert choice("", [["trick", "escape", "escape"], []], config) == [expected]


def test_it_discards_what_it_needs_least():
    config = with_cards(takedown={"ability": "on play: opponent discards 1"})
    assert choice("takedown", [["takedown"], ["defense", "wild", "escape"]], config) == ["discard_escape"]
