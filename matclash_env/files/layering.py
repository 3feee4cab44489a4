"""Settings as changes over defaults: the shape of game configs and training recipes."""

import itertools
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from matclash_env.errors import InputError, printable, quoted, warn
from matclash_env.files.answers import NO_ANSWERS, Answers
from matclash_env.files.names import Names, spelling
from matclash_env.files.reading import MAX_BYTES, MAX_WARNINGS, check_size, parse_mapping, read_bytes
from matclash_env.files.schema import Key, key_text, without_format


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
    return changes_in(found, source), source


def fetch(
    given: Settings, kind: str, shipped: Mapping[str, Path], limit: int = MAX_BYTES
) -> Mapping[str, Any] | FileContents:
    if given is None or isinstance(given, Mapping | FileContents):
        return given or {}
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"{kind}: expected a mapping, a path or a name, but found {quoted(given)}")
    path = _locate(os.fspath(given), kind, shipped)
    return FileContents(str(path), read_bytes(path, limit))


def changes_in(found: Mapping[str, Any] | FileContents, source: str) -> dict[str, Any]:
    if isinstance(found, FileContents):
        found = parse_mapping(found.data, source)
    else:
        try:
            check_size(dict(found))
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
    warn_of_plus_signs(found, source)
    return without_format(found, source)


def warn_of_plus_signs(changes: object, source: str, place: Callable[[Key], str] = key_text) -> None:
    for key, typed in itertools.islice(_signed_numbers(changes, ()), MAX_WARNINGS):
        number = typed.removeprefix("+").strip()
        warn(
            f"{source}: {place(key)}: '{typed}' could mean {number}, or {number} more. "
            f"It is read as {number}; write the number that you want without the +"
        )


def _signed_numbers(value: object, key: Key) -> Iterator[tuple[Key, str]]:
    """Each `+2` that replaces another value. A list replaces all, but its cards may be `like` others."""
    if isinstance(value, str) and re.fullmatch(r"\+ ?\.?\d[\d._,e-]{0,20}", value.strip()):
        yield key, value.strip()
    elif isinstance(value, Mapping):
        for name, part in value.items():
            yield from _signed_numbers(part, (*key, str(name)))
    elif isinstance(value, list | tuple):
        for index, part in enumerate(value):
            if isinstance(part, Mapping) and "like" in map(spelling, part):
                yield from _signed_numbers(part, (*key, index))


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
