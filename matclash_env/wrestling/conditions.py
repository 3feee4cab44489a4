"""Whether a wrestling ability fires. The rules and the heuristics of both games ask the same way."""

from typing import NamedTuple

from matclash_env.cards.handlers import Handlers
from matclash_env.cards.wrestling import Condition, Cost
from matclash_env.core.state import Record
from matclash_env.jit.compiling import rule


class Facts(NamedTuple):
    """All that a condition may read, from the side of the card's player. Both players know it."""

    score: int
    lead: int
    position: int
    held: int
    their_held: int
    period: int


Moments = tuple[Facts, Facts, Facts]
"""By `Moment`."""

_conditions = Handlers(Condition)


@_conditions.of(Condition.AHEAD)
def _ahead(at: Moments, condition: Record) -> bool:
    return bool(at[condition.moment].lead >= max(condition.amount, 1))


@_conditions.of(Condition.BEHIND)
def _behind(at: Moments, condition: Record) -> bool:
    return bool(-at[condition.moment].lead >= max(condition.amount, 1))


@_conditions.of(Condition.TIED)
def _tied(at: Moments, condition: Record) -> bool:
    return bool(at[condition.moment].lead == 0)


@_conditions.of(Condition.POSITION)
def _in_position(at: Moments, condition: Record) -> bool:
    return bool(at[condition.moment].position == condition.position)


@_conditions.of(Condition.FEW_CARDS)
def _few_cards(at: Moments, condition: Record) -> bool:
    return bool(at[condition.moment].held <= condition.amount)


@_conditions.of(Condition.MANY_CARDS)
def _many_cards(at: Moments, condition: Record) -> bool:
    return bool(at[condition.moment].held >= condition.amount)


@_conditions.of(Condition.OPPONENT_FEW_CARDS)
def _opponent_few_cards(at: Moments, condition: Record) -> bool:
    return bool(at[condition.moment].their_held <= condition.amount)


@_conditions.of(Condition.OPPONENT_MANY_CARDS)
def _opponent_many_cards(at: Moments, condition: Record) -> bool:
    return bool(at[condition.moment].their_held >= condition.amount)


@_conditions.of(Condition.PERIOD)
def _in_period(at: Moments, condition: Record) -> bool:
    _, _, now = at
    return bool(now.period == condition.period)


_costs = Handlers(Cost)


@_costs.of(Cost.DISCARD)
def _has_the_cards(now: Facts, cost: Record) -> bool:
    return bool(now.held >= cost.amount)


@_costs.of(Cost.LOSE)
def _has_the_points(now: Facts, cost: Record) -> bool:
    return bool(now.score >= cost.amount)


_conditions_hold, _can_pay = _conditions.test(), _costs.dispatch()


@rule
def can_fire(at: Moments, ability: Record) -> bool:
    """Its conditions hold, and its costs can be paid."""
    _, _, now = at
    for number in range(ability.cost_count):
        if not _can_pay(now, ability.costs[number]):
            return False
    return bool(_conditions_hold(at, ability))
