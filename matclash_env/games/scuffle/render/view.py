"""A seat's view as plain data, but for the lists of cards, which follow from the zones."""

from collections.abc import Sequence

from matclash_env.core.game import View
from matclash_env.core.state import Record, is_over, other, seat_or_none
from matclash_env.games.scuffle.rules.cards import NO_CARD, Chart, Position
from matclash_env.games.scuffle.rules.legality import obstacle_to, obstacles
from matclash_env.games.scuffle.rules.scoring import position_of
from matclash_env.games.scuffle.rules.state import Phase
from matclash_env.wrestling.limits import Limits
from matclash_env.wrestling.pending import shared_view


def view_of(s: Record, r: Record, names: Sequence[str], blockers: Sequence[Sequence[int]], seat: int) -> View:
    """`blockers` holds, for each card, the obstacles to each action that plays it."""
    hand, attack = s.hand[seat, : s.hand_size[seat]].tolist(), None
    if s.attack != NO_CARD:
        attack = {"card": names[s.attack], "on": names[s.under_attack], "by": other(int(s.up_next))}
        if r.has_bonuses:
            attack["bonus"] = int(s.attack_bonus)
    present = obstacles(s, r, seat) if s.to_move == seat and not is_over(s) else 0
    in_the_way = {names[card]: obstacle_to(blockers[card], present) for card in sorted(hand) if present}
    return {
        "obstacles": {card: obstacle.label for card, obstacle in in_the_way.items() if obstacle is not None},
        "score": s.score.tolist(),
        "period": int(s.period),
        "phase": Phase(s.phase).label,
        "dealer": int(s.dealer),
        "first_dealer": int(s.first_dealer),
        "position": Position(position_of(s, seat)).label,
        "top": seat_or_none(s.top),
        "turns_left": max(int(r.period_turns - s.turns), 0),
        "attack": attack,
        "infractions": [
            {chart.label: int(counts[chart]) for chart in Chart} for counts in s.sides.infractions
        ],
        "to_discard": s.to_discard.tolist(),
        "plays_again": seat_or_none(s.plays_again),
        "loses_turn": [bool(loses) for loses in s.loses_turn],
    }


def pending_view(s: Record, r: Record, limits: Limits) -> View:
    """The keys that are there only if the deck has a word for them."""
    view = shared_view(s, r, limits)
    if r.has_row_discards:
        view["row_discards"] = s.row_discards.tolist()
    return view
