"""Refusing work that cannot fit in memory, before the system kills the process for it."""

import contextlib
import warnings
from collections.abc import Iterator
from pathlib import Path

import psutil

from matclash_env.errors import InputError

_SURELY_FREE = 2**26
_OWN_GROUPS, _GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# By the controllers of a line in _OWN_GROUPS, for versions 2 and 1: the limit, the use, and its idle cache.
_GROUP_FILES = {
    "": ("memory.max", "memory.current", "inactive_file"),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
}


def free_memory() -> int:
    """The bytes that this process can still take, within the limits of its container or its cluster job."""
    return min([psutil.virtual_memory().available + _free_swap(), *_room_in_groups()])


def _free_swap() -> int:
    # Sandboxes hide what psutil reads, and Windows may have its performance counters switched off.
    with contextlib.suppress(OSError, RuntimeError), warnings.catch_warnings(action="ignore"):
        return int(psutil.swap_memory().free)
    return 0


def _room_in_groups() -> Iterator[int]:
    """Linux limits a process by its control group, and by each group above that one."""
    for line in _OWN_GROUPS.read_text().splitlines() if _OWN_GROUPS.exists() else ():
        _, controllers, path = line.split(":", 2)
        if controllers not in _GROUP_FILES:
            continue
        limit, use, cache = _GROUP_FILES[controllers]
        own = Path(path.lstrip("/"))
        for group in (_GROUPS / controllers / each for each in (own, *own.parents)):
            with contextlib.suppress(OSError, ValueError):  # It is out of sight, or its limit is "max".
                used = int((group / use).read_text())
                statistics = dict(map(str.split, (group / "memory.stat").read_text().splitlines()))
                yield max(int((group / limit).read_text()) - used + int(statistics.get(cache, 0)), 0)


@contextlib.contextmanager
def room_for(what: str, size: float) -> Iterator[None]:
    """Guard the allocation of about `size` bytes. The system promises more than it has, so ask first."""
    need = f"{what} needs about {size / 1e9:,.1f} GB of memory"
    if size > _SURELY_FREE and size > (free := free_memory()):
        raise InputError(f"{need}, but {free / 1e9:,.1f} GB is free")
    try:
        yield
    except MemoryError:
        raise InputError(f"{need}, which the system refused") from None
