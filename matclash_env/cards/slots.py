"""The slots in a wording: numbers, choices of words, names from the config, and parts with forms."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from matclash_env.cards.words import Form
from matclash_env.files.names import Names, spelling

UNSET = -1
"""In a clause, the value of a `Choice` or `Name` field that its phrase lacks. A `Number` field is then 0."""

NameLists = Mapping[str, Names]
"""The names that a `Name` slot may take, by their kind."""

_COUNTING = """zero one two three four five six seven eight nine ten
    eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"""
NUMBER_WORDS = {"a": 1, "an": 1, "another": 1} | {
    word: number for number, word in enumerate(_COUNTING.split())
}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
_WHOLE = re.compile(r"([+-]?)\s*(\d{1,6})")


class AnyName(Names):
    """Takes any few words for its one name."""

    def find(self, typed: object) -> str | None:
        return self.names[0] if len(str(typed).split()) <= 4 else None


@dataclass(frozen=True)
class Number:
    """A whole number. A signed one is always written with its sign, as in `attack +1`.

    In wordings that are never printed, what is typed may be `negative`, as in `loses 1 attack`, or be off
    by a `shift`, as in `fewer than 3`. The bounds are those of the value.
    """

    low: int
    high: int
    signed: bool = False
    field: str = "amount"
    negative: bool = False
    shift: int = 0

    def read(self, typed: str, names: NameLists) -> int | None:
        if found := _WHOLE.fullmatch(typed):
            number = int(found[1] + found[2]) if found[1] or not self.signed else None
        else:
            number = None if self.signed else NUMBER_WORDS.get(typed.casefold())
        if number is None:
            return None
        value = (-number if self.negative else number) + self.shift
        return value if self.holds(value) else None

    def show(self, value: int, names: NameLists) -> str:
        return f"{value:+}" if self.signed else str(value)

    def holds(self, value: int) -> bool:
        return self.low <= value <= self.high

    def words(self, names: NameLists) -> list[str]:
        return [f"a number from {self.show(self.low, names)} to {self.show(self.high, names)}"]

    @property
    def placeholder(self) -> str:
        if not self.signed:
            return "N"
        return "-N" if self.high < 0 else "+N"


class Choice:
    """One of some fixed words, each with its value. Of several with one value, the first is printed.

    What is good for a card's owner is bad if it befalls one of the `hostile` values, such as enemies.
    `also` has more wordings for the values, which are never printed. A manual lists the slot as `shown`.
    """

    def __init__(
        self,
        field: str,
        values: Mapping[str, int],
        hostile: Collection[int] = (),
        also: Mapping[str, int] | None = None,
        shown: str = "",
    ) -> None:
        self.field, self.hostile, self.shown = field, hostile, shown
        self.also = [Form(wording, **{field: value}) for wording, value in (also or {}).items()]  # type: ignore[arg-type]
        self.values = {spelling(word): value for word, value in values.items()}
        self._words = {value: word for word, value in reversed(list(values.items()))}

    def read(self, typed: str, names: NameLists) -> int | None:
        return self.values.get(spelling(typed))

    def show(self, value: int, names: NameLists) -> str:
        return self._words[value]

    def holds(self, value: int) -> bool:
        return value in self._words

    def words(self, names: NameLists) -> list[str]:
        return [self._words[value] for value in sorted(self._words)]

    @property
    def placeholder(self) -> str:
        return self.shown or "/".join(self.words({}))


@dataclass(frozen=True)
class Name:
    """A name from the config, such as a card's or a tag's. Its value is its index among those of its kind."""

    field: str
    plural: bool = False
    """Whether `Robots` is read too. It is never printed so."""

    def read(self, typed: str, names: NameLists) -> int | None:
        if not names[self.field].names:
            return None
        name = names[self.field].find(typed)
        for ending, singular in _PLURALS if self.plural and name is None else ():
            if name is None and typed.casefold().endswith(ending):
                name = names[self.field].find(typed[: -len(ending)] + singular)
        return None if name is None else names[self.field].names.index(name)

    def show(self, value: int, names: NameLists) -> str:
        name = names[self.field].names[value]
        return f'"{name}"' if re.search("[,:;.]", name) else name

    def holds(self, value: int) -> bool:
        return value != UNSET

    def words(self, names: NameLists) -> list[str]:
        return list(names[self.field].names) or [f"a {self.field} (the cards have none)"]

    @property
    def placeholder(self) -> str:
        return self.field.upper()


class Part:
    """A piece of a phrase with forms of its own, such as a target: `a chosen friend`, `friends tagged pack`.

    A manual lists it as `shown`, or else spells each phrase out with each of its forms.
    """

    def __init__(self, *forms: Form, shown: str = "") -> None:
        self.forms, self.shown = forms, shown


Slot = Number | Choice | Name | Part
