"""A bout in wrestling words."""

from collections.abc import Container
from typing import Any

import numpy as np

from matclash_env.core.game import View
from matclash_env.core.pile import spell_out
from matclash_env.core.state import NOBODY, Record, is_over, other
from matclash_env.games.mat_clash.rules.bout import act
from matclash_env.games.mat_clash.rules.cards import (
    DRAW,
    END_TURN,
    NO_CARD,
    PASS,
    WILD_AS,
    Card,
    Style,
    is_skip,
    is_threat,
)
from matclash_env.games.mat_clash.rules.state import DUAL_BOUTS, TEAM_POINTS, Ending, Phase
from matclash_env.render.words import counted, player, tally

_NEAR_FALL = "turns {rival} for a {points}-point near fall"
_MOVES = {
    Card.TAKEDOWN: "shoots and takes {rival} down for {points}",
    Card.ESCAPE: "escapes to neutral for {points}",
    Card.REVERSAL: "reverses for {points} and comes out on top",
    Card.NEAR_FALL_2: _NEAR_FALL,
    Card.NEAR_FALL_3: _NEAR_FALL,
    Card.NEAR_FALL_4: _NEAR_FALL,
    Card.LEG_LACE: "rolls a leg lace for {points}, and both return to their feet",
    Card.GUT_WRENCH: "rolls a gut wrench for {points}, and both return to their feet",
    Card.PUSH_OUT: "drives {rival} off the mat for {points}",
    Card.MOMENTUM: "keeps the momentum",
    Card.STALLING: "stalls",
    Card.PIN: "goes for the pin",
    Card.MAT_BEAST: "unleashes the Mat Beast, which only a Wild can stop",
    Card.FEET_TO_BACK: "takes {rival} from feet to back for {points} and threatens the fall",
    Card.CHEST_WRAP: "hits a chest wrap for {points} and threatens the fall",
    Card.THROW: "throws {rival} for {points} and threatens the fall",
    Card.COMEBACK: "stages a comeback, levelling the score and taking top",
    Card.CUT_EM: "cuts {rival} loose, back to neutral",
    Card.SCRAMBLE: "wins the scramble, undoing the takedown, and comes out on top for {points}",
}
_DEFENCES = {
    Card.TAKEDOWN: "sprawls and stops the takedown",
    Card.REVERSAL: "shuts down the reversal",
    Card.PIN: "bridges out of the pin",
    Card.MAT_BEAST: "fights off the Mat Beast",
}
_ENDINGS = {
    Ending.DECISION: "decision",
    Ending.FALL: "fall",
    Ending.TECH_FALL: "technical fall",
    Ending.MAJOR_DECISION: "major decision",
}


def introduce(s: Record, r: Record, style: Style, seats: Container[int]) -> str:
    b, names = s.bout, style.card_names()
    sentences = []
    if r.dual:
        sentences.append(
            "The tiebreaker bout." if s.bouts_done == DUAL_BOUTS else f"Bout {s.bouts_done + 1}."
        )
    for seat in range(2):
        cards = tally(spell_out(b.hand[seat], names)) if seat in seats else counted(b.hand_size[seat], "card")
        showing = f" (showing {tally(spell_out(b.shown[seat], names))})" if b.shown[seat].any() else ""
        sentences.append(f"{player(seat)} holds {cards}{showing}.")
    return "\n".join([*sentences, f"{player(b.first)} starts, in neutral."])


def narrate(before: Record, slot: int, after: Record, r: Record, style: Style, seats: Container[int]) -> str:
    seat, was = int(before.to_move), before.bout
    now = _bout_after(before, slot, r)
    with_a_wild = ", with a Wild," if WILD_AS <= slot < DRAW else ""
    text = f"{player(seat)}{with_a_wild} {_action_words(was, r, seat, slot)}"
    if now.pile.count < was.pile.count and slot != PASS:
        spent = now.played[seat] - was.played[seat]
        drawn = spell_out(now.hand[seat] + spent - was.hand[seat], style.card_names())
        card = tally(drawn) if seat in seats else "a card"
        text += f" {card}" if slot == DRAW else f" and draws {card}"
    if slot < DRAW and is_skip(slot % WILD_AS):
        paid = "" if slot % WILD_AS == Card.MOMENTUM else "gets a point but "
        lost = "the chance to answer" if is_threat(was.attack) else "a turn"
        text += f": {player(other(seat))} {paid}loses {lost}"
    stood_up = r.freestyle and was.top != NOBODY and now.top == NOBODY and was.attack != Card.TAKEDOWN
    if stood_up and slot in (Card.DEFENSE, WILD_AS + Card.DEFENSE, PASS):
        text += "; both return to their feet"
    text += "."
    if (now.score != was.score).any():
        text += f" Score: {_pair(now.score)}."
    if now.phase != Phase.OVER:
        return text
    text += f" {_verdict(now, r, style)}"
    if not r.dual:
        return text
    text += f" That earns {TEAM_POINTS[now.how]} team points. Team score: {_pair(after.team_score)}."
    if is_over(after):
        return f"{text} {player(after.winner)} wins the dual."
    return f"{text}\n{introduce(after, r, style, seats)}"


def _bout_after(before: Record, slot: int, r: Record) -> Record:
    """The bout as the action leaves it, which a dual's state has already replaced with the next."""
    s = np.array([before], dtype=before.dtype)[0]
    with np.errstate(over="ignore"):
        act(s.bout, r, s.rng, int(s.to_move), slot)
    return s.bout


def _action_words(was: Record, r: Record, seat: int, slot: int) -> str:
    if slot == DRAW:
        return "draws"
    if slot == END_TURN:
        return "ends the turn"
    if slot == PASS:
        return "does not fight off the fall" if was.phase == Phase.ANSWER else "passes"
    card = Card(slot % WILD_AS)
    if card == Card.DEFENSE:
        return _DEFENCES.get(was.attack, "gives up the points but fights off the fall")
    if card == Card.CLONE:
        verb = "stealing" if r.clone_negates else "matching"
        return f"clones the move, {verb} its {r.points[was.attack]} points, and takes top"
    if card == Card.STALLING and r.freestyle:
        return "goes passive"
    return _MOVES[card].format(rival=player(other(seat)), points=r.points[card])


def _verdict(b: Record, r: Record, style: Style) -> str:
    winner, loser = int(b.winner), other(int(b.winner))
    if b.how == Ending.FALL or b.score[0] != b.score[1]:
        score = "" if b.how == Ending.FALL else f", {b.score[winner]}-{b.score[loser]}"
        return f"{player(winner)} wins by {_ENDINGS[b.how]}{score}."
    if not r.freestyle and b.overtime[0] != NO_CARD:
        names = style.card_names()
        reason = f"in overtime, drawing {names[b.overtime[winner]]} against {names[b.overtime[loser]]}"
    elif not r.freestyle:
        reason = "on a coin toss, since the pile cannot decide overtime"
    elif b.biggest_move[0] != b.biggest_move[1]:
        reason = "with the biggest move"
    else:
        reason = "as the wrestler who did not start" if b.last_scorer == NOBODY else "for scoring last"
    return f"Level at {_pair(b.score)}: {player(winner)} wins the decision {reason}."


def _pair(by_seat: Any) -> str:
    return f"{by_seat[0]}-{by_seat[1]}"


def picture(view: View) -> list[str]:
    lines = []
    if "team_score" in view:
        number = len(view["bouts"]) + (view["result"] is None)
        lines.append(f"Bout {number}, team score {_pair(view['team_score'])}")
    position = "neutral" if view["top"] is None else f"{player(view['top'])} on top"
    lines.append(
        f"Score {_pair(view['score'])}, {position}, {counted(view['transitions'], 'transition')}, "
        f"{counted(view['pile_size'], 'card')} in the pile"
    )
    for seat in range(2):
        cards = tally(view["hand"]) if seat == view["seat"] else counted(view["hand_sizes"][seat], "card")
        showing = f"; showing {tally(view['shown'][seat])}" if view["shown"][seat] else ""
        lines.append(f"{player(seat)} ({counted(view['draws_left'][seat], 'draw')} left): {cards}{showing}")
    if view["attack"] is not None and view["result"] is None:
        lines.append(f"In play: {player(view['attack']['by'])}'s {view['attack']['card']}")
    return lines
