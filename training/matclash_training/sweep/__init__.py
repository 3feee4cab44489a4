"""Many training runs at once: several seeds, and a grid of a recipe's values."""

from matclash_training.sweep.runner import sweep

__all__ = ["sweep"]
