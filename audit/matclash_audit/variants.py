"""The one way to change a config, and how two configs differ."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from matclash_audit.words import setting_name
from matclash_env.core.game import Game
from matclash_env.editing.values import (
    Edits,
    Row,
    card_rows,
    config_with,
    part_at,
)
from matclash_env.errors import InputError, InputWarning
from matclash_env.files.schema import Key, key_text
from matclash_env.files.walking import walk

_CARD_SECTIONS = ("cards", "deck")


def changed_game(game: Game, edits: Edits, added: Sequence[Row] = ()) -> Game | None:
    """The game with these values, and any added cards. None if it refuses that config."""
    try:
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            return type(game)(config_with(game, edits, added))
    except InputError:
        return None


def stand_ins(game: Game) -> list[str]:
    """The cards of the deck whose real text could not be typed."""
    return [card for card, row in card_rows(game).items() if row.get("stand_in") and row["count"]]


def changed_options(game: Game, other: Game) -> Iterator[tuple[Key, Any, Any]]:
    """Each option that differs, with its value in both configs. A list of plain values is one option."""
    return _differences(_without_cards(game), _without_cards(other))


def changed_settings(game: Game, other: Game) -> list[dict[str, Any]]:
    """All in which two configs differ, as the report lists it. What a config lacks is None there."""

    others = card_rows(other)
    shared = [card for card in card_rows(game) if card in others]

    def by_card(one: Game) -> dict[str, Any]:
        rows = card_rows(one)
        counts = {card: rows[card].pop("count") for card in shared}
        return {"cards": rows, "deck": counts} if rows else {}

    found = [*_differences(by_card(game), by_card(other)), *changed_options(game, other)]
    return [
        {
            "setting": key_text(key),
            "label": ": ".join(filter(None, setting_name(game, key))),
            "this": ours,
            "other": theirs,
        }
        for key, ours, theirs in found
    ]


def _without_cards(game: Game) -> dict[str, Any]:
    config = game.full_config()
    return {name: part for name, part in config.items() if not (game.card_list and name in _CARD_SECTIONS)}


def _differences(ours: Any, theirs: Any) -> Iterator[tuple[Key, Any, Any]]:
    def both(key: Key) -> list[Any]:
        found = []
        for side in (ours, theirs):
            try:
                found.append(part_at(side, key))
            except (LookupError, TypeError):
                found.append(None)
        return found

    def is_compared_whole(key: Key, _: object) -> bool:
        one, other = both(key)
        if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
            return not all(isinstance(item, Mapping) for item in one + other)
        return not (isinstance(one, Mapping) and isinstance(other, Mapping))

    for key in dict.fromkeys(key for side in (ours, theirs) for key, _ in walk(side, is_compared_whole)):
        one, other = both(key)
        if one != other:
            yield key, one, other
