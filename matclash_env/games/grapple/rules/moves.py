"""Which actions are legal, and what each one sets off."""

from matclash_env.core.state import Array, Record, other
from matclash_env.games.grapple.rules.actions import ACT_OF, DETAIL_OF, SLOT, Act
from matclash_env.games.grapple.rules.fighters import advantage, for_seat
from matclash_env.games.grapple.rules.grid import NEIGHBOURS, can_step, distance, room, step, ways_out
from matclash_env.games.grapple.rules.rounds import end_round
from matclash_env.games.grapple.rules.state import MAX_THROW, NO_ITEM, Phase, Pool, Posture, Stage
from matclash_env.games.grapple.rules.versus import bet, match_or_hold, start_versus, wager_cap, withdraw
from matclash_env.games.grapple.rules.wrestling import end_wrestling, has_throw, take_result, take_throw
from matclash_env.jit.bits import WORD, mark_bits
from matclash_env.jit.compiling import inlined_rule, rule

_FIRST_RESULT = int(SLOT[Act.HIT])


@rule
def apply(s: Record, r: Record, slot: int) -> None:
    seat, act, detail = s.to_move & 1, ACT_OF[slot], DETAIL_OF[slot]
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


@inlined_rule
def legal(s: Record, r: Record, allowed: Array) -> None:
    """The actions are gathered as bits. A result's are counted from the first of them, to fit one integer."""
    seat, actions, results = s.to_move & 1, 0, 0
    if s.phase == Phase.ROUND:
        actions = _round_actions(s, r, seat)
    elif s.phase == Phase.RESULT:
        results = _results(s, r, seat)
    else:
        actions = _bets(s, r, seat)
    mark_bits(allowed, 0, actions | results << _FIRST_RESULT)
    mark_bits(allowed, WORD, results >> (WORD - _FIRST_RESULT))


@inlined_rule
def _amounts(most: int) -> int:
    """A bit for each amount from 1 to `most`."""
    return (1 << most) - 1 if most > 0 else 0


@inlined_rule
def _round_actions(s: Record, r: Record, seat: int) -> int:
    in_reach, free, squares = distance(s) == 1, s.wrestling == 0, room(s, r, seat)
    landings = squares if r.throw_range == MAX_THROW else squares & NEIGHBOURS
    return int(
        1 << SLOT[Act.WAIT]
        | in_reach << SLOT[Act.VERSUS]
        | (advantage(s, seat) > 0) << SLOT[Act.LET_GO]
        | (free & (s.posture[seat] != Posture.STANDING)) << SLOT[Act.RISE]
        | (free & ((s.in_hand[seat] != NO_ITEM) | (s.kept[seat] != NO_ITEM))) << SLOT[Act.SWAP]
        | (squares & NEIGHBOURS) * (can_step(s, seat) & (not in_reach)) << SLOT[Act.STEP]
        | landings * (s.throw_round[seat] == s.round_number) << SLOT[Act.THROW_TO]
    )


@inlined_rule
def _bets(s: Record, r: Record, seat: int) -> int:
    opening, answering, betting = s.phase == Phase.WAGER, s.phase == Phase.ANSWER, s.phase == Phase.BET
    amounts = _amounts(min(r.opening_limit if opening else r.raise_limit, wager_cap(s) - s.versus.wager))
    return int(
        amounts * opening << SLOT[Act.WAGER]
        | answering << SLOT[Act.MATCH]
        | betting << SLOT[Act.HOLD]
        | amounts * betting << SLOT[Act.RAISE]
        | ways_out(s, r, seat) * (not opening) << SLOT[Act.WITHDRAW]
    )


@inlined_rule
def _result(act: int, details: int) -> int:
    return int(details << SLOT[act] - _FIRST_RESULT)


@rule
def _results(s: Record, r: Record, seat: int) -> int:
    rival, stage = other(seat), for_seat(s.versus.earned, seat)
    spends = _amounts(min(r.spend_limit, s.pools[seat, Pool.SWEAT] - 1))
    # Where a hit gives up the move, a fighter who is behind needs a way to take the move alone.
    results = _result(Act.HIT, 1) | _result(
        Act.STRUGGLE, stage < Stage.PUT_OVER and not r.hit_moves_progression
    )
    if stage >= Stage.PUT_OVER:
        results |= _result(Act.UNHAND, s.in_hand[rival] != NO_ITEM)
        results |= _result(Act.POSITION_UP, max(s.posture[0], s.posture[1]) != Posture.STANDING)
        results |= _result(Act.POSITION_DOWN, min(s.posture[0], s.posture[1]) != Posture.GROUND)
    if stage >= Stage.HELD:
        results |= _result(Act.PAIN_SUBMISSION, spends) | _result(Act.TAKEAWAY, s.kept[rival] != NO_ITEM)
        results |= _result(Act.MOVE, room(s, r, seat) & room(s, r, rival) & NEIGHBOURS)
    if stage >= Stage.PINNED:
        results |= _result(Act.SLEEPER_HOLD, spends) | _result(Act.RESTRAIN, s.ally[seat] != 0)
        results |= _result(Act.THROW, not has_throw(s, seat))
    return results
