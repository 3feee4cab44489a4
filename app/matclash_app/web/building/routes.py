"""The addresses for builds. Whoever has a build's address can read it and copy it."""

import dataclasses
from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import Field

from matclash_app.web.building import pools
from matclash_app.web.building.build_store import NOBODY, Build, BuildStore
from matclash_app.web.building.builds import OpenBuild
from matclash_app.web.layouts import layout_of
from matclash_app.web.menu import pick
from matclash_app.web.own_decks.deck_store import StoredDeck
from matclash_app.web.own_decks.decks import UPLOADS_OFF
from matclash_app.web.own_decks.job_requests import Meta
from matclash_app.web.own_decks.routes import Decks, Queue
from matclash_app.web.routes import Body, Browser, Manager, Seating
from matclash_app.web.table import Message, Terms, listed_game
from matclash_audit.building.rules import deck_rules, require_enough_cards, usual_limits
from matclash_env.core.pile import MAX_DECK
from matclash_env.errors import InputError, printable

PATHS, MAX_BYTES = "/api/builds*", 200_000
_LONGEST_NAME = 40
_MOST_GAMES, _MOST_UPLOADS = 20, 200
router = APIRouter()

_Name = Annotated[str, Field(max_length=_LONGEST_NAME)]
_Counts = dict[str, Annotated[int, Field(ge=0)]]
_Limit = Annotated[int, Field(ge=1, le=MAX_DECK)]


class _NewBuild(Body):
    game: str | None = None
    pool: str | None = None
    """With `game`, a deck of the menu. Without, an uploaded deck's id."""
    like: str | None = None
    """In place of those, a build with the same pool."""
    name: _Name = ""
    counts: _Counts | Literal["starter"] = {}
    size: _Limit | None = None
    copies: _Limit | None = None


class _Saved(Body):
    version: int
    name: _Name
    counts: _Counts
    size: _Limit
    copies: _Limit


class _List(Body):
    text: str


class _Against(Body):
    against: str = "starter-1"


class _Game(Seating, _Against):
    pass


async def _store_of(manager: Manager) -> BuildStore:
    return BuildStore(manager.store)


Builds = Annotated[BuildStore, Depends(_store_of)]


async def _own_build(store: Builds, decks: Decks, jobs: Queue, browser: Browser, build_id: str) -> OpenBuild:
    build = store.own(build_id, browser)
    return OpenBuild(build, *await decks.open(build.pool), store, decks, jobs)


Own = Annotated[OpenBuild, Depends(_own_build)]


def _name(typed: str) -> str:
    return printable(" ".join(typed.split()))[:_LONGEST_NAME] or "My deck"


@router.get("/api/builds")
async def list_builds(manager: Manager, store: Builds, decks: Decks, browser: Browser) -> Message:
    games = {
        name: its for name, its in manager.menu.decks.items() if layout_of(its["default"].game).has_own_decks
    }
    ours = [
        {"game": name, "pool": key, "label": deck.label, "title": deck.game.title}
        | {"kinds": len(deck.game.config.cards)}
        for name, its in games.items()
        for key, deck in its.items()
    ]
    uploads = [
        {"pool": deck["id"], "label": deck["name"], "number": deck["number"]}
        for deck in decks.store.listed(browser, 0, _MOST_UPLOADS, latest=True)
        if deck["game"].rpartition("-v")[0] in games
    ]
    return {"builds": store.listed(browser), "pools": ours + uploads}


@router.post("/api/builds")
async def new_build(
    manager: Manager, store: Builds, decks: Decks, browser: Browser, wanted: _NewBuild
) -> Message:
    if (wanted.like is None) == (wanted.pool is None) or (wanted.like and wanted.game):
        raise InputError("name a pool, or else a deck that the new one is like")
    if wanted.like is not None:
        stored, deck = await decks.open(store.build(wanted.like).pool)
        label, origin = stored.name, stored.origin
    elif wanted.game is None:
        stored, deck = await decks.open(str(wanted.pool))
        label, origin = stored.label, stored.id
    else:
        deck = pick("pool", str(wanted.pool), pick("game", wanted.game, manager.menu.decks))
        label, origin = deck.label, None
    game = deck.game
    layout_of(game).require_own_decks()
    usual = await decks.reading.run(lambda: usual_limits(game))
    size, copies = wanted.size or usual["size"], wanted.copies or usual["copies"]
    if wanted.counts == "starter":
        counts = pools.nearest_legal(game, pools.starters(game)[0], size, copies)
    else:
        counts = pools.checked_counts(game, wanted.counts)
    pool = StoredDeck(NOBODY, game.versioned_name(), label, game.full_config(), origin=origin)
    return {"id": store.add(Build(browser, pool.id, _name(wanted.name), counts, size, copies), pool)}


@router.get("/api/builds/{build_id}")
async def read_build(store: Builds, decks: Decks, browser: Browser, build_id: str) -> Message:
    build = store.build(build_id)
    pool, deck = await decks.open(build.pool)
    upload = decks.store.find(pool.origin)
    return {key: getattr(build, key) for key in ("id", "version", "name", "counts", "size", "copies")} | {
        "is_yours": build.browser == browser,
        "game": deck.game.name,
        "title": deck.game.title,
        "table": layout_of(deck.game).table,
        # An upload's address gives away its file.
        "pool": {"label": pool.name, "id": upload.id if upload and upload.browser == browser else None},
        "rules": deck.game.guide.rules(),
        "cards": await decks.reading.run(lambda: pools.listed_cards(deck.game)),
        "opponents": deck.listed_opponents(),
        "why_off": None if decks.takes_uploads else UPLOADS_OFF,
    }


@router.post("/api/builds/{build_id}")
async def save(own: Own, wanted: _Saved) -> Message:
    changes = wanted.model_dump()
    changes |= {"name": _name(wanted.name), "counts": pools.checked_counts(own.deck.game, wanted.counts)}
    return {"version": own.store.update(dataclasses.replace(own.build, **changes))}


@router.delete("/api/builds/{build_id}")
async def delete(store: Builds, jobs: Queue, browser: Browser, build_id: str) -> Message:
    store.delete(store.own(build_id, browser))
    jobs.cancel_the_deleted()
    return {"deleted": build_id}


@router.post("/api/builds/{build_id}/reading")
async def read_list(own: Own, wanted: _List) -> Message:
    return await own.decks.reading.run(lambda: pools.read_list(own.deck.game, wanted.text))


@router.get("/api/builds/{build_id}/searches")
async def list_searches(own: Own) -> Message:
    return {"searches": own.searches(), "rivals": own.rivals()}


async def _search(own: OpenBuild, request: Message) -> Message:
    """In place of the build's last of that kind."""
    own.decks.require_uploads()
    require_enough_cards(*deck_rules(own.deck.game, **own.limits))
    last = own.searches().get(request["kind"])
    own.jobs.add(own.pool.id, own.build.browser, request | own.limits, own.build.id)
    if last:
        own.jobs.delete(last["id"], own.build.browser)
    return await list_searches(own)


@router.post("/api/builds/{build_id}/suggest")
async def suggest(own: Own, wanted: _Against) -> Message:
    own.require_legal(may_be_short=True)
    rival = own.rival(wanted.against)
    against = {"against": rival["counts"], "against_name": rival["name"]}
    return await _search(own, {"kind": "suggest", "counts": own.build.counts, **against})


@router.post("/api/builds/{build_id}/counter")
async def counter(own: Own) -> Message:
    own.require_legal()
    return await _search(own, {"kind": "counter", "against": own.build.counts})


@router.post("/api/builds/{build_id}/meta")
async def meta(own: Own) -> Message:
    own.decks.require_uploads()
    own.jobs.add(own.pool.id, own.build.browser, Meta.model_validate(own.limits).checked(own.deck.game))
    return await list_searches(own)


@router.get("/api/builds/{build_id}/tables")
async def list_games(own: Own) -> Message:
    return {"games": [listed_game(*row) for row in own.store.games(own.build, _MOST_GAMES)]}


@router.post("/api/builds/{build_id}/tables")
async def play(manager: Manager, own: Own, wanted: _Game) -> Message:
    own.require_legal()
    build, rival = own.build, own.rival(wanted.against)
    lists = (rival["counts"], build.counts) if wanted.seat else (build.counts, rival["counts"])
    label = f"{build.name} against {rival['name']}"
    deck = await manager.preparing.run(
        lambda: manager.menu.deck_for(pools.game_between(own.deck.game, *lists), label)
    )
    return await manager.open(build.browser, deck, wanted.opponents(deck), Terms(build=build.id))
