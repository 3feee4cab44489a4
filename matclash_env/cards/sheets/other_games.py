"""Noticing a sheet that was made for another game."""

from collections.abc import Callable, Iterable, Sequence

from matclash_env.cards.card_list import NOT_RULES
from matclash_env.cards.sheets.account import CARDS, Problem, Table
from matclash_env.cards.sheets.cards import is_valid
from matclash_env.cards.sheets.cells import NOTHING
from matclash_env.cards.sheets.replies import Replies
from matclash_env.cards.sheets.terms import COUNT_KEYS, INCLUDE, Terms
from matclash_env.files.answers import IGNORE

_SAMPLE = 30
_SAYS_NOTHING = {"name", *COUNT_KEYS, *NOT_RULES, INCLUDE}


def other_game(
    tables: Sequence[Table], terms: Terms, others: Callable[[], Iterable[Terms]], replies: Replies
) -> Problem | None:
    """A mistake, if another game can read most of the rows, and reads more of the table than this one."""
    table = max((table for table in tables if table.holds == CARDS), key=lambda t: len(t.rows), default=None)
    if table is None:
        return None
    said = replies.columns(table)
    ours = _fit(table, terms, said)
    if ours[1] > 0.5 and ours[0] == len(table.header) - list(said.values()).count(IGNORE):
        return None
    fits = [(_fit(table, other, said), other) for other in others()]
    better = [(fit, other) for fit, other in fits if fit[1] > 0.5 and fit[1] >= ours[1] and fit > ours]
    # With no more columns than here, only the names of its standard cards speak for a game.
    better = [(fit, other) for fit, other in better if fit[0] > ours[0] or fit[2] > 0.5 >= ours[2]]
    if not better:
        return None
    other = max(better, key=lambda pair: pair[0])[1]
    return Problem(
        None, f"this looks like a {other.title} deck, not one for {terms.title}; name the game {other.name}"
    )


def _fit(table: Table, terms: Terms, said: dict[int, str]) -> tuple[int, float, float]:
    """The columns that a game knows, the share of rows that it can read, and that of its standard cards."""
    keys = {column: said.get(column) or terms.key_of(header) for column, header in table.header.items()}
    columns = {key: column for column, key in keys.items() if key in terms.keys.names and key is not None}
    rows = [
        {key: cells[at] for key, at in columns.items() if at in cells and not NOTHING.fullmatch(cells[at])}
        for cells in list(table.rows.values())[:_SAMPLE]
        if len(cells) > 1 or len(table.header) == 1
    ]
    standard = readable = 0
    for row in rows:
        if terms.standard.find(row.get("like", row.get("name", ""))[:80]):
            standard += 1
        elif row.keys() - _SAYS_NOTHING and "like" not in row:
            readable += is_valid({key: row[key] for key in row.keys() - {*COUNT_KEYS, INCLUDE}}, terms)
    return len(columns), (standard + readable) / max(len(rows), 1), standard / max(len(rows), 1)
