"""A start from trained weights that are too sure to try anything new."""

import signal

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


def stopped_at_once(out, steps, **options):
    """The bot of a run that is stopped after its first rollout."""
    with pytest.raises(KeyboardInterrupt):
        unlearned(out, 0.6, steps, on_progress=lambda *_: signal.raise_signal(signal.SIGINT), **options)
    return read_checkpoint(out / "bot.safetensors", GAME).network


@pytest.mark.parametrize("decks", [None, "random"])
def test_a_start_is_raised_to_its_entropy_and_keeps_its_preferences(decks, tmp_path):
    start = load_network(GAME, "general")
    positions = choices(start)
    before = odds(start, positions)
    after = odds(stopped_at_once(tmp_path, 100_000, start_from="general", decks=decks), positions)
    assert -(before * np.log(before + 1e-30)).sum(axis=1).mean() < 0.3
    assert -(after * np.log(after + 1e-30)).sum(axis=1).mean() == pytest.approx(0.62, abs=0.06)
    assert (after.argmax(axis=1) == before.argmax(axis=1)).mean() > 0.999


def test_a_start_that_is_unsure_enough_is_left_alone(tmp_path):
    kept = unlearned(tmp_path, 0.01, start_from="ppo")
    np.testing.assert_array_equal(kept.policy[-1][0], load_network(GAME, "ppo").policy[-1][0])


@pytest.mark.parametrize(("decks", "average"), [(None, 0), (None, 0.5), ("random", 0)])
def test_a_run_that_learns_nothing_ends_as_sure_as_its_start(decks, average, tmp_path):
    recipe = STILL | {"start_entropy": 0.6, "average": average}
    train("folkstyle", 5000, tmp_path, recipe=recipe, start_from="general", decks=decks)
    ended, start = load_network(GAME, tmp_path), load_network(GAME, "general")
    np.testing.assert_allclose(ended.policy[-1][0], start.policy[-1][0], atol=1e-4)


def test_a_resumed_run_takes_the_temperature_back_once(tmp_path):
    start = load_network(GAME, "general").policy[-1][0]
    assert (
        abs(stopped_at_once(tmp_path, 5000, start_from="general").policy[-1][0]).sum()
        < 0.7 * abs(start).sum()
    )
    for steps in (5000, 10_000):
        np.testing.assert_allclose(
            unlearned(tmp_path, 0.6, steps, resume=True).policy[-1][0], start, atol=1e-4
        )


@pytest.mark.parametrize(("typed", "rollout"), [({}, 128), ({"games": 65_536}, 32), ({"rollout": 8}, 8)])
def test_auto_gives_a_trained_start_long_rollouts_unless_its_games_are_typed(typed, rollout):
    assert Arguments("grapple", None, typed, {}, None, "general", None).new(Run).recipe.rollout == rollout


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
