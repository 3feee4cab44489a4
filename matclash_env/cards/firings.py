"""Which abilities the last move set off. A game keeps the log in its state, as `fired`."""

from typing import Any, NamedTuple

import numpy as np

from matclash_env.jit.compiling import rule


class Firing(NamedTuple):
    seat: int
    card: int
    """Its index in the config's cards."""
    row: int
    """The ability's place on the card."""
    branch: int
    """Which side of its `or` was taken."""


def firing_log(capacity: int) -> np.dtype[np.void]:
    """With room for the most abilities that one move can set off."""
    return np.dtype([("count", np.int16), ("entries", np.int16, (capacity,))], align=True)


@rule
def clear_firings(log: Any) -> None:
    """Zero the entries too, so that equal positions have equal bytes."""
    while log.count:
        log.count -= 1
        log.entries[log.count] = 0


@rule
def note_firing(log: Any, seat: int, card: int, row: int, branch: int) -> None:
    if log.count < len(log.entries):
        log.entries[log.count] = np.int64(card) << 4 | row << 2 | branch << 1 | seat
        log.count += 1


def firings(log: Any) -> list[Firing]:
    """In the order in which they resolved."""
    entries = log["entries"][: log["count"]].tolist()
    return [Firing(entry & 1, entry >> 4, entry >> 2 & 3, entry >> 1 & 1) for entry in entries]


def count_firings(logs: Any, kinds: int) -> Any:
    """How often each ability stands in an array of logs, by seat, card and row."""
    entries = logs["entries"][np.arange(logs["entries"].shape[-1]) < logs["count"][..., None]]
    counts = np.zeros((2, kinds, 4), np.int64)
    np.add.at(counts, (entries & 1, entries >> 4, entries >> 2 & 3), 1)
    return counts
