"""What the balancer may change in a config: counts, the numbers on cards, and options."""

import copy
import math
import re
import typing
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pydantic

from matclash_audit.measures.variants import card_rows
from matclash_env.core.game import Game
from matclash_env.errors import InputError, InputWarning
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
        self.game, self._config, self._rows = game, game.full_config(), card_rows(game)
        standard = type(game)()
        usual = {(one.key, one.place): one.value for one in _settings(standard, standard)}
        self.settings = [
            replace(one, standard=usual.get((one.key, one.place))) for one in _settings(game, standard)
        ]
        self._made: dict[tuple[Any, ...], Game | None] = {(): game}

    def game_with(self, changes: Changes) -> Game | None:
        """None if the game refuses that config."""
        if (key := tuple(changes.items())) not in self._made:
            try:
                with warnings.catch_warnings(action="ignore", category=InputWarning):
                    self._made[key] = type(self.game)(self._config_with(changes))
            except InputError:
                self._made[key] = None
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
        mended = self.game_with(changes)
        assert mended is not None
        before, after = plain_values(self.game), plain_values(mended)
        return [
            {"key": key_text(key), "from": before[key], "to": after[key]}
            for key in dict.fromkeys(setting.key for setting in changes)
        ]

    def _config_with(self, changes: Changes) -> dict[str, Any]:
        config, rows = copy.deepcopy((self._config, self._rows))
        for setting, value in changes.items():
            if not rows or setting.key[0] not in ("cards", "deck"):
                part_at(config, setting.key[:-1])[setting.key[-1]] = value
                continue
            for at, card in enumerate(setting.cards):
                if setting.is_count:
                    rows[card]["count"] = share_of(value, len(setting.cards), at)
                elif isinstance(text := rows[card].get(key := str(setting.key[-1])), str):
                    number = list(_NUMBER_IN_TEXT.finditer(text))[setting.place]
                    rows[card][key] = f"{text[: number.start()]}{value}{text[number.end() :]}"
                else:
                    rows[card][key] = value
        if rows and any(setting.key[0] in ("cards", "deck") for setting in changes):
            config = {key: value for key, value in config.items() if key != "deck"}
            config["cards"] = list(rows.values())
        return config


def card_groups(game: Game) -> dict[str, tuple[str, ...]]:
    """The cards that each name of the card list stands for, the shared names first."""
    rows = card_rows(game)
    groups = game.card_list.groups(list(rows.values())) if game.card_list else {}
    return {name: tuple([*rows][index] for index in group) for name, group in groups.items()}


def plain_values(game: Game) -> dict[Key, Any]:
    """Every value of a config by its key, with cards by name. A shared name has what all its cards have."""
    rows, values = card_rows(game), dict(_options(game))
    fields = game.card_list.card_type.model_fields if game.card_list else {}
    for name, cards in card_groups(game).items():
        values["deck", name] = sum(rows[card]["count"] for card in cards)
        for key, declared in fields.items():
            first, *others = (rows[card].get(key, declared.default) for card in cards)
            if key != "count" and all(other == first for other in others):
                values["cards", name, key] = first
    return values


def as_played(game: Game) -> tuple[Any, ...]:
    """Equal for two configs with the same options and the same cards in the deck, however they are typed."""
    return dict(_options(game)), [row for row in card_rows(game).values() if row["count"]]


def part_at(config: Any, key: Key) -> Any:
    for step in key:
        config = config[step]
    return config


def share_of(total: int, cards: int, at: int) -> int:
    """As `deck` spreads a count over the cards that share a name."""
    return total // cards + (at < total % cards)


def _settings(game: Game, standard: Game) -> Iterator[Setting]:
    deck = game.deck()
    for key, value in _options(game):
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
    # Where the config counts its cards elsewhere, as in a deck for each seat, the list's counts are idle.
    is_counted_here = not any(key[-1] in deck for key, _ in _options(game))
    for name, cards in card_groups(game).items():
        for key in dict.fromkeys(key for card in cards for key in (*rows[card], *usual.get(card, ()))):
            values = [rows[card].get(key, fields[key].default) for card in cards]
            if any((card, key) in taken for card in cards):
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


def _options(game: Game) -> Iterator[tuple[Key, Any]]:
    """All but the card list and its counts."""

    def leaves(part: Any, key: Key) -> Iterator[tuple[Key, Any]]:
        if isinstance(part, Mapping | list):
            for step, inner in part.items() if isinstance(part, Mapping) else enumerate(part):
                yield from leaves(inner, (*key, step))
        else:
            yield key, part

    for name, section in game.full_config().items():
        if not (game.card_list and name in ("cards", "deck")):
            yield from leaves(section, (name,))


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
