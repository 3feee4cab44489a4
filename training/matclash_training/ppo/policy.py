"""The network that is trained, as a torch module and as Stable-Baselines3's policy."""

from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from torch import Tensor, nn

from matclash_agents.bots.network import PARTS, Layer, Network, Shapes
from matclash_env.core.state import Array

# A policy starts nearly uniform. The other layers keep the size of their signal.
_LAST_GAINS = {"trunk": 2**0.5, "policy": 0.01, "value": 1}


def fresh_network(shapes: Shapes, rng: np.random.Generator) -> Network:
    """Orthogonal weights, with Stable-Baselines3's gains."""

    def layer(shape: tuple[int, int], gain: float) -> Layer:
        axes, triangle = np.linalg.qr(rng.standard_normal((max(shape), min(shape))))
        axes *= gain * np.sign(triangle.diagonal())
        return (axes if axes.shape == shape else axes.T).astype(np.float32), np.zeros(shape[0], np.float32)

    return Network(
        **{
            part: [
                layer(shape, _LAST_GAINS[part if depth == len(layers) else "trunk"])
                for depth, shape in enumerate(layers, 1)
            ]
            for part, layers in shapes.items()
        }
    )


class PlainModule(nn.Module):
    """A `Network` whose arrays are parameters, under the names that a checkpoint gives them."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        for part in PARTS:
            self.add_module(part, nn.ModuleList(map(_as_parameters, getattr(network, part))))

    def layers(self, convert: Any = lambda parameter: parameter) -> Network:
        parts = {part: self.get_submodule(part).children() for part in PARTS}
        return Network(
            **{
                part: [(convert(m.weight), convert(m.bias)) for m in modules]
                for part, modules in parts.items()
            }
        )

    def forward(self, observation: Tensor) -> tuple[Any, Any]:
        return self.layers().outputs(observation, nn.functional.linear, torch.relu_)


def _as_parameters(layer: Layer) -> nn.Module:
    module = nn.Module()
    module.weight, module.bias = (nn.Parameter(torch.from_numpy(array.copy(order="C"))) for array in layer)
    return module


def as_array(tensor: Tensor) -> Array:
    return tensor.detach().cpu().numpy().copy()


class ModulePolicy(MaskableActorCriticPolicy):
    """sb3-contrib's policy around a module that gives the logits and the value itself."""

    def __init__(self, *spaces_and_schedule: Any, module: nn.Module, scale: Array) -> None:
        super().__init__(*spaces_and_schedule)
        self.mlp_extractor: Any = _Heads(module, scale)
        self.action_net = self.value_net = nn.Identity()  # type: ignore[assignment]

    def _build(self, lr_schedule: Any) -> None:
        """The module brings its own layers, and the learner its optimiser."""


class _Heads(nn.Module):
    scale: Tensor

    def __init__(self, module: nn.Module, scale: Array) -> None:
        super().__init__()
        self.module = module
        self.register_buffer("scale", torch.from_numpy(scale))

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        logits, values = self.module(observations * self.scale)
        return logits, values[:, None]

    def forward_actor(self, observations: Tensor) -> Tensor:
        return self.forward(observations)[0]

    def forward_critic(self, observations: Tensor) -> Tensor:
        return self.forward(observations)[1]
