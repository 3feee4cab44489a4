"""The actions and their names, which follow from the cards."""

from collections.abc import Iterator, Sequence
from enum import auto
from typing import NamedTuple

from matclash_env.games.scuffle.rules.cards import NO_CARD, CardType, Colour, Position
from matclash_env.jit.compiling import Code


class Verb(Code):
    """Those up to DISCARD take a card from the hand. The first five play it, in the order of CardType."""

    LAY = 0
    ATTACK = auto()
    CHARGE = auto()
    CONDUCT = auto()
    END_PERIOD = auto()
    DEFEND = auto()
    DISCARD = auto()
    CHOOSE = auto()
    READY = auto()
    LET_SCORE = auto()
    PASS = auto()
    DISCARD_FROM_ROW = auto()


class Move(NamedTuple):
    verb: Verb
    card: int = NO_CARD
    detail: int = 0
    """The colour under an infraction or to discard from a row, or the position that is chosen."""


def named_moves(
    names: Sequence[str], types: Sequence[CardType], has_row_discards: bool
) -> Iterator[tuple[str, Move]]:
    """In the order of the action space."""
    for card, name in enumerate(names):
        if types[card] == CardType.INFRACTION:
            yield from ((f"{name}_on_{colour.label}", Move(Verb.CHARGE, card, colour)) for colour in Colour)
        else:
            yield name, Move(Verb(types[card]), card)
    for card, name in enumerate(names):
        if types[card] == CardType.ACTION:
            yield f"defend_{name}", Move(Verb.DEFEND, card)
    yield from ((f"discard_{name}", Move(Verb.DISCARD, card)) for card, name in enumerate(names))
    yield from ((f"choose_{position.label}", Move(Verb.CHOOSE, NO_CARD, position)) for position in Position)
    yield from ((verb.label, Move(verb)) for verb in (Verb.READY, Verb.LET_SCORE, Verb.PASS))
    if has_row_discards:
        for colour in Colour:
            yield f"discard_row_{colour.label}", Move(Verb.DISCARD_FROM_ROW, NO_CARD, colour)
