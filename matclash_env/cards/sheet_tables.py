"""Finding the tables of cards and of options among a spreadsheet's cells."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath

from matclash_env.errors import InputError
from matclash_env.files.layering import FileContents
from matclash_env.files.names import Names, spelling
from matclash_env.files.reading import decode
from matclash_env.files.spreadsheets import Grid, first_rows, is_workbook, read_delimited, read_workbook

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
_DELIMITERS = ",;\t|"
_OPTION_HEADERS = ("option", "options", "setting", "settings")

Cells = dict[int, str]


@dataclass
class Table:
    """A header, and the filled rows below it."""

    grid: Grid
    header_row: int
    holds_options: bool
    rows: dict[int, Cells] = field(default_factory=dict)

    @property
    def header(self) -> Cells:
        return self.grid.rows[self.header_row]


def is_named_as_sheet(name: str) -> bool:
    return PurePath(name).suffix.lower() in SHEET_SUFFIXES


def header_key(keys: Names, header: str) -> str | None:
    """The key of a column. Words in brackets, as in `Attack (ATK)`, are a remark."""
    return keys.find(re.sub(r"[(\[].*", "", header[:60]), strict=True)


def find_tables(file: FileContents, keys: Names) -> list[Table] | None:
    """None for a text file that has no header of cards, and so may be YAML."""
    if is_workbook(file.data):
        return [table for grid in read_workbook(file.data) for table in _tables(grid, keys)]
    if PurePath(file.name).suffix.lower() not in (*SHEET_SUFFIXES, ".tab", ".txt"):
        return None
    text = decode(file.data)
    fits = {d: max((_fit(row, keys) for row in first_rows(text, d)), default=0) for d in _DELIMITERS}
    if not max(fits.values()):
        return None
    return list(_tables(read_delimited(text, max(fits, key=fits.__getitem__)), keys))


def no_header(keys: Names) -> InputError:
    others = ", ".join(key for key in keys.names if key != "name")
    return InputError(f"has no header: a row with a column 'name', and one or more of {others}")


def _fit(cells: Iterable[str], keys: Names) -> int:
    """How many keys a row names, if it can be a header."""
    found = {header_key(keys, cell) for cell in cells} - {None}
    return len(found) if "name" in found and len(found) > 1 else 0


def _tables(grid: Grid, keys: Names) -> Iterator[Table]:
    """What stands above the first header is a title. A header may come again, as over each type of card."""
    table = None
    for number, cells in grid.rows.items():
        starts = [spelling(cell[:20]) for cell in list(cells.values())[:2]]
        holds_options = starts[0] in _OPTION_HEADERS and starts[1:] == ["value"]
        # A card may be called `Title` and be of the type `attack`, but a header holds no numbers.
        may_be_header = table is None or not any(cell[0].isdigit() for cell in cells.values())
        if holds_options or (may_be_header and _fit(cells.values(), keys)):
            yield (table := Table(grid, number, holds_options))
        elif table:
            table.rows[number] = cells
