"""Cards that answer an event from the hand. A player is asked whenever they could hold one."""

from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.rules.abilities import Obstacle, ability_obstacle
from matclash_env.games.scraplords.rules.agenda import ask, pop
from matclash_env.games.scraplords.rules.board import NOWHERE, without_lowest
from matclash_env.games.scraplords.rules.cards import MAX_CHAIN
from matclash_env.games.scraplords.rules.conditions import has_its_needs
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.games.scraplords.rules.triggers import hears, is_pending, off_board_scope
from matclash_env.jit.bits import COUNTS, lowest_bit
from matclash_env.jit.compiling import rare_rule, rule


@rare_rule
def answer_obstacle(s: Record, r: Record, window: Record, card: int, row: int, openly: bool) -> int:
    scope, when = off_board_scope(s, window.stage, window), r.abilities[card].rows[row].when
    tile = window.tile if window.subject == NOWHERE else window.subject
    if when.code != window.trigger or not hears(s, r, scope, when, window.seat, window.card, tile):
        return Obstacle.NOT_ITS_MOMENT
    return ability_obstacle(s, r, scope, card, row, openly)


@rule
def _could_hold(s: Record, r: Record, seat: int, card: int) -> bool:
    """As far as the other player can tell. Each sum here is the copies that have not been seen."""
    if s.hand_size[seat] == 0:
        return False
    unseen = s.hand[seat, card] + s.undrawn[seat, card] + s.boxed[card]
    if r.draft:
        unseen += s.hand[other(seat), card] - s.shown[other(seat), card] + s.undrawn[other(seat), card]
    return bool(unseen > 0)


@rare_rule
def work_on_reaction(s: Record, r: Record, window: Record) -> bool:
    seat = int(window.stage)
    for first in range(0, r.kinds if s.chain < MAX_CHAIN and is_pending(s, window.trigger) else 0, COUNTS):
        cards = r.in_hand[window.trigger, first // COUNTS]
        while cards:
            card = first + lowest_bit(cards)
            for use in range(
                r.uses if _could_hold(s, r, seat, card) and has_its_needs(s, r, seat, card) else 0
            ):
                way = r.cards[card].uses[use]
                if way.phase == Phase.REACT and not answer_obstacle(s, r, window, card, way.ability, True):
                    return ask(s, Phase.REACT, seat, window.subject)
            cards = without_lowest(cards)
    pop(s)
    return False
