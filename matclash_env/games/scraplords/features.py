"""A ScrapLords deck as the general network reads it."""

from collections.abc import Mapping, Sequence
from typing import Any

from matclash_env.cards.abilities import Abilities, tag_names
from matclash_env.core.features import (
    DeckFeatures,
    Features,
    Role,
    ability_features,
    entry_roles,
    features_of,
)
from matclash_env.core.observation import Layout
from matclash_env.files.names import spelling
from matclash_env.games.scraplords.config import Card, Config
from matclash_env.games.scraplords.rules.cards import MAX_USES, Type, card_slot

_AS_USUAL = {"actions_per_turn": 3}
"""An option is a feature only where it differs from the usual game, so that a network knows it by 0."""


def deck_features(
    config: Config,
    abilities: Sequence[Abilities],
    counts: Sequence[int],
    slots: Mapping[str, int],
    layout: Layout,
) -> DeckFeatures:
    uses = {
        card_slot(card, use): Role(f"use {use}", card)
        for card in range(len(config.cards))
        for use in range(MAX_USES)
    }
    options = {name: value - _AS_USUAL.get(name, 0) for name, value in config.rules}
    reader = _CardReader(config.cards, abilities, counts)
    return DeckFeatures(
        features_of({**options, "draft": config.decks is None, "cards": sum(counts)}),
        [reader.features(card, own, count) for card, own, count in reader.rows],
        counts,
        entry_roles(layout),
        [[uses.get(slot, Role(name))] for name, slot in slots.items()],
    )


class _CardReader:
    def __init__(self, cards: Sequence[Card], abilities: Sequence[Abilities], counts: Sequence[int]) -> None:
        self.rows = list(zip(cards, abilities, counts, strict=True))
        self._cards, self._counts = cards, counts
        self._tags = [spelling(tag) for tag in tag_names(cards)]

    def features(self, card: Card, abilities: Abilities, count: int) -> Features:
        own: dict[str, Any] = {"type": card.kind.label, "count": count, card.kind.label: card.numbers()}
        own["extra cost"] = 0 if card.action_cost is None else card.action_cost - 1
        if card.kind == Type.CHARACTER:
            rivals = [(other, copies) for other, _, copies in self.rows if other.kind == Type.CHARACTER]
            total = max(sum(copies for _, copies in rivals), 1)
            own["beats"] = 4 * sum(n for other, n in rivals if card.attack > other.defense) / total
            own["beaten by"] = 4 * sum(n for other, n in rivals if other.attack > card.defense) / total
        tags = [clause.values["tag"] for ability in abilities for clause in ability.effects]
        own["cards with its tag"] = sum(self._copies_tagged(self._tags[tag]) for tag in tags if tag >= 0)
        return features_of(own) | ability_features(abilities, ["stat", "group"])

    def _copies_tagged(self, tag: str) -> int:
        return sum(copies for card, _, copies in self.rows if tag in map(spelling, card.tags))
