"""Many games, recorded step by step."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from matclash_audit.estimates import points_for
from matclash_audit.findings import Witness
from matclash_env.core.state import Array

# A game's `how` indexes `Game.all_endings`, or is one of these.
CUT_OFF = -1
STUCK = -2


@dataclass(frozen=True)
class Log:
    """The first six arrays have a row a game. The rest have a row a step, game after game."""

    seeds: Array
    lengths: Array
    winner: Array
    paid: Array
    """Player 0's return."""
    how: Array
    out_of_space: Array
    """Whether an observation left the observation space."""
    action: Array
    seat: Array
    free: Array
    """Whether the seat had more than one legal action."""
    lead: Array
    """Player 0's, before the step."""
    legal: Array
    """The action mask, packed into bits."""

    def __len__(self) -> int:
        return len(self.seeds)

    @staticmethod
    def joined(logs: Sequence["Log"]) -> "Log":
        names = [part.name for part in dataclasses.fields(Log)]
        return Log(*(np.concatenate([getattr(log, name) for log in logs]) for name in names))

    def without_masks(self) -> "Log":
        return dataclasses.replace(self, legal=self.legal[:, :0].copy())

    @cached_property
    def starts(self) -> Array:
        starts: Array = np.cumsum(self.lengths) - self.lengths
        return starts

    @cached_property
    def game(self) -> Array:
        """The game that each step belongs to."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    @cached_property
    def starter(self) -> Array:
        """The seat that decided first in each game."""
        starter = np.zeros(len(self), np.int8)
        starter[self.lengths > 0] = self.seat[self.starts[self.lengths > 0]]
        return starter

    def points(self, seats: Array | int) -> Array:
        """What the given seat of each game won: 1, 0, or a half where nobody did, by the size of the win."""
        return points_for(self.returns(seats))

    def returns(self, seats: Array | int) -> Array:
        return np.where(seats == 0, self.paid, -self.paid)

    def witness(self, game: int, steps: int | None = None) -> Witness:
        moves = self.action[self.starts[game] :][: self.lengths[game] if steps is None else steps]
        return Witness(int(self.seeds[game]), tuple(moves.tolist()))

    def shortest(self, games: Array, count: int = 4) -> list[Witness]:
        return [self.witness(game) for game in games[np.argsort(self.lengths[games], kind="stable")[:count]]]
