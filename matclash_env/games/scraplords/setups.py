"""Turning a freshly dealt game into the position that a setup names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from matclash_env.core.pile import left_after, stack
from matclash_env.core.state import Array, Record, other
from matclash_env.errors import InputError
from matclash_env.games.scraplords.config import Setup
from matclash_env.games.scraplords.rules.board import BIT, BOARD, FIELD, GATES, TILE_NAMES, holds, square_at
from matclash_env.games.scraplords.rules.cards import (
    BOUNTIES,
    CHARACTERS,
    HAND_SIZE,
    HELD,
    NON_BOUNTIES,
    TRAPS,
    is_among,
)
from matclash_env.games.scraplords.rules.dealing import (
    change_back_lot,
    change_hand,
    count_among,
    deal_out,
    draw_card,
    draw_hands,
    forget_newcomers,
    shuffle_decks,
)
from matclash_env.games.scraplords.rules.lasting import keep_fresh
from matclash_env.games.scraplords.rules.redeal import pick
from matclash_env.games.scraplords.rules.state import STATE
from matclash_env.games.scraplords.rules.turns import begin_turn, starter

_KEPT = ("rng", "seed", "winner", "how")
_ANY = BOUNTIES | NON_BOUNTIES


def arrange(s: Record, r: Record, names: Sequence[str], setup: Setup) -> None:
    if setup.decks is not None and setup.draws is not None:
        raise InputError("'decks' gives the whole decks in order, so leave out 'draws'")
    if setup.turn > r.turn_limit:
        raise InputError(f"turn: {setup.turn} is past the turn limit of {r.turn_limit}")
    if (setup.actions_left or 0) > r.actions_per_turn:
        raise InputError(f"actions_left: expected 1 to {r.actions_per_turn}, but found {setup.actions_left}")
    blank = np.zeros(1, STATE)[0]
    for field in STATE.names or ():
        if field not in _KEPT:
            s[field] = blank[field]
    _Arranger(s, r, names, setup).arrange()
    if s.bounties.max() >= r.bounties_to_win:
        raise InputError(f"back_lots: player_{s.bounties.argmax()} has won before the first move")


@dataclass
class _Arranger:
    s: Record
    r: Record
    names: Sequence[str]
    setup: Setup

    def arrange(self) -> None:
        s, r, setup = self.s, self.r, self.setup
        hands, piles = setup.hands or [[], []], setup.decks or setup.draws or [None, None]
        lots = [self._kinds(cards) for cards in setup.back_lots]
        own = [self._kinds(piles[seat] or (), hands[seat] or (), *self._placed(seat)) for seat in range(2)]
        for seat in range(2):
            self._fill_hand_and_back_lot(seat, self._kinds(hands[seat] or ()), lots[seat])
        pools = self._unnamed_cards(own, lots)
        for seat in range(2):
            own[seat] += self._lay_out_board(seat, pools[seat])
        self._make_decks(pools, own[0] + lots[0])
        # Where the hands are given, no draw can change who starts.
        mover = None if setup.hands is None else self._mover()
        for seat, hand in enumerate(hands):
            for _ in range(HAND_SIZE + (seat == mover) if hand is None else hand.count(None)):
                change_hand(s, r, seat, self._deal("hands", seat, HELD), 1)
        self._stack_decks(piles)
        if mover is None:
            draw_hands(s, r)
            mover = self._mover()
        begin_turn(s, r, mover)
        s.first = mover if setup.turn % 2 else other(mover)
        s.turn, s.actions_left = setup.turn, setup.actions_left or r.actions_per_turn
        if setup.hands is None:
            draw_card(s, r, mover)
        forget_newcomers(s, r)
        keep_fresh(s, r)

    def _kinds(self, *groups: Iterable[str | None]) -> list[int]:
        return [self.names.index(name) for group in groups for name in group if name is not None]

    def _placed(self, seat: int) -> list[Iterable[str | None]]:
        return [layer[seat].values() for layer in (self.setup.board, self.setup.face_down, self.setup.traps)]

    def _mover(self) -> int:
        return starter(self.s) if self.setup.first is None else self.setup.first

    def _fill_hand_and_back_lot(self, seat: int, hand: list[int], lot: list[int]) -> None:
        for card in hand:
            if not is_among(self.r, card, HELD):
                raise InputError(
                    f"hands: '{self.names[card]}' goes to the Back-Lot when drawn, so no hand holds it"
                )
        for card in lot:
            if is_among(self.r, card, HELD & NON_BOUNTIES) and not self.r.matters_in_back_lot[card]:
                raise InputError(f"back_lots: '{self.names[card]}' is neither a bounty card nor a perk")
        left_after(self.r.deck if self.r.draft else self.r.decks.sum(axis=0), hand + lot, self.names)
        for card in hand:
            change_hand(self.s, self.r, seat, card, 1)
        for card in lot:
            change_back_lot(self.s, self.r, seat, card, 1)

    def _unnamed_cards(self, own: list[list[int]], lots: list[list[int]]) -> list[Array]:
        """The counts from which each seat's other cards come: before a draft, one array for both."""
        r, named = self.r, [*own[0], *own[1], *lots[0], *lots[1]]
        if r.draft:
            return [left_after(r.deck, named, self.names)] * 2
        pools = []
        for seat in range(2):
            try:
                pools.append(left_after(r.decks[seat], own[seat], self.names))
            except InputError as error:
                raise InputError(f"player_{seat} {error}") from None
        left_after(r.decks.sum(axis=0), named, self.names)
        for seat in range(2):
            for card in lots[seat]:  # A Back-Lot may hold cards from either deck.
                pools[seat if pools[seat][card] > 0 else other(seat)][card] -= 1
        return pools

    def _lay_out_board(self, seat: int, pool: Array) -> list[int]:
        """Return the cards that were dealt at random."""
        s, dealt = self.s, []
        layers = (
            ("board", s.character, s.standing, CHARACTERS, "character", BOARD & ~GATES[other(seat)]),
            ("face_down", s.face_down, s.fallen, CHARACTERS, "character", BOARD),
            ("traps", s.trap, s.trapped, TRAPS, "trap", FIELD),
        )
        for key, cards, squares, group, noun, allowed in layers:
            for tile, name in getattr(self.setup, key)[seat].items():
                if name is None and not count_among(self.r, pool, group):
                    raise InputError(f"{key}: no {noun} is left for the null on {tile}")
                square = square_at(TILE_NAMES.index(tile), 0)
                card = pick(s, self.r, pool, group) if name is None else self.names.index(name)
                if name is None:
                    dealt.append(card)
                if not is_among(self.r, card, group):
                    raise InputError(f"{key}: '{name}' on {tile} is no {noun}")
                if not holds(allowed, square):
                    raise InputError(f"{key}: a {noun} of player_{seat} cannot be on the gate {tile}")
                if holds(np.bitwise_or.reduce([*s.standing, *s.fallen, *s.trapped]), square):
                    raise InputError(f"{key}: {tile} already holds a card")
                cards[square] = card
                squares[seat] |= BIT[square]
        s.is_stale = True
        return dealt

    def _make_decks(self, pools: list[Array], player_0_has: list[int]) -> None:
        s, r = self.s, self.r
        if not r.draft:
            s.undrawn[:] = pools
            return
        for group in (BOUNTIES, NON_BOUNTIES):
            has = sum(is_among(r, card, group) for card in player_0_has)
            deal_out(s, r, pools[0], group, 0, count_among(r, r.deck, group) // 2 - has)

    def _deal(self, key: str, seat: int, group: int) -> int:
        """A card for a `null`, from the seat's deck. A draft that left it short might not have."""
        for owner in (seat, other(seat)) if self.r.draft else (seat,):
            if count_among(self.r, self.s.undrawn[owner], group):
                return pick(self.s, self.r, self.s.undrawn[owner], group)
        raise InputError(f"{key}: too few cards are left to deal player_{seat}'s nulls")

    def _stack_decks(self, piles: Sequence[list[str | None] | None]) -> None:
        """A deck that the setup gives in full leaves its other cards in the box."""
        s, key = self.s, "draws" if self.setup.decks is None else "decks"
        tops = [
            [self._deal(key, seat, _ANY) if name is None else self.names.index(name) for name in pile or ()]
            for seat, pile in enumerate(piles)
        ]
        for seat, pile in enumerate(piles):
            if key == "decks" and pile is not None:
                s.boxed[:] += s.undrawn[seat]
                s.undrawn[seat] = 0
        shuffle_decks(s, self.r)
        for seat, cards in enumerate(tops):
            stack(s.decks[seat], cards)
            np.add.at(s.undrawn[seat], cards, 1)
