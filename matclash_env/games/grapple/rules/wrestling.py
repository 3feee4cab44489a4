"""What the winner of a Versus does with it, and the ways out of the wrestling condition."""

from matclash_env.core.state import NOBODY, Record, finish, other
from matclash_env.games.grapple.rules.actions import EAST, NORTH, Act
from matclash_env.games.grapple.rules.fighters import at_rate, drain, take_hit
from matclash_env.games.grapple.rules.grid import step
from matclash_env.games.grapple.rules.state import NO_ITEM, Ending, Phase, Pool, Posture, Stage, Tier
from matclash_env.jit.compiling import rule


@rule
def take_result(s: Record, r: Record, seat: int, act: int, detail: int) -> None:
    rival = other(seat)
    if act == Act.HIT:
        take_hit(s, rival, r.hits[s.in_hand[seat], r.tier_of_wager[s.versus.wager]])
        return
    s.progression = s.versus.earned
    if act == Act.UNHAND:
        s.in_hand[rival] = NO_ITEM
    elif act == Act.POSITION_UP or act == Act.POSITION_DOWN:
        for fighter in range(2):
            s.posture[fighter] = shifted(s.posture[fighter], 1 if act == Act.POSITION_DOWN else -1)
    elif act == Act.PAIN_SUBMISSION:
        drain(s, seat, Pool.SWEAT, detail)
        drain(s, rival, Pool.TEARS, at_rate(detail, r.pain_rate[s.skill[seat]]))
    elif act == Act.TAKEAWAY:
        s.kept[rival] = NO_ITEM
    elif act == Act.MOVE:
        step(s, seat, detail)
        step(s, rival, detail)
    elif act == Act.SLEEPER_HOLD:
        drain(s, seat, Pool.SWEAT, detail)
        drain(s, rival, Pool.SWEAT, at_rate(detail, r.sleeper_rate[s.skill[seat]]))
    elif act == Act.RESTRAIN:
        _restrain(s, r, seat)
    elif act == Act.THROW:
        s.throw_round[seat] = s.round_number + (2 if s.turn == seat else 1)


@rule
def shifted(posture: int, downward: int) -> int:
    return min(max(posture + downward, Posture.STANDING), Posture.GROUND)


@rule
def _restrain(s: Record, r: Record, seat: int) -> None:
    if s.versus.held_pinned == seat:
        finish(s, seat, Ending.RESTRAINED)
    else:
        take_hit(s, other(seat), r.hits[NO_ITEM, Tier.ENHANCED])


@rule
def throw_tier(r: Record, ally: int) -> int:
    return int(r.assisted_throw_hit if ally else r.throw_hit)


@rule
def take_throw(s: Record, r: Record, seat: int, landing: int) -> None:
    rival = other(seat)
    s.column[rival] = s.column[seat] + EAST[landing]
    s.row[rival] = s.row[seat] + NORTH[landing]
    s.posture[rival] = Posture.GROUND
    s.throw_round[seat] = 0
    end_wrestling(s)
    take_hit(s, rival, r.hits[NO_ITEM, throw_tier(r, s.ally[seat])])


@rule
def end_wrestling(s: Record) -> None:
    s.wrestling = False
    s.progression = Stage.NEUTRAL
    s.pinned_by, s.pinned_rounds = NOBODY, 0


@rule
def has_throw(s: Record, seat: int) -> bool:
    """Whether an earned throw is still to come: spending its round on anything else gives it up."""
    return bool(s.throw_round[seat] + (s.phase == Phase.ROUND) > s.round_number)
