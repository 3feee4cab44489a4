"""The actions open to the seat to move. Every choice that is offered can be carried through."""

from matclash_env.core.state import Array, Record, other
from matclash_env.games.scraplords.rules.board import (
    BIT,
    DIRECTIONS,
    GATES,
    NOWHERE,
    around,
    first_of,
    holds,
    neighbour,
    tile_at,
    without_first,
)
from matclash_env.games.scraplords.rules.cards import CHARACTERS, RESPONSES, TRAPS, WEAPONS, Slot, is_among
from matclash_env.games.scraplords.rules.fighting import ally_toward, target_toward
from matclash_env.games.scraplords.rules.moving import bare_field, vacant
from matclash_env.games.scraplords.rules.state import Phase
from matclash_env.jit.compiling import rule


@rule
def legal(s: Record, r: Record, slots: Array) -> None:
    free_gates = GATES[s.active] & vacant(s)
    if s.phase == Phase.TURN:
        _offer_tiles(s, s.standing[s.active], slots)
        if free_gates:
            _offer_cards(s, r, CHARACTERS, slots)
        slots[Slot.DRAW] = s.decks[s.active].count > 0
        slots[Slot.END_TURN] = True
    elif s.phase == Phase.GATE:
        _offer_tiles(s, free_gates, slots)
    elif s.phase == Phase.FREE_MOVE:
        _offer_directions(s, vacant(s), Slot.STEP, slots)
        slots[Slot.STOP] = True
    elif s.phase == Phase.ORDER:
        _offer_orders(s, r, slots)
    elif s.phase == Phase.TRAP:
        _offer_directions(s, bare_field(s), Slot.STEP, slots)
    elif s.phase == Phase.COMBINE:
        for extra in range(s.actions_left):
            slots[Slot.COMBINE + extra] = True
    elif s.phase == Phase.ARM:
        _offer_cards(s, r, WEAPONS, slots)
        for direction in range(DIRECTIONS):
            slots[Slot.TEAM + direction] = ally_toward(s, direction) != NOWHERE
        slots[Slot.STRIKE] = True
    else:
        _offer_cards(s, r, RESPONSES, slots)
        slots[Slot.STAND] = True


@rule
def _offer_orders(s: Record, r: Record, slots: Array) -> None:
    if not holds(s.stopped, s.selected):
        _offer_directions(s, vacant(s), Slot.STEP, slots)
        _offer_directions(s, s.standing[other(s.active)], Slot.DUEL, slots)
    for direction in range(DIRECTIONS):
        slots[Slot.ATTACK + direction] = target_toward(s, r, direction) != NOWHERE
    if around(BIT[s.selected]) & bare_field(s):
        _offer_cards(s, r, TRAPS, slots)
    slots[Slot.RECALL] = True


@rule
def _offer_tiles(s: Record, squares: int, slots: Array) -> None:
    while squares:
        slots[Slot.TILE + tile_at(first_of(squares), s.active)] = True
        squares = without_first(squares)


@rule
def _offer_directions(s: Record, squares: int, first_slot: int, slots: Array) -> None:
    for direction in range(DIRECTIONS):
        slots[first_slot + direction] = holds(squares, neighbour(s.selected, direction, s.active))


@rule
def _offer_cards(s: Record, r: Record, group: int, slots: Array) -> None:
    for card in range(r.kinds):
        slots[Slot.CARD + card] = (s.hand[card, s.to_move] > 0) & is_among(r, card, group)
