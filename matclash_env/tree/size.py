"""How large a game's tree is, from a sample of each level of it."""

import numpy as np

from matclash_env.batch import Batch
from matclash_env.core.game import Game
from matclash_env.core.state import Array

_POSITIONS, _TRIES_A_MOVE, _DEALS = 64, 16, 2048


def estimated_positions(game: Game, enough: float) -> float:
    """It stops once it is past `enough`, which takes a large game a few moves.

    Two outcomes of chance count as one if neither seat can tell them apart, so it errs on the low side.
    """
    rng = np.random.default_rng(0)
    batch = Batch(game, _DEALS, threads=1, on_illegal="forfeit", recall=True)
    out = batch.reset()
    total = level = float((stands_for := _outcomes_by_row(batch, 1)).sum())
    while total <= enough:
        moves = stands_for * np.count_nonzero(out.action_mask, axis=1)
        if not moves.any():
            break
        level *= moves.sum() / stands_for.sum()
        rows = rng.choice(len(moves), _POSITIONS, p=moves / moves.sum())
        masks = out.action_mask[rows]
        actions = ((1 + rng.random(masks.shape)) * masks).argmax(axis=1)
        batch.set_state(batch.get_state(rows.repeat(_TRIES_A_MOVE)))
        batch.reseed(rng.integers(2**63, size=batch.size))
        out = batch.step(actions.repeat(_TRIES_A_MOVE), restart=False)
        stands_for = _outcomes_by_row(batch, _POSITIONS)
        level *= stands_for.sum() / _POSITIONS
        total += level
    return total


def _outcomes_by_row(batch: Batch, moves: int) -> Array:
    """The rows are tries of so many moves. Each row gets its share of the outcomes of its move."""
    keys = batch.information_state(0) ^ (batch.information_state(1) * np.uint64(3))
    shares = []
    for tries in keys.reshape(moves, -1):
        _, outcome, times = np.unique(tries, return_inverse=True, return_counts=True)
        once, twice = (times == 1).sum(), (times == 2).sum()
        unseen = once * (once - 1) / (2 * (twice + 1))  # Chao's estimate.
        shares.append((1 + unseen / len(times)) / times[outcome])
    return np.concatenate(shares)
