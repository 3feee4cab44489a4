"""What a card's abilities mean in SCUFFLE!, where their text leaves it open."""

from matclash_env.cards.abilities import Abilities, Ability
from matclash_env.cards.wrestling import Effect, Moment, Subject, Trigger
from matclash_env.games.scuffle.rules.cards import CardType
from matclash_env.wrestling.spelling import (
    followed_by,
    skipping_the_next_turn,
    with_draws_in_order,
    with_effects,
    with_moments,
)


def spelled_out(abilities: Abilities, card_type: CardType, moves: bool) -> Abilities:
    """`moves` is whether the card has an `after`."""
    changes = {
        Subject.SCORE: card_type == CardType.INFRACTION,
        Subject.POSITION: card_type == CardType.CONDUCT and moves,
    }
    changed = [subject for subject, does in changes.items() if does]
    abilities = with_draws_in_order(with_moments(abilities, _usual_moment, changed))
    return tuple(map(_of_an_attack, abilities)) if card_type == CardType.SCORING else abilities


def _usual_moment(trigger: Trigger, subject: Subject) -> Moment:
    return Moment.BEFORE_ABILITIES if subject == Subject.HANDS else Moment.BY_THEN


def _of_an_attack(ability: Ability) -> Ability:
    if ability.when.code == Trigger.PLAY:
        ability = with_effects(ability, Effect.RETURN_TO_HAND, lambda e: followed_by(e, "after the attack"))
    return (
        skipping_the_next_turn(ability) if ability.when.code in (Trigger.PLAY, Trigger.STOPPED) else ability
    )
