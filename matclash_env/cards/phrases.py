"""Kept until its last user has moved."""

from matclash_env.cards.slots import UNSET

__all__ = ["UNSET"]
