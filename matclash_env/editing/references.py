"""Where one card names another: in `like`, in a list of cards, and in an ability."""

import re
from dataclasses import dataclass
from typing import Any

from matclash_env.cards.card_list import CardList, split_items
from matclash_env.cards.sheet_writing import card_cell
from matclash_env.files.names import Names


@dataclass(frozen=True)
class Renaming:
    cards: CardList
    names: Names
    """Those of the card list, as it was."""
    old: str
    new: str
    in_abilities: bool
    """An ability is prose, where the same words may mean something else."""

    def is_old(self, typed: object) -> bool:
        return self.names.find(typed) == self.old

    def name(self, typed: Any) -> Any:
        return self.new if self.is_old(typed) else typed

    def value(self, key: str, typed: Any) -> Any:
        """What a card's key holds afterwards, in the form in which it was typed."""
        if key == "like":
            return self.name(typed)
        if key == "ability" and self.in_abilities:
            return [self._prose(part) for part in typed] if isinstance(typed, list) else self._prose(typed)
        if key == "tags" or key not in self.cards.list_keys:
            return typed
        items = split_items(typed)
        if not isinstance(items, list) or not any(map(self.is_old, items)):
            return typed
        renamed = [self.name(item) for item in items]
        return card_cell(self.cards, {key: renamed}, key) if isinstance(typed, str) else renamed

    def _prose(self, text: object) -> object:
        words = r"[\W_]*".join(map(re.escape, re.findall(r"[^\W_]+", self.old)))
        pattern = rf"(?i)(?<!\w)(?<!tagged ){words}(?!\w)"
        return re.sub(pattern, lambda _: self.new, text) if isinstance(text, str) else text
