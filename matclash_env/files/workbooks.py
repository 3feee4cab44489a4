"""Excel workbooks as cells of text, by calamine, and back, by openpyxl."""

import bisect
import datetime
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import Any

from python_calamine import CalamineWorkbook, CellError

from matclash_env.errors import InputError, quoted
from matclash_env.files.grids import (
    RUNS_AS_FORMULA,
    Allowance,
    Cells,
    Grid,
    Unreadable,
    Value,
    column_letters,
)
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES
from matclash_env.files.workbook_marks import Marks

_SAVE_AS = "save it as .xlsx or .csv"
_UNWORKED = Unreadable(
    "holds a formula with no stored value; open the file in a spreadsheet program and save it"
)


def read_workbook(data: bytes) -> list[Grid]:
    if len(data) > MAX_WORKBOOK_BYTES:
        raise InputError(f"is larger than the limit of {MAX_WORKBOOK_BYTES:,} bytes")
    if not data.startswith(b"PK"):
        raise InputError(f"is an old .xls workbook, or has a password; {_SAVE_AS}, with no password")
    allowance = Allowance()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            marks = Marks(archive, allowance)
        if not marks.grids:
            raise InputError(f"is not an Excel workbook; {_SAVE_AS}")
        texts = _texts(data, marks.grids)
    except InputError:
        raise
    except Exception as error:  # A damaged file can fail anywhere in zipfile or in either XML parser.
        raise InputError(f"is damaged, or is not an Excel workbook; {_SAVE_AS}") from error
    for grid, row, column in marks.unworked:
        texts[grid][row or 0][column or 0] = _UNWORKED
    for grid in marks.grids:
        for number, cells in sorted(texts[grid].items()):
            allowance.add_row(grid, number, cells)
        _fill_down(grid, allowance)
    return marks.grids


def _texts(data: bytes, grids: Sequence[Grid]) -> dict[Grid, dict[int, Cells]]:
    texts: dict[Grid, dict[int, Cells]] = {grid: defaultdict(dict) for grid in grids}
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for grid in grids:
            sheet = book.get_sheet_by_name(grid.name or "", load_merged_cells=False)
            rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            for number, row in enumerate(rows, 1):
                if row.count("") < len(row):
                    texts[grid][number] = {at: _text(value) for at, value in enumerate(row, 1) if value != ""}
    return texts


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return Unreadable(f"holds the error {quoted(value.value)}")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Unreadable(f"holds a date or a time ({value}); format the cell as a number or as text")
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _fill_down(grid: Grid, allowance: Allowance) -> None:
    """Cells that are merged down a column show one value, which each of their filled rows gets."""
    numbers = list(grid.rows)
    for top, column, bottom, _ in grid.merged:
        if text := grid.rows.get(top, {}).get(column):
            for number in numbers[bisect.bisect(numbers, top) : bisect.bisect(numbers, bottom)]:
                allowance.spend(1, "filled cells")
                allowance.spend(len(text), "characters")
                grid.rows[number][column] = text
                grid.from_above.add((number, column))
                if (top, column) in grid.struck_out:
                    grid.struck_out.add((number, column))
    for number in {number for number, _ in grid.from_above}:
        grid.rows[number] = dict(sorted(grid.rows[number].items()))


def workbook_bytes(sheets: Mapping[str, Sequence[Sequence[Value]]], wide: Container[str] = ()) -> bytes:
    """The first row of each sheet is its header. Columns headed as in `wide` have room for a sentence."""
    import openpyxl  # Slow to load.
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "B2"
        for row in rows:
            sheet.append([_escaped(cell) if isinstance(cell, str) else cell for cell in row])
        for number, column in enumerate(sheet.columns, 1):
            column[0].font = Font(bold=True)
            least = 50 if column[0].value in wide else 8
            longest = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column_letters(number)].width = min(max(longest + 2, least), 70)
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"
                    cell.quotePrefix = bool(RUNS_AS_FORMULA.match(cell.value))  # Text, even once edited.
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _escaped(text: str) -> str:
    """A workbook's `_x000D_` stands for a character, and openpyxl writes such text as it is."""
    return re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)
