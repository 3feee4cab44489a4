"""The one reader of typed files: YAML or JSON, in any common encoding, within limits.

Scalars stay text (or None). The schema decides what is a number, so that YAML's guesses
(`no` is false, `010` is eight, `1e7` is text) never apply.
"""

import codecs
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.names import colon_hint

MAX_BYTES = 2_000_000
MAX_DEPTH = 20
MAX_VALUES = 200_000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What word processors and web pages put in place of plain spaces and quotes.
_PLAIN_SPACES = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})
_PLAIN_QUOTES = str.maketrans({"\u201c": '"', "\u201d": '"'})
_CODE_FENCE = re.compile(r"^```\w*[ \t]*(?=\r?$)", re.MULTILINE)
_STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*+"?)|(?<![^\s,{}\[\]])//[^\r\n]*')
_NULLS = ("", "~", "null", "Null", "NULL")
_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"
_TOO_MANY = f"holds more than {MAX_VALUES:,} values (an alias counts as all that it stands for)"
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_mapping(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The file's top-level mapping. An empty file is an empty mapping."""
    return parse_mapping(read_bytes(path), str(path))


def parse_mapping(data: bytes, source: str) -> dict[str, Any]:
    try:
        document = _parse(decode(data))
        if document is None:
            return {}
        if not isinstance(document, dict):
            raise InputError(
                f"expected lines of 'key: value', but found {quoted(document)}{colon_hint(document)}"
            )
        check_size(document)
        return document
    except InputError as error:
        raise InputError(f"{printable(source)}: {error}") from None


def reads_back(text: str) -> bool:
    """Whether the text is free of the characters that the reader replaces."""
    return text == text.translate(_PLAIN_SPACES | _PLAIN_QUOTES)


def check_size(document: object) -> None:
    """Refuse data that is too deep or too large once its shared parts are spelled out."""
    waiting = [(document, 1)]
    values = 1
    while waiting:
        value, depth = waiting.pop()
        if isinstance(value, dict | list | tuple):
            values += len(value)
            if depth > MAX_DEPTH:
                raise InputError(_TOO_DEEP)
            if values > MAX_VALUES:
                raise InputError(_TOO_MANY)
            parts = value.values() if isinstance(value, dict) else value
            waiting.extend((part, depth + 1) for part in parts)


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> bytes:
    """The file's bytes, up to one more than `limit`: enough for a parser to refuse it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(printable(f"{path}: cannot be read: {cause}")) from None


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise InputError(f"is larger than the limit of {MAX_BYTES:,} bytes")
    encodings = [encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)][:1]
    if not encodings and 0 in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding).translate(_PLAIN_SPACES).removesuffix("\x1a")
        except UnicodeDecodeError:
            continue
    raise InputError("is not a text file; save it as UTF-8")


def _parse(text: str) -> Any:
    text = _CODE_FENCE.sub("", text)
    if text.lstrip().startswith(("{", "//")):
        text = _STRING_OR_COMMENT.sub(r"\1", text)
        try:
            return json.loads(
                text, object_pairs_hook=_json_mapping, parse_int=str, parse_float=str, parse_constant=str
            )
        except RecursionError:
            raise InputError(_TOO_DEEP) from None
        except json.JSONDecodeError:
            pass  # YAML's braces, or JSON with trailing commas or curly quotes.
    text = text.translate(_PLAIN_QUOTES)
    try:
        return _YamlReader(yaml.parse(text, Loader=_Loader)).document()
    except yaml.MarkedYAMLError as error:
        raise InputError(_describe_syntax_error(error, text)) from None
    except yaml.YAMLError:
        raise InputError("is not YAML or JSON: it holds control characters") from None


def _describe_syntax_error(error: yaml.MarkedYAMLError, text: str) -> str:
    number = error.problem_mark.line if error.problem_mark else 0
    line = "".join(text.splitlines()[number : number + 1])
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return f"line {number + 1}: indent with spaces, not tabs"
    began = f", {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
    return f"line {number + 1}: not valid YAML or JSON: {error.problem}{began}"


def _json_mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise InputError(f"key {quoted(key)} is given twice")
        mapping[key] = value
    return mapping


class _YamlReader:
    """Builds plain data from PyYAML's events, so that a limit stops the parse as it is passed."""

    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, Any] = {}
        self._values = 0

    def document(self) -> Any:
        found = None
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._value(next(self._events), 1)
                if found is not None and value is not None:
                    raise _at(event, "a second document starts here; keep one to a file")
                found = value if found is None else found
        return found

    def _count(self, values: int) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise InputError(_TOO_MANY)

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self._events), end):
            yield event

    def _value(self, event: Any, depth: int) -> Any:
        self._count(1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise _at(event, f"alias {quoted(event.anchor)} has no finished anchor before it")
            return self._anchors[event.anchor]
        if event.tag is not None:
            raise _at(event, f"tags such as {quoted(event.tag)} are not read")
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
        elif depth > MAX_DEPTH:
            raise _at(event, _TOO_DEEP)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, depth + 1) for item in self._until(yaml.SequenceEndEvent)]
        else:
            value = self._mapping(depth)
        if event.anchor is not None:
            self._anchors[event.anchor] = value
        return value

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._until(yaml.MappingEndEvent):
            key = self._value(event, depth + 1)
            if not isinstance(key, str):
                raise _at(event, "a key must be a name")
            if key in mapping:
                raise _at(event, f"key {quoted(key)} is given twice")
            mapping[key] = self._value(next(self._events), depth + 1)
            if mapping[key] is None and key.isdecimal():
                raise _at(event, f"{quoted(key)} stands alone; inside braces, write numbers without commas")
        merged = mapping.pop("<<", [])
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                raise InputError("'<<' must be followed by an alias of a mapping")
            self._count(len(defaults))
            mapping = defaults | mapping
        return mapping


def _at(event: Any, problem: str) -> InputError:
    return InputError(f"line {event.start_mark.line + 1}: {problem}")
