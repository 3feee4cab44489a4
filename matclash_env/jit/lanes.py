"""LANES integers that compiled rules work on at once, with Python's operators.

The other operand may be an integer. A comparison gives all bits set where it holds, to be used with `&`.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import intrinsic, lower_builtin, models, register_model

from matclash_env.jit.intrinsics import splat, vector_at

LANES = 8
_VECTOR = ir.VectorType(ir.IntType(64), LANES)
_Build = Callable[[Any, Any, Any], Any]


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, front_type: Any) -> None:
        super().__init__(manager, front_type, _VECTOR)


_LANES = _LanesType()


def _spread(builder: Any, value: Any) -> Any:
    return value if value.type == _VECTOR else splat(builder, value, _VECTOR)


def _define(function: Any, build: _Build) -> None:
    class Calls(AbstractTemplate):  # type: ignore[misc]
        key = staticmethod(function)

        def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            if len(arguments) == 2 and _LANES in arguments:
                return signature(_LANES, *(each if each == _LANES else types.int64 for each in arguments))
            return None

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return build(builder, *(_spread(builder, value) for value in arguments))

    infer_global(function, types.Function(Calls))
    for operands in ((_LanesType, _LanesType), (_LanesType, types.int64), (types.int64, _LanesType)):
        lower_builtin(function, *operands)(generate)


def _comparison(sign: str) -> _Build:
    return lambda builder, left, right: builder.sext(builder.icmp_signed(sign, left, right), _VECTOR)


def _choice(sign: str) -> _Build:
    return lambda builder, left, right: builder.select(builder.icmp_signed(sign, left, right), left, right)


def larger(left: Any, right: Any) -> Any:
    """`max`, lane by lane."""
    raise NotImplementedError("only in compiled code")


def smaller(left: Any, right: Any) -> Any:
    raise NotImplementedError("only in compiled code")


for _function, _build in {
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.lshift: ir.IRBuilder.shl,
    operator.rshift: ir.IRBuilder.ashr,
    operator.ne: _comparison("!="),
    operator.gt: _comparison(">"),
    operator.ge: _comparison(">="),
    larger: _choice(">"),
    smaller: _choice("<"),
}.items():
    _define(_function, _build)


def _load_lanes(_typing: Any, array: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load(vector_at(context, builder, array, arguments[0], LANES, arguments[1]), align=8)

    return _LANES(array, types.intp), generate


load_lanes: Any = intrinsic(_load_lanes)
"""`(array, start)`: from an array of int64."""


def _store_lanes(_typing: Any, array: Any, start: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        builder.store(
            arguments[2], vector_at(context, builder, array, arguments[0], LANES, arguments[1]), align=8
        )

    return types.void(array, types.intp, _LANES), generate


store_lanes: Any = intrinsic(_store_lanes)
"""`(array, start, lanes)`."""
