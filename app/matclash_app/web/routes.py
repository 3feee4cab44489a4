"""The addresses that the page talks to."""

import dataclasses
import re
import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from matclash_app.session.opponents import USUAL_OPPONENT
from matclash_app.session.session import BOTH_SEATS
from matclash_app.web import reviews
from matclash_app.web.guards import UPLOAD_PATH
from matclash_app.web.menu import Deck, Opponent, pick
from matclash_app.web.refusal import Refusal
from matclash_app.web.table import Company, Message, Terms
from matclash_app.web.table_manager import TableManager
from matclash_app.web.visit import Visit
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


class NewDeal(Seating):
    company: Company | None = None
    """For two people, in place of an opponent."""
    card: str | None = None
    """One that the person's first hand is to hold."""

    async def open(self, manager: TableManager, browser: str, deck: Deck) -> Message:
        if self.company and self.model_fields_set & {"opponent", "stand_in", "card"}:
            raise InputError("a game between two people takes no opponent, stand_in or card")
        if self.card is not None and self.stand_in is not None:
            raise InputError("a card is tried in a person's hand, so it cannot go with a stand_in")
        opponents = [None, None] if self.company else self.opponents(deck)
        terms = Terms(self.company, self.card, host=self.seat)
        browsers = {self.seat: browser} if self.company == "link" else {}
        return await manager.open(browser, deck, opponents, terms, browsers=browsers)


class _NewGame(NewDeal):
    game: str
    deck: str = "default"


class _PlayOn(Seating):
    position: int


class Change(Body):
    version: int


class _Move(Change):
    move: str


class _Replacement(Change):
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
    return await wanted.open(manager, browser, deck)


@router.post(UPLOAD_PATH)
async def open_replay(manager: Manager, browser: Browser, request: Request) -> Message:
    return await manager.open_replay(browser, await request.body())


@router.get("/api/tables/{table_id}")
async def read_table(manager: Manager, browser: Browser, table_id: str) -> Message:
    async with manager.locked(table_id) as table:
        if len(table.browsers) == 1 and browser not in table.browsers.values():
            game = table.deck.game
            return {
                "invitation": {"title": game.title, "deck": table.deck.label, "rules": game.guide.rules()}
            }
        return Visit(table, browser).whole()


@router.get("/api/tables/{table_id}/version")
async def read_version(manager: Manager, table_id: str) -> Message:
    """From the store, so that a page that only stands open keeps no table in memory."""
    return {"version": manager.version_of(table_id)}


@router.delete("/api/tables/{table_id}")
async def delete(manager: Manager, browser: Browser, table_id: str) -> Message:
    await manager.delete(table_id, browser)
    return {"deleted": table_id}


@router.post("/api/tables/{table_id}/move")
async def move(manager: Manager, browser: Browser, table_id: str, wanted: _Move) -> Message:
    async with manager.visited(table_id, browser, wanted.version) as visit:
        visit.require_the_move()
        manager.play(visit.table, wanted.move)
        return visit.news()


@router.post("/api/tables/{table_id}/step")
async def step(manager: Manager, browser: Browser, table_id: str, wanted: Change) -> Message:
    async with manager.visited(table_id, browser, wanted.version) as visit:
        if not visit.may_step:
            raise InputError("there is no move to be made for anybody now")
        await manager.step(visit.table)
        return visit.news()


@router.post("/api/tables/{table_id}/undo")
async def undo(manager: Manager, browser: Browser, table_id: str, wanted: Change) -> Message:
    async with manager.visited(table_id, browser, wanted.version) as visit:
        table, session = visit.table, visit.table.session
        if not visit.can_undo:
            raise InputError("there is no move of yours to undo")
        if visit.needs_consent:
            raise Refusal(403, "between friends, an undo is proposed, and needs the other's consent")
        if not session.over:
            session.undo(visit.person)
            table.changed()
            return visit.news()
        table.require_its_bots()
        start = session.replay(session.last_choice(visit.person))
    # A finished game keeps its ending, and play goes on in a copy.
    return await manager.open(browser, table.deck, table.opponents, table.terms, start, session.dice)


@router.post("/api/tables/{table_id}/cancel")
async def cancel(manager: Manager, browser: Browser, table_id: str, wanted: Change) -> Message:
    async with manager.visited(table_id, browser, wanted.version) as visit:
        visit.require_the_move()
        visit.table.session.cancel()
        visit.table.changed()
        return visit.news()


@router.post("/api/tables/{table_id}/opponent")
async def replace_opponent(
    manager: Manager, browser: Browser, table_id: str, wanted: _Replacement
) -> Message:
    async with manager.visited(table_id, browser, wanted.version) as visit:
        table = visit.table
        if table.session.over and manager.store.owner(table_id) != browser:
            raise Refusal(403, "only the browser that started a finished game can change it")
        opponent = pick("opponent", wanted.opponent, table.deck.opponents)
        if not table.absent:
            raise InputError("nobody at this table needs replacing")
        await manager.seat_bot(table, opponent, list(table.absent))
        return visit.whole()


@router.get("/api/tables/{table_id}/hint")
async def hint(manager: Manager, browser: Browser, table_id: str) -> Message:
    async with manager.visited(table_id, browser) as visit:
        if visit.table.terms.company:
            raise Refusal(403, "hints are off in a game between two people")
        visit.require_the_move()
        return await manager.reading.run(lambda: reviews.hint(visit.table))


@router.post("/api/tables/{table_id}/save")
async def save(manager: Manager, browser: Browser, table_id: str) -> Message:
    async with manager.visited(table_id, browser) as visit:
        if visit.table.terms.company == "link":
            visit.table.require_no_secrets()
        replay = visit.table.session.replay()
        practice = visit.news()["practice"]
    text = await manager.reading.run(lambda: replay_to_yaml(replay))
    if practice:
        text = f"# A practice game.\n{text}"
    return {"file": f"{replay.game.name}-replay.yaml", "text": text, "practice": practice}


@router.post("/api/tables/{table_id}/rematch")
async def rematch(manager: Manager, browser: Browser, table_id: str) -> Message:
    async with manager.visited(table_id, browser) as visit:
        table = visit.table
        if table.is_replay:
            raise InputError("a replay has no rematch; play on from a position instead")
        terms = dataclasses.replace(table.terms, moment=0, began=0)
        if terms.company == "link":
            if visit.person is None or not table.session.over:
                raise Refusal(403, "a rematch is for the two who have finished this game")
            return await manager.rematch_of_friends(visit, terms)
        table.require_its_bots()
    return await manager.open(browser, table.deck, table.opponents, terms)


@router.post("/api/tables/{table_id}/play-on")
async def play_on(manager: Manager, browser: Browser, table_id: str, wanted: _PlayOn) -> Message:
    async with manager.locked(table_id) as table:
        table.require_position(wanted.position)
        start = table.session.replay(wanted.position)
    began = wanted.position
    if wanted.seat == table.person:
        began = min(began, table.terms.began)
    terms = Terms(began=began, build=table.terms.build)
    return await manager.open(browser, table.deck, wanted.opponents(table.deck), terms, start)


@router.get("/api/tables/{table_id}/review/{seat}")
async def review(manager: Manager, table_id: str, seat: SeatInPath) -> Message:
    async with manager.locked(table_id) as table:
        return await manager.reading.run(lambda: reviews.overview(table, seat))


@router.get("/api/tables/{table_id}/review/{seat}/mistakes")
async def mistakes(manager: Manager, table_id: str, seat: SeatInPath) -> Message:
    async with manager.locked(table_id) as table:
        table.require_no_secrets()
        replay = table.session.replay()
    since = table.terms.began if seat == table.person else 0
    return {"mistakes": await manager.weigh(table.deck, replay, lambda s: reviews.mistakes(s, seat, since))}


@router.get("/api/tables/{table_id}/review/{seat}/positions/{number}")
async def position(manager: Manager, table_id: str, seat: SeatInPath, number: int) -> Message:
    async with manager.locked(table_id) as table:
        return await manager.reading.run(lambda: reviews.position(table, seat, number))
