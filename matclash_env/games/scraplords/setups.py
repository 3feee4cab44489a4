"""Turning a freshly dealt game into the position that a setup names."""

from collections.abc import Iterable, Sequence

import numpy as np

from matclash_env.core.pile import left_after, stack
from matclash_env.core.state import Array, Record, other
from matclash_env.errors import InputError
from matclash_env.games.scraplords.config import Setup
from matclash_env.games.scraplords.rules.board import BIT, BOARD, FIELD, GATES, TILE_NAMES, holds, square_at
from matclash_env.games.scraplords.rules.cards import (
    BOUNTIES,
    CHARACTERS,
    HELD,
    NON_BOUNTIES,
    TRAPS,
    is_among,
)
from matclash_env.games.scraplords.rules.dealing import (
    change_back_lot,
    count_among,
    deal_out,
    draw_card,
    draw_hands,
    give,
    shuffle_decks,
)
from matclash_env.games.scraplords.rules.state import STATE
from matclash_env.games.scraplords.rules.turns import begin_turn, starter

_KEPT = ("rng", "seed", "winner", "how")


def arrange(s: Record, r: Record, names: Sequence[str], setup: Setup) -> None:
    if setup.decks is not None and setup.draws is not None:
        raise InputError("'decks' gives the whole decks in order, so leave out 'draws'")
    if setup.turn > r.turn_limit:
        raise InputError(f"turn: {setup.turn} is past the turn limit of {r.turn_limit}")
    _clear(s)
    for seat in range(2):
        _lay_out_board(s, r, names, setup, seat)
        _fill_hand_and_back_lot(s, r, names, setup, seat)
    _make_decks(s, r, names, setup)
    if setup.hands is None:
        draw_hands(s, r)
    seat = starter(s) if setup.first is None else setup.first
    begin_turn(s, seat)
    s.first = seat if setup.turn % 2 else other(seat)
    s.turn, s.actions_left = setup.turn, setup.actions_left
    if setup.hands is None:
        draw_card(s, r, seat)
    if s.bounties.max() >= r.bounties_to_win:
        raise InputError(f"back_lots: player_{s.bounties.argmax()} has won before the first move")


def _clear(s: Record) -> None:
    blank = np.zeros(1, STATE)[0]
    for field in STATE.names or ():
        if field not in _KEPT:
            s[field] = blank[field]


def _lay_out_board(s: Record, r: Record, names: Sequence[str], setup: Setup, seat: int) -> None:
    layers = (
        ("board", s.character, s.standing, CHARACTERS, "character", BOARD & ~GATES[other(seat)]),
        ("face_down", s.face_down, s.fallen, CHARACTERS, "character", BOARD),
        ("traps", s.trap, s.trapped, TRAPS, "trap", FIELD),
    )
    for key, cards, squares, group, noun, allowed in layers:
        for tile, name in getattr(setup, key)[seat].items():
            square, card = square_at(TILE_NAMES.index(tile), 0), names.index(name)
            if not is_among(r, card, group):
                raise InputError(f"{key}: '{name}' on {tile} is no {noun}")
            if not holds(allowed, square):
                raise InputError(f"{key}: a {noun} of player_{seat} cannot be on the gate {tile}")
            if holds(np.bitwise_or.reduce([*s.standing, *s.fallen, *s.trapped]), square):
                raise InputError(f"{key}: {tile} already holds a card")
            cards[square] = card
            squares[seat] |= BIT[square]


def _fill_hand_and_back_lot(s: Record, r: Record, names: Sequence[str], setup: Setup, seat: int) -> None:
    for name in setup.hands[seat] if setup.hands else ():
        if not is_among(r, names.index(name), HELD):
            raise InputError(f"hands: '{name}' goes to the Back-Lot when drawn, so no hand holds it")
        give(s, seat, names.index(name))
    for name in setup.back_lots[seat]:
        if is_among(r, names.index(name), HELD & NON_BOUNTIES):
            raise InputError(f"back_lots: '{name}' is neither a bounty card nor a perk")
        change_back_lot(s, r, seat, names.index(name), 1)


def _make_decks(s: Record, r: Record, names: Sequence[str], setup: Setup) -> None:
    """The cards that the setup does not name fill the decks, or stay in the box if it fixes those."""

    def kinds(*groups: Iterable[str]) -> list[int]:
        return [names.index(name) for group in groups for name in group]

    tops = [kinds(cards) for cards in setup.decks or setup.draws or ([], [])]
    hands, lots = setup.hands or [[], []], [kinds(cards) for cards in setup.back_lots]
    placed = (setup.board, setup.face_down, setup.traps)
    own = [tops[seat] + kinds(hands[seat], *(layer[seat].values() for layer in placed)) for seat in range(2)]
    if r.draft:
        _draft_the_rest(
            s, r, left_after(r.deck, [*own[0], *own[1], *lots[0], *lots[1]], names), own[0] + lots[0]
        )
    else:
        _keep_the_rest(s, r, names, own, lots)
    if setup.decks is not None:
        s.boxed[:] = s.undrawn.sum(axis=1)
        s.undrawn[:] = 0
    shuffle_decks(s, r)
    for seat, cards in enumerate(tops):
        stack(s.decks[seat], cards)
        np.add.at(s.undrawn[:, seat], cards, 1)


def _draft_the_rest(s: Record, r: Record, rest: Array, player_0_has: list[int]) -> None:
    for group in (BOUNTIES, NON_BOUNTIES):
        has = sum(is_among(r, card, group) for card in player_0_has)
        deal_out(s, r, rest, group, 0, count_among(r, r.deck, group) // 2 - has)


def _keep_the_rest(
    s: Record, r: Record, names: Sequence[str], own: list[list[int]], lots: list[list[int]]
) -> None:
    for seat in range(2):
        try:
            s.undrawn[:, seat] = left_after(r.decks[:, seat], own[seat], names)
        except InputError as error:
            raise InputError(f"player_{seat} {error}") from None
    left_after(r.decks.sum(axis=1), [*own[0], *own[1], *lots[0], *lots[1]], names)
    for seat in range(2):
        for card in lots[seat]:  # A Back-Lot may hold cards from either deck.
            s.undrawn[card, seat if s.undrawn[card, seat] > 0 else other(seat)] -= 1
