"""The compiled backward pass, which skips zeros as the forward one does."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from matclash_agents.bots.compiled.layers import around
from matclash_agents.bots.compiled.sparse import EVERY_ROW, LANES, add_scaled, multiply, nonzero_bits
from matclash_env.core.state import Array
from matclash_env.jit.compiling import rule
from matclash_env.jit.intrinsics import scratch


@rule
def _transpose_bits(square: Array) -> None:
    """Swap the two far quarters of 64 words of 64 bits, then those of each quarter, and so on."""
    side, low_halves = LANES // 2, np.uint64(2**32 - 1)
    while side:
        shift = np.uint64(side)
        for corner in range(0, LANES, 2 * side):
            for upper in range(np.uint64(corner), np.uint64(corner + side)):
                differing = ((square[upper] >> shift) ^ square[upper + shift]) & low_halves
                square[upper] ^= differing << shift
                square[upper + shift] ^= differing
        side //= 2
        low_halves ^= low_halves << np.uint64(side)


@rule
def _add_products(signal: Array, gradient: Array, blocks: Array) -> None:
    """`blocks += signal.T @ gradient`, and each column's sum for its bias, as `multiply` lays them out."""
    (rows, width), outputs = signal.shape, gradient.shape[1]
    for top in range(0, rows, LANES):
        for first in range(0, width, LANES):
            rows_in_use = scratch(LANES, np.uint64)
            for row in range(top, min(top + LANES, rows)):
                rows_in_use[row - top] = nonzero_bits(signal, row * width + first, LANES)
            _transpose_bits(rows_in_use)
            for block in range(0, outputs, LANES):
                for column in range(np.uint64(first), np.uint64(first + LANES)):
                    bits, part = rows_in_use[column % np.uint64(LANES)], scratch(LANES, np.float32)
                    if not bits:
                        continue
                    while bits:
                        used = np.uint64(top) + trailing_zeros(bits)
                        add_scaled(part, 0, gradient, np.int64(used) * outputs + block, signal[used, column])
                        bits &= bits - np.uint64(1)
                    add_scaled(blocks, block * (width + 1) + np.int64(column) * LANES, part, 0, 1)
    for row in range(rows):
        for block in range(0, outputs, LANES):
            add_scaled(blocks, block * (width + 1) + width * LANES, gradient, row * outputs + block, 1)


@rule
def through_head(
    heads: Array, row: int, gradient: float, features: Array, by_features: Array, totals: Array
) -> None:
    """Pass back the gradient by one output of the heads."""
    weights, total = heads[np.uint64(row)], totals[np.uint64(row)]
    total[len(features)] += gradient
    for first in range(0, len(features), LANES):
        add_scaled(total, first, features, first, gradient)
        add_scaled(by_features, first, weights, first, gradient)


@rule
def through_trunk(
    widths: Array, backwards: Array, rows: int, room: Array, gradients: Array, totals: Array
) -> None:
    """`gradients` is a second room, whose last line holds the gradient by the trunk's output."""
    start, end = 0, len(totals)
    for depth in range(len(widths) - 2, -1, -1):
        signal, out = around(room, widths, depth, depth + 1, rows)
        earlier, gradient = around(gradients, widths, depth, depth + 1, rows)
        inputs, outputs = widths[depth], widths[depth + 1]
        for row in range(rows):
            for unit in range(outputs):
                gradient[row, unit] *= np.float32(out[row, unit] > 0)
        end -= (inputs + 1) * outputs
        _add_products(signal, gradient, totals[end:])
        if depth > 0:
            multiply(gradient, None, EVERY_ROW, backwards[start:], -np.inf, earlier)
            start += (outputs + 1) * inputs
