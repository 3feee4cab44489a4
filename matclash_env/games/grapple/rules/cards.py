"""The 52 cards. A card is a bit's number, and a set of cards is one integer with 16 bits a suit."""

import numpy as np

from matclash_env.core.chance import below
from matclash_env.core.state import Array
from matclash_env.jit.compiling import rule

RANK_LETTERS, SUIT_LETTERS = "23456789TJQKA", "cdhs"
RANKS, SUITS = len(RANK_LETTERS), len(SUIT_LETTERS)
RANK_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
NO_CARD = -1
_SUIT_BITS = 16
_ALL_RANKS = (1 << RANKS) - 1


@rule
def card_of(rank: int, suit: int) -> int:
    return suit * _SUIT_BITS + rank


@rule
def only(card: int) -> int:
    """The set of one card."""
    return 1 << int(np.int64(card))


@rule
def ranks_in_suit(cards: int, suit: int) -> int:
    return (cards >> (suit * _SUIT_BITS)) & _ALL_RANKS


@rule
def ranks_in(cards: int) -> int:
    return (
        ranks_in_suit(cards, 0) | ranks_in_suit(cards, 1) | ranks_in_suit(cards, 2) | ranks_in_suit(cards, 3)
    )


@rule
def draw_card(rng: Array, taken: int) -> int:
    """Any card that is not in the set `taken`."""
    while True:
        place = below(rng, RANKS * SUITS)
        card = card_of(place // SUITS, place % SUITS)
        if not taken & only(card):
            return card


CARDS = {
    RANK_LETTERS[rank] + SUIT_LETTERS[suit]: card_of(rank, suit)
    for suit in range(SUITS)
    for rank in range(RANKS)
}
_NAME_OF = {card: name for name, card in CARDS.items()}
CARD_NAMES = tuple(_NAME_OF.get(card, "") for card in range(SUITS * _SUIT_BITS))
ALIASES = {f"10{suit}": f"T{suit}" for suit in SUIT_LETTERS}


def names_of(cards: int) -> list[str]:
    return sorted(name for name, card in CARDS.items() if cards & only(card))
