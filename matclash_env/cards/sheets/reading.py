"""A spreadsheet as a config: its rows are the whole card list, and it may also set options."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePath

from matclash_env.cards.sheets.account import AS_TOLD, CARDS, OPTIONS, Account, Problem, Table
from matclash_env.cards.sheets.cards import Cards
from matclash_env.cards.sheets.choosing import WORDS_SHEET, chosen_sheets
from matclash_env.cards.sheets.columns import Columns
from matclash_env.cards.sheets.options import Options
from matclash_env.cards.sheets.other_games import other_game
from matclash_env.cards.sheets.replies import Replies
from matclash_env.cards.sheets.rows import Rows
from matclash_env.cards.sheets.spills import UNDER_NO_NAME
from matclash_env.cards.sheets.tables import find_tables, may_hold_cards
from matclash_env.cards.sheets.terms import Terms
from matclash_env.errors import InputError
from matclash_env.files.answers import IGNORE, IGNORE_SECTION, USE
from matclash_env.files.delimited import DELIMITERS, first_rows, read_delimited
from matclash_env.files.grids import MAX_COLUMNS, Grid, Place
from matclash_env.files.layering import FileContents
from matclash_env.files.reading import decode
from matclash_env.files.spreadsheets import TEXT_SUFFIXES, is_named_as_sheet, is_workbook
from matclash_env.files.workbooks import read_workbook

_STARTS_AS_YAML = re.compile(r"(\s*+(#|//|```)[^\n]*+)*+\s*+(\{|---|\"?\w+\"?:(\s|$)|$)")


def read_sheets(
    file: FileContents, terms: Terms, others: Callable[[], Iterable[Terms]] = tuple
) -> Account | None:
    """None for a text file that is no table, and so may be YAML. `others` are the terms of other games."""
    grids = _grids(file, terms)
    if grids is None:
        return None
    account, replies = Account(grids, terms.keys.names), Replies(file.answers, terms)
    found = {grid: find_tables(grid, terms, replies) for grid in grids}
    every_table = [table for tables in found.values() for table in tables]
    if sum(len(table.by_column()) for table in every_table) > MAX_COLUMNS:
        raise InputError(f"its tables have more than the limit of {MAX_COLUMNS:,} columns in all")
    dropped = {t for t in every_table if t.header_row and replies.row(t.grid, t.header_row) == IGNORE_SECTION}
    _settle_headers([table for table in every_table if table not in dropped], terms, replies)
    account.has_header = any(table.holds == CARDS for table in every_table)
    filled = {
        grid: [table for table in tables if table.holds and table.rows and table not in dropped]
        for grid, tables in found.items()
    }
    chosen = chosen_sheets(filled, account, terms, replies)
    account.tables = [table for grid in chosen for table in filled[grid]]
    if mistake := other_game(account.tables, terms, others, replies):
        account.mistakes.append(mistake)
        account.questions.clear()
        return account
    cards, options = Cards(account, terms), Options(account, terms, replies)
    for grid in chosen:
        rows = Rows(grid, account, terms, replies, cards, options)
        for table in filled[grid]:
            if table.header_row:
                account.roles[grid, table.header_row] = "header"
            if table.holds == CARDS:
                _read_columns(table, account, terms, replies, options)
        for table in dropped.intersection(found[grid]):
            for number in (table.header_row, *table.rows):
                account.leave_row(grid, number, AS_TOLD)
        _read_rows(grid, filled[grid], account, rows, options)
    cards.finish()
    account.mistakes += replies.unmatched(grids, every_table)
    _check_for_cards(account, every_table, [grid for grid in chosen if not filled[grid]], terms)
    _put_in_order(account, every_table)
    return account


def _grids(file: FileContents, terms: Terms) -> list[Grid] | None:
    if is_workbook(file.data):
        return read_workbook(file.data)
    if PurePath(file.name).suffix.lower() not in TEXT_SUFFIXES:
        return None
    text = decode(file.data)

    def fit(delimiter: str) -> tuple[int, int]:
        """The most keys in a row, if several; and then the rows that it splits."""
        rows = first_rows(text, delimiter)
        keys = max((len({terms.key_of(cell) for cell in row} - {None}) for row in rows), default=0)
        return keys if keys > 1 else 0, sum(len(row) - 1 for row in rows[:1]) + sum(len(r) > 1 for r in rows)

    delimiter = max(DELIMITERS, key=fit)
    has_header = any(
        {"name"} < {terms.key_of(c) for c in row} - {None} for row in first_rows(text, delimiter)
    )
    is_a_table = is_named_as_sheet(file.name) or file.answers or (delimiter == "\t" and fit("\t")[1] > 2)
    if has_header or (is_a_table and not _STARTS_AS_YAML.match(text)):
        return [read_delimited(file.data, delimiter)]
    return None


def _settle_headers(tables: list[Table], terms: Terms, replies: Replies) -> None:
    """Take a table with an unknown header for one of cards, and so ask about it, if it may well be one."""
    tables = [table for table in tables if table.rows]
    sure = [table for table in tables if table.holds == CARDS]
    unknown = [table for table in tables if table.holds is None and table.grid.name != WORDS_SHEET]
    for table in unknown:
        if may_hold_cards(table, sure, terms, replies):
            table.holds = CARDS
    # The cards must be somewhere: in each sheet that the user named, and else in the largest table.
    named = {table.grid for table in unknown if replies.sheet(table.grid) == USE}
    open_ones = {table.grid for table in tables if replies.sheet(table.grid) != IGNORE}
    for grids, kinds in (*(({grid}, (CARDS, OPTIONS)) for grid in named), (open_ones, (CARDS,))):
        candidates = [table for table in unknown if table.grid in grids]
        if candidates and not any(table.holds in kinds for table in tables if table.grid in grids):
            max(candidates, key=lambda table: sum(map(len, table.rows.values()))).holds = CARDS


def _read_columns(table: Table, account: Account, terms: Terms, replies: Replies, options: Options) -> None:
    for column in Columns(table, account, terms, replies).option_cells:
        options.read_cell(table.grid, table.header_row, column)
        for number, cells in table.rows.items():
            if column in cells and "name" in table.columns and table.columns["name"] in cells:
                account.mistakes.append(Problem(Place(table.grid, number, column), UNDER_NO_NAME))


def _read_rows(grid: Grid, tables: list[Table], account: Account, rows: Rows, options: Options) -> None:
    """Each filled row of the sheet gets a role."""
    taken = {number for table in tables for number in table.rows}
    strays = [
        number
        for number in reversed(grid.rows)
        if number not in taken and (grid, number) not in account.roles
    ]
    for table in tables:
        if table.holds == OPTIONS:
            options.read_table(table)
        elif "name" not in table.columns:
            account.roles.update({(grid, number): "asked" for number in table.rows})
        else:
            while strays and strays[-1] < table.header_row:
                rows.read_stray(strays.pop(), table)
            rows.read(table)
    for number in reversed(strays):
        rows.read_stray(number, None)


def _check_for_cards(account: Account, tables: list[Table], empty: list[Grid], terms: Terms) -> None:
    others = ", ".join(key for key in terms.keys.names if key != "name")
    no_header = f"has no header: a row with a column 'name', and one or more of {others}"
    if account.cards or account.questions or account.mistakes:
        account.mistakes += [Problem(Place(grid), no_header) for grid in empty if grid.name is not None]
    elif headers := [table for table in tables if table.holds == CARDS]:
        has_rows = any(table.rows for table in headers)
        problem = "no card is left to use" if has_rows else "no cards follow this header"
        account.mistakes.append(
            Problem(None if has_rows else Place(headers[0].grid, headers[0].header_row), problem)
        )
    elif any(grid.rows for grid in account.grids):
        account.mistakes.append(Problem(None, no_header))
    else:
        account.mistakes.append(Problem(None, "is empty, but a spreadsheet must list the cards"))


def _put_in_order(account: Account, tables: list[Table]) -> None:
    order = {grid: index for index, grid in enumerate(account.grids)}
    unused = dict.fromkeys(account.unused)  # Tables under one another may share a column.
    account.unused = sorted(
        unused, key=lambda u: (order[u.place.grid], u.place.row or 0, u.place.column or 0)
    )
    account.tables = [table for table in tables if table.rows]
