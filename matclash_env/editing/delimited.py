"""Setting cells of a CSV or TSV file. Every other cell keeps its quotes, and each line its ending."""

import codecs
import re
from collections.abc import Iterator, Mapping

from matclash_env.editing.splices import Splice, line_end_of, spliced_text
from matclash_env.files.delimited import guarded
from matclash_env.files.grids import Value
from matclash_env.files.reading import encoding_of

Span = tuple[int, int]
_LINE_END = re.compile(r"\r\n|\r|\n|\x1a?\Z")


def edited_delimited(data: bytes, delimiter: str, cells: Mapping[tuple[int, int], Value]) -> bytes:
    """`cells` go by row and column, from 1. A row may be one that follows the last."""
    encoding = encoding_of(data)
    text = data.decode(encoding)
    rows, splices = list(_rows(text, delimiter)), []
    for (row, column), value in sorted(cells.items()):
        padding = ""
        if row > len(rows):
            padding = line_end_of(text)
            rows.append([(rows[-1][-1][1], rows[-1][-1][1])])
        spans = rows[row - 1]
        while len(spans) < column:
            padding += delimiter
            spans.append((spans[-1][1], spans[-1][1]))
        start, end = spans[column - 1]
        splices.append(Splice(start, end, padding + _cell(value, text[start:end], delimiter)))
    edited = spliced_text(data, encoding, splices)
    # Excel takes a file without the mark for one in a code page.
    needs_a_mark = encoding == "utf-8" and data.isascii() and not edited.isascii()
    return codecs.BOM_UTF8 + edited if needs_a_mark else edited


def _cell(value: Value, was: str, delimiter: str) -> str:
    if isinstance(value, bool):
        yes, no = ("TRUE", "FALSE") if was.strip('" ').upper() in ("TRUE", "FALSE") else ("yes", "no")
        text = yes if value else no
    else:
        text = guarded(value) if isinstance(value, str) else str("" if value is None else value)
    if was.startswith('"') or any(mark in text for mark in (delimiter, '"', "\r", "\n")):
        return '"{}"'.format(text.replace('"', '""'))
    return text


def _rows(text: str, delimiter: str) -> Iterator[list[Span]]:
    """Where each cell stands, which `csv.reader` does not tell."""
    cell = re.compile(rf'[ \u00a0\ufeff]*+("(?:[^"]|"")*+"|[^{re.escape(delimiter)}\r\n\x1a]*+)')
    at, row = 0, []
    while match := cell.match(text, at):
        row.append(match.span(1))
        line_end = _LINE_END.match(text, match.end())
        at = line_end.end() if line_end else match.end() + 1
        if line_end:
            yield row
            row = []
            if at == len(text):
                return
