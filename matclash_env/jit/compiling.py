"""Everything that touches Numba: marking rule functions, and compiling kernels with a sound cache."""

import contextlib
import enum
import functools
import hashlib
import inspect
import itertools
import secrets
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core import types
from numba.core.bytecode import FunctionIdentity
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import models, register_jitable, register_model, typeof_impl

from matclash_env.errors import InputError, printable
from matclash_env.jit.compile_errors import explain

_PACKAGE = Path(__file__).resolve().parents[1]
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_Function = TypeVar("_Function", bound=Callable[..., Any])


class _RuleMark:
    """Tells Numba of a rule, and again in each worker to which a script's rule travels as a copy."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        register_jitable(**_OPTIONS, **options)(function)
        self._arguments = function, options

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments


def rule(function: _Function) -> _Function:
    """Mark a function that kernels compile. From Python it stays a plain function.

    A rule cannot allocate: without Numba's reference counting, a step takes under half the time.
    """
    vars(function)["rule_mark"] = _RuleMark(function, {})
    return function


def inlined_rule(function: _Function) -> _Function:
    """A rule that is always compiled into its caller: for `observe`, whose stores then vectorise."""
    vars(function)["rule_mark"] = _RuleMark(function, {"forceinline": True})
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


class _CodeType(types.IntEnumClass):
    member_type: Any = types.int64


register_model(_CodeType)(models.OpaqueModel)
typeof_impl.register(_CodeMeta)(lambda code, _context: _CodeType(code, types.int64))


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def _files_digest(files: Iterable[Path]) -> str:
    return _digest(path.read_bytes() for path in sorted(files) if path.is_file())


@functools.cache
def _own_digest() -> str:
    return _files_digest(_PACKAGE.rglob("*.py"))


def _outside_digest(function: Callable[..., Any]) -> str:
    """Of the function's whole package, or of all the modules beside a lone one."""
    file = Path(inspect.getfile(function))
    if not file.is_file():
        return secrets.token_hex(8)  # A notebook has no source to watch, so each definition is new.
    package = sys.modules.get((function.__globals__.get("__package__") or "").partition(".")[0])
    found = [path for folder in getattr(package, "__path__", ()) for path in Path(folder).rglob("*.py")]
    return _files_digest(found or file.parent.glob("*.py"))


def _is_ours(function: Callable[..., Any]) -> bool:
    return str(function.__module__).startswith("matclash_env.")  # Under a bare `exec`, it is None.


def pin_sources(functions: Iterable[Callable[..., Any]]) -> set[str]:
    """Digests of the sources of those functions that are not ours.

    Each is taken once and kept, so that a later edit is not taken for the code that was imported.
    """
    outside = [function for function in functions if not _is_ours(function)]
    for function in outside:
        if "sources" not in vars(function):
            vars(function)["sources"] = _outside_digest(function)
    return {vars(function)["sources"] for function in outside}


def sources_digest(functions: Iterable[Callable[..., Any]]) -> str:
    """A digest of all that can change the compiled form of `functions`."""
    parts = [_own_digest(), str(bool(numba.config.BOUNDSCHECK)), *sorted(pin_sources(functions))]
    return _digest(part.encode() for part in parts)


class _SourcesCache(FunctionCache):  # type: ignore[misc]
    """Numba's own cache watches one file, and cannot key a closure over functions. This one does both."""

    def __init__(self, function: Callable[..., Any], digest: str) -> None:
        super().__init__(function)
        self._kernel = function.__qualname__
        self._digest = digest
        name = f"{self._kernel}-{digest}-{self._impl.filename_base.rpartition('.')[2]}"
        self._cache_file = IndexDataCacheFile(self._cache_path, name, digest)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        return signature, codegen.magic_tuple()

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # A full disk costs the next start its speed, and no more.
        with contextlib.suppress(OSError):
            for path in Path(self._cache_path).glob(f"{self._kernel}-*"):
                if self._digest not in path.name:
                    path.unlink(missing_ok=True)
            super().save_overload(signature, compiled)


def compile_kernel(function: Callable[..., Any], signature: str, name: str, digest: str) -> Any:
    """Compile `function`, or load it from the cache, where `name` and `digest` identify it."""
    function.__qualname__ = name
    kernel = numba.njit(nogil=True, **_OPTIONS)(function)
    # With no writable folder at all, each process compiles for itself.
    with contextlib.suppress(RuntimeError):
        kernel._cache = _SourcesCache(function, digest)
    with global_compiler_lock:
        # Symbols are numbered from 1 in each process. Two games cached by two processes could give one
        # name to a helper compiled for different records, and a third process would link the wrong one.
        FunctionIdentity._unique_ids = itertools.count(secrets.randbits(48))
        try:
            kernel.compile(signature)
        except Exception as error:
            raise InputError(printable(f"{name} cannot be compiled: {explain(error)}")) from error
    kernel.disable_compile()
    return kernel
