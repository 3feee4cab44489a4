"""Workers on a Ray cluster.

Ray has no public switch for some of this, so it uses Ray's private names; `tests/cluster` holds them.
"""

import contextlib
import logging
import os
import socket
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from typing import Any
from urllib.parse import urlsplit

from matclash_agents.parallel.serialization import run_job
from matclash_env.errors import InputError, printable, quoted

_SECONDS_TO_ANSWER = 5
_NO_OUTSIDE_CALLS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # On every system, this stops Ray from finding its own address by a socket to a public DNS server.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}
# Ray's own patience with a wrong address runs to minutes.
_GIVE_UP_SOON = {
    "RAY_gcs_server_port_wait_time_s": "1",
    "RAY_py_gcs_connect_timeout_s": str(_SECONDS_TO_ANSWER),
}


@contextlib.contextmanager
def quiet_ray(variables: Mapping[str, str]) -> Iterator[Any]:
    """Ray, for as long as this process and those that it starts have these variables too."""
    try:
        import ray
        from ray._private import ray_constants
        from ray._private.authentication_test_utils import reset_auth_token_state as reread_variables
    except ImportError:
        raise InputError("a cluster needs Ray 2.61: install matclash with its extra 'ray'") from None
    if ray.is_initialized():
        raise InputError("this process is already connected to Ray: call ray.shutdown() first")
    variables = {**_NO_OUTSIDE_CALLS, **variables}
    earlier, earlier_constant = {n: os.environ.get(n) for n in variables}, ray_constants.ENABLE_RAY_CLUSTER
    os.environ.update(variables)
    ray_constants.ENABLE_RAY_CLUSTER = False  # Ray read its variable when it was imported.
    reread_variables()
    try:
        yield ray
    finally:
        ray.shutdown()
        ray_constants.ENABLE_RAY_CLUSTER = earlier_constant
        for name, value in earlier.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
        reread_variables()


class RayPool:
    """Each job is a task that takes one of the cluster's CPUs."""

    def __init__(self, address: str) -> None:
        self._name = f"the Ray cluster at {printable(str(address))}"
        self._tasks: dict[Future[bytes], Any] = {}
        self._connection = contextlib.ExitStack()
        if address != "auto":
            _knock(address)
        self._ray = _connected_ray() or self._connect(address)
        # `Workers` runs a job again, so that one which kills every worker fails alike everywhere.
        self._task = self._ray.remote(num_cpus=1, max_retries=0)(run_job)

    def _connect(self, address: str) -> Any:
        ray = self._connection.enter_context(quiet_ray(_GIVE_UP_SOON))
        try:
            ray.init(address, logging_level=logging.ERROR)
        except (ConnectionError, ImportError, RuntimeError, ValueError) as error:
            self._connection.close()
            raise InputError(
                f"cannot join {self._name}: {_last_line(error.__cause__ or error)}\n"
                "Run this on a machine of the cluster, with the same versions of Python and Ray."
            ) from None
        return ray

    def start(self, packed: bytes) -> Future[bytes]:
        task = self._task.remote(packed)
        future: Future[bytes] = task.future()
        self._tasks[future] = task
        return future

    def collect(self, finished: Future[bytes]) -> bytes | None:
        del self._tasks[finished]
        errors = self._ray.exceptions
        try:
            return finished.result()
        except (
            errors.WorkerCrashedError,
            errors.NodeDiedError,
            errors.OutOfMemoryError,
            errors.ObjectLostError,
        ):
            return None
        except errors.RayError as error:
            raise InputError(
                f"{self._name} could not run a job: {_last_line(error)}\n"
                "Every machine needs the same version of matclash."
            ) from None

    def close(self) -> None:
        with self._connection:
            for task in self._tasks.values():
                self._ray.cancel(task, force=True)


def _connected_ray() -> Any:
    """Ray, if the caller has connected it already. That connection is used, and left open."""
    with contextlib.suppress(ImportError):
        import ray

        if ray.is_initialized():
            return ray
    return None


def _knock(address: str) -> None:
    try:
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname, parts.port
        if not host or not port or parts.netloc != address:
            raise ValueError
        socket.create_connection((host, port), _SECONDS_TO_ANSWER).close()
    except ValueError:
        raise InputError(f"ray: expected HOST:PORT or auto, but found {quoted(address)}") from None
    except OSError as error:
        raise InputError(
            printable(f"no Ray cluster answers at {address}: {error.strerror or error}")
        ) from None


def _last_line(error: BaseException) -> str:
    return printable(str(error).strip().rpartition("\n")[2][:300])
