"""A deck as named numbers, for a network that must play decks that it has never seen.

Nothing here may depend on what a card is called, or on where it stands in the list.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from matclash_env.cards.abilities import Ability, Clause, branches_of
from matclash_env.core.observation import Layout
from matclash_env.files.walking import walk
from matclash_env.jit.compiling import Code

Features = dict[str, float]
"""One that is left out is 0."""


class Role(NamedTuple):
    """What an entry of the observation or an action is, in words that hold for any deck."""

    name: str
    card: int | None = None
    """The kind of card that it is about, as an index of `DeckFeatures.cards`."""


@dataclass(frozen=True)
class DeckFeatures:
    options: Features
    cards: Sequence[Features]
    counts: Sequence[int]
    entries: Sequence[Sequence[Role]]
    actions: Sequence[Sequence[Role]]
    """An action that involves two cards has a role for each."""
    leanings: Sequence[float] = ()
    """Where each seat has its own deck: from 1 for a card that only the first has, to -1 for the second."""
    estimates: Sequence[Features] = ()
    """For each card, what the game's own rules of thumb make of it. Only the general network reads them."""

    def with_estimates(self) -> list[Features]:
        if not self.estimates:
            return list(self.cards)
        return [card | more for card, more in zip(self.cards, self.estimates, strict=True)]


def features_of(data: dict[str, Any] | Sequence[Any]) -> Features:
    """Plain data's numbers under their paths. A word becomes a flag."""
    found: Features = {}
    for key, value in walk(data):
        name = ".".join(map(str, key))
        if value and isinstance(value, str):
            found[f"{name}={value}"] = 1
        elif value:
            found[name] = float(value)
    return found


def ability_features(abilities: Iterable[Ability], words: Sequence[str] = ()) -> Features:
    """Named by the stored names of the abilities' words. Names of cards and tags are left out.

    `words` are the fields that change what a clause is, such as the stat that it raises. Any other choice
    of words is a feature of its own, so a network that has never seen it still knows the clause.
    """

    def label(clause: Clause) -> str:
        chosen = {word: clause.values.get(word) for word in words}
        details = "".join(f" {word}={each.label}" for word, each in chosen.items() if isinstance(each, Code))
        return f"{'not ' if clause.negated else ''}{clause.code.label}{details}"

    found: dict[str, float] = defaultdict(float)
    for ability in abilities:
        when = f"when {ability.when.code.label}"
        found[when] += 1
        found["may"] += ability.optional
        found["either"] += len(ability.branches) - 1
        found["if either"] += any(condition.branch for condition in ability.conditions)
        for part, clause in (("place", ability.place), ("limit", ability.limit)):
            if clause:
                found[f"{part} {label(clause)}"] += clause.values.get("amount") or 1
        for cost in ability.costs:
            found[f"cost {label(cost)}"] += cost.values.get("amount") or 1
        for condition in ability.conditions:
            found[f"if {label(condition)}"] += 1
        # Each thing that stands in the way of an effect halves it.
        needed = min(map(len, branches_of(ability.conditions)), default=0)
        sureness = 0.5 ** (needed + len(ability.costs)) / len(ability.branches)
        for effect in ability.effects:
            amount = effect.values.get("amount") or 1
            found[f"effect {label(effect)}"] += amount * sureness
            found[f"{when}, effect {effect.code.label}"] += amount * sureness
        for clause in ability.clauses:
            for field, value in clause.values.items():
                if isinstance(value, Code) and field not in words:
                    found[f"{field}={value.label}"] += 1
    return {name: value for name, value in found.items() if value}


def entry_roles(layout: Layout) -> list[list[Role]]:
    roles = []
    for field in layout.fields:
        part = layout.slices[field.name]
        kinds = layout.rows[field.name] if field.by_card else [None]
        places = range((part.stop - part.start) // max(len(kinds), 1))
        names = [(f"{field.name}[{place}]", kind) for kind in kinds for place in places]
        roles += [[Role(*name)] if field.has_role else [] for name in names]
    return roles
