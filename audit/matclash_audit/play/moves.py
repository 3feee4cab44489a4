"""Which card an action plays, read from the names alone."""

import os
import re
from collections import defaultdict

import numpy as np

from matclash_env.core.game import Game

_SQUARE = re.compile(r"[a-z]\d+")


class MoveFamilies:
    """Actions in families, called *moves*: all the ways to play one card, or `wager_1` to `wager_5`."""

    def __init__(self, game: Game) -> None:
        deck, self._actions = game.deck(), game.action_names
        self._label = game.guide.card_label
        self._kinds = sorted(dict.fromkeys(deck), key=len, reverse=True)
        self.cards = [card for card, copies in deck.items() if copies]
        self.absent = [card for card, copies in deck.items() if not copies]
        played = {action: card for card in reversed(self._kinds) for action in self._plays(card)}
        by_first_word = defaultdict(list)
        for action in self._actions:
            if action not in played:
                by_first_word[action.partition("_")[0]].append(action)
        others = {action: _family_name(group) for group in by_first_word.values() for action in group}
        families = [played.get(action) or others[action] for action in self._actions]
        self.moves = list(dict.fromkeys(families))
        self.move_of = np.array([self.moves.index(family) for family in families])
        self.is_card = np.array([move in played.values() for move in self.moves])

    def printed(self, name: str) -> str:
        """A card, a move or an action, as a player would read it."""
        if name in self._kinds:
            return self._label(name)
        words = f"_{name.removesuffix('_*')}_"
        for card in self.named_in(name):
            words = words.replace(f"_{card}_", f"_{self._label(card)}_")
        return words.replace("_", " ").strip()

    def named_in(self, action: str) -> list[str]:
        """Every card in an action's name: `wild_as_escape` has two."""
        rest, found = f"_{action}_", []
        for card in self._kinds:
            if f"_{card}_" in rest:
                found.append(card)
                rest = rest.replace(f"_{card}_", "__")
        return sorted(found, key=action.find)

    def _plays(self, card: str) -> list[str]:
        """The card's own action, or those that start with it. `discard_escape` is a last resort."""
        if card in self._actions:
            return [card]
        naming = [action for action in self._actions if self.named_in(action)[:1] == [card]]
        return [action for action in naming if action.startswith(card)] or naming


def is_square(action: str) -> bool:
    return bool(_SQUARE.fullmatch(action))


def _family_name(actions: list[str]) -> str:
    if len(actions) == 1:
        return "<square>" if is_square(actions[0]) else actions[0]
    shared = os.path.commonprefix([action.split("_") for action in actions])  # noqa: RUF071
    return f"{'_'.join(shared)}_*"
