"""The addresses that the page talks to."""

import dataclasses
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request
from pydantic import BaseModel, ConfigDict, Field

from matclash_app.session.session import BOTH_SEATS
from matclash_app.web.guards import UPLOAD_PATH
from matclash_app.web.menu import Deck, Opponent, pick
from matclash_app.web.table import Message
from matclash_app.web.table_manager import TableManager
from matclash_env.errors import InputError
from matclash_env.replay import replay_to_yaml

router = APIRouter()


async def _manager_of(request: Request) -> TableManager:
    manager: TableManager = request.app.state.manager
    return manager


Manager = Annotated[TableManager, Depends(_manager_of)]
SeatInPath = Annotated[int, Path(ge=0, le=1)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Seating(_Body):
    opponent: str = "medium"
    seat: int = Field(0, ge=0, le=1)
    stand_in: str | None = None
    """A bot that takes the person's seat, so that they watch."""

    def opponents(self, deck: Deck) -> list[Opponent | None]:
        keys = [self.stand_in if seat == self.seat else self.opponent for seat in BOTH_SEATS]
        return [None if key is None else pick("opponent", key, deck.opponents) for key in keys]


class _NewGame(_Seating):
    game: str
    deck: str = "default"


class _PlayOn(_Seating):
    position: int


class _Change(_Body):
    version: int


class _Move(_Change):
    move: str


@router.get("/api/menu")
async def menu(manager: Manager) -> Message:
    return manager.menu.listing()


@router.post("/api/tables")
async def new_game(manager: Manager, wanted: _NewGame) -> Message:
    deck = pick("deck", wanted.deck, pick("game", wanted.game, manager.menu.decks))
    return (await manager.open(deck, wanted.opponents(deck))).whole()


@router.post(UPLOAD_PATH)
async def open_replay(manager: Manager, request: Request) -> Message:
    return (await manager.open_replay(await request.body())).whole()


@router.get("/api/tables/{table_id}")
async def read_table(manager: Manager, table_id: str) -> Message:
    async with manager.locked(table_id) as table:
        return table.whole()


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
async def undo(manager: Manager, table_id: str, wanted: _Change) -> Message:
    async with manager.locked(table_id, wanted.version) as table:
        if table.person is None:
            raise InputError("there is no move of yours to undo")
        table.session.undo()
        table.changed()
        return table.news()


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
async def rematch(manager: Manager, table_id: str) -> Message:
    async with manager.locked(table_id) as table:
        if table.is_replay:
            raise InputError("a replay has no rematch; play on from a position instead")
    return (await manager.open(table.deck, table.opponents)).whole()


@router.post("/api/tables/{table_id}/play-on")
async def play_on(manager: Manager, table_id: str, wanted: _PlayOn) -> Message:
    async with manager.locked(table_id) as table:
        table.require_position(wanted.position)
        replay = table.session.replay()
    start = dataclasses.replace(replay, moves=replay.moves[: wanted.position])
    return (await manager.open(table.deck, wanted.opponents(table.deck), start)).whole()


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
