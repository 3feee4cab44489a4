"""The state and the rules of ScrapLords."""

from enum import auto

import numpy as np

from matclash_env.core.pile import MAX_DECK, pile_type
from matclash_env.core.state import record_type, state_type
from matclash_env.games.scraplords.rules.board import SQUARES
from matclash_env.games.scraplords.rules.cards import MAX_KINDS, TYPES
from matclash_env.jit.compiling import Code

# A turn takes under 40 steps besides the cards played, so this keeps far from the step limit.
MAX_TURNS = 1000
MAX_CARDS = 2 * MAX_DECK


class Phase(Code):
    """What the seat to move decides."""

    TURN = 0  # A character to order or to activate, a draw, or the end of the turn.
    GATE = auto()  # Where the new character enters.
    FREE_MOVE = auto()  # Its bounty movement.
    ORDER = auto()  # What the selected character does.
    TRAP = auto()  # On which side of it the trap goes.
    COMBINE = auto()  # How many actions the attack takes.
    ARM = auto()  # The attack's cards, and its ally.
    DEFEND = auto()


class Ending(Code):
    BOUNTIES = 0
    DECISION = auto()


class Way(Code):
    """How a bounty card came to a Back-Lot. A winning team attack counts as a duel."""

    DUEL = 0
    CLAIM = auto()
    GATE = auto()
    THEFT = auto()
    ITEM = auto()


ATTACK = record_type(
    ("target", np.int8),
    ("direction", np.int8),
    ("duel", np.int8),
    ("actions", np.int8),
    ("ally", np.int8),
    ("upgrades", np.int32),
    ("defense_upgrades", np.int32),
)

STATE = state_type(
    ("phase", np.int8),
    ("first", np.int8),
    ("active", np.int8),  # Whose turn it is.
    ("actions_left", np.int8),
    ("free_steps", np.int8),
    ("selected", np.int8),  # The square of the character that acts, or NOWHERE.
    ("has_drawn", np.int8),  # This turn, by an action draw.
    ("has_teamed", np.int8),
    ("turn", np.int16),
    ("placing", np.int16),  # The character or trap on its way from the hand to a tile, or NO_CARD.
    ("attack", ATTACK),
    # Sets of squares. The pairs go by owner.
    ("stopped", np.int64),
    ("standing", np.int64, (2,)),
    ("fallen", np.int64, (2,)),
    ("trapped", np.int64, (2,)),
    ("hand_size", np.int16, (2,)),
    ("bounties", np.int16, (2,)),
    ("bounty_value", np.int16, (2,)),
    ("fell_short", np.int32, (2,)),  # The defense that a seat lacked when it last lost a character.
    ("drawn_since", np.int16, (2,)),
    ("won", np.int16, (2, len(Way))),
    ("perks", np.int16, (2, TYPES)),
    # By square. An entry means something only where the sets above say so.
    ("character", np.uint8, (SQUARES,)),
    ("face_down", np.uint8, (SQUARES,)),
    ("trap", np.uint8, (SQUARES,)),
    ("weakened", np.int16, (SQUARES,)),
    # By kind of card, then seat, so that the kinds in use lie together.
    ("hand", np.int16, (MAX_KINDS, 2)),
    ("shown", np.int16, (MAX_KINDS, 2)),  # The part of a hand that both players know.
    ("undrawn", np.int16, (MAX_KINDS, 2)),  # What `decks` holds.
    ("back_lot", np.int16, (MAX_KINDS, 2)),
    ("discards", np.int16, (MAX_KINDS, 2)),
    ("boxed", np.int16, (MAX_KINDS,)),  # Left out of the game by a setup.
    ("decks", pile_type(MAX_DECK), (2,)),
)

CARD = record_type(
    ("type", np.int16),
    ("attack", np.int16),
    ("defense", np.int16),
    ("value", np.int16),
    ("range", np.int16),
    ("first_strike", np.int16),
    ("bonus", np.int16),
)

RULES = record_type(
    ("draft", np.bool_),
    ("owner_may_claim", np.bool_),
    ("scorer_counts", np.bool_),
    ("bounties_to_win", np.int16),
    ("turn_limit", np.int16),
    ("duel_bonus", np.int16),
    ("first_strike_bonus", np.int16),
    ("kinds", np.int16),
    ("cards", CARD, (MAX_KINDS,)),
    ("deck", np.int16, (MAX_KINDS,)),  # The one that is drafted.
    ("decks", np.int16, (MAX_KINDS, 2)),  # The two that are brought instead.
)
