"""Refusing work that cannot fit in memory, before the system kills the process for it."""

import contextlib
from collections.abc import Iterator

import psutil

from matclash_env.errors import InputError

_SURELY_FREE = 2**26


@contextlib.contextmanager
def room_for(what: str, size: float) -> Iterator[None]:
    """Guard the allocation of about `size` bytes. The system promises more than it has, so ask first."""
    need = f"{what} needs about {size / 1e9:,.1f} GB of memory"
    if size > _SURELY_FREE and size > (free := psutil.virtual_memory().available + psutil.swap_memory().free):
        raise InputError(f"{need}, but {free / 1e9:,.1f} GB is free")
    try:
        yield
    except MemoryError:
        raise InputError(f"{need}, which the system refused") from None
