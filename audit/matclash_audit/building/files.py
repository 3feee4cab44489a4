"""A built deck as a file that `matchups` reads."""

import json
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from matclash_env.cards.sheet_writing import sheet_bytes
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable
from matclash_env.files.schema import FORMAT
from matclash_env.files.spreadsheets import SHEET_SUFFIXES
from matclash_env.files.writing import to_yaml

_SUFFIXES = (".txt", ".yaml", ".yml", ".json")


def check_name(pool: Game, name: str) -> str:
    suffix, suffixes = PurePath(name).suffix.lower(), _SUFFIXES + (SHEET_SUFFIXES if pool.card_list else ())
    if suffix not in suffixes:
        raise InputError(printable(f"{name}: end the name in {', '.join(suffixes)}"))
    return suffix


def deck_bytes(pool: Game, deck: Mapping[str, int], name: str) -> bytes:
    """All but a plain list carry the pool's cards, so that they stand alone."""
    suffix = check_name(pool, name)
    if suffix == ".txt":
        return "".join(
            [f"# format: {FORMAT}\n", *(f"{count} {card}\n" for card, count in deck.items())]
        ).encode()
    cards: Any = pool.full_config().get("cards")
    standard = type(pool)().full_config()
    if pool.card_list and suffix in SHEET_SUFFIXES:
        counted = [card | {"count": deck.get(card["name"], 0)} for card in cards]
        return sheet_bytes(pool.card_list, {"cards": counted}, standard, suffix)
    document = (
        {"deck": dict(deck)} if cards == standard.get("cards") else {"deck": dict(deck), "cards": cards}
    )
    if suffix == ".json":
        return json.dumps({"format": FORMAT, **document}, indent=2).encode() + b"\n"
    return to_yaml(document, compact="cards" in document).encode()
