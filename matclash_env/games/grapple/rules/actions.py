"""Every action's slot and name. A slot is a kind of action and a detail: a direction or an amount."""

from enum import auto

import numpy as np

from matclash_env.games.grapple.rules.state import MAX_OPENING, MAX_RAISE, MAX_SPEND, MAX_THROW
from matclash_env.jit.compiling import Code


class Act(Code):
    VERSUS = 0
    WAIT = auto()
    RISE = auto()
    SWAP = auto()
    LET_GO = auto()
    STEP = auto()
    THROW_TO = auto()
    WAGER = auto()
    MATCH = auto()
    HOLD = auto()
    RAISE = auto()
    WITHDRAW = auto()
    HIT = auto()
    STRUGGLE = auto()
    UNHAND = auto()
    POSITION_UP = auto()
    POSITION_DOWN = auto()
    PAIN_SUBMISSION = auto()
    TAKEAWAY = auto()
    MOVE = auto()
    SLEEPER_HOLD = auto()
    RESTRAIN = auto()
    THROW = auto()


# Offsets as (east, north): the eight neighbours clockwise from north, then a throw's farther squares.
_NEIGHBOURS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
_SPAN = range(-MAX_THROW, MAX_THROW + 1)
_OFFSETS = _NEIGHBOURS + [(e, n) for n in reversed(_SPAN) for e in _SPAN if max(abs(e), abs(n)) > 1]
EAST, NORTH = (np.array(axis) for axis in zip(*_OFFSETS, strict=True))
DIRECTIONS = len(_NEIGHBOURS)

# One letter a square: `nne` is two north and one east.
_COMPASS = ["n" * north + "s" * -north + "e" * east + "w" * -east for east, north in _OFFSETS]
_DETAILS = {
    **{act: dict(enumerate(_COMPASS[:DIRECTIONS])) for act in (Act.STEP, Act.WITHDRAW, Act.MOVE)},
    Act.THROW_TO: dict(enumerate(_COMPASS)),
    **{
        act: {amount: str(amount) for amount in range(1, most + 1)}
        for act, most in (
            (Act.WAGER, MAX_OPENING),
            (Act.RAISE, MAX_RAISE),
            (Act.PAIN_SUBMISSION, MAX_SPEND),
            (Act.SLEEPER_HOLD, MAX_SPEND),
        )
    },
}
_SLOTS = [
    (act, detail, f"{act.label}_{word}" if word else act.label)
    for act in Act
    for detail, word in _DETAILS.get(act, {0: ""}).items()
]

ACTIONS = {name: slot for slot, (_, _, name) in enumerate(_SLOTS)}
ACT_OF = np.array([act for act, _, _ in _SLOTS])
DETAIL_OF = np.array([detail for _, detail, _ in _SLOTS])
SLOT = np.searchsorted(ACT_OF, list(Act))
"""Each kind of action's first slot."""
ACTION_SLOTS = 128  # The mask is written 64 at a time.
