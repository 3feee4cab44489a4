"""A job on its way to a worker, and its result, warnings or error on the way back.

Both are pickles. They pass only between a driver and its own workers, never through a file.
"""

import contextlib
import pickle
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any, Protocol

import cloudpickle  # type: ignore[import-untyped]
from threadpoolctl import threadpool_limits

from matclash_env.errors import InputError, printable
from matclash_env.registry import register, registered_by_call


class Pool(Protocol):
    """Somewhere that calls `run_job`."""

    def start(self, packed: bytes) -> Future[bytes]: ...

    def collect(self, finished: Future[bytes]) -> bytes | None:
        """The answer, or None if the worker died."""

    def close(self) -> None: ...


@contextlib.contextmanager
def on_one_thread() -> Iterator[None]:
    """A sum that is split among threads rounds differently for each number of them."""
    with threadpool_limits(1):
        yield


def pack_job(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    # A worker finds installed games for itself, but has not run the calls that registered the others.
    return bytes(cloudpickle.dumps((registered_by_call(), function, arguments)))


def run_job(packed: bytes) -> bytes:
    result, error = None, None
    # What a job prints stays out of a command's result.
    with warnings.catch_warnings(record=True) as caught, contextlib.redirect_stdout(sys.stderr):
        warnings.simplefilter("default")
        try:
            games, function, arguments = _unpack_job(packed)
            for game in games:
                register(game)
            with on_one_thread():
                result = function(*arguments)
        except Exception as raised:
            if not isinstance(raised, InputError):
                raised.add_note(f"In the worker:\n{traceback.format_exc()}")
            error = _fit_to_travel(raised, RuntimeError(traceback.format_exc()))
    notes = [_fit_to_travel(note.message, UserWarning(str(note.message))) for note in caught]
    return bytes(cloudpickle.dumps((result, notes, error)))


def _unpack_job(packed: bytes) -> Any:
    try:
        return pickle.loads(packed)
    except (ImportError, AttributeError) as error:
        raise InputError(
            printable(f"a worker lacks code that its job needs ({error}); install it on every machine")
        ) from None


def _fit_to_travel(value: object, substitute: object) -> object:
    try:
        pickle.loads(cloudpickle.dumps(value))
    except Exception:
        return substitute
    return value


def unpack_result(packed: bytes) -> Any:
    result, notes, error = pickle.loads(packed)
    for note in notes:
        warnings.warn(note, stacklevel=1)  # From one place, so that the same note is shown once.
    if error is not None:
        raise error
    return result
