"""Matching typed names to ours: `Feet to Back`, `FEET-TO-BACK!` and `feet_to_back` are one name."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping

from matclash_env.errors import InputError, quoted

LONGEST_LISTING = 12


def spelling(name: object) -> str:
    """What is left of a name without case, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", str(name)).casefold()))


def nearest(typed: object, names: Iterable[str]) -> str | None:
    """The name that was likely meant, if one is near."""
    by_spelling = {spelling(name): name for name in reversed(list(names))}
    near = difflib.get_close_matches(spelling(str(typed)[:100]), by_spelling, 1, cutoff=0.7)
    return by_spelling[near[0]] if near else None


def colon_hint(typed: object) -> str:
    """The end of a message about `draws:0`, which YAML reads as one word."""
    lacks_a_space = isinstance(typed, str) and re.match(r"[\w ]{2,}:[\w+-]", typed)
    return "; put a space after the colon" if lacks_a_space else ""


class Names:
    """The valid names of one kind of thing, such as cards or options."""

    def __init__(self, kind: str, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self.kind = kind
        self.names = tuple(names)
        self._by_spelling: dict[str, list[str]] = {}
        for name in self.names:
            self._by_spelling.setdefault(spelling(name), []).append(name)
        for alias, name in (aliases or {}).items():
            if name in self.names:
                self._by_spelling.setdefault(spelling(alias), [name])

    def find(self, typed: object) -> str | None:
        """The one name that was meant, if there is one."""
        if not isinstance(typed, str | int):
            return None
        found = self._by_spelling.get(spelling(typed), [])
        if len(found) > 1:
            found = [name for name in found if name == typed]
        return found[0] if found else None

    def match(self, typed: object) -> str:
        """The name that was meant, or an error that suggests the nearest."""
        name = self.find(typed)
        if name is None:
            raise InputError(f"unknown {self.kind} {quoted(typed)}{self.hint(typed)}")
        return name

    def index(self, typed: object) -> int:
        return self.names.index(self.match(typed))

    def hint(self, typed: object) -> str:
        """The end of a message about a name that is not valid."""
        if colon_hint(typed) and self.find(str(typed).partition(":")[0]):
            return colon_hint(typed)
        short = len(self.names) <= LONGEST_LISTING
        typed_spelling = spelling(typed)[:100] if isinstance(typed, str) else ""
        near = difflib.get_close_matches(typed_spelling, self._by_spelling, 1, cutoff=0.5 if short else 0)
        if near and typed_spelling:
            return f"; the nearest is '{self._by_spelling[near[0]][0]}'"
        listed = self.names if short else (*self.names[:LONGEST_LISTING], "...")
        return f"; choose from {', '.join(listed)}" if listed else ""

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
