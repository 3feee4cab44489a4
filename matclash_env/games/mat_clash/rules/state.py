"""The state and the rules of all four Mat Clash games."""

from enum import auto

import numpy as np

from matclash_env.core.pile import MAX_DECK, pile_type
from matclash_env.core.state import record_type, state_type
from matclash_env.games.mat_clash.rules.cards import KINDS
from matclash_env.jit.compiling import Code


class Phase(Code):
    TURN = 0
    ANSWER = auto()
    FOLLOW_UP = auto()
    OVER = auto()


class Ending(Code):
    DECISION = 0
    FALL = auto()
    TECH_FALL = auto()
    MAJOR_DECISION = auto()


class Declined(Code):
    """Chances that a wrestler let go by, which hint at the cards that they lack."""

    IN_NEUTRAL = 0
    ON_TOP = auto()
    ON_BOTTOM = auto()
    DEFENDING = auto()
    SKIPPING = auto()


CHANCES = len(Declined)
DUAL_BOUTS = 5
TEAM_POINTS = np.array([3, 6, 5, 4])  # By Ending.
# Comeback copies a score, so none passes the deck's worth of its biggest card.
MAX_SCORE = 7 * MAX_DECK

BOUT = record_type(
    ("phase", np.int8),
    ("first", np.int8),
    ("top", np.int8),
    ("attack", np.int8),  # The open card or the unanswered threat, or NO_CARD.
    ("attacker", np.int8),
    ("passes", np.int8),
    ("transition_by", np.int8),  # Folkstyle: who started the transition that is running.
    ("last_scorer", np.int8),
    ("winner", np.int8),
    ("how", np.int8),
    ("transitions", np.int16),
    ("pin_banned", np.int8, (2,)),
    ("biggest_move", np.int8, (2,)),
    ("overtime", np.int8, (2,)),  # The cards that decided it, or NO_CARD.
    ("score", np.int16, (2,)),
    ("draws_left", np.int16, (2,)),
    ("hand_size", np.int16, (2,)),
    ("hand", np.int16, (2, KINDS)),
    ("shown", np.int16, (2, KINDS)),  # The part of a hand that both wrestlers know.
    ("played", np.int16, (2, KINDS)),
    ("declined", np.int8, (2, CHANCES)),
    ("drawn_since", np.int16, (2, CHANCES)),
    ("pile", pile_type(MAX_DECK)),
)

STATE = state_type(
    ("bouts_done", np.int8),
    ("team_score", np.int8, (2,)),
    ("bout_winner", np.int8, (DUAL_BOUTS + 1,)),
    ("bout_how", np.int8, (DUAL_BOUTS + 1,)),
    ("bout_score", np.int16, (DUAL_BOUTS + 1, 2)),
    ("bout", BOUT),
)

RULES = record_type(
    ("freestyle", np.bool_),
    ("dual", np.bool_),
    ("must_play", np.bool_),
    ("skip_threats", np.bool_),
    ("pin_from_top_only", np.bool_),
    ("tech_fall_ends_bout", np.bool_),
    ("clone_negates", np.bool_),
    ("defended_reversal_to_neutral", np.bool_),
    ("hand_size", np.int16),
    ("draws", np.int16),
    ("pin_after", np.int16),
    ("major_margin", np.int16),
    ("tech_fall_margin", np.int16),
    ("points", np.int16, (KINDS,)),
    ("rank", np.int16, (KINDS,)),
    ("deck", np.int16, (KINDS,)),
    ("full_pile", pile_type(MAX_DECK)),
)
