"""Files of puzzles, and those that ship."""

import functools
import json
import os
from pathlib import Path

from matclash_app.puzzles.puzzle import Puzzle, document_of, puzzles_in
from matclash_env.errors import InputError, printable
from matclash_env.files.reading import check_size, decode, read_bytes
from matclash_env.files.writing import write_new
from matclash_env.registry import game_type

SHIPPED = Path(__file__).with_name("shipped")


@functools.cache
def shipped_puzzles(game: str) -> tuple[Puzzle, ...]:
    """For the default deck, easiest first. A dual or a user's game has none."""
    path = SHIPPED / f"{game_type(game).versioned_name()}.json"
    return tuple(read_puzzles(path)) if path.exists() else ()


def puzzles_for(game: str | None, path: str | Path) -> list[Puzzle]:
    """Those of a file, which must be of `game` if one is named. `SHIPPED` stands for the game's own."""
    if path is SHIPPED:
        if game is None:
            raise InputError("name a game, or a file of puzzles")
        if not shipped_puzzles(game):
            raise InputError(f"{game} ships no puzzles; 'matclash puzzles {game} --out FILE' makes some")
        return list(shipped_puzzles(game))
    puzzles = read_puzzles(path)
    if game is not None and game_type(game).name != (found := puzzles[0].replay.game.name):
        raise InputError(printable(f"{path}: holds puzzles of {found}, not of {game}"))
    return puzzles


def read_puzzles(path: str | os.PathLike[str]) -> list[Puzzle]:
    source, data = printable(str(path)), read_bytes(path)
    try:
        document = json.loads(decode(data))
        check_size(document)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source}: is not JSON, as a file of puzzles is: {error}") from None
    if not isinstance(document, dict) or "puzzles" not in document:
        raise InputError(f"{source}: holds no puzzles; 'matclash puzzles GAME --out FILE' makes them")
    return puzzles_in(document, source)


def write_puzzles(path: str | os.PathLike[str], puzzles: list[Puzzle], *, force: bool = False) -> None:
    """JSON with a line for each puzzle, so that a change reads as a diff."""
    compact, document = functools.partial(json.dumps, separators=(",", ":")), document_of(puzzles)
    lines = ",\n".join(map(compact, document.pop("puzzles")))
    write_new(path, f'{compact(document)[:-1]},"puzzles":[\n{lines}\n]}}\n'.encode(), force=force)
