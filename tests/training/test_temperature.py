"""A start from trained weights that are too sure to try anything new."""

import numpy as np
import pytest

from matclash_agents.bots.bot import sample
from matclash_agents.bots.checkpoint import read_checkpoint
from matclash_agents.bots.loading import load_network
from matclash_env.batch import Batch
from matclash_env.registry import load_game
from matclash_training import train
from matclash_training.runs.plan import Arguments, Run

GAME = load_game("folkstyle")
STILL = {
    "games": 96,
    "rollout": 16,
    "minibatch": 512,
    "learning_rate": 0,
    "evaluation_games": 2,
    "threads": 1,
}


def choices(network):
    bot, batch, rng = network.bot("start", GAME, 0), Batch(GAME, 256, threads=1), np.random.default_rng(1)
    out, seen = batch.reset(), []
    for _ in range(40):
        is_choice = out.action_mask.sum(axis=1) > 1
        seen.append((out.observation[is_choice], out.action_mask[is_choice]))
        out = batch.step(sample(bot.probabilities(out.observation, out.action_mask), rng))
    return tuple(map(np.concatenate, zip(*seen, strict=True)))


def odds(network, positions):
    return network.bot("bot", GAME, 0).probabilities(*positions)


def unlearned(out, start_entropy, steps=1, **options):
    done = train("folkstyle", steps, out, recipe=STILL | {"start_entropy": start_entropy}, **options)
    return read_checkpoint(done["checkpoint"], GAME).network


@pytest.mark.parametrize("decks", [None, "random"])
def test_a_start_is_raised_to_its_entropy_and_keeps_its_preferences(decks, tmp_path):
    start = load_network(GAME, "general")
    positions = choices(start)
    before = odds(start, positions)
    after = odds(unlearned(tmp_path, 0.6, start_from="general", decks=decks), positions)
    assert -(before * np.log(before + 1e-30)).sum(axis=1).mean() < 0.3
    assert -(after * np.log(after + 1e-30)).sum(axis=1).mean() == pytest.approx(0.62, abs=0.06)
    assert (after.argmax(axis=1) == before.argmax(axis=1)).mean() > 0.999


def test_a_start_that_is_unsure_enough_is_left_alone(tmp_path):
    kept = unlearned(tmp_path, 0.01, start_from="ppo")
    np.testing.assert_array_equal(kept.policy[-1][0], load_network(GAME, "ppo").policy[-1][0])


def test_resuming_does_not_raise_it_again(tmp_path):
    first = unlearned(tmp_path, 0.6, start_from="general")
    resumed = unlearned(tmp_path, 0.6, 2000, resume=True)
    np.testing.assert_array_equal(first.policy[-1][0], resumed.policy[-1][0])


@pytest.mark.parametrize(
    ("game", "steps", "start", "typed", "expected"),
    [
        ("grapple", 1_000_000, "general", {}, 0.35),
        ("grapple", 1_000_000, "general", {"start_entropy": 0}, 0),
        ("grapple", 100_000, "general", {}, 0),
        ("grapple", 1_000_000, None, {}, 0),
        ("folkstyle", 1_000_000, "general", {}, 0),
    ],
)
def test_auto_raises_it_only_for_a_trained_start_in_a_long_game(game, steps, start, typed, expected):
    run = Arguments(game, None, typed, {"steps": steps}, None, start, None).new(Run)
    assert run.recipe.start_entropy == expected
