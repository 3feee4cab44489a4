"""What a Mat Clash config and a setup may hold."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, ValidationInfo, field_validator, model_validator

from matclash_env.cards.wrestling import Effect, Trigger
from matclash_env.core.pile import MAX_DECK
from matclash_env.errors import InputError, quoted, warn
from matclash_env.files.names import Names, spelling
from matclash_env.files.schema import (
    BySeat,
    Flag,
    Listed,
    Seat,
    Section,
    SettingError,
    one_of,
    refuse_misplaced,
    whole,
)
from matclash_env.games.mat_clash.rules.card_table import CardTable
from matclash_env.games.mat_clash.rules.cards import ALIASES, Card, Count, linked, standard_cards
from matclash_env.games.mat_clash.rules.state import MAX_ACTIONS, MAX_KINDS, MAX_SCORE, Ending

_ONE_STYLE_OPTIONS = {"clone_negates": "folkstyle", "defended_reversal": "freestyle"}
_MOST_MISTAKES = 10
_COUNTERPARTS = {"stalling": "passivity", "passivity": "stalling"}
_ENDING_ALIASES = {"technical_fall": "tech_fall", "pin": "fall"}


def _match_card(typed: object, cards: Names, style: str) -> str:
    if cards.find(typed) is None:
        rival = "freestyle" if style == "folkstyle" else "folkstyle"
        if (name := Names("card", standard_cards(rival)).find(typed)) and name not in standard_cards(style):
            hint = cards.hint(_COUNTERPARTS.get(name, typed))
            raise InputError(f"{quoted(typed)} is a {rival} card, not a {style} one{hint}")
    return cards.match(typed)


class _Options(Section):
    hand_size: Annotated[int, whole(0, MAX_DECK // 2)]
    draws: Count
    pin_after: Count
    must_play: Flag
    skip_threats: Flag
    pin_from_top_only: Flag
    tech_fall_ends_bout: Flag

    @model_validator(mode="before")
    @classmethod
    def _refuse_the_other_styles(cls, data: Any) -> Any:
        typed = {spelling(key) for key in data} if isinstance(data, Mapping) else set()
        for option, style in _ONE_STYLE_OPTIONS.items():
            if spelling(option) in typed and option not in cls.model_fields:
                raise InputError(f"'{option}' is an option of {style} alone")
        return data


class _FolkstyleOptions(_Options):
    clone_negates: Flag


class _FreestyleOptions(_Options):
    defended_reversal: Annotated[str, one_of("position", "neutral", "bottom")]


class _Config(Section):
    style: ClassVar[str]
    cards: Listed[Card]
    deck: dict[str, Count]
    """As typed, the counts that override those of `cards`. Once read, the two hold the same."""
    rules: _Options

    @model_validator(mode="before")
    @classmethod
    def _refuse_misplaced_keys(cls, data: Any) -> Any:
        cards = {"deck": standard_cards(cls.style)}
        options = {"rules": [*_Options.model_fields, *_ONE_STYLE_OPTIONS]}
        refuse_misplaced(data, cards | options)
        names = Names("card", (str(card.get("name")) for card in data.get("cards", ())))
        refuse_misplaced(
            data.get("deck"), {"rules": [key for key in options["rules"] if not names.find(key)]}
        )
        refuse_misplaced(data.get("rules"), cards)
        return data

    @field_validator("cards")
    @classmethod
    def _link_cards(cls, cards: list[Card]) -> list[Card]:
        if not 1 <= len(cards) <= MAX_KINDS:
            raise InputError(f"a deck has 1 to {MAX_KINDS} kinds of card, but this one has {len(cards)}")
        for index in _repeats([card.name for card in cards]):
            raise SettingError("another card has this name", "cards", index, "name")
        cards = linked(cards, cls.style)
        for index in _repeats([card.title for card in cards]):
            raise SettingError(
                f"another card is shown as {quoted(cards[index].title)}", "cards", index, "label"
            )
        return cards

    @field_validator("deck", mode="before")
    @classmethod
    def _match_deck(cls, deck: Any, info: ValidationInfo) -> Any:
        if not isinstance(deck, Mapping) or "cards" not in info.data:
            return deck
        counts = {card.name: card.count for card in info.data["cards"]}
        names = Names("card", counts, ALIASES)
        mistakes = []
        for typed in deck:
            try:
                _match_card(typed, names, cls.style)
            except InputError as error:
                mistakes.append(str(error))
        if mistakes:
            raise InputError(". Also, ".join(mistakes[:_MOST_MISTAKES]))
        return counts | names.match_keys(deck)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        self.cards[:] = [card.model_copy(update={"count": self.deck[card.name]}) for card in self.cards]
        cards, hand_size, table = sum(self.deck.values()), self.rules.hand_size, self.table
        if cards > MAX_DECK:
            raise InputError(f"deck: {cards:,} cards are more than the limit of {MAX_DECK:,}")
        if cards < 2 * hand_size:
            raise InputError(f"deck: {cards} cards cannot deal two hands of {hand_size} (rules.hand_size)")
        if (score := table.highest_score()) > MAX_SCORE:
            raise InputError(f"cards: together they could score {score:,}; the limit is {MAX_SCORE:,}")
        if (actions := len(table.action_names)) > MAX_ACTIONS:
            raise InputError(f"cards: they need {actions} actions; the limit is {MAX_ACTIONS}")
        for index in _repeats(table.action_names):
            raise InputError(f"cards: two actions would be named {quoted(table.action_names[index])}")
        for problem in _idle_settings(self.cards, table):
            warn(problem)
        return self

    @cached_property
    def table(self) -> CardTable:
        return CardTable(self.cards, self.rules)


def _repeats(names: list[str]) -> Iterator[int]:
    seen: Counter[str] = Counter()
    for index, name in enumerate(map(spelling, names)):
        seen[name] += 1
        if seen[name] > 1:
            yield index


def _idle_settings(cards: list[Card], table: CardTable) -> Iterator[str]:
    """What was typed on a card and can never happen."""
    for card in cards:
        triggers = {ability.when.code for ability in table.abilities[card.name]}
        can_score = card.points or card.scoring != "points" or table.uses(Effect.NEXT_CARD)
        if triggers & {Trigger.SCORING, Trigger.KEEPING} and not can_score:
            yield f"card {quoted(card.name)} has no points, so its ability on scoring never fires"
        if Trigger.STOPPING in triggers and not any(card.name in each.answered_by for each in table.attacks):
            yield f"card {quoted(card.name)} stops no card, so its ability on stopping an attack never fires"
        if table.stoppers(table[card.name]):
            continue
        if Trigger.STOPPED in triggers:
            yield f"nothing can stop card {quoted(card.name)}, so its ability on being stopped never fires"
        if card.if_stopped:
            yield f"nothing can stop card {quoted(card.name)}, so its 'if_stopped' changes nothing"
        if card.answered_by and card.goes_again:
            yield f"card {quoted(card.name)} skips or keeps the turn, so nothing can stop it"


class FolkstyleConfig(_Config):
    style = "folkstyle"
    rules: _FolkstyleOptions


class FreestyleConfig(_Config):
    style = "freestyle"
    rules: _FreestyleOptions


def _match_setup_card(typed: object, info: ValidationInfo) -> str:
    game: Any = info.context
    return _match_card(typed, game.typed_cards, game.config.style)


def _match_shown_card(typed: object, info: ValidationInfo) -> str:
    if typed is None:
        raise InputError("a card that both players have seen cannot be unknown")
    return _match_setup_card(typed, info)


_Hidden = Listed[Annotated[str, BeforeValidator(_match_setup_card)] | None]
"""Cards, with None for one that is unknown."""


class BoutSetup(Section):
    first: Seat | None = None
    hands: BySeat[_Hidden | None] | None = None
    draws: _Hidden = []
    shown: BySeat[Listed[Annotated[str, BeforeValidator(_match_shown_card)]]] | None = None


class _FinishedBout(Section):
    winner: Seat
    how: Annotated[str, one_of("ending", *(ending.label for ending in Ending), aliases=_ENDING_ALIASES)]
    score: BySeat[Annotated[int, whole(0, MAX_SCORE)]] = [0, 0]

    @model_validator(mode="after")
    def _winner_is_not_behind(self) -> Self:
        if self.how != Ending.FALL.label and self.score[self.winner] < max(self.score):
            raise InputError(f"player_{self.winner} cannot win on points at {self.score}; scores go by seat")
        return self


class DualSetup(BoutSetup):
    bouts: Listed[_FinishedBout] = []
