"""The actions open to the seat to move, and why a card is not among them."""

from enum import auto

from matclash_env.cards.phrases import UNSET
from matclash_env.core.state import Array, Record
from matclash_env.games.scraplords.rules.abilities import applies, members, missing_card
from matclash_env.games.scraplords.rules.board import (
    BIT,
    DIRECTIONS,
    GATES,
    NOWHERE,
    around,
    holds,
    neighbour,
    tile_at,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import TRAPS, Slot, Type, card_slot, is_among
from matclash_env.games.scraplords.rules.fighting import ally_toward, subject, target_toward
from matclash_env.games.scraplords.rules.moving import bare_field, can_move, enterable, vacant
from matclash_env.games.scraplords.rules.state import NO_ABILITY, Phase
from matclash_env.games.scraplords.rules.vocabulary import Effect
from matclash_env.jit.bits import COUNTS, bits_above_zero, lowest_bit
from matclash_env.jit.compiling import Code, rare_rule, rule


class Obstacle(Code):
    """Why a card in the hand, or an ability, cannot be used."""

    NONE = 0
    BUSY = auto()
    UNDER_ATTACK = auto()
    NO_CHARACTER = auto()
    NO_ATTACK = auto()
    NOT_ATTACKED = auto()
    GATES_TAKEN = auto()
    NO_BARE_TILE = auto()
    CARD_MISSING = auto()
    CONDITION = auto()
    STOPPED = auto()
    NO_PARTNER = auto()


@rule
def obstacle(s: Record, r: Record, card: int, use: int) -> int:
    phase, row = r.cards[card].uses[use].phase, r.cards[card].uses[use].ability
    if s.phase != phase:
        if phase == Phase.TURN:
            return Obstacle.UNDER_ATTACK if s.phase == Phase.DEFEND else Obstacle.BUSY
        if phase == Phase.ORDER:
            return Obstacle.NO_CHARACTER
        return Obstacle.NO_ATTACK if phase == Phase.ARM else Obstacle.NOT_ATTACKED
    if r.cards[card].type == Type.CHARACTER and not GATES[s.active] & vacant(s):
        return Obstacle.GATES_TAKEN
    if is_among(r, card, TRAPS) and not around(BIT[s.selected]) & bare_field(s):
        return Obstacle.NO_BARE_TILE
    if r.cards[card].triggers and missing_card(s, r, s.to_move, card) != UNSET:
        return Obstacle.CARD_MISSING
    return Obstacle.NONE if row == NO_ABILITY else ability_obstacle(s, r, r.abilities[card].rows[row])


@rare_rule
def ability_obstacle(s: Record, r: Record, ability: Record) -> int:
    if not applies(s, r, s.to_move, subject(s), s.attack.duel != 0, ability):
        return Obstacle.CONDITION
    for index in range(ability.effect_count):
        effect = ability.effects[index]
        if Effect.STEPS <= effect.code <= Effect.SWAP and not can_move(s):
            return Obstacle.STOPPED
        if effect.code == Effect.SWAP and not members(s, r, s.active, s.selected, effect) & ~s.stopped:
            return Obstacle.NO_PARTNER
    return Obstacle.NONE


@rule
def can_use_ability(s: Record, r: Record) -> bool:
    """Whether the selected character has one that costs an action, and that can be used."""
    card = s.character[s.selected]
    row = r.cards[card].action
    return bool(row != NO_ABILITY and ability_obstacle(s, r, r.abilities[card].rows[row]) == Obstacle.NONE)


@rule
def legal(s: Record, r: Record, slots: Array) -> None:
    _offer_cards(s, r, slots)
    tiles = steps = 0
    if s.phase == Phase.TURN:
        tiles = s.standing[s.active]
        slots[Slot.DRAW] = s.decks[s.active].count > 0
        slots[Slot.END_TURN] = True
    elif s.phase == Phase.ORDER:
        steps = enterable(s, r) if can_move(s) else 0
        for direction in range(DIRECTIONS):
            target = target_toward(s, r, direction)
            slots[Slot.ATTACK + direction] = target != NOWHERE
            slots[Slot.DUEL + direction] = can_move(s) & holds(around(BIT[s.selected]), target)
        slots[Slot.RECALL] = True
        slots[Slot.USE_ABILITY] = can_use_ability(s, r)
    elif s.phase == Phase.GATE:
        tiles = GATES[s.active] & vacant(s)
    elif s.phase == Phase.FREE_MOVE:
        steps = enterable(s, r)
        slots[Slot.STOP] = True
    elif s.phase == Phase.TRAP:
        steps = bare_field(s)
    elif s.phase == Phase.COMBINE:
        for extra in range(s.actions_left):
            slots[Slot.COMBINE + extra] = True
    elif s.phase == Phase.ARM:
        for direction in range(DIRECTIONS):
            slots[Slot.TEAM + direction] = ally_toward(s, direction) != NOWHERE
        slots[Slot.STRIKE] = True
    elif s.phase == Phase.DEFEND:
        slots[Slot.STAND] = True
    else:
        tiles = s.partners
    for direction in range(DIRECTIONS):
        slots[Slot.STEP + direction] = holds(steps, neighbour(s.selected, direction, s.active))
    while tiles:
        slots[Slot.TILE + tile_at(lowest_bit(tiles), s.active)] = True
        tiles = without_lowest(tiles)


@rule
def _offer_cards(s: Record, r: Record, slots: Array) -> None:
    for first in range(0, r.kinds, COUNTS):
        held = bits_above_zero(s.hand[s.to_move], first)
        for use in range(r.uses):
            cards = held & r.playable[s.phase, use, first // COUNTS]
            while cards:
                card = first + lowest_bit(cards)
                slots[card_slot(card, use)] = obstacle(s, r, card, use) == Obstacle.NONE
                cards = without_lowest(cards)
