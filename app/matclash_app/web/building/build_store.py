"""The store's queries for builds, and for their pools.

A pool is a row of `decks` that no browser owns and whose id none is told. It is a copy, so a build outlasts
the upload or the `--config` file that its cards came from.
"""

import dataclasses
import json
import time
from dataclasses import dataclass, field
from typing import Any

from matclash_app.web.own_decks.deck_store import StoredDeck, insert_deck, new_id, one_row
from matclash_app.web.refusal import Refusal
from matclash_app.web.store import Store, Summary

NOBODY = ""
_NO_BUILD = "there is no such deck: it was deleted, or is kept in another --data folder"
_COLUMNS = "browser, pool, name, counts, size, copies, version, updated, id"
_UNREAD = "the deck cannot be opened"


@dataclass(frozen=True)
class Build:
    browser: str
    pool: str
    name: str
    counts: dict[str, int]
    """It may be unfinished, or over the limits."""
    size: int
    copies: int
    """The most of a card that has no limit of its own."""
    version: int = 0
    updated: float = field(default_factory=time.time)
    id: str = field(default_factory=new_id)


class BuildStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, build: Build, pool: StoredDeck) -> str:
        """Builds from the same cards share one copy of the pool, and so its searches."""
        with self._store.transaction("the deck was not kept") as db:
            self._store.require_room()
            kept = db.execute(
                "SELECT id FROM decks WHERE browser = ? AND game = ? AND name = ? AND origin IS ?"
                " AND config = ?",
                (NOBODY, pool.game, pool.name, pool.origin, json.dumps(pool.config)),
            ).fetchone()
            if kept is None:
                insert_deck(db, pool, b"")
            row = dataclasses.asdict(build) | {"pool": kept[0] if kept else pool.id}
            row["counts"] = json.dumps(build.counts)
            db.execute(f"INSERT INTO builds ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", [*row.values()])
        return build.id

    def build(self, build_id: str) -> Build:
        with self._store.transaction(_UNREAD) as db:
            return _build(*one_row(db, f"SELECT {_COLUMNS} FROM builds WHERE id = ?", _NO_BUILD, build_id))

    def own(self, build_id: str, browser: str) -> Build:
        build = self.build(build_id)
        if build.browser != browser:
            raise Refusal(403, "that deck was built in another browser; make a copy of it")
        return build

    def update(self, build: Build) -> int:
        """Unless it has changed since `build.version`. Returns the new version."""
        with self._store.transaction("the deck was not saved") as db:
            changed = db.execute(
                "UPDATE builds SET name = ?, counts = ?, size = ?, copies = ?, updated = ?,"
                " version = version + 1 WHERE id = ? AND version = ?",
                (
                    *(build.name, json.dumps(build.counts), build.size, build.copies, time.time()),
                    *(build.id, build.version),
                ),
            )
        if not changed.rowcount:
            raise Refusal(409, "this deck was changed in another tab, so the last change here was not saved")
        return build.version + 1

    def listed(self, browser: str) -> list[dict[str, Any]]:
        """The last changed first."""
        keys = "id", "name", "size", "updated", "game", "pool", "cards"
        with self._store.transaction("the decks cannot be listed") as db:
            rows = db.execute(
                "SELECT b.id, b.name, size, updated, game, decks.name,"
                " (SELECT ifnull(sum(value), 0) FROM json_each(counts))"
                " FROM builds b JOIN decks ON pool = decks.id WHERE b.browser = ? ORDER BY updated DESC",
                [browser],
            )
            return [dict(zip(keys, row, strict=True)) for row in rows]

    def siblings(self, build: Build) -> list[Build]:
        """Its owner's others from the same pool."""
        with self._store.transaction(_UNREAD) as db:
            rows = db.execute(
                f"SELECT {_COLUMNS} FROM builds WHERE browser = ? AND pool = ? AND id != ? ORDER BY name",
                (build.browser, build.pool, build.id),
            )
            return [_build(*row) for row in rows]

    def games(self, build: Build, count: int) -> list[Summary]:
        """Its owner's latest."""
        with self._store.transaction("the games cannot be listed") as db:
            rows = db.execute(
                "SELECT id, updated, summary FROM games WHERE browser = ? AND json_valid(summary)"
                " AND json_extract(summary, '$.build') = ? ORDER BY updated DESC LIMIT ?",
                (build.browser, build.id, count),
            )
            return [(game_id, updated, json.loads(summary), None) for game_id, updated, summary in rows]

    def delete(self, build: Build) -> None:
        """The copy of an upload goes with its last build. That of our own pool keeps its metagame."""
        with self._store.transaction("the deck was not deleted") as db:
            db.execute("DELETE FROM builds WHERE id = ?", [build.id])
            db.execute(
                "DELETE FROM series WHERE id IN (SELECT series FROM decks WHERE id = ?1 AND origin NOT NULL)"
                " AND NOT EXISTS (SELECT 1 FROM builds WHERE pool = ?1)",
                [build.pool],
            )


def _build(browser: str, pool: str, name: str, counts: str, *rest: Any) -> Build:
    return Build(browser, pool, name, json.loads(counts), *rest)
