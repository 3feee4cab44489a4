"""Running a kernel over slices of rows on all cores.

Numba's `parallel=True` kills a forked child, or aborts when two threads use it at once. Kernels
that release the GIL, on a pool that a fork does not inherit, do neither.
"""

import functools
import itertools
import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

# Below this, waking a thread costs more than the rows do.
_MIN_ROWS_A_THREAD = 1024
MAX_THREADS = 256


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@functools.cache
def _pool(process_id: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(MAX_THREADS, thread_name_prefix=f"matclash-{process_id}")


def over_rows(work: Callable[[int, int], None], rows: int, threads: int, slices_each: int = 1) -> None:
    """Call `work(first, last)` on slices that cover `range(rows)`, and wait for all of them.

    With more `slices_each`, a thread that is held up leaves some of its share to the others.
    """
    threads = min(threads, rows // _MIN_ROWS_A_THREAD)
    if threads <= 1:
        work(0, rows)
        return
    count = min(threads * slices_each, 2 * rows // _MIN_ROWS_A_THREAD)
    waiting = deque(itertools.pairwise(rows * part // count for part in range(count + 1)))

    def work_through(take: Callable[[], tuple[int, int]]) -> None:
        while True:
            try:
                first, last = take()
            except IndexError:
                return
            work(first, last)

    # From both ends, so that rows tend to stay with the core that has them in its cache.
    others = [_pool(os.getpid()).submit(work_through, waiting.pop) for _ in range(threads - 1)]
    try:
        work_through(waiting.popleft)
    finally:
        wait(others)
    for finished in others:
        finished.result()
