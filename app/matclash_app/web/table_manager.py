"""The tables in memory, over the store. Whatever may be slow runs in a pool, so that no other table waits."""

import asyncio
import contextlib
import functools
import itertools
import secrets
import time
import weakref
from collections.abc import AsyncIterator, Iterator, Sequence

from matclash_app.session.session import BOTH_SEATS, Session
from matclash_app.web.menu import Deck, Menu, Opponent
from matclash_app.web.refusal import Refusal
from matclash_app.web.store import Store
from matclash_app.web.table import Message, Table, listed_game, mistakes
from matclash_app.web.thread_pool import ThreadPool
from matclash_env.errors import InputError
from matclash_env.files.schema import MAX_SEED
from matclash_env.jit.threads import available_cores
from matclash_env.replay import Replay, parse_replay

MAX_MOVES = 5_000
IDLE_SECONDS = 600
GAMES_A_PAGE = 50
_GONE = "that game is no longer open: it was deleted, or is kept in another --data folder"


class TableManager:
    """With a seed, the tables are dealt from it and the numbers after it, and the bots' dice likewise."""

    def __init__(self, menu: Menu, store: Store, max_tables: int, seed: int | None = None) -> None:
        self.menu, self.store = menu, store
        self.tables: dict[str, Table] = {}
        self._locks: weakref.WeakValueDictionary[str, asyncio.Lock] = weakref.WeakValueDictionary()
        self._max_tables = max_tables
        self._opening = 0
        self._seeds = (
            itertools.repeat(None) if seed is None else (n & MAX_SEED for n in itertools.count(seed))
        )
        self._dealing, self.preparing = ThreadPool(4), ThreadPool(4)
        # More would take the interpreter, or the cores, from the other tables' moves.
        self._thinking, self.reviewing = (ThreadPool(min(2, available_cores())) for _ in range(2))
        self.reading = ThreadPool(8)
        """For what is mostly quick, but takes a while in a long game or may compile a heuristic."""

    @property
    def is_busy(self) -> bool:
        pools = self._dealing, self.preparing, self._thinking, self.reviewing, self.reading
        return any(pool.is_busy for pool in pools)

    async def warm_up(self, deck: Deck, opponent: Opponent) -> None:
        if not opponent.is_warm:
            await self.preparing.run(lambda: opponent.warm_up(deck.game))

    async def open(
        self,
        browser: str,
        deck: Deck,
        opponents: Sequence[Opponent | None],
        start: Replay | None = None,
        dice: Sequence[int] = (),
    ) -> Table:
        """A table with a new deal, or one that goes on from a replay."""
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
                    return Table(
                        deck, Session.from_replay(start, bots, dice=dice), opponents, start.moment or 0
                    )
                return Table(deck, Session(deck.game, bots, seed, dice=dice), opponents)

            table = await (self.preparing if start else self._dealing).run(set_table)
        self.store.add(table.stored(), browser)
        self.tables[table.id] = table
        return table

    async def open_replay(self, browser: str, data: bytes) -> Table:
        def read() -> tuple[Deck, Replay]:
            replay = parse_replay(data, "the replay")
            if (moves := len(replay.moves)) > MAX_MOVES:
                raise InputError(f"the replay has {moves:,} moves; a table holds up to {MAX_MOVES:,}")
            return self.menu.deck_for(replay.game, "From a replay"), replay

        deck, replay = await self.preparing.run(read)
        return await self.open(browser, deck, (None, None), replay)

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
            finally:
                if (table.version, table.session.practice) != before:
                    # The next request finds the game as the store has it.
                    self.tables.pop(table_id, None)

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

    def unload_idle(self) -> None:
        now = time.monotonic()
        self.tables = {key: t for key, t in self.tables.items() if now - t.last_used <= IDLE_SECONDS}

    def play(self, table: Table, move: str) -> None:
        table.require_persons_move()
        _require_room(table)
        table.session.play(move)
        table.changed()

    async def step(self, table: Table) -> None:
        """A bot's move, or a person's only one."""
        session, seat = table.session, table.session.to_move
        if seat is None or table.is_replay or not session.needs_no_person:
            raise InputError("there is no move to be made for anybody now")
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

    async def replace_absent(self, table: Table, opponent: Opponent) -> None:
        if not table.absent:
            raise InputError("nobody at this table needs replacing")
        await self.warm_up(table.deck, opponent)
        await self._dealing.run(lambda: table.replace_absent(opponent))

    async def find_mistakes(self, deck: Deck, replay: Replay, seat: int) -> list[Message]:
        def find() -> list[Message]:
            session = Session.from_replay(replay, (None, None))
            session.coach = deck.coach
            return mistakes(session, seat)

        return await self.reviewing.run(find)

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
