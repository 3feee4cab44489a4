"""A config's cards under its options: all that the rules, the words and the heuristic know of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_env.cards.abilities import Abilities
from matclash_env.cards.wrestling import Effect, Trigger
from matclash_env.core.pile import refill
from matclash_env.core.state import Record
from matclash_env.games.mat_clash.rules.cards import Card
from matclash_env.games.mat_clash.rules.state import VOCABULARY, ZONES, Move, Position, Scoring, Turn, Zone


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
        self.abilities: dict[str, Abilities] = dict(
            zip(self.names, VOCABULARY.parse_cards(cards, triggers), strict=True)
        )
        self.effects = {effect.code for card in self.abilities.values() for a in card for effect in a.effects}
        self.has_discards = bool(self.effects & {Effect.DISCARD, Effect.OPPONENT_DISCARDS})
        self.has_extra_turns = bool(self.effects & {Effect.PLAY_AGAIN, Effect.SKIP})
        self.pile_start = len(cards) * (ZONES if self.has_discards else Zone.DISCARDED)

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
            return sum(effect.values["amount"] for effect in effects if effect.code == Effect.SCORE)

        def worth(card: Card) -> int:
            copied = (worth(self[name]) for name in card.plays_as)
            return bonus(card) + max(copied, default=self.biggest_move(card) + card.gives)

        return sum(card.count * worth(card) for card in self.cards)

    def write(self, r: Record) -> None:
        r.kinds, r.attacks, r.plays = len(self.cards), len(self.attacks), len(self.plays)
        r.words = -(-len(self.action_names) // 64)
        r.pile_start = self.pile_start
        r.has_abilities = any(self.abilities.values())
        r.has_discards, r.has_extra_turns = self.has_discards, self.has_extra_turns
        rows = np.asarray(r.cards)[: r.kinds]
        for key in ("points", "gives", "draws", "threat", "stalls"):
            rows[key] = [getattr(card, key) for card in self.cards]
        for key, code in {
            "scoring": Scoring,
            "after": Position,
            "if_stopped": Position,
            "turn": Turn,
        }.items():
            rows[key] = [code[getattr(card, key).upper()] for card in self.cards]
        rows["rank"] = [card.value for card in self.cards]
        r.deck[: r.kinds] = [card.count for card in self.cards]
        refill(r.full_pile, r.deck)
        r.counts_as[: r.plays] = [self.kinds[play.card.name] for play in self.plays]
        r.spent[: r.plays] = [self.kinds[play.spent.name] for play in self.plays]
        for place, attack in enumerate(self.attacks):
            kind = self.kinds[attack.name]
            rows["is_attack"][kind] = r.one_hot[kind, place] = True
            r.stops[kind, : r.plays] = [play.stops(attack) for play in self.plays]
            r.stopped_by[kind, [self.kinds[card.name] for card in self.stoppers(attack)]] = True
        for kind, abilities in enumerate(self.abilities.values()):
            if abilities:
                VOCABULARY.write(r.abilities[kind], abilities)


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
