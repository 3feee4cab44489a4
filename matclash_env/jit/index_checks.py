"""Checking indexes in rules, with errors that say where. Numba's own say only that one was out of range."""

import contextlib
import sys
import traceback
from collections.abc import Iterator
from typing import Any

from numba.core import cgutils
from numba.core.lowering import Lower

from matclash_env.errors import BrokenRule
from matclash_env.jit.bits import compiled_as


@compiled_as(lambda context, *_: cgutils.intp_t(int(context.enable_boundscheck)))
def is_checked() -> int:
    """For a shared rule's own checks: a constant, so that unchecked games pay nothing."""
    return 1


def _check_index(context: Any, builder: Any, index: Any, length: Any, axis: Any = None) -> None:
    callers = (frame.f_locals.get("self") for frame, _ in traceback.walk_stack(sys._getframe()))
    lower = next(caller for caller in callers if isinstance(caller, Lower))
    message = (
        f"the rule '{lower.func_ir.func_id.func_name}' used an index that is out of range"
        f"\n{lower.loc.filename}, line {lower.loc.line}"
    )
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
        context.call_conv.return_user_exc(builder, BrokenRule, (message,))


@contextlib.contextmanager
def placing_index_errors() -> Iterator[None]:
    """Only while the compiler's lock is held, so that nobody else's code is compiled with it."""
    numbas_own, cgutils.do_boundscheck = cgutils.do_boundscheck, _check_index
    try:
        yield
    finally:
        cgutils.do_boundscheck = numbas_own
