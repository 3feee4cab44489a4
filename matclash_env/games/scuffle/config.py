"""What a SCUFFLE! config may hold: the cards, the two charts and the options."""

import functools
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    field_validator,
    model_serializer,
    model_validator,
)

from matclash_env.cards.abilities import Abilities
from matclash_env.cards.card_list import NOT_RULES, AbilityText, BaseCard, CardList
from matclash_env.cards.words import Words
from matclash_env.cards.wrestling import Cost, Effect, Trigger
from matclash_env.core.pile import MAX_DECK
from matclash_env.errors import InputError, quoted
from matclash_env.files.names import Names, spelling
from matclash_env.files.schema import Flag, Listed, NewName, Section, SettingError, one_of, read_whole, whole
from matclash_env.games.scuffle.rules.actions import Move, named_moves
from matclash_env.games.scuffle.rules.cards import (
    MAX_CHART_STEPS,
    MAX_KINDS,
    MAX_POINTS,
    WORDS,
    CardType,
    Chart,
    Colour,
    Position,
)
from matclash_env.games.scuffle.rules.spelling import spelled_out
from matclash_env.games.scuffle.rules.state import MAX_HAND, MAX_PERIOD_TURNS
from matclash_env.wrestling.limits import Limits
from matclash_env.wrestling.spelling import has_effect

# By type of card: the keys that it must have, and those that it may.
_KEYS = {
    "action": (("colour",), ()),
    "scoring": (("position", "attack", "defend", "points"), ("after",)),
    "infraction": (("chart",), ("position",)),
    "conduct": ((), ("position", "after")),
    "end_of_period": ((), ()),
}
_COMMON_KEYS = ("name", "type", "count", "ability", *NOT_RULES)
_POINTS = (Effect.SCORE, Effect.LOSE, Effect.OPPONENT_SCORES, Effect.OPPONENT_LOSES)
_BONUSES = (Effect.NEXT_CARD, Effect.NEXT_SCORING_CARD)
_ROW_DISCARDS = (Effect.DISCARD_FROM_ROW, Effect.DISCARD_FROM_THEIR_ROW, Effect.OPPONENT_DISCARDS_FROM_ROW)
# By type of card: the costs and effects that could change nothing, and why.
_IDLE_WORDS: dict[str, tuple[list[Words], str]] = {
    "conduct": ([Effect.PLAY_AGAIN, Effect.PLAY_AT_ONCE], "a conduct card keeps the turn anyway"),
    "end_of_period": (
        [Cost.DISCARD, *(effect for effect in Effect if effect not in (*_POINTS, *_BONUSES))],
        "only points outlast the period, so these fit: "
        + ", ".join(pattern for effect in (*_POINTS, *_BONUSES) for pattern in WORDS.patterns_of(effect)),
    ),
}


def triggers_of(card_type: str, points: object) -> list[Trigger]:
    """A fall that lands ends the match, and so has nothing to do on scoring."""
    on_scoring = [] if points == "fall" else [Trigger.SCORING, Trigger.KEEPING]
    own = {"action": [Trigger.STOPPING], "scoring": [*on_scoring, Trigger.STOPPED], "infraction": on_scoring}
    return [Trigger.PLAY, *own.get(card_type, ())]


@functools.lru_cache(maxsize=1024)
def read_abilities(text: str, name: str, card_type: str, points: object, moves: bool) -> Abilities:
    abilities = WORDS.parse(text, triggers_of(card_type, points), self=[name]) if text else ()
    idle, why = _IDLE_WORDS.get(card_type, ([], ""))
    for clause in (clause for ability in abilities for clause in ability.clauses):
        if any(clause.code is word for word in idle):
            raise InputError(f"'{clause.text}' would do nothing here: {why}")
    return spelled_out(abilities, CardType[card_type.upper()], moves)


def _points_or(*words: str, aliases: Mapping[str, str]) -> BeforeValidator:
    names = Names("word", words, aliases)

    def read(value: object) -> int | str:
        try:
            return names.find(value) or read_whole(value, 0, MAX_POINTS)
        except InputError:
            choices = " or ".join(f"'{word}'" for word in words)
            raise InputError(
                f"expected points from 0 to {MAX_POINTS}, or {choices}, but found {quoted(value)}"
            ) from None

    return BeforeValidator(read)


def _check_chart(steps: list[int | str]) -> list[int | str]:
    if not 1 <= len(steps) <= MAX_CHART_STEPS:
        raise InputError(f"a chart has 1 to {MAX_CHART_STEPS} steps, but this one has {len(steps)}")
    if "disqualification" in steps[:-1]:
        raise InputError("no step can follow a disqualification")
    return steps


Count = Annotated[int, whole(0, MAX_DECK)]
PositionName = Annotated[str, one_of("position", *(position.label for position in Position))]
_NeededPosition = Annotated[str, one_of("position", *(position.label for position in Position), "any")]
_ColourName = Annotated[str, one_of("colour", *(colour.label for colour in Colour))]
_Step = Annotated[int | str, _points_or("warning", "disqualification", aliases={"dq": "disqualification"})]
_ChartSteps = Annotated[Listed[_Step], AfterValidator(_check_chart)]


class Card(BaseCard):
    name: NewName
    type: Annotated[str, one_of("type", *_KEYS, aliases={"match_conduct": "conduct"})]
    count: Count = 1
    colour: _ColourName | None = None
    position: _NeededPosition | None = None
    attack: _ColourName | None = None
    defend: _ColourName | None = None
    points: Annotated[int | str, _points_or("fall", aliases={"wbf": "fall", "pin": "fall"})] | None = None
    after: PositionName | None = None
    chart: Annotated[str, one_of("chart", *(chart.label for chart in Chart))] | None = None
    ability: AbilityText = ""

    @model_validator(mode="after")
    def _has_the_keys_of_its_type(self) -> Self:
        needed, optional = _KEYS[self.type]
        for key, value in self:
            if value is None and key in needed:
                raise InputError(f"the {self.type} card '{self.name}' needs '{key}'")
            if value is not None and key not in (*_COMMON_KEYS, *needed, *optional):
                raise InputError(f"the {self.type} card '{self.name}' takes no '{key}'")
        return self

    @model_serializer
    def _without_blanks(self) -> dict[str, Any]:
        blanks = {key: field.default for key, field in Card.model_fields.items()}
        keys = sorted(blanks, key=lambda key: key in NOT_RULES)
        return {
            key: getattr(self, key) for key in keys if getattr(self, key) != blanks[key] or key == "count"
        }

    @property
    def card_type(self) -> CardType:
        return CardType[self.type.upper()]

    @property
    def abilities(self) -> Abilities:
        return read_abilities(self.ability, self.name, self.type, self.points, self.after is not None)

    @property
    def needs(self) -> str | None:
        """The position that its player must be in, if any."""
        return None if self.position == "any" else self.position


def _full_names(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    """Cards that share a printed name are told apart by their colours, or else by their position."""
    sharing = Counter(spelling(row.get("name")) for row in rows)

    def marks(row: Mapping[str, Any]) -> list[object]:
        colours = [row[key] for key in ("colour", "attack", "defend") if row.get(key)]
        return [] if sharing[spelling(row.get("name"))] == 1 else colours or [row.get("position") or "any"]

    return ["_".join(map(str, [row.get("name"), *marks(row)])) for row in rows]


def card_names(cards: Sequence[Card]) -> list[str]:
    return _full_names([dict(card) for card in cards])


def uses(cards: Sequence[Card], *effects: Effect) -> bool:
    return any(has_effect(card.abilities, effect) for card in cards if card.ability for effect in effects)


def has_bonuses(cards: Sequence[Card]) -> bool:
    return uses(cards, *_BONUSES)


def moves_of(cards: Sequence[Card]) -> list[tuple[str, Move]]:
    types = [card.card_type for card in cards]
    return list(named_moves(card_names(cards), types, uses(cards, *_ROW_DISCARDS)))


def limits_of(cards: Sequence[Card]) -> Limits:
    return Limits([card.name for card in cards], [card.abilities for card in cards])


CARD_LIST = CardList(Card, full_names=_full_names, vocabulary=WORDS)


def _with_counts(cards: list[Card], deck: Mapping[object, int]) -> list[Card]:
    """A count for a shared name is spread evenly over its cards; one for a single card then overrides it."""
    named = CARD_LIST.groups([dict(card) for card in cards])
    try:
        totals: dict[str, Any] = Names("card", named).match_keys(deck)
    except InputError as error:
        raise InputError(f"deck: {error}") from None
    counts = [card.count for card in cards]
    for name in sorted(totals, key=lambda name: -len(named[name])):
        each, left_over = divmod(totals[name], len(named[name]))
        for place, index in enumerate(named[name]):
            counts[index] = each + (place < left_over)
    return [card.model_copy(update={"count": count}) for card, count in zip(cards, counts, strict=True)]


def _refuse_twins(things: str, names: Sequence[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if spelling(name) in seen:
            twins = f"'{seen[spelling(name)]}' and '{name}'"
            raise InputError(f"the {things} {twins} would be typed alike; rename a card, or list it once")
        seen[spelling(name)] = name


class _Charts(Section):
    penalty: _ChartSteps
    stalling: _ChartSteps


class _Options(Section):
    hand_size: Annotated[int, whole(1, MAX_HAND)]
    defending_ends_turn: Flag
    period_turns: Annotated[int, whole(1, MAX_PERIOD_TURNS)]


class ScuffleConfig(Section):
    cards: Listed[Card]
    # Folded into `cards`, so that a full config states each count once.
    deck: dict[Any, Count] | None = Field(None, exclude=True)
    charts: _Charts
    rules: _Options

    @field_validator("cards")
    @classmethod
    def _can_be_told_apart(cls, cards: list[Card]) -> list[Card]:
        if len(cards) > MAX_KINDS:
            raise InputError(f"{len(cards)} kinds of card are more than the limit of {MAX_KINDS}")
        for index, card in enumerate(cards):
            try:
                _ = card.abilities
            except InputError as error:
                raise SettingError(str(error), "cards", index, "ability") from None
        _refuse_twins("cards", card_names(cards))
        _refuse_twins("actions", [name for name, _ in moves_of(cards)])
        limits_of(cards)
        return cards

    @model_validator(mode="after")
    def _count_the_deck(self) -> Self:
        self.cards[:] = _with_counts(self.cards, self.deck or {})
        total, hand_size = sum(card.count for card in self.cards), self.rules.hand_size
        if total > MAX_DECK:
            raise InputError(f"deck: {total:,} cards are more than the limit of {MAX_DECK:,}")
        if total < 2 * hand_size:
            raise InputError(f"deck: {total} cards cannot deal two hands of {hand_size} (rules.hand_size)")
        return self
