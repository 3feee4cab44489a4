"""Comparing and varying a card's abilities, for tools that know no game. Cards go by index in the config."""

import itertools
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from matclash_env.cards.abilities import MAX_CONDITIONS, Abilities, Ability, Clause, rules_text, tag_names
from matclash_env.cards.reading import Reader
from matclash_env.cards.slots import NameLists, Number
from matclash_env.cards.vocabulary import Vocabulary
from matclash_env.cards.words import More, Words
from matclash_env.errors import InputError, InputWarning

if TYPE_CHECKING:
    from matclash_env.core.game import Game

_NUMBER = re.compile(
    r"(?i)(?:[+\u2212\u2013-] ?)?\b\d+\b|\b(?:an?|one|two|three|four|five|six|seven|eight|nine|ten)\b"
)
_COUNTED = re.compile(r"(?i)^( (?:\w+ )??(?:card|point|step|tile|space|time|action))s?\b")
_LEADING = "ahead"
"""A mend that rewards whoever leads is seldom wanted, so this condition comes last."""
_Faults = set[tuple[str, tuple[str, ...], int | None]]


class Gain(NamedTuple):
    """One effect of a card. Two cards have the same effect if they have the same `key`."""

    key: str
    """With its trigger, conditions, limit and costs, and `#` for its number: `on play: score #`."""
    amount: int
    """1 if it has no number."""
    more: int
    """1 if a larger number is better for the card's owner, -1 if it is worse, and 0 if that depends."""
    having: int
    """The same, for having the effect against lacking it."""


def gains(abilities: Abilities) -> list[Gain]:
    found = []
    for ability in abilities:
        for effect in ability.effects:
            amount = effect.values["amount"]
            blanked = replace(effect, text=re.sub(rf"(?<!\w){abs(amount)}\b", "#", effect.text, count=1))
            has_number = blanked.text != effect.text
            # What is paid for, or chosen among others, is good only together with them.
            is_alone = not ability.costs and len(ability.branches) == 1
            effects = [blanked] if is_alone else [blanked if e is effect else e for e in ability.effects]
            having = _sign(effect.price) if is_alone else 0
            more = effect.more * (_sign(amount) or 1) if has_number else having
            key = replace(ability, effects=tuple(effects)).text
            found.append(Gain(key, abs(amount) if has_number else 1, more, having))
    return found


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def cards_named(abilities: Abilities) -> set[int]:
    named = (clause.values.get("card", -1) for ability in abilities for clause in ability.clauses)
    return {card for card in named if card >= 0}


@dataclass(frozen=True)
class AbilityNumber:
    clause: str
    """As the face prints it, such as `draw 2`."""
    value: int
    values: range
    """All that the grammar allows there."""
    more: More
    text_with: Callable[[int], str]
    """The card's whole text with another value, in the designer's own words wherever that reads."""


class _Card:
    """A card's text as it was typed, and what it reads as before the game spells anything out."""

    def __init__(self, game: "Game", index: int) -> None:
        assert game.card_list is not None
        assert game.card_list.vocabulary is not None
        cards = game.config.cards
        self.vocabulary: Vocabulary = game.card_list.vocabulary
        self.text: str = cards[index].ability or ""
        names = {"card": [card.name for card in cards], "tag": tag_names(cards), "self": [cards[index].name]}
        self.names: NameLists = self.vocabulary.name_lists(names)
        self._reader = Reader(self.vocabulary, None, self.names, cards[index])
        self.abilities = self._reader.read(self.text)
        self.implied = self.vocabulary.implied(cards[index], False)

    def reads_as(self, text: str, abilities: Abilities) -> bool:
        try:
            return self._reader.read(text) == abilities
        except InputError:
            return False

    def worded(self, abilities: Abilities) -> str:
        """In sentences, unless the designer typed the card's text in lower case."""
        return "; ".join(one.text for one in abilities) if self.text[:1].islower() else rules_text(abilities)

    def without(self, row: int) -> str:
        return self.worded(self.abilities[:row] + self.abilities[row + 1 :])

    def with_ability(self, row: int, ability: Ability) -> Abilities:
        return (*self.abilities[:row], ability, *self.abilities[row + 1 :])

    def text_with(self, row: int, old: Clause, slot: Number, value: int) -> str:
        ability = self.abilities[row]
        values = {**old.values, slot.field: value}
        new = self.vocabulary.clause(old.code, values, self.names, ability.when.code, old.negated, old.branch)
        wanted = self.with_ability(row, ability.with_clause(old, new))
        retyped = (_retyped(self.text, found, value) for found in _NUMBER.finditer(self.text))
        return next((text for text in retyped if self.reads_as(text, wanted)), self.worded(wanted))


def _retyped(text: str, found: re.Match[str], value: int) -> str:
    number = str(abs(value)) if found[0][0].isalnum() else f"{value:+}"
    rest = _COUNTED.sub(r"\1" if abs(value) == 1 else r"\1s", text[found.end() :])
    return text[: found.start()] + number + rest


def numbers(game: "Game", card: int) -> list[AbilityNumber]:
    """Each number that the card's abilities print, from left to right."""
    if not game.abilities or not game.abilities[card]:
        return []
    own = _Card(game, card)

    def number(row: int, clause: Clause, slot: Number) -> AbilityNumber:
        return AbilityNumber(
            clause.text,
            clause.values[slot.field],
            range(slot.low, slot.high + 1),
            clause.more if slot.field == "amount" else More.UNCLEAR,
            lambda value: own.text_with(row, clause, slot, value),
        )

    return [
        number(row, clause, piece)
        for row, ability in enumerate(own.abilities)
        for clause in ability.clauses
        for piece in own.vocabulary.pieces(clause.code, clause.values, ability.when.code)
        if isinstance(piece, Number)
    ]


def weakenings(game: "Game", card: int, most: int = 6) -> list[str]:
    """The card's text with a limit or a condition on an ability that helps its owner, mildest first.

    At last it is taken off. The game takes each of them, and its faces show no new fault.
    """
    return _curbed(game, card, most, is_harmful=False)


def easings(game: "Game", card: int, most: int = 6) -> list[str]:
    """The same for an ability that harms its owner."""
    return _curbed(game, card, most, is_harmful=True)


def _curbed(game: "Game", card: int, most: int, is_harmful: bool) -> list[str]:
    if not game.abilities or not game.abilities[card]:
        return []
    own, faults = _Card(game, card), _faults(game)
    known, idle = _kinds(faults), {row for _, cards, row in faults if cards[0] == game.card_names[card]}
    rows = [
        row
        for row, ability in enumerate(own.abilities)
        if (sum(effect.price for effect in ability.effects) < 0) == is_harmful and row not in idle
    ]
    options = [
        (added.code.label == _LEADING, -added.code.word.share, own.worded(own.with_ability(row, ability)))
        for row in rows
        for added, ability in _restricted(own, own.abilities[row])
    ]

    def is_sound(text: str) -> bool:
        left = _faults_with(game, card, text)
        return left is not None and _kinds(left) <= known

    curbed = itertools.islice(filter(is_sound, (text for *_, text in sorted(options))), most)
    return [*curbed, *filter(is_sound, map(own.without, rows))]


def _plainest(card: _Card, words: Iterable[Words], ability: Ability) -> Iterator[Clause]:
    """The first form of each word, if it has nothing to fill in."""
    for member in words:
        forms = member.word.forms_after(ability.when.code)[:1]
        for pieces, fixed, _ in (way for form in forms for way in card.vocabulary.spellings(form)[:1]):
            if all(isinstance(piece, str) for piece in pieces):
                yield card.vocabulary.clause(member, fixed, card.names, ability.when.code)


def _restricted(card: _Card, ability: Ability) -> Iterator[tuple[Clause, Ability]]:
    def plainest(words: tuple[Words, ...]) -> Iterator[Clause]:
        """Of the words that say how often they hold."""
        return _plainest(card, (member for member in words if member.word.share), ability)

    if ability.limit is None:
        yield from ((limit, replace(ability, limit=limit)) for limit in plainest(card.vocabulary.limits))
    has_room = len(ability.conditions) < MAX_CONDITIONS and not any(c.branch for c in ability.conditions)
    for condition in plainest(card.vocabulary.conditions if has_room else ()):
        if all(condition.code != other.code for other in ability.conditions):
            yield condition, replace(ability, conditions=(*ability.conditions, condition))


def repairs(game: "Game", card: int, most: int = 6) -> list[str]:
    """The card's text with less at fault on its face, mildest first.

    An ability loses a condition or gets another, gets another trigger, loses an effect, or is taken off.
    """
    name, known = game.card_names[card], _faults(game)
    if not game.abilities or not game.abilities[card] or all(cards[0] != name for _, cards, _ in known):
        return []
    own, is_idle = _Card(game, card), ("never_fires", (name,)) in _kinds(known)
    options = [
        (harshness, own.worded(own.with_ability(row, ability)))
        for row, old in enumerate(own.abilities)
        for harshness, ability in _loosened(own, old, is_idle)
    ]
    mended = (text for _, text in sorted(options, key=lambda option: option[0]))
    without = map(own.without, range(len(own.abilities)))

    def helps(text: str) -> bool:
        left = _faults_with(game, card, text)
        return left is not None and len(left) < len(known) and _kinds(left) <= _kinds(known)

    return [*itertools.islice(filter(helps, mended), most - 1), *filter(helps, without)]


def _loosened(card: _Card, ability: Ability, is_idle: bool) -> Iterator[tuple[int, Ability]]:
    """Only an idle ability may come to fire more often. No trigger comes more often than an implied one."""
    may_move = is_idle or ability.when.code in card.implied
    for condition in ability.conditions:
        rest = replace(ability, conditions=tuple(c for c in ability.conditions if c is not condition))
        yield 0, rest
        yield from ((1, other) for _, other in _restricted(card, rest))
    # A condition that cannot hold may only seem to with another trigger, so that is tried without it.
    for trigger in _plainest(card, card.vocabulary.triggers, ability):
        if may_move and trigger.code.word.lasting == ability.when.code.word.lasting:
            yield 2, replace(ability, when=trigger, conditions=() if is_idle else ability.conditions)
    for effect in ability.effects if ability.effects[1:] else ():
        yield 3, replace(ability, effects=tuple(e for e in ability.effects if e is not effect))


def _faults(game: "Game") -> _Faults:
    return {(fault.kind, fault.cards, fault.row) for fault in game.face_faults()}


def _kinds(faults: _Faults) -> set[tuple[str, tuple[str, ...]]]:
    """Without the rows, which move when an ability is taken off."""
    return {(kind, cards) for kind, cards, _ in faults}


def _faults_with(game: "Game", card: int, text: str) -> _Faults | None:
    """None if the game refuses that text."""
    config = game.full_config()
    config["cards"][card]["ability"] = text
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", InputWarning)
            changed = type(game)(config)
    except InputError:
        return None
    return _faults(changed)
