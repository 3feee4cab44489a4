"""The cards, the actions, and what is printed on them in each style."""

from dataclasses import dataclass
from enum import auto

from matclash_env.jit.compiling import Code, rule


class Card(Code):
    """Folkstyle's own, the shared ones, then freestyle's own: each style is one run of kinds."""

    ESCAPE = 0
    NEAR_FALL_2 = auto()
    NEAR_FALL_3 = auto()
    NEAR_FALL_4 = auto()
    COMEBACK = auto()
    CUT_EM = auto()
    SCRAMBLE = auto()
    CLONE = auto()
    TAKEDOWN = auto()
    REVERSAL = auto()
    DEFENSE = auto()
    MOMENTUM = auto()
    STALLING = auto()  # Freestyle prints it as Passivity.
    WILD = auto()
    PIN = auto()
    MAT_BEAST = auto()
    FEET_TO_BACK = auto()
    CHEST_WRAP = auto()
    THROW = auto()
    LEG_LACE = auto()
    GUT_WRENCH = auto()
    PUSH_OUT = auto()


KINDS = len(Card)
NO_CARD = -1

# Action slots: a card is its own slot, and `WILD_AS + card` plays a Wild as that card.
WILD_AS = KINDS
DRAW = 2 * KINDS
PASS = DRAW + 1
END_TURN = DRAW + 2
ACTION_SLOTS = END_TURN + 16 - END_TURN % 16  # As `mark_bits` needs.


@rule
def is_threat(card: int) -> bool:
    return card in (Card.PIN, Card.MAT_BEAST, Card.FEET_TO_BACK, Card.CHEST_WRAP, Card.THROW)


@rule
def stays_open(card: int) -> bool:
    return card in (Card.TAKEDOWN, Card.REVERSAL)


@rule
def is_skip(card: int) -> bool:
    return card in (Card.MOMENTUM, Card.STALLING, Card.CUT_EM)


@dataclass(frozen=True)
class Style:
    name: str
    cards: dict[str, Card]
    points: dict[Card, int]
    """What a card scores. With Wild's 3 and Stalling's -1, also its value when cards are compared."""
    specialties: tuple[Card, ...]
    wild_as: tuple[Card, ...]
    major_margin: int | None
    tech_fall_margin: int

    def card_names(self) -> list[str]:
        """Indexed by `Card`; blank for the other style's."""
        by_card = {card: name for name, card in self.cards.items()}
        return [by_card.get(card, "") for card in Card]

    def rank(self, card: Card) -> int:
        """The order of cards in the start draw and in overtime."""
        if card in self.specialties:
            return SPECIALTY_RANK
        above_specialties = {Card.PIN: SPECIALTY_RANK + 1, Card.MAT_BEAST: SPECIALTY_RANK + 2}
        return ({Card.WILD: 3, Card.STALLING: -1} | above_specialties | self.points).get(card, 0)


SPECIALTY_RANK = 100


def _named(names: str) -> dict[str, Card]:
    return {name: Card.STALLING if name == "passivity" else Card[name.upper()] for name in names.split()}


FOLKSTYLE = Style(
    name="folkstyle",
    cards=_named(
        "takedown escape reversal near_fall_2 near_fall_3 near_fall_4 defense momentum stalling wild"
        " pin mat_beast feet_to_back comeback cut_em scramble clone"
    ),
    points={
        Card.TAKEDOWN: 3,
        Card.ESCAPE: 1,
        Card.REVERSAL: 2,
        Card.NEAR_FALL_2: 2,
        Card.NEAR_FALL_3: 3,
        Card.NEAR_FALL_4: 4,
        Card.FEET_TO_BACK: 7,
        Card.SCRAMBLE: 5,
    },
    specialties=(Card.FEET_TO_BACK, Card.COMEBACK, Card.CUT_EM, Card.SCRAMBLE, Card.CLONE),
    wild_as=tuple(_named("takedown escape reversal defense momentum stalling").values()),
    major_margin=8,
    tech_fall_margin=15,
)

FREESTYLE = Style(
    name="freestyle",
    cards=_named(
        "takedown feet_to_back reversal leg_lace gut_wrench defense momentum passivity wild pin mat_beast"
        " push_out chest_wrap throw"
    ),
    points={
        Card.TAKEDOWN: 2,
        Card.FEET_TO_BACK: 4,
        Card.REVERSAL: 2,
        Card.LEG_LACE: 2,
        Card.GUT_WRENCH: 2,
        Card.PUSH_OUT: 1,
        Card.CHEST_WRAP: 4,
        Card.THROW: 5,
    },
    specialties=(),
    wild_as=tuple(_named("takedown reversal defense momentum passivity leg_lace gut_wrench").values()),
    major_margin=None,
    tech_fall_margin=10,
)

STYLES = (FOLKSTYLE, FREESTYLE)
