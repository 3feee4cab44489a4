"""The addresses for decks and their jobs. Whoever has a deck's address can use it, but not harm it."""

import functools
from pathlib import PurePosixPath
from typing import Annotated, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field, ValidationError

from matclash_app.web.menu import pick
from matclash_app.web.own_decks.deck_store import LONGEST_COMMENT, StoredDeck
from matclash_app.web.own_decks.decks import UPLOADS_OFF, OwnDecks, download_stem, label_of
from matclash_app.web.own_decks.description import forms_of
from matclash_app.web.own_decks.files import edited_upload, how_it_reads, read_upload
from matclash_app.web.own_decks.job_requests import Audit, Balance, Meta
from matclash_app.web.own_decks.jobs import Jobs
from matclash_app.web.own_decks.mends import take_mend
from matclash_app.web.routes import Body, Browser, Manager, NewDeal
from matclash_app.web.table import Message, listed_game
from matclash_env.core.config import config_bytes
from matclash_env.core.game import Game
from matclash_env.errors import InputError
from matclash_env.files.answers import NO_ANSWERS, Answers
from matclash_env.files.layering import FileContents
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES
from matclash_env.registry import game_type

UPLOAD_PATH, READING_PATH = "/api/decks", "/api/readings"
DECKS_A_PAGE = 50
_MOST_GAMES = 200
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


class _Answers(Body):
    columns: dict[str, str] = {}
    sheets: dict[str, str] = {}
    rows: dict[str, str] = {}


class _Comment(Body):
    comment: str = Field("", max_length=LONGEST_COMMENT)


class _Edit(Body):
    key: list[str | int]
    value: int | bool | str | None


class _Edits(_Comment):
    edits: list[_Edit] = Field(min_length=1)


class _Aims(Body):
    goals: list[str] = []
    keep: list[str] = []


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
    manager: Manager,
    decks: Decks,
    browser: Browser,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    latest: bool = False,
) -> Message:
    found = decks.store.listed(browser, offset, DECKS_A_PAGE + 1, latest=latest)
    return {
        "decks": [deck | {"game": deck["game"].rpartition("-v")[0]} for deck in found[:DECKS_A_PAGE]],
        "more": len(found) > DECKS_A_PAGE,
        "forms": {name: forms_of(its["default"].game) for name, its in manager.menu.decks.items()},
        **_terms(decks),
    }


def _terms(decks: OwnDecks) -> Message:
    return {"why_off": None if decks.takes_uploads else UPLOADS_OFF, "largest_file": MAX_WORKBOOK_BYTES}


def _read_answers(text: str) -> Answers:
    try:
        return Answers(**_Answers.model_validate_json(text).model_dump())
    except ValidationError as error:
        raise InputError(f"bad request: 'answers': {error.errors()[0]['msg']}") from None


class _Sent(NamedTuple):
    kind: type[Game]
    file: FileContents
    after: StoredDeck | None


async def _file_of(
    decks: Decks,
    browser: Browser,
    request: Request,
    game: str,
    name: str,
    after: str | None = None,
    answers: str | None = None,
    earlier: str | None = None,
) -> _Sent:
    """Without `answers`, it gets those that still fit of the `earlier` ones, or of the version `after`."""
    decks.require_uploads()
    kind, data = decks.kind_of(game), await request.body()
    last = None if after is None else decks.store.own(after, browser)
    if last and game_type(last.game).name != kind.name:
        raise InputError(f"{last.name} is a deck of {game_type(last.game).name}, not of {kind.name}")
    if answers is not None:
        said = _read_answers(answers)
    else:
        said = last.answers if last else NO_ANSWERS
        if earlier is not None:
            said = _read_answers(earlier)
        if said:
            said = await decks.reading.run(functools.partial(said.kept_for, data))
    return _Sent(kind, FileContents(label_of(name, last), data, said), last)


Sent = Annotated[_Sent, Depends(_file_of)]


@router.post(READING_PATH)
async def read_file(decks: Decks, sent: Sent) -> Message:
    return await decks.reading.run(lambda: how_it_reads(sent.kind, sent.file))


@router.post(UPLOAD_PATH)
async def upload(decks: Decks, browser: Browser, sent: Sent) -> Message:
    read = await decks.reading.run(lambda: read_upload(sent.kind, sent.file))
    return await read_deck(decks, browser, await decks.keep(browser, read, sent.after))


@router.get("/api/decks/{deck_id}")
async def read_deck(decks: Decks, browser: Browser, deck_id: str) -> Message:
    return await decks.describe(deck_id, browser) | _terms(decks)


@router.delete("/api/decks/{deck_id}")
async def delete_deck(
    decks: Decks, jobs: Queue, browser: Browser, deck_id: str, all_versions: bool = False
) -> Message:
    decks.store.delete(deck_id, browser, all_versions=all_versions)
    jobs.cancel_the_deleted()
    return {"deleted": deck_id}


@router.post("/api/decks/{deck_id}/versions")
async def edit(decks: Decks, browser: Browser, deck_id: str, wanted: _Edits) -> Message:
    decks.require_uploads()
    stored, data = decks.store.own(deck_id, browser), decks.store.file(deck_id)
    _, deck = await decks.open(deck_id)
    edits = {tuple(each.key): each.value for each in wanted.edits}
    edited = await decks.reading.run(lambda: edited_upload(stored, data, deck.game, edits))
    return await read_deck(decks, browser, await decks.keep(browser, edited, stored, wanted.comment))


@router.post("/api/decks/{deck_id}/comment")
async def set_comment(decks: Decks, browser: Browser, deck_id: str, wanted: _Comment) -> Message:
    decks.store.set_comment(decks.store.own(deck_id, browser), wanted.comment)
    return {"comment": wanted.comment}


@router.post("/api/decks/{deck_id}/aims")
async def set_aims(decks: Decks, browser: Browser, deck_id: str, wanted: _Aims) -> Message:
    """They are checked when a job is given them, since one may name a card of another version."""
    decks.store.set_aims(decks.store.own(deck_id, browser), wanted.model_dump())
    return wanted.model_dump()


@router.get("/api/decks/{deck_id}/file")
async def deck_file(decks: Decks, deck_id: str, form: str | None = None) -> Response:
    stored = decks.store.deck(deck_id)
    stem = download_stem(stored)
    if form is None:
        return _download(stem + PurePosixPath(stored.name).suffix, decks.store.file(deck_id))
    _, deck = await decks.open(deck_id)
    return await _exported(decks, deck.game, stem, form)


@router.post("/api/decks/{deck_id}/tables")
async def play(manager: Manager, decks: Decks, browser: Browser, deck_id: str, wanted: NewDeal) -> Message:
    _, deck = await decks.open(deck_id)
    return await wanted.open(manager, browser, deck)


@router.get("/api/decks/{deck_id}/tables")
async def list_games(manager: Manager, decks: Decks, deck_id: str) -> Message:
    played = manager.store.played_with(decks.store.deck(deck_id).id, _MOST_GAMES)
    return {"games": [listed_game(*row) for row in played]}


@router.get("/api/decks/{deck_id}/jobs")
async def list_jobs(decks: Decks, jobs: Queue, browser: Browser, deck_id: str) -> Message:
    deck = decks.store.deck(deck_id)
    return {"jobs": jobs.listed(deck, browser), "versions": decks.store.versions(deck)}


async def _start_job(
    decks: OwnDecks, jobs: Jobs, browser: str, deck_id: str, wanted: Audit | Meta
) -> Message:
    decks.require_uploads()
    _, deck = await decks.open(deck_id)
    jobs.add(deck_id, browser, await decks.reading.run(lambda: wanted.checked(deck.game)))
    return await list_jobs(decks, jobs, browser, deck_id)


@router.post("/api/decks/{deck_id}/audit")
async def audit(decks: Decks, jobs: Queue, browser: Browser, deck_id: str, wanted: Audit) -> Message:
    return await _start_job(decks, jobs, browser, deck_id, wanted)


@router.post("/api/decks/{deck_id}/balance")
async def balance(decks: Decks, jobs: Queue, browser: Browser, deck_id: str, wanted: Balance) -> Message:
    return await _start_job(decks, jobs, browser, deck_id, wanted)


@router.post("/api/decks/{deck_id}/meta")
async def meta(decks: Decks, jobs: Queue, browser: Browser, deck_id: str, wanted: Meta) -> Message:
    return await _start_job(decks, jobs, browser, deck_id, wanted)


@router.delete("/api/jobs/{job_id}")
async def delete_job(jobs: Queue, browser: Browser, job_id: str) -> Message:
    jobs.delete(job_id, browser)
    return {"deleted": job_id}


@router.post("/api/jobs/{job_id}/mends/{number}")
async def keep_mend(decks: Decks, jobs: Queue, browser: Browser, job_id: str, number: int) -> Message:
    decks.require_uploads()
    data = jobs.store.file(job_id, f"mend-{number}")
    version = await take_mend(decks, jobs.store.job(job_id), number, browser, data)
    return await read_deck(decks, browser, version)


@router.get("/api/jobs/{job_id}/report")
async def report(jobs: Queue, job_id: str) -> Response:
    page = jobs.store.file(job_id, "report")
    return HTMLResponse(page, headers={"content-security-policy": _REPORT_POLICY})


@router.post("/api/jobs/{job_id}/replays/{finding}")
async def open_replay(
    manager: Manager, decks: Decks, jobs: Queue, browser: Browser, job_id: str, finding: int
) -> Message:
    replay = jobs.store.file(job_id, f"replay-{finding}")
    _, deck = await decks.open(jobs.store.job(job_id).deck)
    return await manager.open_replay(browser, replay, deck)
