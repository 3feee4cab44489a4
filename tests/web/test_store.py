"""No game is lost: not to a restart, a full disk, or a database that cannot be used."""

import contextlib
import shutil
import sqlite3
import sys

import httpx
import pytest

from matclash_app.web import store, table_manager
from matclash_app.web.menu import Menu
from matclash_app.web.store import Store, StoredGame
from matclash_env import InputError
from support import ROOT
from web.opponents import HEURISTIC, PPO

pytestmark = pytest.mark.filterwarnings("ignore:.* was trained on another config")

REMEMBERING_AGENT = """
class Agent:
    def __init__(self, game, config, seed):
        self.seen = ()

    def choose(self, seat):
        assert seat.history[: len(self.seen)] == self.seen, "it was kept after the game went back"
        assert seat.history[0].text, "its history does not start at the deal"
        self.seen = seat.history
        return seat.legal[len(seat.history) % len(seat.legal)]
"""


def reopened(client, table):
    return client.ask(f"tables/{table['id']}")


def played(client, table, moves):
    for _ in range(moves):
        table = client.go_on(table)
    return table


def test_every_game_stands_after_a_restart_as_it_stood(client, game):
    before = reopened(client, played(client, client.deal(game), 2))
    client.restart()
    assert reopened(client, before) == before
    assert client.go_on(before)["version"] == 3


def test_a_bot_rolls_the_same_dice_after_a_restart(serve):
    def story(restarts):
        client = serve(seed=5)
        table = played(client, client.deal("freestyle", PPO, stand_in=PPO), 3)
        for _ in range(restarts):
            client.restart(seed=None)
        return reopened(client, client.finish(table))["log"]

    assert story(restarts=1) == story(restarts=0)


def test_an_undo_and_the_practice_mark_are_stored(client):
    tables = [client.deal() for _ in range(3)]
    for table in tables:
        while table["automatic"]:
            table = client.go_on(table)
    paths = [f"tables/{table['id']}" for table in tables]
    undone, saved, clean = (client.change(client.ask(path), "move", move="draw") for path in paths)
    undone = reopened(client, client.change(undone, "undo"))
    client.ask(f"tables/{saved['id']}/save", {})
    client.restart()
    assert reopened(client, undone) == undone
    assert [reopened(client, table)["practice"] for table in (undone, saved, clean)] == [True, True, False]


def test_a_game_keeps_its_deck_and_its_bot_until_the_bots_file_has_gone(serve, menu, tmp_path):
    (tmp_path / "throws.yaml").write_text("deck: {throw: 20}")
    bot = shutil.copy(ROOT / "checkpoints" / "freestyle-v0.safetensors", tmp_path / "club.safetensors")
    client = serve(Menu("freestyle", str(tmp_path / "throws.yaml"), [str(bot)]))
    table = client.deal("freestyle", "guest_1", deck="--config")
    while table["scene"]["view"]["to_move"] == 0:
        table = client.go_on(table)
    (tmp_path / "throws.yaml").unlink()
    client.restart(menu=menu)
    kept = reopened(client, table)
    assert (kept["about"]["names"], kept["absent"], kept["scene"]) == (
        ["Challenger", "club"],
        "",
        table["scene"],
    )
    assert {card["key"]: card["copies"] for card in kept["about"]["cards"]}["throw"] == 20

    bot.unlink()
    client.restart(menu=menu)
    assert "club is not here, because its file has gone" in reopened(client, table)["absent"]
    assert client.post(f"tables/{table['id']}/step", json={"version": table["version"]}).status_code == 400
    table = client.change(table, "opponent", opponent=HEURISTIC)
    client.restart(menu=menu)
    assert reopened(client, table)["about"]["names"] == ["Challenger", "heuristic"]
    assert client.finish(table)["scene"]["view"]["result"]
    refusal = client.post(f"tables/{table['id']}/opponent", json={"version": 0, "opponent": PPO})
    assert refusal.status_code == 409


def test_an_agent_plays_on_after_an_undo_and_a_restart_but_the_store_imports_no_code(
    serve, menu, tmp_path, monkeypatch
):
    (tmp_path / "remembering.py").write_text(REMEMBERING_AGENT)
    monkeypatch.syspath_prepend(tmp_path)
    client = serve(Menu(guests=["remembering:Agent"]))
    table = played(client, client.deal("folkstyle_dual", "guest_1"), 12)
    table = played(client, client.change(client.change(table, "undo"), "undo"), 6)
    client.restart()
    table = played(client, table, 6)
    del sys.modules["remembering"]
    client.restart(menu=menu)
    assert "without its --bot" in reopened(client, table)["absent"]
    assert "remembering" not in sys.modules


def test_each_browser_lists_and_deletes_only_its_own_games(client, monkeypatch):
    waiting, finished = client.deal(), client.finish(client.deal())
    with httpx.Client(base_url=client.base_url, trust_env=False) as stranger:
        assert stranger.get("tables").json() == {"games": [], "more": False}
        assert stranger.delete(f"tables/{waiting['id']}").status_code == 404
    client.restart()
    listed = client.ask("tables")["games"]
    assert [(game["id"], game["unfinished"]) for game in listed] == [
        (waiting["id"], True),
        (finished["id"], False),
    ]
    assert listed[1]["result"] == finished["scene"]["view"]["result"]
    monkeypatch.setattr(table_manager, "GAMES_A_PAGE", 1)
    assert [client.ask(f"tables?offset={n}") for n in (0, 1)] == [
        {"games": listed[:1], "more": True},
        {"games": listed[1:], "more": False},
    ]
    assert client.get(f"tables/{finished['id']}/review/0").status_code == 200
    assert client.delete(f"tables/{finished['id']}").status_code == 200
    assert client.get(f"tables/{finished['id']}").status_code == 404
    assert client.ask("tables")["games"] == listed[:1]


def test_an_idle_game_leaves_memory_but_not_the_store(client):
    idle, busy = client.deal(), client.deal()
    client.manager.tables[idle["id"]].last_used -= table_manager.IDLE_SECONDS + 1
    client.manager.unload_idle()
    assert list(client.manager.tables) == [busy["id"]]
    assert reopened(client, idle) == idle


def test_on_a_full_disk_a_move_is_refused_and_can_be_made_later(client):
    table, db = client.bout("takedown, momentum", "escape"), client.manager.store._db
    # SQLite then fails as it does on a full disk, at the next write that needs a page.
    db.executescript(
        "CREATE TABLE ballast (bytes); PRAGMA max_page_count = 1;"
        "CREATE TEMP TRIGGER fill AFTER INSERT ON moves "
        "BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END"
    )
    refusal = client.post(f"tables/{table['id']}/move", json={"version": 0, "move": "takedown"})
    assert refusal.status_code == 507
    assert "nothing was changed" in refusal.text
    assert "disk is full" in refusal.text
    assert reopened(client, table) == table
    db.execute("PRAGMA max_page_count = 100000")
    assert client.change(table, "move", move="takedown")["version"] == 1


def test_at_its_limit_the_store_takes_no_new_game_but_the_others_go_on(client, monkeypatch):
    table = client.deal()
    monkeypatch.setattr(store, "MAX_BYTES", 1)
    refusal = client.post("tables", json={"game": "folkstyle"})
    assert (refusal.status_code, "delete some" in refusal.text) == (507, True)
    assert client.finish(table)["scene"]["view"]["result"]


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("UPDATE moves SET move = 'pin'", "move 1: 'pin' is not legal"),
        ("UPDATE starts SET start = '{}'", "its record is damaged"),
        ("UPDATE starts SET start = replace(start, 'folkstyle-v0', 'chess')", "unknown game 'chess'"),
    ],
)
def test_a_game_that_cannot_be_opened_says_why_and_can_be_deleted(client, damage, reason):
    table = client.go_on(client.bout("takedown", "escape"))
    client.manager.store._db.executescript(damage)
    client.manager.tables.clear()
    assert reason in client.get(f"tables/{table['id']}").json()["error"]
    assert client.delete(f"tables/{table['id']}").status_code == 200


def run_sql(statement):
    def change(path):
        with contextlib.closing(sqlite3.connect(path)) as db:
            db.execute(statement)

    return change


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (run_sql("PRAGMA user_version = 99"), "from a newer release"),
        (run_sql("PRAGMA application_id = 7"), "of another program"),
        (lambda path: path.write_bytes(b"my notes" * 999), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "is damaged"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_and_left_as_it_is(tmp_path, spoil, reason):
    with contextlib.closing(Store(tmp_path)) as games:
        games.add(StoredGame("a", 0, {}, {}, ["pass"]), "mine")
    spoil(games.path)
    before = games.path.read_bytes()
    for _ in range(2):  # The first refusal leaves no lock behind.
        with pytest.raises(InputError, match=f"games.sqlite3: .*{reason}.*--data DIR"):
            Store(tmp_path)
    assert games.path.read_bytes() == before


def test_an_undo_after_the_end_goes_on_in_a_copy_and_the_game_keeps_its_result(client):
    table = reopened(client, client.finish(client.deal(opponent="level:1")))
    with client.another_browser() as visitor:
        copy = visitor.post(f"tables/{table['id']}/undo", json={"version": table["version"]}).json()
        assert [game["id"] for game in visitor.get("tables").json()["games"]] == [copy["id"]]
        change = {"version": table["version"], "opponent": "level:2"}
        assert visitor.post(f"tables/{table['id']}/opponent", json=change).status_code == 403
    assert (copy["practice"], copy["scene"]["view"]["to_move"]) == (True, 0)
    lines = copy["log"]["lines"]
    assert lines == table["log"]["lines"][: len(lines)] != table["log"]["lines"]
    client.restart()
    assert reopened(client, table) == table
