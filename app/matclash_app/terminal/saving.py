"""Saving a game without ever overwriting a file."""

import itertools
import os
import tempfile
from pathlib import Path

from matclash_env.errors import InputError, quoted
from matclash_env.replay import Replay, write_replay


def save_as(name: str, replay: Replay) -> Path:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for an unknown user)
    if not _write_new(path, replay):
        raise InputError(f"{quoted(name)} already exists; choose a new name")
    return path


def save_anywhere(replay: Replay) -> Path:
    """Under the first free name in the working folder or, if that cannot be written, a temporary one."""
    try:
        return _save_in(Path(), replay)
    except InputError:
        return _save_in(Path(tempfile.gettempdir()), replay)


def _save_in(folder: Path, replay: Replay) -> Path:
    paths = (folder / f"{replay.game.name}-{number}.yaml" for number in itertools.count(1))
    return next(path for path in paths if _write_new(path, replay))


def _write_new(path: Path, replay: Replay) -> bool:
    """Claim the name first, so that two games that end together cannot take the same one."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    except (OSError, ValueError) as error:
        raise InputError(
            f"{quoted(str(path))} cannot be written: {getattr(error, 'strerror', error)}"
        ) from None
    try:
        write_replay(path, replay)
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return True
