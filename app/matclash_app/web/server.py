"""The web application, and the socket that it listens on."""

import asyncio
import contextlib
import mimetypes
import socket
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from matclash_app.web import friends
from matclash_app.web.building import routes as build_routes
from matclash_app.web.guards import Guards, is_local
from matclash_app.web.learning import routes as learning_routes
from matclash_app.web.menu import pick
from matclash_app.web.own_decks import routes as deck_routes
from matclash_app.web.own_decks.deck_store import DeckStore
from matclash_app.web.own_decks.decks import OwnDecks
from matclash_app.web.own_decks.job_store import JobStore
from matclash_app.web.own_decks.jobs import Jobs
from matclash_app.web.precompile import Precompiler
from matclash_app.web.refusal import Refusal
from matclash_app.web.routes import router
from matclash_app.web.table_manager import TableManager
from matclash_env.errors import InputError, quoted
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES

STATIC = Path(__file__).parent / "static"
_SWEEP_SECONDS = 60


def make_server(
    manager: TableManager,
    hosts: Sequence[str] = (),
    *,
    allow_uploads: bool = False,
    precompiler: Precompiler | None = None,
) -> uvicorn.Server:
    """A server that answers to loopback's names and to `hosts`. Start it with `run([listen(...)])`.

    Decks and jobs are taken only if all of `hosts` are loopback's too, or with `allow_uploads`.
    """
    decks = OwnDecks(manager.menu, DeckStore(manager.store), allow_uploads or is_local(hosts))
    jobs = Jobs(decks, JobStore(manager.store))

    @contextlib.asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        # The likeliest game compiles while the person is still choosing.
        deck = manager.menu.first_deck
        chores = asyncio.gather(
            manager.warm_up(deck, next(iter(deck.opponents.values()))),
            _unload_idle_tables(manager),
            jobs.run(),
            return_exceptions=True,
        )
        yield
        chores.cancel()
        await asyncio.gather(chores, return_exceptions=True)

    # No API pages: they would load scripts from the internet.
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.manager, app.state.decks, app.state.jobs = manager, decks, jobs
    app.state.hosts = list(hosts)
    uploads = (deck_routes.UPLOAD_PATH, deck_routes.READING_PATH) if decks.takes_uploads else ()
    limits = dict.fromkeys(uploads, MAX_WORKBOOK_BYTES) | {build_routes.PATHS: build_routes.MAX_BYTES}
    app.add_middleware(Guards, hosts=hosts, limits=limits)
    app.add_exception_handler(InputError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.include_router(router)
    app.include_router(friends.router)
    app.include_router(deck_routes.router)
    app.include_router(build_routes.router)
    app.include_router(learning_routes.router)

    @app.post("/api/games/{game}/prepare")
    async def prepare(game: str) -> dict[str, str]:
        pick("game", game, manager.menu.decks)
        if precompiler:
            precompiler.prefer(game)
        return {"game": game}

    # Windows' registry may hold another type, and a browser then refuses the modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=STATIC, html=True))

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            manager.close_streams()  # Or it would wait for them, and then log each as an error.
            await super().shutdown(sockets)

    return Server(
        uvicorn.Config(
            app,
            log_level="warning",
            use_colors=False,
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
    )


async def _unload_idle_tables(manager: TableManager) -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        manager.unload_idle()


async def _refuse(_request: Request, error: Exception) -> JSONResponse:
    reason = str(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        reason = f"bad request: {quoted(first['loc'][-1])}: {first['msg']}"
    return JSONResponse({"error": reason}, error.status if isinstance(error, Refusal) else 400)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(
            f"cannot listen on {quoted(host)}, port {port}: {reason}; see --host and --port"
        ) from None
    # Only on a socket that names its protocol does asyncio turn off the 40 ms wait for more to send.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, listener.detach())


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"
