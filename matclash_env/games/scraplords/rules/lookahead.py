"""What could be won or lost within a turn, for the observation. None of it rests on a hidden card.

It goes by every character's numbers as they stand, and counts no captures.
"""

import numpy as np

from matclash_env.core.state import Record, other, record_type
from matclash_env.games.scraplords.rules.board import BIT, GATES, MAX_STEPS, around, holds
from matclash_env.games.scraplords.rules.cards import ACTIONS_A_TURN, Type
from matclash_env.games.scraplords.rules.fighting import capped, first_strike
from matclash_env.games.scraplords.rules.moving import claimable, vacant
from matclash_env.jit.bits import ROW, bits_at_most, largest_among
from matclash_env.jit.compiling import rule

CLOSE = 4
"""Margins are counted up to this, either way."""
MAX_PRIZE = 5
_UNBEATABLE = 127

OUTLOOK = record_type(
    # By square, the enemies' numbers in a duel, in rows that one instruction compares.
    ("attack", np.int8, (ROW,)),
    ("defense", np.int8, (ROW,)),
    ("to_beat", np.int8, (ROW,)),  # The total that would do so, after all of the seat's conditions.
    ("first_strike", np.int8, (ROW,)),
    # Sets of squares.
    ("enemies", np.int64),
    ("runners", np.int64),
    ("goal", np.int64),  # The enemy gates.
    ("safe", np.int64),  # Vacant, with no enemy trap.
    ("claims", np.int64),
    ("nearby", np.int64, (MAX_STEPS,)),  # For the selected character: within so many steps of scoring.
    ("swing", np.int64),
    ("upgrades", np.int64),
    ("conditions", np.int64),
)
"""What one seat's questions have in common."""
OUTLOOK_BYTES = OUTLOOK.itemsize


@rule
def clipped(margin: int) -> int:
    return min(max(margin, -CLOSE), CLOSE)


@rule
def runners(s: Record, seat: int) -> int:
    """The seat's characters that could walk onto an enemy gate in one turn."""
    empty = vacant(s)
    near = GATES[other(seat)] & empty
    for _ in range(ACTIONS_A_TURN - 1):
        near |= around(near) & empty
    return int(around(near) & s.standing[seat])


@rule
def gate_swing(s: Record, r: Record, seat: int) -> int:
    """How far scoring would move the lead: the scorer counts once, and a stolen card twice."""
    steals = (s.bounties[other(seat)] > 0) & (s.perks[other(seat), Type.BACK_LOT_DEFENSE] == 0)
    return int(r.scorer_counts + 2 * steals)


@rule
def duel_swing(targets: int, running: int, gates: int, swing: int) -> int:
    """The best of some won duels. One counts 1, or 2 if it stops a runner, and on a gate it scores too."""
    return max((targets != 0) + (targets & running != 0), (targets & gates != 0) * (1 + swing))


@rule
def look_out(s: Record, r: Record, seat: int, v: Record) -> None:
    """Fill in all of an outlook but its rows by square, and `nearby`."""
    rival = other(seat)
    v.enemies, v.runners, v.goal = s.standing[rival], runners(s, rival), GATES[rival]
    v.safe, v.claims, v.swing = vacant(s) & ~s.trapped[rival], claimable(s, r, seat), gate_swing(s, r, seat)
    v.upgrades, v.conditions = s.holding[seat].upgrades, s.holding[seat].conditions


@rule
def add_enemy(s: Record, r: Record, v: Record, square: int, numbers: Record) -> None:
    to_beat = max(numbers.defense[1] - s.weakened[square] - v.conditions, 0)
    v.attack[square], v.defense[square] = numbers.attack[1], numbers.defense[1]
    v.to_beat[square] = _UNBEATABLE if 0 < numbers.cap < to_beat else to_beat
    v.first_strike[square] = min(first_strike(r, s.character[square], numbers.attack[1]), _UNBEATABLE)


@rule
def find_nearby(v: Record, seat: int, empty: int) -> None:
    near = GATES[other(seat)] & empty
    for steps in range(MAX_STEPS):
        v.nearby[steps] = near
        near |= around(near) & empty


@rule
def nearness(v: Record, square: int) -> int:
    """MAX_STEPS less the steps from the square to a vacant enemy gate."""
    total = 0
    for steps in range(MAX_STEPS):
        total += holds(v.nearby[steps], square)
    return total


@rule
def prize(r: Record, v: Record, numbers: Record, start: int, free_steps: int, actions: int) -> int:
    """The most that one claim, score or duel could move the lead for a character of the active seat.

    It sets out from any square of `start`, avoids enemy traps, and meets no response.
    """
    power, reached, beaten = numbers.attack[1] + v.upgrades, start, 0
    for moves_left in range(free_steps + actions, 0, -1):
        beside = around(reached & ~v.goal)
        total = min(moves_left, actions) * power + r.duel_bonus
        beaten |= beside & bits_at_most(v.to_beat, min(total, _UNBEATABLE - 1))
        reached |= beside & v.safe
    beaten &= v.enemies & bits_at_most(v.first_strike, numbers.defense[1] - 1) if actions > 0 else 0
    walking = max((reached & v.claims != 0) * 1, (reached & v.goal != 0) * v.swing)
    return int(max(walking, duel_swing(beaten, v.runners, v.goal, v.swing)))


@rule
def danger(r: Record, v: Record, card: int, numbers: Record, square: int, empty: int) -> int:
    """How the best duel of an enemy on the board, next turn and with no cards, compares with the defense.

    0 if none reaches the square or comes near; CLOSE for a total equal to the defense.
    """
    cancelled = bits_at_most(v.defense, min(first_strike(r, card, numbers.attack[1]), _UNBEATABLE))
    worst, reached, attackers = 0, BIT[square], 0
    for left in range(ACTIONS_A_TURN, 0, -1):
        beside = around(reached)
        attackers = beside & v.enemies & ~cancelled
        worst = max(worst, left * largest_among(v.attack, attackers))
        reached |= beside & empty
    margin = capped(worst + r.duel_bonus, numbers.cap) - numbers.defense[1]
    return clipped(margin) + CLOSE if attackers else 0
