"""Squares, and who may go where. People name a square as in chess: `a1` is the south-west corner."""

import numpy as np

from matclash_env.core.state import Array, Record
from matclash_env.games.grapple.rules.actions import DIRECTIONS, EAST, NORTH
from matclash_env.games.grapple.rules.state import MAX_GRID, Posture
from matclash_env.jit.compiling import inlined_rule, rule

NEIGHBOURS = (1 << DIRECTIONS) - 1
_FAR = MAX_GRID - 1


def offsets_where(holds: Array) -> Array:
    """Flags whose last axis runs over the offsets, as sets of bits."""
    sets: Array = (holds << np.arange(holds.shape[-1])).sum(axis=-1)
    return sets


# By how far east and north of the other a fighter stands: the steps that put a square between them.
_ACROSS, _ALONG = (abs(np.arange(-_FAR, _FAR + 1)[:, None] + axis[:DIRECTIONS]) for axis in (EAST, NORTH))
_AWAY = offsets_where(np.maximum(_ACROSS[:, None], _ALONG) > 1).astype(np.uint8)


@inlined_rule
def room(s: Record, r: Record, seat: int) -> int:
    """A bit for each offset from the fighter at which there is a square."""
    return int(r.column_room[np.uint8(s.column[seat])] & r.row_room[np.uint8(s.row[seat])])


@rule
def distance(s: Record) -> int:
    """1 for neighbours, diagonal ones too."""
    return int(max(abs(s.column[0] - s.column[1]), abs(s.row[0] - s.row[1])))


@rule
def can_step(s: Record, seat: int) -> bool:
    return bool((s.posture[seat] == Posture.STANDING) & (s.wrestling == 0))


@inlined_rule
def ways_out(s: Record, r: Record, seat: int) -> int:
    """A bit for each direction in which the fighter could withdraw."""
    across, along = s.column[seat] - s.column[seat ^ 1], s.row[seat] - s.row[seat ^ 1]
    return int(
        (room(s, r, seat) & _AWAY[np.uint8(across + _FAR), np.uint8(along + _FAR)]) * can_step(s, seat)
    )


@rule
def step(s: Record, seat: int, direction: int) -> None:
    s.column[seat] += EAST[direction]
    s.row[seat] += NORTH[direction]


def square_name(column: int, row: int) -> str:
    return f"{chr(ord('a') + int(column))}{int(row) + 1}"


def square_of(s: Record, seat: int) -> str:
    return square_name(s.column[seat], s.row[seat])


def coordinates(square: str) -> tuple[int, int]:
    return ord(square[0]) - ord("a"), int(square[1:]) - 1
