"""What abilities do. No effect sets off an ability, so each fires at most once for each card played.

Draws and discards are only noted here: they come when the move is complete.
"""

from typing import Any

import numpy as np

from matclash_env.cards.firings import clear_firings, note_firing
from matclash_env.cards.handlers import Handlers
from matclash_env.cards.wrestling import MAX_BONUS, Cost, Effect, Trigger
from matclash_env.core.state import Record, is_over, other
from matclash_env.games.scuffle.rules.cards import NO_CARD, WORDS, CardType
from matclash_env.games.scuffle.rules.dealing import ATTACKING, return_to_hand, show_cards
from matclash_env.games.scuffle.rules.scoring import add_points, move_to, position_of
from matclash_env.games.scuffle.rules.state import MAX_HAND, ROW_SIZE
from matclash_env.jit.compiling import rare_rule, rule
from matclash_env.wrestling.conditions import Facts, can_fire
from matclash_env.wrestling.limits import count_use, is_used_up
from matclash_env.wrestling.pending import clear_shared

_wide: Any = np.int64  # All of the `Facts` are of one type.

ON_PLAY = 1 << Trigger.PLAY
ON_DEFENDING = ON_PLAY | 1 << Trigger.STOPPING
ON_SCORING = 1 << Trigger.SCORING | 1 << Trigger.KEEPING  # Nothing steals points in this game.
ON_BEING_STOPPED = 1 << Trigger.STOPPED


@rule
def _facts_now(s: Record, seat: int) -> Facts:
    score, rival = _wide(s.score[seat]), other(seat)
    held, their_held = _wide(s.hand_size[seat]), _wide(s.hand_size[rival])
    return Facts(score, score - s.score[rival], position_of(s, seat), held, their_held, _wide(s.period))


@rule
def _facts_by_then(s: Record, seat: int) -> Facts:
    now = _facts_now(s, seat)
    return Facts(now.score, now.lead, now.position, _due(s, seat), _due(s, other(seat)), now.period)


@rule
def _due(s: Record, seat: int) -> int:
    """The size of a hand, with the draws and discards that abilities have noted."""
    held = _wide(s.hand_size[seat])
    return int(max(held + s.to_draw[seat] - s.to_discard[seat] - s.to_lose[seat], 0))


@rare_rule
def start_move(s: Record, seat: int) -> None:
    """Once the card has left the hand."""
    _forget_last_move(s)
    for place, fact in enumerate(_facts_now(s, seat)):
        s.before[place] = fact


@rule
def _facts_before(s: Record) -> Facts:
    score, lead, position, held, their_held, period = s.before
    return Facts(_wide(score), _wide(lead), _wide(position), _wide(held), _wide(their_held), _wide(period))


@rule
def _forget_last_move(s: Record) -> None:
    clear_firings(s.fired)
    for seat in range(2):
        s.returned[seat], s.lost_count[seat] = NO_CARD, 0


@rare_rule
def clear_abilities(s: Record, r: Record) -> None:
    """For a new match."""
    _forget_last_move(s)
    s.attack_returns = False
    for seat in range(2):
        s.to_lose[seat] = s.row_discards[seat, 0] = s.row_discards[seat, 1] = 0
    clear_shared(s, r)


@rare_rule
def renew_limits(s: Record, r: Record) -> None:
    """For a new period."""
    for limit in range(r.limited):
        if r.by_period[limit]:
            s.uses[limit, 0] = s.uses[limit, 1] = 0


@rare_rule
def fire_for_play(s: Record, r: Record, seat: int, card: int, place: int, triggers: int) -> None:
    """The card takes the bonus that waits for it, and then its own abilities fire."""
    bonus, s.bonus[seat] = s.bonus[seat], 0
    if r.card_type[card] == CardType.SCORING:
        s.attack_bonus, s.scoring_bonus[seat] = bonus + s.scoring_bonus[seat], 0
    elif bonus and not is_over(s):
        add_points(s, seat, bonus)
    if r.triggers[card] & triggers:
        fire(s, r, seat, card, place, triggers)


@rare_rule
def fire(s: Record, r: Record, seat: int, card: int, place: int, triggers: int) -> None:
    """From left to right, until the match is over. `place` is where the card lies."""
    before, start = _facts_before(s), _facts_now(s, seat)
    for row in range(r.abilities[card].count):
        ability = r.abilities[card].rows[row]
        if is_over(s) or not triggers >> ability.when.code & 1 or is_used_up(r, s.uses, seat, card, row):
            continue
        if can_fire((before, start, _facts_by_then(s, seat)), ability):
            note_firing(s.fired, seat, card, row, 0)
            count_use(s, r, seat, card, row)
            s.firing_card, s.firing_place = card, place
            for number in range(ability.cost_count):
                if not is_over(s):
                    _pay(s, r, seat, ability.costs[number])
            for number in range(ability.effect_count):
                if not is_over(s):
                    _resolve(s, r, seat, ability.effects[number])


_costs, _effects = Handlers(WORDS.costs), Handlers(WORDS.effects)


@_effects.of(Effect.DRAW)
def _draw(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.to_draw[seat] = min(s.to_draw[seat] + effect.amount, MAX_HAND)


@_effects.of(Effect.DRAW_LATER)
def _draw_later(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.draws_later[seat] = min(s.draws_later[seat] + effect.amount, MAX_HAND)


@_effects.of(Effect.OPPONENT_DRAWS)
def _opponent_draws(s: Record, r: Record, seat: int, effect: Record) -> None:
    _draw(s, r, other(seat), effect)


@_costs.of(Cost.DISCARD)
@_effects.of(Effect.DISCARD)
def _discard(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.to_discard[seat] = min(s.to_discard[seat] + effect.amount, MAX_HAND)


@_effects.of(Effect.OPPONENT_DISCARDS)
def _opponent_discards(s: Record, r: Record, seat: int, effect: Record) -> None:
    _discard(s, r, other(seat), effect)


@_effects.of(Effect.DISCARD_AT_RANDOM)
def _discard_at_random(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.to_lose[seat] = min(s.to_lose[seat] + effect.amount, MAX_HAND)


@_effects.of(Effect.OPPONENT_DISCARDS_AT_RANDOM)
def _opponent_discards_at_random(s: Record, r: Record, seat: int, effect: Record) -> None:
    _discard_at_random(s, r, other(seat), effect)


@rule
def _owe_from_row(s: Record, chooser: int, owner: int, cards: int) -> None:
    s.row_discards[chooser, owner] = min(s.row_discards[chooser, owner] + cards, ROW_SIZE)


@_effects.of(Effect.DISCARD_FROM_THEIR_ROW)
def _discard_from_their_row(s: Record, r: Record, seat: int, effect: Record) -> None:
    _owe_from_row(s, seat, other(seat), effect.amount)


@_effects.of(Effect.OPPONENT_DISCARDS_FROM_ROW)
def _opponent_discards_from_row(s: Record, r: Record, seat: int, effect: Record) -> None:
    _owe_from_row(s, other(seat), other(seat), effect.amount)


@_effects.of(Effect.DISCARD_FROM_ROW)
def _discard_from_row(s: Record, r: Record, seat: int, effect: Record) -> None:
    _owe_from_row(s, seat, seat, effect.amount)


@_effects.of(Effect.OPPONENT_SHOWS)
def _opponent_shows(s: Record, r: Record, seat: int, effect: Record) -> None:
    show_cards(s, other(seat), effect.amount)


@_effects.of(Effect.RETURN_TO_HAND)
def _return_to_hand(s: Record, r: Record, seat: int, effect: Record) -> None:
    if s.firing_place == ATTACKING:
        s.attack_returns = True
    else:
        return_to_hand(s, r, seat, s.firing_card, s.firing_place)


@_effects.of(Effect.SCORE)
def _score(s: Record, r: Record, seat: int, effect: Record) -> None:
    add_points(s, seat, effect.amount)


@_effects.of(Effect.OPPONENT_SCORES)
def _opponent_scores(s: Record, r: Record, seat: int, effect: Record) -> None:
    add_points(s, other(seat), effect.amount)


@_costs.of(Cost.LOSE)
@_effects.of(Effect.LOSE)
def _lose(s: Record, r: Record, seat: int, effect: Record) -> None:
    add_points(s, seat, -effect.amount)


@_effects.of(Effect.OPPONENT_LOSES)
def _opponent_loses(s: Record, r: Record, seat: int, effect: Record) -> None:
    add_points(s, other(seat), -effect.amount)


@_effects.of(Effect.NEXT_CARD)
def _next_card(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.bonus[seat] = min(s.bonus[seat] + effect.amount, MAX_BONUS)


@_effects.of(Effect.NEXT_SCORING_CARD)
def _next_scoring_card(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.scoring_bonus[seat] = min(s.scoring_bonus[seat] + effect.amount, MAX_BONUS)


@_effects.of(Effect.POSITION)
def _go_to(s: Record, r: Record, seat: int, effect: Record) -> None:
    move_to(s, seat, effect.position)


@_effects.of(Effect.PLAY_AGAIN, Effect.PLAY_AT_ONCE)
def _play_again(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.plays_again = seat


@_effects.of(Effect.SKIP)
def _skip(s: Record, r: Record, seat: int, effect: Record) -> None:
    s.loses_turn[other(seat)] = True


_pay, _resolve = _costs.dispatch(), _effects.dispatch()
