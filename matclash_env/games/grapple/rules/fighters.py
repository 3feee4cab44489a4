"""A fighter's pools and advantage."""

from matclash_env.core.state import NOBODY, Array, Record, finish, other
from matclash_env.games.grapple.rules.state import POOLS, RATE_UNIT, Ending, Stage
from matclash_env.jit.compiling import inlined_rule, rule


@rule
def for_seat(progression: int, seat: int) -> int:
    """Turns player 0's side of the progression into the seat's, and back."""
    return progression if seat == 0 else -progression


@rule
def advantage(s: Record, seat: int) -> int:
    """The fighter's stage, or minus the opponent's."""
    return for_seat(s.progression, seat)


@rule
def holder_of(s: Record, stage: int) -> int:
    """Who is at that stage of advantage or beyond, or NOBODY."""
    if abs(s.progression) < stage:
        return NOBODY
    return 0 if s.progression > 0 else 1


@rule
def after_move(r: Record, stage: int, tier: int) -> int:
    """The stage that a win of that tier leads to."""
    return int(min(stage + r.tier_move[tier], Stage.PINNED))


@rule
def at_rate(spend: int, rate: int) -> int:
    return spend * rate // RATE_UNIT


@rule
def drain(s: Record, seat: int, pool: int, amount: int) -> None:
    s.pools[seat, pool] = max(s.pools[seat, pool] - amount, 0)
    if s.pools[seat, pool] == 0:
        finish(s, other(seat), Ending.PASS_OUT)


@rule
def take_hit(s: Record, seat: int, hit: Array) -> None:
    for pool in range(POOLS):
        drain(s, seat, pool, hit[pool])


@inlined_rule
def empties_a_pool(pools: Array, hit: Array) -> bool:
    return bool((pools[0] <= hit[0]) | (pools[1] <= hit[1]) | (pools[2] <= hit[2]))
