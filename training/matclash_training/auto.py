"""What `auto` means in a recipe: settings that suit the run's steps and the size of the game."""

import math
from typing import Any, Literal

import numpy as np

from matclash_env.batch import Batch
from matclash_env.core.game import Game

CURVE_POINTS = 10
GameSize = Literal["tiny", "short", "long"]
_SAMPLE_GAMES, _LONG_GAME = 256, 50


def game_size(game: Game) -> GameSize:
    """Judged from random play: most long games outlast 50 decisions, and a tiny game's positions repeat."""
    batch, rng = Batch(game, _SAMPLE_GAMES, threads=1, on_illegal="forfeit"), np.random.default_rng(0)
    out, seen = batch.reset(), []
    for _ in range(_LONG_GAME):
        seen += [row.tobytes() for row in out.observation[out.how < 0]]
        actions = ((1 + rng.random(out.action_mask.shape)) * out.action_mask).argmax(axis=1)
        out = batch.step(actions, out=out, restart=False)
    if np.mean(out.how < 0) > 0.5:
        return "long"
    return "tiny" if len(set(seen)) < 0.6 * len(seen) else "short"


def suited_to(steps: int, size: GameSize) -> dict[str, Any]:
    is_tiny, is_long = size == "tiny", size == "long"
    # Larger updates are cheaper, but a short run needs many, and so do exact play and a long game.
    minibatch = 2 ** round(math.log2(min(max(steps**0.75 / (64 if size == "short" else 128), 128), 8192)))
    return {
        "games": minibatch // 4,
        "minibatch": minibatch,
        "epochs": 3 if is_tiny and steps < 1_000_000 else 1,
        "learning_rate": (5e-3 if size == "short" and minibatch >= 2048 else 3e-3, 0.0),
        # A tiny game is soon learned, and what is left is to mix its bluffs exactly.
        "entropy": (0.1, 0.02) if is_tiny else (0.02 if is_long else 0.03, 0.005),
        "anchor": (0.5, 0.5) if is_tiny else (0.0, 0.0),
        # In a long game, the result alone is too rare a signal to start from.
        "lead_reward": (3.0 if is_long else 0.0, 0.0),
        "gamma": (0.99 if is_long else 1.0, 1.0),
        "gae_lambda": 0.6 if is_tiny else 0.8,
        "trunk": [128, 64] if is_long else [64, 64],
        "evaluate_every": max(steps // CURVE_POINTS, 2_000_000),
    }
