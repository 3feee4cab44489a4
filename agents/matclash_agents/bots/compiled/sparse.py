"""Matrix products that skip zeros: seven in ten entries of an observation or a ReLU layer are 0.

They are for compiled code alone. A matrix is padded with zeros to whole blocks of LANES.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from matclash_env.core.state import LINE, Array
from matclash_env.jit.bits import bit_count
from matclash_env.jit.compiling import rule
from matclash_env.jit.intrinsics import dirty_scratch, prefetch, scratch, splat, vector_at

LANES = 64
_BYTE = 8
_PLACES_OF_BITS = np.array(
    [sorted(range(_BYTE), key=lambda place: not bits >> place & 1) for bits in range(2**_BYTE)], np.uint32
)
# Of this many inputs, the weights of those in use about fit a core's first cache.
_SLICE = 192
CHUNK = 64
"""The signals of this many rows stay in a core's own cache."""
EVERY_ROW = np.arange(CHUNK)
_LISTED = CHUNK * _SLICE
_ROWS_AHEAD = 4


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


def _store_factors(
    _typing: Any, target: Any, place: Any, source: Any, scale: Any, first: Any, picks: Any
) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        floats = ir.VectorType(ir.FloatType(), _BYTE)
        items = builder.load(vector_at(context, builder, source, arguments[2], _BYTE, arguments[4]), align=1)
        if not isinstance(source.dtype, types.Float):
            items = builder.sitofp(items, floats)
        if scale != types.none:
            scales = vector_at(context, builder, scale, arguments[3], _BYTE, arguments[4])
            items = builder.fmul(items, builder.load(scales, align=4))
        order = builder.load(vector_at(context, builder, picks, arguments[5], _BYTE), align=4)
        picked = ir.Constant(floats, None)
        for lane in map(ir.IntType(32), range(_BYTE)):  # LLVM makes one permutation of these.
            item = builder.extract_element(items, builder.extract_element(order, lane))
            picked = builder.insert_element(picked, item, lane)
        builder.store(picked, vector_at(context, builder, target, arguments[0], _BYTE, arguments[1]), align=4)

    return types.void(target, types.intp, source, scale, types.intp, picks), generate


add_scaled: Any = intrinsic(_add_scaled)
"""`(target, place, source, start, factor)`: add LANES floats, times `factor`. Offsets are flat."""
dot: Any = intrinsic(_dot)
"""`(left, place, right, start)`: the inner product of LANES floats of each."""
nonzero_bits: Any = intrinsic(prefer_literal=True)(_nonzero_bits)
"""`(array, start, LENGTH)`: one bit for each of up to LANES items that is not 0."""
store_places: Any = intrinsic(_store_places)
"""`(target, place, first, picks)`: store `first + picks`, for 8 `picks`."""
store_factors: Any = intrinsic(_store_factors)
"""`(target, place, source, scale, first, picks)`: store `(source * scale)[first + picks]`, likewise."""


def places_for(length: int) -> Array:
    """Room for `list_nonzero` to list a row of this length."""
    return np.zeros(length + 1, np.uint32)


@rule
def list_nonzero(row: Array, places: Array) -> int:
    """Returns how many. It has no branch on an item, which the processor could not foresee."""
    count, whole = 0, len(row) - len(row) % _BYTE
    for first in range(0, whole, _BYTE):
        bits = nonzero_bits(row, first, _BYTE)
        store_places(places, count, first, _PLACES_OF_BITS[bits])
        count += bit_count(bits)
    for place in range(whole, len(row)):
        places[np.uint64(count)] = place
        count += row[np.uint64(place)] != 0
    return count


@rule
def multiply(
    signal: Array, scale: Array | None, rows: Array, blocks: Array, floor: float, out: Array
) -> None:
    """`out = max(signal[rows] * scale @ matrix + bias, floor)`, for as many rows as `out` has: up to CHUNK.

    `blocks` is flat. It holds LANES columns of the matrix, then their biases, then the next columns. All the
    rows use one slice of a block while it is in the cache.
    """
    inputs, outputs = signal.shape[1], out.shape[1]
    width = inputs + -inputs % LANES
    places, factors = dirty_scratch(_LISTED, np.uint32), dirty_scratch(_LISTED, np.float32)
    ends = dirty_scratch(CHUNK, np.uint64)
    for left in range(0, inputs, _SLICE):
        right, count = min(left + _SLICE, inputs), 0
        for index in range(len(out)):
            if scale is not None:  # Observations are too many to be in the cache.
                coming = rows[min(index + _ROWS_AHEAD, len(out) - 1)] * signal.strides[0]
                for offset in range(left * signal.itemsize, right * signal.itemsize + LINE, LINE):
                    prefetch(signal, coming + offset)
            count = _list_slice(signal[rows[index]], scale, left, right, places, factors, count)
            ends[index] = count
        least = np.float32(floor if right == inputs else -np.inf)
        for block in range(0, outputs, LANES):
            start, entry = block * (width + 1), np.uint64(0)
            for index in range(len(out)):
                total = scratch(LANES, np.float32)  # It stays in registers.
                if left:
                    add_scaled(total, 0, out, index * outputs + block, 1)
                else:
                    add_scaled(total, 0, blocks, start + width * LANES, 1)
                while entry < ends[index]:
                    add_scaled(total, 0, blocks, start + np.int64(places[entry]) * LANES, factors[entry])
                    entry += np.uint64(1)
                for lane in range(LANES):
                    out[index, np.uint64(block + lane)] = max(total[lane], least)


@rule
def _list_slice(
    row: Array, scale: Array | None, left: int, right: int, places: Array, factors: Array, count: int
) -> int:
    """To `count` places and values, add those of the entries in use between two columns."""
    whole = right - right % _BYTE
    for first in range(left, whole, _BYTE):
        bits = nonzero_bits(row, first, _BYTE)
        picks = _PLACES_OF_BITS[bits]  # Looked up once, or LLVM would pick the factors one by one.
        store_places(places, count, first, picks)
        store_factors(factors, count, row, scale, first, picks)
        count += bit_count(bits)
    for place in range(np.uint64(whole), np.uint64(right)):
        places[np.uint64(count)] = place
        factors[np.uint64(count)] = row[place] if scale is None else np.float32(row[place]) * scale[place]
        count += row[place] != 0
    return count
