"""The search for a deck. It knows no game: it proposes decks, and hears how they did.

Every game is played by another deck, drawn around a wish for each card's count. A regression over a round's
games says what one more copy of each card is worth, and the wishes move that way. So each game informs
every card, where a comparison of two decks spends many games on the few cards in which they differ.
"""

from dataclasses import dataclass

import numpy as np

from matclash_audit.building.limits import Limits
from matclash_env.core.state import Array

_FIRST_SPREAD, _LAST_SPREAD = 0.7, 0.25
"""Of the noise on a wish, as a share of the card's range of counts."""
_WARM_SPREAD = 0.45
"""The first, where a search goes on from another's wishes."""
_STEP = 0.25
"""How far a wish moves, as a share of that noise, for a worth of one standard error."""
_SLACK = 1.5
"""How far a wish may pass its range, in that noise, so that each card is still tried now and then."""
_WIDER = 4
"""With few swaps, the decks that are tried make more of them, so that their differences can be measured."""


@dataclass
class Search:
    limits: Limits
    rounds: int
    rng: np.random.Generator
    earlier: Array | None = None
    """The wishes of a search to go on from."""

    def __post_init__(self) -> None:
        limits = self.limits
        self._ranges = np.minimum(limits.most - limits.least, limits.size).astype(float)
        # A few cards with a wide range should not drown the others.
        self._ranges = np.minimum(self._ranges, 2 * np.median(self._ranges[self._ranges > 0].tolist() or 1))
        share = (limits.size - limits.least.sum()) / max((limits.most - limits.least).sum(), 1)
        even = limits.least + share * (limits.most - limits.least)
        self.wishes: Array = even if limits.start is None else limits.start.astype(float)
        self._round, self._first_spread = 0, _FIRST_SPREAD
        if self.earlier is not None:
            self.wishes, self._first_spread = self.earlier.astype(float), _WARM_SPREAD
            self._keep_in_reach()

    def best(self) -> Array:
        deck: Array = self.limits.nearest(self.wishes[np.newaxis])[0]
        return deck

    def _noise(self) -> Array:
        """For each card. It shrinks, so that a count between the limits can be told from its neighbours."""
        progress = min(self._round / max(self.rounds - 1, 1), 1)
        noise: Array = self._ranges * self._first_spread * (_LAST_SPREAD / self._first_spread) ** progress
        return noise

    def propose(self, count: int) -> Array:
        noise = self.rng.standard_normal((count, len(self.wishes)))
        return self.limits.nearest(self.wishes + self._noise() * noise, _WIDER * self.limits.swaps)

    def learn(self, edges: Array, points: Array, groups: Array) -> None:
        """For each game: the copies by which the deck differed, its points, and its opponent and seat."""
        edges, points = _centred(edges.astype(float), groups), _centred(points[:, np.newaxis], groups)[:, 0]
        self._round += 1
        if not points.any():
            return
        gram = edges.T @ edges
        # As if each card also had some games that showed nothing. It makes rarely varied cards move slowly.
        prior = 0.05 * np.diag(gram).max() + 1
        worths = np.linalg.solve(gram + prior * np.eye(len(gram)), edges.T @ points)
        errors = points.std() / np.sqrt(np.diag(gram) + prior)
        self.wishes = self.wishes + _STEP * self._noise() * np.clip(worths / errors, -4, 4)
        if self.limits.start is None:  # With few swaps, only the order of the wishes counts.
            self._keep_in_reach()

    def _keep_in_reach(self) -> None:
        """Only differences between wishes count, so they are shifted until they add up to a deck."""
        least, most = self.limits.least, self.limits.most
        shifts = np.linspace(-1, 1, 201) * self._ranges.max()
        sizes = np.clip(self.wishes + shifts[:, np.newaxis], least, most).sum(axis=1)
        shifted = self.wishes + shifts[np.lexsort((abs(shifts), abs(sizes - self.limits.size).round()))[0]]
        self.wishes = np.clip(shifted, least - _SLACK * self._noise(), most + _SLACK * self._noise())


def _centred(values: Array, groups: Array) -> Array:
    centred = values.copy()
    for group in np.unique(groups):
        centred[groups == group] -= values[groups == group].mean(axis=0)
    return centred
