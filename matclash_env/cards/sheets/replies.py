"""Looking up the user's answers, and refusing those that fit nothing."""

from collections.abc import Iterable, Iterator, Mapping

from matclash_env.cards.sheets.account import OPTION_COLUMNS, Problem, Table
from matclash_env.cards.sheets.terms import Terms
from matclash_env.errors import InputError, quoted
from matclash_env.files.answers import (
    IGNORE,
    ROW_MEANINGS,
    SHEET_MEANINGS,
    Answers,
    compared,
    keys_for,
    row_label,
)
from matclash_env.files.grids import Grid, column_letters
from matclash_env.files.names import Names


class _OfOneKind:
    def __init__(self, kind: str, given: Mapping[str, str], meanings: Names) -> None:
        self.kind = kind
        self.given: dict[str, tuple[str, str]] = {}
        """Each key as it was typed, and its meaning, by the key as it is compared."""
        self.found: set[str] = set()
        for key, meaning in given.items():
            try:
                answer = key, meanings.match(meaning)
            except InputError as error:
                raise InputError(f"the answer for {kind} {quoted(key)}: {error}") from None
            if self.given.setdefault(compared(key), answer)[1] != answer[1]:
                raise InputError(f"{kind} {quoted(key)} is given two meanings")

    def find(self, keys: Iterable[str], *, is_final: bool = True) -> str | None:
        matches = [key for key in keys if key in self.given] if self.given else []
        if is_final:
            self.found.update(matches)
        return self.given[matches[0]][1] if matches else None

    def unmatched(self, present: Iterable[str]) -> Iterator[Problem]:
        if lost := [typed for key, (typed, _) in self.given.items() if key not in self.found]:
            names = Names(self.kind, dict.fromkeys(name[:60] for name in present if name))
            for typed in lost:
                yield Problem(None, f"has no {self.kind} {quoted(typed)}{names.hint(typed)}")


class Replies:
    def __init__(self, answers: Answers, terms: Terms) -> None:
        meanings = terms.keys.with_more((*OPTION_COLUMNS, IGNORE), {})
        self._columns = _OfOneKind("column", answers.columns, meanings)
        self._sheets = _OfOneKind("sheet", answers.sheets, SHEET_MEANINGS)
        self._rows = _OfOneKind("row", answers.rows, ROW_MEANINGS)

    def header(self, grid: Grid, text: str) -> str | None:
        """What a cell would mean as a header."""
        return self._columns.find(keys_for(grid, text), is_final=False)

    def columns(self, table: Table) -> dict[int, str]:
        """A header comes before a letter that is spelled the same."""
        if not self._columns.given:
            return {}
        headers, said = set(map(compared, table.header.values())), {}
        for column in table.by_column():
            letters = column_letters(column)
            names = ("" if compared(letters) in headers else letters, table.header.get(column, ""))
            if meaning := self._columns.find(key for name in names for key in keys_for(table.grid, name)):
                said[column] = meaning
        return said

    def sheet(self, grid: Grid) -> str | None:
        return self._sheets.find([compared(grid.name)] if grid.name is not None else [])

    def row(self, grid: Grid, number: int) -> str | None:
        if not self._rows.given:
            return None
        return self._rows.find([*keys_for(grid, str(number)), *keys_for(grid, row_label(grid, number))])

    def unmatched(self, grids: list[Grid], tables: list[Table]) -> Iterator[Problem]:
        for table in tables:
            self.columns(table)
        for key, (typed, _) in self._rows.given.items():
            having = [grid for grid in grids if key.isdecimal() and int(key) in grid.rows]
            if len(having) > 1:
                example = quoted(f"{having[0].name}!{key}")
                yield Problem(None, f"several sheets have a row {typed}; name the sheet too, as in {example}")
        yield from self._columns.unmatched(text for table in tables for text in table.header.values())
        yield from self._sheets.unmatched(grid.name or "" for grid in grids)
        yield from self._rows.unmatched(row_label(grid, number) for grid in grids for number in grid.rows)
