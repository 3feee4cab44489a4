"""Where the cards of a Versus are, and who sees them."""

import numpy as np

from matclash_env.core.state import NOBODY, Array, Record
from matclash_env.core.stores import Bits, Rest
from matclash_env.core.zones import Seen, Zone
from matclash_env.games.grapple.rules.dealing import is_shown_down


def _to_come(states: Array, r: Record) -> Array:
    """The part of the board that is still face down."""
    v = states["versus"]
    board = np.bitwise_or.reduce(1 << v["board"].astype(np.int64), axis=-1)
    return np.where(v["attacker"] == NOBODY, 0, board & ~v["shared"])


ZONES = (
    Zone("deck", Rest(), seen_by=Seen.NOBODY, in_view=False),
    Zone("to come", Bits(_to_come), seen_by=Seen.NOBODY, in_view=False),
    Zone("board", Bits("versus.shared"), in_view=False),  # The view has it in the order of turning.
    Zone(
        "hidden",
        Bits("versus.hidden"),
        owned=True,
        seen_by=lambda s, r, seat: is_shown_down(s.versus),
        held=True,
    ),
    Zone("face_up", Bits("versus.face_up"), owned=True, held=True),
)
