"""What a wrestler knows. In a pair, the observer comes first."""

import itertools

import numpy as np

from matclash_env.core.observation import Field, observation_type
from matclash_env.core.pile import MAX_DECK
from matclash_env.core.state import Array, Record, is_over, other
from matclash_env.games.mat_clash.rules.bout import tiebreak_winner
from matclash_env.games.mat_clash.rules.dealing import pile_of
from matclash_env.games.mat_clash.rules.mat import position_of
from matclash_env.games.mat_clash.rules.state import (
    CHANCES,
    DUAL_BOUTS,
    LANES,
    MAX_KINDS,
    POSITIONS,
    STANCE,
    Phase,
    Zone,
)
from matclash_env.jit.compiling import inlined_rule
from matclash_env.jit.intrinsics import put_counts, record_from

MINE, THEIRS = 0, 1
_USUAL_MOVE = 7
_USUAL_SCORE = _USUAL_MOVE * MAX_DECK
"""These two bound the scores, unless the deck's cards are bigger."""
_MAX_TEAM_SCORE = 6 * (DUAL_BOUTS + 1)
_DECLINED = 2 * CHANCES
_UNSEEN = 5


def _by_card(name: str, meaning: str, unit: int = 2) -> Field:
    return Field(name, meaning, (MAX_KINDS,), high=MAX_DECK, unit=unit)


_COUNTS = (
    _by_card("hand", "my cards, by kind"),
    _by_card("my_shown", "those of my cards that the opponent has seen"),
    _by_card("their_shown", "the cards that I know the opponent holds"),
    _by_card("my_played", "the cards that I have played in this bout"),
    _by_card("their_played", "the cards that the opponent has played in this bout"),
    _by_card("unseen", "the cards in the pile or hidden in the other hand", unit=4),
)
_DISCARDED = (
    _by_card("my_discarded", "the cards that I have discarded in this bout"),
    _by_card("their_discarded", "the cards that the opponent has discarded in this bout"),
)
_ATTACK = Field("attack", "the open card or unanswered threat, one-hot", (MAX_KINDS,))
_BOUT = (
    Field("my_attack", "that card is mine"),
    Field("my_move", "I decide now"),
    Field("phase", "one-hot: a turn, an answer, a follow-up", (3,)),
    Field("position", "one-hot: neutral, on top, on bottom", (len(POSITIONS),)),
    Field("score", "both scores", (2,), high=_USUAL_SCORE, unit=16),
    Field("lead", "my score less theirs", low=-_USUAL_SCORE, high=_USUAL_SCORE, unit=4),
    Field("ahead", "1 if ahead, -1 if behind, 0 if level", low=-1),
    Field("hand_sizes", "both hands' sizes", (2,), high=MAX_DECK, unit=8),
    Field("pile_size", "cards in the pile", high=MAX_DECK, unit=32),
    Field("draws_left", "both wrestlers' draws", (2,), high=MAX_DECK, unit=2),
    Field("passed", "a pass now ends the bout"),
    Field("pin_wait", "transitions still needed before a pin", high=MAX_DECK),
    Field("pin_banned", "each wrestler's ban on pinning after a stall", (2,)),
    Field("started", "I had the first turn"),
    Field(
        "their_declined",
        "they have: passed in neutral, on top, on bottom; let an open card stand; left their own open",
        (CHANCES,),
    ),
    Field("their_drawn_since", "cards they drew since each of those", (CHANCES,), high=MAX_DECK, unit=2),
    Field("my_declined", "the same chances, as I let them go by", (CHANCES,)),
    Field("my_drawn_since", "cards I drew since each of those", (CHANCES,), high=MAX_DECK, unit=2),
)
_FOLKSTYLE = (Field("transition_running", "who started the transition that is running", (2,)),)
_FREESTYLE = (
    Field("biggest_move", "each wrestler's biggest move that stood", (2,), high=_USUAL_MOVE, unit=4),
    Field("last_scorer", "who last got points that stood", (2,)),
    Field("wins_tie", "a level score would go to me"),
)
_DUAL = (
    Field("team_score", "both teams' points", (2,), high=_MAX_TEAM_SCORE, unit=16),
    Field("team_lead", "my team's points less theirs", low=-_MAX_TEAM_SCORE, high=_MAX_TEAM_SCORE, unit=8),
    Field("bout_number", "one-hot: the bout being wrestled", (DUAL_BOUTS + 1,)),
)
_DISCARDING = (
    Field("to_discard", "the cards that each wrestler must discard now", (2,), high=MAX_DECK),
    Field("next_phase", "one-hot: the phase that follows the discards", (3,)),
    Field("my_next_move", "I decide after the discards"),
)
_EXTRA_TURNS = (
    Field("loses_turn", "each wrestler's next turn will be skipped", (2,)),
    Field("plays_again", "each wrestler's next card will bring another turn", (2,)),
)
_PARTS = (_BOUT, _FOLKSTYLE, _FREESTYLE, _DUAL, _DISCARDING, _EXTRA_TURNS)
FIELDS = (*_COUNTS, *_DISCARDED, _ATTACK, *(field for part in _PARTS for field in part))

_BOUT_TYPE, _FOLKSTYLE_TYPE, _FREESTYLE_TYPE, _DUAL_TYPE, _DISCARDING_TYPE, _EXTRA_TURNS_TYPE = _TYPES = [
    observation_type(part, np.int16) for part in _PARTS
]
_BOUT_SIZE, _FOLKSTYLE_SIZE, _FREESTYLE_SIZE, _DUAL_SIZE, _DISCARDING_SIZE, _ = (
    t.itemsize // 2 for t in _TYPES
)


def write_observed_rows(r: Record) -> None:
    """The tables from which `observe` copies."""
    for seat in range(2):
        shown, played, discarded = (
            (zone + seat, zone + other(seat)) for zone in (Zone.SHOWN, Zone.PLAYED, Zone.DISCARDED)
        )
        r.observed_rows[seat] = r.kinds * np.array([Zone.HAND + seat, *shown, *played, Zone.LIVE, *discarded])
    r.stances = [
        (mine, moves, *(phase == each for each in range(Phase.DISCARD)), *(position == p for p in POSITIONS))
        for phase, position, mine, moves in itertools.product(Phase, POSITIONS, (0, 1), (0, 1))
    ]


def observed(r: Record) -> dict[str, list[int]]:
    """The rows of each field that `observe` writes under these rules."""
    kinds = list(range(r.kinds))
    shown = {
        _FOLKSTYLE: not r.freestyle,
        _FREESTYLE: r.freestyle,
        _DUAL: r.dual,
        _DISCARDED + _DISCARDING: r.has_discards,
        _EXTRA_TURNS: r.has_extra_turns,
    }
    return (
        {field.name: kinds for field in _COUNTS + _DISCARDED}
        | {_ATTACK.name: [card for card in kinds if r.cards[card].is_attack]}
        | {field.name: [] for part, is_shown in shown.items() if not is_shown for field in part}
    )


@inlined_rule
def observe(s: Record, r: Record, seat: int, out: Array) -> None:
    b, rival = s.bout, other(seat)
    place = _observe_cards(b, r, seat, out)
    _observe_bout(s, r, seat, out, place)
    place += _BOUT_SIZE
    if r.freestyle:
        tie = record_from(out, place, _FREESTYLE_TYPE)
        _put_pair(tie.biggest_move, b.biggest_move, seat)
        tie.last_scorer[MINE], tie.last_scorer[THEIRS] = b.last_scorer == seat, b.last_scorer == rival
        tie.wins_tie = tiebreak_winner(b) == seat
        place += _FREESTYLE_SIZE
    else:
        running = record_from(out, place, _FOLKSTYLE_TYPE).transition_running
        running[MINE], running[THEIRS] = b.transition_by == seat, b.transition_by == rival
        place += _FOLKSTYLE_SIZE
    if r.dual:
        dual, number = record_from(out, place, _DUAL_TYPE), max(s.bouts_done - is_over(s), 0)
        _put_pair(dual.team_score, s.team_score, seat)
        dual.team_lead = s.team_score[seat] - s.team_score[rival]
        for bout in range(DUAL_BOUTS + 1):
            dual.bout_number[bout] = bout == number
        place += _DUAL_SIZE
    if r.has_discards:
        due, discarding = record_from(out, place, _DISCARDING_TYPE), b.phase == Phase.DISCARD
        _put_pair(due.to_discard, b.to_discard, seat)
        for phase in range(Phase.DISCARD):
            due.next_phase[phase] = discarding & (b.next_phase == phase)
        due.my_next_move = discarding & (b.next_seat == seat)
        place += _DISCARDING_SIZE
    if r.has_extra_turns:
        turns = record_from(out, place, _EXTRA_TURNS_TYPE)
        _put_pair(turns.loses_turn, b.loses_turn, seat)
        _put_pair(turns.plays_again, b.plays_again, seat)


@inlined_rule
def _put_pair(pair: Array, by_seat: Array, seat: int) -> None:
    pair[MINE], pair[THEIRS] = by_seat[seat], by_seat[other(seat)]


@inlined_rule
def _observe_cards(b: Record, r: Record, seat: int, out: Array) -> int:
    """Returns how many entries they fill.

    Each copy is LANES wide, and the next overwrites what it spills. A deck with more kinds than that
    has the ends of its fields copied first.
    """
    if r.kinds > LANES:
        _copy_rows(b, r, seat, out, LANES)
    _copy_rows(b, r, seat, out, 0)
    attack = (8 if r.has_discards else 6) * r.kinds
    put_counts(out, attack, r.one_hot, (b.attack * MAX_KINDS,), LANES)
    if r.attacks > LANES:
        put_counts(out, attack + LANES, r.one_hot, (b.attack * MAX_KINDS + LANES,), LANES)
    return int(attack + r.attacks)


@inlined_rule
def _copy_rows(b: Record, r: Record, seat: int, out: Array, first: int) -> None:
    kinds, starts = r.kinds, r.observed_rows[seat]
    for row in range(_UNSEEN):
        put_counts(out, first + row * kinds, b.counts, (first + starts[row],), LANES)
    live_less_seen = first + starts[_UNSEEN], first + starts[0], first + starts[2]
    put_counts(out, first + _UNSEEN * kinds, b.counts, live_less_seen, LANES)
    if r.has_discards:
        for row in range(_UNSEEN + 1, 8):
            put_counts(out, first + row * kinds, b.counts, (first + starts[row],), LANES)


@inlined_rule
def _observe_bout(s: Record, r: Record, seat: int, out: Array, place: int) -> None:
    b, rival, o = s.bout, other(seat), record_from(out, place, _BOUT_TYPE)
    moves = (s.to_move == seat) & (not is_over(s))
    stance = 4 * (3 * b.phase + position_of(b.top, seat)) + 2 * (b.attacker == seat) + moves
    put_counts(out, place, r.stances, (stance * STANCE,), STANCE)
    _put_pair(o.score, b.score, seat)
    _put_pair(o.hand_sizes, b.hand_size, seat)
    _put_pair(o.draws_left, b.draws_left, seat)
    _put_pair(o.pin_banned, b.pin_banned, seat)
    lead = b.score[seat] - b.score[rival]
    o.lead, o.ahead = lead, (lead > 0) - (lead < 0)
    o.pile_size = pile_of(b, r).count
    o.passed = b.passes == 1
    o.pin_wait = max(r.pin_after - b.transitions, 0)
    o.started = b.first == seat
    # Each of these fills two fields.
    put_counts(o.their_declined, 0, b.declined, (rival * _DECLINED,), _DECLINED)
    put_counts(o.my_declined, 0, b.declined, (seat * _DECLINED,), _DECLINED)
