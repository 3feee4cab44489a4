"""The notation of wordings, and matching them against a typed text.

    draw              a word, in any case          {name}       a slot; {EFFECT} is any effect
    card(s)           singular or plural           <name>       a snippet that wordings share
    a|b               either word                  (a b | c d)  either run of words
    [a b | c]         read, but never printed      (a b)*       up to six times
    @name             leaves a mark, reads nothing
    ^a|b  !a  ?a      read nothing, but only just after those words, not after them, or before them

A match follows every way through a wording at once, so no reading hides another.
"""

import difflib
import functools
import re
import unicodedata
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence

from matclash_env.cards.slots import NUMBER_WORDS, AnyName, Choice, Name, NameLists, Number
from matclash_env.errors import InputError
from matclash_env.files.names import spelling

Found = tuple[Hashable, ...]
"""What a match found, in order: marks, phrases, and pairs of a field and its value."""
Matches = set[tuple[int, Found]]
"""Each with the place where it ends."""

NEGATED = ("negated", 1)
MARKS = ",:;."
_PIECE = re.compile(
    r"""(?ix) "[^"\n]+" | (?:[+-]\ *)?\d+(?:\.\d+)?
    | [^\W\d_]+?(?=n't\b) | n't\b | '(?:re|ve)\b | \bcan(?=not\b) | [^\W\d_]+ | \n | [^\s_'()\[\]-]"""
)
_PLAIN = str.maketrans("\u2212\u2013\u201c\u201d\u201e\u2018\u2019", '--"""\'\'')
_SPELLED = {"n't": "not", "'re": "are", "'ve": "have", "\n": ";", "\u2014": ":", "\u2192": ":", "&": "and"}
_BEFORE_NOT = {"ca": "can", "wo": "will"}
_A_NUMBER, _A_NAME, _A_TITLE, _ANY_SLOT = "{number}", "{name}", "{title}", "{slot}"
_NEVER_IN_A_TITLE = set(
    """when whenever while if unless on at in as to upon after before during until once twice per each every
    only not cost pay spend discard sacrifice tap exhaust action turn start end next may""".split()
)
_ADVERBS = {"automatically", "currently", "directly", "immediately", "instantly", "simply", "still"}
"""They change nothing, and may follow any word."""
_A_SLIP = 0.85
_LONGEST_SPAN = 16
_MOST_READINGS, _MOST_REPEATS = 1_000, 7
_NOTATION = re.compile(r"(?:[^\s()\[\]]|\(s\))+|\)\*|\S")


class TooManyReadings(InputError):
    pass


def _initial(name: str) -> str:
    """Without accent or sign, as names are matched."""
    return next(filter(str.isalnum, unicodedata.normalize("NFD", spelling(name))), "")


class Text:
    """A typed text in pieces, with all that matching it has found so far."""

    def __init__(self, typed: str, names: NameLists, is_for_a_message: bool = False) -> None:
        """For a message, no title is passed over, and every slot is tried, to learn which could have come."""
        self.text = unicodedata.normalize("NFKC", typed).translate(_PLAIN).strip()
        self.names = names
        self.pieces = list(_PIECE.finditer(self.text))
        self.spelled = [self._spelled(piece) for piece in self.pieces]
        self.words = [self._words(at) for at in range(len(self.pieces) + 1)]
        """For each place, the words that may start there and where they end: `back lot` is `backlot` too."""
        initials = {_initial(name) for each in names.values() for name in each.names}
        is_any_name = any(isinstance(each, AnyName) for each in names.values())
        self.starts = [{"", *words} for words in self.words]
        """The same, the empty word, and the kinds of slot that may start there."""
        for starts, piece in zip(self.starts, [*self.spelled, "."], strict=True):
            if piece in NUMBER_WORDS or piece[-1:].isdigit():
                starts.add(_A_NUMBER)
            if is_any_name or not piece[:1].isalnum() or _initial(piece) in initials:
                starts.add(_A_NAME)
            starts.add(_ANY_SLOT if is_for_a_message else _A_TITLE)
        self.known: dict[tuple[Pattern, int], Matches] = {}
        self.most_readings = _MOST_READINGS
        self.barred: Collection[Pattern] = ()
        """Shared patterns that are taken to match nothing."""
        self._values: dict[tuple[object, int], list[tuple[int, int]]] = {}
        self.furthest = 0
        """The end of the longest stretch that any wording has matched."""

    def _spelled(self, piece: re.Match[str]) -> str:
        word = piece[0].casefold()
        if self.text[piece.end() : piece.end() + 3].casefold() == "n't":
            return _BEFORE_NOT.get(word, word)
        return _SPELLED.get(word) or (spelling(word) if word[-1].isalnum() else word)

    def _words(self, at: int) -> dict[str, int]:
        words, word = {}, ""
        if self.spelled[at - 1 : at + 1] in (["it", "s"], ["there", "s"], ["that", "s"]):
            words["is"] = at + 1
        for end, piece in enumerate(self.spelled[at : at + _LONGEST_SPAN], at + 1):
            if not piece[-1:].isalnum():
                return words or {piece: end}
            word += piece
            words[word] = end
        return words

    def values(self, slot: Number | Choice | Name, at: int) -> list[tuple[int, int]]:
        """Each value of the slot that starts here, after the place where it ends."""
        if (slot, at) not in self._values:
            if isinstance(slot, Name):
                read = [(end, slot.read(typed, self.names)) for end, typed in self._spans(at)]
            elif isinstance(slot, Choice):
                read = [(end, slot.values.get(word)) for word, end in self.words[at].items()]
            else:
                read = [(at + 1, slot.read(self.between(at, at + 1), self.names))]
            self._values[slot, at] = [(end, value) for end, value in read if value is not None]
        return self._values[slot, at]

    def _spans(self, at: int) -> Iterator[tuple[int, str]]:
        """Each run of pieces from here that has no mark in it: its end, and its text as typed."""
        for end, piece in enumerate(self.pieces[at : at + _LONGEST_SPAN], at + 1):
            if piece[0] in MARKS + "\n":
                return
            yield end, self.text[self.pieces[at].start() : piece.end()]

    def between(self, start: int, end: int) -> str:
        pieces = self.pieces[start:end]
        return self.text[pieces[0].start() : pieces[-1].end()] if pieces else ""


class Pattern:
    first: frozenset[str]
    """The words and slots that it can start with. An empty word means that it can read nothing."""

    def match(self, text: Text, at: int) -> Matches:
        raise NotImplementedError

    def inner(self) -> Sequence["Pattern"]:
        return ()


class Literal(Pattern):
    def __init__(self, word: str) -> None:
        endings = (word.replace("(s)", ending) for ending in ("s", ""))
        self.first = frozenset(spelling(each) or each for each in endings)

    def match(self, text: Text, at: int) -> Matches:
        matches: Matches = set()
        for word in self.first:
            if end := text.words[at].get(word):
                matches.add((end, ()))
                if end < len(text.spelled) and text.spelled[end] in _ADVERBS:
                    matches.add((end + 1, ()))
                # Any condition takes a `not` where English puts it: `is not`, `you do not`.
                if after := next(filter(None, map(text.words[end].get, ("not", "donot", "doesnot"))), None):
                    matches.add((after, (NEGATED,)))
                text.furthest = max(text.furthest, end)
        return matches


class Mark(Pattern):
    first = frozenset([""])

    def __init__(self, *found: Hashable) -> None:
        self._found = found

    def match(self, text: Text, at: int) -> Matches:
        return {(at, self._found)}


class Beside(Pattern):
    """Reads nothing, where the piece before it, or after it, is or is not one of some words."""

    first = frozenset([""])

    def __init__(self, token: str) -> None:
        self._offset = 0 if token[0] == "?" else -1
        self._is_wanted, self._words = token[0] != "!", set(token[1:].split("|"))

    def match(self, text: Text, at: int) -> Matches:
        place = at + self._offset
        is_there = 0 <= place < len(text.spelled) and text.spelled[place] in self._words
        return {(at, ())} if is_there == self._is_wanted else set()


class Title(Pattern):
    """An ability's name before a colon, a dash or a bracket: `Pack Tactics: ...`. It says nothing of play."""

    first = frozenset([_A_TITLE])

    def __init__(self, openers: Callable[[], Collection[str]]) -> None:
        """What starts with one of the `openers` is rather a trigger or a condition, wrongly worded."""
        self._openers = functools.cache(openers)

    def match(self, text: Text, at: int) -> Matches:
        for end in range(at + 1, min(at + 5, len(text.pieces))):
            word = text.spelled[end - 1]
            if not word.isalpha() or word in _NEVER_IN_A_TITLE or word in NUMBER_WORDS:
                break
            gap = text.text[text.pieces[end - 1].end() : text.pieces[end].start()]
            has_a_colon = text.spelled[end] == ":"
            if has_a_colon or "(" in gap or "]" in gap or " - " in gap:
                return set() if self._is_an_opener(text.spelled[at]) else {(end + has_a_colon, ())}
        return set()

    def _is_an_opener(self, word: str) -> bool:
        openers = self._openers()
        return word in openers or bool(difflib.get_close_matches(word, openers, 1, _A_SLIP))


class Value(Pattern):
    def __init__(self, slot: Number | Choice | Name) -> None:
        self.slot = slot
        self._marks = ["name"] if isinstance(slot, Name) and slot.field != "self" else []
        own = (
            slot.values if isinstance(slot, Choice) else [_A_NUMBER if isinstance(slot, Number) else _A_NAME]
        )
        self.first = frozenset([*own, _ANY_SLOT])

    def match(self, text: Text, at: int) -> Matches:
        if (self, at) not in text.known:
            values = text.values(self.slot, at)
            text.known[self, at] = {(end, ((self.slot.field, value), *self._marks)) for end, value in values}
            text.furthest = max([text.furthest, *(end for end, _ in values)])
        return text.known[self, at]


class Run(Pattern):
    def __init__(self, parts: Sequence[Pattern]) -> None:
        self.parts = parts
        first = {""}
        for part in parts:
            if "" in first:
                first = first - {""} | part.first
        self.first = frozenset(first)

    def inner(self) -> Sequence[Pattern]:
        return self.parts

    def match(self, text: Text, at: int) -> Matches:
        matches: Matches = {(at, ())}
        for part in self.parts:
            matches = _followed(matches, part, text)
            if not matches:
                break
        return matches


class Either(Pattern):
    def __init__(self, options: Sequence[Pattern]) -> None:
        self.options = options
        self._by_first: dict[str, list[Pattern]] = {}
        for option in options:
            for word in [""] if "" in option.first else option.first:
                self._by_first.setdefault(word, []).append(option)
        self.first = frozenset[str]().union(*(option.first for option in options))

    def inner(self) -> Sequence[Pattern]:
        return self.options

    def match(self, text: Text, at: int) -> Matches:
        matches: Matches = set()
        for option in {each for word in text.starts[at] for each in self._by_first.get(word, ())}:
            matches |= option.match(text, at)
        return matches


class Repeated(Pattern):
    def __init__(self, part: Pattern) -> None:
        self.part = part
        self.first = part.first | {""}

    def inner(self) -> Sequence[Pattern]:
        return [self.part]

    def match(self, text: Text, at: int) -> Matches:
        matches: Matches = set()
        latest: Matches = {(at, ())}
        for _ in range(_MOST_REPEATS):
            matches |= latest
            latest = _followed(latest, self.part, text)
        return matches


class Shared(Pattern):
    """A pattern that many others use, and so is matched once at each place."""

    def __init__(self, part: Pattern, gather: Callable[[Found], Found | None] | None = None) -> None:
        """`gather` makes something of what the part found, or gives None to refuse it."""
        self.part, self.first, self._gather = part, part.first, gather

    def inner(self) -> Sequence[Pattern]:
        return [self.part]

    def match(self, text: Text, at: int) -> Matches:
        matches = text.known.get((self, at))
        if matches is None:
            matches = set() if self in text.barred else self.part.match(text, at)
            if matches and self._gather:
                gathered = ((end, self._gather(found)) for end, found in matches)
                matches = {(end, found) for end, found in gathered if found is not None}
            text.known[self, at] = matches
        return matches


def _followed(matches: Matches, part: Pattern, text: Text) -> Matches:
    longer: Matches = set()
    for at, found in matches:
        if not part.first.isdisjoint(text.starts[at]):
            for end, more in part.match(text, at):
                longer.add((end, found + more))
    if len(longer) > text.most_readings:
        raise TooManyReadings("the text can be read in too many ways; write shorter sentences")
    return longer


def pattern_of(wording: str, named: Callable[[str], Pattern]) -> Pattern:
    """`named` gives the pattern of a `{slot}` or a `<snippet>`."""
    tokens = _NOTATION.findall(wording)[::-1]

    def atom(token: str) -> Pattern:
        if token[0] in "{<":
            return named(token)
        return Mark(token[1:]) if token[0] == "@" else Literal(token)

    def group() -> Pattern:
        runs: list[list[Pattern]] = [[]]
        while tokens and tokens[-1] not in (")", ")*", "]"):
            token = tokens.pop()
            if token == "|":
                runs.append([])
            elif token[0] in "^!?":
                runs[-1].append(Beside(token))
            elif token in "([":
                inner, closing = group(), tokens.pop()
                wrapped = {")": inner, ")*": Repeated(inner), "]": Either([inner, Mark()])}
                runs[-1].append(wrapped[closing])
            else:
                runs[-1].append(_one_of(map(atom, token.split("|"))))
        return _one_of(run[0] if len(run) == 1 else Run(run) for run in runs)

    pattern = group()
    if tokens:
        raise ValueError(f"the brackets of {wording!r} do not match")
    return pattern


def _one_of(patterns: Iterable[Pattern]) -> Pattern:
    options = list(patterns)
    return options[0] if len(options) == 1 else Either(options)


def printed_parts(wording: str, snippet: Callable[[str], str]) -> list[str]:
    """The words and slots on the first way through a wording, without its optional parts."""
    parts: list[str] = []
    silent = [False]
    for token in _NOTATION.findall(wording):
        word = token.partition("|")[0]
        if token in ("(", "["):
            silent.append(silent[-1] or token == "[")
        elif token in (")", ")*", "]"):
            silent.pop()
        elif token == "|":
            silent[-1] = True
        elif not silent[-1] and word[0] not in "@^!?":
            parts += printed_parts(snippet(word), snippet) if word[0] == "<" else [word]
    return parts
