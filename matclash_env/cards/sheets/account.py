"""How a spreadsheet was read: what each part of it became, and what stands in the way."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from matclash_env.errors import InputError, listed_mistakes, printable, quoted, warn
from matclash_env.files.answers import IGNORE, Answers, Naming, row_label
from matclash_env.files.grids import Cells, Grid, Place, column_letters
from matclash_env.files.schema import Key, key_text

CARDS, OPTIONS = "cards", "options"
OPTION_COLUMNS = ("option", "value")
AS_TOLD = "you said to ignore it"
_KINDS = ("sheets", "columns", "rows", "cells")
_MOST_LISTED = 12


@dataclass(eq=False)
class Table:
    """A header, and the filled rows below it."""

    grid: Grid
    header_row: int
    """0 for options that have no header."""
    header: Cells
    holds: str | None
    """CARDS or OPTIONS; None while its header says neither."""
    rows: dict[int, Cells] = field(default_factory=dict)
    columns: dict[str, int] = field(default_factory=dict)
    """The column of each key."""
    extra_columns: dict[int, str] = field(default_factory=dict)
    """Further columns of abilities or of a list, which add to the first."""
    asked: set[int] = field(default_factory=set)
    """The columns in question. They are read in their likeliest meaning, to find the other mistakes."""

    @property
    def last_row(self) -> int:
        return max(self.rows, default=self.header_row)

    def used_columns(self) -> list[int]:
        return [*self.columns.values(), *self.extra_columns]

    def by_column(self) -> dict[int, list[str]]:
        """The filled cells under each column that has a header or a cell."""
        cells: dict[int, list[str]] = {column: [] for column in self.header}
        for row in self.rows.values():
            for column, text in row.items():
                cells.setdefault(column, []).append(text)
        return dict(sorted(cells.items()))


class CardRows(NamedTuple):
    table: Table
    rows: list[int]
    """More than one, if its copies have a row each."""


class OptionCell(NamedTuple):
    grid: Grid
    row: int
    column: int
    in_header: bool
    """The cell holds the name too, as in `rules.draws: 3`."""


class Total(NamedTuple):
    """A cell whose number is the sum of its column over some rows."""

    grid: Grid
    row: int
    column: int
    rows: list[int]


class Choice(NamedTuple):
    label: str
    answers: Answers


class Problem(NamedTuple):
    """A question or a mistake."""

    place: Place | None
    text: str
    choices: Sequence[Choice] = ()
    about: str = ""
    """What the place holds, such as `count of 'pin'`."""

    @property
    def where(self) -> str:
        place = str(self.place or "")
        return f"{place} ({self.about})" if place and self.about else place or self.about

    def told(self) -> str:
        lines = [f"{self.where}: {self.text}" if self.where else self.text]
        lines += [f"    {choice.label}: {choice.answers.flags()}" for choice in self.choices]
        return "\n".join(lines)


class Unused(NamedTuple):
    place: Place
    text: str
    """What it says, or its header."""
    why: str
    is_expected: bool = False
    """The user said so, or we wrote it. Only `check` and the browser show these."""

    @property
    def where(self) -> str:
        return f"{self.place} ({quoted(self.text)})" if self.text else str(self.place)


@dataclass
class Account:
    grids: list[Grid]
    meanings: Sequence[str]
    """What a column of cards may mean."""
    tables: list[Table] = field(default_factory=list)
    """Those that are read, and those that the user may yet call cards."""
    has_header: bool = False
    """Of cards."""
    changes: dict[str, Any] = field(default_factory=lambda: {"cards": []})
    """The config that the sheets state."""
    cards: list[CardRows] = field(default_factory=list)
    """Where each of `changes["cards"]` stands."""
    origins: list[int] = field(default_factory=list)
    """For each card of the checked config, its index in `cards`."""
    doubtful: set[int] = field(default_factory=set)
    """Those of `cards` that a question or a mistake is already about."""
    options: dict[str, OptionCell] = field(default_factory=dict)
    totals: list[Total] = field(default_factory=list)
    roles: dict[tuple[Grid, int], str] = field(default_factory=dict)
    """Of each row that was read: header, card, option, unused or asked."""
    questions: list[Problem] = field(default_factory=list)
    mistakes: list[Problem] = field(default_factory=list)
    unused: list[Unused] = field(default_factory=list)
    games_notes: list[str] = field(default_factory=list)
    """What the game's own check of the config warned of."""
    _notes: dict[str, dict[str, None]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.naming = Naming(self.grids)

    def note(self, note: str, thing: str) -> None:
        """Of something that is used, though perhaps not as it was meant."""
        self._notes.setdefault(note, {})[thing] = None

    @property
    def notes(self) -> list[str]:
        return [f"{note}: {_listed(list(things))}" for note, things in self._notes.items()] + self.games_notes

    def leave_row(self, grid: Grid, row: int, why: str) -> None:
        self.roles[grid, row] = "unused"
        first = row_label(grid, row) or next(iter(grid.rows[row].values()))
        self.unused.append(Unused(Place(grid, row), first, why, why == AS_TOLD))

    def row_choice(self, grid: Grid, row: int, meaning: str, label: str = "to leave it out") -> Choice:
        return Choice(label, Answers(rows={self.naming.row(grid, row): meaning}))

    def column_choice(self, table: Table, column: int, meaning: str, label: str = "") -> Choice:
        label = label or ("to leave it out" if meaning == IGNORE else f"if it is '{meaning}'")
        return Choice(label, Answers({self.naming.column(table.grid, table.header, column): meaning}))

    def read_cells(self) -> set[tuple[str | None, int, int]]:
        """The sheet, row and column of each cell that the config is read from."""
        cells = {(cell.grid.name, cell.row, cell.column) for cell in self.options.values()}
        for table in self.tables:
            for row in (table.header_row, *table.rows):
                if self.roles.get((table.grid, row)) in ("header", "card", "option"):
                    cells.update((table.grid.name, row, column) for column in table.used_columns())
        return cells

    def locate(self, key: Key, text: str) -> Problem:
        """A mistake in `changes`, at its cell."""
        if len(key) < 2 or key[0] != "cards" or not isinstance(key[1], int):
            name = key_text(key)
            for option, cell in self.options.items():
                if name == option or name.startswith((f"{option}.", f"{option}[")):
                    return Problem(Place(cell.grid, cell.row, cell.column), text, about=name)
            return Problem(None, text, about=name)
        table, rows = self.cards[key[1]]
        name = quoted(self.changes["cards"][key[1]]["name"])
        if len(key) == 2:
            return Problem(Place(table.grid, rows[0]), text, about=f"card {name}")
        place = Place(table.grid, rows[0], table.columns.get(str(key[2])))
        return Problem(place, text, about=f"{key[2]} of {name}")

    def may_follow(self, key: Key) -> bool:
        """Whether a mistake in `changes` may be no more than an echo of an open question or mistake."""
        if len(key) < 2 or key[0] != "cards" or not isinstance(key[1], int):
            return self.locate(key, "").place is None and key[:1] != ("rules",)
        table, row = self.cards[key[1]].table, self.changes["cards"][key[1]]
        if key[1] in self.doubtful:
            return True
        if len(key) > 2 and key[2] in row:
            return table.columns.get(str(key[2])) in table.asked
        return bool(table.asked)

    def add_mistake(self, key: Key, text: str) -> None:
        """One in `changes`. A column whose first three cells are all wrong may be the user's own."""
        mistake = self.locate(key, text)
        if len(key) == 3 and isinstance(key[1], int) and text == "is missing":
            table = self.cards[key[1]].table
            if key[2] not in table.columns:
                mistake = Problem(Place(table.grid, table.header_row), f"the cards need a column '{key[2]}'")
            if mistake in self.mistakes:
                return
        if len(key) > 2 and isinstance(key[1], int) and mistake.place and key[2] != "name":
            table, column = self.cards[key[1]].table, mistake.place.column
            first = [Place(table.grid, row, column) for row, cells in table.rows.items() if column in cells][
                :3
            ]
            wrong = {mistake.place, *(each.place for each in self.mistakes)}
            if column and len(first) > 1 and mistake.place == first[-1] and wrong.issuperset(first):
                choice = self.column_choice(table, column, IGNORE, "if the column is one of your own")
                mistake = mistake._replace(choices=[choice])
        self.mistakes.append(mistake)

    def settle(self, source: str) -> None:
        """Refuse the file if anything stands in the way, and else tell what is not used."""
        if self.questions or self.mistakes:
            told = [problem.told() for problem in (*self.questions, *self._mistakes_in_order())]
            # What was left out may explain a missing key, or a deck that is too small.
            is_of_the_deck = any(mistake.place is None for mistake in self.mistakes)
            context = (
                [*self._unused_notes(_KINDS), *self.notes]
                if is_of_the_deck
                else self._unused_notes(["columns"])
            )
            more = printable("".join(f"\n{source}: {line}" for line in context))
            raise InputError(listed_mistakes(source, told) + more)
        for note in (*self._unused_notes(_KINDS), *self.notes):
            warn(f"{source}: {note}")

    def _mistakes_in_order(self) -> list[Problem]:
        order = {grid: index for index, grid in enumerate(self.grids)}

        def position(mistake: Problem) -> tuple[int, int, int]:
            place = mistake.place
            return (order[place.grid], place.row or 0, place.column or 0) if place else (len(order), 0, 0)

        return sorted(self.mistakes, key=position)

    def _unused_notes(self, kinds: Sequence[str]) -> Iterator[str]:
        things: dict[str, dict[str, None]] = {kind: {} for kind in kinds}
        for unused in self.unused:
            grid, row, column = unused.place
            if row and column:
                kind, thing = "cells", f"{unused.where}: {unused.why}"
            elif row:
                kind, thing = "rows", unused.where
            elif column:
                kind, thing = "columns", quoted(unused.text) if unused.text else f"{unused.place} (no header)"
            else:
                kind, thing = "sheets", f"{quoted(grid.name)} ({unused.why})"
            if kind in things and not unused.is_expected:
                things[kind][thing] = None
        return (
            f"{kind} that are not used: {_listed(list(found))}" for kind, found in things.items() if found
        )

    def plain(self) -> dict[str, Any]:
        """As JSON, for a page that shows the user's tables."""
        return {
            "sheets": [self._plain_sheet(grid) for grid in self.grids],
            "questions": [_plain_problem(question) for question in self.questions],
            "mistakes": [_plain_problem(mistake) for mistake in self._mistakes_in_order()],
            "unused": self.plain_unused(),
            "notes": self.notes,
        }

    def plain_unused(self) -> list[dict[str, Any]]:
        return [{"where": each.where, "why": each.why, **_plain_place(each.place)} for each in self.unused]

    def _plain_sheet(self, grid: Grid) -> dict[str, Any]:
        rows = [
            {
                "number": number,
                "key": self.naming.row(grid, number),
                "role": self.roles.get((grid, number), "unused"),
                "cells": {str(column): str(text) for column, text in cells.items()},
            }
            for number, cells in grid.rows.items()
        ]
        return {
            "name": grid.name,
            "hidden": grid.is_hidden,
            "used": any(row["role"] != "unused" for row in rows),
            "tables": [self._plain_table(table) for table in self.tables if table.grid is grid],
            "rows": rows,
        }

    def _plain_table(self, table: Table) -> dict[str, Any]:
        meanings = {column: key for key, column in table.columns.items()} | table.extra_columns
        columns = [
            {
                "number": column,
                "letter": column_letters(column),
                "header": table.header.get(column, ""),
                "key": self.naming.column(table.grid, table.header, column),
                "meaning": None if column in table.asked else meanings.get(column),
                "choices": [*(OPTION_COLUMNS if table.holds == OPTIONS else self.meanings), IGNORE],
            }
            for column in table.by_column()
        ]
        return {"header_row": table.header_row, "holds": table.holds, "columns": columns}


def _listed(things: Sequence[str]) -> str:
    more = len(things) - _MOST_LISTED
    return "; ".join(things[:_MOST_LISTED]) + (f"; and {more:,} more" if more > 0 else "")


def _plain_place(place: Place | None) -> dict[str, Any]:
    if place is None:
        return {"sheet": None, "row": None, "column": None}
    return {"sheet": place.grid.name, "row": place.row, "column": place.column}


def _plain_problem(problem: Problem) -> dict[str, Any]:
    choices = [{"label": label, "answers": dataclasses.asdict(answers)} for label, answers in problem.choices]
    return {"where": problem.where, **_plain_place(problem.place), "text": problem.text, "choices": choices}
