"""Which actions are legal, and what each one sets off."""

from matclash_env.core.state import Array, Record, other
from matclash_env.games.grapple.rules.actions import ACT_OF, DETAIL_OF, DIRECTIONS, LANDINGS, SLOT, Act
from matclash_env.games.grapple.rules.fighters import advantage, for_seat
from matclash_env.games.grapple.rules.grid import can_step, distance, has_room, is_way_out, step
from matclash_env.games.grapple.rules.rounds import end_round
from matclash_env.games.grapple.rules.state import MAX_THROW, NO_ITEM, Phase, Pool, Posture, Stage
from matclash_env.games.grapple.rules.versus import bet, match_or_hold, start_versus, wager_cap, withdraw
from matclash_env.games.grapple.rules.wrestling import end_wrestling, has_throw, take_result, take_throw
from matclash_env.jit.compiling import rule


@rule
def apply(s: Record, r: Record, slot: int) -> None:
    seat, act, detail = int(s.to_move), ACT_OF[slot], DETAIL_OF[slot]
    if act == Act.VERSUS:
        start_versus(s, r, seat)
    elif act == Act.WAGER or act == Act.RAISE:
        bet(s, seat, detail)
    elif act == Act.MATCH or act == Act.HOLD:
        match_or_hold(s, r)
    elif act == Act.WITHDRAW:
        withdraw(s, r, seat, detail)
    else:
        if s.phase == Phase.RESULT:
            take_result(s, r, seat, act, detail)
        else:
            _spend_round(s, r, seat, act, detail)
        end_round(s, r)


@rule
def _spend_round(s: Record, r: Record, seat: int, act: int, detail: int) -> None:
    if act == Act.STEP:
        step(s, seat, detail)
    elif act == Act.RISE:
        s.posture[seat] -= 1
    elif act == Act.SWAP:
        s.in_hand[seat], s.kept[seat] = s.kept[seat], s.in_hand[seat]
    elif act == Act.LET_GO:
        end_wrestling(s)
    elif act == Act.THROW_TO:
        take_throw(s, r, seat, detail)


@rule
def legal(s: Record, r: Record, allowed: Array) -> None:
    seat = int(s.to_move)
    if s.phase == Phase.ROUND:
        _allow_round(s, r, seat, allowed)
    elif s.phase == Phase.WAGER:
        _allow_amounts(Act.WAGER, min(r.opening_limit, wager_cap(s)), allowed)
    elif s.phase == Phase.RESULT:
        _allow_results(s, r, seat, allowed)
    else:
        if s.phase == Phase.ANSWER:
            allowed[SLOT[Act.MATCH]] = True
        else:
            allowed[SLOT[Act.HOLD]] = True
            _allow_amounts(Act.RAISE, min(r.raise_limit, wager_cap(s) - s.versus.wager), allowed)
        if can_step(s, seat):
            for direction in range(DIRECTIONS):
                allowed[SLOT[Act.WITHDRAW] + direction] = is_way_out(s, r, seat, direction)


@rule
def _allow_amounts(act: int, most: int, allowed: Array) -> None:
    for amount in range(1, most + 1):
        allowed[SLOT[act] + amount] = True


@rule
def _allow_round(s: Record, r: Record, seat: int, allowed: Array) -> None:
    in_reach = distance(s) == 1
    allowed[SLOT[Act.WAIT]] = True
    allowed[SLOT[Act.VERSUS]] = in_reach
    allowed[SLOT[Act.LET_GO]] = advantage(s, seat) > 0
    if not s.wrestling:
        allowed[SLOT[Act.RISE]] = s.posture[seat] != Posture.STANDING
        allowed[SLOT[Act.SWAP]] = s.in_hand[seat] != NO_ITEM or s.kept[seat] != NO_ITEM
    if can_step(s, seat) and not in_reach:
        for direction in range(DIRECTIONS):
            allowed[SLOT[Act.STEP] + direction] = has_room(s, r, seat, direction)
    if s.throw_round[seat] == s.round_number:
        for landing in range(LANDINGS if r.throw_range == MAX_THROW else DIRECTIONS):
            allowed[SLOT[Act.THROW_TO] + landing] = has_room(s, r, seat, landing)


@rule
def _allow_results(s: Record, r: Record, seat: int, allowed: Array) -> None:
    rival, stage = other(seat), for_seat(s.versus.earned, seat)
    spend = min(r.spend_limit, s.pools[seat, Pool.SWEAT] - 1)
    allowed[SLOT[Act.HIT]] = True
    # Where a hit gives up the move, a fighter who is behind needs a way to take the move alone.
    allowed[SLOT[Act.STRUGGLE]] = stage < Stage.PUT_OVER and not r.hit_moves_progression
    if stage >= Stage.PUT_OVER:
        allowed[SLOT[Act.UNHAND]] = s.in_hand[rival] != NO_ITEM
        allowed[SLOT[Act.POSITION_UP]] = max(s.posture[0], s.posture[1]) != Posture.STANDING
        allowed[SLOT[Act.POSITION_DOWN]] = min(s.posture[0], s.posture[1]) != Posture.GROUND
    if stage >= Stage.HELD:
        _allow_amounts(Act.PAIN_SUBMISSION, spend, allowed)
        allowed[SLOT[Act.TAKEAWAY]] = s.kept[rival] != NO_ITEM
        for way in range(DIRECTIONS):
            allowed[SLOT[Act.MOVE] + way] = has_room(s, r, seat, way) and has_room(s, r, rival, way)
    if stage >= Stage.PINNED:
        _allow_amounts(Act.SLEEPER_HOLD, spend, allowed)
        allowed[SLOT[Act.RESTRAIN]] = s.ally[seat]
        allowed[SLOT[Act.THROW]] = not has_throw(s, seat)
