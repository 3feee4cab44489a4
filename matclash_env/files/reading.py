"""The one reader of configs, recipes and replays: YAML or JSON, in any common encoding, within limits.

Scalars stay text (or None). The schema decides what is a number, so that YAML's guesses
(`no` is false, `010` is eight, `1e7` is text) never apply.
"""

import codecs
import itertools
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import chardet
import yaml

from matclash_env.errors import InputError, listed_mistakes, printable, quoted
from matclash_env.files.names import Names, colon_hint

MAX_BYTES = 2_000_000
MAX_DEPTH = 20
MAX_VALUES = 200_000
MAX_CHARACTERS = 4_000_000

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030", "big5hkscs")
# Keys, numbers and abilities are English in any encoding, and would drown the few names that tell.
_ASCII_CELLS = re.compile(rb"[\t\n\r,;:][\t\n\r -~]*[\t\n\r,;:]")
# What word processors and web pages put in place of plain spaces and quotes.
_PLAIN_SPACES = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})
_PLAIN_QUOTES = str.maketrans({"\u201c": '"', "\u201d": '"'})
_CODE_FENCE = re.compile(r"^```\w*[ \t]*(?=\r?$)", re.MULTILINE)
_STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*+"?)|(?<![^\s,{}\[\]])//[^\r\n]*')
_FLAGS = ("true", "false", "yes", "no", "on", "off")
_NULLS = ("", "~", "null", "Null", "NULL")
_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"
_TOO_MANY = f"holds more than {MAX_VALUES:,} values (an alias counts as all that it stands for)"
_TOO_LONG = f"holds more than {MAX_CHARACTERS:,} characters (an alias counts as all that it stands for)"
# What follows a value where `#` may have been meant as a part of it, as in `Goon #2`.
_DOUBTFUL_COMMENT = re.compile(r" (#[^\s#]|# \d+\s*$)")
_FREE_TEXT = ("name", "label", "commentary", "stop_commentary")
_QUOTE_THE_HASH = "'#' begins a comment; to keep it in a name, put the name in quotes"
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_mapping(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The file's top-level mapping. An empty file is an empty mapping."""
    return parse_mapping(read_bytes(path), str(path))


def parse_mapping(
    data: bytes, source: str, *, has_scores: bool = False, list_key: str | None = None
) -> dict[str, Any]:
    """`has_scores`: the file may well hold a pair such as `[0,3]`, which is then no decimal comma.

    With a `list_key`, a file that is one list is read as that key's value.
    """
    try:
        document, doubts = _parse(decode(data), has_scores)
        if list_key and isinstance(document, list):
            document = {list_key: document}
        if not isinstance(document, dict | None):
            raise InputError(
                f"expected lines of 'key: value', but found {quoted(document)}{colon_hint(document)}"
            )
        check_size(document)
    except InputError as error:
        raise InputError(f"{printable(source)}: {error}") from None
    if doubts:
        raise InputError(listed_mistakes(source, doubts))
    return document or {}


def line_finder(data: bytes) -> Callable[[Sequence[str | int]], int | None]:
    """For messages: gives the line of a key, or of as much of it as there is, in a file that was read."""
    try:
        root = yaml.compose(_without_wrapping(decode(data)).translate(_PLAIN_QUOTES), _Loader)
    except yaml.YAMLError:  # JSON that is not YAML too.
        root = None

    def line_of(key: Sequence[str | int]) -> int | None:
        line, node = None, root
        for part in key:
            if isinstance(node, yaml.MappingNode):
                pairs = {str(pair[0].value): pair for pair in node.value}
                start, node = pairs.get(Names("key", pairs).find(part) or "", (node, None))
            elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
                start = node = node.value[part]
            if node is None:
                break
            line = start.start_mark.line + 1
        return line

    return line_of


def reads_back(text: str) -> bool:
    """Whether the text is free of the characters that the reader replaces."""
    return text == text.translate(_PLAIN_SPACES | _PLAIN_QUOTES)


def check_size(document: object) -> None:
    """Refuse data that is too deep or too large once its shared parts are spelled out."""
    waiting = [(document, 1)]
    values, characters = 1, 0
    while waiting:
        value, depth = waiting.pop()
        if isinstance(value, str):
            characters += len(value)
            if characters > MAX_CHARACTERS:
                raise InputError(_TOO_LONG)
        elif isinstance(value, dict | list | tuple):
            values += len(value)
            if depth > MAX_DEPTH:
                raise InputError(_TOO_DEEP)
            if values > MAX_VALUES:
                raise InputError(_TOO_MANY)
            parts = (*value, *value.values()) if isinstance(value, dict) else value
            waiting.extend((part, depth + 1) for part in parts)


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> bytes:
    """The file's bytes, up to one more than `limit`: enough for a parser to refuse it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(printable(f"{path}: cannot be read: {cause}")) from None


def encoding_of(data: bytes) -> str:
    """The codec that turns the bytes into text and back, with any byte-order mark as a part of the text."""
    telling = _ASCII_CELLS.sub(b" ", data.removesuffix(b"\x1a"))
    found = chardet.detect(telling, include_encodings=_UNICODE + _CODE_PAGES, max_bytes=MAX_BYTES)
    name = codecs.lookup(found["encoding"] or "utf-8").name
    if name in ("utf-16", "utf-32"):
        return f"{name}-le" if data.startswith(codecs.BOM_LE) else f"{name}-be"
    # Any code page reads ASCII, but an edit may write other letters into it.
    is_ascii = data.isascii() and not name.startswith("utf")
    return "utf-8" if is_ascii or name == "utf-8-sig" else name


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise InputError(f"is larger than the limit of {MAX_BYTES:,} bytes")
    data = data.removesuffix(b"\x1a")  # DOS's end of file.
    try:
        return _plain(data.decode(encoding_of(data)))
    except UnicodeDecodeError:
        raise InputError("is not a text file; save it as UTF-8") from None


def _plain(text: str) -> str:
    return text.translate(_PLAIN_SPACES).removesuffix("\x1a")


def parsed_text(text: str) -> tuple[str, Sequence[int]]:
    """The text as the parser sees it, and where each of its positions, and its end, is in `text`."""
    seen = _without_wrapping(_plain(text))
    try:
        json.loads(seen, parse_int=str)
    except (ValueError, RecursionError):
        seen = seen.translate(_PLAIN_QUOTES)
    kept = [at for at, character in enumerate(text) if _PLAIN_SPACES.get(ord(character), "") is not None]
    return seen, [*kept, len(text)][: len(seen) + 1]


def _without_wrapping(text: str) -> str:
    """With spaces in place of code fences, and of the comments in JSON."""
    text = _CODE_FENCE.sub(lambda fence: " " * len(fence[0]), text)
    if not text.lstrip().startswith(("{", "//")):
        return text
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or " " * len(found[0]), text)


def _parse(text: str, has_scores: bool) -> tuple[Any, list[str]]:
    """The document, and what in it could mean two things."""
    text = _without_wrapping(text)
    if text.lstrip().startswith("{"):
        try:
            as_text: dict[str, Any] = dict.fromkeys(("parse_int", "parse_float", "parse_constant"), str)
            return json.loads(text, object_pairs_hook=_json_mapping, **as_text), []
        except RecursionError:
            raise InputError(_TOO_DEEP) from None
        except json.JSONDecodeError:
            pass  # YAML's braces, or JSON with trailing commas or curly quotes.
    text = text.translate(_PLAIN_QUOTES)
    try:
        reader = _YamlReader(text, has_scores)
        return reader.document(), reader.doubts
    except yaml.MarkedYAMLError as error:
        raise InputError(_describe_syntax_error(error, text.splitlines())) from None
    except yaml.YAMLError:
        raise InputError("is not YAML or JSON: it holds control characters") from None


def _describe_syntax_error(error: yaml.MarkedYAMLError, lines: list[str]) -> str:
    number = error.problem_mark.line if error.problem_mark else 0
    first = error.context_mark.line if error.context_mark else number
    line = "".join(lines[number : number + 1])
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return f"line {number + 1}: indent with spaces, not tabs"
    message = f"line {number + 1}: not valid YAML or JSON: {error.problem}"
    if error.context_mark:
        message += f", {error.context} from line {first + 1}"
    if re.search(r"(?i)abilit(y|ies): +[^\"'\s]", line):
        return f'{message}; an ability holds a colon, so put it in quotes: ability: "on play: draw 2"'
    has_hash = any(
        map(_DOUBTFUL_COMMENT.search, lines[first : first + 1] + lines[max(number - 1, 0) : number + 1])
    )
    return f"{message}; {_QUOTE_THE_HASH}" if has_hash else message


def _json_mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise InputError(f"key {quoted(key)} is given twice")
        mapping[key] = value
    return mapping


class _YamlReader:
    """Builds plain data from PyYAML's events, so that a limit stops the parse as it is passed."""

    def __init__(self, text: str, has_scores: bool) -> None:
        self.doubts: list[str] = []
        self._events: Iterator[Any] = yaml.parse(text, Loader=_Loader)
        self._lines = text.splitlines()
        self._has_scores = has_scores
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

    def _value(self, event: Any, depth: int, key: str = "") -> Any:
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
            self._doubt_comment(event, key)
        elif depth > MAX_DEPTH:
            raise _at(event, _TOO_DEEP)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = [(item, self._value(item, depth + 1)) for item in self._until(yaml.SequenceEndEvent)]
            value = [item for _, item in items]
            self._doubt_commas([item for item, _ in items])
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
            mapping[key] = self._value(next(self._events), depth + 1, key)
            if mapping[key] is None and key.isdecimal():
                raise _at(event, f"{quoted(key)} stands alone; inside braces, write numbers without commas")
        merged = mapping.pop("<<", [])
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                raise InputError("'<<' must be followed by an alias of a mapping")
            self._count(len(defaults))
            mapping = defaults | mapping
        return mapping

    def _doubt_comment(self, event: Any, key: str) -> None:
        end = event.end_mark
        if event.style or end.line >= len(self._lines):
            return
        comment = _DOUBTFUL_COMMENT.match(self._lines[end.line], end.column)
        if not comment:
            return
        is_a_word = re.search(r"[^\W\d]|^$", event.value) and event.value.casefold() not in _FLAGS
        if key.casefold() in _FREE_TEXT or (is_a_word and comment[1].strip()[-1].isdigit()):
            whole = f"{event.value}{self._lines[end.line][end.column : end.column + 40]}".strip()
            self.doubts.append(
                f"line {end.line + 1}: in {quoted(whole)}, '#' begins a comment; "
                f'write "{whole}" in quotes, or put two spaces before a comment'
            )

    def _doubt_commas(self, items: list[Any]) -> None:
        """In brackets, a comma always parts two items, even where it was meant as a part of a number."""
        pairs = list(itertools.pairwise(items))
        tight = [
            (left, right)
            for left, right in pairs
            if (left.end_mark.line, left.end_mark.column + 1)
            == (right.start_mark.line, right.start_mark.column)
        ]
        for left, right in tight:
            typed = f"{getattr(left, 'value', '')},{getattr(right, 'value', '')}"
            if not re.fullmatch(r"[+-]?\d{1,9},\d{1,9}(e-?\d)?", typed) or left.style or right.style:
                continue
            is_a_fraction = left.value == "0" and len(items) == 2 and not self._has_scores
            if is_a_fraction or len(tight) < len(pairs) or re.fullmatch(r".*,0\d.*|\d,\d{3}", typed):
                self.doubts.append(
                    f"line {left.start_mark.line + 1}: '{typed}' could be one number or two; write one "
                    "without a comma, as 0.03 or 1024, or two with a space after the comma"
                )
                return


def _at(event: Any, problem: str) -> InputError:
    return InputError(f"line {event.start_mark.line + 1}: {problem}")
