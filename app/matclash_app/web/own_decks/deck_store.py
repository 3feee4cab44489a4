"""The store's queries for uploaded decks, and for their jobs and reports."""

import json
import secrets
import sqlite3
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from matclash_app.web.refusal import Refusal
from matclash_app.web.store import Store

State = Literal["waiting", "running", "done", "failed"]
_NO_DECK = "there is no such deck: it was deleted, or is kept in another --data folder"
_NO_JOB = "there is no such report: it was cancelled or deleted"


def _new_id() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class StoredDeck:
    browser: str
    game: str
    """With its version."""
    name: str
    """Of its file. It is a label, and never a path."""
    config: dict[str, Any]
    """In full, so that later defaults cannot change it."""
    notes: list[str] = field(default_factory=list)
    """What reading its file warned of."""
    origin: str | None = None
    """The deck that the balancer made it from."""
    id: str = field(default_factory=_new_id)


@dataclass(frozen=True)
class StoredJob:
    deck: str
    browser: str
    """That asked for it."""
    request: dict[str, Any]
    state: State = "waiting"
    outcome: dict[str, Any] = field(default_factory=dict)
    created: float = field(default_factory=time.time)
    id: str = field(default_factory=_new_id)


class DeckStore:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.folder = store.path.parent

    def add_deck(self, deck: StoredDeck, file: bytes) -> None:
        with self._store.transaction("the deck was not kept") as db:
            self._store.require_room()
            _insert_deck(db, deck, file)

    def deck(self, deck_id: str) -> StoredDeck:
        with self._store.transaction("the deck cannot be opened") as db:
            query = "SELECT browser, game, name, config, notes, origin FROM decks WHERE id = ?"
            browser, game, name, config, notes, origin = _one(db, query, _NO_DECK, deck_id)
            return StoredDeck(browser, game, name, json.loads(config), json.loads(notes), origin, deck_id)

    def deck_name(self, deck_id: str | None) -> str | None:
        """None for one that was deleted."""
        with self._store.transaction("the deck cannot be opened") as db:
            return next(
                (name for (name,) in db.execute("SELECT name FROM decks WHERE id = ?", [deck_id])), None
            )

    def deck_file(self, deck_id: str) -> bytes:
        with self._store.transaction("the deck cannot be opened") as db:
            return bytes(_one(db, "SELECT file FROM decks WHERE id = ?", _NO_DECK, deck_id)[0])

    def decks(self, browser: str, offset: int, count: int) -> list[dict[str, Any]]:
        """A browser's decks, the newest first."""
        keys = "id", "game", "name", "created", "reports"
        with self._store.transaction("the decks cannot be listed") as db:
            rows = db.execute(
                "SELECT id, game, name, created,"
                " (SELECT count(*) FROM jobs WHERE deck = decks.id AND state = 'done')"
                " FROM decks WHERE browser = ? ORDER BY created DESC LIMIT ? OFFSET ?",
                (browser, count, offset),
            )
            return [dict(zip(keys, row, strict=True)) for row in rows]

    def delete_deck(self, deck_id: str, browser: str) -> None:
        with self._store.transaction("the deck was not deleted") as db:
            if not db.execute("DELETE FROM decks WHERE id = ? AND browser = ?", (deck_id, browser)).rowcount:
                raise Refusal(404, "this browser has no such deck")

    def add_job(self, job: StoredJob) -> None:
        with self._store.transaction("the job was not started") as db:
            self._store.require_room()
            _one(db, "SELECT 1 FROM decks WHERE id = ?", _NO_DECK, job.deck)
            request, outcome = json.dumps(job.request), json.dumps(job.outcome)
            row = job.id, job.deck, job.created, request, job.state, outcome, job.browser
            db.execute("INSERT INTO jobs VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def finish_job(
        self,
        job_id: str,
        state: State,
        outcome: Mapping[str, Any],
        files: Mapping[str, bytes] = {},
        mended: tuple[StoredDeck, bytes] | None = None,
    ) -> None:
        with self._store.transaction("the report was not kept") as db:
            db.execute(
                "UPDATE jobs SET state = ?, outcome = ? WHERE id = ?", (state, json.dumps(outcome), job_id)
            )
            db.executemany("INSERT INTO job_files VALUES (?, ?, ?)", [(job_id, *f) for f in files.items()])
            if mended:
                _insert_deck(db, *mended)

    def jobs(self, deck_id: str) -> list[StoredJob]:
        """A deck's, the newest first. One that has not ended is `waiting` here."""
        with self._store.transaction("the reports cannot be listed") as db:
            rows = db.execute("SELECT * FROM jobs WHERE deck = ? ORDER BY created DESC", [deck_id])
            return [_job(*row) for row in rows]

    def job(self, job_id: str) -> StoredJob:
        with self._store.transaction("the report cannot be opened") as db:
            return _job(*_one(db, "SELECT * FROM jobs WHERE id = ?", _NO_JOB, job_id))

    def job_file(self, job_id: str, name: str) -> bytes:
        with self._store.transaction("the report cannot be opened") as db:
            query = "SELECT data FROM job_files WHERE job = ? AND name = ?"
            return bytes(_one(db, query, "no report has that file, or it was deleted", job_id, name)[0])

    def delete_job(self, job_id: str, browser: str) -> None:
        with self._store.transaction("the report was not deleted") as db:
            query = "SELECT j.browser, d.browser FROM jobs j JOIN decks d ON deck = d.id WHERE j.id = ?"
            if browser not in _one(db, query, _NO_JOB, job_id):
                raise Refusal(
                    403, "only the browser that uploaded the deck, or started this job, can delete it"
                )
            db.execute("DELETE FROM jobs WHERE id = ?", [job_id])


def _one(db: sqlite3.Connection, query: str, absence: str, *values: str) -> Any:
    row = db.execute(query, values).fetchone()
    if row is None:
        raise Refusal(404, absence)
    return row


def _insert_deck(db: sqlite3.Connection, deck: StoredDeck, file: bytes) -> None:
    texts = json.dumps(deck.notes), json.dumps(deck.config)
    row = deck.id, deck.browser, time.time(), deck.game, deck.name, deck.origin, *texts, file
    db.execute("INSERT INTO series VALUES (?, 1, '{}')", [deck.id])
    db.execute("INSERT INTO decks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, '', '{}')", (*row, deck.id))


def _job(
    job_id: str, deck: str, created: float, request: str, state: State, outcome: str, browser: str
) -> StoredJob:
    return StoredJob(deck, browser, json.loads(request), state, json.loads(outcome), created, job_id)
