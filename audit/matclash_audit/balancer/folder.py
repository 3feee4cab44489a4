"""The balancer's folder, which may hold other files, and the saved work by which a stopped run goes on."""

import contextlib
import hashlib
import importlib.metadata
import json
import os
import shutil
import time
from collections import UserDict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from matclash_agents.bots.bot import RandomBot
from matclash_agents.bots.checkpoint import Checkpoint, read_checkpoint, write_checkpoint
from matclash_audit.play.playing import play_deals
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable
from matclash_env.files.folders import OutputFolder
from matclash_env.files.schema import FORMAT
from matclash_env.files.writing import write_whole

_SECONDS_BETWEEN_SAVES = 5


class SavedWork(UserDict[str, Any]):
    """Results by all that they depend on. A run is the same each time, so the next one finds its own here."""

    def __init__(self, folder: Path, game: Game) -> None:
        super().__init__()
        self._folder, self._file = folder, folder / "trials.json"
        self._saved_at = time.monotonic()
        # A game's own code may have been edited since, which a few random games are likely to show.
        log = play_deals(
            game, RandomBot("random", game, 0), np.arange(16, dtype=np.uint64), np.random.default_rng(0)
        )
        self._code = [
            importlib.metadata.version("matclash"),
            digest(log.action.tobytes() + log.winner.tobytes()),
        ]
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            saved = json.loads(self._file.read_bytes())
            if (saved["format"], saved["code"]) == (FORMAT, self._code):
                self.data = dict(saved["results"])

    def __setitem__(self, key: str, result: Any) -> None:
        # As it would be read back, so that a run that was stopped goes on as one that was not.
        self.data[key] = json.loads(json.dumps(result))
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        write_whole(
            self._file, json.dumps({"format": FORMAT, "code": self._code, "results": self.data}).encode()
        )
        self._saved_at = time.monotonic()

    def save_bot(self, key: str, game: Game, bot: Checkpoint | None) -> None:
        if bot is not None:
            write_checkpoint(self._folder / f"{key}.safetensors", game, bot)

    def bot(self, key: str, game: Game) -> Checkpoint:
        return read_checkpoint(self._folder / f"{key}.safetensors", game)


class BalanceFolder(OutputFolder):
    noun, lock_name = "mended config", ".balance.lock"

    def __init__(self, path: str | os.PathLike[str], suffix: str, source: Path | None) -> None:
        """`suffix` is that of the mended config, and `source` the file that it is made from."""
        super().__init__(path)
        self.path, self._source = self.path.absolute(), source
        self.configs = [self.path / f"balanced{number}{suffix}" for number in ("", "-2", "-3")]
        """The mend that was proved, and the others."""
        self.bot = self.path / "balance-bot.safetensors"
        self.report, self.document = self.path / "balance.html", self.path / "balance.json"
        self._progress = self.path / ".balance-progress"

    @contextlib.contextmanager
    def claimed(self, game: Game) -> Iterator[SavedWork]:
        """Hold the folder against other runs. The work is saved unless the block ends well."""
        with self.held(self._earlier_files):
            saved = SavedWork(self._progress, game)
            try:
                yield saved
            except BaseException:
                saved.save()
                raise
            shutil.rmtree(self._progress, ignore_errors=True)

    def finish(
        self, document: Mapping[str, Any], configs: Sequence[bytes], page: str, game: Game, bot: Checkpoint
    ) -> None:
        """Write all beside an earlier result, and only then swap the two.

        The document marks the files as ours, so it leaves last and comes first.
        """
        write_whole(self.staged(self.document), json.dumps(document, indent=2).encode())
        for path, data in zip(self.configs, configs, strict=False):
            write_whole(self.staged(path), data)
        write_checkpoint(self.staged(self.bot), game, bot)
        write_whole(self.staged(self.report), page.encode(errors="replace"))
        self.swap(
            self._earlier_files(), [self.document, *self.configs[: len(configs)], self.bot, self.report]
        )

    def _earlier_files(self) -> list[Path]:
        """Those of an earlier result, which the new one replaces. Any other in its way is refused."""
        taken = [
            path for path in (self.report, self.bot, *self.configs, self.document) if os.path.lexists(path)
        ]
        if self._source and any(path.exists() and path.samefile(self._source) for path in taken):
            raise InputError(
                printable(f"{self._source} would be replaced by the result; name another folder")
            )
        ours: list[Path] = []
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            earlier = json.loads(self.document.read_bytes())
            written = [earlier, *earlier.get("alternatives", ())]
            digests = {self.path / Path(one["config"]).name: one["config_sha256"] for one in written}
            configs = [path for path in digests if self._is_as_written(path, digests[path])]
            ours = [self.report, self.bot, *configs, self.document]
        for path in taken:
            if path not in ours or not path.is_file():
                problem = "is not as an earlier run of the balancer left it; move it, or name another folder"
                raise InputError(printable(f"{path} {problem}"))
        return [path for path in ours if path.is_file()]

    def _is_as_written(self, path: Path, sha256: str) -> bool:
        """One that is this run's own input is the user's now."""
        if not path.is_file() or (self._source and path.samefile(self._source)):
            return False
        return digest(path.read_bytes()) == sha256


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
