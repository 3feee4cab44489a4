"""Independent jobs, run in this process, on local ones, or on a Ray cluster, with the same results."""

import contextlib
from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Self, TypeVar

from matclash_agents.parallel.serialization import Pool, on_one_thread, pack_job, unpack_result
from matclash_env.errors import InputError
from matclash_env.files.schema import whole_argument
from matclash_env.jit.threads import available_cores

MAX_WORKERS = 1024
_ATTEMPTS = 3
_Result = TypeVar("_Result")


class Workers:
    """`count` jobs at a time: by default one a core, or as many as the cluster at `ray` has room for.

    With a count of 1 and no cluster, jobs run in this process. Local processes start only when needed.
    """

    def __init__(self, count: int | str | None = None, ray: str | None = None) -> None:
        default = min(available_cores(), MAX_WORKERS) if ray is None else MAX_WORKERS
        self.count = default if count is None else whole_argument("workers", count, 1, MAX_WORKERS)
        self.ray = ray
        self.by_default = count is None and ray is None
        self._pool: Pool | None = None

    def __enter__(self) -> Self:
        if self.ray is not None:
            self._open_pool()  # A wrong address is refused before any work is done.
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop every job that is still running."""
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.close()

    def map(
        self,
        function: Callable[..., _Result],
        jobs: Sequence[tuple[Any, ...]],
        on_done: Callable[[int, _Result], None] | None = None,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> list[_Result]:
        """`function(*job)` for each job, in order. `on_done(index, result)` is called here, once a job.

        A job whose worker dies is run again, so it must be safe to repeat. The first error stops all.
        While workers run, `meanwhile` is called every second, and before a job's end or death is acted on.
        """
        results: dict[int, _Result] = {}

        def finish(index: int, result: _Result) -> None:
            results[index] = result
            if on_done is not None:
                on_done(index, result)

        if (self.count == 1 and self.ray is None) or (self.by_default and len(jobs) <= 1):
            for index, job in enumerate(jobs):
                with on_one_thread():
                    result = function(*job)
                finish(index, result)
        else:
            with contextlib.ExitStack() as unless_all_finish:
                unless_all_finish.callback(self.close)
                self._spread(function, jobs, finish, meanwhile)
                unless_all_finish.pop_all()
        return [results[index] for index in range(len(jobs))]

    def _spread(
        self,
        function: Callable[..., Any],
        jobs: Sequence[tuple[Any, ...]],
        finish: Callable[[int, Any], None],
        meanwhile: Callable[[], None],
    ) -> None:
        pool, waiting = self._open_pool(), deque(range(len(jobs)))
        running: dict[Future[bytes], int] = {}
        deaths: Counter[int] = Counter()
        while waiting or running:
            while waiting and len(running) < self.count:
                index = waiting.popleft()
                running[pool.start(pack_job(function, jobs[index]))] = index
            # On Windows, Ctrl-C cannot break a wait that has no timeout.
            done = wait(running, timeout=1, return_when=FIRST_COMPLETED).done
            meanwhile()
            for future in done:
                index, packed = running.pop(future), pool.collect(future)
                if packed is not None:
                    finish(index, unpack_result(packed))
                    continue
                deaths[index] += 1
                if deaths[index] == _ATTEMPTS:
                    raise InputError(
                        f"one job's worker died {_ATTEMPTS} times; if memory is short, use fewer workers"
                    )
                waiting.appendleft(index)

    def _open_pool(self) -> Pool:
        # Imported here, so that a command that starts no worker does not pay for them.
        if self._pool is None and self.ray is not None:
            from matclash_agents.parallel.ray_pool import RayPool

            self._pool = RayPool(self.ray)
        elif self._pool is None:
            from matclash_agents.parallel.local_pool import LocalPool

            self._pool = LocalPool()
        return self._pool
