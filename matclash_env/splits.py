"""Which decks a bot is trained on, tuned on and scored on. Each has its own seeds of `random_config`."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.layering import Settings
from matclash_env.files.shipped import CONFIGS
from matclash_env.files.spreadsheets import SHEET_SUFFIXES
from matclash_env.registry import game_type

DECKS_A_SPLIT = 64
"""The validation decks are those of the seeds below this."""
FIRST_TEST_SEED = 2**31
"""Test decks are drawn from here on, and stored, since a new word changes what a seed gives."""
FIRST_TRAINING_SEED = 2**32
MAX_DECKS = 1000
_SUFFIXES = (".yaml", ".yml", ".json", *SHEET_SUFFIXES)

Configs = list[dict[str, Any]]


def stored_file(kind: type[Game], folder: str) -> Path:
    """A dual shares its style's."""
    return CONFIGS / folder / f"{kind.shares_general_with or kind.versioned_name()}.json"


def held_out_decks(game: str) -> Configs:
    """The game's test decks, as configs. They are the same in every release."""
    return _test_decks(game_type(game))


def _test_decks(kind: type[Game]) -> Configs:
    path = stored_file(kind, "test_decks")
    if not path.exists():
        raise InputError(
            f"{kind.name} ships no test decks; give a folder of configs that were not trained on"
        )
    decks: Configs = json.loads(path.read_bytes())["decks"]
    return decks


def validation_decks(kind: type[Game], count: int = DECKS_A_SPLIT) -> Configs:
    return [kind.random_config(np.random.default_rng(seed)) for seed in range(count)]


def decks_to_score(kind: type[Game], decks: str | os.PathLike[str] | Sequence[Settings]) -> Configs:
    """Of `test`, `validation`, a folder, or a list of configs. `./test` is a folder."""
    split = decks.strip().lower() if isinstance(decks, str) else None
    if split == "test":
        return _test_decks(kind)
    if split == "validation":
        return validation_decks(kind)
    if not isinstance(decks, list | tuple):
        return decks_in_folder(kind, decks, "test, validation")
    if not 1 <= len(decks) <= MAX_DECKS:
        raise InputError(f"decks: expected 1 to {MAX_DECKS:,} configs, not {len(decks):,}")
    return [kind(config).full_config() for config in decks]


def decks_in_folder(kind: type[Game], folder: Any, other_choices: str) -> Configs:
    if not isinstance(folder, str | os.PathLike) or not os.path.isdir(folder):  # noqa: PTH112
        raise InputError(
            f"decks: expected {other_choices} or a folder of configs, but found {quoted(folder)}"
        )
    # Hidden files and the lock files of spreadsheet programs are no decks.
    files = sorted(
        path
        for path in Path(folder).iterdir()
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith((".", "~$"))
    )
    if not 1 <= len(files) <= MAX_DECKS:
        kinds = ", ".join(_SUFFIXES)
        raise InputError(
            printable(f"{folder}: expected 1 to {MAX_DECKS:,} configs ({kinds}), not {len(files):,}")
        )
    return [kind(path).full_config() for path in files]
