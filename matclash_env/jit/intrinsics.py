"""What Numba's own language lacks: arrays on the stack, records in arrays, atomics and prefetching.

But for `record_from`, they are for compiled code alone. Every `LENGTH` must be a constant.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, type_callable
from numba.np.arrayobj import populate_array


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
