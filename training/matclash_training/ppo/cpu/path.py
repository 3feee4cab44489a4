"""PPO's two inner loops on a CPU, without autograd, and with the rows shared out among threads.

For a network this small, half of torch's time goes between the matrix products, and its threads gain
little. These loops work in the torch policy's own memory, and a test holds them to MaskablePPO's update.
"""

import numpy as np
import torch

from matclash_agents.bots.network import Layer
from matclash_env.core.state import Array
from matclash_env.jit.threads import over_rows
from matclash_training.ppo.cpu.kernels import FIGURES, deciding_kernel, learning_kernel, odds_space
from matclash_training.ppo.cpu.network import PackedNetwork
from matclash_training.ppo.credit import SelfPlayBuffer
from matclash_training.ppo.policy import Policy


def _linears(policy: Policy) -> list[torch.nn.Linear]:
    return [linear for part in policy.linear_layers.values() for linear in part]


def _pack(policy: Policy) -> PackedNetwork:
    """A policy's weights as they are now: the trunk, then both heads as one layer, with the value last."""
    *trunk, logits, value = (
        (linear.weight.data.numpy(), linear.bias.data.numpy()) for linear in _linears(policy)
    )
    return PackedNetwork([*trunk, (np.vstack([logits[0], value[0]]), np.append(logits[1], value[1]))])


class CpuPath:
    """For a policy whose heads have no hidden layers of their own."""

    def __init__(self, policy: Policy, buffer: SelfPlayBuffer, threads: int, seed: int) -> None:
        self._policy, self._buffer, self._threads = policy, buffer, threads
        self._rng = np.random.default_rng(seed)
        self._anchor: PackedNetwork | None = None
        self._decide, self._learn = deciding_kernel(), learning_kernel()

    def decide(self, observations: Array, masks: Array) -> Array:
        """Sample each row's action, and write the decision into the buffer's next step."""
        buffer, step = self._buffer, self._buffer.pos
        if step == 0:
            self._acting = _pack(self._policy)
        network, uniforms, actions = (
            self._acting,
            self._rng.random(len(masks)),
            np.empty(len(masks), np.int64),
        )
        kept = buffer.observations[step], buffer.action_masks[step]
        recorded = *kept, actions, buffer.log_probs[step], buffer.values[step]
        assert (observations.shape, masks.shape) == (kept[0].shape, kept[1].shape), "kernels check no index"

        def decide_rows(first: int, last: int) -> None:
            self._decide(
                network.widths,
                network.forwards,
                (observations[first:last], masks[first:last]),
                uniforms[first:last],
                tuple(column[first:last] for column in recorded),
                network.rooms(1)[0],
                np.empty(last - first, np.int64),
                odds_space(masks.shape[1]),
            )

        over_rows(decide_rows, len(masks), self._threads)
        buffer.actions[step, :, 0] = actions
        return actions

    def anchor_to(self, slow_copy: Policy) -> None:
        self._anchor = _pack(slow_copy)

    def set_gradients(self, rows: Array, clip: float, value_weight: float, max_norm: float) -> Array:
        """Leave one minibatch's gradient where the optimiser looks. Returns the means of `FIGURES`."""
        policy, network, rollout = self._policy, _pack(self._policy), self._buffer.columns()
        networks = network.forwards, network.backwards, (self._anchor or network).forwards
        columns = (
            rollout.observations,
            rollout.action_masks,
            rollout.actions,
            rollout.old_log_prob,
            rollout.returns,
        )
        advantages = rollout.advantages.take(rows)
        advantages = (advantages - advantages.mean()) / (advantages.std(ddof=1) + np.float32(1e-8))
        weights = tuple(map(float, (clip, value_weight, policy.entropy_weight, policy.anchor_weight)))
        parts: dict[int, tuple[Array, Array]] = {}

        def learn_from(first: int, last: int) -> None:
            parts[first] = network.blank_totals(), np.zeros(len(FIGURES))
            self._learn(
                network.widths,
                networks,
                rows[first:last],
                columns,
                advantages[first:last],
                weights,
                network.rooms(3),
                odds_space(rollout.action_masks.shape[1]),
                *parts[first],
            )

        over_rows(learn_from, len(rows), self._threads)
        (totals, sums), *others = (parts[first] for first in sorted(parts))
        for more_totals, more_sums in others:
            totals += more_totals
            sums += more_sums
        norm = float(np.vdot(totals, totals)) ** 0.5 / len(rows)
        totals *= min(1, max_norm / (norm + 1e-6)) / len(rows)
        self._hand_over(network.as_layers(totals))
        return sums / len(rows)

    def _hand_over(self, gradients: list[Layer]) -> None:
        *trunk, (weight, bias) = gradients
        by_linear = [*trunk, (weight[:-1], bias[:-1]), (weight[-1:], bias[-1:])]
        for linear, gradient in zip(_linears(self._policy), by_linear, strict=True):
            linear.weight.grad, linear.bias.grad = map(torch.from_numpy, gradient)
