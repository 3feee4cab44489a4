"""What a cell's text is, as people type it."""

import re

from matclash_env.files.grids import Unreadable

NOTHING = re.compile(r"(?i)[-\u2010-\u2015\u2212]{1,3}|n/a")
ZERO = re.compile(r"(?i)0([.,]0+)?|false|no|n")
_NUMBER = re.compile(r"(?i)[+-]?\d{1,9}([.,]\d{1,15})?%?|[x\u00d7] ?\d{1,9}|\d{1,9} ?[x\u00d7]")
_WHOLE = re.compile(r"(?i)[+x\u00d7]? ?(\d{1,9})([.,]0+| ?[x\u00d7])?")
# A sheet or a heading that is called so may hold cards that are not in the game.
_DRAFT = re.compile(
    r"(?i)(?<![a-z])(old|drafts?|ideas?|cut|backup|bak|copy|archived?|wip|todo|unused|removed|retired|"
    r"deprecated|rejected|graveyard|previous|future|maybe|later)(?![a-z])"
)
_OUT = re.compile(r"(?i)cut|out|off|removed|retired|rejected|dropped|banned|deleted|inactive|disabled|\u2610")
_SIDEBOARD = re.compile(r"(?i)\W*(side[ _-]?(board|deck)?|maybe[ _-]?board|sb)(\W+\d+( cards?)?)?\W*")
_MAIN_DECK = re.compile(r"(?i)\W*(main[ _-]?(board|deck)?|deck[ _-]?(list)?)(\W+\d+( cards?)?)?\W*")


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def is_figure(text: str) -> bool:
    """A number, or what a sheet has where one failed or is missing."""
    return isinstance(text, Unreadable) or is_number(text) or bool(NOTHING.fullmatch(text))


def whole_in(text: str) -> int | None:
    """From `2`, `2.0`, `x2` or `2x`."""
    found = _WHOLE.fullmatch(text)
    return int(found[1]) if found else None


def with_decimal_dot(text: str) -> str:
    return re.sub(r"^([+-]?\d+),(\d+)$", r"\1.\2", text)


def are_numbers(texts: list[str]) -> bool:
    filled = [text for text in texts if not NOTHING.fullmatch(text)]
    return bool(filled) and 3 * sum(map(is_number, filled)) >= 2 * len(filled)


def says_no(text: str) -> bool:
    """Of a cell that tells whether its row is in the game."""
    return bool(ZERO.fullmatch(text) or _OUT.fullmatch(text))


def sounds_like_a_draft(title: str) -> bool:
    return bool(_DRAFT.search(title[:100]))


def heads_a_sideboard(text: str) -> bool:
    return len(text) < 60 and bool(_SIDEBOARD.fullmatch(text))


def heads_the_deck(text: str) -> bool:
    return len(text) < 60 and bool(_MAIN_DECK.fullmatch(text))
