"""Information states: for each seat, a running digest of all that it has observed and done."""

import functools
from typing import Any

import numpy as np

from matclash_env.core.chance import mix
from matclash_env.core.state import FORFEIT, Array, is_over, state_type
from matclash_env.jit.compiling import compile_kernel
from matclash_env.jit.intrinsics import record_at

FRESH = 0
"""As a key: the seat's memory starts at the present position."""
NO_MOVE = -1
"""As an action: the row's game stands as it stood."""
_HEADER = state_type()
_STRIDE = np.uint64(0x9E3779B97F4A7C15)


def _remember(
    keys: Array, seen: Array, states: Array, actions: Array, movers: Array, is_public: bool
) -> None:
    for row in range(len(keys)):
        s = record_at(states[row], _HEADER)
        for seat in range(2):
            key = keys[row, seat]
            if key != FRESH and actions[row] == NO_MOVE:
                continue
            if key != FRESH and s.how != FORFEIT and (is_public or movers[row] == seat):
                key = mix(key + np.uint64(actions[row] + 1) * _STRIDE)
            turn = 4 * (s.how + 4) + s.winner + 1 if is_over(s) else s.to_move
            key = mix(key + np.uint64(2 * turn + seat + 1) * _STRIDE)
            total = np.uint64(0)
            for place in range(seen.shape[2]):
                entry = np.float32(seen[seat, row, place] + np.float32(0))  # Minus zero is zero.
                total += mix(key ^ (np.uint64(place) << np.uint64(32) | np.uint64(entry.view(np.uint32))))
            keys[row, seat] = max(total, np.uint64(FRESH + 1))


@functools.cache
def remember_kernel() -> Any:
    """`(keys, seen, states, actions, movers, is_public)`: add each row's last move to its two keys.

    `seen` holds each seat's observations after it. Only the mover learns the action, unless it `is_public`.
    """
    signature = "void(u8[:,::1], f4[:,:,::1], u1[:,::1], i8[::1], i1[::1], b1)"
    return compile_kernel(_remember, signature, "remember")
