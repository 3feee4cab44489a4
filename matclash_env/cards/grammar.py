"""The sentences of abilities, which all games share: how a game's phrases are put together."""

import itertools
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from matclash_env.cards.slots import Choice, Name, NameLists, Part
from matclash_env.cards.wording import (
    NEGATED,
    Either,
    Found,
    Literal,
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

_STOPS = (".", ";", "!")
_LONGEST_TEXT = 1_000
_IN_ITS_OWN_WORDS = {"{self}": Name("self")}


class Phrase(NamedTuple):
    """A word as it was typed."""

    kind: str
    label: str
    form: Form | None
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
    marks: list[str] = field(default_factory=list)

    def all_phrases(self) -> Iterator[Phrase]:
        return itertools.chain(*self.phrases.values(), *self.conditions, *self.effects)


class Grammar:
    def __init__(self, vocabulary: "Vocabulary") -> None:
        self._vocabulary = vocabulary
        self._snippets = vocabulary.snippets
        self.patterns: dict[str, Pattern] = {}
        self._forms: dict[Form, Pattern] = {}
        self._sentence = self._named("<sentence>")

    def read(self, text: Text, at: int) -> tuple[int, list[Sentence]]:
        """Every reading of the longest sentence that starts here, and where it ends."""
        whole = [
            (end, found)
            for end, found in self._sentence.match(text, at)
            if (end == len(text.pieces) or text.spelled[end] in _STOPS) and _hangs_together(found)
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
        if form not in self._forms:
            wordings = Either([pattern_of(wording, self._named) for wording in form.wordings])
            self._forms[form] = Run([Mark(*form.fixed.items()), wordings])
        return self._forms[form]

    def _phrase(self, kind: str, word: Words, form: Form) -> Pattern:
        def gather(found: Found) -> Found | None:
            """The mark `next` starts a second phrase, the same but for what follows it.

            So `friends get +1 attack and +2 defense` makes two. With `next=WORD` it is of that other word.
            """
            phrases, others = [Phrase(kind, word.label, form, frozenset())], list[Hashable]()
            own: dict[str, int] = {}
            for item in found:
                last = phrases[-1]
                if item == NEGATED:
                    if last.negated or kind != "condition":
                        return None
                    phrases[-1] = last._replace(negated=True)
                elif type(item) is tuple:
                    if own.setdefault(*item) != item[1]:
                        return None
                    values = dict(last.values) | own
                    phrases[-1] = last._replace(values=frozenset(p for p in values.items() if p[0] != "self"))
                elif isinstance(item, str) and item.startswith("next"):
                    other = self._vocabulary.word(kind, item.partition("=")[2] or word.label)
                    phrases.append(last._replace(label=other.label, form=form if other is word else None))
                    own = {}
                else:
                    others.append(item)
            return (*phrases, *others)

        return Shared(self._form(form), gather)


def past_stops(text: Text, at: int) -> int:
    while at < len(text.pieces) and text.spelled[at] in _STOPS:
        at += 1
    return at


def _hangs_together(found: Found) -> bool:
    """Whether the marks that need each other have each other."""
    if NEGATED in found or ("first" in found) != ("each" in found):
        return False
    # One `if` takes in all the conditions that follow it.
    phrases = [item for item in found if isinstance(item, Phrase) or item == "bare"]
    for before, item in itertools.pairwise(phrases):
        if item == "bare" and isinstance(before, Phrase) and before.kind == "condition":
            return False
    has_subject = had_subject = is_last = False
    for item in found:
        if isinstance(item, Phrase) and item.kind == "effect":
            # After `must discard 1 and lose 1`, the second verb could be anybody's.
            if is_last:
                return False
            had_subject, has_subject = has_subject, False
        elif item == "same_subject" and not had_subject:
            return False
        has_subject |= item in ("subject", "same_subject")
        is_last |= item == "last"
    return True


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
