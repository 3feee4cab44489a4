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
MAX_USES = 3
MAX_ORDERS = 2
"""The abilities of a character that its player can call on in one phase."""
MAX_STAT = 99
MAX_VALUE = 9
MAX_BONUS = 20
MAX_RANGE = 5
MAX_FREE_STEPS = MAX_VALUE
ALL_BONUSES = MAX_BONUS * MAX_DECK
"""The most that cards can add to one attack or defense."""
NO_CARD = -1

HAND_SIZE = 5
MAX_COMBINED = 3
"""The most actions in one attack, or that anything costs."""
MAX_ACTIONS_A_TURN = 6

# These make every turn end, whatever the cards say.
MAX_CHAIN = 12
"""The abilities that one move can set off, directly or through others."""
MAX_FREE_USES = 20
"""In one turn: the cards and abilities that take no action outside an attack, and steps that were kept."""
MAX_EXTRA_ACTIONS = 3
MAX_RETRIEVED = 5
"""The cards that leave the discards in one turn."""
MAX_ACTIONS = MAX_ACTIONS_A_TURN + MAX_EXTRA_ACTIONS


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
    HELD_BOUNTY = auto()
    TRAP = auto()


def group_of(*types: Type) -> int:
    return sum(1 << card_type for card_type in types)


CHARACTERS = group_of(Type.CHARACTER)
BOUNTIES = group_of(Type.CHARACTER, Type.BOUNTY_ITEM, Type.HELD_BOUNTY)
NON_BOUNTIES = group_of(*Type) - BOUNTIES
PERKS = group_of(Type.BACK_LOT_DEFENSE, Type.FREE_DRAW, Type.PERK)
HELD = group_of(*Type) - group_of(Type.BOUNTY_ITEM) - PERKS
"""All but the cards that go to the Back-Lot when drawn."""
TRAPS = group_of(Type.STOPPING_TRAP, Type.DEFEATING_TRAP, Type.TRAP)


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
    TEAM = COMBINE + MAX_COMBINED
    STRIKE = TEAM + DIRECTIONS
    STAND = auto()
    STOP = auto()
    RECALL = auto()
    DRAW = auto()
    END_TURN = auto()
    USE_ABILITY = auto()
    USE_SECOND_ABILITY = auto()
    DECLINE = auto()
    FIRST_OPTION = auto()
    SECOND_OPTION = auto()
    CARD = auto()


ACTION_SLOTS = Slot.CARD + MAX_USES * KIND_ROOM
BOARD_ACTIONS = (
    *TILE_NAMES,
    *(direction.label for direction in Direction),
    *(f"duel_{direction.label}" for direction in Direction),
    *(f"attack_{direction.label}" for direction in Direction),
    *(f"spend_{actions}" for actions in range(1, MAX_COMBINED + 1)),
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
