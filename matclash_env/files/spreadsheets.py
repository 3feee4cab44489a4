"""Spreadsheet files as cells of text, and back: CSV and TSV by `csv`, workbooks by openpyxl."""

import csv
import datetime
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import IO, Any

from matclash_env.errors import InputError, quoted
from matclash_env.files.reading import MAX_CHARACTERS, decode

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
TEXT_SUFFIXES = (*SHEET_SUFFIXES, ".tab", ".txt")
"""Of the files that may be a table in text."""
MAX_WORKBOOK_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 10_000_000
"""Of a workbook without its pictures, which are never unpacked."""
MAX_FILLED_ROWS = 5_000
MAX_FILLED_CELLS = 100_000
_MAX_CELLS = 2_000_000  # Blank ones too, up to the last in each row.
_LAST_ROW = 2**20  # As in Excel.
_MAX_OPENINGS = 7  # openpyxl opens a sheet twice for its values and twice for its formulas.
_TOO_BIG = f"unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes, pictures aside"
_SAVE_AS = "save it as .xlsx or .csv"
_MERGED = re.compile(rb"mergeCell\s+ref=[\"']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})")
_FORMULA = re.compile(rb"<(\w{1,20}:)?f[\s>/]")
# A spreadsheet program runs a CSV's cell that starts so. An apostrophe before it keeps it text.
_RUNS_AS_FORMULA = re.compile(r"'*[=+\-@\t\r]")

Value = str | int | float | None


class Unreadable(str):
    """Stands for a cell that has no value to read, and says why."""


@dataclass
class Grid:
    """One sheet's filled cells, by row and then column, both counted from 1."""

    name: str | None
    """None for a text file, which has one sheet."""
    is_hidden: bool = False
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    widths: dict[int, int] = field(default_factory=dict)
    """Of each filled row, with its blank cells."""
    delimiter: str = ","
    """Of a text file."""

    def place(self, row: int, column: int | None = None) -> str:
        sheet = "" if self.name is None else f"sheet {quoted(self.name)}, "
        return f"{sheet}row {row}" + ("" if column is None else f", column {column_letters(column)}")


def column_letters(column: int) -> str:
    before, letter = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + letter)


class _Budget:
    """Stops a file as it passes a limit."""

    def __init__(self) -> None:
        self._rows = self._cells = self._filled = self._characters = 0

    def fill(self, grid: Grid, rows: Iterable[tuple[int, Sequence[str]]]) -> Grid:
        for number, cells in rows:
            self._cells += len(cells)
            self._characters += sum(map(len, cells))
            self._check(self._cells, _MAX_CELLS, "cells, with the blank ones")
            self._check(self._characters, MAX_CHARACTERS, "characters")
            if filled := {
                column: cell for column, cell in enumerate(cells, 1) if cell and not cell.isspace()
            }:
                grid.rows[number] = {
                    c: t if isinstance(t, Unreadable) else t.strip() for c, t in filled.items()
                }
                grid.widths[number] = len(cells)
                self._rows, self._filled = self._rows + 1, self._filled + len(filled)
                self._check(self._rows, MAX_FILLED_ROWS, "filled rows")
                self._check(self._filled, MAX_FILLED_CELLS, "filled cells")
        return grid

    def _check(self, count: int, limit: int, things: str) -> None:
        if count > limit:
            raise InputError(f"holds more than the limit of {limit:,} {things}")


def read_delimited(text: str, delimiter: str) -> Grid:
    def rows() -> Iterator[tuple[int, list[str]]]:
        number = 0
        try:
            for number, row in enumerate(_reader(text, delimiter, strict=True), 1):
                if any(row):
                    yield number, [cell[1:] if _is_guarded(cell) else cell for cell in row]
        except csv.Error as error:
            problem = (
                "a cell is too long" if "limit" in str(error) else "a double quote is unclosed or misplaced"
            )
            raise InputError(f"row {number + 1}: {problem}") from None

    return _Budget().fill(Grid(None, delimiter=delimiter), rows())


def first_rows(text: str, delimiter: str) -> list[list[str]]:
    """The top of a text file, however badly the delimiter fits it."""
    return list(itertools.islice(filter(any, _reader(text[:60_000], delimiter, strict=False)), 100))


def _reader(text: str, delimiter: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )


def _is_guarded(cell: str) -> bool:
    return cell.startswith("'") and bool(_RUNS_AS_FORMULA.match(cell))


def delimited_bytes(rows: Iterable[Sequence[Value]], delimiter: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [f"'{cell}" if isinstance(cell, str) and _RUNS_AS_FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return _encoded(text.getvalue())


def _encoded(text: str) -> bytes:
    # Without the mark, Excel takes UTF-8 for the system's own encoding.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def edited_delimited(data: bytes, delimiter: str, cells: Mapping[tuple[int, int], Value]) -> bytes:
    """A text file with some cells set, by row and column. The others stay as they were typed."""
    text, written = decode(data), io.StringIO()
    rows: list[list[Value]] = [[*row] for row in _reader(text, delimiter, strict=True)]
    for (row, column), value in cells.items():
        rows[row - 1] += [None] * (column - len(rows[row - 1]))
        rows[row - 1][column - 1] = value
    csv.writer(written, delimiter=delimiter, lineterminator="\r\n" if "\r" in text else "\n").writerows(rows)
    return _encoded(written.getvalue())


def edited_workbook(data: bytes, cells: Mapping[tuple[str, int, int], Value], keep_formulas: bool) -> bytes:
    """A workbook with some cells set, by sheet, row and column.

    openpyxl saves a formula without its value, or its value alone.
    """
    import openpyxl

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")
        book = openpyxl.load_workbook(io.BytesIO(data), data_only=not keep_formulas, rich_text=True)
    for (name, row, column), value in cells.items():
        sheet = book[name]
        for merged in [
            area for area in sheet.merged_cells.ranges if f"{column_letters(column)}{row}" in area
        ]:
            shown = sheet.cell(merged.min_row, merged.min_col).value
            sheet.unmerge_cells(merged.coord)
            for number in range(merged.min_row, merged.max_row + 1):
                sheet.cell(number, merged.min_col, shown)
        sheet.cell(row, column, value)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def is_named_as_sheet(name: str) -> bool:
    return PurePath(name).suffix.lower() in SHEET_SUFFIXES


def is_workbook(data: bytes) -> bool:
    """Whether it starts as a zip file or as one of Office's older files does."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


class _Archive(zipfile.ZipFile):
    """Keeps to the limit whatever a part is called, and however many sheets point to it."""

    unpacked = 0

    def open(self, name: Any, *arguments: Any, **options: Any) -> IO[bytes]:
        size = (name if isinstance(name, zipfile.ZipInfo) else self.getinfo(name)).file_size
        self.unpacked += size
        if size > MAX_UNPACKED_BYTES or self.unpacked > _MAX_OPENINGS * MAX_UNPACKED_BYTES:
            raise _TooBig
        return super().open(name, *arguments, **options)


class _TooBig(Exception):
    """No ValueError, which openpyxl would replace by its own."""


def read_workbook(data: bytes) -> list[Grid]:
    if len(data) > MAX_WORKBOOK_BYTES:
        raise InputError(f"is larger than the limit of {MAX_WORKBOOK_BYTES:,} bytes")
    if not data.startswith(b"PK"):
        raise InputError(f"is an old .xls workbook, or has a password; {_SAVE_AS}, with no password")
    try:
        with _Archive(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # About styles and extensions that it drops.
            parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
            if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
                raise _TooBig
            return list(_grids(data, archive))
    except InputError:
        raise
    except _TooBig:
        raise InputError(_TOO_BIG) from None
    except Exception as error:  # A damaged file can fail anywhere in zipfile, the XML parser or openpyxl.
        raise InputError(f"is damaged, or is not an Excel workbook; {_SAVE_AS}") from error


def _grids(data: bytes, archive: _Archive) -> Iterator[Grid]:
    from openpyxl.reader.excel import ExcelReader  # Slow to load.
    from openpyxl.utils import column_index_from_string

    def load(data_only: bool) -> Any:
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False)
        reader.archive = archive
        reader.read()
        for sheet in reader.wb.worksheets:
            sheet.reset_dimensions()  # Many programs state them wrongly.
        return reader

    values, formulas, budget = load(data_only=True), None, _Budget()
    parts = {sheet.name: relation.target for sheet, relation in values.parser.find_sheets()}
    for sheet in values.wb.worksheets:
        xml = archive.read(parts[sheet.title])
        typed_rows: Iterable[Sequence[Any]] = itertools.repeat(())
        if _FORMULA.search(xml):
            formulas = formulas or load(data_only=False)
            typed_rows = formulas.wb[sheet.title].rows
        grid = budget.fill(Grid(sheet.title, sheet.sheet_state != "visible"), _rows(sheet.rows, typed_rows))
        # openpyxl tells of merged ranges only in a mode that makes an object for each cell in them.
        merged = itertools.islice(_MERGED.finditer(xml), MAX_FILLED_ROWS)
        _fill_down(grid, [(column_index_from_string(m[1].decode()), int(m[2]), int(m[3])) for m in merged])
        yield grid


def _rows(values: Iterable[Sequence[Any]], typed: Iterable[Sequence[Any]]) -> Iterator[tuple[int, list[str]]]:
    for number, row, typed_row in zip(itertools.count(1), values, typed):
        if number > _LAST_ROW:
            raise InputError(f"has rows beyond the limit of {_LAST_ROW:,}")
        if row:
            pairs = itertools.zip_longest(row, typed_row)
            yield (
                number,
                [
                    "" if (as_typed or cell).value is None else _text(cell, as_typed)
                    for cell, as_typed in pairs
                ],
            )


def _text(cell: Any, as_typed: Any) -> str:
    value = cell.value
    if value is None:
        is_unworked = as_typed is not None and as_typed.data_type == "f" and cell.data_type != "str"
        advice = "holds a formula with no stored value; open the file in a spreadsheet program and save it"
        return Unreadable(advice) if is_unworked else ""
    if cell.data_type == "e":
        return Unreadable(f"holds the error {quoted(value)}")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Unreadable(f"holds a date or a time ({value}); format the cell as a number or as text")
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _fill_down(grid: Grid, merged: list[tuple[int, int, int]]) -> None:
    """Cells that are merged down a column show one value, which each of their rows gets."""
    filled = 0
    for column, top, bottom in merged:
        if value := grid.rows.get(top, {}).get(column):
            for number in range(top + 1, min(bottom, top + MAX_FILLED_ROWS) + 1):
                if number in grid.rows:
                    grid.rows[number][column] = value
                if (filled := filled + 1 + len(value)) > MAX_CHARACTERS:
                    raise InputError("holds too many merged cells")


def workbook_bytes(sheets: Mapping[str, Sequence[Sequence[Value]]], wide: Container[str] = ()) -> bytes:
    """The first row of each sheet is its header. Columns headed as in `wide` have room for a sentence."""
    import openpyxl
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "B2"
        for row in rows:
            sheet.append(row)
        for number, column in enumerate(sheet.columns, 1):
            column[0].font = Font(bold=True)
            least = 50 if column[0].value in wide else 8
            longest = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column_letters(number)].width = min(max(longest + 2, least), 70)
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"
                    cell.quotePrefix = bool(_RUNS_AS_FORMULA.match(cell.value))  # Text, even once edited.
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
