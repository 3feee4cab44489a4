"""A seat's view as plain data."""

from typing import Any

from matclash_env.core.game import View
from matclash_env.core.state import NOBODY, Record, other, seat_or_none
from matclash_env.games.grapple.config import Config
from matclash_env.games.grapple.rules.cards import CARD_NAMES
from matclash_env.games.grapple.rules.dealing import cards_of, is_shown_down
from matclash_env.games.grapple.rules.fighters import holder_of
from matclash_env.games.grapple.rules.grid import square_of
from matclash_env.games.grapple.rules.poker import describe, tiebreak
from matclash_env.games.grapple.rules.state import (
    BOARD_SIZES,
    NO_ITEM,
    Phase,
    Pool,
    Posture,
    Stage,
    Tier,
)
from matclash_env.games.grapple.rules.wrestling import has_throw

_SEATS = (0, 1)


def view(s: Record, r: Record, config: Config, seat: int, card_lists: View) -> View:
    v = s.versus
    return {
        "hand": sorted(card_lists["hidden"][seat] + card_lists["face_up"][seat]),
        "best_hand": None if v.attacker == NOBODY else describe(cards_of(v, seat)),
        "phase": Phase(s.phase).label,
        "round": int(s.round_number),
        "round_limit": int(r.round_limit),
        "first": int(s.first),
        "turn": int(s.turn),
        **{pool.label: s.pools[:, pool].tolist() for pool in Pool},
        "skill": [list(config.skills)[skill] for skill in s.skill],
        "ally": [bool(ally) for ally in s.ally],
        **items(s, r, config),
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
        "versus": None if v.attacker == NOBODY else _versus(v, r, card_lists),
    }


def items(s: Record, r: Record, config: Config) -> dict[str, list[Any]]:
    """The reach of each item in hand and of each kept one, and the names of those that are weapons."""
    places = ("in_hand", "kept")
    reaches = {
        place: [None if item == NO_ITEM else int(r.reach[item]) for item in s[place]] for place in places
    }
    return reaches | {f"weapon_{place}": [config.weapon_name(item) for item in s[place]] for place in places}


def board_names(v: Record) -> list[str]:
    return [CARD_NAMES[card] for card in v.board[: BOARD_SIZES[v.street]]]


def _versus(v: Record, r: Record, card_lists: View) -> dict[str, Any]:
    shown = is_shown_down(v)
    return {
        "attacker": int(v.attacker),
        **card_lists,
        "board": board_names(v),
        "bets": v.bets.tolist(),
        "wager": int(v.wager),
        "to_match": int(v.to_match),
        "tier": Tier(r.tier_of_wager[v.wager]).label if v.wager else None,
        "held_pinned": seat_or_none(v.held_pinned),
        "withdrawn": seat_or_none(v.withdrawn),
        "showdown": [describe(cards_of(v, fighter)) for fighter in _SEATS] if shown else None,
        "winner": seat_or_none(v.winner),
        "decided_by": decided_by(v),
    }


def decided_by(v: Record) -> str | None:
    return None if v.winner == NOBODY else tiebreak(cards_of(v, v.winner), cards_of(v, other(v.winner)))
