"""Draw and store a new game's test decks: `python benchmarks/store_test_decks.py GAME ...`."""

import itertools
import json
import sys
import warnings
from collections.abc import Iterator
from typing import Any

from matclash_env import InputWarning, random_config
from matclash_env.files.schema import FORMAT
from matclash_env.files.walking import walk
from matclash_env.files.writing import write_new
from matclash_env.registry import game_type
from matclash_env.splits import DECKS_A_SPLIT, FIRST_TEST_SEED, stored_file

FEWEST_CHANGES = 8
"""A deck that is nearer than this to the standard one might be drawn again in training."""


def candidates(game: str) -> Iterator[tuple[int, dict[str, Any]]]:
    kind = game_type(game)
    standard = dict(walk(kind().full_config()))
    for seed in itertools.count(FIRST_TEST_SEED):
        config = kind(random_config(game, seed)).full_config()
        if sum(standard.get(key) != value for key, value in walk(config)) >= FEWEST_CHANGES:
            yield seed, config


def store(game: str) -> None:
    kind = game_type(game)
    seeds, decks = zip(*itertools.islice(candidates(game), DECKS_A_SPLIT), strict=True)
    lines = ",\n".join(json.dumps(deck, separators=(",", ":")) for deck in decks)
    text = f'{{"format": {FORMAT}, "game": "{kind.versioned_name()}", "decks": [\n{lines}\n]}}\n'
    write_new(stored_file(kind, "test_decks"), text.encode())
    print(f"{game}: {len(decks)} of the first {seeds[-1] - FIRST_TEST_SEED + 1} decks")


if __name__ == "__main__":
    warnings.simplefilter("ignore", InputWarning)
    for name in sys.argv[1:]:
        store(name)
