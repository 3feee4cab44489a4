"""Limits such as `once a bout`. A deck's limited abilities are numbered, and a state counts their uses."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from matclash_env.cards.abilities import MAX_ABILITIES, Abilities, Ability
from matclash_env.cards.wrestling import Limit
from matclash_env.core.features import DeckFeatures, Role
from matclash_env.core.observation import Layout
from matclash_env.core.state import Array, Record
from matclash_env.files.schema import SettingError
from matclash_env.jit.compiling import rule

MAX_LIMITED = 128
UNLIMITED = -1


def limit_fields(kinds: int) -> tuple[tuple[Any, ...], ...]:
    """For a rules record."""
    return (
        ("limited", np.int16),  # How many abilities are.
        ("limit_of", np.int16, (kinds, MAX_ABILITIES)),  # Each ability's number among them, or UNLIMITED.
        ("times", np.int8, (MAX_LIMITED,)),
        ("by_period", np.int8, (MAX_LIMITED,)),
    )


@rule
def is_used_up(r: Record, uses: Array, side: int, card: int, row: int) -> bool:
    """`uses` is a state's, by seat, or an observation's, with the observer first."""
    limit = r.limit_of[card, row]
    return bool(limit != UNLIMITED and uses[limit, side] >= r.times[limit])


@rule
def count_use(s: Record, r: Record, seat: int, card: int, row: int) -> None:
    limit = r.limit_of[card, row]
    if limit != UNLIMITED:
        s.uses[limit, seat] += 1


@dataclass(frozen=True)
class _Limited:
    name: str
    row: int
    ability: Ability
    times: int
    by_period: bool
    kinds: list[int] = field(default_factory=list)


class Limits:
    """Kinds of card that share a printed name and an ability share its limit."""

    def __init__(self, names: Sequence[str], abilities: Sequence[Abilities]) -> None:
        found: dict[tuple[str, int, str], _Limited] = {}
        for kind, (name, own) in enumerate(zip(names, abilities, strict=True)):
            for row, ability in enumerate(own):
                if limit := ability.limit:
                    new = _Limited(name, row, ability, limit.values["amount"], limit.code == Limit.PERIOD)
                    found.setdefault((name, row, ability.text), new).kinds.append(kind)
            if len(found) > MAX_LIMITED:
                problem = f"more than {MAX_LIMITED} abilities of the deck have a limit"
                raise SettingError(problem, "cards", kind, "ability")
        self._limited = list(found.values())

    def __len__(self) -> int:
        return len(self._limited)

    def write(self, r: Record) -> None:
        r.limited, r.limit_of = len(self), UNLIMITED
        for number, limited in enumerate(self._limited):
            r.limit_of[limited.kinds, limited.row] = number
            r.times[number], r.by_period[number] = limited.times, limited.by_period

    def view(self, uses: Array) -> list[dict[str, Any]]:
        return [
            {"card": each.name, "ability": each.ability.text, "left": [each.times - used for used in pair]}
            for each, pair in zip(self._limited, uses.tolist(), strict=False)
        ]

    def with_roles(self, features: DeckFeatures, layout: Layout) -> DeckFeatures:
        """The entries of `uses` are about the cards that have the ability, in whatever order."""
        entries = list(features.entries)
        for number, limited in enumerate(self._limited):
            for side in range(2):
                place = layout.slices["uses"].start + 2 * number + side
                entries[place] = [Role(f"uses[{side}]", kind) for kind in limited.kinds]
        return replace(features, entries=entries)
