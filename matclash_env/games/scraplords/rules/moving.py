"""Characters on the board: entering a tile, and all that waits there."""

from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.rules.abilities import card_on, numbers_at
from matclash_env.games.scraplords.rules.board import BIT, BOARD, FIELD, GATES, around, holds, without_lowest
from matclash_env.games.scraplords.rules.cards import NO_CARD, Type
from matclash_env.games.scraplords.rules.dealing import (
    back_lot_defense,
    best_bounty,
    change_back_lot,
    change_hand,
    win_bounty,
)
from matclash_env.games.scraplords.rules.events import Event, note
from matclash_env.games.scraplords.rules.state import Way
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import rare_rule, rule


@rule
def vacant(s: Record) -> int:
    """The tiles with no character. Face-down cards and traps block nothing."""
    return int(BOARD & ~(s.standing[0] | s.standing[1]))


@rule
def bare_field(s: Record) -> int:
    return int(FIELD & vacant(s) & ~(s.fallen[0] | s.fallen[1] | s.trapped[0] | s.trapped[1]))


@rule
def claimable(s: Record, r: Record, seat: int) -> int:
    return int(s.fallen[other(seat)] | (s.fallen[seat] if r.owner_may_claim else 0))


@rule
def can_move(s: Record) -> bool:
    """Whether the selected character is still on the board, and no trap holds it."""
    return holds(s.standing[s.active] & ~s.stopped, s.selected)


@rule
def conditions_on(s: Record, square: int) -> int:
    return int(s.conditions[square]) if holds(s.weakened, square) else 0


@rule
def defense_at(s: Record, r: Record, square: int, duel: int) -> int:
    return int(numbers_at(s, r, square).defense[duel]) - conditions_on(s, square)


@rule
def enterable(s: Record, r: Record) -> int:
    """Where the selected character could step: the vacant tiles, and the enemies that it captures."""
    squares = vacant(s)
    if r.has_abilities and s.numbers[s.selected].capture:
        enemies = around(BIT[s.selected]) & s.standing[other(s.active)]
        while enemies:
            enemy = lowest_bit(enemies)
            squares |= BIT[enemy] * (defense_at(s, r, enemy, 0) < s.numbers[s.selected].capture)
            enemies = without_lowest(enemies)
    return int(squares)


@rule
def lift(s: Record, r: Record, seat: int, square: int) -> int:
    """Take the seat's character off its tile."""
    s.standing[seat] &= ~BIT[square]
    s.stopped &= ~BIT[square]
    s.weakened &= ~BIT[square]
    s.is_stale = True
    if r.has_abilities:
        s.stepped[square] = 0
    return card_on(s.character, square)


@rule
def return_to_hand(s: Record, r: Record, seat: int, square: int) -> None:
    card = lift(s, r, seat, square)
    change_hand(s, r, seat, card, 1)
    s.shown[seat, card] += 1


@rule
def lay_face_down(s: Record, r: Record, seat: int, square: int) -> None:
    # Only where owners may not claim can a character stand on a face-down card. A tile keeps one.
    if holds(s.fallen[seat], square):
        s.discards[seat, s.face_down[square]] += 1
    s.face_down[square] = lift(s, r, seat, square)
    s.fallen[seat] |= BIT[square]


@rule
def enter(s: Record, r: Record, card: int, square: int) -> None:
    """Put a character of the active seat on a vacant tile: it claims, then meets a trap or scores."""
    seat = s.active
    s.character[square] = card
    s.standing[seat] |= BIT[square]
    s.is_stale = True
    if holds(claimable(s, r, seat), square):
        note(Event.CLAIM, s.face_down[square])
        s.fallen[0] &= ~BIT[square]
        s.fallen[1] &= ~BIT[square]
        win_bounty(s, r, seat, card_on(s.face_down, square), Way.CLAIM)
    if holds(s.trapped[other(seat)], square):
        _spring_trap(s, r, seat, square)
    elif holds(GATES[other(seat)], square):
        _score_at_gate(s, r, seat, square)


@rule
def move(s: Record, r: Record, start: int, square: int) -> None:
    """Move a character of the active seat. An enemy on that square has been beaten, and is claimed."""
    if holds(s.standing[other(s.active)], square):
        win_bounty(s, r, s.active, lift(s, r, other(s.active), square), Way.DUEL)
    if r.has_abilities:
        s.stepped[square] = s.stepped[start]
    enter(s, r, lift(s, r, s.active, start), square)


@rule
def step(s: Record, r: Record, square: int) -> None:
    """Move the selected character, which stays selected."""
    if holds(s.standing[other(s.active)], square):
        note(Event.CAPTURE, s.character[square])
    move(s, r, s.selected, square)
    s.selected = square


@rule
def swap(s: Record, one: int, two: int) -> None:
    """Nothing waits on either tile, as a friend already stands there."""
    s.character[one], s.character[two] = s.character[two], s.character[one]
    s.stepped[one], s.stepped[two] = s.stepped[two], s.stepped[one]
    s.is_stale = True


@rare_rule
def _spring_trap(s: Record, r: Record, victim: int, square: int) -> None:
    trap = s.trap[square]
    note(Event.TRAP, trap)
    s.trapped[other(victim)] &= ~BIT[square]
    s.discards[other(victim), trap] += 1
    if r.cards[trap].type == Type.STOPPING_TRAP:
        s.stopped |= BIT[square]
    else:
        lay_face_down(s, r, victim, square)


@rare_rule
def _score_at_gate(s: Record, r: Record, seat: int, square: int) -> None:
    rival = other(seat)
    scorer, stolen, guard = lift(s, r, seat, square), best_bounty(s, r, rival), back_lot_defense(s, r, rival)
    note(Event.SCORE, scorer, stolen, guard)
    if stolen != NO_CARD and guard != NO_CARD:
        change_back_lot(s, r, rival, guard, -1)
        s.discards[rival, guard] += 1
    elif stolen != NO_CARD:
        change_back_lot(s, r, rival, stolen, -1)
        win_bounty(s, r, seat, stolen, Way.THEFT)
    if r.scorer_counts:
        win_bounty(s, r, seat, scorer, Way.GATE)
    else:
        s.discards[seat, scorer] += 1
