"""What can be printed on a card."""

from enum import auto

from matclash_env.cards.wrestling import Effect, wrestling_vocabulary
from matclash_env.jit.compiling import Code

MAX_KINDS = 128
MAX_POINTS = 20
MAX_CHART_STEPS = 16
NO_CARD = -1

ANY = -1
"""The position of a card that needs none."""
UNCHANGED = -1
"""The position after a card that moves nobody."""
WINS = -1
"""In place of points: a fall on a card, a disqualification on a chart."""


class CardType(Code):
    ACTION = 0
    SCORING = auto()
    INFRACTION = auto()
    CONDUCT = auto()
    END_OF_PERIOD = auto()


class Colour(Code):
    BLUE = 0
    YELLOW = auto()
    GREEN = auto()


class Position(Code):
    NEUTRAL = 0
    TOP = auto()
    BOTTOM = auto()


class Chart(Code):
    PENALTY = 0
    STALLING = auto()


COLOURS, POSITIONS, CHARTS = len(Colour), len(Position), len(Chart)

WORDS = wrestling_vocabulary(
    {position.label: position for position in Position},
    lacks=[(Effect.PLAY_LATER, "SCUFFLE! saves no turn for later, and any attack can be defended")],
)
"""The vocabulary of abilities."""
