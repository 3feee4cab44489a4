"""What a wrestler knows. In a pair, the observer comes first."""

from enum import auto

from matclash_env.core.observation import Field
from matclash_env.core.pile import MAX_DECK
from matclash_env.core.state import NOBODY, Record, is_over, other
from matclash_env.games.mat_clash.rules.bout import tiebreak_winner
from matclash_env.games.mat_clash.rules.cards import FREESTYLE, KINDS, NO_CARD, Style, is_threat, stays_open
from matclash_env.games.mat_clash.rules.state import CHANCES, DUAL_BOUTS, MAX_SCORE, Phase
from matclash_env.jit.compiling import Code, inlined_rule
from matclash_env.jit.intrinsics import add_counts

MINE, THEIRS = 0, 1
_MAX_TEAM_SCORE = 6 * (DUAL_BOUTS + 1)


class Position(Code):
    NEUTRAL = 0
    TOP = auto()
    BOTTOM = auto()


def _by_card(name: str, meaning: str) -> Field:
    return Field(name, meaning, (KINDS,), high=MAX_DECK, unit=2)


FIELDS = (
    _by_card("hand", "my cards, by kind"),
    _by_card("my_shown", "those of my cards that the opponent has seen"),
    _by_card("their_shown", "the cards that I know the opponent holds"),
    _by_card("my_played", "the cards that I have played in this bout"),
    _by_card("their_played", "the cards that the opponent has played in this bout"),
    Field("unseen", "the cards in the pile or hidden in the other hand", (KINDS,), high=MAX_DECK, unit=4),
    Field("attack", "the open card or unanswered threat, one-hot", (KINDS,)),
    Field("my_attack", "that card is mine"),
    Field("my_move", "I decide now"),
    Field("phase", "one-hot: a turn, an answer, a follow-up", (3,)),
    Field("position", "one-hot: neutral, on top, on bottom", (len(Position),)),
    Field("score", "both scores", (2,), high=MAX_SCORE, unit=16),
    Field("lead", "my score less theirs", low=-MAX_SCORE, high=MAX_SCORE, unit=4),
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
    Field("transition_running", "who started the transition that is running", (2,)),
    Field("biggest_move", "each wrestler's biggest move that stood", (2,), high=7, unit=4),
    Field("last_scorer", "who last got points that stood", (2,)),
    Field("wins_tie", "a level score would go to me"),
    Field("team_score", "both teams' points", (2,), high=_MAX_TEAM_SCORE, unit=16),
    Field("team_lead", "my team's points less theirs", low=-_MAX_TEAM_SCORE, high=_MAX_TEAM_SCORE, unit=8),
    Field("bout_number", "one-hot: the bout being wrestled", (DUAL_BOUTS + 1,)),
)


def observed(style: Style, dual: bool) -> dict[str, list[int]]:
    cards: list[int] = sorted(style.cards.values())
    used = {field.name: cards for field in FIELDS if field.shape == (KINDS,)}
    used["attack"] = [card for card in cards if stays_open(card) or is_threat(card)]
    left_out = [] if dual else ["team_score", "team_lead", "bout_number"]
    if style is FREESTYLE:
        left_out += ["transition_running"]
    else:
        left_out += ["biggest_move", "last_scorer", "wins_tie"]
    return used | {name: [] for name in left_out}


@inlined_rule
def observe(s: Record, r: Record, seat: int, o: Record) -> None:
    b, rival = s.bout, other(seat)
    add_counts(o.hand, b.hand[seat], 1, KINDS, 0)
    add_counts(o.my_shown, b.shown[seat], 1, KINDS, 0)
    add_counts(o.their_shown, b.shown[rival], 1, KINDS, 0)
    add_counts(o.my_played, b.played[seat], 1, KINDS, 0)
    add_counts(o.their_played, b.played[rival], 1, KINDS, 0)
    add_counts(o.unseen, r.deck, 1, KINDS, 0)
    add_counts(o.unseen, b.hand[seat], -1, KINDS, 0)
    add_counts(o.unseen, b.shown[rival], -1, KINDS, 0)
    add_counts(o.unseen, b.played[0], -1, KINDS, 0)
    add_counts(o.unseen, b.played[1], -1, KINDS, 0)
    if b.overtime[0] != NO_CARD:
        o.unseen[b.overtime[0]] -= 1
        o.unseen[b.overtime[1]] -= 1
    add_counts(o.my_declined, b.declined[seat], 1, CHANCES, 0)
    add_counts(o.my_drawn_since, b.drawn_since[seat], 1, CHANCES, 0)
    add_counts(o.their_declined, b.declined[rival], 1, CHANCES, 0)
    add_counts(o.their_drawn_since, b.drawn_since[rival], 1, CHANCES, 0)
    for side, wrestler in ((MINE, seat), (THEIRS, rival)):
        o.score[side] = b.score[wrestler]
        o.hand_sizes[side] = b.hand_size[wrestler]
        o.draws_left[side] = b.draws_left[wrestler]
        o.pin_banned[side] = b.pin_banned[wrestler]
        o.transition_running[side] = b.transition_by == wrestler
        o.biggest_move[side] = b.biggest_move[wrestler]
        o.last_scorer[side] = b.last_scorer == wrestler
        o.team_score[side] = s.team_score[wrestler]
    o.attack[max(b.attack, 0)] = b.attack != NO_CARD
    for phase in range(Phase.OVER):
        o.phase[phase] = b.phase == phase
    o.my_attack = b.attacker == seat
    o.my_move = (s.to_move == seat) & (not is_over(s))
    o.position[Position.NEUTRAL] = b.top == NOBODY
    o.position[Position.TOP] = b.top == seat
    o.position[Position.BOTTOM] = b.top == rival
    o.lead = b.score[seat] - b.score[rival]
    o.ahead = min(max(b.score[seat] - b.score[rival], -1), 1)
    o.pile_size = b.pile.count
    o.passed = b.passes == 1
    o.pin_wait = max(r.pin_after - b.transitions, 0)
    o.started = b.first == seat
    o.wins_tie = r.freestyle and tiebreak_winner(b) == seat
    o.team_lead = s.team_score[seat] - s.team_score[rival]
    o.bout_number[max(s.bouts_done - is_over(s), 0)] = 1
