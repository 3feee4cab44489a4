"""The routes that the docs list still take and answer what the docs say. The page's messages may change."""

import contextlib
import re
import signal
import subprocess
import sys

import httpx

_BOUT = """
game: folkstyle
config: {rules: {draws: 0}}
setup: {first: 0, hands: [[takedown, momentum, near_fall_4], [escape]]}
moves: [takedown, end_turn, escape]
"""
_SEATING = {"opponent": "level:2", "seat": 0, "stand_in": None}


@contextlib.contextmanager
def _serving():
    command = [sys.executable, "-m", "matclash_app", *"serve --port 0 --no-browser --seed 0".split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(m[0] for line in server.stderr if (m := re.search(r"http://127\.0\.0\.1:\d+", line)))
        finally:
            server.send_signal(signal.SIGINT)
            server.communicate(timeout=600)


def test_the_documented_routes_answer():
    with _serving() as address, httpx.Client(base_url=address, timeout=600, trust_env=False) as client:

        def ask(route, body=None, *, upload=None, status=200):
            method, path = route.split()
            response = client.request(method, f"/api/{path}", json=body, content=upload)
            assert response.status_code == status, f"{route}: {response.text}"
            return response.json() if "json" in response.headers["content-type"] else response.content

        assert "<html" in client.get("/").text
        _play(ask)
        _learn(ask)
        _bring_a_deck(ask)


def _play(ask):
    ask("GET menu")
    ask("POST games/folkstyle/prepare")
    assert ask("POST tables", {"game": "nonesuch"}, status=400)["error"]
    watched = ask("POST tables", {"game": "folkstyle", "deck": "wave1", **_SEATING, "stand_in": "level:1"})
    assert watched["automatic"]
    replay = f"tables/{ask('POST replays', upload=_BOUT)['id']}"
    for part in ("", "/mistakes", "/positions/1"):
        ask(f"GET {replay}/review/0{part}")
    table = ask(f"POST {replay}/play-on", {"position": 0, **_SEATING})
    at = f"tables/{table['id']}"
    ask(f"GET {at}/hint")
    for move in ("takedown", "end_turn"):
        change = {"version": table["version"], "move": move}
        table = ask(f"POST {at}/move", change)
    ask(f"POST {at}/move", change, status=409)
    table = ask(f"POST {at}/step", {"version": table["version"]})
    assert table["can_undo"]
    assert not ask(f"POST {at}/undo", {"version": table["version"]})["can_cancel"]
    for route in (f"POST {at}/save", f"POST {at}/rematch", "GET tables?offset=0", f"DELETE {at}"):
        ask(route)
    ask(f"GET {at}", status=404)


def _learn(ask):
    lesson = f"lessons/folkstyle/{ask('GET progress')['games']['folkstyle']['lessons'][0]['key']}"
    puzzle = f"puzzles/folkstyle/{ask('GET puzzles/folkstyle')['puzzles'][0]['key']}"
    for route in (f"GET {lesson}", f"POST {lesson}/done", "POST puzzles/folkstyle/examine", f"GET {puzzle}"):
        ask(route)
    assert ask(f"POST {puzzle}/answer", {"move": "nonesuch"}, status=400)["error"]
    ask(f"POST {puzzle}/play-on", {"opponent": "level:2"})


def _bring_a_deck(ask):
    sheet = ask("GET games/folkstyle/decks/default/file?form=csv")
    deck = f"decks/{ask('POST decks?game=folkstyle&name=mine.csv', upload=sheet)['id']}"
    assert ask(f"GET {deck}/file") == sheet
    for route in ("GET decks?offset=0", f"GET {deck}", f"GET {deck}/file?form=xlsx"):
        ask(route)
    ask(f"POST {deck}/tables", _SEATING)
    for job, body in {"audit": {}, "balance": {"keep": ["rules"], "quick": True}}.items():
        ask(f"POST {deck}/{job}", {"goals": ["starter=40%..60%"], **body})
        [queued] = ask(f"GET {deck}/jobs")["jobs"]
        ask(f"DELETE jobs/{queued['id']}")
    ask(f"DELETE {deck}")
    ask(f"GET {deck}", status=404)
