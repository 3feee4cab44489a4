"""Each game's three bots, and their order of strength."""

import numpy as np
import pytest

import matclash_agents
import matclash_env
from support import random_actions


@pytest.mark.filterwarnings("error")  # A shipped bot must have been trained on the default config.
@pytest.mark.parametrize("name", ["random", "heuristic", "ppo"])
def test_probabilities_cover_the_legal_actions_alone(game, name):
    bot, batch, rng = (
        matclash_agents.load(name, game),
        matclash_env.make_batch(game, 64),
        np.random.default_rng(0),
    )
    out = batch.reset()
    for _ in range(100):
        probabilities = bot.probabilities(out.observation, out.action_mask)
        np.testing.assert_allclose(probabilities.sum(axis=1), 1, atol=1e-5)
        assert not probabilities[out.action_mask == 0].any()
        out = batch.step(random_actions(out.action_mask, rng))


def test_heuristic_beats_random(game):
    assert matclash_agents.evaluate(game, "heuristic", "random", games=500)["interval"][0] > 0.7


def test_ppo_beats_heuristic(game):
    games = {"scraplords": 200, "scuffle": 1000}.get(game, 4000)  # Long games, won by a wide margin.
    assert matclash_agents.evaluate(game, "ppo", "heuristic", games=games)["interval"][0] > 0.5
