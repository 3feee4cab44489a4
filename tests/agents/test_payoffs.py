"""A game that pays a number: a win is still a win, and returns are in the game's own units."""

import importlib

import gymnasium
import numpy as np
import pytest

import matclash_agents
import matclash_env
from matclash_env.registry import load_game
from matclash_training import make_vec_env
from matclash_training.ppo.self_play import SelfPlayEnv
from support import ROOT


@pytest.fixture(autouse=True)
def _kuhn(monkeypatch, forget_registered_games):
    monkeypatch.syspath_prepend(ROOT / "examples" / "poker")
    matclash_env.register(importlib.import_module("poker").Kuhn)


class Always:
    def __init__(self, action):
        self._action = action

    def probabilities(self, observation, action_mask):
        return np.eye(2)[[self._action] * len(observation)]


PASSES, BETS = Always(0), Always(1)


def test_a_match_counts_wins_and_chips_apart():
    bluffed = matclash_agents.evaluate("kuhn", BETS, PASSES, 100)
    assert (bluffed["win_rate"], bluffed["mean_return"]) == (1, 1)
    shown = matclash_agents.evaluate("kuhn", BETS, BETS, 100)
    assert (shown["wins"], shown["losses"], shown["mean_return"]) == (50, 50, 0)
    # A random player folds half of the time, and else it is an even showdown for two chips.
    mixed = matclash_agents.evaluate("kuhn", BETS, "random", 20_000)
    assert mixed["return_interval"][0] < 0.375 < mixed["return_interval"][1] < 0.42
    assert mixed["win_rate"] == pytest.approx(0.6875, abs=0.01)


def test_the_envs_pay_chips_and_training_scales_them():
    envs = gymnasium.make_vec("matclash/kuhn-v0", 4, opponent=BETS)
    envs.reset(seed=0)
    _, rewards, _, _, info = envs.step(np.ones(4, int))
    assert abs(rewards).tolist() == info["final_info"]["result"]["payoff"].tolist() == [2] * 4
    envs = make_vec_env("kuhn", 1, opponent=BETS)
    envs.reset()
    assert envs.step(np.ones(1, int))[3][0]["result"]["payoff"] == 2
    games = SelfPlayEnv(load_game("kuhn"), 1, 0, 1)
    assert [games.step(np.array([action]))[1][0] for action in (1, 0)] == [0, -0.5]
