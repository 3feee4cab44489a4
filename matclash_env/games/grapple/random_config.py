"""Random configs: a few sections of the default are changed, and half have weapons."""

from typing import Any

import numpy as np

from matclash_env.games.grapple.rules.state import MAX_OPENING, MAX_RAISE, MAX_SPEND, Pool, Skill, Tier


def random_config(rng: np.random.Generator) -> dict[str, Any]:
    def between(low: int, high: int) -> int:
        return int(rng.integers(low, high + 1))

    def hit(tier: Tier) -> dict[str, int]:
        return {pool.label: between(0, 2 + 3 * tier**2) * (rng.random() < 0.6) for pool in Pool}

    def skill() -> dict[str, Any]:
        cards = {"hidden": between(1, 3), "face_up": between(0, 2), "buy_in": between(0, 3)}
        return cards | {"pain_rate": between(1, 8) / 2, "sleeper_rate": between(1, 6)}

    depth = 2 ** rng.uniform(-1.5, 1)
    wagers = [1, *sorted(rng.choice(range(2, 10), len(Tier) - 1, replace=False).tolist())]
    own_skills = [f"level_{number + 1}" for number in range(between(0, 3))]
    sections: dict[str, Any] = {
        "pools": {pool.label: round(depth * between(15, 55)) for pool in Pool},
        "skills": {name: skill() for name in (Skill(between(0, 3)).label, *own_skills)},
        "tiers": {t.label: {"from_wager": wagers[t], "move": between(1, t + 2), "hit": hit(t)} for t in Tier},
        "grid": {"columns": between(3, 8), "rows": between(1, 8)},
        "rules": {
            "opening_limit": between(1, MAX_OPENING),
            "raise_limit": between(0, MAX_RAISE),
            "spend_limit": between(1, MAX_SPEND),
            "hit_moves_progression": rng.random() < 0.7,
            "pin_rounds": between(2, 5),
            "round_limit": 10 * between(2, 10),
        },
    }
    config = {key: section for key, section in sections.items() if rng.random() < 0.5}
    if "skills" in config:
        config["drawn"] = {"skills": [*(level.label for level in Skill), *own_skills]}
    if rng.random() < 0.5:
        config["weapons"] = {
            f"weapon_{number + 1}": {"reach": between(0, 3), **{tier.label: hit(tier) for tier in Tier}}
            for number in range(between(1, 5))
        }
        config.setdefault("drawn", {})["items"] = ["none", *config["weapons"]]
    return config
