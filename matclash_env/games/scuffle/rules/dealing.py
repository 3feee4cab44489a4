"""Cards entering and leaving hands: the deal, draws, discards, and a redeal."""

import numpy as np

from matclash_env.core.pile import draw, refill
from matclash_env.core.state import Record, other
from matclash_env.games.scuffle.rules.cards import COLOURS, MAX_KINDS
from matclash_env.games.scuffle.rules.state import HAND_SIZE
from matclash_env.jit.compiling import rule
from matclash_env.jit.intrinsics import scratch


@rule
def deal(s: Record, r: Record) -> None:
    """One card at a time, the first to the dealer's opponent."""
    for _ in range(HAND_SIZE):
        draw_card(s, r, other(s.dealer))
        draw_card(s, r, int(np.int64(s.dealer)))


@rule
def refill_hand(s: Record, r: Record, seat: int) -> None:
    for _ in range(HAND_SIZE - s.hand_size[seat]):
        draw_card(s, r, seat)


@rule
def draw_card(s: Record, r: Record, seat: int) -> None:
    if s.pile.count == 0:
        _reshuffle(s, r)
    if s.pile.count == 0:
        return
    give(s, seat, draw(s.pile, s.rng))
    for colour in range(COLOURS):
        s.drawn_since[seat, colour] = min(s.drawn_since[seat, colour] + s.let_score[seat, colour], HAND_SIZE)
    count_out_hands(s)


@rule
def _reshuffle(s: Record, r: Record) -> None:
    refill(s.pile, s.discards[: r.kinds])
    for card in range(r.kinds):
        s.discards[card] = 0
    s.reshuffles += s.pile.count > 0


@rule
def count_out_hands(s: Record) -> None:
    """With the pile empty, the cards that a player cannot see are the other's hand."""
    if s.pile.count == 0:
        for seat in range(2):
            s.known[seat] = s.hand_size[seat]


@rule
def give(s: Record, seat: int, card: int) -> None:
    s.hand[seat, s.hand_size[seat]] = card
    s.hand_size[seat] += 1


@rule
def take_from_hand(s: Record, seat: int, card: int) -> None:
    """Takes a known copy before a hidden one: the opponent cannot tell them apart."""
    # Loops of one length, because a processor cannot predict where the card lies.
    found = 0
    for place in range(HAND_SIZE - 1, -1, -1):
        found = place if s.hand[seat, place] == card else found
    s.known[seat] -= found < s.known[seat]
    s.hand_size[seat] -= 1
    for place in range(HAND_SIZE - 1):
        s.hand[seat, place] = s.hand[seat, place + (place >= found)]


@rule
def discard_hands(s: Record) -> None:
    for seat in range(2):
        for place in range(s.hand_size[seat]):
            s.discards[s.hand[seat, place]] += 1
        s.hand_size[seat] = s.known[seat] = s.discard_run[seat] = 0
        for colour in range(COLOURS):
            s.let_score[seat, colour] = s.drawn_since[seat, colour] = 0


@rule
def redeal(s: Record, r: Record, seat: int) -> None:
    rival = other(seat)
    unseen = scratch(MAX_KINDS, np.int16)
    for place in range(s.pile.count):
        unseen[s.pile.cards[place]] += 1
    for place in range(s.known[rival], s.hand_size[rival]):
        unseen[s.hand[rival, place]] += 1
    refill(s.pile, unseen)
    s.hand[rival, s.hand_size[rival] :].fill(0)
    for place in range(s.known[rival], s.hand_size[rival]):
        s.hand[rival, place] = draw(s.pile, s.rng)
