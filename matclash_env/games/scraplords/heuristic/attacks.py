"""The merit of each decision within an attack, for either side."""

import numpy as np

from matclash_env.core.state import Array, Record
from matclash_env.games.scraplords.heuristic.abilities import ability_worth, use_worth
from matclash_env.games.scraplords.heuristic.position import Board, imagine, on_tile, place_of_one, read_board
from matclash_env.games.scraplords.heuristic.worth import (
    ACTION,
    CARD,
    best_arming,
    chance_to_win,
    room_under,
    stake_of,
    target_of,
)
from matclash_env.games.scraplords.rules.board import DIRECTIONS, NOWHERE, TILE_OF, holds, neighbour
from matclash_env.games.scraplords.rules.cards import MAX_COMBINED, MAX_ORDERS, Slot, Type, card_slot
from matclash_env.games.scraplords.rules.groups import amount_of
from matclash_env.games.scraplords.rules.pieces import card_on
from matclash_env.games.scraplords.rules.state import NO_ABILITY
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.games.scraplords.rules.vocabulary import Effect
from matclash_env.jit.compiling import rare_rule, rule

_STAND_AND_LOSE, _STAND_AND_HOLD = 0.5, 9.0


@rare_rule
def _ability_adds(r: Record, board: Board, square: int, card: int, row: int) -> tuple[int, int]:
    """Its upgrade for my character on the square, and its condition."""
    ability, scope, upgrade, condition = r.abilities[card].rows[row], imagine(r, board, square), 0, 0
    for index in range(ability.effect_count):
        effect = ability.effects[index]
        if effect.code == Effect.BOOST:
            upgrade += amount_of(board.known, r, scope, effect)
        elif effect.code == Effect.WEAKEN:
            condition -= effect.amount
    return upgrade, condition


@rule
def _adds(r: Record, board: Board, square: int, card: int, use: int) -> tuple[int, int]:
    kind = r.cards[card]
    if kind.uses[use].ability != NO_ABILITY:
        return _ability_adds(r, board, square, card, kind.uses[use].ability)
    return (0, int(kind.bonus)) if kind.type == Type.CONDITION else (int(kind.bonus), 0)


@rule
def _side_worth(o: Record, r: Record, board: Board, square: int, card: int, row: int) -> float:
    """What an attacker's ability is worth besides what it adds to the attack."""
    if row == NO_ABILITY:
        return 0.0
    ability, worth = r.abilities[card].rows[row], ability_worth(o, r, board, square, 0, card, row)
    for index in range(ability.effect_count):
        if ability.effects[index].code == Effect.BOOST or ability.effects[index].code == Effect.WEAKEN:
            worth -= ability.effects[index].price
    return worth


@rare_rule
def rate_attack(
    o: Record, r: Record, board: Board, square: int, actions: int, legal: Array, merit: Array
) -> None:
    me = on_tile(o, r, square)
    target = target_of(board, me, square, place_of_one(o.aim))
    if target == NOWHERE:
        return
    stake = stake_of(o, r, board, me, square, target, o.duel > 0)
    attack = me.duel_attack if o.duel else me.attack
    margin, spent = np.float64(o.attack_total - o.defense_total), int(o.actions_combined)
    room = room_under(int(o.cap[TILE_OF[target]]), int(o.defense_total))
    upgrades, conditions = np.float64(o.upgrades_held), np.float64(o.conditions_held)
    for combined in range(1, MAX_COMBINED + 1):
        worth = best_arming(o, stake, margin + combined * attack, room, combined, upgrades, conditions)
        merit[Slot.COMBINE + combined - 1] = worth - ACTION * combined
    merit[Slot.STRIKE] = chance_to_win(o, margin) * stake
    for direction in range(DIRECTIONS):
        if legal[Slot.TEAM + direction]:
            ally = TILE_OF[neighbour(target, direction, 0)]
            chance = chance_to_win(o, min(margin + o.attack[ally], room))
            merit[Slot.TEAM + direction] = chance * (stake + 0.7 * (o.duel == 0)) - ACTION * actions
    for order in range(MAX_ORDERS):
        if legal[Slot.USE_ABILITY + order]:
            row = r.orders[me.card, Phase.ARM, order]
            upgrade, condition = _ability_adds(r, board, square, me.card, row)
            more = margin + spent * upgrade + condition
            worth = best_arming(o, stake, more, room + condition, spent, upgrades, conditions)
            merit[Slot.USE_ABILITY + order] = worth + _side_worth(o, r, board, square, me.card, row)
    for card in range(r.kinds):
        for use in range(r.uses):
            if legal[card_slot(card, use)]:
                (upgrade, condition), held = _adds(r, board, square, card, use), r.cards[card].holding
                left = upgrades - held.upgrades, conditions - held.conditions
                more, way = margin + spent * upgrade + condition, r.cards[card].uses[use]
                worth = best_arming(o, stake, more, room + condition, spent, left[0], left[1])
                worth += _side_worth(o, r, board, square, card, way.ability) - ACTION * way.actions
                cost = CARD * max(held.upgrades, condition == 0)
                merit[card_slot(card, use)] = worth - cost - CARD * 0.7 * condition


@rare_rule
def rate_responses(o: Record, r: Record, board: Board, attacker: int, legal: Array, merit: Array) -> None:
    """Save the character as cheaply as possible, and spend nothing in vain."""
    aim = place_of_one(o.aim)  # As the attacker names it.
    square = neighbour(attacker, aim, 1)
    while holds(board.empty, square):
        square = neighbour(square, aim, 1)
    board = Board(board.known, *read_board(o, r, board.known, square))
    lacking, in_reach = o.attack_total - o.defense_total + 1, 0
    merit[Slot.STAND] = _STAND_AND_LOSE if o.winning else _STAND_AND_HOLD
    for order in range(MAX_ORDERS):
        if legal[Slot.USE_ABILITY + order]:
            card = card_on(board.known.character, square)
            worth = ability_worth(o, r, board, square, 0, card, r.orders[card, Phase.DEFEND, order])
            merit[Slot.USE_ABILITY + order] = merit[Slot.STAND] + 3 * worth
    for card in range(r.kinds):
        most = 0
        for use in range(r.uses):
            if legal[card_slot(card, use)]:
                most = max(most, _adds(r, board, square, card, use)[0])
        in_reach += most * int(o.hand[card])
    for card in range(r.kinds):
        kind = r.cards[card]
        for use in range(r.uses):
            if not legal[card_slot(card, use)]:
                continue
            bonus = _adds(r, board, square, card, use)[0]
            if bonus and o.winning and in_reach >= lacking:
                merit[card_slot(card, use)] = 3 + 1 / (1 + abs(bonus - lacking))
            elif kind.uses[use].ability != NO_ABILITY:
                merit[card_slot(card, use)] = merit[Slot.STAND] + use_worth(o, r, board, square, 0, card, use)
            elif kind.type == Type.BARGAINING_CHIP:
                merit[card_slot(card, use)] = 2
            elif kind.type == Type.TELE_PORTAL:
                merit[card_slot(card, use)] = 1
