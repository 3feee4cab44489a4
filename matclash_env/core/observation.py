"""An observation is declared once, as named fields. Offsets, spaces, roles and docs follow from that."""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace

import numpy as np

from matclash_env.core.state import Array, Record, record_type
from matclash_env.errors import InputError
from matclash_env.jit.compiling import inlined_rule

MINE, THEIRS = 0, 1
"""In a field that holds a pair, the observer comes first."""
VECTOR = 32
"""The counts that a processor handles at once. Arrays by kind of card have room for a multiple of it."""


@dataclass(frozen=True)
class Field:
    """Rules write a field in table units (cards, points); the array holds that divided by `unit`.

    Its `shape` has room for any config. `observe` may write the rows that a config leaves out, but they
    are not zeroed, so it must not read them.
    """

    name: str
    meaning: str
    shape: tuple[int, ...] = ()
    low: float = 0
    high: float = 1
    unit: float = 1
    _: KW_ONLY
    by_card: bool = False
    """Its first axis runs over the kinds of card."""
    when: Callable[[Record], object] | None = None
    """`(r)`: whether this config shows it at all."""
    rows: Callable[[Record], Sequence[int]] | None = None
    """`(r)`: the rows of its first axis that are shown. By default all, or one for each kind of card."""
    high_for: Callable[[Record], float] | None = None
    """`(r)`: its `high` under this config, where that is more. A `low` of minus `high` follows it."""
    has_role: bool = True
    """False hides it from the general network: for one that changes when the cards are reordered."""
    names_card: bool = False
    """Each entry is a kind of card, counted from 1, or 0 for none. Its sign may say more."""

    def __post_init__(self) -> None:
        if not math.log2(self.unit).is_integer():
            raise TypeError(f"{self.name}: the unit must be a power of two, so that scaling loses nothing")

    def shown_rows(self, r: Record, kinds: int) -> list[int]:
        if self.when and not self.when(r):
            return []
        room = self.shape[0] if self.shape else 1
        rows = [int(row) for row in (self.rows(r) if self.rows else range(kinds if self.by_card else room))]
        if not all(0 <= row < room for row in rows):
            raise InputError(f"the field '{self.name}' has {room} rows, too few for this config")
        return rows

    def bounded(self, r: Record) -> "Field":
        if not self.high_for or (high := float(self.high_for(r))) <= self.high:
            return self
        return replace(self, low=-high if self.low == -self.high else self.low, high=high)


@inlined_rule
def padded(kinds: int) -> range:
    """`range(kinds)`, on to a multiple of VECTOR. A loop over it leaves no remainder to be done singly."""
    return range((kinds + VECTOR - 1) & -VECTOR)


@inlined_rule
def put_pair(pair: Array, by_seat: Array, seat: int) -> None:
    """Write both seats' numbers into a field, the observer's first."""
    pair[MINE], pair[THEIRS] = by_seat[seat & 1], by_seat[~seat & 1]


def observation_type(fields: Sequence[Field], entry_type: type = np.float32) -> np.dtype[np.void]:
    """The record that `observe` writes and `heuristic` reads, with room for every kind of card."""
    return record_type(*((field.name, entry_type, field.shape) for field in fields))


class Layout:
    """The entries of the observation record that one game shows, as a flat array."""

    def __init__(self, fields: Sequence[Field], r: Record, kinds: int) -> None:
        self.fields: list[Field] = []
        self.slices: dict[str, slice] = {}
        self.rows: dict[str, list[int]] = {}
        slots: list[int] = []
        offset = 0
        for field in fields:
            entries = offset + np.arange(math.prod(field.shape)).reshape(field.shape or 1)
            offset += entries.size
            rows = field.shown_rows(r, kinds)
            if kept := entries[rows].ravel().tolist():
                self.fields.append(field)
                self.rows[field.name] = rows
                self.slices[field.name] = slice(len(slots), len(slots) + len(kept))
                slots += kept
        self.slots = np.array(slots)
        self.size = len(slots)
        self.scale = self._spread([1 / field.unit for field in self.fields])
        self.low = self._spread([field.low / field.unit for field in self.fields])
        self.high = self._spread([field.high / field.unit for field in self.fields])

    def whole_steps(self, entry_type: type) -> Array:
        """What each entry, in table units, is multiplied by to be an int16.

        An entry that may be a fraction gets the largest power of two that its field's range allows.
        """
        if entry_type is np.int16:
            return np.ones(self.size, np.float32)
        reaches = (max(-field.low, field.high, 1) for field in self.fields)
        return self._spread([2.0 ** math.floor(math.log2(32767 / min(reach, 1e38))) for reach in reaches])

    def _spread(self, by_field: list[float]) -> Array:
        sizes = [part.stop - part.start for part in self.slices.values()]
        return np.repeat(np.array(by_field, dtype=np.float32), sizes)
