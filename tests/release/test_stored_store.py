"""A store that the server of 0.2.0 wrote opens whole. `expected.json` is what that release showed of it."""

import contextlib
import hashlib
import json
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from matclash_app.web import schema
from matclash_app.web.menu import Menu
from matclash_app.web.store import FILE_NAME, Store
from matclash_env import InputError
from web.conftest import Client

STORED = Path(__file__).parent / "0.2.0" / "stored" / "store"
EXPECTED = json.loads((STORED / "expected.json").read_text())
# With so small a cache, the step's pages are on the disk by the time that it is killed.
KILLED_AT_THE_LAST_STATEMENT = """
import os, sqlite3, sys
from matclash_app.web.schema import migrate
db = sqlite3.connect(sys.argv[1])
db.executescript("PRAGMA journal_mode = WAL; PRAGMA cache_size = 1")
db.set_trace_callback(lambda statement: "COMMIT" in statement and os._exit(9))
migrate(db)
"""


def copied(folder):
    return Path(shutil.copy(STORED / FILE_NAME, folder))


def dump(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        return [*db.execute("PRAGMA user_version"), *db.iterdump()]


def within(found, expected):
    """What was found, less the keys that have been added since."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: within(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(within, found, expected))
    return found


def digest(client, path):
    return hashlib.sha256(client.get(path).raise_for_status().content).hexdigest()


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = copied(tmp_path_factory.mktemp("store")).parent
    client = Client(folder, menu=Menu(), max_tables=100, seed=0, hosts=())
    client.cookies.set("matclash_browser", EXPECTED["browser"])
    yield client
    client.close()
    client.stop()


def test_every_game_is_listed_stands_as_it_stood_and_its_bot_is_there(client):
    listed = {game["id"]: game for game in client.ask("tables")["games"]}
    assert listed.keys() == EXPECTED["games"].keys()
    for game_id, expected in EXPECTED["games"].items():
        table = client.ask(f"tables/{game_id}")
        found = {"listed": listed[game_id], "version": table["version"], "view": table["scene"]["view"]}
        assert within(found, expected) == expected
        assert table["absent"] == ""


def test_every_deck_keeps_its_cards_its_file_and_its_reports(client):
    assert {deck["id"] for deck in client.ask("decks")["decks"]} == EXPECTED["decks"].keys()
    for deck_id, expected in EXPECTED["decks"].items():
        deck, jobs = client.ask(f"decks/{deck_id}"), client.ask(f"decks/{deck_id}/jobs")["jobs"]
        copies = {card["key"]: card["copies"] for card in deck["cards"]}
        found = deck | {
            "copies": copies,
            "file": digest(client, f"decks/{deck_id}/file"),
            "jobs": jobs,
            "reports": {job["id"]: digest(client, f"jobs/{job['id']}/report") for job in jobs},
        }
        assert (within(found, expected), copies) == (expected, expected["copies"])
        assert all(job["can_delete"] for job in jobs)


@pytest.mark.parametrize("name", ["guessed.csv", "footer.csv", "plus.yaml", "tabs.xlsx", "yard.csv"])
def test_an_edit_of_a_deck_that_would_be_read_otherwise_today_changes_nothing_else(client, name):
    [(deck_id, expected)] = [pair for pair in EXPECTED["decks"].items() if pair[1]["name"] == name]
    option = "turn_limit" if expected["game"] == "scraplords" else "draws"
    edited = client.ask(f"decks/{deck_id}/versions", {"edits": [{"key": ["rules", option], "value": 3}]})
    client.delete(f"decks/{edited['id']}").raise_for_status()
    assert {card["key"]: card["copies"] for card in edited["cards"]} == expected["copies"]
    assert (edited["since"]["cards"], [each["to"] for each in edited["since"]["options"]]) == ([], [3])


def test_the_record_the_lessons_and_the_puzzles_are_kept(client):
    games = client.ask("progress")["games"]
    for name, expected in EXPECTED["progress"].items():
        assert games[name]["record"]["levels"] == expected["levels"]
        assert [each["key"] for each in games[name]["lessons"] if each["done"]] == expected["lessons"]
    listing = client.ask("puzzles/folkstyle")
    solved = {puzzle["key"]: puzzle["solved"] for puzzle in listing["puzzles"]}
    [own] = [puzzle["key"] for puzzle in EXPECTED["puzzles"] if puzzle["grade"] is None]
    assert (solved[own], listing["unexamined"]) == (True, EXPECTED["unexamined"])
    assert games["folkstyle"]["puzzles_solved"] == EXPECTED["progress"]["folkstyle"]["puzzles_solved"]
    assert client.ask(f"puzzles/folkstyle/{own}/answer", {"move": "near_fall_4"})["solved"]


def test_a_migration_that_is_killed_leaves_the_store_as_it_was_and_runs_again(tmp_path):
    path = copied(tmp_path)
    before = dump(path)
    assert subprocess.run([sys.executable, "-c", KILLED_AT_THE_LAST_STATEMENT, path]).returncode == 9
    assert path.with_name(f"{FILE_NAME}-wal").stat().st_size > 0
    left = shutil.copytree(tmp_path, tmp_path / "left")
    assert dump(left / FILE_NAME) == before
    Store(tmp_path).close()
    Store(left).close()
    assert dump(path) == dump(left / FILE_NAME)
    assert dump(path)[0] == (schema.SCHEMA_VERSION,)


def test_a_migration_that_meets_a_full_disk_says_so_and_changes_nothing(tmp_path, monkeypatch):
    path = copied(tmp_path)
    before = dump(path)
    full = "PRAGMA max_page_count = 1; CREATE TABLE ballast AS SELECT zeroblob(999999);"
    monkeypatch.setattr(schema, "STEPS", (schema.STEPS[0], schema.STEPS[1] + full))
    with pytest.raises(InputError, match="If the disk is full"):
        Store(tmp_path)
    assert dump(path) == before
