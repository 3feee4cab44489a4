import contextlib
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from matclash_app.cli import main
from matclash_app.web.menu import Menu
from matclash_app.web.server import listen
from support import ROOT

CHECKPOINT = ROOT / "checkpoints" / "freestyle-v0.safetensors"


def test_a_deck_and_a_checkpoint_named_at_the_start_are_offered_where_they_fit(serve, tmp_path):
    (tmp_path / "throws.yaml").write_text("deck: {throw: 20}")
    shutil.copy(CHECKPOINT, tmp_path / "club.safetensors")
    client = serve(Menu("freestyle", str(tmp_path / "throws.yaml"), [str(tmp_path / "club.safetensors")]))
    listing = client.ask("menu")
    decks = {game["name"]: game["decks"][0] for game in listing["games"]}
    assert (listing["first"], decks["freestyle"]["label"]) == ("freestyle", "throws.yaml")
    assert [name for name, deck in decks.items() if deck["opponents"][-1]["name"] == "club"] == ["freestyle"]
    assert tmp_path.name not in str(listing)
    with pytest.warns(UserWarning, match="trained on another config"):
        table = client.deal("freestyle", "guest_1", deck=decks["freestyle"]["key"])
    assert {card["key"]: card["copies"] for card in table["about"]["cards"]}["throw"] == 20
    assert client.finish(table)["scene"]["view"]["result"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("folkstile", "the nearest is 'folkstyle'"),
        ("--config wave1", "--config needs a game"),
        ("--bot nobody", "bot 'nobody' is no file"),
        ("--port 70000", "--port: expected a whole number"),
        ("--port 0 --data {folder}/file", "file: cannot be written"),
        ("--port 0 --data {folder}/link", "link"),
        ("--port {taken}", "cannot listen on '127.0.0.1'"),
    ],
)
def test_a_mistake_at_the_start_exits_with_its_reason(arguments, reason, capsys, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "link").symlink_to(tmp_path / "nowhere" / "at_all")
    with listen("127.0.0.1", 0) as taken:
        assert main(["serve", *arguments.format(folder=tmp_path, taken=taken.getsockname()[1]).split()]) == 2
    assert reason in capsys.readouterr().err


@contextlib.contextmanager
def running(data, preamble=""):
    """The command in a process of its own, and its address."""
    if sys.platform == "win32":
        pytest.skip("one process cannot be sent a Ctrl-C")
    script = (
        f"import signal, sys, time, matclash_app.cli\n{preamble}\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "sys.exit(matclash_app.cli.main(['serve', '--port', '0', *sys.argv[1:]]) or 'torch' in sys.modules)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, *(["--data", data] if data else [])], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server, re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
        finally:
            server.kill()


def deal(address):
    wanted = {"game": "folkstyle", "opponent": "level:1"}
    return httpx.post(f"{address}api/tables", json=wanted, timeout=600, trust_env=False)


def test_the_command_loses_nothing_to_a_kill_loads_no_torch_and_stops_cleanly(tmp_path, monkeypatch, capsys):
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    with running(None) as (server, address), httpx.Client(timeout=600, trust_env=False) as client:
        table = deal(address).json()
        path = f"api/tables/{table['id']}"
        assert main(["serve", "--port", "0"]) == 2
        assert "another 'matclash serve' keeps its games here" in capsys.readouterr().err
        move = {} if table["automatic"] else {"move": "draw"}
        table = client.post(
            f"{address}{path}/{'move' if move else 'step'}", json={"version": 0, **move}
        ).json()
        server.kill()
    with running(tmp_path / "matclash") as (server, address):
        found = httpx.get(address + path, timeout=600, trust_env=False).json()
        assert (found["version"], found["scene"]) == (1, table["scene"])
        assert found["about"]["names"] == ["Challenger", "Newcomer"]
        server.send_signal(signal.SIGINT)
        assert (server.wait(60), server.stderr.read()) == (0, "")


@pytest.mark.slow
def test_ctrl_c_does_not_wait_for_a_compiler(tmp_path):
    endless = (
        "from matclash_app.web.menu import Opponent\n"
        "Opponent.warm_up = lambda *_: (sys.stderr.write('compiling\\n'), time.sleep(600))"
    )
    with ThreadPoolExecutor(1) as pool, running(tmp_path, endless) as (server, address):
        reply = pool.submit(deal, address)
        # Once for the start-up, and once for the request.
        assert [server.stderr.readline() for _ in range(2)] == ["compiling\n"] * 2
        server.send_signal(signal.SIGINT)
        assert (server.wait(60), reply.result().status_code) == (0, 503)
        assert "Traceback" not in server.stderr.read()
