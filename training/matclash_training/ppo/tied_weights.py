"""Tied weights: what the policy learns in one position, it learns in each of its mirror images.

Hidden units come in sets that trade places as the observation's entries do: with three colours, some stand
alone, some are one for each colour, and some one for each pair. The result is a plain network. Biases and
the weights of whatever is unmatched stay free, and so can tell the images apart.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from matclash_agents.bots.network import Network
from matclash_env.core.state import Array
from matclash_env.core.symmetry import UNMATCHED, Symmetry


class Ties:
    def __init__(self, network: Network, symmetries: Sequence[Symmetry]) -> None:
        """The network's arrays are torch's parameters."""
        entries, actions = (np.array(images) for images in zip(*symmetries, strict=True))
        patterns = _patterns(entries)
        self._layers: list[tuple[torch.Tensor, torch.Tensor, torch.Tensor]] = []

        def tie(layers: list[Any], inputs: Array, last: Array | None) -> Array:
            for depth, (weight, _) in enumerate(layers, 1):
                outputs = (
                    _hidden_images(patterns, len(weight)) if last is None or depth < len(layers) else last
                )
                groups = torch.as_tensor(_groups(outputs, inputs), device=weight.device)
                self._layers.append((weight, groups, torch.bincount(groups)[groups]))
                inputs = outputs
            return inputs

        features = tie(network.trunk, entries, None)
        tie(network.policy, features, actions)
        tie(network.value, features, np.zeros((len(symmetries), 1), int))

    def copy_first(self) -> None:
        """For fresh weights, which a mean would shrink."""
        for weight, groups, _ in self._layers:
            weight.data.copy_(weight.data.flatten()[groups].view_as(weight))

    def average(self) -> None:
        for weight, groups, sizes in self._layers:
            flat = weight.data.view(-1)
            flat.copy_(torch.zeros_like(flat).index_add_(0, groups, flat)[groups] / sizes)


def _patterns(entries: Array) -> list[Array]:
    """For each size of set in which entries trade places, how one such set does it."""
    by_size = {}
    for images in entries.T[entries[0] != UNMATCHED]:
        members = np.unique(images)
        by_size[len(members)] = np.searchsorted(members, entries[:, members])
    return [by_size[size] for size in sorted(by_size, reverse=True)]


def _hidden_images(patterns: list[Array], width: int) -> Array:
    """Each pattern gets an equal share of the layer."""
    images, start = np.full((len(patterns[0]), width), UNMATCHED), 0
    for number, pattern in enumerate(patterns, 1):
        while (end := start + pattern.shape[1]) <= width * number // len(patterns):
            images[:, start:end] = start + pattern
            start = end
    return images


def _groups(outputs: Array, inputs: Array) -> Array:
    """For each weight, the flat index of the first that it is tied to."""
    width = inputs.shape[1]
    firsts = (outputs[:, :, None] * width + inputs[:, None, :]).min(axis=0).ravel()
    is_free = ((outputs[0] == UNMATCHED)[:, None] | (inputs[0] == UNMATCHED)).ravel()
    return np.where(is_free, np.arange(len(firsts)), firsts)
