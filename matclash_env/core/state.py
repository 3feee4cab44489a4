"""The part of a game's state that all games share."""

import math
import struct
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from matclash_env.jit.compiling import rule

Record: TypeAlias = Any
"""One NumPy record: a state `s`, a game's rules `r`, or an observation `o`."""
Array: TypeAlias = NDArray[Any]

NOBODY = -1
UNFINISHED = -1
# A game's own endings count up from 0. These two follow them in `Game.all_endings`.
FORFEIT = -2
TRUNCATED = -3
LINE = 64
"""The bytes in a line of a processor's cache."""

_HEADER = [
    ("rng", np.uint64, (1,)),
    ("seed", np.uint64),
    ("steps", np.int32),
    ("to_move", np.int8),
    ("winner", np.int8),
    ("how", np.int8),
    ("_payoff", np.float32),  # Not `payoff`, which a game may want for a field of its own.
]
_HEADER_LAYOUT = struct.Struct("=8xQ4x3bxf")


def record_type(*fields: tuple[Any, ...]) -> np.dtype[np.void]:
    """A record of `(name, type)` and `(name, type, shape)` fields. Numba takes no arrays of bool."""
    for name, *_ in fields:
        if hasattr(np.record, name):
            raise TypeError(f"a field named {name!r} would be hidden by NumPy's attribute of that name")
    return np.dtype(list(fields), align=True)


def state_type(*fields: tuple[Any, ...]) -> np.dtype[np.void]:
    """A game's state: the shared header, then its own fields. Put large arrays last."""
    tight = record_type(*_HEADER, *fields)
    return record_type(*_HEADER, *fields, ("_padding", np.uint8, (LINE - tight.itemsize % LINE,)))


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Like `np.empty`, but it starts a line of the cache."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.empty(size + LINE, np.uint8)
    start = -memory.ctypes.data % LINE
    return memory[start : start + size].view(dtype).reshape(shape)


def blank_states(count: int, state: np.dtype[np.void]) -> Array:
    """Rows of bytes that each start a line of the cache, so that a step touches few lines."""
    return aligned((count, state.itemsize), np.uint8)


def as_record(buffer: Array, dtype: np.dtype[np.void]) -> Record:
    """The record in a buffer of bytes, for Python to read and write by attribute."""
    return np.ndarray((), np.dtype((np.record, dtype)), buffer)[()]


def header_of(buffer: Array) -> tuple[int, int, int, int, float]:
    """A state's `seed`, `to_move`, `winner`, `how` and payoff: many times faster than `as_record`."""
    return _HEADER_LAYOUT.unpack_from(buffer.data)


@rule
def other(seat: int) -> int:
    return 1 - seat


@rule
def finish(s: Record, winner: int, how: int, payoff: float = 1.0) -> None:
    """End the game. `winner` gains `payoff`, or is NOBODY for a draw; `how` indexes the game's endings."""
    s.winner = winner
    s.how = how
    s["_payoff"] = payoff


@rule
def is_over(s: Record) -> bool:
    return bool(s.how != UNFINISHED)


def seat_or_none(seat: int) -> int | None:
    return None if seat == NOBODY else int(seat)
