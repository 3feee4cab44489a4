"""Cards changing places: the deal, the start draw, later draws, leaving a hand, overtime, and a redeal."""

import numpy as np

from matclash_env.core.chance import below, coin
from matclash_env.core.pile import copy_pile, draw, draw_into, next_card, refill, shuffle_in
from matclash_env.core.state import NOBODY, Array, Record, other
from matclash_env.games.mat_clash.rules.state import (
    CHANCES,
    MAX_RANK,
    NO_CARD,
    PILE,
    SPECIALTY_RANK,
    WORDS,
    Phase,
    Place,
    widen,
)
from matclash_env.jit.compiling import inlined_rule, rare_rule, rule
from matclash_env.jit.intrinsics import record_from
from matclash_env.wrestling.pending import clear_shared


@inlined_rule
def at(r: Record, zone: int, card: int) -> np.uint64:
    """The place of a count in a bout's `counts`. Unsigned, so that Numba does not test it for a minus."""
    return np.uint64(zone * r.kinds + card)


@inlined_rule
def pile_of(s: Record, r: Record) -> Record:
    return record_from(s.counts, r.pile_start, PILE)


def counts_in(s: Record, r: Record, zone: int) -> Array:
    """For Python alone: a rule cannot return an array."""
    row: Array = s.counts[zone * r.kinds : (zone + 1) * r.kinds]
    return row


@rule
def clear_mat(s: Record, r: Record) -> None:
    """A bout with no cards dealt and nothing scored."""
    s.phase = Phase.TURN
    s.top = s.attacker = s.transition_by = s.last_scorer = s.bout_winner = NOBODY
    s.attack = NO_CARD
    s.passes = s.transitions = 0
    for seat in range(2):
        s.score[seat] = s.hand_size[seat] = s.biggest_move[seat] = 0
        s.pin_banned[seat] = s.loses_turn[seat] = s.plays_again[seat] = s.to_discard[seat] = 0
        s.draws_left[seat] = r.draws
        s.overtime[seat] = NO_CARD
        for chance in range(2 * CHANCES):
            s.declined[seat, chance] = 0
    for place in range(np.uint64(r.pile_start)):
        s.counts[place] = 0
    for card in range(r.kinds):
        s.counts[at(r, Place.LIVE, card)] = r.deck[card]
    copy_pile(r.full_pile, pile_of(s, r))
    if r.has_abilities:
        _clear_abilities(s, r)


@rare_rule
def _clear_abilities(s: Record, r: Record) -> None:
    s.returnable = s.returnable_attack = NO_CARD
    for seat in range(2):
        s.takes_turn[seat] = s.plays_later[seat] = 0
    clear_shared(s, r)


@rule
def deal(s: Record, r: Record) -> None:
    """Both hands, then the start draw for the first turn."""
    for seat in range(2):
        _deal_hand(s, r, seat)
    card_0, card_1 = _draw_deciding_pair(pile_of(s, r), r, s.rng, SPECIALTY_RANK - 1)
    if card_0 != NO_CARD:
        _keep_shown(s, r, 0, card_0)
        _keep_shown(s, r, 1, card_1)
        s.first = r.cards[card_0].rank < r.cards[card_1].rank
        return
    lucky = coin(s.rng)  # With one card left, neither seat is always the one to get it.
    for turn in range(min(pile_of(s, r).count, 2)):
        _keep_shown(s, r, lucky ^ turn, draw(pile_of(s, r), s.rng))
    s.first = coin(s.rng)


@inlined_rule
def _deal_hand(s: Record, r: Record, seat: int) -> None:
    """`draw_into` and `note_held` in one pass, as the deal is a good part of a short game's time."""
    pile, stream, held = pile_of(s, r), s.rng[0], r.always_held[0]
    for left in range(pile.count, pile.count - r.hand_size, -1):
        stream, card = next_card(pile, stream, left)
        s.counts[at(r, Place.HAND + seat, widen(card))] += 1
        held |= r.spending[card, 0]
    s.rng[0], s.held[seat, 0], s.hand_size[seat] = stream, held, r.hand_size
    pile.count -= r.hand_size
    if r.words > 1:
        note_held(s, r, seat)


@rare_rule
def note_held(s: Record, r: Record, seat: int) -> None:
    """Work out `held` for a hand whose counts were written directly."""
    for word in range(r.words):
        held = r.always_held[word]
        for card in range(r.kinds):
            held |= r.spending[card, word] * (s.counts[at(r, Place.HAND + seat, card)] > 0)
        s.held[seat, word] = held


@rule
def give(s: Record, r: Record, seat: int, card: int) -> None:
    s.counts[at(r, Place.HAND + seat, card)] += 1
    s.hand_size[seat] += 1
    for word in range(WORDS):
        s.held[seat, word] |= r.spending[card, word]


@inlined_rule
def lay_down(s: Record, r: Record, seat: int, card: int, zone: int) -> None:
    """Move a card from a hand to a face-up zone."""
    in_hand, shown = at(r, Place.HAND + seat, card), at(r, Place.SHOWN + seat, card)
    left = s.counts[in_hand] - 1
    s.counts[in_hand] = left
    s.counts[shown] = max(s.counts[shown] - 1, 0)
    s.counts[at(r, zone + seat, card)] += 1
    s.counts[at(r, Place.LIVE, card)] -= 1
    s.hand_size[seat] -= 1
    for word in range(WORDS):
        s.held[seat, word] ^= r.spending[card, word] * (left == 0)


@rule
def pick_up(s: Record, r: Record, seat: int, card: int) -> None:
    """Take a played card back into the hand."""
    s.counts[at(r, Place.PLAYED + seat, card)] -= 1
    s.counts[at(r, Place.LIVE, card)] += 1
    _keep_shown(s, r, seat, card)


@rule
def discard_at_random(s: Record, r: Record, seat: int, cards: int) -> None:
    for _ in range(min(cards, s.hand_size[seat])):
        card, place = -1, below(s.rng, s.hand_size[seat])
        while place >= 0:
            card += 1
            place -= s.counts[at(r, Place.HAND + seat, card)]
        lay_down(s, r, seat, card, Place.DISCARDED)
    s.to_discard[seat] = min(s.to_discard[seat], s.hand_size[seat])


@rule
def show_at_random(s: Record, r: Record, seat: int, cards: int) -> None:
    """Of the cards that the opponent has not seen yet."""
    hand, shown = s.counts[at(r, Place.HAND + seat, 0) :], s.counts[at(r, Place.SHOWN + seat, 0) :]
    hidden = s.hand_size[seat]
    for card in range(r.kinds):
        hidden -= shown[card]
    for left in range(hidden, max(hidden - cards, 0), -1):
        card, place = -1, below(s.rng, left)
        while place >= 0:
            card += 1
            place -= hand[card] - shown[card]
        shown[card] += 1


@rule
def _keep_shown(s: Record, r: Record, seat: int, card: int) -> None:
    give(s, r, seat, card)
    s.counts[at(r, Place.SHOWN + seat, card)] += 1


@inlined_rule
def draw_privately(s: Record, r: Record, seat: int) -> None:
    give(s, r, seat, draw(pile_of(s, r), s.rng))
    for chance in range(CHANCES):
        s.declined[seat, CHANCES + chance] += s.declined[seat, chance]


@rare_rule
def draw_up_to(s: Record, r: Record, seat: int, cards: int) -> None:
    for _ in range(min(cards, pile_of(s, r).count)):
        draw_privately(s, r, seat)


@rule
def overtime_winner(s: Record, r: Record) -> int:
    """The wrestler who did not start draws first. The cards join no hand."""
    second = other(s.first)
    seconds_card, firsts_card = _draw_deciding_pair(pile_of(s, r), r, s.rng, MAX_RANK)
    if seconds_card == NO_CARD:
        return coin(s.rng)
    for seat, card in ((second, seconds_card), (other(second), firsts_card)):
        s.overtime[seat] = card
        s.counts[at(r, Place.LIVE, card)] -= 1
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
    rival = other(seat)
    hand, shown = s.counts[at(r, Place.HAND + rival, 0) :], s.counts[at(r, Place.SHOWN + rival, 0) :]
    hidden = s.hand_size[rival]
    for card in range(r.kinds):
        hidden -= shown[card]
        hand[card] = (
            s.counts[at(r, Place.LIVE, card)] - s.counts[at(r, Place.HAND + seat, card)] - shown[card]
        )
    refill(pile_of(s, r), hand[: r.kinds])
    for card in range(r.kinds):
        hand[card] = shown[card]
    draw_into(hand, hidden, pile_of(s, r), s.rng)
    note_held(s, r, rival)
