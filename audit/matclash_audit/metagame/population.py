"""Decks, the games between them under one pilot, and their equilibrium."""

import itertools
from collections.abc import Iterable, Sequence

import numpy as np

from matclash_agents.evaluation.ratings import equilibrium
from matclash_audit.building.pilot import Series
from matclash_audit.building.pool import Field
from matclash_audit.building.rounds import Found
from matclash_audit.metagame.lab import Lab
from matclash_env.core.state import Array


class Population:
    def __init__(self, lab: Lab, members: Sequence[Found]) -> None:
        self.lab, self.members = lab, list(members)
        self._points: dict[tuple[int, int], Array] = {}
        self._solve()

    def add(self, found: Found) -> None:
        """A deck that is known only gets the newer wishes."""
        known = [np.array_equal(found.deck, member.deck) for member in self.members]
        if any(known):
            self.members[known.index(True)] = found
        else:
            self.members.append(found)
            self._solve()

    @property
    def playing(self) -> list[int]:
        """The members of the equilibrium, by falling share."""
        return [int(one) for one in np.argsort(-self.shares, kind="stable") if self.shares[one] > 1e-6]

    @property
    def field(self) -> Field:
        return Field(np.array([self.members[one].deck for one in self.playing]), self.shares[self.playing])

    @property
    def leader(self) -> Found:
        return self.members[self.playing[0]]

    def points(self, row: int, column: int) -> Array:
        """The row's, as (deals, 2)."""
        return self._points[row, column] if row < column else 1 - self._points[column, row]

    def _solve(self) -> None:
        """Every pair gets a glance, and the decks of the equilibrium a match."""
        games, count = self.lab.games, len(self.members)
        self._play_up_to(games.glance, range(count))
        while True:
            edges = np.zeros((count, count))
            for (row, column), points in self._points.items():
                edges[row, column], edges[column, row] = points.mean() - 0.5, 0.5 - points.mean()
            self.shares = equilibrium(edges)
            if not self._play_up_to(games.match, self.playing):
                return

    def _play_up_to(self, games: int, members: Iterable[int]) -> bool:
        """Whether any pair lacked games."""
        lacking = {}
        for pair in itertools.combinations(sorted(members), 2):
            if (more := games - self._points.setdefault(pair, np.zeros((0, 2))).size) > 0:
                lacking[pair] = more
        series = []
        for pair, more in lacking.items():
            first, second = (self.members[one].deck for one in pair)
            series.append(Series(np.tile(first, (more, 1)), np.tile(second, (more, 1)), (first, second)))
        played = self.lab.pilot.play_each(series, self.lab.chance(f"matrix {games} {list(lacking)}"))
        for pair, results in zip(lacking, played, strict=True):
            self._points[pair] = np.concatenate([self._points[pair], results.points.reshape(-1, 2)])
        return bool(lacking)
