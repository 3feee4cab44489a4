"""What each column of a table of cards means."""

import re

from matclash_env.cards.sheets.account import AS_TOLD, Account, Choice, Problem, Table, Unused
from matclash_env.cards.sheets.cells import NOTHING, ZERO, are_numbers, is_figure, says_no, whole_in
from matclash_env.cards.sheets.replies import Replies
from matclash_env.cards.sheets.terms import (
    COUNT_KEYS,
    DECK_KEYS,
    DOTTED,
    INCLUDE,
    Terms,
    counts_from_zero,
    is_a_remark,
    is_weak,
)
from matclash_env.errors import MAX_MISTAKES, quoted
from matclash_env.files.answers import IGNORE, IGNORE_SECTION, Answers
from matclash_env.files.grids import Place, column_letters
from matclash_env.files.names import nearest

_SAMPLE = 30
"""The cells of a column that it is judged by."""
_LIKE_AN_ABILITY = re.compile(r"(?i)(on|when|whenever|always|at (the )?(end|start)|once|if)\b.*[:,].*\d")


class Columns:
    """Fills in a table's `columns`. `option_cells` are the headers such as `rules.draws: 3`."""

    def __init__(self, table: Table, account: Account, terms: Terms, replies: Replies) -> None:
        self._table, self._account, self._terms = table, account, terms
        self._cells = table.by_column()
        self._said = replies.columns(table)
        self.option_cells: list[int] = []
        self._assign()
        self._is_in_doubt = "name" not in table.columns or len(table.columns) == 1
        if "name" not in table.columns:
            self._ask_for_names()
        elif self._is_on_its_side():
            problem = "its keys run down this column; give each card a row, as pasting it transposed does"
            self._refuse(table.columns.pop("name"), problem)
            return
        self._check_decks()
        for column in self._open():
            self._judge(column)
        for column, meaning in self._said.items():
            if meaning == IGNORE:
                self._leave(column, AS_TOLD)

    def _is_on_its_side(self) -> bool:
        names = self._cells[self._table.columns["name"]][:_SAMPLE]
        keys = {self._terms.key_of(name) for name in names} - {None}
        return len(self._table.columns) == 1 and 2 * len(keys) > max(len(names), 2)

    def _header(self, column: int) -> str:
        return self._table.header.get(column, "")

    def _open(self) -> list[int]:
        table = self._table
        taken = {*table.columns.values(), *table.extra_columns, *table.asked, *self.option_cells, *self._said}
        return [column for column in self._cells if column not in taken]

    def _assign(self) -> None:
        """Answers come first, and weak headers last."""
        table, terms = self._table, self._terms
        for column, key in self._said.items():
            if key == IGNORE:
                continue
            if key not in terms.keys.names:
                self._refuse(column, f"cards have no '{key}'{terms.keys.hint(key)}")
            elif key not in table.columns:
                table.columns[key] = column
            elif self._adds_up(key):
                table.extra_columns[column] = key
            else:
                self._refuse(column, f"your answers give '{key}' to {self._named(table.columns[key])} too")
        from_zero = any(map(counts_from_zero, table.header.values()))
        for column in sorted(self._open(), key=lambda column: is_weak(self._header(column))):
            header = self._header(column)
            name, colon, value = header.partition(":")
            if colon and value.strip() and (terms.options.find(name) or DOTTED.fullmatch(name)):
                self.option_cells.append(column)
            elif meaning := terms.key_of(header):
                is_second = from_zero and meaning == "deck_1" and not counts_from_zero(header)
                self._claim(column, "deck_2" if is_second else meaning)

    def _claim(self, column: int, key: str) -> None:
        table = self._table
        rival = table.columns.setdefault(key, column)
        if not self._cells[rival] and self._cells[column] and rival not in self._said:
            rival = table.columns[key] = column
        if rival == column and (table.header_row, column) in table.grid.struck_out:
            self._ask(column, "its header is struck out; does the column count?", [key])
        elif rival == column or not self._cells[column]:
            return
        elif self._adds_up(key):
            if self._said.get(rival) == key or is_weak(self._header(column)) == is_weak(self._header(rival)):
                self._ask(column, f"does it add to '{key}', which is {self._named(rival)}?", [key])
        elif rival not in self._said and is_weak(self._header(column)) == is_weak(self._header(rival)):
            choices = [
                self._account.column_choice(table, other, IGNORE, f"to use column {column_letters(one)}")
                for one, other in ((rival, column), (column, rival))
            ]
            self._pose(column, f"it and {self._named(rival)} both mean '{key}'; which counts?", choices)

    def _adds_up(self, key: str) -> bool:
        return key == "ability" or self._terms.is_a_list(key)

    def _ask_for_names(self) -> None:
        table, account = self._table, self._account

        def unlikeliness(column: int) -> tuple[bool, bool]:
            return "name" not in self._terms.hints(self._header(column)), is_a_remark(self._header(column))

        worded = [column for column in self._open() if not all(map(is_figure, self._cells[column]))]
        worded.sort(key=unlikeliness)
        worded = [column for column in worded if not unlikeliness(column)[0]] or worded
        choices = [
            account.column_choice(table, column, "name", f"if it is {self._named(column)}")
            for column in worded[:3]
        ]
        question = "if this is a table of cards, which column has their names?"
        if not choices:
            question = "this may be a table of cards, but no column has their names; add one"
        account.questions.append(
            Problem(Place(table.grid, table.header_row), question, [*choices, self._dropping()])
        )
        if worded:
            table.columns["name"] = worded[0]
            table.asked.add(worded[0])

    def _dropping(self) -> Choice:
        table, account = self._table, self._account
        if table.grid.name is None or sum(other.grid is table.grid for other in account.tables) > 1:
            return account.row_choice(table.grid, table.header_row, IGNORE_SECTION, "to leave the table out")
        return Choice("to leave the sheet out", Answers(sheets={table.grid.name: IGNORE}))

    def _check_decks(self) -> None:
        columns = self._table.columns
        given = [key for key in DECK_KEYS if key in columns]
        if given in (["deck_1"], ["deck_2"]):
            column = columns[given[0]]
            others = [other for other in self._open() if are_numbers(self._cells[other])]
            if column in self._said and not others:
                self._refuse(column, "the other player's deck needs a column too")
            elif column not in self._said:
                del columns[given[0]]
                keys = ["both_decks", *(["count"] if "count" not in columns else []), given[0]]
                self._ask(column, "the other player's deck has no column; what does this one count?", keys)

    def _judge(self, column: int) -> None:
        """Ask about a column that could well be a key that the table lacks."""
        cells = [text for text in self._cells[column][:_SAMPLE] if not NOTHING.fullmatch(text)]
        is_judged = cells and len(self._account.questions) <= MAX_MISTAKES
        keys = self._by_header(column, cells) or self._by_cells(column, cells) if is_judged else []
        if keys:
            self._ask(column, f"what does it hold? Its first cell is {quoted(cells[0])}", keys[:4])
        elif not self._header(column):
            self._leave(column, "it has no header")
        elif (key := self._terms.key_of(self._header(column))) in self._table.columns:
            self._leave(column, f"'{key}' is {self._named(self._table.columns[key])}")
        else:
            self._leave(column, "its header is no key of a card")

    def _lacks(self, key: str) -> bool:
        """A key that is only assumed for a column in question may yet be another column's."""
        column = self._table.columns.get(key)
        return column is None or (column in self._table.asked and key != "name")

    def _by_header(self, column: int, cells: list[str]) -> list[str]:
        header, terms = self._header(column), self._terms
        near = None if is_a_remark(header) else nearest(header, filter(self._lacks, terms.keys.names))
        keys = dict.fromkeys([*terms.hints(header), *([near] if near else [])])
        if terms.has_decks and "deck" in header.casefold():
            decks = [at for at, text in self._table.header.items() if "deck" in text.casefold()]
            likeliest = [DECK_KEYS[decks.index(column)]] if len(decks) == 2 else []
            keys = dict.fromkeys([*likeliest, *keys, *DECK_KEYS])
        if _is_a_running_number(cells) or not all(map(self._lacks, COUNT_KEYS)):
            keys.pop("count", None)
        if not self._lacks("ability") and not _are_abilities(cells, terms):
            keys.pop("ability", None)
        wanted = [key for key in keys if self._lacks(key) or key == "ability"]
        return [key for key in wanted if self._fits(key, cells)]

    def _fits(self, key: str, cells: list[str]) -> bool:
        if key == INCLUDE:
            return not are_numbers(cells) and any(map(says_no, cells))
        if key in COUNT_KEYS:
            return any(whole_in(text) is not None for text in cells)
        if self._adds_up(key):
            return not are_numbers(cells)
        return any(self._terms.accepts(key, text) for text in cells)

    def _by_cells(self, column: int, cells: list[str]) -> list[str]:
        terms, is_remark = self._terms, is_a_remark(self._header(column))
        if are_numbers(cells):
            if is_remark or _is_a_running_number(cells) or whole_in(cells[0]) is None:
                return []
            stats = [key for key in terms.keys.names if terms.is_a_stat(key)]
            keys = ["count"] if all(map(self._lacks, COUNT_KEYS)) else []
            if ("deck_1" in self._table.columns) != ("deck_2" in self._table.columns):
                keys += filter(self._lacks, DECK_KEYS[:2])
            return keys + (stats if all(map(self._lacks, stats)) else [])
        if is_remark:
            return []
        if self._lacks("ability") and _are_abilities(cells, terms):
            return ["ability"]
        lacking = filter(self._lacks, ("like", *filter(terms.is_a_choice, terms.keys.names)))
        return [key for key in lacking if 2 * sum(terms.accepts(key, text) for text in cells) > len(cells)]

    def _ask(self, column: int, question: str, keys: list[str]) -> None:
        table = self._table
        choices = [self._account.column_choice(table, column, key) for key in (*keys, IGNORE)]
        if (
            self._is_in_doubt
            and len(self._account.tables) > 1
            and table.columns.get("name") not in table.asked
        ):
            choices.append(self._dropping())
        self._pose(column, question, choices)
        free = [key for key in keys if key not in table.columns and key != INCLUDE]
        if free and column not in table.columns.values():
            table.columns[free[0]] = column

    def _pose(self, column: int, question: str, choices: list[Choice]) -> None:
        about = quoted(self._header(column)) if self._header(column) else ""
        self._account.questions.append(Problem(self._place(column), question, choices, about))
        self._table.asked.add(column)

    def _refuse(self, column: int, problem: str) -> None:
        self._account.mistakes.append(Problem(self._place(column), problem))
        self._table.asked.add(column)

    def _place(self, column: int) -> Place:
        return Place(self._table.grid, self._table.header_row, column)

    def _named(self, column: int) -> str:
        header = self._header(column)
        return f"column {column_letters(column)}" + (f" ({quoted(header)})" if header else "")

    def _leave(self, column: int, why: str) -> None:
        unused = Unused(Place(self._table.grid, None, column), self._header(column), why, why == AS_TOLD)
        self._account.unused.append(unused)


def _are_abilities(cells: list[str], terms: Terms) -> bool:
    texts = [text[:500] for text in cells if not ZERO.fullmatch(text)]
    return any(map(terms.reads_as_ability, texts)) or 2 * sum(
        bool(_LIKE_AN_ABILITY.match(text)) for text in texts
    ) > len(texts)


def _is_a_running_number(cells: list[str]) -> bool:
    """As cards are numbered: each number is higher than the last."""
    numbers = [number for text in cells if (number := whole_in(text)) is not None]
    return len(numbers) >= 5 and numbers == sorted(set(numbers))
