"""A sheet as cells of text, whatever file it came from, and the limits on them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from matclash_env.errors import InputError, quoted
from matclash_env.files.reading import MAX_CHARACTERS

MAX_FILLED_ROWS = 5_000
MAX_FILLED_CELLS = 100_000
MAX_COLUMNS = 2_000
"""Filled ones: in a row, and over all the tables."""
MAX_CELLS = 2_000_000
"""With the blank ones."""
RUNS_AS_FORMULA = re.compile(r"'*[=+\-@\t\r]")
"""A spreadsheet program runs a typed cell that starts so. An apostrophe before it keeps it text."""

Value = str | int | float | None
Cells = dict[int, str]
"""A row's filled cells, by column."""


class Unreadable(str):
    """Stands for a cell that has no value to read, and says why."""


@dataclass(eq=False)
class Grid:
    """One sheet. Rows and columns count from 1."""

    name: str | None
    """None for a text file, which has one sheet."""
    is_hidden: bool = False
    rows: dict[int, Cells] = field(default_factory=dict)
    """The filled ones, in order."""

    # Of a text file.
    delimiter: str = ","
    widths: dict[int, int] = field(default_factory=dict)
    """Of each filled row, with its blank cells."""
    after_space: set[tuple[int, int]] = field(default_factory=set)
    """The row and column of each cell that has a space after its separator."""

    # Of a workbook. A pair is a row and a column.
    formulas: dict[tuple[int, int], str] = field(default_factory=dict)
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Each range's top, left, bottom and right."""
    from_above: set[tuple[int, int]] = field(default_factory=set)
    """Cells that have their text from the top of a merged range."""
    struck_out: set[tuple[int, int]] = field(default_factory=set)
    hidden_rows: set[int] = field(default_factory=set)


class Place(NamedTuple):
    """A sheet, a row, a column or a cell."""

    grid: Grid
    row: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        parts = []
        if self.grid.name is not None:
            parts.append(f"sheet {quoted(self.grid.name)}")
        if self.row is not None:
            parts.append(f"row {self.row}")
        if self.column is not None:
            parts.append(f"column {column_letters(self.column)}")
        return ", ".join(parts)


def column_letters(column: int) -> str:
    before, letter = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + letter)


def column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


class Allowance:
    """Stops a file as it passes a limit."""

    _LIMITS = {
        "filled rows": MAX_FILLED_ROWS,
        "filled cells": MAX_FILLED_CELLS,
        "cells, with the blank ones": MAX_CELLS,
        "characters": MAX_CHARACTERS,
    }

    def __init__(self) -> None:
        self._spent = dict.fromkeys(self._LIMITS, 0)

    def spend(self, count: int, things: str) -> None:
        self._spent[things] += count
        if self._spent[things] > self._LIMITS[things]:
            raise InputError(f"holds more than the limit of {self._LIMITS[things]:,} {things}")

    def add_row(self, grid: Grid, number: int, cells: Cells) -> None:
        filled = {
            column: text if isinstance(text, Unreadable) else text.strip()
            for column, text in sorted(cells.items())
            if text and not text.isspace()
        }
        if len(filled) > MAX_COLUMNS:
            raise InputError(
                f"{Place(grid, number)}: holds more than the limit of {MAX_COLUMNS:,} filled cells"
            )
        if filled:
            self.spend(1, "filled rows")
            self.spend(len(filled), "filled cells")
            grid.rows[number] = filled
