"""What happens once. Each handler gets the ability's task, and the character that the effect falls on.

That is NOWHERE if the ability has none, or if its own has left the board. An effect that calls for a
decision, or that other abilities may answer, adds a task.
"""

from matclash_env.cards.handlers import Handlers
from matclash_env.cards.slots import UNSET
from matclash_env.core.chance import below
from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.rules.agenda import latest, push, push_pick
from matclash_env.games.scraplords.rules.board import (
    BIT,
    BOARD,
    GATES,
    NOWHERE,
    around,
    holds,
    neighbour,
    only,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import (
    BOUNTIES,
    HELD,
    MAX_EXTRA_ACTIONS,
    MAX_FREE_STEPS,
    MAX_STAT,
    NO_CARD,
    is_among,
)
from matclash_env.games.scraplords.rules.costs import discard_own_card, pick_by_clause, take_own_card
from matclash_env.games.scraplords.rules.dealing import (
    best_bounty,
    change_back_lot,
    discard,
    draw_card,
    give_up,
    receive,
    steal,
    take_from_deck,
    take_openly,
    win_bounty,
)
from matclash_env.games.scraplords.rules.events import Event, note
from matclash_env.games.scraplords.rules.fighting import call_off, is_under_way, upgrade
from matclash_env.games.scraplords.rules.groups import Scope, amount_of, count_matching, matches, scope_of
from matclash_env.games.scraplords.rules.moving import (
    ANY_DEFENSE,
    Fate,
    Steps,
    begin_capture,
    can_capture,
    defeat,
    enterable,
    landings,
    push_steps,
    step,
)
from matclash_env.games.scraplords.rules.pieces import (
    card_on,
    exchange,
    keep_steps,
    lift,
    mark,
    mobile,
    owner_of,
    put,
    return_to_hand,
    vacant,
    weaken,
)
from matclash_env.games.scraplords.rules.state import FOR_GOOD, SPANS, Moment, Source, Task, Way
from matclash_env.games.scraplords.rules.terms import Lasts, Phase
from matclash_env.games.scraplords.rules.vocabulary import (
    ONE_SHOT_TRIGGERS,
    STEPS_WAIT_AFTER,
    TRAIT_WORDS,
    VOCABULARY,
    Effect,
)
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import rare_rule, rule

_STEPS_WAIT = sum(1 << trigger for trigger in STEPS_WAIT_AFTER)

_effects = Handlers(VOCABULARY.effects_after(*ONE_SHOT_TRIGGERS))


@rule
def task_scope(s: Record, task: Record) -> Scope:
    square = task.tile if task.square == NOWHERE else task.square
    return scope_of(task.seat, square, s.attack.duel if s.attack.is_open else 0, task.subject, task.foe)


# Cards


@rare_rule
def _draw_some(s: Record, r: Record, seat: int, cards: int) -> None:
    for _ in range(min(cards, s.decks[seat].count)):
        draw_card(s, r, seat)


@_effects.of(Effect.DRAW)
def _draw(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    _draw_some(s, r, task.seat, amount_of(s, r, task_scope(s, task), effect))


@_effects.of(Effect.OPPONENT_DRAWS)
def _opponent_draws(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    _draw_some(s, r, other(task.seat), effect.amount)


@_effects.of(Effect.DISCARD)
def _discard(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    push_pick(s, Phase.DISCARD, task.seat, effect.amount)


@_effects.of(Effect.OPPONENT_DISCARDS)
def _opponent_discards(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    push_pick(s, Phase.DISCARD, other(task.seat), effect.amount)


@_effects.of(Effect.RANDOM_DISCARD)
def _discard_at_random(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    rival = other(task.seat)
    for _ in range(min(effect.amount, s.hand_size[rival])):
        card, place = NO_CARD, below(s.rng, s.hand_size[rival])
        while place >= 0:
            card += 1
            place -= s.hand[rival, card]
        note(Event.DISCARD, rival, card)
        give_up(s, r, rival, card)
        discard(s, r, rival, card)


@_effects.of(Effect.REVEAL)
def _reveal_hand(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    for card in range(r.kinds):
        s.shown[other(task.seat), card] = s.hand[other(task.seat), card]


@_effects.of(Effect.SEARCH)
def _search(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    seat, card = int(task.seat), NO_CARD
    found = count_matching(r, s.undrawn[seat], effect)
    place = below(s.rng, found) if found else -1
    while place >= 0:
        card += 1
        if matches(r, card, effect):
            place -= s.undrawn[seat, card]
    note(Event.FIND, seat, card)
    if found:
        take_from_deck(s, seat, card)
        receive(s, r, seat, card)
        if is_among(r, card, HELD):
            s.shown[seat, card] += 1


@_effects.of(Effect.RETRIEVE)
def _retrieve(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    pick_by_clause(s, task, Phase.RETRIEVE, effect.amount, False)


@_effects.of(Effect.STEAL)
def _steal(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if r.thief_chooses:
        push_pick(s, Phase.STEAL, task.seat, effect.amount)
        return
    for _ in range(effect.amount):
        card = best_bounty(s, r, other(task.seat))
        if card != NO_CARD:
            note(Event.STEAL, task.seat, card)
            steal(s, r, task.seat, card)


@_effects.of(Effect.ACTIONS)
def _gain_actions(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if task.seat == s.active and s.moment != Moment.END:
        gained = min(effect.amount, MAX_EXTRA_ACTIONS - s.extra_actions)
        s.extra_actions += gained
        s.actions_left += gained


# The ability's own card


@_effects.of(Effect.BANK)
def _bank(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if task.source != Source.BACK_LOT and take_own_card(s, r, task):
        note(Event.BANK, task.seat, task.card)
        task.source = Source.BACK_LOT
        if is_among(r, task.card, BOUNTIES):
            win_bounty(s, r, task.seat, task.card, Way.ITEM)
        else:
            change_back_lot(s, r, task.seat, task.card, 1)


@_effects.of(Effect.TAKE_BACK)
def _take_back(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if take_own_card(s, r, task):
        note(Event.TAKE_BACK, task.seat, task.card)
        take_openly(s, r, task.seat, task.card)


@_effects.of(Effect.DISCARD_ITSELF)
def _discard_itself(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    discard_own_card(s, r, task)


# Moves


@_effects.of(Effect.STEPS)
def _take_steps(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    """Whatever has such a trigger begins with a task for the character's steps, which these then join."""
    if square == NOWHERE:
        return
    trigger, earlier = r.abilities[task.card].rows[task.row].when.code, latest(s, Task.STEPS)
    waits = _STEPS_WAIT >> trigger & 1 and not effect.aimed and not effect.first
    if waits and earlier >= 0 and s.tasks[earlier].square == square:
        s.tasks[earlier].count = min(s.tasks[earlier].count + effect.amount, MAX_FREE_STEPS)
    else:
        push_steps(s, task.seat, square, effect.amount, Steps.FREE)


@_effects.of(Effect.STEP_ASIDE)
def _step_aside(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    push_steps(s, task.seat, square, 1, Steps.ASIDE)


@_effects.of(Effect.JUMP)
def _jump(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if holds(mobile(s), square) and landings(s, square, effect):
        s.choices = landings(s, square, effect)
        push(s, Task.JUMP, task.seat, square)


@_effects.of(Effect.KEEP_STEPS)
def _keep_steps(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if square != NOWHERE:
        keep_steps(s, square, effect.amount)


@_effects.of(Effect.MOVE)
def _move(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    owner = owner_of(s, square)
    ahead = neighbour(square, effect.direction, owner)
    open_tiles = enterable(s, r, square) if owner == task.seat else vacant(s)
    if holds(mobile(s), square) and holds(open_tiles, ahead):
        note(Event.MOVE, s.character[square], ahead)
        step(s, r, square, ahead)


@_effects.of(Effect.SWAP)
def _swap(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    own = int(task.square)
    if own != square and holds(mobile(s), own) and holds(mobile(s), square):
        note(Event.SWAP, s.character[own], s.character[square])
        exchange(s, r, own, square)
        push(s, Task.ARRIVE, owner_of(s, own), own).tile = square
        push(s, Task.ARRIVE, task.seat, square).tile = own


# Leaving the board


@_effects.of(Effect.RETURN)
def _return(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if square != NOWHERE:
        note(Event.RETURN, s.character[square], square)
        return_to_hand(s, r, square)


@_effects.of(Effect.DEFEAT)
def _defeat(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if not holds(s.leaving, square):
        note(Event.FALL, s.character[square])
        defeat(s, r, square, task.square, Fate.FACE_DOWN)


@_effects.of(Effect.SEIZE)
def _seize(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if owner_of(s, square) != task.seat and can_capture(s, r, square, ANY_DEFENSE):
        begin_capture(s, r, task.seat, task.square, square, ANY_DEFENSE)


@_effects.of(Effect.DESTROY)
def _destroy(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    owner = owner_of(s, square)
    note(Event.DISCARD, owner, s.character[square])
    discard(s, r, owner, lift(s, r, square))


# Numbers and traits


@rule
def _change_on(s: Record, seat: int, square: int, lasts: int) -> Record:
    own_turn = 2 if seat == s.active else 1
    turns = 0
    if lasts == Lasts.UNTIL_OWN_TURN:
        turns = own_turn - 1
    elif lasts == Lasts.THROUGH_OWN_TURN:
        turns = own_turn
    elif lasts == Lasts.THROUGH_ENEMY_TURN:
        turns = 3 - own_turn
    piece, span = mark(s, square), FOR_GOOD if lasts == Lasts.FOR_GOOD else (s.turn + turns) % SPANS
    piece.spans |= 1 << span
    s.is_stale = True
    return piece.changes[span]


@_effects.of(Effect.CHANGE)
def _change(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if square != NOWHERE:
        stats = _change_on(s, task.seat, square, effect.lasts).stats
        total = int(stats[effect.stat]) + amount_of(s, r, task_scope(s, task), effect)
        stats[effect.stat] = min(max(total, -MAX_STAT), MAX_STAT)


@_effects.of(*TRAIT_WORDS)
def _give_trait(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if square != NOWHERE:
        _change_on(s, task.seat, square, effect.lasts).traits |= 1 << effect.trait


@_effects.of(Effect.BOOST)
def _upgrade(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if is_under_way(s):
        upgrade(s, task.seat, amount_of(s, r, task_scope(s, task), effect))


@_effects.of(Effect.WEAKEN)
def _weaken(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    if is_under_way(s):
        weaken(s, s.attack.target, -effect.amount)


# Answers to what the opponent does


@rule
def _cancel(s: Record, kind: int) -> None:
    if latest(s, kind) >= 0:
        s.tasks[latest(s, kind)].is_cancelled = True


@_effects.of(Effect.CALL_OFF)
def _call_off(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    call_off(s)


@_effects.of(Effect.PREVENT_CAPTURE)
def _prevent_capture(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    _cancel(s, Task.CAPTURE)


@_effects.of(Effect.STOP_THEFT)
def _stop_theft(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    _cancel(s, Task.THEFT)


@_effects.of(Effect.DEFEND_GATE)
def _defend_gate(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    """The thief goes back to where it came from, or if that is taken, to its hand."""
    theft = s.tasks[max(latest(s, Task.THEFT), 0)]
    gate, origin = int(theft.square), int(theft.tile)
    is_threatened = theft.kind == Task.THEFT and holds(GATES[task.seat] & ~s.leaving, gate)
    if not (is_threatened and take_own_card(s, r, task)):
        return
    note(Event.DEFEND_GATE, task.card, gate, s.character[gate])
    theft.square = NOWHERE
    if holds(vacant(s) & ~GATES[task.seat], origin):
        exchange(s, r, gate, origin)
    else:
        note(Event.RETURN, s.character[gate], gate)
        return_to_hand(s, r, gate)
    put(s, task.seat, task.card, gate)
    mark(s, gate).is_on_loan = effect.lasts != UNSET
    task.square, task.source = gate, Source.BOARD
    push(s, Task.ARRIVE, task.seat, gate)


@_effects.of(Effect.DISARM)
def _disarm(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    rival, own = other(task.seat), only(task_scope(s, task).square)
    traps = s.trapped[rival] & (BOARD if effect.everywhere else own | around(own))
    while traps:
        tile = lowest_bit(traps)
        note(Event.DISARM, s.trap[tile], tile)
        s.trapped[rival] &= ~BIT[tile]
        discard(s, r, rival, card_on(s.trap, tile))
        traps = without_lowest(traps)


_carry_out = _effects.dispatch()


@rare_rule
def carry_out(s: Record, r: Record, task: Record, square: int, effect: Record) -> None:
    _carry_out(s, r, task, square, effect)
