"""`Autograd`'s arithmetic, compiled, with the rows shared out among threads.

For a network this small, half of torch's time goes between the matrix products, and its threads gain
little. A test holds the gradient to autograd's.
"""

import itertools

import numpy as np
import torch

from matclash_agents.bots.compiled.layers import Observations, Packed, blank_blocks
from matclash_agents.bots.compiled.sparse import CHUNK, LANES
from matclash_agents.bots.network import Layer
from matclash_env.core.state import Array
from matclash_training.ppo.autograd import FIGURES, Autograd, LossWeights
from matclash_training.ppo.buffer import SelfPlayBuffer, flat
from matclash_training.ppo.cpu.kernels import deciding_kernel, learning_kernel, odds_space
from matclash_training.ppo.cpu.sharing import Sharing
from matclash_training.ppo.policy import PlainModule


class Compiled(Autograd):
    """For the built-in network on a CPU, where its heads have no hidden layers of their own."""

    def __init__(
        self, module: PlainModule, anchor: PlainModule, buffer: SelfPlayBuffer, scale: Array, threads: int
    ) -> None:
        super().__init__(module, anchor, buffer, scale)
        self._deciding, self._learning = Sharing(threads, sums_rows=False), Sharing(threads)
        self._layers, self._anchors_layers = _layers_of(module), _layers_of(anchor)
        self._packed, self._anchors_packed = Packed(self._layers), Packed(self._layers)
        self._parameters, self._anchor_is_packed = list(module.parameters()), False
        later_widths = self._packed.widths[:0:-1].tolist()
        self._backwards, self._blocks_backwards = blank_blocks(list(itertools.pairwise(later_widths)))
        self._totals = [Packed(self._layers) for _ in range(threads)]
        self._rooms = [self._packed.rooms(3, CHUNK) for _ in range(threads)]
        seen = flat(buffer.observations)
        floats, wholes = (seen if seen.dtype == kind else seen[:0].astype(kind) for kind in ("f4", "i2"))
        self._observations: Observations = floats, wholes, scale
        self._decisions = flat(buffer.action_masks), buffer.actions.ravel(), buffer.log_probs.ravel()
        self._decide, self._learn = deciding_kernel(), learning_kernel()

    def decide(self, uniforms: Array) -> None:
        buffer, packed = self._buffer, self._packed
        if buffer.pos == 0:
            packed.read(self._layers)
            self._anchor_is_packed = False

        def decide_in(part: int, games: slice) -> None:
            self._decide(
                packed.widths,
                (packed.blocks, packed.heads),
                self._observations,
                (*self._decisions, buffer.values.ravel()),
                buffer.pos * buffer.n_envs + games.start,
                uniforms[games],
                self._rooms[part][0],
                np.empty(games.stop - games.start, np.int64),
                odds_space(buffer.action_masks.shape[2]),
            )

        self._deciding.in_parts(decide_in, buffer.n_envs)

    def set_gradients(self, rows: Array, advantages: Array, importance: Array, weights: LossWeights) -> Array:
        buffer, packed, anchor = self._buffer, self._packed, self._anchors_packed
        self._pack(with_anchor=weights.anchor > 0)
        shares = importance / np.float32(len(rows))

        def learn_from(part: int, some: slice) -> tuple[Packed, Array]:
            totals, sums = self._totals[part], np.zeros(len(FIGURES))
            totals.blocks.fill(0)
            totals.heads.fill(0)
            self._learn(
                packed.widths,
                (packed.blocks, packed.heads),
                (anchor.blocks, anchor.heads),
                self._backwards,
                self._observations,
                (*self._decisions, buffer.returns.ravel()),
                (rows[some], advantages[some], shares[some]),
                tuple(map(float, weights)),
                self._rooms[part],
                odds_space(buffer.action_masks.shape[2]),
                (totals.blocks, totals.heads),
                sums,
            )
            return totals, sums

        (totals, sums), *others = self._learning.in_parts(learn_from, len(rows))
        for more_totals, more_sums in others:
            totals.blocks += more_totals.blocks
            totals.heads += more_totals.heads
            sums += more_sums
        gradients = [(np.empty_like(weight), np.empty_like(bias)) for weight, bias in self._layers]
        totals.write(gradients)
        for parameter, gradient in zip(self._parameters, itertools.chain(*gradients), strict=True):
            parameter.grad = torch.from_numpy(gradient)
        return sums

    def _pack(self, with_anchor: bool) -> None:
        self._packed.read(self._layers)
        for blocks, (weight, _) in zip(self._blocks_backwards, self._layers[-3:0:-1], strict=True):
            for block, first in zip(blocks, range(0, weight.shape[1], LANES), strict=True):
                block[: len(weight), : weight.shape[1] - first] = weight[:, first : first + LANES]
        # It moves only between rollouts.
        if with_anchor and not self._anchor_is_packed:
            self._anchors_packed.read(self._anchors_layers)
            self._anchor_is_packed = True


def _layers_of(module: PlainModule) -> list[Layer]:
    """In the module's own memory."""
    network = module.layers(lambda parameter: parameter.detach().numpy())
    return [*network.trunk, *network.policy, *network.value]
