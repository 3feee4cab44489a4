"""The merit of each legal action."""

import numpy as np

from matclash_env.core.state import Array, Record
from matclash_env.games.scraplords.heuristic.position import (
    Board,
    Fighter,
    on_tile,
    plain,
    printed,
    read_board,
    read_state,
    stand,
)
from matclash_env.games.scraplords.heuristic.worth import (
    ACTION,
    CARD,
    CHARACTER,
    HASTE,
    HOPELESS,
    WIN,
    attack_worth,
    best_arming,
    capture_worth,
    chance_to_win,
    plan,
    room_under,
    stake_of,
    standing_worth,
    target_of,
    trap_worth,
)
from matclash_env.games.scraplords.rules.abilities import boost, members
from matclash_env.games.scraplords.rules.board import (
    COLUMNS,
    DIRECTIONS,
    GATES_A_SIDE,
    NOWHERE,
    SQUARE_OF,
    TILE_OF,
    TILES,
    holds,
    neighbour,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import ACTIONS_A_TURN, TRAPS, Slot, Type, card_slot, is_among
from matclash_env.games.scraplords.rules.fields import MINE
from matclash_env.games.scraplords.rules.legality import Obstacle, can_use_ability, obstacle
from matclash_env.games.scraplords.rules.state import NO_ABILITY, STATE, Phase
from matclash_env.games.scraplords.rules.vocabulary import Effect
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import rare_rule, rule
from matclash_env.jit.intrinsics import record_at, scratch

_DRAW = 0.1  # On top of an action's worth, with no character in hand.
_STATE_BYTES = STATE.itemsize


@rule
def heuristic(o: Record, r: Record, legal: Array, merit: Array) -> None:
    known = record_at(scratch(_STATE_BYTES, np.int8), STATE)
    if r.has_abilities:
        read_state(o, r, known)
    square = _place_of_one(o.actor_row) * COLUMNS + _place_of_one(o.actor_column) + 1
    actor = plain(int(o.actor_card) - 1, int(o.actor_skills), int(o.actor_attack), int(o.actor_defense))
    actions, phase = _place_of_one(o.actions_left), _place_of_one(o.phase)
    lifted = NOWHERE if phase <= Phase.GATE or phase == Phase.TRAP else square
    board = Board(known, *read_board(o, r, known, lifted))
    if phase == Phase.TURN:
        _rate_turn(o, r, board, actions, legal, merit)
    elif phase == Phase.GATE:
        steps = r.cards[actor.card].first_steps if r.has_abilities else int(o.actor_value)
        for gate in range(GATES_A_SIDE):
            if legal[Slot.TILE + gate]:
                merit[Slot.TILE + gate] = plan(o, r, board, actor, SQUARE_OF[gate], steps, actions)
    elif phase == Phase.FREE_MOVE:
        _rate_free_steps(o, r, board, actor, square, actions, legal, merit)
    elif phase == Phase.ORDER:
        _rate_orders(o, r, board, square, actions, merit)
    elif phase == Phase.TRAP:
        for direction in range(DIRECTIONS):
            merit[Slot.STEP + direction] = trap_worth(o, board, neighbour(square, direction, 0))
    elif phase == Phase.SWAP:
        for tile in range(TILES):
            if legal[Slot.TILE + tile]:
                merit[Slot.TILE + tile] = _swap_worth(o, r, board, square, SQUARE_OF[tile], actions)
    elif phase == Phase.DEFEND:
        _rate_responses(o, r, board, square, legal, merit)
    else:
        _rate_attack(o, r, board, square, actions, legal, merit)


@rule
def _place_of_one(one_hot: Array) -> int:
    for place in range(len(one_hot)):
        if one_hot[place]:
            return place
    return 0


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
            best = HOPELESS
            for gate in range(GATES_A_SIDE):
                if holds(board.empty, SQUARE_OF[gate]):
                    worth = plan(
                        o, r, board, printed(r, card), SQUARE_OF[gate], kind.first_steps, actions - 1
                    )
                    best = max(best, worth)
            merit[Slot.CARD + card] = best - CHARACTER - ACTION
        for use in range(0 if kind.type == Type.CHARACTER else r.uses):
            if legal[card_slot(card, use)]:
                ability = r.abilities[card].rows[kind.uses[use].ability]
                merit[card_slot(card, use)] = _draws_worth(o, ability) - ACTION - _keeping_worth(kind)
    merit[Slot.DRAW] = 2 * WIN if o.free_draw else (0.0 if o.characters_held else _DRAW)
    merit[Slot.END_TURN] = 0.01 - ACTION


@rare_rule
def _rate_free_steps(
    o: Record, r: Record, board: Board, me: Fighter, square: int, actions: int, legal: Array, merit: Array
) -> None:
    merit[Slot.STOP] = plan(o, r, board, me, square, 0, actions)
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
    me, mobile = on_tile(o, square), o.mine[TILE_OF[square]] == 1
    staying, spare = standing_worth(o, r, board, me, square), me.steps
    best = merit[Slot.RECALL] = CHARACTER - staying - ACTION
    trap = HOPELESS
    for direction in range(DIRECTIONS):
        ahead, step, duel = neighbour(square, direction, 0), HOPELESS, HOPELESS
        if mobile:
            step = capture_worth(o, r, board, me, square, direction)
            duel = attack_worth(o, r, board, me, square, direction, True, actions)
        if mobile and holds(board.empty, ahead):
            step = plan(o, r, board, me, ahead, max(spare - 1, 0), actions - (spare == 0)) - staying
        if spare and step > 10 * HASTE:  # A free step is lost once the last action is spent.
            step += CHARACTER * (actions == 1)
        elif step != HOPELESS:
            step = step - ACTION - HASTE
        attack = attack_worth(o, r, board, me, square, direction, False, actions)
        merit[Slot.STEP + direction], merit[Slot.DUEL + direction] = step, duel
        merit[Slot.ATTACK + direction] = attack
        best = max(best, step, duel, attack)
        trap = max(trap, trap_worth(o, board, ahead) - ACTION)
    for card in range(r.kinds):
        if o.hand[card] and is_among(r, card, TRAPS):
            merit[Slot.CARD + card] = trap + 0.01 * (r.cards[card].type == Type.DEFEATING_TRAP)
            best = max(best, trap)
    return float(max(best, _rate_abilities(o, r, board, square, actions, merit)) if r.has_abilities else best)


@rare_rule
def _rate_abilities(o: Record, r: Record, board: Board, square: int, actions: int, merit: Array) -> float:
    """The character's own ability, and the cards that could be played on it. Return the best."""
    s, best = board.known, HOPELESS
    s.phase, s.selected = Phase.ORDER, square
    stand(s, board.empty, board.enemies, square)
    if can_use_ability(s, r):
        ability = r.abilities[s.character[square]].rows[r.cards[s.character[square]].action]
        best = merit[Slot.USE_ABILITY] = _order_worth(o, r, board, square, actions - 1, ability) - ACTION
    for card in range(r.kinds):
        kind = r.cards[card]
        for use in range(r.uses if o.hand[card] and not is_among(r, card, TRAPS) else 0):
            stand(s, board.empty, board.enemies, square)
            if obstacle(s, r, card, use) == Obstacle.NONE:
                worth = _order_worth(
                    o, r, board, square, actions - 1, r.abilities[card].rows[kind.uses[use].ability]
                )
                merit[card_slot(card, use)] = worth - ACTION - _keeping_worth(kind)
                best = max(best, merit[card_slot(card, use)])
    return best


@rule
def _keeping_worth(kind: Record) -> float:
    """What a card is worth in the hand: a little, and more if its other use serves in a fight."""
    held = kind.holding
    return float(0.05 + CARD / 2 * min(max(held.upgrades + held.conditions, held.defense + held.escapes), 3))


@rule
def _draws_worth(o: Record, ability: Record) -> float:
    draws = 0
    for index in range(ability.effect_count):
        draws += ability.effects[index].amount * (ability.effects[index].code == Effect.DRAW)
    return float(ACTION * min(draws, int(o.deck_sizes[MINE])))


@rare_rule
def _order_worth(o: Record, r: Record, board: Board, square: int, actions: int, ability: Record) -> float:
    """What an ability would add to leaving the character be, with so many actions left afterwards."""
    me, end, steps, worth = on_tile(o, square), square, 0, HOPELESS
    staying, draws = standing_worth(o, r, board, me, square), _draws_worth(o, ability)
    for index in range(ability.effect_count):
        effect = ability.effects[index]
        if effect.code == Effect.RETURN:
            return CHARACTER - staying + draws
        if effect.code == Effect.SWAP:
            stand(board.known, board.empty, board.enemies, square)
            partners = members(board.known, r, MINE, square, effect) & ~board.known.stopped
            while partners:
                worth = max(worth, _swap_worth(o, r, board, square, lowest_bit(partners), actions))
                partners = without_lowest(partners)
            return worth + draws
        if effect.code == Effect.MOVE and holds(board.empty, neighbour(end, effect.direction, 0)):
            end = neighbour(end, effect.direction, 0)
        steps += effect.amount * (effect.code == Effect.STEPS)
    if end == square and steps == 0:
        return draws - HASTE
    return plan(o, r, board, me, end, steps, actions) - staying + draws - HASTE


@rare_rule
def _swap_worth(o: Record, r: Record, board: Board, square: int, partner: int, actions: int) -> float:
    """Both characters change in worth, and one of them may go on with the turn."""
    s, others = board.known, Board(board.known, *read_board(o, r, board.known, partner))
    one, two = on_tile(o, square), on_tile(o, partner)
    before = standing_worth(o, r, board, one, square) + standing_worth(o, r, others, two, partner)
    s.character[square], s.character[partner] = two.card, one.card
    after = max(
        plan(o, r, others, one, partner, 0, actions) + standing_worth(o, r, board, two, square),
        plan(o, r, board, two, square, 0, actions) + standing_worth(o, r, others, one, partner),
    )
    s.character[square], s.character[partner] = one.card, two.card
    return after - before - HASTE


@rule
def _adds(r: Record, board: Board, square: int, card: int, use: int) -> tuple[int, int]:
    """For a card played in a fight: its upgrade for my character on the square, and its condition."""
    kind, upgrade, condition = r.cards[card], 0, 0
    if kind.uses[use].ability == NO_ABILITY:
        return kind.bonus * (kind.type != Type.CONDITION), kind.bonus * (kind.type == Type.CONDITION)
    ability = r.abilities[card].rows[kind.uses[use].ability]
    stand(board.known, board.empty, board.enemies, square)
    for index in range(ability.effect_count):
        effect = ability.effects[index]
        if effect.code == Effect.BOOST:
            upgrade += boost(board.known, r, MINE, square, effect)
        condition -= effect.amount * (effect.code == Effect.WEAKEN)
    return upgrade, condition


@rare_rule
def _rate_attack(
    o: Record, r: Record, board: Board, square: int, actions: int, legal: Array, merit: Array
) -> None:
    me = on_tile(o, square)
    target = target_of(board, me, square, _place_of_one(o.aim))
    if target == NOWHERE:
        return
    stake, attack = (
        stake_of(o, r, board, me, square, target, o.duel > 0),
        me.duel_attack if o.duel else me.attack,
    )
    margin, spent = np.float64(o.attack_total - o.defense_total), int(o.actions_combined)
    room = room_under(int(o.cap[TILE_OF[target]]), int(o.defense_total))
    upgrades, conditions = np.float64(o.upgrades_held), np.float64(o.conditions_held)
    for combined in range(1, ACTIONS_A_TURN + 1):
        worth = best_arming(o, stake, margin + combined * attack, room, combined, upgrades, conditions)
        merit[Slot.COMBINE + combined - 1] = worth - ACTION * combined
    merit[Slot.STRIKE] = chance_to_win(o, margin) * stake
    for direction in range(DIRECTIONS):
        if legal[Slot.TEAM + direction]:
            ally = TILE_OF[neighbour(target, direction, 0)]
            chance = chance_to_win(o, min(margin + o.attack[ally], room))
            merit[Slot.TEAM + direction] = chance * (stake + 0.7 * (o.duel == 0)) - ACTION * actions
    for card in range(r.kinds):
        for use in range(r.uses):
            if legal[card_slot(card, use)]:
                (upgrade, condition), held = _adds(r, board, square, card, use), r.cards[card].holding
                left = upgrades - held.upgrades, conditions - held.conditions
                more = margin + spent * upgrade + condition
                worth = best_arming(o, stake, more, room + condition, spent, left[0], left[1])
                cost = CARD * max(held.upgrades, condition == 0)
                merit[card_slot(card, use)] = worth - cost - CARD * 0.7 * condition


@rare_rule
def _rate_responses(o: Record, r: Record, board: Board, attacker: int, legal: Array, merit: Array) -> None:
    """Save the character as cheaply as possible, and spend nothing in vain."""
    aim = _place_of_one(o.aim)  # As the attacker names it.
    square = neighbour(attacker, aim, 1)
    while holds(board.empty, square):
        square = neighbour(square, aim, 1)
    lacking, in_reach = o.attack_total - o.defense_total + 1, 0
    merit[Slot.STAND] = 0.5 if o.winning else 9
    for card in range(r.kinds):
        most = 0
        for use in range(r.uses):
            if legal[card_slot(card, use)]:
                most = max(most, _adds(r, board, square, card, use)[0])
        in_reach += most * int(o.hand[card])
    for card in range(r.kinds):
        kind = r.cards[card]
        for use in range(r.uses):
            if legal[card_slot(card, use)]:
                bonus = _adds(r, board, square, card, use)[0]
                if bonus and o.winning and in_reach >= lacking:
                    merit[card_slot(card, use)] = 3 + 1 / (1 + abs(bonus - lacking))
                else:
                    merit[card_slot(card, use)] = _escape_worth(r, card, kind.uses[use].ability)


@rule
def _escape_worth(r: Record, card: int, row: int) -> int:
    """2 for a response that calls the attack off, and 1 for one that takes the character away."""
    if row == NO_ABILITY:
        return int(
            2 * (r.cards[card].type == Type.BARGAINING_CHIP) + (r.cards[card].type == Type.TELE_PORTAL)
        )
    ability, worth = r.abilities[card].rows[row], 0
    for index in range(ability.effect_count):
        if ability.effects[index].code == Effect.RETURN:
            return 1
        worth = max(worth, 2 * (ability.effects[index].code == Effect.CALL_OFF))
    return worth
