"""What an ability takes: its costs, and one of the uses that its limit allows."""

from matclash_env.cards.handlers import Handlers
from matclash_env.cards.slots import UNSET
from matclash_env.core.state import Record
from matclash_env.games.scraplords.rules.agenda import push_pick
from matclash_env.games.scraplords.rules.board import NOWHERE, holds, without_lowest
from matclash_env.games.scraplords.rules.cards import NO_CARD
from matclash_env.games.scraplords.rules.dealing import change_back_lot, discard, retrieve
from matclash_env.games.scraplords.rules.events import Event, note
from matclash_env.games.scraplords.rules.groups import count_matching, matches
from matclash_env.games.scraplords.rules.pieces import lift, mark, piece_at
from matclash_env.games.scraplords.rules.state import Source
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY, Cost, Limit
from matclash_env.jit.bits import COUNTS, bits_above_zero, lowest_bit
from matclash_env.jit.compiling import rare_rule, rule

_MAX_COUNTED = 255

_can_pay, _pay = Handlers(VOCABULARY.costs), Handlers(VOCABULARY.costs)


@rare_rule
def take_own_card(s: Record, r: Record, task: Record) -> bool:
    """Take the ability's card from where it lies, if it is still there."""
    source, task.source = task.source, Source.GONE
    if source == Source.BOARD and task.square != NOWHERE:
        lift(s, r, task.square)
    elif source == Source.BACK_LOT and s.back_lot[task.seat, task.card] > 0:
        change_back_lot(s, r, task.seat, task.card, -1)
    else:
        return bool(source == Source.DISCARDS and retrieve(s, task.seat, task.card))
    return True


@rule
def discard_own_card(s: Record, r: Record, task: Record) -> None:
    """A card that is used from the hand has been discarded already."""
    if task.source != Source.DISCARDS and take_own_card(s, r, task):
        note(Event.DISCARD, task.seat, task.card)
        discard(s, r, task.seat, task.card)
        task.source = Source.DISCARDS


@rule
def pick_by_clause(s: Record, task: Record, phase: int, count: int, is_cost: bool) -> None:
    """Have the ability's player name cards that fit the clause which it has reached."""
    pick = push_pick(s, phase, task.seat, count)
    pick.card, pick.row, pick.index, pick.branch = task.card, task.row, task.index, is_cost


@_can_pay.of(Cost.DISCARD)
def _holds_cards(s: Record, r: Record, seat: int, held: int, openly: bool, cost: Record) -> bool:
    if openly:
        return bool(s.hand_size[seat] >= cost.amount)
    itself = 1 if held != NO_CARD and matches(r, held, cost) else 0
    return bool(count_matching(r, s.hand[seat], cost) - itself >= cost.amount)


@_pay.of(Cost.DISCARD)
def _discard(s: Record, r: Record, task: Record, cost: Record) -> None:
    pick_by_clause(s, task, Phase.DISCARD, cost.amount, True)


@_can_pay.of(Cost.SCRAP)
def _has_cards_to_scrap(s: Record, r: Record, seat: int, held: int, openly: bool, cost: Record) -> bool:
    return bool(count_matching(r, s.back_lot[seat], cost) >= cost.amount)


@_pay.of(Cost.SCRAP)
def _scrap(s: Record, r: Record, task: Record, cost: Record) -> None:
    pick_by_clause(s, task, Phase.SCRAP, cost.amount, True)


@_can_pay.of(Cost.DISCARD_ITSELF, Cost.DISCARD_FROM_HAND)
def _is_there(s: Record, r: Record, seat: int, held: int, openly: bool, cost: Record) -> bool:
    return True


@_pay.of(Cost.DISCARD_ITSELF, Cost.DISCARD_FROM_HAND)
def _discard_itself(s: Record, r: Record, task: Record, cost: Record) -> None:
    discard_own_card(s, r, task)


@_can_pay.of(Cost.ACTIONS)
def _has_actions(s: Record, r: Record, seat: int, held: int, openly: bool, cost: Record) -> bool:
    return bool(seat == s.active and s.actions_left >= cost.amount)


@_pay.of(Cost.ACTIONS)
def _spend_actions(s: Record, r: Record, task: Record, cost: Record) -> None:
    s.actions_left -= cost.amount


_is_payable, pay = _can_pay.dispatch(), _pay.dispatch()


@rule
def can_pay(s: Record, r: Record, seat: int, held: int, openly: bool, ability: Record) -> bool:
    """`held` is the ability's card if that is in the hand. `openly` goes by what both players know."""
    for index in range(ability.cost_count):
        if not _is_payable(s, r, seat, held, openly, ability.costs[index]):
            return False
    return True


_limits = Handlers(VOCABULARY.limits)


@_limits.of(Limit.TURN)
def _by_turn(limit: Record) -> bool:
    return True


@_limits.of(Limit.GAME)
def _by_game(limit: Record) -> bool:
    return False


_renews = _limits.dispatch()


@rule
def is_counted_by_piece(r: Record, card: int, row: int) -> bool:
    """Each character has its own uses in a turn. All other limits are a player's, for all copies."""
    return bool(r.manners[card, row].source == Source.BOARD and _renews(r.abilities[card].rows[row].limit))


@rare_rule
def is_used_up(s: Record, r: Record, seat: int, square: int, card: int, row: int) -> bool:
    limit = r.abilities[card].rows[row].limit
    if limit.code == UNSET:
        return False
    if is_counted_by_piece(r, card, row):
        return holds(s.marked, square) and bool(piece_at(s, square).used[row] >= limit.amount)
    has_copies = r.manners[card, row].source == Source.BACK_LOT and _renews(limit)
    allowed = int(limit.amount) * (max(int(s.back_lot[seat, card]), 1) if has_copies else 1)
    return bool(s.has_used and s.used[seat, card, row] >= min(allowed, _MAX_COUNTED))


@rule
def count_use(s: Record, r: Record, task: Record) -> None:
    if r.abilities[task.card].rows[task.row].limit.code == UNSET:
        return
    if not is_counted_by_piece(r, task.card, task.row):
        s.used[task.seat, task.card, task.row] += 1
        s.has_used = True
    elif task.square != NOWHERE:
        mark(s, task.square).used[task.row] += 1


@rare_rule
def renew_limits(s: Record, r: Record) -> None:
    """At the start of either player's turn. The pieces' own are renewed with the rest of each piece."""
    s.has_used = False
    for first in range(0, r.kinds, COUNTS):
        cards = bits_above_zero(r.is_limited, first)
        while cards:
            card = first + lowest_bit(cards)
            for row in range(r.abilities[card].count):
                is_used = s.used[0, card, row] or s.used[1, card, row]
                if is_used and _renews(r.abilities[card].rows[row].limit):
                    s.used[0, card, row] = s.used[1, card, row] = 0
                elif is_used:
                    s.has_used = True
            cards = without_lowest(cards)
