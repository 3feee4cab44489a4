"""What each action does in one bout `b`, in either style."""

from matclash_env.cards.wrestling import Trigger
from matclash_env.core.state import NOBODY, Array, Record, other
from matclash_env.games.mat_clash.rules.abilities import Source, fire, ready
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
    Position,
    Scoring,
    Turn,
    Zone,
    widen,
)
from matclash_env.jit.compiling import inlined_rule, rare_rule, rule


@inlined_rule
def act(b: Record, r: Record, rng: Array, seat: int, action: int) -> int:
    """Play the action, and return who decides next."""
    move, mover = action - r.plays, other(seat)
    b.fired = 0
    if move < 0:
        _play(b, r, rng, seat, action)
        mover = mover if b.phase == Phase.ANSWER else seat
    elif move == Move.DRAW:
        b.draws_left[seat] -= 1
        draw_privately(b, r, rng, seat)
        return seat
    elif move == Move.PASS:
        _pass(b, r, rng, seat)
    elif move >= MOVES:
        lay_down(b, r, seat, move - MOVES, Zone.DISCARDED)
        b.to_discard[seat] -= 1
        return _ask_for_discards(b, b.next_phase, b.next_seat)
    else:
        threat = r.cards[b.attack].threat
        if (b.attack != NO_CARD) & (not threat):
            _note_declined(b, seat, Declined.SKIPPING)
        b.phase = Phase.ANSWER if threat else Phase.TURN
    if r.has_extra_turns and b.loses_turn[mover] and mover != seat and b.phase == Phase.TURN:
        b.loses_turn[mover] = b.passes = 0
        _complete_transition_of(b, seat)
        _let_stand(b, r, rng, False)
        mover = seat
    if r.tech_fall_ends_bout and b.phase != Phase.OVER and b.attack == NO_CARD:
        if abs(b.score[0] - b.score[1]) >= r.tech_fall_margin:
            _decide_on_points(b, r, rng)
    return _ask_for_discards(b, b.phase, mover) if r.has_discards and b.phase != Phase.OVER else mover


@rare_rule
def _ask_for_discards(b: Record, phase: int, seat: int) -> int:
    """Put off the seat's decision while any discard is due. Its own come last. Returns who decides now."""
    b.next_phase, b.next_seat = phase, seat
    b.phase = Phase.DISCARD if b.to_discard[0] + b.to_discard[1] > 0 else phase
    return other(seat) if b.to_discard[other(seat)] > 0 else seat


@inlined_rule
def _pass(b: Record, r: Record, rng: Array, seat: int) -> None:
    b.pin_banned[seat] = False
    _complete_transition_of(b, other(seat))
    if b.phase == Phase.ANSWER:
        _end_bout(b, other(seat), Ending.FALL)
        return
    _note_declined(b, seat, position_of(b.top, seat))
    _let_stand(b, r, rng, True)
    b.passes += (not r.freestyle) | (b.top == NOBODY)
    move_to(b, r, seat, Position.NEUTRAL if r.freestyle & (b.top == seat) else Position.SAME)
    if b.passes == 2:
        _decide_on_points(b, r, rng)


@inlined_rule
def _play(b: Record, r: Record, rng: Array, seat: int, action: int) -> None:
    kind, spent, rival = widen(r.counts_as[action]), widen(r.spent[action]), other(seat)
    card, attack, following_up = r.cards[kind], widen(b.attack), b.phase == Phase.FOLLOW_UP
    lay_down(b, r, seat, spent, Zone.PLAYED)
    on_play = on_wild = 0
    if r.has_abilities:
        on_play = ready(b, r, seat, kind, Trigger.PLAY)
        on_wild = ready(b, r, seat, spent, Trigger.PLAY) if spent != kind else 0
    b.pin_banned[seat] = card.stalls
    b.passes = 0
    starts = (b.transition_by == NOBODY) & (not (following_up | card.stalls | r.freestyle))
    b.transition_by = seat if starts else b.transition_by
    _complete_transition_of(b, rival)

    stops, move = (r.stops[attack, action] > 0) & (not following_up), card.points
    if stops:
        _stop(b, r, seat, card)
        move += r.cards[attack].points * (card.scoring == Scoring.STEAL)
    elif (not following_up) | card.is_attack | ((card.turn != Turn.END) & (not r.cards[attack].threat)):
        _let_stand(b, r, rng, not following_up)
    scored = _take_effect(b, r, rng, seat, kind, move)

    if r.has_abilities:
        if stops:
            fire(b, r, rng, rival, attack, Source.ATTACK, ready(b, r, rival, attack, Trigger.STOPPED))
        fire(b, r, rng, seat, kind, Source.CARD, on_play)
        fire(b, r, rng, seat, spent, Source.WILD, on_wild)
        if scored:
            fire(b, r, rng, seat, kind, Source.CARD, ready(b, r, seat, kind, Trigger.SCORING))
    _go_on(b, r, rng, seat, card)


@inlined_rule
def _stop(b: Record, r: Record, seat: int, card: Record) -> None:
    undone = r.clone_negates if card.scoring == Scoring.STEAL else not r.cards[b.attack].threat
    take_back(b, other(seat), b.attack_points * undone)
    move_to(b, r, other(seat), b.if_stopped if card.after == Position.SAME else Position.SAME)
    b.attack, b.attacker = NO_CARD, NOBODY


@inlined_rule
def _take_effect(b: Record, r: Record, rng: Array, seat: int, kind: int, move: int) -> bool:
    """What is printed on the card. Returns whether it scored points that need not wait to stand."""
    card, rival = r.cards[kind], other(seat)
    gain = move + (b.score[rival] - b.score[seat]) * (card.scoring == Scoring.LEVEL)
    stands = card.threat | (not card.is_attack)
    b.score[seat] += gain
    _note_move(b, seat, move * stands)
    award(b, rival, card.gives)
    if card.is_attack:
        b.attack, b.attacker, b.attack_points = kind, seat, gain
        b.if_stopped = position_of(b.top, seat) if card.if_stopped == Position.BEFORE else card.if_stopped
    move_to(b, r, seat, card.after)
    if card.draws:
        draw_up_to(b, r, rng, seat, card.draws)
    return bool(stands & (gain > 0))


@inlined_rule
def _go_on(b: Record, r: Record, rng: Array, seat: int, card: Record) -> None:
    """After a card: its answer, its follow-up, or another turn."""
    unanswered_threat = r.cards[b.attack].threat
    if card.turn == Turn.END:
        if not b.plays_again[seat] or unanswered_threat:
            b.phase = Phase.ANSWER if card.threat & (not r.skip_threats) else Phase.FOLLOW_UP
            return
        b.plays_again[seat] = False
        _let_stand(b, r, rng, False)
    if card.turn == Turn.SKIP:
        _complete_transition_of(b, seat)
    b.phase = Phase.TURN
    if unanswered_threat:
        _end_bout(b, seat, Ending.FALL)


@rule
def _let_stand(b: Record, r: Record, rng: Array, undefended: bool) -> None:
    """Close the attack, if there is one. A threat's points stood already."""
    attack, seat = widen(b.attack), b.attacker & 1
    b.attack, b.attacker = NO_CARD, NOBODY
    if attack == NO_CARD or r.cards[attack].threat:
        return
    _note_move(b, seat, r.cards[attack].points)
    if undefended:
        _note_declined(b, other(seat), Declined.DEFENDING)
    if r.has_abilities and b.attack_points > 0:
        fire(b, r, rng, seat, attack, Source.ATTACK, ready(b, r, seat, attack, Trigger.SCORING))


@inlined_rule
def _note_move(b: Record, seat: int, points: int) -> None:
    """Remember points that stood, for freestyle's tiebreaker."""
    b.biggest_move[seat] = max(b.biggest_move[seat], points)
    b.last_scorer = seat if points > 0 else b.last_scorer


@inlined_rule
def _note_declined(b: Record, seat: int, chance: int) -> None:
    b.declined[seat, chance], b.declined[seat, CHANCES + chance] = 1, 0


@inlined_rule
def _complete_transition_of(b: Record, starter: int) -> None:
    completed = b.transition_by == starter
    b.transitions += completed
    b.transition_by = NOBODY if completed else b.transition_by


@rare_rule
def _decide_on_points(b: Record, r: Record, rng: Array) -> None:
    margin, winner = abs(b.score[0] - b.score[1]), 0 if b.score[0] > b.score[1] else 1
    if margin == 0:
        winner = tiebreak_winner(b) if r.freestyle else overtime_winner(b, r, rng)
    how = Ending.MAJOR_DECISION if margin >= r.major_margin else Ending.DECISION
    _end_bout(b, winner, Ending.TECH_FALL if margin >= r.tech_fall_margin else how)


@inlined_rule
def tiebreak_winner(b: Record) -> int:
    """Freestyle: the biggest move, then the last to score, then the wrestler who did not start."""
    last = other(b.first) if b.last_scorer == NOBODY else b.last_scorer
    biggest = 0 if b.biggest_move[0] > b.biggest_move[1] else 1
    return last if b.biggest_move[0] == b.biggest_move[1] else biggest


@inlined_rule
def _end_bout(b: Record, winner: int, how: int) -> None:
    b.phase, b.winner, b.how = Phase.OVER, winner, how
