"""What is wrong on the cards' faces, and so is known before any play."""

import itertools
from collections.abc import Sequence
from typing import Literal, NamedTuple

from matclash_env.cards.abilities import Ability, Clause, branches_of

Kind = Literal[
    "never_fires", "unplayable", "unanswerable", "unbeatable", "never_spent", "does_nothing", "unknown_name"
]


class FaceFault(NamedTuple):
    kind: Kind
    cards: tuple[str, ...]
    """By their names in `Game.deck`. The first is the one at fault."""
    sentence: str
    advice: str
    row: int | None = None
    """The place on the card of the ability at fault, if one is."""


def clash(ability: Ability) -> str:
    """Why its conditions can never hold, by what the words declare, or nothing if they can."""
    reasons = [_clash_in(ability.when, branch) for branch in branches_of(ability.conditions)]
    return reasons[0] if reasons and all(reasons) else ""


def _clash_in(when: Clause, conditions: Sequence[Clause]) -> str:
    for condition in conditions:
        if not condition.negated and condition.code.label in when.code.word.excludes:
            return f"'{condition.text}' cannot hold then"
    for one, other in itertools.permutations(conditions, 2):
        is_same = one.code is other.code and one.values == other.values
        is_one_moment = one.values.get("moment") == other.values.get("moment")
        excludes = is_one_moment and not is_same and other.code.label in one.code.word.excludes
        if not one.negated and (is_same if other.negated else excludes):
            return f"'{one.text}' and '{other.text}' cannot both hold"
    return ""


def never_fires(name: str, title: str, row: int, ability: Ability, why: str) -> FaceFault:
    verb = "holds" if ability.when.code.word.lasting else "fires"
    sentence = f"{title}'s '{ability.text}' never {verb}: {why}."
    return FaceFault("never_fires", (name,), sentence, "Change its trigger or condition, or remove it.", row)
