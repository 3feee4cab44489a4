"""A game's config: the user's changes, laid over the game's defaults and checked. And a config as a file."""

import functools
import json
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

import pydantic

from matclash_env.cards.sheet_writing import sheet_bytes
from matclash_env.cards.sheets.account import Account, Unused
from matclash_env.cards.sheets.reading import read_sheets
from matclash_env.cards.sheets.terms import Terms
from matclash_env.errors import InputError, listed_mistakes, printable, quoted, warn, warnings_as_notes
from matclash_env.files.layering import FileContents, Settings, changes_in, fetch, overlay, signed_numbers
from matclash_env.files.mistakes import all_mistakes
from matclash_env.files.names import Names
from matclash_env.files.reading import line_finder, read_mapping
from matclash_env.files.schema import (
    FORMAT,
    Key,
    Mistake,
    Section,
    SettingError,
    key_text,
    mistakes_in,
    without_format,
)
from matclash_env.files.shipped import shipped_configs
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES, SHEET_SUFFIXES, is_named_as_sheet, is_workbook
from matclash_env.files.writing import NameTaken, to_yaml, write_new

if TYPE_CHECKING:
    from matclash_env.core.game import Game

KNOWN_GAMES: list[type["Game"]] = []
"""The registry lists our games here, so that a sheet for one of them is recognised in another."""
_SECTIONS = Names("key", ("cards", "deck"))


class _Faulty(Exception):
    def __init__(self, mistakes: list[Mistake]) -> None:
        self.mistakes = mistakes


def read_config(game: type["Game"], given: Settings, source: str | None) -> Section:
    found = fetch(given, "config", game.shipped_configs(), MAX_WORKBOOK_BYTES)
    source = source or (printable(found.name) if isinstance(found, FileContents) else "config")
    defaults = _defaults(game)
    if isinstance(found, FileContents) and (account := find_sheets(game, found, defaults, source)):
        return settled_sheets(game, defaults, account, source)
    changes = _changes(game, found, source)
    place = _place_in_yaml(changes, found.data if isinstance(found, FileContents) else None)
    try:
        config = _checked(game, defaults, changes)
    except _Faulty as fault:
        mistakes = _all_mistakes(game, defaults, changes, fault)
        raise InputError(listed_mistakes(source, [mistake.told(place) for mistake in mistakes])) from None
    for key, _, why in _stale_names(game, defaults, changes):
        warn(f"{source}: {place(key)}: {why}")
    if getattr(config, "decks", None) and (counted := _counted_cards(game, changes)):
        listed = ", ".join(counted[:12])
        warn(f"{source}: counts that deal nothing, since the two decks have their own: {listed}")
    return config


def read_account(game: type["Game"], file: FileContents) -> Account | None:
    """How a spreadsheet is read, with its questions and mistakes. None for YAML or JSON."""
    defaults, source = _defaults(game), printable(file.name)
    account = find_sheets(game, file, defaults, source)
    if account:
        _check_sheets(game, defaults, account, source)
    return account


def is_same_config(game: "Game", stored: Mapping[str, Any]) -> bool:
    """Whether a config that was stored, perhaps before the game had all its options, is this game's."""
    if stored == game.full_config():
        return True
    try:
        with warnings_as_notes():
            config = read_config(type(game), stored, None)
    except InputError:
        return False
    return bool(config.model_dump(mode="json") == game.config.model_dump(mode="json"))


def config_bytes(game: "Game", name: str) -> bytes:
    """A game's full config as a spreadsheet, as YAML or as JSON, by the extension of the file's name."""
    suffix, config = PurePath(name).suffix.lower(), game.full_config()
    if suffix in (".yaml", ".yml"):
        return f"# {game.versioned_name()}\n{to_yaml(config, compact=True)}".encode()
    if suffix == ".json":
        return json.dumps({"format": FORMAT, **config}, indent=2).encode() + b"\n"
    if suffix not in SHEET_SUFFIXES:
        raise InputError(printable(f"{name}: end the name in {', '.join(SHEET_SUFFIXES)}, .yaml or .json"))
    if game.card_list is None:
        raise InputError(printable(f"{name}: {_no_card_list(type(game))}"))
    # A full config may leave out cards that are the standard ones.
    cards = game.card_list.with_blanks(game.config.model_dump(mode="json")["cards"])
    return sheet_bytes(game.card_list, config | {"cards": cards}, type(game)().full_config(), suffix)


def export(game: "Game", path: str | os.PathLike[str], force: bool) -> bool:
    """Whether the file was written. One that already holds this game stays as it is."""
    data = config_bytes(game, os.fspath(path))
    try:
        write_new(path, data, force=force)
    except NameTaken:
        if not _holds(path, game):
            raise
        return False
    return True


def _holds(path: str | os.PathLike[str], game: "Game") -> bool:
    try:
        with warnings_as_notes():
            held = type(game)(Path(path).absolute())
    except InputError:
        return False
    name = "cards.csv" if game.card_list else "config.json"  # A sheet states each count in one way.
    return config_bytes(held, name) == config_bytes(game, name)


def _no_card_list(game: type["Game"]) -> str:
    return (
        f"{game.name} has no card list, so its config is not a spreadsheet; "
        f"start from 'matclash games {game.name} --export mine.yaml'"
    )


def find_sheets(game: type["Game"], file: FileContents, defaults: Any, source: str) -> Account | None:
    """The tables of a file as `changes`, which are not yet checked."""

    def others() -> Iterator[Terms]:
        kinds = (other for other in KNOWN_GAMES if other.card_list)
        return (_known_terms(other) for other in kinds if other is not game)

    try:
        account = read_sheets(file, _terms(game, defaults), others) if game.card_list else None
    except InputError as error:
        raise InputError(printable(f"{source}: {error}")) from None
    if account is None and file.answers:
        cause = "is no spreadsheet" if game.card_list else _no_card_list(game)
        raise InputError(f"{source}: {cause}; --column, --sheet and --row are for .xlsx, .csv and .tsv files")
    return account


def _terms(game: type["Game"], defaults: Any) -> Terms:
    assert game.card_list is not None
    return Terms(game.name, game.title.partition(":")[0], game.card_list, defaults, game.aliases)


@functools.cache
def _known_terms(game: type["Game"]) -> Terms:
    return _terms(game, _defaults(game))


def settled_sheets(game: type["Game"], defaults: Any, account: Account, source: str) -> Section:
    """The config, with a warning of what is not used; or one error with every question and mistake."""
    config = _check_sheets(game, defaults, account, source)
    account.settle(source)
    assert config is not None
    return config


def _check_sheets(game: type["Game"], defaults: Any, account: Account, source: str) -> Section | None:
    """The config. What is wrong with it goes into the account."""
    if not account.cards:
        return None
    changes, is_open = without_format(account.changes, source), bool(account.questions or account.mistakes)
    try:
        with warnings_as_notes() as notes:
            config = _checked(game, defaults, changes)
    except _Faulty as fault:
        for key, problem, _ in _all_mistakes(game, defaults, changes, fault):
            if not (is_open and account.may_follow(key)):
                account.add_mistake(key, problem)
        return None
    account.games_notes = notes
    account.origins = [int(key[1]) for key in _changed(game, defaults, changes)[1]]
    for key, name, why in _stale_names(game, defaults, changes):
        if place := account.locate(key, "").place:
            account.unused.append(Unused(place, name, why))
    return config


def _changes(game: type["Game"], found: Mapping[str, Any] | FileContents, source: str) -> dict[str, Any]:
    is_a_sheet = isinstance(found, FileContents) and (
        is_named_as_sheet(found.name) or is_workbook(found.data)
    )
    try:
        changes = changes_in(found, source)
    except InputError:
        if is_a_sheet and game.card_list is None:
            raise InputError(f"{source}: {_no_card_list(game)}") from None
        raise
    if is_a_sheet and not changes:
        raise InputError(f"{source}: is empty, but a spreadsheet must list the cards")
    return changes


def _cards_in(changes: Mapping[str, Any]) -> Any:
    return next((value for name, value in changes.items() if _SECTIONS.find(name) == "cards"), None)


def _counted_cards(game: type["Game"], changes: Mapping[str, Any]) -> list[str]:
    """Those that a mapping gives a count. A list is left alone, since a full config has every count."""
    cards = _cards_in(changes)
    if game.card_list is None or not isinstance(cards, Mapping):
        return []
    return [
        quoted(name)
        for name, card in cards.items()
        if "count" in game.card_list.keys.sort_keys(card or {})[0]
    ]


def _stale_names(game: type["Game"], defaults: Any, changes: Mapping[str, Any]) -> list[tuple[Key, str, str]]:
    return list(game.card_list.stale_names(defaults["cards"], _cards_in(changes))) if game.card_list else []


def _place_in_yaml(changes: Mapping[str, Any], data: bytes | None) -> Callable[[Key], str]:
    lines = functools.cache(line_finder)

    def place(key: Key) -> str:
        cards = _cards_in(changes)
        if len(key) < 2 or key[0] != "cards" or not cards:
            return key_text(key)
        row = cards[key[1]] if isinstance(cards, list | tuple) and isinstance(key[1], int) else None
        remarks = []
        if isinstance(row, Mapping) and isinstance(row.get("name"), str):
            remarks.append(f"card {quoted(row['name'])}")
        if data and (line := lines(data)(key)):
            remarks.append(f"line {line}")
        return f"{key_text(key)} ({', '.join(remarks)})" if remarks else key_text(key)

    return place


def _defaults(game: type["Game"]) -> Any:
    if not game.config_folders:
        return game.config_type.read({}, f"{game.name}'s default config", game).model_dump(mode="json")
    settings: Any = {}
    for folder in game.config_folders:
        default = shipped_configs(folder).get("default")
        if default is None:
            raise InputError(f"{game.name}: its config folder {folder} holds no default.yaml")
        try:
            settings, _ = _changed(game, settings, without_format(read_mapping(default), str(default)))
        except _Faulty as fault:
            raise InputError(listed_mistakes(str(default), [fault.mistakes[0].told(key_text)])) from None
    return settings


def _checked(game: type["Game"], defaults: Any, changes: Mapping[str, Any]) -> Section:
    """A mistake has the key under which it was typed."""
    if signed := list(signed_numbers(changes)):
        raise _Faulty(signed)
    settings, card_keys = _changed(game, defaults, changes)

    def as_typed(key: Key) -> Key:
        is_in_a_row = card_keys and len(key) > 1 and key[0] == "cards"
        return (*card_keys[key[1]], *key[2:]) if is_in_a_row and isinstance(key[1], int) else key

    try:
        return game.config_type.model_validate(settings, context=game)
    except pydantic.ValidationError as error:
        raise _Faulty([each._replace(key=as_typed(each.key)) for each in mistakes_in(error)]) from None


def _all_mistakes(
    game: type["Game"], defaults: Any, changes: Mapping[str, Any], fault: _Faulty
) -> list[Mistake]:
    cards = game.card_list

    def check(draft: Mapping[str, Any]) -> list[Mistake]:
        try:
            _checked(game, defaults, draft)
        except _Faulty as later:
            return later.mistakes
        return []

    def sound_card(row: dict[str, Any]) -> dict[str, Any]:
        kind = cards.type_of(row) if cards else None
        return dict(
            next((card for card in defaults["cards"] if card.get("type") == kind), defaults["cards"][0])
        )

    return all_mistakes(changes, fault.mistakes, check, cards.keys if cards else None, sound_card)


def _changed(game: type["Game"], defaults: Any, changes: Mapping[str, Any]) -> tuple[Any, list[Key]]:
    """The settings with their whole card list, and the key under which each card was typed."""
    if game.card_list is None:
        return overlay(defaults, changes, game.aliases), []
    try:
        typed = _SECTIONS.match_keys({key: value for key, value in changes.items() if _SECTIONS.find(key)})
        rows, keys = game.card_list.resolve(
            defaults.get("cards", []), typed.get("cards"), typed.get("deck"), game.aliases
        )
    except InputError as error:
        raise _Faulty([Mistake(error.key if isinstance(error, SettingError) else (), str(error))]) from None
    others = {key: value for key, value in changes.items() if _SECTIONS.find(key) != "cards"}
    return overlay(defaults, others, game.aliases) | {"cards": rows}, keys
