"""What one browser has done, in the store."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from matclash_app.puzzles.puzzle import Puzzle
from matclash_app.web.learning.record import Result
from matclash_app.web.store import Store

Kind = Literal["lesson", "puzzle"]
_UNREAD, _UNSAVED = "your progress cannot be read", "your progress was not saved"
_OWN_GAMES = "browser = ? AND json_valid(summary) AND json_extract(summary, '$.game') IN (?, ? || '_dual')"
_OWN_PUZZLES = f"FROM own_puzzles JOIN games ON game = id WHERE {_OWN_GAMES}"


class OwnPuzzle(NamedTuple):
    table_id: str
    position: int
    seat: int
    answers: list[str]


class Progress:
    """A game's own puzzles and unexamined games include those of its dual."""

    def __init__(self, store: Store, browser: str) -> None:
        self._store, self._browser = store, browser

    def is_new(self) -> bool:
        with self._store.transaction(_UNREAD) as db:
            return not any(
                db.execute(f"SELECT 1 FROM {table} WHERE browser = ? LIMIT 1", (self._browser,)).fetchone()
                for table in ("games", "results", "exercises")
            )

    def results(self, game: str) -> list[Result]:
        with self._store.transaction(_UNREAD) as db:
            rows = db.execute(
                "SELECT level, score FROM results WHERE browser = ? AND game = ? ORDER BY rowid",
                (self._browser, game),
            )
            return [Result(*row) for row in rows]

    def marks(self, kind: Kind, game: str) -> dict[str, bool]:
        """For each that was tried: whether it was solved the last time."""
        with self._store.transaction(_UNREAD) as db:
            rows = db.execute(
                "SELECT key, solved FROM exercises WHERE browser = ? AND kind = ? AND game = ?",
                (self._browser, kind, game),
            )
            return {key: bool(solved) for key, solved in rows}

    def mark(self, kind: Kind, game: str, key: str, *, solved: bool) -> None:
        with self._store.transaction(_UNSAVED) as db:
            self._store.require_room()
            db.execute(
                "INSERT OR REPLACE INTO exercises VALUES (?, ?, ?, ?, ?)",
                (self._browser, kind, game, key, solved),
            )

    def unexamined(self, game: str) -> list[str]:
        """The finished games of the player that have not been searched for puzzles, latest first."""
        with self._store.transaction(_UNREAD) as db:
            rows = db.execute(
                f"SELECT id FROM games WHERE {_OWN_GAMES} AND json_extract(summary, '$.result') IS NOT NULL"
                " AND json_extract(summary, '$.person') IS NOT NULL AND id NOT IN (SELECT game FROM examined)"
                " ORDER BY updated DESC",
                (self._browser, game, game),
            )
            return [table_id for (table_id,) in rows]

    def add_own_puzzles(self, table_id: str, puzzles: Sequence[Puzzle]) -> None:
        """Does nothing if the game has been deleted meanwhile."""
        with self._store.transaction(_UNSAVED) as db:
            self._store.require_room()
            db.execute("INSERT OR IGNORE INTO examined SELECT id FROM games WHERE id = ?", (table_id,))
            db.executemany(
                "INSERT OR IGNORE INTO own_puzzles SELECT id, ?, ? FROM games WHERE id = ?",
                [(puzzle.id, json.dumps(puzzle.to_data()), table_id) for puzzle in puzzles],
            )

    def own_puzzles(self, game: str) -> dict[str, OwnPuzzle]:
        """By id, in the order that they were found."""
        with self._store.transaction(_UNREAD) as db:
            rows = db.execute(
                "SELECT key, game, json_array_length(puzzle, '$.puzzles[0].moves'),"
                " json_extract(puzzle, '$.puzzles[0].seat'), json_extract(puzzle, '$.puzzles[0].answers')"
                f" {_OWN_PUZZLES} AND json_valid(puzzle) ORDER BY own_puzzles.rowid",
                (self._browser, game, game),
            )
            return {
                key: OwnPuzzle(table_id, position, seat, json.loads(answers))
                for key, table_id, position, seat, answers in rows
            }

    def own_puzzle(self, game: str, key: str) -> Puzzle | None:
        with self._store.transaction(_UNREAD) as db:
            row = db.execute(
                f"SELECT puzzle {_OWN_PUZZLES} AND key = ?", (self._browser, game, game, key)
            ).fetchone()
            return Puzzle.from_data(json.loads(row[0])) if row else None
