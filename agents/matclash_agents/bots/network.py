"""A trained bot: a small network that runs on NumPy."""

from dataclasses import dataclass

import numpy as np

from matclash_agents.bots.bot import Bot
from matclash_env.core.game import Game
from matclash_env.core.state import Array

Layer = tuple[Array, Array]
"""A weight of shape (outputs, inputs), and a bias."""
PARTS = ("trunk", "policy", "value")


@dataclass(frozen=True)
class Network:
    """A shared trunk under two heads. A ReLU follows every layer but the last of each head."""

    trunk: list[Layer]
    policy: list[Layer]
    value: list[Layer]

    def features(self, observations: Array) -> Array:
        """What both heads start from."""
        features: Array = np.maximum(run_layers(self.trunk, observations), 0) if self.trunk else observations
        return features

    def values(self, features: Array) -> Array:
        """The return that the seat to move expects."""
        return run_layers(self.value, features)[:, 0]

    def weights(self, features: Array, masks: Array) -> Array:
        """The policy, up to a factor in each row."""
        legal = masks != 0
        logits = np.where(legal, run_layers(self.policy, features), np.float32(-1e30))
        # The floor keeps exp() fast, and leaves each legal action a chance above zero.
        weights: Array = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -60)) * legal
        return weights

    def sharpened(self, factor: float) -> "Network":
        """The same preferences, followed more nearly every time."""
        weight, bias = self.policy[-1]
        return Network(self.trunk, [*self.policy[:-1], (weight * factor, bias * factor)], self.value)


def run_layers(layers: list[Layer], signal: Array) -> Array:
    for depth, (weight, bias) in enumerate(layers):
        if depth > 0:
            np.maximum(signal, 0, out=signal)
        signal = signal @ weight.T
        signal += bias
    return signal


class NetworkBot(Bot):
    def __init__(self, name: str, game: Game, seed: int | None, network: Network) -> None:
        super().__init__(name, game, seed)
        self.network = network

    def weights(self, observations: Array, masks: Array) -> Array:
        return self.network.weights(self.network.features(observations), masks)

    def values(self, observations: Array) -> Array:
        return self.network.values(self.network.features(observations))

    def weights_and_values(self, observations: Array, masks: Array) -> tuple[Array, Array]:
        features = self.network.features(observations)
        return self.network.weights(features, masks), self.network.values(features)
