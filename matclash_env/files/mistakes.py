"""Finding all of a config's mistakes: each one is set aside, and the rest is checked again."""

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from matclash_env.errors import MAX_MISTAKES, warnings_as_notes
from matclash_env.files.names import Names, spelling
from matclash_env.files.schema import Key, Mistake

_MOST_ROUNDS = 2 * MAX_MISTAKES
Row = dict[str, Any]


def all_mistakes(
    changes: Mapping[str, Any],
    first: Sequence[Mistake],
    check: Callable[[Mapping[str, Any]], Sequence[Mistake]],
    keys: Names | None,
    sound_card: Callable[[Row], Row],
) -> list[Mistake]:
    """`first` is what `check` found in `changes`. `keys` are a card's.

    `sound_card` gives a standard card that can take a faulty one's place, so that others may still name it.
    """
    draft, found, latest = _Draft(changes, keys, sound_card), list(first), first
    with warnings_as_notes():
        for _ in range(_MOST_ROUNDS):
            if len(found) > MAX_MISTAKES or not draft.set_aside(latest):
                break
            latest = check(draft.changes)
            found += [mistake for mistake in latest if draft.is_the_users(mistake)]
    return list(
        dict.fromkeys(mistake for mistake in found if not _is_inherited(mistake, found, changes, keys))
    )


def _is_inherited(
    mistake: Mistake, found: list[Mistake], changes: Mapping[str, Any], keys: Names | None
) -> bool:
    """A card that is `like` a faulty one has its fault, and needs no mending of its own."""

    def is_a_copy(each: Mistake) -> bool:
        row = _row_at(changes, each.key, keys)
        return row is not None and bool(row.get("like")) and len(each.key) > 2 and each.key[2] not in row

    twins = (
        other for other in found if other.problem == mistake.problem and other.key[2:] == mistake.key[2:]
    )
    return is_a_copy(mistake) and not all(map(is_a_copy, twins))


def _typed_key(part: Any, name: str | int) -> Any:
    """How a mapping spells a key, or None."""
    if isinstance(part, Mapping):
        return name if name in part else next((key for key in part if spelling(key) == spelling(name)), None)
    return name if isinstance(part, list) and isinstance(name, int) and name < len(part) else None


def _row_at(changes: Mapping[str, Any], key: Key, keys: Names | None) -> Row | None:
    """The card that a key leads into, under our spelling of its keys."""
    if keys is None or len(key) < 2 or key[0] != "cards":
        return None
    cards = changes.get(_typed_key(changes, "cards"))
    typed = _typed_key(cards, key[1])
    if cards is None or typed is None:
        return None
    return keys.sort_keys(cards[typed])[0] if isinstance(cards[typed], Mapping) else {}


def _editable(part: Any) -> Any:
    if isinstance(part, Mapping):
        return {key: _editable(value) for key, value in part.items()}
    return [_editable(value) for value in part] if isinstance(part, list | tuple) else copy.copy(part)


class _Draft:
    """The user's changes, less their mistakes so far."""

    def __init__(
        self, changes: Mapping[str, Any], keys: Names | None, sound_card: Callable[[Row], Row]
    ) -> None:
        self.changes: dict[str, Any] = _editable(changes)
        self._typed, self._keys, self._sound_card = changes, keys, sound_card
        self._altered: set[Key] = set()
        self._altered_names: set[str] = set()
        self._replaced: set[Key] = set()

    def is_the_users(self, mistake: Mistake) -> bool:
        """Whether it is in what they typed, and does not follow from what was set aside."""
        key = mistake.key
        row = _row_at(self._typed, key, self._keys)
        if row is None:
            first = _typed_key(self._typed, key[0]) if key else None
            return mistake.stray is not None or (first is not None and key != ("cards",))
        if len(key) > 2 and key[2] in row:
            return key[2] in ("ability", "tags") or key[:2] not in self._replaced
        is_of_altered = bool(row.get("like")) and spelling(row["like"]) in self._altered_names
        return key[:2] not in self._altered and not is_of_altered

    def set_aside(self, mistakes: Sequence[Mistake]) -> bool:
        """Whether anything could be."""
        before = copy.deepcopy(self.changes)
        for mistake in mistakes:
            row = _row_at(self.changes, mistake.key, self._keys)
            if row is None:
                self._drop((*mistake.key, mistake.stray) if mistake.stray else mistake.key)
            elif not _is_inherited(mistake, list(mistakes), before, self._keys):
                self._mend_card(mistake.key, row)
        return self.changes != before

    def _drop(self, key: Key) -> None:
        """The innermost setting on the way. A list goes whole."""
        home, last, part = None, "", self.changes
        for name in key:
            typed = _typed_key(part, name)
            if typed is None or not isinstance(part, dict):
                break
            home, last, part = part, typed, part[typed]
        if home is not None and key != ("cards",):
            del home[last]

    def _mend_card(self, key: Key, row: Row) -> None:
        cards = self.changes[_typed_key(self.changes, "cards")]
        typed, field = _typed_key(cards, key[1]), key[2] if len(key) > 2 else None
        has_strays = isinstance(cards[typed], Mapping) and len(cards[typed]) > len(row)
        self._altered.add(key[:2])
        self._altered_names.add(spelling(row.get("name", typed)))
        if has_strays or (field in row and field not in ("name", "like", "type")):
            cards[typed] = {name: value for name, value in row.items() if name != field}
            return
        is_first = key[:2] not in self._replaced
        self._replaced.add(key[:2])
        kept = {name: row[name] for name in ("tags", "ability") if name in row and is_first}
        if field in ("like", "type") or row.get("like"):
            kept.pop("ability", None)  # What it may say depends on what the card is.
        name = row.get("name", typed) if field != "name" and is_first else f"set aside {key[1]}"
        cards[typed] = self._sound_card(row) | kept | {"name": typed if isinstance(cards, dict) else name}
