"""Edits of a config as the cells of the user's spreadsheet that must change."""

import itertools
from collections.abc import Mapping
from typing import Any

from matclash_env.cards.sheet_writing import card_cell, option_cell
from matclash_env.cards.sheets.account import OPTIONS, Account, Table
from matclash_env.cards.sheets.cards import PROSE
from matclash_env.cards.sheets.terms import COUNT_KEYS, INCLUDE
from matclash_env.core.game import Game
from matclash_env.editing.references import Renaming
from matclash_env.editing.values import card_groups, card_rows, counts_by_option, rows_named, share_of
from matclash_env.files.grids import Grid, Place, Value
from matclash_env.files.schema import Key
from matclash_env.files.walking import options_of


def sheet_cells(account: Account, edits: Mapping[Key, Any], wanted: Game) -> dict[Place, Value]:
    editor = _Editor(account, wanted)
    for key, value in edits.items():
        if key[0] == "cards":
            editor.set_on_card(str(key[1]), str(key[2]), value)
        elif key[0] == "deck":
            editor.set_count(str(key[1]), "count", value)
        elif key[0] == "decks" and "decks" not in account.options:
            editor.set_count(str(key[2]), f"deck_{int(key[1]) + 1}", value)
        else:
            editor.set_option(key)
    editor.keep_totals_true()
    return editor.cells


def cells_for_new_card(account: Account, game: Game, name: str, like: str) -> dict[Place, Value]:
    editor = _Editor(account, game)
    editor.add_card(name, like)
    return editor.cells


def cells_for_name(account: Account, game: Game, renaming: Renaming, wanted: Game) -> dict[Place, Value]:
    editor = _Editor(account, game)
    editor.rename(renaming)
    if "decks" in account.options and wanted.full_config()["decks"]:
        return editor.cells | sheet_cells(account, {("decks",): None}, wanted)
    return editor.cells


class _Editor:
    def __init__(self, account: Account, wanted: Game) -> None:
        self.cells: dict[Place, Value] = {}
        self._account, self._wanted = account, wanted
        self._rows, self._groups = card_rows(wanted), card_groups(wanted)
        self._options, self._options_set = options_of(wanted.full_config()), set[str]()

    def _cards(self, name: str) -> list[tuple[Table, list[int]]]:
        found = rows_named(self._wanted, self._account.changes["cards"], name)
        return [self._account.cards[index] for index in found]

    def set_on_card(self, name: str, key: str, value: Any) -> None:
        assert self._wanted.card_list is not None
        card = self._rows[self._groups[name][0]]
        cell = value if isinstance(value, bool) else card_cell(self._wanted.card_list, card, key)
        for table, rows in self._cards(name):
            further = [column for column, meaning in table.extra_columns.items() if meaning == key]
            for row in rows:
                self.cells[Place(table.grid, row, self._column(table, key))] = cell
                self.cells |= {Place(table.grid, row, c): None for c in further if c in table.rows[row]}

    def add_card(self, name: str, like: str) -> None:
        """In the first free row below the cards of its origin's table. No row moves, so no formula does."""
        origins = self._cards(like)
        table, [origin, *_] = origins[0]
        last = max(max(card.rows) for card in self._account.cards if card.table is table)
        row = next(row for row in itertools.count(last + 1) if row not in table.grid.rows)
        # The user's columns are filled as for any card, unless several cards share the origin's name.
        copied = [key for key in table.columns if key not in (*PROSE, *COUNT_KEYS)] if not origins[1:] else []
        cells: dict[str, Value] = {key: _typed(table.rows[origin].get(table.columns[key])) for key in copied}
        cells |= {"name": name, "like": like} | dict.fromkeys(table.columns.keys() & {INCLUDE}, "yes")
        if "count" not in table.columns and not counts_by_option(self._wanted):
            self._spell_out_counts(table)
        cells |= {key: 0 for key in table.columns if key in COUNT_KEYS}
        for key, cell in cells.items():
            if cell is not None:
                self.cells[Place(table.grid, row, self._column(table, key))] = cell
        if table.grid.name is None:  # Some programs want a text file's rows equally long.
            self.cells.setdefault(Place(table.grid, row, max(table.header)), None)

    def rename(self, renaming: Renaming) -> None:
        for (table, rows), read in zip(self._account.cards, self._account.changes["cards"], strict=True):
            is_it = renaming.is_old(read["name"])
            keys = {column: key for key, column in table.columns.items()} | table.extra_columns
            for row in rows:
                typed = {column: text for column, text in table.rows[row].items() if column in keys}
                for column, text in typed.items():
                    if is_it and keys[column] in ("name", "label"):
                        self.cells[Place(table.grid, row, column)] = (
                            renaming.new if keys[column] == "name" else None
                        )
                    elif (new := renaming.value(keys[column], text)) != text and not (
                        is_it and keys[column] == "like"
                    ):
                        self.cells[Place(table.grid, row, column)] = new
                # Its standard name has said what it does.
                if is_it and read.get("like") and table.columns.get("like") not in typed:
                    self.cells[Place(table.grid, row, self._column(table, "like"))] = read["like"]

    def set_count(self, name: str, key: str, total: int) -> None:
        cards = self._cards(name)
        for at, (table, rows) in enumerate(cards):
            if key == "count" and key not in table.columns:
                self._spell_out_counts(table)
            count = share_of(total, len(cards), at)
            for copy, row in enumerate(rows):
                self.cells[Place(table.grid, row, self._column(table, key))] = share_of(
                    count, len(rows), copy
                )

    def _spell_out_counts(self, table: Table) -> None:
        column = self._column(table, "count")
        for card in self._account.cards:
            if card.table is table:
                self.cells |= {Place(table.grid, row, column): 1 for row in card.rows}

    def set_option(self, key: Key) -> None:
        path = ".".join(map(str, key))
        [name] = [name for name in self._options if f"{path}.".startswith(f"{name}.")]
        if name in self._options_set:
            return
        self._options_set.add(name)
        value, typed = self._options[name], self._account.options.get(name)
        cell = value if isinstance(value, bool) else option_cell(value)
        in_header = f"{name}: {option_cell(value)}"
        if typed is not None:
            self.cells[Place(typed.grid, typed.row, typed.column)] = in_header if typed.in_header else cell
        elif not self._add_option_row(name, cell):
            self._new_column(self._account.cards[0].table, in_header)

    def _add_option_row(self, name: str, cell: Value) -> bool:
        """Where a table of options has room below it."""
        for table in self._account.tables:
            if table.holds == OPTIONS and table.last_row == max(table.grid.rows):
                row = 1 + max(table.last_row, *(place.row or 0 for place in self._places(table.grid)), 0)
                self.cells[Place(table.grid, row, table.columns["option"])] = name
                self.cells[Place(table.grid, row, table.columns["value"])] = cell
                return True
        return False

    def keep_totals_true(self) -> None:
        """A total that was typed as a number would else turn into a row that the reader must ask about."""
        for grid, row, column, summed in self._account.totals:
            counts = {
                at: self.cells[Place(grid, at, column)]
                for at in summed
                if Place(grid, at, column) in self.cells
            }
            if counts and (row, column) not in grid.formulas:
                change = sum(
                    _number(count) - _number(grid.rows[at].get(column)) for at, count in counts.items()
                )
                self.cells[Place(grid, row, column)] = round(_number(grid.rows[row][column]) + change)

    def _column(self, table: Table, key: str) -> int:
        if key not in table.columns:
            table.columns[key] = self._new_column(table, key)
        return table.columns[key]

    def _new_column(self, table: Table, header: str) -> int:
        """To the right of all that the sheet holds."""
        grid = table.grid
        taken = [max(cells) for cells in grid.rows.values()] + [right for *_, right in grid.merged]
        column = 1 + max(*taken, *(place.column or 0 for place in self._places(grid)), 0)
        self.cells[Place(grid, table.header_row, column)] = header
        return column

    def _places(self, grid: Grid) -> list[Place]:
        return [place for place in self.cells if place.grid is grid]


def _number(cell: object) -> float:
    return float(str(cell or 0).replace(",", "."))


def _typed(text: str | None) -> Value:
    """A cell as it was read, with a whole number as a number again."""
    return int(text) if text and text.isascii() and text.isdecimal() else text
