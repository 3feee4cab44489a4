"""The folder of `meta`, which may hold other files. An earlier result is replaced whole or not at all."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from matclash_audit.balancer.folder import SavedWork, digest
from matclash_audit.building.saving import kept_until_done
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable
from matclash_env.files.folders import OutputFolder
from matclash_env.files.writing import make_folder, write_whole


class MetaFolder(OutputFolder):
    noun, lock_name = "metagame", ".meta.lock"

    def __init__(self, path: str | os.PathLike[str], suffix: str, source: Path | None) -> None:
        """`suffix` is that of the limited config, and `source` the file that it is made from."""
        super().__init__(path)
        self.path, self._source = self.path.absolute(), source
        self.report, self.document = self.path / "meta.html", self.path / "meta.json"
        self.config, self.bot = self.path / f"limited{suffix}", self.path / "meta-bot.safetensors"
        self.decks, self.replays = self.path / "meta-decks", self.path / "meta-replays"
        self._new: list[Path] = []

    @contextlib.contextmanager
    def claimed(self, game: Game) -> Iterator[SavedWork]:
        """Hold the folder against other runs. The work is saved unless the block ends well."""
        with self.held(self._earlier_files), kept_until_done(self.path / ".meta-progress", game) as saved:
            yield saved

    def added(self, path: Path) -> Path:
        """Where to write the file that `finish` will put at `path`."""
        self._new.append(path)
        return self.staged(path)

    def finish(self, document: dict[str, Any], page: str) -> None:
        """The document gets the digest of every other file. That marks them as ours, so it comes first."""
        write_whole(self.added(self.report), page.encode(errors="replace"))
        document["files"] = {self._name(path): digest(self.staged(path).read_bytes()) for path in self._new}
        write_whole(self.staged(self.document), json.dumps(document, indent=2).encode())
        self.swap(self._earlier_files(), [self.document, *self._new])

    def _name(self, path: Path) -> str:
        return path.relative_to(self.path).as_posix()

    def _earlier_files(self) -> list[Path]:
        """Those of an earlier result, with the document last. Any other in the way is refused."""
        taken = [path for path in (self.report, self.bot, self.config) if os.path.lexists(path)]
        for folder in (self.decks, self.replays):
            if os.path.lexists(folder):
                make_folder(folder)  # Refuses a file or a broken link.
                taken += sorted(folder.glob("[0-9]*.yaml"))
        digests = self._earlier_digests()
        for path in taken:
            if self._is_source(path):
                raise InputError(printable(f"{path} would be replaced by the result; name another folder"))
            if not self._is_as_written(path, digests):
                raise _in_the_way(path)
        # A limited config of another form would pass for this run's.
        stale = [path for path in self.path.glob("limited.*") if self._is_as_written(path, digests)]
        ours = [path for path in dict.fromkeys(taken + stale) if not self._is_source(path)]
        return [*ours, self.document] if digests else []

    def _earlier_digests(self) -> dict[str, Any]:
        if not os.path.lexists(self.document):
            return {}
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            earlier = json.loads(self.document.read_bytes())
            if self.report.name in (digests := dict(earlier["files"])):
                return digests
        raise _in_the_way(self.document)

    def _is_as_written(self, path: Path, digests: dict[str, Any]) -> bool:
        name = self._name(path)
        return name in digests and path.is_file() and digest(path.read_bytes()) == digests[name]

    def _is_source(self, path: Path) -> bool:
        return self._source is not None and path.exists() and path.samefile(self._source)


def _in_the_way(path: Path) -> InputError:
    return InputError(printable(f"{path} is not as an earlier run left it; move it, or name another folder"))
