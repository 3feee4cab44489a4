"""The yardstick: how a sensible wrestler plays, from the observation alone.

Draw at once. Play the Mat Beast at the first chance. Keep a Defense for the pin and spend only the
spare ones. Use skips to turn a takedown into more points. When the opponent has passed and the bout
is won, end it. The thresholds were chosen by matches between versions of these rules.
"""

from matclash_env.core.state import Array, Record
from matclash_env.games.mat_clash.rules.cards import DRAW, END_TURN, KINDS, PASS, WILD_AS, Card, is_threat
from matclash_env.games.mat_clash.rules.observation import MINE, THEIRS, Position
from matclash_env.games.mat_clash.rules.state import Declined, Phase
from matclash_env.jit.compiling import rule

# Merits. `pass` and `end_turn` have 0, so a card below that is held back.
_HOLD = -10
_LAST_RESORT = 10
_WORTH_A_WILD = 20
_USEFUL = 40
_STRONG = 60
_URGENT = 90
_FIRST = 200

_COMEBACK_DEFICIT = 5


@rule
def heuristic(o: Record, r: Record, legal: Array, merit: Array) -> None:
    for card in range(KINDS):
        merit[card] = merit[WILD_AS + card] = _HOLD
    merit[PASS] = merit[END_TURN] = 0
    merit[DRAW] = _FIRST
    if o.phase[Phase.ANSWER]:
        merit[Card.CLONE] = _URGENT
        merit[Card.DEFENSE] = _STRONG
        merit[WILD_AS + Card.DEFENSE] = _USEFUL
    elif o.phase[Phase.FOLLOW_UP]:
        _rate_skips(o, r, merit)
    else:
        _rate_scoring(o, r, merit)
        _rate_pins(o, r, merit)
        _rate_the_finish(o, r, merit)


@rule
def _rate_scoring(o: Record, r: Record, merit: Array) -> None:
    for card in (Card.NEAR_FALL_2, Card.NEAR_FALL_3, Card.NEAR_FALL_4, Card.LEG_LACE, Card.GUT_WRENCH):
        merit[card] = _STRONG + r.points[card]
    for card in (Card.FEET_TO_BACK, Card.CHEST_WRAP, Card.THROW):
        merit[card] = _STRONG + r.points[card]
    merit[Card.SCRAMBLE] = _STRONG + 20
    merit[Card.TAKEDOWN] = _USEFUL + 5
    merit[Card.REVERSAL] = _USEFUL + 4
    merit[Card.PUSH_OUT] = merit[Card.ESCAPE] = _USEFUL
    if o.lead < 0:
        merit[Card.COMEBACK] = _STRONG + 15 if o.lead <= -_COMEBACK_DEFICIT else _LAST_RESORT + 3

    can_spare_a_stop = _spare_stops(o) > 0
    if can_spare_a_stop or o.unseen[Card.FEET_TO_BACK] + o.their_shown[Card.FEET_TO_BACK] == 0:
        merit[Card.CLONE] = _STRONG + 10
    if can_spare_a_stop:
        # With a card to score from the top, a reversal is the better answer.
        merit[Card.DEFENSE] = _USEFUL + (2 if _can_score_from_top(o) else 10)
    if can_spare_a_stop and _wild_is_free(o):
        for card in (Card.TAKEDOWN, Card.REVERSAL, Card.LEG_LACE, Card.GUT_WRENCH):
            merit[WILD_AS + card] = _WORTH_A_WILD


@rule
def _rate_pins(o: Record, r: Record, merit: Array) -> None:
    merit[Card.MAT_BEAST] = _LAST_RESORT + 2 if o.their_shown[Card.WILD] else _URGENT + 5
    # Freestyle's many threats drain Defenses fast, so a pin is worth trying on longer odds.
    if _chance_they_can_stop_a_pin(o) < (0.8 if r.freestyle else 0.4):
        merit[Card.PIN] = _URGENT
    elif not r.freestyle:
        merit[Card.PIN] = _USEFUL - 10 if o.their_declined[Declined.DEFENDING] else _LAST_RESORT + 1


@rule
def _rate_the_finish(o: Record, r: Record, merit: Array) -> None:
    losing = o.lead < 0 or (o.lead == 0 and not (r.freestyle and o.wins_tie))
    if o.passed and not losing:
        # In a dual a fall is worth more, so a likely one is tried first.
        merit[PASS] = _URGENT - 1 if r.dual else _FIRST + 1
    if losing and (o.passed or r.freestyle):
        merit[Card.STALLING] = _LAST_RESORT - 5
    if losing and o.passed:
        merit[Card.PIN] = max(merit[Card.PIN], _LAST_RESORT + 1)
        for card in (Card.TAKEDOWN, Card.REVERSAL, Card.ESCAPE):
            merit[WILD_AS + card] = _LAST_RESORT + r.points[card] / 10


@rule
def _rate_skips(o: Record, r: Record, merit: Array) -> None:
    has_open_card = o.attack[Card.TAKEDOWN] + o.attack[Card.REVERSAL] > 0
    can_score = o.position[Position.TOP] > 0 and _can_score_from_top(o)
    can_attack = o.position[Position.NEUTRAL] > 0 and _can_attack(o) and not r.freestyle
    beast_is_next = o.hand[Card.MAT_BEAST] > 0 and o.pin_wait <= o.transition_running[MINE]
    if can_score or has_open_card or can_attack or (beast_is_next and o.their_shown[Card.WILD] == 0):
        merit[Card.MOMENTUM] = _STRONG
    if can_score or (has_open_card and not r.freestyle):
        merit[Card.STALLING] = _USEFUL
    if can_score and _wild_is_free(o) and _spare_stops(o) > 0:
        merit[WILD_AS + Card.MOMENTUM] = _WORTH_A_WILD
    if not can_score and _can_attack(o):
        merit[Card.CUT_EM] = _STRONG + 1
    for card in range(KINDS):
        if is_threat(card) and o.attack[card]:  # Only with `skip_threats`, where any skip then wins.
            merit[Card.MOMENTUM] = merit[Card.STALLING] = merit[WILD_AS + Card.MOMENTUM] = _URGENT


@rule
def _can_score_from_top(o: Record) -> bool:
    near_falls = o.hand[Card.NEAR_FALL_2] + o.hand[Card.NEAR_FALL_3] + o.hand[Card.NEAR_FALL_4]
    return bool(near_falls + o.hand[Card.LEG_LACE] + o.hand[Card.GUT_WRENCH] > 0)


@rule
def _can_attack(o: Record) -> bool:
    return bool(o.hand[Card.TAKEDOWN] + o.hand[Card.FEET_TO_BACK] > 0)


@rule
def _wild_is_free(o: Record) -> bool:
    """A Wild is the only answer to the Mat Beast, which an opponent who holds it plays early."""
    if o.hand[Card.WILD] > o.unseen[Card.MAT_BEAST] + o.their_shown[Card.MAT_BEAST]:
        return True
    return bool(o.pin_wait == 0 and o.draws_left[THEIRS] == 0 and o.their_played.sum() >= 3)


@rule
def _spare_stops(o: Record) -> float:
    """Defenses and free Wilds, less those to keep for the threats that the opponent may hold."""
    shown = unseen = 0.0
    for card in range(KINDS):
        if is_threat(card) and card != Card.MAT_BEAST:
            shown += o.their_shown[card]
            unseen += o.unseen[card]
    likely_held = unseen * _their_hidden_cards(o) / max(o.unseen.sum(), 1)
    to_keep = shown + int(likely_held / 2 + 0.9)
    return float(o.hand[Card.DEFENSE] + o.hand[Card.WILD] * _wild_is_free(o) - to_keep)


@rule
def _their_hidden_cards(o: Record) -> float:
    """Those in the opponent's hand, and those that they may still draw."""
    return float(o.hand_sizes[THEIRS] - o.their_shown.sum() + min(o.draws_left[THEIRS], o.pile_size))


@rule
def _chance_they_can_stop_a_pin(o: Record) -> float:
    if o.their_shown[Card.DEFENSE] + o.their_shown[Card.WILD] > 0:
        return 1.0
    unseen, stops = o.unseen.sum(), o.unseen[Card.DEFENSE] + o.unseen[Card.WILD]
    chance_of_none = 1.0
    for taken in range(int(_their_hidden_cards(o))):
        chance_of_none *= max(unseen - stops - taken, 0) / (unseen - taken)
    return 1 - chance_of_none
