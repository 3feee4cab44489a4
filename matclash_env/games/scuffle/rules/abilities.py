"""Resolving a card's abilities. No effect sets off another ability, so they always end."""

import numpy as np

from matclash_env.cards.wrestling import Condition, Effect, Trigger
from matclash_env.core.state import Record, is_over, other
from matclash_env.games.scuffle.rules.dealing import show_cards
from matclash_env.games.scuffle.rules.scoring import add_points, move_to, position_of
from matclash_env.games.scuffle.rules.state import MAX_HAND
from matclash_env.jit.compiling import inlined_rule, rare_rule, rule

ON_PLAY, ON_SCORING, ON_BEING_STOPPED = (1 << trigger for trigger in Trigger)


@inlined_rule
def trigger(s: Record, r: Record, seat: int, card: int, triggers: int) -> None:
    if r.triggers[card] & triggers:
        _resolve(s, r.abilities[card], seat, triggers)


@rare_rule
def _resolve(s: Record, abilities: Record, seat: int, triggers: int) -> None:
    for number in range(abilities.count):
        ability, lead = abilities.rows[number], s.score[seat] - s.score[other(seat)]
        if not is_over(s) and applies(ability, triggers, lead, position_of(s, seat), s.hand_size[seat]):
            s.resolved[seat] |= 1 << number
            for place in range(ability.effect_count):
                if not is_over(s):
                    _take_effect(s, seat, ability.effects[place])


@rule
def applies(ability: Record, triggers: int, lead: int, position: int, hand_size: int) -> bool:
    met = bool(triggers >> ability.when.code & 1)
    for place in range(ability.condition_count):
        condition = ability.conditions[place]
        if condition.code == Condition.AHEAD:
            met &= lead > 0
        elif condition.code == Condition.BEHIND:
            met &= lead < 0
        elif condition.code == Condition.POSITION:
            met &= position == condition.position
        else:
            met &= hand_size <= condition.amount
    return met


@rule
def _take_effect(s: Record, seat: int, effect: Record) -> None:
    """Draws and discards are only noted: they come when the move is complete."""
    code, amount, rival = effect.code, int(np.int64(effect.amount)), other(seat)
    if code == Effect.DRAW:
        s.to_draw[seat] = min(s.to_draw[seat] + amount, MAX_HAND)
    elif code == Effect.DISCARD or code == Effect.OPPONENT_DISCARDS:
        player = seat if code == Effect.DISCARD else rival
        s.to_discard[player] = min(s.to_discard[player] + amount, MAX_HAND)
    elif code == Effect.OPPONENT_SHOWS:
        show_cards(s, rival, amount)
    elif code == Effect.POSITION:
        move_to(s, seat, effect.position)
    elif code == Effect.PLAY_AGAIN:
        s.plays_again = seat
    elif code == Effect.SKIP:
        s.loses_turn[rival] = True
    else:
        add_points(
            s, rival if code == Effect.OPPONENT_LOSES else seat, amount if code == Effect.SCORE else -amount
        )
