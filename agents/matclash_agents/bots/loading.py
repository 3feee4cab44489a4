"""Bots by name."""

import functools
import os
import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from matclash_agents.bots.agent import AgentBot
from matclash_agents.bots.bot import Bot, HeuristicBot, RandomBot
from matclash_agents.bots.checkpoint import (
    Checkpoint,
    NoFittingBot,
    Weights,
    needs_network,
    read_checkpoint,
    was_trained_on,
)
from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.levels import LEVELS, LevelBot, beginner_of
from matclash_agents.bots.mixture import MixtureBot, is_mixture, read_mixture
from matclash_agents.bots.module import ModuleNetwork
from matclash_agents.bots.network import Network
from matclash_agents.bots.onnx_bot import SUFFIX as ONNX_SUFFIX
from matclash_agents.bots.onnx_bot import load_onnx
from matclash_agents.bots.openspiel_bot import OpenSpielBot, is_from_openspiel
from matclash_agents.bots.search import DEFAULT_ROLLOUTS, MAX_ROLLOUTS, SearchBot
from matclash_agents.bots.user_bot import UserBot, blaming, import_attribute
from matclash_env.core.game import Game
from matclash_env.errors import InputError, InputWarning, printable, quoted
from matclash_env.files.layering import Settings
from matclash_env.files.names import Names
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.registry import load_game

BOT_NAMES = Names("bot", ("random", "heuristic", "ppo", "general", "search"))
RUN_CHECKPOINT = "bot.safetensors"
RUN_SNAPSHOTS = "snapshots"
_MODULE_AND_ATTRIBUTE = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")
_SEARCH = re.compile(r"search:([-+]?\d[^:]*)(?::(.+))?", re.DOTALL)
_LEVEL = re.compile(r"\s*level[:_ ]*([-+]?\d[^:]*|)", re.IGNORECASE)


def load(bot: Any, game: str, config: Settings = None, seed: int | None = 0, *, network: Any = None) -> Bot:
    """A bot by its name, its file, its run's folder, or `module:attribute`.

    The names are `random`, `heuristic`, `ppo`, `general`, `search[:N[:BOT]]`, `level:1` to `level:5`,
    and `mix:BOT=SHARE,...`. `network` is the class of a checkpoint that holds a user's own network.
    """
    check_network_is_used([bot], network)
    return load_for(load_game(game, config), bot, None if seed is None else read_seed(seed), network)


def load_for(game: Game, bot: Any, seed: int | None, network: Any = None) -> Bot:
    """As `load`, for a game that is already made. A bot that needs no `network` ignores it."""
    if isinstance(bot, Bot):
        if bot.game.identity != game.identity:
            raise InputError(f"bot {bot.name} was loaded for another game or config; load it for this one")
        return bot
    loaded = _load(game, bot, seed, network)
    loaded.load_again = functools.partial(load_for, bot=bot, seed=seed, network=network)
    return loaded


def _load(game: Game, bot: Any, seed: int | None, network: Any) -> Bot:
    if not isinstance(bot, str | os.PathLike):
        name = getattr(bot, "name", None) or getattr(bot, "__name__", type(bot).__name__)
        return _own_bot(printable(str(name)), game, seed, bot)
    name = os.fspath(bot)
    path, own_network = split_network(bot)
    if is_path(path):
        if Path(path).suffix.lower() == ONNX_SUFFIX and not Path(path).is_dir() and own_network is None:
            return load_onnx(Path(path), game, seed)
        network = own_network or (network if _needs_network(path) else None)
        return load_network(game, path, network).bot(printable(name), game, seed)
    if search := _SEARCH.fullmatch(name):
        rollouts = whole_argument("search's rollouts", search[1], 1, MAX_ROLLOUTS)
        return _search(printable(name), game, seed, rollouts, search[2] or "ppo", network)
    if is_mixture(name):
        names, shares = zip(*read_mixture(name), strict=True)
        members = [load_for(game, each, seed, network) for each in names]
        return MixtureBot(printable(name), members, shares, seed)
    if level := _LEVEL.fullmatch(name):
        return _level(game, seed, whole_argument("the N of level:N", level[1] or None, LEVELS[0], LEVELS[-1]))
    if names_code(name):
        return _own_bot(name, game, seed, import_attribute(name), is_named=True)
    match BOT_NAMES.find(name) if name.strip().isalpha() else None:
        case "random":
            return RandomBot("random", game, seed)
        case "heuristic":
            return HeuristicBot("heuristic", game, seed)
        case "ppo" | "general" as ours:
            return load_network(game, ours).bot(ours, game, seed)
        case "search":
            return _search("search", game, seed, DEFAULT_ROLLOUTS, "ppo")
    raise InputError(
        f"bot {quoted(name)} is no file, no module:attribute, and none of ours{BOT_NAMES.hint(name)}"
    )


def _own_bot(name: str, game: Game, seed: int | None, given: Any, is_named: bool = False) -> Bot:
    """An object with `probabilities`, or a callable `(game, config, seed)` that makes one or an agent.

    One of OpenSpiel's policies or bots serves as such an object.
    """

    def has(thing: Any, method: str) -> bool:
        return callable(getattr(thing, method, None))

    made = given
    if is_from_openspiel(given):
        return OpenSpielBot(name, game, seed, given)
    if isinstance(given, type) and has(given, "choose") and not has(given, "probabilities"):
        return AgentBot(name, game, seed, given)
    if callable(given) and (is_named or isinstance(given, type) or not has(given, "probabilities")):
        with blaming(name, "could not be made:"):
            made = given(game.name, game.full_config(), seed)
    if has(made, "probabilities"):
        return UserBot(name, game, seed, made)
    if is_from_openspiel(made):
        return OpenSpielBot(name, game, seed, made)
    if not has(made, "choose"):
        raise InputError(f"bot {name} has no method probabilities(observation, action_mask) or choose(seat)")
    if made is given:
        raise InputError(f"bot {name}: an agent is made anew for each game, so give its class, not an object")
    return AgentBot(name, game, seed, given)


def split_network(bot: Any) -> tuple[Any, str | None]:
    """`runs/a@mine:Net` is a checkpoint or a run, and the class of its network."""
    if isinstance(bot, str) and not is_path(bot):
        path, _, code = bot.rpartition("@")
        if names_code(code) and os.path.exists(path):  # noqa: PTH110
            return Path(path) if path in BOT_NAMES.names else path, code
    return bot, None


def check_network_is_used(bots: Iterable[Any], network: Any) -> None:
    def needs(bot: Any) -> bool:
        if isinstance(bot, str) and not is_path(bot):
            if is_mixture(bot):
                return any(needs(member) for member, _ in read_mixture(bot))
            if search := _SEARCH.fullmatch(bot):
                bot = search[2]
        return isinstance(bot, str | os.PathLike) and is_path(bot) and _needs_network(bot)

    if network is not None and not any(map(needs, bots)):
        raise InputError("a network was named, but no bot here is a checkpoint of a network of your own")


def _needs_network(bot: str | os.PathLike[str]) -> bool:
    is_onnx = Path(bot).suffix.lower() == ONNX_SUFFIX and not Path(bot).is_dir()
    return not is_onnx and needs_network(_checkpoint_at(bot))


def _checkpoint_at(bot: str | os.PathLike[str]) -> Path:
    return Path(bot, RUN_CHECKPOINT) if Path(bot).is_dir() else Path(bot)


def names_code(name: str) -> bool:
    return _MODULE_AND_ATTRIBUTE.fullmatch(name) is not None


def is_path(bot: str | os.PathLike[str]) -> bool:
    """`./ppo` and Path("ppo") mean a path; plain `ppo` is ours, whatever the working folder holds."""
    # Unlike Path's, this check answers False for a name that is too long or holds a NUL.
    return isinstance(bot, os.PathLike) or (bot not in BOT_NAMES.names and os.path.exists(bot))  # noqa: PTH110


def shipped_checkpoint(game: Game, bot: str = "ppo") -> Path:
    """`ppo` is the specialist on the config that it was trained on, and else `general`, if one ships."""
    specialist = game.checkpoint_folder / f"{game.versioned_name()}.safetensors"
    general = (
        game.checkpoint_folder
        / "general"
        / f"{game.shares_general_with or game.versioned_name()}.safetensors"
    )
    if bot == "general":
        return general
    if not general.exists() or (specialist.exists() and was_trained_on(specialist, game)):
        return specialist
    return general


def read_shipped(game: Game, bot: str = "ppo") -> Checkpoint:
    """Of `ppo` or `general`. Raises NoFittingBot if none ships for these cards."""
    path = shipped_checkpoint(game, bot)
    if os.path.lexists(path):
        return read_checkpoint(path, game)
    if bot == "ppo":
        lacks, flags = "trained bot, so it has no ppo and no search", ""
    else:
        lacks, flags = "general bot", " --decks FOLDER"
    raise NoFittingBot(
        f"{game.name} ships no {lacks}. Use heuristic, or train "
        f"one with 'matclash train {game.name}{flags} --out DIR' and give DIR as the bot"
    )


def load_weights(game: Game, bot: str | os.PathLike[str], network: Any = None) -> Weights:
    """Those of `ppo` or `general`, of a checkpoint, or of a run's latest bot."""
    if bot not in ("ppo", "general"):
        checkpoint = read_checkpoint(_checkpoint_at(bot), game, network)
    elif network is None:
        checkpoint = read_shipped(game, str(bot))
    else:
        raise InputError(f"{bot} holds the built-in network; name no network for it")
    changed = [part for part, value in game.full_config().items() if checkpoint.config.get(part) != value]
    if changed and not isinstance(checkpoint.network, GeneralNetwork) and "decks" not in checkpoint.recipe:
        note = f"{bot} was trained on another config ({', '.join(changed)}), so it may play worse"
        warnings.warn(printable(note), InputWarning, stacklevel=5)
    return checkpoint.network


def load_network(game: Game, bot: str | os.PathLike[str], network: Any = None) -> Network | ModuleNetwork:
    """As `load_weights`, with a general network folded for this game's deck."""
    weights = load_weights(game, bot, network)
    return weights.folded(game) if isinstance(weights, GeneralNetwork) else weights


def _search(name: str, game: Game, seed: int | None, rollouts: int, bot: str, network: Any = None) -> Bot:
    return SearchBot(name, load_for(game, bot, seed, network), seed, rollouts)


def load_teacher(game: Game, seed: int | None) -> Bot:
    """The best bot that needs no time to think: `ppo`, or `heuristic` where no network fits the cards."""
    try:
        return load_for(game, "ppo", seed)
    except NoFittingBot:
        return load_for(game, "heuristic", seed)


def _level(game: Game, seed: int | None, level: int) -> Bot:
    name, teacher = f"level:{level}", load_teacher(game, seed)
    if level == LEVELS[-1] and teacher.name == "ppo":
        return SearchBot(name, teacher, seed, DEFAULT_ROLLOUTS)
    return LevelBot(name, teacher, seed, beginner_of(game.name), level)
