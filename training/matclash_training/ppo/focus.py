"""Learning from a part of each minibatch: the decisions that have the most to teach.

A decision's gradient is small where its advantage is, and where the policy was sure of its move. Each is
drawn with a chance that follows that size, and counts by the inverse of its chance. So the expected gradient
is that of the whole minibatch, which would not hold if the largest advantages were simply kept.
"""

import numpy as np

from matclash_env.core.state import Array

# The value head learns from a surprise even where the move was sure.
_FOR_THE_VALUE = 0.3
# The entropy bonus and the anchor pull on every decision, so none is left without a chance.
_FOR_ALL = 0.15


def priorities(advantages: Array, log_probs: Array, forced: Array) -> Array:
    """About the size of each decision's gradient, up to a factor."""
    sizes = np.abs(advantages) * (np.float32(1 + _FOR_THE_VALUE) - np.exp(log_probs))
    usual = np.float32(sizes.sum() / max(np.count_nonzero(~forced), 1)) or np.float32(1)
    # No value was worked out for a forced decision, so its error is not known.
    found: Array = np.where(forced, usual, sizes + np.float32(_FOR_ALL) * usual)
    return found


def draw(priority: Array, share: float, uniform: float) -> tuple[Array, Array]:
    """The places of at most about this share of the decisions, and what each counts in a mean over those."""
    chances = np.minimum(priority * (max(share * len(priority), 2) / priority.sum(dtype=np.float64)), 1)
    # Marks one apart along the running total: the number drawn hardly varies, and is never zero.
    marks = np.floor(np.cumsum(chances) + uniform)
    places = np.flatnonzero(marks > np.concatenate([[0], marks[:-1]]))
    return places, (len(places) / len(priority) / chances[places]).astype(np.float32)
