"""Survey random decks for the columns of the encoding by card: `python benchmarks/store_columns.py GAME ...`.

Run it when a game gains a word, a field or an option. Until then, a new word shares a spare column.
"""

import argparse
import dataclasses
import json

from matclash_env.by_card.columns import Columns, surveyed_decks
from matclash_env.files.schema import FORMAT
from matclash_env.files.writing import write_whole
from matclash_env.registry import GAME_TYPES, game_type
from matclash_env.splits import stored_file


def store(game: str, random: int) -> None:
    kind = game_type(game)
    decks = surveyed_decks(kind, random)
    for dual in (each for each in GAME_TYPES if each.shares_general_with == kind.versioned_name()):
        decks += surveyed_decks(dual, 0)
    columns = dataclasses.asdict(Columns.surveyed(kind.core.fields, decks))
    lines = ",\n".join(f'"{array}": {json.dumps(names)}' for array, names in columns.items())
    text = f'{{"format": {FORMAT}, "game": "{kind.versioned_name()}", "columns": {{\n{lines}\n}}}}\n'
    write_whole(stored_file(kind, "columns"), text.encode())
    print(game, {array: len(names) for array, names in columns.items()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--decks", type=int, default=500, help="random ones, a game")
    arguments = parser.parse_args()
    for name in arguments.games:
        store(name, arguments.decks)
