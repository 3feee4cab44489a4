"""Writing a config into the record that the compiled rules read."""

from collections.abc import Sequence

import numpy as np

from matclash_env.core.state import Record
from matclash_env.games.grapple.config import Config, Fighter
from matclash_env.games.grapple.rules.actions import EAST, NORTH
from matclash_env.games.grapple.rules.grid import coordinates, offsets_where
from matclash_env.games.grapple.rules.state import DRAWN, FIRST_WEAPON, RATE_UNIT, SKILLS, Pool, Posture, Tier


def write_rules(r: Record, config: Config) -> None:
    r.full_pools = r.start.pools = [getattr(config.pools, pool.label) for pool in Pool]
    r.start.skill = r.start.ally = r.start.in_hand = r.start.kept = DRAWN
    for seat, square in enumerate(config.squares()):
        fix_fighter(r.start, seat, config.fighters[seat].model_copy(update={"square": square}), config)
    _write_choices(r.skill_choices, [config.skill_number(name) for name in config.drawn.skills])
    _write_choices(r.ally_choices, config.drawn.allies)
    _write_choices(r.item_choices, [config.item_number(item) for item in config.drawn.items])
    r.own_skills = len(config.skills) - SKILLS
    for skill, level in enumerate(config.skills.values()):
        r.hidden_cards[skill], r.face_up_cards[skill] = level.hidden, level.face_up
        r.buy_in[skill] = level.buy_in
        r.pain_rate[skill] = round(level.pain_rate * RATE_UNIT)
        r.sleeper_rate[skill] = round(level.sleeper_rate * RATE_UNIT)
    for tier in Tier:
        result = getattr(config.tiers, tier.label)
        r.tier_of_wager[result.from_wager :] = tier
        r.tier_move[tier] = result.move
        r.hits[:, tier] = [getattr(result.hit, pool.label) for pool in Pool]
    for option, value in (*config.grid, *config.rules):
        r[option] = Tier[value.upper()] if isinstance(value, str) else value
    for room, size, offsets in ((r.column_room, r.columns, EAST), (r.row_room, r.rows, NORTH)):
        landings = np.arange(size)[:, None] + offsets
        room[:size] = offsets_where((landings >= 0) & (landings < size))
    _write_items(r, config)


def _write_items(r: Record, config: Config) -> None:
    r.has_weapons = bool(config.weapons)
    r.reach[:FIRST_WEAPON] = range(FIRST_WEAPON)
    for item, weapon in enumerate(config.weapons.values(), FIRST_WEAPON):
        r.reach[item] = weapon.reach
        for tier in Tier:
            if hit := getattr(weapon, tier.label):
                r.hits[item, tier] = [getattr(hit, pool.label) for pool in Pool]


def _write_choices(choices: Record, values: Sequence[int]) -> None:
    choices.count = len(values)
    choices.values[: len(values)] = values


def fix_fighter(fighters: Record, seat: int, fixed: Fighter, config: Config) -> None:
    for key, value in fixed.model_dump(exclude_none=True).items():
        if key == "square":
            fighters.column[seat], fighters.row[seat] = coordinates(value)
        elif key in ("in_hand", "kept"):
            fighters[key][seat] = config.item_number(value)
        elif key == "skill":
            fighters.skill[seat] = config.skill_number(value)
        elif key == "posture":
            fighters.posture[seat] = Posture[value.upper()]
        elif key == "ally":
            fighters.ally[seat] = value
        else:
            fighters.pools[seat, Pool[key.upper()]] = value
