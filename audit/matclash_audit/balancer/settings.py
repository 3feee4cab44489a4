"""What the balancer may change in a config: counts, the numbers on cards, and options."""

import math
import re
import typing
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pydantic

from matclash_audit.variants import changed_game, stand_ins
from matclash_env.cards.card_list import NOT_RULES
from matclash_env.core.game import Game
from matclash_env.editing.values import (
    Edits,
    card_groups,
    card_rows,
    counts_by_option,
    option_values,
    plain_values,
    share_of,
)
from matclash_env.files.names import Names
from matclash_env.files.schema import Key, key_text

_NUMBER_IN_TEXT = re.compile(r"(?<![\w.])\d+(?!\w|\.\d)")
_FACTORS = (0.1, 0.25, 0.35, 0.5, 0.67, 0.8, 0.9, 1.1, 1.25, 1.5, 2, 3, 4)
# A change costs 1 and its size, so that fewer changes come before smaller ones.
_DOUBLING, _SWITCH, _LARGEST, _REMOVAL = 0.4, 0.6, 0.9, 2.5


@dataclass(frozen=True)
class Setting:
    key: Key
    place: int = 0
    """In an ability, which of its numbers."""
    value: Any = field(default=None, compare=False)
    standard: Any = field(default=None, compare=False)
    """In the game's default config, if that has it."""
    choices: tuple[Any, ...] = field(default=(), compare=False)
    """Of a flag or a word. A number has none."""
    cards: tuple[str, ...] = field(default=(), compare=False)
    """The cards that it is about: several, where they share a name."""
    is_count: bool = field(default=False, compare=False)

    @property
    def name(self) -> str:
        return key_text(self.key)

    def cost(self, value: Any) -> float:
        if value == self.value:
            return 0
        if self.is_count and value == 0:
            return 1 + _REMOVAL
        size = _SWITCH if self.choices else min(_DOUBLING * abs(self.distance(self.value, value)), _LARGEST)
        return 1 + size * (0.5 if value == self.standard else 1)

    def distance(self, start: float, end: float) -> float:
        """In doublings, about."""
        unit = 1 if isinstance(self.value, int) else abs(self.value) / 4 or 0.1
        return (math.asinh(end / unit) - math.asinh(start / unit)) / math.log(2)


Changes = Mapping[Setting, Any]


def cost(changes: Changes) -> float:
    return sum(setting.cost(value) for setting, value in changes.items())


def changed(changes: Changes, setting: Setting, value: Any) -> Changes:
    both = {**changes, setting: value}
    return {one: both[one] for one in sorted(both, key=_order) if both[one] != one.value}


def _order(setting: Setting) -> tuple[str, int]:
    return setting.name, setting.place


class Space:
    """The configs that differ from one game's in its `settings`."""

    def __init__(self, game: Game) -> None:
        self.game, self._values = game, plain_values(game)
        standard = type(game)()
        usual = {(one.key, one.place): one.value for one in _settings(standard, standard)}
        left_alone = set(stand_ins(game))
        self.settings = [
            replace(one, standard=usual.get((one.key, one.place)))
            for one in _settings(game, standard)
            if not left_alone & set(one.cards)
        ]
        self._made: dict[tuple[Any, ...], Game | None] = {(): game}

    def game_with(self, changes: Changes) -> Game | None:
        """None if the game refuses that config."""
        if (key := tuple(changes.items())) not in self._made:
            self._made[key] = changed_game(self.game, self.edits(changes))
        return self._made[key]

    def values_near(self, changes: Changes, setting: Setting) -> list[Any]:
        """Other values for a setting, near and far. The game may refuse some."""
        now = changes.get(setting, setting.value)
        if setting.choices:
            return [choice for choice in setting.choices if choice != now]
        if isinstance(now, int):
            values: set[Any] = {round(now * factor) for factor in _FACTORS}
            values |= {now + step for step in (-2, -1, 1, 2)}
            # A game may need an even number of cards.
            values |= {value + (value - now) % 2 for value in values if setting.is_count}
        else:
            values = {float(f"{(now or 0.1) * factor:.2g}") for factor in _FACTORS}
        values |= {setting.value, setting.standard}
        return sorted(value for value in values - {now, None} if value >= 0 or setting.value < 0)

    def listed(self, changes: Changes) -> list[dict[str, Any]]:
        """Each `key`, `from` and `to`. The numbers of one ability make one change."""
        return [
            {"key": key_text(key), "from": self._values[key], "to": value}
            for key, value in self.edits(changes).items()
        ]

    def edits(self, changes: Changes) -> Edits:
        edits: dict[Key, Any] = {}
        for setting, value in changes.items():
            text = edits.get(setting.key, self._values[setting.key])
            if isinstance(text, str) and not setting.choices:
                number = list(_NUMBER_IN_TEXT.finditer(text))[setting.place]
                value = f"{text[: number.start()]}{value}{text[number.end() :]}"
            edits[setting.key] = value
        return edits


def _settings(game: Game, standard: Game) -> Iterator[Setting]:
    deck = game.deck()
    for key, value in option_values(game):
        card = key[-1] if key[-1] in deck else None
        if isinstance(value, bool):
            yield Setting(key, 0, value, choices=(False, True))
        elif isinstance(value, int | float):
            yield Setting(key, 0, value, cards=(str(card),) if card else (), is_count=bool(card))
        elif choices := _words_for(game.config, key):
            yield Setting(key, 0, value, choices=choices)
    yield from _card_settings(game, standard)


def _card_settings(game: Game, standard: Game) -> Iterator[Setting]:
    """Cards that share a name change together, in whatever they have in common."""
    deck = game.deck()
    rows, usual, taken = card_rows(game), card_rows(standard), set[tuple[str, str]]()
    fields = game.card_list.card_type.model_fields if game.card_list else {}
    is_counted_here = not counts_by_option(game)
    for name, cards in card_groups(game).items():
        for key in dict.fromkeys(key for card in cards for key in (*rows[card], *usual.get(card, ()))):
            values = [rows[card].get(key, fields[key].default) for card in cards]
            if key in NOT_RULES or any((card, key) in taken for card in cards):
                continue
            if key == "count":
                total = sum(values)
                if is_counted_here and values == [
                    share_of(total, len(cards), at) for at in range(len(cards))
                ]:
                    yield Setting(("deck", name), 0, total, cards=cards, is_count=True)
                    taken.update((card, key) for card in cards)
            elif all(value == values[0] for value in values) and any(deck[card] for card in cards):
                numbers = (
                    map(int, _NUMBER_IN_TEXT.findall(values[0] or "")) if key == "ability" else values[:1]
                )
                for place, number in enumerate(numbers):
                    if type(number) in (int, float):
                        yield Setting(("cards", name, key), place, number, cards=cards)
                taken.update((card, key) for card in cards)


def _words_for(config: Any, key: Key) -> tuple[str, ...]:
    """The choices of an option that is declared with `one_of`, or as a `Literal`."""
    for step in key[:-1]:
        config = (
            getattr(config, str(step), None)
            if isinstance(config, pydantic.BaseModel)
            else config and config[step]
        )
    declared = type(config).model_fields.get(str(key[-1])) if isinstance(config, pydantic.BaseModel) else None
    if declared is None:
        return ()
    for validator in declared.metadata:
        if isinstance(names := getattr(getattr(validator, "func", None), "__self__", None), Names):
            return names.names
    return (
        typing.get_args(declared.annotation)
        if typing.get_origin(declared.annotation) is typing.Literal
        else ()
    )
