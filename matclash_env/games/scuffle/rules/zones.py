"""Where the cards of a match are, and who sees them."""

from matclash_env.core.state import Array, Record
from matclash_env.core.stores import Counts, Pile, Row, Single
from matclash_env.core.zones import Seen, Zone
from matclash_env.games.scuffle.rules.cards import NO_CARD
from matclash_env.games.scuffle.rules.state import EMPTY, Place


def _discards(states: Array, r: Record) -> Array:
    kinds = int(r.kinds)
    return states["counts"][..., Place.DISCARDS * kinds : (Place.DISCARDS + 1) * kinds]


def _boards(states: Array, r: Record) -> Array:
    kinds = int(r.kinds)
    boards: Array = states["counts"][..., Place.BOARD * kinds : (Place.BOARD + 2) * kinds]
    return boards.reshape(*states.shape, 2, kinds)


ZONES = (
    Zone("pile", Pile("pile"), seen_by=Seen.NOBODY),
    Zone("discards", Counts(_discards)),
    Zone("hand", Row("hand", "hand_size", EMPTY), owned=True, seen_by=Seen.OWNER),
    Zone("known", Row("hand", "known", EMPTY), owned=True, part_of="hand"),
    Zone("row", Row("row", "row_size"), owned=True, in_view="rows"),
    Zone("board", Counts(_boards), owned=True, in_view="boards"),
    Zone("attack", Single("attack", NO_CARD), in_view=False),
    Zone("under attack", Single("under_attack", NO_CARD), in_view=False),
)
