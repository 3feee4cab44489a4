"""Abilities: what a card's text has been read as, and how a face prints it."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from matclash_env.cards.words import More
from matclash_env.files.names import spelling
from matclash_env.files.schema import SettingError

MAX_ABILITIES = 4
"""On one card."""
MAX_CONDITIONS = 4
MAX_COSTS = 2
MAX_BRANCHES = 2
MAX_EFFECTS = 4
MAX_TAGS = 32


@dataclass(frozen=True)
class Clause:
    """A trigger, a place, a limit, a condition, a cost or an effect."""

    code: Any
    """The member of the game's `Words`."""
    values: Mapping[str, int]
    """Every field of the vocabulary."""
    text: str
    negated: bool = False
    branch: int = 0
    """Which side of an `or` it stands on."""
    price: float = 0
    """What a cost or an effect is worth to the card's owner."""
    more: More = More.UNCLEAR
    """What a larger `amount` does for the card's owner."""
    optional_text: str = ""
    """How an effect is printed if it may be declined, where `may` cannot simply stand before it."""


def branches_of(clauses: Sequence[Clause]) -> list[tuple[Clause, ...]]:
    return [tuple(branch) for _, branch in itertools.groupby(clauses, lambda clause: clause.branch)]


@dataclass(frozen=True)
class Ability:
    when: Clause
    conditions: tuple[Clause, ...]
    """All those of one branch must hold."""
    effects: tuple[Clause, ...]
    """The player picks one branch."""
    limit: Clause | None = None
    costs: tuple[Clause, ...] = ()
    optional: bool = False
    place: Clause | None = None
    """Where the card must be, if that is not where it usually acts."""

    @property
    def branches(self) -> list[tuple[Clause, ...]]:
        return branches_of(self.effects)

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return (
            self.when,
            *filter(None, (self.place, self.limit)),
            *self.conditions,
            *self.costs,
            *self.effects,
        )

    def with_clause(self, old: Clause, new: Clause) -> "Ability":
        def swapped(part: Any) -> Any:
            if isinstance(part, tuple):
                return tuple(map(swapped, part))
            return new if part is old else part

        return Ability(*map(swapped, vars(self).values()))

    @property
    def text(self) -> str:
        opening = [clause.text for clause in (self.when, self.place, self.limit) if clause]
        opening += [self._conditions_text, _joined(self.costs)]
        effects, first = self._effects_text, self.effects[0]
        if self.optional and first.optional_text and effects.startswith(first.text):
            effects = first.optional_text + effects.removeprefix(first.text)
        elif self.optional:
            effects = f"may {effects}"
        return f"{', '.join(filter(None, opening))}: {effects}"

    @property
    def _conditions_text(self) -> str:
        branches = branches_of(self.conditions)
        # A comma shows how far an `and` or a `not` reaches.
        is_plain = all(len(branch) == 1 and not branch[0].negated for branch in branches)
        return "if " + (" or " if is_plain else ", or if ").join(map(_joined, branches)) if branches else ""

    @property
    def _effects_text(self) -> str:
        branches = self.branches
        if len(branches) == 1:
            return ", ".join(effect.text for effect in self.effects)
        if len(branches) == len(self.effects):
            return " or ".join(map(_joined, branches))
        return "either " + ", or ".join(" then ".join(each.text for each in branch) for branch in branches)


def _joined(clauses: Iterable[Clause]) -> str:
    return " and ".join(clause.text for clause in clauses)


Abilities = tuple[Ability, ...]
"""One card's."""


def rules_text(abilities: Abilities) -> str:
    """As a card prints them, such as `On play, if behind: score 2.` It reads back as the same abilities."""
    return " ".join(f"{ability.text[0].upper()}{ability.text[1:]}." for ability in abilities)


def trigger_bits(abilities: Abilities) -> int:
    """Bit `code` is set for each trigger, so that the rules can pass over a card with one test."""
    return sum({1 << ability.when.code for ability in abilities})


def tag_names(cards: Iterable[Any]) -> list[str]:
    """Every tag of these cards, once, in the order in which a `Name("tag")` slot numbers them."""
    tags: dict[str, str] = {}
    for index, card in enumerate(cards):
        for tag in getattr(card, "tags", ()):
            tags.setdefault(spelling(tag), tag)
        if len(tags) > MAX_TAGS:
            raise SettingError(
                f"the cards have more than the limit of {MAX_TAGS} tags", "cards", index, "tags"
            )
    return list(tags.values())
