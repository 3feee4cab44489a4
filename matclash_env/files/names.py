"""Matching typed names to ours: `Feet to Back`, `FEET-TO-BACK!` and `feet_to_back` are one name."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping

from matclash_env.errors import InputError, quoted, warn

LONGEST_LISTING = 30
_NEAR = 0.75
_DASHES = str.maketrans("\u2212\u2013", "--")
# Letters and digits, any plus, a minus that joins no words, and the marks inside a number.
_MEANINGFUL = re.compile(r"[^\W_]+|\+|(?<![^\W_])-(?=\d)|-$|(?<=\d)[./](?=\d)")
_MARKS = re.compile("[-+./\u0300-\u036f]")


def spelling(name: object) -> str:
    """What is left of a name without case, spaces and punctuation. Signs stay: `Ammo +1` is not `Ammo -1`."""
    return "".join(
        _MEANINGFUL.findall(unicodedata.normalize("NFKC", str(name)).casefold().translate(_DASHES))
    )


def _without_marks(spelled: str) -> str:
    """Without signs and accents."""
    return _MARKS.sub("", unicodedata.normalize("NFD", spelled))


def nearest(typed: object, names: Iterable[str]) -> str | None:
    """The name that was likely meant, if one is a slip of the finger away or starts with what was typed."""
    by_spelling = {spelling(name): name for name in reversed(list(names))}
    word = spelling(str(typed)[:100])
    near = difflib.get_close_matches(word, by_spelling, 1, _NEAR)
    longer = [name for name in reversed(by_spelling) if len(word) >= 4 and name.startswith(word)]
    return next((by_spelling[name] for name in near + longer), None)


def colon_hint(typed: object) -> str:
    """The end of a message about `draws:0`, which YAML reads as one word."""
    lacks_a_space = isinstance(typed, str) and re.match(r"[\w ]{2,}:[\w+-]", typed)
    return "; put a space after the colon" if lacks_a_space else ""


class Names:
    """The valid names of one kind of thing, such as cards or options.

    An alias is taken for its name. A `usual` name, which other programs use, is refused and points to ours.
    """

    def __init__(
        self,
        kind: str,
        names: Iterable[str],
        aliases: Mapping[str, str] | None = None,
        usual: Mapping[str, str] | None = None,
    ) -> None:
        self.kind = kind
        self.names = tuple(names)
        self._usual = usual or {}
        self._by_spelling: dict[str, list[str]] = {}
        for name in self.names:
            self._by_spelling.setdefault(spelling(name), []).append(name)
        for alias, name in (aliases or {}).items():
            if name in self.names:
                self._by_spelling.setdefault(spelling(alias), [name])
        self._without_marks: dict[str, list[str]] = {}
        for spelled, found in self._by_spelling.items():
            self._without_marks.setdefault(_without_marks(spelled), []).extend(found)

    def find(self, typed: object, *, strict: bool = False) -> str | None:
        """The one name that was meant, if there is one.

        Signs and accents count only where names differ by them: `Near Fall +2` is `near_fall_2`.
        A name of the other sign is found with a warning, or not at all if `strict`.
        """
        if not isinstance(typed, str | int):
            return None
        spelled = spelling(typed)
        is_exact = spelled in self._by_spelling
        found = (
            self._by_spelling[spelled] if is_exact else self._without_marks.get(_without_marks(spelled), [])
        )
        if len(set(found)) > 1:
            found = [name for name in found if name == typed]
        if found and not is_exact and ("-" in spelled) != ("-" in spelling(found[0])):
            if strict:
                return None
            warn(f"{quoted(typed)} is taken for the {self.kind} '{found[0]}', though their signs differ")
        return found[0] if found else None

    def match(self, typed: object) -> str:
        """The name that was meant, or an error that suggests the nearest."""
        name = self.find(typed)
        if name is None:
            raise InputError(f"unknown {self.kind} {quoted(typed)}{self.hint(typed)}")
        return name

    def index(self, typed: object) -> int:
        return self.names.index(self.match(typed))

    def hint(self, typed: object, *, with_choices: bool = True) -> str:
        """The end of a message about a name that is not valid."""
        if colon_hint(typed) and self.find(str(typed).partition(":")[0]):
            return colon_hint(typed)
        if usual := Names(self.kind, self._usual).find(typed):
            return f"; here it is called '{self._usual[usual]}'"
        if isinstance(typed, str) and (near := nearest(typed, self._by_spelling)):
            return f"; the nearest is '{self._by_spelling[near][0]}'"
        listed = [*self.names[:LONGEST_LISTING], *["..."] * (len(self.names) > LONGEST_LISTING)]
        return f"; choose from {', '.join(listed)}" if listed and with_choices else ""

    def match_keys(self, mapping: Mapping[object, object]) -> dict[str, object]:
        """The mapping under our spelling of its keys. A key given twice is an error."""
        matched: dict[str, object] = {}
        for typed, value in mapping.items():
            name = self.match(typed)
            if name in matched:
                odd = next(key for key in mapping if key != name and self.find(key) == name)
                raise InputError(f"{self.kind} '{name}' is given twice (once as {quoted(odd)})")
            matched[name] = value
        return matched
