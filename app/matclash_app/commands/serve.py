"""Play against the bots in a browser."""

import argparse
import contextlib
import os
import sys
import threading
from pathlib import Path

import platformdirs

from matclash_app.commands import BOT_HELP, Outcome, add_config_arguments
from matclash_env.errors import InputError, printable
from matclash_env.files.schema import read_seed, whole_argument

# While a bot thinks or a game compiles, a request waits this long each time it needs the interpreter.
_SWITCH_SECONDS = 0.0005
_UPLOADS_ON = "They can also upload decks, and keep this machine busy with audits."
_UPLOADS_OFF = "Uploads of decks, audits and balancing are off; --allow-uploads turns them on."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help="the game to offer first")
    add_config_arguments(parser, help="one more deck for that game")
    parser.add_argument(
        "--bot", action="append", default=[], metavar="BOT", help=f"one more opponent: {BOT_HELP}"
    )
    parser.add_argument("--seed", metavar="N", help="deal from seeds N, N+1, ... (default: new deals)")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", default=8000, metavar="N", help="0 takes any free one (default: 8000)")
    parser.add_argument(
        "--allow-host", action="append", default=[], metavar="NAME", help="one more host name to answer to"
    )
    parser.add_argument(
        "--allow-uploads", action="store_true", help="take decks, audits and balancing beyond loopback too"
    )
    parser.add_argument("--max-games", default=100, metavar="N", help="open at one time (default: 100)")
    parser.add_argument("--data", metavar="DIR", help="where games are kept (default: your data folder)")
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")


def run(options: argparse.Namespace) -> Outcome:
    from threadpoolctl import threadpool_limits

    from matclash_app.web.guards import is_local
    from matclash_app.web.menu import Menu
    from matclash_app.web.precompile import Precompiler
    from matclash_app.web.server import address_of, listen, make_server
    from matclash_app.web.store import Store
    from matclash_app.web.table_manager import TableManager

    port = whole_argument("--port", options.port, 0, 65535)
    max_games = whole_argument("--max-games", options.max_games, 1, 10_000)
    seed = None if options.seed is None else read_seed(options.seed)
    menu = Menu(options.game, options.config, options.bot)
    with (
        listen(options.host, port) as listener,
        contextlib.closing(Store(_data_folder(options.data))) as store,
        contextlib.closing(Precompiler(menu.first_game)) as precompiler,
        threadpool_limits(1),
        contextlib.suppress(KeyboardInterrupt),
    ):
        manager = TableManager(menu, store, max_games, seed)
        address, bound = address_of(listener), listener.getsockname()[0]
        hosts = [options.host, bound, *options.allow_host]
        server = make_server(manager, hosts, allow_uploads=options.allow_uploads, precompiler=precompiler)
        _say(f"The table is open at {address} (Ctrl-C closes it), and keeps its games in {store.path}")
        if not is_local(hosts):
            more = _UPLOADS_ON if options.allow_uploads else _UPLOADS_OFF
            _say(f"There is no login: anybody who can reach this port can play. {more}")
        if not options.no_browser:
            _open_browser(address)
        sys.setswitchinterval(_SWITCH_SECONDS)
        server.run([listener])
    if manager.is_busy:
        _leave_soon()
    return Outcome("The table is closed.", {"address": address, "store": str(store.path)})


def _data_folder(typed: str | None) -> Path:
    if typed == "":
        raise InputError("--data: name a folder")
    return platformdirs.user_data_path("matclash", appauthor=False) if typed is None else Path(typed)


def _say(text: str) -> None:
    # The games do not depend on anybody reading this.
    with contextlib.suppress(OSError):
        print(printable(text), flush=True)


def _open_browser(address: str) -> None:
    import webbrowser

    # With no screen, Python would start a text browser in this terminal.
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if has_screen and sys.stderr.isatty():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _leave_soon() -> None:
    """A compiler cannot be interrupted, and Python would wait for its thread."""
    timer = threading.Timer(0.5, os._exit, [0])
    timer.daemon = True
    timer.start()
