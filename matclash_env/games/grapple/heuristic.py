"""A fighter who reads the cards at a glance, bets with the better hand, and takes the quickest finish.

`_edge` is the log of the odds of winning the showdown. Its card terms are rounded from a logistic fit
to random deals. A result is worth the share that it takes of what is left in a pool.
"""

from matclash_env.core.observation import MINE, THEIRS
from matclash_env.core.state import Array, Record, other
from matclash_env.games.grapple.rules.actions import ACT_OF, DETAIL_OF, EAST, NORTH, Act
from matclash_env.games.grapple.rules.fighters import after_move, at_rate, empties_a_pool
from matclash_env.games.grapple.rules.observation import Hand
from matclash_env.games.grapple.rules.poker import Category
from matclash_env.games.grapple.rules.state import (
    MAX_SKILLS,
    NO_ITEM,
    POOLS,
    SKILLS,
    TIERS,
    Phase,
    Pool,
    Stage,
    Street,
    Tier,
)
from matclash_env.games.grapple.rules.wrestling import throw_tier
from matclash_env.jit.compiling import rule

_DECISIVE = 100.0
_MIDDLE_RANK = 7

# Tuned in matches against copies of this heuristic and against trained bots. All but the last two are edges.
_OPENING_TELL = 0.1
_RAISE_TELL = 0.65
_OPEN_HIGH_ABOVE = -0.7
_RAISE_ABOVE = 0.6
_BLUFF_ABOVE = 0.2  # A raise may also drive off a fighter who can withdraw.
_WITHDRAW_EARLY_BELOW = -1.65
_WITHDRAW_ON_TURN_BELOW = -0.95
_CAUTION_PER_WAGER = 0.15
_RESOLVE_PER_REACH = 0.65
_REACH_WORTH = 0.7
_SAFE_LEAD_PER_ROUND = 0.5


@rule
def heuristic(o: Record, r: Record, legal: Array, merit: Array) -> None:
    for slot in range(len(legal)):
        if legal[slot]:
            act, detail = ACT_OF[slot], DETAIL_OF[slot]
            if o.phase[Phase.ROUND]:
                merit[slot] = _round_merit(o, r, act, detail)
            elif o.phase[Phase.RESULT]:
                merit[slot] = _result_merit(o, r, act, detail)
            else:
                merit[slot] = _betting_merit(o, r, act, detail)


@rule
def _round_merit(o: Record, r: Record, act: int, detail: int) -> float:
    """Waiting is 0."""
    if act == Act.VERSUS:
        return 2 if _wants_versus(o) else -1
    if act == Act.THROW_TO:
        if empties_a_pool(o.pools[THEIRS], r.hits[NO_ITEM, throw_tier(r, o.ally[MINE])]):
            return _DECISIVE
        return 3 if o.advantage <= 0 else -1
    if act == Act.SWAP:
        gain = _REACH_WORTH * (o.kept_reach[MINE] - o.reach[MINE])
        if r.has_weapons:
            gain += _power(o.kept_hits[MINE], o.pools[THEIRS]) - _power(o.hits[MINE], o.pools[THEIRS])
        return 3 if gain > 0 else -1
    if act == Act.RISE:
        return 1
    if act == Act.STEP:
        # A fighter who is well ahead for the time left lets the other come.
        closer = max(abs(o.offset[0] - EAST[detail]), abs(o.offset[1] - NORTH[detail])) < o.distance
        if not closer or o.pool_lead > _SAFE_LEAD_PER_ROUND * o.rounds_left:
            return -1
        return _centrality(o, r, detail) + (0.5 if _corners_them(o, r, detail) else 0)
    return 0 if act == Act.WAIT else -1


@rule
def _power(hits: Array, pools: Array) -> float:
    """The share of its emptiest pool that a hit takes, on average over the tiers."""
    power = 0.0
    for tier in range(TIERS):
        most = 0.0
        for pool in range(POOLS):
            most = max(most, hits[tier, pool] / pools[pool])
        power += min(most, 1.0) / TIERS
    return power


@rule
def _wants_versus(o: Record) -> bool:
    """Always, except with a pin to keep, or a lead to keep in the last round."""
    leading = o.advantage > 0 or (o.advantage == 0 and o.pool_lead > 0)
    return not (o.advantage == Stage.PINNED or (leading and o.rounds_left == 0))


@rule
def _corners_them(o: Record, r: Record, direction: int) -> bool:
    """Whether that step leaves the opponent's back to the edge, with no way to withdraw."""
    across, along = o.offset[0] - EAST[direction], o.offset[1] - NORTH[direction]
    column_behind, row_behind = o.square[0] + o.offset[0] + across, o.square[1] + o.offset[1] + along
    way_across = across != 0 and 0 <= column_behind < r.columns
    way_along = along != 0 and 0 <= row_behind < r.rows
    return bool(max(abs(across), abs(along)) == 1 and not (way_across or way_along))


@rule
def _centrality(o: Record, r: Record, direction: int) -> float:
    """Between 0 and 1: the middle of the grid leaves the most room to withdraw."""
    across = o.square[0] + EAST[direction] - (r.columns - 1) / 2
    along = o.square[1] + NORTH[direction] - (r.rows - 1) / 2
    return float(1 / (2 + across**2 + along**2))


@rule
def _betting_merit(o: Record, r: Record, act: int, detail: int) -> float:
    """Holding and matching are 0."""
    edge, wager = _edge(o, r), int(o.wager)
    if act == Act.WITHDRAW:
        return _centrality(o, r, detail) if _wants_out(o, edge) else -1
    if act != Act.WAGER and act != Act.RAISE:
        return 0
    # Once a loss would end the duel, more costs nothing; once a win would, more gains nothing.
    if _win_ends_it(o, r, THEIRS, max(wager, 1)):
        return detail
    if _win_ends_it(o, r, MINE, max(wager, 1)):
        return -detail
    if act == Act.RAISE:
        return detail if edge > (_BLUFF_ABOVE if o.can_withdraw[THEIRS] else _RAISE_ABOVE) else -1
    return detail if edge > _OPEN_HIGH_ABOVE else -detail


@rule
def _wants_out(o: Record, edge: float) -> bool:
    """See cards while they are cheap. With the shorter reach, the next deal will be no better."""
    if o.pools[MINE, Pool.SWEAT] <= o.wager:
        return False
    edge += _RESOLVE_PER_REACH * (o.reach[THEIRS] - o.reach[MINE]) - _CAUTION_PER_WAGER * o.wager
    if o.street[Street.TURN]:
        return bool(edge < _WITHDRAW_ON_TURN_BELOW)
    return bool(o.to_match and edge < _WITHDRAW_EARLY_BELOW)


@rule
def _edge(o: Record, r: Record) -> float:
    edge = _starting_edge(o) if o.street[Street.DEAL] else _edge_with_board(o)
    if o.bets[THEIRS, Street.DEAL]:
        edge -= _OPENING_TELL * (o.bets[THEIRS, Street.DEAL] - (1 + r.opening_limit) / 2)
    for street in (Street.FLOP, Street.TURN):
        if o.bets[THEIRS, street]:
            edge -= _RAISE_TELL
    return edge


@rule
def _extra_cards(o: Record) -> float:
    return float(
        o.hidden_cards[MINE] + o.face_up_cards[MINE] - o.hidden_cards[THEIRS] - o.face_up_cards[THEIRS]
    )


@rule
def _starting_edge(o: Record) -> float:
    edge = 0.1 + 0.5 * _extra_cards(o) - 0.2 * o.hidden_cards[THEIRS]
    edge += 0.1 * (o.main_rank[Hand.MINE] - _MIDDLE_RANK) + o.category_lead
    if o.face_up_cards[THEIRS]:
        edge -= 0.05 * (o.top_card[THEIRS] - _MIDDLE_RANK)
    return float(edge)


@rule
def _edge_with_board(o: Record) -> float:
    edge = 0.1 + 0.25 * _extra_cards(o) - 0.6 * o.hidden_cards[THEIRS]
    if o.category_lead > 0:
        edge += 1.2 + 0.75 * min(o.category_lead, 4) - 0.25 * o.overcards
    elif o.category_lead < 0:
        edge -= 1.4
    else:
        edge += 0.16 * (o.top_card[MINE] - _MIDDLE_RANK) - (o.ahead < 0)
    edge -= 1.2 * o.flush_draw[Hand.THEY_SHOW] + 0.55 * o.straight_outs[Hand.THEY_SHOW]
    on_the_turn = o.street[Street.TURN]
    made = 0.0
    for category in range(Category.STRAIGHT, Category.STRAIGHT_FLUSH + 1):
        made += o.category[Hand.MINE, category]
    if not made:
        draws = 0.8 * o.flush_draw[Hand.MINE] + 0.35 * o.straight_outs[Hand.MINE]
        edge += 0.5 * draws if on_the_turn else draws
    return float(1.2 * edge if on_the_turn else edge)


@rule
def _skill(o: Record, side: int) -> int:
    for level in range(MAX_SKILLS):
        if o.skill[side, level] if level < SKILLS else o.own_skill[level - SKILLS, side]:
            return level
    return 0


@rule
def _win_ends_it(o: Record, r: Record, side: int, wager: int) -> bool:
    """Whether that fighter, by winning the showdown for that wager, would win the duel."""
    rival, skill, tier = other(side), _skill(o, side), r.tier_of_wager[wager]
    stage = after_move(r, int(o.advantage if side == MINE else -o.advantage), tier)
    spend = min(r.spend_limit, int(o.pools[side, Pool.SWEAT]) - 1)
    sweat_left = o.pools[rival, Pool.SWEAT] - wager
    if o.knockouts[rival, tier] or sweat_left <= 0:
        return True
    if stage >= Stage.HELD and at_rate(spend, r.pain_rate[skill]) >= o.pools[rival, Pool.TEARS]:
        return True
    return stage == Stage.PINNED and bool(
        at_rate(spend, r.sleeper_rate[skill]) >= sweat_left
        or o.pinned_rounds[side] + 1 >= r.pin_rounds
        or (
            o.ally[side]
            and (o.held_pinned[side] or empties_a_pool(o.pools[rival], r.hits[NO_ITEM, Tier.ENHANCED]))
        )
    )


@rule
def _result_merit(o: Record, r: Record, act: int, detail: int) -> float:
    skill, tier = _skill(o, MINE), r.tier_of_wager[int(o.wager)]
    effort = detail / o.pools[MINE, Pool.SWEAT]
    if act == Act.HIT:
        merit = (
            _hit_merit(o, r, o.hits[MINE, tier]) if r.has_weapons else _hit_merit(o, r, r.hits[NO_ITEM, tier])
        )
        move_given_up = 0 if r.hit_moves_progression else after_move(r, int(o.advantage), tier) - o.advantage
        return float(merit - move_given_up / (2 * Stage.PINNED))
    if act == Act.RESTRAIN:
        return _DECISIVE if o.held_pinned[MINE] else _hit_merit(o, r, r.hits[NO_ITEM, Tier.ENHANCED])
    if act == Act.PAIN_SUBMISSION:
        return float(_harm(o, r, Pool.TEARS, at_rate(detail, r.pain_rate[skill])) - effort)
    if act == Act.SLEEPER_HOLD:
        return float(_harm(o, r, Pool.SWEAT, at_rate(detail, r.sleeper_rate[skill])) - effort)
    if act == Act.UNHAND:
        mine = o.pools[MINE]
        disarmed = _power(o.hits[THEIRS], mine) - _power(r.hits[NO_ITEM], mine) if r.has_weapons else 0.0
        return float(_REACH_WORTH * o.reach[THEIRS]) + disarmed
    return 0


@rule
def _hit_merit(o: Record, r: Record, hit: Array) -> float:
    merit = 0.0
    for pool in range(POOLS):
        merit += _harm(o, r, pool, int(hit[pool]))
    return merit


@rule
def _harm(o: Record, r: Record, pool: int, damage: int) -> float:
    if damage >= o.pools[THEIRS, pool]:
        return _DECISIVE
    return float(damage / o.pools[THEIRS, pool])
