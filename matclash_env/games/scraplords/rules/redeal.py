"""Dealing again what a seat cannot see."""

import numpy as np

from matclash_env.core.chance import below
from matclash_env.core.state import Array, Record, other
from matclash_env.games.scraplords.rules.board import without_lowest
from matclash_env.games.scraplords.rules.cards import BOUNTIES, HELD, KIND_ROOM, NON_BOUNTIES, TRAPS, is_among
from matclash_env.games.scraplords.rules.dealing import (
    change_hand,
    count_among,
    count_traps,
    deal_out,
    is_setting_trap,
    shuffle_decks,
)
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import rule
from matclash_env.jit.intrinsics import scratch


@rule
def pick(s: Record, r: Record, pool: Array, group: int) -> int:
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
    pool = scratch(KIND_ROOM, np.int16)
    count_traps(s, rival, pool)
    for card in range(r.kinds):
        pool[card] += s.undrawn[rival, card] + s.hand[rival, card] - s.shown[rival, card]
    bounties, others = count_among(r, pool, BOUNTIES), count_among(r, pool, NON_BOUNTIES)
    unshown = 0
    for card in range(r.kinds):
        unshown += s.hand[rival, card] - s.shown[rival, card]
        change_hand(s, r, rival, card, s.shown[rival, card] - s.hand[rival, card])
        s.undrawn[rival, card] = 0
        if r.draft:  # Nobody has looked through a drafted deck.
            pool[card] += s.undrawn[seat, card]
            s.undrawn[seat, card] = 0
    traps = s.trapped[rival]
    while traps:
        s.trap[lowest_bit(traps)] = pick(s, r, pool, TRAPS)
        traps = without_lowest(traps)
        others -= 1
    if is_setting_trap(s, rival):
        s.placing = pick(s, r, pool, TRAPS)
        others -= 1
    for _ in range(unshown):
        for_bounty = _hand_weight(r, pool, BOUNTIES, bounties)
        if below(s.rng, for_bounty + _hand_weight(r, pool, NON_BOUNTIES, others)) < for_bounty:
            change_hand(s, r, rival, pick(s, r, pool, BOUNTIES & HELD), 1)
            bounties -= 1
        else:
            change_hand(s, r, rival, pick(s, r, pool, NON_BOUNTIES & HELD), 1)
            others -= 1
    deal_out(s, r, pool, BOUNTIES, rival, bounties)
    deal_out(s, r, pool, NON_BOUNTIES, rival, others)
    shuffle_decks(s, r)
