"""The score and the position, which both cards and abilities change."""

from matclash_env.core.state import NOBODY, Record, other
from matclash_env.games.mat_clash.rules.state import Position
from matclash_env.jit.compiling import inlined_rule


@inlined_rule
def position_of(top: int, seat: int) -> int:
    return int((top != NOBODY) * (1 + (top != seat)))


@inlined_rule
def move_to(s: Record, r: Record, seat: int, position: int) -> None:
    """In freestyle a move to neutral completes a transition, even after a card that never left it."""
    top = NOBODY if position == Position.NEUTRAL else seat if position == Position.TOP else other(seat)
    s.top = s.top if position == Position.SAME else top
    s.transitions += r.freestyle & (position == Position.NEUTRAL)


@inlined_rule
def award(s: Record, seat: int, points: int) -> None:
    """Points that are no move."""
    s.score[seat] += points
    s.last_scorer = seat if points > 0 else s.last_scorer


@inlined_rule
def take_back(s: Record, seat: int, points: int) -> None:
    s.score[seat] = max(s.score[seat] - points, 0)
