"""The yardstick: how a sensible wrestler plays, from the observation and the card table alone.

Draw at once. Play the Mat Beast at the first chance. Keep a Defense for the pin and spend only the
spare ones. Use skips to turn a takedown into more points. When the opponent has passed and the bout
is won, end it. The thresholds were chosen by matches between versions of these rules.
"""

from enum import auto

import numpy as np

from matclash_env.cards.wrestling import Effect, Trigger
from matclash_env.core.observation import MINE, THEIRS
from matclash_env.core.state import Array, Record
from matclash_env.games.mat_clash.rules.card_table import CardTable
from matclash_env.games.mat_clash.rules.cards import Card
from matclash_env.games.mat_clash.rules.state import MOVES, Declined, Move, Phase, Position, Turn, widen
from matclash_env.jit.compiling import Code, rule
from matclash_env.jit.intrinsics import record_at, scratch
from matclash_env.wrestling.conditions import Facts, can_fire
from matclash_env.wrestling.limits import is_used_up

# Merits. `pass` and `end_turn` have 0, so a card below that is held back.
_HOLD = -10
_LAST_RESORT = 10
_WORTH_A_WILD = 20
_USEFUL = 40
_STRONG = 60
_URGENT = 90
_FIRST = 200

_COMEBACK_DEFICIT = 5
_MERIT_A_POINT = 3


class Role(Code):
    """What a card is for, with a standard card that has the role."""

    OTHER = 0
    WILD = auto()
    STOP = auto()  # Defense
    COUNTER = auto()  # Scramble
    STEAL = auto()  # Clone
    LEVEL = auto()  # Comeback
    PIN = auto()
    BEAST = auto()
    THROW = auto()  # Feet to Back
    RIDE = auto()  # Near Fall
    SCORE = auto()  # Takedown, Escape
    SKIP = auto()  # Momentum
    STALL = auto()
    CUT = auto()


_ROLES = len(Role)
_OUTLOOK = np.dtype(
    [
        *((name, np.float64, (_ROLES,)) for name in ("held", "shown", "unseen")),  # Cards, by role.
        *((name, np.float64) for name in ("all_unseen", "their_hidden", "takedowns", "open_card", "threat")),
        *((name, np.float64) for name in ("free_wild", "spare_stops")),
    ]
)
_OUTLOOK_SIZE = _OUTLOOK.itemsize // 8


def _role(card: Card, table: CardTable) -> Role:
    only_wilds_stop_it = all(stopper.is_wild for stopper in table.stoppers(card))
    stops_a_threat = any(attack.threat and card.name in attack.answered_by for attack in table.attacks)
    signs = {
        Role.WILD: card.is_wild,
        Role.STEAL: card.scoring == "steal",
        Role.LEVEL: card.scoring == "level",
        Role.STOP: card.timing == "answer" and stops_a_threat,
        Role.COUNTER: card.timing == "answer",
        Role.BEAST: card.threat and only_wilds_stop_it,
        Role.THROW: card.threat and card.points,
        Role.PIN: card.threat,
        Role.RIDE: card.points > card.gives and card.position == "top",
        Role.SCORE: card.points > card.gives,
        Role.CUT: card.goes_again and card.can_follow_up and card.after == "neutral",
        Role.STALL: card.goes_again and card.gives,
        Role.SKIP: card.goes_again and card.can_follow_up,
    }
    return next((role for role, fits in signs.items() if fits), Role.OTHER)


def write_roles(r: Record, table: CardTable) -> None:
    """Each card's role, and its merit on a turn where that does not depend on the position."""
    rows = np.asarray(r.cards)
    for kind, card in enumerate(table.cards):
        role, points = _role(card, table), min(card.points - card.gives, 20)
        merit = {Role.THROW: _STRONG + points, Role.RIDE: _STRONG + points, Role.COUNTER: _STRONG + 20}
        merit[Role.SCORE] = _USEFUL + 2 * (points - 1)
        if role == Role.SCORE and card.answered_by:
            peers = (
                peer.points for peer in table.attacks if peer.position == card.position and not peer.threat
            )
            merit[role] = _USEFUL + 4 + (card.position == "neutral") + 2 * min(card.points - min(peers), 20)
        rows["role"][kind], rows["merit"][kind] = role, merit.get(role, _HOLD)
        rows["takes_down"][kind] = (card.position, card.after) == ("neutral", "top")


@rule
def heuristic(o: Record, r: Record, legal: Array, merit: Array) -> None:
    look = record_at(scratch(_OUTLOOK_SIZE, np.float64), _OUTLOOK)
    _look_around(o, r, look)
    losing = o.lead < 0 or (o.lead == 0 and not (r.freestyle and o.wins_tie))
    for action in range(r.plays):
        merit[action] = _rate(o, r, look, action, losing) if legal[action] else _HOLD
    merit[r.plays + Move.DRAW] = _FIRST
    if o.phase[Phase.TURN] and o.passed and not losing:
        # In a dual a fall is worth more, so a likely one is tried first.
        merit[r.plays + Move.PASS] = _URGENT - 1 if r.dual else _FIRST + 1
    for kind in range(r.kinds * (o.to_discard[MINE] > 0)):
        merit[r.plays + MOVES + kind] = -_worth_keeping(o, r, kind)


@rule
def _look_around(o: Record, r: Record, look: Record) -> None:
    their_played = 0.0
    look.their_hidden = o.hand_sizes[THEIRS] + min(o.draws_left[THEIRS], o.pile_size)  # With those to draw.
    for kind in range(r.kinds):
        card = r.cards[kind]
        look.held[card.role] += o.hand[kind]
        look.shown[card.role] += o.their_shown[kind]
        look.unseen[card.role] += o.unseen[kind]
        look.all_unseen += o.unseen[kind]
        look.their_hidden -= o.their_shown[kind]
        look.takedowns += o.hand[kind] * card.takes_down
        look.threat += o.attack[kind] * card.threat
        look.open_card += o.attack[kind] * (not card.threat)
        their_played += o.their_played[kind]
    # A Wild is the only answer to the Mat Beast, which an opponent who holds it plays early.
    no_beast_came = o.pin_wait == 0 and o.draws_left[THEIRS] == 0 and their_played >= 3
    look.free_wild = no_beast_came or look.held[Role.WILD] > look.unseen[Role.BEAST] + look.shown[Role.BEAST]
    # Keep stops for the threats that the opponent may hold.
    likely_held = (
        (look.unseen[Role.PIN] + look.unseen[Role.THROW]) * look.their_hidden / max(look.all_unseen, 1)
    )
    to_keep = look.shown[Role.PIN] + look.shown[Role.THROW] + int(likely_held / 2 + 0.9)
    look.spare_stops = look.held[Role.STOP] + look.held[Role.WILD] * look.free_wild - to_keep


@rule
def _rate(o: Record, r: Record, look: Record, action: int, losing: bool) -> float:
    kind, spent = widen(r.counts_as[action]), widen(r.spent[action])
    card, bonus = r.cards[kind], 0.0
    if r.has_abilities:
        bonus = _ability_points(o, r, kind) + (_ability_points(o, r, spent) if spent != kind else 0)
        bonus += o.bonus[MINE] + (o.scoring_bonus[MINE] if card.points else 0)
    if o.phase[Phase.ANSWER]:
        merit = _USEFUL if spent != kind else _URGENT if card.role == Role.STEAL else _STRONG + card.points
        return float(max(merit + bonus, 1))
    net = card.points - card.gives + 0.9 * card.draws + bonus
    if o.phase[Phase.FOLLOW_UP]:
        merit = _rate_follow_up(o, r, look, card, spent != kind, net)
    elif spent != kind:
        merit = _rate_wild(o, look, card, losing)
    else:
        merit = _rate_turn(o, r, look, action, losing, net)
    if merit < 0 or (bonus < 0 and net < 0 and not card.threat and merit < _URGENT):
        return _HOLD
    return float(min(max(merit + _MERIT_A_POINT * bonus, 1), _FIRST - 1))


@rule
def _rate_turn(o: Record, r: Record, look: Record, action: int, losing: bool, net: float) -> float:
    kind = r.counts_as[action]
    role = r.cards[kind].role
    if role == Role.LEVEL:
        return _STRONG + 15 if o.lead <= -_COMEBACK_DEFICIT else _LAST_RESORT + 3 if o.lead < 0 else _HOLD
    if role == Role.STOP and look.spare_stops > 0:
        # With a card to score from the top, a reversal is the better answer.
        return _USEFUL + (2 if look.held[Role.RIDE] else 10) + _MERIT_A_POINT * net
    if role == Role.STEAL:
        threats = 0.0
        for attack in range(r.kinds):
            threats += (
                (o.unseen[attack] + o.their_shown[attack]) * r.stops[attack, action] * r.cards[attack].threat
            )
        return _STRONG + 10 if look.spare_stops > 0 or threats == 0 else _HOLD
    if role == Role.BEAST:
        return _LAST_RESORT + 2 if _chance_they_stop(o, r, look, kind) > 1 else _URGENT + 5
    if role == Role.PIN:
        # Freestyle's many threats drain Defenses fast, so a pin is worth trying on longer odds.
        if _chance_they_stop(o, r, look, kind) < (0.8 if r.freestyle else 0.4):
            return _URGENT
        if not r.freestyle and o.their_declined[Declined.DEFENDING]:
            return _USEFUL - 10
        return _LAST_RESORT + 1 if not r.freestyle or (losing and o.passed) else _HOLD
    if role != Role.STOP and r.cards[kind].merit < 0 and net > 0:
        return _WORTH_A_WILD + 10
    if role == Role.STALL and losing and (o.passed or r.freestyle):
        return _LAST_RESORT - 5
    return float(r.cards[kind].merit)


@rule
def _rate_wild(o: Record, look: Record, card: Record, losing: bool) -> float:
    if losing and o.passed and card.points > 0:
        return float(_LAST_RESORT + card.points / 10)
    return _WORTH_A_WILD if card.points > 1 and look.spare_stops > 0 and look.free_wild else _HOLD


@rule
def _rate_follow_up(o: Record, r: Record, look: Record, card: Record, is_wild: bool, net: float) -> float:
    can_score = o.position[Position.TOP] > 0 and look.held[Role.RIDE] > 0
    if look.threat and card.turn != Turn.END and (card.role == Role.SKIP or not is_wild):
        return _URGENT  # Only with `skip_threats`, where any skip then wins.
    if is_wild:
        is_spare = look.free_wild and look.spare_stops > 0
        return _WORTH_A_WILD if is_spare and (net > 1 or (can_score and card.role == Role.SKIP)) else _HOLD
    if card.role == Role.SKIP:
        can_attack = o.position[Position.NEUTRAL] > 0 and look.takedowns > 0 and not r.freestyle
        beast_is_next = look.held[Role.BEAST] > 0 and o.pin_wait <= o.transition_running[MINE]
        if can_score or look.open_card or can_attack or (beast_is_next and look.shown[Role.WILD] == 0):
            return _STRONG
    if card.role == Role.STALL and (can_score or (look.open_card and not r.freestyle)):
        return _USEFUL
    if card.role == Role.CUT and not can_score and look.takedowns:
        return _STRONG + 1
    if card.role == Role.LEVEL:
        return _STRONG + 15 if o.lead <= -_COMEBACK_DEFICIT else _HOLD
    # A card that does not end the follow-up goes before one that does.
    return (_STRONG + 5 if card.turn == Turn.END else _WORTH_A_WILD) if net > 0 or card.threat else _HOLD


@rule
def _chance_they_stop(o: Record, r: Record, look: Record, threat: int) -> float:
    """2 if they have shown a card that does."""
    stops = 0.0
    for kind in range(r.kinds):
        if r.stopped_by[threat, kind]:
            if o.their_shown[kind]:
                return 2
            stops += o.unseen[kind]
    chance_of_none = 1.0
    for taken in range(int(look.their_hidden)):
        chance_of_none *= max(look.all_unseen - stops - taken, 0) / (look.all_unseen - taken)
    return 1 - chance_of_none


@rule
def _ability_points(o: Record, r: Record, kind: int) -> float:
    """What the card's abilities are worth if it is played now. A gain that is not live is one to wait for."""
    position = int(o.position[Position.TOP] + 2 * o.position[Position.BOTTOM])
    held, their_held, card = int(o.hand_sizes[MINE]) - 1, int(o.hand_sizes[THEIRS]), r.cards[kind]
    before = Facts(int(o.score[MINE]), int(o.lead), position, held, their_held, widen(0))
    after = Facts(
        before.score + card.points,
        before.lead + card.points - card.gives,
        position if card.after == Position.SAME else widen(card.after),
        held + card.draws,
        their_held,
        before.period,
    )
    total = 0.0
    for row in range(r.abilities[kind].count):
        if is_used_up(r, o.uses, MINE, kind, row):
            continue
        ability, points = r.abilities[kind].rows[row], 0.0
        for number in range(ability.cost_count):
            points += ability.costs[number].price
        for number in range(ability.effect_count):
            points += _effect_points(o, ability.effects[number])
        trigger = ability.when.code
        if trigger != Trigger.PLAY and not (trigger == Trigger.STOPPING and o.attack.any()):
            likely = 0.7 if trigger == Trigger.SCORING or trigger == Trigger.KEEPING else 0.3
            total += points * likely / (1 + ability.condition_count)
        elif can_fire((before, after, after), ability):
            total += points
        else:
            total -= max(points, 0) / 10
    return total


@rule
def _effect_points(o: Record, effect: Record) -> float:
    """Its declared price, as far as there is anything for it to take."""
    code, available = effect.code, float(effect.amount)
    if code == Effect.POSITION:
        return 1.5 * (int(effect.position == Position.TOP) - int(effect.position == Position.BOTTOM))
    if code == Effect.DRAW or code == Effect.DRAW_LATER:
        available = o.pile_size
    elif code == Effect.DISCARD or code == Effect.DISCARD_AT_RANDOM:
        available = o.hand_sizes[MINE] - 1
    elif code == Effect.OPPONENT_DISCARDS or code == Effect.OPPONENT_DISCARDS_AT_RANDOM:
        available = o.hand_sizes[THEIRS]
    elif code == Effect.OPPONENT_LOSES:
        available = o.score[THEIRS]
    return float(effect.price * available / effect.amount if available < effect.amount else effect.price)


@rule
def _worth_keeping(o: Record, r: Record, kind: int) -> float:
    """Stops and threats go last, and a card of which there are several goes sooner."""
    card = r.cards[kind]
    decides_falls = card.threat | (card.role == Role.STOP) | (card.role == Role.STEAL)
    worth = 12 if card.role == Role.WILD else 8 if decides_falls else 2 + card.points - card.gives
    return float((worth + max(_ability_points(o, r, kind), 0)) / (1 + 0.3 * o.hand[kind]))
