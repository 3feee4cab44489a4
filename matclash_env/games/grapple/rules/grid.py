"""Squares, and who may go where. People name a square as in chess: `a1` is the south-west corner."""

from matclash_env.core.state import Record, other
from matclash_env.games.grapple.rules.actions import DIRECTIONS, EAST, NORTH
from matclash_env.games.grapple.rules.state import Posture
from matclash_env.jit.compiling import rule


@rule
def has_room(s: Record, r: Record, seat: int, offset: int) -> bool:
    """Whether the square at that offset from the fighter is on the grid."""
    column, row = s.column[seat] + EAST[offset], s.row[seat] + NORTH[offset]
    return bool((column >= 0) & (column < r.columns) & (row >= 0) & (row < r.rows))


@rule
def distance(s: Record) -> int:
    """1 for neighbours, diagonal ones too."""
    return int(max(abs(s.column[0] - s.column[1]), abs(s.row[0] - s.row[1])))


@rule
def can_step(s: Record, seat: int) -> bool:
    return bool(s.posture[seat] == Posture.STANDING and not s.wrestling)


@rule
def is_way_out(s: Record, r: Record, seat: int, direction: int) -> bool:
    """Whether a step that way has room, and puts a square between the fighters."""
    across = s.column[seat] + EAST[direction] - s.column[other(seat)]
    along = s.row[seat] + NORTH[direction] - s.row[other(seat)]
    return bool(has_room(s, r, seat, direction) & (max(abs(across), abs(along)) > 1))


@rule
def can_withdraw(s: Record, r: Record, seat: int) -> bool:
    if can_step(s, seat):
        for direction in range(DIRECTIONS):
            if is_way_out(s, r, seat, direction):
                return True
    return False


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
