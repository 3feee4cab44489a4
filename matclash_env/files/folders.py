"""A folder for a command's results: one process writes to it at a time, and a result is replaced whole."""

import contextlib
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import filelock

from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.writing import UNFINISHED_SUFFIX, make_folder, writing_to


class OutputFolder:
    noun: str
    """What it is for, as in "another process is writing its audit here"."""
    lock_name = ".lock"

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fspath(path):
            raise InputError(f"out: name a folder for the {self.noun}, not {quoted(path)}")
        self.path = Path(path)

    def refusal(self, problem: str) -> InputError:
        return InputError(printable(f"{self.path}: {problem}"))

    @contextlib.contextmanager
    def held(self, check: Callable[[], object]) -> Iterator[None]:
        """Keep other processes out. The system lets go of the folder if we are killed.

        `check` raises if the folder holds something that the work would destroy.
        """
        lock_file = self.path / self.lock_name
        with writing_to(self.path):
            if not os.path.lexists(lock_file):
                check()  # A folder that is refused gets no lock file.
            make_folder(self.path)
            try:
                lock = filelock.FileLock(lock_file).acquire(blocking=False)
            except filelock.Timeout:
                raise self.refusal(f"another process is writing its {self.noun} to this folder") from None
        with lock:
            with writing_to(self.path):
                check()
            shutil.rmtree(self._staging, ignore_errors=True)  # A process that was killed leaves one.
            try:
                yield
            finally:
                shutil.rmtree(self._staging, ignore_errors=True)

    def staged(self, path: Path) -> Path:
        """Where to write the file that `swap` will put at `path`."""
        return self._staging / "new" / path.relative_to(self.path)

    def swap(self, earlier: Sequence[Path], new: Sequence[Path]) -> None:
        """Move the `earlier` files aside, and then the staged ones in, each in the order given.

        An error or an interrupt puts all back. Against a kill, the file that marks the others as ours
        should leave last and come first.
        """
        moves = [(path, self._staging / "earlier" / path.relative_to(self.path)) for path in earlier]
        moves += [(self.staged(path), path) for path in new]
        for _, target in moves:
            make_folder(target.parent)
        with writing_to(self.path), contextlib.ExitStack() as undo:
            for source, target in moves:
                undo.callback(_move_back, source, target)
                shutil.move(source, target)
            undo.pop_all()

    @property
    def _staging(self) -> Path:
        return self.path / f"{self.lock_name.removesuffix('lock')}swap{UNFINISHED_SUFFIX}"


def _move_back(source: Path, target: Path) -> None:
    if not os.path.lexists(source):
        shutil.move(target, source)
