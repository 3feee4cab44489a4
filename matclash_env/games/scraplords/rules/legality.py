"""The actions open to the seat to move. Every choice that is offered can be carried through."""

from enum import auto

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
from matclash_env.games.scraplords.rules.cards import CHARACTERS, TRAPS, WEAPONS, Slot, is_among
from matclash_env.games.scraplords.rules.fighting import ally_toward, target_toward
from matclash_env.games.scraplords.rules.moving import bare_field, vacant
from matclash_env.games.scraplords.rules.state import Phase
from matclash_env.jit.compiling import Code, rule


class Obstacle(Code):
    """Why a card in the hand cannot be played."""

    NONE = 0
    BUSY = auto()
    UNDER_ATTACK = auto()
    GATES_TAKEN = auto()
    NO_CHARACTER = auto()
    NO_BARE_TILE = auto()
    NO_ATTACK = auto()
    NOT_ATTACKED = auto()


@rule
def obstacle(s: Record, r: Record, card: int) -> int:
    if is_among(r, card, CHARACTERS):
        if s.phase != Phase.TURN:
            return Obstacle.UNDER_ATTACK if s.phase == Phase.DEFEND else Obstacle.BUSY
        return Obstacle.NONE if GATES[s.active] & vacant(s) else Obstacle.GATES_TAKEN
    if is_among(r, card, TRAPS):
        if s.phase != Phase.ORDER:
            return Obstacle.NO_CHARACTER
        return Obstacle.NONE if around(BIT[s.selected]) & bare_field(s) else Obstacle.NO_BARE_TILE
    if is_among(r, card, WEAPONS):
        return Obstacle.NONE if s.phase == Phase.ARM else Obstacle.NO_ATTACK
    return Obstacle.NONE if s.phase == Phase.DEFEND else Obstacle.NOT_ATTACKED


@rule
def legal(s: Record, r: Record, slots: Array) -> None:
    for card in range(r.kinds):
        slots[Slot.CARD + card] = s.hand[card, s.to_move] > 0 and obstacle(s, r, card) == Obstacle.NONE
    if s.phase == Phase.TURN:
        _offer_tiles(s, s.standing[s.active], slots)
        slots[Slot.DRAW] = s.decks[s.active].count > 0
        slots[Slot.END_TURN] = True
    elif s.phase == Phase.GATE:
        _offer_tiles(s, GATES[s.active] & vacant(s), slots)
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
        for direction in range(DIRECTIONS):
            slots[Slot.TEAM + direction] = ally_toward(s, direction) != NOWHERE
        slots[Slot.STRIKE] = True
    else:
        slots[Slot.STAND] = True


@rule
def _offer_orders(s: Record, r: Record, slots: Array) -> None:
    if not holds(s.stopped, s.selected):
        _offer_directions(s, vacant(s), Slot.STEP, slots)
        _offer_directions(s, s.standing[other(s.active)], Slot.DUEL, slots)
    for direction in range(DIRECTIONS):
        slots[Slot.ATTACK + direction] = target_toward(s, r, direction) != NOWHERE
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
