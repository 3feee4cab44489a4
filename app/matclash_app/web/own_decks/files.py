"""A deck's own file: reading it, and finding whether it can still be edited."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from matclash_app.web.own_decks.deck_store import StoredDeck
from matclash_env.core.config import config_bytes, read_account
from matclash_env.core.game import Game
from matclash_env.editing.files import with_edits
from matclash_env.editing.values import as_played, plain_values
from matclash_env.errors import InputError, quoted, warnings_as_notes
from matclash_env.files.layering import FileContents
from matclash_env.files.schema import Key, key_text


@dataclass(frozen=True)
class Upload:
    file: FileContents
    game: Game
    notes: list[str]
    unused: list[dict[str, Any]]

    def stored(self, browser: str, after: StoredDeck | None, comment: str = "") -> StoredDeck:
        """As the next version of `after` if that is the browser's own, and else as a deck of its own."""
        return StoredDeck(
            browser,
            self.game.versioned_name(),
            self.file.name,
            self.game.full_config(),
            self.notes,
            {"answers": dataclasses.asdict(self.file.answers), "unused": self.unused},
            origin=after.id if after else None,
            series=after.series if after and after.browser == browser else None,
            comment=comment,
        )


def read_upload(kind: type[Game], file: FileContents) -> Upload:
    with warnings_as_notes() as notes:
        game = kind(file)
    if not file.data.strip():
        raise InputError(f"{file.name}: is empty")
    account = read_account(kind, file)
    return Upload(file, game, notes, account.plain_unused() if account else [])


def how_it_reads(kind: type[Game], file: FileContents) -> dict[str, Any]:
    """A spreadsheet's tables with their questions and mistakes. A config has no `account`."""
    account = read_account(kind, file)
    return {"answers": dataclasses.asdict(file.answers), "account": account.plain() if account else None}


def edited_upload(stored: StoredDeck, data: bytes, game: Game, edits: Mapping[Key, object]) -> Upload:
    """The designer's own file with these values, by the keys of `plain_values`."""
    values = plain_values(game)
    for key, value in edits.items():
        if key not in values or isinstance(values[key], list | dict):
            raise InputError(f"this deck has no number or text {quoted(key_text(key))} to edit")
        if values[key] is not None and type(value) is not type(values[key]):
            raise InputError(
                f"{quoted(key_text(key))} cannot change from {quoted(values[key])} to {quoted(value)}"
            )
    file, notes = file_to_edit(FileContents(stored.name, data, stored.answers), game)
    with warnings_as_notes():
        edited = with_edits(file, type(game), edits)
    upload = read_upload(type(game), edited.file)
    return dataclasses.replace(upload, notes=[*notes, *edited.notes, *upload.notes])


def file_to_edit(file: FileContents, game: Game) -> tuple[FileContents, list[str]]:
    """The designer's file, or a new one with a note if today's reader would not find `game` in theirs."""
    try:
        with warnings_as_notes():
            if as_played(type(game)(file)) == as_played(game):
                return file, []
    except InputError:
        pass
    path = PurePosixPath(file.name)
    name = path.name if path.suffix.lower() in (".xlsx", ".csv") else f"{path.stem}.yaml"
    note = (
        f"{file.name} was read by an earlier release, and would be read differently today. So the changes "
        "are in a new file with the deck's cards. To keep your own columns, upload yours as a new version"
    )
    return FileContents(name, config_bytes(game, name)), [note]
