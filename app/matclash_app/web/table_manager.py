"""The tables in memory, over the store. Whatever may be slow runs in a pool, so that no other table waits."""

import asyncio
import contextlib
import functools
import itertools
import secrets
import time
import weakref
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from matclash_app.session.session import BOTH_SEATS, Session, seed_that_deals
from matclash_app.web.menu import Deck, Menu, Opponent
from matclash_app.web.refusal import Refusal
from matclash_app.web.store import Store
from matclash_app.web.table import USUAL_TERMS, Message, Table, Terms, listed_game
from matclash_app.web.thread_pool import ThreadPool
from matclash_app.web.visit import Visit
from matclash_env.errors import InputError
from matclash_env.files.schema import MAX_SEED
from matclash_env.jit.threads import available_cores
from matclash_env.replay import Replay, parse_replay

MAX_MOVES = 5_000
IDLE_SECONDS = 600
GAMES_A_PAGE = 50
_Result = TypeVar("_Result")
_GONE = "that game is no longer open: it was deleted, or is kept in another --data folder"


class TableManager:
    """With a seed, the tables are dealt from it and the numbers after it, and the bots' dice likewise."""

    def __init__(self, menu: Menu, store: Store, max_tables: int, seed: int | None = None) -> None:
        self.menu, self.store = menu, store
        self.tables: dict[str, Table] = {}
        self._locks: weakref.WeakValueDictionary[str, asyncio.Lock] = weakref.WeakValueDictionary()
        self._changes: weakref.WeakValueDictionary[str, asyncio.Event] = weakref.WeakValueDictionary()
        self.is_closing = False
        self._max_tables = max_tables
        self._opening = 0
        self._seeds = (
            itertools.repeat(None) if seed is None else (n & MAX_SEED for n in itertools.count(seed))
        )
        self._dealing, self.preparing = ThreadPool(4), ThreadPool(4)
        # More would take the interpreter, or the cores, from the other tables' moves.
        self._thinking, self._reviewing = (ThreadPool(min(2, available_cores())) for _ in range(2))
        self.reading = ThreadPool(8)
        """For what is mostly quick, but takes a while in a long game or may compile a heuristic."""

    @property
    def is_busy(self) -> bool:
        pools = self._dealing, self.preparing, self._thinking, self._reviewing, self.reading
        return any(pool.is_busy for pool in pools)

    async def warm_up(self, deck: Deck, opponent: Opponent) -> None:
        if not opponent.is_warm:
            await self.preparing.run(lambda: opponent.warm_up(deck.game))

    async def open(
        self,
        browser: str,
        deck: Deck,
        opponents: Sequence[Opponent | None],
        terms: Terms = USUAL_TERMS,
        start: Replay | None = None,
        dice: Sequence[int] = (),
        browsers: Mapping[int, str] = {},
    ) -> Message:
        """A table with a new deal, or one that goes on from a replay, as this browser sees it."""
        with self._place():
            seed = next(self._seeds)
            dice = dice or [secrets.randbits(63) if seed is None else 2 * seed + seat for seat in BOTH_SEATS]
            for opponent in filter(None, opponents):
                await self.warm_up(deck, opponent)

            def set_table() -> Table:
                bots = [
                    each.load(deck.game, dice[seat]) if each else None for seat, each in enumerate(opponents)
                ]
                if start:
                    return Table(deck, Session.from_replay(start, bots, dice=dice), opponents, terms)
                deal = seed
                if terms.card is not None:
                    deal = seed_that_deals(deck.game, terms.card, bots.index(None), seed)
                return Table(deck, Session(deck.game, bots, deal, dice=dice), opponents, terms)

            # With no bot, nothing has compiled the game yet.
            is_quick = any(opponents) and not start
            table = await (self._dealing if is_quick else self.preparing).run(set_table)
        table.browsers = dict(browsers)
        self.store.add(table.stored(), browser)
        self.tables[table.id] = table
        return Visit(table, browser).whole()

    async def open_replay(self, browser: str, data: bytes, deck: Deck | None = None) -> Message:
        """`deck` is the one that it was probably played with."""

        def read() -> tuple[Deck, Replay]:
            replay = parse_replay(data, "the replay")
            if (moves := len(replay.moves)) > MAX_MOVES:
                raise InputError(f"the replay has {moves:,} moves; a table holds up to {MAX_MOVES:,}")
            if deck and deck.game.identity == replay.game.identity:
                return deck, replay
            return self.menu.deck_for(replay.game, "From a replay"), replay

        its_deck, replay = await self.preparing.run(read)
        terms = Terms(moment=replay.moment or 0, note=replay.note)
        return await self.open(browser, its_deck, (None, None), terms, replay)

    async def rematch_of_friends(self, visit: Visit, terms: Terms) -> Message:
        """Both get the same one, whoever asks first."""
        table = visit.table
        if table.rematch is None or self.store.owner(table.rematch) is None:
            opened = await self.open(visit.browser, table.deck, (None, None), terms, browsers=table.browsers)
            table.rematch = opened["id"]
            table.changed()
            return opened
        async with self.visited(table.rematch, visit.browser) as there:
            return there.whole()

    @contextlib.asynccontextmanager
    async def visited(self, table_id: str, browser: str, version: int | None = None) -> AsyncIterator[Visit]:
        async with self.locked(table_id, version) as table:
            yield Visit(table, browser)

    @contextlib.asynccontextmanager
    async def locked(self, table_id: str, version: int | None = None) -> AsyncIterator[Table]:
        """A table, to oneself. Given a version, only if nothing has changed since.

        A change is stored on leaving, and so before it is answered.
        """
        async with self._lock(table_id):
            table = self.tables.get(table_id) or await self._restore(table_id)
            table.last_used = time.monotonic()
            if version not in (None, table.version):
                raise Refusal(409, "the game has moved on since then, so nothing was changed")
            before = table.version, table.session.practice
            try:
                yield table
                if (table.version, table.session.practice) != before:
                    self.store.update(table.stored())
                    before = table.version, table.session.practice
                    self._announce(table_id)
            finally:
                if (table.version, table.session.practice) != before:
                    # The next request finds the game as the store has it.
                    self.tables.pop(table_id, None)

    def next_change(self, table_id: str) -> asyncio.Event:
        """It is set once a change has been stored, and when the server closes."""
        return self._changes.setdefault(table_id, asyncio.Event())

    def close_streams(self) -> None:
        self.is_closing = True
        for table_id in list(self._changes):
            self._announce(table_id)

    def version_of(self, table_id: str) -> int:
        version = self.store.version(table_id)
        if version is None:
            raise Refusal(404, _GONE)
        return version

    def list_games(self, browser: str, offset: int) -> Message:
        found = self.store.summaries(browser, offset, GAMES_A_PAGE + 1)
        return {
            "games": [listed_game(*row) for row in found[:GAMES_A_PAGE]],
            "more": len(found) > GAMES_A_PAGE,
        }

    async def delete(self, table_id: str, browser: str) -> None:
        async with self._lock(table_id):
            if not self.store.delete(table_id, browser):
                raise Refusal(404, "this browser has no such game")
            self.tables.pop(table_id, None)
            self._announce(table_id)

    def unload_idle(self) -> None:
        now = time.monotonic()
        self.tables = {key: t for key, t in self.tables.items() if now - t.last_used <= IDLE_SECONDS}

    def play(self, table: Table, move: str) -> None:
        _require_room(table)
        table.session.play(move)
        table.changed()

    async def step(self, table: Table) -> None:
        """A bot's move, or a person's only one."""
        session, seat = table.session, table.session.to_move
        assert seat is not None
        if seat in table.absent:
            raise InputError(table.absent[seat])
        _require_room(table)
        opponent, hold = table.opponents[seat], 0.0
        if opponent is None:
            session.step()
        else:
            move = functools.partial(opponent.pace.step, session)
            try:
                await self.warm_up(table.deck, opponent)
                hold = move() if opponent.is_quick else await self._thinking.run(move)
            except Refusal:
                raise
            except InputError as fault:
                table.absent[seat] = f"{opponent.name} could not move: {fault}."
                raise
        table.changed()
        await asyncio.sleep(hold)

    async def seat_bot(self, table: Table, opponent: Opponent, seats: Sequence[int]) -> None:
        await self.warm_up(table.deck, opponent)
        await self._dealing.run(lambda: table.seat_bot(opponent, seats))

    async def weigh(self, deck: Deck, replay: Replay, work: Callable[[Session], _Result]) -> _Result:
        """Slow work on a copy of a game, so that its table need not wait."""

        def on_a_copy() -> _Result:
            session = Session.from_replay(replay, (None, None))
            session.coach = deck.coach
            return work(session)

        return await self._reviewing.run(on_a_copy)

    def _announce(self, table_id: str) -> None:
        if change := self._changes.pop(table_id, None):
            change.set()

    def _lock(self, table_id: str) -> asyncio.Lock:
        """By id, so that a table may leave memory while a request is using it."""
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _restore(self, table_id: str) -> Table:
        stored = self.store.read(table_id)
        if stored is None:
            raise Refusal(404, _GONE)
        table = await self.preparing.run(lambda: Table.restore(stored, self.menu))
        if len(self.tables) >= self._max_tables:
            del self.tables[min(self.tables.values(), key=lambda each: each.last_used).id]
        self.tables[table_id] = table
        return table

    @contextlib.contextmanager
    def _place(self) -> Iterator[None]:
        """Room for one more table. When all is taken, one that is finished or long idle leaves memory."""
        self.unload_idle()
        if len(self.tables) + self._opening >= self._max_tables:
            spare = [table for table in self.tables.values() if table.session.over or table.is_replay]
            if not spare:
                raise Refusal(429, f"the limit of {self._max_tables} open games is reached; finish one first")
            del self.tables[min(spare, key=lambda table: table.last_used).id]
        self._opening += 1
        try:
            yield
        finally:
            self._opening -= 1


def _require_room(table: Table) -> None:
    if len(table.session.steps) >= MAX_MOVES:
        raise InputError(f"a table holds up to {MAX_MOVES:,} moves; save the replay to keep this game")
