"""Bots by name."""

import os
import re
import warnings
from pathlib import Path
from typing import Any

from matclash_agents.bots.belief import shipped_belief
from matclash_agents.bots.bot import Bot, HeuristicBot, RandomBot
from matclash_agents.bots.checkpoint import read_checkpoint
from matclash_agents.bots.network import Network, NetworkBot
from matclash_agents.bots.search import DEFAULT_ROLLOUTS, MAX_ROLLOUTS, SearchBot
from matclash_agents.bots.user_bot import UserBot, import_user_bot
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.layering import Settings
from matclash_env.files.names import Names
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.registry import load_game

BOT_NAMES = Names("bot", ("random", "heuristic", "ppo", "search"))
RUN_CHECKPOINT = "bot.safetensors"
RUN_SNAPSHOTS = "snapshots"
_MODULE_AND_ATTRIBUTE = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")
_SEARCH_WITH_BUDGET = re.compile(r"search:(\d.*)")


def load(bot: Any, game: str, config: Settings = None, seed: int | None = 0) -> Bot:
    """`random`, `heuristic`, `ppo`, `search[:ROLLOUTS]`, a checkpoint, a run, or `module:attribute`."""
    return load_for(load_game(game, config), bot, None if seed is None else read_seed(seed))


def load_for(game: Game, bot: Any, seed: int | None) -> Bot:
    """As `load`, for a game that is already made. An object with `probabilities` is a bot too."""
    if isinstance(bot, Bot):
        if (bot.game.versioned_name(), bot.game.full_config()) != (
            game.versioned_name(),
            game.full_config(),
        ):
            raise InputError(f"bot {bot.name} was loaded for another game or config; load it for this one")
        return bot
    if not isinstance(bot, str | os.PathLike):
        return UserBot(printable(str(getattr(bot, "name", type(bot).__name__))), game, seed, bot)
    name = os.fspath(bot)
    if is_path(bot):
        return NetworkBot(printable(name), game, seed, load_network(game, bot))
    if budget := _SEARCH_WITH_BUDGET.fullmatch(name):
        return _search(name, game, seed, whole_argument("search's rollouts", budget[1], 1, MAX_ROLLOUTS))
    if names_code(name):
        return import_user_bot(name, game, seed)
    match BOT_NAMES.find(name) if name.strip().isalpha() else None:
        case "random":
            return RandomBot("random", game, seed)
        case "heuristic":
            return HeuristicBot("heuristic", game, seed)
        case "ppo":
            return NetworkBot("ppo", game, seed, load_network(game, "ppo"))
        case "search":
            return _search("search", game, seed, DEFAULT_ROLLOUTS)
    raise InputError(
        f"bot {quoted(name)} is no file, no module:attribute, and none of ours{BOT_NAMES.hint(name)}"
    )


def names_code(name: str) -> bool:
    return _MODULE_AND_ATTRIBUTE.fullmatch(name) is not None


def is_path(bot: str | os.PathLike[str]) -> bool:
    """`./ppo` and Path("ppo") mean a path; plain `ppo` is ours, whatever the working folder holds."""
    # Unlike Path's, this check answers False for a name that is too long or holds a NUL.
    return isinstance(bot, os.PathLike) or (bot not in BOT_NAMES.names and os.path.exists(bot))  # noqa: PTH110


def shipped_checkpoint(game: Game) -> Path:
    return game.checkpoint_folder / f"{game.versioned_name()}.safetensors"


def load_network(game: Game, bot: str | os.PathLike[str]) -> Network:
    """The weights of `ppo`, of a checkpoint, or of a run's latest bot."""
    path = shipped_checkpoint(game) if bot == "ppo" else Path(bot)
    if bot == "ppo" and not path.exists():
        raise InputError(
            f"{game.name} ships no trained bot, so it has no ppo and no search. Use heuristic, or train "
            f"one with 'matclash train {game.name} --out DIR' and give DIR as the bot"
        )
    checkpoint = read_checkpoint(path / RUN_CHECKPOINT if path.is_dir() else path, game)
    changed = [part for part, value in game.full_config().items() if checkpoint.config.get(part) != value]
    if changed:
        note = f"{bot} was trained on another config ({', '.join(changed)}), so it may play worse"
        warnings.warn(printable(note), stacklevel=4)
    return checkpoint.network


def _search(name: str, game: Game, seed: int | None, rollouts: int) -> SearchBot:
    return SearchBot(name, load_for(game, "ppo", seed), seed, rollouts, shipped_belief(game))
