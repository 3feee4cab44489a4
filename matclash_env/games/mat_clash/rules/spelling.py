"""What a card's abilities mean in Mat Clash, where their text leaves it open."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from matclash_env.cards.abilities import Abilities, Ability
from matclash_env.cards.wrestling import MAX_AMOUNT, Effect, Moment, Subject, Trigger
from matclash_env.games.mat_clash.rules.cards import Card
from matclash_env.games.mat_clash.rules.state import VOCABULARY
from matclash_env.wrestling.spelling import (
    followed_by,
    has_effect,
    skipping_the_next_turn,
    with_draws_in_order,
    with_effects,
    with_moments,
)


def spelled_out(abilities: Abilities, card: Card, cards: Sequence[Card], options: Any) -> Abilities:
    """`cards` is the whole list."""
    answers = any(card.name in attack.answered_by for attack in cards)
    changes = {
        Subject.SCORE: card.points or card.gives or card.scoring != "points" or answers,
        Subject.POSITION: card.after != "same" or answers,
        Subject.HANDS: card.draws,
    }
    changed = [subject for subject, does in changes.items() if does or card.is_wild]
    abilities = with_draws_in_order(with_moments(abilities, _usual_moment, changed))
    is_open = bool(card.answered_by) or any(card.name in follower.follows for follower in cards)
    thieves = [thief for thief in cards if thief.scoring == "steal" and thief.name in card.answered_by]
    can_be_stolen = bool(thieves) and getattr(options, "clone_negates", True)
    return tuple(_spelled_out(ability, card, is_open, can_be_stolen) for ability in abilities)


def _usual_moment(trigger: Trigger, subject: Subject) -> Moment:
    return Moment.BEFORE_CARD if trigger == Trigger.PLAY else Moment.BEFORE_ABILITIES


def _spelled_out(ability: Ability, card: Card, is_open: bool, can_be_stolen: bool) -> Ability:
    trigger = ability.when.code
    if trigger == Trigger.SCORING and card.threat and can_be_stolen:
        ability = replace(ability, when=followed_by(ability.when, "even if stolen"))
    waits_to_stand = trigger in (Trigger.SCORING, Trigger.KEEPING) and is_open
    if trigger == Trigger.STOPPED or waits_to_stand or card.threat or card.goes_again:
        ability = with_effects(ability, Effect.PLAY_AGAIN, lambda e: followed_by(e, "after your next card"))
        ability = skipping_the_next_turn(ability)
    if ability.limit is None and has_effect([ability], Effect.RETURN_TO_HAND):
        # With no clock, a card that always came back could be played for ever.
        (limited,) = VOCABULARY.parse(f"on play, {MAX_AMOUNT} times a bout: return to hand")
        ability = replace(ability, limit=limited.limit)
    return ability
