"""Rules of thumb: how a sensible person plays. It reads the cards from the rules, so any deck suits it."""

import numpy as np

from matclash_env.cards.wrestling import OVERTIME, Cost, Effect
from matclash_env.core.observation import MINE, THEIRS
from matclash_env.core.state import Array, Record, other
from matclash_env.games.scuffle.rules.abilities import ON_BEING_STOPPED, ON_DEFENDING, ON_PLAY, ON_SCORING
from matclash_env.games.scuffle.rules.actions import Verb
from matclash_env.games.scuffle.rules.cards import ANY, UNCHANGED, WINS, CardType, Position
from matclash_env.games.scuffle.rules.state import LAST_PERIOD, TECH_FALL_LEAD, Phase
from matclash_env.jit.compiling import rule
from matclash_env.wrestling.conditions import Facts, can_fire
from matclash_env.wrestling.limits import is_used_up

# Kinds of move, best first. Worth in points orders the moves of one kind.
_WIN, _REDRAW, _RUN_CLOCK, _SCORE, _SET_UP, _REST, _BUILD, _THROW_AWAY = range(800, 0, -100)
_NEVER = -100

_FALL_WORTH = 10.0
_TOP_WORTH = 0.5
_SAFE_LEAD = 2
_CARD_WORTH = 0.25  # Hands refill, so a word's declared price counts for this much unless it is about points.
_TURN_WORTH = 0.4
_WORTH_A_TURN = 1.5  # An action card is laid for its ability alone from here.
_MOVE_WORTH = 2.5  # For each step of `_height`, when an ability changes the position for nothing.
_DECISIVE = 50.0  # Abilities that end the match.


@rule
def heuristic(o: Record, r: Record, legal: Array, merit: Array) -> None:
    for action in range(r.action_count):
        if legal[action]:
            move = r.moves[action]
            merit[action] = _merit(o, r, move.verb, int(np.int64(move.card)), int(np.int64(move.detail)))


@rule
def _merit(o: Record, r: Record, verb: int, card: int, detail: int) -> float:
    if verb == Verb.DISCARD:
        defends = r.card_type[card] == CardType.ACTION and o.up_next and o.attack_defence[r.colour[card]]
        needed = _FALL_WORTH if defends and o.my_colours[r.colour[card]] == 1 else 0.0
        bonus = max(_abilities(o, r, card, ON_PLAY, MINE), 0.0)
        return _THROW_AWAY - _worth_keeping(o, r, card) - 0.5 * bonus - needed
    if verb == Verb.CHOOSE:
        return _prospects(o, r, detail)
    if verb == Verb.DISCARD_FROM_ROW:
        return _discarding_from_row(o, r, detail)
    if verb > Verb.CHOOSE:
        return 0
    bonus = _abilities(o, r, card, ON_DEFENDING if verb == Verb.DEFEND else ON_PLAY, MINE)
    if o.phase[Phase.LAY]:  # Here a card's abilities do nothing, so a good one is better kept.
        return _NEVER if bonus >= _WORTH_A_TURN else _laying(o, r, r.colour[card]) - bonus
    if verb != Verb.ATTACK:
        bonus += o.bonus[MINE]  # On these it is certain.
    if verb == Verb.DEFEND:
        return _defending(o, r, bonus)
    if abs(bonus) >= _DECISIVE:
        return _WIN if bonus > 0 else _NEVER
    if verb == Verb.LAY:
        usual = _laying(o, r, r.colour[card]) + bonus if bonus > -1 else _NEVER
        return _SCORE + bonus if bonus >= _WORTH_A_TURN else usual
    if verb == Verb.ATTACK:
        lands = _chance_to_land(o, r, r.defence[card])
        worth = (_gain(o, r, card) + o.bonus[MINE] + o.scoring_bonus[MINE]) * (0.1 + lands)
        extra = bonus + (1 - lands) * _abilities(o, r, card, ON_BEING_STOPPED, MINE)
        return _NEVER if r.triggers[card] and worth + extra < 0 else _SCORE + worth + extra
    if verb == Verb.CHARGE:
        return _charging(o, r, card, detail, bonus)
    if verb == Verb.END_PERIOD:
        return _ending_period(o, r, card, bonus)
    now = _position(o)
    moved = 0.0 if r.after[card] == UNCHANGED else _prospects(o, r, r.after[card]) - _prospects(o, r, now)
    return _NEVER if moved + bonus < 0 else _REDRAW + bonus


@rule
def _abilities(o: Record, r: Record, card: int, triggers: int, side: int) -> float:
    """What a card's abilities on those triggers are worth to its player, in points, as things stand."""
    if not r.triggers[card] & triggers:
        return 0.0
    before = _facts(o, r, card, triggers, side)
    now, worth = before, 0.0
    for row in range(r.abilities[card].count):
        ability = r.abilities[card].rows[row]
        if not triggers >> ability.when.code & 1 or is_used_up(r, o.uses, side, card, row):
            continue
        if not can_fire((before, before, now), ability):
            continue
        for number in range(ability.cost_count):
            cost = ability.costs[number]
            worth += cost.price if cost.code == Cost.LOSE else -_CARD_WORTH * cost.amount
        for number in range(ability.effect_count):
            worth += _effect_worth(now, ability.effects[number])
            now = _after(now, ability.effects[number])
            if now.lead != before.lead and (now.period == OVERTIME or abs(now.lead) >= TECH_FALL_LEAD):
                return _DECISIVE if now.lead > 0 else -_DECISIVE
    return worth + (now.lead - before.lead)


@rule
def _facts(o: Record, r: Record, card: int, triggers: int, side: int) -> Facts:
    """As they will be when the card's abilities fire."""
    mine, theirs = int(o.score[side]), int(o.score[other(side)])
    position = _position(o) if side == MINE else _mirrored(_position(o))
    if triggers == ON_SCORING and r.card_type[card] == CardType.SCORING:
        mine += r.points[card]
        position = position if r.after[card] == UNCHANGED else r.after[card]
    held = int(o.hand_sizes[side]) - (triggers & ON_PLAY != 0)
    return Facts(mine, mine - theirs, position, held, int(o.hand_sizes[other(side)]), _one_hot(o.period) + 1)


@rule
def _after(now: Facts, effect: Record) -> Facts:
    """The scores and the position that an effect leaves."""
    code, mine, theirs, position = effect.code, now.score, now.score - now.lead, now.position
    if code == Effect.SCORE or code == Effect.LOSE:
        mine = max(mine + (effect.amount if code == Effect.SCORE else -effect.amount), 0)
    elif code == Effect.OPPONENT_SCORES or code == Effect.OPPONENT_LOSES:
        theirs = max(theirs + (effect.amount if code == Effect.OPPONENT_SCORES else -effect.amount), 0)
    elif code == Effect.POSITION:
        position = effect.position
    return Facts(mine, mine - theirs, position, now.held, now.their_held, now.period)


@rule
def _effect_worth(now: Facts, effect: Record) -> float:
    """Apart from what it does to the scores."""
    code = effect.code
    if code in (Effect.SCORE, Effect.LOSE, Effect.OPPONENT_SCORES, Effect.OPPONENT_LOSES):
        return 0.0
    if code == Effect.POSITION:
        return _MOVE_WORTH * (_height(effect.position) - _height(now.position))
    if code in (Effect.NEXT_CARD, Effect.NEXT_SCORING_CARD):
        return float(effect.price)
    if code in (Effect.PLAY_AGAIN, Effect.PLAY_AT_ONCE, Effect.SKIP):
        return _TURN_WORTH
    if code in (Effect.DISCARD, Effect.OPPONENT_DISCARDS):
        return float(_CARD_WORTH * (-effect.amount if code == Effect.DISCARD else effect.amount))
    return float(_CARD_WORTH * effect.price)


@rule
def _discarding_from_row(o: Record, r: Record, colour: int) -> float:
    """Leave them without a colour that their likely attacks need. From one's own row, the least needed."""
    if not o.row_discards[MINE, THEIRS]:
        return float(o.rows[MINE, colour] - _wanted(o, r, colour) / o.rows[MINE, colour] ** 2)
    share_held, worth = o.hand_sizes[THEIRS] / max(o.hand_sizes[THEIRS] + o.pile_size, 1), 0.1
    for card in range(r.kinds):
        fits = r.position[card] == ANY or r.position[card] == _mirrored(_position(o))
        if r.card_type[card] == CardType.SCORING and r.colour[card] == colour and fits:
            worth += (o.their_known[card] + share_held * o.unseen[card]) * _gain(o, r, card)
    return float(worth / o.rows[THEIRS, colour] ** 2)


@rule
def _defending(o: Record, r: Record, bonus: float) -> float:
    """Always, unless the abilities that a defence sets off cost more than the attack would."""
    if r.has_abilities and not o.attack_falls:
        attack = _one_hot(o.attack_card)
        cost = o.attack_points + _height(_one_hot(o.attack_after)) + _height(_position(o))
        if o.attack_points > 0 and (o.period[OVERTIME - 1] or o.attack_points - o.lead >= TECH_FALL_LEAD):
            cost = _DECISIVE
        cost += _abilities(o, r, attack, ON_SCORING, THEIRS)
        if cost < _abilities(o, r, attack, ON_BEING_STOPPED, THEIRS) - bonus:
            return _NEVER
    return _SCORE + bonus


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
def _charging(o: Record, r: Record, card: int, colour: int, bonus: float) -> float:
    points = o.next_points[THEIRS, r.chart[card]]
    if o.next_disqualifies[THEIRS, r.chart[card]] or _points_win(o, points):
        return _WIN
    cost = _wanted(o, r, colour) / o.rows[MINE, colour] ** 2 - o.rows[MINE, colour]
    if points > 0:
        bonus += _abilities(o, r, card, ON_SCORING, MINE)
    return _NEVER if bonus + points < -1 else float(_SCORE + 0.1 * (points - cost)) + bonus


@rule
def _ending_period(o: Record, r: Record, card: int, points: float) -> float:
    """Run the clock when ahead. Otherwise end a period only to leave the bottom or a clogged hand."""
    lead, stuck_under = o.lead + points, o.position[Position.BOTTOM] > 0
    if o.period[LAST_PERIOD - 1]:
        return _WIN if lead > 0 else _REST if lead == 0 and (stuck_under or points > 0) else _NEVER
    if lead >= _SAFE_LEAD:
        return _RUN_CLOCK
    if lead > 0 or points > 0 or stuck_under or o.hand[card] > 1:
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
    return float(r.points[card] + moved) + min(_abilities(o, r, card, ON_SCORING, MINE), _FALL_WORTH)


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
    mirrored = _mirrored(position)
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
    return _one_hot(o.position)


@rule
def _one_hot(entries: Array) -> int:
    for place in range(len(entries)):
        if entries[place]:
            return place
    return 0


@rule
def _mirrored(position: int) -> int:
    return position if position == Position.NEUTRAL else Position.TOP + Position.BOTTOM - position


@rule
def _height(position: int) -> float:
    return _TOP_WORTH if position == Position.TOP else -_TOP_WORTH if position == Position.BOTTOM else 0.0
