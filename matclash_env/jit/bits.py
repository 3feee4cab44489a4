"""Sets as the bits of an integer: functions that are plain Python, and a few instructions when compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin
from numpy.typing import NDArray

from matclash_env.jit.intrinsics import vector_at

ROW = 64
"""The length of a row of int8 that has an entry for each bit."""
COUNTS = 32
"""How many counts `bits_above_zero` reads."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Row = NDArray[np.int8]
_WORD, _BYTE, _FLAG = ir.IntType(64), ir.IntType(8), ir.IntType(1)


def compiled_as(generate: Callable[..., Any]) -> Callable[[_Function], _Function]:
    """In rules, a call becomes the int64 that `generate(context, builder, signature, arguments)` builds."""

    def register(function: _Function) -> _Function:
        class Calls(AbstractTemplate):  # type: ignore[misc]
            key = staticmethod(function)

            def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
                wide = (types.int64 if isinstance(given, types.Integer) else given for given in arguments)
                return signature(types.int64, *wide)

        infer_global(function, types.Function(Calls))
        lower_builtin(function, types.VarArg(types.Any))(generate)
        vars(function)["_defn"] = generate  # Where the cache's key looks for an intrinsic's code.
        return function

    return register


def nothing(*_: Any) -> Any:
    """For `compiled_as`: a function that has an effect only in Python."""
    return _WORD(0)


@compiled_as(lambda _context, builder, _signature, arguments: builder.cttz(arguments[0], _FLAG(1)))
def lowest_bit(bits: int) -> int:
    """Its place. Some bit must be set."""
    return int(bits & -bits).bit_length() - 1


@compiled_as(lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0]))
def bit_count(bits: int) -> int:
    return int(bits).bit_count()


def _above_zero(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    place = vector_at(context, builder, signature.args[0], arguments[0], COUNTS, arguments[1])
    counts = builder.load(place, align=1)
    flags = builder.icmp_signed(">", counts, ir.Constant(counts.type, None))
    return builder.zext(builder.bitcast(flags, ir.IntType(COUNTS)), _WORD)


@compiled_as(_above_zero)
def bits_above_zero(counts: NDArray[Any], first: int) -> int:
    """Which of the COUNTS counts from `first` on are above 0."""
    return sum(1 << place for place in np.flatnonzero(counts[first : first + COUNTS] > 0).tolist())


def _at_most(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    row = builder.load(vector_at(context, builder, signature.args[0], arguments[0], ROW), align=1)
    one = builder.insert_element(ir.Constant(row.type, None), builder.trunc(arguments[1], _BYTE), _WORD(0))
    limits = builder.shuffle_vector(one, one, ir.Constant(ir.VectorType(ir.IntType(32), ROW), None))
    return builder.bitcast(builder.icmp_signed("<=", row, limits), _WORD)


@compiled_as(_at_most)
def bits_at_most(row: _Row, limit: int) -> int:
    """The places of the entries that are at most `limit`, which must fit an int8."""
    return int(np.packbits(row <= limit, bitorder="little").view(np.int64)[0])


def _largest(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    row = builder.load(vector_at(context, builder, signature.args[0], arguments[0], ROW), align=1)
    flags = builder.bitcast(arguments[1], ir.VectorType(_FLAG, ROW))
    kind = ir.FunctionType(_BYTE, [row.type])
    largest = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.umax.v{ROW}i8")
    return builder.zext(
        builder.call(largest, [builder.select(flags, row, ir.Constant(row.type, None))]), _WORD
    )


@compiled_as(_largest)
def largest_among(row: _Row, bits: int) -> int:
    """The largest entry at these places, or 0. None may be negative."""
    return max((entry for place, entry in enumerate(row.tolist()) if int(bits) >> place & 1), default=0)
