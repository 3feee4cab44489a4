"""Which actions the wrestler to move may take.

A set of cards is one bit a kind, and `cards * condition` is those cards or none. That avoids
branches, which no processor can predict in a batch of random games.
"""

import numpy as np

from matclash_env.core.state import NOBODY, Array, Record, other
from matclash_env.games.mat_clash.rules.cards import (
    ACTION_SLOTS,
    DRAW,
    END_TURN,
    KINDS,
    NO_CARD,
    PASS,
    WILD_AS,
    Card,
)
from matclash_env.games.mat_clash.rules.state import Phase
from matclash_env.jit.compiling import inlined_rule
from matclash_env.jit.intrinsics import bits_of_positive, mark_bits


def _cards(*cards: Card) -> int:
    return sum(1 << card for card in cards)


_ONLY = np.array([_cards(card) for card in Card])
_IN_NEUTRAL = _cards(Card.TAKEDOWN, Card.FEET_TO_BACK, Card.PUSH_OUT, Card.CHEST_WRAP, Card.THROW)
_ON_TOP = _cards(Card.NEAR_FALL_2, Card.NEAR_FALL_3, Card.NEAR_FALL_4, Card.LEG_LACE, Card.GUT_WRENCH)
_ON_BOTTOM = _cards(Card.ESCAPE, Card.REVERSAL)
_AGAINST_A_TAKEDOWN = _cards(Card.SCRAMBLE, Card.CLONE)
_ON_ANY_TURN = _NEVER_FORCED = _cards(Card.STALLING, Card.COMEBACK)


@inlined_rule
def legal(s: Record, r: Record, allowed: Array) -> None:
    b, seat = s.bout, s.to_move & 1
    on_a_turn, answering, following_up = (
        b.phase == Phase.TURN,
        b.phase == Phase.ANSWER,
        b.phase == Phase.FOLLOW_UP,
    )
    fitting = (
        on_a_turn * _fit_a_turn(b, r, seat)
        | answering * _fit_an_answer(b)
        | following_up * _fit_a_follow_up(b)
    )
    held = bits_of_positive(b.hand[seat], KINDS)
    as_wild = fitting * (b.hand[seat, Card.WILD] > 0)
    as_printed = fitting & held & ~(_ONLY[Card.DEFENSE] * (b.attack == Card.MAT_BEAST))
    may_draw = (b.draws_left[seat] > 0) & (b.pile.count > 0)
    may_pass = (not following_up) & (not (r.must_play and as_printed & ~_NEVER_FORCED))
    actions = as_printed | as_wild << WILD_AS | may_draw << DRAW | may_pass << PASS | following_up << END_TURN
    mark_bits(allowed, actions, ACTION_SLOTS)


@inlined_rule
def _fit_a_turn(b: Record, r: Record, seat: int) -> int:
    on_top = b.top == seat
    may_pin = (b.transitions >= r.pin_after) & (b.pin_banned[seat] == 0)
    return int(
        _ON_ANY_TURN
        | _IN_NEUTRAL * (b.top == NOBODY)
        | _ON_TOP * on_top
        | _ON_BOTTOM * (b.top == other(seat))
        | _ONLY[Card.DEFENSE] * (b.attack != NO_CARD)
        | _AGAINST_A_TAKEDOWN * (b.attack == Card.TAKEDOWN)
        | _ONLY[Card.MAT_BEAST] * may_pin
        | _ONLY[Card.PIN] * (may_pin & (on_top | (not r.pin_from_top_only)))
    )


@inlined_rule
def _fit_an_answer(b: Record) -> int:
    return int(_ONLY[Card.DEFENSE] | _ONLY[Card.CLONE] * (b.attack == Card.FEET_TO_BACK))


@inlined_rule
def _fit_a_follow_up(b: Record) -> int:
    return int(_ONLY[Card.MOMENTUM] | _ONLY[Card.STALLING] | _ONLY[Card.CUT_EM] * (b.attack == Card.TAKEDOWN))
