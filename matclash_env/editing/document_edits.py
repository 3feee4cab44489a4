"""Edits of a config as changes to the user's YAML or JSON, in the user's own spelling."""

import json
from collections.abc import Mapping
from typing import Any

from matclash_env.core.game import Game
from matclash_env.editing.values import part_at, rows_named, share_of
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
