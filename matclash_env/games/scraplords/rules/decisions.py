"""What each legal action does at once, and the tasks that it begins."""

from matclash_env.core.state import Record
from matclash_env.games.scraplords.rules.abilities import Stage, begin_effects, choose
from matclash_env.games.scraplords.rules.agenda import announce, ask, pop, push, push_ability, push_pick, top
from matclash_env.games.scraplords.rules.board import BIT, DIRECTIONS, NOWHERE, holds, neighbour, square_at
from matclash_env.games.scraplords.rules.cards import (
    CHARACTERS,
    NO_CARD,
    TRAPS,
    Slot,
    card_and_use,
    is_among,
)
from matclash_env.games.scraplords.rules.dealing import change_hand, discard, draw_card, give_up
from matclash_env.games.scraplords.rules.fighting import (
    ally_toward,
    combine,
    declare,
    resolve,
    strike,
    use_by_type,
)
from matclash_env.games.scraplords.rules.legality import decision_scope, is_activation, is_free_use, order_bit
from matclash_env.games.scraplords.rules.moving import Steps, arrive, push_steps, step
from matclash_env.games.scraplords.rules.picking import pick
from matclash_env.games.scraplords.rules.pieces import (
    card_on,
    having,
    keep_steps,
    mark,
    numbers_at,
    piece_at,
    put,
    return_to_hand,
    spare_steps,
)
from matclash_env.games.scraplords.rules.state import NO_ABILITY, Source, Task
from matclash_env.games.scraplords.rules.terms import Phase, Trait
from matclash_env.games.scraplords.rules.triggers import off_board_scope
from matclash_env.games.scraplords.rules.vocabulary import Trigger
from matclash_env.jit.compiling import rare_rule, rule


@rule
def has_free_draw(s: Record) -> bool:
    return bool(s.draw_perks[s.active] > 0 and not s.has_drawn)


@rule
def decide(s: Record, r: Record, slot: int) -> bool:
    """Return whether the next decision follows at once, with no work before it."""
    if slot >= Slot.CARD:
        _name_card(s, r, slot)
    elif slot < Slot.STEP:
        square = square_at(slot - Slot.TILE, s.to_move)
        if s.phase == Phase.TURN:
            return ask(s, Phase.ORDER, s.active, square)
        _choose_tile(s, r, square)
    elif slot < Slot.DUEL:
        _choose_side(s, r, neighbour(s.selected, slot - Slot.STEP, s.to_move))
    elif slot <= Slot.STAND:
        _fight(s, r, slot)
    elif slot == Slot.END_TURN:
        s.actions_left = 0
    elif slot == Slot.DRAW:
        s.actions_left -= 0 if has_free_draw(s) else 1
        s.has_drawn = True
        draw_card(s, r, s.active)
    elif slot == Slot.STOP:
        if top(s).stage == Steps.ON_ACTIVATION and holds(having(s, Trait.KEEPS_STEPS), s.selected):
            keep_steps(s, s.selected, top(s).count)
        pop(s)
    elif slot == Slot.RECALL:
        s.actions_left -= 1
        return_to_hand(s, r, s.selected)
    else:
        _answer(s, r, slot)
    return False


@rule
def _spend(s: Record, actions: int) -> None:
    s.actions_left -= actions
    if is_free_use(s, actions):
        s.free_uses += 1


@rule
def _name_card(s: Record, r: Record, slot: int) -> None:
    (card, use), seat = card_and_use(slot), s.to_move
    if s.task_count and top(s).kind == Task.PICK:
        pick(s, r, top(s), card)
        return
    way = r.cards[card].uses[use]
    _spend(s, way.actions)
    if way.ability != NO_ABILITY:
        _use_card(s, r, card, way)
    elif is_among(r, card, CHARACTERS | TRAPS):
        _ready(s, r, card)
    else:
        give_up(s, r, seat, card)
        discard(s, r, seat, card)
        use_by_type(s, r, card)
    if r.cards[card].toll and is_activation(r, card, way):
        push_pick(s, Phase.DISCARD, seat, r.cards[card].toll)


@rule
def _ready(s: Record, r: Record, card: int) -> None:
    if r.shows_cards and is_among(r, card, TRAPS):
        _ready_unseen(s, r, card)
    else:
        give_up(s, r, s.active, card)
    s.placing = card
    push(s, Task.PLACE, s.active, s.selected)


@rare_rule
def _ready_unseen(s: Record, r: Record, card: int) -> None:
    """It could be any trap, so the opponent is no longer sure of one of each kind that they have seen."""
    change_hand(s, r, s.active, card, -1)
    for trap in range(r.kinds):
        if is_among(r, trap, TRAPS):
            s.shown[s.active, trap] = max(s.shown[s.active, trap] - 1, 0)


@rare_rule
def _use_card(s: Record, r: Record, card: int, way: Record) -> None:
    source = Source.BACK_LOT
    if way.source == Source.HAND:
        give_up(s, r, s.to_move, card)
        discard(s, r, s.to_move, card)
        source = Source.DISCARDS
    _call_on(s, r, card, way.ability, source)


@rare_rule
def _call_on(s: Record, r: Record, card: int, row: int, source: int) -> None:
    """Begin an ability that the seat to move has chosen to use."""
    scope = decision_scope(s)
    if s.phase == Phase.REACT:
        scope = off_board_scope(s, s.to_move, top(s))
        s.chain += 1
    elif s.phase == Phase.ORDER:
        push_steps(s, s.active, s.selected, 0, Steps.FREE)
    task = push_ability(s, s.to_move, scope.square, card, row, source)
    task.stage, task.subject, task.foe = Stage.BEGIN, scope.subject, scope.foe


@rare_rule
def _answer(s: Record, r: Record, slot: int) -> None:
    if slot == Slot.DECLINE:
        pop(s)
    elif s.phase == Phase.OPTION:
        begin_effects(s, top(s), slot - Slot.FIRST_OPTION)
    elif s.phase == Phase.OFFER:
        top(s).stage = Stage.BEGIN
    else:
        card, order = card_on(s.character, decision_scope(s).square), slot - Slot.USE_ABILITY
        row = r.orders[card, s.phase, order]
        s.attack.ordered |= order_bit(s, order)
        _spend(s, r.manners[card, row].actions)
        _call_on(s, r, card, row, Source.BOARD)


@rule
def _choose_tile(s: Record, r: Record, square: int) -> None:
    if s.phase == Phase.JUMP:
        pop(s)
        step(s, r, s.selected, square)
    elif s.phase == Phase.GATE:
        _activate(s, r, square)
    else:
        choose(top(s), square)


@rule
def _activate(s: Record, r: Record, square: int) -> None:
    card, s.placing = s.placing, NO_CARD
    pop(s)
    put(s, s.active, card, square)
    push_steps(s, s.active, square, r.cards[card].value, Steps.ON_ACTIVATION)
    announce(s, r, Trigger.ACTIVATION, square, NOWHERE)
    arrive(s, r, square, NOWHERE)


@rule
def _choose_side(s: Record, r: Record, square: int) -> None:
    if s.phase == Phase.TRAP:
        s.trap[square], s.placing = s.placing, NO_CARD
        s.trapped[s.active] |= BIT[square]
        pop(s)
        return
    if s.phase == Phase.FREE_MOVE:
        top(s).count -= 1
    elif not spare_steps(s, r, s.selected):
        s.actions_left -= 1 + (r.ground[square].surcharge if r.has_ground else 0)
    elif mark(s, s.selected).stepped < numbers_at(s, r, s.selected).steps:
        piece_at(s, s.selected).stepped += 1
    else:
        piece_at(s, s.selected).kept -= 1
        s.free_uses += 1
    step(s, r, s.selected, square)


@rule
def _fight(s: Record, r: Record, slot: int) -> None:
    if slot < Slot.COMBINE:
        declare(s, r, (slot - Slot.DUEL) % DIRECTIONS, slot < Slot.ATTACK)
    elif slot < Slot.TEAM:
        combine(s, r, slot - Slot.COMBINE + 1)
    elif slot == Slot.STAND:
        resolve(s, r)
    else:
        strike(s, r, NOWHERE if slot == Slot.STRIKE else ally_toward(s, slot - Slot.TEAM))
