"""What a player knows. In a pair, the observer comes first."""

from dataclasses import replace

import numpy as np

from matclash_env.core.observation import Field, Layout, observation_type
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
from matclash_env.games.scuffle.rules.scoring import position_of
from matclash_env.games.scuffle.rules.state import (
    MAX_HAND,
    MAX_PERIOD_TURNS,
    MAX_SCORE,
    OVERTIME,
    ROW_SIZE,
    SIDES,
    TECH_FALL_LEAD,
    USUAL_HAND,
    Phase,
    Zone,
)
from matclash_env.jit.compiling import inlined_rule, rule
from matclash_env.jit.intrinsics import BLOCK, copy_block, dirty_scratch, record_from
from matclash_env.jit.vectors import WORD, count_items, scatter_by_seat, subtract_blocks, sum_rows

MINE, THEIRS = 0, 1
_MAX_LEAD = TECH_FALL_LEAD + MAX_POINTS
_PARTS = 256
_LANE = 16

_HAND, _THEIR_KNOWN, _UNSEEN, _DISCARDS = range(4)
_BY_CARD = (
    Field("hand", "my cards, by kind", (MAX_KINDS,), high=USUAL_HAND),
    Field("their_known", "their cards that were shown, or counted out", (MAX_KINDS,), high=USUAL_HAND),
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
    Field("hand_sizes", "both hands' sizes", (2,), high=USUAL_HAND, unit=8),
    Field("pile_size", "cards in the pile", high=MAX_DECK, unit=64),
    Field("attack_defence", "one-hot: the colour that stops the pending attack", (COLOURS,)),
    Field("attack_points", "its points", high=MAX_POINTS, unit=2),
    Field("attack_falls", "it is a fall"),
    Field("attack_after", "one-hot: where it would leave the attacker", (POSITIONS,)),
    Field("infractions", "those charged to each player, by chart", (2, CHARTS), high=MAX_DECK, unit=2),
    Field("next_points", "what one more would cost each, by chart", (2, CHARTS), high=MAX_POINTS, unit=2),
    Field("next_disqualifies", "one more would disqualify each, by chart", (2, CHARTS)),
    Field("let_score", "the colours that each has not defended with since the deal", (2, COLOURS)),
    Field(
        "drawn_since", "cards drawn since each of those, up to a hand", (2, COLOURS), high=USUAL_HAND, unit=8
    ),
    Field("discard_run", "turns running that each has discarded, up to 7", (2,), high=USUAL_HAND, unit=4),
    Field("my_colours", "my action cards, by colour", (COLOURS,), high=USUAL_HAND),
    Field("my_known_colours", "those that the opponent knows", (COLOURS,), high=USUAL_HAND, unit=2),
    Field(
        "their_colours",
        "their action cards, as expected from the count, in 256ths",
        (COLOURS,),
        high=USUAL_HAND * _PARTS,
        unit=_PARTS,
    ),
    Field("my_attacks", "my scoring cards, by position and colour", (POSITIONS, COLOURS), high=USUAL_HAND),
    Field("set_up", "those whose colour is in my row, by position", (POSITIONS,), high=USUAL_HAND),
    Field("threats", "those that I can play now, by defend colour", (COLOURS,), high=USUAL_HAND),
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
_POSITION_SLICES = Layout(_POSITION, {}).slices
_COUNTS = len(_BY_CARD)


def observed(r: Record) -> dict[str, range]:
    left_out = () if r.has_abilities else (*_PENDING, *_MORE_BY_CARD)
    return dict.fromkeys(BY_CARD, range(r.kinds)) | {field.name: range(0) for field in left_out}


def bounded_fields(r: Record) -> tuple[Field, ...]:
    """What counts the cards of a hand may pass seven, by the option or by abilities."""
    counts = {"hand", "their_known", "hand_sizes", "my_attacks", "set_up", "threats"}
    counts |= {"my_colours", "my_known_colours", "their_colours"}
    dealt = max(int(r.hand_size), USUAL_HAND)
    most = dict.fromkeys(counts, MAX_HAND if r.has_abilities else dealt) | {"drawn_since": dealt}
    return tuple(
        replace(f, high=f.high // USUAL_HAND * most[f.name]) if f.name in most else f for f in FIELDS
    )


def write_attack_totals(r: Record, card: int) -> None:
    """What a scoring card adds to the last BLOCK entries, by its player's position and row."""
    colour, defence = int(r.colour[card]), int(r.defence[card])
    my_attacks, set_up, threats = (
        _POSITION_SLICES[name].start - (_POSITION_SIZE - BLOCK)
        for name in ("my_attacks", "set_up", "threats")
    )
    is_laid = np.arange(1 << COLOURS) >> colour & 1
    for now in range(POSITIONS):
        position = now if r.position[card] == ANY else int(r.position[card])
        totals = r.attack_totals[now, :, card]
        totals[:, my_attacks + position * COLOURS + colour] = 1
        totals[:, set_up + position] = is_laid
        totals[:, threats + defence] = is_laid * (position == now)


def _order_of_sides(seat: int) -> list[int]:
    """For each entry before the attack totals: the one of the state's `sides` that it shows, or -1."""
    order, sides = np.full(_POSITION_SIZE, -1), np.arange(SIDES.itemsize // 2, dtype=np.int16).view(SIDES)[0]
    for name in SIDES.names or ():
        order[_POSITION_SLICES[name]] = sides[name][[seat, other(seat)]].ravel()
    return list(order[: _POSITION_SIZE - BLOCK + 1])


_copy_sides = scatter_by_seat([_order_of_sides(seat) for seat in range(2)])


@inlined_rule
def observe(s: Record, r: Record, seat: int, out: Array) -> None:
    rival, start, now = other(seat) & 1, _COUNTS * r.kinds, position_of(s, seat)
    hand, known = dirty_scratch(MAX_KINDS, np.int16), dirty_scratch(MAX_KINDS, np.int16)
    _count_cards(s, r, seat, hand, known, out)
    totals, last = r.attack_totals[now, np.uint8(s.row_colours[seat])], start + _POSITION_SIZE - BLOCK
    sum_rows(out, last, totals, s.hand[seat], s.hand_size[seat], USUAL_HAND)
    _copy_sides(s.sides, seat, out, start)  # The fields below start from its zeros.
    o, lead = record_from(out, start, _POSITION_TYPE), s.score[seat] - s.score[rival]
    o.my_move = (s.to_move == seat) & (not is_over(s))
    o.phase[s.phase & 3] = s.phase != Phase.DISCARD
    o.period[np.uint8(s.period - 1)] = 1
    o.dealer = s.dealer == seat
    o.position[now] = 1
    o.lead = lead
    o.ahead[np.uint8(1 + (lead < 0) - (lead > 0))] = 1
    o.score[MINE], o.score[THEIRS] = s.score[seat], s.score[rival]
    o.hand_sizes[MINE], o.hand_sizes[THEIRS] = s.hand_size[seat], s.hand_size[rival]
    o.turns_left = r.period_turns - s.turns if s.turns < r.period_turns else 0
    o.pile_size = s.pile.count
    _observe_colours(s, r, seat, hand, known, o)
    if s.attack != NO_CARD:
        _observe_attack(s, r, o)
    if r.has_abilities:
        _observe_abilities(s, r, seat, out[start + _POSITION_SIZE :])


@inlined_rule
def _count_cards(s: Record, r: Record, seat: int, hand: Array, known: Array, out: Array) -> None:
    kinds, rival, first = r.kinds, other(seat) & 1, 0
    while first < kinds:
        count_items(hand, first, s.hand[seat], s.hand_size[seat], USUAL_HAND)
        count_items(known, first, s.hand[rival], s.known[rival], 0)
        first += WORD
    # Backwards, so that what a field's last block spills into the next field is overwritten.
    first, last = (kinds - 1) & -BLOCK, kinds - BLOCK if kinds > BLOCK else 0
    while first >= 0:
        copy_block(hand, first, out, _HAND * kinds + first)
        copy_block(known, first, out, _THEIR_KNOWN * kinds + first)
        subtract_blocks(out, _UNSEEN * kinds + first, s.counts, hand, known, first)
        start = first if first < last else last  # To read past the discards would wait on memory.
        copy_block(s.counts, Zone.DISCARDS * kinds + start, out, _DISCARDS * kinds + start)
        first -= BLOCK


@inlined_rule
def _observe_colours(s: Record, r: Record, seat: int, hand: Array, known: Array, o: Record) -> None:
    """Totals that follow from the counts, but that a small network is slow to work out."""
    hidden = s.hand_size[other(seat) & 1] - s.known[other(seat) & 1]
    share_held = _PARTS * hidden / max(hidden + s.pile.count, 1)
    # Each is summed in one integer, a lane to a colour: to read `o` back would wait on memory.
    mine = my_known = theirs = 0
    for place in range(r.action_kinds):
        card = r.action_cards[place]
        unseen, lane = s.counts[card] - hand[card] - known[card], _LANE * r.colour[card]
        mine += hand[card] << lane
        theirs += (_PARTS * known[card] + int(share_held * unseen)) << lane
    for place in range(s.known[seat]):
        card = s.hand[seat, place]
        my_known += int(r.card_type[card] == CardType.ACTION) << _LANE * r.colour[card]
    for colour in range(COLOURS):
        o.my_colours[colour] = mine >> _LANE * colour
        o.my_known_colours[colour] = my_known >> _LANE * colour
        o.their_colours[colour] = theirs >> _LANE * colour


@inlined_rule
def _observe_attack(s: Record, r: Record, o: Record) -> None:
    card = s.attack
    o.attack_defence[r.defence[card]] = 1
    o.attack_points = max(r.points[card], 0)
    o.attack_falls = r.points[card] == WINS
    o.attack_after[position_of(s, other(s.up_next & 1)) if r.after[card] == UNCHANGED else r.after[card]] = 1


@rule
def _observe_abilities(s: Record, r: Record, seat: int, out: Array) -> None:
    o, known = record_from(out, 0, _PENDING_TYPE), dirty_scratch(MAX_KINDS, np.int16)
    o.discarding = s.phase == Phase.DISCARD
    o.up_next = (s.phase == Phase.DISCARD) & (s.up_next == seat)
    for side in range(2):
        player = seat ^ side
        o.to_discard[side] = s.to_discard[player]
        o.plays_again[side] = s.plays_again == player
        o.loses_turn[side] = s.loses_turn[player]
    for first in range(0, r.kinds, WORD):
        count_items(known, first, s.hand[seat], s.known[seat], 0)
    for card in range(r.kinds):
        out[_PENDING_SIZE + card] = known[card]
    for card in range(r.kinds):
        out[_PENDING_SIZE + r.kinds + card] = 0
    if s.attack != NO_CARD:
        out[_PENDING_SIZE + r.kinds + s.attack] = 1
