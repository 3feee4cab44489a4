"""How much of each thing an audit does. Budgets count steps and games, so that a seed gives one result."""

import math
import zlib
from dataclasses import dataclass, fields

import numpy as np

from matclash_env.core.game import Game

# Budgets are set for an observation of this size. A game with a larger one pays more for each step.
_PLAIN_OBSERVATION = 150
_FOR_EVERY_GAME = ("exploring_steps", "inspected_positions", "self_play_steps", "cause_steps")


@dataclass(frozen=True)
class Budget:
    training_steps: int
    hunting_steps: int
    """The training of each of the two hunters."""
    exploring_steps: int
    """Played by each of the explorers."""
    inspected_positions: int
    redealt_positions: int
    self_play_steps: int
    self_play_games: int
    policy_steps: int
    climbing_steps: int
    """The search for a simple policy, and its final."""
    cause_steps: int
    """Spent only if there is a warning to explain."""
    match_steps: int
    searched_choices: int

    def scaled(self, game: Game, effort: float) -> "Budget":
        cost = max(1.0, game.layout.size / _PLAIN_OBSERVATION)
        amounts = {
            part.name: getattr(self, part.name) * effort / (1 if part.name in _FOR_EVERY_GAME else cost)
            for part in fields(self)
        }
        return Budget(**{name: math.ceil(amount) for name, amount in amounts.items()})


QUICK = Budget(
    training_steps=1_500_000,
    hunting_steps=250_000,
    exploring_steps=200_000,
    inspected_positions=20_000,
    redealt_positions=1_500,
    self_play_steps=1_000_000,
    self_play_games=10_000,
    policy_steps=1_200_000,
    climbing_steps=1_800_000,
    cause_steps=1_000_000,
    match_steps=150_000,
    searched_choices=0,
)
FULL = Budget(
    training_steps=8_000_000,
    hunting_steps=1_000_000,
    exploring_steps=500_000,
    inspected_positions=1_000_000,
    redealt_positions=8_000,
    self_play_steps=4_000_000,
    self_play_games=40_000,
    policy_steps=6_000_000,
    climbing_steps=6_000_000,
    cause_steps=4_000_000,
    match_steps=1_200_000,
    searched_choices=4_000,
)


@dataclass(frozen=True)
class Plan:
    game: Game
    budget: Budget
    seed: int

    def chance(self, purpose: str) -> np.random.Generator:
        """A stream of its own for each job, so that no result depends on where or when the job runs."""
        return np.random.default_rng([self.seed, zlib.crc32(purpose.encode())])
