"""Figures with their uncertainty, and the test that a finding has to pass."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import ndtri

from matclash_agents.evaluation.intervals import exact_interval
from matclash_env.core.state import Array

RISK = 0.01
"""The chance that noise alone carries any figure of one family of tests past its threshold."""


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float
    """The standard error."""
    games: int
    unit: str = "share"
    """`share` runs from 0 to 1, `points` is a difference of shares, `steps` counts decisions, and
    `payoff` is in what the game pays."""

    def bounds(self, tail: float = 0.025) -> tuple[float, float]:
        """An interval that misses on each side with the chance `tail`.

        A share gets Clopper and Pearson's, for as many coin tosses as would give the same error.
        """
        if self.unit != "share":
            margin = -float(ndtri(tail)) * self.error
            return self.value - margin, self.value + margin
        tosses = float(self.games)
        if self.error > 0:
            tosses = min(tosses, self.value * (1 - self.value) / self.error**2)
        return exact_interval(self.value, tosses, tail)

    def corrected(self, comparisons: int) -> tuple[float, float]:
        """The interval under Bonferroni's correction, as one of so many comparisons."""
        return self.bounds(RISK / (2 * max(comparisons, 1)))

    def above(self, threshold: float, comparisons: int) -> bool:
        return self.value > threshold and self.corrected(comparisons)[0] > threshold

    def below(self, threshold: float, comparisons: int) -> bool:
        return self.value < threshold and self.corrected(comparisons)[1] < threshold

    def past(self, threshold: float, side: int = 1) -> "Estimate":
        """How far it is above a threshold, or with a `side` of -1, below."""
        return Estimate(side * (self.value - threshold), self._cautious_error(), self.games, "points")

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.error * abs(factor), self.games, self.unit)

    def minus(self, other: "Estimate") -> "Estimate":
        return Estimate(
            self.value - other.value,
            math.hypot(self._cautious_error(), other._cautious_error()),
            min(self.games, other.games),
            "points" if self.unit == "share" else self.unit,
        )

    def _cautious_error(self) -> float:
        """A share of 0 or 1 has no spread of its own, and yet is not certain."""
        return max(self.error, 1 / max(self.games, 1)) if self.unit == "share" else self.error

    def plain(self) -> dict[str, Any]:
        return {"value": self.value, "interval": list(self.bounds()), "games": self.games, "unit": self.unit}

    def __str__(self) -> str:
        return figure_text(self.value, self.unit)


Readings = dict[str, Estimate]
"""Figures by name: those that goals bound, such as `starter` and `worth.CARD`, and each warning's excess."""


def pooled(parts: Sequence[Estimate]) -> Estimate:
    """One figure from separate games."""
    games = sum(part.games for part in parts)
    value = sum(part.value * part.games for part in parts) / games
    return Estimate(
        value, math.hypot(*(part.error * part.games for part in parts)) / games, games, parts[0].unit
    )


def least(estimates: Iterable[Estimate]) -> Estimate:
    return min(estimates, key=lambda estimate: estimate.value)


def greatest(estimates: Iterable[Estimate]) -> Estimate:
    return max(estimates, key=lambda estimate: estimate.value)


def figure_text(value: float, unit: str) -> str:
    if unit == "share":
        return f"{value:.1%}"
    if unit == "payoff":
        return f"{value:+z,.3f}"
    return f"{100 * value:+z.1f}" if unit == "points" else f"{value:,.1f}"


def share(hits: int, games: int) -> Estimate:
    rate = int(hits) / max(int(games), 1)
    return Estimate(rate, math.sqrt(rate * (1 - rate) / max(games, 1)), int(games))


def points_for(returns: Array) -> Array:
    """1 for a win, 0 for a loss and a half for a draw, where all wins are alike.

    Where they differ, each counts by its size, so that the mean is the player's share of all that was won.
    """
    sizes = np.abs(returns[returns != 0])
    return np.asarray(0.5 + returns / (2 * sizes.mean() if sizes.size else 1))


def win_rate(points: Array) -> Estimate:
    """Of some of a log's games, whose wins may be larger than those of the rest."""
    return mean(points_for(points - 0.5))


def mean(samples: Array, unit: str = "share") -> Estimate:
    """Of one number a game. Where `samples` has two columns, a row's two games are one sample."""
    if not samples.size:
        return Estimate(0.0, 0.0, 0, unit)
    rows = samples.reshape(len(samples), -1).mean(axis=1, dtype=np.float64)
    # Wins of several sizes can add up to a hair over all.
    value = rows.mean().clip(0, 1) if unit == "share" else rows.mean()
    return Estimate(float(value), float(rows.std() / math.sqrt(len(rows))), samples.size, unit)
