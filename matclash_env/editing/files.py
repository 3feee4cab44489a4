"""A user's config file with some values changed. No edit is trusted until it has been read back."""

import functools
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from matclash_env.cards.sheets.account import Account
from matclash_env.core.config import read_account
from matclash_env.core.game import Game
from matclash_env.editing.delimited import edited_delimited
from matclash_env.editing.document import edited_document
from matclash_env.editing.document_edits import document_with
from matclash_env.editing.sheet_edits import sheet_cells
from matclash_env.editing.values import Edits, as_played, card_groups, card_rows, config_with, plain_values
from matclash_env.errors import InputError, InputWarning, printable, quoted
from matclash_env.files.grids import Place, Value, column_letters
from matclash_env.files.layering import FileContents
from matclash_env.files.names import Names
from matclash_env.files.reading import parse_mapping
from matclash_env.files.schema import Key, key_text
from matclash_env.files.spreadsheets import is_workbook

_PASSES = 4
_MOST_NAMED = 6
_InSheet = Callable[[Account], Mapping[Place, Value]]
_InDocument = Callable[[dict[str, Any]], dict[str, Any]]


class Edited(NamedTuple):
    file: FileContents
    game: Game
    """As the file reads back."""
    notes: list[str]
    """Of what changed beside the values."""


def with_edits(file: FileContents, kind: type[Game], edits: Edits) -> Edited:
    """`edits` go by the keys of `plain_values`. The game refuses a value as it would in a file."""
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        wanted = kind(config_with(kind(file), edits))
    return edited_file(file, edits, wanted)


def edited_file(file: FileContents, keys: Iterable[Key], wanted: Game) -> Edited:
    """The file with the values that `wanted` has at these keys, so that it reads back as that game."""
    values, lost = plain_values(wanted), list[str]()
    edits = {key: values[key] for key in keys}
    # A second pass puts back what a card that is `like` an edited one took from it.
    for _ in range(_PASSES):
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            if edits:
                in_sheet = functools.partial(sheet_cells, edits=edits, wanted=wanted)
                in_document = functools.partial(document_with, edits=edits, wanted=wanted)
                data, cells = edited_bytes(file, type(wanted), in_sheet, in_document)
                file, lost = file._replace(data=data), lost + cells
            game = type(wanted)(file)
        respelled = _as_spelled_in(wanted, game)
        if as_played(respelled) == as_played(wanted):
            return Edited(file, game, formula_notes(lost))
        edits = _differences(respelled, wanted)
    differing = ", ".join(map(key_text, [*edits][:_MOST_NAMED])) or "cards"
    raise InputError(printable(f"{file.name}: once edited, it does not read back with the right {differing}"))


def _as_spelled_in(wanted: Game, game: Game) -> Game:
    """A bare row of a standard card reads with our spelling, and with the user's once it has a number."""
    theirs, ours = card_rows(game), card_rows(wanted)
    if theirs.keys() == ours.keys():
        return game
    names = Names("card", card_groups(wanted), wanted.aliases)
    config = config_with(game, {("deck", card): row["count"] for card, row in theirs.items()})
    for row in config["cards"]:
        row["name"] = names.find(row["name"]) or row["name"]
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        return type(game)(config)


def check_editable(file: FileContents, game: Game) -> None:
    """Before any work is spent on a mend: write every number into the file as it is, and read it back."""
    numbers = list(_mendable_numbers(game))
    try:
        edited_file(file, numbers, game)
    except InputError as error:
        raise InputError(
            f"{error}\nA mend could not be written back into this file. Mend it as told, or work on a clean "
            f"copy: matclash games {game.name} --config FILE --export COPY"
        ) from None


def _mendable_numbers(game: Game) -> Iterator[Key]:
    has_idle_counts = bool(game.full_config().get("decks"))
    rows, groups, values, shared = card_rows(game), card_groups(game), plain_values(game), _shared_names(game)
    for key, value in values.items():
        if key[0] == "deck" and has_idle_counts:
            continue
        if key[0] == "cards" and ("cards", shared.get(str(key[1])), *key[2:]) in values:
            continue
        # A key's default need not be one that this type of card can have, as a trap has no range.
        if key[0] == "cards" and groups and key[2] not in rows[groups[str(key[1])][0]]:
            continue
        if isinstance(value, int | float) and (value or key[0] not in ("cards", "deck")):
            yield key


def edited_bytes(
    file: FileContents, kind: type[Game], in_sheet: _InSheet, in_document: _InDocument
) -> tuple[bytes, list[str]]:
    """With the cells that lose a formula."""
    account = read_account(kind, file)
    try:
        if account is not None:
            return _edited_sheet(file.data, account, in_sheet)
        typed = parse_mapping(file.data, file.name)
        is_json = file.name.lower().endswith(".json")
        return edited_document(file.data, typed, in_document(typed), is_json), []
    except InputError as error:
        raise InputError(printable(f"{file.name}: {error}")) from None
    except Exception as error:  # What the reader could open may still trip zipfile, expat or PyYAML.
        raise InputError(printable(f"{file.name}: is stored in a form that cannot be edited")) from error


def _edited_sheet(data: bytes, account: Account, in_sheet: _InSheet) -> tuple[bytes, list[str]]:
    read = {(sheet or "", row, column) for sheet, row, column in account.read_cells()}
    changed = in_sheet(account)
    cells = {(at.grid.name or "", at.row or 0, at.column or 0): value for at, value in changed.items()}
    if not is_workbook(data):
        return edited_delimited(data, account.grids[0].delimiter, {at[1:]: cells[at] for at in cells}), []
    from matclash_env.editing.workbook import edited_workbook  # openpyxl is slow to load.

    data, lost = edited_workbook(data, cells, read)
    return data, [f"{column_letters(column)}{row} of {quoted(sheet)}" for sheet, row, column in lost]


def formula_notes(lost: list[str]) -> list[str]:
    if not lost:
        return []
    more = f", and {len(lost) - _MOST_NAMED:,} more" if len(lost) > _MOST_NAMED else ""
    cells = ", ".join(lost[:_MOST_NAMED]) + more
    return [f"a value stands in place of a formula that would give another deck, in cell {cells}"]


def _shared_names(game: Game) -> dict[str, str]:
    return {card: name for name, cards in card_groups(game).items() for card in cards if card != name}


def _differences(game: Game, wanted: Game) -> dict[Key, Any]:
    """An edit of a shared name stands for those of its cards."""
    found, edits = plain_values(game), dict[Key, Any]()
    shared = _shared_names(wanted)
    for key, value in plain_values(wanted).items():
        is_covered = len(key) > 1 and (key[0], shared.get(str(key[1])), *key[2:]) in edits
        if found.get(key, value) != value and not is_covered:
            edits[key] = value
    return edits
