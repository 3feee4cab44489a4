"""The types of card, and the slots of the actions."""

from enum import auto

from matclash_env.core.pile import MAX_DECK
from matclash_env.core.state import Record
from matclash_env.games.scraplords.rules.board import DIRECTIONS, TILE_NAMES, TILES, Direction
from matclash_env.jit.bits import COUNTS
from matclash_env.jit.compiling import Code, rule

MAX_KINDS = 150
KIND_ROOM = -(-MAX_KINDS // COUNTS) * COUNTS
"""The length of a row by kind of card, which is read COUNTS at a time."""
MAX_USES = 2
MAX_STAT = 99
MAX_VALUE = 9
MAX_BONUS = 20
MAX_RANGE = 5
MAX_FREE_STEPS = MAX_VALUE
ALL_BONUSES = MAX_BONUS * MAX_DECK
"""The most that cards can add to one attack or defense."""
NO_CARD = -1

HAND_SIZE = 5
ACTIONS_A_TURN = 3


class Type(Code):
    CHARACTER = 0
    BOUNTY_ITEM = auto()
    BACK_LOT_DEFENSE = auto()
    FREE_DRAW = auto()
    ATTACK_UPGRADE = auto()
    DEFENSE_UPGRADE = auto()
    CONDITION = auto()
    STOPPING_TRAP = auto()
    DEFEATING_TRAP = auto()
    TELE_PORTAL = auto()
    BARGAINING_CHIP = auto()
    PERK = auto()
    USABLE_ITEM = auto()


def _group(*types: Type) -> int:
    return sum(1 << card_type for card_type in types)


CHARACTERS = _group(Type.CHARACTER)
BOUNTIES = _group(Type.CHARACTER, Type.BOUNTY_ITEM)
NON_BOUNTIES = _group(*Type) - BOUNTIES
HELD = _group(*Type) - _group(Type.BOUNTY_ITEM, Type.BACK_LOT_DEFENSE, Type.FREE_DRAW, Type.PERK)
"""All but the cards that go to the Back-Lot when drawn."""
TRAPS = _group(Type.STOPPING_TRAP, Type.DEFEATING_TRAP)


@rule
def is_among(r: Record, card: int, group: int) -> bool:
    return bool(group >> r.cards[card].type & 1)


class Slot(Code):
    """An action's slot, or the first of a run: by tile, direction, number of actions, or use and card."""

    TILE = 0
    STEP = TILE + TILES
    DUEL = STEP + DIRECTIONS
    ATTACK = DUEL + DIRECTIONS
    COMBINE = ATTACK + DIRECTIONS
    TEAM = COMBINE + ACTIONS_A_TURN
    STRIKE = TEAM + DIRECTIONS
    STAND = auto()
    STOP = auto()
    RECALL = auto()
    DRAW = auto()
    END_TURN = auto()
    USE_ABILITY = auto()
    CARD = auto()


ACTION_SLOTS = Slot.CARD + MAX_USES * KIND_ROOM
BOARD_ACTIONS = (
    *TILE_NAMES,
    *(direction.label for direction in Direction),
    *(f"duel_{direction.label}" for direction in Direction),
    *(f"attack_{direction.label}" for direction in Direction),
    *(f"spend_{actions}" for actions in range(1, ACTIONS_A_TURN + 1)),
    *(f"team_{direction.label}" for direction in Direction),
    *(Slot(slot).label for slot in range(Slot.STRIKE, Slot.USE_ABILITY)),
)
"""The names of the slots that every deck has."""


@rule
def card_slot(card: int, use: int) -> int:
    return Slot.CARD + use * KIND_ROOM + card


@rule
def card_and_use(slot: int) -> tuple[int, int]:
    return (slot - Slot.CARD) % KIND_ROOM, (slot - Slot.CARD) // KIND_ROOM
