"""The store's queries for uploaded decks. Each is one version of a series, which also holds the aims."""

import json
import secrets
import sqlite3
import time
from dataclasses import dataclass, field
from typing import Any

from matclash_app.web.refusal import Refusal
from matclash_app.web.store import Store
from matclash_env.files.answers import Answers

NO_DECK = "there is no such deck: it was deleted, or is kept in another --data folder"
LONGEST_COMMENT = 300
_OF_AN_AUDIT = ("verdict", "figures", "new_cards")
_UNREAD, _UNSAVED = "the deck cannot be opened", "the deck was not changed"


def new_id() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class StoredDeck:
    browser: str
    game: str
    """With its version."""
    name: str
    """Of its file. It is a label, and never a path."""
    config: dict[str, Any]
    """In full, so that neither later defaults nor a later reader can change it."""
    notes: list[str] = field(default_factory=list)
    """What reading or editing its file warned of."""
    reading: dict[str, Any] = field(default_factory=dict)
    """A spreadsheet's `answers` and `unused` parts, and the old and new name of each `renamed` card."""
    origin: str | None = None
    """The deck that it was made from."""
    series: str | None = None
    """None to start one."""
    number: int = 1
    """Given by the store."""
    comment: str = ""
    id: str = field(default_factory=new_id)

    @property
    def answers(self) -> Answers:
        return Answers(**self.reading.get("answers", {}))

    @property
    def label(self) -> str:
        return self.name if self.number == 1 else f"{self.name}, version {self.number}"


class DeckStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, deck: StoredDeck, file: bytes) -> None:
        with self._store.transaction("the deck was not kept") as db:
            self._store.require_room()
            insert_deck(db, deck, file)

    def find(self, deck_id: str | None) -> StoredDeck | None:
        with self._store.transaction(_UNREAD) as db:
            row = db.execute(
                "SELECT browser, game, name, config, notes, reading, origin, series, number, comment, id"
                " FROM decks WHERE id = ?",
                [deck_id],
            ).fetchone()
            if row is None:
                return None
            browser, game, name, config, notes, reading, *rest = row
            config, notes, reading = map(json.loads, (config, notes, reading))
            return StoredDeck(browser, game, name, config, notes, reading, *rest)

    def deck(self, deck_id: str) -> StoredDeck:
        if deck := self.find(deck_id):
            return deck
        raise Refusal(404, NO_DECK)

    def own(self, deck_id: str, browser: str) -> StoredDeck:
        """The deck, for a request that would change it or its series."""
        deck = self.deck(deck_id)
        if deck.browser != browser:
            raise Refusal(403, "only the browser that uploaded a deck can change it")
        return deck

    def predecessor(self, deck: StoredDeck) -> StoredDeck | None:
        """What it was made from or, if that was deleted, the version before it."""
        with self._store.transaction(_UNREAD) as db:
            row = db.execute(
                "SELECT id FROM decks WHERE id = ?1 OR (series = ?2 AND number < ?3)"
                " ORDER BY id IS ?1 DESC, number DESC",
                (deck.origin, deck.series, deck.number),
            ).fetchone()
        return self.find(row[0]) if row else None

    def twin_of(self, deck: StoredDeck, file: bytes) -> str | None:
        """The id of a stored deck that the same browser made from the same version, with the same file."""
        with self._store.transaction(_UNREAD) as db:
            query = "SELECT id FROM decks WHERE browser = ? AND origin = ? AND file = ?"
            row = db.execute(query, (deck.browser, deck.origin, file)).fetchone()
        return row[0] if row else None

    def file(self, deck_id: str) -> bytes:
        with self._store.transaction(_UNREAD) as db:
            return bytes(one_row(db, "SELECT file FROM decks WHERE id = ?", NO_DECK, deck_id)[0])

    def listed(self, browser: str, offset: int, count: int, *, latest: bool) -> list[dict[str, Any]]:
        """A browser's decks, the newest first. With `latest`, only the last version of each."""
        keys = "id", "game", "name", "created", "number", "versions", "reports"
        with self._store.transaction("the decks cannot be listed") as db:
            rows = db.execute(
                "SELECT id, game, name, created, number,"
                " (SELECT count(*) FROM decks WHERE series = d.series),"
                " (SELECT count(*) FROM jobs WHERE deck = d.id AND state = 'done')"
                " FROM decks d WHERE browser = ?"
                " AND (? OR number = (SELECT max(number) FROM decks WHERE series = d.series))"
                " ORDER BY created DESC LIMIT ? OFFSET ?",
                (browser, not latest, count, offset),
            )
            return [dict(zip(keys, row, strict=True)) for row in rows]

    def versions(self, deck: StoredDeck) -> list[dict[str, Any]]:
        """Those of its series from the first, each with the verdict and the figures of its last audit."""
        with self._store.transaction(_UNREAD) as db:
            rows = db.execute(
                "SELECT id, number, comment, created, coalesce(json_extract(reading, '$.renamed'), '[]'),"
                " (SELECT json_extract(outcome, '$.verdict', '$.figures', '$.new_cards') FROM jobs"
                "  WHERE deck = decks.id AND state = 'done' AND json_extract(request, '$.kind') = 'audit'"
                "  ORDER BY created DESC),"
                " EXISTS (SELECT 1 FROM jobs WHERE deck = decks.id AND state = 'waiting')"
                " FROM decks WHERE series = ? ORDER BY number",
                [deck.series],
            )
            return [
                {"id": deck_id, "number": number, "comment": comment, "created": created}
                | dict(zip(_OF_AN_AUDIT, json.loads(audit or "[null, null, null]"), strict=True))
                | {"renamed": json.loads(renamed), "is_busy": bool(is_busy)}
                for deck_id, number, comment, created, renamed, audit, is_busy in rows
            ]

    def set_comment(self, deck: StoredDeck, comment: str) -> None:
        with self._store.transaction(_UNSAVED) as db:
            db.execute("UPDATE decks SET comment = ? WHERE id = ?", (comment, deck.id))

    def aims(self, deck: StoredDeck) -> dict[str, list[str]]:
        with self._store.transaction(_UNREAD) as db:
            [aims] = one_row(db, "SELECT aims FROM series WHERE id = ?", NO_DECK, str(deck.series))
            return {"goals": [], "keep": [], **json.loads(aims)}

    def set_aims(self, deck: StoredDeck, aims: dict[str, list[str]]) -> None:
        with self._store.transaction(_UNSAVED) as db:
            db.execute("UPDATE series SET aims = ? WHERE id = ?", (json.dumps(aims), deck.series))

    def delete(self, deck_id: str, browser: str, *, all_versions: bool) -> None:
        with self._store.transaction("the deck was not deleted") as db:
            query = "SELECT series FROM decks WHERE id = ? AND browser = ?"
            [series] = one_row(db, query, "this browser has no such deck", deck_id, browser)
            db.execute(
                "DELETE FROM decks WHERE series = ? AND (? OR id = ?)", (series, all_versions, deck_id)
            )
            db.execute(
                "DELETE FROM series WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM decks WHERE series = ?1)",
                [series],
            )


def one_row(db: sqlite3.Connection, query: str, absence: str, *values: str) -> Any:
    row = db.execute(query, values).fetchone()
    if row is None:
        raise Refusal(404, absence)
    return row


def insert_deck(db: sqlite3.Connection, deck: StoredDeck, file: bytes) -> None:
    """As its series' next version. The number of one that was deleted is not used again."""
    series = deck.series or deck.id
    db.execute("INSERT OR IGNORE INTO series VALUES (?, 0, '{}')", [series])
    db.execute("UPDATE series SET last_number = last_number + 1 WHERE id = ?", [series])
    [(number,)] = db.execute("SELECT last_number FROM series WHERE id = ?", [series])
    notes, config, reading = map(json.dumps, (deck.notes, deck.config, deck.reading))
    row = deck.id, deck.browser, time.time(), deck.game, deck.name, deck.origin, notes, config, file
    db.execute(
        "INSERT INTO decks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*row, series, number, deck.comment, reading),
    )
