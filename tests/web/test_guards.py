"""Requests that must be refused, sent to our own server."""

import pytest

from matclash_app.web import table_manager
from matclash_app.web.guards import MAX_REQUEST_BYTES
from matclash_env.files.reading import MAX_BYTES
from support import ROOT

CHECKPOINT = str(ROOT / "checkpoints" / "folkstyle-v0.safetensors")


@pytest.mark.parametrize(
    ("hosts", "answered", "refused"),
    [
        ([], ["localhost:9", "LOCALHOST", "[::1]:80"], ["a.example", "localhost.a.example", "192.0.2.1", ""]),
        (["club.example"], ["club.example:81"], ["a.example", "club.example@a.example", "192.0.2.1"]),
        (["0.0.0.0"], ["192.0.2.1:8000", "[2001:db8::1]"], ["a.example", "192.0.2.1.a.example"]),
    ],
)
def test_only_known_host_names_are_answered(serve, hosts, answered, refused):
    client = serve(hosts=hosts)
    statuses = [client.get("menu", headers={"host": host}).status_code for host in answered + refused]
    assert statuses == [200] * len(answered) + [403] * len(refused)


def test_other_sites_are_refused(client):
    def status(**headers):
        return client.post("tables", json={"game": "folkstyle"}, headers=headers).status_code

    others = ["http://a.example", "null", "http://127.0.0.1:1", "http://127.0.0.1"]
    assert {status(origin=origin) for origin in others} == {403}
    from_a_link = {"sec-fetch-site": "cross-site"}
    assert status(**from_a_link) == 403
    assert client.manager.tables == {}
    assert status(origin=client.address.rstrip("/")) == 200
    assert client.get(client.address, headers=from_a_link).status_code == 200


def test_the_page_may_load_nothing_from_elsewhere_and_only_its_own_files_are_served(client):
    assert "default-src 'self'" in client.get(client.address).headers["content-security-policy"]
    for path in ("docs", "openapi.json", "%2e%2e/server.py", "..%2fserver.py"):
        assert client.get(client.address + path).status_code == 404


@pytest.mark.parametrize(
    "choice",
    [
        {"opponent": CHECKPOINT},
        {"opponent": "user_bots:Uniform"},
        {"opponent": "search:200000"},
        {"stand_in": CHECKPOINT},
        {"deck": str(ROOT / "configs" / "folkstyle" / "wave1.yaml")},
        {"game": "../folkstyle"},
    ],
)
def test_a_request_picks_from_the_menu_and_names_no_file_or_module(client, choice):
    reply = client.post("tables", json={"game": "folkstyle"} | choice)
    assert (reply.status_code, "is on offer here" in reply.json()["error"]) == (400, True)


def test_malformed_requests_get_a_short_reason(client):
    bodies = [b"", b"[]", b"{", b"\xff", b'{"game": 1}', b'{"game": "folkstyle", "seat": 2}', b"[" * 4000]
    bodies += [b'{"game": "folkstyle", "seed": 1}', b'{"game": "\\ud800"}']
    for body in bodies:
        reply = client.post("tables", content=body, headers={"content-type": "application/json"})
        assert (reply.status_code, len(reply.text) < 300) == (400, True), body


def test_large_requests_are_refused_whether_or_not_they_say_so(client):
    large = b" " * (MAX_REQUEST_BYTES + 1)
    for content in (large, iter([large])):
        reply = client.post("tables", content=content)
        assert (reply.status_code, reply.json()) == (
            413,
            {"error": "that is larger than the limit of 4,096 bytes"},
        )
    assert client.post("replays", content=iter([b" " * MAX_BYTES, b" "])).status_code == 413


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "the replay: "),
        ("game: chess\nmoves: []", "unknown game 'chess'"),
        ("game: folkstyle\nmoves: [pass, pass, pass]", "the replay: move 3: 'pass' comes after the end"),
        ("game: folkstyle\nmoves: [[pass]]", "the replay: move 1: "),
        ("game: folkstyle\nmoves: []\nsetup: {first: 7}", "the replay: setup"),
        (f"game: folkstyle\nmoves: []\nconfig: {ROOT / 'configs/folkstyle/default.yaml'}", "shipped config"),
        (f"game: folkstyle\nmoves: [{'pass,' * 5001}]", "5,001 moves; a table holds up to 5,000"),
        ("[" * 50 + "]" * 50, "levels deep"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_replay_is_refused_with_its_reason(client, text, reason):
    reply = client.post("replays", content=text)
    assert reply.status_code == 400
    assert reason in reply.json()["error"]
    assert "replay.yaml" not in reply.text
    assert client.manager.tables == {}


def test_a_full_server_unloads_only_what_is_finished_or_long_idle(serve):
    client = serve(max_tables=2)
    first, second = client.deal(), client.deal()
    assert client.post("tables", json={"game": "folkstyle"}).status_code == 429
    client.finish(second)
    third = client.deal()
    assert list(client.manager.tables) == [first["id"], third["id"]]
    client.manager.tables[first["id"]].last_used -= table_manager.IDLE_SECONDS + 1
    fourth = client.deal()
    assert list(client.manager.tables) == [third["id"], fourth["id"]]
    assert client.ask(f"tables/{first['id']}") == first
    assert len(client.manager.tables) == 2


def test_a_table_stops_growing_and_can_still_be_saved(client, monkeypatch):
    monkeypatch.setattr(table_manager, "MAX_MOVES", 1)
    table = client.go_on(client.bout("takedown", "escape"))
    reply = client.post(f"tables/{table['id']}/step", json={"version": 1})
    assert "save the replay" in reply.json()["error"]
    assert "moves: [takedown]" in client.ask(f"tables/{table['id']}/save", {})["text"]
