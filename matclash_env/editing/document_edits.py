"""Edits of a config as changes to the user's YAML or JSON, in the user's own spelling."""

import json
from collections.abc import Mapping
from typing import Any

from matclash_env.core.game import Game
from matclash_env.editing.references import Renaming
from matclash_env.editing.values import (
    Row,
    card_groups,
    counts_by_option,
    part_at,
    plain_values,
    rows_named,
    share_of,
)
from matclash_env.files.names import Names
from matclash_env.files.schema import Key


def document_with(typed: dict[str, Any], edits: Mapping[Key, Any], wanted: Game) -> dict[str, Any]:
    editor = _Editor(typed, wanted)
    for key, value in edits.items():
        if wanted.card_list and key[0] == "deck":
            editor.set_count(str(key[1]), value)
        elif wanted.card_list and key[0] == "cards":
            editor.set_on_card(str(key[1]), str(key[2]), value)
        else:
            editor.set_option(key)
    return editor.document


def document_with_card(typed: dict[str, Any], game: Game, row: Row) -> dict[str, Any]:
    editor = _Editor(typed, game)
    editor.add_card(row)
    return editor.document


def document_with_name(typed: dict[str, Any], game: Game, renaming: Renaming) -> dict[str, Any]:
    editor = _Editor(typed, game)
    editor.rename(renaming)
    return editor.document


class _Editor:
    def __init__(self, typed: dict[str, Any], wanted: Game) -> None:
        # Through JSON, so that an alias no longer shares its anchor's data.
        self.document: dict[str, Any] = json.loads(json.dumps(typed))
        self._wanted = wanted

    def set_option(self, key: Key) -> None:
        """A list replaces the default's whole, so one that the user has not typed is written whole."""
        config = self._wanted.full_config()
        part: Any = self.document
        for depth, step in enumerate(key, 1):
            whole = part_at(config, key[:depth])
            typed: Any = step if isinstance(step, int) else self._spelled(part, step)
            inner = part[typed] if isinstance(step, int) else part.get(typed)
            if inner is None and isinstance(whole, dict) and isinstance(step, str):
                inner = part[typed] = {}
            has_same_shape = type(inner) is type(whole) and (
                isinstance(inner, dict) or _same_length(inner, whole)
            )
            if depth == len(key) or not has_same_shape:
                part[typed] = whole
                return
            part = inner

    def set_on_card(self, name: str, key: str, value: Any) -> None:
        for card in self._typed_cards(name) or [self._section(self._section(self.document, "cards"), name)]:
            card[self._key_of(card, key)] = value

    def set_count(self, name: str, total: int) -> None:
        """Wherever it was typed: under `deck`, on the card, or both."""
        deck = self.document.get(self._spelled(self.document, "deck")) or {}
        cards = self._typed_cards(name)
        is_on_cards = any(self._key_of(card, "count") in card for card in cards)
        if is_on_cards:
            for at, card in enumerate(cards):
                card[self._key_of(card, "count")] = share_of(total, len(cards), at)
        if not is_on_cards or self._spelled(deck, name) in deck:
            self._section(self.document, "deck")[self._spelled(deck, name)] = total

    def add_card(self, row: Row) -> None:
        cards = self._section(self.document, "cards")
        if isinstance(cards, list):
            cards.append(row)
        else:
            cards[row["name"]] = {key: value for key, value in row.items() if key != "name"}

    def rename(self, renaming: Renaming) -> None:
        cards, own = self._section(self.document, "cards"), self._typed_cards(renaming.old)
        for card in filter(None, cards.values() if isinstance(cards, dict) else cards):
            is_it = any(card is each for each in own)
            for typed, value in card.items():
                key = renaming.cards.keys.find(typed) or typed
                if not (is_it and key == "like"):
                    card[typed] = renaming.value(key, value)
        for deck in self.document.get(self._spelled(self.document, "decks")) or ():
            _rename_key(deck, renaming)
        if isinstance(cards, dict) and Names("card", card_groups(type(self._wanted)())).find(renaming.old):
            self._replace_standard_card(renaming)
            return
        for card in own:
            if (label := self._key_of(card, "label")) in card:
                card[label] = None
            if (name := self._key_of(card, "name")) in card:
                card[name] = renaming.new
        for part in (cards, self.document.get(self._spelled(self.document, "deck"))):
            if isinstance(part, dict):
                _rename_key(part, renaming)

    def _replace_standard_card(self, renaming: Renaming) -> None:
        """Cards by name change the standard ones, which stay. So a copy takes its place."""
        game = self._wanted
        row: Row = {"name": renaming.new, "like": renaming.old}
        if not counts_by_option(game):
            row |= {"count": plain_values(game)["deck", renaming.old]}
            self.set_count(renaming.old, 0)
        if "decks" in game.config_type.model_fields:  # Nor may a player build with it.
            self.set_on_card(renaming.old, "limit", 0)
        self.add_card(row)

    def _typed_cards(self, name: str) -> list[dict[str, Any]]:
        cards = self.document.get(self._spelled(self.document, "cards")) or {}
        if isinstance(cards, dict):
            card = cards.get(self._spelled(cards, name))
            return [card] if card else []
        assert self._wanted.card_list is not None
        rows = [self._wanted.card_list.keys.match_keys(card) for card in cards]
        return [cards[index] for index in rows_named(self._wanted, rows, name)]

    def _section(self, part: dict[str, Any], key: str) -> Any:
        if part.get(typed := self._spelled(part, key)) is None:
            part[typed] = {}
        return part[typed]

    def _key_of(self, card: dict[str, Any], key: str) -> str:
        assert self._wanted.card_list is not None
        return self._spelled(card, key, self._wanted.card_list.keys)

    def _spelled(self, part: dict[str, Any], key: str, names: Names | None = None) -> str:
        names = names or Names("key", [key], self._wanted.aliases)
        return next((typed for typed in part if names.find(typed) == key), key)


def _same_length(typed: object, whole: object) -> bool:
    return isinstance(typed, list) and isinstance(whole, list) and len(typed) == len(whole)


def _rename_key(part: dict[str, Any], renaming: Renaming) -> None:
    """In its place among the others."""
    renamed = {renaming.name(key): value for key, value in part.items()}
    part.clear()
    part.update(renamed)
