"""The interface of every bot, and the two that need no training."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from matclash_agents.bots.determinization import Worlds
from matclash_env.batch import Batch, BatchStep
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError
from matclash_env.kernels.drivers import kernels_of
from matclash_env.kernels.packing import pack_tables


def sample(probabilities: Array, rng: np.random.Generator) -> Array:
    """One action a row."""
    return pick(probabilities, rng.random(len(probabilities)))


def pick(weights: Array, uniforms: Array) -> Array:
    """The action of each row that its number from [0, 1) falls on. A weight of 0 is never picked."""
    running_total = weights.cumsum(axis=1, dtype=np.float64)
    actions: Array = (running_total > uniforms[:, np.newaxis] * running_total[:, -1:]).argmax(axis=1)
    return actions


def _normalised(weights: Array) -> Array:
    totals = weights.sum(axis=1, keepdims=True)
    probabilities: Array = weights / np.where(totals > 0, totals, 1)
    return probabilities


class Bot(ABC):
    """A bot sees only what its seat sees, and samples its moves."""

    def __init__(self, name: str, game: Game, seed: int | None) -> None:
        self.name = name
        self._game = game
        self._rng = np.random.default_rng(seed)

    def probabilities(self, observation: ArrayLike, action_mask: ArrayLike) -> Array:
        """`(n, size)` and `(n, actions)` to `(n, actions)`. A row with no legal action is all zeros."""
        return _normalised(self._weights(*self._checked(observation, action_mask)))

    def act(self, env: Any) -> int:
        """An action index for the seat to move in an AEC env."""
        return int(sample(self._for_mover(env)[0], self._rng)[0])

    def policy(self, env: Any) -> dict[str, float]:
        """The probability of each legal action of the seat to move."""
        probabilities, mask = self._for_mover(env)
        return {
            self._game.action_names[index]: float(probabilities[0, index]) for index in np.flatnonzero(mask)
        }

    @abstractmethod
    def _weights(self, observations: Array, masks: Array) -> Array:
        """Probabilities up to a factor in each row, and 0 for illegal actions."""

    def _weights_at_the_table(self, observations: Array, masks: Array, worlds: Worlds) -> Array:
        """As `_weights`, where the games can be redealt too. Only a search makes use of that."""
        return self._weights(observations, masks)

    def _choose(self, batch: Batch, out: BatchStep, rows: Array, rng: np.random.Generator) -> Array:
        """An action for each of the given rows of a batch."""
        worlds = Worlds(batch._game, batch._tables, batch._dealt(), rows)
        return sample(self._weights_at_the_table(out.observation[rows], out.action_mask[rows], worlds), rng)

    def _checked(self, observation: ArrayLike, action_mask: ArrayLike) -> tuple[Array, Array]:
        observations = self._rows("observation", observation, np.float32, self._game.layout.size)
        masks = self._rows("action_mask", action_mask, np.int8, len(self._game.action_names))
        if len(observations) != len(masks):
            raise InputError(f"{len(observations)} observations came with {len(masks)} masks")
        return observations, masks

    def _rows(self, what: str, given: ArrayLike, dtype: Any, width: int) -> Array:
        rows: Array = np.require(np.asarray(given), dtype, ["C", "A", "W"])
        if rows.ndim != 2 or rows.shape[1] != width:
            raise InputError(f"{what}: this {self._game.name} bot takes shape (n, {width}), not {rows.shape}")
        return rows

    def _for_mover(self, env: Any) -> tuple[Array, Array]:
        if not env.agents:
            raise InputError("no game is in progress: call reset() first")
        seen = env.observe(env.agent_selection)
        if not seen["action_mask"].any():
            raise InputError("the game is over, so there is no move to make")
        table = env.unwrapped
        if (
            table._game.versioned_name() != self._game.versioned_name()
            or table.action_names != self._game.action_names
        ):
            raise InputError(
                f"this bot was loaded for {self._game.name}; the env has another game or other cards"
            )
        observations, masks = self._checked(seen["observation"][np.newaxis], seen["action_mask"][np.newaxis])
        if masks.sum() == 1:
            return masks.astype(np.float32), masks[0]
        worlds = Worlds(table._game, table._tables, table._dealt()[np.newaxis], np.arange(1))
        return _normalised(self._weights_at_the_table(observations, masks, worlds)), masks[0]


class RandomBot(Bot):
    """Every legal action is as likely as the next."""

    def _weights(self, observations: Array, masks: Array) -> Array:
        return masks.astype(bool).astype(np.float32)


class HeuristicBot(Bot):
    """The game's own rules of thumb. Actions that it rates the same are equally likely."""

    def __init__(self, name: str, game: Game, seed: int | None) -> None:
        super().__init__(name, game, seed)
        self._tables = pack_tables(game)

    def _weights(self, observations: Array, masks: Array) -> Array:
        layout = self._game.layout
        # Compiled code checks no index, and a heuristic may index by what it observes.
        if not ((observations >= layout.low) & (observations <= layout.high)).all():
            raise InputError(f"observation: a value is outside the observation space of {self._game.name}")
        merit = np.empty(masks.shape)
        kernels_of(self._game.core).advise(observations, masks, self._tables, merit)
        merit[masks == 0] = -np.inf
        best: Array = (merit == merit.max(axis=1, keepdims=True)) & (masks != 0)
        return best.astype(np.float32)
