"""What could be won or lost within a turn, for the observation. None of it rests on a hidden card.

It goes by every character's numbers as they stand. It looks three actions ahead, and counts no captures,
reactions or costs of tiles.
"""

from typing import Any

import numpy as np

from matclash_env.core.state import Record, other, record_type
from matclash_env.games.scraplords.rules.board import (
    BIT,
    GATES,
    MAX_STEPS,
    TILES,
    around,
    holds,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import KIND_ROOM
from matclash_env.games.scraplords.rules.pieces import claimable, defense_at, numbers_at, vacant
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import inlined_rule, rule
from matclash_env.jit.lanes import LANES, larger, load_lanes, smaller, store_lanes

CLOSE = 4
"""Margins are counted up to this, either way."""
MAX_PRIZE = 5
_NO_CAP = 2**20
_SPRINT = 3
_ROOM = -(-TILES // LANES) * LANES + KIND_ROOM

PROSPECTS = record_type(
    *(
        (name, np.int64, (_ROOM,))
        for name in (
            *("start", "free_steps", "actions", "empty"),  # Where each sets out, and how.
            *("attack", "defense", "first_strike", "cap"),  # Its numbers in a duel.
            *("place", "prize", "danger"),  # Where the observation shows it, and the answers.
        )
    ),
    ("nearby", np.int64, (MAX_STEPS,)),  # For the selected character: the squares so many steps from scoring.
    ("length", np.int64),
    ("most_steps", np.int64),
)
"""A seat's characters, each on a tile where it is or could be. They are weighed LANES at a time."""
PROSPECTS_BYTES = PROSPECTS.itemsize


@rule
def clipped(margin: int) -> int:
    return min(max(margin, -CLOSE), CLOSE)


@rule
def runners(s: Record, seat: int) -> int:
    """The seat's characters that could walk onto an enemy gate in three steps."""
    empty = vacant(s)
    near = GATES[other(seat)] & empty
    for _ in range(_SPRINT - 1):
        near |= around(near) & empty
    return int(around(near) & s.standing[seat])


@rule
def gate_swing(s: Record, r: Record, seat: int) -> int:
    """How far scoring would move the lead: the scorer counts once, and a stolen card twice."""
    steals = (s.best_value[other(seat)] > 0) & (s.guards[other(seat)] == 0)
    return int(r.scorer_counts + 2 * steals)


@rule
def duel_swing(s: Record, r: Record, target: int) -> int:
    """A won duel counts 1, or 2 if it stops a runner, and a score as well on an enemy gate."""
    rival = other(s.active)
    return 1 + holds(runners(s, rival), target) + holds(GATES[rival], target) * gate_swing(s, r, s.active)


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


@inlined_rule
def add_prospect(
    v: Record, place: int, numbers: Record, start: int, empty: int, free_steps: int, actions: int
) -> None:
    row = np.uint64(v.length)
    v.place[row], v.start[row], v.empty[row] = place, start, empty
    v.free_steps[row], v.actions[row] = free_steps, actions
    v.attack[row], v.defense[row] = numbers.attack[1], numbers.defense[1]
    v.first_strike[row], v.cap[row] = numbers.first_strike[1], numbers.cap
    v.length, v.most_steps = v.length + 1, max(v.most_steps, free_steps)


@rule
def _times(near: Any, middle: Any, far: Any, square: int, amount: Any) -> Any:
    """The amount, once for each of three sets that holds the square."""
    return (
        (amount & (near & square != 0)) + (amount & (middle & square != 0)) + (amount & (far & square != 0))
    )


@rule
def weigh_prospects(s: Record, r: Record, seat: int, v: Record) -> None:
    """Work out each one's prize and danger.

    The prize is the most that one claim, score or duel could move the lead, if it is the seat's turn. The
    character sets out from any square of `start`, avoids enemy traps, and meets no response.

    The danger is how the best duel of an enemy on the board, next turn and with no cards, compares with the
    defense: 0 if none reaches the square or comes near, and CLOSE for a total equal to the defense.
    """
    rival, held = other(seat), s.holding[seat]
    goal, safe, swing = GATES[rival], vacant(s) & ~s.trapped[rival], gate_swing(s, r, seat)
    for first in range(0, v.length, LANES):
        start, empty = load_lanes(v.start, first), load_lanes(v.empty, first)
        free_steps, actions = load_lanes(v.free_steps, first), load_lanes(v.actions, first)
        defense, strike = load_lanes(v.defense, first), load_lanes(v.first_strike, first)
        power = load_lanes(v.attack, first) + held.upgrades
        # The squares that it could duel by its first, second and third action: each such one adds its attack.
        reached = start
        for steps in range(v.most_steps):
            reached = reached | around(reached & ~goal) & safe & (free_steps > steps)
        near = around(reached & ~goal) & (actions > 0)
        reached = reached | near & safe
        middle = around(reached & ~goal) & (actions > 1)
        reached = reached | middle & safe
        far = around(reached & ~goal) & (actions > 2)
        reached = reached | far & safe
        # Likewise, the squares from which an enemy could duel it.
        one = around(start)
        two = one | around(one & empty)
        three = two | around(two & empty)
        beaten = start & 0
        worst, enemies = beaten - _NO_CAP, s.standing[rival]
        while enemies:
            square = lowest_bit(enemies)
            enemy, bit = numbers_at(s, r, square), BIT[square]
            to_beat = defense_at(s, r, square, 1) - held.conditions
            to_beat = _NO_CAP if 0 < enemy.cap < to_beat else to_beat - r.duel_bonus
            total = _times(near, middle, far, bit, power)
            beaten = beaten | bit & (total >= to_beat) & (defense > enemy.first_strike[1])
            threat = _times(one, two, three, bit, enemy.attack[1])
            is_threat = (three & bit != 0) & (enemy.defense[1] > strike)
            worst = larger(worst, ((threat + _NO_CAP) & is_threat) - _NO_CAP)
            enemies = without_lowest(enemies)
        beaten = beaten & (near | middle | far)
        duel = larger((beaten != 0) & 1, (beaten & runners(s, rival) != 0) & 2)
        walk = larger((reached & claimable(s, r, seat) != 0) & 1, (reached & goal != 0) & swing)
        store_lanes(v.prize, first, larger(larger(duel, walk), (beaten & goal != 0) & (1 + swing)))
        cap = load_lanes(v.cap, first)
        total = smaller(worst + r.duel_bonus, cap | (1 > cap) & _NO_CAP)
        store_lanes(v.danger, first, smaller(larger(total - defense, -CLOSE), CLOSE) + CLOSE)
