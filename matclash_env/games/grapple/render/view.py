"""A seat's view as plain data."""

from typing import Any

from matclash_env.core.game import View
from matclash_env.core.state import NOBODY, Record, seat_or_none
from matclash_env.games.grapple.rules.cards import CARD_NAMES, names_of
from matclash_env.games.grapple.rules.dealing import cards_of, is_shown_down
from matclash_env.games.grapple.rules.fighters import holder_of
from matclash_env.games.grapple.rules.grid import square_of
from matclash_env.games.grapple.rules.poker import describe, size_of
from matclash_env.games.grapple.rules.state import (
    BOARD_SIZES,
    NO_ITEM,
    Phase,
    Pool,
    Posture,
    Skill,
    Stage,
    Tier,
)
from matclash_env.games.grapple.rules.wrestling import has_throw

_SEATS = (0, 1)


def view(s: Record, r: Record, seat: int) -> View:
    v = s.versus
    return {
        "hand": names_of(v.hidden[seat] | v.face_up[seat]),
        "best_hand": None if v.attacker == NOBODY else describe(cards_of(v, seat)),
        "phase": Phase(s.phase).label,
        "round": int(s.round_number),
        "round_limit": int(r.round_limit),
        "first": int(s.first),
        "turn": int(s.turn),
        **{pool.label: s.pools[:, pool].tolist() for pool in Pool},
        "skill": [Skill(skill).label for skill in s.skill],
        "ally": [bool(ally) for ally in s.ally],
        "in_hand": [item_or_none(item) for item in s.in_hand],
        "kept": [item_or_none(item) for item in s.kept],
        "posture": [Posture(posture).label for posture in s.posture],
        "squares": [square_of(s, fighter) for fighter in _SEATS],
        "grid": [int(r.columns), int(r.rows)],
        "loses_round": [bool(loses) for loses in s.loses_round],
        "throw_earned": [has_throw(s, fighter) for fighter in _SEATS],
        "wrestling": bool(s.wrestling),
        "progression": int(s.progression),
        "stage": Stage(abs(s.progression)).label,
        "advantage": seat_or_none(holder_of(s, Stage.PUT_OVER)),
        "pinned_rounds": int(s.pinned_rounds),
        "pin_rounds": int(r.pin_rounds),
        "versus": None if v.attacker == NOBODY else _versus(v, r, seat),
    }


def item_or_none(item: int) -> int | None:
    return None if item == NO_ITEM else int(item)


def board_names(v: Record) -> list[str]:
    return [CARD_NAMES[card] for card in v.board[: BOARD_SIZES[v.street]]]


def _versus(v: Record, r: Record, seat: int) -> dict[str, Any]:
    shown = is_shown_down(v)
    return {
        "attacker": int(v.attacker),
        "hidden": [names_of(v.hidden[fighter]) if shown or fighter == seat else None for fighter in _SEATS],
        "hidden_sizes": [size_of(int(cards)) for cards in v.hidden],
        "face_up": [names_of(cards) for cards in v.face_up],
        "board": board_names(v),
        "bets": v.bets.tolist(),
        "wager": int(v.wager),
        "to_match": int(v.to_match),
        "tier": Tier(r.tier_of_wager[v.wager]).label if v.wager else None,
        "held_pinned": seat_or_none(v.held_pinned),
        "withdrawn": seat_or_none(v.withdrawn),
        "showdown": [describe(cards_of(v, fighter)) for fighter in _SEATS] if shown else None,
        "winner": seat_or_none(v.winner),
    }
