"""Abilities that can never fire, as far as both games tell it the same way."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from matclash_env.cards.abilities import Abilities, Ability, Clause, branches_of
from matclash_env.cards.faults import FaceFault, clash, never_fires
from matclash_env.cards.wrestling import OVERTIME, Condition, Effect, Moment, Trigger
from matclash_env.wrestling.spelling import has_effect

_EVERY_PERIOD = range(1, OVERTIME + 1)


@dataclass(frozen=True)
class Occasion:
    """What can be so when one of a card's triggers comes."""

    before: Collection[int]
    """The positions from which the card is played."""
    after: Collection[int]
    """Those in which its abilities may start."""
    most_held: float
    periods: Collection[int] = _EVERY_PERIOD


def idle_abilities(
    name: str, title: str, abilities: Abilities, occasions: Mapping[Trigger, Occasion | str]
) -> Iterator[FaceFault]:
    """`occasions` has, for a trigger that never comes, the reason why not."""
    for row, ability in enumerate(abilities):
        occasion = occasions[ability.when.code]
        if isinstance(occasion, str):
            why = occasion
        elif impossible := _impossible(ability, occasion, has_effect(abilities[:row], Effect.POSITION)):
            why = f"'{impossible.text}' cannot hold then"
        else:
            why = clash(ability)
        if why:
            yield never_fires(name, title, row, ability, why)


def gains_by_a_stop(
    name: str, title: str, abilities: Abilities, points: int, moves_to: int | None
) -> Iterator[FaceFault]:
    """An attack whose ability gives back all that an answer takes away: its points and its position."""
    if any(ability.when.code in (Trigger.SCORING, Trigger.KEEPING) for ability in abilities):
        return
    stopped = [ability for ability in abilities if ability.when.code == Trigger.STOPPED]
    if any(effect.price < 0 for ability in stopped for effect in ability.effects):
        return
    sure = [e for each in stopped if not (each.conditions or each.limit or each.costs) for e in each.effects]
    scored = sum(e.values["amount"] for e in sure if e.code in (Effect.SCORE, Effect.OPPONENT_LOSES))
    places = [effect.values["position"] for effect in sure if effect.code == Effect.POSITION]
    keeps_all = scored >= points > 0 if moves_to is None else scored >= points and places[-1:] == [moves_to]
    if keeps_all:
        yield FaceFault(
            "unanswerable",
            (name,),
            f"Answering {title} never helps: stopped, it gains {scored}, against {points} if it stands.",
            "Have it gain less on being stopped, or give that ability a condition or a limit.",
        )


def _impossible(ability: Ability, occasion: Occasion, may_have_moved: bool) -> Clause | None:
    """A condition that always fails, if each side of every `or` has one."""

    def always_fails(condition: Clause) -> bool:
        values = condition.values
        if condition.code == Condition.POSITION:
            if values["moment"] == Moment.BY_THEN and may_have_moved:
                return False
            places = occasion.before if values["moment"] == Moment.BEFORE_CARD else occasion.after
            return all((place == values["position"]) == condition.negated for place in places)
        if condition.code == Condition.PERIOD:
            return all((period == values["period"]) == condition.negated for period in occasion.periods)
        too_many = condition.code == Condition.MANY_CARDS and values["amount"] > occasion.most_held
        return too_many and not condition.negated

    failing = [next(filter(always_fails, branch), None) for branch in branches_of(ability.conditions)]
    return failing[0] if failing and all(failing) else None
