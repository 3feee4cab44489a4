"""What a fighter knows. In a pair, the observer comes first.

Each Versus has a fresh deck, so cards and bets are observed only while they can still matter.
"""

from enum import auto

from matclash_env.core.observation import MINE, THEIRS, Field, put_pair
from matclash_env.core.state import Record, is_over, other
from matclash_env.games.grapple.rules.cards import RANKS, SUITS, ranks_in, ranks_in_suit
from matclash_env.games.grapple.rules.dealing import cards_of
from matclash_env.games.grapple.rules.fighters import advantage, empties_a_pool, for_seat
from matclash_env.games.grapple.rules.grid import distance, ways_out
from matclash_env.games.grapple.rules.poker import (
    HAND,
    Category,
    category_of,
    count,
    hand_value,
    highest,
    longest_suit,
    main_rank,
    second_rank,
    size_of,
    straight_outs,
)
from matclash_env.games.grapple.rules.rounds import decision_winner, pool_lead
from matclash_env.games.grapple.rules.state import (
    MAX_FACE_UP,
    MAX_GRID,
    MAX_OPENING,
    MAX_POOL,
    MAX_REACH,
    MAX_ROUNDS,
    MAX_SKILL_CARDS,
    MAX_SKILLS,
    MAX_WAGER,
    NO_ITEM,
    POOLS,
    SKILLS,
    TIERS,
    Phase,
    Posture,
    Stage,
    Street,
)
from matclash_env.games.grapple.rules.wrestling import has_throw
from matclash_env.jit.compiling import Code, inlined_rule, rule

STAGES = 2 * Stage.PINNED + 1


class Hand(Code):
    """The three hands that a player sizes up."""

    MINE = 0
    THEY_SHOW = auto()
    I_SHOW = auto()


class Place(Code):
    UNSEEN = 0
    MY_HIDDEN = auto()
    MY_FACE_UP = auto()
    BOARD = auto()
    THEIR_FACE_UP = auto()


_HANDS, _BEST = (len(Hand),), len(Category) - 1


def _hits(name: str, meaning: str) -> Field:
    return Field(name, meaning, (2, TIERS, POOLS), high=MAX_POOL, unit=16, when=lambda r: r.has_weapons)


FIELDS = (
    Field("my_move", "I decide now"),
    Field("my_round", "the round is mine, so in a Versus I am the attacker"),
    Field("phase", "one-hot: round, wager, answer, bet, result", (len(Phase),)),
    Field("rounds_left", "rounds after this one", high=MAX_ROUNDS, unit=32),
    Field("pools", "each fighter's Blood, Sweat and Tears", (2, POOLS), high=MAX_POOL, unit=16),
    Field("pool_lead", "my pools' sum less theirs", low=-POOLS * MAX_POOL, high=POOLS * MAX_POOL, unit=16),
    Field("wins_on_time", "each fighter would get the decision if time ran out now", (2,)),
    Field("knockouts", "for each fighter and tier: the other's hit would make them pass out", (2, TIERS)),
    Field("skill", "each fighter's, one-hot: low, mid, high, expert", (2, SKILLS)),
    Field("ally", "each fighter has an ally", (2,)),
    Field("has_in_hand", "each fighter has an item in hand", (2,)),
    Field("has_kept", "each fighter has a kept item", (2,)),
    Field("reach", "the reach of each item in hand", (2,), high=MAX_REACH, unit=2),
    Field("kept_reach", "the reach of each kept item", (2,), high=MAX_REACH, unit=2),
    Field("posture", "each fighter's: 0 standing, 1 kneeling, 2 on the ground", (2,), high=Posture.GROUND),
    Field("square", "my column and row, from 0", (2,), high=MAX_GRID, unit=4),
    Field("offset", "how far east and north of me they are", (2,), low=-MAX_GRID, high=MAX_GRID, unit=2),
    Field("distance", "steps between us; 1 is melee reach", high=MAX_GRID, unit=2),
    Field("can_withdraw", "each fighter meets the conditions for withdrawing", (2,)),
    Field("loses_round", "each fighter will lose their next round", (2,)),
    Field("throw_earned", "each fighter has a throw to take", (2,)),
    Field("wrestling", "the wrestling condition is on"),
    Field("advantage", "my stage, or minus theirs", low=-Stage.PINNED, high=Stage.PINNED, unit=2),
    Field("stage", "the same, one-hot from -3 to 3", (STAGES,)),
    Field("pinned_rounds", "rounds in a row that each has ended holding Pinned", (2,), high=MAX_ROUNDS),
    Field("held_pinned", "each fighter held Pinned as this Versus began", (2,)),
    Field("wager", "what both have matched", high=MAX_WAGER, unit=4),
    Field("to_match", "the bet that awaits an answer", high=MAX_OPENING, unit=2),
    Field("tier", "one-hot: the tier of the wager with that bet matched", (TIERS,)),
    Field("street", "one-hot while betting: the deal, the flop, the turn", (Street.RIVER,)),
    Field("bets", "what each added on each of those streets", (2, Street.RIVER), high=MAX_OPENING),
    Field("hidden_cards", "how many hidden cards each holds", (2,), high=MAX_SKILL_CARDS, unit=2),
    Field("face_up_cards", "how many face-up cards each holds", (2,), high=MAX_FACE_UP, unit=2),
    Field("category", "one-hot for each of the three hands: its best so far", (*_HANDS, len(Category))),
    Field("main_rank", "the rank that names each hand: 1 a two, 13 an ace", _HANDS, high=RANKS, unit=8),
    Field("second_rank", "each hand's lower pair or best kicker", _HANDS, high=RANKS, unit=8),
    Field("suited", "each hand's most cards of one suit", _HANDS, high=RANKS, unit=4),
    Field("flush_draw", "each hand is one card short of a flush", _HANDS),
    Field("straight_outs", "how many ranks would give each hand a straight", _HANDS, high=RANKS, unit=2),
    Field("category_lead", "my category less the one that they show", low=-_BEST, high=_BEST),
    Field("ahead", "1 if my hand beats what they show, -1 if it loses to it", low=-1),
    Field("overcards", "ranks that they show, the board included, above my main rank", high=RANKS, unit=2),
    Field("top_card", "my own highest rank, and their highest face up", (2,), high=RANKS, unit=8),
    Field("my_ranks", "my own cards of each rank, twos first", (RANKS,), high=SUITS),
    Field(
        "cards",
        "each card, by suit and then rank: 0 unseen, 1 hidden in my hand, 2 face up in it, 3 on the board, "
        "4 face up in theirs",
        (SUITS, RANKS),
        high=Place.THEIR_FACE_UP,
        unit=16,
    ),
    _hits("hits", "what each fighter's hit takes, by tier and pool"),
    _hits("kept_hits", "the same with their kept items"),
    Field(
        "own_skill",
        "for each of the config's own levels: each fighter has it",
        (MAX_SKILLS - SKILLS, 2),
        by_card=True,  # To the general network, they are this game's cards.
        rows=lambda r: range(r.own_skills),
    ),
)


@inlined_rule
def observe(s: Record, r: Record, seat: int, o: Record) -> None:
    rival = other(seat)
    o.my_move = (s.to_move == seat) & (not is_over(s))
    o.my_round = s.turn == seat
    o.phase[s.phase] = 1
    o.rounds_left = r.round_limit - s.round_number
    o.pool_lead = for_seat(pool_lead(s), seat)
    o.square[0], o.square[1] = s.column[seat], s.row[seat]
    o.offset[0], o.offset[1] = s.column[rival] - s.column[seat], s.row[rival] - s.row[seat]
    o.distance = distance(s)
    o.wrestling = s.wrestling
    o.advantage = advantage(s, seat)
    o.stage[advantage(s, seat) + Stage.PINNED] = 1
    put_pair(o.ally, s.ally, seat)
    put_pair(o.posture, s.posture, seat)
    put_pair(o.loses_round, s.loses_round, seat)
    winner = decision_winner(s, r)
    for side in range(2):
        o.wins_on_time[side] = winner == seat ^ side
        _observe_fighter(s, r, seat ^ side, side, o)
    if s.phase != Phase.ROUND:
        _observe_stakes(s.versus, r, seat, o)
        if s.phase != Phase.RESULT:
            _observe_cards(s.versus, seat, o)
            _observe_hands(s.versus, seat, o)
    if r.has_weapons:
        _observe_hits(s, r, seat, o)


@inlined_rule
def _observe_fighter(s: Record, r: Record, seat: int, side: int, o: Record) -> None:
    for pool in range(POOLS):
        o.pools[side, pool] = s.pools[seat, pool]
    for tier in range(TIERS):
        o.knockouts[side, tier] = empties_a_pool(s.pools[seat], r.hits[s.in_hand[other(seat)], tier])
    if s.skill[seat] < SKILLS:
        o.skill[side, s.skill[seat]] = 1
    else:
        o.own_skill[s.skill[seat] - SKILLS, side] = 1
    o.has_in_hand[side] = s.in_hand[seat] != NO_ITEM
    o.has_kept[side] = s.kept[seat] != NO_ITEM
    o.reach[side] = r.reach[s.in_hand[seat]]
    o.kept_reach[side] = r.reach[s.kept[seat]]
    o.can_withdraw[side] = ways_out(s, r, seat) != 0
    o.throw_earned[side] = has_throw(s, seat)
    o.pinned_rounds[side] = s.pinned_rounds if s.pinned_by == seat else 0


@rule
def _observe_hits(s: Record, r: Record, seat: int, o: Record) -> None:
    for side in range(2):
        for tier in range(TIERS):
            for pool in range(POOLS):
                o.hits[side, tier, pool] = r.hits[s.in_hand[seat ^ side], tier, pool]
                o.kept_hits[side, tier, pool] = r.hits[s.kept[seat ^ side], tier, pool]


@inlined_rule
def _observe_stakes(v: Record, r: Record, seat: int, o: Record) -> None:
    o.wager, o.to_match = v.wager, v.to_match
    o.tier[r.tier_of_wager[v.wager + v.to_match]] = v.wager + v.to_match > 0
    for side in range(2):
        fighter = seat ^ side
        o.held_pinned[side] = v.held_pinned == fighter
        for street in range(Street.RIVER):
            o.bets[side, street] = v.bets[fighter, street]


@inlined_rule
def _observe_cards(v: Record, seat: int, o: Record) -> None:
    o.street[v.street] = 1
    for side in range(2):
        o.hidden_cards[side] = size_of(v.hidden[seat ^ side])
        o.face_up_cards[side] = size_of(v.face_up[seat ^ side])
    for suit in range(SUITS):
        hidden, face_up = ranks_in_suit(v.hidden[seat], suit), ranks_in_suit(v.face_up[seat], suit)
        board, theirs = ranks_in_suit(v.shared, suit), ranks_in_suit(v.face_up[other(seat)], suit)
        for rank in range(RANKS):
            o.my_ranks[rank] += (hidden | face_up) >> rank & 1
            o.cards[suit, rank] = (
                (hidden >> rank & 1) * Place.MY_HIDDEN
                + (face_up >> rank & 1) * Place.MY_FACE_UP
                + (board >> rank & 1) * Place.BOARD
                + (theirs >> rank & 1) * Place.THEIR_FACE_UP
            )


@inlined_rule
def _observe_hands(v: Record, seat: int, o: Record) -> None:
    rival, own = other(seat), v.hidden[seat] | v.face_up[seat]
    mine = _size_up(cards_of(v, seat), Hand.MINE, o)
    theirs = _size_up(v.face_up[rival] | v.shared, Hand.THEY_SHOW, o)
    _size_up(v.face_up[seat] | v.shared, Hand.I_SHOW, o)
    o.category_lead = category_of(mine) - category_of(theirs)
    o.ahead = int(mine > theirs) - int(mine < theirs)
    o.overcards = count(ranks_in(v.face_up[rival] | v.shared) >> (main_rank(mine) + 1))
    o.top_card[MINE] = highest(ranks_in(own)) + 1
    o.top_card[THEIRS] = highest(ranks_in(v.face_up[rival])) + 1


@rule
def _size_up(cards: int, hand: int, o: Record) -> int:
    value, suited = hand_value(cards), longest_suit(cards)
    o.category[hand, category_of(value)] = 1
    o.main_rank[hand] = main_rank(value) + 1
    o.second_rank[hand] = second_rank(value) + 1
    o.suited[hand] = suited
    o.flush_draw[hand] = suited == HAND - 1
    o.straight_outs[hand] = straight_outs(cards)
    return value
