"""Positions in which any sensible fighter knows what to do."""

import pytest

import matclash_agents
from support import play

PLAIN = {"skill": "high", "in_hand": "none", "kept": "none", "ally": False}
ACES, RAGS = ["As", "Ah"], ["4d", "5h"]
SHOWDOWN = "versus wager_2 match hold hold hold hold"


def setup(me=(), them=(), hands=(ACES, RAGS), face_up=(), **rest):
    deal = {"hidden": list(hands), "face_up": [[], list(face_up)], "board": ["Ac", "9d", "Jh", "Ks", "8c"]}
    return {"first": 0, "fighters": [PLAIN | dict(me), PLAIN | dict(them)], "deals": [deal], **rest}


CASES = {
    "opens high with aces": (setup(), "versus", "wager_3"),
    "raises three aces": (setup(), "versus wager_3 match", "raise_1"),
    "holds with nothing": (setup(hands=(RAGS, ACES), wrestling=True), "versus wager_1 match", "hold"),
    "leaves a lost hand": (setup(), "versus wager_1 match hold hold raise_1", "withdraw_e"),
    "draws the longer item": (setup(me={"kept": 2}), "", "swap"),
    "unhands a long item": (setup(them={"in_hand": 2}, face_up=["2c", "2d"]), SHOWDOWN, "unhand"),
    "sits on a pin": (setup(progression=3), "", "wait"),
    "ties up": (setup(me={"ally": True}, progression=3), SHOWDOWN, "restrain"),
    "finishes at the least cost": (setup(them={"tears": 8}), SHOWDOWN, "pain_submission_4"),
    "has nothing to lose": (setup(hands=(RAGS, ACES), progression=-3, pinned_rounds=2), "versus", "wager_3"),
}


@pytest.mark.parametrize(("position", "moves", "expected"), CASES.values(), ids=CASES)
def test_the_heuristic(position, moves, expected):
    policy = matclash_agents.load("heuristic", "grapple").policy(play("grapple", moves, position))
    assert policy[expected] == 1


@pytest.mark.parametrize(
    ("position", "moves", "expected"),
    [
        (setup(me={"kept": "knife"}, them={"blood": 12}), "", "swap"),
        (setup(me={"in_hand": "knife"}, them={"blood": 12}), SHOWDOWN, "hit"),
        (setup(me={"blood": 5}, them={"in_hand": "knife", "tears": 60}), SHOWDOWN, "unhand"),
    ],
)
def test_it_weighs_a_weapons_hits(position, moves, expected):
    bot = matclash_agents.load("heuristic", "grapple", "armed")
    assert bot.policy(play("grapple", moves, position, "armed"))[expected] == 1
