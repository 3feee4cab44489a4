"""Which actions the player to move may take, and what stands in the way of the others.

A position has some obstacles, and each action is blocked by some. Both are sets of bits.
"""

from collections.abc import Iterable

import numpy as np

from matclash_env.cards.wrestling import OVERTIME
from matclash_env.core.state import Array, Record
from matclash_env.games.scuffle.rules.actions import Move, Verb
from matclash_env.games.scuffle.rules.cards import ANY, COLOURS, MAX_KINDS, POSITIONS, CardType
from matclash_env.games.scuffle.rules.dealing import row_to_discard_from
from matclash_env.games.scuffle.rules.scoring import position_of
from matclash_env.games.scuffle.rules.state import (
    OBSTACLE_PARTS,
    PART_BITS,
    ROW_SIZE,
    USUAL_HAND,
    Phase,
    Place,
)
from matclash_env.jit.bits import WORD, mark_bits
from matclash_env.jit.compiling import Code, inlined_rule, rare_rule


class Obstacle(Code):
    """In the order in which a player is told of them. Some have a bit for each phase, colour or position."""

    PHASE = 0
    DEFENCE_COLOUR = PHASE + len(Phase)
    ROW_FULL = DEFENCE_COLOUR + COLOURS
    OVERTIME = ROW_FULL + 1
    POSITION = OVERTIME + 1
    ROW_EMPTY = POSITION + POSITIONS
    COLOUR_NOT_IN_ROW = ROW_EMPTY + 1
    NOTHING_TO_REDRAW = COLOUR_NOT_IN_ROW + COLOURS
    PERIOD_CAN_END = NOTHING_TO_REDRAW + 1
    CARDS_IN_HAND = PERIOD_CAN_END + 1


assert max(Obstacle) < OBSTACLE_PARTS * PART_BITS

_PHASES = {
    Verb.LAY: (Phase.LAY, Phase.TURN),
    Verb.DISCARD: (Phase.TURN, Phase.DISCARD),
    Verb.DEFEND: (Phase.DEFENCE,),
    Verb.LET_SCORE: (Phase.DEFENCE,),
    Verb.CHOOSE: (Phase.CHOICE,),
    Verb.READY: (Phase.LAY,),
    Verb.DISCARD_FROM_ROW: (Phase.ROW_DISCARD,),
}


def blocked_by(r: Record, move: Move) -> int:
    verb, card, detail = move
    colour = int(r.colour[card])
    bits = [Obstacle.PHASE + phase for phase in Phase if phase not in _PHASES.get(verb, (Phase.TURN,))]
    if verb < Verb.DEFEND and r.position[card] != ANY:
        bits += [Obstacle.POSITION + place for place in range(POSITIONS) if place != r.position[card]]
    own: dict[Verb, list[int]] = {
        Verb.LAY: [Obstacle.ROW_FULL],
        Verb.ATTACK: [Obstacle.COLOUR_NOT_IN_ROW + colour],
        Verb.CHARGE: [Obstacle.ROW_EMPTY, Obstacle.COLOUR_NOT_IN_ROW + detail],
        Verb.CONDUCT: [Obstacle.NOTHING_TO_REDRAW],
        Verb.END_PERIOD: [Obstacle.OVERTIME],
        Verb.DEFEND: [Obstacle.DEFENCE_COLOUR + other for other in range(COLOURS) if other != colour],
        # To put End of Period on the discards is to play it.
        Verb.DISCARD: [Obstacle.PERIOD_CAN_END] if r.card_type[card] == CardType.END_OF_PERIOD else [],
        Verb.PASS: [Obstacle.CARDS_IN_HAND],
        Verb.DISCARD_FROM_ROW: [Obstacle.COLOUR_NOT_IN_ROW + detail],
    }
    return sum(1 << bit for bit in bits + own.get(verb, []))


def write_unblocked(r: Record) -> None:
    """Tabulate `r.blocked_by`, so that `legal` has only to intersect some sets of actions."""
    for part in range(OBSTACLE_PARTS):
        present = np.arange(1 << PART_BITS)[:, np.newaxis] << PART_BITS * part
        is_free = r.blocked_by & present == 0
        r.unblocked[:, part] = np.packbits(is_free, axis=1, bitorder="little").view("<i8").T


def obstacle_to(blockers: Iterable[int], present: int) -> Obstacle | None:
    """What stops the one of some actions that comes nearest to being legal, or None if one is."""
    firsts = [found & -found for found in (blocked & present for blocked in blockers)]
    return max(obstacle for obstacle in Obstacle if 1 << obstacle <= max(firsts)) if all(firsts) else None


@inlined_rule
def obstacles(s: Record, r: Record, seat: int) -> int:
    row = row_to_discard_from(s, seat) if s.phase == Phase.ROW_DISCARD else seat
    # No other branches: a processor cannot predict them from one game to the next.
    overtime, missing = s.period == OVERTIME, (1 << COLOURS) - 1 - int(s.row_colours[row])
    may_redraw = s.pile.count > r.conduct_cards or _other_types_can_be_drawn(s, r, seat)
    return (
        1 << (Obstacle.PHASE + int(s.phase))
        | 1 << (Obstacle.DEFENCE_COLOUR + int(r.defence[s.attack & (MAX_KINDS - 1)]))
        | int(s.row_size[seat] == ROW_SIZE) << Obstacle.ROW_FULL
        | int(overtime) << Obstacle.OVERTIME
        | 1 << (Obstacle.POSITION + position_of(s, seat))
        | int(s.row_size[seat] == 0) << Obstacle.ROW_EMPTY
        | missing << Obstacle.COLOUR_NOT_IN_ROW
        | int(not may_redraw) << Obstacle.NOTHING_TO_REDRAW
        | int((s.phase == Phase.TURN) & (not overtime)) << Obstacle.PERIOD_CAN_END
        | int(s.hand_size[seat] > 0) << Obstacle.CARDS_IN_HAND
    )


@inlined_rule
def legal(s: Record, r: Record, allowed: Array) -> None:
    seat = s.to_move & 1
    present = obstacles(s, r, seat)
    for word in range((r.action_count + WORD - 1) // WORD):
        held = r.cardless_actions[word]
        for place in range(USUAL_HAND):
            held |= r.actions_of[word, s.hand[seat, place]]
        for place in range(USUAL_HAND, s.hand_size[seat]):
            held |= r.actions_of[word, s.hand[seat, place]]
        for part in range(OBSTACLE_PARTS):
            held &= r.unblocked[word, part, present >> PART_BITS * part & (1 << PART_BITS) - 1]
        mark_bits(allowed, word * WORD, held)


@rare_rule
def _other_types_can_be_drawn(s: Record, r: Record, seat: int) -> bool:
    """Whether the player can tell that the pile or the discards hold more than conduct cards.

    Looking into the pile instead would tell them about the other hand.
    """
    unseen_conduct, kinds = 0, int(r.kinds)
    for card in range(kinds):
        if r.card_type[card] == CardType.CONDUCT:
            unseen_conduct += s.counts[Place.FACE_DOWN * kinds + card]
        elif s.counts[Place.DISCARDS * kinds + card] > 0:
            return True
    for player in range(2):
        for place in range(s.hand_size[player] if player == seat else s.known[player]):
            unseen_conduct -= r.card_type[s.hand[player, place]] == CardType.CONDUCT
    return bool(s.pile.count > unseen_conduct)
