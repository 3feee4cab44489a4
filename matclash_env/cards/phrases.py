"""The phrases of the vocabularies that have not moved to `words.py`."""

import re
from collections.abc import Collection, Iterator, Mapping

from matclash_env.cards.slots import UNSET, Choice, Name, NameLists, Number

__all__ = ["UNSET", "Choice", "Name", "NameLists", "Number", "Phrase", "Slot"]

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
