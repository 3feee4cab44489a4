"""What a seat sees, as plain data. Tiles carry the names that this seat gives them."""

from collections.abc import Sequence
from typing import Any

from matclash_env.core.game import View
from matclash_env.core.pile import spell_out
from matclash_env.core.state import Array, Record, is_over
from matclash_env.games.scraplords.rules.board import NOWHERE, TILE_NAMES, holds, square_at, tile_name
from matclash_env.games.scraplords.rules.cards import NO_CARD
from matclash_env.games.scraplords.rules.fighting import (
    attack_total,
    defense_at,
    defense_total,
    is_under_way,
    meets_first_strike,
)
from matclash_env.games.scraplords.rules.legality import Obstacle, obstacle
from matclash_env.games.scraplords.rules.state import Phase, Way
from matclash_env.games.scraplords.rules.turns import has_free_draw

UNKNOWN_TRAP = "unknown"


def owner_of(squares: Array, square: int) -> int | None:
    return next((seat for seat in range(2) if holds(squares[seat], square)), None)


def view(s: Record, r: Record, names: Sequence[str], seat: int) -> View:
    def by_seat(counts: Array) -> list[list[str]]:
        return [spell_out(counts[:, owner], names) for owner in range(2)]

    held = s.hand[:, seat].nonzero()[0].tolist() if seat == s.to_move and not is_over(s) else []
    placing = None if s.placing == NO_CARD else names[s.placing]
    return {
        "hand": spell_out(s.hand[:, seat], names),
        "hand_sizes": s.hand_size.tolist(),
        "shown": by_seat(s.shown),
        "deck_sizes": s.decks["count"].tolist(),
        "discards": by_seat(s.discards),
        "back_lots": by_seat(s.back_lot),
        "bounties": s.bounties.tolist(),
        "bounty_values": s.bounty_value.tolist(),
        "won": [{way.label: int(won[way]) for way in Way} for won in s.won],
        "board": {
            name: _tile(s, r, names, seat, square_at(tile, seat)) for tile, name in enumerate(TILE_NAMES)
        },
        "first": int(s.first),
        "turn": int(s.turn),
        "active": int(s.active),
        "actions_left": int(s.actions_left),
        "free_draw": has_free_draw(s),
        "has_teamed": bool(s.has_teamed),
        "free_steps": int(s.free_steps),
        "phase": "over" if is_over(s) else Phase(s.phase).label,
        "selected": None if s.selected == NOWHERE else tile_name(s.selected, seat),
        "placing": UNKNOWN_TRAP if s.phase == Phase.TRAP and s.active != seat else placing,
        "attack": _attack(s, r, seat) if is_under_way(s) else None,
        "obstacles": {names[card]: Obstacle(why).label for card in held if (why := obstacle(s, r, card))},
    }


def _tile(s: Record, r: Record, names: Sequence[str], seat: int, square: int) -> dict[str, Any] | None:
    standing, fallen, trapper = (owner_of(squares, square) for squares in (s.standing, s.fallen, s.trapped))
    if standing is None and fallen is None and trapper is None:
        return None
    return {
        "card": None if standing is None else names[s.character[square]],
        "seat": standing,
        "attack": None if standing is None else int(r.cards[s.character[square]].attack),
        "defense": None if standing is None else defense_at(s, r, square),
        "stopped": holds(s.stopped, square),
        "face_down": None if fallen is None else names[s.face_down[square]],
        "face_down_seat": fallen,
        "trap": None if trapper is None else names[s.trap[square]] if trapper == seat else UNKNOWN_TRAP,
        "trap_seat": trapper,
    }


def _attack(s: Record, r: Record, seat: int) -> dict[str, Any]:
    a = s.attack
    return {
        "target": tile_name(a.target, seat),
        "duel": bool(a.duel),
        "actions": int(a.actions),
        "ally": None if a.ally == NOWHERE else tile_name(a.ally, seat),
        "total": attack_total(s, r),
        "defense": defense_total(s, r),
        "first_strike": meets_first_strike(s, r),
    }
