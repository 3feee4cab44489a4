"""Entering a tile, and all that may follow: a claim, a trap, a capture, a theft and a score."""

from enum import auto

from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.rules.agenda import (
    announce,
    ask,
    lengthen_chain,
    pop,
    push,
    push_ability,
    push_pick,
)
from matclash_env.games.scraplords.rules.board import (
    BIT,
    BOARD,
    GATES,
    NOWHERE,
    around,
    diagonals,
    holds,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import MAX_STAT, NO_CARD, Type
from matclash_env.games.scraplords.rules.dealing import (
    back_lot_defense,
    best_bounty,
    change_back_lot,
    discard,
    steal,
    win_bounty,
)
from matclash_env.games.scraplords.rules.events import Event, note
from matclash_env.games.scraplords.rules.groups import in_region
from matclash_env.games.scraplords.rules.lasting import keep_fresh
from matclash_env.games.scraplords.rules.pieces import (
    card_on,
    claimable,
    defense_at,
    everyone,
    exchange,
    having,
    lay_face_down,
    lift,
    mobile,
    numbers_at,
    owner_of,
    vacant,
)
from matclash_env.games.scraplords.rules.state import Source, Task, Way
from matclash_env.games.scraplords.rules.terms import Phase, Reach, Trait
from matclash_env.games.scraplords.rules.vocabulary import Trigger
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import Code, rare_rule, rule

ANY_DEFENSE = MAX_STAT + 1


class Steps(Code):
    FREE = 0
    ON_ACTIVATION = auto()  # Free too, and a character may keep those that are left.
    ASIDE = auto()  # One that has to be taken, to a vacant tile.


class Fate(Code):
    """Of a defeated character."""

    FACE_DOWN = 0
    CLAIMED = auto()


@rule
def can_capture(s: Record, r: Record, enemy: int, limit: int) -> bool:
    is_safe = holds(having(s, Trait.CANNOT_BE_CAPTURED) | s.leaving, enemy)
    return not is_safe and defense_at(s, r, enemy, 0) < limit


@rule
def enterable(s: Record, r: Record, square: int) -> int:
    """Where the character could step: the vacant tiles, and on its own turn the enemies that it captures."""
    squares = vacant(s)
    if holds(s.altered, square) and numbers_at(s, r, square).capture and holds(s.standing[s.active], square):
        enemies = around(BIT[square]) & s.standing[other(s.active)]
        while enemies:
            if can_capture(s, r, lowest_bit(enemies), numbers_at(s, r, square).capture):
                squares |= enemies & -enemies
            enemies = without_lowest(enemies)
    return int(squares)


@rule
def push_steps(s: Record, seat: int, square: int, count: int, manner: int) -> None:
    task = push(s, Task.STEPS, seat, square)
    task.count, task.stage = count, manner


@rule
def open_steps(s: Record, r: Record, task: Record) -> int:
    """The tiles that the steps of this task may enter. Nobody makes another's character capture."""
    is_plain = task.stage == Steps.ASIDE or task.seat != owner_of(s, task.square)
    return vacant(s) if is_plain else enterable(s, r, task.square)


@rare_rule
def landings(s: Record, square: int, effect: Record) -> int:
    """The tiles to which the effect could put the character."""
    seat, tiles = owner_of(s, square), BOARD & ~GATES[other(owner_of(s, square))]
    if effect.reach == Reach.DIAGONAL:
        tiles = diagonals(square)
    elif effect.reach == Reach.BESIDE_A_FRIEND:
        tiles &= around(s.standing[seat] & ~BIT[square])
    return in_region(tiles & vacant(s), seat, effect)


@rule
def work_on_steps(s: Record, r: Record, task: Record) -> bool:
    is_boxed_in = task.stage == Steps.ASIDE and not around(BIT[task.square]) & vacant(s)
    if task.count == 0 or is_boxed_in or not holds(mobile(s), task.square):
        pop(s)
        return False
    ask(s, Phase.FREE_MOVE, task.seat, task.square)
    s.free_steps = task.count
    return True


@rule
def step(s: Record, r: Record, start: int, square: int) -> None:
    """Onto a tile that the character can enter."""
    if holds(everyone(s), square):
        push(s, Task.ADVANCE, s.active, start).tile = square
        begin_capture(s, r, s.active, start, square, numbers_at(s, r, start).capture)
    else:
        _move(s, r, start, square)


@rule
def _move(s: Record, r: Record, start: int, square: int) -> None:
    exchange(s, r, start, square)
    announce(s, r, Trigger.MOVED, square, NOWHERE)
    arrive(s, r, square, start)


@rare_rule
def work_on_advance(s: Record, r: Record, task: Record) -> None:
    start, square = int(task.square), int(task.tile)
    pop(s)
    if holds(vacant(s) & around(BIT[start]), square) and holds(mobile(s), start):
        _move(s, r, start, square)


@rule
def arrive(s: Record, r: Record, square: int, origin: int) -> None:
    """A character has entered the tile: it claims, and then meets a trap or scores."""
    seat = owner_of(s, square)
    if holds(claimable(s, r, seat) | s.trapped[other(seat)] | GATES[other(seat)], square):
        _meet(s, r, seat, square, origin)


@rare_rule
def _meet(s: Record, r: Record, seat: int, square: int, origin: int) -> None:
    if holds(claimable(s, r, seat), square):
        note(Event.CLAIM, s.face_down[square])
        s.fallen[0] &= ~BIT[square]
        s.fallen[1] &= ~BIT[square]
        win_bounty(s, r, seat, card_on(s.face_down, square), Way.CLAIM)
    if holds(s.trapped[other(seat)], square) and not ignores_traps(s, r, square):
        note(Event.TRAP, s.trap[square])
        spring_trap(s, r, square, square)
    elif holds(GATES[other(seat)], square):
        push(s, Task.THEFT, seat, square).tile = origin
        announce(s, r, Trigger.THIEF, square, square)


@rule
def ignores_traps(s: Record, r: Record, square: int) -> bool:
    keep_fresh(s, r)
    ignores = holds(having(s, Trait.IGNORES_TRAPS), square)
    if ignores:
        note(Event.TRAP_IGNORED, s.character[square])
    return ignores


@rare_rule
def spring_trap(s: Record, r: Record, square: int, victim: int) -> None:
    """The trap's own abilities act before it defeats anyone."""
    trap, setter = card_on(s.trap, square), other(owner_of(s, victim))
    s.trapped[setter] &= ~BIT[square]
    discard(s, r, setter, trap)
    if r.cards[trap].type == Type.STOPPING_TRAP:
        s.stopped |= BIT[victim]
    elif r.cards[trap].type == Type.DEFEATING_TRAP:
        defeat(s, r, victim, NOWHERE, Fate.FACE_DOWN)
    for row in range(r.abilities[trap].count - 1, -1, -1):
        if lengthen_chain(s):
            task = push_ability(s, setter, NOWHERE, trap, row, Source.DISCARDS)
            task.subject, task.tile = victim, square


@rare_rule
def defeat(s: Record, r: Record, square: int, foe: int, fate: int) -> None:
    """It stays on its tile, unable to move, while the abilities that this sets off act."""
    s.leaving |= BIT[square]
    push(s, Task.FALL, owner_of(s, square), square).stage = fate
    announce(s, r, Trigger.DEFEATED, square, foe)


@rare_rule
def work_on_fall(s: Record, r: Record, task: Record) -> None:
    pop(s)
    if task.square == NOWHERE:
        return
    if task.stage == Fate.CLAIMED:
        note(Event.CLAIM_LOSER, other(task.seat), s.character[task.square])
        win_bounty(s, r, other(task.seat), lift(s, r, task.square), Way.DUEL)
    else:
        note(Event.LIE_DOWN, s.character[task.square], task.square)
        lay_face_down(s, r, task.square)


@rare_rule
def begin_capture(s: Record, r: Record, seat: int, captor: int, square: int, limit: int) -> None:
    task = push(s, Task.CAPTURE, seat, NOWHERE)
    task.foe, task.tile, task.count = captor, square, limit
    announce(s, r, Trigger.CAPTURED, square, captor)


@rare_rule
def work_on_capture(s: Record, r: Record, task: Record) -> None:
    """Like an attack, it falls on whoever stands on the tile by now."""
    captor, square = int(task.foe), int(task.tile)
    pop(s)
    is_there = holds(s.standing[other(task.seat)], square)
    if is_there and not task.is_cancelled and can_capture(s, r, square, task.count):
        note(Event.CAPTURE, task.seat, s.character[square], s.character[captor] if captor else NO_CARD)
        announce(s, r, Trigger.CAPTURING, captor, captor)
        defeat(s, r, square, captor, Fate.CLAIMED)


@rare_rule
def work_on_theft(s: Record, r: Record, task: Record) -> None:
    seat, square, is_stopped = int(task.seat), int(task.square), task.is_cancelled
    rival = other(seat)
    pop(s)
    if not holds(GATES[rival] & ~s.leaving, square):
        return
    s.leaving |= BIT[square]
    push(s, Task.SCORE, seat, square)
    announce(s, r, Trigger.SCORING, square, square)
    stolen, guard = best_bounty(s, r, rival), back_lot_defense(s, r, rival)
    if is_stopped:
        note(Event.THEFT_STOPPED, s.character[square])
    elif stolen != NO_CARD and guard == NO_CARD and r.thief_chooses:
        push_pick(s, Phase.STEAL, seat, 1)
    else:
        note(Event.THEFT, s.character[square], stolen, guard)
        if stolen != NO_CARD and guard != NO_CARD:
            change_back_lot(s, r, rival, guard, -1)
            discard(s, r, rival, guard)
        elif stolen != NO_CARD:
            steal(s, r, seat, stolen)


@rare_rule
def work_on_score(s: Record, r: Record, task: Record) -> None:
    pop(s)
    if task.square == NOWHERE:
        return
    scorer = lift(s, r, task.square)
    note(Event.SCORE, scorer)
    if r.scorer_counts:
        win_bounty(s, r, task.seat, scorer, Way.GATE)
    else:
        discard(s, r, task.seat, scorer)
