"""A spreadsheet as a config: its rows are the whole card list, and it may also set options."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from matclash_env.cards.card_list import CardList, Row
from matclash_env.cards.sheet_tables import Cells, Table, header_key, no_header
from matclash_env.errors import InputError, quoted, warn
from matclash_env.files.names import Names, nearest, spelling
from matclash_env.files.reading import parse_mapping
from matclash_env.files.schema import Key, key_text
from matclash_env.files.spreadsheets import Unreadable, column_letters

NOTHING = re.compile(r"(?i)[-\u2010-\u2015\u2212]{1,3}|n/a")
_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d{1,15})?%?")
_ZERO = re.compile(r"(?i)0([.,]0+)?|false|no|n")
_PROSE = ("label", "commentary", "stop_commentary")
_TICKS = ("x", "X", "\u2713", "\u2714", "\u2611")
_TOTAL = re.compile(r"(?i)\b((sub ?)?totals?|sum|summe|gesamt|average)\b")
# These often head other columns, such as a card's number, so they give way to a surer header.
_WEAK_HEADERS = ("card", "title", "amount", "effect", "effects", "keywords", "traits")
_SPILLED = "this cell is under no column's name; put a cell that holds the separator in double quotes"
_LACKING = "a sheet replaces the standard cards whole, so they lose what it has no column for"
_MOST_LISTED = 12


def flattened(settings: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """A config's options under names such as `rules.draws`. Its cards and their counts are left out."""
    flat: dict[str, Any] = {}
    for key, value in settings.items():
        if prefix or key not in ("cards", "deck"):
            is_section = isinstance(value, Mapping) and value
            flat |= flattened(value, f"{prefix}{key}.") if is_section else {f"{prefix}{key}": value}
    return flat


class Sheet:
    """`changes` is the config that the tables state, and `place` says where a part of it stands."""

    def __init__(
        self, tables: list[Table], cards: CardList, defaults: Mapping[str, Any], source: str
    ) -> None:
        self.changes: dict[str, Any] = {"cards": []}
        self._cards = cards
        self._standard = {spelling(card["name"]): card for card in defaults["cards"]}
        self._keys_by_type: dict[object, set[str]] = {}
        for card in defaults["cards"]:
            self._keys_by_type.setdefault(card.get("type"), set()).update(card)
        options = ["format", *flattened(defaults)]
        self._options = Names("option", options, {name.rpartition(".")[2]: name for name in options})
        self.option_cells: dict[str, tuple[Table, int, int]] = {}
        """The table, row and column in which each option is set."""
        self.card_places: list[tuple[Table, int, dict[str, int]]] = []
        """Each card's table and row, and the column of each key."""
        self._notes: dict[str, dict[str, None]] = {}
        card_tables = self._chosen([table for table in tables if not table.holds_options])
        for table in card_tables:
            self._read_cards(table)
        for table in tables:
            if table.holds_options:
                self._read_options(table)
        self._refuse_two_versions()
        for note, things in self._notes.items():
            listed = [*things][:_MOST_LISTED] + ["..."] * (len(things) > _MOST_LISTED)
            warn(f"{source}: {note}: {'; '.join(listed)}")

    def place(self, key: Key) -> str:
        if len(key) < 2 or key[0] != "cards" or not isinstance(key[1], int):
            name = key_text(key)
            found = [option for option in self.option_cells if re.match(rf"{re.escape(option)}\b", name)]
            return f"{self._option_place(found[0])} ({name})" if found else name
        table, number, columns = self.card_places[key[1]]
        name = quoted(self.changes["cards"][key[1]]["name"])
        if len(key) == 2:
            return f"{table.grid.place(number)} (card {name})"
        return f"{table.grid.place(number, columns.get(str(key[2])))} ({key[2]} of {name})"

    def _option_place(self, name: str) -> str:
        table, row, column = self.option_cells[name]
        return table.grid.place(row, column)

    def _note(self, note: str, thing: str) -> None:
        self._notes.setdefault(note, {})[thing] = None

    def _chosen(self, tables: list[Table]) -> list[Table]:
        """The sheet called Cards if there is one, and else all that show cards."""
        if not tables:
            raise no_header(self._cards.keys)
        filled = [table for table in tables if table.rows]
        if not filled:
            raise InputError(f"{tables[0].grid.place(tables[0].header_row)}: no cards follow this header")
        shown = [table for table in filled if not table.grid.is_hidden] or filled
        chosen = [table for table in shown if spelling(table.grid.name) == "cards"] or shown
        names = dict.fromkeys(table.grid.name for table in chosen)
        for table in filled:
            if table.grid.name not in names:
                self._note("sheets that are not used", quoted(table.grid.name))
            elif len(names) > 1:
                self._note("the cards of these sheets are used together", quoted(table.grid.name))
        return chosen

    def _refuse_two_versions(self) -> None:
        first_seen: dict[str, int] = {}
        for index, row in enumerate(self.changes["cards"]):
            first = first_seen.setdefault(spelling(row["name"]), index)
            (table, number, _), here = self.card_places[first], self.card_places[index][0]
            if table.grid is not here.grid:
                raise InputError(
                    f"{self.place(('cards', index, 'name'))}: it is also in {table.grid.place(number)}; "
                    "name the one sheet to use Cards"
                )

    def _columns(self, table: Table) -> dict[str, int]:
        """The column of each key. A header such as `rules.draws: 3` sets an option."""
        columns: dict[str, int] = {}
        unused = {column for cells in table.rows.values() for column in cells} | set(table.header)
        for column, header in sorted(table.header.items(), key=lambda pair: _is_weak(pair[1])):
            place = table.grid.place(table.header_row, column)
            option, colon, value = header.partition(":")
            if colon and (self._options.find(option, strict=True) or re.fullmatch(r"\w+\.\w+", option)):
                self._set_option(option, value.strip(), table, table.header_row, column)
                unused.remove(column)
                if spilled := [number for number, cells in table.rows.items() if column in cells]:
                    raise InputError(f"{table.grid.place(spilled[0], column)}: {_SPILLED}")
            elif (key := header_key(self._cards.keys, header)) and key not in columns:
                columns[key] = column
                unused.remove(column)
            elif key and _is_weak(header) == _is_weak(other := table.header[columns[key]]):
                raise InputError(
                    f"{place}: {quoted(header)} and {quoted(other)} (column {column_letters(columns[key])}) "
                    f"both mean '{key}'; rename one"
                )
        for column in sorted(unused):
            header = table.header.get(column, "")
            near = header and nearest(header, (key for key in self._cards.keys.names if key not in columns))
            label = quoted(header) if header else f"{column_letters(column)}, which has no header"
            self._note("columns that are not used", label + (f" (is it '{near}'?)" if near else ""))
        return columns

    def _read_cards(self, table: Table) -> None:
        columns = self._columns(table)
        counts: list[str] = []
        for number, cells in table.rows.items():
            used = {key: cells[column] for key, column in columns.items() if column in cells}
            place = table.grid.place(number)
            if _is_blank(used) or _is_total(used, cells, counts):
                continue
            if len(cells) == 1 and not _NUMBER.fullmatch(heading := next(iter(cells.values()))):
                self._note("rows that are taken for headings or remarks", f"{place} ({quoted(heading)})")
                continue
            self._check_row(table, number, columns, used)
            if "count" in columns and "count" not in used:
                self._note(
                    "cards with a blank count, which get one copy", f"{place} ({quoted(used['name'])})"
                )
            elif NOTHING.fullmatch(used.get("count", "")):
                self._note("cards with no count, which are left out", f"{place} ({quoted(used['name'])})")
            row = self._without_fillers({key: self._value(key, text) for key, text in used.items()})
            for key in () if "like" in row else self._standard.get(spelling(row["name"]), ()):
                if key not in columns:
                    self._note(_LACKING, key)
            counts.append(row.get("count", "1"))
            self.changes["cards"].append(row)
            self.card_places.append((table, number, columns))

    def _check_row(self, table: Table, number: int, columns: dict[str, int], used: dict[str, str]) -> None:
        for key, text in used.items():
            if isinstance(text, Unreadable):
                raise InputError(f"{table.grid.place(number, columns[key])} ({key}): {text}")
        if "name" not in used:
            raise InputError(f"{table.grid.place(number, columns['name'])}: this card has no name")
        last, widths = max(table.rows[number]), table.grid.widths
        # In a text file, an ability whose comma is not in quotes spills into the next cell.
        if (
            table.grid.name is None
            and widths[number] > widths[table.header_row]
            and last > max(columns.values())
        ):
            raise InputError(f"{table.grid.place(number, last)}: {_SPILLED}")

    def _value(self, key: str, text: str) -> str | None:
        if key == "name" or (key in _PROSE and not NOTHING.fullmatch(text)):
            # It may have been pasted from a web page, or wrapped in its cell.
            return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").split())
        if NOTHING.fullmatch(text):
            return "0" if key == "count" else None
        if key == "count" and (times := re.fullmatch(r"(?i)[x\u00d7] ?(\d+)|(\d+) ?[x\u00d7]", text)):
            return times[1] or times[2]
        field = self._cards.card_type.model_fields.get(key)
        if text in _TICKS and field and isinstance(field.default, bool):
            return "true"
        return re.sub(r"^([+-]?\d+),(\d+)$", r"\1.\2", text) if _NUMBER.fullmatch(text) else text

    def _without_fillers(self, row: Row) -> Row:
        """A column that means nothing to a type of card is often filled with 0 or FALSE all the same."""
        if "like" in row or self._is_valid(row):
            return row
        meaningful = self._keys_by_type.get(self._cards.type_of(row), set())
        fields = self._cards.card_type.model_fields

        def is_filler(key: str, text: str | None) -> bool:
            is_default = bool(_ZERO.fullmatch(text or "")) or text == str(fields[key].default)
            return key not in meaningful and is_default

        return {
            key: text for key, text in row.items() if key in ("name", "count") or not is_filler(key, text)
        }

    def _is_valid(self, row: Row) -> bool:
        try:
            self._cards.card_type.read({key: text for key, text in row.items() if text is not None}, "")
        except InputError:
            return False
        return True

    def _read_options(self, table: Table) -> None:
        name_column, value_column = list(table.header)[:2]
        for number, cells in table.rows.items():
            if value_column in cells:
                self._set_option(cells.get(name_column, ""), cells[value_column], table, number, value_column)

    def _set_option(self, typed: str, text: str, table: Table, row: int, column: int) -> None:
        place = table.grid.place(row, column)
        try:
            if isinstance(text, Unreadable):
                raise InputError(text)
            is_dotted = re.fullmatch(r"\w+\.\w+", typed) and not typed.startswith(("cards.", "deck."))
            name = self._options.find(typed) or (typed if is_dotted else self._options.match(typed))
            if name in self.option_cells:
                raise InputError(f"'{name}' is also set in {self._option_place(name)}")
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        value: object = None if NOTHING.fullmatch(text) else re.sub(r"^(\d+),(\d+)$", r"\1.\2", text)
        if text.startswith(("[", "{")):
            value = parse_mapping(f"value: {text}".encode(), place)["value"]
        *sections, last = name.split(".")
        home = self.changes
        for section in sections:
            home = home.setdefault(section, {})
        if not isinstance(home, dict):
            raise InputError(f"{place}: '{name}' is a part of an option that is also set whole")
        home[last], self.option_cells[name] = value, (table, row, column)


def _is_weak(header: str) -> bool:
    return spelling(header[:60]) in _WEAK_HEADERS


def _is_blank(used: dict[str, str]) -> bool:
    """A row that only a template has filled, with unticked boxes or formulas that give 0."""
    return all(_ZERO.fullmatch(text) or NOTHING.fullmatch(text) for text in used.values()) and (
        "name" not in used or bool(NOTHING.fullmatch(used["name"]))
    )


def _is_total(used: dict[str, str], cells: Cells, counts: list[str]) -> bool:
    """A row of numbers that is labelled as a total, or has no name and adds up the counts above it."""
    words = [text for text in used.values() if not _is_figure(text)]
    if len(words) > 1 or (words and not _TOTAL.search(words[0])):
        return False
    label = next((text for text in cells.values() if len(text) < 60 and _TOTAL.search(text)), None)
    if label and len(_TOTAL.sub("", label).split()) <= 1:
        return True
    count = used.get("count", "")
    return isinstance(count, Unreadable) or _whole(count) in set(_sums(counts))


def _is_figure(text: str) -> bool:
    return isinstance(text, Unreadable) or bool(_NUMBER.fullmatch(text) or NOTHING.fullmatch(text))


def _whole(text: str) -> int | None:
    found = re.fullmatch(r"\+?(\d{1,9})([.,]0+)?", text)
    return int(found[1]) if found else None


def _sums(counts: list[str]) -> Iterator[int]:
    """Of the last two counts, the last three, and so on: a total may cover only a section."""
    total = 0
    for number, count in enumerate(reversed(counts), 1):
        total += _whole(count) or 0
        if number > 1 or len(counts) == 1:
            yield total
