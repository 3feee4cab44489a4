"""The actions open to the seat to move, and why a card is not among them."""

from matclash_env.cards.slots import UNSET
from matclash_env.core.state import Array, Record
from matclash_env.games.scraplords.rules.abilities import Obstacle, ability_obstacle
from matclash_env.games.scraplords.rules.agenda import top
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
from matclash_env.games.scraplords.rules.cards import (
    MAX_COMBINED,
    MAX_FREE_USES,
    MAX_ORDERS,
    TRAPS,
    Slot,
    Type,
    card_slot,
    is_among,
)
from matclash_env.games.scraplords.rules.conditions import has_trigger, unmet_need
from matclash_env.games.scraplords.rules.effects import task_scope
from matclash_env.games.scraplords.rules.fighting import ally_toward, target_toward
from matclash_env.games.scraplords.rules.groups import Scope, scope_of
from matclash_env.games.scraplords.rules.moving import Steps, enterable, open_steps
from matclash_env.games.scraplords.rules.picking import can_pick
from matclash_env.games.scraplords.rules.pieces import (
    bare_field,
    card_on,
    having,
    mobile,
    spare_steps,
    vacant,
)
from matclash_env.games.scraplords.rules.reactions import answer_obstacle
from matclash_env.games.scraplords.rules.state import NO_ABILITY, Source
from matclash_env.games.scraplords.rules.terms import Phase, Trait
from matclash_env.games.scraplords.rules.triggers import hears
from matclash_env.games.scraplords.rules.vocabulary import Trigger
from matclash_env.jit.bits import COUNTS, bits_above_zero, lowest_bit
from matclash_env.jit.compiling import rare_rule, rule


@rule
def decision_scope(s: Record) -> Scope:
    """For an ability that the seat to move calls on: in an attack it acts for their side's character."""
    square = s.attack.target if s.phase == Phase.DEFEND else s.selected
    if s.attack.is_open:
        return scope_of(s.to_move, square, s.attack.duel, square, s.attack.attacker)
    return scope_of(s.to_move, square, 0, square, NOWHERE)


@rule
def _wrong_phase(s: Record, phase: int) -> int:
    if phase == Phase.TURN:
        return Obstacle.UNDER_ATTACK if s.phase == Phase.DEFEND else Obstacle.BUSY
    if phase == Phase.ORDER:
        return Obstacle.NO_CHARACTER
    if phase == Phase.ARM:
        return Obstacle.NO_ATTACK
    return Obstacle.NOT_ATTACKED if phase == Phase.DEFEND else Obstacle.NOT_ITS_MOMENT


@rule
def is_free_use(s: Record, actions: int) -> bool:
    """Whether something that takes this many actions counts against the turn's limit of free uses."""
    return bool(actions == 0 and (s.phase == Phase.TURN or s.phase == Phase.ORDER))


@rule
def obstacle(s: Record, r: Record, card: int, use: int) -> int:
    way = r.cards[card].uses[use]
    if s.phase != way.phase:
        return _wrong_phase(s, way.phase)
    if way.ability == NO_ABILITY:
        if r.cards[card].type == Type.CHARACTER and not GATES[s.active] & vacant(s):
            return Obstacle.GATES_TAKEN
        if is_among(r, card, TRAPS) and not around(BIT[s.selected]) & bare_field(s):
            return Obstacle.NO_BARE_TILE
    if way.actions > s.actions_left:
        return Obstacle.TOO_FEW_ACTIONS
    if is_free_use(s, way.actions) and s.free_uses >= MAX_FREE_USES:
        return Obstacle.USED_UP
    return _abilities_obstacle(s, r, card, way) if r.cards[card].triggers else Obstacle.NONE


@rule
def is_activation(r: Record, card: int, way: Record) -> bool:
    """Whether `to activate` governs this use. Of a character's, it governs only its entry."""
    is_character = r.cards[card].type == Type.CHARACTER
    return bool(way.ability == NO_ABILITY or (way.source == Source.HAND and not is_character))


@rare_rule
def _abilities_obstacle(s: Record, r: Record, card: int, way: Record) -> int:
    if has_trigger(r, card, Trigger.TO_ACTIVATE) and is_activation(r, card, way):
        row, index = unmet_need(s, r, s.to_move, card)
        if row != UNSET:
            is_a_card = r.abilities[card].rows[row].effects[index].card != UNSET
            return Obstacle.CARD_MISSING if is_a_card else Obstacle.NEED_UNMET
    if way.ability == NO_ABILITY:
        return Obstacle.NONE
    if s.phase == Phase.REACT:
        return answer_obstacle(s, r, top(s), card, way.ability, False)
    return _call_obstacle(s, r, card, way.ability)


@rule
def _call_obstacle(s: Record, r: Record, card: int, row: int) -> int:
    scope, when = decision_scope(s), r.abilities[card].rows[row].when
    if not hears(s, r, scope, when, scope.seat, card_on(s.character, scope.square), scope.square):
        return Obstacle.NOT_ITS_MOMENT
    return ability_obstacle(s, r, scope, card, row, False)


@rule
def order_bit(s: Record, order: int) -> int:
    """Of `attack.ordered`."""
    return 1 << order + (MAX_ORDERS if s.phase == Phase.DEFEND else 0)


@rare_rule
def can_order(s: Record, r: Record, order: int) -> bool:
    """Whether the character that the decision is about has such an ability to call on. In an attack, once."""
    card = card_on(s.character, decision_scope(s).square)
    row = r.orders[card, s.phase, order]
    if row == NO_ABILITY or (s.attack.is_open and s.attack.ordered & order_bit(s, order)):
        return False
    actions = r.manners[card, row].actions
    if is_free_use(s, actions) and s.free_uses >= MAX_FREE_USES:
        return False
    return bool(actions <= s.actions_left and not _call_obstacle(s, r, card, row))


@rule
def legal(s: Record, r: Record, slots: Array) -> None:
    _offer_cards(s, r, slots)
    tiles = steps = 0
    if s.phase == Phase.TURN:
        tiles = s.standing[s.active]
        slots[Slot.DRAW] = s.decks[s.active].count > 0
        slots[Slot.END_TURN] = True
    elif s.phase == Phase.ORDER:
        steps = _offer_orders(s, r, slots)
    elif s.phase == Phase.GATE:
        tiles = GATES[s.active] & vacant(s)
    elif s.phase == Phase.FREE_MOVE:
        steps = open_steps(s, r, top(s))
        slots[Slot.STOP] = top(s).stage != Steps.ASIDE
    elif s.phase == Phase.TRAP:
        steps = bare_field(s)
    elif s.phase == Phase.COMBINE:
        for extra in range(min(s.actions_left, MAX_COMBINED)):
            slots[Slot.COMBINE + extra] = True
    elif s.phase == Phase.ARM:
        for direction in range(DIRECTIONS):
            slots[Slot.TEAM + direction] = ally_toward(s, direction) != NOWHERE
        slots[Slot.STRIKE] = True
    elif s.phase == Phase.DEFEND:
        slots[Slot.STAND] = True
    else:
        tiles = _offer_answers(s, r, slots)
    if r.has_abilities:
        _offer_abilities(s, r, slots)
    for direction in range(DIRECTIONS):
        slots[Slot.STEP + direction] = holds(steps, neighbour(s.selected, direction, s.to_move))
    while tiles:
        slots[Slot.TILE + tile_at(lowest_bit(tiles), s.to_move)] = True
        tiles = without_lowest(tiles)


@rule
def _offer_orders(s: Record, r: Record, slots: Array) -> int:
    """Return the tiles that the character could move to."""
    can_move = holds(mobile(s), s.selected)
    steps = enterable(s, r, s.selected) if can_move else 0
    for direction in range(DIRECTIONS):
        target, ahead = target_toward(s, r, direction), neighbour(s.selected, direction, s.active)
        slots[Slot.ATTACK + direction] = target != NOWHERE and not holds(having(s, Trait.ONLY_DUELS), target)
        slots[Slot.DUEL + direction] = can_move and target != NOWHERE and target == ahead
        if r.has_ground and r.ground[ahead].surcharge >= s.actions_left and not spare_steps(s, r, s.selected):
            steps &= ~BIT[ahead]
    slots[Slot.RECALL] = True
    return int(steps)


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


@rare_rule
def _offer_abilities(s: Record, r: Record, slots: Array) -> None:
    """Those of a character on the board, and of the cards in the Back-Lot."""
    if s.phase == Phase.ORDER or s.phase == Phase.ARM or s.phase == Phase.DEFEND:
        for order in range(MAX_ORDERS):
            slots[Slot.USE_ABILITY + order] = can_order(s, r, order)
    for first in range(0, r.kinds, COUNTS):
        cards = bits_above_zero(s.back_lot[s.to_move], first) & r.usable[first // COUNTS]
        while cards:
            card = first + lowest_bit(cards)
            for use in range(r.uses):
                # The same slot names the card in a pick, so it is never cleared here.
                if r.cards[card].uses[use].source == Source.BACK_LOT and not obstacle(s, r, card, use):
                    slots[card_slot(card, use)] = True
            cards = without_lowest(cards)


@rare_rule
def _offer_answers(s: Record, r: Record, slots: Array) -> int:
    """To what an ability asks. Return the tiles that can be chosen."""
    task = top(s)
    if s.phase == Phase.SWAP or s.phase == Phase.CHOOSE or s.phase == Phase.JUMP:
        return int(s.choices)
    if s.phase == Phase.OPTION:
        slots[Slot.FIRST_OPTION] = slots[Slot.SECOND_OPTION] = True
    elif s.phase == Phase.OFFER:
        slots[Slot.USE_ABILITY] = not ability_obstacle(s, r, task_scope(s, task), task.card, task.row, False)
        slots[Slot.DECLINE] = True
    elif s.phase == Phase.REACT:
        slots[Slot.DECLINE] = True
    else:
        has_none = True
        for card in range(r.kinds):
            if can_pick(s, r, task, card):
                slots[card_slot(card, 0)], has_none = True, False
        slots[Slot.DECLINE] = has_none  # Only after a redeal of the hand that was to pay.
    return 0
