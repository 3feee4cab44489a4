"""A policy's layers in flat arrays, and the compiled pass through them.

A *room* holds one chunk's signals: its line `depth` is the input of that layer of the trunk, or of the heads.
The arrays are aligned, so that no vector straddles two lines of the cache.
"""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from matclash_agents.bots.compiled.sparse import EVERY_ROW, LANES, dot, multiply, padded
from matclash_env.core.state import LINE, Array, aligned
from matclash_env.jit.compiling import rule
from matclash_env.jit.intrinsics import prefetch

_ROWS_AHEAD = 6

Observations = tuple[Array, Array, Array]
"""Rows of float32, rows of int16 (one of the two is empty), and each column's scale."""


class Packed:
    """A copy of a network whose heads have no hidden layers, as the kernels take it.

    `blocks` holds the trunk, as `multiply` takes it. `heads` has a row for each action and a last one for the
    value, each with its bias in the column after the weights. So a pass works out the legal logits alone.
    """

    def __init__(self, layers: Sequence[tuple[Array, Array]]) -> None:
        """All zeros, in the shape of `layers`: the trunk's, and then the two heads."""
        self.widths = np.array([padded(weight.shape[1]) for weight, _ in layers[:-1]])
        self.blocks, self._matrices = blank_blocks(list(itertools.pairwise(self.widths.tolist())))
        self.heads = aligned((len(layers[-2][1]) + 1, int(self.widths[-1]) + LINE // 4), np.float32)
        self.heads.fill(0)

    def read(self, layers: Sequence[tuple[Array, Array]]) -> None:
        for own, theirs in self._pieces(layers):
            own[...] = theirs

    def write(self, layers: Sequence[tuple[Array, Array]]) -> None:
        for own, theirs in self._pieces(layers):
            theirs[...] = own

    def rooms(self, count: int, rows: int) -> Array:
        return aligned((count, len(self.widths), rows * int(self.widths.max())), np.float32)

    def _pieces(self, layers: Sequence[tuple[Array, Array]]) -> Iterator[tuple[Array, Array]]:
        for blocks, (weight, bias) in zip(self._matrices, layers[:-2], strict=True):
            for block, first in zip(blocks, range(0, len(bias), LANES), strict=True):
                units = slice(first, first + LANES)
                yield block[: weight.shape[1], : len(bias) - first], weight[units].T
                yield block[-1, : len(bias) - first], bias[units]
        for rows, (weight, bias) in zip((self.heads[:-1], self.heads[-1:]), layers[-2:], strict=True):
            yield rows[:, : weight.shape[1]], weight
            yield rows[:, self.widths[-1]], bias


def blank_blocks(shapes: Sequence[tuple[int, int]]) -> tuple[Array, list[Array]]:
    """Zeros for matrices of these padded inputs and outputs: one flat array, and each one's blocks."""
    sizes = [(inputs + 1) * outputs for inputs, outputs in shapes]
    flat = aligned((sum(sizes),), np.float32)
    flat.fill(0)
    parts = zip(shapes, sizes, itertools.accumulate(sizes), strict=True)
    return flat, [flat[end - size : end].reshape(-1, inputs + 1, LANES) for (inputs, _), size, end in parts]


@rule
def around(room: Array, widths: Array, first: int, last: int, rows: int) -> tuple[Array, Array]:
    """The input and the output of the trunk's layers from `first` up to `last`."""
    inputs, outputs = widths[first], widths[last]
    return room[first][: rows * inputs].reshape(rows, inputs), room[last][: rows * outputs].reshape(
        rows, outputs
    )


@rule
def gather(observations: Observations, rows: Array, signal: Array) -> None:
    """Write these rows as the trunk's input, which only a backward pass or a head with no trunk needs."""
    floats, wholes, scale = observations
    if len(floats):
        _gather(floats, scale, rows, signal)
    else:
        _gather(wholes, scale, rows, signal)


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
def forward(
    widths: Array, blocks: Array, observations: Observations, rows: Array, room: Array
) -> tuple[Array, Array]:
    """Fill the room's later lines from these rows, and return its first and its last."""
    (floats, wholes, scale), start = observations, 0
    for depth in range(len(widths) - 1):
        signal, out = around(room, widths, depth, depth + 1, len(rows))
        if depth:
            multiply(signal, None, EVERY_ROW, blocks[start:], 0, out)
        elif len(floats):
            multiply(floats, scale, rows, blocks, 0, out)
        else:
            multiply(wholes, scale, rows, blocks, 0, out)
        start += (widths[depth] + 1) * widths[depth + 1]
    ends = around(room, widths, 0, len(widths) - 1, len(rows))
    if len(widths) == 1:
        gather(observations, rows, ends[0])
    return ends


@rule
def head_output(heads: Array, row: int, features: Array) -> np.float32:
    """An action's logit or, for the last row, the value."""
    weights = heads[np.uint64(row)]
    total: np.float32 = weights[len(features)]
    for first in range(0, len(features), LANES):
        total += dot(weights, first, features, first)
    return total
