"""Which of a workbook's formulas would give another value once some cells have changed."""

import bisect
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils import range_boundaries

Cell = tuple[str, int, int]
"""Its sheet's name, row and column."""
_LAST_ROW, _LAST_COLUMN = 2**20, 2**14
_ADDRESS = re.compile(r"[A-Z]{1,3}\d+(:[A-Z]{1,3}\d+)?|[A-Z]{1,3}:[A-Z]{1,3}|\d+:\d+")
_COMPUTES_ITS_ADDRESS = re.compile(r"(?i)(indirect|offset|anchorarray)\(")


class Area(NamedTuple):
    sheet: str | None
    """In lower case. None stands for every sheet."""
    left: int = 1
    top: int = 1
    right: int = _LAST_COLUMN
    bottom: int = _LAST_ROW

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right


_ANYWHERE = Area(None)


def area_at(sheet: str, address: str) -> Area:
    left, top, right, bottom = range_boundaries(address)
    return Area(sheet.casefold(), left or 1, top or 1, right or _LAST_COLUMN, bottom or _LAST_ROW)


def affected(
    changed: Iterable[Cell], formulas: Mapping[Cell, str], names: Mapping[str, str], held: Container[Cell]
) -> set[Cell]:
    """`names` are the workbook's defined names. A `held` cell keeps its value, so nothing changes by it."""
    moved = _Cells()
    waiting = {cell: list(_areas_read(formula, cell, names)) for cell, formula in formulas.items()}
    for cell in changed:
        moved.add(cell)
        waiting.pop(cell, None)
    found: set[Cell] = set()
    order = list(waiting)
    while True:
        for cell in order:
            if any(map(moved.meets, waiting[cell])):
                found.add(cell)
                if cell not in held:
                    moved.add(cell)
        # Backwards next time, so that a long chain takes two passes whichever way it runs.
        left = [cell for cell in reversed(order) if cell not in found]
        if len(left) == len(order):
            return found
        order = left


def _areas_read(formula: str, cell: Cell, names: Mapping[str, str]) -> Iterator[Area]:
    """Too many where the formula does not show which."""
    try:
        tokens = Tokenizer(f"={formula}").items
    except (TokenizerError, IndexError):
        yield _ANYWHERE
        return
    if _COMPUTES_ITS_ADDRESS.search(formula):
        yield _ANYWHERE
    for token in tokens:
        if token.subtype != Token.RANGE:
            continue
        sheet, _, address = token.value.rpartition("!")
        address = address.replace("$", "").upper()
        if _ADDRESS.fullmatch(address) and ":" not in sheet:
            yield area_at(sheet.strip("'").replace("''", "'") or cell[0], address)
        elif "[#THIS ROW]" in address:
            yield Area(cell[0].casefold(), top=cell[1], bottom=cell[1])
        elif address.casefold() in names:
            yield from _areas_read(names[address.casefold()], cell, {})
        else:
            yield _ANYWHERE


class _Cells:
    def __init__(self) -> None:
        self._rows: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))

    def add(self, cell: Cell) -> None:
        sheet, row, column = cell
        bisect.insort(self._rows[sheet.casefold()][column], row)

    def meets(self, area: Area) -> bool:
        if area.sheet is None:
            return any(self._rows.values())
        return any(
            area.left <= column <= area.right
            and bisect.bisect_left(rows, area.top) < bisect.bisect_right(rows, area.bottom)
            for column, rows in self._rows[area.sheet].items()
        )
