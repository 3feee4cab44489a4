"""The batch as Stable-Baselines3's VecEnv, with one policy moving for both seats, or for one."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.vec_env import VecEnv

from matclash_agents.bots.bot import Bot, Player
from matclash_env.batch import Batch, BatchStep
from matclash_env.core.game import Game
from matclash_env.core.state import Array


class SelfPlayEnv(VecEnv):
    """An observation is for the seat to move, and a reward is for the seat that just moved.

    Observations are in the game's own type of entry, and `scale` makes them a network's input. The arrays
    of `out` are written anew at each step.

    A rival's move is chosen here, and the learner is shown a mask with that move alone: to the learner
    it is one more forced decision.
    """

    render_mode = None
    on_illegal = "raise"

    def __init__(self, game: Game, size: int, seed: int, threads: int) -> None:
        self.batch = Batch(game, size, seed, threads, self.on_illegal, game.core.entry_type)
        self.scale = self.batch.observation_scale
        low, high = (
            (bound / self.scale).astype(self.batch.dtype) for bound in (game.layout.low, game.layout.high)
        )
        observations = spaces.Box(low, high, dtype=self.batch.dtype.type)
        super().__init__(size, observations, spaces.Discrete(len(game.action_names)))
        self.lead_reward = 0.0
        self.over = self.seat_changed = self.rival_moved = self.rival_to_move = np.zeros(size, bool)
        self._rivals: list[tuple[Player, Array]] = []
        self.rng = np.random.default_rng([seed, 1])
        self._infos: list[dict[str, Any]] = [{}] * size
        self.out, self.leads = self.batch.reset(), self.batch.lead()

    def set_rivals(self, rivals: Sequence[Bot], games: int) -> None:
        """In the first `games` rows, one seat belongs to one of these bots."""
        rows = np.arange(games)
        self._rivals = [
            (rival.player(self.num_envs), rows[rows // 2 % len(rivals) == index])
            for index, rival in enumerate(rivals)
        ]
        for player, _ in self._rivals:
            player.follow(self.batch, self._as_bots_see_it())

    def reset(self) -> Array:
        """The first games are dealt already, and each later one when the last ends."""
        self._let_rivals_choose(None)
        return self.out.observation

    def step_async(self, actions: Array) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[Array, Array, Array, list[dict[str, Any]]]:
        movers = self.out.player.copy()
        out = self.batch.step(self.actions, out=self.out)
        self.over, self.seat_changed = out.how >= 0, out.player != movers
        rewards = out.rewards[:, 0] / np.float32(self.batch.game.max_payoff)
        if self.lead_reward:
            before, self.leads = self.leads, self.batch.lead()
            rewards = rewards + self.lead_reward * np.where(self.over, 0, self.leads - before)
        self.rival_moved = self.rival_to_move
        self._let_rivals_choose(self.actions)
        return out.observation, np.where(movers == 0, rewards, -rewards), self.over, self._infos

    def set_lead_reward(self, reward: float) -> None:
        self.lead_reward, self.leads = reward, self.batch.lead()

    def _let_rivals_choose(self, last_actions: Array | None) -> None:
        if not self._rivals:
            return
        out, self.rival_to_move = self._as_bots_see_it(), np.zeros(self.num_envs, bool)
        for player, _ in self._rivals if last_actions is not None else ():
            player.follow(self.batch, out, last_actions)
        for player, its_rows in self._rivals:
            rows = its_rows[out.player[its_rows] == its_rows % 2]
            actions = player.choose(self.batch, out, rows, self.rng)
            out.action_mask[rows] = 0
            out.action_mask[rows, actions] = 1
            self.rival_to_move[rows] = True

    def _as_bots_see_it(self) -> BatchStep:
        return dataclasses.replace(self.out, observation=self.out.observation * self.batch.observation_scale)

    def action_masks(self) -> Array:
        return self.out.action_mask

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
