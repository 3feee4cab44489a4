"""The audit: it finds broken rules and degenerate strategies, and shows them. The balancer mends them.

The names in `__all__` are the public interface. Submodules are private.
"""

from matclash_audit.auditing import audit
from matclash_audit.balancer.balancing import balance

__all__ = ["audit", "balance"]
