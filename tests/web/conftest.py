"""A real server on loopback, and a client that plays through it.

Deals are seeded and the opponent is the heuristic, so that a game does not change with the shipped weights.
"""

import contextlib
import json
import os
import shutil
import threading
import time

import httpx
import pytest
from playwright.sync_api import sync_playwright

from matclash_app.web.menu import Menu
from matclash_app.web.server import address_of, listen, make_server
from matclash_app.web.store import Store
from matclash_app.web.table_manager import TableManager
from toy_game import Counting
from web.opponents import GUESTS, HEURISTIC
from web.pages import DESK, PATIENCE_MS, PHONE

# A first compilation on a busy machine.
PATIENCE = 180
OFFLINE = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
)


class Client(httpx.Client):
    """With a server of its own, which can be stopped, and started again on the same port and folder."""

    def __init__(self, data, **settings):
        self.data, self._port, self._settings = data, 0, settings
        self.start()
        super().__init__(base_url=f"{self.address}api/", timeout=PATIENCE, trust_env=False)

    def start(self, **changes):
        settings, listener = self._settings | changes, listen("127.0.0.1", self._port)
        self.address, self._port = address_of(listener), listener.getsockname()[1]
        self.manager = TableManager(
            settings["menu"], Store(self.data), settings["max_tables"], settings["seed"]
        )
        self._server = make_server(
            self.manager, settings["hosts"], allow_uploads=settings.get("allow_uploads", False)
        )
        # Or it might close an idle connection just as the client takes it up again.
        self._server.config.timeout_keep_alive = PATIENCE
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        # A review or a warm-up may still be running, and must not meet the next test's patches.
        while self.manager.is_busy:
            time.sleep(0.01)
        self.manager.store.close()

    def restart(self, **changes):
        self.stop()
        self.start(**changes)

    def another_browser(self):
        return httpx.Client(base_url=self.base_url, timeout=PATIENCE, trust_env=False)

    def ask(self, path, body=None):
        response = self.get(path) if body is None else self.post(path, json=body)
        assert response.status_code == 200, response.text
        return response.json()

    def deal(self, game="folkstyle", opponent=HEURISTIC, **more):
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

    def bout(self, mine, theirs, opponent=HEURISTIC):
        """A folkstyle bout without draws, in which the person starts."""
        setup = {"first": 0, "hands": [mine.split(", "), theirs.split(", ")]}
        return self.arranged("folkstyle", setup, {"rules": {"draws": 0}}, opponent=opponent)

    def arranged(self, game, setup, config=None, moves=(), opponent=HEURISTIC):
        replay = self.open_replay(
            json.dumps({"game": game, "config": config, "setup": setup, "moves": moves})
        )
        return self.ask(f"tables/{replay['id']}/play-on", {"position": len(moves), "opponent": opponent})


@pytest.fixture(scope="session")
def menu():
    offered = Menu(guests=GUESTS)
    offered.decks["counting"] = {"default": offered.deck_for(Counting(), "Standard")}
    return offered


@pytest.fixture
def serve(menu, tmp_path_factory):
    started = []

    def start(menu=menu, max_tables=100, seed=0, hosts=()):
        data = tmp_path_factory.mktemp("games")
        started.append(Client(data, menu=menu, max_tables=max_tables, seed=seed, hosts=hosts))
        return started[-1]

    yield start
    for client in started:
        client.close()
        client.stop()


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=OFFLINE.split())
        yield chromium
        chromium.close()


@contextlib.contextmanager
def watched_page(browser, client, **device):
    """Any error in its scripts, and any request that leaves the server, fails the test."""
    with browser.new_context(base_url=client.address, reduced_motion="reduce", **device) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script("localStorage['matclash.pace'] ??= '\"Instant\"'")
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: client.address in request.url or faults.append(request.url))
        yield page
    assert faults == []


@pytest.fixture
def page(browser, client):
    with watched_page(browser, client, viewport=DESK) as page:
        yield page


@pytest.fixture
def phone(browser, client):
    with watched_page(browser, client, viewport=PHONE, has_touch=True, is_mobile=True) as page:
        yield page
