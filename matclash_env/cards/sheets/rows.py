"""What each row under a header of cards is: a card, something else, or a question."""

from collections.abc import Sequence

from matclash_env.cards.sheets.account import AS_TOLD, Account, Choice, Problem, Table, Total
from matclash_env.cards.sheets.cards import Cards
from matclash_env.cards.sheets.cells import (
    NOTHING,
    ZERO,
    heads_a_sideboard,
    heads_the_deck,
    is_number,
    says_no,
    sounds_like_a_draft,
)
from matclash_env.cards.sheets.options import Options
from matclash_env.cards.sheets.replies import Replies
from matclash_env.cards.sheets.spills import spill_in
from matclash_env.cards.sheets.tables import sets_an_option
from matclash_env.cards.sheets.terms import COUNT_KEYS, INCLUDE, Terms
from matclash_env.cards.sheets.totals import Totals, sums_a_column
from matclash_env.errors import MAX_MISTAKES, quoted
from matclash_env.files.answers import CARD, IGNORE, IGNORE_SECTION, OPTION, row_label
from matclash_env.files.grids import Cells, Grid, Place, Unreadable, column_letters

_IN_A_SIDEBOARD = "it is in a sideboard"


class Rows:
    """Of one sheet."""

    def __init__(
        self, grid: Grid, account: Account, terms: Terms, replies: Replies, cards: Cards, options: Options
    ) -> None:
        self._grid, self._account, self._terms = grid, account, terms
        self._replies, self._cards, self._options = replies, cards, options
        self._totals = Totals()
        self._left_out: str | None = None
        """Why the rows under the last heading are not used."""

    def read(self, table: Table) -> None:
        if self._left_out != _IN_A_SIDEBOARD:
            self._left_out = None
        for number, cells in table.rows.items():
            self._read_row(table, number, cells)

    def read_stray(self, number: int, table: Table | None) -> None:
        """A row that is in no table. `table` is the next one of cards."""
        grid, account, cells = self._grid, self._account, self._grid.rows[number]
        said = self._replies.row(grid, number)
        if said == OPTION:
            self._options.read_row(grid, number, cells)
        elif said == CARD and table:
            self._read_row(table, number, cells)
        elif said == CARD:
            account.mistakes.append(Problem(Place(grid, number), "no header of cards follows this row"))
        elif said:
            account.leave_row(grid, number, AS_TOLD)
        elif (
            number == 1
            and grid.name is None
            and list(cells.values()) in (["sep="], [f"sep={grid.delimiter}"])
        ):
            account.roles[grid, number] = "header"  # It tells Excel the separator.
        elif sets_an_option(cells, self._terms):
            self._ask(number, "does this row set an option?", [self._choice(number, OPTION, "if so")])
        elif table and self._fits(table, cells):
            question = "this row stands above the header; is it a card?"
            self._ask(number, question, [self._choice(number, CARD, "if so")])
        else:
            account.leave_row(grid, number, "it stands above the header" if table else "it is in no table")

    def _fits(self, table: Table, cells: Cells) -> bool:
        used = _used(table, cells)
        has_figures = any(is_number(text) or key == "like" for key, text in used.items())
        fitting = [key for key, text in used.items() if self._terms.accepts(key, text)]
        return "name" in used and has_figures and len(fitting) >= min(3, max(len(table.columns), 2))

    def _read_row(self, table: Table, number: int, cells: Cells) -> None:
        grid, account = self._grid, self._account
        said, used = self._replies.row(grid, number), _used(table, cells)
        heading = None if said == CARD else self._heading(table, number, cells)
        if heading is not None:
            self._enter_section(heading)
        if said == IGNORE_SECTION:
            self._left_out = AS_TOLD
        if said == OPTION:
            self._options.read_row(grid, number, cells)
        elif said == CARD:
            self._add(table, number, used, is_confirmed=True)
        elif said or (self._left_out and heading is None):
            account.leave_row(grid, number, AS_TOLD if said else self._left_out or "")
            if "name" in used and heading is None:
                self._totals.add(number, used)
        elif heading is not None:
            self._read_heading(table, number, heading)
        elif why := self._why_no_card(table, number, cells, used):
            account.leave_row(grid, number, why)
        elif not _is_included(table, cells):
            account.leave_row(
                grid, number, f"its cell under {quoted(table.header.get(table.columns[INCLUDE]))} says so"
            )
        elif not self._asks(table, number, cells, used):
            self._add(table, number, used, is_confirmed=False)

    def _heading(self, table: Table, number: int, cells: Cells) -> str | None:
        """The text of a row that has one cell of words, unless that is a card's name or ability."""
        own = {at: text for at, text in cells.items() if (number, at) not in self._grid.from_above}
        if len(own) != 1 or (number, table.columns.get("name")) in self._grid.from_above:
            return None
        [(column, text)] = own.items()
        if heads_a_sideboard(text) or heads_the_deck(text):
            return text
        if is_number(text) or isinstance(text, Unreadable) or ZERO.fullmatch(text):
            return None
        if column == table.columns.get("name"):
            return None if self._terms.standard.find(text[:80]) or len(table.columns) == 1 else text
        is_an_ability = column == table.columns.get("ability") and column > min(table.header)
        return None if is_an_ability else text

    def _enter_section(self, heading: str) -> None:
        if heads_a_sideboard(heading):
            self._left_out = _IN_A_SIDEBOARD
        elif self._left_out != _IN_A_SIDEBOARD or heads_the_deck(heading):
            self._left_out = None

    def _read_heading(self, table: Table, number: int, heading: str) -> None:
        is_short = len(heading.split()) <= 4
        if sets_an_option({0: heading}, self._terms):
            self._ask(number, "does this row set an option?", [self._choice(number, OPTION, "if so")])
        elif is_short and sounds_like_a_draft(heading) and number < table.last_row and not self._left_out:
            choices = [
                self._choice(number, IGNORE, "if so"),
                self._choice(number, IGNORE_SECTION, "to leave them out"),
            ]
            self._ask(number, "are the cards under this heading in the game?", choices, can_ignore=False)
        else:
            self._account.leave_row(self._grid, number, "it is taken for a heading or a remark")

    def _why_no_card(self, table: Table, number: int, cells: Cells, used: dict[str, str]) -> str | None:
        own = [key for key in used if (number, table.columns[key]) not in self._grid.from_above]
        if not own:
            return "it has nothing under a key"
        is_nameless = "name" not in used or NOTHING.fullmatch(used["name"])
        if is_nameless and all(ZERO.fullmatch(used[key]) or NOTHING.fullmatch(used[key]) for key in own):
            return "it holds only zeros and blanks"
        if not self._is_total(table, number, cells, used):
            return None
        for key, text in used.items():
            if summed := self._totals.summed_rows(key, text):
                self._account.totals.append(Total(self._grid, number, table.columns[key], summed))
        return "it is a total"

    def _is_total(self, table: Table, number: int, cells: Cells, used: dict[str, str]) -> bool | None:
        formulas = [
            (self._grid.formulas.get((number, column), ""), column) for column in table.columns.values()
        ]
        sums = any(sums_a_column(formula, column_letters(column)) for formula, column in formulas if formula)
        is_a_footer = number - 1 not in self._grid.rows and number + 1 not in self._grid.rows
        return self._totals.is_total(used, cells, sums_its_column=sums, is_a_footer=is_a_footer)

    def _asks(self, table: Table, number: int, cells: Cells, used: dict[str, str]) -> bool:
        """Whether the row needs an answer before it can be a card."""
        as_card = [self._choice(number, CARD, "if it is a card")]
        is_standard = self._terms.standard.find(used.get("name", "")[:80]) is not None
        unread = table.asked.difference(table.columns.values())
        is_bare = used.keys() <= {"name", *COUNT_KEYS} and unread.isdisjoint(cells)
        if any((number, column) in self._grid.struck_out for column in table.used_columns()):
            keeping = self._choice(number, CARD, "to read it, struck text and all")
            self._ask(number, "it is struck out, wholly or in part; is it in the game?", [keeping])
        elif "name" not in used:
            return False
        elif not is_standard and len(used) <= 2 and sets_an_option(cells, self._terms):
            self._ask(
                number,
                "is this an option or a card?",
                [self._choice(number, OPTION, "if an option"), *as_card],
            )
        elif is_standard and len(cells) == 1 and "count" in table.columns:
            self._ask(number, "is this one copy of the standard card, or a heading?", as_card)
        elif self._is_total(table, number, cells, used) is None:
            self._ask(number, "is this a card, or a total?", as_card)
        elif is_bare and not is_standard and table.columns["name"] not in table.asked:
            may_hint = len(self._account.questions) < MAX_MISTAKES
            hint = self._terms.standard.hint(used["name"], with_choices=False) if may_hint else ""
            question = (
                f"is this a card? The row does not say what it does, and no standard card has its name{hint}"
            )
            self._ask(number, question, as_card)
        else:
            return False
        if "name" in used:
            self._cards.add(table, number, used, is_doubtful=True)
            if not is_bare:
                self._totals.add(number, used)
        self._account.roles[self._grid, number] = "asked"
        return True

    def _add(self, table: Table, number: int, used: dict[str, str], *, is_confirmed: bool) -> None:
        grid, mistakes = self._grid, self._account.mistakes
        self._account.roles[grid, number] = "card"
        before = len(mistakes)
        for key, text in list(used.items()):
            if isinstance(text, Unreadable):
                mistakes.append(Problem(Place(grid, number, table.columns[key]), str(text), about=key))
                del used[key]
        if "name" not in used:
            if len(mistakes) == before:
                place = Place(grid, number, table.columns["name"])
                mistakes.append(Problem(place, "this card has no name", [self._choice(number, IGNORE)]))
            return
        if grid.name is None and not is_confirmed and (spill := spill_in(table, number, self._terms)):
            mistakes.append(spill._replace(choices=[self._choice(number, CARD, "if it is right as it is")]))
        if number in grid.hidden_rows:
            self._account.note("hidden rows, which are read like the others", str(Place(grid, number)))
        self._totals.add(number, used)
        self._cards.add(table, number, used, is_doubtful=len(mistakes) > before)

    def _choice(self, number: int, meaning: str, label: str = "to leave it out") -> Choice:
        return self._account.row_choice(self._grid, number, meaning, label)

    def _ask(self, number: int, question: str, choices: Sequence[Choice], can_ignore: bool = True) -> None:
        account, grid = self._account, self._grid
        choices = [*choices, self._choice(number, IGNORE)] if can_ignore else choices
        label = row_label(grid, number)
        account.questions.append(
            Problem(Place(grid, number), question, choices, quoted(label) if label else "")
        )
        account.roles[grid, number] = "asked"


def _is_included(table: Table, cells: Cells) -> bool:
    """Where no cell of the column says no, a blank one does, as in a column of ticks."""
    column = table.columns.get(INCLUDE)
    if column is None:
        return True
    if column in cells:
        return not (says_no(cells[column]) or NOTHING.fullmatch(cells[column]))
    texts = [row[column] for row in table.rows.values() if column in row]
    return not texts or any(map(says_no, texts))


def _used(table: Table, cells: Cells) -> dict[str, str]:
    """A row's cells by key. Each further column of a key adds a line."""
    used = {key: cells[column] for key, column in table.columns.items() if column in cells and key != INCLUDE}
    for column, key in table.extra_columns.items():
        texts = [text for text in (used.get(key), cells.get(column)) if text]
        filled = [text for text in texts if not NOTHING.fullmatch(text) and text.casefold() != "none"]
        if texts:
            unreadable = [text for text in texts if isinstance(text, Unreadable)]
            used[key] = unreadable[0] if unreadable else "\n".join(filled or texts[:1])
    return used
