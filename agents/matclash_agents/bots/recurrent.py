"""A network with memory. Each seat has its own, which starts at zero and sees forced decisions too."""

import itertools
from abc import abstractmethod

import numpy as np

from matclash_agents.bots.bot import Player, StatefulBot
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch, BatchStep
from matclash_env.core.game import Game
from matclash_env.core.state import Array


class RecurrentBot(StatefulBot):
    def __init__(self, name: str, game: Game, seed: int | None, memory_size: int) -> None:
        super().__init__(name, game, seed)
        self.memory_size = memory_size
        self._recalled: dict[str, tuple[list[bytes], Array]] = {}

    @abstractmethod
    def step(self, observations: Array, masks: Array, memory: Array) -> tuple[Array, Array, Array]:
        """The weights, the values, and the memory after this decision."""

    def player(self, games: int) -> Player:
        return _RecurrentPlayer(self, games)

    def weights_in(self, env: GameEnv, observations: Array, masks: Array, rng: np.random.Generator) -> Array:
        return self.step(observations, masks, self._recall(env, masks))[0]

    def values_in(self, env: GameEnv, observations: Array, masks: Array) -> Array:
        return self.step(observations, masks, self._recall(env, masks))[1]

    def _recall(self, env: GameEnv, masks: Array) -> Array:
        """Rebuilt from the deal, so that it is right after an undo, and for a game that it joins late."""
        agent = env.agent_selection
        past = [seen.observation for seen, then in itertools.pairwise(env.history(agent)) if then.action]
        known, memory = self._recalled.get(agent, ([], None))
        if memory is None or past[: len(known)] != known:
            known, memory = [], np.zeros((1, self.memory_size), np.float32)
        for observation in past[len(known) :]:
            row = np.frombuffer(bytearray(observation), np.float32)[np.newaxis]
            memory = self.step(row, masks, memory.copy())[2]
        self._recalled[agent] = past, memory
        return memory.copy()


class _RecurrentPlayer(Player):
    sees_forced_moves = True

    def __init__(self, bot: RecurrentBot, games: int) -> None:
        self._bot = bot
        self._memory = np.zeros((games, 2, bot.memory_size), np.float32)

    def follow(
        self, batch: Batch, out: BatchStep, actions: Array | None = None, games: Array | None = None
    ) -> None:
        new = np.arange(batch.size) if actions is None else np.flatnonzero(out.how >= 0)
        self._memory[new if games is None else games[new]] = 0

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        whose = games, out.player[rows]
        weights, _, self._memory[whose] = self._bot.step(
            out.observation[rows], out.action_mask[rows], self._memory[whose]
        )
        return weights
