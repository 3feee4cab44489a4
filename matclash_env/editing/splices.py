"""An edit as the stretches of a file that it replaces."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from matclash_env.errors import InputError, quoted


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def spliced(data: bytes, splices: Iterable[Splice], encoding: str = "utf-8") -> bytes:
    """The splices count bytes, and do not overlap. Those at one place keep their order."""
    parts, done = [], 0
    for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
        try:
            parts += [data[done:start], text.encode(encoding)]
        except UnicodeEncodeError:
            raise InputError(f"its encoding cannot hold {quoted(text)}; save it as UTF-8") from None
        done = end
    return b"".join([*parts, data[done:]])


def spliced_text(data: bytes, encoding: str, splices: Iterable[Splice]) -> bytes:
    """The splices count characters of `data.decode(encoding)`."""
    text, in_bytes, characters, offset = data.decode(encoding), [], 0, 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        first = offset + len(text[characters:start].encode(encoding))
        characters, offset = end, first + len(text[start:end].encode(encoding))
        in_bytes.append(Splice(first, offset, new))
    return spliced(data, in_bytes, encoding)


def line_end_of(text: str) -> str:
    first = re.search(r"\r\n|\r|\n", text)
    return first[0] if first else "\n"
