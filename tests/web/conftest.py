"""A real server on loopback, and a client that plays through it.

Deals are seeded and the opponent is the heuristic, so that a game does not change with the shipped weights.
"""

import threading
import time

import httpx
import pytest

from matclash_app.web.menu import Menu
from matclash_app.web.server import address_of, listen, make_server
from matclash_app.web.table_manager import TableManager
from toy_game import Counting

# A first compilation on a busy machine.
PATIENCE = 600


class Client(httpx.Client):
    def __init__(self, address, manager):
        super().__init__(base_url=f"{address}api/", timeout=PATIENCE, trust_env=False)
        self.address, self.manager = address, manager

    def ask(self, path, body=None):
        response = self.get(path) if body is None else self.post(path, json=body)
        assert response.status_code == 200, response.text
        return response.json()

    def deal(self, game="folkstyle", opponent="easy", **more):
        return self.ask("tables", {"game": game, "opponent": opponent, **more})

    def change(self, table, kind, **more):
        return self.ask(f"tables/{table['id']}/{kind}", {"version": table["version"], **more})

    def go_on(self, table, choose=lambda legal: legal[0]):
        if table["automatic"]:
            return self.change(table, "step")
        return self.change(table, "move", move=choose(table["scene"]["view"]["legal"]))

    def finish(self, table):
        while not table["scene"]["view"]["result"]:
            table = self.go_on(table)
        return table

    def open_replay(self, text):
        response = self.post("replays", content=text)
        assert response.status_code == 200, response.text
        return response.json()

    def bout(self, mine, theirs, opponent="easy"):
        """A folkstyle bout without draws, in which the person starts."""
        setup = f"{{first: 0, hands: [[{mine}], [{theirs}]]}}"
        replay = self.open_replay(
            f"game: folkstyle\nconfig: {{rules: {{draws: 0}}}}\nsetup: {setup}\nmoves: []"
        )
        return self.ask(f"tables/{replay['id']}/play-on", {"position": 0, "opponent": opponent})


@pytest.fixture(scope="session")
def menu():
    offered = Menu()
    offered.decks["counting"] = {"default": offered.deck_for(Counting(), "Standard")}
    return offered


@pytest.fixture
def serve(menu):
    started = []

    def start(menu=menu, max_tables=100, seed=0, hosts=()):
        manager, listener = TableManager(menu, max_tables, seed), listen("127.0.0.1", 0)
        server = make_server(manager, hosts)
        # Or it might close an idle connection just as the client takes it up again.
        server.config.timeout_keep_alive = PATIENCE
        client = Client(address_of(listener), manager)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        started.append((client, server, thread))
        return client

    yield start
    for client, server, thread in started:
        client.close()
        server.should_exit = True
        thread.join()
        # A review or a warm-up may still be running, and must not meet the next test's patches.
        while client.manager.is_busy:
            time.sleep(0.01)


@pytest.fixture
def client(serve):
    return serve()
