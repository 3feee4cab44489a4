"""An attack, from naming its target to its outcome."""

from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.rules.abilities import numbers_at
from matclash_env.games.scraplords.rules.board import BIT, NOWHERE, around, holds, neighbour
from matclash_env.games.scraplords.rules.moving import defense_at, lay_face_down, move, vacant
from matclash_env.games.scraplords.rules.state import Phase
from matclash_env.jit.compiling import rule


@rule
def target_toward(s: Record, r: Record, direction: int) -> int:
    """The enemy in the selected character's range, with no character in between, or NOWHERE."""
    square = neighbour(s.selected, direction, s.active)
    for _ in range(r.cards[s.character[s.selected]].range - 1):
        square = neighbour(square, direction, s.active) if holds(vacant(s), square) else square
    return square if holds(s.standing[other(s.active)], square) else NOWHERE


@rule
def ally_toward(s: Record, direction: int) -> int:
    """The character on that side of the target, if it may join in. A winning ally has to move."""
    square = neighbour(s.attack.target, direction, s.active)
    free_to_move = s.standing[s.active] & ~s.stopped & ~BIT[s.selected]
    return square if s.actions_left > 0 and not s.has_teamed and holds(free_to_move, square) else NOWHERE


@rule
def is_under_way(s: Record) -> bool:
    return bool(Phase.COMBINE <= s.phase <= Phase.DEFEND)


@rule
def subject(s: Record) -> int:
    """The square of the character for which the seat to move decides, or NOWHERE."""
    return int(s.attack.target if s.phase == Phase.DEFEND else s.selected)


@rule
def declare(s: Record, r: Record, direction: int, duel: bool) -> None:
    a = s.attack
    a.target, a.direction, a.duel = target_toward(s, r, direction), direction, duel
    a.actions, a.ally, a.upgrades, a.defense_upgrades = 0, NOWHERE, 0, 0


@rule
def capped(total: int, cap: int) -> int:
    return min(total, int(cap)) if cap else total


@rule
def total_on(s: Record, r: Record, target: int, duel: int, actions: int, upgrades: int, ally: int) -> int:
    """The total of such an attack by the selected character."""
    total = int(actions) * (int(numbers_at(s, r, s.selected).attack[duel]) + int(upgrades))
    total += int(r.duel_bonus) if duel else 0
    if ally != NOWHERE:
        total += int(numbers_at(s, r, ally).attack[0])
    return capped(total, numbers_at(s, r, target).cap)


@rule
def attack_total(s: Record, r: Record) -> int:
    a = s.attack
    return total_on(s, r, a.target, a.duel, a.actions, a.upgrades, a.ally)


@rule
def defense_total(s: Record, r: Record) -> int:
    return defense_at(s, r, s.attack.target, s.attack.duel) + int(s.attack.defense_upgrades)


@rule
def is_cancelled(s: Record, r: Record, target: int, duel: int) -> bool:
    """Whether first strike would cancel the selected character's attack."""
    reach = numbers_at(s, r, target).first_strike[duel]
    return holds(around(BIT[s.selected]), target) and bool(
        reach >= numbers_at(s, r, s.selected).defense[duel]
    )


@rule
def resolve(s: Record, r: Record) -> None:
    a, defender = s.attack, other(s.active)
    margin = attack_total(s, r) - defense_total(s, r)
    if margin < 0 or is_cancelled(s, r, a.target, a.duel):
        return
    s.fell_short[defender], s.drawn_since[defender] = margin + 1, 0
    if a.ally != NOWHERE:
        s.actions_left = 0
    if a.ally != NOWHERE or a.duel:
        move(s, r, s.selected if a.ally == NOWHERE else a.ally, a.target)
    else:
        lay_face_down(s, r, defender, a.target)
