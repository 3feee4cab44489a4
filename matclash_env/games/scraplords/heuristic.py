"""A sensible player: it plans one character's best use of the turn, in bounties won and put at risk.

It sees the board from its own end, so here it is always seat 0.
"""

from matclash_env.core.state import Array, Record
from matclash_env.games.scraplords.rules.board import (
    BIT,
    BOARD,
    COLUMNS,
    DIRECTIONS,
    FIELD,
    GATES,
    GATES_A_SIDE,
    MAX_STEPS,
    NOWHERE,
    ROWS,
    SQUARE_OF,
    TILE_OF,
    TILES,
    Direction,
    around,
    first_of,
    holds,
    neighbour,
    steps_between,
    without_first,
)
from matclash_env.games.scraplords.rules.cards import ACTIONS_A_TURN, HELD, TRAPS, Slot, Type, is_among
from matclash_env.games.scraplords.rules.observation import MINE, THEIR_TRAP, THEIRS, skills_of
from matclash_env.games.scraplords.rules.state import Phase
from matclash_env.jit.compiling import rule

Fighter = tuple[float, float, int]
"""A character's attack, defense and skills."""
Board = tuple[int, int, int, int]
"""Squares: those with no character but the one in question, their characters, their traps, claims."""

# Worths, in bounties.
_ACTION = 0.3  # About what a draw brings.
_CHARACTER = 0.85
_CARD = 0.3  # For each point of its bonus.
_ROW = 0.13
_THEIR_EFFORT = 1.0
_DRAW = 0.1  # On top of an action's worth, with no character in hand.
_HASTE = 0.001  # Of two equal plans, the shorter.
_WIN = 6.0
_TRAPPED = -0.5
_HOPELESS = -9.0
# Shares: of a threatened score that counts at once, and of the risk to a character that is heeded.
_THREAT = 0.9
_CAUTION = 0.8
_IN_COMPANY = 0.6
_WHEN_BEHIND = 0.5

_PAST_HOME = BOARD & ~int(BIT[: 2 * COLUMNS].sum())


@rule
def heuristic(o: Record, r: Record, legal: Array, merit: Array) -> None:
    square = _place_of_one(o.actor_row) * COLUMNS + _place_of_one(o.actor_column) + 1
    actor = (float(o.actor_attack), float(o.actor_defense), int(o.actor_skills))
    actions = _place_of_one(o.actions_left)
    if o.phase[Phase.TURN]:
        _rate_turn(o, r, actions, legal, merit)
    elif o.phase[Phase.GATE]:
        board = _board(o, NOWHERE)
        for gate in range(GATES_A_SIDE):
            merit[Slot.TILE + gate] = _plan(o, r, board, actor, SQUARE_OF[gate], int(o.actor_value), actions)
    elif o.phase[Phase.FREE_MOVE]:
        board = _board(o, square)
        merit[Slot.STOP] = _plan(o, r, board, actor, square, 0, actions)
        for direction in range(DIRECTIONS):
            if legal[Slot.STEP + direction]:
                ahead = neighbour(square, direction, 0)
                merit[Slot.STEP + direction] = _plan(
                    o, r, board, actor, ahead, int(o.free_steps) - 1, actions
                )
    elif o.phase[Phase.ORDER]:
        _rate_orders(o, r, square, actions, merit)
    elif o.phase[Phase.TRAP]:
        for direction in range(DIRECTIONS):
            merit[Slot.STEP + direction] = _trap_worth(o, _board(o, NOWHERE), neighbour(square, direction, 0))
    elif o.phase[Phase.DEFEND]:
        _rate_responses(o, r, merit)
    else:
        _rate_attack(o, r, square, actions, legal, merit)


@rule
def _place_of_one(one_hot: Array) -> int:
    for place in range(len(one_hot)):
        if one_hot[place]:
            return place
    return 0


@rule
def _board(o: Record, lifted: int) -> Board:
    empty, enemies, traps, claims = BOARD, 0, 0, 0
    for tile in range(TILES):
        bit = BIT[SQUARE_OF[tile]]
        if o.theirs[tile] or (o.mine[tile] and SQUARE_OF[tile] != lifted):
            empty &= ~bit
        enemies |= bit if o.theirs[tile] else 0
        traps |= bit if o.traps[tile] == THEIR_TRAP else 0
        claims |= bit if o.face_down[tile] > 0 else 0
    return empty, enemies, traps, claims


@rule
def _fighter(o: Record, square: int) -> Fighter:
    tile = TILE_OF[square]
    return float(o.attack[tile]), float(o.defense[tile]), int(o.skills[tile])


@rule
def _printed(kind: Record) -> Fighter:
    return float(kind.attack), float(kind.defense), skills_of(kind)


@rule
def _strikes_first(r: Record, defender: Fighter, attacker: Fighter) -> bool:
    attack, _, skills = defender
    _, defense, _ = attacker
    return bool(skills % 2 == 1 and attack + r.first_strike_bonus >= defense)


@rule
def _bounty_worth(o: Record, r: Record, side: int) -> float:
    return _WIN if o.bounties[side] + 1 >= r.bounties_to_win else 1.0


@rule
def _score_worth(o: Record, r: Record, side: int) -> float:
    gained = (o.gate_swing[side] + 1) // 2
    return _WIN if o.bounties[side] + gained >= r.bounties_to_win else float(o.gate_swing[side])


@rule
def _chance_to_fall(o: Record, r: Record, me: Fighter, enemy: Fighter, actions: int) -> float:
    """The more upgrades an enemy's duel would need, the less likely it is."""
    if actions <= 0 or _strikes_first(r, me, enemy):
        return 0.0
    attack, _, _ = enemy
    _, defense, _ = me
    lacking = defense + min(o.defense_held, 2) - actions * attack - r.duel_bonus
    has_one_more = min(0.15 * (o.hand_sizes[THEIRS] + 1), 0.7)
    chance = 0.95 * has_one_more ** max(-(-lacking // actions), 0)
    return float(chance * 0.4 if o.escapes_held else chance)


@rule
def _risk(o: Record, r: Record, board: Board, me: Fighter, square: int) -> float:
    """The chance of losing a character next turn, to one on the board or to a new one."""
    empty, enemies, _, _ = board
    worst = 0.0
    while enemies:
        enemy = first_of(enemies)
        steps = steps_between(BIT[enemy], BIT[square], empty, ACTIONS_A_TURN + 1) - 1
        worst = max(worst, _chance_to_fall(o, r, me, _fighter(o, enemy), ACTIONS_A_TURN - steps))
        enemies = without_first(enemies)
    steps = steps_between(GATES[1] & empty & ~BIT[square], BIT[square], empty, MAX_STEPS) - 1
    threats = unseen = 0.0
    for card in range(r.kinds):
        kind = r.cards[card]
        unseen += o.their_unseen[card] if is_among(r, card, HELD) else 0
        if kind.type == Type.CHARACTER:
            chance = _chance_to_fall(
                o, r, me, _printed(kind), ACTIONS_A_TURN - 1 - max(steps - kind.value, 0)
            )
            threats += chance * o.their_unseen[card]
            worst = max(worst, chance if o.their_shown[card] else 0)
    # Characters get played, so a hand holds fewer than its share of them.
    looks = 1 + 0.5 * o.hand_sizes[THEIRS]
    return float(1 - (1 - worst) * (1 - min(threats / max(unseen, 1), 1)) ** looks)


@rule
def _character_worth(score: float, row: int, steps: int) -> float:
    """On a row, counted from 0 at its own gates, and so many steps from scoring."""
    threat = max(score - _CHARACTER - _ACTION * steps, 0.0) if steps <= ACTIONS_A_TURN else 0.0
    return _CHARACTER + _ROW * (1 + row) + _THREAT * threat


@rule
def _standing_worth(o: Record, r: Record, board: Board, me: Fighter, square: int) -> float:
    empty, enemies, traps, _ = board
    score = _score_worth(o, r, MINE)
    if holds(GATES[1], square):
        return score + _ROW * ROWS
    steps = steps_between(BIT[square], GATES[1] & empty, empty & ~traps, MAX_STEPS)
    risk = _CAUTION * _risk(o, r, board, me, square)
    if _PAST_HOME & ~empty & ~enemies:  # One turn rarely beats two characters.
        risk *= _IN_COMPANY
    if o.decision <= 0 and o.deck_sizes[MINE] == 0:  # Waiting brings nothing more.
        risk *= _WHEN_BEHIND
    # Beating it would cost them actions and cards, and leave their own character in the open.
    loss = _bounty_worth(o, r, THEIRS) - _THEIR_EFFORT
    return (1 - risk) * _character_worth(score, square // COLUMNS, steps) - risk * loss


@rule
def _menace(o: Record, r: Record, board: Board, enemy: int) -> float:
    empty, _, _, _ = board
    steps = steps_between(BIT[enemy], GATES[0] & empty, empty, MAX_STEPS)
    return _character_worth(_score_worth(o, r, THEIRS), ROWS - 1 - enemy // COLUMNS, steps)


@rule
def _chance_to_win(o: Record, margin: float) -> float:
    """A wider margin is harder to answer."""
    if margin < 0:
        return 0.0
    answers = min(o.hand_sizes[THEIRS], 6)
    return float(1 - answers * (0.04 + 0.08 * 0.45 ** min(margin, 4)))


@rule
def _best_arming(
    o: Record, stake: float, margin: float, actions: int, upgrades: float, conditions: float
) -> float:
    """The worth of an attack at this margin, with the best choice of the cards on hand."""
    best = 0.0
    for upgrade in range(int(min(upgrades, 12)) + 1):
        for condition in range(int(min(conditions, 4)) + 1):
            chance = _chance_to_win(o, margin + actions * upgrade + condition)
            best = max(best, chance * stake - _CARD * (upgrade + 0.7 * condition))
    return best


@rule
def _stake(o: Record, r: Record, board: Board, me: Fighter, square: int, target: int, duel: bool) -> float:
    """What winning an attack would add to standing on the square."""
    empty, enemies, traps, claims = board
    after = (empty | BIT[target], enemies & ~BIT[target], traps, claims)
    place = _standing_worth(o, r, after, me, target if duel else square) - _standing_worth(
        o, r, board, me, square
    )
    bounty = _bounty_worth(o, r, MINE) if duel else 0.3
    return bounty + _menace(o, r, board, target) + place


@rule
def _target(board: Board, me: Fighter, square: int, direction: int) -> int:
    empty, enemies, _, _ = board
    _, _, skills = me
    for _ in range(1 + skills // 2):
        square = neighbour(square, direction, 0)
        if not holds(empty, square):
            break
    return square if holds(enemies, square) else NOWHERE


@rule
def _attack_worth(
    o: Record, r: Record, board: Board, me: Fighter, square: int, direction: int, duel: bool, actions: int
) -> float:
    target = _target(board, me, square, direction)
    adjacent = target == neighbour(square, direction, 0)
    if target == NOWHERE or actions == 0 or (duel and not adjacent):
        return _HOPELESS
    if adjacent and _strikes_first(r, _fighter(o, target), me):
        return _HOPELESS
    attack, _, _ = me
    stake, best = _stake(o, r, board, me, square, target, duel), _HOPELESS
    for spent in range(1, actions + 1):
        margin = spent * attack + duel * r.duel_bonus - o.defense[TILE_OF[target]]
        worth = _best_arming(o, stake, margin, spent, o.upgrades_held, o.conditions_held)
        if worth > 0:
            best = max(best, worth - _ACTION * spent)
    return best


@rule
def _plan(
    o: Record, r: Record, board: Board, me: Fighter, start: int, free_steps: int, actions: int
) -> float:
    """The worth of entering a square, walking on as far as is best, and perhaps attacking."""
    empty, _, traps, claims = board
    if holds(traps, start):
        return _TRAPPED
    best, ring, seen, claimed = _HOPELESS, BIT[start], BIT[start], BIT[start] & claims
    for steps in range(max(free_steps, 0) + actions + 1):
        spent, squares = max(steps - free_steps, 0), ring
        while squares:
            square = first_of(squares)
            attack = 0.0
            for direction in range(0 if holds(GATES[1], square) else DIRECTIONS):
                for duel in (True, False):
                    attack = max(
                        attack, _attack_worth(o, r, board, me, square, direction, duel, actions - spent)
                    )
            worth = _standing_worth(o, r, board, me, square) + attack - _ACTION * spent - _HASTE * steps
            best = max(best, worth + holds(claimed, square) * _bounty_worth(o, r, MINE))
            squares = without_first(squares)
        ring = around(ring & ~GATES[1]) & empty & ~traps & ~seen
        claimed = ring & (claims | around(claimed))
        seen |= ring
    return best


@rule
def _trap_worth(o: Record, board: Board, square: int) -> float:
    """A trap is best in an enemy's way."""
    empty, enemies, _, _ = board
    if not holds(FIELD & empty, square) or o.traps[TILE_OF[square]] or o.face_down[TILE_OF[square]]:
        return _HOPELESS
    return (
        0.5
        if holds(enemies, neighbour(square, Direction.FORWARD, 0))
        else 0.3
        if around(BIT[square]) & enemies
        else 0.15
    )


@rule
def _rate_orders(o: Record, r: Record, square: int, actions: int, merit: Array) -> float:
    """Rate what a character can do, against leaving it be. Return the best."""
    board, me = _board(o, square), _fighter(o, square)
    empty, _, _, _ = board
    staying, mobile = _standing_worth(o, r, board, me, square), o.mine[TILE_OF[square]] == 1
    best = merit[Slot.RECALL] = _CHARACTER - staying - _ACTION
    trap = _HOPELESS
    for direction in range(DIRECTIONS):
        ahead, step, duel = neighbour(square, direction, 0), _HOPELESS, _HOPELESS
        if mobile and holds(empty, ahead):
            step = _plan(o, r, board, me, ahead, 0, actions - 1) - staying - _ACTION - _HASTE
        if mobile:
            duel = _attack_worth(o, r, board, me, square, direction, True, actions)
        attack = _attack_worth(o, r, board, me, square, direction, False, actions)
        merit[Slot.STEP + direction], merit[Slot.DUEL + direction] = step, duel
        merit[Slot.ATTACK + direction] = attack
        best = max(best, step, duel, attack)
        trap = max(trap, _trap_worth(o, board, ahead) - _ACTION)
    for card in range(r.kinds):
        if o.hand[card] and is_among(r, card, TRAPS):
            merit[Slot.CARD + card] = trap + 0.01 * (r.cards[card].type == Type.DEFEATING_TRAP)
            best = max(best, trap)
    return float(best)


@rule
def _rate_turn(o: Record, r: Record, actions: int, legal: Array, merit: Array) -> None:
    for tile in range(TILES):
        if legal[Slot.TILE + tile]:
            # This scribbles on the merits of orders, none of which is legal now.
            merit[Slot.TILE + tile] = _rate_orders(o, r, SQUARE_OF[tile], actions, merit)
    board = _board(o, NOWHERE)
    empty, _, _, _ = board
    for card in range(r.kinds):
        if legal[Slot.CARD + card]:
            kind, best = r.cards[card], _HOPELESS
            for gate in SQUARE_OF[:GATES_A_SIDE]:
                if holds(empty, gate):
                    best = max(best, _plan(o, r, board, _printed(kind), gate, int(kind.value), actions - 1))
            merit[Slot.CARD + card] = best - _CHARACTER - _ACTION
    merit[Slot.DRAW] = 2 * _WIN if o.free_draw else (0.0 if o.characters_held else _DRAW)
    merit[Slot.END_TURN] = 0.01 - _ACTION


@rule
def _rate_attack(o: Record, r: Record, square: int, actions: int, legal: Array, merit: Array) -> None:
    board, me = _board(o, square), _fighter(o, square)
    target = _target(board, me, square, _place_of_one(o.aim))
    if target == NOWHERE:
        return
    stake = _stake(o, r, board, me, square, target, o.duel > 0)
    margin, spent = float(o.attack_total - o.defense_total), int(o.actions_combined)
    upgrades, conditions = float(o.upgrades_held), float(o.conditions_held)
    for combined in range(1, ACTIONS_A_TURN + 1):
        worth = _best_arming(o, stake, margin + combined * o.actor_attack, combined, upgrades, conditions)
        merit[Slot.COMBINE + combined - 1] = worth - _ACTION * combined
    merit[Slot.STRIKE] = _chance_to_win(o, margin) * stake
    for direction in range(DIRECTIONS):
        ally = neighbour(target, direction, 0)
        if legal[Slot.TEAM + direction] and ally != NOWHERE:
            chance = _chance_to_win(o, margin + o.attack[TILE_OF[ally]])
            merit[Slot.TEAM + direction] = chance * (stake + 0.7 * (o.duel == 0)) - _ACTION * actions
    for card in range(r.kinds):
        bonus = r.cards[card].bonus
        if r.cards[card].type == Type.CONDITION:
            worth = _best_arming(o, stake, margin + bonus, spent, upgrades, conditions - bonus)
            merit[Slot.CARD + card] = worth - _CARD * 0.7 * bonus
        else:
            worth = _best_arming(o, stake, margin + spent * bonus, spent, upgrades - bonus, conditions)
            merit[Slot.CARD + card] = worth - _CARD * bonus


@rule
def _rate_responses(o: Record, r: Record, merit: Array) -> None:
    """Save the character as cheaply as possible, and spend nothing in vain."""
    lacking = o.attack_total - o.defense_total + 1
    merit[Slot.STAND] = 0.5 if o.winning else 9
    for card in range(r.kinds):
        kind = r.cards[card]
        if kind.type == Type.DEFENSE_UPGRADE and o.can_turn:
            merit[Slot.CARD + card] = 3 + 1 / (1 + abs(kind.bonus - lacking))
        elif kind.type == Type.BARGAINING_CHIP:
            merit[Slot.CARD + card] = 2
        elif kind.type == Type.TELE_PORTAL:
            merit[Slot.CARD + card] = 1
