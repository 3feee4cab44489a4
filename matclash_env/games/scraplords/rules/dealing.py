"""Cards off the board: the draft, draws, hands, Back-Lots, and dealing again what a seat cannot see."""

import numpy as np

from matclash_env.core.chance import below
from matclash_env.core.pile import draw, refill
from matclash_env.core.state import Array, Record, other
from matclash_env.games.scraplords.rules.board import first_of, without_first
from matclash_env.games.scraplords.rules.cards import (
    BOUNTIES,
    HAND_SIZE,
    HELD,
    MAX_KINDS,
    NO_CARD,
    NON_BOUNTIES,
    TRAPS,
    Type,
    is_among,
)
from matclash_env.games.scraplords.rules.state import Phase, Way
from matclash_env.jit.compiling import rule
from matclash_env.jit.intrinsics import scratch


@rule
def count_among(r: Record, counts: Array, group: int) -> int:
    total = 0
    for card in range(r.kinds):
        if is_among(r, card, group):
            total += int(counts[card])
    return total


@rule
def deal_out(s: Record, r: Record, pool: Array, group: int, seat: int, share: int) -> None:
    """Deal `share` of the pool's cards of one group to the seat's deck, and the rest to the other."""
    left = count_among(r, pool, group)
    for card in range(r.kinds):
        if is_among(r, card, group):
            for _ in range(pool[card]):
                taken = below(s.rng, left) < share
                s.undrawn[card, seat if taken else other(seat)] += 1
                share -= taken
                left -= 1


@rule
def shuffle_decks(s: Record, r: Record) -> None:
    for seat in range(2):
        refill(s.decks[seat], s.undrawn[: r.kinds, seat])


@rule
def make_decks(s: Record, r: Record) -> None:
    if r.draft:
        for group in (BOUNTIES, NON_BOUNTIES):
            deal_out(s, r, r.deck, group, 0, count_among(r, r.deck, group) // 2)
    else:
        for card in range(r.kinds):
            for seat in range(2):
                s.undrawn[card, seat] = r.decks[card, seat]
    shuffle_decks(s, r)


@rule
def draw_hands(s: Record, r: Record) -> None:
    for seat in range(2):
        for _ in range(HAND_SIZE):
            draw_card(s, r, seat)


@rule
def draw_card(s: Record, r: Record, seat: int) -> None:
    if s.decks[seat].count == 0:
        return
    card = draw(s.decks[seat], s.rng)
    s.undrawn[card, seat] -= 1
    if is_among(r, card, HELD):
        give(s, seat, card)
        s.drawn_since[seat] += 1
    elif r.cards[card].type == Type.BOUNTY_ITEM:
        win_bounty(s, r, seat, card, Way.ITEM)
    else:
        change_back_lot(s, r, seat, card, 1)


@rule
def give(s: Record, seat: int, card: int) -> None:
    s.hand[card, seat] += 1
    s.hand_size[seat] += 1


@rule
def take_from_hand(s: Record, seat: int, card: int) -> None:
    s.hand[card, seat] -= 1
    s.hand_size[seat] -= 1
    if s.shown[card, seat] > 0:
        s.shown[card, seat] -= 1


@rule
def play_from_hand(s: Record, seat: int, card: int) -> None:
    take_from_hand(s, seat, card)
    s.discards[card, seat] += 1


@rule
def change_back_lot(s: Record, r: Record, seat: int, card: int, copies: int) -> None:
    s.back_lot[card, seat] += copies
    if is_among(r, card, BOUNTIES):
        s.bounties[seat] += copies
        s.bounty_value[seat] += copies * r.cards[card].value
    else:
        s.perks[seat, r.cards[card].type] += copies


@rule
def win_bounty(s: Record, r: Record, seat: int, card: int, way: int) -> None:
    change_back_lot(s, r, seat, card, 1)
    s.won[seat, way] += 1


@rule
def best_bounty(s: Record, r: Record, seat: int) -> int:
    """The most valuable card in the seat's Back-Lot, the first listed among equals, or NO_CARD."""
    best, value = NO_CARD, 0
    for card in range(r.kinds):
        if s.back_lot[card, seat] > 0 and r.cards[card].value > value:
            best, value = card, r.cards[card].value
    return best


@rule
def back_lot_defense(s: Record, r: Record, seat: int) -> int:
    """The card that would stop a theft from the seat, or NO_CARD."""
    for card in range(r.kinds):
        if s.back_lot[card, seat] > 0 and r.cards[card].type == Type.BACK_LOT_DEFENSE:
            return card
    return NO_CARD


@rule
def is_setting_trap(s: Record, seat: int) -> bool:
    return bool(s.phase == Phase.TRAP and s.active == seat)


@rule
def count_secrets(s: Record, r: Record, seat: int, counts: Array) -> None:
    """Add the seat's cards that its opponent has not seen: its deck, most of its hand, and its traps."""
    for card in range(r.kinds):
        counts[card] += s.undrawn[card, seat] + s.hand[card, seat] - s.shown[card, seat]
    traps = s.trapped[seat]
    while traps:
        counts[s.trap[first_of(traps)]] += 1
        traps = without_first(traps)
    if is_setting_trap(s, seat):
        counts[s.placing] += 1


@rule
def _pick(s: Record, r: Record, pool: Array, group: int) -> int:
    """Take a random card of the group out of the pool, which must have one."""
    place = below(s.rng, count_among(r, pool, group))
    card = -1
    while place >= 0:
        card += 1
        if is_among(r, card, group):
            place -= pool[card]
    pool[card] -= 1
    return card


@rule
def _hand_weight(r: Record, pool: Array, group: int, share: int) -> int:
    """In thousandths, how many of a share of the group's cards could be in a hand. Never 0 by rounding."""
    held = count_among(r, pool, group & HELD)
    return 0 if held == 0 else 1000 * share * held // count_among(r, pool, group)


@rule
def redeal(s: Record, r: Record, seat: int) -> None:
    """Anyone can count how many bounty cards and others a player has yet to show, so both stay."""
    rival = other(seat)
    pool = scratch(MAX_KINDS, np.int16)
    count_secrets(s, r, rival, pool)
    bounties, others = count_among(r, pool, BOUNTIES), count_among(r, pool, NON_BOUNTIES)
    unshown = 0
    for card in range(r.kinds):
        unshown += s.hand[card, rival] - s.shown[card, rival]
        s.hand[card, rival] = s.shown[card, rival]
        s.undrawn[card, rival] = 0
        if r.draft:  # Nobody has looked through a drafted deck.
            pool[card] += s.undrawn[card, seat]
            s.undrawn[card, seat] = 0
    traps = s.trapped[rival]
    while traps:
        s.trap[first_of(traps)] = _pick(s, r, pool, TRAPS)
        traps = without_first(traps)
        others -= 1
    if is_setting_trap(s, rival):
        s.placing = _pick(s, r, pool, TRAPS)
        others -= 1
    for _ in range(unshown):
        for_bounty = _hand_weight(r, pool, BOUNTIES, bounties)
        if below(s.rng, for_bounty + _hand_weight(r, pool, NON_BOUNTIES, others)) < for_bounty:
            s.hand[_pick(s, r, pool, BOUNTIES & HELD), rival] += 1
            bounties -= 1
        else:
            s.hand[_pick(s, r, pool, NON_BOUNTIES & HELD), rival] += 1
            others -= 1
    deal_out(s, r, pool, BOUNTIES, rival, bounties)
    deal_out(s, r, pool, NON_BOUNTIES, rival, others)
    shuffle_decks(s, r)
