"""List the games, or print or export one game's full config, ready to edit."""

import argparse
import shlex
from typing import Any

from matclash_app.commands import Outcome, add_force_argument, add_game_arguments
from matclash_env.core.config import export
from matclash_env.core.game import Game
from matclash_env.errors import InputError, warn
from matclash_env.files.schema import FORMAT
from matclash_env.files.writing import to_yaml
from matclash_env.registry import load_game, usable_games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser, optional=True, seeded=False)
    parser.add_argument(
        "--export",
        metavar="FILE",
        help="write the cards and options to a .xlsx, .csv, .tsv, .yaml or .json file",
    )
    add_force_argument(parser)


def _export(game: Game, path: str, force: bool) -> Outcome:
    done = f"Wrote {path}" if export(game, path, force) else f"{path} already holds this game"
    text = f"{done}. Edit it, then: matclash check {game.name} --config {shlex.quote(path)}"
    return Outcome(text, {"format": FORMAT, "game": game.versioned_name(), "path": path})


def run(options: argparse.Namespace) -> Outcome:
    if options.force and options.export is None:
        raise InputError("--force needs --export FILE")
    if options.game is not None:
        game = load_game(options.game, options.config)
        if options.export is not None:
            return _export(game, options.export, options.force)
        config = game.full_config()
        return Outcome(f"# {game.versioned_name()}\n{to_yaml(config)}".rstrip(), {"format": FORMAT, **config})
    for flag in ("config", "export"):
        if getattr(options, flag) is not None:
            raise InputError(f"--{flag} needs a game: matclash games GAME --{flag} FILE")
    games, problems = usable_games()
    for problem in problems:
        warn(problem)
    listed: list[dict[str, Any]] = [
        {
            "name": game.name,
            "version": game.version,
            "title": game.title,
            "configs": list(game.shipped_configs()),
        }
        for game in games
    ]
    width = max(len(game.name) for game in games)
    lines = [
        f"{game['name']:{width}}  {game['title']}"
        + (f" (configs: {', '.join(game['configs'])})" if game["configs"] else "")
        for game in listed
    ]
    return Outcome("\n".join(lines), {"games": listed})
