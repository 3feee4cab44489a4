"""Files are written whole or not at all, and a user's file is never replaced unasked."""

import contextlib
import os
import time
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

import yaml

from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.reading import reads_back
from matclash_env.files.schema import FORMAT

UNFINISHED_SUFFIX = ".unfinished"
_PAUSES = (0.01, 0.05, 0.2, 0.5, 1)


class NameTaken(InputError):
    """Writing would replace a file, and the user has not asked for that."""


def _name_taken(path: str | os.PathLike[str]) -> NameTaken:
    remedy = "choose a new name, or add --force (in Python, force=True) to replace it"
    return NameTaken(printable(f"{path}: already exists; {remedy}"))


def check_free(path: str | os.PathLike[str], *, force: bool = False) -> None:
    """Refuse before the work what `new_file` would refuse after it."""
    with writing_to(path):
        given = Path(path)
        _refuse_other_than_file(given)
        _check_folders(given.parent)
        # An empty file has nothing to lose, and is what `mktemp` and its kind hand out.
        if not force and given.exists() and given.stat().st_size:
            raise _name_taken(path)


def write_new(path: str | os.PathLike[str], data: bytes, *, force: bool = False) -> None:
    with new_file(path, force=force) as file:
        file.write(data)


@contextlib.contextmanager
def new_file(path: str | os.PathLike[str], *, force: bool = False) -> Iterator[BinaryIO]:
    """For a name that the user gave. Without `force` it replaces no file, not even a late one."""
    check_free(path, force=force)
    with writing_to(path):
        was_empty = Path(path).exists()
    with _unfinished(path) as (file, target):
        yield file
        _flush(file)
        if not force:
            _claim(target, path, was_empty)


def _claim(target: Path, path: str | os.PathLike[str], was_empty: bool) -> None:
    """Of two writers that race for one name, the system lets only one create it."""
    try:
        target.touch(exist_ok=False)
    except FileExistsError:
        if not was_empty or target.stat().st_size:
            raise _name_taken(path) from None


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """For a file of our own, in a folder that we hold. It replaces what is there."""
    write_new(path, data, force=True)


@contextlib.contextmanager
def _unfinished(path: str | os.PathLike[str]) -> Iterator[tuple[BinaryIO, Path]]:
    """A file that takes the path's place once the block has ended well. A link stays, and leads to it."""
    with writing_to(path):
        given = Path(path)
        _make_folders(given.parent)
        target = Path(os.path.realpath(given))
        if not target.parent.is_dir() or target.is_symlink():
            _refuse_broken_link(given)
        unfinished = target.parent / f".{uuid.uuid4().hex}{UNFINISHED_SUFFIX}"
        try:
            with unfinished.open("wb") as file:
                yield file, target
            _move_into_place(unfinished, target)
        finally:
            unfinished.unlink(missing_ok=True)


def _flush(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def make_folder(path: str | os.PathLike[str]) -> None:
    with writing_to(path):
        _make_folders(Path(path))


@contextlib.contextmanager
def writing_to(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turns what the system says of a full disk, a missing right and the like into an `InputError`."""
    if "\0" in os.fspath(path):
        raise InputError(f"{quoted(os.fspath(path))}: cannot be written: a path cannot hold a NUL")
    try:
        yield
    except OSError as error:
        raise InputError(printable(f"{path}: cannot be written: {error.strerror or error}")) from None


def _refuse_other_than_file(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise OSError(0, "it is a folder" if path.is_dir() else "it is not a plain file")


def _make_folders(folder: Path) -> None:
    _check_folders(folder)
    folder.mkdir(parents=True, exist_ok=True)


def _check_folders(folder: Path) -> None:
    for part in (folder, *folder.parents):
        _refuse_broken_link(part)
        if part.exists() and not part.is_dir():
            raise OSError(0, f"{part} is a file, not a folder")


def _refuse_broken_link(path: Path) -> None:
    if path.is_symlink() and not path.exists():
        raise OSError(0, f"{path} is a link to {path.readlink()}, which does not exist")


def _move_into_place(source: Path, target: Path) -> None:
    """Windows refuses while another process, such as a virus scanner, has either file open."""
    for pause in _PAUSES:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)


def to_yaml(document: Mapping[str, Any], *, compact: bool = False) -> str:
    """The document under its format number. `compact` puts the innermost collections on one line."""

    def dump(allow_unicode: bool) -> str:
        return yaml.safe_dump(
            {"format": FORMAT, **document},
            sort_keys=False,
            allow_unicode=allow_unicode,
            default_flow_style=None if compact else False,
            width=100,
        )

    text = dump(allow_unicode=True)
    return text if reads_back(text) else dump(allow_unicode=False)
