"""Cards entering and leaving hands and rows: the deal, draws, laying, and a redeal."""

import numpy as np

from matclash_env.core.chance import below
from matclash_env.core.pile import draw, refill
from matclash_env.core.state import Record, other
from matclash_env.games.scuffle.rules.cards import COLOURS, MAX_KINDS, NO_CARD
from matclash_env.games.scuffle.rules.state import BLOCK, EMPTY, MAX_HAND, ROW_SIZE, Place
from matclash_env.jit.bits import bits_equal_to, lowest_bit
from matclash_env.jit.compiling import inlined_rule, rare_rule, rule
from matclash_env.jit.intrinsics import scratch

IN_THE_ROW, ATTACKING = -1, -2
"""Where a card that was just played lies, if not in a `Place`."""


@inlined_rule
def put(s: Record, r: Record, zone: int, card: int) -> None:
    s.counts[np.uint16(zone * r.kinds + card)] += 1


@rule
def deal(s: Record, r: Record) -> None:
    """Both hands are thrown in. Then one card at a time, the first to the dealer's opponent."""
    for seat in range(2):
        for place in range(s.hand_size[seat]):
            card, s.hand[seat, place] = s.hand[seat, place], EMPTY
            s.counts[card] -= 1  # No longer face down.
            put(s, r, Place.DISCARDS, card)
        s.hand_size[seat] = s.known[seat] = s.sides.discard_run[seat] = 0
        for colour in range(COLOURS):
            s.sides.let_score[seat, colour] = s.sides.drawn_since[seat, colour] = 0
    for dealt in range(2 * r.hand_size):
        _draw_card(s, r, (s.dealer + dealt + 1) & 1)


@rule
def draw_cards(s: Record, r: Record, seat: int, count: int) -> None:
    seat &= 1  # So the compiler knows that no index by seat is negative.
    drawn, wanted = 0, min(count, MAX_HAND - s.hand_size[seat])
    while drawn < wanted and _draw_card(s, r, seat):
        drawn += 1
    for colour in range(COLOURS):
        since = s.sides.drawn_since[seat, colour] + drawn * s.sides.let_score[seat, colour]
        s.sides.drawn_since[seat, colour] = min(since, r.hand_size)


@inlined_rule
def _draw_card(s: Record, r: Record, seat: int) -> bool:
    if s.pile.count == 0:
        _reshuffle(s, r)
        if s.pile.count == 0:
            return False
    give(s, seat, draw(s.pile, s.rng))
    count_out_hands(s)
    return True


@rare_rule
def _reshuffle(s: Record, r: Record) -> None:
    size = 0
    for card in range(r.kinds):
        copies = s.counts[Place.DISCARDS * r.kinds + card]
        s.counts[card] += copies
        s.counts[Place.DISCARDS * r.kinds + card] = 0
        # Whole blocks, which the next kind overwrites: a processor cannot predict the counts.
        first = size
        size += copies
        while True:
            for place in range(BLOCK):
                s.pile.cards[np.uint64(first + place)] = card
            first += BLOCK
            if first >= size:
                break
    s.pile.count = size
    s.reshuffles += size > 0


@rule
def count_out_hands(s: Record) -> None:
    """With the pile empty, the cards that a player cannot see are the other's hand."""
    if s.pile.count == 0:
        for seat in range(2):
            s.known[seat] = s.hand_size[seat]


@rule
def give(s: Record, seat: int, card: int) -> None:
    s.hand[seat, np.uint8(s.hand_size[seat])] = card
    s.hand_size[seat] += 1


@rule
def take_from_hand(s: Record, seat: int, card: int) -> None:
    """Takes a known copy before a hidden one: the opponent cannot tell them apart."""
    found, last = lowest_bit(bits_equal_to(s.hand[seat], card)), np.uint8(s.hand_size[seat] - 1)
    is_known = found < s.known[seat]
    s.known[seat] -= is_known
    gap = np.uint8(s.known[seat] if is_known else found)
    s.hand[seat, np.uint8(found)] = s.hand[seat, gap]
    s.hand[seat, gap] = s.hand[seat, last]
    s.hand[seat, last] = EMPTY
    s.hand_size[seat] = last
    s.counts[card] -= 1  # No longer face down.


@rule
def show_cards(s: Record, seat: int, count: int) -> None:
    """Chance picks them from those that are still hidden."""
    for place in range(s.known[seat], min(s.known[seat] + count, s.hand_size[seat])):
        picked = place + below(s.rng, s.hand_size[seat] - place)
        s.hand[seat, place], s.hand[seat, picked] = s.hand[seat, picked], s.hand[seat, place]
        s.known[seat] += 1


@rule
def discard_at_random(s: Record, r: Record, seat: int, count: int) -> None:
    for number in range(min(count, s.hand_size[seat])):
        card = s.hand[seat, below(s.rng, s.hand_size[seat])]
        take_from_hand(s, seat, card)
        put(s, r, Place.DISCARDS, card)
        s.lost[seat, number], s.lost_count[seat] = card, number + 1


@rare_rule
def return_to_hand(s: Record, r: Record, seat: int, card: int, place: int) -> None:
    """Both players then know that the seat holds it. It stays where it is if the hand is full."""
    if s.returned[seat] != NO_CARD or s.hand_size[seat] == MAX_HAND:
        return
    if place == IN_THE_ROW:
        _leave_row(s, r, seat, s.row_size[seat] - 1)
    else:
        s.counts[place * r.kinds + card] -= 1
    s.counts[card] += 1  # Face down again.
    give(s, seat, s.hand[seat, s.known[seat]])
    s.hand[seat, s.known[seat]] = card
    s.known[seat] += 1
    s.returned[seat] = card


@rule
def lay(s: Record, r: Record, seat: int, card: int) -> None:
    s.row[seat, s.row_size[seat]] = card
    s.row_size[seat] += 1
    s.sides.rows[seat, r.colour[card]] += 1
    s.row_colours[seat] |= 1 << r.colour[card]


@rule
def take_from_row(s: Record, r: Record, seat: int, colour: int) -> int:
    """The action card of that colour that has lain longest."""
    found = 0
    for place in range(ROW_SIZE - 1, -1, -1):
        found = place if r.colour[s.row[seat, place]] == colour else found
    return _leave_row(s, r, seat, found)


@inlined_rule
def _leave_row(s: Record, r: Record, seat: int, found: int) -> int:
    card = s.row[seat, found]
    colour = r.colour[card]
    for place in range(ROW_SIZE - 1):
        s.row[seat, place] = s.row[seat, place + (place >= found)]
    s.row_size[seat] -= 1
    s.sides.rows[seat, colour] -= 1
    s.row_colours[seat] ^= int(s.sides.rows[seat, colour] == 0) << colour
    return int(np.int64(card))


@rule
def row_to_discard_from(s: Record, chooser: int) -> int:
    """Whose it is: the opponent's comes first."""
    return other(chooser) if s.row_discards[chooser, other(chooser)] else chooser


@rule
def redeal(s: Record, r: Record, seat: int) -> None:
    rival = other(seat)
    unseen = scratch(MAX_KINDS, np.int16)
    for place in range(s.pile.count):
        unseen[s.pile.cards[place]] += 1
    for place in range(s.known[rival], s.hand_size[rival]):
        unseen[s.hand[rival, place]] += 1
    refill(s.pile, unseen)
    for place in range(s.known[rival], s.hand_size[rival]):
        s.hand[rival, place] = draw(s.pile, s.rng)
