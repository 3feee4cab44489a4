"""The games by name: ours, those of installed packages, and those registered by a call."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from importlib.metadata import EntryPoint, entry_points
from typing import Any, TypeVar

import numpy as np

from matclash_env.core.config import KNOWN_GAMES, export
from matclash_env.core.game import NAME, NAME_RULE, Core, Game
from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.answers import Answers
from matclash_env.files.layering import Settings, with_answers
from matclash_env.files.names import Names
from matclash_env.files.schema import Section, read_seed
from matclash_env.games import grapple, mat_clash, scraplords, scuffle

ENTRY_POINT_GROUP = "matclash.games"

# Every released version of our own games stays here. A bare name means the highest version.
GAME_TYPES: list[type[Game]] = [
    mat_clash.Folkstyle,
    mat_clash.Freestyle,
    mat_clash.FolkstyleDual,
    mat_clash.FreestyleDual,
    scuffle.Scuffle,
    grapple.Grapple,
    scraplords.ScrapLords,
]

GAMES: list[str] = []
"""The name of every game. `register` adds to it."""

_GameType = TypeVar("_GameType", bound=type[Game])
_Key = tuple[str, int]
_games: dict[_Key, type[Game] | EntryPoint] = {}
"""An entry point stands for its game until that is needed, because its module imports this one."""
_by_call: set[_Key] = set()
_refused_entry_points: list[str] = []
_listeners: list[Callable[[str], None]] = []


def game_type(name: str) -> type[Game]:
    """The game called `name` or `name-vN`."""
    versions = {_versioned(key): key for key in _games}
    latest = {key[0]: key for key in sorted(_games)}
    pinned = Names("game", versions).find(name)
    if pinned is not None or "-v" in str(name):
        return _loaded(versions[Names("game", versions).match(name)])
    return _loaded(latest[Names("game", dict.fromkeys(key[0] for key in _games)).match(name)])


def load_game(name: str, config: Settings = None) -> Game:
    return game_type(name)(config)


def random_config(game: str, seed: int) -> dict[str, Any]:
    """A playable config of the game: from a small edit of our deck to a wholly new list of cards."""
    return game_type(game).random_config(np.random.default_rng(read_seed(seed)))


def read_sheet(
    game: str,
    path: str | os.PathLike[str],
    columns: Mapping[str, str] | None = None,
    sheets: Iterable[str] | None = None,
    rows: Mapping[str | int, str] | None = None,
) -> dict[str, Any]:
    """A spreadsheet as a full config. The last three say what `--column`, `--sheet` and `--row` do."""
    return load_game(game, with_answers(path, Answers.from_arguments(columns, sheets, rows))).full_config()


def export_config(
    game: str, path: str | os.PathLike[str], config: Settings = None, *, force: bool = False
) -> None:
    """Write a game's cards and options to a `.xlsx`, `.csv`, `.tsv`, `.yaml` or `.json` file.

    A file that holds anything else is replaced only with `force`.
    """
    export(load_game(game, config), path, force)


def usable_games() -> tuple[list[type[Game]], list[str]]:
    """The latest version of each game that loads, and what is wrong with the others."""
    games, problems = [], list(_refused_entry_points)
    for name in list(GAMES):
        try:
            games.append(game_type(name))
        except InputError as error:
            problems.append(str(error))
    return games, problems


def register(game: _GameType) -> _GameType:
    """Add a game, in this process and its workers. It also serves as a class decorator."""
    _check_class(game)
    key = game.name, game.version
    held = _games.get(key)
    if held is None:
        _add(key, game)
        _by_call.add(key)
    elif _stands_for(held, game):
        _games[key] = game
    else:
        raise InputError(f"{_versioned(key)} is taken by {_origin(held)}; choose another name")
    return game


def registered_by_call() -> list[type[Game]]:
    return [_loaded(key) for key in sorted(_by_call)]


def for_each_game(listener: Callable[[str], None]) -> None:
    """Call `listener("name-vN")` once for each game, now and as more are registered."""
    _listeners.append(listener)
    for key in _games:
        listener(_versioned(key))


def _versioned(key: _Key) -> str:
    return "{}-v{}".format(*key)


def _origin(held: type[Game] | EntryPoint) -> str:
    return held.value if isinstance(held, EntryPoint) else f"{held.__module__}:{held.__qualname__}"


def _stands_for(held: type[Game] | EntryPoint, game: type[Game]) -> bool:
    """A package may also register what its entry point names, and a notebook may define a game anew."""
    if isinstance(held, EntryPoint):
        return held.module.partition(".")[0] == game.__module__.partition(".")[0]
    return _origin(held) == _origin(game)


def _add(key: _Key, game: type[Game] | EntryPoint) -> None:
    name = key[0]
    ours = Names("game", (own.name for own in GAME_TYPES)).find(name)
    alike = Names("game", {known for known, _ in _games}).find(name)
    if all(game is not own for own in GAME_TYPES) and (ours or alike not in (None, name)):
        raise InputError(f"'{name}' would be taken for the game {ours or alike}; choose another name")
    _games[key] = game
    if name not in GAMES:
        GAMES.append(name)
    for listener in _listeners:
        listener(_versioned(key))


def _check_class(game: Any) -> None:
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise InputError(f"expected a subclass of matclash_env.protocol.Game, but found {quoted(game)}")
    name, title, core, endings = (getattr(game, key, None) for key in ("name", "title", "core", "endings"))
    demands = {
        f"define {' and '.join(sorted(game.__abstractmethods__))}": not inspect.isabstract(game),
        f"have a name of {NAME_RULE}": isinstance(name, str) and NAME.fullmatch(name),
        "have a whole number from 0 as its version": type(game.version) is int and game.version >= 0,
        "have a title": isinstance(title, str),
        "have a Core as its core": isinstance(core, Core),
        "have a tuple of 1 to 100 names as its endings": isinstance(endings, tuple)
        and 0 < len(endings) <= 100,
        "leave the endings forfeit and truncated to the shared core": not (
            isinstance(endings, tuple) and ("forfeit" in endings or "truncated" in endings)
        ),
        "have a tuple as its config_folders": isinstance(game.config_folders, tuple),
        "have subclasses of Section as its config_type and setup_type": all(
            isinstance(kind, type) and issubclass(kind, Section)
            for kind in (game.config_type, game.setup_type)
        ),
    }
    for demand, is_met in demands.items():
        if not is_met:
            raise InputError(f"game {game.__qualname__} must {demand}")


def _loaded(key: _Key) -> type[Game]:
    held = _games[key]
    if not isinstance(held, EntryPoint):
        return held
    try:
        game: type[Game] = held.load()
        _check_class(game)
        if game.versioned_name() != _versioned(key):
            raise InputError(f"it leads to {game.versioned_name()}, so that must be its name")
    except Exception as error:
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise InputError(_entry_point_problem(held, cause)) from error
    _games[key] = game
    return game


def _entry_point_problem(entry: EntryPoint, cause: str) -> str:
    package = f" of the package {entry.dist.name}" if entry.dist else ""
    return printable(f"the entry point '{entry.name} = {entry.value}'{package} gives no game: {cause}")


def _add_entry_point(entry: EntryPoint) -> None:
    name, _, version = entry.name.partition("-v")
    if not (NAME.fullmatch(name) and version.isdecimal()):
        raise InputError("its name must be the game's, with the version, such as my_game-v0")
    key = name, int(version)
    if key in _games:
        raise InputError(f"{entry.name} is taken by {_origin(_games[key])}")
    _add(key, entry)


def _find_games() -> None:
    KNOWN_GAMES.extend(GAME_TYPES)
    for game in GAME_TYPES:
        _add((game.name, game.version), game)
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: (entry.name, entry.value)):
        try:
            _add_entry_point(entry)
        except InputError as error:
            _refused_entry_points.append(_entry_point_problem(entry, str(error)))


_find_games()
