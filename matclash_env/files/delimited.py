"""CSV and TSV files as cells of text, and back."""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator, Sequence

from matclash_env.errors import InputError
from matclash_env.files.grids import RUNS_AS_FORMULA, Allowance, Grid, Value
from matclash_env.files.reading import decode

DELIMITERS = ",;\t|"


def read_delimited(data: bytes, delimiter: str) -> Grid:
    text, allowance, number = decode(data), Allowance(), 0
    grid = Grid(None, delimiter=delimiter)
    try:
        unstripped = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        for number, row in enumerate(records(text, delimiter), 1):
            typed = next(unstripped, [])
            if len(typed) == len(row):
                grid.after_space.update((number, at) for at, cell in enumerate(typed, 1) if cell[:1] == " ")
            if any(row):
                allowance.spend(len(row), "cells, with the blank ones")
                allowance.add_row(grid, number, dict(enumerate(map(_unguarded, row), 1)))
                grid.widths[number] = len(row)
    except csv.Error as error:
        problem = "a cell is too long" if "limit" in str(error) else "a double quote is unclosed or misplaced"
        raise InputError(f"row {number + 1}: {problem}") from None
    return grid


def first_rows(text: str, delimiter: str) -> list[list[str]]:
    """The top of a text file, however badly the delimiter fits it."""
    return list(itertools.islice(filter(any, records(text[:60_000], delimiter, strict=False)), 100))


def records(text: str, delimiter: str, strict: bool = True) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def guarded(cell: str) -> str:
    """So that a spreadsheet program keeps it as text."""
    return f"'{cell}" if RUNS_AS_FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and RUNS_AS_FORMULA.match(cell) else cell


def delimited_bytes(rows: Iterable[Sequence[Value]], delimiter: str) -> bytes:
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    text = written.getvalue()
    # Without the mark, Excel takes UTF-8 for the system's own encoding.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
