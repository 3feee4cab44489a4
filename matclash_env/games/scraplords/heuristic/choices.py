"""The merit of each legal action: here those of the turn itself, and the way to all others."""

import numpy as np

from matclash_env.core.state import Array, Record
from matclash_env.games.scraplords.heuristic.abilities import RESCUE, is_threatened, rate_abilities, use_worth
from matclash_env.games.scraplords.heuristic.answers import rate_answers
from matclash_env.games.scraplords.heuristic.attacks import rate_attack, rate_responses
from matclash_env.games.scraplords.heuristic.position import (
    Board,
    Fighter,
    has,
    on_tile,
    place_of_one,
    plain,
    printed,
    read_board,
    read_state,
)
from matclash_env.games.scraplords.heuristic.worth import (
    ACTION,
    CARD,
    CHARACTER,
    HASTE,
    HOPELESS,
    WIN,
    attack_worth,
    capture_worth,
    plan,
    stake_of,
    standing_worth,
    trap_worth,
)
from matclash_env.games.scraplords.rules.board import (
    COLUMNS,
    DIRECTIONS,
    GATES_A_SIDE,
    NOWHERE,
    SQUARE_OF,
    TILE_OF,
    TILES,
    Direction,
    holds,
    neighbour,
)
from matclash_env.games.scraplords.rules.cards import TRAPS, Slot, Type, card_slot, is_among
from matclash_env.games.scraplords.rules.state import NO_ABILITY, STATE
from matclash_env.games.scraplords.rules.terms import Phase, Trait
from matclash_env.jit.compiling import rare_rule, rule
from matclash_env.jit.intrinsics import record_at, scratch

_DRAW = 0.1  # On top of an action's worth, with no character in hand.
_STATE_BYTES = STATE.itemsize


@rule
def heuristic(o: Record, r: Record, legal: Array, merit: Array) -> None:
    known = record_at(scratch(_STATE_BYTES, np.int8), STATE)
    if r.has_abilities:
        read_state(o, r, known)
    square = place_of_one(o.actor_row) * COLUMNS + place_of_one(o.actor_column) + 1
    actor = plain(int(o.actor_card) - 1, int(o.actor_skills), int(o.actor_attack), int(o.actor_defense))
    actions, phase = place_of_one(o.actions_left) if o.my_turn else 0, place_of_one(o.phase)
    is_mine = o.mine[TILE_OF[square]] > 0 and o.actor_row[square // COLUMNS] > 0
    lifted = square if is_mine and phase != Phase.TRAP else NOWHERE
    board = Board(known, *read_board(o, r, known, lifted))
    if phase == Phase.TURN:
        _rate_turn(o, r, board, actions, legal, merit)
    elif phase == Phase.GATE:
        steps = r.cards[actor.card].first_steps if r.has_abilities else int(o.actor_value)
        for gate in range(GATES_A_SIDE):
            if legal[Slot.TILE + gate]:
                merit[Slot.TILE + gate] = plan(o, r, board, actor, SQUARE_OF[gate], steps, actions)
    elif phase == Phase.FREE_MOVE and not is_mine:
        merit[Slot.STEP + Direction.FORWARD] = 1  # An enemy is sent back to where it came from.
    elif phase == Phase.FREE_MOVE:
        _rate_free_steps(o, r, board, actor, square, actions, legal, merit)
    elif phase == Phase.ORDER:
        _rate_orders(o, r, board, square, actions, merit)
    elif phase == Phase.TRAP:
        for direction in range(DIRECTIONS):
            merit[Slot.STEP + direction] = trap_worth(o, board, neighbour(square, direction, 0))
    elif phase == Phase.DEFEND:
        rate_responses(o, r, board, square, legal, merit)
    elif phase == Phase.COMBINE or phase == Phase.ARM:
        rate_attack(o, r, board, square, actions, legal, merit)
    else:
        rate_answers(o, r, board, phase, square if is_mine else NOWHERE, actions, legal, merit)


@rare_rule
def _rate_turn(o: Record, r: Record, board: Board, actions: int, legal: Array, merit: Array) -> None:
    for tile in range(TILES):
        if legal[Slot.TILE + tile]:
            # This scribbles on the merits of orders, none of which is legal now.
            lifted = Board(board.known, *read_board(o, r, board.known, SQUARE_OF[tile]))
            merit[Slot.TILE + tile] = _rate_orders(o, r, lifted, SQUARE_OF[tile], actions, merit)
    for card in range(r.kinds):
        kind = r.cards[card]
        if legal[Slot.CARD + card] and kind.type == Type.CHARACTER:
            best, cost = HOPELESS, kind.uses[0].actions
            for gate in range(GATES_A_SIDE):
                if holds(board.empty, SQUARE_OF[gate]):
                    worth = plan(
                        o, r, board, printed(r, card), SQUARE_OF[gate], kind.first_steps, actions - cost
                    )
                    best = max(best, worth)
            merit[Slot.CARD + card] = best - CHARACTER - ACTION * cost - CARD * kind.toll
        for use in range(r.uses):
            if legal[card_slot(card, use)] and kind.uses[use].ability != NO_ABILITY:
                merit[card_slot(card, use)] = use_worth(o, r, board, NOWHERE, actions, card, use)
    merit[Slot.DRAW] = 2 * WIN if o.free_draw else (0.0 if o.characters_held else _DRAW)
    merit[Slot.END_TURN] = 0.01 - ACTION


@rare_rule
def _rate_free_steps(
    o: Record, r: Record, board: Board, me: Fighter, square: int, actions: int, legal: Array, merit: Array
) -> None:
    merit[Slot.STOP] = plan(o, r, board, me, square, 0, actions)
    if is_threatened(o) and o.involved[TILE_OF[square]] > 0:
        merit[Slot.STOP] -= RESCUE
    for direction in range(DIRECTIONS):
        ahead = neighbour(square, direction, 0)
        if holds(board.empty, ahead):
            merit[Slot.STEP + direction] = plan(o, r, board, me, ahead, int(o.free_steps) - 1, actions)
        elif legal[Slot.STEP + direction]:
            gain = stake_of(o, r, board, me, square, ahead, True)
            merit[Slot.STEP + direction] = standing_worth(o, r, board, me, square) + gain


@rule
def _rate_orders(o: Record, r: Record, board: Board, square: int, actions: int, merit: Array) -> float:
    """Rate what a character can do, against leaving it be. Return the best."""
    me = on_tile(o, r, square)
    mobile = o.mine[TILE_OF[square]] == 1 and not has(me, Trait.CANNOT_MOVE)
    staying, spare = standing_worth(o, r, board, me, square), me.steps
    best = merit[Slot.RECALL] = CHARACTER - staying - ACTION
    trap = HOPELESS
    for direction in range(DIRECTIONS):
        ahead, step, duel = neighbour(square, direction, 0), HOPELESS, HOPELESS
        if mobile:
            step = capture_worth(o, r, board, me, square, direction)
            duel = attack_worth(o, r, board, me, square, direction, True, actions)
        cost = 0 if spare else 1 + int(o.tile_cost[TILE_OF[ahead]])
        if cost > actions:
            step = HOPELESS
        elif mobile and holds(board.empty, ahead):
            step = plan(o, r, board, me, ahead, max(spare - 1, 0), actions - cost) - staying
        if spare and step > 10 * HASTE:  # A free step is lost once the last action is spent.
            step += CHARACTER * (actions == 1)
        elif step != HOPELESS:
            step = step - ACTION * max(cost, 1) - HASTE
        attack = attack_worth(o, r, board, me, square, direction, False, actions)
        merit[Slot.STEP + direction], merit[Slot.DUEL + direction] = step, duel
        merit[Slot.ATTACK + direction] = attack
        best = max(best, step, duel, attack)
        trap = max(trap, trap_worth(o, board, ahead) - ACTION)
    for card in range(r.kinds):
        extra = r.cards[card].uses[0].actions - 1
        if o.hand[card] and is_among(r, card, TRAPS) and extra < actions:
            merit[Slot.CARD + card] = (
                trap - ACTION * extra + 0.01 * (r.cards[card].type == Type.DEFEATING_TRAP)
            )
            best = max(best, trap - ACTION * extra)
    return float(max(best, rate_abilities(o, r, board, square, actions, merit)) if r.has_abilities else best)
