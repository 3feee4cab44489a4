"""What could be won or lost within a turn, for the observation. None of it rests on a hidden card."""

from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.rules.board import (
    BIT,
    GATES,
    MAX_STEPS,
    around,
    first_of,
    holds,
    steps_between,
    without_first,
)
from matclash_env.games.scraplords.rules.cards import ACTIONS_A_TURN, Type
from matclash_env.games.scraplords.rules.fighting import defense_at, strikes_first
from matclash_env.games.scraplords.rules.moving import claimable, vacant
from matclash_env.jit.compiling import rule

CLOSE = 4
"""Margins are counted up to this, either way."""
MAX_PRIZE = 5


@rule
def clipped(margin: int) -> int:
    return min(max(margin, -CLOSE), CLOSE)


@rule
def steps_to_score(seat: int, square: int, empty: int) -> int:
    return steps_between(BIT[square], GATES[other(seat)] & empty, empty, MAX_STEPS)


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
    steals = s.bounties[other(seat)] > 0 and s.perks[other(seat), Type.BACK_LOT_DEFENSE] == 0
    return int(r.scorer_counts) + (2 if steals else 0)


@rule
def prize(
    s: Record, r: Record, card: int, start: int, free_steps: int, actions: int, upgrades: int, conditions: int
) -> int:
    """The most that one claim, score or duel could move the lead for the active seat's character.

    It sets out from any square of `start`, avoids enemy traps, and meets no response.
    """
    seat, rival = s.active, other(s.active)
    empty, cards = vacant(s) & ~s.trapped[rival], claimable(s, r, seat)
    best, reached, fought = 0, start, 0
    for steps in range(free_steps + actions + 1):
        if reached & cards:
            best = max(best, 1)
        if reached & GATES[rival]:
            best = max(best, gate_swing(s, r, seat))
        beside = around(reached & ~GATES[rival])
        left = actions - max(steps - free_steps, 0)
        targets = beside & s.standing[rival] & ~fought if left > 0 else 0
        fought |= targets
        while targets:
            target = first_of(targets)
            total = left * (r.cards[card].attack + upgrades) + r.duel_bonus + conditions
            if total >= defense_at(s, r, target) and not strikes_first(r, s.character[target], card):
                best = max(best, duel_swing(s, r, target))
            targets = without_first(targets)
        reached |= beside & empty
    return best


@rule
def duel_swing(s: Record, r: Record, target: int) -> int:
    """A won duel counts 1, or 2 if it stops a runner, and a score as well on an enemy gate."""
    rival = other(s.active)
    scores = gate_swing(s, r, s.active) if holds(GATES[rival], target) else 0
    return 1 + holds(runners(s, rival), target) + scores


@rule
def danger(s: Record, r: Record, seat: int, card: int, square: int, empty: int) -> int:
    """How the best duel of an enemy on the board, next turn and with no cards, compares with the defense.

    0 if none reaches the square or comes near; CLOSE for a total equal to the defense.
    """
    worst, reached, enemies = -CLOSE, BIT[square], s.standing[other(seat)]
    for left in range(ACTIONS_A_TURN, 0, -1):
        beside = around(reached)
        attackers = beside & enemies
        enemies &= ~attackers
        while attackers:
            enemy = s.character[first_of(attackers)]
            if not strikes_first(r, card, enemy):
                worst = max(worst, left * r.cards[enemy].attack + r.duel_bonus - r.cards[card].defense)
            attackers = without_first(attackers)
        reached |= beside & empty
    return clipped(worst) + CLOSE
