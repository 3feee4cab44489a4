"""Rules of thumb: how a sensible person plays. It reads the cards from the rules, so any deck suits it."""

from matclash_env.core.state import Array, Record
from matclash_env.games.scuffle.rules.actions import Verb
from matclash_env.games.scuffle.rules.cards import ANY, UNCHANGED, WINS, CardType, Position
from matclash_env.games.scuffle.rules.observation import MINE, THEIRS
from matclash_env.games.scuffle.rules.state import LAST_PERIOD, OVERTIME, TECH_FALL_LEAD, Phase
from matclash_env.jit.compiling import rule

# Kinds of move, best first. Worth in points orders the moves of one kind.
_WIN, _REDRAW, _RUN_CLOCK, _SCORE, _SET_UP, _REST, _BUILD, _THROW_AWAY = range(800, 0, -100)
_NEVER = -100

_FALL_WORTH = 10.0
_TOP_WORTH = 0.5
_SAFE_LEAD = 2


@rule
def heuristic(o: Record, r: Record, legal: Array, merit: Array) -> None:
    for action in range(r.first_action[Verb.LET_SCORE]):
        if legal[action]:
            merit[action] = _merit(o, r, r.moves[action].verb, r.moves[action].card, r.moves[action].detail)


@rule
def _merit(o: Record, r: Record, verb: int, card: int, detail: int) -> float:
    if verb == Verb.DISCARD:
        return _THROW_AWAY - _worth_keeping(o, r, card)
    if verb == Verb.LAY:
        return _laying(o, r, r.colour[card])
    if verb == Verb.ATTACK:
        return _SCORE + _gain(o, r, card) * (0.1 + _chance_to_land(o, r, r.defence[card]))
    if verb == Verb.CHARGE:
        return _charging(o, r, card, detail)
    if verb == Verb.CONDUCT:
        now = _position(o)
        worse = r.after[card] != UNCHANGED and _prospects(o, r, r.after[card]) < _prospects(o, r, now)
        return _NEVER if worse else _REDRAW
    if verb == Verb.END_PERIOD:
        return _ending_period(o, r, card)
    if verb == Verb.CHOOSE:
        return _prospects(o, r, detail)
    return _SCORE if verb == Verb.DEFEND else 0


@rule
def _laying(o: Record, r: Record, colour: int) -> float:
    """Fill the row while that is free. On a turn, lay what an attack needs, or a spare card."""
    spare, in_row = o.my_colours[colour] > 1, o.rows[MINE, colour]
    wanted = _wanted(o, r, colour)
    liking = wanted / (1 + 3 * in_row) + 0.5 * o.my_colours[colour] - in_row
    if o.phase[Phase.LAY]:
        return float(_BUILD + liking)
    attack_waits = in_row == 0 and o.my_attacks[_position(o), colour] > 0
    if attack_waits or (o.rows[MINE].sum() == 0 and _holds_infraction(o, r)):
        return float(_SET_UP + liking)
    return float(_BUILD + liking if spare and in_row == 0 else _NEVER)


@rule
def _charging(o: Record, r: Record, card: int, colour: int) -> float:
    points = o.next_points[THEIRS, r.chart[card]]
    if o.next_disqualifies[THEIRS, r.chart[card]] or _points_win(o, points):
        return _WIN
    cost = _wanted(o, r, colour) / o.rows[MINE, colour] ** 2 - o.rows[MINE, colour]
    return float(_SCORE + 0.1 * (points - cost))


@rule
def _ending_period(o: Record, r: Record, card: int) -> float:
    """Run the clock when ahead. Otherwise end a period only to leave the bottom or a clogged hand."""
    stuck_under = o.position[Position.BOTTOM] > 0
    if o.period[LAST_PERIOD - 1]:
        return _WIN if o.lead > 0 else _REST if o.lead == 0 and stuck_under else _NEVER
    if o.lead >= _SAFE_LEAD:
        return _RUN_CLOCK
    if o.lead > 0 or stuck_under or o.hand[card] > 1:
        return _REST
    return _NEVER


@rule
def _worth_keeping(o: Record, r: Record, card: int) -> float:
    if r.card_type[card] == CardType.ACTION:
        return float(2.5 / o.my_colours[r.colour[card]] ** 1.5)
    if r.card_type[card] == CardType.SCORING:
        return (
            0.6 * _gain(o, r, card) * _nearness(o, r, card) * (1.0 if o.rows[MINE, r.colour[card]] else 0.7)
        )
    return 3 * _nearness(o, r, card) if r.card_type[card] == CardType.INFRACTION else 0.0


@rule
def _gain(o: Record, r: Record, card: int) -> float:
    """What a scoring card is worth if it lands."""
    if r.points[card] == WINS or _points_win(o, r.points[card]):
        return _FALL_WORTH
    before = _position(o) if r.position[card] == ANY else r.position[card]
    moved = 0.0 if r.after[card] == UNCHANGED else _height(r.after[card]) - _height(before)
    return float(r.points[card] + moved)


@rule
def _points_win(o: Record, points: float) -> bool:
    return bool(points > 0 and (o.period[OVERTIME - 1] > 0 or o.lead + points >= TECH_FALL_LEAD))


@rule
def _chance_to_land(o: Record, r: Record, defence: int) -> float:
    """The chance that the opponent lacks the colour, from the card count and what they let score."""
    unseen_of_colour, unseen, hidden = 0.0, 0.0, o.hand_sizes[THEIRS]
    for card in range(r.kinds):
        unseen += o.unseen[card]
        hidden -= o.their_known[card]
        if r.card_type[card] == CardType.ACTION and r.colour[card] == defence:
            if o.their_known[card] > 0:
                return 0.0
            unseen_of_colour += o.unseen[card]
    if o.let_score[THEIRS, defence]:
        hidden = min(hidden, o.drawn_since[THEIRS, defence])
    return float((1 - unseen_of_colour / max(unseen, 1)) ** hidden)


@rule
def _wanted(o: Record, r: Record, colour: int) -> float:
    """The worth of the attacks in the hand that need this colour in the row."""
    worth = 0.0
    for card in range(r.kinds):
        if o.hand[card] > 0 and r.card_type[card] == CardType.SCORING and r.colour[card] == colour:
            worth += o.hand[card] * _gain(o, r, card) * _nearness(o, r, card)
    return worth


@rule
def _prospects(o: Record, r: Record, position: int) -> float:
    """The worth of the attacks in the hand from a position, less the opponent's likely ones."""
    mirrored = position if position == Position.NEUTRAL else Position.TOP + Position.BOTTOM - position
    share_held = o.hand_sizes[THEIRS] / max(o.hand_sizes[THEIRS] + o.pile_size, 1)
    worth = 0.0
    for card in range(r.kinds):
        if r.card_type[card] != CardType.SCORING:
            continue
        if r.position[card] == position:
            worth += o.hand[card] * _gain(o, r, card) * (1.0 if o.rows[MINE, r.colour[card]] else 0.5)
        if r.position[card] == mirrored:
            held = o.their_known[card] + share_held * o.unseen[card]
            worth -= held * _gain(o, r, card) * (1.0 if o.rows[THEIRS, r.colour[card]] else 0.5)
    return worth + _height(position)


@rule
def _nearness(o: Record, r: Record, card: int) -> float:
    """How soon the position that a card needs may come."""
    if r.position[card] == ANY or o.position[r.position[card]]:
        return 1.0
    if o.period[OVERTIME - 1]:
        return 0.0
    choice_to_come = o.phase[Phase.LAY] and not o.period[0]
    return 1.0 if choice_to_come else 0.3


@rule
def _holds_infraction(o: Record, r: Record) -> bool:
    for card in range(r.kinds):
        if o.hand[card] > 0 and r.card_type[card] == CardType.INFRACTION and _nearness(o, r, card) == 1:
            return True
    return False


@rule
def _position(o: Record) -> int:
    return int(o.position.argmax())


@rule
def _height(position: int) -> float:
    return _TOP_WORTH if position == Position.TOP else -_TOP_WORTH if position == Position.BOTTOM else 0.0
