"""Characters on the board: entering a tile, and all that waits there."""

from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.rules.board import BIT, BOARD, FIELD, GATES, holds
from matclash_env.games.scraplords.rules.cards import NO_CARD, Type
from matclash_env.games.scraplords.rules.dealing import (
    back_lot_defense,
    best_bounty,
    change_back_lot,
    give,
    win_bounty,
)
from matclash_env.games.scraplords.rules.state import Way
from matclash_env.jit.compiling import rule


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
def lift(s: Record, seat: int, square: int) -> int:
    """Take the seat's character off its tile."""
    s.standing[seat] &= ~BIT[square]
    s.stopped &= ~BIT[square]
    s.weakened[square] = 0
    return int(s.character[square])


@rule
def return_to_hand(s: Record, seat: int, square: int) -> None:
    card = lift(s, seat, square)
    give(s, seat, card)
    s.shown[card, seat] += 1


@rule
def lay_face_down(s: Record, seat: int, square: int) -> None:
    # Only where owners may not claim can a character stand on a face-down card. A tile keeps one.
    if holds(s.fallen[seat], square):
        s.discards[s.face_down[square], seat] += 1
    s.face_down[square] = lift(s, seat, square)
    s.fallen[seat] |= BIT[square]


@rule
def enter(s: Record, r: Record, seat: int, card: int, square: int) -> None:
    """Put a character on a vacant tile: it claims, then meets a trap or scores."""
    s.character[square] = card
    s.standing[seat] |= BIT[square]
    if holds(claimable(s, r, seat), square):
        s.fallen[0] &= ~BIT[square]
        s.fallen[1] &= ~BIT[square]
        win_bounty(s, r, seat, s.face_down[square], Way.CLAIM)
    if holds(s.trapped[other(seat)], square):
        _spring_trap(s, r, seat, square)
    elif holds(GATES[other(seat)], square):
        _score_at_gate(s, r, seat, square)


@rule
def move(s: Record, r: Record, seat: int, start: int, square: int) -> None:
    enter(s, r, seat, lift(s, seat, start), square)


@rule
def _spring_trap(s: Record, r: Record, victim: int, square: int) -> None:
    trap = s.trap[square]
    s.trapped[other(victim)] &= ~BIT[square]
    s.discards[trap, other(victim)] += 1
    if r.cards[trap].type == Type.STOPPING_TRAP:
        s.stopped |= BIT[square]
    else:
        lay_face_down(s, victim, square)


@rule
def _score_at_gate(s: Record, r: Record, seat: int, square: int) -> None:
    rival = other(seat)
    stolen, guard = best_bounty(s, r, rival), back_lot_defense(s, r, rival)
    if stolen != NO_CARD and guard != NO_CARD:
        change_back_lot(s, r, rival, guard, -1)
        s.discards[guard, rival] += 1
    elif stolen != NO_CARD:
        change_back_lot(s, r, rival, stolen, -1)
        win_bounty(s, r, seat, stolen, Way.THEFT)
    scorer = lift(s, seat, square)
    if r.scorer_counts:
        win_bounty(s, r, seat, scorer, Way.GATE)
    else:
        s.discards[scorer, seat] += 1
