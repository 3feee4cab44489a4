"""The compiled hand evaluator, against the known counts and against the treys library."""

import functools
import itertools

import numba
import numpy as np
import pytest
import treys

from matclash_env.games.grapple.rules.cards import CARDS, only
from matclash_env.games.grapple.rules.poker import category_of, describe, hand_value, straight_outs, tiebreak

# From high card up to straight flush.
HANDS = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]
DISTINCT_HANDS = [1_277, 2_860, 858, 858, 10, 1_277, 156, 156, 10]


def set_of(names):
    return sum(only(CARDS[name]) for name in names)


@numba.njit
def values_of(hands):
    return np.array([hand_value(hand) for hand in hands])


@functools.cache
def treys_evaluator():
    return treys.Evaluator()


def treys_strength(names):
    """treys takes seven cards at most, and gives the best hand the lowest number."""
    cards = [treys.Card.new(name) for name in names]
    subsets = [cards] if len(cards) <= 7 else itertools.combinations(cards, 5)
    return -min(treys_evaluator().evaluate(list(subset), []) for subset in subsets)


def test_all_five_card_hands_have_the_known_counts():
    by_size = [np.zeros(1, np.int64)] + [np.zeros(0, np.int64)] * 5
    for card in CARDS.values():
        for size in range(5, 0, -1):
            by_size[size] = np.concatenate([by_size[size], by_size[size - 1] | 1 << card])
    values = values_of(by_size[5])
    assert len(values) == 2_598_960
    assert np.bincount(category_of(values)).tolist() == HANDS
    assert np.bincount(category_of(np.unique(values))).tolist() == DISTINCT_HANDS


@pytest.mark.parametrize(
    ("size", "samples"), [(5, 2000), (6, 2000), (7, 4000), (8, 500), (9, 300), (10, 150), (12, 40)]
)
def test_larger_hands_rank_as_in_treys(size, samples):
    # The short decks are rich in fours of a kind, straight flushes and rival flushes.
    decks = [list(CARDS), [c for c in CARDS if c[0] in "A23456"], [c for c in CARDS if c[1] in "hs"]]
    rng = np.random.default_rng(size)
    hands = [rng.choice(decks[n % 3], size, replace=False).tolist() for n in range(samples)]
    ours, theirs = values_of(np.array([set_of(hand) for hand in hands])), [treys_strength(h) for h in hands]
    assert (np.unique(ours, return_inverse=True)[1] == np.unique(theirs, return_inverse=True)[1]).all()


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("7c", "seven high"),
        ("Qc Kd Ah 2s 3c", "ace high"),
        ("6c 6d", "a pair of sixes"),
        ("2c 2d 9h 9s Kc Kd Ah", "two pair, kings and nines"),
        ("4c 4d 4h", "three fours"),
        ("Ac 2d 3h 4s 5c", "a straight to the five"),
        ("2h 4h 6h 8h Th 3s 5s 7s 9s Qs", "a flush, queen high"),
        ("4c 4d 4h Jc Jd Jh", "a full house, jacks over fours"),
        ("4c 4d 4h 4s Jc Jd Jh Js", "four jacks"),
        ("5h 6h 7h 8h 9h Ts Ah", "a straight flush to the nine"),
    ],
)
def test_hands_are_called_as_at_the_table(cards, words):
    assert describe(set_of(cards.split())) == words


@pytest.mark.parametrize(
    ("cards", "outs"),
    [("5c 6d 7h 8s", 2), ("5c 6d 8s 9h", 1), ("Ac 2d 3h 4s", 1), ("Kc Ad 2h 3s", 0), ("5c 6d 7h 8s 9c", 0)],
)
def test_straight_draws(cards, outs):
    assert straight_outs(set_of(cards.split())) == outs


@pytest.mark.parametrize(
    ("winning", "losing", "board", "words"),
    [
        ("Ah 9c", "Ad 8c", "As Kd 7h 4s 2c", "the nine beats the eight"),
        ("Qh 3c", "Jd 3s", "Ks Kd 7h 7s 2c", "the queen beats the jack"),
        ("Th 3c", "9h 3s", "Ah Kh 7h 4h 2c", "the ten beats the nine"),
        ("Qc 3d", "Jc 3s", "Ah Kd 8h 6s 2c", "the queen beats the jack"),
        ("4c 3d", "5c 3s", "Ah Ad Kh Qs 9c", None),
        ("Ac 3d", "Kc 3s", "Ah Kd 8h 6s 2c", None),
    ],
)
def test_a_close_showdown_names_the_cards_that_decided(winning, losing, board, words):
    assert tiebreak(*(set_of(f"{own} {board}".split()) for own in (winning, losing))) == words
