"""The records of all four Mat Clash games: the state, and the rules with their card table."""

from enum import auto
from typing import Any

import numpy as np

from matclash_env.cards.abilities import MAX_ABILITIES
from matclash_env.cards.firings import firing_log
from matclash_env.cards.wrestling import Condition, Effect, Limit, wrestling_vocabulary
from matclash_env.core.pile import MAX_DECK, pile_type
from matclash_env.core.state import record_type, state_type
from matclash_env.jit.compiling import Code
from matclash_env.wrestling.limits import limit_fields
from matclash_env.wrestling.pending import PENDING, USE_COUNTS


class Phase(Code):
    TURN = 0
    ANSWER = auto()
    FOLLOW_UP = auto()
    DISCARD = auto()
    OVER = auto()


class Position(Code):
    """Where a wrestler is. Only cards use the last two."""

    NEUTRAL = 0
    TOP = auto()
    BOTTOM = auto()
    SAME = auto()
    BEFORE = auto()


class Scoring(Code):
    POINTS = 0
    LEVEL = auto()
    STEAL = auto()


class Turn(Code):
    """What a card does to its player's turn."""

    END = 0
    SKIP = auto()
    KEEP = auto()


class Move(Code):
    """The actions that play no card. They come after those that do, and before any that discard one."""

    DRAW = 0
    PASS = auto()
    END_TURN = auto()


class Ending(Code):
    DECISION = 0
    FALL = auto()
    TECH_FALL = auto()
    MAJOR_DECISION = auto()


class Declined(Code):
    """Chances that a wrestler let go by, which hint at the cards that they lack. First, by `Position`."""

    IN_NEUTRAL = 0
    ON_TOP = auto()
    ON_BOTTOM = auto()
    DEFENDING = auto()
    SKIPPING = auto()


class Place(Code):
    """The rows of a state's `counts`. Add a seat to any but `LIVE`."""

    HAND = 0
    SHOWN = 2  # The part of a hand that both wrestlers know.
    PLAYED = 4
    LIVE = 6  # All that is in a hand or in the pile.
    DISCARDED = 7


POSITIONS = (Position.NEUTRAL, Position.TOP, Position.BOTTOM)
_ROW_WORDS = (Effect.DISCARD_FROM_ROW, Effect.DISCARD_FROM_THEIR_ROW, Effect.OPPONENT_DISCARDS_FROM_ROW)
VOCABULARY = wrestling_vocabulary(
    {position.label: position for position in POSITIONS},
    lacks=[
        *((word, "Mat Clash has no periods") for word in (Condition.PERIOD, Limit.PERIOD)),
        *((word, "Mat Clash has no rows") for word in _ROW_WORDS),
    ],
)

widen: Any = np.int64
"""For an unsigned byte that is passed on, so that one compiled form of the next rule serves all callers."""

MAX_KINDS = 64
NO_CARD = MAX_KINDS
"""The card table has a blank row for it."""
WORDS = 3
"""A set of actions is this many words of 64 bits."""
MAX_ACTIONS = 64 * WORDS
MAX_SCORE = 30_000
SPECIALTY_RANK = 100
"""A card of this rank or more does not count in the start draw."""
MAX_RANK = 199
COUNTED_ROWS = Place.DISCARDED + 2
MOVES = len(Move)
CHANCES = len(Declined)
DUAL_BOUTS = 5
TEAM_POINTS = np.array([3, 6, 5, 4])  # By Ending.

PILE = pile_type(MAX_DECK)

STATE = state_type(
    ("bouts_done", np.int8),
    ("team_score", np.int16, (2,)),
    ("phase", np.uint8),
    ("first", np.int8),
    ("top", np.int8),
    ("attack", np.uint8),  # The open card or the unanswered threat, or NO_CARD.
    ("attacker", np.int8),
    ("if_stopped", np.int8),  # Where the attacker then is.
    ("passes", np.int8),
    ("transition_by", np.int8),  # Folkstyle: who started the transition that is running.
    ("last_scorer", np.int8),
    ("bout_winner", np.int8),
    ("bout_how", np.int8),
    ("next_phase", np.int8),  # With `next_seat`: the decision that waits for the discards.
    ("next_seat", np.int8),
    ("pin_banned", np.int16, (2,)),
    ("loses_turn", np.int16, (2,)),
    ("plays_again", np.int16, (2,)),
    ("overtime", np.int8, (2,)),  # The cards that decided it, or NO_CARD.
    ("attack_points", np.int16),
    ("transitions", np.int16),
    ("biggest_move", np.int16, (2,)),
    ("score", np.int16, (2,)),
    ("draws_left", np.int16, (2,)),
    ("hand_size", np.int16, (2,)),
    ("to_discard", np.int16, (2,)),
    ("takes_turn", np.int8, (2,)),  # As soon as their threat is answered.
    ("plays_later", np.int8, (2,)),  # It becomes `plays_again` when the action is done.
    ("returnable", np.uint8),  # The card whose abilities are firing, until it returns; for a Wild, the Wild.
    ("returnable_attack", np.uint8),  # The same for `attack`.
    *PENDING,
    ("fired", firing_log(3 * MAX_ABILITIES)),  # Those of an attack, of a card and of a Wild.
    ("declined", np.int16, (2, 2 * CHANCES)),  # A flag for each chance, then the cards drawn since each.
    ("held", np.int64, (2, WORDS)),  # The actions for which each hand has the card.
    # A row of `r.kinds` counts for each Place in use, then the pile: packed, so a step reads few lines.
    ("counts", np.int16, (COUNTED_ROWS * MAX_KINDS + PILE.itemsize // 2,)),
    ("results", np.int16, (DUAL_BOUTS + 1, 4)),  # Each finished bout's winner, Ending and scores.
    USE_COUNTS,
)

CARD = record_type(
    ("points", np.int16),
    ("scoring", np.int8),
    ("rank", np.int16),
    ("gives", np.int8),
    ("draws", np.int8),
    ("after", np.int8),
    ("if_stopped", np.int8),
    ("turn", np.int8),
    ("threat", np.bool_),
    ("is_attack", np.bool_),
    ("stalls", np.bool_),
    ("triggers", np.uint8),  # A bit for each trigger of its abilities.
    ("role", np.uint8),  # This and the rest are the heuristic's.
    ("merit", np.int8),
    ("takes_down", np.bool_),
)

RULES = record_type(
    ("freestyle", np.bool_),
    ("dual", np.bool_),
    ("must_play", np.bool_),
    ("skip_threats", np.bool_),
    ("tech_fall_ends_bout", np.bool_),
    ("clone_negates", np.bool_),
    ("has_abilities", np.bool_),
    ("has_discards", np.bool_),  # That a wrestler chooses.
    ("has_discard_piles", np.bool_),
    ("has_extra_turns", np.bool_),
    ("has_turns_at_once", np.bool_),
    ("changes_turns", np.bool_),  # Either of the last two.
    ("has_later_draws", np.bool_),
    ("has_bonuses", np.bool_),
    ("hand_size", np.int16),
    ("draws", np.int16),
    ("pin_after", np.int16),
    ("major_margin", np.int16),
    ("tech_fall_margin", np.int16),
    ("highest_score", np.int32),  # This and the next are only bounds for the observation.
    ("biggest_move", np.int32),
    ("kinds", np.int64),
    ("plays", np.int64),  # How many actions play a card.
    ("words", np.int64),  # How many words the actions fill.
    ("pile_start", np.int64),  # In a state's `counts`.
    ("cards", CARD, (MAX_KINDS + 1,)),
    ("counts_as", np.uint8, (MAX_ACTIONS,)),  # By action. It differs from `spent` for a Wild.
    ("spent", np.uint8, (MAX_ACTIONS,)),
    # Sets of actions.
    ("always_held", np.int64, (WORDS,)),
    ("spending", np.int64, (MAX_KINDS, WORDS)),
    ("forced", np.int64, (WORDS,)),
    ("by_occasion", np.int64, (WORDS, Phase.OVER, MAX_KINDS + 1)),  # By phase and attack.
    ("by_standing", np.int64, (WORDS, 4 * len(POSITIONS))),  # By position, may pin and may draw.
    ("stops", np.int8, (MAX_KINDS + 1, MAX_ACTIONS)),  # By attack and action.
    ("stopped_by", np.int8, (MAX_KINDS, MAX_KINDS)),  # By attack and the card that is spent.
    ("deck", np.int16, (MAX_KINDS,)),
    ("full_pile", PILE),
    *limit_fields(MAX_KINDS),
    ("abilities", VOCABULARY.record, (MAX_KINDS,)),
)
