"""A config's `cards`: a list that replaces the game's cards, or a mapping that changes those it names."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from matclash_env.cards.vocabulary import Vocabulary
from matclash_env.errors import InputError, quoted
from matclash_env.files.names import Names, spelling
from matclash_env.files.schema import Flag, Key, NewName, Section, SettingError, read_whole, whole

MAX_ROWS = 1_000
"""Above every game's own limit on kinds of card, which is checked once the rows are complete."""
MAX_ABILITY_LENGTH = 500
_MAX_COUNT = 1_000_000
_MAX_LIMIT = 1_000
_QUOTE_IT = 'an ability holds a colon, so put it in quotes: ability: "on play: draw 2"'
_USUAL_KEYS = {
    "name": ("card", "card name", "title", "card title"),
    "count": ("qty", "quantity", "copies", "number of copies", "amount"),
    "type": ("card type",),
    "like": ("based on", "copy of"),
    "ability": ("abilities", "effect", "effects", "ability text"),
    "tags": ("tag", "keywords", "traits"),
    "points": ("pts",),
    "attack": ("atk", "att"),
    "defense": ("def", "defence"),
    "colour": ("color",),
    "position": ("pos",),
    "value": ("val",),
    "range": ("rng",),
    "limit": ("max copies", "deck limit", "copy limit"),
}

_BETTER = {
    **dict.fromkeys(("points", "attack", "defense", "bonus", "range", "first_strike", "draws", "damage"), 1),
    **dict.fromkeys(("action_cost", "gives"), -1),
}

Row = dict[str, Any]
_T = TypeVar("_T")


def _read_ability(value: object) -> str:
    parts = value if isinstance(value, list | tuple) else [value]
    if any(isinstance(part, Mapping) for part in parts):
        raise InputError(_QUOTE_IT)
    if not all(isinstance(part, str) for part in parts):
        raise InputError(f"expected text such as 'on play: draw 2', but found {quoted(value)}")
    lines = [line.strip() for part in parts for line in str(part).splitlines() if line.strip()]
    # A new line starts a new ability, unless the line before it stopped at a comma or a colon.
    text = "".join(line + (" " if line[-1] in ",:;." else "; ") for line in lines[:-1]) + "".join(lines[-1:])
    if len(text) > MAX_ABILITY_LENGTH:
        raise InputError(f"{len(text):,} characters are more than the limit of {MAX_ABILITY_LENGTH}")
    return text


def split_items(value: object) -> object:
    """A list from a cell such as `pack, robot`. An item that holds a comma stands in double quotes."""
    if not isinstance(value, str):
        return [] if value is None else value
    try:
        lines = re.sub(r"(?s)^\[(.*)\]$", r"\1", value.strip()).splitlines()
        delimiter = "," if re.search('[,"]', value) else ";"
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise InputError(f"expected names with commas between them, but found {quoted(value)}") from None
    return [item.strip() for row in rows for item in row if item.strip()]


AbilityText = Annotated[str, BeforeValidator(_read_ability)]
Items = Annotated[list[_T], Field(fail_fast=True), BeforeValidator(split_items)]
"""A card's list, which a spreadsheet holds in one cell."""
Tags = Items[NewName]


class BaseCard(Section):
    """The keys that a card of any game may have. They are about the card, and no rule reads them."""

    stand_in: Flag = False
    """Its real text could not be typed, so the audit does not judge it."""
    limit: Annotated[int, whole(0, _MAX_LIMIT)] | None = None
    """The most copies that a built deck may hold."""


NOT_RULES = tuple(BaseCard.model_fields)


def _names(rows: Sequence[Row]) -> list[str]:
    return [str(row.get("name")) for row in rows]


def _likeness(typed: Row, standard: Row) -> float:
    """The share of a standard card's rules that a row has too."""
    keys = standard.keys() - {"name", "count", "label"}
    return sum(spelling(typed.get(key)) == spelling(standard[key]) for key in keys) / max(len(keys), 1)


@dataclass
class _Entry:
    """One card as it was typed, or several that share a name."""

    key: Key
    row: Row


@dataclass(frozen=True)
class CardList:
    """What a game's `cards` are like. `Game.card_list` holds one."""

    card_type: type[Section]
    """Its fields are a card's keys, and a sheet's columns. With a field `like`, a copy keeps its origin."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other names for its keys, beside the usual ones."""
    full_names: Callable[[Sequence[Row]], list[str]] = _names
    """Where cards may share a name: the names that tell them apart, from rows that are not yet checked."""
    vocabulary: Vocabulary | None = None
    """For the list of phrases in an exported workbook."""
    better: Mapping[str, int] = field(default_factory=lambda: _BETTER)
    """For the audit: 1 for each key of which more is better for the card's player, and -1 where less is."""
    cosmetic: tuple[str, ...] = ("label", "commentary", "stop_commentary", "rank", *NOT_RULES)
    """The keys that hardly matter in play."""
    copying: tuple[str, ...] = ("plays_as",)
    """The keys that list the cards which this one can be played as."""

    @cached_property
    def keys(self) -> Names:
        usual = {alias: key for key, aliases in _USUAL_KEYS.items() for alias in aliases}
        fields = sorted(self.card_type.model_fields, key=lambda key: key in NOT_RULES)
        keys = dict.fromkeys(("name", "count", "like", *fields))
        return Names("key", keys, {**self.aliases, **usual})

    @cached_property
    def list_keys(self) -> list[str]:
        """Those that hold several names, such as `tags`."""
        kinds = {key: field.annotation for key, field in self.card_type.model_fields.items()}
        return [key for key, kind in kinds.items() if "list[" in str(kind)]

    def stale_names(self, standard: Sequence[Row], typed: object) -> Iterator[tuple[Key, str, str]]:
        """Where a list of cards names a standard card that it does not hold: the key, the name, and advice.

        That is right for a card that was deleted, and wrong for one that was renamed.
        """
        if not isinstance(typed, list | tuple):
            return
        rows = [self.keys.sort_keys(row)[0] for row in typed]
        present = Names("card", {str(row.get(key)) for row in rows for key in ("name", "like")})
        absent = {row["name"]: row for row in standard if not present.find(row["name"])}
        names, usual = Names("card", absent), Names("card", _names(standard))
        new = [row for row in rows if not usual.find(row.get("name")) and not row.get("like")]
        for index, row in enumerate(rows):
            for key in (key for key in self.list_keys if key != "tags"):
                for name in filter(None, map(names.find, split_items(row.get(key)))):  # type: ignore[call-overload]
                    heir = max(new, key=lambda other: _likeness(other, absent[name]), default={})
                    is_alike = _likeness(heir, absent[name]) > 0.6
                    advice = (
                        f"if it is now called {quoted(heir['name'])}" if is_alike else "if it has a new name"
                    )
                    why = f"no card is called {quoted(name)}; {advice}, write that here"
                    yield ("cards", index, key), name, why

    def resolve(
        self,
        standard: Sequence[Row],
        typed: object,
        deck: object = None,
        aliases: Mapping[str, str] | None = None,
    ) -> tuple[list[Row], list[Key]]:
        """The whole list, with each `like` filled in, and for each row the key under which it was typed."""
        if isinstance(typed, Mapping | list | tuple) and len(typed) > MAX_ROWS:
            raise SettingError(f"{len(typed):,} kinds of card are more than any game's limit", "cards")
        if isinstance(typed, list | tuple):
            entries = [self._entry(("cards", index), row) for index, row in enumerate(typed)]
        elif typed is None or isinstance(typed, Mapping):
            entries = self._changed(standard, typed or {}, deck, aliases)
        else:
            raise SettingError(
                f"expected cards by name, or a list of them, but found {quoted(typed)}", "cards"
            )
        groups = _Copier(self, entries, standard, aliases).complete()
        rows = [
            {key: value for key, value in row.items() if self._is_kept(key, value)}
            for g in groups
            for row in g
        ]
        return rows, [entry.key for entry, group in zip(entries, groups, strict=True) for _ in group]

    def with_blanks(self, rows: list[Row]) -> list[Row]:
        """Complete rows that read back as they are: a copy says `null` where it lacks what its origin has."""
        by_name = {row["name"]: row for row in rows}
        for row in rows:
            if row.get("like"):
                origin = by_name.get(row["like"], self.card_type.model_fields)
                row.update({key: None for key in origin if key not in row and key != "count"})
        return rows

    def counted(self, config: Mapping[str, Any]) -> list[Row]:
        """A full config's cards, each with its count, even where `deck` states that."""
        rows = [dict(row) for row in config["cards"]]
        groups = self.groups(rows)
        for name, count in (config.get("deck") or {}).items():
            _spread(count, [rows[index] for index in groups[name]], ("deck",))
        return rows

    def type_of(self, row: Row) -> object:
        """Our name for the `type` of a row that is not yet checked, or None."""
        try:
            return self._type_reader.validate_python(row.get("type"))
        except ValidationError:
            return None

    @cached_property
    def _type_reader(self) -> TypeAdapter[Any]:
        field = self.card_type.model_fields.get("type")
        return TypeAdapter(field.rebuild_annotation() if field else None)

    def groups(self, rows: Sequence[Row]) -> dict[str, list[int]]:
        """The rows that each name stands for."""
        shared: dict[str, list[int]] = {}
        names = _names(rows)
        for index, name in enumerate(names):
            shared.setdefault(spelling(name), []).append(index)
        full_names = self.full_names(rows)
        by_name = {names[group[0]]: group for group in shared.values()}
        return by_name | {name: [index] for index, name in enumerate(full_names)}

    def _is_kept(self, key: str, value: object) -> bool:
        if key == "like" and key not in self.card_type.model_fields:
            return False
        return value is not None or key in ("name", "count")

    def _entry(self, key: Key, typed: object) -> _Entry:
        if not isinstance(typed, Mapping):
            raise SettingError(
                f"expected 'key: value' pairs, such as {{count: 2}}, but found {quoted(typed)}", *key
            )
        try:
            return _Entry(key, self.keys.match_keys(typed))
        except InputError as error:
            is_cut = any(str(name).casefold().startswith("if ") for name in typed)
            raise SettingError(_QUOTE_IT if is_cut else str(error), *key) from None

    def _changed(
        self,
        standard: Sequence[Row],
        typed: Mapping[Any, Any],
        deck: object,
        aliases: Mapping[str, str] | None,
    ) -> list[_Entry]:
        entries = [_Entry(("cards", row["name"]), dict(row)) for row in standard]
        groups = self.groups(standard)
        names = Names("card", groups, aliases)
        try:
            changes = names.match_keys({name: card for name, card in typed.items() if names.find(name)})
        except InputError as error:
            raise SettingError(str(error), "cards") from None
        _refuse_two_counts(typed, deck, self.keys)
        # What is said of one card overrides what is said of all that share its name.
        for name in sorted(changes, key=lambda name: -len(groups[name])):
            change = self._entry(("cards", name), {} if changes[name] is None else changes[name])
            if names.find(change.row.pop("name", name)) != name:
                raise SettingError("a card cannot be renamed; add one that is like it", *change.key, "name")
            group = [entries[index] for index in groups[name]]
            for entry in group:
                kept = ("name", "count") if change.row.get("like") is not None else entry.row
                entry.key, entry.row = (
                    change.key,
                    {k: v for k, v in entry.row.items() if k in kept} | change.row,
                )
            if "count" in change.row:
                _spread(change.row["count"], [entry.row for entry in group], change.key)
        added = [(name, card) for name, card in typed.items() if not names.find(name)]
        return entries + [self._new(name, card, names) for name, card in added]

    def _new(self, name: object, typed: object, standard: Names) -> _Entry:
        entry = self._entry(("cards", str(name)), {} if typed is None else typed)
        fields = self.card_type.model_fields
        needed = [key for key in fields if fields[key].is_required() and key != "name"] or ["count"]
        if entry.row.get("like") is None and not all(key in entry.row for key in needed):
            raise SettingError(
                f"unknown card {quoted(name)}{standard.hint(name)}; "
                f"a new card needs 'like', or {' and '.join(map(repr, needed))}",
                "cards",
            )
        if spelling(entry.row.setdefault("name", str(name))) != spelling(name):
            raise SettingError(f"the card is already named {quoted(name)}", *entry.key, "name")
        return entry


def _refuse_two_counts(cards: Mapping[Any, Any], deck: object, keys: Names) -> None:
    counted = {
        name: str(value)
        for name, card in cards.items()
        if isinstance(card, Mapping)
        for key, value in card.items()
        if keys.find(key) == "count"
    }
    names = Names("card", counted)
    for typed, count in deck.items() if isinstance(deck, Mapping) else ():
        if (name := names.find(typed)) is not None and counted[name] != str(count):
            raise SettingError(
                f"deck gives this card another count, {quoted(count)}; keep one", "cards", name, "count"
            )


def _spread(total: object, rows: list[Row], key: Key) -> None:
    """Share a count evenly among the cards of one name."""
    if len(rows) == 1:
        rows[0]["count"] = total
        return
    try:
        each, left_over = divmod(read_whole(total, 0, _MAX_COUNT), len(rows))
    except InputError as error:
        raise SettingError(str(error), *key, "count") from None
    for place, row in enumerate(rows):
        row["count"] = each + (place < left_over)


class _Copier:
    """Fills in each card that is `like` another: one of the list, or else a standard card."""

    def __init__(
        self,
        cards: CardList,
        entries: list[_Entry],
        standard: Sequence[Row],
        aliases: Mapping[str, str] | None,
    ) -> None:
        self._entries, self._standard = entries, standard
        self._done = {index: [e.row] for index, e in enumerate(entries) if e.row.get("like") is None}
        if len(self._done) < len(entries):
            self._own, self._standard_groups = cards.groups([e.row for e in entries]), cards.groups(standard)
            self._own_names = Names("card", self._own, aliases)
            self._standard_names = Names("card", self._standard_groups, aliases)

    def complete(self) -> list[list[Row]]:
        for start in range(len(self._entries)):
            chain = [start]
            while chain:
                if chain[-1] in self._done:
                    chain.pop()
                elif (origin := self._copy(chain[-1])) in chain:
                    circle = [self._entries[index].row.get("name") for index in chain[chain.index(origin) :]]
                    names = ", which is like ".join(map(quoted, [*circle[1:5], circle[0]]))
                    key = self._entries[origin].key
                    raise SettingError(f"goes in a circle: {quoted(circle[0])} is like {names}", *key, "like")
                elif origin is not None:
                    chain.append(origin)
        return [self._done[index] for index in range(len(self._entries))]

    def _copy(self, index: int) -> int | None:
        """Complete this entry, or return one that must be completed first."""
        entry = self._entries[index]
        like = entry.row["like"]
        own, standard = self._own_names.find(like), self._standard_names.find(like)
        is_itself = own is not None and index in self._own[own]
        if own is not None and not (is_itself and standard):
            if waiting := [origin for origin in self._own[own] if origin not in self._done]:
                return waiting[0]
            origins = [row for origin in self._own[own] for row in self._done[origin]]
        elif standard is not None:
            origins = [self._standard[origin] for origin in self._standard_groups[standard]]
        else:
            raise SettingError(f"unknown card {quoted(like)}{self._own_names.hint(like)}", *entry.key, "like")
        rows: list[Row] = []
        for origin in origins:
            row = origin | {"count": 1} | entry.row | {"like": origin.get("like" if is_itself else "name")}
            if row not in rows:
                rows.append(row)
        if "count" in entry.row:
            _spread(entry.row["count"], rows, entry.key)
        self._done[index] = [row for row in rows if row["count"] != 0] or rows[:1]
        if sum(map(len, self._done.values())) > MAX_ROWS:
            raise SettingError("the copies make more kinds of card than any game's limit", "cards")
        return None
