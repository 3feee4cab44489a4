"""Finding the tables among a sheet's cells: each starts at a row that is, or may be, a header."""

import itertools
from collections.abc import Sequence

from matclash_env.cards.sheets.account import CARDS, OPTIONS, Table
from matclash_env.cards.sheets.cells import are_numbers, is_figure, is_number
from matclash_env.cards.sheets.replies import Replies
from matclash_env.cards.sheets.terms import Terms, is_a_remark, is_weak
from matclash_env.files.answers import CARD, HEADER, IGNORE, OPTION
from matclash_env.files.grids import Cells, Grid
from matclash_env.files.names import spelling

_OPTION_HEADERS = ("option", "options", "setting", "settings")
_WORDS_OVER_OPTIONS = (*_OPTION_HEADERS, "rule", "rules", "parameter", "key", "value")


def find_tables(grid: Grid, terms: Terms, replies: Replies) -> list[Table]:
    """In order. The rows above the first of them belong to none."""
    rows, beside = _without_options_beside(grid)
    finder = _Finder(grid, terms, replies)
    for (number, cells), (_, below) in itertools.pairwise([*rows.items(), (0, {})]):
        finder.take(number, cells, below)
    return [*finder.tables, *beside]


def _without_options_beside(grid: Grid) -> tuple[dict[int, Cells], list[Table]]:
    """A table of options may stand to the right of the cards."""
    for top, cells in grid.rows.items():
        for left, text in cells.items():
            if _heads_options(text, cells.get(left + 1, "")) and left > min(cells) and left - 1 not in cells:
                rows, right = {}, {}
                for number, row in grid.rows.items():
                    right[number] = {at: text for at, text in row.items() if number >= top and at >= left}
                    rows[number] = {at: text for at, text in row.items() if at not in right[number]}
                table = Table(grid, top, right.pop(top), OPTIONS, {n: row for n, row in right.items() if row})
                return {number: row for number, row in rows.items() if row}, [table]
    return grid.rows, []


def _heads_options(first: str, second: str) -> bool:
    return len(second) < 20 and spelling(second) == "value" and spelling(first[:20]) in _OPTION_HEADERS


def sets_an_option(cells: Cells, terms: Terms) -> bool:
    """Whether a row starts with an option's name and a value, in two cells or in one."""
    first, *rest = cells.values()
    name, _, value = (first, "", rest[0]) if rest else first.partition(":")
    value = value.strip()
    is_a_value = value.startswith(("[", "{")) or len(value.split()) == 1
    return is_a_value and terms.option_named(name) is not None


class _Finder:
    def __init__(self, grid: Grid, terms: Terms, replies: Replies) -> None:
        self.tables: list[Table] = []
        self._grid, self._terms, self._replies = grid, terms, replies
        self._has_cards = any({"name"} < self._keys(cells) for cells in grid.rows.values())

    def take(self, number: int, cells: Cells, below: Cells) -> None:
        said, last = self._replies.row(self._grid, number), self.tables[-1] if self.tables else None
        may_head = said not in (CARD, OPTION, IGNORE)
        if may_head and self._heads_cards(cells, last):
            self.tables.append(Table(self._grid, number, cells, CARDS))
        elif may_head and self._heads_options(number, cells, below, last):
            self.tables.append(Table(self._grid, number, cells, OPTIONS))
        elif said == HEADER:
            self.tables.append(Table(self._grid, number, cells, CARDS))
        elif self._starts_bare_options(cells, last):
            self.tables.append(Table(self._grid, 0, {}, OPTIONS, {number: cells}))
        elif may_head and below and self._may_head(number, cells, below, last):
            self.tables.append(Table(self._grid, number, cells, None))
        elif last:
            last.rows[number] = cells

    def _keys(self, cells: Cells) -> set[str]:
        keys = (self._replies.header(self._grid, text) or self._terms.key_of(text) for text in cells.values())
        return {key for key in keys if key is not None and key != IGNORE}

    def _hinted(self, cells: Cells) -> int:
        return sum(bool(self._terms.key_of(text) or self._terms.hints(text)) for text in cells.values())

    def _follows_a_gap(self, number: int) -> bool:
        return number - 1 not in self._grid.rows

    def _heads_cards(self, cells: Cells, last: Table | None) -> bool:
        keys = self._keys(cells)
        if keys == {"name"} and len(cells) == 1:  # A list of names, with a row for each copy.
            return not (self._has_cards or last or is_weak(next(iter(cells.values()))))
        if not {"name"} < keys:
            return False
        if last is None or last.holds != CARDS or cells == last.header:
            return True
        says_name = any(spelling(text[:20]) == "name" for text in cells.values())
        return _heads_again(cells, keys) or (says_name and not any(map(is_number, cells.values())))

    def _heads_options(self, number: int, cells: Cells, below: Cells, last: Table | None) -> bool:
        texts = list(cells.values())
        if len(texts) < 2 or any(map(is_number, texts)) or self._terms.option_named(texts[0]):
            return False
        if _heads_options(*texts[:2]):
            return True
        if not below or not self._terms.option_named(next(iter(below.values()))):
            return False
        is_worded_so = any(spelling(text[:20]) in _WORDS_OVER_OPTIONS for text in texts)
        is_apart = last is None or (last.holds != OPTIONS and self._follows_a_gap(number))
        return is_worded_so or (is_apart and not self._has_cards and sets_an_option(below, self._terms))

    def _starts_bare_options(self, cells: Cells, last: Table | None) -> bool:
        is_free = not self._has_cards and (last is None or last.holds is None)
        return is_free and len(cells) > 1 and sets_an_option(cells, self._terms)

    def _may_head(self, number: int, cells: Cells, below: Cells, last: Table | None) -> bool:
        """Whether a row of words that we do not know for a header could be one."""
        if len(cells) < 2 or any(map(is_figure, cells.values())):
            return False
        if last is None:
            return True
        if last.holds is None:
            is_still_a_title = len(last.rows) < 5 and len(cells) > len(last.header)
            return is_still_a_title or self._hinted(cells) > max(self._hinted(last.header), 1)
        if _heads_again(cells, self._keys(cells)):
            return True
        # Words in place of the numbers that follow, after an empty row.
        over_numbers = any(is_number(below.get(column, "")) for column in cells)
        return self._follows_a_gap(number) and over_numbers and set(below) <= set(cells)


def _heads_again(cells: Cells, keys: set[str]) -> bool:
    """A card may be `Title` with the timing `turn`, but a header is mostly keys, with no number."""
    return len(keys) >= min(3, max(2, len(cells) / 2)) and not any(map(is_number, cells.values()))


def may_hold_cards(table: Table, sure: Sequence[Table], terms: Terms, replies: Replies) -> bool:
    """Whether a table with an unknown header is enough like one of cards to ask about."""
    if set(replies.columns(table).values()) - {IGNORE}:
        return True
    cells = table.by_column()
    numeric = {
        column for column, texts in cells.items() if are_numbers(texts) or _is_worked_out(table, column)
    }
    if all(column in numeric or all(map(is_figure, texts)) for column, texts in cells.items()):
        return False  # Nothing in it could be a name.
    typed = {column for column in numeric if not _is_worked_out(table, column)}
    for column, header in table.header.items():
        keys = [key] if (key := terms.key_of(header)) else terms.hints(header)
        if column in numeric:
            fits = column in typed and any(key == "count" or terms.is_a_stat(key) for key in keys)
        elif "name" in keys:
            has_stats = any(not is_a_remark(table.header.get(other, "")) for other in typed)
            fits = has_stats and not is_weak(header)
        else:
            fits = any(map(terms.reads_as_ability, cells[column][:5])) or (
                key in ("like", *terms.kind_keys) and any(terms.accepts(key, t) for t in cells[column][:5])
            )
        if fits:
            return True
    shape = [column in typed for column in cells]
    return len(shape) > 2 and any(shape) and any(shape == _shape(other) for other in sure[:10])


def _is_worked_out(table: Table, column: int) -> bool:
    """A column of formulas is a summary of other cells."""
    filled = [number for number, row in table.rows.items() if column in row]
    formulas = all((number, column) in table.grid.formulas for number in filled)
    return formulas and all(is_figure(table.rows[number][column]) for number in filled)


def _shape(table: Table) -> list[bool]:
    return [are_numbers(texts) for texts in table.by_column().values()]
