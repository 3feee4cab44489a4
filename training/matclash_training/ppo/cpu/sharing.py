"""Sharing rows among threads, without waiting for one that a busy machine is slow to wake."""

import functools
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Result = TypeVar("_Result")
# Below this, waking a thread costs more than the rows do.
_ROWS_A_PART = 256
_LONGEST_REST = 255


@functools.cache
def _helpers(count: int, process_id: int) -> ThreadPoolExecutor:
    """A forked process inherits no threads, so it gets its own."""
    return ThreadPoolExecutor(count, "matclash")


class Sharing:
    """For one kind of work, whose results are the same whoever does its parts."""

    def __init__(self, threads: int, sums_rows: bool = True) -> None:
        """Work that `sums_rows` stays in parts while one thread does it all, so that it rounds alike."""
        self._threads, self._sums_rows, self._rest, self._calls_alone = threads, sums_rows, 0, 0

    def in_parts(self, work: Callable[[int, slice], _Result], rows: int) -> list[_Result]:
        """Call `work(part, its rows)` for equal parts, at most one a thread."""
        most = self._threads if self._sums_rows or not self._calls_alone else 1
        count = max(min(most, rows // _ROWS_A_PART), 1)
        jobs = [
            functools.partial(work, part, slice(rows * part // count, rows * (part + 1) // count))
            for part in range(count)
        ]
        if count == 1 or self._calls_alone:
            self._calls_alone = max(self._calls_alone - 1, 0)
            return [job() for job in jobs]
        began, helpers = time.perf_counter(), _helpers(self._threads - 1, os.getpid())
        offered = {part: helpers.submit(jobs[part]) for part in range(1, count)}
        offered_at, own = time.perf_counter(), {0: jobs[0]()}
        time_alone = count * (time.perf_counter() - offered_at)
        own |= {part: jobs[part]() for part, offer in offered.items() if offer.cancel()}
        results = [own[part] if part in own else offered[part].result() for part in range(count)]
        # While the other threads save no time, they are asked ever more seldom.
        helped = len(own) < count and time.perf_counter() - began < time_alone
        self._rest = self._rest // 2 if helped else min(2 * self._rest + 1, _LONGEST_REST)
        self._calls_alone = 0 if helped else self._rest
        return results
