"""Sparring: a small card game, added to matclash from outside."""

from sparring.game import Sparring

__all__ = ["Sparring"]
