"""From a card's edges and its limits to a verdict, or to how many more games one would take."""

from dataclasses import dataclass, replace

from matclash_audit.estimates import Estimate, Readings
from matclash_audit.versions import OwnCard
from matclash_audit.yardstick import FairLimit, Way, YardstickDeck

_SLACK = 0.5
"""A card that is this share of its room from a limit is judged rightly. A nearer one may go either way."""
_ROUGHEST = 0.4
"""No card is called fair by a figure whose standard error is more than this share of its room."""
_FINE, _FINE_OF_ITSELF = 0.2, 0.07
"""A faulty card plays on until the error is this share of its room or its edge, so that versions compare."""


@dataclass(frozen=True)
class Judged:
    own: OwnCard
    verdict: str
    """`too_strong`, `too_weak`, `fair` or `unknown`; or `flawed`, if another warning is about it."""
    limits: tuple[FairLimit, ...] = ()
    beside: FairLimit | None = None
    """The limit that decides."""
    edge: Estimate | None = None
    use: Estimate | None = None
    """The share of players who play it, of those who can."""
    is_near: bool = True
    """More games could well change the verdict, or its figure."""
    more_games: float | None = None
    """For one that is unknown: how many times as many games would settle it."""

    @property
    def to_watch(self) -> list[FairLimit]:
        """The limits that a mend must keep to. The others' figures are too rough for short trials."""
        return [limit for limit in self.limits if limit.way == Way.DRAWN or limit == self.beside]


def judge_card(deck: YardstickDeck, own: OwnCard, readings: Readings, tests: int) -> Judged:
    """Most goes by a drawn copy. The other ways are rougher, and count only where they are clear."""
    edges = {
        limit: edge for limit in deck.limits(own, readings) if (edge := deck.edge(own.name, limit, readings))
    }
    if len(drawn := [limit for limit in edges if limit.way == Way.DRAWN]) < 2:
        return Judged(own, "unknown")
    upper, excesses = drawn[0], {limit: edge.past(limit.room, limit.side) for limit, edge in edges.items()}
    fair = Judged(own, "fair", tuple(edges), upper, edges[upper], readings.get(f"played.{own.name}"))
    for limit, past in excesses.items():
        if past.value > 0 and past.above(-_SLACK * abs(limit.room) if limit in drawn else 0, tests):
            verdict = "too_strong" if limit.side > 0 else "too_weak"
            is_rough = past.error > max(_FINE * upper.room, _FINE_OF_ITSELF * abs(edges[limit].value))
            is_near = past.value < 2 * past.error or (is_rough and limit in drawn)
            return replace(fair, verdict=verdict, beside=limit, edge=edges[limit], is_near=is_near)
    for limit, past in excesses.items():
        if more := _more_games(limit, past, upper.room):
            return replace(fair, verdict="unknown", beside=limit, edge=edges[limit], more_games=more)
    is_near = any(past.value > (-2 if limit in drawn else 1) * past.error for limit, past in excesses.items())
    return replace(fair, is_near=is_near)


def _more_games(limit: FairLimit, past: Estimate, room: float) -> float | None:
    """None if the card is known well enough to keep to this limit. `room` is that of the upper one."""
    if limit.way != Way.DRAWN:
        return 4 if past.bounds()[0] > 0 else None
    slack = _SLACK * room if limit.side > 0 else max(-limit.room, _SLACK * room)
    if past.value <= 0 and past.bounds()[1] <= slack and past.error <= _ROUGHEST * room:
        return None
    to_settle = 3 * past.error / (abs(past.value) + _SLACK * abs(limit.room))
    return max(to_settle**2, (past.error / (_ROUGHEST * room)) ** 2, 2)
