"""What each action does at the table."""

import numpy as np

from matclash_env.core.chance import coin
from matclash_env.core.pile import copy_pile
from matclash_env.core.state import NOBODY, Record, finish, is_over, other
from matclash_env.games.scuffle.rules.abilities import ON_BEING_STOPPED, ON_PLAY, ON_SCORING, trigger
from matclash_env.games.scuffle.rules.actions import Verb
from matclash_env.games.scuffle.rules.cards import CHARTS, NO_CARD
from matclash_env.games.scuffle.rules.dealing import deal, draw_cards, put, take_from_hand
from matclash_env.games.scuffle.rules.scoring import award, leader, move_to, note_calls, sanction
from matclash_env.games.scuffle.rules.state import (
    EMPTY,
    LAST_PERIOD,
    MAX_HAND,
    OVERTIME,
    ROW_SIZE,
    USUAL_HAND,
    Ending,
    Phase,
    Zone,
)
from matclash_env.jit.compiling import inlined_rule, rule


@rule
def reset(s: Record, r: Record) -> None:
    copy_pile(r.full_pile, s.pile)
    for card in range(r.kinds):
        s.counts[card] = r.deck[card]
    for seat in range(2):
        for place in range(MAX_HAND):
            s.hand[seat, place] = EMPTY
        for chart in range(CHARTS):
            note_calls(s, r, seat, chart, 0)
    s.attack = s.under_attack = NO_CARD
    s.first_dealer = dealer = coin(s.rng)
    _start_period(s, r, dealer)


@rule
def apply(s: Record, r: Record, action: int) -> None:
    move, seat = r.moves[action], s.to_move & 1
    s.resolved[0] = s.resolved[1] = 0
    if move.verb <= Verb.DISCARD:
        take_from_hand(s, seat, move.card)
    if s.phase == Phase.TURN:
        _take_turn(s, r, seat, move)
    elif move.verb == Verb.LAY:
        lay(s, r, seat, move.card)
    elif move.verb == Verb.READY:
        _finish_laying(s, r, seat)
    elif move.verb == Verb.CHOOSE:
        move_to(s, seat, move.detail)
        _give_turn(s, r, other(seat))
    elif move.verb == Verb.DISCARD:
        put(s, r, Zone.DISCARDS, move.card)
        s.to_discard[seat] -= 1
        _move_on(s, r)
    else:
        _answer_attack(s, r, seat, move)


@rule
def _start_period(s: Record, r: Record, dealer: int) -> None:
    s.period += 1
    s.dealer = dealer
    s.turns = s.loses_turn[0] = s.loses_turn[1] = 0
    s.top = s.plays_again = NOBODY
    deal(s, r)
    s.phase = Phase.LAY
    s.to_move = other(dealer)


@rule
def _finish_laying(s: Record, r: Record, seat: int) -> None:
    draw_cards(s, r, seat, r.hand_size - s.hand_size[seat])
    if seat != s.dealer:
        s.to_move = s.dealer
    elif has_choice(s.period):
        s.phase = Phase.CHOICE
        s.to_move = other(seat)
    else:
        s.phase = Phase.TURN


@rule
def has_choice(period: int) -> bool:
    return 1 < period <= LAST_PERIOD


@rule
def _take_turn(s: Record, r: Record, seat: int, move: Record) -> None:
    verb, card, triggers = move.verb, move.card, ON_PLAY
    s.up_next = other(seat)
    if verb == Verb.DISCARD:
        put(s, r, Zone.DISCARDS, card)
        triggers = 0
    elif verb == Verb.LAY:
        lay(s, r, seat, card)
    elif verb == Verb.ATTACK:
        s.attack, s.under_attack = card, _take_from_row(s, r, seat, r.colour[card])
    elif verb == Verb.CHARGE:
        triggers |= ON_SCORING * (_charge(s, r, seat, card, move.detail) > 0)
    elif verb == Verb.PASS:
        triggers = 0
    else:
        _play_on_discards(s, r, seat, move)
        return
    s.sides.discard_run[seat] = min(s.sides.discard_run[seat] + 1, USUAL_HAND) * (verb == Verb.DISCARD)
    s.turns += 1
    if r.has_abilities and triggers:
        trigger(s, r, seat, card, triggers)
    _complete_move(s, r, seat, r.hand_size - s.hand_size[seat])


@rule
def _play_on_discards(s: Record, r: Record, seat: int, move: Record) -> None:
    """A conduct card or End of Period."""
    card = move.card
    put(s, r, Zone.DISCARDS, card)
    move_to(s, seat, r.after[card])
    trigger(s, r, seat, card, ON_PLAY)
    if move.verb == Verb.CONDUCT:
        s.turns += r.triggers[card] > 0  # Or one that discards could redraw the others for ever.
        s.up_next = seat
        _complete_move(s, r, seat, 1)
    elif not is_over(s):
        _end_period(s, r, seat)


@rule
def _answer_attack(s: Record, r: Record, seat: int, move: Record) -> None:
    attacker, card, under = other(seat), int(np.uint8(s.attack)), int(np.uint8(s.under_attack))
    s.attack = s.under_attack = NO_CARD
    if move.verb == Verb.DEFEND:
        for spent in (move.card, card, under):
            put(s, r, Zone.DISCARDS, spent)
        s.turns += 1
        s.up_next = attacker if r.defending_ends_turn else seat
        trigger(s, r, seat, move.card, ON_PLAY)
        triggers, refill = ON_BEING_STOPPED, r.hand_size - s.hand_size[seat]
    else:
        s.sides.let_score[seat, r.defence[card]] = True
        s.sides.drawn_since[seat, r.defence[card]] = 0
        put(s, r, Zone.BOARD + attacker, card)
        put(s, r, Zone.BOARD + attacker, under)
        move_to(s, attacker, r.after[card])
        award(s, attacker, int(np.int64(r.points[card])), Ending.FALL)
        triggers, refill = ON_SCORING, 0
    trigger(s, r, attacker, card, triggers)
    _complete_move(s, r, seat, refill)


@rule
def _charge(s: Record, r: Record, seat: int, card: int, colour: int) -> int:
    """Play an infraction, which counts against the opponent. Returns its points."""
    put(s, r, Zone.BOARD + seat, card)
    put(s, r, Zone.BOARD + seat, _take_from_row(s, r, seat, colour))
    offender, chart = other(seat), int(np.int64(r.chart[card]))
    earlier = int(np.int64(s.sides.infractions[offender, chart]))
    points = sanction(r, chart, earlier)
    award(s, seat, points, Ending.DISQUALIFICATION)
    note_calls(s, r, offender, chart, earlier + 1)
    return points


@rule
def _complete_move(s: Record, r: Record, seat: int, refill: int) -> None:
    if is_over(s):
        return
    draw_cards(s, r, seat, refill)
    if r.has_abilities:
        for player in (seat, other(seat)):
            draw_cards(s, r, player, int(np.int64(s.to_draw[player])))
            s.to_draw[player] = 0
            s.to_discard[player] = min(s.to_discard[player], s.hand_size[player])
    _move_on(s, r)


@inlined_rule
def _move_on(s: Record, r: Record) -> None:
    if s.to_discard[0] | s.to_discard[1]:
        s.phase = Phase.DISCARD
        if s.to_discard[s.to_move] == 0:
            s.to_move ^= 1
    elif s.attack != NO_CARD:
        s.phase = Phase.DEFENCE
        s.to_move = s.up_next
    else:
        _give_turn(s, r, s.up_next & 1)


@inlined_rule
def _give_turn(s: Record, r: Record, seat: int) -> None:
    if s.plays_again != NOBODY:
        seat, s.plays_again = s.plays_again & 1, NOBODY
    while s.loses_turn[seat]:
        s.loses_turn[seat] = False
        seat = other(seat)
    s.phase = Phase.TURN
    s.to_move = seat
    if s.turns >= r.period_turns:
        _end_period(s, r, other(s.dealer & 1))


@rule
def _end_period(s: Record, r: Record, next_dealer: int) -> None:
    if s.period == OVERTIME:
        finish(s, NOBODY, Ending.DRAW)
    elif s.period == LAST_PERIOD and s.score[0] != s.score[1]:
        finish(s, leader(s), Ending.DECISION)
    else:
        _start_period(s, r, next_dealer)


@rule
def lay(s: Record, r: Record, seat: int, card: int) -> None:
    s.row[seat, s.row_size[seat]] = card
    s.row_size[seat] += 1
    s.sides.rows[seat, r.colour[card]] += 1
    s.row_colours[seat] |= 1 << r.colour[card]


@rule
def _take_from_row(s: Record, r: Record, seat: int, colour: int) -> int:
    """The action card of that colour that has lain longest."""
    found = 0
    for place in range(ROW_SIZE - 1, -1, -1):
        found = place if r.colour[s.row[seat, place]] == colour else found
    card = s.row[seat, found]
    for place in range(ROW_SIZE - 1):
        s.row[seat, place] = s.row[seat, place + (place >= found)]
    s.row_size[seat] -= 1
    s.sides.rows[seat, colour] -= 1
    s.row_colours[seat] ^= int(s.sides.rows[seat, colour] == 0) << colour
    return int(card)
