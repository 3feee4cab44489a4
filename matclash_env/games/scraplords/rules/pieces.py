"""Characters on the board: their numbers, and what goes with one when it moves or leaves."""

import numpy as np

from matclash_env.core.state import Array, Record, other
from matclash_env.games.scraplords.rules.board import BIT, BOARD, FIELD, NOWHERE, holds
from matclash_env.games.scraplords.rules.cards import ALL_BONUSES, MAX_FREE_STEPS, MAX_FREE_USES
from matclash_env.games.scraplords.rules.dealing import discard, take_openly
from matclash_env.games.scraplords.rules.state import SPANS
from matclash_env.games.scraplords.rules.terms import Trait
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import rare_rule, rule


@rule
def card_on(cards: Array, square: int) -> int:
    """As an int64: a rule is compiled again for each unsigned type that it is given."""
    return int(np.int64(cards[square]))


@rule
def owner_of(s: Record, square: int) -> int:
    return 1 if holds(s.standing[1], square) else 0


@rule
def everyone(s: Record) -> int:
    return int(s.standing[0] | s.standing[1])


@rule
def vacant(s: Record) -> int:
    """The tiles with no character. Face-down cards and traps block nothing."""
    return BOARD & ~everyone(s)


@rule
def bare_field(s: Record) -> int:
    return int(FIELD & vacant(s) & ~(s.fallen[0] | s.fallen[1] | s.trapped[0] | s.trapped[1]))


@rule
def claimable(s: Record, r: Record, seat: int) -> int:
    return int(s.fallen[other(seat)] | (s.fallen[seat] if r.owner_may_claim else 0))


@rule
def having(s: Record, trait: int) -> int:
    return int(s.having[trait]) if s.traits >> trait & 1 else 0


@rule
def mobile(s: Record) -> int:
    """The characters that can move."""
    return int(everyone(s) & ~(s.stopped | s.leaving | having(s, Trait.CANNOT_MOVE)))


@rule
def numbers_at(s: Record, r: Record, square: int) -> Record:
    """Those of the character on the square, before conditions."""
    return (
        s.numbers[s.numbers_place[square]]
        if holds(s.altered, square)
        else r.cards[s.character[square]].numbers
    )


@rule
def piece_at(s: Record, square: int) -> Record:
    """The square must be marked."""
    return s.pieces[s.piece_place[square]]


@rare_rule
def mark(s: Record, square: int) -> Record:
    """The character's piece, to be written to."""
    if not holds(s.marked, square):
        s.marked |= BIT[square]
        s.piece_place[square] = lowest_bit(~int(s.pieces_taken))
        s.pieces_taken |= BIT[s.piece_place[square]]
    return piece_at(s, square)


@rule
def _unmark(s: Record, r: Record, square: int) -> None:
    s.marked &= ~BIT[square]
    s.pieces_taken ^= BIT[s.piece_place[square]]
    s.pieces[s.piece_place[square]] = r.new_piece


@rule
def renew_piece(s: Record, r: Record, square: int) -> None:
    """As a turn begins: its counts start again, and the changes that ended with the last turn go."""
    piece, ended = piece_at(s, square), (s.turn - 1) % SPANS
    if piece.attacked or piece.spans >> ended & 1:
        s.is_stale = True
    piece.stepped = piece.attacked = 0
    for row in range(len(piece.used)):
        piece.used[row] = 0
    piece.changes[ended] = r.new_piece.changes[ended]
    piece.spans &= ~(1 << ended)
    if not (piece.spans or piece.kept):
        _unmark(s, r, square)


@rule
def spare_steps(s: Record, r: Record, square: int) -> int:
    """The moves that would still cost the character no action this turn."""
    if not holds(s.marked, square):
        return int(numbers_at(s, r, square).steps) if holds(s.altered, square) else 0
    piece = piece_at(s, square)
    kept = min(int(piece.kept), MAX_FREE_USES - int(s.free_uses))
    return min(max(int(numbers_at(s, r, square).steps - piece.stepped), 0) + kept, MAX_FREE_STEPS)


@rule
def attacks_suffered(s: Record, square: int) -> int:
    """This turn. They are counted only in a deck that limits them."""
    return int(piece_at(s, square).attacked) if holds(s.marked, square) else 0


@rule
def keep_steps(s: Record, square: int, steps: int) -> None:
    piece = mark(s, square)
    piece.kept = min(piece.kept + steps, MAX_FREE_STEPS)


@rule
def conditions_on(s: Record, square: int) -> int:
    return int(s.conditions[square]) if holds(s.weakened, square) else 0


@rule
def weaken(s: Record, square: int, amount: int) -> None:
    """Until the turn ends."""
    s.conditions[square] = min(conditions_on(s, square) + amount, ALL_BONUSES)
    s.weakened |= BIT[square]


@rule
def defense_at(s: Record, r: Record, square: int, duel: int) -> int:
    return int(numbers_at(s, r, square).defense[duel]) - conditions_on(s, square)


@rule
def _exchanged(squares: int, one: int, two: int) -> int:
    return int(squares ^ (BIT[one] | BIT[two]) if holds(squares, one) != holds(squares, two) else squares)


@rule
def _followed(square: int, one: int, two: int) -> int:
    if square == one:
        return two
    return one if square == two else square


@rule
def exchange(s: Record, r: Record, one: int, two: int) -> None:
    """The characters on two tiles change places, with all that is theirs. One tile may be vacant."""
    s.character[one], s.character[two] = s.character[two], s.character[one]
    for seat in range(2):
        s.standing[seat] = _exchanged(s.standing[seat], one, two)
    for index in range(s.task_count):
        task = s.tasks[index]
        task.square, task.subject = _followed(task.square, one, two), _followed(task.subject, one, two)
        task.foe, task.squares = _followed(task.foe, one, two), _exchanged(task.squares, one, two)
    s.is_stale = True
    if r.has_abilities:
        _exchange_pieces(s, one, two)


@rare_rule
def _exchange_pieces(s: Record, one: int, two: int) -> None:
    """Without abilities, no character that these are about ever moves."""
    s.stopped, s.weakened = _exchanged(s.stopped, one, two), _exchanged(s.weakened, one, two)
    s.waiting = _exchanged(s.waiting, one, two)
    s.attack.attacker = _followed(s.attack.attacker, one, two)
    if s.weakened:
        s.conditions[one], s.conditions[two] = s.conditions[two], s.conditions[one]
    if s.marked & (BIT[one] | BIT[two]):
        s.marked = _exchanged(s.marked, one, two)
        s.piece_place[one], s.piece_place[two] = s.piece_place[two], s.piece_place[one]


@rare_rule
def lift(s: Record, r: Record, square: int) -> int:
    """Take a character off the board, and return its card."""
    kept = ~BIT[square]
    s.standing[owner_of(s, square)] &= kept
    s.stopped &= kept
    s.weakened &= kept
    s.leaving &= kept
    s.waiting &= kept
    s.attack.attacker = NOWHERE if s.attack.attacker == square else s.attack.attacker
    for index in range(s.task_count):
        task = s.tasks[index]
        task.square = NOWHERE if task.square == square else task.square
        task.subject = NOWHERE if task.subject == square else task.subject
        task.foe = NOWHERE if task.foe == square else task.foe
        task.squares &= kept
    s.is_stale = True
    if holds(s.marked, square):
        _unmark(s, r, square)
    return card_on(s.character, square)


@rule
def put(s: Record, seat: int, card: int, square: int) -> None:
    """On a vacant tile."""
    s.character[square] = card
    s.standing[seat] |= BIT[square]
    s.is_stale = True


@rule
def return_to_hand(s: Record, r: Record, square: int) -> None:
    seat = owner_of(s, square)
    take_openly(s, r, seat, lift(s, r, square))


@rule
def lay_face_down(s: Record, r: Record, square: int) -> None:
    seat = owner_of(s, square)
    # Only where owners may not claim can a character stand on a face-down card. A tile keeps one.
    for owner in range(2):
        if holds(s.fallen[owner], square):
            discard(s, r, owner, card_on(s.face_down, square))
            s.fallen[owner] &= ~BIT[square]
    s.face_down[square] = lift(s, r, square)
    s.fallen[seat] |= BIT[square]
