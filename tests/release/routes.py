"""A visit to every route of `matclash serve`, and the keys of what each takes and answers."""

import contextlib
import json
import re
import signal
import subprocess
import sys

import httpx

from release.pins import key_paths, write_key_paths

_BOUT = """
game: folkstyle
config: {rules: {draws: 0}}
setup: {first: 0, hands: [[takedown, momentum, near_fall_4], [escape]]}
moves: [takedown, end_turn, escape]
"""


@contextlib.contextmanager
def serving(found):
    command = [sys.executable, "-m", "matclash_app", *"serve --port 0 --no-browser --seed 0 --json".split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(m[0] for line in server.stderr if (m := re.search(r"http://127\.0\.0\.1:\d+", line)))
        finally:
            server.send_signal(signal.SIGINT)
            printed, _ = server.communicate(timeout=600)
    found |= key_paths(json.loads(printed), "serve --json")


def visit(stored):
    found = set()
    with serving(found) as address, httpx.Client(base_url=address, timeout=600, trust_env=False) as client:

        def ask(route, body=None, *, upload=None, status=200, note="", **parts):
            method, path = route.split()
            response = client.request(method, path.format(**parts), json=body, content=upload)
            assert response.status_code == status, f"{route}: {response.text}"
            found.update(key_paths(body, f"{route} takes ") if body else ())
            found.update(key_paths(response.json(), f"{route} {note}answers {status} "))
            return response.json()

        assert "<html" in client.get("/").text
        ask("GET /api/menu")
        _play(ask)
        for path in sorted(stored.glob("replays/*-default.yaml")):
            _review(ask, path.read_bytes(), path.stem.removesuffix("-default"))
    return found


def _play(ask):
    seating = {"opponent": "easy", "seat": 0, "stand_in": None}
    ask("POST /api/tables", {"game": "nonesuch"}, status=400)
    ask("GET /api/tables/{id}", id="nonesuch", status=404)
    for watched in ("medium", "hard"):
        ask("POST /api/tables", {"game": "folkstyle", "deck": "wave1", **seating, "stand_in": watched})
    replay = ask("POST /api/replays", upload=_BOUT)
    table = ask("POST /api/tables/{id}/play-on", {"position": 0, **seating}, id=replay["id"])
    at = {"id": table["id"]}
    ask("GET /api/tables/{id}", **at)
    ask("GET /api/tables/{id}/hint", **at)
    ask("GET /api/tables/{id}/review/{seat}", seat=0, status=403, **at)
    for move in ("takedown", "end_turn"):
        change = {"version": table["version"], "move": move}
        table = ask("POST /api/tables/{id}/move", change, **at)
    ask("POST /api/tables/{id}/move", change, status=409, **at)
    table = ask("POST /api/tables/{id}/step", {"version": table["version"]}, **at)
    ask("POST /api/tables/{id}/undo", {"version": table["version"]}, **at)
    ask("POST /api/tables/{id}/save", **at)
    ask("POST /api/tables/{id}/rematch", **at)


def _review(ask, replay, game):
    """Each game adds keys of its own to a table and to a position."""
    table = ask("POST /api/replays", upload=replay, note=f"for {game} ")
    at, lines = {"id": table["id"], "seat": 1}, table["log"]["lines"]
    if game == "folkstyle":
        ask("GET /api/tables/{id}/review/{seat}", **at)
        ask("GET /api/tables/{id}/review/{seat}/mistakes", **at)
    moves = [number - 1 for number, line in enumerate(lines) if line["seat"] == 1]
    for number in moves[:: len(moves) // 4 + 1]:
        ask("GET /api/tables/{id}/review/{seat}/positions/{n}", n=number, note=f"for {game} ", **at)


def write(path, stored):
    write_key_paths(path, visit(stored))
