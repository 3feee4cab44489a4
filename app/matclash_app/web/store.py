"""What `matclash serve` keeps, in SQLite: opening it, and the queries for games."""

import contextlib
import json
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import filelock

from matclash_app.web.refusal import Refusal
from matclash_app.web.schema import APPLICATION_ID, SCHEMA_VERSION, migrate
from matclash_env.errors import InputError, printable
from matclash_env.files.writing import make_folder

FILE_NAME = "games.sqlite3"
MAX_BYTES = 500_000_000
Summary = tuple[str, float, dict[str, Any], int | None]
"""A game's id, the time of its last change, its summary and, between friends, the browser's seat."""
_UNREAD, _UNLISTED = "the game cannot be opened", "the games cannot be listed"
_ELSEWHERE = "or give another folder with --data DIR"


class OwnDeck(NamedTuple):
    """An uploaded deck, and whose it is."""

    id: str
    browser: str


@dataclass(frozen=True)
class StoredGame:
    id: str
    version: int
    start: dict[str, Any]
    """What play does not change: the config, the deal and the bots' dice."""
    summary: dict[str, Any]
    """What it may change, besides the moves: the players, the practice mark and the result."""
    moves: Sequence[str]
    for_record: tuple[str, int, float] | None = None
    """The game's name, the level and the person's score, if it counts. The first stands for good."""
    deck: OwnDeck | None = None
    browsers: Mapping[int, str] = field(default_factory=dict)
    """By seat, in a game between friends."""


class Store:
    """For one server, and one thread at a time. A write has reached the operating system when it returns."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = filelock.FileLock(folder / "games.lock", blocking=False, thread_local=False)
        with contextlib.ExitStack() as undo, _explained(self.path):
            make_folder(folder)
            undo.enter_context(self._lock)
            if not self.path.exists():
                self.path.touch(0o600)  # Its seeds show every hidden card.
            _require_ours(self.path)
            self._db = sqlite3.connect(self.path, timeout=1, check_same_thread=False)
            undo.callback(self._db.close)
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
            )
            migrate(self._db)
            self.close = undo.pop_all().close

    def add(self, game: StoredGame, browser: str) -> None:
        with self.transaction("the game was not started"):
            self.require_room()
            self._db.execute(
                "INSERT INTO games VALUES (?, ?, 0, 0, '', (SELECT id FROM decks WHERE id = ?))",
                (game.id, browser, game.deck and game.deck.id),
            )
            self._db.execute("INSERT INTO starts VALUES (?, ?)", (game.id, json.dumps(game.start)))
            self._write_progress(game)

    def require_room(self) -> None:
        """Within a transaction, before something new is added."""
        [(size,)] = self._db.execute(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        if size >= MAX_BYTES:
            raise Refusal(
                507,
                f"the stored games and decks have reached the limit of {MAX_BYTES // 10**6} MB; "
                "delete some in the lobby, or start the server with another --data DIR",
            )

    def update(self, game: StoredGame) -> None:
        """After one change: moves were either added or taken back."""
        with self.transaction("nothing was changed"):
            self._write_progress(game)

    def _write_progress(self, game: StoredGame) -> None:
        self._db.execute(
            "UPDATE games SET version = ?, updated = ?, summary = ? WHERE id = ?",
            (game.version, time.time(), json.dumps(game.summary), game.id),
        )
        self._db.execute("DELETE FROM moves WHERE game = ? AND number > ?", (game.id, len(game.moves)))
        [(kept,)] = self._db.execute("SELECT ifnull(max(number), 0) FROM moves WHERE game = ?", (game.id,))
        added = [(game.id, number, move) for number, move in enumerate(game.moves[kept:], kept + 1)]
        self._db.executemany("INSERT INTO moves VALUES (?, ?, ?)", added)
        seats = [(game.id, *seat) for seat in game.browsers.items()]
        self._db.executemany("INSERT OR IGNORE INTO seats VALUES (?, ?, ?, 1)", seats)
        if game.for_record:
            self._db.execute(
                "INSERT OR IGNORE INTO results SELECT id, browser, ?, ?, ? FROM games WHERE id = ?",
                (*game.for_record, game.id),
            )

    def read(self, game_id: str) -> StoredGame | None:
        with self.transaction(_UNREAD) as db:
            row = db.execute(
                "SELECT version, start, summary, decks.id, decks.browser FROM games"
                " JOIN starts ON starts.game = games.id LEFT JOIN decks ON deck = decks.id"
                " WHERE games.id = ?",
                (game_id,),
            ).fetchone()
            if row is None:
                return None
            version, start, summary, deck, uploader = row
            moves = db.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", (game_id,))
            return StoredGame(
                game_id,
                version,
                json.loads(start),
                json.loads(summary),
                [move for (move,) in moves],
                deck=OwnDeck(deck, uploader) if deck else None,
                browsers=dict(db.execute("SELECT seat, browser FROM seats WHERE game = ?", (game_id,))),
            )

    def owner(self, game_id: str) -> str | None:
        with self.transaction(_UNREAD) as db:
            row = db.execute("SELECT browser FROM games WHERE id = ?", (game_id,)).fetchone()
            return str(row[0]) if row else None

    def version(self, game_id: str) -> int | None:
        with self.transaction(_UNREAD) as db:
            row = db.execute("SELECT version FROM games WHERE id = ?", (game_id,)).fetchone()
            return int(row[0]) if row else None

    def summaries(self, browser: str, offset: int, count: int) -> list[Summary]:
        """A browser's games. The unfinished come first."""
        with self.transaction(_UNLISTED) as db:
            rows = db.execute(
                "WITH own (game, seat) AS ("
                " SELECT id, NULL FROM games WHERE browser = ?1 AND id NOT IN (SELECT game FROM seats)"
                " UNION ALL SELECT game, seat FROM seats WHERE browser = ?1 AND is_listed)"
                " SELECT id, updated, summary, seat FROM own JOIN games ON game = id"
                " WHERE json_valid(summary)"
                " ORDER BY json_extract(summary, '$.unfinished') DESC, updated DESC LIMIT ?2 OFFSET ?3",
                (browser, count, offset),
            )
            return [(game_id, updated, json.loads(summary), seat) for game_id, updated, summary, seat in rows]

    def played_with(self, deck_id: str, count: int) -> list[Summary]:
        """The latest games that people finished on an uploaded deck. An unfinished one's id is its key."""
        with self.transaction(_UNLISTED) as db:
            rows = db.execute(
                "SELECT id, updated, summary FROM games WHERE deck = ? AND json_valid(summary)"
                " AND json_extract(summary, '$.result') IS NOT NULL"
                " AND json_extract(summary, '$.person', '$.company') != '[null,null]'"
                " ORDER BY updated DESC LIMIT ?",
                (deck_id, count),
            )
            return [(game_id, updated, json.loads(summary), None) for game_id, updated, summary in rows]

    def delete(self, game_id: str, browser: str) -> bool:
        """Whether the browser had such a game. One between friends stays until both have deleted it."""
        with self.transaction("the game was not deleted") as db:
            own = (game_id, browser)
            if not db.execute("SELECT 1 FROM seats WHERE game = ?", (game_id,)).fetchone():
                return db.execute("DELETE FROM games WHERE id = ? AND browser = ?", own).rowcount > 0
            left = db.execute(
                "UPDATE seats SET is_listed = 0 WHERE game = ? AND browser = ? AND is_listed", own
            )
            db.execute(
                "DELETE FROM games WHERE id = ?1"
                " AND NOT EXISTS (SELECT 1 FROM seats WHERE game = ?1 AND is_listed)",
                (game_id,),
            )
            return left.rowcount > 0

    @contextlib.contextmanager
    def transaction(self, consequence: str) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except (sqlite3.Error, json.JSONDecodeError) as error:
            raise Refusal(507, f"{consequence}, because the store of games {_trouble(error)}") from None


def _require_ours(path: Path) -> None:
    """Refuse all but a sound database of ours. It is opened read-only, so that a refusal changes nothing."""
    with contextlib.closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as db:
        [(owner, version, tables)] = db.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if not (owner or version or tables):
            return
        if owner != APPLICATION_ID:
            problem = "is a database of another program. Move it away"
        elif version > SCHEMA_VERSION:
            problem = (
                f"is from a newer release of matclash (schema {version}; this one reads {SCHEMA_VERSION}). "
                "Upgrade matclash"
            )
        elif db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            problem = "is damaged. Restore it from a backup or move it away"
        else:
            return
    raise InputError(f"{printable(str(path))}: {problem}, {_ELSEWHERE}. It was left as it is")


def _trouble(error: Exception) -> str:
    match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return "is damaged, and was left as it is. Restore it from a backup or move it away"
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return f"cannot be written ({error}). If the disk is full, free some space"
        case sqlite3.SQLITE_BUSY:
            return "is locked by another program. Close that"
    return f"cannot be used ({error}). Check the file and its permissions"


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    folder = printable(str(path.parent))
    try:
        yield
    except filelock.Timeout:
        raise InputError(
            f"{folder}: another 'matclash serve' keeps its games here. Stop it, {_ELSEWHERE}"
        ) from None
    except OSError as error:
        raise InputError(
            f"{folder}: games cannot be kept here ({error.strerror}). Mend that, {_ELSEWHERE}"
        ) from None
    except sqlite3.Error as error:
        raise InputError(f"{printable(str(path))}: {_trouble(error)}, {_ELSEWHERE}") from None
