"""A deck's own file: reading it, and finding whether it can still be edited."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from matclash_app.web.own_decks.deck_store import StoredDeck
from matclash_app.web.own_decks.differences import new_names
from matclash_env.core.config import config_bytes, read_account
from matclash_env.core.game import Game
from matclash_env.editing.cards import with_card, with_name
from matclash_env.editing.files import with_edits
from matclash_env.editing.values import as_played, card_rows, plain_values
from matclash_env.errors import InputError, quoted, warnings_as_notes
from matclash_env.files.layering import FileContents
from matclash_env.files.schema import Key, key_text

_MOST_NAMES = 20


@dataclass(frozen=True)
class Upload:
    file: FileContents
    game: Game
    notes: list[str]
    unused: list[dict[str, Any]]
    renamed: dict[str, str] = field(default_factory=dict)
    """The new names that an edit gave. They cannot be guessed afterwards if it changed those cards too."""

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
    """The designer's own file with these values, by the keys of `plain_values`.

    A card's `name` renames it, and the `like` of a card that the deck lacks adds it.
    """
    kind, (models, names) = type(game), (_of_cards(edits, key) for key in ("like", "name"))
    if len(models) + len(names) > _MOST_NAMES:
        raise InputError(f"one version can add or rename at most {_MOST_NAMES} cards; save these in parts")
    values = {key: value for key, value in edits.items() if not _is_of_a_card(key, "like", "name")}
    file, notes = file_to_edit(FileContents(stored.name, data, stored.answers), game)
    with warnings_as_notes():
        for name, like in models.items():
            file, game, more = with_card(file, kind, name, like)
            notes += more
        if values:
            _check_values(game, values)
            file, game, more = with_edits(file, kind, values)
            notes += more
        unnamed = game
        for card, name in names.items():
            file, game, more = with_name(file, kind, card, name)
            notes += more
    upload = read_upload(kind, file)
    return dataclasses.replace(upload, notes=[*notes, *upload.notes], renamed=new_names(unnamed, game))


def _is_of_a_card(key: Key, *fields: str) -> bool:
    return len(key) == 3 and key[0] == "cards" and key[2] in fields


def _of_cards(edits: Mapping[Key, object], part: str) -> dict[str, str]:
    return {str(key[1]): str(value) for key, value in edits.items() if _is_of_a_card(key, part)}


def _check_values(game: Game, edits: Mapping[Key, object]) -> None:
    values = plain_values(game)
    for seat, _ in enumerate(game.full_config().get("decks") or ()):
        values = {("decks", seat, card): 0 for card in card_rows(game)} | values
    for key, value in edits.items():
        if key not in values or isinstance(values[key], list | dict):
            raise InputError(f"this deck has no number or text {quoted(key_text(key))} to edit")
        if None not in (values[key], value) and type(value) is not type(values[key]):
            raise InputError(
                f"{quoted(key_text(key))} cannot change from {quoted(values[key])} to {quoted(value)}"
            )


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
