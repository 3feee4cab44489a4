"""Adam, and SOAP: Adam along the principal axes of each weight matrix's recent gradients.

An observation's entries are correlated and unevenly scaled, which slows Adam along the plain axes.
torch's own optimisers would add seconds to the start of a short run, as they import its compiler.
"""

import math
from collections.abc import Mapping

import torch
from torch import Tensor

_MOMENTUM_RATE = 0.1
_VARIANCE_RATE_AND_EPSILON = {"adam": (0.001, 1e-5), "soap": (0.01, 1e-6)}
_STEPS_A_SAMPLE, _STEPS_A_TURN = 2, 32
# The axes of a longer side would cost more than they save.
_LONGEST_SIDE = 4096


class Optimizer:
    """`state` holds, by parameter, all that resuming needs. Its tensors are changed in place."""

    def __init__(
        self, parameters: Mapping[str, Tensor], kind: str, longest_block: int = _LONGEST_SIDE
    ) -> None:
        """SOAP cuts a side that is longer than `longest_block` into blocks, each with axes of its own."""
        self._variance_rate, self._epsilon = _VARIANCE_RATE_AND_EPSILON[kind]
        self._parameters = list(parameters.values())
        sizes = [parameter.numel() for parameter in self._parameters]
        # Each is one long vector, so that Adam's arithmetic takes one call for all the parameters.
        self._flat = self._parameters[0].new_zeros(3, sum(sizes))
        self._steps = self._flat.new_zeros((), device="cpu")
        self._work, self._axes, self.state = [], [], {}
        for (name, parameter), part in zip(parameters.items(), self._flat.split(sizes, dim=1), strict=True):
            work, mean, square = (row.view_as(parameter) for row in part)
            state = self.state[name] = {"step": self._steps, "exp_avg": mean, "exp_avg_sq": square}
            self._work.append(work)
            if kind == "soap" and parameter.ndim == 2 and max(parameter.shape) <= _LONGEST_SIDE:
                for side, size in enumerate(parameter.shape):
                    width = math.ceil(size / math.ceil(size / longest_block))
                    state[f"spread_{side}"] = parameter.new_zeros(size, width)
                    state[f"axes_{side}"] = parameter.new_zeros(size, width)
                    for block in _blocks(state[f"axes_{side}"]):
                        block.fill_diagonal_(1)
            self._axes.append(_Axes(state) if "axes_0" in state else None)

    @property
    def steps(self) -> int:
        return int(self._steps)

    @torch.no_grad()
    def step(self, learning_rate: float, max_grad_norm: float) -> None:
        work, mean, square = self._flat
        each = list(zip(self._parameters, self._work, self._axes, strict=True))
        for parameter, gradient, axes in each:
            if parameter.grad is None:
                gradient.zero_()
            elif axes:
                axes.project(parameter.grad, out=gradient)
            else:
                gradient.copy_(parameter.grad)
        # Turning the axes changes no length.
        if not math.isfinite(norm := float(work.norm())):
            raise FloatingPointError
        clipping = min(1, max_grad_norm / (norm + 1e-6))
        step, rate = int(self._steps.add_(1)), self._variance_rate
        mean.lerp_(work.mul_(clipping), _MOMENTUM_RATE)
        square.lerp_(work.square_(), rate)
        # Left to decay, the moments of a dead unit become subnormal numbers, which are very slow.
        if step % _STEPS_A_TURN == 0:
            mean.masked_fill_(mean.abs() < 1e-25, 0)
            square.masked_fill_(square < 1e-30, 0)
        # The root of 0 is slow too.
        torch.clamp(square, min=1e-30, out=work).sqrt_()
        unbias = math.sqrt(1 - (1 - rate) ** step)
        torch.div(mean, work.add_(unbias * self._epsilon), out=work)
        size = learning_rate * unbias / (1 - (1 - _MOMENTUM_RATE) ** step)
        for parameter, change, axes in each:
            parameter.sub_(axes.project_back(change) if axes else change, alpha=size)
            if axes and step % _STEPS_A_SAMPLE == 0 and parameter.grad is not None:
                axes.sample(parameter.grad, _STEPS_A_SAMPLE * rate, clipping)
            if axes and (step % _STEPS_A_TURN == 0 or step in (2, 4, 8, 16)):
                axes.turn()


class _Axes:
    """Of one matrix, as views of its state. They are made once, as each takes as long as a small product."""

    def __init__(self, state: dict[str, Tensor]) -> None:
        self._mean, self._square = state["exp_avg"], state["exp_avg_sq"]
        self._left, self._right = (_blocks(state[f"axes_{side}"]) for side in range(2))
        self._spreads = [_blocks(state[f"spread_{side}"]) for side in range(2)]
        self._left_back, self._right_back = _transposed(self._left), _transposed(self._right)

    def project(self, matrix: Tensor, out: Tensor) -> None:
        _between(self._left_back, matrix, self._right, out)

    def project_back(self, matrix: Tensor) -> Tensor:
        """In place."""
        return _between(self._left, matrix, self._right_back, out=matrix)

    def sample(self, gradient: Tensor, share: float, clipping: float) -> None:
        for blocks, rows in zip(self._spreads, (gradient, gradient.T), strict=True):
            for block, some in zip(blocks, rows.split(len(blocks[0])), strict=True):
                block.addmm_(some, some.T, beta=1 - share, alpha=share * clipping**2)

    def turn(self) -> None:
        """One step of power iteration on each side, with both moments carried over to the new axes."""
        left = list(map(_turn, self._left, self._spreads[0]))
        right = _transposed(list(map(_turn, self._right, self._spreads[1])))
        _between(left, self._mean, right, out=self._mean)
        left, right = ([turn.square() for turn in side] for side in (left, right))
        _between(left, self._square, right, out=self._square)


def _transposed(blocks: list[Tensor]) -> list[Tensor]:
    return [block.T for block in blocks]


def _blocks(stacked: Tensor) -> list[Tensor]:
    """The squares along a matrix's diagonal, which are stored one above the other."""
    if len(stacked) == stacked.shape[1]:
        return [stacked]
    return [rows[:, : len(rows)] for rows in stacked.split(stacked.shape[1])]


def _between(left: list[Tensor], matrix: Tensor, right: list[Tensor], out: Tensor) -> Tensor:
    """`left @ matrix @ right`, each of the two given as the blocks of its diagonal. `out` may be `matrix`."""
    if len(left) == len(right) == 1:
        return torch.mm(left[0] @ matrix, right[0], out=out)
    half, height, width = torch.empty_like(out), len(left[0]), len(right[0])
    for block, rows, target in zip(left, matrix.split(height), half.split(height), strict=True):
        torch.mm(block, rows, out=target)
    for block, columns, target in zip(right, half.split(width, 1), out.split(width, 1), strict=True):
        torch.mm(columns, block, out=target)
    return out


def _turn(axes: Tensor, spread: Tensor) -> Tensor:
    """Returns what takes coordinates on the old axes to the new."""
    # The small multiple of the old axes holds still those along which no gradient has come.
    stretched = spread @ axes / (spread.trace() + 1e-30) + 1e-8 * axes
    longest_first = (axes * stretched).sum(dim=0).argsort(descending=True, stable=True)
    turned: Tensor = torch.linalg.qr(stretched[:, longest_first].cpu().double())[0].float().to(axes)
    turn = turned.T @ axes
    axes.copy_(turned)
    return turn
