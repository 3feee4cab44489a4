"""The position as the heuristic reads it from an observation, and a character as it would be elsewhere."""

from typing import NamedTuple

from matclash_env.core.state import Record
from matclash_env.games.scraplords.rules.abilities import refresh
from matclash_env.games.scraplords.rules.board import (
    BIT,
    BOARD,
    NOWHERE,
    SQUARE_OF,
    TILE_OF,
    TILES,
    without_lowest,
)
from matclash_env.games.scraplords.rules.fields import MINE, STOPPED, THEIR_TRAP, THEIRS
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
        s.stopped |= BIT[SQUARE_OF[tile]] * (o.mine[tile] == STOPPED)
    for card in range(r.kinds):
        s.back_lot[MINE, card], s.back_lot[THEIRS, card] = o.my_back_lot[card], o.their_back_lot[card]
    s.bounties[MINE], s.bounties[THEIRS] = o.bounties[MINE], o.bounties[THEIRS]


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


@rule
def _support(s: Record, r: Record, empty: int, enemies: int, square: int) -> int:
    stand(s, empty, enemies, square)
    refresh(s, r)
    total = 0
    for side in (MINE, THEIRS):
        squares = s.standing[side]
        while squares:
            now, printed = s.numbers[lowest_bit(squares)], r.cards[s.character[lowest_bit(squares)]].numbers
            points = 2 * (now.attack[1] - printed.attack[1]) + now.defense[1] - printed.defense[1] + now.steps
            total += points if side == MINE else -points
            squares = without_lowest(squares)
    return total


@rule
def on_tile(o: Record, square: int) -> Fighter:
    tile = TILE_OF[square]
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
    support: int,
) -> Fighter:
    """A rule's arguments are widened to int64, so that all fighters have one type."""
    return Fighter(card, skills, attack, defense, duel_attack, duel_defense, cap, capture, steps, support)


@rule
def plain(card: int, skills: int, attack: int, defense: int) -> Fighter:
    return Fighter(card, skills, attack, defense, attack, defense, 0, 0, 0, 0)


@rule
def printed(r: Record, card: int) -> Fighter:
    return plain(
        card, r.cards[card].skills, r.cards[card].numbers.attack[0], r.cards[card].numbers.defense[0]
    )


@rule
def placed(r: Record, board: Board, me: Fighter, square: int) -> Fighter:
    """The character in question, with the numbers that abilities would give it on the square."""
    if not r.has_abilities:
        return me
    s, n = board.known, board.known.numbers[square]
    there, s.character[square] = s.character[square], me.card
    support = _support(s, r, board.empty, board.enemies, square) - board.support
    s.character[square] = there
    return _fighter(
        me.card,
        me.skills,
        n.attack[0],
        n.defense[0],
        n.attack[1],
        n.defense[1],
        n.cap,
        n.capture,
        n.steps,
        support,
    )
