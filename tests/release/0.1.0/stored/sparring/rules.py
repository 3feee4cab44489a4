"""The rules, which Numba compiles.

The attacker plays a card face up, and the defender answers with one. A hook beats a jab, a haymaker
a hook, and a jab a haymaker. The winning card scores its points, and the defender attacks next. When
the hands are empty, the higher score wins.
"""

import numpy as np

from matclash_env.protocol import (
    NOBODY,
    Code,
    Core,
    Field,
    below,
    draw,
    finish,
    other,
    pile_type,
    record_type,
    refill,
    rule,
    scratch,
    state_type,
)


class Card(Code):
    JAB = 0
    HOOK = 1
    HAYMAKER = 2


class Ending(Code):
    POINTS = 0
    DRAW = 1


KINDS = len(Card)
NO_CARD = -1
MAX_COPIES = 20
MAX_HAND = 10


@rule
def beats(card, rival):
    return card == (rival + 1) % KINDS


@rule
def points(card):
    return card + 1


@rule
def deal(s, seat, cards):
    for _ in range(cards):
        s.hands[seat, draw(s.pile, s.rng)] += 1


@rule
def reset(s, r):
    refill(s.pile, r.deck)
    for seat in range(2):
        deal(s, seat, r.hand_size)
    s.attack = NO_CARD
    s.to_move = below(s.rng, 2)


@rule
def legal(s, r, allowed):
    for card in range(KINDS):
        allowed[card] = s.hands[s.to_move, card] > 0


@rule
def apply(s, r, card):
    seat = s.to_move
    s.hands[seat, card] -= 1
    s.played[card] += 1
    if s.attack == NO_CARD:
        s.attack = card
        s.to_move = other(seat)
        return
    if beats(card, s.attack):
        s.score[seat] += points(card)
    elif beats(s.attack, card):
        s.score[other(seat)] += points(s.attack)
    s.attack = NO_CARD
    if s.hands[seat].sum() > 0:
        return
    if s.score[0] == s.score[1]:
        finish(s, NOBODY, Ending.DRAW)
    else:
        finish(s, 0 if s.score[0] > s.score[1] else 1, Ending.POINTS)


@rule
def observe(s, r, seat, o):
    for card in range(KINDS):
        o.hand[card] = s.hands[seat, card]
        o.unseen[card] = r.deck[card] - s.played[card] - s.hands[seat, card]
        o.attack[card] = s.attack == card
    o.lead = s.score[seat] - s.score[other(seat)]


@rule
def redeal(s, r, seat):
    """Deal the rival's hand afresh from all the cards that the seat has not seen."""
    unseen = scratch(KINDS, np.int16)
    for card in range(KINDS):
        unseen[card] = r.deck[card] - s.played[card] - s.hands[seat, card]
    rival = other(seat)
    held = s.hands[rival].sum()
    s.hands[rival].fill(0)
    refill(s.pile, unseen)
    deal(s, rival, held)


@rule
def heuristic(o, r, allowed, merit):
    """Beat the attack, or else match it."""
    for attack in range(KINDS):
        if o.attack[attack]:
            for card in range(KINDS):
                merit[card] = 2 * beats(card, attack) + (card == attack)


CORE = Core(
    name="sparring",
    state=state_type(
        ("hands", np.int8, (2, KINDS)),
        ("played", np.int8, (KINDS,)),
        ("score", np.int8, (2,)),
        ("attack", np.int8),
        ("pile", pile_type(KINDS * MAX_COPIES)),
    ),
    rules=record_type(("deck", np.int16, (KINDS,)), ("hand_size", np.int8)),
    fields=(
        Field("hand", "my cards of each kind", (KINDS,), high=MAX_HAND, unit=2),
        Field("unseen", "cards in the rival's hand or the pile", (KINDS,), high=MAX_COPIES, unit=4),
        Field("attack", "the card to be answered", (KINDS,)),
        Field("lead", "my points less the rival's", low=-3 * MAX_HAND, high=3 * MAX_HAND, unit=4),
    ),
    action_slots=KINDS,
    reset=reset,
    legal=legal,
    apply=apply,
    observe=observe,
    redeal=redeal,
    heuristic=heuristic,
)
