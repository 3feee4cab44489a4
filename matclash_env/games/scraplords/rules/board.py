"""The mat. A *square* is any of its 8 by 6 places, as player 0 sees them; a *tile* is one of the 28
on which cards stand. A set of squares is an integer with a bit for each.
"""

from enum import auto
from typing import Any

import numpy as np

from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import Code, rule

_PLAN = (  # Row 1 first. G is a gate, F a field tile.
    "..GGGG..",
    "..FFFF..",
    ".FFFFFF.",
    ".FFFFFF.",
    "..FFFF..",
    "..GGGG..",
)
COLUMN_NAMES = "abcdefgh"
ROWS, COLUMNS = len(_PLAN), len(COLUMN_NAMES)
SQUARES = ROWS * COLUMNS
NOWHERE = 0
"""A square that is no tile, and so is in no set."""
GATES_A_SIDE = 4
MAX_STEPS = 7
"""Walks across the board are counted up to this."""

SQUARE_OF = np.flatnonzero([mark != "." for mark in "".join(_PLAN)])
"""By tile. A seat's own gates are its first tiles."""
TILES = len(SQUARE_OF)
TILE_OF = np.zeros(SQUARES, np.int64)
TILE_OF[SQUARE_OF] = range(TILES)
_TILE_AT = np.array([TILE_OF, TILE_OF[::-1]], np.uint8)
TILE_NAMES = tuple(f"{COLUMN_NAMES[square % COLUMNS]}{square // COLUMNS + 1}" for square in SQUARE_OF)

BIT = 1 << np.arange(SQUARES, dtype=np.int64)
BOARD = int(BIT[SQUARE_OF].sum())
GATES = np.array([BIT[SQUARE_OF[:GATES_A_SIDE]].sum(), BIT[SQUARE_OF[-GATES_A_SIDE:]].sum()])
"""By seat."""
FIELD = BOARD - int(GATES.sum())
ENEMY_HALF = np.array([BIT[SQUARES // 2 :].sum(), BIT[: SQUARES // 2].sum()])
"""By seat."""


class Direction(Code):
    FORWARD = 0
    BACK = auto()
    LEFT = auto()
    RIGHT = auto()


DIRECTIONS = len(Direction)
_NEIGHBOURS = np.array(
    [
        [
            [square + stride if square + stride in SQUARE_OF else NOWHERE for square in range(SQUARES)]
            for stride in (sign * COLUMNS, -sign * COLUMNS, -sign, sign)
        ]
        for sign in (1, -1)
    ],
    np.int8,
)


@rule
def turned(square: int, seat: int) -> int:
    """Player 0's square as the seat sees it from its own end, and the other way round."""
    return SQUARES - 1 - square if seat == 1 else square


@rule
def tile_at(square: int, seat: int) -> int:
    return int(np.int64(_TILE_AT[seat, square]))


@rule
def square_at(tile: int, seat: int) -> int:
    return int(turned(SQUARE_OF[tile], seat))


@rule
def holds(squares: int, square: int) -> bool:
    return bool(np.int64(squares) >> square & 1)


@rule
def neighbour(square: int, direction: int, seat: int) -> int:
    """The next square in one of the seat's directions, or NOWHERE off the tiles."""
    return int(_NEIGHBOURS[seat, direction, square])


@rule
def only(square: int) -> int:
    """The set of one square, which is empty for NOWHERE."""
    return int(BIT[square] & BOARD)


@rule
def around(squares: Any) -> Any:
    """The tiles beside any of these. Columns A and H hold none, so no shift wraps around."""
    return (squares << COLUMNS | squares >> COLUMNS | squares << 1 | squares >> 1) & BOARD


@rule
def diagonals(square: int) -> int:
    sides = BIT[square] << 1 | BIT[square] >> 1
    return int((sides << COLUMNS | sides >> COLUMNS) & BOARD)


@rule
def without_lowest(squares: int) -> int:
    return squares & (squares - 1)


@rule
def foremost(squares: int, seat: int) -> int:
    """The last of these in the seat's order of tiles, which runs from its own `c1` to `f6`."""
    if seat == 0:
        while without_lowest(squares):
            squares = without_lowest(squares)
    return lowest_bit(squares)


@rule
def steps_between(start: int, goal: int, empty: int, limit: int) -> int:
    """Steps from one set of squares onto another, by way of `empty` ones; `limit` if no fewer do."""
    for steps in range(limit):
        if start & goal:
            return steps
        start |= around(start) & (empty | goal)
    return limit


def tile_name(square: int, seat: int) -> str:
    return TILE_NAMES[tile_at(square, seat)]
