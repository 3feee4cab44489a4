"""The folder that an audit writes. It may hold other files, and an earlier audit is replaced."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from matclash_agents.bots.checkpoint import Checkpoint, write_checkpoint
from matclash_audit.findings import Witness
from matclash_audit.play.replayer import Replayer
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable
from matclash_env.files.schema import FORMAT
from matclash_env.files.writing import write_whole
from matclash_env.replay import Replay, play_back, read_replay, write_replay


class AuditFolder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Refuses at once a folder that cannot be written, or where another's file would be lost."""
        if not os.fspath(path):
            raise InputError("out: name a folder for the report")
        try:
            self.path = Path(path).absolute()
            self.path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.path).close()
        except (OSError, ValueError) as error:
            reason = (
                "it is a file" if isinstance(error, FileExistsError) else getattr(error, "strerror", error)
            )
            raise InputError(printable(f"{path}: cannot hold a report: {reason}")) from None
        self.report, self.document = self.path / "report.html", self.path / "audit.json"
        self.bot, self.replays = self.path / "audit-bot.safetensors", self.path / "audit-replays"
        self._earlier_replays = self._replays_of_earlier_audit()
        self._written: set[str] = set()

    def add_replay(self, name: str, game: Game, witness: Witness) -> tuple[Path, list[str]]:
        """Write a replay, and run it as `matclash replay` would. Returns its narration too."""
        replayer, path = Replayer(game), self.replays / f"{name}.yaml"
        replayer.go_to(witness)
        result = game.result(int(replayer.record["winner"]), int(replayer.record["how"]))
        moves = [game.action_names[action] for action in witness.moves]
        write_replay(path, Replay(game, witness.seed, moves, expect={"result": result} if result else {}))
        self._written.add(path.name)
        try:
            playback = play_back(read_replay(path))
        except Exception as error:  # A position that breaks the rules may break their narration too.
            return path, [f"The replay stops with {type(error).__name__}: {error}", *moves]
        return path, [" ".join([playback.opening, *playback.failures]), *playback.commentary]

    def finish(self, document: dict[str, Any], page: str, game: Game, bot: Checkpoint) -> None:
        """The document goes first, since it marks the other files as an audit's."""
        write_whole(self.document, json.dumps(document, indent=2).encode())
        write_checkpoint(self.bot, game, bot)
        write_whole(self.report, page.encode(errors="replace"))
        for name in self._earlier_replays - self._written:
            (self.replays / name).unlink(missing_ok=True)

    def _replays_of_earlier_audit(self) -> set[str]:
        taken = [path for path in (self.document, self.report, self.bot) if path.exists()]
        if not taken:
            return set()
        try:
            earlier = json.loads(self.document.read_bytes())
            if earlier["format"] == FORMAT:
                findings = earlier["findings"] + (earlier["against"] or {"findings": []})["findings"]
                names = {Path(finding["replay"]).name for finding in findings if finding["replay"]}
                return {name for name in names if name.endswith(".yaml")}
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            pass
        raise InputError(
            printable(f"{taken[0]} is not from an earlier audit; move it, or name another folder")
        )
