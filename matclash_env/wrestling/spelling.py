"""Spelling abilities out, so that a face says exactly what will happen.

Some short texts mean one thing in Mat Clash and another in SCUFFLE!, or depend on the card. Each game adds
the words that its reading needs. The longer text reads back as an ability that does the same.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from matclash_env.cards.abilities import Abilities, Ability, Clause
from matclash_env.cards.slots import UNSET
from matclash_env.cards.wrestling import (
    MOMENTS,
    Cost,
    Effect,
    Moment,
    Subject,
    Trigger,
    subject_of,
)

_MOMENT_WORDS = {moment: words for words, moment in MOMENTS.items()}
_FIRES_WITH = {Trigger.STOPPING: Trigger.PLAY, Trigger.KEEPING: Trigger.SCORING}


def followed_by(clause: Clause, words: str) -> Clause:
    return replace(clause, text=f"{clause.text} {words}")


def with_effects(ability: Ability, code: Effect, change: Callable[[Clause], Clause]) -> Ability:
    return replace(ability, effects=tuple(change(e) if e.code == code else e for e in ability.effects))


def has_effect(abilities: Sequence[Ability], code: Effect) -> bool:
    return any(effect.code == code for ability in abilities for effect in ability.effects)


def skipping_the_next_turn(ability: Ability) -> Ability:
    """For a skip that has to wait, as when the opponent is due to answer."""
    return with_effects(ability, Effect.SKIP, lambda skip: replace(skip, text="skip opponent's next turn"))


def _fire_together(one: Ability, other: Ability) -> bool:
    return len({_FIRES_WITH.get(each.when.code, each.when.code) for each in (one, other)}) == 1


def with_moments(
    abilities: Abilities, usual: Callable[[Trigger, Subject], Moment], changed_by_card: Collection[Subject]
) -> Abilities:
    """Gives each condition that names no moment the `usual` one, and prints it wherever it could matter."""

    def timed(condition: Clause, trigger: Trigger, follows_another: bool) -> Clause:
        subject = subject_of(condition.code)
        if subject is None or condition.values["moment"] != UNSET:
            return condition
        moment = usual(trigger, subject)
        condition = replace(condition, values={**condition.values, "moment": moment})
        matters = follows_another or (trigger == Trigger.PLAY and subject in changed_by_card)
        return followed_by(condition, _MOMENT_WORDS[moment]) if matters else condition

    spelled = []
    for row, ability in enumerate(abilities):
        trigger = ability.when.code
        follows_another = any(_fire_together(earlier, ability) for earlier in abilities[:row])
        conditions = tuple(timed(condition, trigger, follows_another) for condition in ability.conditions)
        spelled.append(replace(ability, conditions=conditions))
    return tuple(spelled)


def with_draws_in_order(abilities: Abilities) -> Abilities:
    """Discards are chosen last. So a draw waits for a cost, and a discard that precedes a draw says so."""

    def later(draw: Clause) -> Clause:
        return replace(followed_by(draw, "after discarding"), code=Effect.DRAW_LATER)

    paid_first = [
        with_effects(ability, Effect.DRAW, later)
        if any(cost.code == Cost.DISCARD for cost in ability.costs)
        else ability
        for ability in abilities
    ]
    spelled = []
    for row, ability in enumerate(paid_first):
        others = [later for later in paid_first[row + 1 :] if _fire_together(later, ability)]
        effects = list(ability.effects)
        for place, effect in enumerate(effects):
            rest = replace(ability, effects=ability.effects[place + 1 :])
            if effect.code == Effect.DISCARD and has_effect([rest, *others], Effect.DRAW):
                effects[place] = followed_by(effect, "after drawing")
        spelled.append(replace(ability, effects=tuple(effects)))
    return tuple(spelled)
