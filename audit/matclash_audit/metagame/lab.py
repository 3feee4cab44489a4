"""What each part of `meta` works with: the pool, its limits, a pilot, and chance by name."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from matclash_audit.building.limits import Limits
from matclash_audit.building.pilot import Pilot, Results, Series
from matclash_audit.building.pool import Field, Pool
from matclash_audit.building.rounds import Found, best_deck
from matclash_audit.metagame.budget import Budget, Games
from matclash_audit.play.jobs import OnProgress
from matclash_env.core.state import Array

# Training, matches and `build` derive their seeds under other keys.
_META_KEY = 12


class Progress:
    """Each stage fills its part of the bar as its games are played."""

    def __init__(self, show: OnProgress) -> None:
        self.games = 0
        self._show, self._stage, self._doing = show, "", ""
        self._start = self._end = 0.0
        self._first_game, self._expected = 0, 1

    def stage(self, doing: str, until: float, games: int) -> None:
        self._start, self._end, self._stage = self._end, until, doing
        self._first_game, self._expected = self.games, games
        self.say("")

    def say(self, detail: str) -> None:
        self._doing = f"{self._stage}: {detail}" if self._stage and detail else self._stage or detail
        self.add(0)

    def add(self, games: int) -> None:
        self.games += games
        done = min((self.games - self._first_game) / self._expected, 1)
        self._show(self._start + (self._end - self._start) * done, self._doing)


@dataclass(frozen=True)
class Lab:
    pilot: Pilot
    limits: Limits
    budget: Budget
    seed: int
    progress: Progress
    scope: str = ""
    """Keeps its chance apart from that of another lab, whose work has the same names."""

    @property
    def pool(self) -> Pool:
        return self.pilot.pool

    @property
    def games(self) -> Games:
        return self.budget.games

    def label(self, card: int) -> str:
        return self.pool.game.guide.card_label(self.pool.names[card])

    def chance(self, purpose: str) -> np.random.SeedSequence:
        """A stream for each piece of work, so that none depends on what ran before it."""
        name = zlib.crc32(f"{self.scope}/{purpose}".encode())
        return np.random.SeedSequence(self.seed, spawn_key=(_META_KEY, name))

    def rng(self, purpose: str) -> np.random.Generator:
        return np.random.default_rng(self.chance(f"choices for {purpose}"))

    def under(self, limits: Limits, scope: str) -> "Lab":
        return replace(self, limits=limits, scope=f"{self.scope}/{scope}")

    def play(self, ours: Array, theirs: Array, purpose: str) -> Results:
        """A game for each row."""
        return self.pilot.play(Series(ours, theirs, (ours[0], theirs[0])), self.chance(purpose))

    def against(self, decks: Sequence[Array], field: Field, games: int, purpose: str) -> list[Results]:
        theirs = field.decks[field.draw(games, self.rng(purpose))]
        series = [Series(np.tile(deck, (games, 1)), theirs, (deck, field.leader)) for deck in decks]
        return self.pilot.play_each(series, self.chance(purpose))

    def search(self, field: Field, games: int, purpose: str, wishes: Array | None = None) -> Found:
        return best_deck(self.pilot, self.limits, field, games, self.chance(purpose), lambda _: None, wishes)

    def nearest(self, wishes: Array) -> Array:
        deck: Array = self.limits.nearest(wishes[np.newaxis])[0]
        return deck
