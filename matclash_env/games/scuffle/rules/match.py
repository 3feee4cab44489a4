"""What each action does at the table."""

import numpy as np

from matclash_env.cards.wrestling import OVERTIME
from matclash_env.core.chance import coin
from matclash_env.core.pile import copy_pile
from matclash_env.core.state import NOBODY, Record, finish, is_over, other
from matclash_env.games.scuffle.rules.abilities import (
    ON_BEING_STOPPED,
    ON_DEFENDING,
    ON_PLAY,
    ON_SCORING,
    clear_abilities,
    fire,
    fire_for_play,
    renew_limits,
    start_move,
)
from matclash_env.games.scuffle.rules.actions import Verb
from matclash_env.games.scuffle.rules.cards import CHARTS, NO_CARD, WINS
from matclash_env.games.scuffle.rules.dealing import (
    ATTACKING,
    IN_THE_ROW,
    deal,
    discard_at_random,
    draw_cards,
    lay,
    put,
    return_to_hand,
    row_to_discard_from,
    take_from_hand,
    take_from_row,
)
from matclash_env.games.scuffle.rules.scoring import award, leader, move_to, note_calls, sanction
from matclash_env.games.scuffle.rules.state import (
    EMPTY,
    LAST_PERIOD,
    MAX_HAND,
    USUAL_HAND,
    Ending,
    Phase,
    Place,
)
from matclash_env.jit.compiling import inlined_rule, rare_rule, rule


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
    if r.has_abilities:
        clear_abilities(s, r)
    s.first_dealer = dealer = coin(s.rng)
    _start_period(s, r, dealer)


@rule
def apply(s: Record, r: Record, action: int) -> None:
    move, seat = r.moves[action], s.to_move & 1
    if move.verb <= Verb.DISCARD:
        take_from_hand(s, seat, move.card)
    if r.has_abilities:
        start_move(s, seat)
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
        put(s, r, Place.DISCARDS, move.card)
        s.to_discard[seat] -= 1
        _move_on(s, r)
    elif move.verb == Verb.DISCARD_FROM_ROW:
        owner = row_to_discard_from(s, seat)
        put(s, r, Place.DISCARDS, take_from_row(s, r, owner, move.detail))
        s.row_discards[seat, owner] -= 1
        _move_on(s, r)
    else:
        _answer_attack(s, r, seat, move)


@rule
def _start_period(s: Record, r: Record, dealer: int) -> None:
    s.period += 1
    s.dealer = dealer
    s.turns = s.loses_turn[0] = s.loses_turn[1] = 0
    s.top = s.plays_again = NOBODY
    if r.has_abilities:
        renew_limits(s, r)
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
    verb, card = move.verb, int(np.int64(move.card))
    triggers, place = ON_PLAY, IN_THE_ROW
    s.up_next = other(seat)
    if verb == Verb.DISCARD:
        put(s, r, Place.DISCARDS, card)
        triggers = 0
    elif verb == Verb.LAY:
        lay(s, r, seat, card)
    elif verb == Verb.ATTACK:
        s.attack, s.under_attack = card, take_from_row(s, r, seat, r.colour[card])
        place = ATTACKING
    elif verb == Verb.CHARGE:
        if _charge(s, r, seat, card, move.detail) > 0:
            triggers |= ON_SCORING
        place = Place.BOARD + seat
    elif verb == Verb.PASS:
        triggers = 0
    else:
        _play_on_discards(s, r, seat, move)
        return
    s.sides.discard_run[seat] = min(s.sides.discard_run[seat] + 1, USUAL_HAND) if verb == Verb.DISCARD else 0
    s.turns += 1
    if r.has_abilities and triggers:
        fire_for_play(s, r, seat, card, place, triggers)
    _complete_move(s, r, seat, r.hand_size - s.hand_size[seat])


@rule
def _play_on_discards(s: Record, r: Record, seat: int, move: Record) -> None:
    """A conduct card or End of Period."""
    card = int(np.int64(move.card))
    put(s, r, Place.DISCARDS, card)
    move_to(s, seat, r.after[card])
    if r.has_abilities:
        fire_for_play(s, r, seat, card, Place.DISCARDS, ON_PLAY)
    if move.verb == Verb.CONDUCT:
        s.turns += r.triggers[card] > 0  # Or one that discards could redraw the others for ever.
        s.up_next = seat
        _complete_move(s, r, seat, 1)
    elif not is_over(s):
        _end_period(s, r, seat)


@rule
def _answer_attack(s: Record, r: Record, seat: int, move: Record) -> None:
    attacker, card, under = other(seat), int(np.int64(s.attack)), int(np.int64(s.under_attack))
    bonus, s.attack_bonus = s.attack_bonus, 0
    s.attack = s.under_attack = NO_CARD
    if move.verb == Verb.DEFEND:
        defence = int(np.int64(move.card))
        for spent in (defence, card, under):
            put(s, r, Place.DISCARDS, spent)
        s.turns += 1
        s.up_next = attacker if r.defending_ends_turn else seat
        if r.has_abilities:
            fire_for_play(s, r, seat, defence, Place.DISCARDS, ON_DEFENDING)
            _fire_for_attack(s, r, attacker, card, Place.DISCARDS, ON_BEING_STOPPED)
        refill = r.hand_size - s.hand_size[seat]
    else:
        s.sides.let_score[seat, r.defence[card]] = True
        s.sides.drawn_since[seat, r.defence[card]] = 0
        put(s, r, Place.BOARD + attacker, card)
        put(s, r, Place.BOARD + attacker, under)
        move_to(s, attacker, r.after[card])
        award(s, attacker, WINS if r.points[card] == WINS else r.points[card] + bonus, Ending.FALL)
        if r.has_abilities:
            _fire_for_attack(s, r, attacker, card, Place.BOARD + attacker, ON_SCORING)
        refill = 0
    _complete_move(s, r, seat, refill)


@rare_rule
def _fire_for_attack(s: Record, r: Record, attacker: int, card: int, place: int, triggers: int) -> None:
    if s.attack_returns and not is_over(s):
        return_to_hand(s, r, attacker, card, place)
    s.attack_returns = False
    fire(s, r, attacker, card, place, triggers)


@rule
def _charge(s: Record, r: Record, seat: int, card: int, colour: int) -> int:
    """Play an infraction, which counts against the opponent. Returns its points."""
    put(s, r, Place.BOARD + seat, card)
    put(s, r, Place.BOARD + seat, take_from_row(s, r, seat, colour))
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
        _draw_and_lose(s, r, seat)
    _move_on(s, r)


@rare_rule
def _draw_and_lose(s: Record, r: Record, seat: int) -> None:
    """The draws and the random discards that abilities have noted."""
    for player in (seat, other(seat)):
        draw_cards(s, r, player, s.to_draw[player])
    for player in (seat, other(seat)):
        discard_at_random(s, r, player, s.to_lose[player])
        s.to_draw[player] = s.to_lose[player] = 0
        s.to_discard[player] = min(s.to_discard[player], s.hand_size[player])


@rare_rule
def _asks_for_a_discard(s: Record, r: Record) -> bool:
    """If any is due, it is the next decision: from hands first, and then from rows."""
    players = (s.to_move & 1, other(s.to_move & 1))
    for player in players:
        if s.to_discard[player] == 0:
            draw_cards(s, r, player, s.draws_later[player])
            s.draws_later[player] = 0
        for owner in range(2):
            s.row_discards[player, owner] = min(s.row_discards[player, owner], s.row_size[owner])
    for player in players:
        if s.to_discard[player]:
            s.phase, s.to_move = Phase.DISCARD, player
            return True
    for player in players:
        if s.row_discards[player, 0] + s.row_discards[player, 1]:
            s.phase, s.to_move = Phase.ROW_DISCARD, player
            return True
    return False


@inlined_rule
def _move_on(s: Record, r: Record) -> None:
    if r.has_abilities and _asks_for_a_discard(s, r):
        return
    if s.attack != NO_CARD:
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
