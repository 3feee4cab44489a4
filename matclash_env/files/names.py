"""Matching typed names to ours: `Feet to Back`, `FEET-TO-BACK!` and `feet_to_back` are one name."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from matclash_env.errors import InputError, quoted

LONGEST_LISTING = 30
_MOST_PROBLEMS = 10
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
        self._aliases, self._usual = aliases or {}, usual or {}
        self._by_spelling: dict[str, list[str]] = {}
        for name in self.names:
            self._by_spelling.setdefault(spelling(name), []).append(name)
        for alias, name in (aliases or {}).items():
            if name in self.names:
                self._by_spelling.setdefault(spelling(alias), [name])
        self._without_marks: dict[str, list[str]] = {}
        for spelled, found in self._by_spelling.items():
            self._without_marks.setdefault(_without_marks(spelled), []).extend(found)

    def with_more(self, names: Iterable[str], aliases: Mapping[str, str]) -> "Names":
        return Names(
            self.kind, dict.fromkeys((*self.names, *names)), {**self._aliases, **aliases}, self._usual
        )

    def find(self, typed: object) -> str | None:
        """The one name that was meant, if there is one.

        Signs and accents count only where names differ by them: `Near Fall +2` is `near_fall_2`.
        A name of the other sign is another name.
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
            return None
        return found[0] if found else None

    def match(self, typed: object) -> str:
        """The name that was meant, or an error that suggests the nearest."""
        name = self.find(typed)
        if name is None:
            raise InputError(self._unknown(typed))
        return name

    def _unknown(self, typed: object) -> str:
        return f"unknown {self.kind} {quoted(typed)}{self.hint(typed)}"

    def index(self, typed: object) -> int:
        return self.names.index(self.match(typed))

    def hint(self, typed: object, *, with_choices: bool = True) -> str:
        """The end of a message about a name that is not valid."""
        if colon_hint(typed) and self.find(str(typed).partition(":")[0]):
            return colon_hint(typed)
        unsigned = self._without_marks.get(_without_marks(spelling(str(typed)[:100])), [])
        if len(set(unsigned)) == 1 and self.find(typed) is None:
            return f"; its sign differs from that of '{unsigned[0]}', so write that if you mean it"
        if usual := Names(self.kind, self._usual).find(typed):
            return f"; here it is called '{self._usual[usual]}'"
        if isinstance(typed, str) and (near := nearest(typed, self._by_spelling)):
            return f"; the nearest is '{self._by_spelling[near][0]}'"
        listed = list(self.names[:LONGEST_LISTING])
        if len(self.names) > LONGEST_LISTING:
            listed.append("...")
        return f"; choose from {', '.join(listed)}" if listed and with_choices else ""

    def match_keys(self, mapping: Mapping[Any, Any]) -> dict[str, Any]:
        """The mapping under our spelling of its keys. An unknown key, or one given twice, is an error."""
        matched, problems = self.sort_keys(mapping)
        if problems:
            raise InputError(". Also, ".join(problems.values()))
        return matched

    def sort_keys(self, mapping: Mapping[Any, Any]) -> tuple[dict[str, Any], dict[Any, str]]:
        """The values by our spelling of their keys, and what is wrong with the first of the other keys."""
        matched: dict[str, Any] = {}
        problems: dict[Any, str] = {}
        for typed, value in mapping.items():
            name = self.find(typed)
            if name is not None and name not in matched:
                matched[name] = value
            elif len(problems) == _MOST_PROBLEMS:
                break
            elif name is None:
                problems[typed] = self._unknown(typed)
            else:
                odd = next(key for key in mapping if key != name and self.find(key) == name)
                problems[odd] = f"{self.kind} '{name}' is given twice (once as {quoted(odd)})"
        return matched, problems
