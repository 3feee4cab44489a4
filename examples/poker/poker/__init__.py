"""Two standard games that pay in chips, added to matclash from outside."""

from poker.kuhn import Kuhn
from poker.leduc import Leduc

__all__ = ["Kuhn", "Leduc"]
