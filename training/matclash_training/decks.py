"""Where the decks of a run on many decks come from."""

import contextlib
import os
from typing import Any

import numpy as np

from matclash_env.core.config import is_same_config
from matclash_env.core.features import DeckFeatures
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError, warnings_as_notes
from matclash_env.splits import FIRST_TRAINING_SEED, decks_in_folder

RANDOM = "random"
_PAIRS, _READ_AS_THEIR_MEAN = 0.25, 1 / 3
"""The share of random decks that become a pool for two built decks, and of those that hide their lists."""
_BUILT_SIZE, _COPIES = 72, 4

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


def draw_table(kind: type[Game], decks: Decks, rng: np.random.Generator) -> tuple[Game, DeckFeatures]:
    """A game to train on, and what the network is told of it.

    A search for decks plays many pairs in one batch, with a network that is folded for a typical pair. So
    some pairs are read as their mean, and the network must tell from the observation who holds what.
    """
    game = draw_deck(kind, decks, rng)
    features = game.deck_features()
    # Abilities are most of what there is to learn, so a deck with none is drawn again, once.
    if decks == RANDOM and features.estimates and not any(features.estimates):
        game = draw_deck(kind, decks, rng)
        features = game.deck_features()
    if decks == RANDOM and "decks" in (game.core.rules.names or ()) and rng.random() < _PAIRS:
        with contextlib.suppress(InputError):  # The rules may refuse a deck, as they do in a search.
            built = built_pair(game, rng)
            if rng.random() >= _READ_AS_THEIR_MEAN:
                return built, built.deck_features()
            mean = (np.array(built.deck_features().counts) + 1) // 2
            return built, _between(game, np.tile(mean, (2, 1))).deck_features()
    return game, features


def built_pair(pool: Game, rng: np.random.Generator) -> Game:
    """Two decks from these cards, as unlike and as lopsided as a search for decks makes them."""
    return _between(pool, _copies(pool.deck_features(), rng))


def _copies(pool: DeckFeatures, rng: np.random.Generator) -> Array:
    """Of each card, in two decks. Each has a taste in cards, and takes all that it may of its favourites."""
    names = sorted({name for card in pool.cards for name in card})
    has = np.array([[name in card for name in names] for card in pool.cards], float)
    likeness = has / np.sqrt(has.sum(axis=1, keepdims=True))
    wishes = rng.standard_normal((2, len(names))) @ likeness.T * 0.6 + rng.standard_normal((2, len(has)))
    wishes += np.log1p(pool.counts)
    if rng.random() < 0.3:  # Late in a search, the decks on trial are near one another.
        wishes[1] = wishes[0] + 0.5 * rng.standard_normal(len(has))
    size = _BUILT_SIZE if rng.random() < 0.7 else int(rng.integers(_BUILT_SIZE // 2, _BUILT_SIZE))
    copies = max(_COPIES, -(-3 * size // (2 * len(has))))  # A small pool must still leave a choice.
    by_copy = wishes[:, :, None] - rng.uniform(0, 0.6) * np.arange(copies)
    taken = np.argsort(-by_copy.reshape(2, -1), axis=1)[:, :size] // copies
    return np.array([np.bincount(cards, minlength=len(has)) for cards in taken])


def _between(pool: Game, pair: Array) -> Game:
    decks = [dict(zip(pool.card_names, counts, strict=True)) for counts in pair.tolist()]
    return type(pool)(pool.full_config() | {"deck": {}, "decks": decks})
