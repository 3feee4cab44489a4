"""Each stage of `meta` finds what was planted in a formula."""

from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import numpy as np
import pytest
from scipy.special import expit

from formula_lab import by_strength, lab_of
from matclash_audit.building.pool import Field
from matclash_audit.metagame.combinations import find_combinations
from matclash_audit.metagame.equilibrium import grow, holds
from matclash_audit.metagame.faults import Dependence
from matclash_audit.metagame.mending import mend
from matclash_audit.metagame.naming import deck_names, key_cards
from matclash_audit.metagame.needs import best_without, needed_cards
from matclash_audit.metagame.survey import survey
from matclash_audit.metagame.tuning import Tuner

KINDS, SIZE = 16, 32
WORTHS = np.linspace(0.05, -0.05, KINDS)


def small_lab(log_odds):
    return lab_of(log_odds, KINDS, SIZE)


def with_bonus(cards, bonus):
    return by_strength(lambda decks: decks @ WORTHS + bonus * (decks[:, list(cards)] / 4).prod(axis=1))


@pytest.mark.parametrize(
    ("cards", "bonus", "found"), [((9, 12), 1.0, True), ((8, 9, 12), 1.3, True), ((9, 12), 0, False)]
)
def test_cards_that_only_win_together_are_found(cards, bonus, found):
    lab = small_lab(with_bonus(cards, bonus))
    combinations = find_combinations(lab, survey(lab))
    assert [one.cards for one in combinations] == [cards] * found
    for one in combinations:
        low, high = one.together.bounds()
        assert low < expit(4 * WORTHS[list(cards)].sum() + bonus) < high < low + 0.1


def test_two_cards_that_are_strong_alone_are_no_combination():
    lab = small_lab(by_strength(lambda decks: 0.4 * decks[:, :2].sum(axis=1)))
    assert find_combinations(lab, survey(lab)) == []


def test_a_combination_that_no_climb_reaches_joins_the_equilibrium():
    def strength(decks):
        return decks @ WORTHS + 4 * (decks[:, 13:] == 4).all(axis=1)

    lab, start = small_lab(by_strength(strength)), [WORTHS * 200]
    assert holds(grow(lab, start, [(13, 14, 15)], 4).field.decks, (13, 14, 15)).all()


def test_decks_that_beat_each_other_in_a_circle_are_all_played():
    def log_odds(ours, theirs):
        ours, theirs = (decks.reshape(-1, 3, 4).sum(axis=2) / 16 for decks in (ours, theirs))
        return 2 * (ours * (np.roll(theirs, 1, axis=1) - np.roll(theirs, -1, axis=1))).sum(axis=1)

    lab = lab_of(log_odds, 12, 16)
    metagame = grow(lab, [np.repeat([4.0, 0, 0], 4)], [], 9)
    suits = metagame.field.shares @ metagame.field.decks.reshape(-1, 3, 4).sum(axis=2) / 16
    assert suits == pytest.approx([1 / 3] * 3, abs=0.08)
    assert metagame.best_response.value < 0.55


@pytest.mark.parametrize(("by_copies", "limit"), [([0, 0, 0.1, 0.7, 1.5], 2), ([0, 1.2, 1.3, 1.4, 1.5], 0)])
def test_a_needed_card_gets_the_mildest_limit_that_ends_the_need(by_copies, limit):
    lab = small_lab(by_strength(lambda decks: decks @ WORTHS / 5 + np.array(by_copies)[decks[:, 7]]))
    metagame = grow(lab, [np.full(KINDS, 1.5)], [], 4)
    need, *others = needed_cards(metagame, ())
    assert (need.cards, need.is_searched) == ((7,), True)
    assert need.rate.value == pytest.approx(expit(-1.5), abs=0.05)
    assert all(other.rate.value > 0.4 for other in others)
    mended = mend(metagame, Dependence.of(metagame, need.cards, need))
    assert (mended.limits, mended.is_proved) == ({7: limit}, True)
    assert mended.metagame.field.decks[:, 7].max() <= limit


def test_a_deck_without_one_card_of_a_combination_drops_its_idle_partner():
    lab = small_lab(with_bonus((2, 11), 2))
    combinations = find_combinations(lab, survey(lab))
    wishes = np.where(np.arange(KINDS) == 11, 9, 2 + WORTHS * 100)
    metagame = replace(grow(lab, [wishes], [], 2), combinations=combinations)
    without = best_without(metagame, (2,))
    assert (metagame.field.leader[11], without.deck[11]) == (4, 0)
    mended = mend(metagame, Dependence.of(metagame, (2,), without))
    assert all(deck[2] or not deck[11] for deck in mended.metagame.field.decks)


def test_decks_are_named_by_what_sets_them_apart():
    decks = np.array([[4, 4, 4, 0], [4, 4, 1, 3], [4, 4, 2, 2]])
    keys = key_cards(decks, [1, 0, 2, 3])
    assert deck_names(keys, "ABCD".__getitem__) == ["B + A", "D + B", "D + B (3)"]
    assert [len(name) for name in deck_names(keys, lambda card: "x" * 40)] == [32, 31, 31]


def test_a_ban_is_not_proved_by_a_search_that_has_not_settled(monkeypatch):
    lab = small_lab(by_strength(lambda decks: decks @ WORTHS / 5 + 1.5 * (decks[:, 7] > 0)))
    metagame = grow(lab, [np.full(KINDS, 1.5)], [], 4)
    need = needed_cards(metagame, ())[0]
    monkeypatch.setattr("matclash_audit.metagame.mending.SETTLED", 0.1)
    mended = mend(metagame, Dependence.of(metagame, need.cards, need))
    assert (mended.limits, mended.harm, mended.is_proved) == ({7: 0}, None, False)


@pytest.mark.parametrize(("deals_won", "is_kept"), [(208, False), (230, True)])
def test_a_tuned_pilot_is_kept_only_if_it_wins_clearly(deals_won, is_kept):
    """Of 400 deals: 52% is within the noise, and 57.5% is not."""
    trained = SimpleNamespace(steps=1, network="tuned")
    saved = MagicMock(bot=lambda key, table: trained)
    saved.__contains__.return_value = True
    saved.__getitem__.return_value = np.repeat(np.arange(400) < deals_won, 2).astype(float)
    lab = small_lab(with_bonus((), 0))
    tuner = Tuner(MagicMock(), saved, is_trainable=True)
    with patch.object(type(lab.pilot), "fingerprint"):
        tuned = tuner.tuned(lab, Field.even([lab.nearest(WORTHS)]))
    assert (tuner.tries[0]["kept"], tuned.pilot.bot == "tuned", tuner.checkpoint is trained) == (is_kept,) * 3
