"""The store's tables, as the steps that lead to them. A released step never changes: add another."""

import sqlite3

APPLICATION_ID = int.from_bytes(b"matc")

# `starts` is apart because SQLite rewrites a whole row to change one cell, and a config is long.
_FIRST_TABLES = f"""
CREATE TABLE games (
    id TEXT PRIMARY KEY, browser TEXT NOT NULL, version INTEGER NOT NULL, updated REAL NOT NULL,
    summary TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX games_by_browser ON games (browser);
CREATE TABLE starts (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, start TEXT NOT NULL);
CREATE TABLE moves (
    game TEXT REFERENCES games ON DELETE CASCADE, number INTEGER, move TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE decks (
    id TEXT PRIMARY KEY, browser TEXT NOT NULL, created REAL NOT NULL, game TEXT NOT NULL, name TEXT NOT NULL,
    origin TEXT, notes TEXT NOT NULL, config TEXT NOT NULL, file BLOB NOT NULL
);
CREATE INDEX decks_by_browser ON decks (browser);
CREATE TABLE jobs (
    id TEXT PRIMARY KEY, deck TEXT NOT NULL REFERENCES decks ON DELETE CASCADE, created REAL NOT NULL,
    request TEXT NOT NULL, state TEXT NOT NULL, outcome TEXT NOT NULL
);
CREATE INDEX jobs_by_deck ON jobs (deck);
CREATE TABLE job_files (
    job TEXT REFERENCES jobs ON DELETE CASCADE, name TEXT, data BLOB NOT NULL, PRIMARY KEY (job, name)
);
CREATE TABLE results (
    id TEXT PRIMARY KEY, browser TEXT NOT NULL, game TEXT NOT NULL, level INTEGER NOT NULL,
    score REAL NOT NULL
);
CREATE INDEX results_by_browser ON results (browser, game);
CREATE TABLE exercises (
    browser TEXT, kind TEXT, game TEXT, key TEXT, solved INTEGER NOT NULL,
    PRIMARY KEY (browser, kind, game, key)
) WITHOUT ROWID;
CREATE TABLE examined (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE) WITHOUT ROWID;
CREATE TABLE own_puzzles (
    game TEXT REFERENCES games ON DELETE CASCADE, key TEXT, puzzle TEXT NOT NULL, PRIMARY KEY (game, key)
);
PRAGMA application_id = {APPLICATION_ID};
"""

# A row of `decks` becomes one version of a `series`, which holds what carries over to the next version.
# `seats` says which browsers play a game between friends.
_VERSIONS_AND_FRIENDS = """
CREATE TABLE series (id TEXT PRIMARY KEY, last_number INTEGER NOT NULL, aims TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO series SELECT id, 1, '{}' FROM decks;
ALTER TABLE decks ADD COLUMN series TEXT REFERENCES series ON DELETE CASCADE;
ALTER TABLE decks ADD COLUMN number INTEGER NOT NULL DEFAULT 1;
ALTER TABLE decks ADD COLUMN comment TEXT NOT NULL DEFAULT '';
ALTER TABLE decks ADD COLUMN reading TEXT NOT NULL DEFAULT '{}';
UPDATE decks SET series = id;
CREATE UNIQUE INDEX decks_by_series ON decks (series, number);

ALTER TABLE jobs ADD COLUMN browser TEXT NOT NULL DEFAULT '';
UPDATE jobs SET browser = (SELECT browser FROM decks WHERE id = jobs.deck);
UPDATE jobs SET state = 'failed', outcome = json_object('error', 'the server stopped before it was done')
    WHERE state = 'waiting';

ALTER TABLE games ADD COLUMN deck TEXT REFERENCES decks ON DELETE SET NULL;
UPDATE games SET deck = (
    SELECT decks.id FROM decks JOIN starts ON starts.game = games.id
    WHERE decks.browser = games.browser AND json_valid(games.summary) AND json_valid(start)
        AND json_valid(config) AND decks.name = json_extract(games.summary, '$.deck')
        AND decks.game = json_extract(start, '$.game') AND json(config) = json_extract(start, '$.config')
);
CREATE INDEX games_by_deck ON games (deck);
CREATE TABLE seats (
    game TEXT REFERENCES games ON DELETE CASCADE, seat INTEGER, browser TEXT NOT NULL,
    is_listed INTEGER NOT NULL DEFAULT 1, PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_browser ON seats (browser);
"""

# A build is a deck that a player has put together from a pool. Its searches are jobs of that pool.
_BUILDS = """
CREATE TABLE builds (
    id TEXT PRIMARY KEY, browser TEXT NOT NULL, pool TEXT NOT NULL REFERENCES decks, name TEXT NOT NULL,
    counts TEXT NOT NULL, size INTEGER NOT NULL, copies INTEGER NOT NULL, version INTEGER NOT NULL,
    updated REAL NOT NULL
);
CREATE INDEX builds_by_browser ON builds (browser);
CREATE INDEX builds_by_pool ON builds (pool);
ALTER TABLE jobs ADD COLUMN build TEXT REFERENCES builds ON DELETE CASCADE;
CREATE INDEX jobs_by_build ON jobs (build);
"""

STEPS = (_FIRST_TABLES, _VERSIONS_AND_FRIENDS, _BUILDS)
SCHEMA_VERSION = len(STEPS)


def migrate(db: sqlite3.Connection) -> None:
    """Each step and its number are one transaction, so a store that is cut off stays as it was before it."""
    [(version,)] = db.execute("PRAGMA user_version")
    for number, step in enumerate(STEPS[version:], version + 1):
        with db:
            db.executescript(f"BEGIN; {step} PRAGMA user_version = {number};")
