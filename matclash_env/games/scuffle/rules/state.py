"""The state and the rules of a SCUFFLE! match."""

from enum import auto

import numpy as np

from matclash_env.cards.abilities import MAX_ABILITIES
from matclash_env.cards.firings import firing_log
from matclash_env.cards.wrestling import OVERTIME
from matclash_env.core.pile import MAX_DECK, pile_type
from matclash_env.core.state import Array, Record, record_type, state_type
from matclash_env.games.scuffle.rules.cards import (
    CHARTS,
    COLOURS,
    MAX_CHART_STEPS,
    MAX_KINDS,
    MAX_POINTS,
    POSITIONS,
    WORDS,
)
from matclash_env.jit.bits import WORD
from matclash_env.jit.compiling import Code
from matclash_env.wrestling.conditions import Facts
from matclash_env.wrestling.limits import limit_fields
from matclash_env.wrestling.pending import PENDING, USE_COUNTS

USUAL_HAND = 7
ROW_SIZE = 3
LAST_PERIOD = OVERTIME - 1
TECH_FALL_LEAD = 15

MAX_HAND = 20  # Only abilities take a hand past the option `hand_size`.
MAX_PERIOD_TURNS = 500
MAX_SETUP_SCORE = 1000
MAX_SCORE = MAX_SETUP_SCORE + MAX_POINTS * MAX_DECK // 2  # A printed score takes two cards out of play.
ACTION_WORDS = ((COLOURS + 1) * MAX_KINDS + POSITIONS + 3 + COLOURS) // WORD + 1
MAX_ACTIONS = ACTION_WORDS * WORD
OBSTACLE_PARTS, PART_BITS = 3, 7
"""A set of obstacles is looked up in parts, which keeps the table small."""
BLOCK = 16
"""A reshuffle writes this many cards at a time, so the pile has that much to spare."""
EMPTY = MAX_KINDS
"""In the unused places of a hand. Tables that a whole hand is looked up in have zeros for it."""


class Phase(Code):
    LAY = 0
    CHOICE = auto()
    TURN = auto()
    DEFENCE = auto()
    DISCARD = auto()
    ROW_DISCARD = auto()


class Ending(Code):
    DECISION = 0
    FALL = auto()
    TECH_FALL = auto()
    DISQUALIFICATION = auto()
    DRAW = auto()


class Place(Code):
    """Where cards are counted by kind."""

    FACE_DOWN = 0  # In the pile or in a hand.
    DISCARDS = 1
    BOARD = 2  # Player 0's, and then player 1's.


# What both players see of each. It is copied straight into the observation's fields of these names.
SIDES = record_type(
    ("rows", np.int16, (2, COLOURS)),
    ("infractions", np.int16, (2, CHARTS)),  # By the player who is charged with them.
    ("next_points", np.int16, (2, CHARTS)),
    ("next_disqualifies", np.int16, (2, CHARTS)),
    ("let_score", np.int16, (2, COLOURS)),  # Did not defend with this colour since the deal.
    ("drawn_since", np.int16, (2, COLOURS)),
    ("discard_run", np.int16, (2,)),
)

STATE = state_type(
    ("phase", np.uint8),
    ("period", np.uint8),
    ("dealer", np.int8),
    ("first_dealer", np.int8),
    ("top", np.int8),
    ("attack", np.int8),  # The scoring card that awaits a defence, or NO_CARD.
    ("under_attack", np.int8),  # The action card that it lies on.
    ("up_next", np.int8),  # Who defends, or is due a turn, once the move is complete.
    ("plays_again", np.int8),
    ("hand_size", np.int8, (2,)),
    ("hand", np.uint8, (2, MAX_HAND)),
    ("known", np.int8, (2,)),  # The first so many cards of a hand are known to both players.
    ("row_size", np.int8, (2,)),
    ("row", np.uint8, (2, ROW_SIZE)),
    ("row_colours", np.int8, (2,)),  # A bit for each that is in the row.
    ("to_draw", np.int8, (2,)),
    ("to_discard", np.int8, (2,)),
    ("loses_turn", np.int8, (2,)),
    ("attack_bonus", np.int16),  # What abilities add to the points of `attack`.
    ("turns", np.int16),
    ("reshuffles", np.int16),  # For the narration, which asks only whether it changed.
    ("score", np.int16, (2,)),
    ("sides", SIDES),
    # Place after zone, so that a step touches few lines of the cache. The 10 more start the pile on a line.
    ("counts", np.int16, ((Place.BOARD + 2) * MAX_KINDS + 10,)),
    ("pile", pile_type(MAX_DECK + BLOCK)),
    # Only a deck with abilities uses the rest.
    ("attack_returns", np.int8),  # To its player's hand, once it is answered.
    ("to_lose", np.int8, (2,)),  # At random.
    ("row_discards", np.int8, (2, 2)),  # By who chooses, and whose row it is.
    ("before", np.int16, (len(Facts._fields),)),  # The `Facts` when the card was chosen.
    ("firing_card", np.int8),  # The card whose ability is being resolved, and where it lies.
    ("firing_place", np.int8),
    *PENDING,
    # What the last action did, for the narration.
    ("fired", firing_log(2 * MAX_ABILITIES)),
    ("returned", np.int8, (2,)),  # A card, or NO_CARD.
    ("lost_count", np.int8, (2,)),
    ("lost", np.uint8, (2, MAX_HAND)),  # The cards that were discarded at random.
    USE_COUNTS,
)

# What a scoring card adds to the observation's fields of these names.
TOTALS = record_type(
    ("my_attacks", np.uint8, (POSITIONS, COLOURS)),
    ("set_up", np.uint8, (POSITIONS,)),
    ("threats", np.uint8, (COLOURS,)),
    ("_fills_the_word", np.uint8),
)
TOTAL_WORDS = TOTALS.itemsize // 8

MOVE = record_type(("verb", np.uint8), ("card", np.uint8), ("detail", np.uint8))

RULES = record_type(
    ("defending_ends_turn", np.bool_),
    ("has_abilities", np.bool_),
    ("has_bonuses", np.bool_),
    ("has_later_draws", np.bool_),
    ("has_row_discards", np.bool_),
    ("has_returning_attacks", np.bool_),
    ("hand_size", np.int8),
    ("period_turns", np.int16),
    ("kinds", np.uint8),
    ("conduct_cards", np.int16),
    ("chart_steps", np.uint8, (CHARTS,)),
    ("charts", np.int8, (CHARTS, MAX_CHART_STEPS)),
    ("action_count", np.uint16),
    ("action_kinds", np.uint8),
    ("action_cards", np.uint8, (MAX_KINDS,)),
    ("moves", MOVE, (MAX_ACTIONS,)),
    ("blocked_by", np.int32, (MAX_ACTIONS,)),  # A set of obstacles.
    (
        "unblocked",
        np.int64,
        (ACTION_WORDS, OBSTACLE_PARTS, 1 << PART_BITS),
    ),  # Actions, by a part of such a set.
    ("cardless_actions", np.int64, (ACTION_WORDS,)),  # As bits, like the next.
    ("actions_of", np.int64, (ACTION_WORDS, EMPTY + 1)),
    ("card_type", np.int8, (MAX_KINDS,)),
    ("colour", np.uint8, (MAX_KINDS,)),  # An action card's own, or the one that a scoring card attacks on.
    ("defence", np.uint8, (MAX_KINDS,)),
    ("position", np.int8, (MAX_KINDS,)),
    ("after", np.int8, (MAX_KINDS,)),
    ("points", np.int8, (MAX_KINDS,)),
    ("chart", np.int8, (MAX_KINDS,)),
    ("triggers", np.uint8, (MAX_KINDS,)),  # A bit for each trigger that the card has.
    ("deck", np.int16, (MAX_KINDS,)),
    ("full_pile", pile_type(MAX_DECK)),
    ("totals", np.int64, (POSITIONS, 1 << COLOURS, EMPTY + 1, TOTAL_WORDS)),
    *limit_fields(MAX_KINDS),
    ("abilities", WORDS.record, (MAX_KINDS,)),
)


def counts_in(s: Record, r: Record, zone: int) -> Array:
    """For Python: a zone's part of the counts."""
    counts: Array = s.counts[zone * int(r.kinds) :][: r.kinds]
    return counts
