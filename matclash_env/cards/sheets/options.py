"""The options that a spreadsheet sets: in a table of their own, or in the header of the cards."""

from matclash_env.cards.sheets.account import AS_TOLD, Account, OptionCell, Problem, Table, Unused
from matclash_env.cards.sheets.cells import NOTHING, with_decimal_dot
from matclash_env.cards.sheets.replies import Replies
from matclash_env.cards.sheets.terms import DOTTED, Terms, is_a_remark
from matclash_env.errors import InputError, quoted
from matclash_env.files.answers import IGNORE, IGNORE_SECTION, OPTION
from matclash_env.files.grids import Cells, Grid, Place, Unreadable, column_letters
from matclash_env.files.names import spelling
from matclash_env.files.reading import parse_mapping


class Options:
    def __init__(self, account: Account, terms: Terms, replies: Replies) -> None:
        self._account, self._terms, self._replies = account, terms, replies

    def read_table(self, table: Table) -> None:
        self._find_columns(table)
        account, grid = self._account, table.grid
        name_column, value_column = table.columns["option"], table.columns.get("value")
        for number, cells in table.rows.items():
            # Beside the cards, a row's answer and its role are those of the card.
            is_shared = len(cells) < len(grid.rows[number])
            said = None if is_shared else self._replies.row(grid, number)
            leaving = [] if is_shared else [account.row_choice(grid, number, IGNORE)]
            if said in (IGNORE, IGNORE_SECTION):
                account.leave_row(grid, number, AS_TOLD)
            elif value_column is None or value_column not in cells:
                why = "it gives no option a value"
                if is_shared:
                    account.unused.append(Unused(Place(grid, number, min(cells)), cells[min(cells)], why))
                else:
                    account.leave_row(grid, number, why)
            elif said is None and any(
                (number, column) in grid.struck_out for column in table.columns.values()
            ):
                keeping = [] if is_shared else [account.row_choice(grid, number, OPTION, "to use it")]
                question = "this option is struck out; does it count? Delete it, or take the line off it"
                account.questions.append(Problem(Place(grid, number), question, [*keeping, *leaving]))
                account.roles.setdefault((grid, number), "asked")
            else:
                account.roles.setdefault((grid, number), "option")
                cell = OptionCell(grid, number, value_column, in_header=False)
                if problem := self._set(cells.get(name_column, ""), cells[value_column], cell):
                    account.mistakes.append(Problem(Place(grid, number, value_column), problem, leaving))

    def read_row(self, grid: Grid, number: int, cells: Cells) -> None:
        """One that stands in no table of options."""
        self._account.roles[grid, number] = "option"
        first, *others = cells
        if not others:
            self.read_cell(grid, number, first)
        elif problem := self._set(cells[first], cells[others[0]], OptionCell(grid, number, others[0], False)):
            self._account.mistakes.append(Problem(Place(grid, number, others[0]), problem))

    def read_cell(self, grid: Grid, row: int, column: int) -> None:
        """Such as `rules.draws: 3`."""
        name, _, value = grid.rows[row][column].partition(":")
        if problem := self._set(name, value.strip(), OptionCell(grid, row, column, in_header=True)):
            self._account.mistakes.append(Problem(Place(grid, row, column), problem))

    def _find_columns(self, table: Table) -> None:
        said, cells, account = self._replies.columns(table), table.by_column(), self._account
        # An answer such as `B=count` is for the cards.
        table.columns = {key: column for column, key in said.items() if key in ("option", "value")}
        free = [column for column in cells if said.get(column) not in ("option", "value")]
        if "option" not in table.columns:
            table.columns["option"] = free.pop(0) if free else 0
        headed = [column for column in free if spelling(table.header.get(column, "")[:20]) == "value"]
        free = [c for c in free if said.get(c) != IGNORE and not is_a_remark(table.header.get(c, ""))]
        values = [column for column in free if any(len(text.split()) == 1 for text in cells[column])] or free
        if "value" not in table.columns and (headed or values):
            table.columns["value"] = (headed or values)[0]
            if not headed and len(values) > 1:
                choices = [
                    account.column_choice(table, column, "value", f"if it is column {column_letters(column)}")
                    for column in values[:5]
                ]
                place = Place(table.grid, table.header_row or min(table.rows))
                account.questions.append(Problem(place, "which column has the options' values?", choices))
                table.asked.update(values)
        for column in cells.keys() - table.columns.values() - table.asked:
            place, header = Place(table.grid, None, column), table.header.get(column, "")
            account.unused.append(Unused(place, header, "it holds neither options nor their values"))

    def _set(self, typed: str, text: str, cell: OptionCell) -> str | None:
        """What is wrong, if anything."""
        account, options = self._account, self._terms.options
        if isinstance(text, Unreadable):
            return str(text)
        if not typed:
            return f"{quoted(text)} is the value of no option"
        try:
            name = options.find(typed) or (typed if DOTTED.fullmatch(typed) else options.match(typed))
            value: object = None if NOTHING.fullmatch(text) else with_decimal_dot(text)
            if text.startswith(("[", "{")):
                value = parse_mapping(f"value: {text}".encode(), name)["value"]
        except InputError as error:
            return str(error)
        if earlier := account.options.get(name):
            return f"'{name}' is also set in {Place(earlier.grid, earlier.row, earlier.column)}"
        *sections, last = name.split(".")
        home: object = account.changes
        for section in sections:
            home = home.setdefault(section, {}) if isinstance(home, dict) else None
        if not isinstance(home, dict) or last in home:
            return f"'{name}' is set both whole and in part"
        home[last], account.options[name] = value, cell
        return None
