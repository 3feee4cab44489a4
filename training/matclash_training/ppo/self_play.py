"""The batch stepper as Stable-Baselines3's VecEnv, with one policy moving for both seats, or for one."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.vec_env import VecEnv

from matclash_agents.bots.bot import Bot
from matclash_env.aec import observation_box
from matclash_env.batch import Batch
from matclash_env.core.game import Game
from matclash_env.core.state import Array


class SelfPlayEnv(VecEnv):
    """An observation is for the seat to move, and a reward is for the seat that just moved.

    In the first `rival_games` rows, one seat belongs to one of `rivals`. Its move is chosen here, and
    the learner is shown a mask with that move alone: to the learner it is one more forced decision.
    """

    render_mode = None

    def __init__(self, game: Game, size: int, seed: int, threads: int) -> None:
        super().__init__(size, observation_box(game), spaces.Discrete(len(game.action_names)))
        self.lead_reward = 0.0
        self.seat_changed = np.zeros(size, bool)
        """Where the last step handed the decision to the other seat."""
        self.finished_games = 0
        self.rivals: Sequence[Bot] = ()
        self.rival_games = 0
        self.rival_moved = self.rival_to_move = np.zeros(size, bool)
        self._rng = np.random.default_rng([seed, 1])
        self._batch = Batch(game, size, seed, threads)
        self._leads: Array | None = None
        self._infos: list[dict[str, Any]] = [{} for _ in range(size)]

    def reset(self) -> Array:
        self._out, self._leads = self._batch.reset(), None
        self._let_rivals_choose()
        return self._out.observation

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Array, Array, Array, list[dict[str, Any]]]:
        movers = self._out.player
        if self.lead_reward and self._leads is None:
            self._leads = self._batch._leads()
        self._out = self._batch.step(self._actions)
        over = self._out.how >= 0
        rewards = self._out.rewards[:, 0]
        if self._leads is not None:
            before, self._leads = self._leads, self._batch._leads()
            rewards = rewards + self.lead_reward * np.where(over, 0, self._leads - before)
        self.seat_changed = self._out.player != movers
        self.finished_games += int(over.sum())
        self.rival_moved = self.rival_to_move
        self._let_rivals_choose()
        return self._out.observation, np.where(movers == 0, rewards, -rewards), over, self._infos

    def _let_rivals_choose(self) -> None:
        if not self.rival_games:
            return
        row_numbers, masks = np.arange(self.num_envs), self._out.action_mask
        self.rival_to_move = (row_numbers < self.rival_games) & (self._out.player == row_numbers % 2)
        choosing = self.rival_to_move & (np.count_nonzero(masks, axis=1) > 1)
        for index, rival in enumerate(self.rivals):
            rows = np.flatnonzero(choosing & (row_numbers // 2 % len(self.rivals) == index))
            if len(rows):
                actions = rival.choose(self._batch, self._out, rows, self._rng)
                masks[rows] = 0
                masks[rows, actions] = 1

    def action_masks(self) -> Array:
        return self._out.action_mask

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        """One answer for all rows: sb3-contrib stacks the answers, which is slow for one mask a row."""
        return [getattr(self, method_name)(*args, **kwargs)]

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self, attr_name)] * len(list(self._get_indices(indices)))

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        """There is nothing to release."""
