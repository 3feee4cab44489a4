"""Where the cards of a bout are, and who sees them."""

from matclash_env.core.state import Array, Record
from matclash_env.core.stores import Counts, Pile, Single
from matclash_env.core.zones import Seen, Zone
from matclash_env.games.mat_clash.rules.state import NO_CARD, PILE, Place


def _counted(place: Place) -> Counts:
    def both_rows(states: Array, r: Record) -> Array:
        kinds = int(r.kinds)
        rows: Array = states["counts"][..., place * kinds : (place + 2) * kinds]
        return rows.reshape(*states.shape, 2, kinds)

    return Counts(both_rows)


def _pile(states: Array, r: Record) -> Array:
    start = int(r.pile_start)
    piles: Array = states["counts"][..., start : start + PILE.itemsize // 2].view(PILE)
    return piles[..., 0]


ZONES = (
    Zone("pile", Pile(_pile), seen_by=Seen.NOBODY),
    Zone("hand", _counted(Place.HAND), owned=True, seen_by=Seen.OWNER),
    Zone("shown", _counted(Place.SHOWN), owned=True, part_of="hand"),
    Zone("played", _counted(Place.PLAYED), owned=True),
    Zone("discarded", _counted(Place.DISCARDED), owned=True, when=lambda r: r.has_discard_piles),
    Zone("overtime", Single("overtime", NO_CARD), owned=True, in_view=False),
)
