"""An observation is declared once, as named fields. Offsets, spaces and docs follow from that."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from matclash_env.core.state import Array, record_type


@dataclass(frozen=True)
class Field:
    """Rules write a field in table units (cards, points); the array holds that divided by `unit`."""

    name: str
    meaning: str
    shape: tuple[int, ...] = ()
    low: float = 0
    high: float = 1
    unit: float = 1

    def __post_init__(self) -> None:
        if not math.log2(self.unit).is_integer():
            raise TypeError(f"{self.name}: the unit must be a power of two, so that scaling loses nothing")


def observation_type(fields: Sequence[Field], entry_type: type = np.float32) -> np.dtype[np.void]:
    """The record that `observe` writes and `heuristic` reads, with room for every kind of card."""
    return record_type(*((field.name, entry_type, field.shape) for field in fields))


class Layout:
    """The entries of the observation record that one game shows, as a flat array."""

    def __init__(self, fields: Sequence[Field], used: Mapping[str, Sequence[int]]) -> None:
        """`used` keeps only the given rows of a field's first axis; with none, the field is left out."""
        self.fields: list[Field] = []
        self.slices: dict[str, slice] = {}
        slots: list[int] = []
        offset = 0
        for field in fields:
            entries = offset + np.arange(math.prod(field.shape)).reshape(field.shape or 1)
            offset += entries.size
            kept = entries[list(used.get(field.name, range(len(entries))))].ravel().tolist()
            if kept:
                self.fields.append(field)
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
