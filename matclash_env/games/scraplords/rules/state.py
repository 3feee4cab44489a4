"""The state and the rules of ScrapLords."""

from enum import auto

import numpy as np

from matclash_env.core.pile import MAX_DECK, pile_type
from matclash_env.core.state import LINE, record_type, state_type
from matclash_env.games.scraplords.rules.board import SQUARES
from matclash_env.games.scraplords.rules.cards import KIND_ROOM, MAX_KINDS, MAX_USES
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY
from matclash_env.jit.bits import COUNTS
from matclash_env.jit.compiling import Code

MAX_TURNS = 1000
STEP_LIMIT = 1000 * MAX_TURNS
"""Besides the cards played, a turn takes under 800 steps, even with all the free steps that there can be."""
MAX_CARDS = 2 * MAX_DECK
NO_ABILITY = -1


class Phase(Code):
    """What the seat to move decides."""

    TURN = 0  # A character to order or to activate, a draw, or the end of the turn.
    GATE = auto()  # Where the new character enters.
    FREE_MOVE = auto()  # Its bounty movement, or the steps that an ability gives.
    ORDER = auto()  # What the selected character does.
    TRAP = auto()  # On which side of it the trap goes.
    COMBINE = auto()  # How many actions the attack takes.
    ARM = auto()  # The attack's cards, and its ally.
    DEFEND = auto()
    SWAP = auto()  # With which friend the selected character changes places.


class Ending(Code):
    BOUNTIES = 0
    DECISION = auto()


class Way(Code):
    """How a bounty card came to a Back-Lot. A winning team attack and a capture count as duels."""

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

NUMBERS = record_type(
    ("attack", np.int16, (2,)),  # Outside a duel, and in one.
    ("defense", np.int16, (2,)),
    (
        "first_strike",
        np.int16,
        (2,),
    ),  # It cancels the attacks of neighbours with this defense or less; or -1.
    ("steps", np.int16),  # The moves in a turn that cost no action.
    ("cap", np.int16),  # The most that an attack on it counts, or 0 for no limit.
    ("capture", np.int16),  # It captures enemies whose defense is below this; with 0, none.
)
"""A character's numbers, as printed or as abilities make them."""

HOLDING = record_type(
    ("characters", np.int16),
    ("upgrades", np.int16),
    ("conditions", np.int16),
    ("defense", np.int16),
    ("escapes", np.int16),
)
"""What a card, or a whole hand, could add to a fight."""

_BUSY = (
    ("phase", np.int8),
    ("first", np.int8),
    ("active", np.int8),  # Whose turn it is.
    ("actions_left", np.int8),
    ("free_steps", np.int8),
    ("selected", np.int8),  # The square of the character that acts, or NOWHERE.
    ("has_drawn", np.int8),  # This turn, by an action draw.
    ("has_teamed", np.int8),
    ("is_ending", np.int8),  # The turn's actions are gone, and `waiting` has been filled.
    ("is_stale", np.int8),  # The board or a Back-Lot has changed since `numbers` were worked out.
    ("turn", np.int16),
    ("placing", np.int16),  # The character or trap on its way from the hand to a tile, or NO_CARD.
    ("attack", ATTACK),
    # Sets of squares. The pairs go by owner.
    ("stopped", np.int64),
    ("weakened", np.int64),
    ("waiting", np.int64),  # Characters whose abilities for the end of this turn are still to come.
    ("partners", np.int64),  # Those that the selected character may swap with.
    ("standing", np.int64, (2,)),
    ("fallen", np.int64, (2,)),
    ("trapped", np.int64, (2,)),
    ("hand_size", np.int16, (2,)),
    ("holding", HOLDING, (2,)),
    ("bounties", np.int16, (2,)),
    ("bounty_value", np.int16, (2,)),
    ("best_value", np.int16, (2,)),  # Of one card in the Back-Lot.
    ("fell_short", np.int32, (2,)),  # The defense that a seat lacked when it last lost a character.
    ("drawn_since", np.int16, (2,)),
    ("guards", np.int16, (2,)),  # Back-Lot defenses.
    ("draw_perks", np.int16, (2,)),
    # By square. An entry means something only where the sets above say so.
    ("character", np.uint8, (SQUARES,)),
    ("face_down", np.uint8, (SQUARES,)),
    ("trap", np.uint8, (SQUARES,)),
)
BUSY_BYTES = state_type(*_BUSY).itemsize
"""Every step reads these, and the start of each row at BUSY_OFFSETS."""

STATE = state_type(
    *_BUSY,
    ("_to_line", *state_type(*_BUSY)["_padding"].subdtype),  # type: ignore[misc]
    # By seat, then kind of card.
    ("hand", np.int16, (2, KIND_ROOM)),
    ("shown", np.int16, (2, KIND_ROOM)),  # The part of a hand that both players know.
    ("undrawn", np.int16, (2, KIND_ROOM)),  # What `decks` holds.
    ("back_lot", np.int16, (2, KIND_ROOM)),
    ("discards", np.int16, (2, KIND_ROOM)),
    ("boxed", np.int16, (KIND_ROOM,)),  # Left out of the game by a setup.
    ("decks", pile_type(MAX_DECK), (2,)),
    ("won", np.int16, (2, len(Way))),
    ("conditions", np.int16, (SQUARES,)),  # By square, where `weakened` says so.
    # By square, and only in a deck with abilities.
    ("stepped", np.int8, (SQUARES,)),  # The free steps that the character has had this turn.
    ("numbers", NUMBERS, (SQUARES,)),
)

BUSY_OFFSETS = tuple(
    (offset + seat * part.itemsize // 2) & -LINE
    for part, offset, *_ in (STATE.fields[name] for name in ("hand", "shown", "undrawn", "decks"))  # type: ignore[index]
    for seat in range(2)
)

USE = record_type(
    ("phase", np.int8),  # In which it is played.
    ("ability", np.int8),  # Its row among the card's, or NO_ABILITY for what the card's type does.
)

CARD = record_type(
    ("type", np.int16),
    ("value", np.int16),
    ("range", np.int16),
    ("skills", np.int16),  # As the observation has them.
    ("bonus", np.int16),
    ("first_steps", np.int16),  # The free steps that it is sure to get when activated.
    ("triggers", np.int16),  # A bit for each trigger of its abilities.
    ("action", np.int16),  # The row of the ability that `use_ability` orders, or NO_ABILITY.
    ("uses", USE, (MAX_USES,)),
    ("numbers", NUMBERS),
    ("holding", HOLDING),
    ("tags", np.int64),
)

RULES = record_type(
    ("draft", np.bool_),
    ("owner_may_claim", np.bool_),
    ("scorer_counts", np.bool_),
    ("has_abilities", np.bool_),
    ("bounties_to_win", np.int16),
    ("turn_limit", np.int16),
    ("duel_bonus", np.int16),
    ("first_strike_bonus", np.int16),
    ("kinds", np.int16),
    ("uses", np.int16),  # The most that any card has.
    # Sets of kinds, COUNTS to a word.
    ("playable", np.int64, (len(Phase), MAX_USES, KIND_ROOM // COUNTS)),  # Those with a use in that phase.
    ("lasting", np.int64, (KIND_ROOM // COUNTS,)),  # Those that work from a Back-Lot.
    ("is_bounty", np.int16, (KIND_ROOM,)),
    ("cards", CARD, (MAX_KINDS,)),
    ("deck", np.int16, (KIND_ROOM,)),  # The one that is drafted.
    ("decks", np.int16, (2, KIND_ROOM)),  # The two that are brought instead.
    ("abilities", VOCABULARY.record, (MAX_KINDS,)),
)
