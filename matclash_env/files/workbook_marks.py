"""What calamine does not tell of a workbook: formulas, struck-out text, hidden rows, and its true size.

The size must be known first, since calamine holds a sheet as one block, with every shared text copied out.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml import ElementTree

from matclash_env.errors import InputError
from matclash_env.files.grids import MAX_CELLS, MAX_FILLED_ROWS, Allowance, Grid, Place, column_number

MAX_UNPACKED_BYTES = 10_000_000
"""Of a workbook without its pictures, which are never unpacked."""
_TOO_BIG = f"unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes, pictures aside"
_CELL = re.compile(r"\$?([A-Za-z]{1,3})\$?(\d{1,12})")


class Parts:
    """A workbook's XML files, by their names in the archive."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise InputError(_TOO_BIG)
        self._archive, self._unpacked = archive, 0
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        books = [part for kind, part in self.related("").values() if kind == "officeDocument"]
        self.book = books[0] if books else self._name("xl/workbook.xml")

    def _name(self, path: str) -> str:
        return self._names.get(path.replace("\\", "/").lower(), path)

    def root(self, part: str) -> Element:
        """Empty if it is absent. Keeps to the limit whatever it is called, and however often it is read."""
        name = self._names.get(part.replace("\\", "/").lower())
        if name is None:
            return Element("absent")
        self._unpacked += self._archive.getinfo(name).file_size
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise InputError(_TOO_BIG)
        root: Element = ElementTree.fromstring(self._archive.read(name))
        return root

    def links_of(self, part: str) -> str:
        folder, name = posixpath.split(part.replace("\\", "/"))
        return self._name(posixpath.join(folder, "_rels", f"{name}.rels"))

    def related(self, part: str) -> dict[str, tuple[str, str]]:
        """By id, the kind and the name of each part that this one points to."""
        folder = posixpath.dirname(part.replace("\\", "/"))
        return {
            link.attrib["Id"]: (
                link.attrib["Type"].rpartition("/")[2],
                self._name(
                    posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip("/")
                ),
            )
            for link in self.root(self.links_of(part))
        }


class Marks:
    """`grids` are the worksheets, in order, with all but their cells' text."""

    def __init__(self, archive: zipfile.ZipFile, allowance: Allowance) -> None:
        parts, self._allowance = Parts(archive), allowance
        self.unworked: set[Place] = set()
        """Formulas with no stored value."""
        related = parts.related(parts.book)
        by_kind = dict(related.values())
        texts = parts.root(by_kind.get("sharedStrings", "xl/sharedStrings.xml"))
        self._texts = [_text_marks(text) for text in texts]
        self._struck_styles = _struck_styles(parts.root(by_kind.get("styles", "xl/styles.xml")))
        self.grids: list[Grid] = []
        for sheet in parts.root(parts.book).iterfind("{*}sheets/{*}sheet"):
            kind, part = related[next(value for key, value in sheet.items() if key.endswith("}id"))]
            if kind == "worksheet":
                grid = Grid(sheet.attrib["name"], sheet.get("state", "visible") != "visible")
                self._mark(grid, parts.root(part))
                self.grids.append(grid)

    def _mark(self, grid: Grid, sheet: Element) -> None:
        last_row = last_column = 0
        for row, column, cell in _cells(grid, sheet):
            value, formula, inline = (cell.find(f"{{*}}{name}") for name in ("v", "f", "is"))
            text = "" if value is None else value.text or ""
            length, is_struck = len(text), False
            if inline is not None:
                length, is_struck = _text_marks(inline)
            elif text and cell.get("t") == "s":
                length, is_struck = self._texts[int(text)]
            if formula is not None:
                grid.formulas[row, column] = formula.text or ""
                if not length and cell.get("t") != "str":
                    self.unworked.add(Place(grid, row, column))
            if length and (is_struck or cell.get("s") in self._struck_styles):
                grid.struck_out.add((row, column))
            self._allowance.spend(length, "characters")
            last_row, last_column = max(row, last_row), max(column, last_column)
            if last_row * last_column > MAX_CELLS:
                raise InputError(
                    f"{Place(grid, row, column)}: with this cell, it holds more than the limit of "
                    f"{MAX_CELLS:,} cells, with the blank ones"
                )
        self._allowance.spend(last_row * last_column, "cells, with the blank ones")
        for area in sheet.findall("{*}mergeCells/{*}mergeCell")[:MAX_FILLED_ROWS]:
            corners = [
                (int(row), column_number(letters)) for letters, row in _CELL.findall(area.attrib["ref"])
            ]
            grid.merged.append((*corners[0], *corners[-1]))


def _cells(grid: Grid, sheet: Element) -> Iterator[tuple[int, int, Element]]:
    """Those that hold anything. A row or a cell that does not say where it is follows the one before it."""
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number, column = int(row.get("r", number + 1)), 0
        if _is_on(row.get("hidden", "0")):
            grid.hidden_rows.add(number)
        for cell in row:
            found = _CELL.fullmatch(cell.get("r", ""))
            column = column_number(found[1]) if found else column + 1
            if len(cell):
                yield int(found[2]) if found else number, column, cell


def _text_marks(text: Element) -> tuple[int, bool]:
    """Its length, and whether any of it is struck out."""
    runs = text.iterfind("{*}r")
    is_struck = any(_strikes(run.find("{*}rPr")) and run.findtext("{*}t", "").strip() for run in runs)
    return sum(map(len, text.itertext())), is_struck


def _struck_styles(styles: Element) -> set[str]:
    fonts = {str(number) for number, font in enumerate(styles.iterfind("{*}fonts/{*}font")) if _strikes(font)}
    formats = styles.iterfind("{*}cellXfs/{*}xf")
    return {str(number) for number, style in enumerate(formats) if style.get("fontId") in fonts}


def _strikes(font: Element | None) -> bool:
    strike = None if font is None else font.find("{*}strike")
    return strike is not None and _is_on(strike.get("val", "1"))


def _is_on(flag: str) -> bool:
    return flag in ("1", "true")
