"""The totals of an attack."""

from matclash_env.core.state import Record
from matclash_env.games.scraplords.rules.board import BIT, NOWHERE, around, holds
from matclash_env.games.scraplords.rules.pieces import defense_at, having, numbers_at
from matclash_env.games.scraplords.rules.terms import Trait
from matclash_env.jit.compiling import rule


@rule
def capped(total: int, cap: int) -> int:
    return min(total, int(cap)) if cap else total


@rule
def total_on(
    s: Record, r: Record, attacker: int, target: int, duel: int, actions: int, upgrades: int, ally: int
) -> int:
    total = int(actions) * (int(numbers_at(s, r, attacker).attack[duel]) + int(upgrades))
    total += int(r.duel_bonus) if duel else 0
    if ally != NOWHERE:
        total += int(numbers_at(s, r, ally).attack[0])
    return capped(total, numbers_at(s, r, target).cap)


@rule
def total_with(s: Record, r: Record, actions: int, upgrades: int, ally: int) -> int:
    """The total that the attack under way would have with these."""
    return total_on(s, r, s.attack.attacker, s.attack.target, s.attack.duel, actions, upgrades, ally)


@rule
def attack_total(s: Record, r: Record) -> int:
    return total_with(s, r, s.attack.actions, s.attack.upgrades, s.attack.ally)


@rule
def defense_total(s: Record, r: Record) -> int:
    return defense_at(s, r, s.attack.target, s.attack.duel) + int(s.attack.defense_upgrades)


@rule
def strikes_first(s: Record, r: Record, attacker: int, target: int, duel: int) -> bool:
    """Whether the target's first strike would cancel such an attack."""
    exposed = around(BIT[target]) & ~having(s, Trait.IGNORES_FIRST_STRIKE)
    reach = numbers_at(s, r, target).first_strike[duel]
    return holds(exposed, attacker) and bool(reach >= numbers_at(s, r, attacker).defense[duel])


@rule
def is_cancelled(s: Record, r: Record) -> bool:
    return strikes_first(s, r, s.attack.attacker, s.attack.target, s.attack.duel)


@rule
def would_win(s: Record, r: Record) -> bool:
    return attack_total(s, r) >= defense_total(s, r) and not is_cancelled(s, r)
