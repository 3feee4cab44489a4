"""Vector instructions for cards that are held as lists, or as sets of bits. For compiled code alone."""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from matclash_env.jit.intrinsics import BLOCK, vector_at

WORD = 64
_LANES = 32


def _splat(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(ir.Constant(vector, None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(
        first, first, ir.Constant(ir.VectorType(ir.IntType(32), vector.count), None)
    )


def _store_sum(
    builder: Any, term: Callable[[Any], Any], items: Any, count: Any, least: int, entries: Any
) -> None:
    """Add up `term(item)`, a vector of int8, over `count` items or `least`, which are unrolled."""
    total = cgutils.alloca_once_value(
        builder, ir.Constant(ir.VectorType(ir.IntType(8), entries.type.pointee.count), None)
    )

    def add(index: Any) -> None:
        builder.store(
            builder.add(builder.load(total), term(builder.load(builder.gep(items, [index])))), total
        )

    for index in range(least):
        add(cgutils.intp_t(index))
    with cgutils.for_range(builder, count, cgutils.intp_t(least)) as loop:
        add(loop.index)
    builder.store(builder.sext(builder.load(total), entries.type.pointee), entries, align=2)


def _sum_rows(_typing: Any, target: Any, place: Any, table: Any, rows: Any, count: Any, least: Any) -> Any:
    if not isinstance(least, types.IntegerLiteral):
        return None

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        def row(number: Any) -> Any:
            start = builder.mul(builder.zext(number, cgutils.intp_t), cgutils.intp_t(BLOCK))
            return builder.load(vector_at(context, builder, table, arguments[2], BLOCK, start), align=1)

        numbers = context.make_array(rows)(context, builder, arguments[3]).data
        entries = vector_at(context, builder, target, arguments[0], BLOCK, arguments[1])
        _store_sum(builder, row, numbers, arguments[4], least.literal_value, entries)

    return types.void(target, types.intp, table, rows, types.intp, least), generate


sum_rows: Any = intrinsic(prefer_literal=True)(_sum_rows)
"""`(target, place, table, rows, count, LEAST)`: add up rows of an int8 table that is BLOCK wide.

`rows` lists them as uint8. The first `count` are used, or LEAST if that is more."""


def _count_items(_typing: Any, target: Any, first: Any, items: Any, count: Any, least: Any) -> Any:
    if not isinstance(least, types.IntegerLiteral):
        return None

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(ir.IntType(8), WORD)
        offset = _splat(builder, builder.trunc(arguments[1], vector.element), vector)
        values = builder.add(ir.Constant(vector, list(range(WORD))), offset)

        def one_hot(item: Any) -> Any:
            return builder.zext(builder.icmp_unsigned("==", values, _splat(builder, item, vector)), vector)

        data = context.make_array(items)(context, builder, arguments[2]).data
        entries = vector_at(context, builder, target, arguments[0], WORD, arguments[1])
        _store_sum(builder, one_hot, data, arguments[3], least.literal_value, entries)

    return types.void(target, types.intp, items, types.intp, least), generate


count_items: Any = intrinsic(prefer_literal=True)(_count_items)
"""`(target, first, items, count, LEAST)`: as `sum_rows`, but count each of the WORD values from `first`."""


def _subtract_blocks(
    _typing: Any, target: Any, place: Any, source: Any, one: Any, two: Any, start: Any
) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def block(array: int, index: int) -> Any:
            return vector_at(
                context, builder, signature.args[array], arguments[array], BLOCK, arguments[index]
            )

        whole, first, second = (builder.load(block(array, 5), align=2) for array in (2, 3, 4))
        builder.store(builder.sub(builder.sub(whole, first), second), block(0, 1), align=2)

    return types.void(target, types.intp, source, one, two, types.intp), generate


subtract_blocks: Any = intrinsic(_subtract_blocks)
"""`(target, place, source, one, two, start)`: a BLOCK of `source - one - two` from `start`, to `place`."""


def _first_index(_typing: Any, items: Any, item: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        row = builder.load(vector_at(context, builder, items, arguments[0], _LANES), align=1)
        equal = builder.icmp_unsigned("==", row, _splat(builder, arguments[1], row.type))
        bits = builder.zext(builder.bitcast(equal, ir.IntType(_LANES)), cgutils.intp_t)
        return builder.cttz(bits, cgutils.true_bit)

    return types.intp(items, items.dtype), generate


first_index: Any = intrinsic(_first_index)
"""`(items, item)`: where it first stands. It must be among the first 32, all of which are read."""


def _disjoint_bits(_typing: Any, sets: Any, start: Any, members: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        row = builder.load(vector_at(context, builder, sets, arguments[0], WORD, arguments[1]), align=1)
        common = builder.and_(row, _splat(builder, arguments[2], row.type))
        return builder.bitcast(
            builder.icmp_unsigned("==", common, ir.Constant(row.type, None)), ir.IntType(WORD)
        )

    return types.int64(sets, types.intp, sets.dtype), generate


disjoint_bits: Any = intrinsic(_disjoint_bits)
"""`(sets, start, members)`: a bit for each of WORD sets of bits from `start` that has none of `members`."""


def _weigh_bits(_typing: Any, target: Any, place: Any, sets: Any, weights: Any) -> Any:
    whole = types.containers.UniTuple(types.int64, len(sets))

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        entries = vector_at(context, builder, target, arguments[0], BLOCK, arguments[1])
        vector = entries.type.pointee
        total = zeros = ir.Constant(vector, None)
        for bits, weight in zip(
            *(cgutils.unpack_tuple(builder, each) for each in arguments[2:]), strict=True
        ):
            flags = builder.bitcast(
                builder.trunc(bits, ir.IntType(BLOCK)), ir.VectorType(ir.IntType(1), BLOCK)
            )
            weighed = builder.select(
                flags, _splat(builder, builder.trunc(weight, vector.element), vector), zeros
            )
            total = builder.add(total, weighed)
        builder.store(total, entries, align=2)

    return types.void(target, types.intp, whole, whole), generate


weigh_bits: Any = intrinsic(_weigh_bits)
"""`(target, place, sets, weights)`: for each of the low BLOCK bits, the weight of the sets that have it."""


def scatter_by_seat(orders: Sequence[Sequence[int]]) -> Any:
    """A function `(record, seat, target, place)` that writes int16 entries from a record of 32 of them.

    `orders[seat]` says which goes to each place, or -1 for a zero.
    """
    by_seat = tuple(tuple(_LANES if entry < 0 else int(entry) for entry in order) for order in orders)

    def scatter(_typing: Any, record: Any, seat: Any, target: Any, place: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
            vector = ir.VectorType(ir.IntType(16), _LANES)
            source = builder.load(builder.bitcast(arguments[0], vector.as_pointer()), align=2)
            is_first, done = builder.icmp_signed("==", arguments[1], cgutils.intp_t(0)), 0
            while left := len(by_seat[0]) - done:
                size = min(1 << (left.bit_length() - 1), _LANES)
                lanes = (
                    ir.Constant(ir.VectorType(ir.IntType(32), size), o[done : done + size]) for o in by_seat
                )
                first, second = (
                    builder.shuffle_vector(source, ir.Constant(vector, None), each) for each in lanes
                )
                start = builder.add(arguments[3], cgutils.intp_t(done))
                entries = vector_at(context, builder, target, arguments[2], size, start)
                builder.store(builder.select(is_first, first, second), entries, align=2)
                done += size

        return types.void(record, types.intp, target, types.intp), generate

    return intrinsic(scatter)
