"""What the balancer may change in a config: counts, the numbers on cards, and options."""

import math
import operator
import typing
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pydantic

from matclash_audit.variants import stand_ins
from matclash_audit.versions import Versions, card_rules, is_number
from matclash_env.cards.variations import easings, numbers, repairs, weakenings
from matclash_env.core.game import Game
from matclash_env.editing.values import (
    Row,
    card_groups,
    card_rows,
    counts_by_option,
    option_values,
    share_of,
)
from matclash_env.files.names import Names
from matclash_env.files.schema import Key, key_text

# A change costs 1 and its size, so that fewer changes come before smaller ones.
_DOUBLING, _SWITCH, _LARGEST = 0.4, 0.6, 0.9
_WORDING, _EASING = -1, -2
"""The places of an ability's whole text, to curb it or its drawback. That is changed before any number."""


@dataclass(frozen=True)
class Setting:
    key: Key
    place: int = 0
    """In an ability, which of its numbers."""
    value: Any = field(default=None, compare=False)
    standard: Any = field(default=None, compare=False)
    """In the game's default config, if that has it."""
    choices: tuple[Any, ...] = field(default=(), compare=False)
    """Of a flag, a word or an ability's wording. A number has none."""
    cards: tuple[str, ...] = field(default=(), compare=False)
    """The cards that it is about: several, where they share a name."""
    is_count: bool = field(default=False, compare=False)
    better: int = field(default=0, compare=False)
    """For a card: 1 if more of it is better for its player, -1 if less is, and 0 if nobody knows."""

    @property
    def is_in_ability(self) -> bool:
        return self.key[0] == "cards" and self.key[-1] == "ability" and self.place >= 0

    @property
    def name(self) -> str:
        return key_text(self.key)

    def cost(self, value: Any) -> float:
        if value == self.value:
            return 0
        if self.place < 0:  # The mildest wording comes first.
            size = _SWITCH + (_LARGEST - _SWITCH) * self.choices.index(value) / len(self.choices)
        elif self.choices:
            size = _SWITCH
        else:
            size = min(_DOUBLING * abs(self.distance(self.value, value)), _LARGEST)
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


def settings_of(game: Game) -> list[Setting]:
    """A stand-in is left alone."""
    standard, left_alone = type(game)(), set(stand_ins(game))
    usual = {(one.key, one.place): one.value for one in _settings(standard, standard)}
    return [
        replace(one, standard=usual.get((one.key, one.place)))
        for one in _settings(game, standard)
        if not left_alone & set(one.cards)
    ]


def _settings(game: Game, standard: Game) -> Iterator[Setting]:
    deck = game.deck()
    for key, value in option_values(game):
        card = key[-1] if key[-1] in deck else None
        if isinstance(value, bool):
            yield Setting(key, 0, value, choices=(False, True))
        elif isinstance(value, int | float):
            yield Setting(
                key, 0, value, cards=(str(card),) if card else (), is_count=bool(card), better=int(bool(card))
            )
        elif choices := _words_for(game.config, key):
            yield Setting(key, 0, value, choices=choices)
    yield from _card_settings(game, standard)
    yield from _words_of_models(game, standard)


def _card_settings(game: Game, standard: Game) -> Iterator[Setting]:
    """Cards that share a name change together, in whatever they have in common."""
    if game.card_list is None:
        return
    deck, better = game.deck(), game.card_list.better
    rows, usual, taken = card_rows(game), card_rows(standard), set[tuple[str, str]]()
    fields = game.card_list.card_type.model_fields
    blank = {one.cards[0] for one in game.face_faults() if one.kind == "does_nothing" and one.row is None}
    is_counted_here = not counts_by_option(game)
    for name, cards in card_groups(game).items():
        keys = [key for card in cards for key in (*rows[card], *usual.get(card, ()))]
        if cards[0] in blank:  # It may be given a number that it lacks.
            keys += [key for key in fields if better.get(key, 0) > 0]
        for key in dict.fromkeys(keys):
            values = [rows[card].get(key, fields[key].default) for card in cards]
            if key in game.card_list.cosmetic or any((card, key) in taken for card in cards):
                continue
            if key == "count":
                total = sum(values)
                if is_counted_here and values == [
                    share_of(total, len(cards), at) for at in range(len(cards))
                ]:
                    yield Setting(("deck", name), 0, total, cards=cards, is_count=True, better=1)
                    taken.update((card, key) for card in cards)
            elif all(value == values[0] for value in values) and any(deck[card] for card in cards):
                if key == "ability":
                    yield from _ability_settings(game, name, cards, list(rows).index(cards[0]))
                elif type(values[0]) in (int, float):
                    yield Setting(("cards", name, key), 0, values[0], cards=cards, better=better.get(key, 0))
                taken.update((card, key) for card in cards)


def _ability_settings(game: Game, name: str, cards: tuple[str, ...], index: int) -> Iterator[Setting]:
    key, text = ("cards", name, "ability"), game.config.cards[index].ability
    for place, number in enumerate(numbers(game, index)):
        yield Setting(key, place, number.value, cards=cards, better=number.more)
    # Any text is milder than none.
    if others := sorted(dict.fromkeys([*repairs(game, index), *weakenings(game, index)]), key=operator.not_):
        yield Setting(key, _WORDING, text, choices=(text, *others), cards=cards)
    if eased := easings(game, index):
        yield Setting(key, _EASING, text, choices=(text, *eased), cards=cards, better=1)


def _words_of_models(game: Game, standard: Game) -> Iterator[Setting]:
    """A flag, a word or a list in which an own card differs from its model may become the model's."""
    versions, rules, groups = Versions(game, standard), card_rules(game), card_groups(game)
    unanswerable = {fault.cards[0] for fault in game.face_faults() if fault.kind == "unanswerable"}
    for own in versions.own_cards():
        model = None if own.was else versions.model_of(own)
        theirs = own.was or tuple(rules[card] for card in groups.get(model or "", ()))
        if own.cards[0] in unanswerable:
            theirs = tuple(_usual_lists(rules) | _filled(row) for row in theirs or [{}])
        for key in theirs[0] if theirs else ():
            ours, usual = (
                {_hashable(row.get(key)) for row in rows} for rows in ([rules[c] for c in own.cards], theirs)
            )
            if key != "ability" and len(ours) == len(usual) == 1 and ours != usual and not is_number(usual):
                choices = (*ours, *usual)
                yield Setting(("cards", own.name, key), 0, choices[0], choices=choices, cards=own.cards)


def _usual_lists(rules: Mapping[str, Row]) -> Row:
    """For each key that lists cards, its commonest value, for a card whose model has no answer either."""
    lists = Counter(
        (key, tuple(value)) for row in rules.values() for key, value in row.items() if isinstance(value, list)
    )
    return {key: list(value) for (key, value), count in reversed(lists.most_common()) if value and count > 1}


def _filled(row: Row) -> Row:
    return {key: value for key, value in row.items() if value != []}


def _hashable(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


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
