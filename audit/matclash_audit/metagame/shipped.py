"""The equilibria of our own pools, as `benchmarks/meta.py --store` found them."""

import json
from pathlib import Path
from typing import Any

from matclash_env.core.game import Game

STORED = Path(__file__).with_name("shipped.json")


def shipped_decks(game: Game) -> list[dict[str, Any]]:
    """Each has `name`, `counts` and `share`, for the usual size and copies. Empty unless the pool is ours."""
    kind = type(game)
    for name, decks in json.loads(STORED.read_bytes()).get(game.versioned_name(), {}).items():
        if kind(kind.shipped_configs()[name]).identity == game.identity:
            return list(decks)
    return []
