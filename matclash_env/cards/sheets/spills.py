"""In a text file, a cell whose separator is not in quotes runs on into the next one."""

from matclash_env.cards.sheets.account import Problem, Table
from matclash_env.cards.sheets.terms import Terms
from matclash_env.errors import quoted
from matclash_env.files.grids import Place

UNDER_NO_NAME = "this cell is under no column's name; put a cell that holds the separator in double quotes"


def spill_in(table: Table, number: int, terms: Terms) -> Problem | None:
    grid, cells = table.grid, table.grid.rows[number]
    for key, column in table.columns.items():
        if column in cells and column + 1 in cells and _runs_on(table, number, key, terms):
            whole = f"{cells[column]}{grid.delimiter} {cells[column + 1]}"
            problem = (
                f"{quoted(cells[column + 1])} seems to go on from the cell before it; "
                f'if so, put the whole in double quotes: "{whole:.200}"'
            )
            return Problem(Place(grid, number, column + 1), problem, about=key)
    if grid.widths[number] > grid.widths[table.header_row] and max(cells) > max(table.used_columns()):
        return Problem(Place(grid, number, max(cells)), UNDER_NO_NAME)
    return None


def _runs_on(table: Table, number: int, key: str, terms: Terms) -> bool:
    grid, column = table.grid, table.columns[key]
    if grid.delimiter not in ",;" or column + 1 in table.extra_columns:
        return False
    if key != "ability" and not terms.is_a_list(key):
        return False
    # People type a space after a comma in a sentence, and seldom between cells.
    spaced = [at for at in grid.rows[number] if (number, at) in grid.after_space and at > 1]
    if spaced[:1] == [column + 1] and (table.header_row, column + 1) not in grid.after_space:
        return True
    parts = [grid.rows[number].get(at, "")[:500] for at in range(column, column + 3)]
    wholes = (f"{grid.delimiter} ".join(parts[:end]) for end in (2, 3) if parts[end - 1])
    return key == "ability" and any(map(terms.reads_as_ability, wholes))
