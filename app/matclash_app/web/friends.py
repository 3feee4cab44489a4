"""The addresses for a game between two people who each have a browser."""

import asyncio
import contextlib
import ipaddress
import json
import socket
from collections.abc import AsyncIterator
from typing import Literal

import psutil
from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from pydantic import Field

from matclash_app.session.opponents import USUAL_OPPONENT
from matclash_app.session.session import BOTH_SEATS
from matclash_app.web.guards import EVERY_ADDRESS, is_local
from matclash_app.web.menu import pick
from matclash_app.web.refusal import Refusal
from matclash_app.web.routes import Browser, Change, Manager
from matclash_app.web.table import Message
from matclash_app.web.table_manager import TableManager
from matclash_app.web.visit import Visit
from matclash_env.core.state import other
from matclash_env.errors import InputError

# A proxy closes a stream that is silent for long.
_PING_SECONDS = 20
router = APIRouter(prefix="/api")


class _Proposal(Change):
    kind: Literal["undo", "bot"]
    seat: int = Field(0, ge=0, le=1)
    """That the bot is to take."""
    opponent: str = USUAL_OPPONENT


class _Reply(Change):
    agree: bool


@router.get("/addresses")
async def addresses(request: Request) -> Message:
    """The names by which another device may reach this server. Only this machine is told them."""
    hosts: list[str] = request.app.state.hosts
    named = [host for host in hosts if host not in EVERY_ADDRESS and not is_local([host])]
    if any(host in EVERY_ADDRESS for host in hosts):
        family = socket.AF_INET if "0.0.0.0" in hosts else socket.AF_INET6
        found = (each for cards in psutil.net_if_addrs().values() for each in cards if each.family == family)
        own = [ipaddress.ip_address(each.address) for each in found]
        named += [str(address) for address in own if not (address.is_loopback or address.is_link_local)]
    is_here = request.client is not None and is_local([request.client.host, request.url.hostname or ""])
    return {"hosts": list(dict.fromkeys(named)) if is_here else []}


@router.post("/tables/{table_id}/join")
async def join(manager: Manager, browser: Browser, table_id: str) -> Message:
    async with manager.locked(table_id) as table:
        if table.terms.company != "link":
            raise InputError("this game has no seat for a friend")
        if browser not in table.browsers.values():
            free = [seat for seat in BOTH_SEATS if seat not in table.browsers]
            if not free:
                raise Refusal(403, "somebody else has taken the seat")
            table.browsers[free[0]] = browser
            table.changed()
        return Visit(table, browser).whole()


@router.post("/tables/{table_id}/propose")
async def propose(manager: Manager, browser: Browser, table_id: str, wanted: _Proposal) -> Message:
    async with manager.visited(table_id, browser, wanted.version) as visit:
        table = visit.table
        if not visit.needs_consent or table.session.over:
            raise InputError("only two friends in a game that goes on can agree on that")
        if len(table.browsers) < 2:
            raise InputError("your friend has not taken the other seat yet")
        proposal: Message = {"kind": wanted.kind, "by": visit.person}
        if wanted.kind == "bot":
            name = pick("opponent", wanted.opponent, table.deck.opponents).name
            proposal |= {"seat": wanted.seat, "opponent": wanted.opponent, "name": name}
        elif not visit.can_undo:
            raise InputError("there is no move of yours to undo")
        table.changed()
        table.proposal = proposal
        return visit.news()


@router.post("/tables/{table_id}/reply")
async def reply(manager: Manager, browser: Browser, table_id: str, wanted: _Reply) -> Message:
    """Either can turn a proposal down, and only the other can agree to it."""
    async with manager.visited(table_id, browser, wanted.version) as visit:
        table, proposal = visit.table, visit.table.proposal
        if proposal is None or "refused_by" in proposal:
            raise InputError("nothing has been proposed")
        if not wanted.agree:
            table.changed()
            if visit.person != proposal["by"]:
                table.proposal = proposal | {"refused_by": visit.person}
        elif visit.person != other(proposal["by"]):
            raise Refusal(403, "it is for your friend to agree")
        elif proposal["kind"] == "undo":
            table.session.undo(proposal["by"])
            table.changed()
        else:
            opponent = pick("opponent", proposal["opponent"], table.deck.opponents)
            await manager.seat_bot(table, opponent, [proposal["seat"]])
        return visit.news()


@router.get("/tables/{table_id}/events")
async def events(manager: Manager, browser: Browser, table_id: str) -> StreamingResponse:
    async with manager.visited(table_id, browser) as visit:
        if visit.table.terms.company != "link":
            raise InputError("only a game between friends has events")
    headers = {"x-accel-buffering": "no"}
    return StreamingResponse(_news(manager, table_id, browser), 200, headers, "text/event-stream")


async def _news(manager: TableManager, table_id: str, browser: str) -> AsyncIterator[str]:
    """The table as it stands, and again after each change, with the commentary that is new."""
    told: list[Message] = []
    with contextlib.suppress(Refusal):  # The page then asks for the table, and learns why.
        while not manager.is_closing:
            change = manager.next_change(table_id)
            async with manager.visited(table_id, browser) as visit:
                log = visit.table.log(visit.person)
                same = next((at for at, line in enumerate(told) if log[at : at + 1] != [line]), len(told))
                news, told = visit.news(min(same, len(log) - 1)), list(log)
            yield f"data: {json.dumps(news)}\n\n"
            while not await _happens(change) and not manager.is_closing:
                yield ": ping\n\n"


async def _happens(change: asyncio.Event) -> bool:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_PING_SECONDS):
            await change.wait()
    return change.is_set()
