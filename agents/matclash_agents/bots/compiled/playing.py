"""A network that plays: its forward pass, the mask and the sampling, as one compiled call."""

import functools
import math
import threading
from typing import Any

import numpy as np

from matclash_agents.bots.compiled.layers import Observations, Packed, forward, head_output
from matclash_agents.bots.compiled.sparse import CHUNK, list_nonzero, places_for
from matclash_env.core.state import Array
from matclash_env.jit.compiling import compile_kernel
from matclash_env.jit.threads import available_cores, over_rows

LOG_FLOOR = -60.0
"""It keeps exp() fast, and leaves each legal action a chance above zero."""
_ROWS_A_THREAD = 1024
_NO_WHOLES, _NO_WEIGHTS = np.empty((0, 0), np.int16), np.empty((0, 0), np.float32)
_cores = functools.cache(available_cores)


class CompiledNetwork:
    """Of layers whose heads have no hidden layers. No row's result depends on any other row."""

    def __init__(self, layers: list[tuple[Array, Array]]) -> None:
        self._packed, self._actions = Packed(layers), len(layers[-2][1])
        self._packed.read(layers)
        self._scale = np.ones(layers[0][0].shape[1], np.float32)
        self._of_thread = threading.local()

    def weights_and_values(self, observations: Array, masks: Array) -> tuple[Array, Array]:
        weights, rows = np.zeros(masks.shape, np.float32), np.arange(len(masks))
        return weights, self._run(observations, masks, rows, np.zeros(len(rows)), weights)[1]

    def decide(self, observations: Array, masks: Array, rows: Array, uniforms: Array) -> tuple[Array, Array]:
        return self._run(observations, masks, rows, uniforms, _NO_WEIGHTS)

    def _run(
        self, observations: Array, masks: Array, rows: Array, uniforms: Array, weights: Array
    ) -> tuple[Array, Array]:
        observations, masks = _plain(observations, np.float32), _plain(masks, np.int8)
        rows, uniforms = _plain(rows, np.int64), _plain(uniforms, np.float64)
        # Compiled code checks no index.
        assert (observations.shape, masks.shape[1]) == ((len(masks), len(self._scale)), self._actions)
        actions, values = np.empty(len(rows), np.int64), np.empty(len(rows), np.float32)
        seen, kernel, packed = (observations, _NO_WHOLES, self._scale), _playing_kernel(), self._packed
        network = packed.widths, packed.blocks, packed.heads

        def play(first: int, last: int) -> None:
            part = slice(first, last)
            results = actions[part], values[part], weights
            kernel(*network, seen, masks, rows[part], uniforms[part], *self._space(), *results)

        if len(rows) < 2 * _ROWS_A_THREAD:
            play(0, len(rows))
        else:
            over_rows(play, len(rows), _cores(), _ROWS_A_THREAD)
        return actions, values

    def _space(self) -> tuple[Array, ...]:
        """Where the kernel works. Each thread keeps its own."""
        if not hasattr(self._of_thread, "space"):
            odds = np.empty(self._actions, np.float32)
            self._of_thread.space = self._packed.rooms(1, CHUNK)[0], places_for(self._actions), odds
        space: tuple[Array, ...] = self._of_thread.space
        return space


def _plain(array: Array, dtype: type) -> Array:
    if array.dtype == dtype and array.flags.carray:
        return array
    return np.array(array, dtype, order="C")


def _play(
    widths: Array,
    blocks: Array,
    heads: Array,
    observations: Observations,
    masks: Array,
    rows: Array,
    uniforms: Array,
    room: Array,
    legal: Array,
    odds: Array,
    actions: Array,
    values: Array,
    weights: Array,
) -> None:
    for first in range(0, len(rows), CHUNK):
        chunk = rows[first : first + CHUNK]
        features = forward(widths, blocks, observations, chunk, room)[1]
        for index, row in enumerate(chunk):
            count, best, total = list_nonzero(masks[row], legal), np.float32(-np.inf), 0.0
            for place in range(count):
                odds[place] = head_output(heads, legal[place], features[index])
                best = max(best, odds[place])
            for place in range(count):
                odds[place] = math.exp(max(odds[place] - best, np.float32(LOG_FLOOR)))
                total += odds[place]
            if len(weights):
                for place in range(count):
                    weights[row, legal[place]] = odds[place]
            place, left = 0, uniforms[first + index] * total
            while place < count - 1 and left >= odds[place]:
                left -= odds[place]
                place += 1
            actions[first + index] = legal[place] if count else 0
            values[first + index] = head_output(heads, masks.shape[1], features[index])


@functools.cache
def _playing_kernel() -> Any:
    signature = (
        "void(i8[::1], f4[::1], f4[:,::1], Tuple((f4[:,::1], i2[:,::1], f4[::1])), i1[:,::1], i8[::1],"
        " f8[::1], f4[:,::1], u4[::1], f4[::1], i8[::1], f4[::1], f4[:,::1])"
    )
    return compile_kernel(_play, signature, "play")
