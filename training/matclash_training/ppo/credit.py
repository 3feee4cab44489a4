"""Giving each decision the credit that belongs to its own seat."""

from collections.abc import Generator
from typing import Any, NamedTuple

import numpy as np
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer, MaskableRolloutBufferSamples

from matclash_env.core.state import Array

# Forced decisions teach the policy nothing. The value head sees this share of them.
_FORCED_SHARE = 0.125


def lambda_returns(
    rewards: Array,
    values: Array,
    last_values: Array,
    over: Array,
    seat_changed: Array,
    forced: Array,
    gamma: float,
    gae_lambda: float,
) -> Array:
    """The target of each step, for the seat that took it. Arrays are (steps, games).

    The game is zero-sum, so what follows a change of seat counts with the opposite sign. A forced
    decision's own value is never used: the return passes straight through it. Where `last_values` is
    NaN, so is the target of each step back to the last real choice, whose own value then stands in.
    """
    returns = np.empty_like(values)
    carried = gamma * np.where(seat_changed, -1, 1).astype(np.float32)
    trust = np.where(forced, 0, 1 - gae_lambda).astype(np.float32)
    ahead = last_values
    for step in reversed(range(len(rewards))):
        returns[step] = rewards[step] + np.where(over[step], 0, carried[step] * ahead)
        ahead = returns[step] + trust[step] * (values[step] - returns[step])
        ahead = np.where(np.isnan(ahead) & ~forced[step], values[step], ahead)
    return returns


class Columns(NamedTuple):
    """A rollout with one row a decision, in the order of sb3-contrib's samples."""

    observations: Array
    actions: Array
    old_values: Array
    old_log_prob: Array
    advantages: Array
    returns: Array
    action_masks: Array


class SelfPlayBuffer(MaskableRolloutBuffer):
    """A rollout in which the seat to move changes, or stays, from one step to the next."""

    def __init__(self, *args: Any, env: Any, rng: np.random.Generator, **kwargs: Any) -> None:
        self._env = env
        self._rng = rng
        self._allocated = False
        super().__init__(*args, **kwargs)

    def reset(self) -> None:
        # The base class makes new arrays for each rollout, whose page faults are a tenth of a run.
        if not self._allocated:
            super().reset()
            self.action_masks = self.action_masks.astype(bool)
            self.seat_changed = np.zeros_like(self.rewards, bool)
            self.rival_moved = np.zeros_like(self.rewards, bool)
            self._allocated = True
        self.pos, self.full = 0, False

    def add(self, *args: Any, action_masks: Array | None = None, **kwargs: Any) -> None:
        self._note_seats()
        super().add(*args, action_masks=action_masks, **kwargs)

    def complete_step(self, rewards: Array, episode_starts: Array) -> None:
        """In place of `add`, where the decision is already written."""
        self._note_seats()
        self.rewards[self.pos], self.episode_starts[self.pos] = rewards, episode_starts
        self.pos += 1

    def _note_seats(self) -> None:
        self.seat_changed[self.pos] = self._env.seat_changed
        self.rival_moved[self.pos] = self._env.rival_moved

    def compute_returns_and_advantage(self, last_values: Any, dones: Array) -> None:
        over = np.vstack([self.episode_starts[1:] != 0, dones])
        self.forced = np.einsum("sga->sg", self.action_masks.view(np.uint8), dtype=np.uint16) == 1
        self.returns = lambda_returns(
            self.rewards,
            self.values,
            # The value head knows the learner's prospects, not a rival's.
            np.where(self._env.rival_to_move, np.nan, last_values.cpu().numpy().ravel()),
            over,
            self.seat_changed,
            self.forced,
            self.gamma,
            self.gae_lambda,
        )
        self.usable = ~self.rival_moved & ~np.isnan(self.returns)
        self.returns = np.where(self.usable, self.returns, self.values)
        self.advantages = np.where(self.forced, 0, self.returns - self.values)

    def columns(self) -> Columns:
        rows = self.buffer_size * self.n_envs
        flat = (self.actions, self.values, self.log_probs, self.advantages, self.returns)
        actions, values, log_probs, advantages, returns = (column.reshape(rows) for column in flat)
        observations, masks = self.observations.reshape(rows, -1), self.action_masks.reshape(rows, -1)
        return Columns(observations, actions, values, log_probs, advantages, returns, masks)

    def minibatches(self, batch_size: int | None) -> Array:
        """One epoch's rows of `columns`, a minibatch to a line."""
        forced = self.forced.ravel()
        rows = np.flatnonzero(
            self.usable.ravel() & (~forced | (self._rng.random(len(forced)) < _FORCED_SHARE))
        )
        if len(rows) < 2:  # Normalising advantages takes two.
            rows = np.arange(len(forced))
        self._rng.shuffle(rows)
        size = min(batch_size or len(rows), len(rows))
        return rows[: len(rows) // size * size].reshape(-1, size)

    def get(self, batch_size: int | None = None) -> Generator[MaskableRolloutBufferSamples, None, None]:  # type: ignore[override]
        for rows in self.minibatches(batch_size):
            taken = (self.to_torch(column.take(rows, axis=0), copy=False) for column in self.columns())
            yield MaskableRolloutBufferSamples(*taken)
