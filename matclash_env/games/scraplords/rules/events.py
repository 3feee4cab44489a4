"""What a decision leads to, step by step. The narration runs the rules as Python and listens."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from enum import auto

from matclash_env.jit.bits import compiled_as, nothing
from matclash_env.jit.compiling import Code


class Event(Code):
    """The comments name the numbers that come with each."""

    DRAW = 0  # The seat, and the card or NO_CARD.
    NEXT_TURN = auto()  # Its number, and both seats' bounties.
    ABILITY = auto()  # The card, and the ability's row.
    CHAIN_ENDS = auto()
    MOVE = auto()  # The card that an ability moves, and where to.
    SWAP = auto()  # The two cards.
    RETURN = auto()  # The card that an ability returns to its hand, and from where.
    TAKE_BACK = auto()  # The seat, and the card.
    CAPTURE = auto()  # The seat, the enemy, and the captor or NO_CARD.
    CLAIM = auto()  # The face-down card.
    TRAP = auto()  # The trap.
    TRAP_IGNORED = auto()  # The card that ignores one.
    TRAP_FIRST = auto()  # The trap under a defender, and the attacker.
    DISARM = auto()  # The trap, and its square.
    ATTACK_OFF = auto()
    DAMAGE = auto()  # The card, and the damage that stays on it.
    FALL = auto()  # The card that an ability has defeated.
    CLAIM_LOSER = auto()  # The seat, and the defeated card.
    LIE_DOWN = auto()  # The defeated card, and its square.
    THEFT = auto()  # The thief, the card that it would steal or NO_CARD, and the guard or NO_CARD.
    THEFT_STOPPED = auto()  # The thief.
    SCORE = auto()  # The scorer.
    STEAL = auto()  # The seat, and the card.
    BANK = auto()  # The seat, and the card.
    DISCARD = auto()  # The seat, and the card.
    FIND = auto()  # The seat, and the card that it has searched for or NO_CARD.
    DEFEND_GATE = auto()  # The card, its gate, and the thief.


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
