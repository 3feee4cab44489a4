"""The score and the position, which both cards and abilities change."""

from matclash_env.core.state import NOBODY, Record, other
from matclash_env.games.mat_clash.rules.state import Position
from matclash_env.jit.compiling import inlined_rule


@inlined_rule
def position_of(top: int, seat: int) -> int:
    return int((top != NOBODY) * (1 + (top != seat)))


@inlined_rule
def move_to(b: Record, r: Record, seat: int, position: int) -> None:
    """In freestyle a move to neutral completes a transition, even after a card that never left it."""
    top = NOBODY if position == Position.NEUTRAL else seat if position == Position.TOP else other(seat)
    b.top = b.top if position == Position.SAME else top
    b.transitions += r.freestyle & (position == Position.NEUTRAL)


@inlined_rule
def award(b: Record, seat: int, points: int) -> None:
    """Points that are no move."""
    b.score[seat] += points
    b.last_scorer = seat if points > 0 else b.last_scorer


@inlined_rule
def take_back(b: Record, seat: int, points: int) -> None:
    b.score[seat] = max(b.score[seat] - points, 0)
