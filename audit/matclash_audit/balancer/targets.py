"""Goals and warnings as the search sees them: a range for each reading, and a penalty for missing it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from matclash_audit.balancer.proof import Proof
from matclash_audit.estimates import Estimate, Readings
from matclash_audit.findings import EXCESS
from matclash_audit.goals import Goal
from matclash_env.core.state import Array

# In the units of `Setting.cost`: for missing a range at all, and for being as far off as at the start.
_MISSED, _NEW_WARNING, _AS_AT_THE_START = 6, 3, 20
_LEAST_MISS, _LEAST_MARGIN = 0.02, 0.015
_CLEAR_OF_A_WARNING = 0.008
_STILL_PLAYED = 0.25
"""A mended card is to be played in this share of the games where it may be, or half as often as it was."""
_FAR = 0.2
"""So far from its goal, a figure says nothing of how two bots will differ once it is mended."""


class _Target(NamedTuple):
    name: str
    label: str
    """The goal that it is a part of, or the warning."""
    low: float
    high: float
    unit: float
    """What counts as the whole range of the figure."""
    penalty: float
    may_vanish: bool
    """It is also met where there is nothing to measure, as when its card has left the deck."""


class Targets:
    """Trials are played by another bot than proofs are, so their readings are shifted by the gap between the
    two on the config that was proved last.

    `first` and `last` are the trials' readings of the original and of that config. Of the original's
    warnings, only those `to_go` count.
    """

    def __init__(
        self,
        goals: Sequence[Goal],
        proofs: Sequence[Proof],
        first: Readings,
        last: Readings,
        guilty: Sequence[str],
        to_go: Sequence[str],
    ) -> None:
        original, latest = proofs[0], proofs[-1]
        warned = [name for proof in proofs for name in proof.warnings]
        targets = [_of_goal(goal, name, latest.readings | last) for goal in goals for name in goal.figures]
        for name in dict.fromkeys([*first, *last]):
            if name.startswith(EXCESS) and (name in to_go or name not in original.warnings):
                # Where a figure is at its threshold with no warning, it need only get no worse.
                high = max(first[name].value + 2 * first[name].error, 0) if name in first else 0
                high = -_CLEAR_OF_A_WARNING if name in warned else high
                penalty = _NEW_WARNING if goals and name not in to_go else _MISSED
                targets.append(_Target(name, name.removeprefix(EXCESS), -math.inf, high, 1, penalty, True))
        for name in (f"use.{card}" for card in guilty if f"use.{card}" in first):
            low = min(first[name].value / 2, _STILL_PLAYED)
            targets.append(_Target(name, name, low, math.inf, 1, _NEW_WARNING, True))
        self._targets = targets
        self.names, self.labels = [one.name for one in targets], [one.label for one in targets]
        self.low, self.high, units, self.penalties = np.array([one[2:6] for one in targets], float).T
        self.is_required = self.penalties == _MISSED
        self._unmeasured = np.array([self._unmeasured_value(one) for one in targets])
        self._shift = np.zeros(len(targets))
        self._shift = self._gaps(latest, last, units)
        start = np.maximum(
            self.misses(self.values(first)), self.misses(self.values(original.readings, False))
        )
        self.is_watched = np.array(
            [name.startswith((EXCESS, "use.")) and name not in warned for name in self.names]
        )
        """A warning that no proof has shown, or a card's use."""
        self.weights = _AS_AT_THE_START / np.where(
            self.is_watched | ~self.is_required, 1, np.maximum(start, _LEAST_MISS * units)
        )

    def values(self, readings: Readings, shifted: bool = True) -> Array:
        found = np.array([readings[name].value if name in readings else np.nan for name in self.names])
        return np.where(np.isnan(found), self._unmeasured, found + self._shift * shifted)

    def errors(self, readings: Readings) -> Array:
        return np.array([readings[name].error if name in readings else 0 for name in self.names])

    def misses(self, values: Array) -> Array:
        misses: Array = np.maximum(self.low - values, values - self.high).clip(min=0)
        return misses

    def penalty(self, values: Array) -> float:
        misses = self.misses(values)
        return float(self.weights @ misses + self.penalties @ (misses > 0))

    def will_do(self, readings: Readings, roughly: bool = False) -> bool:
        """Among the many readings that are only watched, noise is allowed for. With `roughly`, in all."""
        allowed = self.errors(readings) * np.where(self.is_watched, 2.5, 1.5 if roughly else 0)
        return bool((self.misses(self.values(readings)) <= allowed).all())

    def _unmeasured_value(self, target: _Target) -> float:
        bound, inward = (target.high, -1) if math.isfinite(target.high) else (target.low, 1)
        depth = min(0.05 * target.unit, (target.high - target.low) / 2)
        return bound + inward * (depth if target.may_vanish else -target.unit)

    def _gaps(self, proof: Proof, trial: Readings, units: Array) -> Array:
        proved, tried = self.values(proof.readings), self.values(trial)
        gaps, noise = proved - tried, np.hypot(self.errors(proof.readings), self.errors(trial))
        is_unseen = self.misses(tried) < self.misses(proved) / 2
        gaps = np.where(is_unseen, gaps, shrunk(gaps, noise)) * (
            1 - self.misses(tried) / (_FAR * units)
        ).clip(0, 1)
        for at, name in enumerate(self.names):
            if name.startswith(EXCESS):
                is_hidden = name in proof.warnings and tried[at] < 0
                gaps[at] = np.clip(proved[at], 0.005, 0.05) - tried[at] if is_hidden else 0
        return np.where([name in trial and name in proof.readings for name in self.names], gaps, 0)


def shrunk(effects: Array, noise: Array) -> Array:
    """Toward 0, the more so the more of an effect could be noise. One within the noise becomes 0."""
    kept: Array = effects * (1 - noise**2 / np.maximum(effects**2, 1e-18)).clip(min=0)
    return kept


def _of_goal(goal: Goal, name: str, readings: Readings) -> _Target:
    """The search aims inside the goal, so that the proof's whole interval will fit."""
    floor, ceiling = {"share": (0, 1), "points": (-1, 1), "steps": (0, math.inf)}[goal.unit]
    low, high = floor if goal.low is None else goal.low, ceiling if goal.high is None else goal.high
    now = readings.get(name, Estimate(0, 0, 0))
    bounds = [bound for bound in (low, high) if floor < bound < ceiling]
    unit = min(bounds, key=lambda bound: abs(bound - now.value), default=1) if goal.unit == "steps" else 1
    margin = min(max(3 * now.error, _LEAST_MARGIN * unit), (high - low) / (2 + len(bounds)))
    low, high = (low + margin if low > floor else -math.inf), (high - margin if high < ceiling else math.inf)
    if math.isinf(low) and math.isinf(high):
        low = floor - unit
    return _Target(name, str(goal), low, high, unit, _MISSED, goal.name == "worth")
