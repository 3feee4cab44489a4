"""Configs and setups that cannot be used are refused with their cause."""

import re

import pytest

import matclash_env
from support import play

HERO = {"name": "hero", "type": "character", "count": 10, "attack": 1, "defense": 3, "value": 1}
CUSTOM = {"decks": [{"tin_scout": 6}, {"bolts": 6}]}


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"cards": []}, "expected 1 to 150 kinds of card, but found 0"),
        ({"cards": [HERO | {"name": f"hero {n}"} for n in range(151)]}, "but found 151"),
        ({"cards": [HERO, HERO | {"name": "HERO!"}]}, "'HERO!' reads the same as the card 'hero'"),
        ({"cards": [HERO | {"name": "End Turn"}]}, "reads the same as the action 'end_turn'"),
        ({"cards": [HERO | {"name": "C-4"}]}, "reads the same as the action 'c4'"),
        ({"cards": [HERO | {"type": "charcter"}]}, "the nearest is 'character'"),
        ({"cards": [HERO | {"bonus": 1}]}, "'hero' is of type character, which has no 'bonus'"),
        ({"cards": [HERO, {"name": "nails", "type": "ammo"}]}, "attack_upgrade, so it needs 'bonus'"),
        ({"cards": [HERO | {"value": 10}]}, "value (card 'hero'): expected a whole number from 1 to 9"),
        ({"cards": [HERO | {"count": 8}]}, "deck: expected 10 to 1,000 cards, but found 8"),
        ({"deck": {"bolts": 1000}}, "deck: expected 10 to 1,000 cards, but found 1,062"),
        ({"deck": {"bolts": 11}}, "cannot deal 41 non-bounty cards evenly"),
        ({"deck": {"bolt": 12}}, "unknown card 'bolt'; the nearest is 'bolts'"),
        ({"decks": [{"bolts": 72}]}, "decks: expected two entries"),
        ({"decks": [{"bolts": 72}, {"bolts": 4}]}, "decks[1]: expected 5 to 1,000 cards, but found 4"),
        (CUSTOM | {"deck": {"bolts": 2}}, "with 'decks' there is none"),
        ({"rules": {"bounties_to_win": 2}}, "could win before the first move"),
        ({"rules": {"turn_limit": 1001}}, "rules.turn_limit: expected a whole number from 1 to 1,000"),
    ],
)
def test_bad_configs(config, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        matclash_env.make("scraplords", config)


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"hands": [["crusher"] * 3, []]}, "uses 3 of 'crusher', but the deck has 2"),
        ({"hands": [["magnet"], []]}, "'magnet' goes to the Back-Lot when drawn"),
        ({"back_lots": [["bolts"], []]}, "'bolts' is neither a bounty card nor a perk"),
        ({"back_lots": [[], ["rivet_rat", "crane_queen"] * 4]}, "player_1 has won before the first move"),
        ({"board": [{"a1": "tin_scout"}, {}]}, "unknown tile 'a1'"),
        ({"board": [{"d3": "bolts"}, {}]}, "'bolts' on d3 is no character"),
        ({"board": [{"d6": "tin_scout"}, {}]}, "a character of player_0 cannot be on the gate d6"),
        ({"board": [{"d3": "tin_scout"}, {"d3": "tin_scout"}]}, "d3 already holds a card"),
        ({"traps": [{"d1": "crusher"}, {}]}, "a trap of player_0 cannot be on the gate d1"),
        ({"decks": [[], []], "draws": [[], []]}, "leave out 'draws'"),
        ({"turn": 81}, "81 is past the turn limit of 80"),
    ],
)
def test_bad_setups(setup, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        play("scraplords", "", setup)


def test_a_setup_takes_each_players_cards_from_their_own_deck():
    with pytest.raises(ValueError, match="player_1 uses 1 of 'tin_scout', but the deck has 0"):
        play("scraplords", "", {"hands": [[], ["tin_scout"]]}, CUSTOM)
    env = play("scraplords", "", {"hands": [[], []], "back_lots": [[], ["tin_scout"]]}, CUSTOM)
    assert env.view("player_0")["deck_sizes"] == [5, 6]


@pytest.mark.parametrize("rest", [{}, {"draws": [["rust"], []]}, {"decks": [["rust"], ["patch"]]}])
def test_a_setup_loses_no_card(rest):
    setup = {
        "hands": [["bolts"] * 10 + ["patch"] * 7 + ["buzz_saw"] * 4, []],
        "back_lots": [["magnet"], ["copper_coil"]],
        "board": [{"d3": "tin_scout"}, {"d6": "tin_scout"}],
        "face_down": [{"c3": "rivet_rat"}, {}],
        "traps": [{}, {"e4": "crusher"}],
    }
    env = play("scraplords", "", setup | rest)
    assert env.game.violations(env._record()) == []
