"""Stopping on Ctrl-C or SIGTERM without losing work."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def graceful_stop(on_signal: Callable[[], None] = lambda: None) -> Iterator[threading.Event]:
    """Ctrl-C or SIGTERM lets the update finish, so that the save is whole. A second does not wait."""
    stop = threading.Event()

    def request_stop(_signal: int, _frame: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt("Add --resume to carry on from the last save.")
        stop.set()
        on_signal()

    signals = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    earlier = {number: signal.signal(number, request_stop) for number in signals}
    try:
        yield stop
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
