"""The sentences of abilities, which all games share: how a game's phrases are put together."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from matclash_env.cards.slots import Name, NameLists, Part
from matclash_env.cards.wording import (
    NEGATED,
    Either,
    Found,
    Mark,
    Pattern,
    Run,
    Shared,
    Text,
    Value,
    pattern_of,
)
from matclash_env.cards.words import Form, Words
from matclash_env.errors import InputError

if TYPE_CHECKING:
    from matclash_env.cards.vocabulary import Vocabulary

_SENTENCE = {
    "sentence": "[<opening> [,|:]] <body> (<closing>)*",
    "opening": "<circumstance> ([,|:] [and|but] <circumstance>)*",
    "circumstance": "{WHEN} | {PLACE} | [only] {LIMIT} | <conditions>",
    "closing": "[,] [but] <circumstance>",
    "conditions": """
        [only] (if | while | as|so long as | provided [that]) @if <tests>
        | unless @unless <tests>""",
    "tests": "<test> (([,] and|but | [,] or @or [if]) <test>)*",
    "test": "[not @not] {CONDITION}",
    "body": "[<may>] <effects> | [<may>] <costs> (: [<may>] | to) <effects>",
    "may": "[you] may @may",
    "costs": "{COST} (([,] and | ,) {COST})*",
    "effects": "[either @either] {EFFECT} (<join> {EFFECT})*",
    "join": "[,] and | (, | [,] [and] then) @comma | or @else | , or @else @either_or",
}
_STOPS = (".", ";", "!")
_LONGEST_TEXT = 1_000
_IN_ITS_OWN_WORDS = {"{self}": Name("self")}


class Phrase(NamedTuple):
    """A word as it was typed."""

    kind: str
    label: str
    form: Form
    values: frozenset[tuple[str, int]]
    negated: bool = False


@dataclass
class Sentence:
    """One way to read a sentence, before it is checked against its trigger."""

    phrases: dict[str, list[Phrase]]
    """By kind, but for the conditions and effects."""
    conditions: list[list[Phrase]] = field(default_factory=lambda: [[]])
    """Those of one branch must all hold."""
    effects: list[list[Phrase]] = field(default_factory=lambda: [[]])
    marks: set[str] = field(default_factory=set)

    def all_phrases(self) -> Iterator[Phrase]:
        return itertools.chain(*self.phrases.values(), *self.conditions, *self.effects)


class Grammar:
    def __init__(self, vocabulary: "Vocabulary") -> None:
        self._vocabulary = vocabulary
        self._snippets = {f"<{name}>": wording for name, wording in _SENTENCE.items()} | vocabulary.snippets
        self.patterns: dict[str, Pattern] = {}
        self._sentence = self._named("<sentence>")

    def read(self, text: Text, at: int) -> tuple[int, list[Sentence]]:
        """Every reading of the longest sentence that starts here, and where it ends."""
        whole = [
            (end, found)
            for end, found in self._sentence.match(text, at)
            if (end == len(text.pieces) or text.spelled[end] in _STOPS) and NEGATED not in found
        ]
        last = max((end for end, _ in whole), default=at)
        return last, [_sentence(found) for end, found in whole if end == last]

    def reads(self, typed: str, names: NameLists) -> bool:
        text, at = Text(typed[:_LONGEST_TEXT], names), 0
        try:
            while at < len(text.pieces) and (end := self.read(text, at)[0]) > at:
                at = past_stops(text, end)
        except InputError:
            return False
        return 0 < at == len(text.pieces)

    def _named(self, name: str) -> Pattern:
        if name not in self.patterns:
            self.patterns[name] = self._build(name)
        return self.patterns[name]

    def _build(self, name: str) -> Pattern:
        if name[0] == "<":
            return Shared(pattern_of(self._snippets[name], self._named))
        if name.isupper():
            kind = name[1:-1].lower()
            words = self._vocabulary.readable(kind)
            return Shared(Either([self._phrase(kind, each, f) for each in words for f in each.word.forms]))
        slot = (_IN_ITS_OWN_WORDS | self._vocabulary.slots)[name]
        if isinstance(slot, Part):
            return Shared(Either([self._form(form) for form in slot.forms]))
        return Value(slot)

    def _form(self, form: Form) -> Pattern:
        wordings = Either([pattern_of(wording, self._named) for wording in form.wordings])
        return Run([wordings, Mark(*form.fixed.items())])

    def _phrase(self, kind: str, word: Words, form: Form) -> Pattern:
        def gather(found: Found) -> Found | None:
            pairs: list[Any] = [item for item in found if type(item) is tuple]
            values = dict(pairs)
            negations = pairs.count(NEGATED)
            if len(values) < len(set(pairs)) or negations > (kind == "condition"):
                return None
            own = frozenset(pair for pair in pairs if pair[0] not in ("negated", "self"))
            others = (item for item in found if type(item) is not tuple)
            return (Phrase(kind, word.label, form, own, bool(negations)), *others)

        return Shared(self._form(form), gather)


def past_stops(text: Text, at: int) -> int:
    while at < len(text.pieces) and text.spelled[at] in _STOPS:
        at += 1
    return at


def _sentence(found: Found) -> Sentence:
    sentence = Sentence({"when": [], "place": [], "limit": [], "cost": []})
    groups: list[tuple[bool, list[list[Phrase]]]] = []
    for before, item in itertools.pairwise((None, *found)):
        if item in ("if", "unless"):
            groups.append((item == "unless", [[]]))
        elif item == "or":
            groups[-1][1].append([])
        elif item == "else":
            sentence.effects.append([])
        elif isinstance(item, str):
            sentence.marks.add(item)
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
