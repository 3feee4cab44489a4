"""Why goals were not met: which of them pull against each other, and which nothing reaches."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from matclash_audit.balancer.proof import Proof
from matclash_audit.balancer.targets import Targets
from matclash_audit.estimates import Readings
from matclash_audit.findings import EXCESS
from matclash_audit.words import figure_name
from matclash_env.core.state import Array
from matclash_env.render.words import listed


def conflicts(nearest: Proof, targets: Targets, trials: Sequence[Readings]) -> list[dict[str, Any]]:
    """Each has `goals`, which are goals or warnings, and a `reason`."""
    unmet = [str(one.goal) for one in nearest.judgements if one.verdict != "met"]
    unmet += [] if nearest.judgements else [name.removeprefix(EXCESS) for name in nearest.warnings]
    labels = list(dict.fromkeys(np.compress(targets.is_required, targets.labels).tolist()))
    parts = np.equal.outer(targets.labels, labels) * targets.weights[:, np.newaxis]

    def misses(readings: Readings, luck: float, shifted: bool = True) -> Array:
        """By goal, if each figure were so many standard errors worse than it was read."""
        values, errors = targets.values(readings, shifted), luck * targets.errors(readings)
        by_goal: Array = (np.maximum(targets.low - values, values - targets.high) + errors).clip(
            min=0
        ) @ parts
        return by_goal

    here = misses(nearest.readings, 0, shifted=False)
    nearer = np.array([misses(trial, 1) <= here / 2 for trial in trials]).reshape(len(trials), len(labels))
    farther = np.array([misses(trial, -1) > here for trial in trials]).reshape(nearer.shape)
    goals = {str(one.goal): one.goal for one in nearest.judgements}

    def told(label: str) -> str:
        if goal := goals.get(label):
            return f"the goal '{figure_name(nearest.game, goal.name)}: {goal.wanted}'"
        return f"the warning '{figure_name(nearest.game, EXCESS + label)}'"

    found: dict[frozenset[str], dict[str, Any]] = {}
    for label in unmet:
        rivals = []
        if reason := _unprovable(nearest, label):
            pass
        elif label not in labels:
            reason = f"The search has no measure of {told(label)}, so it cannot steer by it."
        elif not (helping := nearer[:, labels.index(label)]).any():
            reason = f"No trial did much better than this on {told(label)}."
        elif rivals := np.compress(farther[helping].mean(axis=0) > 0.5, labels).tolist():
            reason = (
                f"The changes that help with {told(label)} work against {listed(list(map(told, rivals)))}."
            )
        else:
            reason = f"Some trials did well on {told(label)}, but no proof confirmed it. A longer search may."
        found.setdefault(frozenset([label, *rivals]), {"goals": [label, *rivals], "reason": reason})
    return list(found.values())


def _unprovable(proof: Proof, label: str) -> str | None:
    for one in proof.judgements:
        if str(one.goal) == label and one.estimate is None:
            return f"{figure_name(proof.game, one.goal.name)} cannot be measured in these games."
        if str(one.goal) == label and one.estimate is not None and one.goal.room(one.estimate.value) >= 0:
            return (
                f"{figure_name(proof.game, one.goal.name)}: the goal of {one.goal.wanted} holds as "
                f"measured, but {proof.games:,} games leave its interval across a bound. "
                "Widen the goal, or search longer."
            )
    return None
