"""A rollout, in which each decision gets the credit that belongs to its own seat."""

import functools
from collections.abc import Generator
from typing import Any

import numpy as np
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer, MaskableRolloutBufferSamples

from matclash_env.core.state import Array
from matclash_env.jit.compiling import compile_kernel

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
    own_values: bool,
) -> Array:
    """The target of each step, for the seat that took it. Arrays are (steps, games).

    The game is zero-sum, so what follows a change of seat counts with the opposite sign. A return passes
    straight through a forced decision and, with `own_values`, through the other seat's. Where
    `last_values` is NaN, so is each target back to the last unforced decision, whose value then stands in.
    """
    returns = np.empty_like(values)
    # What lies ahead of the seat to move, and of the other.
    ahead = np.array([last_values, -last_values], np.float32)
    _returns_kernel()(
        rewards, values, over, seat_changed, forced, gamma, gae_lambda, own_values, ahead, returns
    )
    return returns


def _fill_returns(
    rewards: Array,
    values: Array,
    over: Array,
    seat_changed: Array,
    forced: Array,
    gamma: float,
    gae_lambda: float,
    own_values: bool,
    ahead: Array,
    returns: Array,
) -> None:
    for step in range(len(rewards) - 1, -1, -1):
        for game in range(rewards.shape[1]):
            changed, value = int(seat_changed[step, game]), values[step, game]
            movers, others = gamma * ahead[changed, game], gamma * ahead[1 - changed, game]
            if over[step, game]:
                movers = others = 0.0
            movers, others = movers + rewards[step, game], others - rewards[step, game]
            returns[step, game] = movers
            if not forced[step, game]:
                movers = value if np.isnan(movers) else value + gae_lambda * (movers - value)
            ahead[0, game], ahead[1, game] = movers, others if own_values else -movers


@functools.cache
def _returns_kernel() -> Any:
    floats, flags = "f4[:,::1]", "b1[:,::1]"
    signature = f"void({floats}, {floats}, {flags}, {flags}, {flags}, f8, f8, b1, {floats}, {floats})"
    return compile_kernel(_fill_returns, signature, "returns")


def is_forced(masks: Array) -> Array:
    forced: Array = np.einsum("...a->...", masks.view(np.uint8), dtype=np.uint16) == 1
    return forced


def flat(column: Array) -> Array:
    """A view of one of the buffer's arrays with one row a decision, as a minibatch numbers them."""
    return column.reshape(-1, *column.shape[2:])


class SelfPlayBuffer(MaskableRolloutBuffer):
    """The seat to move changes, or stays, from one step to the next. Arrays are (steps, games, ...)."""

    def __init__(
        self, *args: Any, env: Any, rng: np.random.Generator, own_values: bool, **kwargs: Any
    ) -> None:
        self._env, self._rng, self._own_values = env, rng, own_values
        super().__init__(*args, **kwargs)

    def reset(self) -> None:
        # The base class makes new arrays for each rollout, whose page faults are a tenth of a run.
        if not hasattr(self, "over"):
            super().reset()
            self.action_masks = np.zeros(self.action_masks.shape, bool)
            self.over, self.seat_changed, self.rival_moved = np.zeros((3, *self.rewards.shape), bool)
        self.pos, self.full = 0, False

    def begin_step(self, observations: Array, masks: Array) -> None:
        """The decision is written next, into `actions`, `log_probs` and `values`.

        NumPy skips the copy of observations that are in their place already.
        """
        self.observations[self.pos], self.action_masks[self.pos] = observations, masks.view(bool)

    def end_step(self, rewards: Array) -> None:
        self.rewards[self.pos] = rewards
        self._note_outcome()
        self.pos += 1

    def add(self, *args: Any, **kwargs: Any) -> None:
        """A whole step at once, for a stock MaskablePPO."""
        self._note_outcome()
        super().add(*args, **kwargs)

    def _note_outcome(self) -> None:
        for name in ("over", "seat_changed", "rival_moved"):
            getattr(self, name)[self.pos] = getattr(self._env, name)

    def compute_returns_and_advantage(self, last_values: Any, dones: Any = None) -> None:
        self.forced = is_forced(self.action_masks)
        self.returns = lambda_returns(
            self.rewards,
            self.values,
            # The value head knows the learner's prospects, not a rival's.
            np.where(self._env.rival_to_move, np.nan, last_values.cpu().numpy().ravel()),
            self.over,
            self.seat_changed,
            self.forced,
            self.gamma,
            self.gae_lambda,
            self._own_values,
        )
        self.usable = ~self.rival_moved & ~np.isnan(self.returns)
        self.returns = np.where(self.usable, self.returns, self.values)
        self.advantages = np.where(self.forced, 0, self.returns - self.values)

    def minibatches(self, batch_size: int | None, *, by_game: bool = False) -> Array:
        """One epoch's rows, a minibatch to a line. `by_game` keeps each game's rows together."""
        forced = self.forced.ravel()
        rows = np.flatnonzero(
            self.usable.ravel() & (~forced | (self._rng.random(len(forced)) < _FORCED_SHARE))
        )
        if len(rows) < 2:  # Normalising advantages takes two.
            rows = np.arange(len(forced))
        self._rng.shuffle(rows)
        if by_game:
            rows = rows[self._rng.permutation(self.n_envs)[rows % self.n_envs].argsort(kind="stable")]
        # The number of rows varies, and every one was paid for: so the minibatches stretch to fit.
        count = max(min(round(len(rows) / (batch_size or len(rows))), len(rows) // 2), 1)
        minibatches = rows[: len(rows) // count * count].reshape(count, -1)
        # In the order of memory, they are fetched much faster.
        return minibatches if by_game else np.sort(minibatches)

    def samples(self, rows: Array) -> MaskableRolloutBufferSamples:
        decisions = self.observations, self.actions[:, :, 0], self.values, self.log_probs
        columns = *decisions, self.advantages, self.returns, self.action_masks
        taken = (self.to_torch(flat(column).take(rows, axis=0), copy=False) for column in columns)
        return MaskableRolloutBufferSamples(*taken)

    def get(self, batch_size: int | None = None) -> Generator[MaskableRolloutBufferSamples, None, None]:  # type: ignore[override]
        yield from map(self.samples, self.minibatches(batch_size))
