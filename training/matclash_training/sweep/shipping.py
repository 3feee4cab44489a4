"""A run's folder on its way to a machine of a cluster, and each of its saves on the way back."""

import contextlib
import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import filelock

from matclash_agents.bots.checkpoint import Weights
from matclash_env.core.state import Array
from matclash_env.files.writing import write_whole
from matclash_training.runs.folder import RunFolder
from matclash_training.runs.plan import Run

_SCRATCH = "matclash-run-"
Files = Mapping[str, bytes | None]
"""By their paths within a run's folder. None is for one that is gone."""


@dataclass(frozen=True)
class FolderToSend:
    """It arrives as `Files`. They are read as a job leaves, so one that is run again has the last save."""

    path: Path

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (_files_in(self.path),)


class CopiedFolder(RunFolder):
    """A run's folder away from the driver, to which `send` takes what each save has changed."""

    def __init__(self, path: Path, files: Files, send: Callable[[Files], None]) -> None:
        super().__init__(path)
        unpack_run(path, files)
        self._send, self._sent = send, _digests(_files_in(path))

    def save(self, run: Run, state: Mapping[str, Array], network: Weights) -> None:
        super().save(run, state, network)
        files = _files_in(self.path)
        earlier, self._sent = self._sent, _digests(files)
        changed = (name for name in earlier | self._sent if earlier.get(name) != self._sent.get(name))
        self._send({name: files.get(name) for name in changed})


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """A killed worker cannot remove its own, so each job removes those whose lock nobody holds."""
    for run in Path(tempfile.gettempdir()).glob(f"{_SCRATCH}*/run"):
        with (
            contextlib.suppress(OSError),
            filelock.FileLock(run.with_name(RunFolder.lock_name), blocking=False),
        ):
            shutil.rmtree(run.parent, ignore_errors=True)
    with (
        tempfile.TemporaryDirectory(prefix=_SCRATCH, ignore_cleanup_errors=True) as scratch,
        filelock.FileLock(Path(scratch, RunFolder.lock_name)),
    ):
        yield Path(scratch)


def unpack_run(path: Path, files: Files) -> None:
    """A new run appears whole. In an older one, the state that resuming trusts is written last."""
    if not files:
        return
    target = path if path.exists() else path.with_name(f".{path.name}.arriving")
    if target != path:
        shutil.rmtree(target, ignore_errors=True)
    for name in sorted(files, key=lambda name: path / name == RunFolder(path).state):
        if (data := files[name]) is None:
            (target / name).unlink(missing_ok=True)
        else:
            write_whole(target / name, data)
    if target != path:
        target.rename(path)


def _files_in(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and not path.name.startswith(".")
    }


def _digests(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: hashlib.sha256(data).digest() for name, data in files.items()}
