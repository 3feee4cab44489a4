"""Matrix products that skip zeros: seven in ten entries of an observation or a ReLU layer are 0.

They are for compiled code alone, and every row is padded with zeros to whole blocks of LANES.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from matclash_env.core.state import Array
from matclash_env.jit.compiling import rule
from matclash_env.jit.intrinsics import scratch, vector_at

LANES = 64


def padded(width: int) -> int:
    return width + -width % LANES


def _add_scaled(_typing: Any, target: Any, place: Any, source: Any, start: Any, factor: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        to = vector_at(context, builder, target, arguments[0], LANES, arguments[1])
        row = builder.load(vector_at(context, builder, source, arguments[2], LANES, arguments[3]), align=4)
        one = builder.insert_element(ir.Constant(row.type, None), arguments[4], ir.IntType(32)(0))
        every = builder.shuffle_vector(one, one, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))
        scaled = builder.fmul(row, every, flags=["contract"])
        builder.store(builder.fadd(builder.load(to, align=4), scaled, flags=["contract"]), to, align=4)

    return types.void(target, types.intp, source, types.intp, types.float32), generate


def _nonzero_bits(_typing: Any, array: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        row = builder.load(vector_at(context, builder, array, arguments[0], LANES, arguments[1]), align=4)
        flags = builder.fcmp_unordered("!=", row, ir.Constant(row.type, None))
        return builder.bitcast(flags, ir.IntType(LANES))

    return types.uint64(array, types.intp), generate


add_scaled: Any = intrinsic(_add_scaled)
"""`(target, place, source, start, factor)`: add LANES floats, times `factor`. Offsets are flat."""
nonzero_bits: Any = intrinsic(_nonzero_bits)
"""`(array, start)`: one bit for each of LANES floats that is not 0."""


@rule
def multiply(signal: Array, blocks: Array, floor: float, out: Array) -> None:
    """`out = max(signal @ matrix + bias, floor)`.

    `blocks` is flat. It holds LANES columns of the matrix, then their biases, then the next columns, so
    that the part in use fits a core's first cache.
    """
    rows, width = signal.shape
    for block in range(0, out.shape[1], LANES):
        start = block * (width + 1)
        for row in range(rows):
            total = scratch(LANES, np.float32)  # It stays in registers.
            add_scaled(total, 0, blocks, start + width * LANES, 1)
            for first in range(0, width, LANES):
                bits = nonzero_bits(signal, row * width + first)
                while bits:
                    column = np.uint64(first) + trailing_zeros(bits)
                    add_scaled(total, 0, blocks, start + np.int64(column) * LANES, signal[row, column])
                    bits &= bits - np.uint64(1)
            for lane in range(LANES):
                out[row, np.uint64(block + lane)] = max(total[lane], np.float32(floor))
