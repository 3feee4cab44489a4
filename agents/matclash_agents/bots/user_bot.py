"""A user's own bot, with its answers checked."""

import importlib
import sys
from pathlib import Path
from typing import Any

import numpy as np

from matclash_agents.bots.bot import Bot
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError, printable

# Masking by a large negative logit can leave this much on illegal actions.
_ROUNDING = 1e-6


class BotFault(InputError):
    """A user's bot raised an error or broke the rules. That is no loss: the match has no result."""

    def __init__(self, bot: str, kind: str, what_happened: str) -> None:
        super().__init__(printable(f"bot {bot} {what_happened}"))
        self.bot = bot
        self.kind = kind
        self._what_happened = what_happened

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.bot, self.kind, self._what_happened)


class UserBot(Bot):
    def __init__(self, name: str, game: Game, seed: int | None, inner: Any) -> None:
        super().__init__(name, game, seed)
        if not callable(getattr(inner, "probabilities", None)):
            raise InputError(f"bot {name} has no method probabilities(observation, action_mask)")
        self._inner = inner

    def weights(self, observations: Array, masks: Array) -> Array:
        try:
            weights = np.asarray(self._inner.probabilities(observations.copy(), masks.copy()), np.float64)
        except Exception as error:
            raise BotFault(self.name, "error", f"raised {_described(error)}") from error
        if weights.shape != masks.shape:
            raise BotFault(self.name, "error", f"returned shape {weights.shape}, not {masks.shape}")
        if not np.isfinite(weights).all() or (weights < 0).any():
            raise BotFault(self.name, "error", "returned probabilities that are negative or not finite")
        legal, deciding = masks != 0, masks.any(axis=1, keepdims=True)
        illegal = (weights > _ROUNDING * weights.sum(axis=1, keepdims=True)) & ~legal & deciding
        if illegal.any():
            action = self.game.action_names[np.argwhere(illegal)[0, 1]]
            raise BotFault(self.name, "illegal_move", f"gave a chance to {action}, which its mask forbids")
        weights = np.where(legal, weights, 0)
        if (deciding & ~weights.any(axis=1, keepdims=True)).any():
            raise BotFault(self.name, "illegal_move", "gave no chance to any legal action")
        return weights


def import_user_bot(name: str, game: Game, seed: int | None) -> UserBot:
    """`module:attribute` names a callable `(game, config, seed)`. The working folder is searched last."""
    module, _, attribute = name.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        factory: Any = importlib.import_module(module)
        for part in attribute.split("."):
            factory = getattr(factory, part)
    except Exception as error:
        raise InputError(printable(f"bot {name} cannot be imported: {_described(error)}")) from error
    try:
        inner = factory(game.name, game.full_config(), seed)
    except Exception as error:
        raise BotFault(name, "error", f"could not be made: {_described(error)}") from error
    return UserBot(name, game, seed, inner)


def _described(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
