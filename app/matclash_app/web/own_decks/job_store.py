"""The store's queries for the decks' jobs and their reports."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from matclash_app.web.own_decks.deck_store import NO_DECK, StoredDeck, insert_deck, new_id, one_row
from matclash_app.web.refusal import Refusal
from matclash_app.web.store import Store

State = Literal["waiting", "done", "failed"]
_NO_JOB = "there is no such report: it was cancelled or deleted"


@dataclass(frozen=True)
class StoredJob:
    deck: str
    browser: str
    """That asked for it."""
    request: dict[str, Any]
    state: State = "waiting"
    """One that is running is still `waiting` here."""
    outcome: dict[str, Any] = field(default_factory=dict)
    created: float = field(default_factory=time.time)
    id: str = field(default_factory=new_id)
    build: str | None = None
    """The one that it searches for, where `deck` is a pool."""


class JobStore:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.folder = store.path.parent

    def add(self, job: StoredJob) -> None:
        with self._store.transaction("the job was not started") as db:
            self._store.require_room()
            one_row(db, "SELECT 1 FROM decks WHERE id = ?", NO_DECK, job.deck)
            request, outcome = json.dumps(job.request), json.dumps(job.outcome)
            row = job.id, job.deck, job.created, request, job.state, outcome, job.browser, job.build
            db.execute("INSERT INTO jobs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)

    def finish(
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
                insert_deck(db, *mended)

    def of_deck(self, deck_id: str, build: str | None) -> list[StoredJob]:
        """The newest first."""
        with self._store.transaction("the reports cannot be listed") as db:
            query = "SELECT * FROM jobs WHERE deck = ? AND build IS ? ORDER BY created DESC"
            rows = db.execute(query, (deck_id, build))
            return [_job(*row) for row in rows]

    def unfinished(self) -> list[StoredJob]:
        """The oldest first."""
        with self._store.transaction("the jobs cannot be listed") as db:
            rows = db.execute("SELECT * FROM jobs WHERE state = 'waiting' ORDER BY created")
            return [_job(*row) for row in rows]

    def job(self, job_id: str) -> StoredJob:
        with self._store.transaction("the report cannot be opened") as db:
            return _job(*one_row(db, "SELECT * FROM jobs WHERE id = ?", _NO_JOB, job_id))

    def file(self, job_id: str, name: str) -> bytes:
        with self._store.transaction("the report cannot be opened") as db:
            query = "SELECT data FROM job_files WHERE job = ? AND name = ?"
            return bytes(one_row(db, query, "no report has that file, or it was deleted", job_id, name)[0])

    def delete(self, job_id: str, browser: str) -> None:
        with self._store.transaction("the report was not deleted") as db:
            query = "SELECT j.browser, d.browser FROM jobs j JOIN decks d ON deck = d.id WHERE j.id = ?"
            if browser not in one_row(db, query, _NO_JOB, job_id):
                reason = "only the browser that uploaded the deck, or started this job, can delete it"
                raise Refusal(403, reason)
            db.execute("DELETE FROM jobs WHERE id = ?", [job_id])


def _job(
    job_id: str,
    deck: str,
    created: float,
    request: str,
    state: State,
    outcome: str,
    browser: str,
    build: str | None,
) -> StoredJob:
    return StoredJob(deck, browser, json.loads(request), state, json.loads(outcome), created, job_id, build)
