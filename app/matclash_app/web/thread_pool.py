"""Threads for slow work. Each kind has a pool of its own, so that it cannot hold up another kind."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from matclash_app.web.refusal import Refusal

_Result = TypeVar("_Result")


class ThreadPool:
    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._unfinished: set[Future[Any]] = set()

    @property
    def is_busy(self) -> bool:
        return bool(self._unfinished)

    async def run(self, work: Callable[[], _Result]) -> _Result:
        future = self._pool.submit(work)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        try:
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            # Only a shutdown cancels a request, and it would log a traceback for each.
            raise Refusal(503, "the server is closing") from None
