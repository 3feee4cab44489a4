"""A game's words, and all that follows from their declarations: reading, printing and the compiled record."""

import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from matclash_env.cards.abilities import (
    MAX_ABILITIES,
    MAX_CONDITIONS,
    MAX_COSTS,
    MAX_EFFECTS,
    Abilities,
    Clause,
    tag_names,
)
from matclash_env.cards.english import COMMON, SENTENCE
from matclash_env.cards.grammar import Grammar
from matclash_env.cards.random_abilities import random_ability
from matclash_env.cards.reading import Reader
from matclash_env.cards.slots import UNSET, AnyName, Choice, Name, NameLists, Number, Part, Slot
from matclash_env.cards.wording import printed_parts
from matclash_env.cards.words import Also, Form, More, Words
from matclash_env.errors import InputError
from matclash_env.files.names import Names
from matclash_env.files.schema import SettingError
from matclash_env.jit.compiling import Code

FORMULA = "WHEN[, PLACE][, LIMIT][, if CONDITION][, COST]: [may] EFFECT[, EFFECT]"

_READINGS_KEPT = 2_000
_DEEDS = ("take", "keep", "step", "move")
_SUBJECTS = ("a", "opponent", "target", "your")

Piece = str | Number | Choice | Name


class Spelling(NamedTuple):
    """One way to print a word."""

    pieces: list[Piece]
    fixed: dict[str, int]
    fields: set[str]
    """Those that it fixes, and those of its slots."""


class Vocabulary:
    """One game's words for the parts of `FORMULA`.

    A sentence with no trigger takes the first of `implied` that its card and its words allow. That may be
    a function of the card, or None, and of whether the sentence has a limit or a cost.
    `refused` are words that a sister game has, each with the reason why this one cannot.
    """

    def __init__(
        self,
        *,
        slots: Mapping[str, Slot],
        triggers: Iterable[Words],
        conditions: Iterable[Words],
        effects: Iterable[Words],
        limits: Iterable[Words] = (),
        costs: Iterable[Words] = (),
        places: Iterable[Words] = (),
        refused: Iterable[tuple[Words, str]] = (),
        implied: Sequence[Words] | Callable[[Any, bool], Sequence[Words]] = (),
        snippets: Mapping[str, str] | None = None,
    ) -> None:
        self.slots = {f"{{{name}}}": slot for name, slot in slots.items()}
        self.snippets = {
            f"<{name}>": text for name, text in {**SENTENCE, **COMMON, **(snippets or {})}.items()
        }
        self.triggers, self.limits, self.conditions = tuple(triggers), tuple(limits), tuple(conditions)
        self.costs, self.effects = tuple(costs), tuple(effects)
        self.implied = implied if callable(implied) else lambda card, is_paid_for: implied
        self.places, self.refused = tuple(places), tuple(refused)
        self.words = {
            "when": self.triggers,
            "place": self.places,
            "limit": self.limits,
            "condition": self.conditions,
            "cost": self.costs,
            "effect": self.effects,
        }
        self.blank = self._blank_values()
        """Each field of a clause, with its value where the clause lacks it."""
        self._readings: dict[object, Abilities] = {}
        self._spellings: dict[Form, list[Spelling]] = {}
        self._patterns: dict[Form, list[str]] = {}
        for member in (*self.costs, *self.effects):
            self._check_worth(member)
        self.record = _record(self.blank)
        """One card's abilities, as the rules read them."""

    def _blank_values(self) -> dict[str, int]:
        forms = [form for kind in self.words for member in self.readable(kind) for form in member.word.forms]
        forms += [form for slot in self.slots.values() if isinstance(slot, Part) for form in slot.forms]
        blank = {"amount": 0}
        for field, value in (pair for form in forms for pair in form.fixed.items()):
            blank[field] = UNSET if isinstance(value, Code) else blank.get(field, 0)
        for slot in self.slots.values():
            if not isinstance(slot, Part):
                blank[slot.field] = 0 if isinstance(slot, Number) else UNSET
        blank.pop("negated", None)
        return blank

    def _check_worth(self, member: Words) -> None:
        if member.word.price is None:
            raise TypeError(f"{member!r} needs a price")
        if member.word.more is None and any(map(self._has_an_amount, member.word.forms)):
            raise TypeError(f"{member!r} has a number, so it must say whether more is better")

    def _has_an_amount(self, form: Form) -> bool:
        slots = map(self.slots.get, printed_parts(form.wordings[0], self.snippets.__getitem__))
        return any(
            any(map(self._has_an_amount, slot.forms)) if isinstance(slot, Part) else slot.field == "amount"
            for slot in filter(None, slots)
        )

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self)

    def readable(self, kind: str) -> list[Words]:
        own = self.words[kind]
        return [*own, *(member for member, _ in self.refused if type(member) in map(type, own))]

    def word(self, kind: str, label: str) -> Words:
        return next(member for member in self.readable(kind) if member.label == label)

    def effects_after(self, *triggers: int) -> list[Words]:
        return [each for each in self.effects if any(map(each.word.forms_after, triggers))]

    def spellings(self, form: Form) -> list[Spelling]:
        """The form's printed wording, with each form of each `Part` in it."""
        if form not in self._spellings:
            self._spellings[form] = list(self._spelled_out(form, is_for_manual=False))
        return self._spellings[form]

    def _spelled_out(self, form: Form, is_for_manual: bool) -> Iterator[Spelling]:
        def ways(part: str) -> list[Spelling]:
            slot = self.slots[part] if part[0] == "{" else part
            if not isinstance(slot, Part):
                return [Spelling([slot], {}, set() if isinstance(slot, str) else {slot.field})]
            if is_for_manual and slot.shown:
                return [Spelling([slot.shown], {}, set())]
            if is_for_manual:
                return [way for inner in slot.forms for way in self._spelled_out(inner, is_for_manual)]
            return [way for inner in slot.forms for way in self.spellings(inner)]

        if not isinstance(form, Also) and (form.listed or not is_for_manual):
            parts = printed_parts(form.wordings[0], self.snippets.__getitem__)
            for chosen in itertools.product(*map(ways, parts)):
                fixed = {field: value for way in chosen for field, value in way.fixed.items()}
                fields = set(form.fixed).union(*(way.fields for way in chosen))
                yield Spelling([piece for way in chosen for piece in way.pieces], fixed | form.fixed, fields)

    def patterns(self, kind: str, trigger: int | None = None) -> list[str]:
        """The phrases of one kind as a manual lists them, or those of them that may follow a trigger."""
        return [pattern for member in self.words[kind] for pattern in self.patterns_of(member, trigger)]

    def listing(self) -> list[tuple[str, str]]:
        """Each phrase of the manual, after the name that `FORMULA` has for its part."""
        return [(kind.upper(), pattern) for kind in self.words for pattern in self.patterns(kind)]

    def patterns_of(self, member: Words, trigger: int | None = None) -> list[str]:
        return self.manual(member.word.forms if trigger is None else member.word.forms_after(trigger))

    def manual(self, forms: Iterable[Form]) -> list[str]:
        """Such as `draw N`."""
        return [pattern for form in forms for pattern in self._patterns_of_form(form)]

    def _patterns_of_form(self, form: Form) -> list[str]:
        """Remembered, since each reading that is tried and refused lists them in its message."""
        if form not in self._patterns:
            self._patterns[form] = [
                " ".join(
                    each.replace("(s)", "s") if isinstance(each, str) else each.placeholder
                    for each in way.pieces
                )
                for way in self._spelled_out(form, is_for_manual=True)
            ]
        return self._patterns[form]

    def clause(
        self,
        member: Words,
        given: Mapping[str, int],
        names: NameLists,
        trigger: int | None = None,
        negated: bool = False,
        branch: int = 0,
    ) -> Clause:
        """It is printed from its values, so that one meaning has one text."""
        word, values = member.word, self.blank | dict(given)
        pieces = self.pieces(member, values, trigger)
        text = _shown(pieces, values, names)
        choices = (slot for slot in self.slots.values() if isinstance(slot, Choice))
        side = -1 if any(values[slot.field] in slot.hostile for slot in choices) else 1
        units = 1 if word.flat or not (values["amount"] or word.more) else values["amount"]
        price, more = (word.price or 0) * units * side, More((word.more or 0) * side)
        optional = _optional(pieces, text, values, names)
        return Clause(
            member, values, _denied(text) if negated else text, negated, branch, price, more, optional
        )

    def pieces(self, member: Words, values: Mapping[str, int], trigger: int | None) -> list[Piece]:
        """The words and slots of the first form that can print these values."""
        forms = [*([] if trigger is None else member.word.forms_after(trigger)), *member.word.forms]
        given = {field for field, value in values.items() if value != self.blank[field]}
        for way in (way for form in forms for way in self.spellings(form)):
            if given <= way.fields and self._fits(way, values):
                return way.pieces
        raise InputError(f"that is not one of the forms of {', '.join(self.patterns_of(member))}")

    def _fits(self, way: Spelling, values: Mapping[str, int]) -> bool:
        pieces, fixed, _ = way
        slots = [piece for piece in pieces if not isinstance(piece, str)]
        filled = {slot.field: values[slot.field] for slot in slots if slot.holds(values[slot.field])}
        return len(filled) == len(slots) and self.blank | fixed | filled == values

    def name_lists(self, names: Mapping[str, Iterable[str]]) -> NameLists:
        kinds = {"self", *(slot.field for slot in self.slots.values() if isinstance(slot, Name))}
        return {kind: Names(kind, names.get(kind, ())) for kind in kinds}

    def parse(
        self, /, text: str, triggers: Collection[int] | None = None, **names: Iterable[str]
    ) -> Abilities:
        """`triggers` are those that this card may have, and `names` those of each kind of `Name` slot."""
        return self._read(text, triggers, self.name_lists(names), None)

    def reads(self, text: str) -> bool:
        """Whether the text is made of this game's phrases, whatever its cards and tags are called."""
        names = {kind: AnyName(kind, [kind]) for kind in self.name_lists({})}
        return self.grammar.reads(text, names)

    def parse_cards(
        self, cards: Sequence[Any], triggers: Sequence[Collection[int]] | None = None, **names: Iterable[str]
    ) -> list[Abilities]:
        """Each card's `ability`. Called in a config's validator, it lets an error name the card and cell."""
        lists = self.name_lists({"card": (card.name for card in cards), "tag": tag_names(cards)} | names)
        parsed: list[Abilities] = [() for _ in cards]
        for index, card in enumerate(cards):
            if card.ability:
                own = {**lists, "self": Names("self", [card.name])}
                try:
                    parsed[index] = self._read(card.ability, triggers[index] if triggers else None, own, card)
                except InputError as error:
                    raise SettingError(str(error), "cards", index, "ability") from None
        return parsed

    def _read(self, text: str, triggers: Collection[int] | None, names: NameLists, card: object) -> Abilities:
        """Remembered, since the audit and the balancer load a deck again and again with one card changed."""
        key = (
            text,
            None if triggers is None else frozenset(triggers),
            frozenset((kind, each.names) for kind, each in names.items()),
            *(tuple(self.implied(card, is_paid_for)) for is_paid_for in (False, True)),
        )
        abilities = self._readings.get(key)
        if abilities is None:
            abilities = Reader(self, triggers, names, card).read(text)
            if len(self._readings) >= _READINGS_KEPT:
                self._readings.clear()
            self._readings[key] = abilities
        return abilities

    def write(self, record: Any, abilities: Abilities) -> None:
        """Fill a zeroed `self.record`."""

        def packed(clause: Clause) -> tuple[float, ...]:
            return (clause.price, clause.code, clause.negated, clause.branch, *clause.values.values())

        record["count"] = len(abilities)
        for row, ability in zip(record["rows"], abilities, strict=False):
            row["when"] = packed(ability.when)
            row["place"] = packed(ability.place or Clause(UNSET, self.blank, ""))
            row["limit"] = packed(ability.limit or Clause(UNSET, self.blank, ""))
            row["optional"], row["branch_count"] = ability.optional, len(ability.branches)
            for kind in ("condition", "cost", "effect"):
                clauses = getattr(ability, f"{kind}s")
                row[f"{kind}_count"] = len(clauses)
                for place, clause in enumerate(clauses):
                    row[f"{kind}s"][place] = packed(clause)

    def random_text(
        self, /, rng: np.random.Generator, triggers: Collection[int] | None = None, **names: Iterable[str]
    ) -> str:
        """One valid ability, for random decks, or nothing if the triggers allow none."""
        ability = random_ability(self, rng, triggers, self.name_lists(names))
        return ability.text if ability else ""


def _record(fields: Iterable[str]) -> np.dtype[np.void]:
    numbers = [(field, np.int16) for field in ("code", "negated", "branch", *fields)]
    clause = np.dtype([("price", np.float32), *numbers], align=True)
    counts = ("optional", "branch_count", "condition_count", "cost_count", "effect_count")
    ability = [
        *((count, np.int16) for count in counts),
        ("when", clause),
        ("place", clause),
        ("limit", clause),
        ("conditions", clause, (MAX_CONDITIONS,)),
        ("costs", clause, (MAX_COSTS,)),
        ("effects", clause, (MAX_EFFECTS,)),
    ]
    rows = ("rows", np.dtype(ability, align=True), (MAX_ABILITIES,))
    return np.dtype([("count", np.int16), rows], align=True)


def _shown(pieces: Iterable[Piece], values: Mapping[str, int], names: NameLists) -> str:
    words, plural = [], "s"
    for piece in pieces:
        if isinstance(piece, str):
            words.append(piece.replace("(s)", plural))
        else:
            words.append(piece.show(values[piece.field], names))
            if isinstance(piece, Number):
                plural = "" if abs(values[piece.field]) == 1 else "s"
    return " ".join(words)


def _optional(pieces: list[Piece], text: str, values: Mapping[str, int], names: NameLists) -> str:
    """For an effect that does not start with its verb."""
    if isinstance(pieces[0], str) and pieces[0] not in _SUBJECTS:
        return ""
    if [type(piece) for piece in pieces[:2]] == [Choice, Number]:
        return f"may get {text}"
    for place, piece in enumerate(pieces):
        if isinstance(piece, str) and (verb := piece.removesuffix("s")) in _DEEDS and "cannot" not in pieces:
            return _shown([*pieces[:place], "may", verb, *pieces[place + 1 :]], values, names)
    return f"optionally, {text}"


def _denied(condition: str) -> str:
    if " are no " in condition:
        return condition.replace(" are no ", " are some ", 1)
    for verb in (" is ", " are "):
        if verb in condition:
            before, _, after = condition.rpartition(verb)
            return f"{before}{verb}not {after}"
    if condition.startswith("you "):
        return f"you do not {condition.removeprefix('you ')}"
    return f"not {condition}"
