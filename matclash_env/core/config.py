"""Reading a game's config: the user's changes, laid over the game's defaults and checked."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.layering import Settings, overlay, read_changes
from matclash_env.files.names import Names
from matclash_env.files.reading import read_mapping
from matclash_env.files.schema import Key, Section, SettingError, key_text
from matclash_env.files.shipped import shipped_configs

if TYPE_CHECKING:
    from matclash_env.core.game import Game


def read_config(game: type["Game"], given: Settings, source: str | None) -> Section:
    changes, read_from = read_changes(given, "config", game.shipped_configs())
    source = source or read_from
    settings, place = _changed(game, _defaults(game), changes, source)
    return game.config_type.read(settings, source, game, place)


def _defaults(game: type["Game"]) -> Any:
    if not game.config_folders:
        return game.config_type.read({}, f"{game.name}'s default config", game).model_dump(mode="json")
    settings: Any = {}
    for folder in game.config_folders:
        default = shipped_configs(folder).get("default")
        if default is None:
            raise InputError(f"{game.name}: its config folder {folder} holds no default.yaml")
        settings, _ = _changed(game, settings, read_mapping(default), str(default))
    return settings


def _changed(
    game: type["Game"], defaults: Any, changes: Mapping[str, Any], source: str
) -> tuple[Any, Callable[[Key], str]]:
    """The settings, and how a message names one of them."""
    if game.card_list is None:
        return overlay(defaults, changes, game.aliases), key_text
    sections = Names("key", ("cards", "deck"))
    try:
        typed = sections.match_keys({key: value for key, value in changes.items() if sections.find(key)})
        rows, keys = game.card_list.resolve(
            defaults.get("cards", []), typed.get("cards"), typed.get("deck"), game.aliases
        )
    except InputError as error:
        key = f"{key_text(error.key)}: " if isinstance(error, SettingError) else ""
        raise InputError(printable(f"{source}: {key}{error}")) from None

    def place(key: Key) -> str:
        if len(key) < 2 or key[0] != "cards" or not isinstance(key[1], int):
            return key_text(key)
        typed_key, name = keys[key[1]], rows[key[1]].get("name")
        is_unnamed = isinstance(typed_key[1], int) and isinstance(name, str)
        return key_text((*typed_key, *key[2:])) + (f" (card {quoted(name)})" if is_unnamed else "")

    others = {key: value for key, value in changes.items() if sections.find(key) != "cards"}
    return overlay(defaults, others, game.aliases) | {"cards": rows}, place
