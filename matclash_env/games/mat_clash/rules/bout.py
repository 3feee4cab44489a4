"""What each action does in one bout, in either style."""

from matclash_env.core.state import NOBODY, Array, Record, other
from matclash_env.games.mat_clash.rules.abilities import (
    ON_BEING_STOPPED,
    ON_KEEPING,
    ON_SCORING,
    facts_of,
    fire_for_attack,
    fire_for_play,
    use_bonus,
)
from matclash_env.games.mat_clash.rules.dealing import draw_privately, draw_up_to, lay_down, overtime_winner
from matclash_env.games.mat_clash.rules.mat import award, move_to, position_of, take_back
from matclash_env.games.mat_clash.rules.state import (
    CHANCES,
    MOVES,
    NO_CARD,
    Declined,
    Ending,
    Move,
    Phase,
    Place,
    Position,
    Scoring,
    Turn,
    widen,
)
from matclash_env.jit.compiling import inlined_rule, rare_rule, rule


@inlined_rule
def act(s: Record, r: Record, seat: int, action: int) -> int:
    """Play the action, and return who decides next."""
    move, mover = action - r.plays, other(seat)
    if move < 0:
        _play(s, r, seat, action)
        mover = mover if s.phase == Phase.ANSWER else seat
    elif move == Move.DRAW:
        s.draws_left[seat] -= 1
        draw_privately(s, r, seat)
        return seat
    elif move == Move.PASS:
        _pass(s, r, seat)
    elif move == Move.END_TURN:
        _end_turn(s, r, seat)
    else:
        lay_down(s, r, seat, move - MOVES, Place.DISCARDED)
        s.to_discard[seat] -= 1
        return _ask_for_discards(s, r, s.next_phase, s.next_seat)
    if r.changes_turns and _either(s.loses_turn) | _either(s.takes_turn) | _either(s.plays_later):
        mover = _change_the_turn(s, r, seat, mover)
    if r.tech_fall_ends_bout and s.phase != Phase.OVER and s.attack == NO_CARD:
        if abs(s.score[0] - s.score[1]) >= r.tech_fall_margin:
            _decide_on_points(s, r)
    if r.has_discards and _either(s.to_discard) | _either(s.draws_later) and s.phase != Phase.OVER:
        return _ask_for_discards(s, r, s.phase, mover)
    return mover


@inlined_rule
def _pass(s: Record, r: Record, seat: int) -> None:
    s.pin_banned[seat] = False
    _complete_transition_of(s, other(seat))
    if s.phase == Phase.ANSWER:
        _end_bout(s, other(seat), Ending.FALL)
        return
    _note_declined(s, seat, position_of(s.top, seat))
    _let_stand(s, r, True)
    s.passes += (not r.freestyle) | (s.top == NOBODY)
    move_to(s, r, seat, Position.NEUTRAL if r.freestyle & (s.top == seat) else Position.SAME)
    if s.passes == 2:
        _decide_on_points(s, r)


@inlined_rule
def _end_turn(s: Record, r: Record, seat: int) -> None:
    threat = r.cards[s.attack].threat
    if (s.attack != NO_CARD) & (not threat):
        _note_declined(s, seat, Declined.SKIPPING)
    s.phase = Phase.ANSWER if threat else Phase.TURN


@inlined_rule
def _play(s: Record, r: Record, seat: int, action: int) -> None:
    kind, rival = widen(r.counts_as[action]), other(seat)
    card, attack, following_up = r.cards[kind], widen(s.attack), s.phase == Phase.FOLLOW_UP
    lay_down(s, r, seat, widen(r.spent[action]), Place.PLAYED)
    before = facts_of(s, seat)
    s.pin_banned[seat] = card.stalls
    s.passes = 0
    starts = (s.transition_by == NOBODY) & (not (following_up | card.stalls | r.freestyle))
    s.transition_by = seat if starts else s.transition_by
    _complete_transition_of(s, rival)

    stops, move, keeps_points = (r.stops[attack, action] > 0) & (not following_up), card.points, False
    bonus = use_bonus(s, seat, card) if r.has_bonuses else 0
    if stops:
        keeps_points = _stop(s, r, seat, card)
        move += r.cards[attack].points if card.scoring == Scoring.STEAL else 0
    elif (not following_up) | card.is_attack | ((card.turn != Turn.END) & (not r.cards[attack].threat)):
        _let_stand(s, r, not following_up)
    scored = _take_effect(s, r, seat, kind, move, bonus)

    if r.has_abilities:
        if stops & (r.cards[attack].triggers != 0):
            fire_for_attack(s, r, rival, attack, ON_BEING_STOPPED | (ON_KEEPING if keeps_points else 0))
        if card.triggers | r.cards[r.spent[action]].triggers:
            fire_for_play(s, r, seat, action, before, stops, scored)
    _go_on(s, r, seat, card)


@inlined_rule
def _stop(s: Record, r: Record, seat: int, card: Record) -> bool:
    """Returns whether the attacker keeps points for the attack."""
    undone = r.clone_negates if card.scoring == Scoring.STEAL else not r.cards[s.attack].threat
    take_back(s, other(seat), s.attack_points if undone else 0)
    move_to(s, r, other(seat), s.if_stopped if card.after == Position.SAME else Position.SAME)
    s.attack, s.attacker = NO_CARD, NOBODY
    return bool((s.attack_points > 0) & (not undone))


@inlined_rule
def _take_effect(s: Record, r: Record, seat: int, kind: int, move: int, bonus: int) -> bool:
    """What is printed on the card. Returns whether it scored points that need not wait to stand."""
    card, rival = r.cards[kind], other(seat)
    gain = move + bonus + (s.score[rival] - s.score[seat] if card.scoring == Scoring.LEVEL else 0)
    stands = card.threat | (not card.is_attack)
    s.score[seat] += gain
    _note_move(s, seat, move if stands else 0)
    if bonus > 0 and stands:
        s.last_scorer = seat
    award(s, rival, card.gives)
    if card.is_attack:
        s.attack, s.attacker, s.attack_points = kind, seat, gain
        s.if_stopped = position_of(s.top, seat) if card.if_stopped == Position.BEFORE else card.if_stopped
    move_to(s, r, seat, card.after)
    if card.draws:
        draw_up_to(s, r, seat, card.draws)
    return bool(stands & (gain > 0))


@inlined_rule
def _go_on(s: Record, r: Record, seat: int, card: Record) -> None:
    """After a card: its answer, its follow-up, or another turn."""
    unanswered_threat = r.cards[s.attack].threat
    if card.turn == Turn.END:
        if not s.plays_again[seat] or unanswered_threat:
            s.phase = Phase.ANSWER if card.threat & (not r.skip_threats) else Phase.FOLLOW_UP
            return
        s.plays_again[seat] = False
        _let_stand(s, r, False)
    if card.turn == Turn.SKIP:
        _complete_transition_of(s, seat)
    s.phase = Phase.TURN
    if unanswered_threat:
        _end_bout(s, seat, Ending.FALL)


@rule
def _let_stand(s: Record, r: Record, undefended: bool) -> None:
    """Close the attack, if there is one. A threat's points stood already."""
    attack, seat = widen(s.attack), s.attacker & 1
    s.attack, s.attacker = NO_CARD, NOBODY
    if attack == NO_CARD:
        return
    threat = r.cards[attack].threat
    if not threat:
        _note_move(s, seat, r.cards[attack].points)
        if undefended:
            _note_declined(s, other(seat), Declined.DEFENDING)
    if r.cards[attack].triggers and s.attack_points > 0:
        fire_for_attack(s, r, seat, attack, ON_KEEPING if threat else ON_SCORING | ON_KEEPING)


@rare_rule
def _change_the_turn(s: Record, r: Record, seat: int, mover: int) -> int:
    """By abilities. `seat` has acted, and `mover` would decide next. Returns who does."""
    if s.phase == Phase.OVER:
        return mover
    for taker in range(2):
        threat = r.cards[s.attack].threat
        if s.takes_turn[taker] and not (threat and s.attacker == taker):  # A threat gets its answer first.
            if s.attacker == taker:
                _let_stand(s, r, False)
            s.takes_turn[taker] = False
            s.phase, mover = Phase.ANSWER if threat else Phase.TURN, taker
    if s.loses_turn[mover] and mover != seat and s.phase == Phase.TURN:
        s.loses_turn[mover] = s.passes = 0
        _complete_transition_of(s, seat)
        _let_stand(s, r, False)
        s.takes_turn[seat], mover = False, seat
    for each in range(2):
        s.plays_again[each] |= s.plays_later[each]
        s.plays_later[each] = False
    return mover


@rare_rule
def _ask_for_discards(s: Record, r: Record, phase: int, seat: int) -> int:
    """Put off the seat's decision while any discard is due. Its own come last. Returns who decides now."""
    for each in (other(seat), seat):
        if s.to_discard[each] == 0:
            draw_up_to(s, r, each, s.draws_later[each])
            s.draws_later[each] = 0
    s.next_phase, s.next_seat = phase, seat
    s.phase = Phase.DISCARD if s.to_discard[0] + s.to_discard[1] > 0 else phase
    return other(seat) if s.to_discard[other(seat)] > 0 else seat


@inlined_rule
def _either(by_seat: Array) -> bool:
    return bool(by_seat[0] | by_seat[1])


@inlined_rule
def _note_move(s: Record, seat: int, points: int) -> None:
    """Remember points that stood, for freestyle's tiebreaker."""
    s.biggest_move[seat] = max(s.biggest_move[seat], points)
    s.last_scorer = seat if points > 0 else s.last_scorer


@inlined_rule
def _note_declined(s: Record, seat: int, chance: int) -> None:
    s.declined[seat, chance], s.declined[seat, CHANCES + chance] = 1, 0


@inlined_rule
def _complete_transition_of(s: Record, starter: int) -> None:
    completed = s.transition_by == starter
    s.transitions += completed
    s.transition_by = NOBODY if completed else s.transition_by


@rare_rule
def _decide_on_points(s: Record, r: Record) -> None:
    margin, winner = abs(s.score[0] - s.score[1]), 0 if s.score[0] > s.score[1] else 1
    if margin == 0:
        winner = tiebreak_winner(s) if r.freestyle else overtime_winner(s, r)
    how = Ending.MAJOR_DECISION if margin >= r.major_margin else Ending.DECISION
    _end_bout(s, winner, Ending.TECH_FALL if margin >= r.tech_fall_margin else how)


@inlined_rule
def tiebreak_winner(s: Record) -> int:
    """Freestyle: the biggest move, then the last to score, then the wrestler who did not start."""
    last = other(s.first) if s.last_scorer == NOBODY else s.last_scorer
    biggest = 0 if s.biggest_move[0] > s.biggest_move[1] else 1
    return last if s.biggest_move[0] == s.biggest_move[1] else biggest


@inlined_rule
def _end_bout(s: Record, winner: int, how: int) -> None:
    s.phase, s.bout_winner, s.bout_how = Phase.OVER, winner, how
