"""How much the balancer plays. It counts steps and games, so that a seed gives one result."""

import math
from dataclasses import dataclass, replace

from matclash_audit import budget
from matclash_audit.checks.invariants import INSPECTED
from matclash_audit.checks.leaks import REDEALT
from matclash_audit.measures.causes import CAUSES
from matclash_audit.measures.simple_policies import CLIMBING, POLICIES
from matclash_audit.play.shared import (
    EXPLORER_TRAINING,
    EXPLORING,
    MATCH,
    SELF_PLAY_GAMES,
    SELF_PLAY_STEPS,
    TRAINING,
)


@dataclass(frozen=True)
class Sample:
    """So many games, or fewer where they would take more than so many steps."""

    games: int
    steps: int

    def size(self, length: float, effort: float) -> int:
        return max(math.ceil(effort * min(self.games, self.steps / max(length, 1))), 50)


@dataclass(frozen=True)
class Sizes:
    audit: budget.Budget
    trial: Sample
    """The search's finest."""
    search_steps: int
    """After so many, the search starts no new round."""
    least_proof: Sample
    most_proof: Sample

    def for_goals(self) -> "Sizes":
        """Where warnings are only watched, the costly search for a simple policy is cut short."""
        return replace(self, audit=self.audit.but({POLICIES: 100_000, CLIMBING: 100_000}))

    def for_warnings(self) -> "Sizes":
        """A threshold has one side, so trials need not be as fine as for a narrow goal."""
        return replace(self, trial=Sample(self.trial.games // 3, self.trial.steps // 3))


# A proof's audit looks for warnings much as `audit --quick` does. It hardly checks the game's code.
_AUDIT = budget.QUICK.but(
    {
        TRAINING: 1_000_000,
        EXPLORER_TRAINING: 5_000,
        EXPLORING: 30_000,
        INSPECTED: 600,
        REDEALT: 60,
        SELF_PLAY_STEPS: 600_000,
        POLICIES: 400_000,
        CAUSES: 0,
        MATCH: 20_000,
    }
)
QUICK = Sizes(
    audit=_AUDIT,
    trial=Sample(12_000, 600_000),
    search_steps=12_000_000,
    least_proof=Sample(4_000, 200_000),
    most_proof=Sample(80_000, 3_000_000),
)
FULL = Sizes(
    audit=_AUDIT.but(
        {
            TRAINING: 4_000_000,
            EXPLORING: 150_000,
            SELF_PLAY_STEPS: 2_000_000,
            SELF_PLAY_GAMES: 40_000,
            POLICIES: 1_200_000,
            CLIMBING: 4_000_000,
            MATCH: 50_000,
        }
    ),
    trial=Sample(36_000, 1_800_000),
    search_steps=40_000_000,
    least_proof=Sample(20_000, 1_000_000),
    most_proof=Sample(200_000, 8_000_000),
)
