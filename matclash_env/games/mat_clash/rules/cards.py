"""A card as a designer types it, and how the cards of a list come to name each other."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, model_serializer

from matclash_env.cards.card_list import NOT_RULES, AbilityText, BaseCard, Items
from matclash_env.core.pile import MAX_DECK
from matclash_env.errors import InputError, quoted
from matclash_env.files.names import Names
from matclash_env.files.reading import read_mapping
from matclash_env.files.schema import Flag, NewName, SettingError, one_of, whole
from matclash_env.files.shipped import shipped_configs
from matclash_env.games.mat_clash.rules.state import MAX_RANK, POSITIONS, Position, Scoring, Turn

ALIASES = {"beastin": "wild", "beastin_wild": "wild"}
MAX_POINTS = 99
_MAX_COMMENTARY = 200
_POSITIONS = [position.label for position in POSITIONS]
_WILD_KEYS = ("name", "like", "count", "plays_as", "rank", "ability", "label", *NOT_RULES)
# What commentary may speak of, other than the points.
_DESCRIBED = ("scoring", "position", "after", "threat", "turn")


def _read_commentary(value: object) -> str:
    if not (isinstance(value, str) and value.isprintable() and len(value) <= _MAX_COMMENTARY):
        raise InputError(f"expected up to {_MAX_COMMENTARY} printable characters, but found {quoted(value)}")
    return value.strip().removesuffix(".")


Count = Annotated[int, whole(0, MAX_DECK)]
_Commentary = Annotated[str, BeforeValidator(_read_commentary)]
_Timing = Annotated[str, one_of("timing", "turn", "answer", "follow_up", "turn_or_follow_up")]


class Card(BaseCard):
    """The game's page says what each key means."""

    name: NewName
    like: NewName | None = None
    count: Count = 1
    points: Annotated[int, whole(0, MAX_POINTS)] = 0
    ability: AbilityText = ""
    timing: _Timing | None = None
    position: Annotated[str, one_of("position", "any", *_POSITIONS)] = "any"
    after: Annotated[str, one_of("position", "same", *_POSITIONS)] = "same"
    threat: Flag = False
    answered_by: Items[NewName] = []
    answers: Items[NewName] | None = None
    if_stopped: Annotated[str, one_of("position", *(position.label for position in Position))] | None = None
    turn: Annotated[str, one_of("effect on the turn", *(turn.label for turn in Turn))] = "end"
    follows: Items[NewName] = []
    waits: Flag = False
    stalls: Flag = False
    gives: Annotated[int, whole(0, MAX_POINTS)] = 0
    draws: Annotated[int, whole(0, 9)] = 0
    scoring: Annotated[str, one_of("scoring", *(scoring.label for scoring in Scoring))] = "points"
    plays_as: Items[NewName] = []
    rank: Annotated[int, whole(-MAX_POINTS, MAX_RANK)] | None = None
    label: NewName | None = None
    commentary: _Commentary = ""
    stop_commentary: _Commentary = ""

    @model_serializer
    def _without_blanks(self) -> dict[str, Any]:
        keys = sorted(_BLANKS, key=lambda key: key in NOT_RULES)
        return {
            key: getattr(self, key) for key in keys if getattr(self, key) != _BLANKS[key] or key == "count"
        }

    @property
    def title(self) -> str:
        return self.label or " ".join(
            word[0].upper() + word[1:] for word in self.name.replace("_", " ").split()
        )

    @property
    def value(self) -> int:
        """In the start draw and in overtime."""
        return self.points - self.gives if self.rank is None else self.rank

    @property
    def has_points(self) -> bool:
        """Of its own, or stolen."""
        return bool(self.points) or self.scoring == "steal"

    @property
    def is_wild(self) -> bool:
        return bool(self.plays_as)

    @property
    def can_follow_up(self) -> bool:
        return self.timing in ("follow_up", "turn_or_follow_up")

    @property
    def goes_again(self) -> bool:
        return self.turn != "end"


_BLANKS = {key: field.default for key, field in Card.model_fields.items()}


@functools.cache
def standard_cards(style: str) -> dict[str, Card]:
    rows = read_mapping(shipped_configs(style)["default"])["cards"]
    return {row["name"]: Card.read(row, style) for row in rows}


def linked(cards: Sequence[Card], style: str) -> list[Card]:
    """The cards with no `like` or `answers` left: each list names every card that it stands for."""
    family = _Family(cards, standard_cards(style))
    linked_cards = [family.link(index, card) for index, card in enumerate(family.cards)]
    by_name = {card.name: card for card in linked_cards}
    for index, card in enumerate(linked_cards):
        for key, problem in _contradictions(card, by_name):
            raise SettingError(problem, "cards", index, key)
    return linked_cards


class _Family:
    """Who is like whom. A standard card may be named even where the list leaves it out."""

    def __init__(self, cards: Sequence[Card], standard: Mapping[str, Card]) -> None:
        own = Names("card", (card.name for card in cards))
        # A standard card under another spelling, as a sheet may have it, is still that card.
        self._renamed = {name: own.find(name) or name for name in standard}
        self._names = Names("card", dict.fromkeys([*own.names, *self._renamed.values()]), ALIASES)
        self.cards = [self._spelled(index, card) for index, card in enumerate(cards)]
        self._printed = {self._renamed[name]: self._spelled(0, card) for name, card in standard.items()}
        self._all = self._printed | {card.name: card for card in self.cards}
        self._kin = {
            key: {card.name: self._inherits(card, key) for card in self.cards}
            for key in ("answers", "answered_by", "plays_as")
        }

    def _spelled(self, index: int, card: Card) -> Card:
        lists = {}
        for key in ("answered_by", "answers", "follows", "plays_as"):
            try:
                if typed := getattr(card, key):
                    lists[key] = list(dict.fromkeys(map(self._names.match, typed)))
            except InputError as error:
                raise SettingError(str(error), "cards", index, key) from None
        return card.model_copy(update=lists | {"like": self._names.find(card.like)})

    def _inherits(self, card: Card, key: str) -> set[str]:
        """The card, and those that it is like for as long as they share its `key`."""
        names = {card.name}
        while (
            card.like and card.like not in names and getattr(self._all[card.like], key) == getattr(card, key)
        ):
            names.add(card.like)
            card = self._all[card.like]
        return names

    def _answers(self, answer: Card, attack: Card) -> bool:
        named, attacks = set(attack.answered_by), self._kin["answered_by"][attack.name]
        if answer.answers is not None:  # It replaces what the standard cards say of this one.
            named -= {name for kin in attacks & set(self._printed) for name in self._printed[kin].answered_by}
        return bool(named & self._kin["answers"][answer.name] or attacks & set(answer.answers or ()))

    def link(self, index: int, card: Card) -> Card:
        changes: dict[str, Any] = {
            "like": None,
            "answers": None,
            "timing": card.timing or ("answer" if card.answers else "follow_up" if card.follows else "turn"),
            "answered_by": [answer.name for answer in self.cards if self._answers(answer, card)],
            "follows": [name for name, kin in self._kin["plays_as"].items() if kin & set(card.follows)],
            "plays_as": [name for name in card.plays_as if name in self._kin["plays_as"]],
        }
        for key in ("follows", "plays_as"):
            if getattr(card, key) and not changes[key]:
                raise SettingError("none of these cards is in the list", "cards", index, key)
        if card.like and card.label == self._all[card.like].label:
            changes["label"] = None
        # Words that were written for another card, or for this one before it was changed, would mislead.
        for source in filter(None, (self._all.get(card.like or ""), self._printed.get(card.name))):
            if card.like or any(getattr(card, key) != getattr(source, key) for key in _DESCRIBED):
                for key in ("commentary", "stop_commentary"):
                    changes |= {key: ""} if getattr(card, key) == getattr(source, key) else {}
        return card.model_copy(update=changes)


def _contradictions(card: Card, cards: Mapping[str, Card]) -> Iterator[tuple[str, str]]:
    """Each with the key at fault."""
    if card.is_wild:
        for key, value in card.model_dump().items():
            if key not in _WILD_KEYS and (key, value) != ("timing", "turn"):
                yield key, "a card with 'plays_as' does only what the card that it stands for does"
    for name in card.plays_as:
        if cards[name].is_wild:
            yield "plays_as", f"{quoted(name)} is itself played as other cards"
    if card.threat and card.goes_again:
        yield "turn", "a threat is answered at once, so it cannot skip or keep the turn"
    if card.follows and not card.can_follow_up:
        yield "follows", f"only a follow-up follows a card, and its timing is {card.timing}"
    if card.scoring == "steal" and card.timing != "answer":
        yield "scoring", f"only an answer can steal points, and its timing is {card.timing}"
    for name in card.answered_by:
        if cards[name].timing == "follow_up":
            yield "answered_by", f"{quoted(name)} is a follow-up, so it cannot answer"
