"""What a player knows. In a pair, the observer comes first."""

from dataclasses import replace
from typing import Any

import numpy as np

from matclash_env.cards.wrestling import MAX_BONUS, OVERTIME
from matclash_env.core.observation import MINE, THEIRS, VECTOR, Field, padded, put_pair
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
    EMPTY,
    MAX_HAND,
    MAX_PERIOD_TURNS,
    MAX_SCORE,
    ROW_SIZE,
    TECH_FALL_LEAD,
    TOTAL_WORDS,
    TOTALS,
    USUAL_HAND,
    Phase,
    Place,
)
from matclash_env.jit.compiling import inlined_rule, rule
from matclash_env.jit.intrinsics import record_from, scratch
from matclash_env.wrestling.pending import BONUSES, TO_DRAW, USES, observe_shared

_MAX_LEAD = TECH_FALL_LEAD + MAX_POINTS
_PARTS = 256


def _of_hand(name: str, meaning: str, shape: tuple[int, ...], parts: int = 1, **more: Any) -> Field:
    """A field that counts the cards of a hand, which the option or abilities may take past its usual size."""
    return Field(
        name, meaning, shape, high=USUAL_HAND * parts, high_for=lambda r: _most_cards(r) * parts, **more
    )


def _most_cards(r: Record) -> int:
    return MAX_HAND if r.has_abilities else int(r.hand_size)


def _most_points(r: Record) -> int:
    return MAX_POINTS + 2 * MAX_BONUS if r.has_bonuses else MAX_POINTS


def _with_abilities(*fields: Field) -> list[Field]:
    return [replace(field, when=lambda r: r.has_abilities) for field in fields]


FIELDS = (
    _of_hand("hand", "my cards, by kind", (EMPTY + VECTOR,), by_card=True),
    _of_hand("their_known", "their cards that were shown, or counted out", (MAX_KINDS,), by_card=True),
    Field(
        "unseen",
        "the cards in the pile or hidden in the other hand",
        (MAX_KINDS,),
        high=MAX_DECK,
        unit=8,
        by_card=True,
    ),
    Field("discards", "the discard pile", (MAX_KINDS,), high=MAX_DECK, unit=8, by_card=True),
    Field("my_move", "I decide now"),
    Field("phase", "one-hot: laying, the choice of position, a turn, a defence", (int(Phase.DISCARD),)),
    Field("period", "one-hot: periods 1 to 3, overtime", (OVERTIME,)),
    Field("dealer", "I dealt this period"),
    Field("position", "one-hot: my position", (POSITIONS,)),
    Field(
        "lead",
        "my score less theirs",
        low=-_MAX_LEAD,
        high=_MAX_LEAD,
        unit=4,
        high_for=lambda r: TECH_FALL_LEAD + _most_points(r),
    ),
    Field("ahead", "one-hot: ahead, level, behind", (3,)),
    Field("score", "both scores", (2,), high=MAX_SCORE, unit=16),
    Field("turns_left", "turns left on the house clock", high=MAX_PERIOD_TURNS, unit=64),
    Field("rows", "both activity rows, by colour", (2, COLOURS), high=ROW_SIZE),
    _of_hand("hand_sizes", "both hands' sizes", (2,), unit=8),
    Field("pile_size", "cards in the pile", high=MAX_DECK, unit=64),
    Field("attack_defence", "one-hot: the colour that stops the pending attack", (COLOURS,)),
    Field("attack_points", "its points", high=MAX_POINTS, unit=2, high_for=_most_points),
    Field("attack_falls", "it is a fall"),
    Field("attack_after", "one-hot: where it would leave the attacker", (POSITIONS,)),
    Field("infractions", "those charged to each player, by chart", (2, CHARTS), high=MAX_DECK, unit=2),
    Field("next_points", "what one more would cost each, by chart", (2, CHARTS), high=MAX_POINTS, unit=2),
    Field("next_disqualifies", "one more would disqualify each, by chart", (2, CHARTS)),
    Field("let_score", "the colours that each has not defended with since the deal", (2, COLOURS)),
    Field(
        "drawn_since",
        "cards drawn since each of those, up to a hand",
        (2, COLOURS),
        high=USUAL_HAND,
        unit=8,
        high_for=lambda r: r.hand_size,
    ),
    Field("discard_run", "turns running that each has discarded, up to 7", (2,), high=USUAL_HAND, unit=4),
    _of_hand("my_colours", "my action cards, by colour", (COLOURS,)),
    _of_hand("my_known_colours", "those that the opponent knows", (COLOURS,), unit=2),
    _of_hand(
        "their_colours",
        "their action cards, as expected from the count, in 256ths",
        (COLOURS,),
        _PARTS,
        unit=_PARTS,
    ),
    _of_hand("my_attacks", "my scoring cards, by position and colour", (POSITIONS, COLOURS)),
    _of_hand("set_up", "those whose colour is in my row, by position", (POSITIONS,)),
    _of_hand("threats", "those that I can play now, by defend colour", (COLOURS,)),
    *_with_abilities(
        Field("discarding", "the phase is that of the discards that an ability asks for"),
        Field("to_discard", "how many cards each has yet to discard", (2,), high=MAX_HAND, unit=2),
        Field("up_next", "after the discards, I am due to defend or to take a turn"),
        Field("plays_again", "each will get the next turn by an ability", (2,)),
        Field("loses_turn", "each will lose their next turn", (2,)),
        Field("my_known", "my cards that the opponent knows", (MAX_KINDS,), high=MAX_HAND, by_card=True),
        Field("attack_card", "one-hot: the pending attack", (MAX_KINDS,), by_card=True),
    ),
    Field(
        "row_discards",
        "the cards that each has yet to choose from each row",
        (2, 2),
        high=ROW_SIZE,
        when=lambda r: r.has_row_discards,
    ),
    Field(
        "attack_returns",
        "the pending attack will go back to its hand",
        when=lambda r: r.has_returning_attacks,
    ),
    TO_DRAW,
    *BONUSES,
    USES,
)
BY_CARD = tuple(field.name for field in FIELDS if field.by_card)
BY_COLOUR = (
    *("rows", "attack_defence", "let_score", "drawn_since", "my_attacks", "threats"),
    *("my_colours", "my_known_colours", "their_colours"),
)
"""The fields whose last axis runs over the colours."""


def write_totals(r: Record, card: int) -> None:
    """What the card adds to the totals of a hand, by its player's position and the colours of their row."""
    totals, colour = r.totals[:, :, card].view(TOTALS)[..., 0], int(r.colour[card])
    if r.card_type[card] == CardType.SCORING:
        is_laid = np.arange(1 << COLOURS) >> colour & 1
        for now in range(POSITIONS):
            position = now if r.position[card] == ANY else int(r.position[card])
            totals["my_attacks"][now, :, position, colour] = 1
            totals["set_up"][now, :, position] = is_laid
            if position == now:
                totals["threats"][now, :, r.defence[card]] = is_laid


@inlined_rule
def observe(s: Record, r: Record, seat: int, o: Record) -> None:
    lead = s.score[seat] - s.score[other(seat)]
    _observe_hands(s, seat, o)
    o.my_move = (s.to_move == seat) & (not is_over(s))
    for phase in range(Phase.DISCARD):
        o.phase[phase] = s.phase == phase
    o.period[s.period - 1] = 1
    o.dealer = s.dealer == seat
    o.position[position_of(s, seat)] = 1
    o.lead = lead
    o.ahead[0], o.ahead[1], o.ahead[2] = lead > 0, lead == 0, lead < 0
    put_pair(o.score, s.score, seat)
    o.turns_left = max(r.period_turns - s.turns, 0)
    put_pair(o.hand_sizes, s.hand_size, seat)
    o.pile_size = s.pile.count
    put_pair(o.discard_run, s.sides.discard_run, seat)
    for side in range(2):
        _observe_side(s.sides, seat ^ side, side, o)
    _observe_colours(s, r, seat, o)
    _observe_totals(s, r, seat, o)
    if s.attack != NO_CARD:
        _observe_attack(s, r, o)
    if r.has_abilities:
        _observe_abilities(s, r, seat, o)
    for card in padded(r.kinds):
        o.unseen[card] = _unseen(s, o, card)
        o.discards[card] = s.counts[Place.DISCARDS * r.kinds + card]


@inlined_rule
def _observe_hands(s: Record, seat: int, o: Record) -> None:
    rival = other(seat)
    # A hand's size cannot be predicted, so the usual places are all counted. The row EMPTY is not shown.
    for place in range(USUAL_HAND):
        o.hand[s.hand[seat, place]] += 1
    for place in range(USUAL_HAND, s.hand_size[seat]):
        o.hand[s.hand[seat, place]] += 1
    for place in range(s.known[rival]):
        o.their_known[s.hand[rival, place]] += 1


@inlined_rule
def _unseen(s: Record, o: Record, card: int) -> int:
    """The cards that are face down, less those that the hands show."""
    unseen: int = s.counts[card] - o.hand[card] - o.their_known[card]
    return unseen


@inlined_rule
def _observe_side(sides: Record, player: int, side: int, o: Record) -> None:
    for colour in range(COLOURS):
        o.rows[side, colour] = sides.rows[player, colour]
        o.let_score[side, colour] = sides.let_score[player, colour]
        o.drawn_since[side, colour] = sides.drawn_since[player, colour]
    for chart in range(CHARTS):
        o.infractions[side, chart] = sides.infractions[player, chart]
        o.next_points[side, chart] = sides.next_points[player, chart]
        o.next_disqualifies[side, chart] = sides.next_disqualifies[player, chart]


@inlined_rule
def _observe_colours(s: Record, r: Record, seat: int, o: Record) -> None:
    """Totals that follow from the counts, but that a small network is slow to work out."""
    hidden = s.hand_size[other(seat)] - s.known[other(seat)]
    share_held = _PARTS * hidden / max(hidden + s.pile.count, 1)
    for place in range(r.action_kinds):
        card = r.action_cards[place]
        o.my_colours[r.colour[card]] += o.hand[card]
        o.their_colours[r.colour[card]] += _PARTS * o.their_known[card] + int(
            share_held * _unseen(s, o, card)
        )
    for place in range(s.known[seat]):
        card = s.hand[seat, place]
        o.my_known_colours[r.colour[card]] += r.card_type[card] == CardType.ACTION


@inlined_rule
def _observe_totals(s: Record, r: Record, seat: int, o: Record) -> None:
    """They are added eight at a time, as the bytes of a word. No hand is large enough to carry."""
    by_card, words = r.totals[position_of(s, seat), s.row_colours[seat]], scratch(TOTAL_WORDS, np.int64)
    for place in range(USUAL_HAND):
        _add(words, by_card[s.hand[seat, place]])
    for place in range(USUAL_HAND, s.hand_size[seat]):
        _add(words, by_card[s.hand[seat, place]])
    totals = record_from(words, 0, TOTALS)
    for colour in range(COLOURS):
        o.threats[colour] = totals.threats[colour]
    for position in range(POSITIONS):
        o.set_up[position] = totals.set_up[position]
        for colour in range(COLOURS):
            o.my_attacks[position, colour] = totals.my_attacks[position, colour]


@inlined_rule
def _add(words: Array, more: Array) -> None:
    for word in range(TOTAL_WORDS):
        words[word] += more[word]


@inlined_rule
def _observe_attack(s: Record, r: Record, o: Record) -> None:
    card = s.attack
    o.attack_defence[r.defence[card]] = 1
    o.attack_points = 0 if r.points[card] == WINS else r.points[card] + s.attack_bonus
    o.attack_falls = r.points[card] == WINS
    o.attack_after[position_of(s, other(s.up_next & 1)) if r.after[card] == UNCHANGED else r.after[card]] = 1


@rule
def _observe_abilities(s: Record, r: Record, seat: int, o: Record) -> None:
    o.discarding = s.phase == Phase.DISCARD
    put_pair(o.to_discard, s.to_discard, seat)
    o.up_next = s.phase in (Phase.DISCARD, Phase.ROW_DISCARD) and s.up_next == seat
    o.plays_again[MINE], o.plays_again[THEIRS] = s.plays_again == seat, s.plays_again == other(seat)
    put_pair(o.loses_turn, s.loses_turn, seat)
    for place in range(s.known[seat]):
        o.my_known[s.hand[seat, place]] += 1
    if s.attack != NO_CARD:
        o.attack_card[s.attack] = 1
    for side in range(2):
        put_pair(o.row_discards[side], s.row_discards[seat ^ side], seat)
    o.attack_returns = s.attack_returns
    observe_shared(s, r, seat, o)
