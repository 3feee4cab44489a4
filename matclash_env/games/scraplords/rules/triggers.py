"""Which abilities an event sets off, and in what order."""

from matclash_env.cards.slots import UNSET
from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.rules.agenda import (
    OFF_BOARD,
    ON_BOARD,
    latest,
    lengthen_chain,
    push,
    push_ability,
)
from matclash_env.games.scraplords.rules.board import BIT, GATES, NOWHERE, foremost, holds, without_lowest
from matclash_env.games.scraplords.rules.conditions import has_trigger
from matclash_env.games.scraplords.rules.dealing import forget_newcomers
from matclash_env.games.scraplords.rules.fighting import is_under_way
from matclash_env.games.scraplords.rules.groups import Scope, area, matches, scope_at, scope_of, takes_in
from matclash_env.games.scraplords.rules.pieces import card_on
from matclash_env.games.scraplords.rules.state import Source, Task
from matclash_env.games.scraplords.rules.vocabulary import Trigger
from matclash_env.jit.bits import COUNTS, bits_above_zero, lowest_bit
from matclash_env.jit.compiling import rare_rule, rule


@rule
def is_pending(s: Record, trigger: int) -> bool:
    """For a trigger that comes before something: whether nothing has averted that yet."""
    if trigger == Trigger.ATTACKING or trigger == Trigger.DEFENDING:
        return is_under_way(s)
    if trigger == Trigger.CAPTURED:
        task = s.tasks[latest(s, Task.CAPTURE)]
        return holds(s.standing[other(task.seat)], task.tile) and not task.is_cancelled
    if trigger == Trigger.THIEF:
        task = s.tasks[latest(s, Task.THEFT)]
        return holds(GATES[other(task.seat)], task.square) and not task.is_cancelled
    return True


@rule
def off_board_scope(s: Record, seat: int, event: Record) -> Scope:
    """A card in a hand or a Back-Lot acts for the friend that the event befell."""
    square = event.subject if seat == event.seat else NOWHERE
    return scope_of(seat, square, s.attack.duel if s.attack.is_open else 0, event.subject, event.foe)


@rare_rule
def hears(s: Record, r: Record, scope: Scope, when: Record, owner: int, card: int, tile: int) -> bool:
    """Whether a trigger is about the owner's card on this tile. With no group, it is about a friend."""
    if when.group == UNSET:
        return bool(owner == scope.seat)
    return takes_in(when, scope.seat, owner) and holds(area(s, scope, when), tile) and matches(r, card, when)


@rare_rule
def _set_off(s: Record, r: Record, event: Record, seat: int, square: int, card: int, source: int) -> None:
    """The abilities of one card, which is GONE if it was the event's subject and has left the board."""
    is_subject = source == Source.GONE or (source == Source.BOARD and square == event.subject)
    tile = event.tile if event.subject == NOWHERE else event.subject
    home = Source.BOARD if source == Source.GONE else source
    for row in range(r.abilities[card].count):
        when, manner = r.abilities[card].rows[row].when, r.manners[card, row]
        if when.code != event.trigger or manner.source != home or manner.is_ordered:
            continue
        if when.group == UNSET and home == Source.BOARD and not is_subject:
            continue
        scope = scope_at(seat, tile if is_subject else square, 0)
        if hears(s, r, scope, when, event.seat, event.card, tile) and lengthen_chain(s):
            task = push_ability(s, seat, square, card, row, source)
            task.subject, task.foe, task.tile = event.subject, event.foe, scope.square


@rule
def _set_off_on_board(s: Record, r: Record, event: Record, seat: int) -> None:
    squares = s.standing[seat] if event.stage & OFF_BOARD else 0
    if seat == event.seat:
        source = Source.GONE if event.subject == NOWHERE else Source.BOARD
        _set_off(s, r, event, seat, event.subject, event.card, source)
        squares &= ~BIT[event.subject]
    while squares:
        square = foremost(squares, seat)
        if has_trigger(r, card_on(s.character, square), event.trigger):
            _set_off(s, r, event, seat, square, card_on(s.character, square), Source.BOARD)
        squares &= ~BIT[square]


@rule
def _set_off_elsewhere(s: Record, r: Record, event: Record, seat: int) -> None:
    answers = 0
    for first in range(0, r.kinds, COUNTS):
        answers |= r.in_hand[event.trigger, first // COUNTS]
        cards = bits_above_zero(s.back_lot[seat], first) & r.in_back_lot[event.trigger, first // COUNTS]
        while cards:
            card = first + lowest_bit(cards)
            for _ in range(s.back_lot[seat, card]):
                _set_off(s, r, event, seat, off_board_scope(s, seat, event).square, card, Source.BACK_LOT)
            cards = without_lowest(cards)
    if answers:
        window = push(s, Task.REACT, event.seat, NOWHERE)
        window.stage, window.trigger, window.card = seat, event.trigger, event.card
        window.subject, window.tile, window.foe = event.subject, event.tile, event.foe


@rare_rule
def work_on_event(s: Record, r: Record, event: Record) -> None:
    """Its own side goes first: the character, its friends from the foremost, the Back-Lot, and the hand."""
    first = s.task_count - 1
    for side in range(2):
        if event.stage & ON_BOARD:
            _set_off_on_board(s, r, event, event.seat ^ side)
        if event.stage & OFF_BOARD and r.off_board_triggers >> event.trigger & 1:
            _set_off_elsewhere(s, r, event, event.seat ^ side)
    # The last task is worked on first, so they change ends, and the event itself drops off the top.
    last = s.task_count - 1
    while first < last:
        s.tasks[s.task_count] = s.tasks[first]
        s.tasks[first] = s.tasks[last]
        s.tasks[last] = s.tasks[s.task_count]
        first, last = first + 1, last - 1
    s.task_count -= 1


@rare_rule
def greet_newcomers(s: Record, r: Record) -> None:
    """Set off the abilities of the cards that have just entered a Back-Lot, for their new holders."""
    for side in (1, 0):
        seat = s.active ^ side
        for card in range(r.kinds - 1, -1, -1):
            for _ in range(s.newcomers[seat, card]):
                for row in range(r.abilities[card].count - 1, -1, -1):
                    if r.abilities[card].rows[row].when.code == Trigger.BANKED and lengthen_chain(s):
                        push_ability(s, seat, NOWHERE, card, row, Source.BACK_LOT)
    forget_newcomers(s, r)
