"""What a game's vocabulary of abilities is made of: phrases, and the slots in them."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from matclash_env.files.names import Names, spelling

UNSET = -1
"""In a clause, the value of a `Choice` or `Name` field that its phrase lacks. A `Number` field is then 0."""

NameLists = Mapping[str, Names]
"""The names that a `Name` slot may take, by their kind."""

_NUMBER_WORDS = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate("zero one two three four five six seven eight nine ten".split())
}
_WHOLE = re.compile(r"([+-]?)\s*(\d{1,6})")


@dataclass(frozen=True)
class Number:
    """A whole number. A signed one is always written with its sign, as in `attack +1`."""

    low: int
    high: int
    signed: bool = False
    field: str = "amount"

    def read(self, typed: str, names: NameLists) -> int | None:
        if found := _WHOLE.fullmatch(typed):
            number = int(found[1] + found[2]) if found[1] or not self.signed else None
        else:
            number = None if self.signed else _NUMBER_WORDS.get(typed.casefold())
        return number if number is not None and self.low <= number <= self.high else None

    def show(self, value: int, names: NameLists) -> str:
        return f"{value:+}" if self.signed else str(value)

    def words(self, names: NameLists) -> list[str]:
        return [f"a number from {self.show(self.low, names)} to {self.show(self.high, names)}"]

    @property
    def placeholder(self) -> str:
        return "+N" if self.signed else "N"


class Choice:
    """One of some fixed words, each with its value. Of several with one value, the first is printed."""

    def __init__(self, field: str, values: Mapping[str, int]) -> None:
        self.field = field
        self._values = {spelling(word): int(value) for word, value in values.items()}
        self._words = {int(value): word for word, value in reversed(list(values.items()))}

    def read(self, typed: str, names: NameLists) -> int | None:
        return self._values.get(spelling(typed))

    def show(self, value: int, names: NameLists) -> str:
        return self._words[value]

    def words(self, names: NameLists) -> list[str]:
        return [self._words[value] for value in sorted(self._words)]

    @property
    def placeholder(self) -> str:
        return "/".join(self.words({}))


@dataclass(frozen=True)
class Name:
    """A name from the config, such as a card's or a tag's. Its value is its index among those of its kind."""

    field: str

    def read(self, typed: str, names: NameLists) -> int | None:
        name = names[self.field].find(typed, strict=True)
        return None if name is None else names[self.field].names.index(name)

    def show(self, value: int, names: NameLists) -> str:
        name = names[self.field].names[value]
        return f'"{name}"' if re.search("[,:;.]", name) else name

    def words(self, names: NameLists) -> list[str]:
        return list(names[self.field].names) or [f"a {self.field} (the cards have none)"]

    @property
    def placeholder(self) -> str:
        return self.field.upper()


Slot = Number | Choice | Name


class Phrase:
    """The wordings of one trigger, condition or effect. The first is printed, and all are read.

    In a wording, `{name}` is a slot, `[words]` may be typed but are not printed, `a|b` is either word,
    and `card(s)` is plural unless the number before it is 1. `fixed` gives fields that no slot fills.
    `only` lists the triggers that a condition or an effect may follow.
    """

    def __init__(self, code: int, *wordings: str, only: Collection[int] | None = None, **fixed: int) -> None:
        self.code, self.wordings, self.only, self.fixed = code, wordings, only, fixed

    def printed_parts(self) -> Iterator[str]:
        return (part.partition("|")[0] for part in re.sub(r"\[.*?\]", "", self.wordings[0]).split())

    def show(self, slots: Mapping[str, Slot], values: Mapping[str, int], names: NameLists) -> str:
        words, plural = [], "s"
        for part in self.printed_parts():
            if slot := slots.get(part):
                words.append(slot.show(values[slot.field], names))
                if isinstance(slot, Number):
                    plural = "" if abs(values[slot.field]) == 1 else "s"
            else:
                words.append(part.replace("(s)", plural))
        return " ".join(words)

    def pattern(self, slots: Mapping[str, Slot]) -> str:
        """The phrase as a manual shows it, such as `draw N`."""
        parts = self.printed_parts()
        return " ".join(
            slots[part].placeholder if part in slots else part.replace("(s)", "s") for part in parts
        )
