"""A ScrapLords deck as the general network reads it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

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
from matclash_env.core.state import Array
from matclash_env.files.names import spelling
from matclash_env.games.scraplords.config import Card, Config
from matclash_env.games.scraplords.estimates import Estimator
from matclash_env.games.scraplords.rules.cards import MAX_COMBINED, MAX_USES, Type, card_slot

_AS_USUAL = {"actions_per_turn": 3}
"""An option is a feature only where it differs from the usual game, so that a network knows it by 0."""
_WHOLE = 10
"""What a share of 1 counts as, so that the logarithm that a network takes still tells small shares apart."""
_STEPS_OF = {
    "attack": (2, 3, 4),
    "defense": (3, 4, 6, 8),
    "value": (2, 3),
    "range": (2,),
    "first_strike": (1,),
}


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
    matchup = _Matchup(config, counts)
    options |= {"draft": config.decks is None, "cards": sum(counts)}
    return DeckFeatures(
        features_of(options | matchup.character()),
        [reader.features(*row) | features_of(matchup.duels_of(card)) for card, row in enumerate(reader.rows)],
        counts,
        entry_roles(layout),
        [[uses.get(slot, Role(name))] for name, slot in slots.items()],
        matchup.leanings.tolist(),
        list(map(Estimator(config.cards, counts).of, config.cards, abilities)),
    )


class _Matchup:
    """How the two decks will play, as far as their numbers tell. Nothing here depends on which sits where."""

    def __init__(self, config: Config, counts: Sequence[int]) -> None:
        cards, rules = config.cards, config.rules
        self._config, self._size = config, sum(counts) / 2
        own = [[deck.get(card.name, 0) for card in cards] for deck in config.decks or ()] or [[*counts]] * 2
        shares = np.array(own) / np.sum(own, axis=1, keepdims=True)
        self._shares = shares.mean(axis=0)
        self.leanings = _ratio(shares[0] - shares[1], shares.sum(axis=0))
        characters = shares * [card.kind == Type.CHARACTER for card in cards]
        meetings = np.outer(*characters)
        self._meetings = meetings + meetings.T
        attack, defense = (self._numbers(key) for key in ("attack", "defense"))
        self._wins = {
            f"{actions} actions, +{upgrades}": (
                min(actions, rules.actions_per_turn) * (attack[:, None] + upgrades) + rules.duel_bonus
                >= defense
            )
            for actions in range(1, MAX_COMBINED + 1)
            for upgrades in range(2)
        }

    def character(self) -> dict[str, Any]:
        cards, rules, fighters = self._config.cards, self._config.rules, self._meetings.sum(axis=1)
        types = {kind.label: np.array([card.kind == kind for card in cards]) for kind in Type}
        bonuses, bounties = self._shares * self._numbers("bonus"), self._shares @ (self._numbers("value") > 0)
        return {
            "share": {name: _WHOLE * self._shares @ is_one for name, is_one in types.items()},
            "bonuses": {name: _WHOLE * bonuses @ is_one for name, is_one in types.items()},
            "with abilities": _WHOLE * self._shares @ [bool(card.ability) for card in cards],
            "characters with": {
                f"{key} {least}": _share(fighters, self._numbers(key) >= least)
                for key, steps in _STEPS_OF.items()
                for least in steps
            },
            "duels won": {name: _share(self._meetings, wins) for name, wins in self._wins.items()},
            "bounties to spare": _WHOLE * bounties * self._size / rules.bounties_to_win,
            "cards a turn": _WHOLE * self._size / rules.turn_limit,
            "unlike": _WHOLE * self._shares @ abs(self.leanings),
        }

    def duels_of(self, card: int) -> dict[str, Any]:
        """Against the characters that it will meet, which are the other deck's."""
        rivals = self._meetings[card]
        return {
            "duels won": {name: _share(rivals, wins[card]) for name, wins in self._wins.items()},
            "duels lost": {name: _share(rivals, wins[:, card]) for name, wins in self._wins.items()},
        }

    def _numbers(self, key: str) -> Array:
        return np.array([getattr(card, key) for card in self._config.cards])


def _ratio(part: Array, whole: Array) -> Array:
    ratio: Array = part / np.maximum(whole, 1e-12)
    return ratio


def _share(weights: Array, holds: Array) -> float:
    return _WHOLE * float(_ratio((weights * holds).sum(), weights.sum()))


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
