"""Telling a row of totals from a card."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from matclash_env.cards.sheets.cells import is_figure, whole_in
from matclash_env.cards.sheets.terms import COUNT_KEYS
from matclash_env.files.grids import Cells, Unreadable

_TOTAL = re.compile(r"(?i)\b((sub ?)?totals?|sum|summe|gesamt|average|avg|mean)\b")
_ONLY_ABOUT_TOTALS = re.compile(
    r"(?i)\b(grand|all|of|in|the|cards?|copies|count|deck|number|size|points)\b|\W"
)
_SUMMING = re.compile(
    r"(?i)\s*(SUM|SUBTOTAL|COUNTA?)\((\d+,)?\$?(?P<column>[A-Z]{1,3})\$?\d+:\$?(?P=column)\$?\d+\)"
)


class Totals:
    """Keeps the sums of the cards so far. A total may cover only the last section of them."""

    def __init__(self) -> None:
        self._rows: list[int] = []
        self._sums = Counter[str]()
        self._earlier: dict[str, dict[int, int]] = defaultdict(lambda: {0: 0})
        """For each key, how many rows there were when it first had each sum."""

    def add(self, number: int, used: Mapping[str, str]) -> None:
        self._rows.append(number)
        for key, text in ({"count": "1"} | dict(used)).items():
            self._sums[key] += whole_in(text) or 0
            self._earlier[key].setdefault(self._sums[key], len(self._rows))

    def summed_rows(self, key: str, text: str) -> list[int]:
        """The last rows, if their sum is this cell."""
        number = whole_in(text)
        start = self._earlier[key].get(self._sums[key] - number) if number else None
        return [] if start is None else self._rows[start:]

    def _adds_up(self, key: str, text: str, least_rows: int) -> bool:
        return isinstance(text, Unreadable) or len(self.summed_rows(key, text)) >= least_rows

    def is_total(
        self, used: Mapping[str, str], cells: Cells, *, sums_its_column: bool, is_a_footer: bool
    ) -> bool | None:
        """None where it could be either. `used` has the cells of the keys, and `cells` has all."""
        words = [text for text in used.values() if not is_figure(text)]
        if len(words) > 1:
            return False
        if sums_its_column:
            return True
        count_key = next((key for key in COUNT_KEYS if key in used and is_figure(used[key])), None)
        stats = {key: text for key, text in used.items() if key not in COUNT_KEYS and is_figure(text)}
        labels = [text for text in words or cells.values() if len(text) < 60 and _TOTAL.search(text)]
        least_rows = 1 if labels and not stats else min(2, max(len(self._rows), 1))
        adds_up = count_key is not None and self._adds_up(count_key, used[count_key], least_rows)
        stats_add_up = all(self._adds_up(key, text, 2) for key, text in stats.items())
        if "name" in used and not words:
            return False  # Its name is a number.
        if not labels and not words:
            return adds_up and stats_add_up
        if not labels:
            return None if is_a_footer and adds_up and len(self._rows) > 1 and stats else False
        if not _ONLY_ABOUT_TOTALS.sub("", _TOTAL.sub("", labels[0])):
            is_no_count = count_key is None or whole_in(used[count_key]) is None
            return None if stats and "name" in used and not (adds_up or is_no_count) else True
        if adds_up and stats_add_up:
            return None if stats and "name" in used else True
        return False


def sums_a_column(formula: str, letters: str) -> bool:
    """Whether a formula adds up cells of the column with these letters."""
    found = _SUMMING.fullmatch(formula)
    return found is not None and found["column"].upper() == letters
