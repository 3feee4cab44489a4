"""A grapple config as the general network reads it. Its own skill levels count as its cards."""

from collections.abc import Iterable
from typing import Any

from matclash_env.core.features import DeckFeatures, Role, entry_roles, features_of
from matclash_env.core.observation import Layout
from matclash_env.games.grapple.config import Config
from matclash_env.games.grapple.rules.state import SKILLS


def deck_features(config: Config, action_names: Iterable[str], layout: Layout) -> DeckFeatures:
    """The fighters and their weapons are left to the observation."""
    settings: dict[str, Any] = config.model_dump(mode="json")
    levels = list(settings["skills"].values())
    options = {key: settings[key] for key in ("pools", "tiers", "grid", "rules")}
    own = levels[SKILLS:]
    return DeckFeatures(
        features_of({**options, "skills": levels[:SKILLS], "has weapons": bool(config.weapons)}),
        [features_of(level) for level in own],
        [1] * len(own),
        entry_roles(layout),
        [[Role(name)] for name in action_names],
    )
