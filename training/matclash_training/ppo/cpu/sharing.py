"""Sharing rows among threads, without waiting for one that a busy machine is slow to wake."""

import functools
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Result = TypeVar("_Result")
# Below this, waking a thread costs more than the rows do.
_ROWS_A_PART = 256


@functools.cache
def _helpers(count: int, process_id: int) -> ThreadPoolExecutor:
    """A forked process inherits no threads, so it gets its own."""
    return ThreadPoolExecutor(count, "matclash")


def in_parts(work: Callable[[int, slice], _Result], rows: int, threads: int) -> list[_Result]:
    """Call `work(part, its rows)` for up to `threads` equal parts. They are the same whoever does them."""
    count = max(min(threads, rows // _ROWS_A_PART), 1)
    jobs = [
        functools.partial(work, part, slice(rows * part // count, rows * (part + 1) // count))
        for part in range(count)
    ]
    offered = {part: _helpers(threads - 1, os.getpid()).submit(jobs[part]) for part in range(1, count)}
    own = {part: jobs[part]() for part in range(count) if part == 0 or offered[part].cancel()}
    return [own[part] if part in own else offered[part].result() for part in range(count)]
