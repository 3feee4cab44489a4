"""The sentences of abilities, which all games share: how a game's phrases are put together."""

import functools
import itertools
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from matclash_env.cards.slots import Choice, Name, NameLists, Part, Slot
from matclash_env.cards.wording import (
    NEGATED,
    Either,
    Found,
    Literal,
    Mark,
    Matches,
    Pattern,
    Run,
    Shared,
    Text,
    Title,
    TooManyReadings,
    Value,
    pattern_of,
)
from matclash_env.cards.words import Also, Form, Words
from matclash_env.errors import InputError

if TYPE_CHECKING:
    from matclash_env.cards.vocabulary import Vocabulary

_STOPS = (".", ";", "!")
_LONGEST_TEXT = 1_000
_COMMON_SLOTS: dict[str, Slot] = {"{self}": Name("self"), "{single}": Part(Also("", amount=1))}


class Phrase(NamedTuple):
    """A word as it was typed."""

    kind: str
    label: str
    form: Form | None
    values: frozenset[tuple[str, int]]
    negated: bool = False


class _Subject(NamedTuple):
    values: frozenset[tuple[str, int]]


@dataclass
class Sentence:
    """One way to read a sentence, before it is checked against its trigger."""

    phrases: dict[str, list[Phrase]]
    """By kind, but for the conditions and effects."""
    conditions: list[list[Phrase]] = field(default_factory=lambda: [[]])
    """Those of one branch must all hold."""
    effects: list[list[Phrase]] = field(default_factory=lambda: [[]])
    marks: list[str] = field(default_factory=list)

    def all_phrases(self) -> Iterator[Phrase]:
        return itertools.chain(*self.phrases.values(), *self.conditions, *self.effects)


class Grammar:
    def __init__(self, vocabulary: "Vocabulary") -> None:
        self._vocabulary = vocabulary
        self._snippets = vocabulary.snippets
        self.patterns: dict[str, Pattern] = {}
        self._forms: dict[Form, Pattern] = {}
        self._effects: dict[Pattern, tuple[Words, Form]] = {}
        self._sentence = self._named("<sentence>")

    def read(self, text: Text, at: int, has_someone: bool = False) -> tuple[int, list[Sentence]]:
        """Every reading of the longest sentence that starts here, and where it ends.

        `has_someone` says that the sentence before brought up a character, whom `it` then means.
        """
        whole = [
            (end, found)
            for end, found in self._matches(text, at)
            if (end == len(text.pieces) or text.spelled[end] in _STOPS)
            and _hangs_together(found, has_someone)
        ]
        last = max((end for end, _ in whole), default=at)
        return last, [_sentence(found) for end, found in whole if end == last]

    def _matches(self, text: Text, at: int) -> Matches:
        """Where readings multiply, a sentence is read again with only the forms that fit its trigger."""
        try:
            return self._sentence.match(text, at)
        except TooManyReadings:
            whens = [item for _, found in self._named("{WHEN}").match(text, at) for item in found]
            triggers = [
                self._vocabulary.word("when", each.label) for each in whens if isinstance(each, Phrase)
            ]
            if not triggers:
                raise
        narrowed = Text(text.text, text.names)
        narrowed.most_readings *= 10
        narrowed.barred = {
            pattern
            for pattern, (word, form) in self._effects.items()
            if not any(form in word.word.forms_after(trigger) for trigger in triggers)
        }
        return self._sentence.match(narrowed, at)

    def reads(self, typed: str, names: NameLists) -> bool:
        text, at = Text(typed[:_LONGEST_TEXT], names, is_for_a_message=True), 0
        try:
            while at < len(text.pieces) and (end := self.read(text, at)[0]) > at:
                at = past_stops(text, end)
        except InputError:
            return False
        return 0 < at == len(text.pieces)

    def lexicon(self, word: Words) -> set[str]:
        """Every fixed word in any of its wordings."""
        waiting: list[Pattern] = [self._form(form) for form in word.word.forms]
        seen = {self.patterns[f"{{{kind.upper()}}}"] for kind in self._vocabulary.words}
        found: set[str] = set()
        while waiting:
            if (pattern := waiting.pop()) not in seen:
                seen.add(pattern)
                waiting += pattern.inner()
                if isinstance(pattern, Literal):
                    found |= pattern.first
                elif isinstance(pattern, Value) and isinstance(pattern.slot, Choice):
                    found |= pattern.slot.values.keys()
        return found

    def _openers(self) -> set[str]:
        words = (word for kind, own in self._vocabulary.words.items() if kind != "effect" for word in own)
        return set().union(*map(self.lexicon, words))

    def _named(self, name: str) -> Pattern:
        if name not in self.patterns:
            self.patterns[name] = self._build(name)
        return self.patterns[name]

    def _build(self, name: str) -> Pattern:
        if name[0] == "<":
            return Shared(pattern_of(self._snippets[name], self._named))
        if name == "{TITLE}":
            return Title(self._openers)
        if name.isupper():
            kind = name[1:-1].lower()
            words = self._vocabulary.readable(kind)
            return Shared(Either([self._phrase(kind, each, f) for each in words for f in each.word.forms]))
        slot = (_COMMON_SLOTS | self._vocabulary.slots)[name]
        if isinstance(slot, Part):
            return Shared(Either([self._form(form) for form in slot.forms]))
        if isinstance(slot, Choice) and slot.also:
            return Shared(Either([Value(slot), *map(self._form, slot.also)]))
        return Value(slot)

    def _form(self, form: Form) -> Pattern:
        if form not in self._forms:
            wordings = Either([pattern_of(wording, self._named) for wording in form.wordings])
            self._forms[form] = Run([Mark(*form.fixed.items()), wordings])
        return self._forms[form]

    def _phrase(self, kind: str, word: Words, form: Form) -> Pattern:
        blank = Phrase(kind, word.label, form, frozenset())
        pattern = Shared(self._form(form), functools.partial(_phrases, blank))
        if kind == "effect":
            self._effects[pattern] = word, form
        return pattern


def _phrases(blank: Phrase, found: Found) -> Found | None:
    """What one wording found, as its phrases and then the marks that are left for the sentence."""
    phrases, others = [blank], list[Hashable]()
    own: dict[str, int] = {}
    first_changed, before_subject = 0, set[str]()
    for item in found:
        if item == NEGATED:
            if phrases[-1].negated or blank.kind != "condition":
                return None
            phrases[-1] = phrases[-1]._replace(negated=True)
        elif type(item) is tuple:
            if own.setdefault(*item) != item[1]:
                return None
            for place in range(first_changed, len(phrases)) if item[0] != "self" else ():
                values = dict(phrases[place].values) | dict([item])
                phrases[place] = phrases[place]._replace(values=frozenset(values.items()))
        elif isinstance(item, str) and item.partition("=")[0] == "next":
            label = item.partition("=")[2]
            phrases.append(phrases[-1]._replace(label=label, form=None) if label else phrases[-1])
            own, first_changed = {}, len(phrases) - 1
        elif item == "both":
            first_changed = 0
        elif item == "subject_starts":
            before_subject = set(own)
        elif item == "subject_ends":
            others.append(_Subject(frozenset(pair for pair in own.items() if pair[0] not in before_subject)))
        else:
            others.append(item)
    # A character that a phrase brings up is not yet the `it` of that phrase.
    return (*phrases, *sorted(others, key=lambda item: item == "someone"))


def past_stops(text: Text, at: int) -> int:
    while at < len(text.pieces) and text.spelled[at] in _STOPS:
        at += 1
    return at


def _hangs_together(found: Found, has_someone: bool) -> bool:
    """Whether the marks that need each other have each other."""
    if NEGATED in found or ("first" in found) != ("each" in found):
        return False
    effect_marks, earlier_marks = set[Hashable](), set[Hashable]()
    effects, kind, is_twin = 0, "", False
    for item in found:
        if isinstance(item, Phrase):
            # The phrases of one wording come together, and its marks after them.
            if not is_twin or item.kind != kind:
                earlier_marks = effect_marks
                if item.kind == "effect":
                    effect_marks, effects = set(), effects + 1
            kind = item.kind
            if kind == "effect" and "last" in earlier_marks:
                return False
        elif isinstance(item, str):
            need, _, mark = item.partition("=")
            is_unmet = {
                "after": mark not in earlier_marks,
                "not_after": mark in earlier_marks,
                "it": has_someone,
                "that": not has_someone,
                "may": effects > 1,
                "bare": kind == "condition",  # One `if` takes in all the conditions that follow it.
            }
            if is_unmet.get(need):
                return False
            has_someone |= item == "someone"
            if kind == "effect":
                effect_marks.add(item)
        is_twin = isinstance(item, Phrase)
    return True


def _sentence(found: Found) -> Sentence:
    sentence = Sentence({"when": [], "place": [], "limit": [], "cost": []})
    groups: list[tuple[bool, list[list[Phrase]]]] = []
    subject, run = frozenset[tuple[str, int]](), 0
    for before, item in itertools.pairwise((None, *found)):
        if isinstance(item, Phrase):
            run = run + 1 if isinstance(before, Phrase) else 1
        if item in ("if", "unless"):
            groups.append((item == "unless", [[]]))
        elif item == "or":
            groups[-1][1].append([])
        elif item == "else":
            sentence.effects.append([])
        elif isinstance(item, _Subject):
            subject = item.values
        elif item == "same_subject":
            effects = sentence.effects[-1]
            effects[-run:] = [each._replace(values=subject | each.values) for each in effects[-run:]]
        elif isinstance(item, str):
            sentence.marks.append(item)
        elif isinstance(item, Phrase) and item.kind == "condition":
            groups[-1][1][-1].append(_opposite(item) if before == "not" else item)
        elif isinstance(item, Phrase):
            (sentence.effects[-1] if item.kind == "effect" else sentence.phrases[item.kind]).append(item)
    for is_unless, branches in groups:
        # `unless A and B or C` asks for one of A and B to fail, and C too.
        needs = [[[_opposite(each)] for each in branch] for branch in branches] if is_unless else [branches]
        for need in needs:
            combined = itertools.islice(itertools.product(sentence.conditions, need), 64)
            sentence.conditions = [old + new for old, new in combined]
    return sentence


def _opposite(condition: Phrase) -> Phrase:
    return condition._replace(negated=not condition.negated)
