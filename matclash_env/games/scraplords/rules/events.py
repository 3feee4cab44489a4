"""What a decision leads to, step by step. The narration runs the rules as Python and listens."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from enum import auto

from matclash_env.jit.bits import compiled_as, nothing
from matclash_env.jit.compiling import Code


class Event(Code):
    """Each befalls the player whose turn it is. The comments name the numbers that come with it."""

    DRAW = 0  # The card, or NO_CARD.
    ABILITY = auto()  # The card, and the ability's row.
    MOVE = auto()  # The card that an ability moves, and where to.
    RETURN = auto()  # The card that an ability returns to its hand, and from where.
    CAPTURE = auto()  # The enemy.
    CLAIM = auto()  # The face-down card.
    TRAP = auto()  # The trap.
    SCORE = auto()  # The scorer, the card that it would steal or NO_CARD, and the guard or NO_CARD.
    NEXT_TURN = auto()  # Both seats' bounties.


Noted = tuple[Event, list[int]]
_heard: ContextVar[list[Noted] | None] = ContextVar("heard", default=None)


@compiled_as(nothing)
def note(event: Event, *numbers: int) -> None:
    if (heard := _heard.get()) is not None:
        heard.append((event, [int(number) for number in numbers]))


@contextlib.contextmanager
def listening() -> Iterator[list[Noted]]:
    heard: list[Noted] = []
    token = _heard.set(heard)
    try:
        yield heard
    finally:
        _heard.reset(token)
