"""Cards that a player names one by one: to discard, to steal, or to take back."""

from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.rules.agenda import ask, pop
from matclash_env.games.scraplords.rules.board import NOWHERE
from matclash_env.games.scraplords.rules.cards import BOUNTIES, HELD, MAX_RETRIEVED, NO_CARD, is_among
from matclash_env.games.scraplords.rules.dealing import (
    change_back_lot,
    discard,
    give_up,
    retrieve,
    steal,
    take_openly,
)
from matclash_env.games.scraplords.rules.events import Event, note
from matclash_env.games.scraplords.rules.groups import matches
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.jit.compiling import rare_rule, rule


@rule
def _copies(s: Record, task: Record, card: int) -> int:
    if task.stage == Phase.SCRAP:
        return int(s.back_lot[task.seat, card])
    if task.stage == Phase.STEAL:
        return int(s.back_lot[other(task.seat), card])
    return int(s.discards[task.seat, card] if task.stage == Phase.RETRIEVE else s.hand[task.seat, card])


@rare_rule
def can_pick(s: Record, r: Record, task: Record, card: int) -> bool:
    """A task with a card takes only what that ability's clause names: an effect, or with `branch` a cost."""
    if _copies(s, task, card) == 0:
        return False
    if task.stage == Phase.STEAL and (r.cards[card].is_secure or not is_among(r, card, BOUNTIES)):
        return False
    if task.stage == Phase.RETRIEVE and (s.retrieved >= MAX_RETRIEVED or not is_among(r, card, HELD)):
        return False
    if task.card == NO_CARD:
        return True
    ability = r.abilities[task.card].rows[task.row]
    return matches(r, card, ability.costs[task.index] if task.branch else ability.effects[task.index])


@rare_rule
def work_on_pick(s: Record, r: Record, task: Record) -> bool:
    """Among public cards, a choice of one kind is made unasked. A hand's kinds are nobody else's business."""
    kinds, last = 0, NO_CARD
    for card in range(r.kinds if task.count else 0):
        if can_pick(s, r, task, card):
            kinds, last = kinds + 1, card
    if kinds == 0:
        pop(s)
    elif kinds == 1 and task.stage != Phase.DISCARD:
        pick(s, r, task, last)
    else:
        return ask(s, task.stage, task.seat, NOWHERE)
    return False


@rare_rule
def pick(s: Record, r: Record, task: Record, card: int) -> None:
    seat = int(task.seat)
    task.count -= 1
    if task.stage == Phase.STEAL:
        note(Event.STEAL, seat, card)
        steal(s, r, seat, card)
    elif task.stage == Phase.RETRIEVE:
        note(Event.TAKE_BACK, seat, card)
        retrieve(s, seat, card)
        take_openly(s, r, seat, card)
    else:
        note(Event.DISCARD, seat, card)
        if task.stage == Phase.SCRAP:
            change_back_lot(s, r, seat, card, -1)
        else:
            give_up(s, r, seat, card)
        discard(s, r, seat, card)
