"""A win rate and its interval."""

import math
from typing import Any

import numpy as np

from matclash_env.core.state import Array

_Z_95 = 1.959964


def interval(samples: Array) -> list[float]:
    """A 95% interval for the mean of independent samples between 0 and 1.

    As in Agresti and Coull's, about two samples are added at each extreme, so that a short or
    one-sided match does not claim a certainty that it lacks.
    """
    added = _Z_95**2 / 2
    count = len(samples) + 2 * added
    mean = (samples.sum() + added) / count
    variance = (np.square(samples).sum() + added) / count - mean**2
    margin = _Z_95 * math.sqrt(variance / count)
    return [max(0.0, float(mean - margin)), min(1.0, float(mean + margin))]


def exact_interval(share: float, samples: float, tail: float) -> tuple[float, float]:
    """Clopper and Pearson's, which misses on each side with at most the chance `tail`.

    Unlike `interval`, it holds far out in the tails, where a correction for many comparisons leads.
    """
    from scipy.special import betaincinv  # Slow to load.

    hits, misses = share * samples, (1 - share) * samples
    return (
        float(betaincinv(hits, misses + 1, tail)) if hits > 0 else 0.0,
        1 - float(betaincinv(misses, hits + 1, tail)) if misses > 0 else 1.0,
    )


def win_rate(points: Array) -> dict[str, Any]:
    """Of one number a game, with a draw as a half. The games of one row share a deal, and are one sample."""
    by_deal = points.reshape(len(points), -1).mean(axis=1, dtype=np.float64)
    return {"win_rate": float(points.mean()), "interval": interval(by_deal), "games": points.size}


def mean_return(by_deal: Array, max_payoff: float) -> dict[str, Any]:
    ends = interval((by_deal / max_payoff + 1) / 2)
    return {
        "mean_return": float(by_deal.mean()),
        "return_interval": [(2 * end - 1) * max_payoff for end in ends],
    }
