"""The cheapest sets of changes that should meet the targets, if the effects of single changes add up."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from matclash_audit.balancer.settings import Setting
from matclash_audit.balancer.targets import Targets
from matclash_env.core.state import Array

_NODES = 2000


class Candidate(NamedTuple):
    setting: Setting
    value: Any
    cost: float
    """What it adds to the changes that are already made."""
    effect: Array
    """On each target's reading."""


def best_sets(
    candidates: Sequence[Candidate], here: Array, targets: Targets, most: int
) -> Iterator[list[Candidate]]:
    """Sets of up to `most` candidates, the best first.

    The integer program has a flag for each candidate. Each target has its miss, and a flag for any miss.
    """
    effects = np.array([candidate.effect for candidate in candidates]).T
    reach = np.abs(effects).sum(axis=1)
    live = np.flatnonzero(reach > 0)
    each, none = np.eye(len(live)), np.zeros((len(live), len(live)))
    farthest = np.diag((targets.misses(here) + reach)[live])

    def of_candidates(rows: Any) -> Array:
        return np.pad(np.array(rows, float, ndmin=2), ((0, 0), (0, 2 * len(live))))

    settings = dict.fromkeys(candidate.setting for candidate in candidates)
    constraints = [
        LinearConstraint(np.hstack([effects[live], each, none]), lb=(targets.low - here)[live]),
        LinearConstraint(np.hstack([effects[live], -each, none]), ub=(targets.high - here)[live]),
        LinearConstraint(np.hstack([np.zeros_like(effects[live]), each, -farthest]), ub=0),
        LinearConstraint(
            of_candidates(
                [[candidate.setting == setting for candidate in candidates] for setting in settings]
            ),
            ub=1,
        ),
        LinearConstraint(of_candidates(np.ones(len(candidates))), 1, most),
    ]
    costs = np.concatenate(
        [[candidate.cost for candidate in candidates], targets.weights[live], targets.penalties[live]]
    )
    is_flag = np.repeat([True, False, True], [len(candidates), len(live), len(live)])
    while True:
        found = milp(
            costs,
            constraints=constraints,
            integrality=is_flag,
            bounds=Bounds(0, np.where(is_flag, 1, np.inf)),
            options={"node_limit": _NODES},
        )
        if found.x is None:
            return
        taken = found.x[: len(candidates)] > 0.5
        yield [candidate for candidate, is_taken in zip(candidates, taken, strict=True) if is_taken]
        # The next set is not this one, nor this one with more.
        constraints.append(LinearConstraint(of_candidates(taken), ub=taken.sum() - 1))
