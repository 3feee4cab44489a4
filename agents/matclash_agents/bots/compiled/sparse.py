"""Matrix products that skip zeros: seven in ten entries of an observation or a ReLU layer are 0.

They are for compiled code alone, and every row is padded with zeros to whole blocks of LANES.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from matclash_env.core.state import Array
from matclash_env.jit.bits import bit_count
from matclash_env.jit.compiling import rule
from matclash_env.jit.intrinsics import dirty_scratch, scratch, vector_at

LANES = 64
_BYTE = 8
_PLACES_OF_BITS = np.array(
    [sorted(range(_BYTE), key=lambda place: not bits >> place & 1) for bits in range(2**_BYTE)], np.uint32
)
# From this many inputs on, LANES columns of a matrix are far too many for a core's first cache.
_WIDE = 320
_LISTED_AT_ONCE = 2048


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


def _dot(_typing: Any, left: Any, place: Any, right: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        one = builder.load(vector_at(context, builder, left, arguments[0], LANES, arguments[1]), align=4)
        other = builder.load(vector_at(context, builder, right, arguments[2], LANES, arguments[3]), align=4)
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), one.type])
        add_up = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.fadd.v{LANES}f32")
        products = builder.fmul(one, other, flags=["contract"])
        return builder.call(add_up, [ir.FloatType()(-0.0), products], fastmath=["reassoc", "contract"])

    return types.float32(left, types.intp, right, types.intp), generate


def _nonzero_bits(_typing: Any, array: Any, start: Any, length: Any) -> Any:
    if not isinstance(length, types.IntegerLiteral):
        return None
    count = length.literal_value

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        row = builder.load(vector_at(context, builder, array, arguments[0], count, arguments[1]), align=1)
        differs = builder.fcmp_unordered if isinstance(array.dtype, types.Float) else builder.icmp_unsigned
        flags = differs("!=", row, ir.Constant(row.type, None))
        return builder.zext(builder.bitcast(flags, ir.IntType(count)), ir.IntType(LANES))

    return types.uint64(array, types.intp, length), generate


add_scaled: Any = intrinsic(_add_scaled)
"""`(target, place, source, start, factor)`: add LANES floats, times `factor`. Offsets are flat."""
dot: Any = intrinsic(_dot)
"""`(left, place, right, start)`: the inner product of LANES floats of each."""
nonzero_bits: Any = intrinsic(prefer_literal=True)(_nonzero_bits)
"""`(array, start, LENGTH)`: one bit for each of up to LANES items that is not 0."""


def places_for(length: int) -> Array:
    """Room for `list_nonzero` to list a row of this length."""
    return np.zeros(length + 1, np.uint32)


@rule
def list_nonzero(row: Array, places: Array) -> int:
    """Returns how many. It has no branch on an item, which the processor could not foresee."""
    count, whole = 0, len(row) - len(row) % _BYTE
    for first in range(0, whole, _BYTE):
        bits = nonzero_bits(row, first, _BYTE)
        for index in range(_BYTE):
            places[np.uint64(count) + np.uint64(index)] = first + _PLACES_OF_BITS[bits, index]
        count += bit_count(bits)
    for place in range(whole, len(row)):
        places[np.uint64(count)] = place
        count += row[np.uint64(place)] != 0
    return count


@rule
def multiply(signal: Array, blocks: Array, floor: float, out: Array) -> None:
    """`out = max(signal @ matrix + bias, floor)`.

    `blocks` is flat. It holds LANES columns of the matrix, then their biases, then the next columns, so
    that the part in use fits a core's first cache.
    """
    rows, width = signal.shape
    if _WIDE <= width <= _LISTED_AT_ONCE:
        _multiply_wide(signal, blocks, floor, out)
        return
    for block in range(0, out.shape[1], LANES):
        start = block * (width + 1)
        for row in range(rows):
            total = scratch(LANES, np.float32)  # It stays in registers.
            add_scaled(total, 0, blocks, start + width * LANES, 1)
            for first in range(0, width, LANES):
                bits = nonzero_bits(signal, row * width + first, LANES)
                while bits:
                    column = np.uint64(first) + trailing_zeros(bits)
                    add_scaled(total, 0, blocks, start + np.int64(column) * LANES, signal[row, column])
                    bits &= bits - np.uint64(1)
            for lane in range(LANES):
                out[row, np.uint64(block + lane)] = max(total[lane], np.float32(floor))


@rule
def _multiply_wide(signal: Array, blocks: Array, floor: float, out: Array) -> None:
    """Row by row, so that one list of the entries in use serves every block."""
    rows, width = signal.shape
    columns = dirty_scratch(_LISTED_AT_ONCE, np.uint32)
    for row in range(rows):
        entries = signal[row]
        count = list_nonzero(entries, columns)
        for block in range(0, out.shape[1], LANES):
            start, total = block * (width + 1), scratch(LANES, np.float32)
            add_scaled(total, 0, blocks, start + width * LANES, 1)
            for place in range(count):
                column = columns[place]
                add_scaled(total, 0, blocks, start + np.int64(column) * LANES, entries[column])
            for lane in range(LANES):
                out[row, np.uint64(block + lane)] = max(total[lane], np.float32(floor))
