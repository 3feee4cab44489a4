"""The cache of compiled kernels. Its key is the imported code, which no later edit of a file can change."""

import contextlib
import enum
import hashlib
import importlib.metadata
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.registry import cpu_target

_LIBRARIES = {"numpy", "numba", "llvmlite", *sys.stdlib_module_names}
_VERSIONS_KEPT = 12


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _own_compiler() -> str:
    """This package changes what operators and types compile to, and no rule's code shows that."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    return _digest(sources, importlib.metadata.version("matclash"))


_OWN_COMPILER = _own_compiler()


def _is_library(module: object) -> bool:
    return str(module).partition(".")[0] in _LIBRARIES


class Fingerprints(dict[FunctionType, str]):
    """For each function asked for, and each that it reaches: a digest of its code and all that it reads."""

    def __missing__(self, function: FunctionType) -> str:
        self[function] = function.__name__  # For a call that comes round to it again.
        cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
        given = function.__code__, cells, function.__defaults__
        self[function] = _digest(self._describe(given, function.__globals__), vars(function).get("rule_mark"))
        return self[function]

    def _describe(self, value: Any, scope: dict[str, Any], names: tuple[str, ...] = ()) -> object:
        """`names` are those that the code at hand uses, as globals or as attributes."""
        value = getattr(value, "py_func", None) or getattr(value, "_defn", value)  # Numba's own wrappers.
        if isinstance(value, FunctionType) and (
            "rule_mark" in vars(value) or not _is_library(value.__module__)
        ):
            return self[value]
        if isinstance(value, CodeType):
            used = [
                self._describe(scope[name], scope, value.co_names) for name in value.co_names if name in scope
            ]
            constants = self._describe(value.co_consts, scope)
            return value.co_code, value.co_names, value.co_varnames, value.co_argcount, constants, used
        if isinstance(value, ModuleType) and not _is_library(value.__name__):
            members = vars(value)
            return [
                self._describe(members[name], scope, tuple(other for other in names if other != name))
                for name in names
                if name in members
            ]
        if isinstance(value, tuple | list):
            return getattr(value, "_fields", ()), [self._describe(item, scope, names) for item in value]
        if isinstance(value, enum.EnumMeta):
            return repr(dict(value.__members__))
        if isinstance(value, np.ndarray | np.generic):
            return repr(value.dtype), value.shape, value.tobytes()
        if isinstance(value, frozenset):
            return sorted(map(repr, value))
        if isinstance(value, int | float | complex | str | bytes | slice | np.dtype | numba.types.Type):
            return repr(value)
        named = value if isinstance(value, type | ModuleType) or hasattr(value, "__name__") else type(value)
        return getattr(named, "__module__", ""), named.__name__, getattr(named, "_fields", ())


class KernelCache(FunctionCache):  # type: ignore[misc]
    """Numba's own cache watches one file, and cannot key a closure over functions."""

    def __init__(self, function: Callable[..., Any], fingerprint: str, signature: str) -> None:
        super().__init__(function)
        machine = cpu_target.target_context.codegen().magic_tuple()
        tools = sys.version, numba.__version__, np.__version__, bool(numba.config.BOUNDSCHECK), _OWN_COMPILER
        key = _digest(fingerprint, signature, machine, tools)
        if numba.config.CACHE_DIR:  # Every install can share it, as the key says all.
            self._cache_path = str(Path(numba.config.CACHE_DIR, "matclash"))
        self._kernel = function.__qualname__
        self._cache_file = IndexDataCacheFile(self._cache_path, f"{self._kernel}-{key}", key)

    def _index_key(self, signature: Any, codegen: Any) -> str:
        return self._kernel

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged file can raise anything, and compiling again mends it.
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # A full disk costs the next start its speed, and no more.
        with contextlib.suppress(OSError):
            folder = Path(self._cache_path)
            folder.mkdir(parents=True, exist_ok=True)
            self.flush()
            super().save_overload(signature, compiled)
            indexes = sorted(folder.glob(f"{self._kernel}-*.nbi"), key=lambda path: path.stat().st_mtime)
            for old in indexes[:-_VERSIONS_KEPT]:
                for path in folder.glob(f"{old.stem}.*"):
                    path.unlink(missing_ok=True)
