"""The tasks that a move has begun. The last one added is worked on first, until it ends or asks a player.

Rules cannot call themselves, so whatever an ability may interrupt is a task, and `turns.settle` runs them.
"""

from matclash_env.core.state import Record
from matclash_env.games.scraplords.rules.board import NOWHERE
from matclash_env.games.scraplords.rules.cards import MAX_CHAIN, NO_CARD
from matclash_env.games.scraplords.rules.events import Event, note
from matclash_env.games.scraplords.rules.pieces import card_on, owner_of
from matclash_env.games.scraplords.rules.state import NO_ABILITY, Source, Task
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.jit.compiling import rare_rule, rule

ON_BOARD, OFF_BOARD = 1, 2
"""Whose abilities hear of an event: bits of its `stage`."""


@rule
def push(s: Record, kind: int, seat: int, square: int) -> Record:
    task = s.tasks[s.task_count]
    s.task_count += 1
    task.kind, task.stage, task.seat, task.count = kind, 0, seat, 0
    task.square, task.subject, task.foe, task.tile = square, NOWHERE, NOWHERE, square
    task.card, task.row, task.index, task.branch = NO_CARD, NO_ABILITY, 0, 0
    task.trigger, task.source, task.is_cancelled, task.squares = 0, Source.BOARD, False, 0
    return task


@rule
def top(s: Record) -> Record:
    return s.tasks[s.task_count - 1]


@rule
def pop(s: Record) -> None:
    """The task's fields hold only until the next `push`."""
    s.task_count -= 1


@rule
def latest(s: Record, kind: int) -> int:
    """The place of the last task of this kind, or -1."""
    index = s.task_count - 1
    while index >= 0 and s.tasks[index].kind != kind:
        index -= 1
    return int(index)


@rule
def ask(s: Record, phase: int, seat: int, square: int) -> bool:
    """Stop for a decision. A task's handler returns this, or False to let the work go on."""
    s.phase, s.to_move, s.selected, s.free_steps = phase, seat, square, 0
    return True


@rule
def announce(s: Record, r: Record, trigger: int, subject: int, foe: int) -> None:
    """Let the abilities that wait for this act next. `subject` is the character that it befalls."""
    if r.triggers >> trigger & 1 and subject != NOWHERE:
        push_event(s, trigger, owner_of(s, subject), subject, foe, ON_BOARD | OFF_BOARD)


@rare_rule
def push_event(s: Record, trigger: int, seat: int, subject: int, foe: int, hearers: int) -> None:
    event = push(s, Task.EVENT, seat, NOWHERE)
    event.trigger, event.stage, event.card = trigger, hearers, card_on(s.character, subject)
    event.subject, event.tile, event.foe = subject, subject, foe


@rule
def push_ability(s: Record, seat: int, square: int, card: int, row: int, source: int) -> Record:
    task = push(s, Task.ABILITY, seat, square)
    task.card, task.row, task.source = card, row, source
    return task


@rule
def lengthen_chain(s: Record) -> bool:
    """Count one more ability that the move has set off, or return False if the chain is at its end."""
    if s.chain >= MAX_CHAIN:
        note(Event.CHAIN_ENDS)
        return False
    s.chain += 1
    return True


@rule
def push_pick(s: Record, phase: int, seat: int, count: int) -> Record:
    task = push(s, Task.PICK, seat, NOWHERE)
    task.stage, task.count = phase, count
    return task


@rule
def asking_task(s: Record) -> int:
    """The place of the ability or the window for reactions that the decision belongs to, or -1."""
    index = s.task_count - 1
    if index > 0 and (top(s).kind == Task.STEPS or top(s).kind == Task.JUMP or top(s).kind == Task.PICK):
        index -= 1
    asks = index >= 0 and (s.tasks[index].kind == Task.ABILITY or s.tasks[index].kind == Task.REACT)
    return int(index if asks else -1)


@rule
def threat_to(s: Record, place: int) -> int:
    """The kind of the task that waits for the abilities from this place down, or -1."""
    while place >= 0 and (s.tasks[place].kind == Task.ABILITY or s.tasks[place].kind == Task.REACT):
        place -= 1
    if place < 0 or (s.tasks[place].kind == Task.ATTACK and s.tasks[place].stage != Phase.DEFEND):
        return -1
    return int(s.tasks[place].kind)
