"""Writing a config into the record that the compiled rules read."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from matclash_env.core.records import fill
from matclash_env.core.state import Array, Record
from matclash_env.games.grapple.config import Config, Fighter
from matclash_env.games.grapple.rules.actions import EAST, NORTH
from matclash_env.games.grapple.rules.grid import coordinates, offsets_where
from matclash_env.games.grapple.rules.state import (
    DRAWN,
    FIRST_WEAPON,
    MAX_WAGER,
    RATE_UNIT,
    SKILLS,
    Pool,
    Posture,
    Tier,
)

_DRAWN_KEYS = ("skill", "ally", "in_hand", "kept")


def write_rules(r: Record, config: Config) -> None:
    levels, results = config.skills.values(), [getattr(config.tiers, tier.label) for tier in Tier]
    options = {key: Tier.named(value) if isinstance(value, str) else value for key, value in config.rules}
    plain_hits = [_by_pool(result.hit) for result in results]
    fill(
        r,
        **options,
        **dict(config.grid),
        start={"pools": [_by_pool(config.pools)] * 2, **dict.fromkeys(_DRAWN_KEYS, DRAWN)},
        full_pools=_by_pool(config.pools),
        skill_choices=_choices([config.skill_number(name) for name in config.drawn.skills]),
        ally_choices=_choices(config.drawn.allies),
        item_choices=_choices([config.item_number(item) for item in config.drawn.items]),
        own_skills=len(levels) - SKILLS,
        hidden_cards=[level.hidden for level in levels],
        face_up_cards=[level.face_up for level in levels],
        buy_in=[level.buy_in for level in levels],
        pain_rate=[round(level.pain_rate * RATE_UNIT) for level in levels],
        sleeper_rate=[round(level.sleeper_rate * RATE_UNIT) for level in levels],
        tier_of_wager=[_tier_of(wager, results) for wager in range(MAX_WAGER + 1)],
        tier_move=[result.move for result in results],
        column_room=_room(config.grid.columns, EAST),
        row_room=_room(config.grid.rows, NORTH),
        has_weapons=bool(config.weapons),
        reach=[*range(FIRST_WEAPON), *(weapon.reach for weapon in config.weapons.values())],
        hits=np.tile(plain_hits, (len(r.hits), 1, 1)),
    )
    for item, weapon in enumerate(config.weapons.values(), FIRST_WEAPON):
        for tier in Tier:
            if hit := getattr(weapon, tier.label):
                r.hits[item, tier] = _by_pool(hit)
    for seat, square in enumerate(config.squares()):
        fix_fighter(r.start, seat, config.fighters[seat].model_copy(update={"square": square}), config)


def _by_pool(amounts: object) -> list[int]:
    return [getattr(amounts, pool.label) for pool in Pool]


def _choices(values: Sequence[int]) -> dict[str, object]:
    return {"count": len(values), "values": list(values)}


def _tier_of(wager: int, results: Sequence[Any]) -> int:
    return max((tier for tier in Tier if results[tier].from_wager <= wager), default=Tier.BASIC)


def _room(size: int, offsets: Array) -> Array:
    """For each column or row: a bit for each offset that stays on the grid."""
    landings = np.arange(size)[:, None] + offsets
    return offsets_where((landings >= 0) & (landings < size))


def fix_fighter(fighters: Record, seat: int, fixed: Fighter, config: Config) -> None:
    for key, value in fixed.model_dump(exclude_none=True).items():
        if key == "square":
            fighters.column[seat], fighters.row[seat] = coordinates(value)
        elif key in ("in_hand", "kept"):
            fighters[key][seat] = config.item_number(value)
        elif key == "skill":
            fighters.skill[seat] = config.skill_number(value)
        elif key == "posture":
            fighters.posture[seat] = Posture.named(value)
        elif key == "ally":
            fighters.ally[seat] = value
        else:
            fighters.pools[seat, Pool.named(key)] = value
