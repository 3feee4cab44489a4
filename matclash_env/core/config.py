"""A game's config: the user's changes, laid over the game's defaults and checked. And a config as a file."""

import json
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from matclash_env.cards.sheet_reading import Sheet
from matclash_env.cards.sheet_tables import SHEET_SUFFIXES, find_tables, is_named_as_sheet, no_header
from matclash_env.cards.sheet_writing import sheet_bytes
from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.layering import FileContents, Settings, changes_in, fetch, overlay, warn_of_plus_signs
from matclash_env.files.names import Names
from matclash_env.files.reading import line_of, read_mapping
from matclash_env.files.schema import FORMAT, Key, Section, SettingError, key_text, without_format
from matclash_env.files.shipped import shipped_configs
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES, is_workbook
from matclash_env.files.writing import to_yaml

if TYPE_CHECKING:
    from matclash_env.core.game import Game

_Place = Callable[[Key], str]
"""Says where a setting was typed."""
_SECTIONS = Names("key", ("cards", "deck"))


def read_config(game: type["Game"], given: Settings, source: str | None) -> Section:
    found = fetch(given, "config", game.shipped_configs(), MAX_WORKBOOK_BYTES)
    source = source or (printable(found.name) if isinstance(found, FileContents) else "config")
    defaults = _defaults(game)
    if isinstance(found, FileContents):
        changes, place = _read_file(game, found, defaults, source)
    else:
        changes = changes_in(found, source)
        place = _place_in_yaml(changes, None)
    settings, place = _changed(game, defaults, changes, source, place)
    return game.config_type.read(settings, source, game, place)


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


def _no_card_list(game: type["Game"]) -> str:
    return (
        f"{game.name} has no card list, so its config is not a spreadsheet; "
        f"start from 'matclash games {game.name} --export mine.yaml'"
    )


def _read_file(
    game: type["Game"], file: FileContents, defaults: Any, source: str
) -> tuple[dict[str, Any], _Place]:
    cards = game.card_list
    try:
        tables = find_tables(file, cards.keys) if cards else None
        sheet = Sheet(tables, cards, defaults, source) if cards and tables is not None else None
    except InputError as error:
        raise InputError(printable(f"{source}: {error}")) from None
    if sheet:
        warn_of_plus_signs(sheet.changes, source, sheet.place)
        return without_format(sheet.changes, source), sheet.place
    try:
        changes = changes_in(file, source)
    except InputError:
        if not (is_named_as_sheet(file.name) or is_workbook(file.data)):
            raise
        raise InputError(f"{source}: {no_header(cards.keys) if cards else _no_card_list(game)}") from None
    if not changes and is_named_as_sheet(file.name):
        raise InputError(f"{source}: is empty, but a spreadsheet must list the cards")
    return changes, _place_in_yaml(changes, file.data)


def _place_in_yaml(changes: Mapping[str, Any], data: bytes | None) -> _Place:
    def place(key: Key) -> str:
        if len(key) < 2 or key[0] != "cards":
            return key_text(key)
        cards = next((value for name, value in changes.items() if _SECTIONS.find(name) == "cards"), None)
        row = cards[key[1]] if isinstance(cards, list | tuple) and isinstance(key[1], int) else None
        name = row.get("name") if isinstance(row, Mapping) else None
        line = line_of(data, key) if data and cards else None
        remarks = [f"card {quoted(name)}"] * isinstance(name, str) + [f"line {line}"] * bool(line)
        return key_text(key) + f" ({', '.join(remarks)})" * bool(remarks)

    return place


def _defaults(game: type["Game"]) -> Any:
    if not game.config_folders:
        return game.config_type.read({}, f"{game.name}'s default config", game).model_dump(mode="json")
    settings: Any = {}
    for folder in game.config_folders:
        default = shipped_configs(folder).get("default")
        if default is None:
            raise InputError(f"{game.name}: its config folder {folder} holds no default.yaml")
        settings, _ = _changed(game, settings, read_mapping(default), str(default), key_text)
    return settings


def _changed(
    game: type["Game"], defaults: Any, changes: Mapping[str, Any], source: str, place: _Place
) -> tuple[Any, _Place]:
    """The settings with their whole card list, and where each part of them was typed."""
    if game.card_list is None:
        return overlay(defaults, changes, game.aliases), key_text
    try:
        typed = _SECTIONS.match_keys({key: value for key, value in changes.items() if _SECTIONS.find(key)})
        rows, keys = game.card_list.resolve(
            defaults.get("cards", []), typed.get("cards"), typed.get("deck"), game.aliases
        )
    except InputError as error:
        key = f"{place(error.key)}: " if isinstance(error, SettingError) else ""
        raise InputError(printable(f"{source}: {key}{error}")) from None

    def place_of_row(key: Key) -> str:
        is_in_a_row = len(key) > 1 and key[0] == "cards"
        return place((*keys[key[1]], *key[2:]) if is_in_a_row and isinstance(key[1], int) else key)

    others = {key: value for key, value in changes.items() if _SECTIONS.find(key) != "cards"}
    return overlay(defaults, others, game.aliases) | {"cards": rows}, place_of_row
