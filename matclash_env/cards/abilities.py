"""Abilities: from a line of text, by a game's vocabulary, to the integers that compiled rules read."""

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from matclash_env.cards.phrases import UNSET, Name, NameLists, Number, Phrase, Slot
from matclash_env.cards.words import More
from matclash_env.errors import InputError
from matclash_env.files.names import Names, spelling
from matclash_env.files.schema import SettingError

if TYPE_CHECKING:
    from matclash_env.cards.parser import Match, Parser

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
    is_an_order: bool = True
    """Whether its text starts with a verb, so that `may` can stand before it."""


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
        may = "may " if self.effects[0].is_an_order else "optionally, "
        return f"{', '.join(filter(None, opening))}: {may if self.optional else ''}{self._effects_text}"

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


class Vocabulary:
    """One game's words for `WHEN[, if CONDITION]: EFFECT[, EFFECT]`."""

    def __init__(
        self,
        *,
        slots: Mapping[str, Slot],
        triggers: Sequence[Phrase],
        conditions: Sequence[Phrase],
        effects: Sequence[Phrase],
    ) -> None:
        self.slots = {f"{{{name}}}": slot for name, slot in slots.items()}
        self.phrases = {"when": triggers, "condition": conditions, "effect": effects}
        fixed = (field for phrase in (*triggers, *conditions, *effects) for field in phrase.fixed)
        self._blank = dict.fromkeys(fixed, 0)
        self._blank |= {slot.field: 0 if isinstance(slot, Number) else UNSET for slot in slots.values()}
        clause = np.dtype([(field, np.int16) for field in ("code", *self._blank)], align=True)
        ability = [
            ("when", clause),
            ("condition_count", np.int16),
            ("conditions", clause, (2,)),
            ("effect_count", np.int16),
            ("effects", clause, (MAX_EFFECTS,)),
        ]
        self.record: np.dtype[np.void] = np.dtype(
            [("count", np.int16), ("rows", np.dtype(ability, align=True), (MAX_ABILITIES,))], align=True
        )
        """One card's abilities, as the rules read them."""

    @cached_property
    def _parser(self) -> "Parser":
        from matclash_env.cards.parser import Parser  # Decks without abilities never load Lark.

        return Parser(self.phrases, self.slots)

    def patterns(self, kind: str) -> list[str]:
        """The phrases of `when`, `condition` or `effect`, as a manual lists them."""
        return [phrase.pattern(self.slots) for phrase in self.phrases[kind]]

    def parse(self, text: str, triggers: Collection[int] | None = None, **names: Iterable[str]) -> Abilities:
        """`triggers` are those that this card may have, and `names` those of each kind of `Name` slot."""
        return self._parse(text, triggers, self._name_lists(names))

    def parse_cards(
        self, cards: Sequence[Any], triggers: Sequence[Collection[int]] | None = None, **names: Iterable[str]
    ) -> list[Abilities]:
        """Each card's `ability`. Called in a config's validator, it lets an error name the card and cell."""
        lists = self._name_lists({"card": (card.name for card in cards), "tag": tag_names(cards)} | names)
        parsed = []
        for index, card in enumerate(cards):
            try:
                parsed.append(self._parse(card.ability or "", triggers[index] if triggers else None, lists))
            except InputError as error:
                raise SettingError(str(error), "cards", index, "ability") from None
        return parsed

    def write(self, record: Any, abilities: Abilities) -> None:
        """Fill a zeroed `self.record`."""
        record["count"] = len(abilities)
        for row, ability in zip(record["rows"], abilities, strict=False):
            row["when"] = (ability.when.code, *ability.when.values.values())
            for kind, clauses in (("condition", ability.conditions), ("effect", ability.effects)):
                row[f"{kind}_count"] = len(clauses)
                for place, clause in enumerate(clauses):
                    row[f"{kind}s"][place] = (clause.code, *clause.values.values())

    def random_text(
        self, rng: np.random.Generator, triggers: Collection[int] | None = None, **names: Iterable[str]
    ) -> str:
        """One valid ability, for random card tables. Its numbers are mostly small."""
        lists = self._name_lists(names)

        def value(slot: Slot) -> int:
            if isinstance(slot, Number):
                size = int(rng.geometric(0.5)) * (-1 if slot.low < 0 and rng.random() < 0.3 else 1)
                return min(max(size, slot.low), slot.high)
            words = slot.words(lists)
            return slot.read(words[rng.integers(len(words))], lists) or 0

        def can_be_filled(phrase: Phrase) -> bool:
            slots = map(self.slots.get, phrase.printed_parts())
            return all(lists[slot.field].names for slot in slots if isinstance(slot, Name))

        def pick(phrases: Iterable[Phrase], most: int) -> tuple[Clause, ...]:
            usable = list(filter(can_be_filled, phrases))
            chosen = [usable[index] for index in rng.permutation(len(usable))[:most]]
            slots = [[self.slots[part] for part in p.printed_parts() if part in self.slots] for p in chosen]
            return tuple(
                self._clause((phrase, phrase.fixed | {slot.field: value(slot) for slot in own}), lists)
                for phrase, own in zip(chosen, slots, strict=True)
            )

        whens = pick((p for p in self.phrases["when"] if triggers is None or p.code in triggers), 1)
        if not whens:
            return ""
        conditions = pick(self._following("condition", whens[0].code), int(rng.random() < 0.4))
        effects = pick(self._following("effect", whens[0].code), 1 + int(rng.random() < 0.3))
        return Ability(whens[0], conditions, effects).text if effects else ""

    def _name_lists(self, names: Mapping[str, Iterable[str]]) -> NameLists:
        kinds = {slot.field for slot in self.slots.values() if isinstance(slot, Name)}
        return {kind: Names(kind, names.get(kind, ())) for kind in kinds}

    def _following(self, kind: str, trigger: int) -> list[Phrase]:
        return [phrase for phrase in self.phrases[kind] if phrase.only is None or trigger in phrase.only]

    def _clause(self, match: "Match", names: NameLists) -> Clause:
        phrase, values = match[0], self._blank | match[1]
        return Clause(phrase.code, values, phrase.show(self.slots, values, names))

    def _parse(self, text: str, triggers: Collection[int] | None, names: NameLists) -> Abilities:
        parsed = self._parser.parse(text, names) if text.strip() else []
        _check_count("abilities on a card", parsed, MAX_ABILITIES)
        allowed = [phrase for phrase in self.phrases["when"] if triggers is None or phrase.code in triggers]
        abilities = []
        for when, conditions, effects in parsed:
            _check_count("conditions in an ability", conditions, 2)
            _check_count("effects in an ability", effects, MAX_EFFECTS)
            (trigger,) = self._clauses([when], allowed, "on this type of card", names)
            place = f"after '{trigger.text}'"
            abilities.append(
                Ability(
                    trigger,
                    self._clauses(conditions, self._following("condition", trigger.code), place, names),
                    self._clauses(effects, self._following("effect", trigger.code), place, names),
                )
            )
        return tuple(abilities)

    def _clauses(
        self, matches: list["Match"], fitting: list[Phrase], place: str, names: NameLists
    ) -> tuple[Clause, ...]:
        for match in matches:
            if match[0] not in fitting:
                listing = ", ".join(phrase.pattern(self.slots) for phrase in fitting)
                others = f"these fit there: {listing}" if listing else "nothing fits there"
                raise InputError(f"'{self._clause(match, names).text}' does not fit {place}; {others}")
        return tuple(self._clause(match, names) for match in matches)


def _check_count(things: str, found: Sequence[object], limit: int) -> None:
    if len(found) > limit:
        raise InputError(f"{len(found)} {things} are more than the limit of {limit}")
