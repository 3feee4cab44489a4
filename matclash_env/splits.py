"""The decks that a bot is scored on, and never trained on. Training takes seeds from 2**32."""

import json
from pathlib import Path
from typing import Any

from matclash_env.core.game import Game
from matclash_env.errors import InputError
from matclash_env.files.shipped import CONFIGS
from matclash_env.registry import game_type, random_config

DECKS_A_SPLIT = 64
FIRST_TEST_SEED = 2**31
"""Test decks are drawn from here on, and stored, since a new word changes what a seed gives."""


def stored_file(kind: type[Game], folder: str) -> Path:
    """A dual shares its style's."""
    return CONFIGS / folder / f"{kind.shares_general_with or kind.versioned_name()}.json"


def held_out_decks(game: str) -> list[dict[str, Any]]:
    """The game's test decks, as configs. They are the same in every release."""
    kind = game_type(game)
    path = stored_file(kind, "test_decks")
    if not path.exists():
        raise InputError(
            f"{kind.name} ships no test decks; give a folder of configs that were not trained on"
        )
    decks: list[dict[str, Any]] = json.loads(path.read_bytes())["decks"]
    return decks


def validation_decks(game: str) -> list[dict[str, Any]]:
    """Random configs to tune on."""
    return [random_config(game, seed) for seed in range(DECKS_A_SPLIT)]
