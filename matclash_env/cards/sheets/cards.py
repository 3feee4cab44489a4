"""A row's cells as a card's keys, and the rows together as a config's `cards` and `decks`."""

import re
import unicodedata
from collections.abc import Mapping

from matclash_env.cards.card_list import NOT_RULES, Row
from matclash_env.cards.sheets.account import Account, CardRows, Problem, Table, Unused
from matclash_env.cards.sheets.cells import NOTHING, ZERO, whole_in, with_decimal_dot
from matclash_env.cards.sheets.terms import DECK_KEYS, DRAFT_COUNT, Terms
from matclash_env.errors import InputError, quoted
from matclash_env.files.answers import IGNORE
from matclash_env.files.grids import Place
from matclash_env.files.names import spelling

PROSE = ("name", "label", "commentary", "stop_commentary")
_TICKS = ("x", "X", "\u2713", "\u2714", "\u2611", "\u2705")
_LACKING = "a sheet replaces the standard cards whole, so they lose what it has no column for"


class Cards:
    def __init__(self, account: Account, terms: Terms) -> None:
        self._account, self._terms = account, terms
        self._rows: list[Row] = account.changes["cards"]
        self._decks: list[list[int]] = []
        """Each card's copies in the two decks."""
        self._by_content: dict[tuple[object, ...], int] = {}
        self._keys_by_type: dict[object, set[str]] = {}
        for card in terms.standard_rows:
            self._keys_by_type.setdefault(card.get("type"), set()).update(card)
        self._standard = {spelling(card["name"]): card for card in terms.standard_rows}

    def add(self, table: Table, number: int, used: Mapping[str, str], *, is_doubtful: bool) -> None:
        account, place = self._account, Place(table.grid, number)
        if (number, table.columns["name"]) in table.grid.from_above and self._goes_on(table, number, used):
            return
        row = {key: self._value(key, text, table) for key, text in used.items() if key not in DECK_KEYS}
        row = self._as_standard(self._without_fillers(row), table)
        copies = self._copies_in_decks(table, number, used)
        if "count" in table.columns and not is_doubtful and table.columns.keys().isdisjoint(DECK_KEYS):
            where = f"{place} ({quoted(row['name'])})"
            if "count" not in used:
                account.note("cards with a blank count, which get one copy", where)
            elif row["count"] == "0" and whole_in(used["count"]) is None:
                account.note("cards with no count, which are left out", where)
        content = (
            table,
            spelling(row["name"]),
            *((k, v) for k, v in row.items() if k not in ("name", "count")),
        )
        index = len(self._rows) if is_doubtful else self._by_content.setdefault(content, len(self._rows))
        if index < len(self._rows):
            self._add_copies(index, number, row, copies)
            return
        if is_doubtful:
            account.doubtful.add(index)
        self._rows.append(row)
        self._decks.append(copies)
        account.cards.append(CardRows(table, [number]))

    def _goes_on(self, table: Table, number: int, used: Mapping[str, str]) -> bool:
        """Under a name that is merged down several rows, each may hold one more ability."""
        own = [key for key in used if (number, table.columns[key]) not in table.grid.from_above]
        if own != ["ability"] or not self._rows or spelling(self._rows[-1]["name"]) != spelling(used["name"]):
            return False
        self._rows[-1]["ability"] = "\n".join(filter(None, (self._rows[-1].get("ability"), used["ability"])))
        return True

    def _value(self, key: str, text: str, table: Table) -> str | None:
        if key == "name" or (key in PROSE and not NOTHING.fullmatch(text)):
            if key != "name" and text[0] == text[-1] == '"' and NOTHING.fullmatch(text[1:-1]):
                return text[1:-1]
            # It may have been pasted from a web page, or wrapped in its cell.
            return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").split())
        if NOTHING.fullmatch(text) or (text.casefold() == "none" and self._means_nothing(key, table)):
            return "0" if key == "count" else None
        if key == "count" and re.search("[xX\u00d7]", text) and (copies := whole_in(text)) is not None:
            return str(copies)
        if text in _TICKS and self._terms.is_a_flag(key):
            return "true"
        return text if self._terms.is_a_list(key) else with_decimal_dot(text)

    def _means_nothing(self, key: str, table: Table) -> bool:
        """Whether `None` is no card's name, and no word that the key takes."""
        if key == "like" or self._terms.is_a_list(key):
            names = (row.get(table.columns["name"], "") for row in table.rows.values())
            return all(name.casefold() != "none" for name in names)
        return key == "ability" or not self._terms.accepts(key, "none")

    def _without_fillers(self, row: Row) -> Row:
        """A column that means nothing to a type of card is often filled with 0 or FALSE all the same."""
        cards = self._terms.cards
        if row.get("like") or "type" not in row or is_valid(row, self._terms):
            return row
        meaningful = {"name", "count", "like", *NOT_RULES, *self._keys_by_type.get(cards.type_of(row), ())}

        def is_filler(key: str, text: str | None) -> bool:
            return bool(ZERO.fullmatch(text or "")) or text == str(cards.card_type.model_fields[key].default)

        return {key: text for key, text in row.items() if key in meaningful or not is_filler(key, text)}

    def _as_standard(self, row: Row, table: Table) -> Row:
        """A standard card's name stands for that card, unless the row says what kind of card it is."""
        name = self._terms.standard.find(row["name"][:80])
        if name is None or row.get("like"):
            return row
        if all(text is None for key, text in row.items() if key not in ("name", "count", *NOT_RULES)):
            kept = {key: text for key, text in row.items() if key in ("count", *NOT_RULES)}
            return kept | {"name": name, "like": name}
        if self._terms.kind_keys.isdisjoint(table.columns):
            return row | {"like": name}
        for key in self._standard.get(spelling(name), ()):
            if key not in table.columns and key != "count":
                self._account.note(_LACKING, key)
        return row

    def _copies_in_decks(self, table: Table, number: int, used: Mapping[str, str]) -> list[int]:
        copies = dict[str, int]()
        for key in filter(used.__contains__, DECK_KEYS):
            whole = 0 if NOTHING.fullmatch(used[key]) else whole_in(used[key])
            if whole is None or not self._terms.accepts("count", str(whole)):
                problem = f"expected a number of copies, but found {quoted(used[key])}"
                place = Place(table.grid, number, table.columns[key])
                self._account.mistakes.append(
                    Problem(place, problem, about=f"{key} of {quoted(used['name'])}")
                )
            else:
                copies[key] = whole
        return [copies.get(key, copies.get("both_decks", 0)) for key in DECK_KEYS[:2]]

    def _add_copies(self, index: int, number: int, row: Row, copies: list[int]) -> None:
        account, first = self._account, self._rows[index]
        table, numbers = account.cards[index]
        ours, theirs = (whole_in(each.get("count", "1")) for each in (row, first))
        if ours is None or theirs is None:
            problem = f"it is also in row {numbers[0]}, and one of the two counts is no whole number"
            account.mistakes.append(
                Problem(Place(table.grid, number), problem, about=f"card {quoted(row['name'])}")
            )
            return
        if not (ours == 1 and theirs == len(numbers)):
            where = f"{Place(table.grid, number)} ({quoted(row['name'])})"
            account.note("rows that repeat a card, and add their copies to it", where)
        first["count"] = str(ours + theirs)
        self._decks[index] = [sum(pair) for pair in zip(self._decks[index], copies, strict=True)]
        numbers.append(number)

    def finish(self) -> None:
        self._refuse_twins()
        tables = list(dict.fromkeys(card.table for card in self._account.cards))
        if with_decks := [table for table in tables if not table.columns.keys().isdisjoint(DECK_KEYS)]:
            self._set_decks(with_decks, tables)
        if self._account.changes.get("decks"):
            for table in tables:
                self._account_for_counts(table)

    def _refuse_twins(self) -> None:
        account, first_seen = self._account, dict[str, int]()
        for index, name in enumerate(self._terms.cards.full_names(self._rows)):
            first = index if index in account.doubtful else first_seen.setdefault(spelling(name), index)
            if first != index:
                (table, numbers), (other, others) = account.cards[index], account.cards[first]
                problem = f"it is also in {Place(other.grid, others[0])}; rename one, or leave one out"
                choice = account.row_choice(table.grid, numbers[0], IGNORE, "to leave this one out")
                account.mistakes.append(
                    account.locate(("cards", index, "name"), problem)._replace(choices=[choice])
                )
                account.doubtful.add(index)

    def _set_decks(self, with_decks: list[Table], tables: list[Table]) -> None:
        account = self._account
        if account.changes.get("decks"):
            account.mistakes.append(
                account.locate(("decks",), "the cards have columns for the decks too; keep one")
            )
            return
        for table in tables:
            if table not in with_decks:
                problem = "other cards have columns for the two decks, so these need them too"
                account.mistakes.append(Problem(Place(table.grid, table.header_row), problem))
        account.changes["decks"] = [
            {
                row["name"]: copies[seat]
                for row, copies in zip(self._rows, self._decks, strict=True)
                if copies[seat]
            }
            for seat in range(2)
        ]

    def _account_for_counts(self, table: Table) -> None:
        """With two decks, a card's count deals nothing. It is harmless only where it agrees with them."""
        account, column = self._account, table.columns.get("count")
        header = table.header.get(column or 0, "")
        if column is None or column in table.asked or spelling(header) == spelling(DRAFT_COUNT):
            return
        rows = [row for row, card in zip(self._rows, account.cards, strict=True) if card.table is table]
        counts = {spelling(row["name"]): whole_in(row["count"]) for row in rows if "count" in row}
        one, two = ({spelling(name): whole_in(str(n)) or 0 for name, n in deck} for deck in _pairs(account))
        in_both = all(count == one.get(name, 0) + two.get(name, 0) for name, count in counts.items())
        in_each = all(count == one.get(name, 0) == two.get(name, 0) for name, count in counts.items())
        if in_both or in_each or "format" in account.options:  # We wrote it, with every card's count.
            why = "the two decks have their own"
            account.unused.append(Unused(Place(table.grid, None, column), header, why, is_expected=True))
            if not (in_both or in_each):
                account.note(f"counts that deal nothing, since {why}", str(Place(table.grid, None, column)))
            return
        question = "the two decks give other counts; to deal these instead, take the decks out of the file"
        choice = account.column_choice(table, column, IGNORE, "to deal the decks")
        account.questions.append(
            Problem(Place(table.grid, table.header_row, column), question, [choice], quoted(header))
        )


def _pairs(account: Account) -> list[list[tuple[object, object]]]:
    """Each deck's names and counts, as far as they have that form."""
    decks = account.changes["decks"]
    if not (isinstance(decks, list) and len(decks) == 2):
        return [[], []]
    return [list(deck.items()) if isinstance(deck, Mapping) else [] for deck in decks]


def is_valid(row: Row, terms: Terms) -> bool:
    """By itself, without the other cards."""
    try:
        terms.cards.card_type.read({key: text for key, text in row.items() if text is not None}, "")
    except InputError:
        return False
    return True
