"""What abilities do. No effect sets off an ability, so each fires at most once for each card played."""

from matclash_env.cards.firings import note_firing
from matclash_env.cards.handlers import Handlers
from matclash_env.cards.wrestling import MAX_BONUS, Cost, Effect, Trigger
from matclash_env.core.state import Record, other
from matclash_env.games.mat_clash.rules.dealing import discard_at_random, draw_up_to, pick_up, show_at_random
from matclash_env.games.mat_clash.rules.mat import award, move_to, position_of, take_back
from matclash_env.games.mat_clash.rules.state import NO_CARD, VOCABULARY, Scoring, widen
from matclash_env.jit.compiling import inlined_rule, rare_rule, rule
from matclash_env.wrestling.conditions import Facts, can_fire
from matclash_env.wrestling.limits import count_use, is_used_up

ON_PLAY = 1 << Trigger.PLAY
ON_SCORING = 1 << Trigger.SCORING
ON_KEEPING = 1 << Trigger.KEEPING
ON_BEING_STOPPED = 1 << Trigger.STOPPED
ON_STOPPING = 1 << Trigger.STOPPING


@inlined_rule
def facts_of(s: Record, seat: int) -> Facts:
    score, rival = widen(s.score[seat]), other(seat)
    held, their_held = widen(s.hand_size[seat]), widen(s.hand_size[rival])
    return Facts(score, score - s.score[rival], position_of(s.top, seat), held, their_held, widen(0))


@rule
def _facts_by_then(s: Record, seat: int) -> Facts:
    """The discards that are due count as made."""
    now = facts_of(s, seat)
    held, their_held = now.held - s.to_discard[seat], now.their_held - s.to_discard[other(seat)]
    return Facts(now.score, now.lead, now.position, held, their_held, now.period)


@rare_rule
def fire_for_play(
    s: Record, r: Record, seat: int, action: int, before: Facts, stops: bool, scored: bool
) -> None:
    """The abilities of the card that was just played, and of the Wild that stands for it."""
    kind, spent = widen(r.counts_as[action]), widen(r.spent[action])
    s.returnable = spent
    _fire(s, r, seat, kind, ON_PLAY | ON_STOPPING if stops else ON_PLAY, before)
    if spent != kind and r.cards[spent].triggers:
        _fire(s, r, seat, spent, ON_PLAY, before)
    if scored and r.cards[kind].triggers & (ON_SCORING | ON_KEEPING):
        _fire(s, r, seat, kind, ON_SCORING if r.cards[kind].threat else ON_SCORING | ON_KEEPING, before)
    if r.cards[kind].is_attack:
        s.returnable_attack = s.returnable


@rare_rule
def fire_for_attack(s: Record, r: Record, seat: int, attack: int, triggers: int) -> None:
    """The abilities of an open card or a threat that has just left the mat."""
    s.returnable = s.returnable_attack
    _fire(s, r, seat, attack, triggers, facts_of(s, seat))


@rule
def _fire(s: Record, r: Record, seat: int, card: int, triggers: int, before: Facts) -> None:
    """From left to right."""
    start = facts_of(s, seat)
    for row in range(r.abilities[card].count):
        ability = r.abilities[card].rows[row]
        if not triggers >> ability.when.code & 1 or is_used_up(r, s.uses, seat, card, row):
            continue
        if can_fire((before, start, _facts_by_then(s, seat)), ability):
            note_firing(s.fired, seat, card, row, 0)
            count_use(s, r, seat, card, row)
            for number in range(ability.cost_count):
                _pay(s, r, seat, ability.costs[number])
            for number in range(ability.effect_count):
                _resolve(s, r, seat, ability.effects[number])


@rare_rule
def use_bonus(s: Record, seat: int, card: Record) -> int:
    """What earlier abilities add to the card that the seat is playing."""
    bonus, s.bonus[seat] = widen(s.bonus[seat]), 0
    if card.points or card.scoring == Scoring.STEAL:
        bonus += s.scoring_bonus[seat]
        s.scoring_bonus[seat] = 0
    return int(bonus)


_costs, _effects = Handlers(VOCABULARY.costs), Handlers(VOCABULARY.effects)


@_effects.of(Effect.DRAW)
def _draw(s: Record, r: Record, seat: int, effect: Record) -> None:
    draw_up_to(s, r, seat, effect.amount)


@_effects.of(Effect.DRAW_LATER)
def _draw_later(s: Record, r: Record, seat: int, effect: Record) -> None:
    if r.has_discards:
        s.draws_later[seat] += effect.amount
    else:
        draw_up_to(s, r, seat, effect.amount)


@_effects.of(Effect.OPPONENT_DRAWS)
def _opponent_draws(s: Record, r: Record, seat: int, effect: Record) -> None:
    draw_up_to(s, r, other(seat), effect.amount)


@_costs.of(Cost.DISCARD)
@_effects.of(Effect.DISCARD)
def _discard(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.to_discard[seat] = min(s.to_discard[seat] + effect.amount, s.hand_size[seat])


@_effects.of(Effect.OPPONENT_DISCARDS)
def _opponent_discards(s: Record, r: Record, seat: int, effect: Record) -> None:
    _discard(s, r, other(seat), effect)


@_effects.of(Effect.DISCARD_AT_RANDOM)
def _discard_at_random(s: Record, r: Record, seat: int, effect: Record) -> None:
    discard_at_random(s, r, seat, effect.amount)


@_effects.of(Effect.OPPONENT_DISCARDS_AT_RANDOM)
def _opponent_discards_at_random(s: Record, r: Record, seat: int, effect: Record) -> None:
    discard_at_random(s, r, other(seat), effect.amount)


@_effects.of(Effect.OPPONENT_SHOWS)
def _opponent_shows(s: Record, r: Record, seat: int, effect: Record) -> None:
    show_at_random(s, r, other(seat), effect.amount)


@_effects.of(Effect.RETURN_TO_HAND)
def _return_to_hand(s: Record, r: Record, seat: int, effect: Record) -> None:
    if s.returnable != NO_CARD:
        pick_up(s, r, seat, widen(s.returnable))
        s.returnable = NO_CARD


@_effects.of(Effect.SCORE)
def _score(s: Record, r: Record, seat: int, effect: Record) -> None:
    award(s, seat, effect.amount)


@_effects.of(Effect.OPPONENT_SCORES)
def _opponent_scores(s: Record, r: Record, seat: int, effect: Record) -> None:
    award(s, other(seat), effect.amount)


@_costs.of(Cost.LOSE)
@_effects.of(Effect.LOSE)
def _lose(s: Record, r: Record, seat: int, effect: Record) -> None:
    take_back(s, seat, effect.amount)


@_effects.of(Effect.OPPONENT_LOSES)
def _opponent_loses(s: Record, r: Record, seat: int, effect: Record) -> None:
    take_back(s, other(seat), effect.amount)


@_effects.of(Effect.NEXT_CARD)
def _next_card(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.bonus[seat] = min(s.bonus[seat] + effect.amount, MAX_BONUS)


@_effects.of(Effect.NEXT_SCORING_CARD)
def _next_scoring_card(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.scoring_bonus[seat] = min(s.scoring_bonus[seat] + effect.amount, MAX_BONUS)


@_effects.of(Effect.POSITION)
def _go_to(s: Record, r: Record, seat: int, effect: Record) -> None:
    if effect.position != position_of(s.top, seat):
        move_to(s, r, seat, effect.position)


@_effects.of(Effect.PLAY_AGAIN)
def _play_again(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.plays_again[seat] = True


@_effects.of(Effect.PLAY_AT_ONCE)
def _play_at_once(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.takes_turn[seat], s.takes_turn[other(seat)] = True, False


@_effects.of(Effect.PLAY_LATER)
def _play_later(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.plays_later[seat] = True


@_effects.of(Effect.SKIP)
def _skip(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.loses_turn[other(seat)] = True


_pay, _resolve = _costs.dispatch(), _effects.dispatch()
