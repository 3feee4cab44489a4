"""The course of a game: the deal, each decision of a turn, and the end."""

from matclash_env.core.chance import coin
from matclash_env.core.state import NOBODY, Record, finish, is_over, other
from matclash_env.games.scraplords.rules.board import BIT, NOWHERE, SQUARES, holds, neighbour, square_at
from matclash_env.games.scraplords.rules.cards import ACTIONS_A_TURN, NO_CARD, Slot, Type
from matclash_env.games.scraplords.rules.dealing import draw_card, draw_hands, make_decks, take_from_hand
from matclash_env.games.scraplords.rules.fighting import arm, declare, resolve, respond, team_up
from matclash_env.games.scraplords.rules.moving import enter, move, return_to_hand
from matclash_env.games.scraplords.rules.state import Ending, Phase
from matclash_env.jit.compiling import rule


@rule
def reset(s: Record, r: Record) -> None:
    make_decks(s, r)
    draw_hands(s, r)
    s.first = starter(s)
    begin_turn(s, s.first)
    draw_card(s, r, s.first)


@rule
def starter(s: Record) -> int:
    if s.bounties[0] == s.bounties[1]:
        return coin(s.rng)
    return 0 if s.bounties[0] > s.bounties[1] else 1


@rule
def begin_turn(s: Record, seat: int) -> None:
    s.turn += 1
    s.active = s.to_move = seat
    s.phase, s.selected, s.placing = Phase.TURN, NOWHERE, NO_CARD
    s.actions_left = ACTIONS_A_TURN
    s.has_drawn = s.has_teamed = False
    s.stopped = 0
    for square in range(SQUARES):
        s.weakened[square] = 0


@rule
def has_free_draw(s: Record) -> bool:
    return bool(s.perks[s.active, Type.FREE_DRAW] > 0 and not s.has_drawn)


@rule
def apply(s: Record, r: Record, slot: int) -> None:
    if s.phase == Phase.TURN:
        _choose_action(s, r, slot)
    elif s.phase == Phase.GATE:
        _activate(s, r, square_at(slot - Slot.TILE, s.active))
    elif s.phase == Phase.FREE_MOVE:
        _move_for_free(s, r, slot)
    elif s.phase == Phase.ORDER:
        _give_order(s, r, slot)
    elif s.phase == Phase.TRAP:
        _set_trap(s, neighbour(s.selected, slot - Slot.STEP, s.active))
    elif s.phase == Phase.COMBINE:
        s.attack.actions = slot - Slot.COMBINE + 1
        s.actions_left -= s.attack.actions
        s.phase = Phase.ARM
    elif s.phase == Phase.ARM:
        _build_attack(s, r, slot)
    else:
        _defend(s, r, slot)
    _check_for_win(s, r)
    if s.phase == Phase.TURN and s.actions_left == 0 and not is_over(s):
        _end_turn(s, r)


@rule
def _choose_action(s: Record, r: Record, slot: int) -> None:
    if slot == Slot.END_TURN:
        s.actions_left = 0
    elif slot == Slot.DRAW:
        s.actions_left -= 0 if has_free_draw(s) else 1
        s.has_drawn = True
        draw_card(s, r, s.active)
    elif slot >= Slot.CARD:
        _pick_up(s, slot - Slot.CARD, Phase.GATE)
    else:
        s.selected, s.phase = square_at(slot - Slot.TILE, s.active), Phase.ORDER


@rule
def _pick_up(s: Record, card: int, phase: int) -> None:
    take_from_hand(s, s.active, card)
    s.placing, s.phase = card, phase
    s.actions_left -= 1


@rule
def _activate(s: Record, r: Record, gate: int) -> None:
    enter(s, r, s.active, s.placing, gate)
    s.free_steps = r.cards[s.placing].value
    s.selected, s.placing, s.phase = gate, NO_CARD, Phase.FREE_MOVE


@rule
def _step(s: Record, r: Record, direction: int) -> None:
    start = s.selected
    s.selected = neighbour(start, direction, s.active)
    move(s, r, s.active, start, s.selected)


@rule
def _move_for_free(s: Record, r: Record, slot: int) -> None:
    if slot != Slot.STOP:
        _step(s, r, slot - Slot.STEP)
        s.free_steps -= 1
    if slot == Slot.STOP or s.free_steps == 0 or not holds(s.standing[s.active] & ~s.stopped, s.selected):
        _finish_action(s)


@rule
def _give_order(s: Record, r: Record, slot: int) -> None:
    if slot >= Slot.CARD:
        _pick_up(s, slot - Slot.CARD, Phase.TRAP)
    elif Slot.DUEL <= slot < Slot.COMBINE:
        duel = slot < Slot.ATTACK
        declare(s, r, slot - (Slot.DUEL if duel else Slot.ATTACK), duel)
        s.phase = Phase.COMBINE
    else:
        if slot == Slot.RECALL:
            return_to_hand(s, s.active, s.selected)
        else:
            _step(s, r, slot - Slot.STEP)
        s.actions_left -= 1
        _finish_action(s)


@rule
def _set_trap(s: Record, square: int) -> None:
    s.trap[square] = s.placing
    s.trapped[s.active] |= BIT[square]
    _finish_action(s)


@rule
def _build_attack(s: Record, r: Record, slot: int) -> None:
    if slot >= Slot.CARD:
        arm(s, r, slot - Slot.CARD)
        return
    if slot != Slot.STRIKE:
        team_up(s, slot - Slot.TEAM)
    s.phase, s.to_move = Phase.DEFEND, other(s.active)


@rule
def _defend(s: Record, r: Record, slot: int) -> None:
    if slot == Slot.STAND:
        resolve(s, r)
    if slot == Slot.STAND or respond(s, r, slot - Slot.CARD):
        _finish_action(s)


@rule
def _finish_action(s: Record) -> None:
    s.phase, s.to_move = Phase.TURN, s.active
    s.selected, s.placing, s.free_steps = NOWHERE, NO_CARD, 0


@rule
def _check_for_win(s: Record, r: Record) -> None:
    """Bounties come only to the player whose turn it is."""
    if s.bounties[s.active] >= r.bounties_to_win:
        finish(s, s.active, Ending.BOUNTIES)
        _finish_action(s)


@rule
def _end_turn(s: Record, r: Record) -> None:
    if s.turn >= r.turn_limit:
        finish(s, leader(s), Ending.DECISION)
    else:
        begin_turn(s, other(s.active))
        draw_card(s, r, s.active)
        _check_for_win(s, r)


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
