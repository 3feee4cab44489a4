"""`Autograd`'s arithmetic, compiled, with the rows shared out among threads.

For a network this small, half of torch's time goes between the matrix products, and its threads gain
little. A test holds the gradient to autograd's.
"""

import numpy as np
import torch

from matclash_agents.bots.compiled.layers import Observations, Packing, numbers_of
from matclash_agents.bots.network import Layer
from matclash_env.core.state import Array, aligned
from matclash_env.jit.threads import over_rows
from matclash_training.ppo.autograd import FIGURES, Autograd, LossWeights
from matclash_training.ppo.buffer import SelfPlayBuffer, flat
from matclash_training.ppo.cpu.kernels import deciding_kernel, learning_kernel, odds_space
from matclash_training.ppo.policy import PlainModule

# Below this, waking a thread costs more than the rows do.
_ROWS_A_THREAD = 256


class Compiled(Autograd):
    """For the built-in network on a CPU, where its heads have no hidden layers of their own."""

    def __init__(
        self, module: PlainModule, anchor: PlainModule, buffer: SelfPlayBuffer, scale: Array, threads: int
    ) -> None:
        super().__init__(module, anchor, buffer, scale)
        self._threads, self._layers, self._anchors_layers = threads, _layers_of(module), _layers_of(anchor)
        packing = self._packing = Packing(self._layers)
        sizes = len(packing.forwards), len(packing.backwards), len(packing.forwards)
        self._packed = tuple(aligned((size,), np.float32) for size in sizes)
        """The weights forwards and backwards, and the anchor's forwards."""
        self._rooms = [packing.rooms(3) for _ in range(threads)]
        seen = flat(buffer.observations)
        floats, wholes = (seen if seen.dtype == kind else seen[:0].astype(kind) for kind in ("f4", "i2"))
        self._observations: Observations = floats, wholes, scale
        self._decisions = flat(buffer.action_masks), buffer.actions.ravel(), buffer.log_probs.ravel()
        self._decide, self._learn = deciding_kernel(), learning_kernel()

    def decide(self, uniforms: Array) -> None:
        buffer, packing, rooms = self._buffer, self._packing, iter(self._rooms)
        if buffer.pos == 0:
            numbers_of(self._layers).take(packing.forwards, out=self._packed[0], mode="clip")
            numbers_of(self._anchors_layers).take(packing.forwards, out=self._packed[2], mode="clip")

        def decide_rows(first: int, last: int) -> None:
            self._decide(
                packing.widths,
                self._packed[0],
                self._observations,
                (*self._decisions, buffer.values.ravel()),
                buffer.pos * buffer.n_envs + first,
                uniforms[first:last],
                next(rooms)[0],
                np.empty(last - first, np.int64),
                odds_space(buffer.action_masks.shape[2]),
            )

        over_rows(decide_rows, buffer.n_envs, self._threads, _ROWS_A_THREAD)

    def set_gradients(self, rows: Array, advantages: Array, weights: LossWeights) -> Array:
        buffer, packing, numbers = self._buffer, self._packing, numbers_of(self._layers)
        numbers.take(packing.forwards, out=self._packed[0], mode="clip")
        numbers.take(packing.backwards, out=self._packed[1], mode="clip")
        parts: dict[int, tuple[Array, Array]] = {}
        rooms = iter(self._rooms)

        def learn_from(first: int, last: int) -> None:
            parts[first] = aligned(packing.forwards.shape, np.float32), np.zeros(len(FIGURES))
            parts[first][0].fill(0)
            self._learn(
                packing.widths,
                self._packed,
                self._observations,
                (*self._decisions, buffer.returns.ravel()),
                rows[first:last],
                advantages[first:last],
                tuple(map(float, weights)),
                next(rooms),
                odds_space(buffer.action_masks.shape[2]),
                *parts[first],
            )

        over_rows(learn_from, len(rows), self._threads, _ROWS_A_THREAD)
        (totals, sums), *others = (parts[first] for first in sorted(parts))
        for more_totals, more_sums in others:
            totals += more_totals
            sums += more_sums
        totals /= len(rows)
        for parameter, places in zip(self._module.parameters(), packing.gradients, strict=True):
            parameter.grad = torch.from_numpy(totals.take(places))
        return sums / len(rows)


def _layers_of(module: PlainModule) -> list[Layer]:
    """In the module's own memory."""
    network = module.layers(lambda parameter: parameter.detach().numpy())
    return [*network.trunk, *network.policy, *network.value]
