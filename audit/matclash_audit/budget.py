"""How much of each thing an audit does. Budgets count steps and games, so that a seed gives one result."""

import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from matclash_env.core.game import Game

# Amounts are set for an observation of this size. A game with a larger one pays more for each step.
_PLAIN_OBSERVATION = 150
_FEWEST_DEALS, _MOST_DEALS = 8, 10_000
LEAST_EFFORT, MOST_EFFORT = 0.01, 10
PARTS = 4
"""The jobs that one piece of work is cut into. It is fixed, so that no result depends on the workers."""


@dataclass(frozen=True)
class Amount:
    """A number of steps, games or positions. It is declared by the code that spends it."""

    name: str
    quick: int
    full: int
    same_in_every_game: bool = False


@dataclass(frozen=True)
class Budget:
    quick: bool
    instead: Mapping[Amount, int] = field(default_factory=dict)

    def but(self, instead: Mapping[Amount, int]) -> "Budget":
        return Budget(self.quick, {**self.instead, **instead})


QUICK, FULL = Budget(quick=True), Budget(quick=False)


@dataclass(frozen=True)
class Plan:
    game: Game
    budget: Budget
    seed: int
    effort: float = 1

    def amount(self, declared: Amount) -> int:
        usual = declared.quick if self.budget.quick else declared.full
        cost = 1 if declared.same_in_every_game else max(1.0, self.game.layout.size / _PLAIN_OBSERVATION)
        return math.ceil(self.budget.instead.get(declared, usual) * self.effort / cost)

    def chance(self, purpose: str) -> np.random.Generator:
        """A stream of its own for each job, so that no result depends on where or when the job runs."""
        return np.random.default_rng([self.seed, zlib.crc32(purpose.encode())])

    def seed_for(self, purpose: str) -> int:
        return int(self.chance(purpose).integers(2**63))


def deals_in(steps: float, usual_steps: float) -> int:
    """How many deals, each played twice, take about so many steps."""
    return min(max(math.ceil(steps / (2 * usual_steps)), _FEWEST_DEALS), _MOST_DEALS)
