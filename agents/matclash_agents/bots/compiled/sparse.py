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
from matclash_env.jit.intrinsics import dirty_scratch, scratch, splat, vector_at

LANES = 64
_BYTE = 8
_PLACES_OF_BITS = np.array(
    [sorted(range(_BYTE), key=lambda place: not bits >> place & 1) for bits in range(2**_BYTE)], np.uint32
)
# From this many inputs on, LANES columns of a matrix are far too many for a core's first cache.
_WIDE = 320
# Of this many inputs, those in use do fit.
_SLICE = 128
CHUNK = 64
"""The signals of this many rows stay in a core's own cache."""
_LISTED = CHUNK * _SLICE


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


def _store_places(_typing: Any, target: Any, place: Any, first: Any, picks: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        order = builder.load(vector_at(context, builder, picks, arguments[3], _BYTE), align=4)
        places = builder.add(order, splat(builder, arguments[2], order.type))
        builder.store(places, vector_at(context, builder, target, arguments[0], _BYTE, arguments[1]), align=4)

    return types.void(target, types.intp, types.intp, picks), generate


add_scaled: Any = intrinsic(_add_scaled)
"""`(target, place, source, start, factor)`: add LANES floats, times `factor`. Offsets are flat."""
dot: Any = intrinsic(_dot)
"""`(left, place, right, start)`: the inner product of LANES floats of each."""
nonzero_bits: Any = intrinsic(prefer_literal=True)(_nonzero_bits)
"""`(array, start, LENGTH)`: one bit for each of up to LANES items that is not 0."""
store_places: Any = intrinsic(_store_places)
"""`(target, place, first, picks)`: store `first + picks`, for 8 `picks`."""


def places_for(length: int) -> Array:
    """Room for `list_nonzero` to list a row of this length."""
    return np.zeros(length + 1, np.uint32)


@rule
def _list_group(items: Array, first: int, places: Array, count: int) -> int:
    bits = nonzero_bits(items, first, _BYTE)
    store_places(places, count, first, _PLACES_OF_BITS[bits])
    return count + bit_count(bits)


@rule
def list_nonzero(row: Array, places: Array) -> int:
    """Returns how many. It has no branch on an item, which the processor could not foresee."""
    count, whole = 0, len(row) - len(row) % _BYTE
    for first in range(0, whole, _BYTE):
        count = _list_group(row, first, places, count)
    for place in range(whole, len(row)):
        places[np.uint64(count)] = place
        count += row[np.uint64(place)] != 0
    return count


@rule
def multiply(signal: Array, blocks: Array, floor: float, out: Array) -> None:
    """`out = max(signal @ matrix + bias, floor)`, for up to CHUNK rows.

    `blocks` is flat. It holds LANES columns of the matrix, then their biases, then the next columns, so
    that the part in use fits a core's first cache.
    """
    rows, width = signal.shape
    if width >= _WIDE:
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
    """A slice of the inputs at a time, so that all the rows use its weights while they are in the cache."""
    (rows, width), outputs = signal.shape, out.shape[1]
    places, factors = dirty_scratch(_LISTED, np.uint32), dirty_scratch(_LISTED, np.float32)
    ends = dirty_scratch(CHUNK, np.uint64)
    for left in range(0, width, _SLICE):
        right = min(left + _SLICE, width)
        _list_slice(signal, left, right, places, factors, ends)
        least = np.float32(floor if right == width else -np.inf)
        for block in range(0, outputs, LANES):
            start, entry = block * (width + 1), np.uint64(0)
            for row in range(rows):
                total = scratch(LANES, np.float32)
                if left:
                    add_scaled(total, 0, out, row * outputs + block, 1)
                else:
                    add_scaled(total, 0, blocks, start + width * LANES, 1)
                while entry < ends[row]:
                    column = np.int64(places[entry]) - row * width
                    add_scaled(total, 0, blocks, start + column * LANES, factors[entry])
                    entry += np.uint64(1)
                for lane in range(LANES):
                    out[row, np.uint64(block + lane)] = max(total[lane], least)


@rule
def _list_slice(signal: Array, left: int, right: int, places: Array, factors: Array, ends: Array) -> None:
    """The flat place and the value of each entry in use between two columns, and where each row's end."""
    (rows, width), count = signal.shape, 0
    for row in range(rows):
        for first in range(row * width + left, row * width + right, LANES):
            for group in range(LANES // _BYTE):
                count = _list_group(signal, first + group * _BYTE, places, count)
        ends[row] = count
    entries = signal.reshape(-1)
    for entry in range(count):
        factors[entry] = entries[places[entry]]
