"""The audit: it finds broken rules and degenerate strategies, and shows them. The balancer mends them.

The names in `__all__` are the public interface. Submodules are private.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matclash_audit.auditing import audit
    from matclash_audit.balancer.balancing import balance
    from matclash_audit.building.building import build
    from matclash_audit.metagame.running import meta

__all__ = ["audit", "balance", "build", "meta"]
_MODULES = {
    "audit": "auditing",
    "balance": "balancer.balancing",
    "build": "building.building",
    "meta": "metagame.running",
}


def __getattr__(name: str) -> Any:
    """They are loaded on first use, so that `matclash check` does not wait for them."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
