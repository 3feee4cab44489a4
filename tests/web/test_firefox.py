"""A game in a second browser. Playwright needs its own build of Firefox, so this speaks WebDriver BiDi."""

import itertools
import json
import random
import re
import shutil
import subprocess

import pytest

from web.own_decks import until
from web.pages import DESK, SETTLED

CENTRES = """[...document.querySelectorAll(%s)].map((element) => {
  element.scrollIntoView({block: "nearest"});
  const box = element.getBoundingClientRect();
  return {x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)};
})"""


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.faults = socket, itertools.count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = {"context": self.send("browsingContext.create", type="tab")["context"]}
        self.send("browsingContext.setViewport", viewport=DESK, **self.tab)

    def send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(600))).get("id") != number:
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def value_of(self, script):
        found = self.send(
            "script.evaluate", expression=f"JSON.stringify({script})", target=self.tab, awaitPromise=False
        )
        return json.loads(found["result"]["value"])

    def find(self, selector):
        return self.value_of(CENTRES % json.dumps(selector))

    def wait_for(self, selector):
        return until(lambda: self.find(selector))

    def click(self, selector, choose=lambda places: places[0]):
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        # Long enough that two clicks in one place are no double click.
        moves = [
            {"type": "pointerMove", **choose(self.wait_for(selector))},
            {"type": "pause", "duration": 600},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": [*moves, *press]}
        self.send("input.performActions", actions=[mouse], **self.tab)


@pytest.fixture
def firefox(tmp_path):
    from websockets.sync.client import connect

    path = shutil.which("firefox") or shutil.which("firefox-esr")
    if path is None:
        pytest.skip("Firefox is not installed")
    (tmp_path / "user.js").write_text('user_pref("network.dns.disabled", true);')
    command = [path, "--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port", "0"]
    log = tmp_path / "log"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            address = until(lambda: re.search(r"ws://127\.0\.0\.1:\d+", log.read_text()))[0]
            with connect(f"{address}/session", proxy=None, open_timeout=120, ping_interval=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


@pytest.mark.slow
def test_a_whole_game_is_played_and_reviewed_in_firefox(firefox, client):
    firefox.send("browsingContext.navigate", url=client.address, wait="complete", **firefox.tab)
    firefox.click(".go")
    firefox.wait_for(SETTLED)
    [table], rng = client.manager.tables.values(), random.Random(0)
    while not table.session.over:
        before = table.version
        firefox.click(".playable", rng.choice)
        if firefox.find(".choices .playable"):
            firefox.click(".choices .playable", rng.choice)
        firefox.wait_for(f"{SETTLED}:not([data-version='{before}'])")
    assert len(firefox.find(".commentary li")) == len(table.session.steps) + 1
    firefox.click("a[href^='#review']")
    firefox.wait_for(".plot")
    assert firefox.faults == []
