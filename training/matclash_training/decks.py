"""Where the decks of a run on many decks come from."""

import os
from typing import Any

import numpy as np

from matclash_env.core.config import is_same_config
from matclash_env.core.game import Game
from matclash_env.errors import warnings_as_notes
from matclash_env.splits import FIRST_TRAINING_SEED, decks_in_folder

RANDOM = "random"

Decks = str | list[dict[str, Any]]
"""RANDOM, or full configs. A run stores them, so it resumes whatever becomes of their folder."""


def read_decks(kind: type[Game], decks: str | os.PathLike[str]) -> Decks:
    if isinstance(decks, str) and decks.strip().lower() == RANDOM:
        kind.random_config(np.random.default_rng(0))  # A game that has none says so now.
        return RANDOM
    return decks_in_folder(kind, decks, RANDOM)


def stored_decks(stored: Any) -> Decks | None:
    """A stored deck is a config itself, and never the name of a file."""
    return stored if stored in (None, RANDOM) else [dict(config) for config in stored]


def same_decks(kind: type[Game], given: Decks, stored: Decks | None) -> bool:
    if isinstance(given, str) or not isinstance(stored, list):
        return given == stored
    with warnings_as_notes():
        pairs = zip(given, stored, strict=False)
        return len(given) == len(stored) and all(is_same_config(kind(new), old) for new, old in pairs)


def draw_deck(kind: type[Game], decks: Decks, rng: np.random.Generator) -> Game:
    if isinstance(decks, str):
        return kind(kind.random_config(np.random.default_rng(rng.integers(FIRST_TRAINING_SEED, 2**63))))
    return kind(decks[rng.integers(len(decks))])
