"""What to say of a text that does not read: the word at fault, the nearest phrase, and what would fit."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from matclash_env.cards.slots import NUMBER_WORDS, Choice, Name, Number
from matclash_env.cards.wording import MARKS, Text, Value
from matclash_env.cards.words import Words
from matclash_env.errors import quoted
from matclash_env.files.names import nearest, spelling

if TYPE_CHECKING:
    from matclash_env.cards.vocabulary import Spelling, Vocabulary

SEE_THE_MANUAL = "docs/abilities.md lists the phrases"
_LONGEST_LISTING = 120
_LONGEST_PHRASE = 24
_OPENS_A_TRIGGER = {"when", "whenever", "on", "upon", "after", "at"}
_OPENS_A_CONDITION = {"if", "while", "unless"}


def explain(vocabulary: "Vocabulary", text: Text, start: int, triggers: Sequence[Words]) -> str:
    """For the sentence that starts at `start`."""
    text = Text(text.text, text.names, is_for_a_message=True)
    vocabulary.grammar.read(text, start)
    at = max(text.furthest, start)
    begins, kinds = _phrase_at_fault(vocabulary, text, start, at)
    words = [word for kind in kinds for word in (triggers if kind == "when" else vocabulary.words[kind])]
    slots = [each.slot for each, place in text.known if place == at > begins and isinstance(each, Value)]
    values = list(dict.fromkeys(_slot_words(slots, text)))
    # Where a word stands, the numbers that could have stood there are seldom what was meant.
    is_at_a_word = (
        at < len(text.pieces) and text.spelled[at].isalpha() and text.spelled[at] not in NUMBER_WORDS
    )
    fitting = [value for value in values if not (is_at_a_word and value.startswith("a number"))]
    before = text.between(0, at)
    place = f"after {quoted(before if len(before) < 50 else '...' + before[-45:])}" if at else "at the start"
    if at == len(text.pieces) or text.spelled[at] in ".;":
        problem, hint = f"something is missing {place}", ""
    else:
        piece = text.pieces[at]
        word = re.split(r"[\s,:;.)\]]", text.text[piece.start() :])[0] if piece[0][0].isalpha() else piece[0]
        problem, hint = f"{quoted(word)} does not fit {place}", _slip(vocabulary, text, at, word, words)
    if not hint and (phrase := _nearest_phrase(vocabulary, text, begins, words)):
        hint = f"; the nearest phrase is {phrase!r}"
    return f"{problem}{hint}; {listed(fitting) if fitting else SEE_THE_MANUAL}"


def listed(fitting: Sequence[str]) -> str:
    listing = ", ".join(fitting)
    if len(listing) > _LONGEST_LISTING:
        return SEE_THE_MANUAL
    return f"these fit there: {listing}" if fitting else "nothing fits there"


def _slot_words(slots: Sequence[Number | Choice | Name], text: Text) -> Iterator[str]:
    for slot in slots:
        if isinstance(slot, Number):
            yield from slot.words(text.names) if not (slot.negative or slot.shift) else ()
        elif slot.field != "self":
            yield from slot.words(text.names)


def _phrase_at_fault(vocabulary: "Vocabulary", text: Text, start: int, at: int) -> tuple[int, list[str]]:
    """Where it begins, and of what kinds it may be."""
    begins = at - (at == len(text.pieces) or text.spelled[at] in MARKS)
    while begins > start and text.spelled[begins - 1] not in MARKS:
        begins -= 1
    begins = max(begins, start)
    for place in range(begins, min(at + 1, len(text.pieces))):
        if text.spelled[place] in {"when", *_OPENS_A_CONDITION}:
            begins = place
    ahead = text.spelled[begins:]
    if ahead and ahead[0] in _OPENS_A_CONDITION:
        return begins, ["condition", "when"] if ahead[0] == "if" and begins == start else ["condition"]
    if ahead and ahead[0] in _OPENS_A_TRIGGER:
        return begins, ["when"]
    stop = next((place for place, piece in enumerate(ahead) if piece in ".;"), len(ahead))
    if ":" in ahead[:stop]:
        return begins, ["when"] if begins == start else ["place", "limit", "cost"]
    return begins, ["effect"]


def _slip(vocabulary: "Vocabulary", text: Text, at: int, typed: str, words: Sequence[Words]) -> str:
    """A hint, if the word is a slip of the finger for one with which the text reads further."""
    known = [name for kind, names in text.names.items() if kind != "self" for name in names.names]
    known += sorted({each for word in words for each in vocabulary.grammar.lexicon(word)})
    near = nearest(typed, [each for each in known if spelling(each) != spelling(typed)])
    if near is None:
        return ""
    start = text.pieces[at].start()
    mended = text.text[:start] + near + text.text[start + len(typed) :]
    if vocabulary.grammar.reads(mended, text.names):
        return (
            f"; the nearest is '{near}', as in {mended!r}"
            if len(mended) < 100
            else f"; the nearest is '{near}'"
        )
    return ""


def _stem(word: str) -> str:
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", word))


def _nearest_phrase(vocabulary: "Vocabulary", text: Text, begins: int, words: Sequence[Words]) -> str | None:
    """The one that shares the most telling words with what was typed, with the numbers and names typed."""
    ahead = text.spelled[begins : begins + _LONGEST_PHRASE]
    places: Sequence[int] = range(
        begins, begins + next((n for n, piece in enumerate(ahead) if piece in MARKS), len(ahead))
    )
    lexicons = [set(map(_stem, vocabulary.grammar.lexicon(word))) for word in words]
    spread = Counter(stem for lexicon in lexicons for stem in lexicon)
    own_name = {
        place for at in places for end, _ in text.values(Name("self"), at) for place in range(at, end)
    }
    places = [place for place in places if place not in own_name]
    typed = {_stem(text.spelled[place]) for place in places}
    slips = {stem: nearest(stem, spread) for stem in typed - spread.keys() if len(stem) > 4}
    typed |= {near for stem, near in slips.items() if near and near[0] == stem[0]}
    first = _stem(text.spelled[places[0]]) if places else ""

    def weight(stem: str) -> float:
        return math.log((len(words) + 1) / (spread[stem] or 1)) * (2 if stem == first else 1)

    candidates = []
    for word, lexicon in zip(words, lexicons, strict=True):
        for way in (way for form in word.word.forms if form.listed for way in vocabulary.spellings(form)):
            if (values := _filled(way, text, places)) is not None:
                phrase = vocabulary.clause(word, values, text.names).text
                printed = {_stem(spelling(each)) for each in phrase.split()}
                shared = sum(map(weight, typed & lexicon)) + sum(
                    0.3 + weight(each) for each in typed & printed
                )
                candidates.append((-shared + sum(0.5 + weight(each) / 4 for each in printed - typed), phrase))
    return min(candidates)[1] if candidates else None


def _filled(way: "Spelling", text: Text, places: Sequence[int]) -> dict[str, int] | None:
    """Each slot's value as typed, or else the plainest. A name is never made up."""
    pieces, values = way.pieces, dict(way.fixed)
    for slot in (piece for piece in pieces if not isinstance(piece, str)):
        typed = [value for place in places for _, value in text.values(slot, place)]
        if typed:
            values[slot.field] = typed[0]
        elif isinstance(slot, Name):
            return None
        elif isinstance(slot, Number):
            digits = (
                int(text.spelled[place])
                for place in places
                if re.fullmatch(r"[+-]?\d{1,6}", text.spelled[place])
            )
            number = next(digits, 1)
            values[slot.field] = min(max(abs(number) if slot.low >= 0 else number, slot.low), slot.high)
        else:
            values[slot.field] = next(iter(slot.values.values()))
    return values
