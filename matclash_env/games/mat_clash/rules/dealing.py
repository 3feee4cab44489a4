"""Cards changing places: the deal, the start draw, later draws, leaving a hand, overtime, and a redeal."""

import numpy as np

from matclash_env.core.chance import coin, next_below
from matclash_env.core.pile import copy_pile, draw, draw_into, refill, shuffle_in
from matclash_env.core.state import NOBODY, Array, Record, other
from matclash_env.games.mat_clash.rules.state import (
    CHANCES,
    MAX_RANK,
    NO_CARD,
    PILE,
    SPECIALTY_RANK,
    WORDS,
    Phase,
    Zone,
    widen,
)
from matclash_env.jit.compiling import inlined_rule, rare_rule, rule
from matclash_env.jit.intrinsics import record_from


@inlined_rule
def at(r: Record, zone: int, card: int) -> np.uint64:
    """The place of a count in a bout's `counts`. Unsigned, so that Numba does not test it for a minus."""
    return np.uint64(zone * r.kinds + card)


@inlined_rule
def pile_of(b: Record, r: Record) -> Record:
    return record_from(b.counts, r.pile_start, PILE)


def counts_in(b: Record, r: Record, zone: int) -> Array:
    """For Python alone: a rule cannot return an array."""
    row: Array = b.counts[zone * r.kinds : (zone + 1) * r.kinds]
    return row


@rule
def clear_mat(b: Record, r: Record) -> None:
    """A bout with no cards dealt and nothing scored."""
    b.phase = Phase.TURN
    b.top = b.attacker = b.transition_by = b.last_scorer = b.winner = NOBODY
    b.attack = NO_CARD
    b.passes = b.transitions = 0
    for seat in range(2):
        b.score[seat] = b.hand_size[seat] = b.biggest_move[seat] = 0
        b.pin_banned[seat] = b.loses_turn[seat] = b.plays_again[seat] = b.to_discard[seat] = 0
        b.draws_left[seat] = r.draws
        b.overtime[seat] = NO_CARD
        for chance in range(2 * CHANCES):
            b.declined[seat, chance] = 0
    for place in range(np.uint64(r.pile_start)):
        b.counts[place] = 0
    for card in range(r.kinds):
        b.counts[at(r, Zone.LIVE, card)] = r.deck[card]
    copy_pile(r.full_pile, pile_of(b, r))


@rule
def deal(b: Record, r: Record, rng: Array) -> None:
    """Both hands, then the start draw for the first turn."""
    for seat in range(2):
        _deal_hand(b, r, rng, seat)
    card_0, card_1 = _draw_deciding_pair(pile_of(b, r), r, rng, SPECIALTY_RANK - 1)
    if card_0 != NO_CARD:
        _keep_shown(b, r, 0, card_0)
        _keep_shown(b, r, 1, card_1)
        b.first = r.cards[card_0].rank < r.cards[card_1].rank
        return
    lucky = coin(rng)  # With one card left, neither seat is always the one to get it.
    for turn in range(min(pile_of(b, r).count, 2)):
        _keep_shown(b, r, lucky ^ turn, draw(pile_of(b, r), rng))
    b.first = coin(rng)


@inlined_rule
def _deal_hand(b: Record, r: Record, rng: Array, seat: int) -> None:
    """`draw_into` and `note_held` in one pass, as the deal is a good part of a short game's time."""
    pile, stream, held = pile_of(b, r), rng[0], r.always_held[0]
    for left in range(pile.count, pile.count - r.hand_size, -1):
        stream, drawn = next_below(stream, left)
        card = pile.cards[np.uint64(drawn)]
        pile.cards[np.uint64(drawn)] = pile.cards[np.uint64(left - 1)]
        b.counts[at(r, Zone.HAND + seat, widen(card))] += 1
        held |= r.spending[card, 0]
    rng[0], b.held[seat, 0], b.hand_size[seat] = stream, held, r.hand_size
    pile.count -= r.hand_size
    if r.words > 1:
        note_held(b, r, seat)


@rare_rule
def note_held(b: Record, r: Record, seat: int) -> None:
    """Work out `held` for a hand whose counts were written directly."""
    for word in range(r.words):
        held = r.always_held[word]
        for card in range(r.kinds):
            held |= r.spending[card, word] * (b.counts[at(r, Zone.HAND + seat, card)] > 0)
        b.held[seat, word] = held


@rule
def give(b: Record, r: Record, seat: int, card: int) -> None:
    b.counts[at(r, Zone.HAND + seat, card)] += 1
    b.hand_size[seat] += 1
    for word in range(WORDS):
        b.held[seat, word] |= r.spending[card, word]


@inlined_rule
def lay_down(b: Record, r: Record, seat: int, card: int, zone: int) -> None:
    """Move a card from a hand to a face-up zone."""
    in_hand, shown = at(r, Zone.HAND + seat, card), at(r, Zone.SHOWN + seat, card)
    left = b.counts[in_hand] - 1
    b.counts[in_hand] = left
    b.counts[shown] = max(b.counts[shown] - 1, 0)
    b.counts[at(r, zone + seat, card)] += 1
    b.counts[at(r, Zone.LIVE, card)] -= 1
    b.hand_size[seat] -= 1
    for word in range(WORDS):
        b.held[seat, word] ^= r.spending[card, word] * (left == 0)


@rule
def _keep_shown(b: Record, r: Record, seat: int, card: int) -> None:
    give(b, r, seat, card)
    b.counts[at(r, Zone.SHOWN + seat, card)] += 1


@inlined_rule
def draw_privately(b: Record, r: Record, rng: Array, seat: int) -> None:
    give(b, r, seat, draw(pile_of(b, r), rng))
    for chance in range(CHANCES):
        b.declined[seat, CHANCES + chance] += b.declined[seat, chance]


@rare_rule
def draw_up_to(b: Record, r: Record, rng: Array, seat: int, cards: int) -> None:
    for _ in range(min(cards, pile_of(b, r).count)):
        draw_privately(b, r, rng, seat)


@rule
def overtime_winner(b: Record, r: Record, rng: Array) -> int:
    """The wrestler who did not start draws first. The cards join no hand."""
    second = other(b.first)
    seconds_card, firsts_card = _draw_deciding_pair(pile_of(b, r), r, rng, MAX_RANK)
    if seconds_card == NO_CARD:
        return coin(rng)
    for seat, card in ((second, seconds_card), (other(second), firsts_card)):
        b.overtime[seat] = card
        b.counts[at(r, Zone.LIVE, card)] -= 1
    return second if r.cards[seconds_card].rank > r.cards[firsts_card].rank else other(second)


@rule
def _draw_deciding_pair(pile: Record, r: Record, rng: Array, highest: int) -> tuple[int, int]:
    """Two cards of different ranks up to the highest; other pairs are shuffled back. Or no cards."""
    low, high, place = MAX_RANK, -MAX_RANK, 0
    while low >= high:
        if place == pile.count:
            return NO_CARD, NO_CARD
        rank = r.cards[pile.cards[place]].rank
        if rank <= highest:
            low, high = min(low, rank), max(high, rank)
        place += 1
    while True:
        one, two = draw(pile, rng), draw(pile, rng)
        rank, rivals_rank = r.cards[one].rank, r.cards[two].rank
        if (rank != rivals_rank) & (max(rank, rivals_rank) <= highest):
            return one, two
        shuffle_in(pile, one)
        shuffle_in(pile, two)


@rule
def redeal(s: Record, r: Record, seat: int) -> None:
    b, rival = s.bout, other(seat)
    hand, shown = b.counts[at(r, Zone.HAND + rival, 0) :], b.counts[at(r, Zone.SHOWN + rival, 0) :]
    hidden = b.hand_size[rival]
    for card in range(r.kinds):
        hidden -= shown[card]
        hand[card] = b.counts[at(r, Zone.LIVE, card)] - b.counts[at(r, Zone.HAND + seat, card)] - shown[card]
    refill(pile_of(b, r), hand[: r.kinds])
    for card in range(r.kinds):
        hand[card] = shown[card]
    draw_into(hand, hidden, pile_of(b, r), s.rng)
    note_held(b, r, rival)
