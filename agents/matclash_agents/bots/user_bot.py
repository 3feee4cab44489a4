"""A user's own code as a bot, with its answers checked."""

import contextlib
import importlib
import sys
from collections.abc import Iterator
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

    def __init__(self, message: object, bot: str = "", kind: str = "error") -> None:
        # Gymnasium's async vector env raises a worker's error again as `type(error)(error)`.
        super().__init__(str(message))
        self.bot: str = getattr(message, "bot", bot)
        self.kind: str = getattr(message, "kind", kind)


def fault(bot: str, what_happened: str, kind: str = "error") -> BotFault:
    return BotFault(printable(f"bot {bot} {what_happened}"), bot, kind)


@contextlib.contextmanager
def blaming(bot: str, verb: str = "raised") -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise fault(bot, f"{verb} {type(error).__name__}: {error}") from error


class UserBot(Bot):
    """An object with `probabilities(observation, action_mask)`, and perhaps `values(observation)`."""

    travels = False

    def __init__(self, name: str, game: Game, seed: int | None, inner: Any) -> None:
        super().__init__(name, game, seed)
        self._inner = inner

    def weights(self, observations: Array, masks: Array) -> Array:
        with blaming(self.name):
            weights = np.asarray(self._inner.probabilities(observations.copy(), masks.copy()), np.float64)
        return self._checked_weights(weights, masks)

    def values(self, observations: Array) -> Array | None:
        if not callable(getattr(self._inner, "values", None)):
            return None
        with blaming(self.name):
            values = np.asarray(self._inner.values(observations.copy()), np.float64)
        return self._checked_values(values, len(observations))

    def _checked_weights(self, weights: Array, masks: Array) -> Array:
        if weights.shape != masks.shape:
            raise fault(self.name, f"returned shape {weights.shape}, not {masks.shape}")
        legal, deciding = masks != 0, masks.any(axis=1, keepdims=True)
        weights = np.where(deciding, weights, 0)  # A softmax over no legal action gives NaN.
        if not np.isfinite(weights).all() or (weights < 0).any():
            raise fault(self.name, "returned probabilities that are negative or not finite")
        illegal = (weights > _ROUNDING * weights.sum(axis=1, keepdims=True)) & ~legal
        if illegal.any():
            action = self.game.action_names[np.argwhere(illegal)[0, 1]]
            raise fault(self.name, f"gave a chance to {action}, which its mask forbids", "illegal_move")
        weights = np.where(legal, weights, 0)
        if (deciding & ~weights.any(axis=1, keepdims=True)).any():
            raise fault(self.name, "gave no chance to any legal action", "illegal_move")
        return weights

    def _checked_values(self, values: Array, rows: int) -> Array:
        if values.shape not in ((rows,), (rows, 1)):
            raise fault(self.name, f"returned values of shape {values.shape}, not {(rows,)}")
        if not np.isfinite(values).all():
            raise fault(self.name, "returned values that are not finite")
        return values.reshape(rows)


def import_attribute(name: str) -> Any:
    """What `module:attribute` names. The working folder is searched last."""
    module, _, attribute = name.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        found: Any = importlib.import_module(module)
        for part in attribute.split("."):
            found = getattr(found, part)
    except Exception as error:
        raise InputError(printable(f"{name} cannot be imported: {type(error).__name__}: {error}")) from error
    return found
