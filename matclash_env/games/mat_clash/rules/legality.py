"""Which actions the wrestler to move may take, and what stands in the way of the others.

The functions that name an `Obstacle` are the only statement of when a card fits. They are tabulated
into sets of actions when a game is made, so that `legal` has only to intersect three of those.
"""

import itertools
from collections.abc import Iterable
from enum import Enum, auto

import numpy as np

from matclash_env.core.state import Array, Record
from matclash_env.games.mat_clash.rules.card_table import CardTable, Play
from matclash_env.games.mat_clash.rules.cards import Card
from matclash_env.games.mat_clash.rules.dealing import pile_of
from matclash_env.games.mat_clash.rules.mat import position_of
from matclash_env.games.mat_clash.rules.state import MOVES, NO_CARD, POSITIONS, WORDS, Move, Phase
from matclash_env.jit.bits import mark_bits
from matclash_env.jit.compiling import inlined_rule, rare_rule


class Obstacle(Enum):
    DISCARD_FIRST = auto()
    DOES_NOT_STOP = auto()
    NOTHING_TO_STOP = auto()
    NOT_A_FOLLOW_UP = auto()
    NOTHING_TO_FOLLOW = auto()
    POSITION = auto()
    TOO_EARLY = auto()
    AFTER_A_STALL = auto()


def occasion_obstacle(play: Play, phase: Phase, attack: Card | None) -> Obstacle | None:
    card = play.card
    if phase == Phase.DISCARD:
        return Obstacle.DISCARD_FIRST
    if phase == Phase.FOLLOW_UP:
        if not card.can_follow_up:
            return Obstacle.NOT_A_FOLLOW_UP
        follows = not card.follows or (attack is not None and attack.name in card.follows)
        return None if follows else Obstacle.NOTHING_TO_FOLLOW
    if attack is not None and play.stops(attack):
        return None
    if phase == Phase.ANSWER:
        return Obstacle.DOES_NOT_STOP
    if card.timing == "answer":
        return Obstacle.NOTHING_TO_STOP
    return Obstacle.NOTHING_TO_FOLLOW if card.timing == "follow_up" else None


def position_obstacle(card: Card, position: int, too_early: bool, stalled: bool) -> Obstacle | None:
    if card.waits and (too_early or stalled):
        return Obstacle.TOO_EARLY if too_early else Obstacle.AFTER_A_STALL
    return None if card.position in ("any", POSITIONS[position].label) else Obstacle.POSITION


def _action_set(actions: Iterable[int]) -> Array:
    bits = sum(1 << action for action in actions)
    return np.frombuffer(bits.to_bytes(8 * WORDS, "little"), "<i8")


def write_action_sets(r: Record, table: CardTable) -> None:
    plays, count = list(enumerate(table.plays)), len(table.plays)
    draw, pass_, end_turn = (count + move for move in Move)
    discards = range(count + MOVES, len(table.action_names))
    r.always_held = _action_set([draw, pass_, end_turn])
    r.forced = _action_set(action for action, play in plays if play.can_be_forced)
    for kind, card in enumerate(table.cards):
        spending = [action for action, play in plays if play.spent is card]
        r.spending[kind] = _action_set([*spending, *discards[kind : kind + 1]])

    others = {Phase.TURN: [draw, pass_], Phase.ANSWER: [draw, pass_], Phase.FOLLOW_UP: [draw, end_turn]}
    attacks = {NO_CARD: None} | {table.kinds[card.name]: card for card in table.attacks}
    for (phase, moves), (kind, attack) in itertools.product(others.items(), attacks.items()):
        fitting = [action for action, play in plays if not occasion_obstacle(play, phase, attack)]
        r.by_occasion[:, phase, kind] = _action_set(fitting + moves)
    r.by_occasion[:, Phase.DISCARD] = _action_set(discards)[:, None]

    for position, may_pin in itertools.product(POSITIONS, (0, 1)):
        fitting = [a for a, play in plays if not position_obstacle(play.card, position, not may_pin, False)]
        fitting += [pass_, end_turn, *discards]
        standing = 4 * position + 2 * may_pin
        r.by_standing[:, standing] = _action_set(fitting)
        r.by_standing[:, standing + 1] = _action_set([*fitting, draw])


@inlined_rule
def legal(s: Record, r: Record, allowed: Array) -> None:
    seat = s.to_move & 1
    mark_bits(allowed, 0, _legal_word(s, r, seat, 0))
    if r.words > 1 or r.must_play:
        _mark_the_rest(s, r, seat, allowed)


@rare_rule
def _mark_the_rest(s: Record, r: Record, seat: int, allowed: Array) -> None:
    forced = 0
    for word in range(r.words):
        actions = _legal_word(s, r, seat, word)
        mark_bits(allowed, 64 * word, actions)
        forced |= actions & r.forced[word]
    if r.must_play and forced:
        allowed[r.plays + Move.PASS] = 0


@inlined_rule
def _legal_word(s: Record, r: Record, seat: int, word: int) -> int:
    may_pin = (s.transitions >= r.pin_after) & (s.pin_banned[seat] == 0)
    may_draw = (s.draws_left[seat] > 0) & (pile_of(s, r).count > 0)
    standing = 4 * position_of(s.top, seat) + 2 * may_pin + may_draw
    fitting: int = r.by_occasion[word, s.phase, s.attack] & r.by_standing[word, standing]
    return fitting & s.held[seat, word]  # type: ignore[no-any-return]
