"""How fast `matclash serve` answers moves with many games open against `ppo`. Exits with 1 if too slowly.

The tables are spread over all games. Each has a client of its own, which plays at random, asks for the
bot's moves as the page does, and starts again when a game ends. Every one of these moves is stored, in a
temporary folder, and timed.
The row with no pause saturates the server to show its capacity, and is not held to the target. With --job,
each further row is measured while that job runs on an uploaded deck, and is held to it.
The last row has two friends at each table, and times a move from its sending to its event at the other seat.
"""

import argparse
import contextlib
import http.client
import json
import random
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import psutil

import matclash_env
from tables import row, table

TARGET_MS = 100
FAST_PACE = 0.4
"""Seconds between moves: the page's "Fast", kept up by the people as well."""


@contextlib.contextmanager
def serving(tables: int) -> Iterator[int]:
    command = [sys.executable, "-m", "matclash_app", "serve", "--port", "0", "--seed", "0", "--no-browser"]
    command += ["--bot", "ppo", "--bot", "search"]
    with (
        tempfile.TemporaryDirectory() as data,
        subprocess.Popen(
            [*command, "--max-games", str(10 * tables), "--data", data], stderr=subprocess.PIPE, text=True
        ) as server,
    ):
        try:
            port = next(int(found[1]) for line in server.stderr if (found := re.search(r"0\.1:(\d+)/", line)))
            # It compiles the games in a process of its own, which would disturb the first row.
            while any(
                child.status() != psutil.STATUS_ZOMBIE for child in psutil.Process(server.pid).children()
            ):
                time.sleep(0.5)
            yield port
        finally:
            server.kill()


class Client:
    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=600)
        self._headers = {
            "content-type": "application/json",
            "cookie": f"matclash_browser={secrets.token_hex(16)}",
        }

    def _post(self, path: str, body: dict[str, Any]) -> Any:
        return self._ask("POST", path, json.dumps(body))

    def _ask(self, method: str, path: str, body: str | None = None) -> Any:
        self._connection.request(method, path, body, self._headers)
        response = self._connection.getresponse()
        answer = json.load(response)
        if response.status != 200:
            raise RuntimeError(f"{path}: {answer}")
        return answer


class Designer(Client):
    """Keeps a job running, and follows it as the page does."""

    def __init__(self, port: int, game: str, kind: str) -> None:
        super().__init__(port)
        deck = self._post(f"/api/decks?game={game}&name=deck.json", matclash_env.random_config(game, 0))
        self._path, self._kind = f"/api/decks/{deck['id']}", kind

    def play(self, until: float, _pause: float) -> None:
        self._connection.close()
        job = {"state": "done"}
        while time.perf_counter() < until:
            if job["state"] == "done":
                self._post(f"{self._path}/{self._kind}", {})
            time.sleep(1)
            job = self._ask("GET", f"{self._path}/jobs")["jobs"][0]
            if job["state"] == "failed":
                raise RuntimeError(job["error"])
        print(f"The {self._kind} job got to {job.get('done', 1):.0%}.", file=sys.stderr)
        self._ask("DELETE", f"/api/jobs/{job['id']}")


class Player(Client):
    def __init__(self, port: int, number: int, game: str, opponent: str) -> None:
        super().__init__(port)
        self._rng = random.Random(number)
        self._table = self._post("/api/tables", {"game": game, "opponent": opponent})

    def play(self, until: float, pause: float) -> list[float]:
        """The milliseconds that each move took."""
        self._connection.close()  # The server drops one that has been idle.
        taken = []
        while time.perf_counter() < until:
            time.sleep(self._rng.uniform(0, 2 * pause))
            view, path = self._table["scene"]["view"], f"/api/tables/{self._table['id']}"
            if view["result"]:
                self._table = self._post(f"{path}/rematch", {})
                continue
            move = {} if self._table["automatic"] else {"move": self._rng.choice(view["legal"])}
            start = time.perf_counter()
            self._table = self._post(
                f"{path}/{'move' if move else 'step'}", {"version": self._table["version"], **move}
            )
            taken.append(1000 * (time.perf_counter() - start))
        return taken


class Friend(Client):
    """One browser at a table for two, which learns of every change from its stream of events."""

    def __init__(self, port: int, path: str, body: dict[str, Any]) -> None:
        super().__init__(port)
        self.table = self._post(path, body)
        self._stream = http.client.HTTPConnection("127.0.0.1", port, timeout=600)

    def listen(self) -> None:
        self._connection.close()
        self._stream.close()
        self._stream.request("GET", f"/api/tables/{self.table['id']}/events", headers=self._headers)
        self._events = self._stream.getresponse()
        self.hear()

    def hear(self) -> None:
        self.table = json.loads(next(line for line in self._events if line.startswith(b"data:"))[5:])

    def send_move(self, rng: random.Random) -> None:
        move = {"version": self.table["version"], "move": rng.choice(self.table["scene"]["view"]["legal"])}
        self._connection.close()  # The server drops one that has been idle.
        self._connection.request(
            "POST", f"/api/tables/{self.table['id']}/move", json.dumps(move), self._headers
        )

    def finish_move(self) -> None:
        self._connection.getresponse().read()
        self.hear()

    def rematch(self) -> None:
        self._connection.close()
        self.table = self._post(f"/api/tables/{self.table['id']}/rematch", {})
        self.listen()


class Pair:
    def __init__(self, port: int, number: int, game: str) -> None:
        self._rng = random.Random(number)
        host = Friend(port, "/api/tables", {"game": game, "company": "link"})
        self._friends = host, Friend(port, f"/api/tables/{host.table['id']}/join", {})

    def play(self, until: float, pause: float) -> list[float]:
        """The milliseconds that each move took to reach the other seat."""
        taken = []
        for friend in self._friends:
            friend.listen()
        while time.perf_counter() < until:
            time.sleep(self._rng.uniform(0, 2 * pause))
            seat = self._friends[0].table["scene"]["view"]["to_move"]
            if seat is None:
                for friend in self._friends:
                    friend.rematch()
                continue
            start = time.perf_counter()
            self._friends[seat].send_move(self._rng)
            self._friends[1 - seat].hear()
            taken.append(1000 * (time.perf_counter() - start))
            self._friends[seat].finish_move()
        return taken


def measure(
    players: Sequence[Player | Pair], others: Sequence[Player | Designer], pause: float, seconds: float
) -> list[float]:
    until = time.perf_counter() + seconds
    with ThreadPoolExecutor(len(players) + len(others)) as pool:
        load = [pool.submit(other.play, until, 0) for other in others]
        taken = list(pool.map(lambda player: player.play(until, pause), players))
        for other in load:
            other.result()
    return [each for times in taken for each in times]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=20, help="for each row")
    parser.add_argument("--games", nargs="+", default=matclash_env.GAMES)
    parser.add_argument("--job", nargs="+", choices=("audit", "balance"), default=[], help="a row for each")
    options = parser.parse_args()
    games, misses = options.games, 0
    with serving(options.tables) as port:
        players = [Player(port, n, games[n % len(games)], "guest_1") for n in range(options.tables)]
        # Several, so that one is always thinking: a table's moves are held back between thoughts.
        searchers = [Player(port, n, games[-1], "guest_2") for n in range(4)]
        pairs = [Pair(port, n, games[n % len(games)]) for n in range(options.tables)]
        rows = {
            f"a move every {FAST_PACE} s at each table": (players, [], FAST_PACE),
            f"the same, with `search` thinking at {len(searchers)} more": (players, searchers, FAST_PACE),
            "no pause between moves": (players, [], 0),
        }
        for kind in options.job:
            name = f"a move every {FAST_PACE} s, during a job of `{kind}`"
            rows[name] = players, [Designer(port, games[0], kind)], FAST_PACE
        rows[f"between friends, a move every {FAST_PACE} s"] = pairs, [], FAST_PACE
        table(f"{options.tables} tables", "moves a second", "median", "95% within", "slowest")
        for name, (timed, others, pause) in rows.items():
            taken = measure(timed, others, pause, options.seconds)
            times = np.percentile(taken, [50, 95, 100])
            row(name, f"{len(taken) / options.seconds:,.0f}", *(f"{ms:.0f} ms" for ms in times))
            misses += pause > 0 and times[1] > TARGET_MS
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
