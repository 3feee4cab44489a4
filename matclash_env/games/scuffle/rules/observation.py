"""What a player knows. In a pair, the observer comes first."""

from matclash_env.core.observation import Field
from matclash_env.core.pile import MAX_DECK
from matclash_env.core.state import Record, is_over, other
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
from matclash_env.games.scuffle.rules.match import position_of, sanction
from matclash_env.games.scuffle.rules.state import (
    HAND_SIZE,
    MAX_PERIOD_TURNS,
    MAX_SCORE,
    OVERTIME,
    ROW_SIZE,
    TECH_FALL_LEAD,
    Phase,
)
from matclash_env.jit.compiling import inlined_rule
from matclash_env.jit.intrinsics import add_counts

MINE, THEIRS = 0, 1
_MAX_LEAD = TECH_FALL_LEAD + MAX_POINTS
_PARTS = 256
_KINDS_AT_ONCE = 16

_BY_CARD = (
    Field("hand", "my cards, by kind", (MAX_KINDS,), high=HAND_SIZE),
    Field(
        "their_known", "their cards that I counted out when the pile ran dry", (MAX_KINDS,), high=HAND_SIZE
    ),
    Field("unseen", "the cards in the pile or hidden in the other hand", (MAX_KINDS,), high=MAX_DECK, unit=8),
    Field("discards", "the discard pile", (MAX_KINDS,), high=MAX_DECK, unit=8),
)
FIELDS = (
    *_BY_CARD,
    Field("my_move", "I decide now"),
    Field("phase", "one-hot: laying, the choice of position, a turn, a defence", (len(Phase),)),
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
    Field("my_known_colours", "those that the opponent counted out", (COLOURS,), high=HAND_SIZE, unit=2),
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
BY_CARD = tuple(field.name for field in _BY_CARD)
BY_COLOUR = (
    *("rows", "attack_defence", "let_score", "drawn_since", "my_attacks", "threats"),
    *("my_colours", "my_known_colours", "their_colours"),
)
"""The fields whose last axis runs over the colours."""


def observed(kinds: int) -> dict[str, range]:
    return dict.fromkeys(BY_CARD, range(kinds))


@inlined_rule
def observe(s: Record, r: Record, seat: int, o: Record) -> None:
    _count_cards(s, r, seat, o)
    _observe_player(s, r, seat, MINE, o)
    _observe_player(s, r, other(seat), THEIRS, o)
    _sum_up_hands(s, r, seat, o)
    if s.attack != NO_CARD:
        _observe_attack(s, r, o)
    lead = s.score[seat] - s.score[other(seat)]
    o.my_move = (s.to_move == seat) & (not is_over(s))
    o.phase[s.phase] = 1
    o.period[s.period - 1] = 1
    o.dealer = s.dealer == seat
    o.position[position_of(s, seat)] = 1
    o.lead = lead
    o.ahead[1 - min(max(lead, -1), 1)] = 1
    o.turns_left = max(r.period_turns - s.turns, 0)
    o.pile_size = s.pile.count


@inlined_rule
def _observe_player(s: Record, r: Record, player: int, side: int, o: Record) -> None:
    o.score[side] = s.score[player]
    o.hand_sizes[side] = s.hand_size[player]
    o.discard_run[side] = min(s.discard_run[player], HAND_SIZE)
    for place in range(ROW_SIZE):
        card, is_laid = s.row[player, place], place < s.row_size[player]
        o.rows[side, r.colour[card]] += is_laid
        o.unseen[card] -= is_laid
    for colour in range(COLOURS):
        o.let_score[side, colour] = s.let_score[player, colour]
        o.drawn_since[side, colour] = s.drawn_since[player, colour]
    for chart in range(CHARTS):
        points = sanction(r, chart, s.infractions[player, chart])
        o.infractions[side, chart] = s.infractions[player, chart]
        o.next_points[side, chart] = max(points, 0)
        o.next_disqualifies[side, chart] = points == WINS


@inlined_rule
def _count_cards(s: Record, r: Record, seat: int, o: Record) -> None:
    rival = other(seat)
    for first in range(0, r.kinds, _KINDS_AT_ONCE):
        add_counts(o.discards, s.discards, 1, _KINDS_AT_ONCE, first)
        add_counts(o.unseen, r.deck, 1, _KINDS_AT_ONCE, first)
        add_counts(o.unseen, s.discards, -1, _KINDS_AT_ONCE, first)
        add_counts(o.unseen, s.board[0], -1, _KINDS_AT_ONCE, first)
        add_counts(o.unseen, s.board[1], -1, _KINDS_AT_ONCE, first)
    for place in range(s.hand_size[seat]):
        o.hand[s.hand[seat, place]] += 1
        o.unseen[s.hand[seat, place]] -= 1
    for place in range(s.known[rival]):
        o.their_known[s.hand[rival, place]] += 1
        o.unseen[s.hand[rival, place]] -= 1
    if s.attack != NO_CARD:
        o.unseen[s.attack] -= 1
        o.unseen[s.under_attack] -= 1


@inlined_rule
def _sum_up_hands(s: Record, r: Record, seat: int, o: Record) -> None:
    """Totals that follow from the counts, but that a small network is slow to work out."""
    rival, now = other(seat), position_of(s, seat)
    hidden = s.hand_size[rival] - s.known[rival]
    share_held = _PARTS * hidden / max(hidden + s.pile.count, 1)
    for card in r.action_cards[: r.action_kinds]:
        o.my_colours[r.colour[card]] += o.hand[card]
        o.their_colours[r.colour[card]] += _PARTS * o.their_known[card] + int(share_held * o.unseen[card])
    for card in s.hand[seat, : s.known[seat]]:
        o.my_known_colours[r.colour[card]] += r.card_type[card] == CardType.ACTION
    for card in s.hand[seat, : s.hand_size[seat]]:
        scores = r.card_type[card] == CardType.SCORING
        position = now if r.position[card] == ANY else r.position[card]
        set_up = scores & (o.rows[MINE, r.colour[card]] > 0)
        o.my_attacks[position, r.colour[card]] += scores
        o.set_up[position] += set_up
        o.threats[r.defence[card]] += set_up & (position == now)


@inlined_rule
def _observe_attack(s: Record, r: Record, o: Record) -> None:
    card = s.attack
    o.attack_defence[r.defence[card]] = 1
    o.attack_points = max(r.points[card], 0)
    o.attack_falls = r.points[card] == WINS
    o.attack_after[position_of(s, other(s.to_move)) if r.after[card] == UNCHANGED else r.after[card]] = 1
