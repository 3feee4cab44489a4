"""PPO's arithmetic in torch, for any module on any device."""

import contextlib
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from matclash_agents.bots.torch_calls import seeded
from matclash_env.core.state import Array
from matclash_training.ppo.buffer import SelfPlayBuffer, flat, is_forced

FIGURES = (
    "policy_gradient_loss",
    "value_loss",
    "entropy",
    "anchor_kl",
    "approx_kl",
    "clip_fraction",
    "barrier",
)
"""What `set_gradients` returns: the mean of each over the minibatch."""
_FORBIDDEN_LOGIT = -1e8
_ROWS_TO_COMPARE = 64


class LossWeights(NamedTuple):
    clip: float
    value: float
    entropy: float
    anchor: float
    barrier: float


class Autograd:
    """Fills in the buffer's decisions, and leaves gradients on the module's parameters."""

    def __init__(
        self,
        module: nn.Module,
        anchor: nn.Module,
        buffer: SelfPlayBuffer,
        scale: Array,
        spare: nn.Module | None = None,
    ) -> None:
        """`spare` is a copy of a module that may have dropout or batch statistics."""
        self._module, self._anchor, self._buffer, self._spare = module, anchor, buffer, spare
        self._scale = self._tensor(scale)
        self._before_update: nn.Module | None = None

    def begin_update(self) -> None:
        """Dropout and batch statistics make a module in `train()` mode differ from the one that acted.

        PPO would clip that difference as if the weights had moved. So such a module is held to its own
        earlier weights, which are run in the same mode, on the same rows and with the same chance.
        """
        if (spare := self._spare) is None:
            return
        spare.load_state_dict(self._module.state_dict())
        seen = self._input(flat(self._buffer.observations)[:_ROWS_TO_COMPARE])
        with torch.no_grad():
            acting = self._first_logits(spare.eval(), seen)
            differs = not torch.equal(self._first_logits(spare.train(), seen), acting)
        self._before_update = spare if differs else None
        self._anchor.train(differs)

    def decide(self, uniforms: Array) -> None:
        """Sample each game's action at the buffer's present step. A forced one gets a value of 0."""
        buffer, step = self._buffer, self._buffer.pos
        masks = buffer.action_masks[step]
        actions, log_probs, values = buffer.actions[step, :, 0], buffer.log_probs[step], buffer.values[step]
        actions[:], log_probs[:], values[:] = masks.argmax(axis=1), 0, 0
        rows = np.flatnonzero(~is_forced(masks))
        with torch.no_grad():
            logits, found = self._act(rows)
        odds, log_odds = _softmax(logits, self._tensor(masks[rows]))
        totals = odds.cumsum(dim=1)
        # Strictly under the total, so that rounding cannot pick past the last legal action.
        shares = uniforms[rows, np.newaxis].astype(np.float32)  # Apple's GPUs take no float64.
        thresholds = self._tensor(shares) * totals[:, -1:] * (1 - 1e-6)
        chosen = torch.searchsorted(totals, thresholds, right=True)
        if not totals[:, -1].isfinite().all():
            raise FloatingPointError
        actions[rows], values[rows] = chosen[:, 0].cpu().numpy(), found.cpu().numpy()
        log_probs[rows] = log_odds.gather(1, chosen)[:, 0].cpu().numpy()

    @torch.no_grad()
    def last_values(self, observations: Array) -> Tensor:
        """Of the positions that follow the rollout's last step."""
        values: Tensor = self._module(self._input(observations))[1]
        return values

    def set_gradients(self, rows: Array, advantages: Array, importance: Array, weights: LossWeights) -> Array:
        """`importance` is what each row counts in the means."""
        taken, gains = self._buffer.samples(rows), self._tensor(advantages)
        shares = self._tensor(importance) / len(rows)
        seed = 0 if self._before_update is None else int(torch.randint(2**62, ()))

        def mean(column: Tensor) -> Tensor:
            return (shares * column).sum()

        def replay(module: nn.Module) -> tuple[Tensor, Tensor, Tensor]:
            with contextlib.nullcontext() if self._before_update is None else seeded(seed, gains.device):
                logits, values = self._replay(module, rows, taken.observations)
            return *_softmax(logits, taken.action_masks), values

        odds, log_odds, values = replay(self._module)
        old_log_probs = taken.old_log_prob
        if self._before_update is not None:
            old_log_probs = replay(self._before_update)[1].gather(1, taken.actions[:, None])[:, 0]
        log_ratio = log_odds.gather(1, taken.actions[:, None])[:, 0] - old_log_probs
        ratio = log_ratio.exp()
        policy_loss = -mean(torch.min(gains * ratio, gains * ratio.clamp(1 - weights.clip, 1 + weights.clip)))
        value_loss = mean((values - taken.returns).square())
        entropy = -mean((odds * log_odds).sum(dim=1))
        divergence = torch.zeros_like(entropy)
        if weights.anchor:
            divergence = mean((odds * (log_odds - replay(self._anchor)[1])).sum(dim=1))
        barrier = -mean((log_odds * taken.action_masks).sum(dim=1) / taken.action_masks.sum(dim=1))
        loss = policy_loss + weights.value * value_loss - weights.entropy * entropy
        loss += weights.anchor * divergence + weights.barrier * barrier
        self._module.zero_grad()
        loss.backward()
        drift = mean(ratio - 1 - log_ratio), mean((ratio - 1).abs() > weights.clip)
        figures = [policy_loss, value_loss, entropy, divergence, *drift, barrier]
        return torch.stack(figures).detach().cpu().numpy()

    def _act(self, rows: Array) -> tuple[Tensor, Tensor]:
        """The logits and values of these games at the present step."""
        observations = self._buffer.observations[self._buffer.pos]
        # A user's module need not cope with an empty batch.
        logits, values = self._module(self._input(observations[rows] if len(rows) else observations[:1]))
        return logits[: len(rows)], values[: len(rows)]

    def _replay(self, module: nn.Module, rows: Array, observations: Tensor) -> tuple[Tensor, Tensor]:
        """The logits and values of a minibatch."""
        logits, values = module(observations * self._scale)
        return logits, values

    def _first_logits(self, module: nn.Module, seen: Tensor) -> Tensor:
        logits: Tensor = module(seen.clone())[0]
        return logits

    def _input(self, observations: Array) -> Tensor:
        return self._tensor(observations) * self._scale

    def _tensor(self, array: Array) -> Tensor:
        return self._buffer.to_torch(array, copy=False)


def _softmax(logits: Tensor, legal: Tensor) -> tuple[Tensor, Tensor]:
    log_odds = torch.where(legal, logits, _FORBIDDEN_LOGIT).log_softmax(dim=1)
    # exp() is many times slower where it underflows, as it does for every forbidden action.
    return log_odds.clamp(min=-30).exp() * legal, log_odds
