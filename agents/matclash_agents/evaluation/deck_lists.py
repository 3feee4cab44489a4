"""Custom decks as users type them, and the one config in which all of them can meet."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from matclash_env.cards.sheet_reading import Sheet
from matclash_env.cards.sheet_tables import find_tables, is_named_as_sheet, no_header
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.layering import FileContents, changes_in, fetch
from matclash_env.files.names import Names, spelling
from matclash_env.files.reading import decode, parse_mapping
from matclash_env.files.schema import without_format
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES

_SECTIONS = Names("key", ("cards", "deck", "decks", "rules"))
_COUNT_AND_NAME = re.compile(r"(?P<count>\d{1,9})(?: ?[x\u00d7])?\s+(?P<name>[^\s:][^:]*)")
_Cards = dict[str, dict[str, Any]]
"""By name, without their counts."""


@dataclass(frozen=True)
class DeckList:
    name: str
    counts: dict[str, int]
    cards: _Cards
    """Those that it holds, and those that it adds to the game."""

    def names(self, card: str) -> bool:
        return any(spelling(card) in spelling(row.get("ability", "")) for row in self.cards.values())


def read_decks(game: Game, given: Sequence[Any] | Mapping[str, Any]) -> list[DeckList]:
    """Each is a file, a shipped config's name, counts by card, or a list with a name for each copy."""
    if game.card_list is None or "decks" not in game.config_type.model_fields:
        raise InputError(
            f"in {game.name} both players draw from one shared deck, so there are no decks to match. "
            f"To compare two versions of it, use 'matclash audit {game.name} --config ONE --against OTHER'"
        )
    given = [given] if isinstance(given, str | os.PathLike) else given
    named = given.items() if isinstance(given, Mapping) else zip(_names(given), given, strict=True)
    return [deck for name, one in named for deck in _read(game, printable(str(name)), one)]


def shared_config(game: Game, decks: Sequence[DeckList]) -> tuple[dict[str, Any], list[dict[str, int]]]:
    """The game's config with every deck's cards, and each deck's counts in it.

    Where decks mean different cards by one name, each version becomes a card of its own.
    """
    cards, counts = _cards_of(game), [dict(deck.counts) for deck in decks]
    for name in dict.fromkeys(name for deck in decks for name in deck.cards):
        # An ability that names the card must still find its own deck's version.
        holders = sorted(
            (deck for deck in decks if name in deck.cards), key=lambda deck: not deck.names(name)
        )
        versions = [holders[0].cards[name]]
        cards[name] = versions[0]
        for deck in holders:
            if (card := deck.cards[name]) == versions[0]:
                continue
            if deck.names(name):
                raise InputError(
                    f"the decks {quoted(holders[0].name)} and {quoted(deck.name)} mean different cards by "
                    f"{quoted(name)}, and both name it in an ability; give one of the cards another name"
                )
            versions += [card] * (card not in versions)
            other = f"{name} (version {versions.index(card) + 1})"
            cards[other], own = card | {"name": other}, counts[decks.index(deck)]
            own[other] = own.pop(name, 0)
    return game.full_config() | {"cards": list(cards.values()), "deck": {}}, counts


def _names(given: Sequence[Any]) -> list[str]:
    """A file goes by its name, or by its whole path if another has that name too."""
    paths = [os.fspath(one) if isinstance(one, str | os.PathLike) else "" for one in given]
    stems = Counter(PurePath(path).stem for path in set(paths))
    names = [PurePath(path).stem if stems[PurePath(path).stem] == 1 else path for path in paths]
    return [
        f"{name or 'deck'} #{index + 1}" if not name or name in names[:index] else name
        for index, name in enumerate(names)
    ]


def _read(game: Game, name: str, given: Any) -> list[DeckList]:
    assert game.card_list is not None
    source, typed = _typed(game, name, given)
    sections = _SECTIONS.match_keys({key: part for key, part in typed.items() if _SECTIONS.find(key)})
    if sections and (stray := [key for key in typed if not _SECTIONS.find(key)]):
        raise InputError(f"{source}: {quoted(stray[0])} stands beside a section; put the counts under 'deck'")
    if not typed or ("deck" in sections and not any(sections.values())):
        raise InputError(f"{source}: names no card")
    base = game.full_config()
    try:
        rows = game.card_list.resolve(game.card_list.counted(base), sections.get("cards"))[0]
    except InputError as error:
        raise InputError(f"{source}: cards: {error}") from None
    counts = sections.get("deck") or {row["name"]: row.get("count", 1) for row in rows} if sections else typed
    changes = {"cards": rows, "deck": {}, "decks": sections.get("decks") or [counts, counts]}
    try:
        rules = {"rules": sections["rules"]} if "rules" in sections else {}
        checked = type(game)(base | changes | rules, source=source)
    except InputError as error:
        raise InputError(
            str(error) if sections.get("decks") else str(error).replace("decks[0]", "deck")
        ) from None
    if checked.full_config().get("rules") != base.get("rules"):
        raise InputError(
            f"{source}: a deck cannot change the rules; give them to all the decks, with --config"
        )
    cards, standard = _cards_of(checked), _cards_of(game)
    lists = checked.full_config()["decks"][: 2 if sections.get("decks") else 1]
    return [
        DeckList(
            name + f"[{seat}]" * bool(lists[1:]),
            {card: count for card, count in counts.items() if count},
            {card: row for card, row in cards.items() if counts.get(card) or card not in standard},
        )
        for seat, counts in enumerate(lists)
    ]


def _typed(game: Game, name: str, given: Any) -> tuple[str, dict[str, Any]]:
    """What to call the deck in messages, and its settings."""
    assert game.card_list is not None
    if isinstance(given, list | tuple):
        return name, {"deck": list(given)}
    found = fetch(given, "deck", game.shipped_configs(), MAX_WORKBOOK_BYTES)
    if not isinstance(found, FileContents):
        return name, changes_in(found, name)
    source = printable(found.name)
    try:
        if (tables := find_tables(found, game.card_list.keys)) is not None:
            sheet = Sheet(tables, game.card_list, game.full_config() | {"cards": []}, source)
            return source, _with_counts_as_deck(without_format(sheet.changes, source))
        if is_named_as_sheet(found.name):
            raise no_header(game.card_list.keys)
        lines = [line.strip() for line in decode(found.data).splitlines()]
        counted = [_COUNT_AND_NAME.fullmatch(line) for line in lines if line and not line.startswith("#")]
        if counted and all(counted):
            return source, _with_counts_as_deck({"cards": [line.groupdict() for line in counted if line]})
    except InputError as error:
        raise InputError(printable(f"{source}: {error}")) from None
    return source, without_format(parse_mapping(found.data, source, list_key="deck"), source)


def _with_counts_as_deck(typed: dict[str, Any]) -> dict[str, Any]:
    """Rows that hold only names and counts pick among the game's cards, and define none."""
    if any(row.keys() - {"name", "count"} for row in typed["cards"]):
        return typed
    rows = typed.pop("cards")
    if twice := [card for card, times in Counter(row["name"] for row in rows).items() if times > 1]:
        raise InputError(f"{quoted(twice[0])} is listed twice; give it one count")
    return typed | {"deck": {row["name"]: row.get("count", 1) for row in rows}}


def _cards_of(game: Game) -> _Cards:
    return {row["name"]: row | {"count": 1} for row in game.full_config()["cards"]}
