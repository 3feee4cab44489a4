"""What positions, attacks and plans are worth, in bounties."""

import math

import numpy as np

from matclash_env.core.observation import MINE, THEIRS
from matclash_env.core.state import Record
from matclash_env.games.scraplords.heuristic.position import Board, Fighter, has, on_tile, placed, printed
from matclash_env.games.scraplords.rules.board import (
    BIT,
    BOARD,
    COLUMNS,
    DIRECTIONS,
    FIELD,
    GATES,
    MAX_STEPS,
    NOWHERE,
    ROWS,
    TILE_OF,
    Direction,
    around,
    holds,
    neighbour,
    steps_between,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import HELD, MAX_COMBINED, Type, is_among
from matclash_env.games.scraplords.rules.terms import Trait
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import rule

# Worths, in bounties.
ACTION = 0.3  # About what a draw brings.
CHARACTER = 0.85
CARD = 0.3  # For each point of its bonus.
_ROW = 0.13
_THEIR_EFFORT = 1.0
_POINT = 0.04  # Of defense that an ability gives; one of attack counts twice.
HASTE = 0.001  # Of two equal plans, the shorter.
WIN = 6.0
_TRAPPED = -0.5
HOPELESS = -9.0
# Shares: of a threatened score that counts at once, and of the risk to a character that is heeded.
_THREAT = 0.9
_CAUTION = 0.8
_IN_COMPANY = 0.6
_WHEN_BEHIND = 0.5

_ANSWERED = np.array([0.04 + 0.08 * 0.45**margin for margin in range(5)])
"""By margin: the chance that one card in their hand answers an attack."""
_PAST_HOME = BOARD & ~int(BIT[: 2 * COLUMNS].sum())


@rule
def _strikes_first(r: Record, defender: Fighter, attacker: Fighter, duel: bool) -> bool:
    attack, defense = (
        (defender.duel_attack, attacker.duel_defense) if duel else (defender.attack, attacker.defense)
    )
    is_exposed = defender.skills % 2 == 1 and not has(attacker, Trait.IGNORES_FIRST_STRIKE)
    return bool(is_exposed and attack + r.first_strike_bonus >= defense)


@rule
def bounty_worth(o: Record, r: Record, side: int) -> float:
    return WIN if o.bounties[side] + 1 >= r.bounties_to_win else 1.0


@rule
def _score_worth(o: Record, r: Record, side: int) -> float:
    gained = (o.gate_swing[side] + 1) // 2
    return WIN if o.bounties[side] + gained >= r.bounties_to_win else float(o.gate_swing[side])


@rule
def _chance_to_fall(o: Record, r: Record, me: Fighter, enemy: Fighter, actions: int) -> float:
    """The more upgrades an enemy's duel would need, the less likely it is."""
    if actions > 0 and me.defense < enemy.capture and not has(me, Trait.CANNOT_BE_CAPTURED):
        return 0.95
    if has(enemy, Trait.CANNOT_ATTACK) or has(enemy, Trait.CANNOT_MOVE):
        return 0.0
    actions = min(actions, MAX_COMBINED)
    if actions <= 0 or 0 < me.cap < me.duel_defense or _strikes_first(r, me, enemy, True):
        return 0.0
    lacking = me.duel_defense + min(o.defense_held, 2) - actions * enemy.duel_attack - r.duel_bonus
    has_one_more = min(0.15 * (o.hand_sizes[THEIRS] + 1), 0.7)
    chance = 0.95 * has_one_more ** np.ceil(lacking / actions) if lacking > 0 else 0.95
    return float(chance * 0.4 if o.escapes_held else chance)


@rule
def _risk(o: Record, r: Record, board: Board, me: Fighter, square: int) -> float:
    """The chance of losing a character next turn, to one on the board or to a new one."""
    empty, enemies, worst = board.empty, board.enemies, 0.0
    while enemies:
        enemy = on_tile(o, r, lowest_bit(enemies))
        steps = (
            steps_between(enemies & -enemies, BIT[square], empty, r.actions_per_turn + 1 + enemy.steps) - 1
        )
        worst = max(worst, _chance_to_fall(o, r, me, enemy, r.actions_per_turn - max(steps - enemy.steps, 0)))
        enemies = without_lowest(enemies)
    steps = steps_between(GATES[1] & empty & ~BIT[square], BIT[square], empty, MAX_STEPS) - 1
    threats = unseen = 0.0
    for card in range(r.kinds):
        kind = r.cards[card]
        unseen += o.their_unseen[card] if is_among(r, card, HELD) else 0
        if kind.type == Type.CHARACTER and steps - kind.first_steps < r.actions_per_turn - 1:
            chance = _chance_to_fall(
                o, r, me, printed(r, card), r.actions_per_turn - 1 - max(steps - kind.first_steps, 0)
            )
            threats += chance * o.their_unseen[card]
            worst = max(worst, chance if o.their_shown[card] else 0)
    # Characters get played, so a hand holds fewer than its share of them.
    looks = 1 + 0.5 * o.hand_sizes[THEIRS]
    return float(1 - (1 - worst) * (1 - min(threats / max(unseen, 1), 1)) ** looks)


@rule
def _character_worth(r: Record, score: float, row: int, steps: int) -> float:
    """On a row, counted from 0 at its own gates, and so many steps from scoring."""
    threat = max(score - CHARACTER - ACTION * steps, 0.0) if steps <= r.actions_per_turn else 0.0
    return CHARACTER + _ROW * (1 + row) + _THREAT * threat


@rule
def standing_worth(o: Record, r: Record, board: Board, me: Fighter, square: int) -> float:
    empty, enemies, traps = board.empty, board.enemies, board.traps
    score = _score_worth(o, r, MINE)
    if holds(GATES[1], square):
        return score + _ROW * ROWS
    me = placed(r, board, me, square)
    steps = max(steps_between(BIT[square], GATES[1] & empty, empty & ~traps, MAX_STEPS) - me.steps, 1)
    risk = _CAUTION * _risk(o, r, board, me, square)
    if _PAST_HOME & ~empty & ~enemies:  # One turn rarely beats two characters.
        risk *= _IN_COMPANY
    if o.decision <= 0 and o.deck_sizes[MINE] == 0:  # Waiting brings nothing more.
        risk *= _WHEN_BEHIND
    # Beating it would cost them actions and cards, and leave their own character in the open.
    loss = bounty_worth(o, r, THEIRS) - _THEIR_EFFORT
    worth = _character_worth(r, score, square // COLUMNS, steps) + _POINT * me.support
    return (1 - risk) * worth - risk * loss


@rule
def menace(o: Record, r: Record, board: Board, enemy: int) -> float:
    steps = steps_between(BIT[enemy], GATES[0] & board.empty, board.empty, MAX_STEPS)
    steps = max(steps - int(o.spare_steps[TILE_OF[enemy]]), 1)
    return _character_worth(r, _score_worth(o, r, THEIRS), ROWS - 1 - enemy // COLUMNS, steps)


@rule
def chance_to_win(o: Record, margin: float) -> float:
    """A wider margin is harder to answer."""
    if margin < 0:
        return 0.0
    answers = min(o.hand_sizes[THEIRS], 6)
    return float(1 - answers * _ANSWERED[int(min(margin, 4))])


@rule
def best_arming(
    o: Record, stake: float, margin: float, room: float, actions: int, upgrades: float, conditions: float
) -> float:
    """The worth of an attack at this margin, with the best choice of the cards on hand.

    `room` is the margin at the target's cap.
    """
    best = 0.0
    for upgrade in range(int(min(upgrades, 12)) + 1):
        for condition in range(int(min(conditions, 4)) + 1):
            chance = chance_to_win(o, min(margin + actions * upgrade, room) + condition)
            best = max(best, chance * stake - CARD * (upgrade + 0.7 * condition))
    return best


@rule
def stake_of(o: Record, r: Record, board: Board, me: Fighter, square: int, target: int, duel: bool) -> float:
    """What winning an attack would add to standing on the square."""
    after = Board(
        board.known,
        board.empty | BIT[target],
        board.enemies & ~BIT[target],
        board.traps,
        board.claims,
        board.support,
    )
    place = standing_worth(o, r, after, me, target if duel else square) - standing_worth(
        o, r, board, me, square
    )
    bounty = bounty_worth(o, r, MINE) if duel else 0.3
    return bounty + menace(o, r, board, target) + place


@rule
def target_of(board: Board, me: Fighter, square: int, direction: int) -> int:
    for _ in range(1 + me.skills // 2):
        square = neighbour(square, direction, 0)
        if not holds(board.empty, square):
            break
    return square if holds(board.enemies, square) else NOWHERE


@rule
def room_under(cap: int, defense: float) -> float:
    return float(cap - defense) if cap else math.inf


@rule
def attack_worth(
    o: Record, r: Record, board: Board, me: Fighter, square: int, direction: int, duel: bool, actions: int
) -> float:
    target = target_of(board, me, square, direction)
    adjacent = target == neighbour(square, direction, 0)
    if target == NOWHERE or actions == 0 or (duel and not adjacent):
        return HOPELESS
    enemy, actions = on_tile(o, r, target), min(actions, MAX_COMBINED)
    if has(me, Trait.CANNOT_ATTACK) or has(enemy, Trait.CANNOT_BE_ATTACKED):
        return HOPELESS
    if has(me, Trait.CANNOT_MOVE) if duel else has(enemy, Trait.ONLY_DUELS):
        return HOPELESS
    if adjacent and _strikes_first(r, enemy, me, duel):
        return HOPELESS
    attack, defense = (me.duel_attack, enemy.duel_defense) if duel else (me.attack, enemy.defense)
    if actions * (attack + o.upgrades_held) + duel * r.duel_bonus + o.conditions_held < defense:
        return HOPELESS
    stake, room, best = (
        stake_of(o, r, board, me, square, target, duel),
        room_under(enemy.cap, defense),
        HOPELESS,
    )
    for spent in range(1, actions + 1):
        margin = float(spent * attack + duel * r.duel_bonus - defense)
        worth = best_arming(o, stake, margin, room, spent, o.upgrades_held, o.conditions_held)
        if worth > 0:
            best = max(best, worth - ACTION * spent)
    return best


@rule
def capture_worth(o: Record, r: Record, board: Board, me: Fighter, square: int, direction: int) -> float:
    """What stepping onto the enemy that way would add to standing on the square."""
    target = neighbour(square, direction, 0)
    if me.capture and holds(board.enemies, target) and o.defense[TILE_OF[target]] < me.capture:
        is_safe = o.traits[Trait.CANNOT_BE_CAPTURED, TILE_OF[target]]
        return HOPELESS if is_safe else stake_of(o, r, board, me, square, target, True)
    return HOPELESS


@rule
def plan(o: Record, r: Record, board: Board, me: Fighter, start: int, free_steps: int, actions: int) -> float:
    """The worth of entering a square, walking on as far as is best, and perhaps attacking."""
    empty, traps, claims = board.empty, board.traps, board.claims
    if r.traits:
        me = placed(r, board, me, start)
        traps = 0 if has(me, Trait.IGNORES_TRAPS) else traps
        empty = 0 if has(me, Trait.CANNOT_MOVE) else empty
    if holds(traps, start):
        return _TRAPPED
    best, ring, seen, claimed = HOPELESS, BIT[start], BIT[start], BIT[start] & claims
    for steps in range(max(free_steps, 0) + actions + 1):
        spent, squares = max(steps - free_steps, 0), ring
        while squares:
            square = lowest_bit(squares)
            attack, there = 0.0, placed(r, board, me, square)
            is_in_range = me.skills > 1 or around(BIT[square]) & board.enemies != 0
            for direction in range(DIRECTIONS if is_in_range and not holds(GATES[1], square) else 0):
                for duel in (True, False):
                    attack = max(
                        attack, attack_worth(o, r, board, there, square, direction, duel, actions - spent)
                    )
                if steps < free_steps + actions:
                    cost = ACTION * (steps >= free_steps)
                    attack = max(attack, capture_worth(o, r, board, there, square, direction) - cost)
            worth = standing_worth(o, r, board, me, square) + attack - ACTION * spent - HASTE * steps
            best = max(best, worth + holds(claimed, square) * bounty_worth(o, r, MINE))
            squares = without_lowest(squares)
        ring = around(ring & ~GATES[1]) & empty & ~traps & ~seen
        claimed = ring & (claims | around(claimed))
        seen |= ring
    return best


@rule
def trap_worth(o: Record, board: Board, square: int) -> float:
    """A trap is best in an enemy's way."""
    empty, enemies = board.empty, board.enemies
    if not holds(FIELD & empty, square) or o.traps[TILE_OF[square]] or o.face_down[TILE_OF[square]]:
        return HOPELESS
    return (
        0.5
        if holds(enemies, neighbour(square, Direction.FORWARD, 0))
        else 0.3
        if around(BIT[square]) & enemies
        else 0.15
    )
