"""One sheet's XML, and the splices that set its cells."""

import html
import re
from collections import defaultdict

from openpyxl.formula.translate import Translator
from openpyxl.utils import coordinate_to_tuple, get_column_letter

from matclash_env.editing.formulas import Area, area_at
from matclash_env.editing.splices import Splice, spliced
from matclash_env.editing.xml_spans import Element, parse_xml, start_tag

Place = tuple[int, int]
"""Row and column."""
Value = str | int | float | bool | None
# XML cannot hold these, so Excel writes them as `_x000D_`, and guards text that looks so.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def address(place: Place) -> str:
    return f"{get_column_letter(place[1])}{place[0]}"


class Worksheet:
    def __init__(self, name: str, xml: bytes) -> None:
        self.name, self._xml, self._root = name, xml, parse_xml(xml)
        self._rows: dict[int, Element] = {}
        self._cells: dict[Place, Element] = {}
        row = 0
        for row_element in self._root.find("sheetData", "row"):
            # A row or a cell without an address follows the one before it.
            row, column = int(row_element.attributes.get("r", row + 1)), 0
            self._rows[row] = row_element
            for cell in row_element.find("c"):
                given = cell.attributes.get("r")
                column = coordinate_to_tuple(given)[1] if given else column + 1
                self._cells[row, column] = cell
        self._formulas = {at: formula for at, cell in self._cells.items() if (formula := cell.child("f"))}
        self.formulas = self._formula_texts()
        self.arrays = [
            area_at(name, formula.attributes["ref"])
            for formula in self._formulas.values()
            if formula.attributes.get("t") in ("array", "dataTable") and ":" in formula.attributes["ref"]
        ]
        """Areas that one formula fills, and of which no single cell can be set."""
        self._contents: dict[Place, tuple[str | None, str]] = {}
        self._stale: set[Place] = set()

    def _formula_texts(self) -> dict[Place, str]:
        """A formula that was filled down is stored once, and its other cells point to it."""
        texts, shared = {}, dict[str, Translator]()
        for place, formula in self._formulas.items():
            texts[place] = formula.text
            if formula.attributes.get("t") == "shared" and formula.text:
                shared[formula.attributes["si"]] = Translator(f"={formula.text}", address(place))
            elif formula.attributes.get("t") == "shared":
                texts[place] = shared[formula.attributes["si"]].translate_formula(address(place))[1:]
        return texts

    def set(self, place: Place, value: Value) -> None:
        prefix, was = self._root.prefix, self._cells.get(place)
        if isinstance(value, bool) and was and was.attributes.get("t") == "b":
            self._contents[place] = "b", f"<{prefix}v>{value:d}</{prefix}v>"
        elif isinstance(value, bool):
            self.set(place, "yes" if value else "no")
        elif isinstance(value, str):
            self._contents[place] = self._text(_NEEDS_ESCAPE.sub(lambda m: f"_x{ord(m[0]):04X}_", value))
        else:
            self._contents[place] = None, "" if value is None else f"<{prefix}v>{value}</{prefix}v>"

    def freeze(self, place: Place) -> None:
        """Put the value that a formula last gave in its place."""
        self._contents[place] = self._stored(place)

    def forget_value(self, place: Place) -> None:
        """So that no program shows what the formula gave before the edit."""
        self._stale.add(place)

    def _text(self, text: str) -> tuple[str, str]:
        prefix, text = self._root.prefix, html.escape(text, quote=False)
        return "inlineStr", f'<{prefix}is><{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is>'

    def _stored(self, place: Place) -> tuple[str | None, str]:
        cell = self._cells.get(place)
        value = cell and (cell.child("is") or cell.child("v"))
        if cell is None or value is None:
            return None, ""
        if cell.attributes.get("t") == "str":
            return self._text(value.text)
        return cell.attributes.get("t"), self._xml[value.start : value.end].decode()

    def edited(self, read: frozenset[Place]) -> bytes:
        """`read` are the cells that the config is read from."""
        splices = self._part_merged_cells(read) + self._unshare_formulas()
        new: dict[int, dict[int, str]] = defaultdict(dict)
        for place, (kind, content) in self._contents.items():
            was = self._cells.get(place)
            kept = {"s": was.attributes["s"]} if was and "s" in was.attributes else {}
            tag = f"{self._root.prefix}c"
            attributes = {"r": address(place), **kept, **({"t": kind} if kind else {})}
            written = f"{start_tag(tag, attributes)}{content}</{tag}>"
            if was:
                splices.append(Splice(was.start, was.end, written))
            else:
                new[place[0]][place[1]] = written
        for place in self._stale - self._contents.keys():
            splices += [Splice(value.start, value.end, "") for value in self._cells[place].find("v")]
        for row, cells in sorted(new.items()):
            splices += self._insertions(row, cells)
        return spliced(self._xml, splices + self._grown_dimension())

    def _insertions(self, row: int, cells: dict[int, str]) -> list[Splice]:
        element, tag = self._rows.get(row), f"{self._root.prefix}row"
        # `spans` is a hint of the row's width, which may be left out.
        attributes = {k: v for k, v in element.attributes.items() if k != "spans"} if element else {}
        if element is None or not element.children:
            whole = [
                start_tag(tag, attributes | {"r": str(row)}),
                *(cells[c] for c in sorted(cells)),
                f"</{tag}>",
            ]
            at = max(above.end for number, above in self._rows.items() if number < row)
            return [Splice(element.start if element else at, element.end if element else at, "".join(whole))]
        splices = [Splice(element.start, element.inside, start_tag(element.tag, attributes))]
        present = [(column, cell) for (number, column), cell in self._cells.items() if number == row]
        for column, written in sorted(cells.items()):
            at = max((cell.end for before, cell in present if before < column), default=element.inside)
            splices.append(Splice(at, at, written))
        return splices

    def _grown_dimension(self) -> list[Splice]:
        element = self._root.child("dimension")
        if element is None or self._contents.keys() <= self._cells.keys():
            return []
        rows, columns = zip(*self._cells, *self._contents, strict=True)
        extent = f"{address((min(rows), min(columns)))}:{address((max(rows), max(columns)))}"
        return [Splice(element.start, element.end, start_tag(element.tag, {"ref": extent}, closed=True))]

    def _unshare_formulas(self) -> list[Splice]:
        """Where the cell that stores a shared formula loses it, each of the others gets its own."""
        lost = {
            formula.attributes["si"]
            for place, formula in self._formulas.items()
            if place in self._contents and formula.text and "si" in formula.attributes
        }
        return [
            Splice(f.start, f.end, f"<{f.tag}>{html.escape(self.formulas[place], quote=False)}</{f.tag}>")
            for place, f in self._formulas.items()
            if f.attributes.get("si") in lost and place not in self._contents
        ]

    def _part_merged_cells(self, read: frozenset[Place]) -> list[Splice]:
        """Cards that shared a merged cell each get its value, so that one of them can change."""
        listing = self._root.child("mergeCells")
        if listing is None:
            return []
        edited, splices = list(self._contents), []
        for merged in listing.children:
            area = area_at(self.name, merged.attributes["ref"])
            if any(area.holds(*place) and not _is_sole_value(area, place, read) for place in edited):
                splices.append(Splice(merged.start, merged.end, ""))
                for place in read - {(area.top, area.left)}:
                    if area.holds(*place) and place[1] == area.left:
                        self._contents.setdefault(place, self._stored((area.top, area.left)))
        if len(splices) == len(listing.children):
            return [Splice(listing.start, listing.end, "")] if splices else []
        count = {"count": str(len(listing.children) - len(splices))}
        return splices and [Splice(listing.start, listing.inside, start_tag(listing.tag, count)), *splices]


def _is_sole_value(area: Area, place: Place, read: frozenset[Place]) -> bool:
    """Whether the merged area shows this cell, and no other row reads it."""
    is_shown = place == (area.top, area.left)
    return is_shown and not any(area.holds(*other) and other[0] != place[0] for other in read)
