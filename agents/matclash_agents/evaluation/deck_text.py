"""A deck list as players paste it: a card on each line, among headings and comments."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from matclash_env.cards.sheets.cells import heads_a_sideboard, heads_the_deck
from matclash_env.errors import MAX_MISTAKES, InputError, listed_mistakes, quoted, warn
from matclash_env.files.names import Names, nearest

MAX_LINES = 5_000
_LONGEST_LINE = 200
_TIMES = "[xX\u00d7*]"
_COUNTED = [
    re.compile(form)
    for form in (
        rf"(?P<count>\d{{1,9}}) ?{_TIMES} ?(?P<name>.+)",
        rf"{_TIMES}?(?P<count>\d{{1,9}})[\s,;|:]+(?:- )?(?P<name>.+)",
        rf"(?P<name>.+?)(?:[\s,;|:=]+|\s[-\u2013\u2014]\s){_TIMES}? ?(?P<count>\d{{1,9}})[xX]?",
        rf"(?P<name>.+?)\s*[(\[]{_TIMES}?(?P<count>\d{{1,9}})(?:{_TIMES}| cards?)?[)\]]:?",
    )
]
_COMMENT = re.compile(r"(^#|\s#(?!\d)|(^|\s)//).*")  # `Goon #2` is a name.
_BULLET = re.compile(r"^[-*\u2022]\s+")
_PRINTING = re.compile(r"\s+[(\[][A-Za-z][\w -]{1,20}[)\]]( \d+)?$")
_SIDEBOARD_LINE = re.compile(r"(?i)SB:\s*\d")
_TOTAL = re.compile(r"(?i)(grand |deck )?(total|size|cards)( cards| count)?|cards (in all|total)")
_NO_CONTENT = re.compile(r"[\W_]*|format: *1|```\w*")


@dataclass
class _Heading:
    """A line that names no card. With a number, it is a heading only if the cards under it add up to that."""

    number: int
    text: str
    name: str
    count: int | None
    copies: int = 0
    lines: int = 0
    is_over_cards: bool = False
    """Any follow it, perhaps under another heading."""


def read_deck_text(text: str, cards: Names, source: str) -> dict[str, int]:
    """The copies of each card. Lines that are not used are named in a warning."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > MAX_LINES:
        raise InputError(f"{source}: holds more than the limit of {MAX_LINES:,} lines")
    deck, headings, set_aside = Counter[str](), list[_Heading](), list[int]()
    in_sideboard, forms = False, set[str]()
    for number, whole in lines:
        line = _BULLET.sub("", whole[:_LONGEST_LINE]).rstrip(",;|\t")
        bare = _COMMENT.sub("", line).strip()
        card = _card_on(bare and line, cards) or _card_on(bare, cards)
        if card is None and (heads_a_sideboard(line) or heads_a_sideboard(bare)):
            in_sideboard = True
        elif card is None and (heads_the_deck(line) or heads_the_deck(bare)):
            in_sideboard = False
        elif _NO_CONTENT.fullmatch(bare):
            continue
        elif in_sideboard or _SIDEBOARD_LINE.match(bare):
            set_aside.append(number)
        elif card is None:
            name, count = next(_readings(bare), (bare, None))
            headings.append(_Heading(number, bare, name, count))
        else:
            deck[card[0]] += 1 if card[1] is None else card[1]
            forms.add("no count" if card[1] is None else _form(bare))
            if headings:
                headings[-1].lines += 1
                headings[-1].copies += 1 if card[1] is None else card[1]
    last = max((index for index, heading in enumerate(headings) if heading.lines), default=-1)
    for heading in headings[: last + 1]:
        heading.is_over_cards = True
    mistakes = [
        f"line {heading.number}: {problem}"
        for heading in headings[: 4 * MAX_MISTAKES]
        if (problem := _problem(heading, cards, deck.total(), forms))
    ]
    if mistakes or len(headings) > 4 * MAX_MISTAKES:
        raise InputError(listed_mistakes(source, mistakes or ["most of its lines name no card"]))
    if headings:
        listed = "; ".join(f"line {heading.number} ({quoted(heading.text)})" for heading in headings[:12])
        warn(f"{source}: lines that are taken for headings: {listed}{'; ...' if headings[12:] else ''}")
    if set_aside:
        warn(f"{source}: the sideboard stays out: lines {set_aside[0]} to {set_aside[-1]}")
    return dict(deck)


def _readings(line: str) -> Iterator[tuple[str, int]]:
    for form in _COUNTED:
        if found := form.fullmatch(line):
            yield found["name"].strip(), int(found["count"])


def _card_on(line: str, cards: Names) -> tuple[str, int | None] | None:
    """The card, and its count if the line has one. A name may itself end in a number, as `Bolts 2` does."""
    if not line:
        return None
    counted = [*_readings(line), *_readings(_PRINTING.sub("", line))]
    whole = [(line, None)]
    is_plainly_counted = re.search(rf"[:,;|\t=(]\s*\d+\)?$|\s{_TIMES} ?\d+$", line)
    for name, count in (*counted, *whole) if is_plainly_counted else (*whole, *counted):
        if card := cards.find(name):
            return card, count
    return None


def _problem(heading: _Heading, cards: Names, size: int, forms: set[str]) -> str | None:
    """Why a line that names no card cannot be taken for a heading or a total either."""
    name = heading.name.strip("\"' ")
    unknown = f"unknown card {quoted(name)}{cards.hint(name, with_choices=False)}"
    if heading.count is None:
        is_marked = heading.text.endswith(":") or not heading.text[0].isalnum()
        start = re.sub(r"[\d\W]", "", name.partition(":")[0])
        if re.search(r"\d|: *\S", name) and nearest(start, cards.names):
            return f"expected a card and a whole number of copies, but found {quoted(heading.text)}"
        is_unlike_a_card = bool(forms - {"no count"}) and not nearest(name, cards.names)
        return None if is_marked or (is_unlike_a_card and heading.is_over_cards) else unknown
    if _TOTAL.fullmatch(name):
        return (
            None
            if heading.count in (size, heading.copies)
            else f"it says {heading.count}, but the list has {size} cards"
        )
    form = _form(heading.text)
    if not heading.lines or form == "count first":
        return unknown
    if heading.count not in (heading.copies, size):
        if form in forms:
            return unknown
        return f"{unknown}. As a heading, it says {heading.count}, but {heading.copies} cards follow it"
    # A line that is written as the cards are may be a card that happens to have the next one's count.
    return None if form not in forms or (form == "brackets" and heading.lines > 1) else unknown


def _form(line: str) -> str:
    if re.match(rf"{_TIMES}?\d", line):
        return "count first"
    return "brackets" if line.rstrip(":").endswith((")", "]")) else "count last"
