"""A seat's view as plain data."""

from collections.abc import Iterable, Sequence

from matclash_env.core.game import View
from matclash_env.core.pile import spell_out
from matclash_env.core.state import Record, is_over, other, seat_or_none
from matclash_env.games.scuffle.rules.cards import NO_CARD, Chart, Position
from matclash_env.games.scuffle.rules.legality import obstacle_to, obstacles
from matclash_env.games.scuffle.rules.scoring import position_of
from matclash_env.games.scuffle.rules.state import Phase, Zone, counts_in


def named(cards: Iterable[int], names: Sequence[str]) -> list[str]:
    return sorted(names[card] for card in cards)


def view_of(s: Record, r: Record, names: Sequence[str], blockers: Sequence[Sequence[int]], seat: int) -> View:
    """`blockers` holds, for each card, the obstacles to each action that plays it."""
    hand, attack = s.hand[seat, : s.hand_size[seat]].tolist(), None
    if s.attack != NO_CARD:
        attack = {"card": names[s.attack], "on": names[s.under_attack], "by": other(int(s.up_next))}
    present = obstacles(s, r, seat) if s.to_move == seat and not is_over(s) else 0
    in_the_way = {names[card]: obstacle_to(blockers[card], present) for card in sorted(hand) if present}
    return {
        "hand": named(hand, names),
        "obstacles": {card: obstacle.label for card, obstacle in in_the_way.items() if obstacle is not None},
        "score": s.score.tolist(),
        "period": int(s.period),
        "phase": Phase(s.phase).label,
        "dealer": int(s.dealer),
        "first_dealer": int(s.first_dealer),
        "position": Position(position_of(s, seat)).label,
        "top": seat_or_none(s.top),
        "turns_left": max(int(r.period_turns - s.turns), 0),
        "rows": [named(s.row[each, : s.row_size[each]], names) for each in range(2)],
        "attack": attack,
        "infractions": [
            {chart.label: int(counts[chart]) for chart in Chart} for counts in s.sides.infractions
        ],
        "hand_sizes": s.hand_size.tolist(),
        "known": [named(s.hand[each, : s.known[each]], names) for each in range(2)],
        "boards": [spell_out(counts_in(s, r, Zone.BOARD + each), names) for each in range(2)],
        "discards": spell_out(counts_in(s, r, Zone.DISCARDS), names),
        "pile_size": int(s.pile.count),
        "to_discard": s.to_discard.tolist(),
        "plays_again": seat_or_none(s.plays_again),
        "loses_turn": [bool(loses) for loses in s.loses_turn],
    }
