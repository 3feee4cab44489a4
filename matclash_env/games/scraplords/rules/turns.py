"""The course of a game: the deal, each decision of a turn, the work between decisions, and the end."""

import numpy as np

from matclash_env.cards.firings import clear_firings
from matclash_env.core.chance import coin
from matclash_env.core.state import NOBODY, Record, as_record, finish, other
from matclash_env.games.scraplords.rules.abilities import work_on_ability
from matclash_env.games.scraplords.rules.agenda import (
    OFF_BOARD,
    ON_BOARD,
    ask,
    asking_task,
    pop,
    push_event,
    top,
)
from matclash_env.games.scraplords.rules.board import BIT, NOWHERE, foremost, without_lowest
from matclash_env.games.scraplords.rules.cards import CHARACTERS, NO_CARD, is_among
from matclash_env.games.scraplords.rules.conditions import has_trigger
from matclash_env.games.scraplords.rules.costs import renew_limits
from matclash_env.games.scraplords.rules.dealing import (
    change_back_lot,
    draw_card,
    draw_hands,
    forget_newcomers,
    make_decks,
)
from matclash_env.games.scraplords.rules.decisions import decide
from matclash_env.games.scraplords.rules.events import Event, note
from matclash_env.games.scraplords.rules.fighting import work_on_attack
from matclash_env.games.scraplords.rules.lasting import keep_fresh
from matclash_env.games.scraplords.rules.moving import (
    Steps,
    arrive,
    push_steps,
    work_on_advance,
    work_on_capture,
    work_on_fall,
    work_on_score,
    work_on_steps,
    work_on_theft,
)
from matclash_env.games.scraplords.rules.picking import work_on_pick
from matclash_env.games.scraplords.rules.pieces import card_on, lift, owner_of, piece_at, renew_piece
from matclash_env.games.scraplords.rules.reactions import work_on_reaction
from matclash_env.games.scraplords.rules.state import STATE, Ending, Moment, Task
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.games.scraplords.rules.triggers import greet_newcomers, work_on_event
from matclash_env.games.scraplords.rules.vocabulary import Trigger
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import rare_rule, rule


@rule
def reset(s: Record, r: Record) -> None:
    make_decks(s, r)
    draw_hands(s, r)
    s.first = starter(s)
    begin_turn(s, r, s.first)
    draw_card(s, r, s.first)
    forget_newcomers(s, r)


@rule
def starter(s: Record) -> int:
    if s.bounties[0] == s.bounties[1]:
        return coin(s.rng)
    return 0 if s.bounties[0] > s.bounties[1] else 1


@rule
def begin_turn(s: Record, r: Record, seat: int) -> None:
    s.turn += 1
    s.active, s.placing, s.moment = seat, NO_CARD, Moment.ACTIONS
    s.actions_left = r.actions_per_turn
    s.has_drawn = s.has_teamed = False
    s.free_uses = 0
    s.stopped = s.weakened = 0
    ask(s, Phase.TURN, seat, NOWHERE)


@rule
def apply(s: Record, r: Record, slot: int) -> None:
    if s.has_fired:
        clear_firings(s.fired)
        s.has_fired = False
    if s.chain and s.task_count <= 1 and asking_task(s) < 0:
        s.chain = 0  # No ability is waiting, so this is a move of its own.
    if not decide(s, r, slot):
        _settle(s, r)


def foresee(s: Record, r: Record, slot: int) -> Record:
    """A copy of the state after the action, by the rules run as Python."""
    after = as_record(np.frombuffer(bytearray(s.tobytes()), np.uint8), STATE)
    with np.errstate(over="ignore"):  # The generator wraps around by design.
        apply(after, r, int(slot))
    return after


@rule
def _settle(s: Record, r: Record) -> None:
    """Play on to the next decision, or to the end."""
    while True:
        keep_fresh(s, r)
        if s.has_newcomers:
            greet_newcomers(s, r)
        is_asking = s.task_count > 0 and _work(s, r, top(s))
        # The last task may have brought a card to a Back-Lot, and that too belongs to this move.
        if (s.task_count > 0 or s.has_newcomers) and not is_asking:
            continue
        if max(s.bounties[0], s.bounties[1]) >= r.bounties_to_win:
            winner = s.active if s.bounties[s.active] >= r.bounties_to_win else other(s.active)
            _end_game(s, winner, Ending.BOUNTIES)
            break
        if is_asking:
            break
        if r.has_abilities and _begin_waiting(s, r):
            continue
        if s.actions_left > 0:
            ask(s, Phase.TURN, s.active, NOWHERE)
            break
        if s.turn >= r.turn_limit:
            _end_game(s, leader(s), Ending.DECISION)
            break
        note(Event.NEXT_TURN, s.turn + 1, s.bounties[0], s.bounties[1])
        begin_turn(s, r, other(s.active))
        if r.has_abilities:
            _renew(s, r)
        draw_card(s, r, s.active)
    keep_fresh(s, r)


@rule
def _work(s: Record, r: Record, task: Record) -> bool:
    """Take a task one step further. Return whether it asks for a decision."""
    if task.kind == Task.STEPS:
        return work_on_steps(s, r, task)
    if task.kind == Task.ATTACK:
        return work_on_attack(s, r, task)
    if task.kind == Task.PLACE:
        phase = Phase.GATE if is_among(r, s.placing, CHARACTERS) else Phase.TRAP
        return ask(s, phase, s.active, task.square)
    return _work_on_rarer(s, r, task)


@rare_rule
def _work_on_rarer(s: Record, r: Record, task: Record) -> bool:
    if task.kind == Task.ABILITY:
        return work_on_ability(s, r, task)
    if task.kind == Task.REACT:
        return work_on_reaction(s, r, task)
    if task.kind == Task.PICK:
        return work_on_pick(s, r, task)
    if task.kind == Task.JUMP:
        return ask(s, Phase.JUMP, task.seat, task.square)
    if task.kind == Task.EVENT:
        work_on_event(s, r, task)
    elif task.kind == Task.FALL:
        work_on_fall(s, r, task)
    elif task.kind == Task.ADVANCE:
        work_on_advance(s, r, task)
    elif task.kind == Task.CAPTURE:
        work_on_capture(s, r, task)
    elif task.kind == Task.THEFT:
        work_on_theft(s, r, task)
    elif task.kind == Task.SCORE:
        work_on_score(s, r, task)
    elif task.kind == Task.ARRIVE:
        pop(s)
        if task.square != NOWHERE:
            arrive(s, r, task.square, task.tile)
    return False


@rule
def _end_game(s: Record, winner: int, how: int) -> None:
    finish(s, winner, how)
    ask(s, Phase.TURN, s.active, NOWHERE)
    s.task_count, s.attack.is_open = 0, False


@rare_rule
def _renew(s: Record, r: Record) -> None:
    """What abilities count by the turn starts again."""
    s.extra_actions = s.retrieved = 0
    squares = s.marked
    while squares:
        renew_piece(s, r, lowest_bit(squares))
        squares = without_lowest(squares)
    if s.has_used:
        renew_limits(s, r)
    if r.minds_turns:
        s.is_stale = True
    _call_roll(s, r, Moment.START, Trigger.START_OF_TURN)


@rule
def _call_roll(s: Record, r: Record, moment: int, trigger: int) -> None:
    """The cards off the board act first, and then the characters, each of which waits until it has."""
    s.moment, s.chain = moment, 0
    if not r.triggers >> trigger & 1:
        return
    if r.off_board_triggers >> trigger & 1:
        push_event(s, trigger, s.active, NOWHERE, NOWHERE, OFF_BOARD)
    squares = s.standing[s.active]
    while squares:
        if has_trigger(r, card_on(s.character, lowest_bit(squares)), trigger):
            s.waiting |= squares & -squares
        squares = without_lowest(squares)


@rare_rule
def _begin_waiting(s: Record, r: Record) -> bool:
    """Begin the next abilities of the turn's start or end. Return whether there may be more to do there."""
    if s.waiting:
        square = foremost(s.waiting, s.active)
        s.waiting &= ~BIT[square]
        s.chain = 0
        trigger = Trigger.START_OF_TURN if s.moment == Moment.START else Trigger.END_OF_TURN
        push_steps(s, s.active, square, 0, Steps.FREE)
        push_event(s, trigger, s.active, square, NOWHERE, ON_BOARD)
        return True
    if s.moment == Moment.END:
        return _return_loans(s, r)
    s.moment = Moment.ACTIONS
    if s.actions_left == 0:
        _call_roll(s, r, Moment.END, Trigger.END_OF_TURN)
    return bool(s.actions_left == 0)


@rule
def _return_loans(s: Record, r: Record) -> bool:
    """Characters that have defended a gate for this turn go back. Return whether there were any."""
    squares, were_any = s.marked, False
    while squares:
        square = lowest_bit(squares)
        if piece_at(s, square).is_on_loan:
            owner = owner_of(s, square)
            note(Event.BANK, owner, s.character[square])
            change_back_lot(s, r, owner, lift(s, r, square), 1)
            were_any = True
        squares = without_lowest(squares)
    return were_any


@rule
def leader(s: Record) -> int:
    """Who would take a decision. The count of bounties comes before their worth."""
    ahead = s.bounties[0] - s.bounties[1]
    if ahead == 0:
        ahead = s.bounty_value[0] - s.bounty_value[1]
    return NOBODY if ahead == 0 else (0 if ahead > 0 else 1)


@rule
def lead(s: Record, r: Record) -> float:
    return float((s.bounties[0] - s.bounties[1]) / r.bounties_to_win)
