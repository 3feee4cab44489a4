"""Pydantic building blocks that read values as people type them, with messages that name the key."""

import functools
import numbers
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Set
from decimal import Decimal, InvalidOperation
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

import numpy as np
import pydantic
from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from matclash_env.errors import InputError, listed_mistakes, quoted
from matclash_env.files.names import Names, colon_hint, spelling

FORMAT = 1
MAX_SEED = 2**64 - 1

_TRUTH = dict.fromkeys(("true", "yes", "y", "on", "1"), True)
_TRUTH |= dict.fromkeys(("false", "no", "n", "off", "0"), False)
_GROUPED_DIGITS = re.compile(r"[+-]?[1-9]\d{0,2}([, '])\d{3}(\1\d{3})*")
_DOTTED_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+")
_LIST, _PAIRS = "a list, such as [a, b]", "'key: value' pairs"
# By the first word of pydantic's name for an error.
_SHAPES = {
    **dict.fromkeys(("list", "tuple", "set", "frozen", "sequence", "iterable"), _LIST),
    **dict.fromkeys(("dict", "mapping", "model", "dataclass"), _PAIRS),
    "string": "a name",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
}
_PYDANTICS_OWN_PART = re.compile(r"\[key\]|(function-\w+|list|dict|tuple|literal)\[.*|constrained-\w+")


Key = tuple[str | int, ...]
"""The way to a setting, such as `("cards", 3, "points")`."""


class SettingError(InputError):
    """For a validator that checks several settings: names the one at fault, from the top of the config."""

    def __init__(self, problem: str, *key: str | int) -> None:
        super().__init__(problem)
        self.key: Key = key


class Mistake(NamedTuple):
    key: Key
    problem: str
    stray: str | None = None
    """The key within `key` that does not belong there, if that is the problem."""

    def told(self, place: Callable[[Key], str]) -> str:
        where = place(self.key)
        return f"{where}: {self.problem}" if where else self.problem


class _Stray(NamedTuple):
    """In place of the value of a key that does not belong, so that pydantic goes on to the other keys."""

    problem: str


def key_text(key: Key) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part!s:.60}" for part in key).removeprefix(
        "."
    )


def _decimal(value: object) -> Decimal:
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        return Decimal(max(min(int(value), 10**30), -(10**30)))
    if isinstance(value, str | float | np.floating | Decimal):
        text = unicodedata.normalize("NFKC", str(value)).strip().replace("\u2212", "-")
        if _GROUPED_DIGITS.fullmatch(text):
            text = re.sub("[, ']", "", text)
        try:
            if len(text) <= 100 and (number := Decimal(text)).is_finite():
                return number
        except InvalidOperation:
            pass
    hint = (
        "; write a fraction with a dot" if isinstance(value, str) and re.fullmatch(r"\d+,\d+", value) else ""
    )
    raise InputError(f"expected a number, but found {'nothing' if value is None else quoted(value)}{hint}")


def read_whole(value: object, low: int, high: int) -> int:
    """A whole number from 3, "3", 3.0, "1e7", "10_000_000" or "10,000,000"."""
    if isinstance(value, str) and _DOTTED_THOUSANDS.fullmatch(value.strip()):
        raise InputError(f"{quoted(value)} could be thousands or a fraction; write it without the dot")
    number = _decimal(value)
    if low <= number <= high and _has_lost_digits(value, number):
        raise InputError(
            f"{quoted(value)} is a float, too large to hold every digit of a whole number; give an integer"
        )
    if not low <= number <= high or number != number.to_integral_value():
        raise InputError(f"expected a whole number from {low:,} to {high:,}, but found {quoted(value)}")
    return int(number)


def _has_lost_digits(value: object, number: Decimal) -> bool:
    """As a 64-bit seed has, once it was a float, or once a spreadsheet has shown it as 1.23457E+18."""
    if isinstance(value, float | np.floating):
        return bool(abs(number) >= 2 ** (np.finfo(type(value)).nmant + 1))
    return isinstance(value, str) and abs(number) >= 2**53 and bool(re.search("[.eE]", value))


def read_real(value: object, low: float, high: float) -> float:
    number = float(_decimal(value))
    if not low <= number <= high:
        raise InputError(f"expected a number from {low:g} to {high:g}, but found {quoted(value)}")
    if isinstance(value, str) and value.count(",") == 1:
        raise InputError(f"{quoted(value)} could be thousands or a fraction; write it without the comma")
    return number


def read_flag(value: object) -> bool:
    truth = _TRUTH.get(str(value).strip().casefold()) if np.isscalar(value) else None
    if truth is None:
        raise InputError(f"expected true or false, but found {'nothing' if value is None else quoted(value)}")
    return truth


def whole_argument(name: str, value: object, low: int, high: int) -> int:
    """A function's whole-number argument, or an error that names it."""
    try:
        return read_whole(value, low, high)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def read_seed(seed: object) -> int:
    if type(seed) is int and 0 <= seed <= MAX_SEED:
        return seed
    return whole_argument("seed", seed, 0, MAX_SEED)


def whole(low: int, high: int) -> BeforeValidator:
    """For `Annotated[int, whole(0, 9)]`."""
    return BeforeValidator(lambda value: read_whole(value, low, high))


def real(low: float, high: float) -> BeforeValidator:
    """For `Annotated[float, real(0, 1)]`."""
    return BeforeValidator(lambda value: read_real(value, low, high))


def one_of(kind: str, *choices: str, aliases: Mapping[str, str] | None = None) -> BeforeValidator:
    """For `Annotated[str, one_of("position", "top", "bottom")]`."""
    return BeforeValidator(Names(kind, choices, aliases).match)


def _read_name(value: object) -> str:
    name = value.strip() if isinstance(value, str) else ""
    if not (len(name) <= 40 and name.isprintable() and spelling(name).strip("+-")):
        raise InputError(f"expected a name of 1 to 40 printable characters, but found {quoted(value)}")
    return name


def read_seat(value: object) -> int:
    """A seat from 1, "1" or "player_1"."""
    by_agent_name = {"player0": 0, "player1": 1}
    return read_whole(by_agent_name.get(spelling(value), value) if isinstance(value, str) else value, 0, 1)


Flag = Annotated[bool, BeforeValidator(read_flag)]
Seat = Annotated[int, BeforeValidator(read_seat)]
Seed = Annotated[int, whole(0, MAX_SEED)]
NewName = Annotated[str, BeforeValidator(_read_name)]
"""A name that the user makes up, such as a card's in a deck of their own."""

_T = TypeVar("_T")


def _read_pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise InputError(f"expected two entries, one for each seat, but found {quoted(value)}")
    return value


def _read_list(value: object) -> object:
    if isinstance(value, Set):
        raise InputError("expected a list, but found a set, which has no order")
    return [] if value is None else value


BySeat = Annotated[list[_T], BeforeValidator(_read_pair)]
Listed = Annotated[list[_T], Field(fail_fast=True), BeforeValidator(_read_list)]
"""A list that may be left blank. Only its first mistake is looked into."""


def refuse_misplaced(data: object, homes: Mapping[str, Iterable[str]]) -> None:
    """Say where a key belongs, if `data` holds one that `homes` lists under another heading."""
    for home, keys in homes.items():
        names = Names("key", keys)
        for typed in data if isinstance(data, Mapping) else ():
            if names.find(typed):
                raise InputError(f"key {quoted(typed)} belongs under '{home}', indented")


class Section(pydantic.BaseModel):
    """A mapping with fixed keys, matched loosely. An unknown key's error suggests the nearest."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    usual_names: ClassVar[Mapping[str, str]] = {}
    """What other programs call our keys. Such a key is refused, and its error gives ours."""

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if data is None:
            return {}
        if not isinstance(data, Mapping):
            return data
        matched, problems = _keys_of(cls).sort_keys(data)
        return matched | {str(typed): _Stray(problem) for typed, problem in problems.items()}

    @classmethod
    def read(
        cls, data: object, source: str, context: object = None, place: Callable[[Key], str] = key_text
    ) -> Self:
        """Validate `data`; `source` (a file, or a word such as "setup") opens the error's message."""
        try:
            return cls.model_validate(data, context=context)
        except pydantic.ValidationError as error:
            raise InputError(listed_mistakes(source, [m.told(place) for m in mistakes_in(error)])) from None


@functools.cache
def _keys_of(section: type[Section]) -> Names:
    return Names("key", section.model_fields, usual=section.usual_names)


def mistakes_in(error: pydantic.ValidationError) -> list[Mistake]:
    """One for each key. Stray keys come first, and what they leave missing is not said."""
    found: dict[tuple[Key, str | None], Mistake] = {}
    details = sorted(error.errors(), key=lambda detail: not isinstance(detail["input"], _Stray))
    has_strays: set[Key] = set()
    for detail in details:
        cause = detail.get("ctx", {}).get("error")
        key = tuple(part for part in detail["loc"] if not _PYDANTICS_OWN_PART.fullmatch(str(part)))
        if isinstance(detail["input"], _Stray):
            mistake = Mistake(key[:-1], detail["input"].problem, str(key[-1]))
            has_strays.add(mistake.key)
        elif detail["type"] == "missing" and key[:-1] in has_strays:
            continue
        elif isinstance(cause, SettingError):
            mistake = Mistake(cause.key, str(cause))
        else:
            mistake = Mistake(key, str(cause) if isinstance(cause, Exception) else _problem(detail))
        found.setdefault((mistake.key, mistake.stray), mistake)
    return list(found.values())


def _problem(error: Any) -> str:
    """One of pydantic's own errors, in the words of ours."""
    kind, context = error["type"], error.get("ctx", {})
    if kind == "missing":
        return "is missing"
    found = "nothing" if error["input"] is None else quoted(error["input"])
    if kind in ("too_long", "too_short"):
        bound = (
            f"at most {context['max_length']}" if kind == "too_long" else f"at least {context['min_length']}"
        )
        return f"expected a list of {bound}, but found {found}"
    first, _, rest = kind.partition("_")
    if first in _SHAPES and not rest.startswith(("too_", "pattern")):
        return f"expected {_SHAPES[first]}, but found {found}{colon_hint(error['input'])}"
    demand = re.sub(r"^\w+ should", "must", error["msg"])
    return f"{demand[0].lower()}{demand[1:]}, but found {found}"


def without_format(document: Mapping[str, Any], source: str) -> dict[str, Any]:
    """The document less its optional `format` key, which must be one that this release reads."""
    if sum(spelling(key) == "format" for key in document) > 1:
        raise InputError(f"{source}: key 'format' is given twice")
    rest = {}
    for key, value in document.items():
        if spelling(key) != "format":
            rest[key] = value
        elif whole_argument(f"{source}: format", value, 1, 10**9) > FORMAT:
            raise InputError(
                f"{source}: format {value} needs a newer matclash; this one reads format {FORMAT}"
            )
    return rest
