"""A Ray cluster on this machine that talks to no other.

Ray has no public switch for some of this, so it uses Ray's private names; `tests/cluster` holds them.
"""

import contextlib
import secrets
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

from matclash_agents.parallel.ray_pool import quiet_ray
from matclash_env.files.schema import whole_argument
from matclash_env.jit.threads import available_cores

__all__ = ["local_cluster"]

_LOOPBACK = "127.0.0.1"


@contextlib.contextmanager
def local_cluster(nodes: int = 1, cpus: int | None = None) -> Iterator[str]:
    """Start `nodes` nodes of `cpus` cores each on loopback, and yield the address for `ray.init`.

    It has no dashboard, sends no usage statistics and asks no cloud for metadata. Only this process
    and its children hold its token.
    """
    nodes = whole_argument("nodes", nodes, 1, 64)
    cpus = max(1, available_cores() // nodes) if cpus is None else whole_argument("cpus", cpus, 1, 1024)
    token = {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32)}
    with quiet_ray(token) as ray, contextlib.ExitStack() as started:
        # The path of a socket must be short, and that of macOS's own temporary folder is not.
        parent = "/tmp" if sys.platform == "darwin" else None
        folder = started.enter_context(
            tempfile.TemporaryDirectory("", "ray", parent, ignore_cleanup_errors=True)
        )
        address = None
        for _ in range(nodes):
            node = _start_node(address, cpus, folder)
            started.callback(node.kill_all_processes, check_alive=False, allow_graceful=True, wait=True)
            address = node.gcs_address
        started.callback(ray.shutdown)
        yield str(address)


def _start_node(head: str | None, cpus: int, folder: str) -> Any:
    from ray._private.node import Node
    from ray._private.parameter import RayParams

    class NodeWithNoApiServer(Node):  # type: ignore[misc]
        def start_api_server(self, **_options: Any) -> None:
            """With the dashboard and statistics both off, that process would still ask three clouds
            for metadata, and report to Ray's makers that statistics are off."""

    settings = RayParams(
        node_ip_address=_LOOPBACK,
        gcs_address=head,
        num_cpus=cpus,
        resources={"TPU": 0},  # On finding one, Ray would ask Google's metadata server about it.
        object_store_memory=500 * 2**20,
        temp_dir=folder,
        include_dashboard=False,
        include_log_monitor=head is None,
        no_monitor=True,
        node_manager_port=0,
        min_worker_port=0,
        max_worker_port=0,
        dashboard_agent_listen_port=0,
    )
    return NodeWithNoApiServer(settings, head=head is None, shutdown_at_exit=False)
