"""A deck as named numbers, for a network that must play decks that it has never seen.

Nothing here may depend on what a card is called, or on where it stands in the list.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from matclash_env.core.observation import Layout

Features = dict[str, float]
"""One that is left out is 0."""


class Role(NamedTuple):
    """What an entry of the observation or an action is, in words that hold for any deck."""

    name: str
    card: int | None = None
    """The kind of card that it is about, as an index of `DeckFeatures.cards`."""


@dataclass(frozen=True)
class DeckFeatures:
    options: Features
    cards: Sequence[Features]
    counts: Sequence[int]
    entries: Sequence[Sequence[Role]]
    actions: Sequence[Sequence[Role]]
    """An action that involves two cards has a role for each."""


def features_of(data: dict[str, Any] | Sequence[Any], prefix: str = "") -> Features:
    """Plain data's numbers under their paths. A word becomes a flag."""
    found: Features = {}
    for key, part in data.items() if isinstance(data, dict) else enumerate(data):
        if not part:
            continue
        if isinstance(part, str):
            found[f"{prefix}{key}={part}"] = 1
        elif isinstance(part, int | float):
            found[f"{prefix}{key}"] = float(part)
        else:
            found |= features_of(part, f"{prefix}{key}.")
    return found


def ability_features(abilities: Iterable[Any], words: Sequence[str] = ()) -> Features:
    """`words` are the fields of a clause that hold a choice of words; names and tags are left out."""

    def label(clause: Any) -> str:
        chosen = (f" {word}={clause.values[word]}" for word in words if clause.values.get(word, -1) >= 0)
        return f"{clause.code}{''.join(chosen)}"

    found: dict[str, float] = defaultdict(float)
    for ability in abilities:
        for condition in ability.conditions:
            found[f"if {label(condition)}"] += 1
        for effect in ability.effects:
            amount, sureness = effect.values.get("amount") or 1, 0.5 ** len(ability.conditions)
            found[f"effect {label(effect)}"] += amount * sureness
            found[f"when {ability.when.code}, effect {effect.code}"] += amount * sureness
    return dict(found)


def entry_roles(layout: Layout, cards: Mapping[str, Sequence[int]]) -> list[list[Role]]:
    """`cards` gives, for each field that runs by kind of card, the kind that each of its rows counts."""
    roles = []
    for name, part in layout.slices.items():
        kinds = cards.get(name, [None])
        width = (part.stop - part.start) // len(kinds)
        roles += [[Role(f"{name}[{place}]", kind)] for kind in kinds for place in range(width)]
    return roles
