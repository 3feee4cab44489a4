"""The network that is trained, and its way to and from the NumPy bot's."""

import functools
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import Tensor, nn

from matclash_agents.bots.network import Layer, Network

_FORBIDDEN_LOGIT = -1e8


class Trunk(BaseFeaturesExtractor):
    """The layers that the policy and the value share."""

    def __init__(self, observation_space: spaces.Box, widths: list[int]) -> None:
        sizes = [observation_space.shape[0], *widths]
        super().__init__(observation_space, sizes[-1])
        pairs = ((nn.Linear(*size), nn.ReLU(inplace=True)) for size in itertools.pairwise(sizes))
        self.layers = nn.Sequential(*itertools.chain.from_iterable(pairs))

    def forward(self, observations: Tensor) -> Tensor:
        features: Tensor = self.layers(observations)
        return features


class Policy(MaskableActorCriticPolicy):
    """sb3-contrib's policy, with a leaner masked softmax and no work on forced decisions."""

    def __init__(
        self,
        observations: spaces.Box,
        actions: Any,
        schedule: Any,
        trunk: list[int],
        **kwargs: Any,
    ) -> None:
        super().__init__(
            observations,
            actions,
            schedule,
            activation_fn=nn.ReLU,
            features_extractor_class=Trunk,
            features_extractor_kwargs={"widths": trunk},
            **kwargs,
        )
        self.entropy_weight, self.anchor_weight = 1.0, 0.0
        self.anchor: Callable[[Tensor, Tensor], Tensor] | None = None
        """The slow copy's log-probabilities."""

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """A forced decision gets its one action, and a value of 0 that `lambda_returns` ignores."""
        action_masks = action_masks.reshape(len(obs), -1)
        actions = torch.as_tensor(action_masks.argmax(axis=1), device=obs.device)
        values, log_probs = obs.new_zeros(len(obs)), obs.new_zeros(len(obs))
        open_rows = np.flatnonzero(action_masks.sum(axis=1, dtype=np.int16) > 1)
        rows = torch.as_tensor(open_rows, device=obs.device)
        legal = torch.as_tensor(action_masks[open_rows] != 0, device=obs.device)
        all_log_probs, all_values = self.log_probs_and_values(obs.index_select(0, rows), legal)
        if deterministic:
            chosen = all_log_probs.argmax(dim=1)
        else:
            running_total = _probabilities(all_log_probs, legal).cumsum(dim=1)
            # Strictly under the total, so that rounding cannot pick past the last legal action.
            thresholds = torch.rand(len(rows), 1, device=obs.device) * running_total[:, -1:] * (1 - 1e-6)
            chosen = torch.searchsorted(running_total, thresholds, right=True)[:, 0]
        actions[rows], values[rows] = chosen, all_values
        log_probs[rows] = all_log_probs.gather(1, chosen[:, None])[:, 0]
        return actions, values, log_probs

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Where PPO expects the entropy, it gets the whole bonus, with the pull of the anchor."""
        log_probs, values = self.log_probs_and_values(obs, action_masks)
        probabilities = _probabilities(log_probs, action_masks)
        entropy = -(probabilities * log_probs).sum(dim=1)
        self.last_entropy = entropy.detach().mean()
        bonus = self.entropy_weight * entropy
        if self.anchor is not None:
            with torch.no_grad():
                anchors_log_probs = self.anchor(obs, action_masks)
            bonus = bonus - self.anchor_weight * (probabilities * (log_probs - anchors_log_probs)).sum(dim=1)
        return values, log_probs.gather(1, actions[:, None])[:, 0], bonus

    def log_probs_and_values(self, observations: Tensor, legal: Tensor) -> tuple[Tensor, Tensor]:
        for_policy, for_value = self.mlp_extractor(self.features_extractor(observations))
        logits, values = self.action_net(for_policy), self.value_net(for_value)
        return torch.where(legal, logits, _FORBIDDEN_LOGIT).log_softmax(dim=1), values[:, 0]

    @functools.cached_property
    def linear_layers(self) -> dict[str, list[nn.Linear]]:
        """By the part of a `Network` that each belongs to."""
        parts = {
            "trunk": self.features_extractor.modules(),
            "policy": [*self.mlp_extractor.policy_net, self.action_net],
            "value": [*self.mlp_extractor.value_net, self.value_net],
        }
        return {part: [m for m in modules if isinstance(m, nn.Linear)] for part, modules in parts.items()}

    def to_network(self) -> Network:
        return Network(**{part: list(map(as_layer, layers)) for part, layers in self.linear_layers.items()})

    def take_weights(self, network: Network) -> None:
        for part, linears in self.linear_layers.items():
            for linear, (weight, bias) in zip(linears, getattr(network, part), strict=True):
                linear.weight.data.copy_(torch.tensor(weight))
                linear.bias.data.copy_(torch.tensor(bias))


def as_layer(linear: nn.Linear) -> Layer:
    weight, bias = (tensor.detach().cpu().numpy().copy() for tensor in (linear.weight, linear.bias))
    return weight, bias


def widths_of(network: Network) -> dict[str, list[int]]:
    """The recipe's settings that give a network of this shape."""
    parts = {"trunk": network.trunk, "policy_head": network.policy[:-1], "value_head": network.value[:-1]}
    return {setting: [len(bias) for _, bias in layers] for setting, layers in parts.items()}


def _probabilities(log_probs: Tensor, legal: Tensor) -> Tensor:
    # exp() is many times slower where it underflows, as it does for every forbidden action.
    return log_probs.clamp(min=-30).exp() * legal
