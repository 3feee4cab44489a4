"""Turning a freshly dealt game into the position that a setup names."""

from collections import Counter

import numpy as np

from matclash_env.core.chance import coin
from matclash_env.core.pile import left_after, refill, stack
from matclash_env.core.state import Array, Record
from matclash_env.errors import InputError
from matclash_env.games.mat_clash.config import BoutSetup, DualSetup
from matclash_env.games.mat_clash.rules.cards import Card, Style
from matclash_env.games.mat_clash.rules.dealing import clear_mat, deal, give
from matclash_env.games.mat_clash.rules.match import is_decided, record_bout, reset
from matclash_env.games.mat_clash.rules.state import Ending


def arrange(s: Record, r: Record, style: Style, setup: BoutSetup) -> None:
    if isinstance(setup, DualSetup) and setup.bouts:
        _record_earlier_bouts(s, r, style, setup)
    b = s.bout
    if setup.hands is not None or setup.draws:
        _deal_again(s, r, style, setup)
    if setup.first is not None and setup.first != b.first:
        # Changing seats keeps the start draw true: its winner is still the one who starts.
        if setup.hands is None:
            for by_seat in (b.hand, b.shown, b.hand_size):
                by_seat[:] = by_seat[::-1].copy()
        b.first = setup.first
    if setup.shown is not None:
        _show(b, style, setup.shown)
    s.to_move = b.first


def _record_earlier_bouts(s: Record, r: Record, style: Style, setup: DualSetup) -> None:
    for number, bout in enumerate(setup.bouts, 1):
        how = Ending[bout.how.upper()]
        if how == Ending.MAJOR_DECISION and style.major_margin is None:
            raise InputError(f"bouts: {style.name} has no major_decision")
        record_bout(s, bout.winner, how, *bout.score)
        if is_decided(s):
            raise InputError(f"bouts: the dual is over after bout {number}, so no bout is left to wrestle")
    reset(s, r)


def _deal_again(s: Record, r: Record, style: Style, setup: BoutSetup) -> None:
    b = s.bout
    hands = [[style.cards[name] for name in hand] for hand in setup.hands or ([], [])]
    draws = [style.cards[name] for name in setup.draws]
    clear_mat(b, r)
    left = _take("hands", r.deck, [*hands[0], *hands[1]], style)
    if draws:
        key = "hands with draws" if any(hands) else "draws"
        left = _take(key, r.deck, [*hands[0], *hands[1], *draws], style)
    refill(b.pile, left)
    if setup.hands is not None:
        for seat, hand in enumerate(hands):
            for card in hand:
                give(b, seat, card)
        b.first = coin(s.rng)
    elif b.pile.count < 2 * r.hand_size:
        raise InputError(f"draws: the {b.pile.count} cards left cannot deal two hands of {r.hand_size}")
    else:
        deal(b, r, s.rng)
    stack(b.pile, draws)


def _take(key: str, deck: Array, cards: list[Card], style: Style) -> Array:
    try:
        return left_after(deck, cards, style.card_names())
    except InputError as error:
        raise InputError(f"{key}: {error}") from None


def _show(b: Record, style: Style, shown: list[list[str]]) -> None:
    for seat, names in enumerate(shown):
        counts = np.zeros_like(b.shown[seat])
        for name, copies in Counter(names).items():
            held = b.hand[seat, style.cards[name]]
            if copies > held:
                raise InputError(f"shown: names {copies} of '{name}', but player_{seat} holds {held}")
            counts[style.cards[name]] = copies
        b.shown[seat] = np.maximum(b.shown[seat], counts)
