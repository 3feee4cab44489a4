"""What each action does in one bout `b`, in either style."""

from matclash_env.core.state import NOBODY, Array, Record, other
from matclash_env.games.mat_clash.rules.cards import (
    DRAW,
    END_TURN,
    NO_CARD,
    PASS,
    WILD_AS,
    Card,
    is_skip,
    is_threat,
    stays_open,
)
from matclash_env.games.mat_clash.rules.dealing import draw_privately, overtime_winner
from matclash_env.games.mat_clash.rules.state import Declined, Ending, Phase
from matclash_env.jit.compiling import rule


@rule
def act(b: Record, r: Record, rng: Array, seat: int, action: int) -> int:
    """Play the action, and return who decides next."""
    if action == DRAW:
        b.draws_left[seat] -= 1
        draw_privately(b, rng, seat)
        return seat
    if action == END_TURN:
        _end_turn(b, seat)
    elif action == PASS:
        _pass(b, r, rng, seat)
    elif action >= WILD_AS:
        _play(b, r, rng, seat, action - WILD_AS, Card.WILD)
    else:
        _play(b, r, rng, seat, action, action)
    if r.tech_fall_ends_bout and b.phase != Phase.OVER and b.attack == NO_CARD:
        if abs(b.score[0] - b.score[1]) >= r.tech_fall_margin:
            _decide_on_points(b, r, rng)
    return other(seat) if action in (END_TURN, PASS) or b.phase == Phase.ANSWER else seat


@rule
def _end_turn(b: Record, seat: int) -> None:
    if stays_open(b.attack):
        _note_declined(b, seat, Declined.SKIPPING)
    b.phase = Phase.ANSWER if is_threat(b.attack) else Phase.TURN


@rule
def _pass(b: Record, r: Record, rng: Array, seat: int) -> None:
    b.pin_banned[seat] = False
    _complete_transition_of(b, other(seat))
    if b.phase == Phase.ANSWER:
        _end_bout(b, other(seat), Ending.FALL)
        return
    _leave_undefended(b, r, seat)
    if b.top == NOBODY:
        _note_declined(b, seat, Declined.IN_NEUTRAL)
    else:
        _note_declined(b, seat, Declined.ON_TOP if b.top == seat else Declined.ON_BOTTOM)
    if r.freestyle and b.top != NOBODY:
        if b.top == seat:
            _return_to_neutral(b, r)
        return
    b.passes += 1
    if b.passes == 2:
        _decide_on_points(b, r, rng)


@rule
def _play(b: Record, r: Record, rng: Array, seat: int, card: int, spent: int) -> None:
    b.hand[seat, spent] -= 1
    b.hand_size[seat] -= 1
    b.played[seat, spent] += 1
    b.shown[seat, spent] = max(b.shown[seat, spent] - 1, 0)
    b.pin_banned[seat] = card == Card.STALLING
    b.passes = 0
    if b.phase != Phase.FOLLOW_UP:
        if b.transition_by == NOBODY and card != Card.STALLING and not r.freestyle:
            b.transition_by = seat
        _complete_transition_of(b, other(seat))

    if is_skip(card):
        _skip(b, r, rng, seat, card)
        return
    if card == Card.DEFENSE:
        _defend(b, r, seat)
    elif card in (Card.SCRAMBLE, Card.CLONE):
        _counter(b, r, seat, card)
    else:
        _leave_undefended(b, r, seat)
        _attack(b, r, seat, card)
    b.phase = Phase.ANSWER if is_threat(card) and not r.skip_threats else Phase.FOLLOW_UP


@rule
def _attack(b: Record, r: Record, seat: int, card: int) -> None:
    if stays_open(card):
        b.score[seat] += r.points[card]
    elif card == Card.COMEBACK:
        b.score[seat] = b.score[other(seat)]
    else:
        _score_for_good(b, seat, r.points[card])
    if stays_open(card) or is_threat(card):
        b.attack = card
        b.attacker = seat
    if card in (Card.TAKEDOWN, Card.REVERSAL, Card.FEET_TO_BACK, Card.COMEBACK):
        b.top = seat
    elif card in (Card.ESCAPE, Card.LEG_LACE, Card.GUT_WRENCH, Card.PUSH_OUT):
        _return_to_neutral(b, r)


@rule
def _defend(b: Record, r: Record, seat: int) -> None:
    stopped = b.attack
    if stays_open(stopped):
        b.score[other(seat)] -= r.points[stopped]
    if stopped == Card.REVERSAL and not r.defended_reversal_to_neutral:
        b.top = seat
    elif stopped in (Card.TAKEDOWN, Card.REVERSAL, Card.CHEST_WRAP, Card.THROW):
        _return_to_neutral(b, r)
    elif stopped == Card.MAT_BEAST and r.freestyle:
        _return_to_neutral(b, r)
    _close_attack(b)


@rule
def _counter(b: Record, r: Record, seat: int, card: int) -> None:
    if card == Card.SCRAMBLE or r.clone_negates:
        b.score[other(seat)] -= r.points[b.attack]
    _score_for_good(b, seat, r.points[card] if card == Card.SCRAMBLE else r.points[b.attack])
    b.top = seat
    _close_attack(b)


@rule
def _skip(b: Record, r: Record, rng: Array, seat: int, card: int) -> None:
    unanswered_threat = is_threat(b.attack)
    if b.phase == Phase.TURN:
        _leave_undefended(b, r, seat)
    elif not unanswered_threat:
        _let_stand(b, r)
    _complete_transition_of(b, seat)
    if card != Card.MOMENTUM:
        b.score[other(seat)] += 1
        b.last_scorer = other(seat)
    if card == Card.CUT_EM:
        _return_to_neutral(b, r)
    if card == Card.STALLING and b.pile.count > 0:
        draw_privately(b, rng, seat)
    b.phase = Phase.TURN
    if unanswered_threat:
        _end_bout(b, seat, Ending.FALL)


@rule
def _leave_undefended(b: Record, r: Record, seat: int) -> None:
    if b.attack != NO_CARD:
        _note_declined(b, seat, Declined.DEFENDING)
    _let_stand(b, r)


@rule
def _let_stand(b: Record, r: Record) -> None:
    if b.attack != NO_CARD:
        _note_move(b, b.attacker, r.points[b.attack])
        _close_attack(b)


@rule
def _close_attack(b: Record) -> None:
    b.attack = NO_CARD
    b.attacker = NOBODY


@rule
def _score_for_good(b: Record, seat: int, points: int) -> None:
    b.score[seat] += points
    _note_move(b, seat, points)


@rule
def _note_move(b: Record, seat: int, points: int) -> None:
    """Remember points that stood, for freestyle's tiebreaker."""
    if points > 0:
        b.biggest_move[seat] = max(b.biggest_move[seat], points)
        b.last_scorer = seat


@rule
def _note_declined(b: Record, seat: int, chance: int) -> None:
    b.declined[seat, chance] = True
    b.drawn_since[seat, chance] = 0


@rule
def _return_to_neutral(b: Record, r: Record) -> None:
    """Also after a card that never left neutral: in freestyle, each of these completes a transition."""
    b.top = NOBODY
    if r.freestyle:
        b.transitions += 1


@rule
def _complete_transition_of(b: Record, starter: int) -> None:
    if b.transition_by == starter:
        b.transition_by = NOBODY
        b.transitions += 1


@rule
def _decide_on_points(b: Record, r: Record, rng: Array) -> None:
    margin = abs(b.score[0] - b.score[1])
    leader = 0 if b.score[0] > b.score[1] else 1
    if margin == 0:
        _end_bout(b, tiebreak_winner(b) if r.freestyle else overtime_winner(b, r, rng), Ending.DECISION)
    elif margin >= r.tech_fall_margin:
        _end_bout(b, leader, Ending.TECH_FALL)
    elif margin >= r.major_margin:
        _end_bout(b, leader, Ending.MAJOR_DECISION)
    else:
        _end_bout(b, leader, Ending.DECISION)


@rule
def tiebreak_winner(b: Record) -> int:
    """Freestyle: the biggest move, then the last to score, then the wrestler who did not start."""
    if b.biggest_move[0] != b.biggest_move[1]:
        return 0 if b.biggest_move[0] > b.biggest_move[1] else 1
    return other(b.first) if b.last_scorer == NOBODY else int(b.last_scorer)


@rule
def _end_bout(b: Record, winner: int, how: int) -> None:
    b.phase = Phase.OVER
    b.winner = winner
    b.how = how
