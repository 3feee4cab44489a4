"""What `auto` means in a recipe: settings that suit the run's steps and the size of the game."""

import math
from typing import Any, Literal, NamedTuple

import numpy as np

from matclash_env.batch import Batch
from matclash_env.core.game import Game

CURVE_POINTS = 10
USUAL_ROLLOUT, LONG_ROLLOUT = 32, 128
"""Where a rollout ends, a value stands in for the result. In a long game that can undo a trained start."""
GameSize = Literal["tiny", "tiny_with_stakes", "short", "long"]
_SAMPLE_GAMES, _LONG_GAME = 256, 50


class Occasion(NamedTuple):
    size: GameSize = "short"
    is_trained: bool = False
    """Whether the run starts from a trained bot."""


def game_size(game: Game) -> GameSize:
    """Judged from random play: most long games outlast 50 decisions, and a tiny game's positions repeat.

    A tiny game has stakes if it can pay more than twice what a win usually does.
    """
    batch, rng = Batch(game, _SAMPLE_GAMES, threads=1, on_illegal="forfeit"), np.random.default_rng(0)
    out, seen, wins = batch.reset(), [], []
    for _ in range(_LONG_GAME):
        seen += [row.tobytes() for row in out.observation[out.how < 0]]
        actions = ((1 + rng.random(out.action_mask.shape)) * out.action_mask).argmax(axis=1)
        out = batch.step(actions, out=out, restart=False)
        wins += out.rewards[out.rewards > 0].tolist()
    if np.mean(out.how < 0) > 0.5:
        return "long"
    if len(set(seen)) >= 0.6 * len(seen):
        return "short"
    return "tiny_with_stakes" if game.max_payoff * len(wins) > 2 * sum(wins) else "tiny"


def suited_to(steps: int, occasion: Occasion) -> dict[str, Any]:
    settings = _from_scratch(steps, occasion.size)
    return settings | _from_trained_weights(steps, occasion.size) if occasion.is_trained else settings


def _from_scratch(steps: int, size: GameSize) -> dict[str, Any]:
    # Larger updates are cheaper, but a short run needs many, and so do exact play and a long game.
    minibatch = _power_of_two(steps**0.75 / (64 if size == "short" else 128))
    settings = {
        "games": minibatch // 4,
        "rollout": USUAL_ROLLOUT,
        "minibatch": minibatch,
        "epochs": 1,
        # With minibatches as large as these, the noise that it adds costs nothing that a match can measure.
        "focus": 0.5 if size == "short" and steps >= 10_000_000 else 1.0,
        "soap_block": 256,
        "learning_rate": (5e-3 if size == "short" and minibatch >= 2048 else 3e-3, 0.0),
        "warm_up": 0,
        "entropy": (0.03, 0.005),
        "barrier": (0.0, 0.0),
        "start_entropy": 0.0,
        "anchor": (0.0, 0.0),
        "anchor_rate": 0.05,
        "average": 0.0,
        "lead_reward": (0.0, 0.0),
        "gamma": (1.0, 1.0),
        "gae_lambda": 0.8,
        "trunk": [64, 64],
        "evaluate_every": max(steps // CURVE_POINTS, 2_000_000),
    }
    if size == "long":
        # The result alone is too rare a signal to start from.
        settings |= {"lead_reward": (3.0, 0.0), "gamma": (0.99, 1.0)}
        settings |= {"entropy": (0.02, 0.005), "trunk": [128, 64]}
    if size in ("tiny", "tiny_with_stakes"):
        settings |= _for_exact_play(steps, has_stakes=size == "tiny_with_stakes")
    return settings


def _for_exact_play(steps: int, has_stakes: bool) -> dict[str, Any]:
    """A tiny game is soon learned, and what is left is to mix its bluffs exactly."""
    if steps < 1_000_000:
        settings: dict[str, Any] = {"epochs": 3, "entropy": (0.1, 0.02), "gae_lambda": 0.4}
        return settings | {"anchor": (0.5, 0.5), "anchor_rate": 0.1, "average": 0.3}
    minibatch = _power_of_two(steps**0.75 / (128 if has_stakes else 64))
    settings = {"minibatch": minibatch, "games": minibatch // 8}
    if has_stakes:
        # A blind spot in a rare line costs more here than the barrier does, and a value head's errors more
        # than the noise that it saves.
        settings |= {"entropy": (0.0, 0.0), "barrier": (0.025, 0.008), "gae_lambda": 1.0}
        settings |= {"anchor": (0.2, 0.2), "anchor_rate": 0.01, "average": 0.3}
        return settings | {"learning_rate": (2e-3, 3e-4)}
    # Both bonuses bias the policy, so little is left of them in the weights that are averaged.
    settings |= {"entropy": (0.15, 0.015, 0.0), "barrier": (0.003, 0.0005), "gae_lambda": 0.4}
    settings |= {"anchor": (0.3, 0.3), "anchor_rate": 0.03, "average": 0.1}
    return settings | {"learning_rate": (4e-3, 0.0), "epochs": 2}


def _from_trained_weights(steps: int, size: GameSize) -> dict[str, Any]:
    """What differs when a run starts from a trained bot, which needs no shaping."""
    settings: dict[str, Any] = {"lead_reward": (0.0, 0.0), "gamma": (1.0, 1.0)}
    if size == "long":
        # A trained network is wide, and SOAP's step on it costs as much as a thousand decisions do.
        minibatch = _power_of_two(3.2 * steps**0.5)
        settings |= {"minibatch": minibatch, "games": minibatch // 16, "soap_block": 128, "warm_up": 20}
        settings["focus"] = 0.5 if steps < 8_000_000 else 0.4
        settings["learning_rate"] = (1e-3 if steps < 2_000_000 else 1.5e-3, 0.0)
        # Its values are those of other cards, so a return leans on them less.
        settings |= {"gae_lambda": 0.92, "rollout": LONG_ROLLOUT}
        # A very short run would not win back what a higher temperature costs.
        if steps >= 250_000:
            settings["start_entropy"] = 0.35
    return settings


def _power_of_two(minibatch: float) -> int:
    return 1 << round(math.log2(min(max(minibatch, 128), 8192)))
