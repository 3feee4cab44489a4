"""The addresses for decks and their jobs. Whoever has a deck's address can use it, but not harm it."""

from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse

from matclash_app.web.menu import pick
from matclash_app.web.own_decks.decks import UPLOADS_OFF, OwnDecks, forms_of
from matclash_app.web.own_decks.job_requests import Audit, Balance
from matclash_app.web.own_decks.jobs import Jobs
from matclash_app.web.routes import Browser, Manager, Seating
from matclash_app.web.table import Message
from matclash_env.core.config import config_bytes
from matclash_env.core.game import Game
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES

UPLOAD_PATH = "/api/decks"
DECKS_A_PAGE = 50
# A report holds a designer's words. Even if one became markup, it could run nothing and reach nothing.
_REPORT_POLICY = (
    "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
)
router = APIRouter()


async def _decks_of(request: Request) -> OwnDecks:
    decks: OwnDecks = request.app.state.decks
    return decks


async def _jobs_of(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


Decks = Annotated[OwnDecks, Depends(_decks_of)]
Queue = Annotated[Jobs, Depends(_jobs_of)]


def _download(name: str, data: bytes) -> Response:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(data, media_type="application/octet-stream", headers=headers)


async def _exported(decks: OwnDecks, game: Game, stem: str, form: str) -> Response:
    pick("form", form, dict.fromkeys(forms_of(game)))
    name = f"{stem}.{form}"
    return _download(name, await decks.reading.run(lambda: config_bytes(game, name)))


@router.get("/api/games/{game}/decks/{key}/file")
async def shipped_file(manager: Manager, decks: Decks, game: str, key: str, form: str) -> Response:
    deck = pick("deck", key, pick("game", game, manager.menu.decks))
    return await _exported(decks, deck.game, game if key == "default" else f"{game}-{key.strip('-')}", form)


@router.get(UPLOAD_PATH)
async def list_decks(
    manager: Manager, decks: Decks, browser: Browser, offset: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> Message:
    found = decks.store.decks(browser, offset, DECKS_A_PAGE + 1)
    return {
        "decks": [deck | {"game": deck["game"].rpartition("-v")[0]} for deck in found[:DECKS_A_PAGE]],
        "more": len(found) > DECKS_A_PAGE,
        "forms": {name: forms_of(its["default"].game) for name, its in manager.menu.decks.items()},
        **_terms(decks),
    }


def _terms(decks: OwnDecks) -> Message:
    return {"why_off": None if decks.takes_uploads else UPLOADS_OFF, "largest_file": MAX_WORKBOOK_BYTES}


@router.post(UPLOAD_PATH)
async def upload(decks: Decks, browser: Browser, request: Request, game: str, name: str) -> Message:
    decks.require_uploads()
    return await read_deck(decks, await decks.add(browser, game, name, await request.body()))


@router.get("/api/decks/{deck_id}")
async def read_deck(decks: Decks, deck_id: str) -> Message:
    return await decks.describe(deck_id) | _terms(decks)


@router.delete("/api/decks/{deck_id}")
async def delete_deck(decks: Decks, jobs: Queue, browser: Browser, deck_id: str) -> Message:
    decks.store.delete_deck(deck_id, browser)
    jobs.cancel_those_of(deck_id)
    return {"deleted": deck_id}


@router.get("/api/decks/{deck_id}/file")
async def deck_file(decks: Decks, deck_id: str, form: str | None = None) -> Response:
    if form is None:
        return _download(decks.store.deck(deck_id).name, decks.store.deck_file(deck_id))
    stored, deck = await decks.open(deck_id)
    return await _exported(decks, deck.game, PurePosixPath(stored.name).stem, form)


@router.post("/api/decks/{deck_id}/tables")
async def play(manager: Manager, decks: Decks, browser: Browser, deck_id: str, wanted: Seating) -> Message:
    _, deck = await decks.open(deck_id)
    return (await manager.open(browser, deck, wanted.opponents(deck))).whole()


@router.get("/api/decks/{deck_id}/jobs")
async def list_jobs(jobs: Queue, browser: Browser, deck_id: str) -> Message:
    return {"jobs": jobs.listed(deck_id, browser)}


@router.post("/api/decks/{deck_id}/audit")
async def audit(decks: Decks, jobs: Queue, browser: Browser, deck_id: str, wanted: Audit) -> Message:
    decks.require_uploads()
    _, deck = await decks.open(deck_id)
    jobs.add(deck_id, browser, await decks.reading.run(lambda: wanted.checked(deck.game)))
    return await list_jobs(jobs, browser, deck_id)


@router.post("/api/decks/{deck_id}/balance")
async def balance(decks: Decks, jobs: Queue, browser: Browser, deck_id: str, wanted: Balance) -> Message:
    return await audit(decks, jobs, browser, deck_id, wanted)


@router.delete("/api/jobs/{job_id}")
async def delete_job(jobs: Queue, browser: Browser, job_id: str) -> Message:
    jobs.delete(job_id, browser)
    return {"deleted": job_id}


@router.get("/api/jobs/{job_id}/report")
async def report(decks: Decks, job_id: str) -> Response:
    page = decks.store.job_file(job_id, "report")
    return HTMLResponse(page, headers={"content-security-policy": _REPORT_POLICY})


@router.post("/api/jobs/{job_id}/replays/{finding}")
async def open_replay(manager: Manager, decks: Decks, browser: Browser, job_id: str, finding: int) -> Message:
    return (await manager.open_replay(browser, decks.store.job_file(job_id, f"replay-{finding}"))).whole()
