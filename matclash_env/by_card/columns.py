"""What each column of the encoding by card means. They are the same for every deck of a game."""

import contextlib
import functools
import json
import math
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass

import numpy as np

from matclash_env.core.features import DeckFeatures
from matclash_env.core.game import Game
from matclash_env.core.observation import Field
from matclash_env.errors import InputError, warnings_as_notes
from matclash_env.splits import stored_file

SPARE = tuple(f"other {number}" for number in range(16))
"""A feature or a verb that has no column of its own takes one of these."""
_SURVEYED = 100


@dataclass(frozen=True)
class Columns:
    """The names along the last axis of each array of a `CardObservation`."""

    table: tuple[str, ...]
    copies: tuple[str, ...]
    options: tuple[str, ...]
    cards: tuple[str, ...]
    verbs: tuple[str, ...]
    """By their numbers. The first is padding."""

    @classmethod
    def surveyed(cls, fields: Sequence[Field], decks: Sequence[DeckFeatures]) -> "Columns":
        """The observation's follow from its declared fields, and the others from these decks."""
        roles = {role for deck in decks for roles in deck.entries for role in roles}
        about_cards = {role.name for role in roles if role.card is not None}
        table, copies = [], []
        for field in fields:
            if field.names_card:
                copies += _places(field.name, field.shape)
            elif field.has_role and field.by_card:
                copies += _places(field.name, field.shape[1:])
            elif has_chosen_rows(field) or (field.has_role and f"{field.name}[0]" not in about_cards):
                table += _places(field.name, field.shape)
        return cls(
            _joined(table, (role.name for role in roles if role.card is None)),
            _joined(copies, about_cards),
            _joined((), (name for deck in decks for name in deck.options)) + SPARE,
            _joined((), (name for deck in decks for card in deck.cards for name in card)) + SPARE,
            _joined([""], (role.name for deck in decks for roles in deck.actions for role in roles)) + SPARE,
        )

    @property
    def is_whole(self) -> bool:
        """For columns that a file gave."""
        has_spares = all(names[-len(SPARE) :] == SPARE for names in (self.options, self.cards, self.verbs))
        return has_spares and all(len(set(names)) == len(names) for names in astuple(self))

    @functools.cached_property
    def numbers(self) -> dict[str, dict[str, int]]:
        """For each array, each name's column."""
        arrays = ("table", "copies", "options", "cards", "verbs")
        return {array: {name: at for at, name in enumerate(getattr(self, array))} for array in arrays}

    def number_or_spare(self, array: str, name: str) -> int:
        numbers = self.numbers[array]
        if name in numbers:
            return numbers[name]
        return len(numbers) - 1 - zlib.crc32(name.encode(errors="replace")) % len(SPARE)


def has_chosen_rows(field: Field) -> bool:
    """It has no role only because the config picks its rows. Here each row keeps its own columns."""
    return not (field.has_role or field.by_card or field.names_card) and field.rows is not None


def _places(name: str, shape: Sequence[int]) -> list[str]:
    return [f"{name}[{place}]" for place in range(math.prod(shape))]


def _joined(declared: Iterable[str], seen: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*declared, *sorted(set(seen))]))


def surveyed_decks(kind: type[Game], random: int) -> list[DeckFeatures]:
    """The shipped configs, and the first random ones if the game has any."""
    with warnings_as_notes():
        decks = [kind(config).deck_features() for config in (None, *kind.shipped_configs().values())]
        for seed in range(random):
            with contextlib.suppress(InputError):
                decks.append(kind(kind.random_config(np.random.default_rng(seed))).deck_features())
    return decks


@functools.cache
def columns_of(kind: type[Game]) -> Columns:
    """Our games store theirs, since a survey that meets the rare words takes minutes."""
    path = stored_file(kind, "columns")
    if not path.exists():
        return Columns.surveyed(kind.core.fields, surveyed_decks(kind, _SURVEYED))
    return Columns(
        **{array: tuple(names) for array, names in json.loads(path.read_bytes())["columns"].items()}
    )
