"""Workers on this machine. loky starts them afresh, so a script needs no `__main__` guard."""

import contextlib
import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future
from typing import Any

from loky import BrokenProcessPool, ProcessPoolExecutor

from matclash_agents.parallel.serialization import run_job

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class LocalPool:
    """Each worker has an executor to itself, because a death breaks every job of its executor."""

    def __init__(self) -> None:
        self._idle: list[Any] = []
        self._busy: dict[Future[bytes], Any] = {}
        self._lifeline, self._our_end = multiprocessing.Pipe(duplex=False)

    def start(self, packed: bytes) -> Future[bytes]:
        worker = self._idle.pop() if self._idle else self._new_worker()
        try:
            future: Future[bytes] = worker.submit(run_job, packed)
        except BrokenProcessPool as died_while_idle:
            future = Future()
            future.set_exception(died_while_idle)
        self._busy[future] = worker
        return future

    def collect(self, finished: Future[bytes]) -> bytes | None:
        worker = self._busy.pop(finished)
        if isinstance(finished.exception(), BrokenProcessPool):
            worker.shutdown()
            return None
        self._idle.append(worker)
        return finished.result()

    def close(self) -> None:
        for worker in [*self._busy.values(), *self._idle]:
            worker.shutdown(kill_workers=True)
        self._our_end.close()
        self._lifeline.close()

    def _new_worker(self) -> Any:
        # Nested, so that it travels whole and runs before the worker's slow imports.
        def follow_the_driver(lifeline: Any) -> None:
            def exit_when_it_does() -> None:
                with contextlib.suppress(EOFError, OSError):
                    lifeline.recv()
                os._exit(1)

            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the driver's to act on.
            threading.Thread(target=exit_when_it_does, daemon=True).start()

        return ProcessPoolExecutor(
            1, initializer=follow_the_driver, initargs=(self._lifeline,), env=_ONE_THREAD
        )
