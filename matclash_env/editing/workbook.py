"""Setting cells of a workbook. Each part that holds none of them is copied without being unpacked."""

import copy
import io
import itertools
import zipfile
from collections.abc import Collection, Mapping

from matclash_env.editing.formulas import Cell, affected
from matclash_env.editing.splices import Splice, spliced
from matclash_env.editing.worksheet import Value, Worksheet, address
from matclash_env.editing.xml_spans import Element, parse_xml, start_tag
from matclash_env.errors import InputError, quoted
from matclash_env.files.workbook_marks import Parts

_CONTENT_TYPES = "[Content_Types].xml"
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


def edited_workbook(
    data: bytes, cells: Mapping[Cell, Value], read: Collection[Cell]
) -> tuple[bytes, list[Cell]]:
    """The workbook with these cells set, and the cells that lost a formula by it.

    `read` are the cells that the config is read from. One whose formula depends on an edited cell keeps its
    value instead, or the deck would change as soon as a spreadsheet program worked it out again.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        book = _Book(archive)
        formulas = {(name, *at): text for name, s in book.sheets.items() for at, text in s.formulas.items()}
        moved = affected(cells, formulas, book.defined_names(), read)
        frozen = moved.intersection(read)
        _refuse_arrays(book, [*cells, *frozen], moved, read)
        for name, row, column in moved:
            if (name, row, column) in frozen:
                book.sheets[name].freeze((row, column))
            else:
                book.sheets[name].forget_value((row, column))
        for (name, row, column), value in cells.items():
            book.sheets[name].set((row, column), value)
        parts: dict[str, bytes | None] = {}
        for name in {cell[0] for cell in (*cells, *moved)}:
            places = frozenset((row, column) for sheet, row, column in read if sheet == name)
            parts[book.paths[name]] = book.sheets[name].edited(places)
        lost = sorted(frozen | (cells.keys() & formulas.keys()))
        if moved - frozen:
            parts[book.path] = book.calculated_on_opening()
        if lost:
            parts |= book.without_calculation_order()
        return _repacked(data, archive, parts), lost


def _refuse_arrays(book: "_Book", written: list[Cell], moved: set[Cell], read: Collection[Cell]) -> None:
    for name, sheet in book.sheets.items():
        for area in sheet.arrays:
            for cell in [*written, *read] if (name, area.top, area.left) in moved else written:
                if cell[0] == name and area.holds(*cell[1:]):
                    raise InputError(
                        f"sheet {quoted(name)}, cell {address(cell[1:])}, is filled by an array formula; "
                        "paste those cells as values"
                    )


class _Book:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._parts = archive, Parts(archive)
        self.path = self._parts.book
        self._root, targets = self._parsed(self.path), self._targets("worksheet")
        self.paths: dict[str, str] = {}
        for sheet in self._root.find("sheets", "sheet"):
            [link] = [value for name, value in sheet.attributes.items() if name.endswith(":id")]
            if link in targets:  # Else it is a chart.
                self.paths[sheet.attributes["name"]] = targets[link]
        if len(set(self.paths.values())) < len(self.paths):
            raise InputError("two of its sheets are stored as one; save it again from a spreadsheet program")
        self.sheets = {name: Worksheet(name, archive.read(path)) for name, path in self.paths.items()}

    def _parsed(self, path: str) -> Element:
        return parse_xml(self._archive.read(path))

    def _targets(self, wanted: str) -> dict[str, str]:
        """The parts of that kind, by the id of the link to them."""
        return {link: path for link, (kind, path) in self._parts.related(self.path).items() if kind == wanted}

    def defined_names(self) -> dict[str, str]:
        """A name that several sheets define stands for all of their areas."""
        names: dict[str, list[str]] = {}
        for name in self._root.find("definedNames", "definedName"):
            names.setdefault(name.attributes["name"].casefold(), []).append(name.text)
        return {name: "+".join(areas) for name, areas in names.items()}

    def calculated_on_opening(self) -> bytes:
        xml, settings = self._archive.read(self.path), self._root.child("calcPr")
        attributes = settings.attributes if settings else {}
        tag = start_tag(f"{self._root.prefix}calcPr", attributes | {"fullCalcOnLoad": "1"}, closed=True)
        after = max(child.end for child in self._root.children if child.name in _BEFORE_CALCULATION)
        start, end = (settings.start, settings.end) if settings else (after, after)
        return spliced(xml, [Splice(start, end, tag)])

    def without_calculation_order(self) -> dict[str, bytes | None]:
        """Excel calls a workbook damaged if this cache lists a cell with no formula, and builds a new one."""
        parts: dict[str, bytes | None] = dict.fromkeys(self._targets("calcChain").values())
        if parts:
            for path, attribute in (
                (_CONTENT_TYPES, "ContentType"),
                (self._parts.links_of(self.path), "Type"),
            ):
                entries = self._parsed(path).children
                mentions = [entry for entry in entries if "calcChain" in entry.attributes[attribute]]
                parts[path] = spliced(
                    self._archive.read(path), [Splice(e.start, e.end, "") for e in mentions]
                )
        return parts


def _repacked(data: bytes, source: zipfile.ZipFile, parts: Mapping[str, bytes | None]) -> bytes:
    """zipfile cannot copy a part that is still packed, so we copy its bytes and have it listed."""
    file, copied = io.BytesIO(), []
    stored = sorted(source.infolist(), key=lambda part: part.header_offset)
    bounds = itertools.pairwise([*(part.header_offset for part in stored), source.start_dir])
    for part, (start, end) in zip(stored, bounds, strict=True):
        if part.filename not in parts:
            copied.append(copy.copy(part))
            copied[-1].header_offset = file.tell()
            file.write(data[start:end])
    with zipfile.ZipFile(file, "w") as target:
        target.filelist += copied
        for path, content in parts.items():
            if content is not None:
                target.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()
