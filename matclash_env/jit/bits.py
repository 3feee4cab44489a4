"""Sets as the bits of an integer: functions that are plain Python, and a few instructions when compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin
from numpy.typing import NDArray

from matclash_env.jit.intrinsics import splat, vector_at

COUNTS = 32
"""How many counts `bits_above_zero` and `bits_equal_to` read."""
WORD = 64
"""How many bits an integer has, and `mark_bits` writes."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
_WORD, _FLAG = ir.IntType(WORD), ir.IntType(1)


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


def _equal_to(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    items = builder.load(vector_at(context, builder, signature.args[0], arguments[0], COUNTS), align=1)
    flags = builder.icmp_unsigned("==", items, splat(builder, arguments[1], items.type))
    return builder.zext(builder.bitcast(flags, ir.IntType(COUNTS)), _WORD)


@compiled_as(_equal_to)
def bits_equal_to(items: NDArray[Any], item: int) -> int:
    """Which of the first COUNTS items are that one. Past the end of a shorter row, the bits mean nothing."""
    return sum(1 << place for place in np.flatnonzero(items[:COUNTS] == item).tolist())


def _disjoint(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    sets = builder.load(
        vector_at(context, builder, signature.args[0], arguments[0], WORD, arguments[1]), align=1
    )
    common = builder.and_(sets, splat(builder, arguments[2], sets.type))
    return builder.bitcast(builder.icmp_unsigned("==", common, ir.Constant(sets.type, None)), _WORD)


@compiled_as(_disjoint)
def disjoint_bits(sets: NDArray[Any], first: int, members: int) -> int:
    """Which of the WORD sets from `first` on have none of the members."""
    flags = sets[first : first + WORD].astype(np.int64) & members == 0
    return int(np.packbits(flags, bitorder="little").view("<i8")[0])


def _mark_bits(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    flags = builder.bitcast(arguments[2], ir.VectorType(_FLAG, WORD))
    marks = vector_at(context, builder, signature.args[0], arguments[0], WORD, arguments[1])
    builder.store(builder.zext(flags, marks.type.pointee), marks, align=1)
    return _WORD(0)


@compiled_as(_mark_bits)
def mark_bits(marks: NDArray[Any], first: int, bits: int) -> None:
    """Spell a set out as WORD marks of 0 and 1, from `first` on. All of them must be in `marks`."""
    marks[first : first + WORD] = [int(bits) >> place & 1 for place in range(WORD)]
