"""What a grapple config and a setup may hold."""

import itertools
import math
import re
from collections import Counter
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, model_validator

from matclash_env.errors import InputError, quoted
from matclash_env.files.names import Names, spelling
from matclash_env.files.schema import (
    BySeat,
    Flag,
    Listed,
    Seat,
    Section,
    one_of,
    read_real,
    read_whole,
    whole,
)
from matclash_env.games.grapple.rules.cards import ALIASES, CARDS
from matclash_env.games.grapple.rules.grid import coordinates, square_name
from matclash_env.games.grapple.rules.state import (
    BOARD,
    MAX_CHOICES,
    MAX_DEALS,
    MAX_GRID,
    MAX_OPENING,
    MAX_POOL,
    MAX_RAISE,
    MAX_REACH,
    MAX_ROUNDS,
    MAX_SKILL_CARDS,
    MAX_SPEND,
    MAX_THROW,
    MAX_WAGER,
    RATE_UNIT,
    Posture,
    Skill,
    Stage,
    Tier,
)
from matclash_env.jit.compiling import Code

NOTHING = "none"
"""An empty hand or pocket. Null is taken: it leaves a fighter's item to chance."""
_MAX_RATE = 100
_CARD_NAMES = Names("card", CARDS, ALIASES)
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs")
_T = TypeVar("_T")


def _label(kind: str, code: type[Code], **aliases: str) -> BeforeValidator:
    return one_of(kind, *(member.label for member in code), aliases=aliases)


def _read_item(value: object) -> int | str:
    if isinstance(value, str) and spelling(value) == NOTHING:
        return NOTHING
    try:
        return read_whole(value, 0, MAX_REACH)
    except InputError:
        raise InputError(
            f"an item is its reach, from 0 to {MAX_REACH}, or '{NOTHING}', but found {quoted(value)}"
        ) from None


def _read_square(value: object) -> str:
    if not (isinstance(value, str) and re.fullmatch(r"[a-z] ?[1-9][0-9]?", value.strip().lower())):
        raise InputError(f"expected a square, such as c3, but found {quoted(value)}")
    return spelling(value)


def _read_rate(value: object) -> int | float:
    rate = read_real(value, 0, _MAX_RATE)
    if not math.isclose(rate * RATE_UNIT, round(rate * RATE_UNIT)):
        raise InputError(f"a rate has at most two decimals, but found {quoted(value)}")
    return int(rate) if rate.is_integer() else rate


def _read_card(value: object) -> str:
    name = _CARD_NAMES.find(value.translate(_SUIT_SYMBOLS) if isinstance(value, str) else value)
    if name is None:
        raise InputError(
            f"unknown card {quoted(value)}; write a rank (2-9, T, J, Q, K, A), then a suit (c, d, h, s)"
        )
    return name


def _length(least: int, most: int, what: str) -> AfterValidator:
    def check(entries: list[Any]) -> list[Any]:
        if not least <= len(entries) <= most:
            raise InputError(f"expected {least} to {most} {what}, but found {len(entries)}")
        return entries

    return AfterValidator(check)


_Points = Annotated[int, whole(0, MAX_POOL)]
_PoolSize = Annotated[int, whole(1, MAX_POOL)]
_Rounds = Annotated[int, whole(1, MAX_ROUNDS)]
_SkillName = Annotated[str, _label("skill", Skill)]
_TierName = Annotated[str, _label("tier", Tier)]
_Item = Annotated[int | str, BeforeValidator(_read_item)]
_Rate = Annotated[int | float, BeforeValidator(_read_rate)]
_Cards = Listed[Annotated[str, BeforeValidator(_read_card)]]
_Choices = Annotated[Listed[_T], _length(1, MAX_CHOICES, "choices")]


class Fighter(Section):
    """What is fixed about one fighter. The rest is left to the config's other sections."""

    skill: _SkillName | None = None
    ally: Flag | None = None
    in_hand: _Item | None = None
    kept: _Item | None = None
    blood: _PoolSize | None = None
    sweat: _PoolSize | None = None
    tears: _PoolSize | None = None
    posture: Annotated[str, _label("posture", Posture, on_the_ground="ground")] | None = None
    square: Annotated[str, BeforeValidator(_read_square)] | None = None


class _Pools(Section):
    blood: _PoolSize
    sweat: _PoolSize
    tears: _PoolSize


class _Drawn(Section):
    skills: _Choices[_SkillName]
    allies: _Choices[Flag]
    items: _Choices[_Item]


class _SkillLevel(Section):
    hidden: Annotated[int, whole(0, MAX_SKILL_CARDS)]
    face_up: Annotated[int, whole(0, MAX_SKILL_CARDS)]
    buy_in: _Points
    pain_rate: _Rate
    sleeper_rate: _Rate


class _Skills(Section):
    low: _SkillLevel
    mid: _SkillLevel
    high: _SkillLevel
    expert: _SkillLevel


class _Hit(Section):
    blood: _Points
    sweat: _Points
    tears: _Points


class _TierResult(Section):
    from_wager: Annotated[int, whole(1, MAX_WAGER)]
    move: Annotated[int, whole(0, 2 * Stage.PINNED)]
    hit: _Hit


class _Tiers(Section):
    basic: _TierResult
    standard: _TierResult
    enhanced: _TierResult
    catastrophic: _TierResult

    @model_validator(mode="after")
    def _cover_every_wager(self) -> Self:
        starts = [result.from_wager for _, result in self]
        if starts[0] != 1 or any(lower >= higher for lower, higher in itertools.pairwise(starts)):
            raise InputError(f"from_wager must be 1 for basic and rise with each tier, but found {starts}")
        return self


class Grid(Section):
    columns: Annotated[int, whole(2, MAX_GRID)]
    rows: Annotated[int, whole(1, MAX_GRID)]

    def check(self, squares: list[str]) -> None:
        for seat, square in enumerate(squares):
            column, row = coordinates(square)
            if column >= self.columns or row >= self.rows:
                corner = square_name(self.columns - 1, self.rows - 1)
                raise InputError(
                    f"fighters[{seat}].square: {square} is off the grid, which is a1 to {corner}"
                )
        if squares[0] == squares[1]:
            raise InputError(f"fighters: both would stand on {squares[0]}; give each a square of their own")


class _Options(Section):
    opening_limit: Annotated[int, whole(1, MAX_OPENING)]
    raise_limit: Annotated[int, whole(0, MAX_RAISE)]
    spend_limit: Annotated[int, whole(0, MAX_SPEND)]
    throw_range: Annotated[int, whole(1, MAX_THROW)]
    throw_hit: _TierName
    assisted_throw_hit: _TierName
    hit_moves_progression: Flag
    pin_rounds: _Rounds
    round_limit: _Rounds
    ties_go_to_second: Flag


class Config(Section):
    fighters: BySeat[Fighter]
    drawn: _Drawn
    pools: _Pools
    skills: _Skills
    tiers: _Tiers
    grid: Grid
    rules: _Options

    def squares(self) -> list[str]:
        """Where the fighters start: unless fixed, side by side in the middle."""
        column, row = self.grid.columns // 2 - 1, self.grid.rows // 2
        return [
            fighter.square or square_name(column + seat, row) for seat, fighter in enumerate(self.fighters)
        ]

    @model_validator(mode="after")
    def _fighters_fit(self) -> Self:
        self.grid.check(self.squares())
        return self


class Deal(Section):
    """Cards for one Versus. Chance deals whatever is not named."""

    hidden: BySeat[_Cards] = [[], []]
    face_up: BySeat[_Cards] = [[], []]
    board: Annotated[_Cards, _length(0, BOARD, "cards")] = []

    @model_validator(mode="after")
    def _one_deck(self) -> Self:
        for card, copies in Counter(itertools.chain(*self.hidden, *self.face_up, self.board)).items():
            if copies > 1:
                raise InputError(f"names '{card}' {copies} times, but the deck has one")
        return self


class Setup(Section):
    first: Seat | None = None
    fighters: BySeat[Fighter] | None = None
    progression: Annotated[int, whole(-Stage.PINNED, Stage.PINNED)] = 0
    wrestling: Flag | None = None
    pinned_rounds: Annotated[int, whole(0, MAX_ROUNDS)] = 0
    round: _Rounds = 1
    deals: Annotated[Listed[Deal], _length(0, MAX_DEALS, "deals")] = []
