"""What a grapple config may hold."""

import itertools
import math
import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, field_validator, model_serializer, model_validator

from matclash_env.errors import InputError, quoted, warn
from matclash_env.files.names import Names, spelling
from matclash_env.files.schema import (
    BySeat,
    Flag,
    Listed,
    NewName,
    Section,
    SettingError,
    one_of,
    read_real,
    read_whole,
    whole,
)
from matclash_env.games.grapple.rules.grid import coordinates, square_name
from matclash_env.games.grapple.rules.state import (
    FIRST_WEAPON,
    MAX_CHOICES,
    MAX_GRID,
    MAX_OPENING,
    MAX_POOL,
    MAX_RAISE,
    MAX_REACH,
    MAX_ROUNDS,
    MAX_SKILL_CARDS,
    MAX_SKILLS,
    MAX_SPEND,
    MAX_THROW,
    MAX_WAGER,
    MAX_WEAPONS,
    NO_ITEM,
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
_WHAT_AN_ITEM_IS = f"an item is its reach, from 0 to {MAX_REACH}, or '{NOTHING}', or a weapon's name"
_T = TypeVar("_T")


def _label(kind: str, code: type[Code], **aliases: str) -> BeforeValidator:
    return one_of(kind, *(member.label for member in code), aliases=aliases)


def _read_item(value: object) -> int | str:
    """A name is matched later, once the weapons are known."""
    if isinstance(value, str) and any(map(str.isalpha, value)):
        return NOTHING if spelling(value) == NOTHING else value
    try:
        return read_whole(value, 0, MAX_REACH)
    except InputError:
        raise InputError(f"{_WHAT_AN_ITEM_IS}, but found {quoted(value)}") from None


def _read_square(value: object) -> str:
    if not (isinstance(value, str) and re.fullmatch(r"[a-z] ?[1-9][0-9]?", value.strip().lower())):
        raise InputError(f"expected a square, such as c3, but found {quoted(value)}")
    return spelling(value)


def _read_rate(value: object) -> int | float:
    rate = read_real(value, 0, _MAX_RATE)
    if not math.isclose(rate * RATE_UNIT, round(rate * RATE_UNIT)):
        raise InputError(f"a rate has at most two decimals, but found {quoted(value)}")
    return int(rate) if rate.is_integer() else rate


def length(least: int, most: int, what: str) -> AfterValidator:
    def check(entries: list[Any]) -> list[Any]:
        if not least <= len(entries) <= most:
            raise InputError(f"expected {least} to {most} {what}, but found {len(entries)}")
        return entries

    return AfterValidator(check)


_Points = Annotated[int, whole(0, MAX_POOL)]
_PoolSize = Annotated[int, whole(1, MAX_POOL)]
Rounds = Annotated[int, whole(1, MAX_ROUNDS)]
_TierName = Annotated[str, _label("tier", Tier)]
_Item = Annotated[int | str, BeforeValidator(_read_item)]
_Rate = Annotated[int | float, BeforeValidator(_read_rate)]
_Choices = Annotated[Listed[_T], length(1, MAX_CHOICES, "choices")]


class Fighter(Section):
    """What is fixed about one fighter. The rest is left to the config's other sections."""

    skill: NewName | None = None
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
    skills: _Choices[NewName]
    allies: _Choices[Flag]
    items: _Choices[_Item]


class _SkillLevel(Section):
    hidden: Annotated[int, whole(0, MAX_SKILL_CARDS)]
    face_up: Annotated[int, whole(0, MAX_SKILL_CARDS)]
    buy_in: _Points
    pain_rate: _Rate
    sleeper_rate: _Rate


class _Hit(Section):
    blood: _Points = 0
    sweat: _Points = 0
    tears: _Points = 0


class _Weapon(Section):
    """At a tier that it does not name, it hits as bare hands do."""

    reach: Annotated[int, whole(0, MAX_REACH)] = 0
    basic: _Hit | None = None
    standard: _Hit | None = None
    enhanced: _Hit | None = None
    catastrophic: _Hit | None = None


def _by_name(section: str, typed: object, entry_type: type[Section], first: list[str], most: int) -> object:
    """Entries by name, those of `first` first. One may be `like` an earlier one."""
    if not isinstance(typed, Mapping):
        return {} if typed is None else typed
    if len(typed) > most:
        raise InputError(f"{len(typed):,} are more than the limit of {most}")
    kind, keys = section.removesuffix("s"), Names("key", ["like", *entry_type.model_fields])
    standard = Names(kind, first)
    needed = [key for key, field in entry_type.model_fields.items() if field.is_required()]
    entries: dict[Any, Any] = {}
    for name in sorted(typed, key=lambda name: [*first, None].index(standard.find(name))):
        earlier = Names(kind, map(str, entries))
        try:
            if earlier.find(name):
                raise InputError("is given twice")
            if not isinstance(entry := typed[name] or {}, Mapping):
                raise InputError(f"expected 'key: value' pairs, but found {quoted(entry)}")
            entry = keys.match_keys(entry)
            if "like" in entry:
                entry = entries[earlier.match(entry.pop("like"))] | entry
            if lacking := ", ".join(key for key in needed if key not in entry):
                raise InputError(f"unknown {kind}{earlier.hint(name)}; a new one needs 'like', or {lacking}")
        except InputError as error:
            raise SettingError(str(error), section, str(name)) from None
        entries[standard.find(name) or str(name)] = entry
    return entries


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
    pin_rounds: Rounds
    round_limit: Rounds
    ties_go_to_second: Flag


class Config(Section):
    fighters: BySeat[Fighter]
    drawn: _Drawn
    pools: _Pools
    skills: dict[NewName, _SkillLevel]
    weapons: dict[NewName, _Weapon] = {}
    tiers: _Tiers
    grid: Grid
    rules: _Options

    @field_validator("skills", mode="before")
    @classmethod
    def _read_skills(cls, typed: object) -> object:
        return _by_name("skills", typed, _SkillLevel, [skill.label for skill in Skill], MAX_SKILLS)

    @field_validator("weapons", mode="before")
    @classmethod
    def _read_weapons(cls, typed: object) -> object:
        for name in typed if isinstance(typed, Mapping) else ():
            if spelling(name) == NOTHING or not any(map(str.isalpha, str(name))):
                raise InputError(f"{quoted(name)} would be taken for a reach or an empty hand; rename it")
        return _by_name("weapons", typed, _Weapon, [], MAX_WEAPONS)

    @model_serializer(mode="wrap")
    def _without_an_empty_armoury(self, dump: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        return {key: value for key, value in dump(self).items() if key != "weapons" or value}

    def skill_number(self, typed: str) -> int:
        return Names("skill", self.skills).index(typed)

    def item_number(self, typed: int | str) -> int:
        if typed == NOTHING or isinstance(typed, int):
            return NO_ITEM if typed == NOTHING else int(typed)
        weapons = Names("weapon", self.weapons)
        if weapons.find(typed) is None:
            raise InputError(f"unknown weapon {quoted(typed)}{weapons.hint(typed)}; {_WHAT_AN_ITEM_IS}")
        return FIRST_WEAPON + weapons.index(typed)

    def weapon_name(self, item: int) -> str | None:
        return list(self.weapons)[item - FIRST_WEAPON] if item >= FIRST_WEAPON else None

    def with_our_names(self, fighter: Fighter, seat: int) -> Fighter:
        """The fighter with their skill and weapons spelt as this config defines them."""
        keys = [key for key in ("skill", "in_hand", "kept") if getattr(fighter, key) is not None]
        named = {key: self._our_name(getattr(fighter, key), "fighters", seat, key) for key in keys}
        return fighter.model_copy(update=named)

    def _our_name(self, typed: Any, *key: str | int) -> Any:
        try:
            if "skill" in key or "skills" in key:
                return list(self.skills)[self.skill_number(typed)]
            return self.weapon_name(self.item_number(typed)) or typed
        except InputError as error:
            raise SettingError(str(error), *key) from None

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

    @model_validator(mode="after")
    def _match_names(self) -> Self:
        self.fighters[:] = [self.with_our_names(fighter, seat) for seat, fighter in enumerate(self.fighters)]
        for key, choices in (("skills", self.drawn.skills), ("items", self.drawn.items)):
            choices[:] = [self._our_name(typed, "drawn", key, place) for place, typed in enumerate(choices)]
        fixed = [name for f in self.fighters for name in (f.skill, f.in_hand, f.kept)]
        own = {"drawn.skills": list(self.skills)[len(Skill) :], "drawn.items": list(self.weapons)}
        for key, names in own.items():
            for name in set(names) - {*fixed, *self.drawn.skills, *self.drawn.items}:
                warn(f"only a setup can give {quoted(name)} to a fighter; name it in {key} or in fighters")
        return self
