"""Which decks are legal, and the legal deck that is nearest to a wish."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from matclash_env.core.state import Array

_FEWEST_KINDS = 8
_ROWS_AT_ONCE = 2048
"""A row takes a number for every copy in the pool."""


@dataclass(frozen=True)
class Limits:
    """A deck is its copies of each kind of card."""

    size: int
    least: Array
    most: Array
    start: Array | None = None
    swaps: int = 0
    """With a `start`, the most copies of it that may be replaced."""

    def nearest(self, wishes: Array, swaps: int | None = None) -> Array:
        """For each row of wished counts, which may be any numbers, the legal deck that comes closest.

        The k-th copy of a card is wanted by as much as the wish exceeds k, and the most wanted are taken.
        """
        if len(wishes) > _ROWS_AT_ONCE:
            parts = np.array_split(wishes, math.ceil(len(wishes) / _ROWS_AT_ONCE))
            return np.concatenate([self.nearest(part, swaps) for part in parts])
        cards = np.repeat(np.arange(len(self.most)), self.most)
        copies = np.arange(len(cards)) - np.repeat(self.most.cumsum() - self.most, self.most)
        wanted = np.where(copies < self.least[cards], np.inf, wishes[:, cards] - copies)
        if self.start is not None:
            # All but the least wanted of its copies stay, so no more than those can be replaced.
            held = np.where(copies < self.start[cards], wanted, -np.inf)
            kept = max(self.size - (self.swaps if swaps is None else swaps), 0)
            np.put_along_axis(wanted, _highest(held, kept), np.inf, axis=1)
        decks = np.zeros(wishes.shape, np.int16)
        np.add.at(decks, (np.arange(len(wishes))[:, np.newaxis], cards[_highest(wanted, self.size)]), 1)
        return decks

    @property
    def allow_a_deck(self) -> bool:
        return bool(self.least.sum() <= self.size <= self.most.sum() and (self.least <= self.most).all())

    def but(self, most: Mapping[int, int]) -> "Limits":
        """With lower limits on the cards at these places."""
        lower = self.most.copy()
        lower[list(most)] = np.minimum(lower[list(most)], list(most.values()))
        return replace(self, most=lower)

    def blocks(self) -> Array:
        """For each card, the copies that a deck holds if it plays that card in earnest."""
        blocks: Array = np.minimum(self.most, max(self.size // _FEWEST_KINDS, 1))
        return blocks if blocks.sum() >= 2 * self.size else self.most

    def at_random(self, count: int, rng: np.random.Generator, favoured: Array | float = 0) -> Array:
        """Decks that hold a block of a card or none. Where `favoured` is 1 they hold it, and at -1 not."""
        order = rng.random((count, len(self.most))) + favoured
        return replace(self, most=np.maximum(self.blocks(), self.least)).nearest(order * 1e9)


def _highest(rows: Array, count: int) -> Array:
    places: Array = np.argsort(-rows, axis=1, kind="stable")[:, :count]
    return places
