"""Marking rule functions, and compiling the kernels that call them."""

import contextlib
import enum
import gc
import itertools
import secrets
from collections.abc import Callable, Iterator
from typing import Any, Self, TypeVar

from numba.core import config, types
from numba.core.bytecode import FunctionIdentity
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import models, register_model, typeof_impl

from matclash_env.errors import BrokenRule, InputError, printable
from matclash_env.jit.cache import Fingerprints, KernelCache
from matclash_env.jit.compile_errors import explain
from matclash_env.jit.index_checks import placing_index_errors
from matclash_env.jit.pipeline import kernel_dispatcher, rule_dispatcher

_Function = TypeVar("_Function", bound=Callable[..., Any])


class _RuleMark:
    """Tells Numba of a rule, and again in each worker to which a script's rule travels as a copy."""

    def __init__(self, function: Callable[..., Any], kind: str) -> None:
        self._function, self._kind = function, kind
        self._fingerprint, self._checked = "", False
        self._dispatcher: Any = None
        mark = self

        class Calls(AbstractTemplate):  # type: ignore[misc]
            key = staticmethod(function)

            def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
                return mark.compiled().get_call_type(self.context, tuple(map(_widened, arguments)), keywords)

            def get_impl_key(self, signature: Any) -> Any:
                return mark.compiled().get_overload(signature)

        infer_global(function, types.Function(Calls))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._function, self._kind)

    def __repr__(self) -> str:
        return f"{self._kind} rule".strip()

    def compiled(self) -> Any:
        if self._dispatcher is None:
            self._dispatcher = rule_dispatcher(self._function, self._kind, self._checked)
        return types.Dispatcher(self._dispatcher)

    def match(self, fingerprint: str, checked: bool) -> None:
        """Forget code that was compiled with other checks, or before a global that it reads was changed."""
        if (fingerprint, checked) != (self._fingerprint, self._checked):
            self._fingerprint, self._checked, self._dispatcher = fingerprint, checked, None


def _widened(argument: Any) -> Any:
    """Arithmetic widens signed integers anyway, so one compiled form serves all their sizes."""
    return types.int64 if type(argument) is types.Integer and argument.signed else argument


def rule(function: _Function) -> _Function:
    """Mark a function that kernels compile. It cannot allocate. From Python it stays a plain function."""
    vars(function)["rule_mark"] = _RuleMark(function, "")
    return function


def inlined_rule(function: _Function) -> _Function:
    """A rule that is always compiled into its caller: for `observe`, whose stores then vectorise."""
    vars(function)["rule_mark"] = _RuleMark(function, "inlined")
    return function


def rare_rule(function: _Function) -> _Function:
    """A rule that most steps never reach. It is kept small and out of its callers, so it compiles fast."""
    vars(function)["rule_mark"] = _RuleMark(function, "rare")
    return function


def is_rule(function: object) -> bool:
    return hasattr(function, "rule_mark")


class _CodeMeta(enum.EnumMeta):
    pass


class Code(enum.IntEnum, metaclass=_CodeMeta):
    """An enum whose members are plain integers in compiled code, so that they can index arrays."""

    @property
    def label(self) -> str:
        return self.name.lower()

    @classmethod
    def named(cls, label: str) -> Self:
        return cls[label.upper()]


class _CodeType(types.IntEnumClass):  # type: ignore[misc]
    member_type: Any = types.int64


register_model(_CodeType)(models.OpaqueModel)
typeof_impl.register(_CodeMeta)(lambda code, _context: _CodeType(code, types.int64))


@contextlib.contextmanager
def _collecting_seldom() -> Iterator[None]:
    """The compiler makes so many objects that collecting garbage would take a tenth of its time."""
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and 200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def compile_kernel(
    function: Any, signature: str, name: str, of_game: bool = False, checked: bool = False
) -> Any:
    """Compile `function`, or load it from the cache.

    A kernel `of_game` has short loops, and arrays that never overlap. A `checked` one checks the indexes in
    every rule that it reaches.
    """
    if config.DISABLE_JIT:
        raise InputError("NUMBA_DISABLE_JIT is set, but matclash runs only compiled: unset it")
    function.__qualname__ = name
    kernel, fingerprints = kernel_dispatcher(function, of_game), Fingerprints()
    with global_compiler_lock, _collecting_seldom(), placing_index_errors():
        key = f"{fingerprints[function]} {of_game} {checked}"
        for reached, fingerprint in fingerprints.items():
            if is_rule(reached):
                vars(reached)["rule_mark"].match(fingerprint, checked)
        # With no writable folder at all, each process compiles for itself.
        with contextlib.suppress(RuntimeError):
            kernel._cache = KernelCache(function, key, signature)
        # Symbols are numbered from 1 in each process, so kernels that two processes cached could clash.
        FunctionIdentity._unique_ids = itertools.count(secrets.randbits(48))
        try:
            kernel.compile(signature)
        except Exception as error:
            kind = BrokenRule if isinstance(error, BrokenRule) else InputError
            raise kind(printable(f"{name} cannot be compiled: {explain(error)}")) from error
        (compiled,) = kernel.overloads.values()
        if not kernel.stats.cache_hits:
            for environment in compiled._find_referenced_environments():  # `print` in a rule needs its own.
                compiled.library.codegen.set_env(environment.env_name, environment)
    kernel.disable_compile()
    return kernel
