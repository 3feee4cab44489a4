"""A word of the abilities, declared once: its stored name, its wordings, and what it is worth."""

from collections.abc import Collection
from enum import IntEnum
from typing import Any, Self

from matclash_env.jit.compiling import Code


class More(IntEnum):
    """What a larger number in a word does for the card's owner."""

    WORSE = -1
    UNCLEAR = 0
    BETTER = 1


class Form:
    """Wordings with one meaning. The first is printed, and all are read; `wording.py` has their notation.

    `fixed` gives the fields that no slot fills. `only` lists the triggers that the form may follow.
    A form that is not `listed` is left out of manuals and messages.
    """

    def __init__(
        self, *wordings: str, only: Collection[int] | None = None, listed: bool = True, **fixed: int
    ) -> None:
        self.wordings, self.only, self.listed, self.fixed = wordings, only, listed, fixed


class Also(Form):
    """Wordings that are read, but printed as whichever other form has the same values."""


class Word:
    """A trigger, place, limit, condition, cost or effect. Plain wordings together make its first form.

    `price` is what a cost or an effect is worth to its owner, for each unit of its `amount` unless it is
    `flat`. A `lasting` trigger holds and never fires. `may` and `either` let a trigger offer those choices.
    The player uses the abilities of a `voluntary` trigger one at a time.
    Where a text could be either of two words, it is the `preferred` one. A limit or a condition that
    suits a mend gives the `share` of an ability's firings that it roughly leaves. A trigger or a condition
    `excludes`, by label, the conditions that cannot hold with it; its own label stands for its other values.
    """

    def __init__(
        self,
        *forms: str | Form,
        note: str = "",
        only: Collection[int] | None = None,
        price: float | None = None,
        flat: bool = False,
        more: More | None = None,
        lasting: bool = False,
        voluntary: bool = False,
        may: bool = False,
        either: bool = False,
        preferred: bool = False,
        share: float | None = None,
        excludes: str = "",
    ) -> None:
        self.forms = [form for form in forms if isinstance(form, Form)]
        if plain := [form for form in forms if isinstance(form, str)]:
            self.forms.insert(0, Form(*plain))
        self.note, self.only = note, only
        self.price, self.flat, self.more = price, flat, more
        self.lasting, self.voluntary, self.may, self.either = lasting, voluntary, may, either
        self.preferred, self.share = preferred, share
        self.excludes = excludes.split()

    def forms_after(self, trigger: int) -> list[Form]:
        if self.only is not None and trigger not in self.only:
            return []
        return [form for form in self.forms if form.only is None or trigger in form.only]


class Words(Code):
    """A game's words of one kind. Files store a member's label; its number is only for compiled rules."""

    word: Word

    def __new__(cls, word: Any) -> Self:
        member = int.__new__(cls, len(cls.__members__))
        member._value_ = len(cls.__members__)
        member.word = word
        return member
