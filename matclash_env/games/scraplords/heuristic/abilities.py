"""What an ability is worth here. An effect counts its word's price, unless the position says more."""

from matclash_env.core.observation import MINE, THEIRS
from matclash_env.core.state import Array, Record
from matclash_env.games.scraplords.heuristic.position import Board, imagine, on_tile, read_board
from matclash_env.games.scraplords.heuristic.worth import (
    ACTION,
    CARD,
    CHARACTER,
    HASTE,
    HOPELESS,
    bounty_worth,
    menace,
    plan,
    standing_worth,
)
from matclash_env.games.scraplords.rules.abilities import candidates
from matclash_env.games.scraplords.rules.board import (
    NOWHERE,
    SQUARE_OF,
    TILE_OF,
    TILES,
    Direction,
    holds,
    neighbour,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import MAX_ORDERS, Slot, card_slot
from matclash_env.games.scraplords.rules.fields import THREATS
from matclash_env.games.scraplords.rules.groups import Scope, amount_of, scope_of
from matclash_env.games.scraplords.rules.legality import can_order, obstacle
from matclash_env.games.scraplords.rules.moving import landings
from matclash_env.games.scraplords.rules.pieces import card_on
from matclash_env.games.scraplords.rules.state import NO_ABILITY, Source, Task
from matclash_env.games.scraplords.rules.terms import Group, Phase
from matclash_env.games.scraplords.rules.vocabulary import Cost, Effect
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import rare_rule, rule

RESCUE = 1.5
"""Keeping a character that is about to be lost."""
_ATTACK, _CAPTURE, _FALL = THREATS.index(Task.ATTACK), THREATS.index(Task.CAPTURE), THREATS.index(Task.FALL)


@rule
def is_threatened(o: Record) -> bool:
    """Whether the decision answers something that would cost me a character."""
    is_attacked = o.winning > 0 and not o.my_turn and (o.phase[Phase.DEFEND] > 0 or o.threat[_ATTACK] > 0)
    if is_attacked:
        return True
    is_mine = False
    for tile in range(TILES):
        is_mine = is_mine or (o.involved[tile] > 0 and o.mine[tile] > 0)
    return bool(is_mine and (o.threat[_CAPTURE] > 0 or o.threat[_FALL] > 0))


@rule
def keeping_worth(kind: Record) -> float:
    """What a card is worth in the hand: a little, and more if it fights, serves in a fight or is a bounty."""
    held = kind.holding
    if kind.value:
        return CHARACTER / 2
    return float(0.05 + CARD / 2 * min(max(held.upgrades + held.conditions, held.defense + held.escapes), 3))


@rule
def _own_card_worth(o: Record, r: Record, board: Board, square: int, card: int, row: int) -> float:
    """What is lost if the ability's card leaves its place. One used from the hand has left already."""
    source = r.manners[card, row].source
    if source == Source.BACK_LOT:
        return 1.0 if r.cards[card].value else CARD
    if source != Source.BOARD or square == NOWHERE or (is_threatened(o) and o.involved[TILE_OF[square]] >= 0):
        return 0.0
    return standing_worth(o, r, board, on_tile(o, r, square), square)


@rare_rule
def swap_worth(o: Record, r: Record, board: Board, square: int, partner: int, actions: int) -> float:
    """Both characters change in worth, and one of them may go on with the turn."""
    one, two = on_tile(o, r, square), on_tile(o, r, partner)
    if holds(board.enemies, partner):
        return standing_worth(o, r, board, one, partner) - standing_worth(o, r, board, one, square) - HASTE
    if is_threatened(o):  # One of the two takes the blow, in place of the other.
        comer = two if o.involved[TILE_OF[partner]] <= 0 else one
        holds_out = o.winning > 0 and (comer.duel_defense if o.duel else comer.defense) > o.attack_total
        return RESCUE if holds_out else 0.02 * (comer.defense - one.defense) - HASTE
    s, others = board.known, Board(board.known, *read_board(o, r, board.known, partner))
    before = standing_worth(o, r, board, one, square) + standing_worth(o, r, others, two, partner)
    s.character[square], s.character[partner] = two.card, one.card
    after = max(
        plan(o, r, others, one, partner, 0, actions) + standing_worth(o, r, board, two, square),
        plan(o, r, board, two, square, 0, actions) + standing_worth(o, r, others, one, partner),
    )
    s.character[square], s.character[partner] = one.card, two.card
    return after - before - HASTE


@rare_rule
def worth_on(o: Record, r: Record, known: Record, square: int, actions: int, effect: Record) -> float:
    """What an effect on the character on this square is worth to me."""
    board = Board(known, *read_board(o, r, known, square))
    good = -effect.price if effect.hostile == 1 else effect.price  # For the character that it falls on.
    if holds(board.enemies, square):
        if effect.code == Effect.MOVE:
            good = 0.2 if effect.direction == Direction.FORWARD else -0.2
        elif effect.moves:
            good = -0.2
        return float(-good * menace(o, r, board, square))
    me = on_tile(o, r, square)
    staying, is_at_stake = standing_worth(o, r, board, me, square), is_threatened(o)
    is_at_stake = is_at_stake and (o.involved[TILE_OF[square]] > 0 or o.phase[Phase.DEFEND] > 0)
    if effect.code == Effect.RETURN:
        return RESCUE - ACTION if is_at_stake else CHARACTER - staying
    if not effect.moves:
        return float(good * (1 + 0.1 * staying))
    if is_at_stake:
        return RESCUE
    if effect.code == Effect.STEP_ASIDE:
        return -HASTE
    if effect.code == Effect.JUMP:
        imagine(r, board, square)
        best, tiles = HOPELESS, landings(known, square, effect)
        while tiles:
            best = max(best, standing_worth(o, r, board, me, lowest_bit(tiles)) - staying)
            tiles = without_lowest(tiles)
        return best
    if effect.code == Effect.STEPS:
        return plan(o, r, board, me, square, effect.amount, actions) - plan(o, r, board, me, square, 0, 0)
    ahead = neighbour(square, effect.direction, 0)
    return plan(o, r, board, me, ahead, 0, actions) - staying if holds(board.empty, ahead) else 0.0


@rule
def _aimed_worth(o: Record, r: Record, board: Board, scope: Scope, actions: int, effect: Record) -> float:
    """The best of the characters that I could choose, or else the sum over all that it reaches."""
    if effect.group == Group.ATTACKER or effect.group == Group.TARGET:
        averts = effect.price > 1 or effect.code == Effect.RETURN or effect.moves
        return float(max(effect.price, RESCUE if averts and is_threatened(o) else 0))
    squares, best, total = candidates(board.known, r, scope, effect), HOPELESS, 0.0
    while squares:
        if effect.code == Effect.SWAP:
            worth = swap_worth(o, r, board, scope.square, lowest_bit(squares), actions)
        else:
            worth = worth_on(o, r, board.known, lowest_bit(squares), actions, effect)
        best, total = max(best, worth), total + worth
        squares = without_lowest(squares)
    return best if effect.chosen else total


@rare_rule
def branch_worth(
    o: Record, r: Record, board: Board, square: int, actions: int, card: int, row: int, branch: int
) -> float:
    """What one side of an ability's effects adds to doing nothing, with so many actions left afterwards."""
    ability, total, subject = r.abilities[card].rows[row], -HASTE, square
    for tile in range(TILES):
        subject = SQUARE_OF[tile] if o.involved[tile] > 0 else subject
    scope = scope_of(MINE, square, 0, subject, NOWHERE)
    for index in range(ability.effect_count):
        effect = ability.effects[index]
        if effect.branch != branch:
            continue
        imagine(r, board, square)
        if effect.aimed:
            total += _aimed_worth(o, r, board, scope, actions, effect)
        elif effect.own and square != NOWHERE:
            total += worth_on(o, r, board.known, square, actions, effect)
        elif effect.code == Effect.DRAW:
            total += ACTION * min(amount_of(board.known, r, scope, effect), int(o.deck_sizes[MINE]))
        elif effect.code == Effect.BANK:
            gain = bounty_worth(o, r, MINE) if r.cards[card].value else CARD
            total += gain - _own_card_worth(o, r, board, square, card, row)
        elif effect.code == Effect.DISCARD_ITSELF:
            total -= _own_card_worth(o, r, board, square, card, row)
        elif effect.code == Effect.TAKE_BACK:
            total += keeping_worth(r.cards[card]) - _own_card_worth(o, r, board, square, card, row)
        elif effect.code == Effect.CALL_OFF:
            total += RESCUE if is_threatened(o) else 0
        elif effect.code == Effect.BOOST and not o.my_turn:
            is_enough = (
                amount_of(board.known, r, scope, effect) + o.defense_held > o.attack_total - o.defense_total
            )
            total += RESCUE if is_threatened(o) and is_enough else 0
        elif effect.code == Effect.STEAL:
            total += effect.price if o.best_bounty[THEIRS] else 0
        elif effect.code == Effect.STOP_THEFT:
            total += effect.price if o.best_bounty[MINE] and not o.back_lot_defenses[MINE] else 0
        else:
            total += effect.price
    return float(total)


@rule
def costs_worth(o: Record, r: Record, board: Board, square: int, card: int, row: int) -> float:
    ability, total = r.abilities[card].rows[row], 0.0
    for index in range(ability.cost_count):
        cost = ability.costs[index]
        is_itself = cost.code == Cost.DISCARD_ITSELF or cost.code == Cost.DISCARD_FROM_HAND
        total += -_own_card_worth(o, r, board, square, card, row) if is_itself else cost.price
    return total


@rare_rule
def ability_worth(
    o: Record, r: Record, board: Board, square: int, actions: int, card: int, row: int
) -> float:
    best = HOPELESS
    for branch in range(r.abilities[card].rows[row].branch_count):
        best = max(best, branch_worth(o, r, board, square, actions, card, row, branch))
    return best + costs_worth(o, r, board, square, card, row)


@rare_rule
def use_worth(o: Record, r: Record, board: Board, square: int, actions: int, card: int, use: int) -> float:
    """Of a card that is played by its name, less the actions that it takes and the card itself."""
    way = r.cards[card].uses[use]
    worth = (
        ability_worth(o, r, board, square, actions - way.actions, card, way.ability) - ACTION * way.actions
    )
    return float(worth - keeping_worth(r.cards[card]) if way.source == Source.HAND else worth)


@rare_rule
def rate_abilities(o: Record, r: Record, board: Board, square: int, actions: int, merit: Array) -> float:
    """The character's own abilities, and the cards that could be played on it. Return the best."""
    s, best, own = board.known, HOPELESS, card_on(board.known.character, square)
    s.phase, s.selected = Phase.ORDER, square
    imagine(r, board, square)
    for order in range(MAX_ORDERS):
        if can_order(s, r, order):
            row = r.orders[own, Phase.ORDER, order]
            cost = r.manners[own, row].actions
            merit[Slot.USE_ABILITY + order] = (
                ability_worth(o, r, board, square, actions - cost, own, row) - ACTION * cost
            )
            best = max(best, merit[Slot.USE_ABILITY + order])
            imagine(r, board, square)
    for card in range(r.kinds):
        for use in range(r.uses):
            way = r.cards[card].uses[use]
            is_there = o.hand[card] if way.source == Source.HAND else o.my_back_lot[card]
            if (
                is_there
                and way.phase == Phase.ORDER
                and way.ability != NO_ABILITY
                and not obstacle(s, r, card, use)
            ):
                merit[card_slot(card, use)] = use_worth(o, r, board, square, actions, card, use)
                best = max(best, merit[card_slot(card, use)])
                imagine(r, board, square)
    return best
