"""What is wrong on the cards' faces, and so is known before any play."""

from typing import Literal, NamedTuple

Kind = Literal["never_fires", "unplayable", "unanswerable", "unbeatable", "does_nothing", "unknown_name"]


class FaceFault(NamedTuple):
    kind: Kind
    cards: tuple[str, ...]
    """By their names in `Game.deck`. The first is the one at fault."""
    sentence: str
    advice: str
    row: int | None = None
    """The place on the card of the ability at fault, if one is."""
