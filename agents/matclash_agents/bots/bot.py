"""The interface of every bot, and the two that need no training."""

import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from matclash_agents.bots.compiled.choices import split_forced
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch, BatchStep, heuristic_merits
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError

_CONFIGS_KEPT = 64
_Notes = TypeVar("_Notes")


def sample(probabilities: Array, rng: np.random.Generator) -> Array:
    """One action a row."""
    return pick(probabilities, rng.random(len(probabilities)))


def pick(weights: Array, uniforms: Array) -> Array:
    """The action of each row that its number from [0, 1) falls on. A weight of 0 is never picked."""
    running_total = weights.cumsum(axis=1, dtype=np.float64)
    actions: Array = (running_total > uniforms[:, np.newaxis] * running_total[:, -1:]).argmax(axis=1)
    return actions


def normalised(weights: Array) -> Array:
    totals = weights.sum(axis=1, keepdims=True)
    probabilities: Array = weights / np.where(totals > 0, totals, 1)
    return probabilities


class Player:
    """Moves for one side in the games of a batch.

    `games` gives each row's game a number, by which a player finds what it remembers of that game. It is
    needed only where games change rows.
    """

    sees_forced_moves = False

    def follow(
        self, batch: Batch, out: BatchStep, actions: Array | None = None, games: Array | None = None
    ) -> None:
        """Hear of a step and its `actions`, or with none, of a reset."""

    def choose(
        self, batch: Batch, out: BatchStep, rows: Array, rng: np.random.Generator, games: Array | None = None
    ) -> Array:
        """An action for each of `rows`, which are all the rows where this player is to move."""
        actions, is_choice = split_forced(out.action_mask, rows)
        asked = rows if self.sees_forced_moves else rows[is_choice]
        if len(asked):
            weights = self.weigh(batch, out, asked, asked if games is None else games[asked], rng)
            actions[is_choice] = sample(weights[is_choice] if self.sees_forced_moves else weights, rng)
        return actions

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        """The policy in each of `rows`, up to a factor. `games` has a number for each of them."""
        raise NotImplementedError


class Bot(Player, ABC):
    """A bot sees only what its seat sees, and samples its moves."""

    stateful = False
    """Whether it cannot play without remembering the game so far."""
    reads_the_past = False
    """Whether its policy in an env follows from earlier positions too. If not, it is its own `player`."""
    travels = True
    """Whether a copy of it may play in another process."""
    deals_at_once = 2048

    def __init__(self, name: str, game: Game, seed: int | None) -> None:
        self.name = name
        self.game = game
        self.rng = np.random.default_rng(seed)
        self.load_again: Callable[[Game], Bot] | None = None
        """Makes the bot of this name for another config."""
        self._by_config: dict[tuple[str, str], Bot] = {}

    @abstractmethod
    def weights(self, observations: Array, masks: Array) -> Array:
        """`probabilities` with no checks, and up to a factor in each row."""

    def values(self, observations: Array) -> Array | None:
        """The return that the seat to move expects, over `max_payoff`. None with no value head."""
        return None

    def weights_and_values(self, observations: Array, masks: Array) -> tuple[Array, Any]:
        return self.weights(observations, masks), self.values(observations)

    def decide(self, observations: Array, masks: Array, rows: Array, uniforms: Array) -> tuple[Array, Any]:
        """For each of `rows`: the action that its number from [0, 1) falls on, and its value."""
        weights, values = self.weights_and_values(observations[rows], masks[rows])
        return pick(weights, uniforms), values

    def player(self, games: int) -> Player:
        """The bot, ready for so many games at once."""
        return self

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        return self.weights(out.observation[rows], out.action_mask[rows])

    def probabilities(self, observation: ArrayLike, action_mask: ArrayLike) -> Array:
        """`(n, size)` and `(n, actions)` to `(n, actions)`. A row with no legal action is all zeros."""
        observations = self._rows("observation", observation, np.float32, self.game.layout.size)
        masks = self._rows("action_mask", action_mask, np.int8, len(self.game.action_names))
        if len(observations) != len(masks):
            raise InputError(f"{len(observations)} observations came with {len(masks)} masks")
        return normalised(self.weights(observations, masks))

    def act(self, env: Any, rng: np.random.Generator | None = None) -> int:
        """An action index for the seat to move in an AEC or Gymnasium env, wrapped or not."""
        rng = rng or self.rng
        return int(sample(self._policy(env, rng)[0], rng)[0])

    def policy(self, env: Any) -> dict[str, float]:
        """The probability of each legal action of the seat to move."""
        probabilities, mask = self._policy(env, self.rng)
        return {self.game.action_names[i]: float(probabilities[0, i]) for i in np.flatnonzero(mask)}

    def win_chance(self, env: Any) -> float | None:
        """The value head's estimate that the seat to move wins, a draw being half."""
        env, observations, masks = self._decision(env)
        values = self._suited_to(env.game).values_in(env, observations, masks)
        return None if values is None else float(np.clip((values[0] + 1) / 2, 0, 1))

    def weights_in(self, env: GameEnv, observations: Array, masks: Array, rng: np.random.Generator) -> Array:
        """As `weights`, for the one row that is the decision of `env`."""
        return self.weights(observations, masks)

    def values_in(self, env: GameEnv, observations: Array, masks: Array) -> Array | None:
        return self.values(observations)

    def _policy(self, env: Any, rng: np.random.Generator) -> tuple[Array, Array]:
        env, observations, masks = self._decision(env)
        bot = self._suited_to(env.game)
        if np.count_nonzero(masks) == 1:
            return masks.astype(np.float32), masks[0]
        return normalised(bot.weights_in(env, observations, masks, rng)), masks[0]

    def _suited_to(self, game: Game) -> "Bot":
        """A bot is made for one config: a network is folded for its deck, and an agent is told its rules."""
        if game is self.game or game.identity == self.game.identity:
            return self
        if game.identity not in self._by_config:
            if self.load_again is None:
                raise InputError(f"bot {self.name} was made for another config than the env's")
            if len(self._by_config) == _CONFIGS_KEPT:
                del self._by_config[next(iter(self._by_config))]
            self._by_config[game.identity] = self.load_again(game)
        return self._by_config[game.identity]

    def _decision(self, wrapped: Any) -> tuple[GameEnv, Array, Array]:
        env = getattr(wrapped, "unwrapped", None)
        env = getattr(env, "aec_env", env)
        if not isinstance(env, GameEnv):
            raise InputError(
                f"a bot moves in an AEC or Gymnasium env of matclash, not in {type(wrapped).__name__}. "
                "For the rows of a vector env or a batch, use probabilities(observation, action_mask)"
            )
        if not env.agents:
            raise InputError("no game is in progress: call reset() first")
        if env.game is not self.game and _encoding(env.game) != _encoding(self.game):
            raise InputError(
                f"this bot was loaded for {self.game.name}; the env has another game or other cards. "
                "Load it with config=env.unwrapped.config"
            )
        seen = env.observe(env.agent_selection)
        if not seen["action_mask"].any():
            raise InputError("the game is over, so there is no move to make")
        return env, seen["observation"][np.newaxis], seen["action_mask"][np.newaxis]

    def _rows(self, what: str, given: ArrayLike, dtype: Any, width: int) -> Array:
        rows: Array = np.require(np.asarray(given), dtype, ["C", "A", "W"])
        if rows.ndim != 2 or rows.shape[1] != width:
            raise InputError(f"{what}: this {self.game.name} bot takes shape (n, {width}), not {rows.shape}")
        return rows


def _encoding(game: Game) -> tuple[Any, ...]:
    return game.versioned_name(), game.action_names, game.layout.size


class StatefulBot(Bot):
    """A bot that remembers the game so far. A subclass supplies `player` and `weights_in`."""

    stateful = reads_the_past = True

    def weights(self, observations: Array, masks: Array) -> Array:
        raise InputError(
            f"bot {self.name} remembers each game, so observations alone are not enough for it. "
            "Use act(env) or policy(env)"
        )


class NotesByEnv(weakref.WeakKeyDictionary[GameEnv, _Notes]):
    """What a bot remembers of the envs that it plays in. A copy of the bot starts with nothing."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    def __deepcopy__(self, memo: object) -> Self:
        return type(self)()


class RandomBot(Bot):
    """Every legal action is as likely as the next."""

    def weights(self, observations: Array, masks: Array) -> Array:
        return masks.astype(bool).astype(np.float32)


class HeuristicBot(Bot):
    """The game's own rules of thumb. Actions that it rates the same are equally likely."""

    def weights(self, observations: Array, masks: Array) -> Array:
        merit = heuristic_merits(self.game, observations, masks)
        best: Array = (merit == merit.max(axis=1, keepdims=True)) & (masks != 0)
        return best.astype(np.float32)
