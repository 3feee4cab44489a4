"""The opponents level:1 to level:5."""

import itertools

import numpy as np
import pytest

import matclash_agents
import matclash_env
from matclash_env import InputError
from support import is_over, play, positions

LEVELS = [f"level:{level}" for level in range(1, 6)]
QUICK = pytest.mark.parametrize("level", LEVELS[:-1])


def policy(level, env):
    return matclash_agents.load(level, env.game.name, env.config).policy(env)


@QUICK
def test_no_level_gives_up_a_fall_that_it_can_stop(level):
    env = play("folkstyle", "feet_to_back", {"first": 1, "hands": [["defense", "pin"], ["feet_to_back"]]})
    assert policy(level, env)["pass"] == 0


@QUICK
@pytest.mark.parametrize("first", [0, 1])
def test_a_level_ends_a_bout_that_it_leads_and_never_one_that_it_trails(level, first):
    hands = [["takedown", "near_fall_2"], ["escape", "escape"]][:: 1 - 2 * first]
    setup = {"first": first, "hands": hands}
    assert policy(level, play("folkstyle", "takedown end_turn pass", setup))["pass"] == 1
    assert policy(level, play("folkstyle", "takedown end_turn escape end_turn pass", setup))["pass"] == 0


def test_a_beginner_goes_for_the_next_points():
    hands = [["takedown", "pin"], ["defense", "escape"]]
    setup = {"first": 0, "hands": hands}
    env = play("folkstyle", "takedown end_turn", setup)
    spent = policy("level:1", env)
    assert min(spent["defense"], spent["escape"]) > 5 * spent["pass"]


RENAMED = {"cards": {"takedown": {"count": 0}, "zap": {"like": "takedown", "count": 10}}}


@QUICK
@pytest.mark.parametrize("name", ["folkstyle", "freestyle_dual"])
def test_no_level_passes_with_a_takedown_to_play_whatever_it_is_called(level, name):
    env = play(
        name,
        "",
        {"first": 0, "hands": [["zap", "zap"], ["escape" if name == "folkstyle" else "pin"]]},
        RENAMED,
    )
    assert policy(level, env)["pass"] == 0


def test_a_beginner_spends_its_wild_and_forgets_to_draw():
    chances = policy("level:1", play("folkstyle", "", {"first": 0, "hands": [["wild", "escape"], None]}))
    assert chances["wild_as_takedown"] > 0.9


def test_a_beginner_draws_before_it_gives_up_a_bout_of_a_dual():
    env = play("folkstyle_dual", "feet_to_back", {"first": 1, "hands": [["escape"], ["feet_to_back"]]})
    assert policy("level:1", env)["draw"] == 1


def test_a_beginner_attacks_and_defends_in_scuffle():
    attack = "takedown_blue_yellow"
    setup = {
        "to_move": 0,
        "hands": [[attack, "fall", "escape_blue_green"], ["yellow"]],
        "rows": [["blue"], []],
    }
    assert policy("level:1", play("scuffle", "", setup))[attack] == 1
    assert policy("level:1", play("scuffle", attack, setup))["defend_yellow"] == 1


def test_a_beginner_strikes_only_when_the_numbers_shown_would_win():
    env, bot, strikes = matclash_env.make("scraplords"), matclash_agents.load("level:1", "scraplords"), []
    env.reset(seed=0)
    while not is_over(env):
        action, view = bot.act(env), env.view(env.agent_selection)
        if env.action_names[action] == "strike":
            strikes.append(env.game.guide.action_text("strike", view))
        env.step(action)
    assert len(strikes) > 3
    assert not any("not enough" in strike for strike in strikes)


def test_games_that_look_alike_get_the_same_policy(game):
    bot, compared = matclash_agents.load("level:2", game), 0
    for step, env in enumerate(itertools.islice(positions(matclash_env.make(game), 60), 60)):
        if not is_over(env) and len(env.view(env.agent_selection)["legal"]) > 1:
            assert bot.policy(env.redeal(env.agent_selection, seed=step)) == bot.policy(env)
            compared += 1
    assert compared > 10


def test_a_batch_and_an_env_get_the_same_policy(monkeypatch):
    monkeypatch.setattr("matclash_agents.bots.levels._ROWS_AT_ONCE", 7)
    bot, batch = matclash_agents.load("level:3", "freestyle"), matclash_env.make_batch("freestyle", 30)
    out, rows, env = batch.reset(), np.arange(30), matclash_env.make("freestyle")
    for _ in range(12):
        out = batch.step(bot.choose(batch, out, rows, bot.rng))
    weights = bot.weigh(batch, out, rows, rows, bot.rng)
    for row, expected in enumerate(weights / weights.sum(axis=1, keepdims=True)):
        env.set_state(batch.get_state([row]))
        np.testing.assert_allclose(
            list(bot.policy(env).values()), expected[out.action_mask[row] > 0], atol=1e-4
        )


def test_the_last_level_is_search():
    env = play("folkstyle", "draw", seed=3)
    assert policy("level:5", env) == policy("search", env) != policy("ppo", env)


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_plays_a_deck_that_no_network_fits(level, tmp_path, monkeypatch):
    monkeypatch.setattr("matclash_env.core.game.Game.checkpoint_folder", tmp_path)
    config = {"cards": {"suplex": {"like": "takedown", "points": 4, "count": 2}}}
    match = matclash_agents.evaluate("folkstyle", level, "random", 400, config=config)
    assert match["bots"][0] == level
    assert match["interval"][0] > (0.8 if level == "level:5" else 0.55)


@pytest.mark.parametrize("typed", ["Level:2", "level 2", "level2"])
def test_a_level_is_found_as_people_type_it(typed):
    assert matclash_agents.load(typed, "grapple").name == "level:2"


@pytest.mark.parametrize("typed", ["level:0", "level:6", "level:2.5", "level:", "level"])
def test_another_level_is_refused(typed):
    with pytest.raises(InputError, match="the N of level:N: expected a"):
        matclash_agents.load(typed, "grapple")


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("folkstyle", 2000),
        *(
            pytest.param(name, games, marks=pytest.mark.slow)
            for name, games in [
                ("freestyle", 10_000),
                ("grapple", 2000),
                ("scuffle", 1000),
                ("scraplords", 200),
            ]
        ),
    ],
)
def test_the_ladder_rises(name, games):
    assert matclash_agents.evaluate(name, "level:1", "random", games)["win_rate"] > 0.65
    for lower, upper in itertools.pairwise([*LEVELS[:-1], "ppo"]):
        assert matclash_agents.evaluate(name, upper, lower, games)["win_rate"] > 0.51
