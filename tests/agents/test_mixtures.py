"""`mix:` bots, and the arena's equilibrium."""

import copy
import pickle
import shutil

import gymnasium
import numpy as np
import pyarrow.parquet
import pytest

import matclash_agents
import matclash_env
from matclash_agents.bots.loading import shipped_checkpoint
from matclash_agents.evaluation.ratings import _nash
from matclash_env import InputError
from matclash_env.registry import load_game
from support import is_over

FIRST_OR_ANY = "mix:user_bots:first_legal=3,random=1"


def test_one_member_plays_a_whole_game_of_a_match_as_often_as_its_share(tmp_path):
    matclash_agents.evaluate("folkstyle", FIRST_OR_ANY, "heuristic", 600, save_games=tmp_path / "a.parquet")
    by_game = {}
    for row in pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist():
        if row["bot"] == FIRST_OR_ANY and sum(row["mask"]) > 1:
            by_game.setdefault(row["game"], set()).add(max(row["probabilities"]) == 1)
    assert all(len(members) == 1 for members in by_game.values())
    assert np.mean([members == {True} for members in by_game.values()]) == pytest.approx(0.75, abs=0.06)


def test_one_member_plays_a_seats_whole_game_in_an_env():
    bot, env, drawn = matclash_agents.load(FIRST_OR_ANY, "folkstyle"), matclash_env.make("folkstyle"), []
    for _ in range(150):
        env.reset(seed=1)
        members = set()
        while not is_over(env):
            if env.agent_selection == "player_0" and len(policy := bot.policy(env)) > 1:
                members.add(max(policy.values()) == 1)
            env.step(bot.act(env))
        drawn += members
        assert len(members) == 1
    assert np.mean(drawn) == pytest.approx(0.75, abs=0.12)


def test_its_return_is_the_mean_of_its_members():
    names = "mix: heuristic = 0.5, random = 0.5, ppo = 0", "heuristic", "random"
    mixed, *members = (matclash_agents.evaluate("folkstyle", name, "heuristic", 4000) for name in names)
    low, high = mixed["return_interval"]
    assert low - 0.01 < np.mean([each["mean_return"] for each in members]) < high + 0.01
    assert mixed["mean_return"] == pytest.approx((mixed["wins"] - mixed["losses"]) / 4000)


def test_it_takes_any_member_and_is_an_opponent_in_the_envs(tmp_path):
    run = tmp_path / "entropy=0.1,seed=0"
    run.mkdir()
    shutil.copy(shipped_checkpoint(load_game("folkstyle")), run / "bot.safetensors")
    name = f"mix:{run}=1,user_bots:FirstLegal=1,level:2=1,search:8=1"
    assert matclash_agents.load(name, "folkstyle").members[0].name == str(run)
    for mode in ("sync", "vector_entry_point"):
        envs = gymnasium.make_vec("matclash/folkstyle-v0", 4, mode, opponent=name)
        info, games = envs.reset(seed=0)[1], 0
        for _ in range(15):
            _, _, over, _, info = envs.step(info["action_mask"].argmax(axis=1))
            games += over.sum()
        assert games > 0


def test_it_can_be_copied_in_the_middle_of_a_game():
    bot, env = matclash_agents.load("mix:ppo=1,random=1", "folkstyle"), matclash_env.make("folkstyle")
    env.reset(seed=0)
    bot.act(env)
    assert copy.deepcopy(bot).policy(env) == pickle.loads(pickle.dumps(bot)).policy(env)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("mix:ppo,random", "each with its share"),
        ("mix:ppo=0,7,random=0,3", "each with its share"),
        ("mix:ppo=-1,random=2", "a share is a number from 0 up, not '-1'"),
        ("mix:ppo=nan", "a share is a number"),
        ("mix:ppo=0", "needs a share above 0"),
        ("mix:heuristik=1", "nearest is 'heuristic'"),
        ("search:8:mix:ppo=1", "remembers each game"),
    ],
)
def test_a_mistake_is_named(name, message):
    with pytest.raises(InputError, match=message):
        matclash_agents.load(name, "folkstyle")


def test_a_members_fault_is_the_mixtures():
    result = matclash_agents.arena("folkstyle", ["mix:user_bots:raises=1", "random", "heuristic"], 100)
    assert [fault["bot"] for fault in result["faults"]] == ["mix:user_bots:raises=1"]
    assert result["nash"] == {"random": 0, "heuristic": 1}


def test_the_equilibrium_of_a_lopsided_circle():
    # Each share is the margin between the other two bots, and a bot that loses to all has none.
    rates = {(0, 1): 0.6, (1, 2): 0.7, (0, 2): 0.3, (0, 3): 0.9, (1, 3): 0.9, (2, 3): 0.9}
    shares = _nash(list("abcd"), {pair: np.array([2 * rate - 1]) for pair, rate in rates.items()})
    assert shares == pytest.approx({"a": 0.4, "b": 0.4, "c": 0.2, "d": 0})
