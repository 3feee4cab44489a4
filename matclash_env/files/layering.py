"""Settings as changes over defaults: the shape of game configs and training recipes."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from matclash_env.errors import InputError, listed_mistakes, printable, quoted
from matclash_env.files.answers import NO_ANSWERS, Answers
from matclash_env.files.names import Names, spelling
from matclash_env.files.reading import MAX_BYTES, check_size, parse_mapping, read_bytes
from matclash_env.files.schema import Key, Mistake, key_text, without_format
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES
from matclash_env.files.walking import walk


class FileContents(NamedTuple):
    """A file in memory, such as an upload. Its name opens messages, and tells a spreadsheet from YAML."""

    name: str
    data: bytes
    answers: Answers = NO_ANSWERS
    """What the user has said of a spreadsheet's columns, sheets and rows."""


Settings = Mapping[str, Any] | str | os.PathLike[str] | FileContents | None
"""A mapping, a file or its path, the name of a shipped file, or None for no changes."""


def read_changes(given: Settings, kind: str, shipped: Mapping[str, Path]) -> tuple[dict[str, Any], str]:
    """What the user changes, and what to call its source in messages."""
    found = fetch(given, kind, shipped)
    source = printable(found.name) if isinstance(found, FileContents) else kind
    changes = changes_in(found, source)
    if signed := [mistake.told(key_text) for mistake in signed_numbers(changes)]:
        raise InputError(listed_mistakes(source, signed))
    return changes, source


def fetch(
    given: Settings, kind: str, shipped: Mapping[str, Path], limit: int = MAX_BYTES
) -> Mapping[str, Any] | FileContents:
    if given is None or isinstance(given, Mapping | FileContents):
        return given or {}
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"{kind}: expected a mapping, a path or a name, but found {quoted(given)}")
    path = _locate(os.fspath(given), kind, shipped)
    return FileContents(str(path), read_bytes(path, limit))


def with_answers(path: str | os.PathLike[str], answers: Answers) -> FileContents:
    """A spreadsheet with what the user says of it."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected the path of a spreadsheet, but found {quoted(path)}")
    return FileContents(os.fspath(path), read_bytes(path, MAX_WORKBOOK_BYTES), answers)


def changes_in(found: Mapping[str, Any] | FileContents, source: str) -> dict[str, Any]:
    if isinstance(found, FileContents):
        found = parse_mapping(found.data, source)
    else:
        try:
            check_size(dict(found))
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
    return without_format(found, source)


def signed_numbers(changes: Mapping[str, Any]) -> Iterator[Mistake]:
    """Each `+2` that replaces another value. A list replaces all, but its cards may be `like` others."""

    def replaces_nothing(key: Key, part: Any) -> bool:
        is_a_copy = isinstance(part, Mapping) and "like" in map(spelling, part)
        return isinstance(key[-1], int) and not is_a_copy

    for key, value in walk(changes, replaces_nothing):
        if isinstance(key[-1], int) or spelling(key[-1]) in ("name", "label") or not isinstance(value, str):
            continue
        if signed := re.fullmatch(r"\+ ?(\.?\d[\d._,e-]{0,20})", value.strip()):
            meanings = f"'{signed[0]}' could mean {signed[1]}, or {signed[1]} more"
            yield Mistake(key, f"{meanings}; write the number that you want, without the +")


def _locate(given: str, kind: str, shipped: Mapping[str, Path]) -> Path:
    # Unlike Path's, these checks answer False for a name that is too long or holds a NUL.
    exists, is_folder = os.path.exists(given), os.path.isdir(given)  # noqa: PTH110, PTH112
    name = Names(kind, shipped).find(given)
    if name is not None and (is_folder or not exists):
        return shipped[name]
    if not exists:
        raise InputError(
            f"{printable(given)}: no such file, and no shipped {kind} of that name "
            f"(shipped: {', '.join(shipped) or 'none'})"
        )
    return Path(given)


def overlay(defaults: Any, changes: Any, aliases: Mapping[str, str] | None = None) -> Any:
    """Mappings merge key by key; anything else is replaced.

    Unknown and repeated keys pass through as typed, for the schema to name.
    """
    if not isinstance(defaults, Mapping):
        return changes
    if changes is None:
        return defaults
    if not isinstance(changes, Mapping):
        return changes
    names = Names("key", defaults, aliases)
    changed = {}
    for typed, value in changes.items():
        name = names.find(typed)
        changed[typed] = value if name is None else overlay(defaults[name], value, aliases)
    replaced = {names.find(typed) for typed in changes}
    return {name: value for name, value in defaults.items() if name not in replaced} | changed
