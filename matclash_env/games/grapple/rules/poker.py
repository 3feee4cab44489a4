"""The best five-card poker hand among any number of cards.

A hand's *value* is one integer, and the higher wins: its category, then the set of ranks that make
it, then the set of ranks that break ties. Sets of equal size compare as their highest ranks do.
"""

from enum import auto

import numpy as np

from matclash_env.games.grapple.rules.cards import RANK_WORDS, RANKS, SUITS, ranks_in, ranks_in_suit
from matclash_env.jit.compiling import Code, inlined_rule, rule

HAND = 5
NO_RANK = -1
_ALL_RANKS = (1 << RANKS) - 1


class Category(Code):
    HIGH_CARD = 0
    PAIR = auto()
    TWO_PAIR = auto()
    THREE_OF_A_KIND = auto()
    STRAIGHT = auto()
    FLUSH = auto()
    FULL_HOUSE = auto()
    FOUR_OF_A_KIND = auto()
    STRAIGHT_FLUSH = auto()


# Tables with an entry for each set of ranks.
_RANK_SETS = np.arange(1 << RANKS)
_COUNT = np.bitwise_count(_RANK_SETS).astype(np.int8)
_HIGHEST = (np.frexp(_RANK_SETS)[1] - 1).astype(np.int8)
_TOP = np.tile(_RANK_SETS.astype(np.int16), (HAND + 1, 1))  # By how many of the highest ranks are kept.
for _ in range(RANKS):
    _TOP = np.where(_COUNT[_TOP] > np.arange(HAND + 1)[:, None], _TOP & (_TOP - 1), _TOP)
_KICKERS = np.array([0, 3, 1])  # By the number of pairs.


@rule
def count(ranks: int) -> int:
    return int(np.int64(_COUNT[np.uint16(ranks)]))


@rule
def highest(ranks: int) -> int:
    """The highest rank of a set, or NO_RANK."""
    return int(np.int64(_HIGHEST[np.uint16(ranks)]))


@rule
def size_of(cards: int) -> int:
    size = 0
    for suit in range(SUITS):
        size += count(ranks_in_suit(cards, suit))
    return size


@rule
def _top(ranks: int, size: int) -> int:
    return int(np.int64(_TOP[size, np.uint16(ranks)]))


@rule
def _straight_tops(ranks: int) -> int:
    """The ranks that head five in a row. An ace also counts below the two."""
    run = (ranks << 1) | (ranks >> (RANKS - 1))
    return (run & (run << 1) & (run << 2) & (run << 3) & (run << 4)) >> 1


_IS_STRAIGHT = np.asarray(_straight_tops(_RANK_SETS)) > 0  # type: ignore[arg-type]
_STRAIGHT_OUTS = np.array(
    [_IS_STRAIGHT[_RANK_SETS | 1 << rank] & ~_IS_STRAIGHT for rank in range(RANKS)]
).sum(axis=0, dtype=np.int8)


@rule
def _value(category: int, made: int, kickers: int) -> int:
    return (category << 2 * RANKS) | (made << RANKS) | kickers


@rule
def _best_in_one_suit(cards: int) -> int:
    """The value of the best flush or straight flush, or 0."""
    best = 0
    for suit in range(SUITS):
        ranks = ranks_in_suit(cards, suit)
        if count(ranks) >= HAND:
            tops = _straight_tops(ranks)
            if tops:
                best = max(best, _value(Category.STRAIGHT_FLUSH, _top(tops, 1), 0))
            else:
                best = max(best, _value(Category.FLUSH, _top(ranks, HAND), 0))
    return best


@rule
def _best_by_rank(cards: int) -> int:
    clubs, diamonds = ranks_in_suit(cards, 0), ranks_in_suit(cards, 1)
    hearts, spades = ranks_in_suit(cards, 2), ranks_in_suit(cards, 3)
    ranks = clubs | diamonds | hearts | spades
    pairs = (clubs & diamonds) | (hearts & spades) | ((clubs | diamonds) & (hearts | spades))
    threes = (clubs & diamonds & (hearts | spades)) | (hearts & spades & (clubs | diamonds))
    fours, tops = clubs & diamonds & hearts & spades, _straight_tops(ranks)
    if not threes | tops:  # Most hands. A processor could not predict a branch among them.
        category = min(count(pairs), Category.TWO_PAIR)
        made = _top(pairs, 2) | _top(ranks, HAND) * (pairs == 0)
        return _value(category, made, _top(ranks ^ made, _KICKERS[category]))
    if fours:
        made = _top(fours, 1)
        return _value(Category.FOUR_OF_A_KIND, made, _top(ranks ^ made, 1))
    if threes and count(pairs) > 1:
        made = _top(threes, 1)
        return _value(Category.FULL_HOUSE, made, _top(pairs ^ made, 1))
    if tops:
        return _value(Category.STRAIGHT, _top(tops, 1), 0)
    return _value(Category.THREE_OF_A_KIND, threes, _top(ranks ^ threes, 2))


@inlined_rule
def hand_value(cards: int) -> int:
    """Fewer than five cards are valued for what they make so far."""
    value = _best_by_rank(cards)
    return max(value, _best_in_one_suit(cards)) if longest_suit(cards) >= HAND else value


@rule
def category_of(value: int) -> int:
    return value >> 2 * RANKS


@rule
def main_rank(value: int) -> int:
    """The rank that names the hand: the higher pair's, the straight's top, and so on."""
    return highest(value >> RANKS & _ALL_RANKS)


@rule
def second_rank(value: int) -> int:
    """The next rank to count: the lower pair's, the best kicker, and so on."""
    made = value >> RANKS & _ALL_RANKS
    rest = made ^ _top(made, 1)
    return highest(rest | (value & _ALL_RANKS) * (rest == 0))


@inlined_rule
def longest_suit(cards: int) -> int:
    longest = 0
    for suit in range(SUITS):
        longest = max(longest, count(ranks_in_suit(cards, suit)))
    return longest


@rule
def straight_outs(cards: int) -> int:
    """How many ranks would complete a straight; 0 if there is one already."""
    return int(np.int64(_STRAIGHT_OUTS[ranks_in(cards)]))


_WORDING = {
    Category.HIGH_CARD: "{main} high",
    Category.PAIR: "a pair of {mains}",
    Category.TWO_PAIR: "two pair, {mains} and {seconds}",
    Category.THREE_OF_A_KIND: "three {mains}",
    Category.STRAIGHT: "a straight to the {main}",
    Category.FLUSH: "a flush, {main} high",
    Category.FULL_HOUSE: "a full house, {mains} over {seconds}",
    Category.FOUR_OF_A_KIND: "four {mains}",
    Category.STRAIGHT_FLUSH: "a straight flush to the {main}",
}


def describe(cards: int) -> str:
    """The best hand as a player would call it."""
    if not cards:
        return "nothing"
    value = hand_value(int(cards))
    main, second = RANK_WORDS[main_rank(value)], RANK_WORDS[second_rank(value)]
    mains, seconds = (f"{word}es" if word == "six" else f"{word}s" for word in (main, second))
    return _WORDING[Category(category_of(value))].format(main=main, mains=mains, seconds=seconds)


def tiebreak(winning: int, losing: int) -> str | None:
    """Where two hands are called alike and one is better: the highest ranks in which they differ."""
    better, worse = hand_value(int(winning)), hand_value(int(losing))
    if better == worse or describe(winning) != describe(losing):
        return None
    # The ranks that make the hand differ only in a flush or a high card, which has no kickers.
    high, low = (
        RANK_WORDS[highest((only | only >> RANKS) & _ALL_RANKS)]
        for only in (better & ~worse, worse & ~better)
    )
    return f"the {high} beats the {low}"
