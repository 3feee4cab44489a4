"""Saving a game without ever overwriting a file."""

import contextlib
import itertools
import os
import tempfile
from pathlib import Path

from matclash_env.errors import InputError, quoted
from matclash_env.files.writing import NameTaken, write_new
from matclash_env.replay import Replay, replay_to_yaml


def save_as(name: str, replay: Replay) -> Path:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for an unknown user)
    try:
        write_new(path, replay_to_yaml(replay).encode())
    except NameTaken:
        # Its own words name a flag, which cannot be typed here.
        raise InputError(f"{quoted(name)} already exists; choose a new name") from None
    return path


def save_anywhere(replay: Replay) -> Path:
    """Under the first free name in the working folder or, if that cannot be written, a temporary one."""
    try:
        return _save_in(Path(), replay)
    except InputError:
        return _save_in(Path(tempfile.gettempdir()), replay)


def _save_in(folder: Path, replay: Replay) -> Path:
    data, numbers = replay_to_yaml(replay).encode(), itertools.count(1)
    while True:
        path = folder / f"{replay.game.name}-{next(numbers)}.yaml"
        # An empty file may be the claim of another game that ends at this moment.
        if not os.path.lexists(path):
            with contextlib.suppress(NameTaken):
                write_new(path, data)
                return path
