"""The open tables. Whatever may be slow runs in a pool, so that no other table waits for it."""

import asyncio
import contextlib
import functools
import itertools
import time
from collections.abc import AsyncIterator, Iterator, Sequence

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.loading import load_for
from matclash_app.session.session import BOTH_SEATS, Session
from matclash_app.web.menu import Deck, Menu, Opponent
from matclash_app.web.table import Message, Refusal, Table, mistakes
from matclash_app.web.thread_pool import ThreadPool
from matclash_env.errors import InputError
from matclash_env.files.schema import MAX_SEED
from matclash_env.replay import Replay, parse_replay

MAX_MOVES = 5_000
IDLE_SECONDS = 600


class TableManager:
    """With a seed, the tables are dealt from it and the numbers after it, and the bots' dice likewise."""

    def __init__(self, menu: Menu, max_tables: int, seed: int | None = None) -> None:
        self.menu = menu
        self.tables: dict[str, Table] = {}
        self._max_tables = max_tables
        self._opening = 0
        self._seeds = (
            itertools.repeat(None) if seed is None else (n & MAX_SEED for n in itertools.count(seed))
        )
        self._dealing = ThreadPool(4)
        self._preparing = ThreadPool(4)
        # More would take the interpreter from the other tables' moves.
        self._thinking, self._reviewing = ThreadPool(2), ThreadPool(2)
        self.reading = ThreadPool(8)
        """For what is mostly quick, but takes a while in a long game or may compile a heuristic."""

    @property
    def is_busy(self) -> bool:
        pools = self._dealing, self._preparing, self._thinking, self._reviewing, self.reading
        return any(pool.is_busy for pool in pools)

    async def warm_up(self, deck: Deck, opponent: Opponent) -> None:
        if not opponent.is_warm:
            await self._preparing.run(lambda: opponent.warm_up(deck.game))

    async def open(
        self, deck: Deck, opponents: Sequence[Opponent | None], start: Replay | None = None
    ) -> Table:
        """A table with a new deal, or one that goes on from a replay."""
        with self._place():
            seed = next(self._seeds)
            for opponent in filter(None, opponents):
                await self.warm_up(deck, opponent)

            def bot_for(seat: int) -> Bot | None:
                opponent, dice = opponents[seat], None if seed is None else 2 * seed + seat
                return None if opponent is None else load_for(deck.game, opponent.bot, dice)

            def set_table() -> Table:
                bots = [bot_for(seat) for seat in BOTH_SEATS]
                session = Session.from_replay(start, bots) if start else Session(deck.game, bots, seed)
                session.view(0)  # A replay's game may still need compiling.
                return Table(deck, session, opponents)

            table = await (self._preparing if start else self._dealing).run(set_table)
        self.tables[table.id] = table
        return table

    async def open_replay(self, data: bytes) -> Table:
        def read() -> tuple[Deck, Replay]:
            replay = _read_replay(data)
            return self.menu.deck_for(replay.game, "From a replay"), replay

        deck, replay = await self._preparing.run(read)
        return await self.open(deck, (None, None), replay)

    @contextlib.asynccontextmanager
    async def locked(self, table_id: str, version: int | None = None) -> AsyncIterator[Table]:
        """A table, to oneself. Given a version, only if nothing has changed since."""
        if table_id not in self.tables:
            raise Refusal(404, "that game is no longer open")
        table = self.tables[table_id]
        table.last_used = time.monotonic()
        async with table.lock:
            if version not in (None, table.version):
                raise Refusal(409, "the game has moved on since then, so nothing was changed")
            yield table

    def play(self, table: Table, move: str) -> None:
        table.require_persons_move()
        _require_room(table)
        table.session.play(move)
        table.changed()

    async def step(self, table: Table) -> None:
        """A bot's move, or a person's only one."""
        session = table.session
        if session.to_move is None or table.is_replay or not session.needs_no_person:
            raise InputError("there is no move to be made for anybody now")
        _require_room(table)
        opponent = table.opponents[session.to_move]
        if opponent is None:
            session.step()
        else:
            move = functools.partial(opponent.pace.step, session)
            await asyncio.sleep(move() if opponent.is_quick else await self._thinking.run(move))
        table.changed()

    async def find_mistakes(self, deck: Deck, replay: Replay, seat: int) -> list[Message]:
        def find() -> list[Message]:
            session = Session.from_replay(replay, (None, None))
            session.coach = deck.coach
            return mistakes(session, seat)

        return await self._reviewing.run(find)

    @contextlib.contextmanager
    def _place(self) -> Iterator[None]:
        """Room for one more table. When all is taken, one that is finished or long idle gives way."""
        if len(self.tables) + self._opening >= self._max_tables:
            now = time.monotonic()
            spare = [
                table
                for table in self.tables.values()
                if table.session.over or table.is_replay or now - table.last_used > IDLE_SECONDS
            ]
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


def _read_replay(data: bytes) -> Replay:
    replay = parse_replay(data, "the replay")
    if len(replay.moves) > MAX_MOVES:
        raise InputError(f"the replay has {len(replay.moves):,} moves; a table holds up to {MAX_MOVES:,}")
    return replay
