"""Abilities at random, made of whatever words a game declares."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from matclash_env.cards.abilities import Ability, Clause
from matclash_env.cards.slots import Choice, Name, NameLists, Number
from matclash_env.cards.words import Form, Words

if TYPE_CHECKING:
    from matclash_env.cards.vocabulary import Spelling, Vocabulary


def random_ability(
    vocabulary: "Vocabulary", rng: np.random.Generator, triggers: Collection[int] | None, names: NameLists
) -> Ability | None:
    """Most have one effect and small numbers, as on real cards."""

    def chance(share: float) -> bool:
        return bool(rng.random() < share)

    def value(slot: Number | Choice | Name) -> int:
        if isinstance(slot, Number):
            size = int(rng.geometric(0.5)) * (-1 if slot.low < 0 and chance(0.3) else 1)
            return min(max(size, slot.low), slot.high)
        if isinstance(slot, Name):
            return int(rng.integers(len(names[slot.field].names)))
        values = list(dict.fromkeys(slot.values.values()))
        return values[rng.integers(len(values))]

    def can_be_filled(way: "Spelling") -> bool:
        return all(names[piece.field].names for piece in way.pieces if isinstance(piece, Name))

    def spelling(forms: list[Form]) -> "Spelling | None":
        """The more it has to fill in, the rarer it is."""
        ways = [(way, form) for form in forms for way in vocabulary.spellings(form) if can_be_filled(way)]
        slots = [
            sum(not isinstance(each, str) for each in way.pieces) + (not form.listed) for way, form in ways
        ]
        weights = 0.2 ** np.array(slots)
        return ways[rng.choice(len(ways), p=weights / weights.sum())][0] if ways else None

    def pick(words: Iterable[Words], trigger: int | None, most: int, denials: float = 0) -> list[Clause]:
        by_label = sorted(words, key=lambda member: member.label)
        clauses: list[Clause] = []
        for member in (by_label[index] for index in rng.permutation(len(by_label))):
            forms = member.word.forms if trigger is None else member.word.forms_after(trigger)
            if len(clauses) < most and (way := spelling(forms)):
                values = way.fixed | {
                    each.field: value(each) for each in way.pieces if not isinstance(each, str)
                }
                clauses.append(vocabulary.clause(member, values, names, trigger, chance(denials)))
        return clauses

    def branched(clauses: list[Clause]) -> list[Clause]:
        return [replace(clause, branch=branch) for branch, clause in enumerate(clauses)]

    whens = pick((each for each in vocabulary.triggers if triggers is None or each in triggers), None, 1)
    if not whens:
        return None
    trigger = whens[0].code
    places = pick(vocabulary.places, trigger, chance(0.2))
    limits = pick(vocabulary.limits, trigger, chance(0.2))
    conditions = pick(vocabulary.conditions, trigger, chance(0.4) + chance(0.1), denials=0.15)
    costs = pick(vocabulary.costs, trigger, chance(0.2))
    effects = pick(vocabulary.effects, trigger, 1 + chance(0.3))
    if not effects:
        return None
    return Ability(
        whens[0],
        tuple(branched(conditions) if chance(0.5) else conditions),
        tuple(branched(effects) if trigger.word.either and chance(0.35) else effects),
        limits[0] if limits else None,
        tuple(costs),
        trigger.word.may and chance(0.2),
        places[0] if places else None,
    )
