"""PPO's loop, for one deck or for many. A learner supplies the rollouts and their gradients."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

import numpy as np
import torch

from matclash_agents.bots.checkpoint import Weights
from matclash_env.errors import InputError
from matclash_training.ppo.optimizer import Optimizer
from matclash_training.ppo.temperature import cooled
from matclash_training.recipe import Recipe

# Matches derive their seeds under another key, so no bot is scored on a deal that it trained on.
_TRAINING_KEY = 2


def training_rng(seed: int, steps: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(_TRAINING_KEY, steps)))


class PpoLoop(ABC):
    recipe: Recipe
    device: torch.device
    module: Any
    anchor: Any
    """The target network: it trails the policy, which is pulled toward it."""
    average: Any
    """What is saved as the bot. Without the recipe's `average`, it is `module` itself."""
    optimizer: Optimizer
    learning_rate: Any
    num_timesteps: int
    temperature: float = 1
    """What `start_entropy` divided the logits by, less what the run has taken back."""

    def improve(self) -> dict[str, float]:
        """Collect one rollout and learn from it. Returns the figures to log."""
        recipe, before = self.recipe, self.num_timesteps
        self.schedule(before / recipe.steps)
        try:
            with self.isolated():
                if any(recipe.anchor):
                    _move_toward(self.anchor, self.module, recipe.anchor_rate)
                self.collect_rollouts()
                self.train()
                if self.temperature > 1:
                    self._cool(before / recipe.steps, self.num_timesteps / recipe.steps)
                if recipe.average:
                    earlier_rollouts = before / (self.num_timesteps - before)
                    _move_toward(self.average, self.module, 1 / (1 + recipe.average * earlier_rollouts))
        except FloatingPointError:
            raise InputError("training diverged; start again with a lower learning_rate") from None
        return self.figures()

    @torch.no_grad()
    def _cool(self, before: float, after: float) -> None:
        """The trailing copies are cooled alike, or they would hold the policy back."""
        left = cooled(self.temperature, before, after)
        for module in {self.module, self.anchor, self.average}:
            for weight in self.logit_weights(module):
                weight *= self.temperature / left
        self.temperature = left

    def train(self) -> None:
        for _ in range(self.recipe.epochs):
            for minibatch in self.minibatches():
                self.set_gradients(minibatch)
                self.take_step()

    def take_step(self) -> None:
        warmth = min((self.optimizer.steps + 1) / (self.recipe.warm_up + 1), 1)
        self.optimizer.step(warmth * self.learning_rate, self.recipe.max_grad_norm)

    def logit_weights(self, module: Any) -> Iterable[torch.Tensor]:
        """Those that the logits are proportional to. Only a learner that takes `start_entropy` has any."""
        return ()

    @abstractmethod
    def schedule(self, progress: float) -> None:
        """Get ready for a rollout this far through the run."""

    @abstractmethod
    def collect_rollouts(self) -> object:
        """Play, and count the steps in `num_timesteps`."""

    @abstractmethod
    def minibatches(self) -> Iterable[Any]:
        """One epoch's."""

    @abstractmethod
    def set_gradients(self, minibatch: Any) -> None:
        """Leave the loss's gradient on the parameters of `module`."""

    @abstractmethod
    def figures(self) -> dict[str, float]:
        """Of the last rollout and its update."""

    @abstractmethod
    def network(self) -> Weights:
        """A copy of the bot as it is now."""

    @abstractmethod
    def isolated(self) -> contextlib.AbstractContextManager[None]:
        """Run under our own settings of torch and BLAS, whatever the caller's are."""


def _move_toward(slow: torch.nn.Module, fast: torch.nn.Module, rate: float) -> None:
    for trailing, leading in zip(slow.parameters(), fast.parameters(), strict=True):
        trailing.lerp_(leading.detach(), rate)
    for trailing_buffer, buffer in zip(slow.buffers(), fast.buffers(), strict=True):
        trailing_buffer.copy_(buffer)
