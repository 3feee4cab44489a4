"""The state and the rules of a SCUFFLE! match."""

from enum import auto

import numpy as np

from matclash_env.core.pile import MAX_DECK, pile_type
from matclash_env.core.state import record_type, state_type
from matclash_env.games.scuffle.rules.actions import Verb
from matclash_env.games.scuffle.rules.cards import (
    CHARTS,
    COLOURS,
    MAX_CHART_STEPS,
    MAX_KINDS,
    MAX_POINTS,
    POSITIONS,
)
from matclash_env.jit.compiling import Code

HAND_SIZE = 7
ROW_SIZE = 3
LAST_PERIOD = 3
OVERTIME = 4
TECH_FALL_LEAD = 15

MAX_PERIOD_TURNS = 500
MAX_SETUP_SCORE = 1000
# Each score takes two cards out of play.
MAX_SCORE = MAX_SETUP_SCORE + MAX_POINTS * MAX_DECK // 2


class Phase(Code):
    LAY = 0
    CHOICE = auto()
    TURN = auto()
    DEFENCE = auto()


class Ending(Code):
    DECISION = 0
    FALL = auto()
    TECH_FALL = auto()
    DISQUALIFICATION = auto()
    DRAW = auto()


STATE = state_type(
    ("phase", np.int8),
    ("period", np.int8),
    ("dealer", np.int8),
    ("first_dealer", np.int8),
    ("top", np.int8),
    ("attack", np.int8),  # The scoring card that awaits a defence, or NO_CARD.
    ("under_attack", np.int8),  # The action card that it lies on.
    ("hand_size", np.int8, (2,)),
    ("hand", np.uint8, (2, HAND_SIZE)),
    ("known", np.int8, (2,)),  # The first so many cards of a hand are known to both players.
    ("row_size", np.int8, (2,)),
    ("row", np.uint8, (2, ROW_SIZE)),
    ("let_score", np.int8, (2, COLOURS)),  # Did not defend with this colour since the deal.
    ("drawn_since", np.int16, (2, COLOURS)),
    ("discard_run", np.int16, (2,)),
    ("turns", np.int16),
    ("score", np.int16, (2,)),
    ("infractions", np.int16, (2, CHARTS)),  # By the player who is charged with them.
    ("reshuffles", np.int32),
    ("discards", np.int16, (MAX_KINDS,)),
    ("board", np.int16, (2, MAX_KINDS)),
    ("pile", pile_type(MAX_DECK)),
)

MOVE = record_type(("verb", np.int8), ("card", np.int8), ("detail", np.int16))
MAX_ACTIONS = (COLOURS + 1) * MAX_KINDS + POSITIONS + 3

RULES = record_type(
    ("defending_ends_turn", np.bool_),
    ("period_turns", np.int16),
    ("kinds", np.int16),
    ("action_kinds", np.int16),
    ("conduct_cards", np.int16),
    ("chart_steps", np.int16, (CHARTS,)),
    ("charts", np.int8, (CHARTS, MAX_CHART_STEPS)),
    ("action_cards", np.uint8, (MAX_KINDS,)),
    ("first_action", np.uint16, (len(Verb),)),  # Of each verb that plays no card.
    ("moves", MOVE, (MAX_ACTIONS,)),
    ("action_of", np.uint16, (2, MAX_KINDS)),  # A card's first action: on a turn, and in a defence.
    ("blocked_by", np.int32, (MAX_KINDS,)),
    ("card_type", np.int8, (MAX_KINDS,)),
    ("colour", np.uint8, (MAX_KINDS,)),  # An action card's own, or the one that a scoring card attacks on.
    ("defence", np.uint8, (MAX_KINDS,)),
    ("position", np.int8, (MAX_KINDS,)),
    ("after", np.int8, (MAX_KINDS,)),
    ("points", np.int8, (MAX_KINDS,)),
    ("chart", np.int8, (MAX_KINDS,)),
    ("deck", np.int16, (MAX_KINDS,)),
    ("full_pile", pile_type(MAX_DECK)),
)
