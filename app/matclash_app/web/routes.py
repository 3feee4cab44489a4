"""The addresses that the page talks to."""

import re
import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from matclash_app.session.opponents import USUAL_OPPONENT
from matclash_app.session.session import BOTH_SEATS
from matclash_app.web.guards import UPLOAD_PATH
from matclash_app.web.menu import Deck, Opponent, pick
from matclash_app.web.refusal import Refusal
from matclash_app.web.table import Message
from matclash_app.web.table_manager import TableManager
from matclash_env.errors import InputError
from matclash_env.replay import replay_to_yaml

_COOKIE = "matclash_browser"
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
router = APIRouter()


async def _manager_of(request: Request) -> TableManager:
    manager: TableManager = request.app.state.manager
    return manager


async def _browser_of(request: Request, response: Response) -> str:
    """Whose games to list. Unlike the page's own storage, a cookie outlives a change of port."""
    browser = request.cookies.get(_COOKIE, "")
    if not re.fullmatch(r"[0-9a-f]{32}", browser):
        browser = secrets.token_hex(16)
    response.set_cookie(_COOKIE, browser, _COOKIE_SECONDS, httponly=True, samesite="strict")
    return browser


Browser = Annotated[str, Depends(_browser_of)]
Manager = Annotated[TableManager, Depends(_manager_of)]
SeatInPath = Annotated[int, Path(ge=0, le=1)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Seating(Body):
    opponent: str = USUAL_OPPONENT
    seat: int = Field(0, ge=0, le=1)
    stand_in: str | None = None
    """A bot that takes the person's seat, so that they watch."""

    def opponents(self, deck: Deck) -> list[Opponent | None]:
        keys = [self.stand_in if seat == self.seat else self.opponent for seat in BOTH_SEATS]
        return [None if key is None else pick("opponent", key, deck.opponents) for key in keys]


class _NewGame(Seating):
    game: str
    deck: str = "default"


class _PlayOn(Seating):
    position: int


class _Change(Body):
    version: int


class _Move(_Change):
    move: str


class _Replacement(_Change):
    opponent: str


@router.get("/api/menu")
async def menu(manager: Manager) -> Message:
    return manager.menu.listing()


@router.get("/api/tables")
async def list_games(
    manager: Manager, browser: Browser, offset: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> Message:
    return manager.list_games(browser, offset)


@router.post("/api/tables")
async def new_game(manager: Manager, browser: Browser, wanted: _NewGame) -> Message:
    deck = pick("deck", wanted.deck, pick("game", wanted.game, manager.menu.decks))
    return (await manager.open(browser, deck, wanted.opponents(deck))).whole()


@router.post(UPLOAD_PATH)
async def open_replay(manager: Manager, browser: Browser, request: Request) -> Message:
    return (await manager.open_replay(browser, await request.body())).whole()


@router.get("/api/tables/{table_id}")
async def read_table(manager: Manager, table_id: str) -> Message:
    async with manager.locked(table_id) as table:
        return table.whole()


@router.delete("/api/tables/{table_id}")
async def delete(manager: Manager, browser: Browser, table_id: str) -> Message:
    await manager.delete(table_id, browser)
    return {"deleted": table_id}


@router.post("/api/tables/{table_id}/move")
async def move(manager: Manager, table_id: str, wanted: _Move) -> Message:
    async with manager.locked(table_id, wanted.version) as table:
        manager.play(table, wanted.move)
        return table.news()


@router.post("/api/tables/{table_id}/step")
async def step(manager: Manager, table_id: str, wanted: _Change) -> Message:
    async with manager.locked(table_id, wanted.version) as table:
        await manager.step(table)
        return table.news()


@router.post("/api/tables/{table_id}/undo")
async def undo(manager: Manager, browser: Browser, table_id: str, wanted: _Change) -> Message:
    async with manager.locked(table_id, wanted.version) as table:
        if table.person is None:
            raise InputError("there is no move of yours to undo")
        if not table.session.over:
            table.session.undo()
            table.changed()
            return table.news()
        table.require_its_bots()
        start = table.session.replay(table.session.before_last_choice())
    # A finished game keeps its ending, and play goes on in a copy.
    return (await manager.open(browser, table.deck, table.opponents, start, table.session.dice)).whole()


@router.post("/api/tables/{table_id}/cancel")
async def cancel(manager: Manager, table_id: str, wanted: _Change) -> Message:
    async with manager.locked(table_id, wanted.version) as table:
        table.require_persons_move()
        table.session.cancel()
        table.changed()
        return table.news()


@router.post("/api/tables/{table_id}/opponent")
async def replace_opponent(
    manager: Manager, browser: Browser, table_id: str, wanted: _Replacement
) -> Message:
    async with manager.locked(table_id, wanted.version) as table:
        if table.session.over and manager.store.owner(table_id) != browser:
            raise Refusal(403, "only the browser that started a finished game can change it")
        await manager.replace_absent(table, pick("opponent", wanted.opponent, table.deck.opponents))
        return table.whole()


@router.get("/api/tables/{table_id}/hint")
async def hint(manager: Manager, table_id: str) -> Message:
    async with manager.locked(table_id) as table:
        table.require_persons_move()
        return await manager.reading.run(table.hint)


@router.post("/api/tables/{table_id}/save")
async def save(manager: Manager, table_id: str) -> Message:
    async with manager.locked(table_id) as table:
        replay = table.session.replay()
        practice = table.news()["practice"]
    text = await manager.reading.run(lambda: replay_to_yaml(replay))
    if practice:
        text = f"# A practice game.\n{text}"
    return {"file": f"{replay.game.name}-replay.yaml", "text": text, "practice": practice}


@router.post("/api/tables/{table_id}/rematch")
async def rematch(manager: Manager, browser: Browser, table_id: str) -> Message:
    async with manager.locked(table_id) as table:
        if table.is_replay:
            raise InputError("a replay has no rematch; play on from a position instead")
        table.require_its_bots()
    return (await manager.open(browser, table.deck, table.opponents)).whole()


@router.post("/api/tables/{table_id}/play-on")
async def play_on(manager: Manager, browser: Browser, table_id: str, wanted: _PlayOn) -> Message:
    async with manager.locked(table_id) as table:
        table.require_position(wanted.position)
        start = table.session.replay(wanted.position)
    return (await manager.open(browser, table.deck, wanted.opponents(table.deck), start)).whole()


@router.get("/api/tables/{table_id}/review/{seat}")
async def review(manager: Manager, table_id: str, seat: SeatInPath) -> Message:
    async with manager.locked(table_id) as table:
        return await manager.reading.run(lambda: table.review(seat))


@router.get("/api/tables/{table_id}/review/{seat}/mistakes")
async def mistakes(manager: Manager, table_id: str, seat: SeatInPath) -> Message:
    async with manager.locked(table_id) as table:
        table.require_no_secrets()
        replay = table.session.replay()
    return {"mistakes": await manager.find_mistakes(table.deck, replay, seat)}


@router.get("/api/tables/{table_id}/review/{seat}/positions/{number}")
async def position(manager: Manager, table_id: str, seat: SeatInPath, number: int) -> Message:
    async with manager.locked(table_id) as table:
        return await manager.reading.run(lambda: table.position(seat, number))
