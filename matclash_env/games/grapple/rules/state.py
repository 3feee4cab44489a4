"""The state and the rules of a duel, and the limits that their sizes set."""

from enum import auto

import numpy as np

from matclash_env.core.state import record_type, state_type
from matclash_env.jit.compiling import Code


class Phase(Code):
    ROUND = 0
    WAGER = auto()
    ANSWER = auto()
    BET = auto()
    RESULT = auto()


class Street(Code):
    DEAL = 0
    FLOP = auto()
    TURN = auto()
    RIVER = auto()


class Ending(Code):
    PASS_OUT = 0
    RESTRAINED = auto()
    FALL = auto()
    DECISION = auto()


class Pool(Code):
    BLOOD = 0
    SWEAT = auto()
    TEARS = auto()


class Skill(Code):
    """The printed levels. A config's own follow them."""

    LOW = 0
    MID = auto()
    HIGH = auto()
    EXPERT = auto()


class Posture(Code):
    STANDING = 0
    KNEELING = auto()
    GROUND = auto()


class Tier(Code):
    BASIC = 0
    STANDARD = auto()
    ENHANCED = auto()
    CATASTROPHIC = auto()


class Stage(Code):
    NEUTRAL = 0
    PUT_OVER = auto()
    HELD = auto()
    PINNED = auto()


POOLS, SKILLS, TIERS = len(Pool), len(Skill), len(Tier)
BOARD_SIZES = np.array([0, 3, 4, 5])  # By Street.
BOARD = 5
NO_ITEM = -1  # As an index of a table by item, it finds the last row.
DRAWN = -2
RATE_UNIT = 100  # Rates are whole hundredths, so that rounding down is exact.

MAX_POOL = 999
MAX_ROUNDS = 1000
MAX_GRID = 26
MAX_SKILL_CARDS = 5
MAX_REACH = 5
MAX_FACE_UP = MAX_SKILL_CARDS + MAX_REACH
MAX_OPENING = 5
MAX_RAISE = 3
MAX_WAGER = MAX_OPENING + 4 * MAX_RAISE
MAX_SPEND = 8
MAX_THROW = 2
MAX_CHOICES = 20
MAX_DEALS = 8
MAX_SKILLS = 16
MAX_WEAPONS = 32
FIRST_WEAPON = MAX_REACH + 1  # An item below it is its reach, and nothing more.
_ITEMS = FIRST_WEAPON + MAX_WEAPONS + 1

VERSUS = record_type(
    ("hidden", np.int64, (2,)),
    ("face_up", np.int64, (2,)),
    ("shared", np.int64),  # The part of the board that has been turned.
    ("board", np.int8, (BOARD,)),
    ("street", np.int8),
    ("attacker", np.int8),
    ("bettor", np.int8),  # Who holds or raises next, or whose bet awaits its answer.
    ("wager", np.int8),  # What both have matched.
    ("to_match", np.int8),
    ("bets", np.int8, (2, Street.RIVER)),  # What each added to the wager on each street.
    ("held_pinned", np.int8),  # Who held Pinned as the Versus began.
    ("withdrawn", np.int8),
    ("winner", np.int8),
    ("earned", np.int8),  # The progression after the winner's move.
)

# The cards that a setup names for the first few Versus, padded with NO_CARD.
SCRIPT = record_type(
    ("deals", np.int8),
    ("hidden", np.int8, (MAX_DEALS, 2, MAX_SKILL_CARDS)),
    ("face_up", np.int8, (MAX_DEALS, 2, MAX_FACE_UP)),
    ("board", np.int8, (MAX_DEALS, BOARD)),
)

_FIGHTERS = (
    ("pools", np.int16, (2, POOLS)),
    ("skill", np.int8, (2,)),
    ("ally", np.int8, (2,)),
    ("in_hand", np.int8, (2,)),
    ("kept", np.int8, (2,)),
    ("posture", np.int8, (2,)),
    ("column", np.int8, (2,)),
    ("row", np.int8, (2,)),
)

STATE = state_type(
    ("phase", np.uint8),
    ("first", np.int8),
    ("turn", np.int8),  # Whose round it is.
    ("wrestling", np.int8),
    ("progression", np.int8),  # Player 0's stage, or minus player 1's.
    ("pinned_by", np.int8),
    ("pinned_rounds", np.int16),
    ("round_number", np.int16),
    ("deals", np.int16),
    ("throw_round", np.int16, (2,)),  # The round in which each may take an earned throw.
    ("loses_round", np.int8, (2,)),
    *_FIGHTERS,
    ("versus", VERSUS),
    ("script", SCRIPT),
)

_CHOICES = record_type(("count", np.int8), ("values", np.int8, (MAX_CHOICES,)))

RULES = record_type(
    ("start", record_type(*_FIGHTERS)),  # DRAWN where chance decides.
    ("skill_choices", _CHOICES),
    ("ally_choices", _CHOICES),
    ("item_choices", _CHOICES),
    ("full_pools", np.int16, (POOLS,)),
    ("hidden_cards", np.int8, (MAX_SKILLS,)),
    ("face_up_cards", np.int8, (MAX_SKILLS,)),
    ("buy_in", np.int16, (MAX_SKILLS,)),
    ("pain_rate", np.int16, (MAX_SKILLS,)),
    ("sleeper_rate", np.int16, (MAX_SKILLS,)),
    ("tier_of_wager", np.int8, (MAX_WAGER + 1,)),
    ("tier_move", np.int8, (TIERS,)),
    ("columns", np.int8),
    ("rows", np.int8),
    ("opening_limit", np.int8),
    ("raise_limit", np.int8),
    ("spend_limit", np.int8),
    ("throw_range", np.int8),
    ("throw_hit", np.int8),
    ("assisted_throw_hit", np.int8),
    ("hit_moves_progression", np.bool_),
    ("ties_go_to_second", np.bool_),
    ("pin_rounds", np.int16),
    ("round_limit", np.int16),
    ("has_weapons", np.bool_),
    ("own_skills", np.int8),
    ("column_room", np.int32, (MAX_GRID,)),  # A bit for each offset that stays on the grid.
    ("row_room", np.int32, (MAX_GRID,)),
    ("reach", np.int8, (_ITEMS,)),
    ("hits", np.int16, (_ITEMS, TIERS, POOLS)),
)
