"""Running a kernel over rows on all cores.

Numba's `parallel=True` kills a forked child, or aborts when two threads use it at once. Kernels
that release the GIL, on threads that a fork does not inherit, do neither.
"""

import functools
import os
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

import numpy as np
from numpy.typing import NDArray

from matclash_env.jit.compiling import rule
from matclash_env.jit.intrinsics import atomic_add

MAX_THREADS = 256
# Below this, waking a thread costs more than the rows do.
_MIN_ROWS_A_THREAD = 1024
CHUNK = 128
"""Rows that a thread takes at a time."""
# What the threads of one call share: counts of chunks, and a row to report.
_CLAIMED, _FROM_THE_BACK, _DONE, _REPORTED = range(4)
_SPINS = 20_000


def available_cores() -> int:
    """The cores that this process may use, within its container's quota."""
    import loky  # Slow to import, and one env has no use for it.

    return int(loky.cpu_count())


class _Pool:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._threads = 0

    def start(self, jobs: list[Callable[[], None]]) -> None:
        while self._threads < len(jobs):
            self._threads += 1
            threading.Thread(target=self._work, name="matclash", daemon=True).start()
        for job in jobs:
            self._jobs.put(job)

    def _work(self) -> None:
        while True:
            self._jobs.get()()


@functools.cache
def _pool(process_id: int) -> _Pool:
    return _Pool()


def over_rows(
    work: Callable[[int, int], None], rows: int, threads: int, least: int = _MIN_ROWS_A_THREAD
) -> None:
    """Call `work(first, last)` on one equal slice of `range(rows)` a thread, of `least` rows or more."""
    threads = max(min(threads, rows // least), 1)
    outcomes: SimpleQueue[Exception | None] = SimpleQueue()

    def job(part: int) -> None:
        try:
            work(rows * part // threads, rows * (part + 1) // threads)
        except Exception as error:
            outcomes.put(error)
        else:
            outcomes.put(None)

    _pool(os.getpid()).start([functools.partial(job, part) for part in range(1, threads)])
    job(0)
    for error in [outcomes.get() for _ in range(threads)]:
        if error:
            raise error


def share_rows(kernel: Any, arguments: tuple[Any, ...], rows: int, threads: int) -> int:
    """Call `kernel(*arguments, shared, leads)` on several threads. Returns a row that one reported, or -1.

    The kernel takes its rows from `next_chunk`, so nobody waits for a thread that wakes late.
    """
    shared = np.zeros(4, np.int64)
    helpers = min(threads, rows // _MIN_ROWS_A_THREAD) - 1
    if helpers <= 0:
        kernel(*arguments, shared, True)
        return int(shared[_REPORTED]) - 1
    errors: list[Exception] = []

    def job(leads: bool = False) -> None:
        try:
            kernel(*arguments, shared, leads)
        except Exception as error:
            errors.append(error)

    _pool(os.getpid()).start([job] * helpers)
    job(leads=True)
    # An error ends a thread in one chunk. The others must be done with the arrays before it is raised.
    while (shared[_DONE] + len(errors)) * CHUNK < rows and len(errors) <= helpers:
        time.sleep(5e-5)
    if errors:
        raise errors[0]
    return int(shared[_REPORTED]) - 1


@rule
def next_chunk(shared: NDArray[np.int64], leads: bool, rows: int, last: int) -> int:
    """The chunk for this thread to do after `last` (at first -1), or -1 when none is left.

    The leader takes from the front and the others from the back, so rows stay with the core that has them.
    """
    chunks = (rows + CHUNK - 1) // CHUNK
    if last >= 0:
        atomic_add(shared, _DONE, 1)
    if atomic_add(shared, _CLAIMED, 1) < chunks:
        return last + 1 if leads else int(chunks - 1 - atomic_add(shared, _FROM_THE_BACK, 1))
    spins = _SPINS * leads
    while spins > 0 and atomic_add(shared, _DONE, 0) < chunks:
        spins -= 1
    return -1


@rule
def report_row(shared: NDArray[np.int64], row: int) -> None:
    shared[_REPORTED] = row + 1
