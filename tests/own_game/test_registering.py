"""`register`, the defaults of a small game, and what an author is told about a mistake."""

import dataclasses
from typing import Annotated

import gymnasium
import numpy as np
import pettingzoo
import pytest

import matclash_agents
import matclash_env
from matclash_agents.parallel.jobs import Workers
from matclash_env import InputError, register
from matclash_env.protocol import Field, Game, Section, record_type, rule, whole
from matclash_env.registry import for_each_game, load_game
from toy_game import ADD, Counting


def variant(**attributes):
    return type("Variant", (Counting,), attributes)


def with_core(**changes):
    return variant(core=dataclasses.replace(Counting.core, **{"name": "variant", **changes}))


def test_a_registered_game_has_its_name_everywhere(monkeypatch):
    heard = []
    monkeypatch.setattr("matclash_env.registry._listeners", [*matclash_env.registry._listeners])
    for_each_game(heard.append)
    assert register(Counting) is register(Counting) is Counting
    assert matclash_env.GAMES[-1] == "counting"
    assert heard == [f"{name}-v0" for name in matclash_env.GAMES]
    assert pettingzoo.make("aec", "matclash/counting-v0").action_names[ADD] == "add"
    assert gymnasium.make("matclash/counting-v0").action_space.n == 4


def test_a_bare_name_means_the_highest_version():
    register(variant(version=10))
    register(Counting)
    assert load_game("counting").version == 10
    assert load_game("counting-v0").version == 0
    assert matclash_env.GAMES.count("counting") == 1


def test_a_game_registered_by_a_call_reaches_workers():
    register(Counting)
    match = ("counting", "heuristic", "random", 50)
    with Workers(2) as workers:
        assert workers.map(matclash_agents.evaluate, [match]) == [matclash_agents.evaluate(*match)]


@pytest.mark.parametrize("bot", ["ppo", "search", "search:10"])
def test_the_lack_of_a_trained_bot_is_explained(bot):
    register(Counting)
    with pytest.raises(InputError, match=r"counting ships no trained bot.*matclash train counting"):
        matclash_agents.load(bot, "counting")


def test_the_default_words_show_the_view_and_keep_a_rivals_move_secret():
    register(Counting)
    env = matclash_env.make("counting", render_mode="ansi")
    env.reset(seed=0)
    assert env.render() == "Hand: none\nTotal: 0\nPlayer 0 to move: add, wait, again"
    s = env._record()
    assert env.game.narrate(s, ADD, s, [0]) == "Player 0 plays add."
    assert env.game.narrate(s, ADD, s, [1]) == "Player 0 moves."


def test_a_config_needs_no_file_and_fills_the_rules_by_name():
    class Config(Section):
        goal: Annotated[int, whole(1, 9)] = 3
        deck: dict[str, int] = {"a": 1, "b": 2}

    game = with_core(rules=record_type(("goal", np.int8)))
    with pytest.raises(InputError, match="its config has no 'goal', so it needs write_rules"):
        game()
    game.config_type = Config
    assert game().rules.goal == 3
    assert game({"Goal": "5"}).rules.goal == 5
    assert game({"deck": {"a": 7}}).full_config() == {"goal": 3, "deck": {"a": 7, "b": 2}}


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (Counting(), "expected a subclass"),
        (type("Bare", (Game,), {}), "Bare must define actions and view"),
        (variant(name="My Game"), "lower-case letters"),
        (variant(version="1"), "whole number"),
        (variant(title=None), "have a title"),
        (variant(core=None), "have a Core"),
        (variant(endings="claim"), "as its endings"),
        (variant(endings=("claim", "truncated")), "leave the endings forfeit and truncated"),
        (variant(config_folders="configs"), "as its config_folders"),
        (variant(config_type=dict), "subclasses of Section"),
        (variant(name="folkstyle"), "folkstyle-v0 is taken by matclash_env"),
        (variant(name="folkstyle", version=1), "would be taken for the game folkstyle"),
        (variant(name="count_ing"), "would be taken for the game counting"),
        (variant(), "counting-v0 is taken by toy_game:Counting"),
    ],
)
def test_a_bad_or_clashing_game_is_refused_and_changes_nothing(game, message):
    register(Counting)
    before = list(matclash_env.GAMES)
    with pytest.raises(InputError, match=message):
        register(game)
    assert matclash_env.GAMES == before
    assert type(load_game("counting")) is Counting


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "../x"}, "lower-case letters"),
        ({"state": record_type(("total", np.int8))}, "with state_type"),
        ({"rules": None}, "with record_type"),
        ({"action_slots": 0}, "action slots"),
        ({"fields": ()}, "entries"),
        ({"entry_type": np.int8}, "entry_type"),
        ({"entry_type": np.int16, "fields": (Field("total", "", high=2**15),)}, "entry_type"),
        ({"apply": lambda s, r, action: None}, "mark its apply with @rule"),
    ],
)
def test_a_bad_core_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        with_core(**changes)


@pytest.mark.parametrize("actions", [{}, {"a": 0, "b": 0}, {"a": 4}, {"a": -1}])
def test_actions_must_fit_the_slots(actions):
    with pytest.raises(InputError, match="a slot of its own, from 0 to 3"):
        variant(actions=lambda self: actions)()


def test_a_config_folder_needs_its_default(tmp_path):
    with pytest.raises(InputError, match=r"holds no default\.yaml"):
        variant(config_folders=(tmp_path,))()


def unmarked(seat):
    return seat


@rule
def calls_plain_python(s, r):
    s.to_move = unmarked(0)


@rule
def misspells_a_field(s, r):
    s.to_move = s.totle


@rule
def allocates(s, r):
    s.to_move = np.zeros(2, np.int8)[0]


@pytest.mark.parametrize(
    ("reset", "cause"),
    [
        (calls_plain_python, "unmarked"),
        (misspells_a_field, "totle"),
        (allocates, "cannot make lists or arrays"),
    ],
)
def test_a_rule_that_cannot_be_compiled_is_named_briefly(reset, cause):
    register(with_core(reset=reset))
    with pytest.raises(InputError, match=cause) as refusal:
        matclash_env.make("counting").reset()
    assert f"test_registering.py, line {reset.__code__.co_firstlineno + 2}" in str(refusal.value)
    assert len(str(refusal.value)) < 600
