"""The vector instructions with which kernels zero and copy what any game's rules write.

LLVM will not vectorise these by itself: their lengths come from a config. They check no index.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from matclash_env.jit.intrinsics import vector_at

BLOCK = 16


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
