"""SOAP: Adam, run for each weight matrix along the principal axes of its recent gradients.

An observation's entries are correlated and unevenly scaled, which slows Adam along the plain axes.
The state is flat tensors alone, so that a run can keep it in safetensors.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM_RATE, _VARIANCE_RATE = 0.1, 0.01
_STEPS_A_SAMPLE, _STEPS_A_TURN = 2, 32
_EPSILON = 1e-6


def blank_state(parameter: Tensor, *, with_axes: bool) -> dict[str, Tensor]:
    """Without axes, this is also the state of torch's Adam."""
    state = {
        "step": torch.zeros(()),
        "exp_avg": torch.zeros_like(parameter),
        "exp_avg_sq": torch.zeros_like(parameter),
    }
    if with_axes and parameter.ndim == 2:
        for side, size in enumerate(parameter.shape):
            state[f"spread_{side}"] = parameter.new_zeros(size, size)
            state[f"axes_{side}"] = torch.eye(size, device=parameter.device)
    return state


class Soap(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[Tensor], lr: float) -> None:
        super().__init__(parameters, {"lr": lr})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for parameter in group["params"]:
                if not self.state[parameter]:
                    self.state[parameter] = blank_state(parameter, with_axes=True)
                parameter.sub_(_direction(parameter.grad, self.state[parameter]), alpha=group["lr"])


def _direction(gradient: Tensor, state: dict[str, Tensor]) -> Tensor:
    step = int(state["step"].add_(1))
    if gradient.ndim != 2:
        return _adams_direction(gradient, state, step)
    left, right = state["axes_0"], state["axes_1"]
    direction = left @ _adams_direction(left.T @ gradient @ right, state, step) @ right.T
    if step % _STEPS_A_SAMPLE == 0:
        rate = _STEPS_A_SAMPLE * _VARIANCE_RATE
        state["spread_0"].addmm_(gradient, gradient.T, beta=1 - rate, alpha=rate)
        state["spread_1"].addmm_(gradient.T, gradient, beta=1 - rate, alpha=rate)
    if step % _STEPS_A_TURN == 0 or step in (2, 4, 8, 16):
        _turn_axes(state)
    return direction


def _adams_direction(gradient: Tensor, state: dict[str, Tensor], step: int) -> Tensor:
    mean = state["exp_avg"].lerp_(gradient, _MOMENTUM_RATE)
    square = state["exp_avg_sq"].lerp_(gradient * gradient, _VARIANCE_RATE)
    size = (square / (1 - (1 - _VARIANCE_RATE) ** step)).sqrt_().add_(_EPSILON)
    return mean / size.mul_(1 - (1 - _MOMENTUM_RATE) ** step)


def _turn_axes(state: dict[str, Tensor]) -> None:
    """One step of power iteration on each side, with both moments carried over to the new axes."""
    turns = []
    for side in range(2):
        axes, spread = state[f"axes_{side}"], state[f"spread_{side}"]
        # The small multiple of the old axes holds still those along which no gradient has come.
        stretched = spread @ axes / (spread.trace() + 1e-30) + 1e-8 * axes
        longest_first = (axes * stretched).sum(dim=0).argsort(descending=True, stable=True)
        turned = torch.linalg.qr(stretched[:, longest_first].cpu().double())[0].to(axes).contiguous()
        state[f"axes_{side}"] = turned
        turns.append(turned.T @ axes)
    state["exp_avg"] = turns[0] @ state["exp_avg"] @ turns[1].T
    state["exp_avg_sq"] = turns[0].square() @ state["exp_avg_sq"] @ turns[1].square().T
