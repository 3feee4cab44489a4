"""Which decks are legal, and the legal deck that is nearest to a wish."""

from dataclasses import dataclass

import numpy as np

from matclash_env.core.state import Array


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


def _highest(rows: Array, count: int) -> Array:
    places: Array = np.argsort(-rows, axis=1, kind="stable")[:, :count]
    return places
