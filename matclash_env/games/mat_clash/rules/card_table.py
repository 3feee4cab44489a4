"""A config's cards under its options: all that the rules, the words and the heuristic know of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matclash_env.cards.abilities import Abilities, trigger_bits
from matclash_env.cards.wrestling import Cost, Effect, Trigger
from matclash_env.core.pile import refill
from matclash_env.core.records import fill
from matclash_env.core.state import Record
from matclash_env.games.mat_clash.rules.cards import Card
from matclash_env.games.mat_clash.rules.spelling import spelled_out
from matclash_env.games.mat_clash.rules.state import (
    COUNTED_ROWS,
    VOCABULARY,
    Move,
    Place,
    Position,
    Scoring,
    Turn,
)
from matclash_env.wrestling.limits import Limits
from matclash_env.wrestling.spelling import has_effect

_ADDING_POINTS = (Effect.SCORE, Effect.OPPONENT_SCORES, Effect.NEXT_CARD, Effect.NEXT_SCORING_CARD)


@dataclass(frozen=True)
class Play:
    """An action that plays a card. A Wild is `spent` as another `card`."""

    card: Card
    spent: Card

    @property
    def name(self) -> str:
        return self.card.name if self.spent is self.card else f"{self.spent.name}_as_{self.card.name}"

    @property
    def can_be_forced(self) -> bool:
        """By the option `must_play`."""
        return not (self.spent.is_wild or self.card.stalls or self.card.scoring == "level")

    def stops(self, attack: Card) -> bool:
        """A Wild that an attack names must stand for a card that is played as an answer."""
        as_a_wild = self.card.timing == "answer" and self.spent.name in attack.answered_by
        return as_a_wild or self.card.name in attack.answered_by


class CardTable:
    def __init__(self, cards: Sequence[Card], options: Any) -> None:
        """`cards` are `linked`."""
        wilds = {card.name for card in cards if card.is_wild}
        self.cards = [_under(options, card, wilds) for card in cards]
        self.names = [card.name for card in cards]
        self.kinds = {name: kind for kind, name in enumerate(self.names)}
        triggers = [[Trigger.PLAY] if card.is_wild else list(Trigger) for card in cards]
        self.abilities: dict[str, Abilities] = {
            card.name: spelled_out(typed, card, self.cards, options) if typed else ()
            for card, typed in zip(self.cards, VOCABULARY.parse_cards(cards, triggers), strict=True)
        }
        self.limits = Limits(self.names, list(self.abilities.values()))
        abilities = [ability for own in self.abilities.values() for ability in own]
        self.effects = {effect.code for ability in abilities for effect in ability.effects}
        costs = {cost.code for ability in abilities for cost in ability.costs}
        self.has_discards = Cost.DISCARD in costs or self.uses(Effect.DISCARD, Effect.OPPONENT_DISCARDS)
        self.has_discard_piles = self.has_discards or self.uses(
            Effect.DISCARD_AT_RANDOM, Effect.OPPONENT_DISCARDS_AT_RANDOM
        )
        self.pile_start = len(cards) * (COUNTED_ROWS if self.has_discard_piles else Place.DISCARDED)

        followed = {name for card in cards for name in card.follows}
        self.attacks = [
            card
            for card in self.cards
            if card.threat or card.answered_by or (card.name in followed and not card.goes_again)
        ]
        """The cards that stay on the mat for a moment: open cards, and threats."""
        self.plays = [Play(card, card) for card in self.cards if not card.is_wild]
        self.plays += [Play(self[name], wild) for wild in self.cards for name in wild.plays_as]
        self.discards = {f"discard_{card.name}": card for card in self.cards if self.has_discards}
        self.action_names = [*(play.name for play in self.plays), *(m.label for m in Move), *self.discards]

    def __getitem__(self, name: str) -> Card:
        return self.cards[self.kinds[name]]

    def uses(self, *effects: Effect) -> bool:
        return not self.effects.isdisjoint(effects)

    def stoppers(self, attack: Card) -> list[Card]:
        """The cards that can be spent to stop it."""
        spent = {play.spent.name for play in self.plays if play.stops(attack)}
        return [card for card in self.cards if card.name in spent]

    def biggest_move(self, card: Card) -> int:
        stolen = (attack.points for attack in self.attacks if card.scoring == "steal")
        return card.points + max(stolen, default=0)

    def highest_score(self) -> int:
        """No score can pass this: levelling only copies one."""

        def bonus(card: Card) -> int:
            effects = (effect for ability in self.abilities[card.name] for effect in ability.effects)
            return sum(effect.values["amount"] for effect in effects if effect.code in _ADDING_POINTS)

        def worth(card: Card) -> int:
            copied = (worth(self[name]) for name in card.plays_as)
            return bonus(card) + max(copied, default=self.biggest_move(card) + card.gives)

        returns = sum(
            2 * ability.limit.values["amount"]
            for own in self.abilities.values()
            for ability in own
            if ability.limit and has_effect([ability], Effect.RETURN_TO_HAND)
        )
        return sum(card.count * worth(card) for card in self.cards) + returns * max(map(worth, self.cards))

    def write(self, r: Record) -> None:
        extra_turns = self.uses(Effect.PLAY_AGAIN, Effect.PLAY_LATER, Effect.SKIP)
        fill(
            r,
            kinds=len(self.cards),
            plays=len(self.plays),
            words=-(-len(self.action_names) // 64),
            pile_start=self.pile_start,
            highest_score=self.highest_score(),
            biggest_move=max(map(self.biggest_move, self.cards)),
            has_abilities=any(self.abilities.values()),
            has_discards=self.has_discards,
            has_discard_piles=self.has_discard_piles,
            has_extra_turns=extra_turns,
            has_turns_at_once=self.uses(Effect.PLAY_AT_ONCE),
            changes_turns=extra_turns or self.uses(Effect.PLAY_AT_ONCE),
            has_later_draws=self.has_discards and self.uses(Effect.DRAW_LATER),
            has_bonuses=self.uses(Effect.NEXT_CARD, Effect.NEXT_SCORING_CARD),
            cards=[self._row(card) for card in self.cards],
            deck=[card.count for card in self.cards],
            counts_as=[self.kinds[play.card.name] for play in self.plays],
            spent=[self.kinds[play.spent.name] for play in self.plays],
        )
        refill(r.full_pile, r.deck)
        for attack in self.attacks:
            kind = self.kinds[attack.name]
            r.stops[kind, : r.plays] = [play.stops(attack) for play in self.plays]
            r.stopped_by[kind, [self.kinds[card.name] for card in self.stoppers(attack)]] = True
        self.limits.write(r)
        for kind, abilities in enumerate(self.abilities.values()):
            if abilities:
                VOCABULARY.write(r.abilities[kind], abilities)

    def _row(self, card: Card) -> dict[str, Any]:
        return {
            **{key: getattr(card, key) for key in ("points", "gives", "draws", "threat", "stalls")},
            "scoring": Scoring[card.scoring.upper()],
            "after": Position[card.after.upper()],
            "if_stopped": Position[str(card.if_stopped).upper()],
            "turn": Turn[card.turn.upper()],
            "rank": card.value,
            "triggers": trigger_bits(self.abilities[card.name]),
            "is_attack": any(card is attack for attack in self.attacks),
        }


def _under(options: Any, card: Card, wilds: set[str]) -> Card:
    """The card with its blanks filled, and with what the options change."""
    changes: dict[str, Any] = {}
    if card.goes_again:
        changes["answered_by"] = []  # The opponent has no turn in which to.
    if card.if_stopped is None:
        to_neutral = card.position == "bottom" and getattr(options, "defended_reversal", "") == "neutral"
        changes["if_stopped"] = "same" if card.threat else "neutral" if to_neutral else "before"
    if options.pin_from_top_only and card.waits and card.position == "any" and set(card.answered_by) - wilds:
        changes["position"] = "top"
    return card.model_copy(update=changes)
