"""Where ScrapLords' cards can be."""

from matclash_env.core.state import Record, other
from matclash_env.core.stores import Counts, Pile, Single, Tiles
from matclash_env.core.zones import Seen, Zone
from matclash_env.games.scraplords.rules.board import tile_name
from matclash_env.games.scraplords.rules.cards import NO_CARD
from matclash_env.games.scraplords.rules.dealing import is_setting_trap


def _on_tiles(name: str, cards: str, squares: str, seen_by: Seen = Seen.BOTH) -> Zone:
    tiles = Tiles(cards, squares, lambda square: tile_name(square, 0))
    return Zone(name, tiles, owned=True, seen_by=seen_by, held=False, in_view=False)


def _sees_placing(s: Record, r: Record, seat: int) -> bool:
    return not is_setting_trap(s, other(seat))


ZONES = (
    Zone("hand", Counts("hand"), owned=True, seen_by=Seen.OWNER),
    Zone("shown", Counts("shown"), owned=True, part_of="hand"),
    Zone("deck", Pile("decks"), owned=True, seen_by=Seen.NOBODY),
    Zone("discards", Counts("discards"), owned=True),
    # Items and perks go there as they are drawn, so they count as held.
    Zone("back-lot", Counts("back_lot"), owned=True, held=True, in_view="back_lots"),
    _on_tiles("character", "character", "standing"),
    _on_tiles("face-down card", "face_down", "fallen"),
    _on_tiles("trap", "trap", "trapped", Seen.OWNER),
    Zone("placing", Single("placing", NO_CARD), seen_by=_sees_placing, in_view=False),
    Zone("box", Counts("boxed"), in_view=False),
)
