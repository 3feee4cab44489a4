"""A Mat Clash deck as the general network reads it."""

from collections.abc import Mapping, Sequence
from typing import Any

from matclash_env.core.features import (
    DeckFeatures,
    Features,
    Role,
    ability_features,
    entry_roles,
    features_of,
)
from matclash_env.core.observation import Layout
from matclash_env.games.mat_clash.rules.card_table import CardTable, Play
from matclash_env.games.mat_clash.rules.cards import Card
from matclash_env.games.mat_clash.rules.state import Move

_KEYS = (
    *("count", "points", "timing", "position", "after", "threat", "if_stopped", "turn", "waits", "stalls"),
    *("gives", "draws", "scoring", "value", "is_wild"),
)


def deck_features(table: CardTable, options: Any, layout: Layout) -> DeckFeatures:
    kinds, size = table.kinds, sum(card.count for card in table.cards)
    stoppers = {attack.name: table.stoppers(attack) for attack in table.attacks}
    plays = [_roles(play, kinds) for play in table.plays]
    return DeckFeatures(
        features_of({**dict(options), "cards": size}),
        [_card_features(card, table, stoppers, size) for card in table.cards],
        [card.count for card in table.cards],
        entry_roles(layout),
        [
            *plays,
            *([Role(move.label)] for move in Move),
            *([Role("discard", k)] for k in range(len(table.discards))),
        ],
    )


def _roles(play: Play, kinds: Mapping[str, int]) -> list[Role]:
    roles = [Role("play", kinds[play.card.name])]
    if play.spent.is_wild:
        roles += [Role("wild as", kinds[play.card.name]), Role("spend", kinds[play.spent.name])]
    return roles


def _card_features(card: Card, table: CardTable, stoppers: Mapping[str, list[Card]], size: int) -> Features:
    def summary(cards: Sequence[Card]) -> dict[str, float]:
        """Of the cards that it has to do with: their percentage of the deck, and what they are like."""
        copies = sum(other.count for other in cards)
        traits: dict[str, Sequence[float]] = {
            "points": [other.points for other in cards],
            "threat": [other.threat for other in cards],
            "skips": [other.goes_again for other in cards],
            "answers": [other.timing == "answer" for other in cards],
            "steals": [other.scoring == "steal" for other in cards],
        }
        return {
            "share": 100 * copies / max(size, 1),
            **{f"most {name}": max(values, default=0) for name, values in traits.items()},
            **{
                name: sum(value * other.count for value, other in zip(values, cards, strict=True))
                / max(copies, 1)
                for name, values in traits.items()
            },
        }

    related = {
        "stopped by": stoppers.get(card.name, []),
        "stops": [table[name] for name, cards in stoppers.items() if any(card is each for each in cards)],
        "plays as": [table[name] for name in card.plays_as],
        "copied by": [wild for wild in table.cards if card.name in wild.plays_as],
        "follows": [table[name] for name in card.follows],
    }
    own = {key: getattr(card, key) for key in _KEYS} | {"stays": card.name in stoppers}
    summaries = {relation: summary(cards) for relation, cards in related.items() if cards}
    return features_of(own | summaries) | ability_features(table.abilities[card.name], ["position"])
