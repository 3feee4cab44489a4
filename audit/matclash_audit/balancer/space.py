"""The configs that the balancer may try: those that a designer would make."""

import copy
import itertools
import math
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from matclash_audit.balancer.settings import Changes, Setting
from matclash_audit.faces import faults_on_faces
from matclash_audit.variants import changed_game
from matclash_audit.versions import Versions, card_rules, is_number
from matclash_env.cards.variations import numbers
from matclash_env.core.game import Game
from matclash_env.editing.values import Edits, card_groups, card_rows, plain_values
from matclash_env.files.schema import Key

_FACTORS = (0.1, 0.25, 0.35, 0.5, 0.67, 0.8, 0.9, 1.1, 1.25, 1.5, 2, 3, 4)
_PARTNERS_TRIED = 4


class Made(NamedTuple):
    game: Game
    edits: Edits
    traded: tuple[Key, ...]
    """The counts among the edits that only keep the deck's size."""


class _Rungs(NamedTuple):
    """Two cards that are alike but for one number."""

    lower: str
    higher: str
    key: str


class Space:
    def __init__(self, game: Game, settings: Sequence[Setting], too_strong: Collection[str] = ()) -> None:
        """`settings` are those that are not kept. No card that is `too_strong` may gain."""
        self.game, self.too_strong = game, set(too_strong)
        self.settings = [setting for setting in settings if not _stands_in_a_name(setting)]
        self.versions = Versions(game, type(game)())
        self._values, self._rules, self._groups = plain_values(game), card_rules(game), card_groups(game)
        self._models = {
            card: self.versions.model_of(own) for own in self.versions.own_cards() for card in own.cards
        }
        self._usual = card_rules(self.versions.earlier)
        self._ladders = list(self._rungs())
        self._barred: dict[Setting, list[Any]] = {}
        self._faults = _face_faults(game)
        self._made: dict[tuple[Any, ...], Made | None] = {(): Made(game, {}, ())}

    def made(self, changes: Changes) -> Made | None:
        """None if the game refuses that config, or a designer would."""
        if (key := tuple(changes.items())) not in self._made:
            self._made[key] = next(self._ways(changes), None)
        return self._made[key]

    def game_with(self, changes: Changes) -> Game | None:
        made = self.made(changes)
        return made and made.game

    def twins(self, changes: Changes) -> dict[str, str]:
        """Each new card that these changes leave just like its model, with that model."""
        changed = {card for setting in changes if not setting.is_count for card in setting.cards}
        twins = {}
        for own in self.versions.own_cards():
            if not own.was and changed & set(own.cards) and (model := self._models[own.cards[0]]):
                rules = card_rules(self.game_with(changes) or self.game)
                theirs = [rules[card] for card in self._groups[model]]
                if all(rules[card] in theirs for card in own.cards):
                    twins[own.name] = model
        return twins

    def last_resorts(self, setting: Setting) -> list[Any]:
        """Values that take away what makes a card its own: its ability, or all that sets it apart."""
        if setting.is_count or setting.is_in_ability or not setting.cards:
            return []
        value = setting.choices[-1] if setting.choices else self._of_model(setting)
        is_new_value = value is not None and value != setting.value
        return [value] if is_new_value and (value == "" or self.twins({setting: value})) else []

    def without_last_resorts(self) -> "Space":
        space = copy.copy(self)
        space._barred = {one: values for one in self.settings if (values := self.last_resorts(one))}
        return space

    def faults_of(self, cards: Collection[str]) -> list[str]:
        """Those on these cards' faces that some one change to them would clear."""
        theirs = [setting for setting in self.settings if set(setting.cards) & set(cards)]
        faults = (one.excess for one in faults_on_faces(self.game) if one.cards[0] in cards)
        return [fault for fault in faults if self.can_clear(theirs, [fault])]

    def can_clear(self, settings: Sequence[Setting], warnings: Collection[str]) -> bool:
        """Whether each of these warnings that stands on a card's face goes with some one change."""
        left = self._faults & set(warnings)
        for changes in ({one: value} for one in settings for value in self.values_near({}, one)):
            if not left:
                break
            if game := self.game_with(changes):
                left &= _face_faults(game)
        return not left

    def values_near(self, changes: Changes, setting: Setting) -> list[Any]:
        """Other values for a setting, near and far. The game may refuse some."""
        now = changes.get(setting, setting.value)
        left_out = [now, None, *self._barred.get(setting, ())]
        if setting.choices:
            would_gain = setting.better > 0 and self.too_strong & set(setting.cards)
            return [choice for choice in setting.choices if choice not in left_out and not would_gain]
        if isinstance(now, int):
            values: set[Any] = {round(now * factor) for factor in _FACTORS}
            values |= {now + step for step in (-2, -1, 1, 2)}
            # A game may need an even number of cards.
            values |= {value + (value - now) % 2 for value in values if setting.is_count}
        else:
            values = {float(f"{(now or 0.1) * factor:.2g}") for factor in _FACTORS}
        values |= {setting.value, setting.standard, self._of_model(setting)}
        return sorted(value for value in values - {*left_out} if self._may_be(setting, value))

    def _may_be(self, setting: Setting, value: float) -> bool:
        if value == setting.value:
            return True
        if (value < 0 <= setting.value) or (setting.is_count and value == 0):
            return False
        if setting.is_count and not self._keeps_its_place(setting, value):
            return False
        if not self.too_strong & set(setting.cards):
            return value <= self._ceiling(setting)
        if setting.better:
            return bool(setting.better * (value - setting.value) < 0)
        # Where nobody knows which way is weaker, it may go toward the card that it was made from.
        goal = self._of_model(setting) if setting.standard is None else setting.standard
        return goal is not None and min(goal, setting.value) <= value <= max(goal, setting.value)

    def _keeps_its_place(self, count: Setting, value: float) -> bool:
        """A card that is as we ship it gains or loses at most half of its copies, or two."""
        is_as_shipped = count.value == count.standard and not any(map(self.versions.is_own, count.cards))
        return not is_as_shipped or bool(abs(value - count.value) <= max(count.value / 2, 2))

    def _ceiling(self, setting: Setting) -> float:
        """A number on a card may double, or rise to the largest of its kind in the standard deck."""
        if setting.is_count or not setting.cards:
            return math.inf
        usual: list[Any] = [rules.get(str(setting.key[-1])) for rules in self._usual.values()]
        return float(max(2 * setting.value, 1, *(value for value in usual if is_number([value]))))

    def _of_model(self, setting: Setting) -> float | None:
        model = self._models.get(setting.cards[0]) if setting.cards and not setting.is_count else None
        value = self._values.get(("cards", model or "", setting.key[-1]))
        return value if is_number([value]) else None

    def _ways(self, changes: Changes) -> Iterator[Made]:
        if (edits := self._edits(changes)) is None or not self._keeps_ladders(edits):
            return
        for trades in self._trades(changes):
            game = changed_game(self.game, {**edits, **trades})
            if game is not None and _face_faults(game) <= self._faults:
                yield Made(game, {**edits, **trades}, tuple(trades))

    def _edits(self, changes: Changes) -> dict[Key, Any] | None:
        edits: dict[Key, Any] = {}
        for setting, value in changes.items():
            if setting.is_in_ability:
                # An earlier change may have rewritten the same text.
                game = changed_game(self.game, edits) if setting.key in edits else self.game
                if game is None:
                    return None
                found = numbers(game, list(card_rows(game)).index(setting.cards[0]))[setting.place :]
                if not found or found[0].value != setting.value or value not in found[0].values:
                    return None
                value = found[0].text_with(value)
            edits[setting.key] = list(value) if isinstance(value, tuple) else value
        return edits

    def _trades(self, changes: Changes) -> Iterator[dict[Key, int]]:
        """The ways to keep each deck's size, the most natural first."""
        counts, by_deck = [setting for setting in changes if setting.is_count], []
        for deck in dict.fromkeys(setting.key[:-1] for setting in counts):
            own = [setting for setting in counts if setting.key[:-1] == deck]
            spare = sum(setting.value - changes[setting] for setting in own)
            if spare and (partners := self._partners(own)):
                # Any number may go back to a plain card, but only so many be taken from one.
                able = (one for one in partners if spare > 0 or self._may_be(one, one.value + spare))
                by_deck.append([(one.key, one.value + spare) for one in able])
        return map(dict, itertools.product(*by_deck))

    def _partners(self, changed: Sequence[Setting]) -> list[Setting]:
        """Plain cards of the same deck: the changed card's model, and then those with the most copies."""
        models = {
            card for one in changed for card in self._groups.get(self._models.get(one.cards[0]) or "", ())
        }

        def is_plain(card: str) -> bool:
            has_ability = self._rules.get(card, {}).get("ability")
            return not (card in self.too_strong or has_ability)

        plain = [
            one
            for one in self.settings
            if one.is_count and one.key[:-1] == changed[0].key[:-1] and one not in changed
            if all(map(is_plain, one.cards)) and (one.value or models & set(one.cards))
        ]
        plain.sort(
            key=lambda one: (not models & set(one.cards), self.versions.is_own(one.cards[0]), -one.value)
        )
        return plain[:_PARTNERS_TRIED]

    def _rungs(self) -> Iterator[_Rungs]:
        """Where the standard deck has both cards, its order counts: a slip may have upset the designer's."""
        deck, usual = self.game.deck(), self._usual
        for one, other in itertools.permutations((card for card in self._rules if deck[card]), 2):
            keys = [key for key, value in self._rules[one].items() if value != self._rules[other][key]]
            rules = usual if one in usual and other in usual else self._rules
            if len(keys) == 1 and is_number(values := [rules[card][keys[0]] for card in (one, other)]):
                if values[0] < values[1]:
                    yield _Rungs(one, other, keys[0])

    def _keeps_ladders(self, edits: Edits) -> bool:
        edited: dict[tuple[str, str | int], Any] = {
            (card, key[2]): value
            for key, value in edits.items()
            if key[0] == "cards" and self._groups
            for card in self._groups[str(key[1])]
        }
        for lower, higher, key in self._ladders:
            if (lower, key) in edited or (higher, key) in edited:
                low: Any = edited.get((lower, key), self._rules[lower][key])
                high: Any = edited.get((higher, key), self._rules[higher][key])
                # A card that is too strong may come down as far as the rung below it.
                if low > high or (low == high and higher not in self.too_strong):
                    return False
        return True


def _stands_in_a_name(setting: Setting) -> bool:
    """Near Fall 2 must score 2."""
    if not setting.cards or setting.is_count or setting.choices:
        return False
    return str(setting.value) in re.findall(r"\d+", str(setting.key[1]))


def _face_faults(game: Game) -> set[str]:
    return {finding.excess for finding in faults_on_faces(game)}
