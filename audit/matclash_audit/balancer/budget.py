"""How much the balancer plays. It counts steps and games, so that a seed gives one result."""

import math
from dataclasses import dataclass, replace

from matclash_audit import budget as audits


@dataclass(frozen=True)
class Sample:
    """So many games, or fewer where they would take more than so many steps."""

    games: int
    steps: int

    def size(self, length: float, effort: float) -> int:
        return max(math.ceil(effort * min(self.games, self.steps / max(length, 1))), 50)


@dataclass(frozen=True)
class Budget:
    audit: audits.Budget
    trial: Sample
    """The search's finest."""
    search_steps: int
    """After so many, the search starts no new round."""
    least_proof: Sample
    most_proof: Sample

    def for_goals(self) -> "Budget":
        """Where warnings are only watched, the costly search for a simple policy is cut short."""
        return replace(self, audit=replace(self.audit, policy_steps=100_000, climbing_steps=100_000))

    def for_warnings(self) -> "Budget":
        """A threshold has one side, so trials need not be as fine as for a narrow goal."""
        return replace(self, trial=Sample(self.trial.games // 3, self.trial.steps // 3))


# A proof's audit looks for warnings much as `audit --quick` does. It hardly checks the game's code.
_AUDIT = replace(
    audits.QUICK,
    training_steps=1_000_000,
    hunting_steps=5_000,
    exploring_steps=30_000,
    inspected_positions=600,
    redealt_positions=60,
    self_play_steps=600_000,
    policy_steps=400_000,
    cause_steps=0,
    match_steps=60_000,
)
QUICK = Budget(
    audit=_AUDIT,
    trial=Sample(12_000, 600_000),
    search_steps=12_000_000,
    least_proof=Sample(4_000, 200_000),
    most_proof=Sample(80_000, 3_000_000),
)
FULL = Budget(
    audit=replace(
        _AUDIT,
        training_steps=4_000_000,
        exploring_steps=150_000,
        self_play_steps=2_000_000,
        self_play_games=40_000,
        policy_steps=1_200_000,
        climbing_steps=4_000_000,
        match_steps=150_000,
    ),
    trial=Sample(36_000, 1_800_000),
    search_steps=40_000_000,
    least_proof=Sample(20_000, 1_000_000),
    most_proof=Sample(200_000, 8_000_000),
)
