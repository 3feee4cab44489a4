"""The ways in which a state can hold a zone's cards.

Each names its fields by a path in the state, such as `"bout.hand"`, or by a function `(states, r)` that
returns the array. The fields of a zone that each seat has start with an axis of two.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from matclash_env.core.pile import shuffle_in
from matclash_env.core.state import Array, Record
from matclash_env.errors import InputError

Path = str | Callable[[Array, Record], Array]
Owner = tuple[int, ...]
"""As an index: `(seat,)`, or `()` for a zone that is nobody's."""
_PLACES_OF_BITS = np.arange(64)


def _at(path: Path, states: Array, r: Record) -> Array:
    if not isinstance(path, str):
        return np.asarray(path(states, r))
    for name in path.split("."):
        states = states[name]
    return states


def _flags(bits: Array) -> Array:
    return np.unpackbits(bits[..., np.newaxis].astype("<i8").view(np.uint8), axis=-1, bitorder="little")


class Store(ABC):
    """`states` is an array of states, and `state` is one, as an array with no axes."""

    is_settable = True

    @abstractmethod
    def _slots(self, states: Array, r: Record) -> tuple[Array, Array]:
        """Along a last axis: kinds of card, and how many copies each of those stands for."""

    def cards(self, state: Array, r: Record, owner: Owner) -> list[int]:
        kinds, copies = self._slots(state, r)
        if kinds.ndim == copies.ndim:
            kinds = kinds[owner]
        return list(kinds.repeat(np.maximum(copies[owner], 0)).tolist())

    def counts(self, states: Array, r: Record, kinds: int) -> Array:
        """By kind, along a last axis."""
        cards, copies = np.broadcast_arrays(*self._slots(states, r))
        *rows, _ = used = np.nonzero(copies)
        cells = np.ravel_multi_index((*rows, cards[used]), shape := (*copies.shape[:-1], kinds))
        return np.bincount(cells, minlength=int(np.prod(shape))).reshape(shape)

    def is_sound(self, state: Array, r: Record) -> bool:
        return True

    def clear(self, state: Array, r: Record, owner: Owner) -> None:
        raise NotImplementedError

    def add(self, state: Array, r: Record, owner: Owner, card: int) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Counts(Store):
    """How many there are of each kind."""

    path: Path

    def _slots(self, states: Array, r: Record) -> tuple[Array, Array]:
        counts = _at(self.path, states, r)
        return np.arange(counts.shape[-1]), counts

    def cards(self, state: Array, r: Record, owner: Owner) -> list[int]:
        counts = _at(self.path, state, r)[owner].tolist()
        return [kind for kind, copies in enumerate(counts) if copies for _ in range(copies)]

    def counts(self, states: Array, r: Record, kinds: int) -> Array:
        return _at(self.path, states, r)[..., :kinds]

    def is_sound(self, state: Array, r: Record) -> bool:
        return bool(_at(self.path, state, r).min() >= 0)

    def clear(self, state: Array, r: Record, owner: Owner) -> None:
        _at(self.path, state, r)[owner] = 0

    def add(self, state: Array, r: Record, owner: Owner, card: int) -> None:
        _at(self.path, state, r)[(*owner, card)] += 1


@dataclass(frozen=True)
class Row(Store):
    """A list of cards, of which the first `size` count. Its other places hold `empty`."""

    path: Path
    size: Path
    empty: int = 0

    def _slots(self, states: Array, r: Record) -> tuple[Array, Array]:
        cards = _at(self.path, states, r)
        return cards, np.arange(cards.shape[-1]) < _at(self.size, states, r)[..., np.newaxis]

    def cards(self, state: Array, r: Record, owner: Owner) -> list[int]:
        return list(_at(self.path, state, r)[owner][: _at(self.size, state, r)[owner]].tolist())

    def clear(self, state: Array, r: Record, owner: Owner) -> None:
        _at(self.path, state, r)[owner], _at(self.size, state, r)[owner] = self.empty, 0

    def add(self, state: Array, r: Record, owner: Owner, card: int) -> None:
        cards, sizes = _at(self.path, state, r)[owner], _at(self.size, state, r)
        if sizes[owner] == len(cards):
            raise InputError(f"there is room for only {len(cards)} cards")
        cards[sizes[owner]] = card
        sizes[owner] += 1


@dataclass(frozen=True)
class Pile(Store):
    """A field of `pile_type`."""

    path: Path

    def _slots(self, states: Array, r: Record) -> tuple[Array, Array]:
        pile = _at(self.path, states, r)
        return pile["cards"], np.arange(pile["cards"].shape[-1]) < pile["count"][..., np.newaxis]

    def record(self, state: Array, r: Record, owner: Owner) -> Record:
        """For `draw` and its like."""
        piles = _at(self.path, state, r)
        return piles.view(np.dtype((np.record, piles.dtype)))[owner]

    def cards(self, state: Array, r: Record, owner: Owner) -> list[int]:
        pile = _at(self.path, state, r)
        return list(pile["cards"][owner][: pile["count"][owner]].tolist())

    def clear(self, state: Array, r: Record, owner: Owner) -> None:
        _at(self.path, state, r)[owner] = 0

    def add(self, state: Array, r: Record, owner: Owner, card: int) -> None:
        shuffle_in(self.record(state, r, owner), card)


@dataclass(frozen=True)
class Single(Store):
    """One card, or `empty`."""

    path: Path
    empty: int = -1

    def _slots(self, states: Array, r: Record) -> tuple[Array, Array]:
        card = _at(self.path, states, r)[..., np.newaxis]
        return card, card != self.empty

    def cards(self, state: Array, r: Record, owner: Owner) -> list[int]:
        card = int(_at(self.path, state, r)[owner])
        return [] if card == self.empty else [card]

    def clear(self, state: Array, r: Record, owner: Owner) -> None:
        _at(self.path, state, r)[owner] = self.empty

    def add(self, state: Array, r: Record, owner: Owner, card: int) -> None:
        if self.cards(state, r, owner):
            raise InputError("there is room for only one card")
        _at(self.path, state, r)[owner] = card


@dataclass(frozen=True)
class Bits(Store):
    """An integer with a bit for each kind, where no card has a second copy."""

    path: Path

    def _slots(self, states: Array, r: Record) -> tuple[Array, Array]:
        return _PLACES_OF_BITS, _flags(_at(self.path, states, r))

    def counts(self, states: Array, r: Record, kinds: int) -> Array:
        return _flags(_at(self.path, states, r))[..., :kinds]

    def clear(self, state: Array, r: Record, owner: Owner) -> None:
        _at(self.path, state, r)[owner] = 0

    def add(self, state: Array, r: Record, owner: Owner, card: int) -> None:
        _at(self.path, state, r)[owner] |= 1 << card


@dataclass(frozen=True)
class Tiles(Store):
    """A card for each square of a board that both seats share. `taken` has a bit for each that counts."""

    path: Path
    taken: Path
    square_name: Callable[[int], str] = str
    is_settable = False

    def _slots(self, states: Array, r: Record) -> tuple[Array, Array]:
        cards, taken = _at(self.path, states, r), _flags(_at(self.taken, states, r))
        squares = min(cards.shape[-1], taken.shape[-1])
        by_seat = cards if cards.ndim == taken.ndim else np.stack([cards, cards], axis=-2)
        return by_seat[..., :squares], taken[..., :squares]

    def by_square(self, state: Array, r: Record, owner: Owner) -> dict[str, int]:
        cards, taken = _at(self.path, state, r), _flags(_at(self.taken, state, r))[owner]
        return {self.square_name(square): int(cards[square]) for square in np.flatnonzero(taken).tolist()}


@dataclass(frozen=True)
class Rest(Store):
    """All the cards that are in no other zone, for a game that does not list them."""

    is_settable = False

    def _slots(self, states: Array, r: Record) -> tuple[Array, Array]:
        raise TypeError("the rest of the cards follow from the other zones")
