"""The position as the heuristic reads it from an observation, and a character as it would be elsewhere."""

from typing import NamedTuple

from matclash_env.cards.abilities import MAX_ABILITIES
from matclash_env.core.observation import MINE, THEIRS
from matclash_env.core.state import Array, Record
from matclash_env.games.scraplords.rules.board import (
    BIT,
    BOARD,
    NOWHERE,
    SQUARE_OF,
    TILE_OF,
    TILES,
    holds,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import MAX_STAT
from matclash_env.games.scraplords.rules.fields import STOPPED, THEIR_TRAP
from matclash_env.games.scraplords.rules.groups import Scope, scope_at
from matclash_env.games.scraplords.rules.lasting import refresh
from matclash_env.games.scraplords.rules.pieces import having, mark, numbers_at
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import rare_rule, rule


class Fighter(NamedTuple):
    card: int
    """Known only in a deck with abilities."""
    skills: int
    attack: int
    defense: int
    duel_attack: int
    duel_defense: int
    cap: int
    capture: int
    steps: int
    traits: int
    """A bit for each."""
    support: int
    """The points that the side's abilities gain by this character, its own included."""


class Board(NamedTuple):
    known: Record
    """In a deck with abilities, a state with all that their conditions ask about."""
    empty: int
    """The tiles with no character, other than the one in question."""
    enemies: int
    traps: int
    """The enemy's."""
    claims: int
    support: int
    """The points that abilities add to my side less theirs, without the character in question."""


@rare_rule
def read_state(o: Record, r: Record, s: Record) -> None:
    for tile in range(TILES):
        s.character[SQUARE_OF[tile]] = max(int(o.card[tile]) - 1, 0)
        if o.mine[tile] == STOPPED or o.theirs[tile] == STOPPED:
            s.stopped |= BIT[SQUARE_OF[tile]]
        for row in range(
            MAX_ABILITIES if o.used[tile] else 0
        ):  # Which of its abilities it has used is not shown.
            mark(s, SQUARE_OF[tile]).used[row] = o.used[tile]
        ground = r.ground[SQUARE_OF[tile]]
        if ground.attack != o.tile_attack[tile] or ground.defense != o.tile_defense[tile]:
            s.is_turned = True
    for card in range(r.kinds):
        s.back_lot[MINE, card], s.back_lot[THEIRS, card] = o.my_back_lot[card], o.their_back_lot[card]
        s.discards[MINE, card], s.discards[THEIRS, card] = o.my_discards[card], o.their_discards[card]
        s.hand[MINE, card] = o.hand[card]
        for row in range(r.abilities[card].count):
            s.used[MINE, card, row] = min(o.my_used[card], MAX_STAT)
    s.has_used = r.has_limits
    for side in (MINE, THEIRS):
        s.bounties[side], s.hand_size[side] = o.bounties[side], o.hand_sizes[side]
    s.active, s.actions_left = MINE if o.my_turn else THEIRS, place_of_one(o.actions_left)


@rule
def place_of_one(one_hot: Array) -> int:
    for place in range(len(one_hot)):
        if one_hot[place]:
            return place
    return 0


@rule
def read_board(o: Record, r: Record, known: Record, lifted: int) -> tuple[int, int, int, int, int]:
    """The rest of a Board: a rule cannot return a tuple that holds a record."""
    empty, enemies, traps, claims = BOARD, 0, 0, 0
    for tile in range(TILES):
        bit = BIT[SQUARE_OF[tile]]
        if o.theirs[tile] or (o.mine[tile] and SQUARE_OF[tile] != lifted):
            empty &= ~bit
        enemies |= bit if o.theirs[tile] else 0
        traps |= bit if o.traps[tile] == THEIR_TRAP else 0
        claims |= bit if o.face_down[tile] > 0 else 0
    support = _support(known, r, empty, enemies, NOWHERE) if r.has_abilities else 0
    return empty, enemies, traps, claims, support


@rule
def stand(s: Record, empty: int, enemies: int, square: int) -> None:
    """Make the known state hold these characters, and one more of mine on the square."""
    s.standing[MINE], s.standing[THEIRS] = BOARD & (~empty & ~enemies | BIT[square]), enemies


@rare_rule
def imagine(r: Record, board: Board, square: int) -> Scope:
    """Bring the known state up to date, with the character in question on the square, if there is one."""
    stand(board.known, board.empty, board.enemies, square)
    refresh(board.known, r)
    return scope_at(MINE, square, 0)


@rare_rule
def _support(s: Record, r: Record, empty: int, enemies: int, square: int) -> int:
    stand(s, empty, enemies, square)
    refresh(s, r)
    total = 0
    for side in (MINE, THEIRS):
        squares = s.standing[side]
        while squares:
            now, printed = (
                numbers_at(s, r, lowest_bit(squares)),
                r.cards[s.character[lowest_bit(squares)]].numbers,
            )
            points = 2 * (now.attack[1] - printed.attack[1]) + now.defense[1] - printed.defense[1] + now.steps
            total += points if side == MINE else -points
            squares = without_lowest(squares)
    return total


@rule
def has(fighter: Fighter, trait: int) -> bool:
    return bool(fighter.traits >> trait & 1)


@rule
def on_tile(o: Record, r: Record, square: int) -> Fighter:
    tile, traits = TILE_OF[square], 0
    for trait in range(len(o.traits) if r.traits else 0):
        if o.traits[trait, tile]:
            traits |= 1 << trait
    attack, defense = int(o.attack[tile]), int(o.defense[tile])
    return Fighter(
        int(o.card[tile]) - 1,
        int(o.skills[tile]),
        attack,
        defense,
        attack + int(o.duel_attack[tile]),
        defense + int(o.duel_defense[tile]),
        int(o.cap[tile]),
        int(o.capture[tile]),
        int(o.spare_steps[tile]),
        traits,
        0,
    )


@rule
def _fighter(
    card: int,
    skills: int,
    attack: int,
    defense: int,
    duel_attack: int,
    duel_defense: int,
    cap: int,
    capture: int,
    steps: int,
    traits: int,
    support: int,
) -> Fighter:
    """A rule's arguments are widened to int64, so that all fighters have one type."""
    return Fighter(
        card, skills, attack, defense, duel_attack, duel_defense, cap, capture, steps, traits, support
    )


@rule
def plain(card: int, skills: int, attack: int, defense: int) -> Fighter:
    return Fighter(card, skills, attack, defense, attack, defense, 0, 0, 0, 0, 0)


@rule
def printed(r: Record, card: int) -> Fighter:
    return plain(
        card, r.cards[card].numbers.skills, r.cards[card].numbers.attack[0], r.cards[card].numbers.defense[0]
    )


@rule
def placed(r: Record, board: Board, me: Fighter, square: int) -> Fighter:
    """The character in question, with the numbers that abilities would give it on the square."""
    if not r.has_abilities:
        return me
    s = board.known
    there, s.character[square] = s.character[square], me.card
    support = _support(s, r, board.empty, board.enemies, square) - board.support
    n = numbers_at(s, r, square)
    s.character[square], traits = there, me.traits
    for trait in range(len(s.having) if r.traits else 0):
        traits |= holds(having(s, trait), square) << trait
    return _fighter(
        me.card,
        n.skills,
        n.attack[0],
        n.defense[0],
        n.attack[1],
        n.defense[1],
        n.cap,
        n.capture,
        n.steps,
        traits,
        support,
    )
