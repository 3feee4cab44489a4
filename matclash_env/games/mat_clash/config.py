"""What a Mat Clash config and a setup may hold."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ValidationInfo, model_validator

from matclash_env.core.pile import MAX_DECK
from matclash_env.errors import InputError, quoted
from matclash_env.files.names import Names, spelling
from matclash_env.files.schema import BySeat, Flag, Listed, Seat, Section, one_of, refuse_misplaced, whole
from matclash_env.games.mat_clash.rules.cards import STYLES, Style
from matclash_env.games.mat_clash.rules.state import MAX_SCORE, Ending

ALIASES = {"beastin": "wild", "beastin_wild": "wild"}
_ONE_STYLE_OPTIONS = {"clone_negates": "folkstyle", "defended_reversal": "freestyle"}
_COUNTERPARTS = {"stalling": "passivity", "passivity": "stalling"}
_ENDING_ALIASES = {"technical_fall": "tech_fall", "pin": "fall"}

Count = Annotated[int, whole(0, MAX_DECK)]


def _match_card(typed: object, info: ValidationInfo) -> str:
    style: Style = info.context.style  # type: ignore[union-attr]
    cards = Names("card", style.cards, ALIASES)
    for rival in STYLES:
        if cards.find(typed) is None and Names("card", rival.cards).find(typed):
            hint = cards.hint(_COUNTERPARTS.get(spelling(typed), typed))
            raise InputError(f"{quoted(typed)} is a {rival.name} card, not a {style.name} one{hint}")
    return cards.match(typed)


def _match_deck(deck: Any, info: ValidationInfo) -> Any:
    if not isinstance(deck, Mapping):
        return deck
    for typed in deck:
        _match_card(typed, info)
    cards = info.context.style.cards  # type: ignore[union-attr]
    counts = Names("card", cards, ALIASES).match_keys(deck)
    return {name: counts[name] for name in cards}


CardName = Annotated[str, BeforeValidator(_match_card)]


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
    deck: Annotated[dict[str, Count], BeforeValidator(_match_deck)]
    rules: _Options

    @model_validator(mode="before")
    @classmethod
    def _refuse_misplaced_keys(cls, data: Any, info: ValidationInfo) -> Any:
        cards = {"deck": info.context.style.cards}  # type: ignore[union-attr]
        options = {"rules": [*_Options.model_fields, *_ONE_STYLE_OPTIONS]}
        refuse_misplaced(data, cards | options)
        refuse_misplaced(data.get("deck"), options)
        refuse_misplaced(data.get("rules"), cards)
        return data

    @model_validator(mode="after")
    def _can_be_dealt(self) -> Self:
        cards, hand_size = sum(self.deck.values()), self.rules.hand_size
        if cards > MAX_DECK:
            raise InputError(f"deck: {cards:,} cards are more than the limit of {MAX_DECK:,}")
        if cards < 2 * hand_size:
            raise InputError(f"deck: {cards} cards cannot deal two hands of {hand_size} (rules.hand_size)")
        return self


class FolkstyleConfig(_Config):
    rules: _FolkstyleOptions


class FreestyleConfig(_Config):
    rules: _FreestyleOptions


class BoutSetup(Section):
    first: Seat | None = None
    hands: BySeat[Listed[CardName]] | None = None
    draws: Listed[CardName] = []
    shown: BySeat[Listed[CardName]] | None = None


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
