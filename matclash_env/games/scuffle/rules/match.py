"""What each action does at the table."""

from matclash_env.core.chance import coin
from matclash_env.core.pile import copy_pile
from matclash_env.core.state import NOBODY, Record, finish, is_over, other
from matclash_env.games.scuffle.rules.actions import Verb
from matclash_env.games.scuffle.rules.cards import NO_CARD, UNCHANGED, WINS, Position
from matclash_env.games.scuffle.rules.dealing import (
    deal,
    discard_hands,
    draw_card,
    refill_hand,
    take_from_hand,
)
from matclash_env.games.scuffle.rules.state import LAST_PERIOD, OVERTIME, TECH_FALL_LEAD, Ending, Phase
from matclash_env.jit.compiling import rule


@rule
def reset(s: Record, r: Record) -> None:
    copy_pile(r.full_pile, s.pile)
    s.attack = s.under_attack = NO_CARD
    s.first_dealer = dealer = coin(s.rng)
    _start_period(s, r, dealer)


@rule
def apply(s: Record, r: Record, action: int) -> None:
    move, seat = r.moves[action], s.to_move & 1
    if move.card != NO_CARD:
        take_from_hand(s, seat, move.card)
    if s.phase == Phase.TURN:
        _take_turn(s, r, seat, move)
    elif move.verb == Verb.LAY:
        lay(s, seat, move.card)
    elif move.verb == Verb.READY:
        _finish_laying(s, r, seat)
    elif move.verb == Verb.CHOOSE:
        move_to(s, seat, move.detail)
        _give_turn(s, r, other(seat))
    elif move.verb == Verb.LET_SCORE:
        _let_score(s, r, seat)
    else:
        _defend(s, r, seat, move.card)


@rule
def _start_period(s: Record, r: Record, dealer: int) -> None:
    s.period += 1
    s.dealer = dealer
    s.turns = 0
    s.top = NOBODY
    discard_hands(s)
    deal(s, r)
    s.phase = Phase.LAY
    s.to_move = other(dealer)


@rule
def _finish_laying(s: Record, r: Record, seat: int) -> None:
    refill_hand(s, r, seat)
    if seat != s.dealer:
        s.to_move = s.dealer
    elif has_choice(s.period):
        s.phase = Phase.CHOICE
        s.to_move = other(seat)
    else:
        _give_turn(s, r, seat)


@rule
def has_choice(period: int) -> bool:
    return 1 < period <= LAST_PERIOD


@rule
def _take_turn(s: Record, r: Record, seat: int, move: Record) -> None:
    verb, card = move.verb, move.card
    if verb in (Verb.DISCARD, Verb.CONDUCT, Verb.END_PERIOD):
        s.discards[card] += 1
    if verb == Verb.CONDUCT:
        move_to(s, seat, r.after[card])
        draw_card(s, r, seat)
        return
    if verb == Verb.END_PERIOD:
        _end_period(s, r, seat)
        return
    s.discard_run[seat] = s.discard_run[seat] + 1 if verb == Verb.DISCARD else 0
    if verb == Verb.CHARGE:
        _charge(s, r, seat, card, move.detail)
    elif verb == Verb.LAY:
        lay(s, seat, card)
    elif verb == Verb.ATTACK:
        s.attack, s.under_attack = card, _take_from_row(s, r, seat, r.colour[card])
        s.phase = Phase.DEFENCE
    s.turns += 1
    if is_over(s):
        return
    refill_hand(s, r, seat)
    if s.phase == Phase.DEFENCE:
        s.to_move = other(seat)
    else:
        _give_turn(s, r, other(seat))


@rule
def _give_turn(s: Record, r: Record, seat: int) -> None:
    s.phase = Phase.TURN
    s.to_move = seat
    if s.turns >= r.period_turns:
        _end_period(s, r, other(s.dealer))


@rule
def _end_period(s: Record, r: Record, next_dealer: int) -> None:
    if s.period == OVERTIME:
        finish(s, NOBODY, Ending.DRAW)
    elif s.period == LAST_PERIOD and s.score[0] != s.score[1]:
        finish(s, 0 if s.score[0] > s.score[1] else 1, Ending.DECISION)
    else:
        _start_period(s, r, next_dealer)


@rule
def lay(s: Record, seat: int, card: int) -> None:
    s.row[seat, s.row_size[seat]] = card
    s.row_size[seat] += 1


@rule
def _take_from_row(s: Record, r: Record, seat: int, colour: int) -> int:
    """The action card of that colour that has lain longest."""
    found = 0
    while r.colour[s.row[seat, found]] != colour:
        found += 1
    card = s.row[seat, found]
    s.row_size[seat] -= 1
    for place in range(found, s.row_size[seat]):
        s.row[seat, place] = s.row[seat, place + 1]
    return int(card)


@rule
def _defend(s: Record, r: Record, seat: int, card: int) -> None:
    s.discards[card] += 1
    s.discards[s.attack] += 1
    s.discards[s.under_attack] += 1
    s.attack = s.under_attack = NO_CARD
    s.turns += 1
    refill_hand(s, r, seat)
    _give_turn(s, r, other(seat) if r.defending_ends_turn else seat)


@rule
def _let_score(s: Record, r: Record, seat: int) -> None:
    attacker, card = other(seat), s.attack
    s.let_score[seat, r.defence[card]] = True
    s.drawn_since[seat, r.defence[card]] = 0
    s.board[attacker, card] += 1
    s.board[attacker, s.under_attack] += 1
    s.attack = s.under_attack = NO_CARD
    move_to(s, attacker, r.after[card])
    _award(s, attacker, r.points[card], Ending.FALL)
    if not is_over(s):
        _give_turn(s, r, seat)


@rule
def _charge(s: Record, r: Record, seat: int, card: int, colour: int) -> None:
    """Play an infraction, which counts against the opponent."""
    s.board[seat, card] += 1
    s.board[seat, _take_from_row(s, r, seat, colour)] += 1
    offender, chart = other(seat), r.chart[card]
    _award(s, seat, sanction(r, chart, s.infractions[offender, chart]), Ending.DISQUALIFICATION)
    s.infractions[offender, chart] += 1


@rule
def sanction(r: Record, chart: int, earlier: int) -> int:
    """The points for an infraction after `earlier` ones, or WINS. A chart's last step repeats."""
    return int(r.charts[chart, min(earlier, r.chart_steps[chart] - 1)])


@rule
def _award(s: Record, seat: int, points: int, outright_ending: int) -> None:
    if points == WINS:
        finish(s, seat, outright_ending)
        return
    s.score[seat] += points
    if s.score[seat] - s.score[other(seat)] >= TECH_FALL_LEAD:
        finish(s, seat, Ending.TECH_FALL)
    elif s.period == OVERTIME and points > 0:
        finish(s, seat, Ending.DECISION)


@rule
def position_of(s: Record, seat: int) -> int:
    return int(Position.TOP * (s.top == seat) + Position.BOTTOM * (s.top == other(seat)))


@rule
def move_to(s: Record, seat: int, position: int) -> None:
    if position == Position.NEUTRAL:
        s.top = NOBODY
    elif position != UNCHANGED:
        s.top = seat if position == Position.TOP else other(seat)


@rule
def lead(s: Record, r: Record) -> float:
    return float((s.score[0] - s.score[1]) / TECH_FALL_LEAD)
