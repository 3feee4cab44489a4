"""What a ScrapLords config and a setup may hold."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ValidationInfo, field_validator, model_serializer, model_validator

from matclash_env.cards.abilities import Abilities
from matclash_env.cards.card_list import NOT_RULES, AbilityText, BaseCard, Tags
from matclash_env.core.pile import MAX_DECK
from matclash_env.errors import InputError
from matclash_env.files.names import Names, spelling
from matclash_env.files.schema import (
    BySeat,
    Flag,
    Listed,
    NewName,
    Seat,
    Section,
    SettingError,
    refuse_misplaced,
    whole,
)
from matclash_env.games.scraplords.actions import other_actions
from matclash_env.games.scraplords.card_checks import cost_mistakes, read_abilities
from matclash_env.games.scraplords.rules.board import TILE_NAMES
from matclash_env.games.scraplords.rules.cards import (
    HAND_SIZE,
    MAX_ACTIONS_A_TURN,
    MAX_BONUS,
    MAX_COMBINED,
    MAX_KINDS,
    MAX_RANGE,
    MAX_STAT,
    MAX_VALUE,
    Type,
)
from matclash_env.games.scraplords.rules.state import MAX_CARDS, MAX_TURNS

Count = Annotated[int, whole(0, MAX_DECK)]

_TYPE_ALIASES = {"ammo": "attack_upgrade", "quick_fix": "defense_upgrade", "item": "bounty_item"}
_TYPES = Names("type", (card_type.label for card_type in Type), _TYPE_ALIASES)
_TILES = Names("tile", TILE_NAMES)
_ZEROS = ("0", "00", "no", "n", "false", "off")
_NUMBERS = ("attack", "defense", "value", "range", "first_strike", "bonus")
REQUIRED = {
    "character": ("attack", "defense", "value"),
    "bounty_item": ("value",),
    "attack_upgrade": ("bonus",),
    "defense_upgrade": ("bonus",),
    "condition": ("bonus",),
    "perk": ("ability",),
    "usable_item": ("ability",),
    "held_bounty": ("value",),
    "trap": ("ability",),
}
_OPTIONAL = {"character": ("range", "first_strike")}
_MAX_FIELD_EFFECT = 20


class Card(BaseCard):
    name: NewName
    type: Annotated[str, BeforeValidator(_TYPES.match)]
    count: Count = 1
    attack: Annotated[int, whole(0, MAX_STAT)] = 0
    defense: Annotated[int, whole(0, MAX_STAT)] = 0
    value: Annotated[int, whole(1, MAX_VALUE)] = 0
    range: Annotated[int, whole(1, MAX_RANGE)] = 1
    first_strike: Flag = False
    bonus: Annotated[int, whole(1, MAX_BONUS)] = 0
    action_cost: Annotated[int, whole(0, MAX_COMBINED)] | None = None
    tags: Tags = []
    ability: AbilityText = ""

    @model_validator(mode="before")
    @classmethod
    def _read_by_type(cls, data: Any) -> Any:
        """An `item` with uses is held, and a sheet may say 0 for a number that a type lacks."""
        kind = _TYPES.find(data.get("type")) if isinstance(data, Mapping) else None
        if kind is None:
            return data
        if (
            spelling(data["type"]) == "item"
            and data.get("ability")
            and spelling(data.get("value", 0)) in _ZEROS
        ):
            kind = "usable_item"
        if kind == "usable_item" and spelling(data.get("value", 0)) not in _ZEROS:
            kind = "held_bounty"
        lacking = set(_NUMBERS) - {*REQUIRED.get(kind, ()), *_OPTIONAL.get(kind, ())}
        kept = {
            key: value for key, value in data.items() if key not in lacking or spelling(value) not in _ZEROS
        }
        return kept | {"type": kind}

    @model_validator(mode="after")
    def _has_its_types_numbers(self) -> Self:
        required = self._required
        for key in required:
            if key not in self.model_fields_set or getattr(self, key) == "":
                raise InputError(f"'{self.name}' is of type {self.type}, so it needs '{key}'")
        for key in _NUMBERS:
            if key in self.model_fields_set and key not in required + _OPTIONAL.get(self.type, ()):
                raise InputError(f"'{self.name}' is of type {self.type}, which has no '{key}'")
        return self

    @model_serializer
    def _without_blanks(self) -> dict[str, Any]:
        needed = ("name", "type", "count", *self._required)
        pairs = sorted(self, key=lambda pair: pair[0] in NOT_RULES)
        return {
            key: value for key, value in pairs if key in needed or value != Card.model_fields[key].default
        }

    @property
    def kind(self) -> Type:
        """An upgrade or a condition with an ability in place of a bonus has only that ability's uses."""
        is_all_text = "bonus" in REQUIRED.get(self.type, ()) and self.ability and not self.bonus
        return Type.USABLE_ITEM if is_all_text else Type[self.type.upper()]

    @property
    def _required(self) -> tuple[str, ...]:
        return REQUIRED.get(self.kind.label, ())

    def numbers(self) -> dict[str, int]:
        return {key: getattr(self, key) for key in _NUMBERS}


class _Options(Section):
    bounties_to_win: Annotated[int, whole(1, MAX_CARDS)]
    turn_limit: Annotated[int, whole(1, MAX_TURNS)]
    owner_may_claim: Flag
    scorer_counts: Flag
    duel_bonus: Annotated[int, whole(0, MAX_BONUS)]
    first_strike_bonus: Annotated[int, whole(0, MAX_STAT)]
    actions_per_turn: Annotated[int, whole(1, MAX_ACTIONS_A_TURN)]
    damage_lasts: Flag
    traps_first: Flag
    thief_chooses: Flag


class FieldEffect(Section):
    attack: Annotated[int, whole(-_MAX_FIELD_EFFECT, _MAX_FIELD_EFFECT)] = 0
    defense: Annotated[int, whole(-_MAX_FIELD_EFFECT, _MAX_FIELD_EFFECT)] = 0
    cost: Annotated[int, whole(1, MAX_COMBINED)] = 1


def _match_tiles(tiles: Any) -> Any:
    if tiles is None:
        return {}
    return _TILES.match_keys(tiles) if isinstance(tiles, Mapping) else tiles


_Tiles = BeforeValidator(_match_tiles)


def _match_counts(counts: Any, info: ValidationInfo) -> Any:
    """Counts by card, from a mapping or from a list with a name for each copy."""
    if "cards" not in info.data:  # Their own error comes first.
        return {}
    names = Names("card", (card.name for card in info.data["cards"]))
    if isinstance(counts, list | tuple):
        return Counter(map(names.match, counts))
    return names.match_keys(counts) if isinstance(counts, Mapping) else counts


_Counts = Annotated[dict[str, Count], BeforeValidator(_match_counts)]


class Config(Section):
    cards: list[Card]
    deck: _Counts
    decks: BySeat[_Counts] | None
    rules: _Options
    field_effects: Annotated[dict[str, FieldEffect], _Tiles]

    @model_validator(mode="before")
    @classmethod
    def _refuse_misplaced_keys(cls, data: Any) -> Any:
        refuse_misplaced(data, {"rules": _Options.model_fields})
        return data

    @field_validator("cards")
    @classmethod
    def _can_be_read(cls, cards: list[Card]) -> list[Card]:
        if not 1 <= len(cards) <= MAX_KINDS:
            raise InputError(f"expected 1 to {MAX_KINDS} kinds of card, but found {len(cards):,}")
        read_abilities(cards)
        return cards

    @model_validator(mode="after")
    def _actions_can_be_told_apart(self) -> Self:
        taken = {spelling(name): f"the action '{name}'" for name in other_actions(self, self.abilities)}
        for index, card in enumerate(self.cards):
            if (name := spelling(card.name)) in taken:
                raise SettingError(
                    f"'{card.name}' reads the same as {taken[name]}; rename it", "cards", index, "name"
                )
            taken[name] = f"the card '{card.name}'"
        return self

    @model_validator(mode="after")
    def _costs_can_be_paid(self) -> Self:
        for index, problem in cost_mistakes(self.cards, self.abilities, self.rules.actions_per_turn):
            raise SettingError(problem, "cards", index, "action_cost")
        for tile, effect in self.field_effects.items():
            if effect.cost > self.rules.actions_per_turn:
                raise SettingError("that is more than a turn's actions", "field_effects", tile, "cost")
        return self

    @model_validator(mode="after")
    def _can_be_dealt(self) -> Self:
        if self.decks is None:
            self._check_deck("deck", self.drafted(), hands=2)
            self._check_draft()
        elif self.deck:
            raise InputError("deck: sets the counts of the draft, but with 'decks' there is none")
        for seat, deck in enumerate(self.decks or ()):
            self._check_deck(f"decks[{seat}]", deck, hands=1)
        return self

    @property
    def abilities(self) -> list[Abilities]:
        """By kind of card."""
        return read_abilities(self.cards)

    def drafted(self) -> dict[str, int]:
        return {card.name: self.deck.get(card.name, card.count) for card in self.cards}

    def _count(self, deck: Mapping[str, int], *types: Type) -> int:
        return sum(deck.get(card.name, 0) for card in self.cards if card.kind in types)

    def _check_deck(self, key: str, deck: Mapping[str, int], hands: int) -> None:
        cards, fewest = sum(deck.values()), hands * HAND_SIZE
        if not fewest <= cards <= MAX_DECK:
            raise InputError(f"{key}: expected {fewest} to {MAX_DECK:,} cards, but found {cards:,}")
        if min(self._count(deck, Type.BOUNTY_ITEM), HAND_SIZE + 1) >= self.rules.bounties_to_win:
            raise InputError(
                f"{key}: its bounty items could win before the first move; "
                f"use fewer than {self.rules.bounties_to_win}, or raise rules.bounties_to_win"
            )

    def _check_draft(self) -> None:
        deck = self.drafted()
        bounties = self._count(deck, Type.CHARACTER, Type.BOUNTY_ITEM, Type.HELD_BOUNTY)
        for pile, cards in (("bounty", bounties), ("non-bounty", sum(deck.values()) - bounties)):
            if cards % 2:
                raise InputError(
                    f"deck: the draft cannot deal {cards} {pile} cards evenly; add or remove one"
                )


def _match_card(typed: object, info: ValidationInfo) -> str:
    names: Names = info.context.typed_cards  # type: ignore[union-attr]
    return names.match(typed)


_CardName = Annotated[str, BeforeValidator(_match_card)]
_Hidden = BySeat[Listed[_CardName | None] | None]
"""`null` is a card, or a whole hand or pile, that is dealt at random."""


class Setup(Section):
    first: Seat | None = None
    turn: Annotated[int, whole(1, MAX_TURNS)] = 1
    actions_left: Annotated[int, whole(1, MAX_ACTIONS_A_TURN)] | None = None
    hands: _Hidden | None = None
    draws: _Hidden | None = None
    decks: _Hidden | None = None
    back_lots: BySeat[Listed[_CardName]] = [[], []]
    board: BySeat[Annotated[dict[str, _CardName], _Tiles]] = [{}, {}]
    face_down: BySeat[Annotated[dict[str, _CardName | None], _Tiles]] = [{}, {}]
    traps: BySeat[Annotated[dict[str, _CardName | None], _Tiles]] = [{}, {}]
