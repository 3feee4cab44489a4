"""Cards off the board: the draft, draws, hands and Back-Lots."""

from matclash_env.core.chance import below
from matclash_env.core.pile import draw, refill
from matclash_env.core.state import Array, Record, other
from matclash_env.games.scraplords.rules.board import without_lowest
from matclash_env.games.scraplords.rules.cards import (
    BOUNTIES,
    HAND_SIZE,
    HELD,
    MAX_CHAIN,
    MAX_RETRIEVED,
    NO_CARD,
    NON_BOUNTIES,
    Type,
    is_among,
)
from matclash_env.games.scraplords.rules.events import Event, note
from matclash_env.games.scraplords.rules.state import Way
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.games.scraplords.rules.vocabulary import Trigger
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import rare_rule, rule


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
                s.undrawn[seat if taken else other(seat), card] += 1
                share -= taken
                left -= 1


@rule
def shuffle_decks(s: Record, r: Record) -> None:
    for seat in range(2):
        refill(s.decks[seat], s.undrawn[seat, : r.kinds])


@rare_rule
def make_decks(s: Record, r: Record) -> None:
    if r.draft:
        for group in (BOUNTIES, NON_BOUNTIES):
            deal_out(s, r, r.deck, group, 0, count_among(r, r.deck, group) // 2)
    else:
        for card in range(r.kinds):
            s.undrawn[0, card], s.undrawn[1, card] = r.decks[0, card], r.decks[1, card]
    shuffle_decks(s, r)


@rare_rule
def draw_hands(s: Record, r: Record) -> None:
    for seat in range(2):
        for _ in range(HAND_SIZE):
            draw_card(s, r, seat)


@rule
def draw_card(s: Record, r: Record, seat: int) -> None:
    if s.decks[seat].count == 0:
        note(Event.DRAW, seat, NO_CARD)
        return
    card = draw(s.decks[seat], s.rng)
    note(Event.DRAW, seat, card)
    receive(s, r, seat, card)


@rule
def take_from_deck(s: Record, seat: int, card: int) -> None:
    """One that is there. Any cards that a setup has stacked keep their order."""
    deck, place = s.decks[seat], 0
    while deck.cards[place] != card:
        place += 1
    if place >= deck.count - deck.stacked:
        deck.stacked -= 1
    deck.count -= 1
    for later in range(place, deck.count):
        deck.cards[later] = deck.cards[later + 1]


@rule
def receive(s: Record, r: Record, seat: int, card: int) -> None:
    """A card that has left the seat's deck goes to its hand, or to its Back-Lot."""
    s.undrawn[seat, card] -= 1
    if is_among(r, card, HELD):
        change_hand(s, r, seat, card, 1)
        s.drawn_since[seat] += 1
    elif r.cards[card].type == Type.BOUNTY_ITEM:
        win_bounty(s, r, seat, card, Way.ITEM)
    else:
        change_back_lot(s, r, seat, card, 1)


@rule
def change_hand(s: Record, r: Record, seat: int, card: int, copies: int) -> None:
    s.hand[seat, card] += copies
    s.hand_size[seat] += copies
    hand, one = s.holding[seat], r.cards[card].holding
    hand.characters += copies * one.characters
    hand.upgrades += copies * one.upgrades
    hand.conditions += copies * one.conditions
    hand.defense += copies * one.defense
    hand.escapes += copies * one.escapes
    if r.counts_cards:
        s.is_stale = True


@rule
def take_openly(s: Record, r: Record, seat: int, card: int) -> None:
    """Into the hand, where both players know it."""
    change_hand(s, r, seat, card, 1)
    s.shown[seat, card] += 1


@rule
def give_up(s: Record, r: Record, seat: int, card: int) -> None:
    """Out of the hand, face up."""
    change_hand(s, r, seat, card, -1)
    s.shown[seat, card] = max(s.shown[seat, card] - 1, 0)


@rule
def discard(s: Record, r: Record, seat: int, card: int) -> None:
    s.discards[seat, card] += 1
    if r.counts_cards:
        s.is_stale = True


@rule
def retrieve(s: Record, seat: int, card: int) -> bool:
    """Take a card out of the discards, if it is there and the turn's limit allows."""
    if s.discards[seat, card] == 0 or s.retrieved >= MAX_RETRIEVED:
        return False
    s.discards[seat, card] -= 1
    s.retrieved += 1
    s.is_stale = True
    return True


@rare_rule
def change_back_lot(s: Record, r: Record, seat: int, card: int, copies: int) -> None:
    s.back_lot[seat, card] += copies
    s.is_stale = True
    if copies > 0 and r.cards[card].triggers >> Trigger.BANKED & 1:
        s.newcomers[seat, card], s.has_newcomers = min(s.newcomers[seat, card] + copies, MAX_CHAIN), True
    if is_among(r, card, BOUNTIES):
        s.bounties[seat] += copies
        s.bounty_value[seat] += copies * r.cards[card].value
        best = best_bounty(s, r, seat)
        s.best_value[seat] = 0 if best == NO_CARD else r.cards[best].value
    elif r.cards[card].type == Type.BACK_LOT_DEFENSE:
        s.guards[seat] += copies
    elif r.cards[card].type == Type.FREE_DRAW:
        s.draw_perks[seat] += copies


@rule
def win_bounty(s: Record, r: Record, seat: int, card: int, way: int) -> None:
    change_back_lot(s, r, seat, card, 1)
    s.won[seat, way] += 1


@rule
def forget_newcomers(s: Record, r: Record) -> None:
    """What enters a Back-Lot before the first move sets nothing off."""
    for card in range(r.kinds if s.has_newcomers else 0):
        s.newcomers[0, card] = s.newcomers[1, card] = 0
    s.has_newcomers = False


@rare_rule
def steal(s: Record, r: Record, seat: int, card: int) -> None:
    change_back_lot(s, r, other(seat), card, -1)
    win_bounty(s, r, seat, card, Way.THEFT)


@rare_rule
def best_bounty(s: Record, r: Record, seat: int) -> int:
    """The most valuable card that could be stolen from the seat, the first among equals, or NO_CARD."""
    best, value = NO_CARD, 0
    for card in range(r.kinds):
        if s.back_lot[seat, card] > 0 and r.cards[card].value > value and not r.cards[card].is_secure:
            best, value = card, r.cards[card].value
    return best


@rule
def back_lot_defense(s: Record, r: Record, seat: int) -> int:
    """The card that would stop a theft from the seat, or NO_CARD."""
    for card in range(r.kinds):
        if s.back_lot[seat, card] > 0 and r.cards[card].type == Type.BACK_LOT_DEFENSE:
            return card
    return NO_CARD


@rule
def is_setting_trap(s: Record, seat: int) -> bool:
    return bool(s.phase == Phase.TRAP and s.active == seat)


@rule
def count_traps(s: Record, seat: int, counts: Array) -> None:
    """Add the seat's traps that have left its hand and have not sprung."""
    traps = s.trapped[seat]
    while traps:
        counts[s.trap[lowest_bit(traps)]] += 1
        traps = without_lowest(traps)
    if is_setting_trap(s, seat):
        counts[s.placing] += 1
