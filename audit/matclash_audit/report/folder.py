"""An audit's folder, which may hold other files. An earlier audit is replaced whole or not at all."""

import contextlib
import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from matclash_agents.bots.checkpoint import Checkpoint, write_checkpoint
from matclash_audit.findings import Finding, Witness
from matclash_audit.play.replayer import Replayer
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable
from matclash_env.files.folders import OutputFolder
from matclash_env.files.layering import FileContents, Settings
from matclash_env.files.reading import read_bytes
from matclash_env.files.schema import FORMAT
from matclash_env.files.writing import make_folder, write_whole
from matclash_env.replay import Replay, play_back, read_replay, write_replay

_DOCUMENT = "audit.json"
_LARGEST_DOCUMENT = 2**26
_LONGEST_NOTE = 2000


class Narration(NamedTuple):
    opening: str
    moves: list[str]
    moment: int
    seat: int
    position: list[str]
    """What the seat sees at the moment."""


def write_witness(path: Path, game: Game, finding: Finding) -> Narration:
    """Write a finding's replay, and run it as `matclash replay` would."""
    witness, moment, seat = finding.witness, finding.moment, finding.seat
    assert witness is not None
    replayer, moves = Replayer(game), [game.action_names[action] for action in witness.moves]
    moment = len(moves) if moment is None else moment
    if seat is None:
        replayer.go_to(Witness(witness.seed, witness.moves[: max(moment - 1, 0)]))
        seat = 0 if replayer.fault else int(replayer.record["to_move"])
    replayer.go_to(witness)
    expect = {"result": replayer.result} if replayer.result else {}
    note = finding.printed_title(game)[:_LONGEST_NOTE]
    write_replay(path, Replay(game, witness.seed, moves, expect=expect, moment=moment, note=note))
    try:
        playback = play_back(read_replay(path))
        replayer.go_to(Witness(witness.seed, witness.moves[:moment]))
        position = game.render_text(replayer.view(seat))
    except Exception as error:  # A position that breaks the rules may break their narration too.
        reason = str(error).replace(str(path), path.name)
        opening = f"The replay stops with {type(error).__name__}: {reason}"
        return Narration(opening, moves, moment, seat, [])
    opening = " ".join([playback.opening, *playback.failures])
    return Narration(opening, playback.commentary, moment, seat, position)


class AuditFolder(OutputFolder):
    noun, lock_name = "audit", ".audit.lock"

    def __init__(self, path: str | os.PathLike[str]) -> None:
        super().__init__(path)
        self.path = self.path.absolute()
        self.report, self.document = self.path / "report.html", self.path / _DOCUMENT
        self.bot, self.replays = self.path / "audit-bot.safetensors", self.path / "audit-replays"
        self._new_replays: list[Path] = []

    def claimed(self) -> contextlib.AbstractContextManager[None]:
        """Hold the folder against other audits. Refuses at once one where another's file would be lost."""
        return self.held(self._earlier_files)

    def add_replay(self, name: str, game: Game, finding: Finding) -> tuple[Path, Narration]:
        while os.path.lexists(path := self.replays / f"{name}.yaml") and path not in self._earlier_files():
            name += "-new"
        self._new_replays.append(path)
        return path, write_witness(self.staged(path), game, finding)

    def finish(self, document: dict[str, Any], page: str, game: Game, bot: Checkpoint | None) -> None:
        """Write all beside the earlier audit, and only then swap the two.

        The document marks the files as an audit's, so it leaves last and comes first. The report leaves
        first and comes last, so that even a kill cannot leave one without its replays.
        """
        write_whole(self.staged(self.document), json.dumps(document, indent=2).encode())
        write_whole(self.staged(self.report), page.encode(errors="replace"))
        if bot is not None:
            write_checkpoint(self.staged(self.bot), game, bot)
        bots = [] if bot is None else [self.bot]
        self.swap(self._earlier_files(), [self.document, *bots, *self._new_replays, self.report])

    def _earlier_files(self) -> list[Path]:
        """From the report to the document."""
        if os.path.lexists(self.replays):
            make_folder(self.replays)  # Refuses a file or a broken link.
        taken = [path for path in (self.report, self.bot, self.document) if os.path.lexists(path)]
        if not taken:
            return []
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            earlier = json.loads(self.document.read_bytes())
            if earlier["format"] == FORMAT and all(path.is_file() for path in taken):
                findings = earlier["findings"] + (earlier["against"] or {"findings": []})["findings"]
                replays = {self.replays / Path(one["replay"]).name for one in findings if one["replay"]}
                replays = {path for path in replays if path.suffix == ".yaml" and path.is_file()}
                return [*taken[:-1], *sorted(replays), self.document]
        raise InputError(
            printable(f"{taken[0]} is not from an earlier audit; move it, or name another folder")
        )


def audited_config(given: Settings, game: Game) -> Settings:
    """If `given` names the document of an earlier audit, the config that it holds."""
    name = given.name if isinstance(given, FileContents) else given
    if not isinstance(name, str | os.PathLike) or Path(name).name != _DOCUMENT:
        return given
    data = given.data if isinstance(given, FileContents) else read_bytes(name, _LARGEST_DOCUMENT)
    with contextlib.suppress(ValueError, KeyError, TypeError, RecursionError):
        earlier = json.loads(data)
        if earlier["format"] == FORMAT and earlier["game"] == game.versioned_name():
            return {"format": FORMAT, **earlier["config"]}
    raise InputError(printable(f"{name}: is not from an audit of {game.versioned_name()}"))
