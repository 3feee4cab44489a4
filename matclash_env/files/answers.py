"""What a user says of a spreadsheet's columns, sheets and rows, where the reader cannot tell."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from functools import cached_property, lru_cache

from matclash_env.errors import InputError, quoted
from matclash_env.files.delimited import DELIMITERS, read_delimited
from matclash_env.files.grids import Cells, Grid, column_letters
from matclash_env.files.names import Names, spelling
from matclash_env.files.spreadsheets import is_workbook
from matclash_env.files.workbooks import read_workbook

USE, IGNORE = "use", "ignore"
CARD, OPTION, HEADER, IGNORE_SECTION = "card", "option", "header", "ignore_section"
SHEET_MEANINGS = Names("answer", (USE, IGNORE))
ROW_MEANINGS = Names("answer", (CARD, OPTION, HEADER, IGNORE, IGNORE_SECTION), {USE: CARD})


@dataclass(frozen=True)
class Answers:
    """A column goes by its header or its letter, and a row by its first text or its number.

    Either may follow a sheet's name and `!`.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    sheets: Mapping[str, str] = field(default_factory=dict)
    rows: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_flags(cls, columns: Iterable[str], sheets: Iterable[str], rows: Iterable[str]) -> "Answers":
        return cls(
            _pairs("--column", columns, "HEADER=KEY, such as Qty=count or Art=ignore"),
            _pairs("--sheet", map(_with_meaning, sheets), "NAME or NAME=ignore"),
            _pairs("--row", rows, "ROW=MEANING, such as 7=ignore or 7=card"),
        )

    @classmethod
    def from_arguments(cls, columns: object, sheets: object, rows: object) -> "Answers":
        """As a program gives them: two mappings, in which None ignores, and the sheets' names."""

        def pairs(name: str, given: object) -> dict[str, str]:
            if not isinstance(given, Mapping | None):
                raise InputError(f"{name}: expected a mapping, but found {quoted(given)}")
            return {str(key): IGNORE if said is None else str(said) for key, said in (given or {}).items()}

        if not isinstance(sheets, Mapping | None):
            names = sheets if isinstance(sheets, Iterable) and not isinstance(sheets, str) else [sheets]
            sheets = cls.from_flags((), map(str, names), ()).sheets
        return cls(pairs("columns", columns), pairs("sheets", sheets), pairs("rows", rows))

    def __bool__(self) -> bool:
        return bool(self.columns or self.sheets or self.rows)

    def __or__(self, later: "Answers") -> "Answers":
        return Answers(
            {**self.columns, **later.columns}, {**self.sheets, **later.sheets}, {**self.rows, **later.rows}
        )

    def flags(self) -> str:
        """As they are typed in a shell."""
        pairs = [
            *(("--column", f"{key}={meaning}") for key, meaning in self.columns.items()),
            *(("--sheet", key if said == USE else f"{key}={said}") for key, said in self.sheets.items()),
            *(("--row", f"{key}={meaning}") for key, meaning in self.rows.items()),
        ]
        return " ".join(f"{flag}{'=' if text[:1] == '-' else ' '}{shlex.quote(text)}" for flag, text in pairs)

    def without(self, others: "Answers") -> "Answers":
        pairs = zip(astuple(self), astuple(others), strict=True)
        return Answers(*({key: ours[key] for key in ours if key not in theirs} for ours, theirs in pairs))

    def within(self, file_name: str) -> tuple["Answers", "Answers"]:
        """Those whose key starts with a file's name and a colon: as they are, and without that start."""
        start = f"{file_name}:"
        found = [{key: said[key] for key in said if key.startswith(start)} for said in astuple(self)]
        bare = ({key.removeprefix(start): said[key] for key in said} for said in found)
        return Answers(*found), Answers(*bare)

    def kept_for(self, data: bytes, name: str = "") -> "Answers":
        """Those that name something in another file. Letters and numbers may mean something else there."""
        columns, sheets, rows = set[str](), set[str](), set[str]()
        for grid in _any_grids(data):
            sheets.add(compared(grid.name or ""))
            for number, cells in grid.rows.items():
                columns.update(key for text in cells.values() for key in keys_for(grid, text))
                rows.update(keys_for(grid, row_label(grid, number)))
        return Answers(
            *(
                {key: meaning for key, meaning in given.items() if compared(key) in found and _is_a_name(key)}
                for given, found in ((self.columns, columns), (self.sheets, sheets), (self.rows, rows))
            )
        )


NO_ANSWERS = Answers()


@lru_cache(maxsize=4096)
def compared(key: str) -> str:
    """Without case, spaces and punctuation, unless nothing else is there."""
    sheet, mark, name = key[:200].strip().rstrip("!").rpartition("!")
    return f"{spelling(sheet) or sheet}{mark}{spelling(name) or name}"


def keys_for(grid: Grid, name: str) -> Iterator[str]:
    """What an answer may call a column or a row of this name, as `compared`: first with its sheet."""
    if name and grid.name is not None:
        yield compared(f"{grid.name}!{name}")
    if name:
        yield compared(name)


def row_label(grid: Grid, number: int) -> str:
    """A row's first text that holds a letter, or nothing."""
    return next((" ".join(t.split()) for t in grid.rows[number].values() if any(map(str.isalpha, t))), "")


class Naming:
    """The keys that a question offers: words where they are plain, since they outlast a new version."""

    def __init__(self, grids: Sequence[Grid]) -> None:
        self._grids = grids

    @cached_property
    def _labels(self) -> Counter[str]:
        return Counter(compared(row_label(grid, number)) for grid in self._grids for number in grid.rows)

    def row(self, grid: Grid, number: int) -> str:
        label = row_label(grid, number)
        is_plain = _can_be_typed(label) and self._labels[compared(label)] == 1
        return label if is_plain else self._in_sheet(grid, str(number))

    def column(self, grid: Grid, header: Cells, column: int) -> str:
        text = " ".join(header.get(column, "").split())
        is_plain = _can_be_typed(text) and list(map(compared, header.values())).count(compared(text)) == 1
        return text if is_plain else self._in_sheet(grid, column_letters(column))

    def _in_sheet(self, grid: Grid, name: str) -> str:
        return f"{grid.name}!{name}" if len(self._grids) > 1 else name


def _can_be_typed(text: str) -> bool:
    return 0 < len(text) <= 40 and text.isprintable()


def _any_grids(data: bytes) -> Iterator[Grid]:
    """A text file under each delimiter, since only a game can say which is right."""
    for delimiter in [""] if is_workbook(data) else DELIMITERS:
        try:
            yield from [read_delimited(data, delimiter)] if delimiter else read_workbook(data)
        except InputError:
            continue  # Reading it as a config will say why.


def _is_a_name(key: str) -> bool:
    return not re.fullmatch(r".*!([A-Za-z]|\d+)|[A-Za-z]|\d+", key)


def _with_meaning(sheet: str) -> str:
    _, sign, meaning = sheet.rpartition("=")
    return sheet if sign and SHEET_MEANINGS.find(meaning) else f"{sheet}={USE}"


def _pairs(flag: str, given: Iterable[str], form: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in given:
        key, _, meaning = (part.strip() for part in text.rpartition("="))
        if not (key and meaning):
            raise InputError(f"{flag}: expected {form}, but found {quoted(text)}")
        if pairs.setdefault(key, meaning) != meaning:
            raise InputError(f"{flag}: {quoted(key)} is given two meanings")
    return pairs
