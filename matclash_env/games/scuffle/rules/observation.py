"""What a player knows. In a pair, the observer comes first."""

from dataclasses import replace

import numpy as np

from matclash_env.core.observation import Field, observation_type
from matclash_env.core.pile import MAX_DECK
from matclash_env.core.state import Array, Record, is_over, other
from matclash_env.games.scuffle.rules.cards import (
    ANY,
    CHARTS,
    COLOURS,
    MAX_KINDS,
    MAX_POINTS,
    NO_CARD,
    POSITIONS,
    UNCHANGED,
    WINS,
    CardType,
)
from matclash_env.games.scuffle.rules.scoring import position_of, sanction
from matclash_env.games.scuffle.rules.state import (
    HAND_SIZE,
    MAX_HAND,
    MAX_PERIOD_TURNS,
    MAX_SCORE,
    OVERTIME,
    ROW_SIZE,
    TECH_FALL_LEAD,
    Phase,
)
from matclash_env.jit.compiling import inlined_rule, rule
from matclash_env.jit.intrinsics import BLOCK, copy_block, record_at, scratch

MINE, THEIRS = 0, 1
_MAX_LEAD = TECH_FALL_LEAD + MAX_POINTS
_PARTS = 256
_NO_ATTACK = POSITIONS * COLOURS * COLOURS
_GROUPS = _NO_ATTACK + 1

_HAND, _THEIR_KNOWN, _UNSEEN, _DISCARDS = range(4)
_BY_CARD = (
    Field("hand", "my cards, by kind", (MAX_KINDS,), high=HAND_SIZE),
    Field("their_known", "their cards that were shown, or counted out", (MAX_KINDS,), high=HAND_SIZE),
    Field("unseen", "the cards in the pile or hidden in the other hand", (MAX_KINDS,), high=MAX_DECK, unit=8),
    Field("discards", "the discard pile", (MAX_KINDS,), high=MAX_DECK, unit=8),
)
_POSITION = (
    Field("my_move", "I decide now"),
    Field("phase", "one-hot: laying, the choice of position, a turn, a defence", (int(Phase.DISCARD),)),
    Field("period", "one-hot: periods 1 to 3, overtime", (OVERTIME,)),
    Field("dealer", "I dealt this period"),
    Field("position", "one-hot: my position", (POSITIONS,)),
    Field("lead", "my score less theirs", low=-_MAX_LEAD, high=_MAX_LEAD, unit=4),
    Field("ahead", "one-hot: ahead, level, behind", (3,)),
    Field("score", "both scores", (2,), high=MAX_SCORE, unit=16),
    Field("turns_left", "turns left on the house clock", high=MAX_PERIOD_TURNS, unit=64),
    Field("rows", "both activity rows, by colour", (2, COLOURS), high=ROW_SIZE),
    Field("hand_sizes", "both hands' sizes", (2,), high=HAND_SIZE, unit=8),
    Field("pile_size", "cards in the pile", high=MAX_DECK, unit=64),
    Field("attack_defence", "one-hot: the colour that stops the pending attack", (COLOURS,)),
    Field("attack_points", "its points", high=MAX_POINTS, unit=2),
    Field("attack_falls", "it is a fall"),
    Field("attack_after", "one-hot: where it would leave the attacker", (POSITIONS,)),
    Field("infractions", "those charged to each player, by chart", (2, CHARTS), high=MAX_DECK, unit=2),
    Field("next_points", "what one more would cost each, by chart", (2, CHARTS), high=MAX_POINTS, unit=2),
    Field("next_disqualifies", "one more would disqualify each, by chart", (2, CHARTS)),
    Field("let_score", "the colours that each has not defended with since the deal", (2, COLOURS)),
    Field("drawn_since", "cards drawn since each of those, up to 7", (2, COLOURS), high=HAND_SIZE, unit=8),
    Field("discard_run", "turns running that each has discarded, up to 7", (2,), high=HAND_SIZE, unit=4),
    Field("my_colours", "my action cards, by colour", (COLOURS,), high=HAND_SIZE),
    Field("my_known_colours", "those that the opponent knows", (COLOURS,), high=HAND_SIZE, unit=2),
    Field(
        "their_colours",
        "their action cards, as expected from the count, in 256ths",
        (COLOURS,),
        high=HAND_SIZE * _PARTS,
        unit=_PARTS,
    ),
    Field("my_attacks", "my scoring cards, by position and colour", (POSITIONS, COLOURS), high=HAND_SIZE),
    Field("set_up", "those whose colour is in my row, by position", (POSITIONS,), high=HAND_SIZE),
    Field("threats", "those that I can play now, by defend colour", (COLOURS,), high=HAND_SIZE),
)
# Only a deck with abilities shows the rest.
_PENDING = (
    Field("discarding", "the phase is that of the discards that an ability asks for"),
    Field("to_discard", "how many cards each has yet to discard", (2,), high=MAX_HAND, unit=2),
    Field("up_next", "after the discards, I am due to defend or to take a turn"),
    Field("plays_again", "each will get the next turn by an ability", (2,)),
    Field("loses_turn", "each will lose their next turn", (2,)),
)
_MORE_BY_CARD = (
    Field("my_known", "my cards that the opponent knows", (MAX_KINDS,), high=MAX_HAND),
    Field("attack_card", "one-hot: the pending attack", (MAX_KINDS,)),
)
FIELDS = (*_BY_CARD, *_POSITION, *_PENDING, *_MORE_BY_CARD)
BY_CARD = tuple(field.name for field in (*_BY_CARD, *_MORE_BY_CARD))
BY_COLOUR = (
    *("rows", "attack_defence", "let_score", "drawn_since", "my_attacks", "threats"),
    *("my_colours", "my_known_colours", "their_colours"),
)
"""The fields whose last axis runs over the colours."""


_POSITION_TYPE, _PENDING_TYPE = (observation_type(fields, np.int16) for fields in (_POSITION, _PENDING))
_POSITION_SIZE, _PENDING_SIZE = _POSITION_TYPE.itemsize // 2, _PENDING_TYPE.itemsize // 2
_COUNTS = len(_BY_CARD)


def observed(r: Record) -> dict[str, range]:
    left_out = () if r.has_abilities else (*_PENDING, *_MORE_BY_CARD)
    return dict.fromkeys(BY_CARD, range(r.kinds)) | {field.name: range(0) for field in left_out}


def bounded_fields(r: Record) -> tuple[Field, ...]:
    """With abilities, what counts the cards of a hand may pass seven."""
    counts = {"hand", "their_known", "hand_sizes", "my_attacks", "set_up", "threats"}
    counts |= {"my_colours", "my_known_colours", "their_colours"}
    return tuple(
        replace(f, high=f.high // HAND_SIZE * MAX_HAND) if r.has_abilities and f.name in counts else f
        for f in FIELDS
    )


def attack_group(r: Record, card: int, now: int) -> int:
    """Scoring cards are summed up by position and both colours. One for any position counts for this one."""
    if r.card_type[card] != CardType.SCORING:
        return _NO_ATTACK
    position = now if r.position[card] == ANY else int(r.position[card])
    return (position * COLOURS + int(r.colour[card])) * COLOURS + int(r.defence[card])


@inlined_rule
def observe(s: Record, r: Record, seat: int, out: Array) -> None:
    kinds, rival = r.kinds, other(seat) & 1
    for place in range(len(out)):
        out[place] = 0
    # A block that runs past the last kind writes zeros, before anything else goes there.
    for card in range(0, kinds, BLOCK):
        copy_block(s.face_down, card, out, _UNSEEN * kinds + card)
    for card in range(0, kinds, BLOCK):
        copy_block(s.discards, card, out, _DISCARDS * kinds + card)
    o = record_at(out[_COUNTS * kinds :], _POSITION_TYPE)
    _observe_my_hand(s, r, seat, out, o)
    if s.known[0] | s.known[1]:
        _observe_known_cards(s, r, seat, out, o)
    _observe_colours(s, r, rival, out, o)
    for side in range(2):
        _observe_player(s, r, seat ^ side, side, o)
    if s.attack != NO_CARD:
        _observe_attack(s, r, o)
    lead = s.score[seat] - s.score[rival]
    o.my_move = (s.to_move == seat) & (not is_over(s))
    for phase in range(Phase.DISCARD):
        o.phase[phase] = s.phase == phase
    o.period[np.uint8(s.period - 1)] = 1
    o.dealer = s.dealer == seat
    o.position[position_of(s, seat)] = 1
    o.lead = lead
    o.ahead[0], o.ahead[1], o.ahead[2] = lead > 0, lead == 0, lead < 0
    o.turns_left = max(r.period_turns - s.turns, 0)
    o.pile_size = s.pile.count
    if r.has_abilities:
        _observe_abilities(s, r, seat, out[_COUNTS * kinds + _POSITION_SIZE :])


@inlined_rule
def _observe_player(s: Record, r: Record, player: int, side: int, o: Record) -> None:
    o.score[side] = s.score[player]
    o.hand_sizes[side] = s.hand_size[player]
    o.discard_run[side] = s.discard_run[player]
    for colour in range(COLOURS):
        o.rows[side, colour] = s.row_colours[player, colour]
        o.let_score[side, colour] = s.let_score[player, colour]
        o.drawn_since[side, colour] = s.drawn_since[player, colour]
    for chart in range(CHARTS):
        points = sanction(r, chart, s.infractions[player, chart])
        o.infractions[side, chart] = s.infractions[player, chart]
        o.next_points[side, chart] = max(points, 0)
        o.next_disqualifies[side, chart] = points == WINS


@inlined_rule
def _observe_my_hand(s: Record, r: Record, seat: int, out: Array, o: Record) -> None:
    """With totals that follow from the counts, but that a small network is slow to work out."""
    now, unseen, groups = position_of(s, seat), _UNSEEN * r.kinds, scratch(_GROUPS, np.int8)
    for place in range(s.hand_size[seat]):
        card = s.hand[seat, place]
        out[card] += 1
        out[unseen + card] -= 1
        groups[r.attack_group[now, card]] += 1
    laid = s.row_colours[seat, 0] > 0, s.row_colours[seat, 1] > 0, s.row_colours[seat, 2] > 0
    for position in range(POSITIONS):
        set_up = 0
        for colour in range(COLOURS):
            first = (position * COLOURS + colour) * COLOURS
            held = groups[first] + groups[first + 1] + groups[first + 2]
            o.my_attacks[position, colour] = held
            set_up += held * laid[colour]
        o.set_up[position] = set_up
    for defence in range(COLOURS):
        threats = 0
        for colour in range(COLOURS):
            threats += groups[(now * COLOURS + colour) * COLOURS + defence] * laid[colour]
        o.threats[defence] = threats


@inlined_rule
def _observe_known_cards(s: Record, r: Record, seat: int, out: Array, o: Record) -> None:
    for place in range(s.known[seat]):
        card = s.hand[seat, place]
        o.my_known_colours[r.colour[card]] += r.card_type[card] == CardType.ACTION
    for place in range(s.known[other(seat)]):
        card = s.hand[other(seat), place]
        out[_THEIR_KNOWN * r.kinds + card] += 1
        out[_UNSEEN * r.kinds + card] -= 1


@inlined_rule
def _observe_colours(s: Record, r: Record, rival: int, out: Array, o: Record) -> None:
    kinds, hidden = r.kinds, s.hand_size[rival] - s.known[rival]
    share_held = _PARTS * hidden / max(hidden + s.pile.count, 1)
    for place in range(r.kinds_of_type[CardType.ACTION]):
        card = r.of_type[CardType.ACTION, place]
        known, unseen, colour = out[_THEIR_KNOWN * kinds + card], out[_UNSEEN * kinds + card], r.colour[card]
        o.my_colours[colour] += out[card]
        o.their_colours[colour] += _PARTS * known + int(share_held * unseen)


@inlined_rule
def _observe_attack(s: Record, r: Record, o: Record) -> None:
    card = s.attack
    o.attack_defence[r.defence[card]] = 1
    o.attack_points = max(r.points[card], 0)
    o.attack_falls = r.points[card] == WINS
    o.attack_after[position_of(s, other(s.up_next & 1)) if r.after[card] == UNCHANGED else r.after[card]] = 1


@rule
def _observe_abilities(s: Record, r: Record, seat: int, out: Array) -> None:
    o = record_at(out, _PENDING_TYPE)
    o.discarding = s.phase == Phase.DISCARD
    o.up_next = (s.phase == Phase.DISCARD) & (s.up_next == seat)
    for side in range(2):
        player = seat ^ side
        o.to_discard[side] = s.to_discard[player]
        o.plays_again[side] = s.plays_again == player
        o.loses_turn[side] = s.loses_turn[player]
    for place in range(s.known[seat]):
        out[_PENDING_SIZE + s.hand[seat, place]] += 1
    if s.attack != NO_CARD:
        out[_PENDING_SIZE + r.kinds + s.attack] = 1
