"""What a wrestler knows. In a pair, the observer comes first."""

from collections.abc import Callable
from dataclasses import replace

from matclash_env.core.observation import MINE, THEIRS, Field, padded, put_pair
from matclash_env.core.pile import MAX_DECK
from matclash_env.core.state import Record, is_over, other
from matclash_env.games.mat_clash.rules.bout import tiebreak_winner
from matclash_env.games.mat_clash.rules.dealing import at, pile_of
from matclash_env.games.mat_clash.rules.mat import position_of
from matclash_env.games.mat_clash.rules.state import (
    CHANCES,
    DUAL_BOUTS,
    MAX_KINDS,
    NO_CARD,
    POSITIONS,
    Phase,
    Place,
)
from matclash_env.jit.compiling import inlined_rule
from matclash_env.wrestling.pending import BONUSES, TO_DRAW, USES, observe_shared

_USUAL_MOVE = 7
_USUAL_SCORE = _USUAL_MOVE * MAX_DECK
"""These two bound the scores, unless the deck's cards are bigger."""
_MAX_TEAM_SCORE = 6 * (DUAL_BOUTS + 1)


def _by_card(name: str, meaning: str, unit: int = 2) -> Field:
    return Field(name, meaning, (MAX_KINDS,), high=MAX_DECK, unit=unit, by_card=True)


def _only(when: Callable[[Record], object], *fields: Field) -> list[Field]:
    return [replace(field, when=when) for field in fields]


FIELDS = (
    _by_card("hand", "my cards, by kind"),
    _by_card("my_shown", "those of my cards that the opponent has seen"),
    _by_card("their_shown", "the cards that I know the opponent holds"),
    _by_card("my_played", "the cards that I have played in this bout"),
    _by_card("their_played", "the cards that the opponent has played in this bout"),
    _by_card("unseen", "the cards in the pile or hidden in the other hand", unit=4),
    *_only(
        lambda r: r.has_discard_piles,
        _by_card("my_discarded", "the cards that I have discarded in this bout"),
        _by_card("their_discarded", "the cards that the opponent has discarded in this bout"),
    ),
    Field(
        "attack",
        "the open card or unanswered threat, one-hot",
        (MAX_KINDS,),
        by_card=True,
        rows=lambda r: [card for card in range(r.kinds) if r.cards[card].is_attack],
    ),
    Field("my_attack", "that card is mine"),
    Field("my_move", "I decide now"),
    Field("phase", "one-hot: a turn, an answer, a follow-up", (3,)),
    Field("position", "one-hot: neutral, on top, on bottom", (len(POSITIONS),)),
    Field("score", "both scores", (2,), high=_USUAL_SCORE, unit=16, high_for=lambda r: r.highest_score),
    Field(
        "lead",
        "my score less theirs",
        low=-_USUAL_SCORE,
        high=_USUAL_SCORE,
        unit=4,
        high_for=lambda r: r.highest_score,
    ),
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
    Field(
        "transition_running",
        "who started the transition that is running",
        (2,),
        when=lambda r: not r.freestyle,
    ),
    *_only(
        lambda r: r.freestyle,
        Field(
            "biggest_move",
            "each wrestler's biggest move that stood",
            (2,),
            high=_USUAL_MOVE,
            unit=4,
            high_for=lambda r: r.biggest_move,
        ),
        Field("last_scorer", "who last got points that stood", (2,)),
        Field("wins_tie", "a level score would go to me"),
    ),
    *_only(
        lambda r: r.dual,
        Field("team_score", "both teams' points", (2,), high=_MAX_TEAM_SCORE, unit=16),
        Field(
            "team_lead", "my team's points less theirs", low=-_MAX_TEAM_SCORE, high=_MAX_TEAM_SCORE, unit=8
        ),
        Field("bout_number", "one-hot: the bout being wrestled", (DUAL_BOUTS + 1,)),
    ),
    *_only(
        lambda r: r.has_discards,
        Field("to_discard", "the cards that each wrestler must discard now", (2,), high=MAX_DECK),
        Field("next_phase", "one-hot: the phase that follows the discards", (3,)),
        Field("my_next_move", "I decide after the discards"),
    ),
    *_only(
        lambda r: r.has_extra_turns,
        Field("loses_turn", "each wrestler's next turn will be skipped", (2,)),
        Field("plays_again", "each wrestler's next card will bring another turn", (2,)),
    ),
    Field(
        "takes_turn",
        "each wrestler's turn comes as soon as their threat is answered",
        (2,),
        when=lambda r: r.has_turns_at_once,
    ),
    TO_DRAW,
    *BONUSES,
    USES,
)


@inlined_rule
def observe(s: Record, r: Record, seat: int, o: Record) -> None:
    rival = other(seat)
    _observe_cards(s, r, seat, o)
    _observe_bout(s, r, seat, o)
    if r.freestyle:
        put_pair(o.biggest_move, s.biggest_move, seat)
        o.last_scorer[MINE], o.last_scorer[THEIRS] = s.last_scorer == seat, s.last_scorer == rival
        o.wins_tie = tiebreak_winner(s) == seat
    else:
        o.transition_running[MINE] = s.transition_by == seat
        o.transition_running[THEIRS] = s.transition_by == rival
    if r.dual:
        put_pair(o.team_score, s.team_score, seat)
        o.team_lead = s.team_score[seat] - s.team_score[rival]
        o.bout_number[max(s.bouts_done - is_over(s), 0)] = 1
    if r.has_abilities:
        _observe_abilities(s, r, seat, o)


@inlined_rule
def _observe_abilities(s: Record, r: Record, seat: int, o: Record) -> None:
    put_pair(o.to_discard, s.to_discard, seat)
    if s.phase == Phase.DISCARD:
        for phase in range(Phase.DISCARD):
            o.next_phase[phase] = s.next_phase == phase
        o.my_next_move = s.next_seat == seat
    put_pair(o.loses_turn, s.loses_turn, seat)
    put_pair(o.plays_again, s.plays_again, seat)
    put_pair(o.takes_turn, s.takes_turn, seat)
    observe_shared(s, r, seat, o)


@inlined_rule
def _observe_cards(s: Record, r: Record, seat: int, o: Record) -> None:
    rival = other(seat)
    for card in padded(r.kinds):
        hand, their_shown = (
            s.counts[at(r, Place.HAND + seat, card)],
            s.counts[at(r, Place.SHOWN + rival, card)],
        )
        o.hand[card] = hand
        o.my_shown[card] = s.counts[at(r, Place.SHOWN + seat, card)]
        o.their_shown[card] = their_shown
        o.my_played[card] = s.counts[at(r, Place.PLAYED + seat, card)]
        o.their_played[card] = s.counts[at(r, Place.PLAYED + rival, card)]
        o.unseen[card] = s.counts[at(r, Place.LIVE, card)] - hand - their_shown
    if r.has_discard_piles:
        for card in padded(r.kinds):
            o.my_discarded[card] = s.counts[at(r, Place.DISCARDED + seat, card)]
            o.their_discarded[card] = s.counts[at(r, Place.DISCARDED + rival, card)]
    o.attack[s.attack % MAX_KINDS] = s.attack != NO_CARD  # With no branch, which could not be predicted.


@inlined_rule
def _observe_bout(s: Record, r: Record, seat: int, o: Record) -> None:
    rival = other(seat)
    lead = s.score[seat] - s.score[rival]
    o.my_attack = s.attacker == seat
    o.my_move = (s.to_move == seat) & (not is_over(s))
    for phase in range(Phase.DISCARD):
        o.phase[phase] = s.phase == phase
    o.position[position_of(s.top, seat)] = 1
    put_pair(o.score, s.score, seat)
    o.lead = lead
    o.ahead = (lead > 0) - (lead < 0)
    put_pair(o.hand_sizes, s.hand_size, seat)
    o.pile_size = pile_of(s, r).count
    put_pair(o.draws_left, s.draws_left, seat)
    o.passed = s.passes == 1
    o.pin_wait = max(r.pin_after - s.transitions, 0)
    put_pair(o.pin_banned, s.pin_banned, seat)
    o.started = s.first == seat
    for chance in range(CHANCES):
        o.their_declined[chance] = s.declined[rival, chance]
        o.their_drawn_since[chance] = s.declined[rival, CHANCES + chance]
        o.my_declined[chance] = s.declined[seat, chance]
        o.my_drawn_since[chance] = s.declined[seat, CHANCES + chance]
