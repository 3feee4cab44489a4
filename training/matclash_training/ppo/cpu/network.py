"""A policy's layers in flat arrays, and the compiled passes through them.

A *room* holds one chunk's signals: its line `depth` is that layer's input, or the last one's output.
The arrays are aligned, so that no vector straddles two lines of the cache.
"""

import itertools

import numpy as np

from matclash_agents.bots.network import Layer
from matclash_env.core.state import LINE, Array, aligned
from matclash_env.jit.compiling import rule
from matclash_env.jit.intrinsics import prefetch
from matclash_training.ppo.cpu.sparse import LANES, add_products, add_scaled, multiply, padded

# The signals of this many rows stay in a core's own cache.
CHUNK = 256
_ROWS_AHEAD = 6


class PackedNetwork:
    """A copy of the layers, with a ReLU after all but the last."""

    def __init__(self, layers: list[Layer]) -> None:
        self._shapes = [weight.shape for weight, _ in layers]
        self.widths = np.array([padded(self._shapes[0][1]), *(padded(len(bias)) for _, bias in layers)])
        self.forwards = _packed([(weight.T, bias) for weight, bias in layers])
        self.backwards = _packed([(weight, np.zeros(weight.shape[1])) for weight, _ in layers[:0:-1]])

    def rooms(self, count: int) -> Array:
        return aligned((count, len(self.widths), CHUNK * int(self.widths.max())), np.float32)

    def blank_totals(self) -> Array:
        """For `backward` to add to: for each layer, a row for each input, and one for the bias."""
        totals = aligned(self.forwards.shape, np.float32)
        totals.fill(0)
        return totals

    def as_layers(self, totals: Array) -> list[Layer]:
        layers, start = [], 0
        for (outputs, inputs), (height, width) in zip(
            self._shapes, itertools.pairwise(self.widths), strict=True
        ):
            total = totals[start : start + (height + 1) * width].reshape(-1, width)
            layers.append((total[:inputs, :outputs].T.copy(), total[-1, :outputs]))
            start += total.size
        return layers


def _packed(layers: list[Layer]) -> Array:
    """One matrix and its bias after another, as `multiply` takes them."""
    sizes = [(padded(len(matrix)) + 1) * padded(len(bias)) for matrix, bias in layers]
    flat, start = aligned((sum(sizes),), np.float32), 0
    flat.fill(0)
    for (matrix, bias), size in zip(layers, sizes, strict=True):
        blocks = flat[start : start + size].reshape(padded(len(bias)) // LANES, -1, LANES)
        for block, first in zip(blocks, range(0, len(bias), LANES), strict=True):
            columns = matrix[:, first : first + LANES]
            block[: len(matrix), : columns.shape[1]] = columns
            block[-1, : columns.shape[1]] = bias[first : first + LANES]
        start += size
    return flat


@rule
def around(room: Array, widths: Array, depth: int, rows: int) -> tuple[Array, Array]:
    """One layer's input and output."""
    inputs, outputs = widths[depth], widths[depth + 1]
    return (
        room[depth][: rows * inputs].reshape(rows, inputs),
        room[depth + 1][: rows * outputs].reshape(rows, outputs),
    )


@rule
def _gather(observations: Array, rows: Array, signal: Array) -> None:
    row_bytes = observations.strides[0]
    for index in range(len(rows)):
        coming = rows[min(index + _ROWS_AHEAD, len(rows) - 1)]  # A minibatch is scattered over memory.
        for offset in range(0, row_bytes + LINE, LINE):
            prefetch(observations, coming * row_bytes + offset)
        source, target = observations[rows[index]], signal[index]
        for column in range(len(source)):
            target[column] = source[column]
        target[len(source) :] = 0


@rule
def forward(widths: Array, forwards: Array, observations: Array, rows: Array, room: Array) -> None:
    """Fill the room from up to CHUNK rows."""
    _gather(observations, rows, around(room, widths, 0, len(rows))[0])
    start, last = 0, len(widths) - 2
    for depth in range(last + 1):
        signal, out = around(room, widths, depth, len(rows))
        multiply(signal, forwards[start:], 0 if depth < last else -np.inf, out)
        start += (widths[depth] + 1) * widths[depth + 1]


@rule
def backward(
    widths: Array, backwards: Array, rows: int, room: Array, gradients: Array, totals: Array
) -> None:
    """`gradients` is a second room, whose last line holds the gradient by the output."""
    start, end = 0, len(totals)
    for depth in range(len(widths) - 2, -1, -1):
        signal = around(room, widths, depth, rows)[0]
        earlier, gradient = around(gradients, widths, depth, rows)
        inputs, outputs = widths[depth], widths[depth + 1]
        for row in range(rows):
            for block in range(0, outputs, LANES):
                add_scaled(totals, end - outputs + block, gradient, row * outputs + block, 1)
        end -= (inputs + 1) * outputs
        add_products(signal, gradient, totals[end:])
        if depth > 0:
            multiply(gradient, backwards[start:], -np.inf, earlier)
            start += (outputs + 1) * inputs
            for row in range(rows):
                for unit in range(inputs):
                    earlier[row, unit] *= np.float32(signal[row, unit] > 0)
