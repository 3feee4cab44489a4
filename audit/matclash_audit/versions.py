"""A deck's cards beside those of an earlier version: the standard deck, or the designer's last."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from matclash_env.cards.variations import cards_named
from matclash_env.core.game import Game
from matclash_env.editing.values import (
    Row,
    as_played,
    card_groups,
    card_rows,
    counts_by_option,
)
from matclash_env.files.names import spelling

_NOT_RULES = ("name", "like", "count")


@dataclass(frozen=True)
class OwnCard:
    """A card of the deck that is new or changed. Cards that share a name count as one."""

    name: str
    cards: tuple[str, ...]
    was: tuple[Row, ...]
    """For each of the cards, the earlier card's values of the keys that differ. Empty if there is none."""


class Versions:
    def __init__(self, game: Game, earlier: Game) -> None:
        self.game, self.earlier = game, earlier
        self._rows, self._earlier_rows = card_rows(game), card_rows(earlier)
        self._has_decks = bool(counts_by_option(game))
        self.keeps_origins = bool(game.card_list and "like" in game.card_list.card_type.model_fields)
        self._rules, self._earlier_rules = card_rules(game), card_rules(earlier)
        names, earlier_names = (
            {spelling(row["name"]) for row in rows.values()} for rows in (self._rows, self._earlier_rows)
        )
        self._come_and_gone = names ^ earlier_names
        self.earlier_name = {card: was for card in self._rows if (was := self._earlier_name(card))}
        """Of each card that the earlier version has too."""
        self.changes = {card: self._changes(card, was) for card, was in self.earlier_name.items()}
        """For each of those, the earlier values of the keys that differ."""

    def is_own(self, card: str) -> bool:
        return card in self._rows and self.changes.get(card) != {}

    def is_recounted(self, card: str) -> bool:
        return (
            card in self.changes
            and not self._has_decks
            and self._rows[card]["count"] != self.earlier_count(card)
        )

    def earlier_count(self, card: str) -> int:
        return int(self._earlier_rows[self.earlier_name[card]]["count"]) if card in self.changes else 0

    def own_cards(self) -> list[OwnCard]:
        own, taken = [], set[str]()
        for name, cards in card_groups(self.game).items():
            dealt = tuple(card for card in cards if self._rows[card]["count"])
            are_new = {card not in self.changes for card in dealt}
            if len(are_new) == 1 and all(map(self.is_own, dealt)) and not taken & set(dealt):
                was = tuple(filter(None, map(self.changes.get, dealt)))
                own.append(OwnCard(name, dealt, was if len(was) == len(dealt) else ()))
                taken.update(dealt)
        return own

    def model_of(self, own: OwnCard) -> str | None:
        """The unchanged card of its sort that is most like this one."""
        usable = {
            name: cards
            for name, cards in card_groups(self.game).items()
            if not any(self.is_own(card) or self._rows[card].get("stand_in") for card in cards)
            and any(self._rows[card]["count"] or self._may_return(card) for card in cards)
        }
        distances = {
            name: max(min(self._distance(a, b) for b in cards) for a in own.cards)
            for name, cards in usable.items()
        }
        alike = [name for name in distances if math.isfinite(distances[name])]
        return min(alike, key=distances.__getitem__, default=None)

    def _distance(self, card: str, other: str) -> float:
        """Infinite for cards of two types, and for those that differ in two words such as a position."""
        assert self.game.card_list is not None
        total, words = 0.0, 0
        for key, ours in self._rules[card].items():
            if ours == (theirs := self._rules[other][key]):
                continue
            if key == "type" or key in self.game.card_list.copying:
                return math.inf
            if is_number([ours, theirs]):
                total += abs(ours - theirs) / (abs(ours) + abs(theirs))
            elif key == "ability" or isinstance(ours, bool | list):
                total += 1
            else:
                total, words = total + 1.5, words + 1
        return total if words <= 1 else math.inf

    def _may_return(self, card: str) -> bool:
        """A card whose copies were all traded away can be dealt again, unless each seat has its own deck."""
        return bool(self.earlier_count(card)) and not self._has_decks

    def _earlier_name(self, card: str) -> str | None:
        name = spelling(self._rows[card]["name"])
        namesakes = [one for one, row in self._earlier_rows.items() if spelling(row["name"]) == name]
        fitting = [one for one in namesakes if spelling(one) == spelling(card)]
        return next(iter(fitting or [one for one in namesakes if not self._changes(card, one)]), None)

    def _changes(self, card: str, earlier: str) -> Row:
        now, was = self._rules[card], self._earlier_rules[earlier]
        return {key: was[key] for key in now if self._compared(now[key]) != self._compared(was[key])}

    def _compared(self, value: Any) -> Any:
        """A list of other cards grows and shrinks by itself as cards come and go."""
        return set(map(spelling, value)) - self._come_and_gone if isinstance(value, list) else value


def earlier_in_words(earlier: Game) -> str:
    return "the standard deck" if as_played(earlier) == as_played(type(earlier)()) else "the earlier version"


def card_rules(game: Game) -> dict[str, Row]:
    """Each card's keys that matter in play, with the blanks filled in."""
    if game.card_list is None:
        return {}
    idle = (*_NOT_RULES, *game.card_list.cosmetic)
    blanks = {k: field.default for k, field in game.card_list.card_type.model_fields.items() if k not in idle}
    return {
        card: {key: blank if row.get(key) is None else row[key] for key, blank in blanks.items()}
        for card, row in card_rows(game).items()
    }


def cards_named_by(game: Game) -> dict[str, set[str]]:
    """For each card, those that its lists or its abilities name."""
    rules, groups = card_rules(game), card_groups(game)
    named = {card: set[str]() for card in game.deck()}
    for card, keys in rules.items():
        listed = (name for value in keys.values() if isinstance(value, list) for name in value)
        named[card] = {other for name in listed for other in groups.get(name, ())}
    for card, abilities in zip(rules, game.abilities, strict=False):
        named[card] |= {list(rules)[index] for index in cards_named(abilities)}
    return named


def is_number(values: Iterable[object]) -> bool:
    return all(type(value) in (int, float) for value in values)
