"""The start of a duel, the passing of rounds, and the endings that come with time."""

from matclash_env.core.chance import below, coin
from matclash_env.core.state import NOBODY, Array, Record, finish, is_over, other
from matclash_env.games.grapple.rules.fighters import holder_of
from matclash_env.games.grapple.rules.state import DRAWN, POOLS, Ending, Phase, Pool, Stage
from matclash_env.jit.compiling import rule


@rule
def reset(s: Record, r: Record) -> None:
    start = r.start
    s.first = s.turn = s.to_move = coin(s.rng)
    skill, ally = _choose(r.skill_choices, s.rng), _choose(r.ally_choices, s.rng)
    for seat in range(2):
        s.skill[seat] = _fixed_or(start.skill[seat], skill)
        s.ally[seat] = _fixed_or(start.ally[seat], ally)
        s.in_hand[seat] = _fixed_or(start.in_hand[seat], _choose(r.item_choices, s.rng))
        s.kept[seat] = _fixed_or(start.kept[seat], _choose(r.item_choices, s.rng))
        s.posture[seat] = start.posture[seat]
        s.column[seat], s.row[seat] = start.column[seat], start.row[seat]
        for pool in range(POOLS):
            s.pools[seat, pool] = start.pools[seat, pool]
    s.round_number = 1
    s.pinned_by = s.versus.attacker = NOBODY


@rule
def _choose(choices: Record, rng: Array) -> int:
    return int(choices.values[below(rng, choices.count)])


@rule
def _fixed_or(fixed: int, drawn: int) -> int:
    return drawn if fixed == DRAWN else fixed


@rule
def end_round(s: Record, r: Record) -> None:
    """Go on to the next round that is played. A lost one counts toward the limit all the same."""
    s.phase = Phase.ROUND
    while not is_over(s):
        _count_the_pin(s)
        if s.pinned_rounds >= r.pin_rounds:
            finish(s, s.pinned_by, Ending.FALL)
        elif s.round_number >= r.round_limit:
            finish(s, decision_winner(s, r), Ending.DECISION)
        else:
            s.round_number += 1
            s.turn = s.to_move = other(s.turn)
            if not s.loses_round[s.turn]:
                return
            s.loses_round[s.turn] = False


@rule
def _count_the_pin(s: Record) -> None:
    holder = holder_of(s, Stage.PINNED)
    if holder != s.pinned_by:
        s.pinned_rounds = 0
    if holder != NOBODY:
        s.pinned_rounds += 1
    s.pinned_by = holder


@rule
def pool_lead(s: Record) -> int:
    """The sum of player 0's pools less the sum of player 1's."""
    difference = 0
    for pool in range(POOLS):
        difference += s.pools[0, pool] - s.pools[1, pool]
    return difference


@rule
def decision_winner(s: Record, r: Record) -> int:
    margin = s.progression if s.progression != 0 else pool_lead(s)
    if margin == 0:
        return other(s.first) if r.ties_go_to_second else NOBODY
    return 0 if margin > 0 else 1


@rule
def lead(s: Record, r: Record) -> float:
    """Pinned is worth about half a duel, and so is a whole pool."""
    pools = 0.0
    for pool in (Pool.BLOOD, Pool.SWEAT, Pool.TEARS):
        pools += (s.pools[0, pool] - s.pools[1, pool]) / r.full_pools[pool]
    return float(0.5 * pools + 0.5 * s.progression / Stage.PINNED)
