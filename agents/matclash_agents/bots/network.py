"""The built-in network: its shape, its forward pass, and the bot that runs it without torch."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.compiled.choices import split_forced
from matclash_agents.bots.compiled.playing import LOG_FLOOR, CompiledNetwork
from matclash_env.batch import Batch, BatchStep
from matclash_env.core.game import Game
from matclash_env.core.state import Array

Layer = tuple[Array, Array]
"""A weight of shape (outputs, inputs), and a bias."""
Shapes = dict[str, list[tuple[int, int]]]
"""Of each part's weights."""
PARTS = ("trunk", "policy", "value")


def layer_shapes(
    game: Game, trunk: Sequence[int], policy_head: Sequence[int], value_head: Sequence[int]
) -> Shapes:
    """For hidden layers of these widths."""
    shared = [game.layout.size, *trunk]
    sizes = shared, [shared[-1], *policy_head, len(game.action_names)], [shared[-1], *value_head, 1]
    return {
        part: [(outputs, inputs) for inputs, outputs in itertools.pairwise(widths)]
        for part, widths in zip(PARTS, sizes, strict=True)
    }


def _linear(signal: Array, weight: Array, bias: Array) -> Array:
    product: Array = signal @ weight.T
    product += bias
    return product


def _relu(signal: Array) -> Array:
    return np.maximum(signal, 0, out=signal)


def run_layers(
    layers: list[Layer], signal: Any, linear: Callable[..., Any] = _linear, relu: Callable[..., Any] = _relu
) -> Array:
    for depth, layer in enumerate(layers):
        signal = linear(relu(signal) if depth else signal, *layer)
    result: Array = signal
    return result


def masked_weights(logits: Array, masks: Array) -> Array:
    """The policy, up to a factor in each row."""
    legal = masks != 0
    logits = np.where(legal, logits, np.float32(-1e30))
    weights: Array = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), LOG_FLOOR)) * legal
    return weights


@dataclass(frozen=True)
class Network:
    """A shared trunk under two heads. A ReLU follows every layer but the last of each head."""

    trunk: list[Layer]
    policy: list[Layer]
    value: list[Layer]

    def outputs(
        self, observations: Any, linear: Callable[..., Any] = _linear, relu: Callable[..., Any] = _relu
    ) -> tuple[Array, Array]:
        """The logits, and the return that the seat to move expects. Training passes torch's functions."""
        features = relu(run_layers(self.trunk, observations, linear, relu)) if self.trunk else observations
        logits, values = (run_layers(head, features, linear, relu) for head in (self.policy, self.value))
        return logits, values[:, 0]

    def widths(self) -> dict[str, list[int]]:
        """The arguments of `layer_shapes`, and the settings of a recipe, that give this shape."""
        parts = {"trunk": self.trunk, "policy_head": self.policy[:-1], "value_head": self.value[:-1]}
        return {setting: [bias.size for _, bias in layers] for setting, layers in parts.items()}

    def tensors(self) -> dict[str, Array]:
        return {name: t for part in PARTS for name, t in layer_tensors(part, getattr(self, part)).items()}

    def at_temperature(self, temperature: float) -> "Network":
        """The same preferences, followed more surely below 1, and less surely above it."""
        weight, bias = self.policy[-1]
        return Network(
            self.trunk, [*self.policy[:-1], (weight / temperature, bias / temperature)], self.value
        )

    def bot(self, name: str, game: Game, seed: int | None) -> Bot:
        return NetworkBot(name, game, seed, self)


def layer_tensors(part: str, layers: list[Layer]) -> dict[str, Array]:
    return {
        f"{part}.{depth}.{kind}": tensor
        for depth, layer in enumerate(layers)
        for kind, tensor in zip(("weight", "bias"), layer, strict=True)
    }


def take_layers(part: str, tensors: dict[str, Array]) -> list[Layer]:
    """Remove what `layer_tensors` gave for this part."""
    layers: list[Layer] = []
    while (weight := f"{part}.{len(layers)}.weight") in tensors and (
        bias := f"{part}.{len(layers)}.bias"
    ) in tensors:
        layers.append((tensors.pop(weight), tensors.pop(bias)))
    return layers


class NetworkBot(Bot):
    def __init__(self, name: str, game: Game, seed: int | None, network: Network) -> None:
        super().__init__(name, game, seed)
        self.network = network

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_compiled"}

    @cached_property
    def _compiled(self) -> CompiledNetwork | None:
        """None where a head has hidden layers. NumPy then runs it."""
        network = self.network
        if len(network.policy) > 1 or len(network.value) > 1:
            return None
        return CompiledNetwork([*network.trunk, *network.policy, *network.value])

    def weights(self, observations: Array, masks: Array) -> Array:
        return self.weights_and_values(observations, masks)[0]

    def values(self, observations: Array) -> Array:
        no_moves = np.zeros((len(observations), len(self.game.action_names)), np.int8)
        return self.weights_and_values(observations, no_moves)[1]

    def weights_and_values(self, observations: Array, masks: Array) -> tuple[Array, Array]:
        if self._compiled is not None:
            return self._compiled.weights_and_values(observations, masks)
        logits, values = self.network.outputs(observations)
        return masked_weights(logits, masks), values

    def decide(self, observations: Array, masks: Array, rows: Array, uniforms: Array) -> tuple[Array, Any]:
        if self._compiled is None:
            return super().decide(observations, masks, rows, uniforms)
        return self._compiled.decide(observations, masks, rows, uniforms)

    def choose(
        self, batch: Batch, out: BatchStep, rows: Array, rng: np.random.Generator, games: Array | None = None
    ) -> Array:
        actions, is_choice = split_forced(out.action_mask, rows)
        if len(asked := rows[is_choice]):
            actions[is_choice] = self.decide(out.observation, out.action_mask, asked, rng.random(len(asked)))[
                0
            ]
        return actions
