"""What Numba's own language lacks: arrays on the stack, and vector instructions for short rows.

LLVM will not vectorise a short loop over fields that it cannot prove apart. All of these are for
compiled code alone, and every `LENGTH` must be a constant.
"""

import functools
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, type_callable
from numba.np.arrayobj import populate_array

BLOCK = 16


def _scratch(_typing: Any, length: Any, dtype: Any) -> Any:
    return _on_the_stack(length, dtype, zeroed=True)


def _dirty_scratch(_typing: Any, length: Any, dtype: Any) -> Any:
    return _on_the_stack(length, dtype, zeroed=False)


def _on_the_stack(length: Any, dtype: Any, zeroed: bool) -> Any:
    if not isinstance(length, types.IntegerLiteral):
        return None
    array_type = types.Array(dtype.dtype, 1, "C")

    def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        item = context.get_data_type(array_type.dtype)
        item_size = context.get_abi_sizeof(item)
        with builder.goto_entry_block():
            storage = builder.alloca(ir.ArrayType(item, length.literal_value))
            storage.align = 64
        data = builder.bitcast(storage, item.as_pointer())
        if zeroed:
            cgutils.memset(builder, data, cgutils.intp_t(length.literal_value * item_size), 0)
        array = context.make_array(array_type)(context, builder)
        shape, strides = [cgutils.intp_t(length.literal_value)], [cgutils.intp_t(item_size)]
        populate_array(array, data, shape, strides, item_size, meminfo=None)
        return array._getvalue()

    return array_type(length, dtype), generate


scratch: Any = intrinsic(prefer_literal=True)(_scratch)
"""`scratch(LENGTH, np.int16)`: a zeroed array, not to be returned. Rules cannot allocate otherwise."""
dirty_scratch: Any = intrinsic(prefer_literal=True)(_dirty_scratch)
"""As `scratch`, but not zeroed."""


def _clear_fields(_typing: Any, record: Any, first: Any, last: Any) -> Any:
    if not (hasattr(first, "literal_value") and hasattr(last, "literal_value")):
        return None
    fields = record.dtype.fields
    start, (part, offset) = fields[first.literal_value][1], fields[last.literal_value][:2]

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        place = builder.gep(builder.bitcast(arguments[0], cgutils.voidptr_t), [cgutils.intp_t(start)])
        size, line = offset + part.itemsize - start, 64
        for done in range(0, size, line):  # LLVM would call memset, which is slow to start.
            zeros = ir.Constant(ir.VectorType(ir.IntType(8), min(line, size - done)), None)
            target = builder.bitcast(builder.gep(place, [cgutils.intp_t(done)]), zeros.type.as_pointer())
            builder.store(zeros, target, align=1)

    return types.void(record, first, last), generate


clear_fields: Any = intrinsic(prefer_literal=True)(_clear_fields)
"""`(record, "first", "last")`: zero these two fields, and all between them."""


def _record_at(_typing: Any, array: Any, dtype: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        return builder.bitcast(data, context.get_value_type(dtype.dtype))

    return dtype.dtype(array, dtype), generate


record_at: Any = intrinsic(_record_at)
"""`(array, DTYPE)`: as `array.view(DTYPE)[0]`, which is slow to compile. It checks no size."""


def _one_row(_typing: Any, array: Any) -> Any:
    table_type = array.copy(ndim=2)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        row, table = (
            context.make_array(array)(context, builder, arguments[0]),
            context.make_array(table_type)(context, builder),
        )
        strides = [builder.mul(row.nitems, row.itemsize), row.itemsize]
        populate_array(table, row.data, [cgutils.intp_t(1), row.nitems], strides, row.itemsize, meminfo=None)
        return table._getvalue()

    return table_type(array), generate


one_row: Any = intrinsic(_one_row)
"""`(array)`: as `array.reshape(1, -1)`, which is slow."""


def vector_at(context: Any, builder: Any, array_type: Any, array: Any, length: int, start: Any = None) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    vector = ir.VectorType(context.get_data_type(array_type.dtype), length)
    return builder.bitcast(data if start is None else builder.gep(data, [start]), vector.as_pointer())


def splat(builder: Any, number: Any, vector: Any) -> Any:
    """An integer in every lane."""
    first = builder.insert_element(
        ir.Constant(vector, None), builder.trunc(number, vector.element), ir.IntType(32)(0)
    )
    return builder.shuffle_vector(
        first, first, ir.Constant(ir.VectorType(ir.IntType(32), vector.count), None)
    )


def _copy_scaled_block(
    _typing: Any, source: Any, start: Any, scale: Any, first: Any, target: Any, place: Any
) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def block(array: int, index: int) -> Any:
            return vector_at(
                context, builder, signature.args[array], arguments[array], BLOCK, arguments[index]
            )

        entries, factors = builder.load(block(0, 1), align=2), builder.load(block(2, 3), align=4)
        if isinstance(source.dtype, types.Integer):
            entries = builder.sitofp(entries, factors.type)
        scaled, stored = builder.fmul(entries, factors), block(4, 5)
        if isinstance(target.dtype, types.Integer):
            kind = ir.FunctionType(scaled.type, [scaled.type])
            nearest = cgutils.get_or_insert_function(builder.module, kind, f"llvm.rint.v{BLOCK}f32")
            scaled = builder.fptosi(builder.call(nearest, [scaled]), stored.type.pointee)
        builder.store(scaled, stored, align=2)

    return types.void(source, types.intp, scale, types.intp, target, types.intp), generate


copy_scaled_block: Any = intrinsic(_copy_scaled_block)
"""`(source, start, scale, first, target, place)`: BLOCK numbers from `start`, to `place`.

They are multiplied by those of `scale` from `first`. For a target of integers they are rounded."""


def _copy_block(_typing: Any, source: Any, start: Any, target: Any, place: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        block = builder.load(vector_at(context, builder, source, arguments[0], BLOCK, arguments[1]), align=1)
        builder.store(block, vector_at(context, builder, target, arguments[2], BLOCK, arguments[3]), align=1)

    return types.void(source, types.intp, target, types.intp), generate


copy_block: Any = intrinsic(_copy_block)
"""`(source, start, target, place)`: BLOCK items from `start` to `place`."""


def _put_counts(_typing: Any, target: Any, place: Any, counts: Any, starts: Any, length: Any) -> Any:
    if not isinstance(length, types.IntegerLiteral):
        return None

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        done = 0
        while left := length.literal_value - done:
            size, offset = 1 << (left.bit_length() - 1), cgutils.intp_t(done)
            firsts = [builder.add(start, offset) for start in cgutils.unpack_tuple(builder, arguments[3])]
            rows = (vector_at(context, builder, counts, arguments[2], size, first) for first in firsts)
            entries = vector_at(
                context, builder, target, arguments[0], size, builder.add(arguments[1], offset)
            )
            difference = functools.reduce(builder.sub, [builder.load(row, align=2) for row in rows])
            builder.store(difference, entries, align=2)
            done += size

    return types.void(target, types.intp, counts, types.UniTuple(types.intp, len(starts)), length), generate


put_counts: Any = intrinsic(prefer_literal=True)(_put_counts)
"""`(target, place, counts, starts, LENGTH)`: write the counts at the first start, less the others'."""


def record_from(array: Any, place: int, dtype: Any) -> Any:
    """As `record_at`, from that item on. This one works in Python too."""
    return np.ndarray((), np.dtype((np.record, dtype)), array.data, place * array.itemsize)[()]


type_callable(record_from)(lambda _context: lambda array, place, dtype: dtype.dtype)


def _record_from(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    place = context.cast(builder, arguments[1], signature.args[1], types.intp)
    start = vector_at(context, builder, signature.args[0], arguments[0], 1, place)
    return builder.bitcast(start, context.get_value_type(signature.return_type))


lower_builtin(record_from, types.Array, types.Integer, types.DType)(_record_from)
vars(record_from)["_defn"] = _record_from  # Where the cache looks for an intrinsic's code.


def _mark_bits(_typing: Any, marks: Any, place: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        for first in (0, 32):
            half = builder.trunc(builder.lshr(arguments[2], arguments[2].type(first)), ir.IntType(32))
            flags = builder.bitcast(half, ir.VectorType(ir.IntType(1), 32))
            start = builder.add(arguments[1], cgutils.intp_t(first))
            target = vector_at(context, builder, marks, arguments[0], 32, start)
            builder.store(builder.zext(flags, target.type.pointee), target, align=1)

    return types.void(marks, types.intp, types.int64), generate


mark_bits: Any = intrinsic(_mark_bits)
"""`(allowed, place, bits)`: spell 64 bits out as 0 and 1 in int8."""


def _pack_bits(_typing: Any, marks: Any, start: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        row = builder.load(vector_at(context, builder, marks, arguments[0], 32, arguments[1]), align=1)
        flags = builder.icmp_signed("!=", row, ir.Constant(row.type, None))
        target = vector_at(
            context, builder, bits, arguments[2], 4, builder.lshr(arguments[1], cgutils.intp_t(3))
        )
        builder.store(builder.bitcast(flags, target.type.pointee), target, align=1)

    return types.void(marks, types.intp, bits), generate


pack_bits: Any = intrinsic(_pack_bits)
"""`(marks, start, bits)`: 32 marks of int8 to the same places in an array of bits. 8 divides `start`."""


def _clear_line(_typing: Any, array: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = builder.bitcast(
            context.make_array(array)(context, builder, arguments[0]).data, cgutils.voidptr_t
        )
        zeros = ir.Constant(ir.VectorType(ir.IntType(8), 64), None)
        builder.store(
            zeros, builder.bitcast(builder.gep(data, [arguments[1]]), zeros.type.as_pointer()), align=1
        )

    return types.void(array, types.intp), generate


clear_line: Any = intrinsic(_clear_line)
"""`(array, offset in bytes)`: zero 64 bytes."""


def _atomic_add(_typing: Any, counters: Any, index: Any, amount: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(counters)(context, builder, arguments[0]).data
        return builder.atomic_rmw("add", builder.gep(data, [arguments[1]]), arguments[2], "seq_cst")

    return types.int64(counters, types.intp, types.int64), generate


atomic_add: Any = intrinsic(_atomic_add)
"""`(counters, index, amount)`: add to an int64 that threads share, and return what it was."""


def _prefetch(_typing: Any, buffer: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(buffer)(context, builder, arguments[0]).data
        address = builder.gep(builder.bitcast(data, cgutils.voidptr_t), [arguments[1]])
        flag = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        to_write, keep_close, as_data = flag(1), flag(3), flag(1)
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", fnty=kind),
            [address, to_write, keep_close, as_data],
        )

    return types.void(buffer, types.intp), generate


prefetch: Any = intrinsic(_prefetch)
"""`(array, offset in bytes)`: start to load that line of memory. An offset past the end does no harm."""
