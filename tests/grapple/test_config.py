"""Configs and setups: what they change, what they refuse, and that any of them can be played."""

import re
from collections import Counter

import numpy as np
import pytest

import matclash_agents
import matclash_env
from matclash_env.errors import InputWarning
from support import check_random_play, play, random_actions

SKILLS = ("low", "mid", "high", "expert")
LARGEST = {
    "pools": dict.fromkeys(("blood", "sweat", "tears"), 999),
    "skills": {skill: {"hidden": 5, "face_up": 5, "pain_rate": 100, "sleeper_rate": 100} for skill in SKILLS},
    "drawn": {"items": ["none", 5]},
    "tiers": {"catastrophic": {"from_wager": 17, "move": 6, "hit": {"sweat": 999}}},
    "grid": {"columns": 26, "rows": 26},
    "rules": {
        "opening_limit": 5,
        "raise_limit": 3,
        "spend_limit": 8,
        "pin_rounds": 1000,
        "round_limit": 1000,
    },
    "fighters": [{"square": "z26", "posture": "ground"}, {"square": "y26", "posture": "ground"}],
}
SMALLEST = {
    "pools": {"blood": 1, "sweat": 2, "tears": 3},
    "skills": {skill: {"hidden": 0, "face_up": 0, "buy_in": 999, "pain_rate": 0} for skill in SKILLS},
    "grid": {"columns": 2, "rows": 1},
    "rules": {"opening_limit": 1, "raise_limit": 0, "spend_limit": 0, "pin_rounds": 1, "round_limit": 2},
}
UNEVEN = {
    "fighters": [{"skill": "low", "ally": True, "tears": 90}, {"skill": "expert", "posture": "kneeling"}],
    "tiers": {"basic": {"move": 6}},
    "grid": {"columns": 3, "rows": 2},
    "rules": {"hit_moves_progression": False, "throw_range": 1},
}


@pytest.mark.parametrize("config", [LARGEST, SMALLEST, UNEVEN], ids=["largest", "smallest", "uneven"])
def test_extreme_configs_keep_the_invariants(config):
    check_random_play("grapple", config, steps=300)
    env = matclash_env.make("grapple", config)
    assert env.action_names == matclash_env.make("grapple").action_names
    assert (matclash_env.make("grapple", env.config)._tables == env._tables).all()
    match = matclash_agents.evaluate("grapple", "heuristic", "random", games=100, config=config)
    assert not {"truncated", "forfeit"} & set(match["endings"])


def test_the_limits_open_every_action():
    opened = set()
    for config in (None, LARGEST, UNEVEN):
        batch, rng = matclash_env.make_batch("grapple", 1024, config), np.random.default_rng(0)
        out = batch.reset()
        for _ in range(200):
            opened |= {batch.action_names[index] for index in np.flatnonzero(out.action_mask.any(axis=0))}
            out = batch.step(random_actions(out.action_mask, rng))
    assert opened == set(batch.action_names)


def test_skill_and_ally_are_drawn_for_both_and_items_for_each():
    env, views = matclash_env.make("grapple"), []
    for seed in range(400):
        env.reset(seed=seed)
        views.append(env.view("player_0"))
    assert {tuple(view["skill"]) for view in views} == {(skill, skill) for skill in SKILLS}
    assert {tuple(view["ally"]) for view in views} == {(False, False), (True, True)}
    for place in ("in_hand", "kept"):
        assert len({tuple(view[place]) for view in views}) == 16
    assert 160 < Counter(view["first"] for view in views)[0] < 240


def test_a_setup_overrides_the_config_key_by_key():
    view = play("grapple", "", {"fighters": [{"tears": 7}, {"in_hand": "None"}]}, UNEVEN).view("player_0")
    assert (view["skill"], view["tears"]) == (["low", "expert"], [7, 20])
    assert (view["posture"], view["in_hand"][1]) == (["standing", "kneeling"], None)


def test_weapons_and_skills_are_matched_loosely_and_read_back():
    config = {
        "skills": {"Old Hand": {"like": "Expert", "buy_in": 3}, "EXPERT": {"hidden": 4}},
        "weapons": {"Bull Whip": {"reach": 3, "basic": {"tears": 9}}, "Lasso": {"like": "bull_whip"}},
        "fighters": [{"skill": "old_hand", "in_hand": "bull whip", "kept": "LASSO"}, {}],
    }
    env = play("grapple", "", config=config)
    view = env.view("player_0")
    assert [view[key][0] for key in ("skill", "weapon_in_hand", "kept")] == ["Old Hand", "Bull Whip", 3]
    assert env.config["skills"]["Old Hand"] == env.config["skills"]["expert"] | {"buy_in": 3}
    assert env.config["skills"]["Old Hand"]["hidden"] == 4
    assert matclash_env.make("grapple", env.config).game.identity == env.game.identity
    assert "weapons" not in matclash_env.make("grapple").config


def test_a_weapon_that_nobody_can_get_is_pointed_out():
    with pytest.warns(
        InputWarning, match="only a setup can give 'club' to a fighter; name it in drawn.items"
    ):
        matclash_env.make("grapple", {"weapons": {"club": {"reach": 1}}})


def test_cards_are_read_as_people_write_them():
    setup = {
        "fighters": [{"skill": "Expert", "in_hand": 0}, {}],
        "deals": [{"hidden": [["10H", "a♠", "2 c"], None]}],
    }
    assert play("grapple", "versus", setup).view("player_0")["hand"] == ["2c", "As", "Th"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"rules": {"round_limt": 3}}, "the nearest is 'round_limit'"),
        ({"rules": {"round_limit": 1001}}, "rules.round_limit: expected a whole number from 1 to 1,000"),
        ({"pools": {"sweat": 0}}, "pools.sweat: expected a whole number from 1 to 999"),
        ({"skills": {"mid": {"pain_rate": 1.333}}}, "skills.mid.pain_rate: a rate has at most two decimals"),
        ({"tiers": {"enhanced": {"from_wager": 2}}}, "rise with each tier, but found [1, 2, 2, 7]"),
        ({"drawn": {"items": []}}, "drawn.items: expected 1 to 20 choices"),
        ({"drawn": {"items": ["spear"]}}, "an item is its reach, from 0 to 5, or 'none'"),
        ({"drawn": {"items": [6]}}, "an item is its reach, from 0 to 5, or 'none'"),
        (
            {"skills": {"exprt": {"hidden": 2}}},
            "skills.exprt: unknown skill; the nearest is 'expert'; a new one",
        ),
        ({"skills": {"ace": {"like": "hihg"}}}, "skills.ace: unknown skill 'hihg'; the nearest is 'high'"),
        ({"skills": {f"s{n}": {"like": "low"} for n in range(13)}}, "17 are more than the limit of 16"),
        ({"fighters": [{}, {"skill": "ace"}]}, "fighters[1].skill: unknown skill 'ace'"),
        (
            {"weapons": {"club": {}}, "drawn": {"items": ["clubb"]}},
            "drawn.items[0]: unknown weapon 'clubb'; the",
        ),
        ({"weapons": {"club": {}, "Club": {}}}, "weapons.Club: is given twice"),
        ({"weapons": {"club": {"reach": 6}}}, "weapons.club.reach: expected a whole number from 0 to 5"),
        ({"weapons": {"club": {"basic": {"bloood": 1}}}}, "the nearest is 'blood'"),
        ({"weapons": {"2": {}}}, "would be taken for a reach or an empty hand"),
        ({"fighters": [{}]}, "fighters: expected two entries"),
        ({"fighters": [{"square": "f1"}, {}]}, "fighters[0].square: f1 is off the grid, which is a1 to e5"),
        ({"fighters": [{"square": "C3"}, {}]}, "both would stand on c3"),
        ({"fighters": [{"square": [1, 2]}, {}]}, "expected a square, such as c3"),
    ],
)
def test_a_bad_config_is_refused_with_its_cause(config, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        matclash_env.make("grapple", config)


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"deals": [{"board": ["1s"]}]}, "deals[0].board[0]: unknown card '1s'"),
        ({"deals": [{"board": ["As"], "hidden": [["as"], []]}]}, "names 'As' 2 times"),
        ({"deals": [{}] * 9}, "deals: expected 0 to 8 deals"),
        (
            {"fighters": [{"skill": "low"}, {}], "deals": [{"hidden": [["As", "Ks"], []]}]},
            "deals[0].hidden[0]: names 2 cards, but player_0 (low skill",
        ),
        ({"progression": 1, "wrestling": False}, "only wrestling fighters have an advantage"),
        ({"progression": 1, "fighters": [{"square": "a1"}, {}]}, "a1 and c3 are not"),
        ({"progression": 2, "pinned_rounds": 1}, "nobody holds Pinned"),
        ({"progression": 3, "pinned_rounds": 3}, "ends in a fall at 3"),
        ({"fighters": [{"kept": "club"}, {}]}, "fighters[0].kept: unknown weapon 'club'"),
        ({"round": 1000}, "past rules.round_limit"),
        ({"fighters": [{"square": "z26"}, {}]}, "z26 is off the grid"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(setup, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        play("grapple", "", setup)
