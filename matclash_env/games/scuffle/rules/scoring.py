"""The score, the charts and the position."""

import numpy as np

from matclash_env.cards.wrestling import OVERTIME
from matclash_env.core.state import NOBODY, Record, finish, other
from matclash_env.games.scuffle.rules.cards import UNCHANGED, WINS, Position
from matclash_env.games.scuffle.rules.state import MAX_SCORE, TECH_FALL_LEAD, Ending
from matclash_env.jit.compiling import rule


@rule
def award(s: Record, seat: int, points: int, outright_ending: int) -> None:
    if points == WINS:
        finish(s, seat, outright_ending)
    else:
        add_points(s, seat, points)


@rule
def add_points(s: Record, seat: int, points: int) -> None:
    s.score[seat] = min(max(s.score[seat] + points, 0), MAX_SCORE)
    margin = abs(s.score[0] - s.score[1])
    if margin >= TECH_FALL_LEAD:
        finish(s, leader(s), Ending.TECH_FALL)
    elif margin > 0 and s.period == OVERTIME:
        finish(s, leader(s), Ending.DECISION)


@rule
def leader(s: Record) -> int:
    return 0 if s.score[0] > s.score[1] else 1


@rule
def sanction(r: Record, chart: int, earlier: int) -> int:
    """The points for an infraction after `earlier` ones, or WINS. A chart's last step repeats."""
    return int(np.int64(r.charts[chart, np.uint8(min(earlier, r.chart_steps[chart] - 1))]))


@rule
def note_calls(s: Record, r: Record, offender: int, chart: int, calls: int) -> None:
    points = sanction(r, chart, calls)
    s.sides.infractions[offender, chart] = calls
    s.sides.next_points[offender, chart] = max(points, 0)
    s.sides.next_disqualifies[offender, chart] = points == WINS


@rule
def position_of(s: Record, seat: int) -> int:
    return int(Position.TOP * (s.top == seat) + Position.BOTTOM * (s.top == other(seat)))


@rule
def move_to(s: Record, seat: int, position: int) -> None:
    if position == Position.NEUTRAL:
        s.top = NOBODY
    elif position != UNCHANGED:
        s.top = seat if position == Position.TOP else other(seat)


@rule
def lead(s: Record, r: Record) -> float:
    return float((s.score[0] - s.score[1]) / TECH_FALL_LEAD)
