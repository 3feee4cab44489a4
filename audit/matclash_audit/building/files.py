"""A built deck as a file that `matchups` reads."""

import json
from collections.abc import Mapping
from pathlib import PurePath

from matclash_env.cards.sheet_writing import sheet_bytes
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable
from matclash_env.files.schema import FORMAT
from matclash_env.files.spreadsheets import SHEET_SUFFIXES
from matclash_env.files.writing import to_yaml

_SUFFIXES = (".txt", ".yaml", ".yml", ".json", *SHEET_SUFFIXES)


def check_name(name: str) -> str:
    suffix = PurePath(name).suffix.lower()
    if suffix not in _SUFFIXES:
        raise InputError(printable(f"{name}: end the name in {', '.join(_SUFFIXES)}"))
    return suffix


def deck_bytes(pool: Game, deck: Mapping[str, int], name: str) -> bytes:
    """All but a plain list carry the pool's cards, so that they stand alone."""
    assert pool.card_list is not None
    suffix, standard = check_name(name), type(pool)().full_config()
    if suffix == ".txt":
        return "".join(
            [f"# format: {FORMAT}\n", *(f"{count} {card}\n" for card, count in deck.items())]
        ).encode()
    cards = pool.full_config()["cards"]
    if suffix in SHEET_SUFFIXES:
        counted = [card | {"count": deck.get(card["name"], 0)} for card in cards]
        return sheet_bytes(pool.card_list, {"cards": counted}, standard, suffix)
    document = {"deck": dict(deck)} if cards == standard["cards"] else {"deck": dict(deck), "cards": cards}
    if suffix == ".json":
        return json.dumps({"format": FORMAT, **document}, indent=2).encode() + b"\n"
    return to_yaml(document, compact="cards" in document).encode()
