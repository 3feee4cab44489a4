"""A policy's layers in flat arrays, and the compiled pass through them.

A *room* holds one chunk's signals: its line `depth` is that layer's input, or the last one's output.
The arrays are aligned, so that no vector straddles two lines of the cache.
"""

from functools import cached_property

import numpy as np

from matclash_agents.bots.compiled.sparse import LANES, multiply, padded
from matclash_env.core.state import LINE, Array, aligned
from matclash_env.jit.compiling import rule
from matclash_env.jit.intrinsics import prefetch

# The signals of this many rows stay in a core's own cache.
CHUNK = 256
_ROWS_AHEAD = 6

Observations = tuple[Array, Array, Array]
"""Rows of float32, rows of int16 (one of the two is empty), and each column's scale."""


class Packing:
    """Where the kernels keep each number of a network whose heads have no hidden layers.

    Both heads make one last layer, with the value last. Each index here points into a vector of a zero,
    for padding, and then all the numbers of `layers`.
    """

    def __init__(self, layers: list[tuple[Array, Array]]) -> None:
        arrays = [array for layer in layers for array in layer]
        ends = 1 + np.cumsum([array.size for array in arrays])
        places = [np.arange(end - a.size, end).reshape(a.shape) for a, end in zip(arrays, ends, strict=True)]
        weights = [*places[:-4:2], np.vstack(places[-4::2])]
        biases = [*places[1:-4:2], np.hstack(places[-3::2])]
        self._places, self._weights, self._count = places, weights, ends[-1]
        self._matrices = [_padded(weight.T, bias) for weight, bias in zip(weights, biases, strict=True)]
        self.widths = np.array([len(self._matrices[0]) - 1, *(each.shape[1] for each in self._matrices)])
        self.forwards = _in_blocks(self._matrices)

    @cached_property
    def backwards(self) -> Array:
        return _in_blocks([_padded(weight, np.zeros(0)) for weight in self._weights[:0:-1]])

    @cached_property
    def gradients(self) -> list[Array]:
        """For each array of `layers`, where the backward pass adds up its gradient."""
        in_totals = np.concatenate([matrix.ravel() for matrix in self._matrices]).argsort()[1 - self._count :]
        return [in_totals[place - 1] for place in self._places]

    def rooms(self, count: int) -> Array:
        return aligned((count, len(self.widths), CHUNK * int(self.widths.max())), np.float32)


def numbers_of(layers: list[tuple[Array, Array]]) -> Array:
    """The vector that a `Packing` points into."""
    return np.concatenate([np.zeros(1, np.float32), *(array.ravel() for layer in layers for array in layer)])


def _padded(matrix: Array, bias: Array) -> Array:
    """A row for each input, and a last one for the bias."""
    whole = np.zeros((padded(len(matrix)) + 1, padded(matrix.shape[1])), np.intp)
    whole[: len(matrix), : matrix.shape[1]], whole[-1, : len(bias)] = matrix, bias
    return whole


def _in_blocks(matrices: list[Array]) -> Array:
    """As `multiply` takes them."""
    blocks = [matrix.reshape(len(matrix), -1, LANES).swapaxes(0, 1).ravel() for matrix in matrices]
    return np.concatenate([np.zeros(0, np.intp), *blocks])


@rule
def around(room: Array, widths: Array, depth: int, rows: int) -> tuple[Array, Array]:
    """One layer's input and output."""
    inputs, outputs = widths[depth], widths[depth + 1]
    return (
        room[depth][: rows * inputs].reshape(rows, inputs),
        room[depth + 1][: rows * outputs].reshape(rows, outputs),
    )


@rule
def _gather(observations: Array, scale: Array, rows: Array, signal: Array) -> None:
    row_bytes = observations.strides[0]
    for index in range(len(rows)):
        coming = rows[min(index + _ROWS_AHEAD, len(rows) - 1)]  # A minibatch is scattered over memory.
        for offset in range(0, row_bytes + LINE, LINE):
            prefetch(observations, coming * row_bytes + offset)
        source, target = observations[rows[index]], signal[index]
        for column in range(len(source)):
            target[column] = np.float32(source[column]) * scale[column]
        target[len(source) :] = 0


@rule
def forward(widths: Array, forwards: Array, observations: Observations, rows: Array, room: Array) -> None:
    """Fill the room from up to CHUNK rows."""
    (floats, wholes, scale), first = observations, around(room, widths, 0, len(rows))[0]
    if len(floats):
        _gather(floats, scale, rows, first)
    else:
        _gather(wholes, scale, rows, first)
    start, last = 0, len(widths) - 2
    for depth in range(last + 1):
        signal, out = around(room, widths, depth, len(rows))
        multiply(signal, forwards[start:], 0 if depth < last else -np.inf, out)
        start += (widths[depth] + 1) * widths[depth + 1]
