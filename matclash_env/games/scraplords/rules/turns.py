"""The course of a game: the deal, each decision of a turn, and the end."""

import numpy as np

from matclash_env.core.chance import coin
from matclash_env.core.state import NOBODY, Record, as_record, finish, other
from matclash_env.games.scraplords.rules.abilities import card_on, has_trigger, keep_fresh, spare_steps
from matclash_env.games.scraplords.rules.board import (
    BIT,
    DIRECTIONS,
    NOWHERE,
    SQUARES,
    TILES,
    holds,
    neighbour,
    square_at,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import (
    ACTIONS_A_TURN,
    CHARACTERS,
    NO_CARD,
    TRAPS,
    Slot,
    card_and_use,
    is_among,
)
from matclash_env.games.scraplords.rules.dealing import change_hand, draw_card, draw_hands, make_decks
from matclash_env.games.scraplords.rules.effects import perform, set_off, use_by_type
from matclash_env.games.scraplords.rules.events import Event, note
from matclash_env.games.scraplords.rules.fighting import ally_toward, declare, is_under_way, resolve
from matclash_env.games.scraplords.rules.moving import can_move, enter, return_to_hand, step, swap
from matclash_env.games.scraplords.rules.state import NO_ABILITY, STATE, Ending, Phase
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


@rule
def starter(s: Record) -> int:
    if s.bounties[0] == s.bounties[1]:
        return coin(s.rng)
    return 0 if s.bounties[0] > s.bounties[1] else 1


@rule
def begin_turn(s: Record, r: Record, seat: int) -> None:
    s.turn += 1
    s.active = s.to_move = seat
    s.phase, s.selected, s.placing = Phase.TURN, NOWHERE, NO_CARD
    s.actions_left = ACTIONS_A_TURN
    s.has_drawn = s.has_teamed = s.is_ending = False
    s.stopped = s.weakened = 0
    if r.has_abilities:
        for square in range(SQUARES):
            s.stepped[square] = 0


@rule
def has_free_draw(s: Record) -> bool:
    return bool(s.draw_perks[s.active] > 0 and not s.has_drawn)


@rule
def apply(s: Record, r: Record, slot: int) -> None:
    if slot >= Slot.CARD:
        _play_card(s, r, slot)
    elif slot < Slot.STEP:
        _choose_tile(s, r, square_at(slot - Slot.TILE, s.active))
    elif slot < Slot.DUEL:
        _choose_side(s, r, neighbour(s.selected, slot - Slot.STEP, s.active))
    elif slot <= Slot.STAND:
        _fight(s, r, slot)
    elif slot == Slot.END_TURN:
        s.actions_left = 0
    elif slot == Slot.DRAW:
        s.actions_left -= 0 if has_free_draw(s) else 1
        s.has_drawn = True
        draw_card(s, r, s.active)
    elif slot == Slot.STOP:
        _finish_action(s)
    else:
        s.actions_left -= 1
        if slot == Slot.RECALL:
            return_to_hand(s, r, s.active, s.selected)
        else:
            card = card_on(s.character, s.selected)
            perform(s, r, card, r.cards[card].action)
        _carry_on(s)
    _settle(s, r)


def foresee(s: Record, r: Record, slot: int) -> Record:
    """A copy of the state after the action, by the rules run as Python."""
    after = as_record(np.frombuffer(bytearray(s.tobytes()), np.uint8), STATE)
    with np.errstate(over="ignore"):  # The generator wraps around by design.
        apply(after, r, int(slot))
    return after


@rule
def _play_card(s: Record, r: Record, slot: int) -> None:
    (card, use), seat = card_and_use(slot), s.to_move
    change_hand(s, r, seat, card, -1)
    s.shown[seat, card] = max(s.shown[seat, card] - 1, 0)
    s.actions_left -= 0 if is_under_way(s) else 1
    if is_among(r, card, CHARACTERS | TRAPS):
        s.placing, s.phase = card, Phase.GATE if s.phase == Phase.TURN else Phase.TRAP
        return
    s.discards[seat, card] += 1
    row = r.cards[card].uses[use].ability
    ends = use_by_type(s, r, card) if row == NO_ABILITY else perform(s, r, card, row)
    if ends or not is_under_way(s):
        _carry_on(s)


@rule
def _choose_tile(s: Record, r: Record, square: int) -> None:
    if s.phase == Phase.TURN:
        s.selected, s.phase = square, Phase.ORDER
    elif s.phase == Phase.SWAP:
        swap(s, s.selected, square)
        _finish_action(s)
    else:
        card = s.placing
        enter(s, r, card, square)
        s.selected, s.placing, s.free_steps = square, NO_CARD, r.cards[card].value
        if has_trigger(r, card, Trigger.ACTIVATION):
            set_off(s, r, Trigger.ACTIVATION)
        _carry_on(s)


@rule
def _choose_side(s: Record, r: Record, square: int) -> None:
    if s.phase == Phase.TRAP:
        s.trap[square] = s.placing
        s.trapped[s.active] |= BIT[square]
    else:
        if s.phase == Phase.FREE_MOVE:
            s.free_steps -= 1
        elif spare_steps(s, r, s.selected):
            s.stepped[s.selected] += 1
        else:
            s.actions_left -= 1
        step(s, r, square)
    _carry_on(s)


@rule
def _fight(s: Record, r: Record, slot: int) -> None:
    if slot < Slot.COMBINE:
        declare(s, r, (slot - Slot.DUEL) % DIRECTIONS, slot < Slot.ATTACK)
        s.phase = Phase.COMBINE
    elif slot < Slot.TEAM:
        s.attack.actions = slot - Slot.COMBINE + 1
        s.actions_left -= s.attack.actions
        s.phase = Phase.ARM
    elif slot == Slot.STAND:
        resolve(s, r)
        _finish_action(s)
    else:
        if slot != Slot.STRIKE:
            s.attack.ally, s.has_teamed = ally_toward(s, slot - Slot.TEAM), True
            s.actions_left -= 1
        s.phase, s.to_move = Phase.DEFEND, other(s.active)


@rule
def _carry_on(s: Record) -> None:
    """Go to the choice that the selected character still has, or else finish."""
    if s.partners:
        s.phase = Phase.SWAP
    elif s.free_steps > 0 and can_move(s):
        s.phase = Phase.FREE_MOVE
    else:
        _finish_action(s)


@rule
def _finish_action(s: Record) -> None:
    s.phase, s.to_move = Phase.TURN, s.active
    s.selected, s.placing, s.free_steps, s.partners = NOWHERE, NO_CARD, 0, 0


@rule
def _settle(s: Record, r: Record) -> None:
    """Play on to the next decision, or to the end. Bounties come only to the player whose turn it is."""
    while s.bounties[s.active] < r.bounties_to_win:
        if s.phase != Phase.TURN or s.actions_left > 0:
            break
        if r.has_abilities and _select_waiting(s, r):
            set_off(s, r, Trigger.END_OF_TURN)
            _carry_on(s)
        elif s.turn >= r.turn_limit:
            finish(s, leader(s), Ending.DECISION)
            break
        else:
            note(Event.NEXT_TURN, s.bounties[0], s.bounties[1])
            begin_turn(s, r, other(s.active))
            draw_card(s, r, s.active)
    else:
        finish(s, s.active, Ending.BOUNTIES)
        _finish_action(s)
    keep_fresh(s, r)


@rare_rule
def _select_waiting(s: Record, r: Record) -> bool:
    """Select the foremost character that has yet to act at the end of the turn, if there is one."""
    squares = 0 if s.is_ending else s.standing[s.active]
    s.is_ending = True
    while squares:
        square = lowest_bit(squares)
        s.waiting |= BIT[square] * has_trigger(r, card_on(s.character, square), Trigger.END_OF_TURN)
        squares = without_lowest(squares)
    for tile in range(TILES - 1 if s.waiting else -1, -1, -1):
        if holds(s.waiting, square_at(tile, s.active)):
            s.selected = square_at(tile, s.active)
            s.waiting &= ~BIT[s.selected]
            return True
    return False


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
