"""PPO in self-play: sb3-contrib's MaskablePPO, set up by a recipe and driven one rollout at a time."""

import contextlib
import copy
import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import explained_variance
from threadpoolctl import ThreadpoolController

from matclash_agents.bots.module import ModuleNetwork, memory_size, running, seeded
from matclash_agents.bots.network import Network, layer_shapes
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError
from matclash_training.ppo.autograd import FIGURES, Autograd, LossWeights
from matclash_training.ppo.buffer import SelfPlayBuffer
from matclash_training.ppo.cpu.arithmetic import Compiled
from matclash_training.ppo.machine import find_device, memory_guard, out_of_memory, thread_count
from matclash_training.ppo.optimizer import Optimizer
from matclash_training.ppo.policy import PlainModule, Policy, as_array, fresh_network
from matclash_training.ppo.recurrent import Recurrent
from matclash_training.ppo.self_play import SelfPlayEnv
from matclash_training.ppo.tied_weights import Ties
from matclash_training.recipe import Recipe, scheduled

Start = Network | ModuleNetwork | type | None
"""Trained weights, the class of a user's network, or None for a fresh built-in one."""
# Matches derive their seeds under another key, so no bot is scored on a deal that it trained on.
_TRAINING_KEY = 2


_thread_pools = functools.cache(ThreadpoolController)


def training_rng(seed: int, steps: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(_TRAINING_KEY, steps)))


@contextlib.contextmanager
def divergence() -> Iterator[None]:
    try:
        yield
    except FloatingPointError:
        raise InputError("training diverged; start again with a lower learning_rate") from None


def move_anchor(anchor: torch.nn.Module, module: torch.nn.Module, rate: float) -> None:
    for slow, fast in zip(anchor.parameters(), module.parameters(), strict=True):
        slow.lerp_(fast.detach(), rate)
    for slow_buffer, buffer in zip(anchor.buffers(), module.buffers(), strict=True):
        slow_buffer.copy_(buffer)


class Learner(MaskablePPO):
    """All its chance follows from `seed` and `steps`, which is how far a resumed run has come."""

    rollout_buffer: SelfPlayBuffer
    learning_rate: float

    def __init__(
        self,
        game: Game,
        recipe: Recipe,
        seed: int,
        steps: int = 0,
        start: Start = None,
        env_type: type[SelfPlayEnv] = SelfPlayEnv,
    ) -> None:
        self.recipe, self._thread_pools = recipe, _thread_pools()
        self._rng = training_rng(seed, steps)
        device, threads = find_device(recipe.device), thread_count(recipe)
        if isinstance(start, type):
            start = ModuleNetwork.fresh(start, game, self._new_seed())
        is_plain = not isinstance(start, ModuleNetwork)
        is_compiled = is_plain and device.type == "cpu" and not (recipe.policy_head or recipe.value_head)
        # The compiled arithmetic shares out the rows itself. The idle threads of either side would spin
        # on the other's cores.
        self._library_threads = 1 if is_compiled else threads
        game_threads = threads if is_compiled or device.type != "cpu" else 1

        with memory_guard(game, recipe, start, is_compiled), torch.inference_mode(False):
            self.module: Any = self._first_module(game, start).to(device)
            self.games = env_type(game, recipe.games, self._new_seed(), game_threads)
            own_values = recipe.bootstrap == "own"
            super().__init__(
                Policy,
                self.games,
                n_steps=recipe.rollout,
                batch_size=recipe.minibatch,
                n_epochs=recipe.epochs,
                gae_lambda=recipe.gae_lambda,
                rollout_buffer_class=SelfPlayBuffer,
                rollout_buffer_kwargs={"env": self.games, "rng": self._rng, "own_values": own_values},
                policy_kwargs={"module": self.module, "scale": self.games.scale},
                device=device,
            )
            self.num_timesteps = steps
            self.set_logger(Logger(None, []))
            trained = {name: p for name, p in self.module.named_parameters() if p.requires_grad}
            if not trained:
                raise InputError(f"network {type(self.module).__name__} has no parameter to train")
            self.optimizer = Optimizer(trained, recipe.optimizer)
            self._ties = Ties(self.module.layers(), game.symmetries()) if recipe.symmetric else None
            if self._ties:
                self._ties.copy_first()
            self.anchor = copy.deepcopy(self.module).requires_grad_(False).eval()
            """The target network: it trails the policy, which is pulled toward it."""
            self.average = copy.deepcopy(self.anchor) if recipe.average else self.module
            """What is saved as the bot."""
            parts = self.module, self.anchor, self.rollout_buffer, self.games.scale
            self.arithmetic = (
                Compiled(*parts, threads)
                if is_compiled
                else (Recurrent if memory_size(self.module) else Autograd)(*parts)
            )

    def _first_module(self, game: Game, start: Network | ModuleNetwork | None) -> Any:
        if isinstance(start, ModuleNetwork):
            return copy.deepcopy(start.module)
        shapes = layer_shapes(game, self.recipe.trunk, self.recipe.policy_head, self.recipe.value_head)
        with self._thread_pools.limit(limits=1):
            return PlainModule(start or fresh_network(shapes, self._rng))

    def improve(self) -> dict[str, float]:
        """Collect one rollout and learn from it. Returns the figures to log."""
        self.schedule(self.num_timesteps / self.recipe.steps)
        with self.isolated(), divergence():
            if any(self.recipe.anchor):
                move_anchor(self.anchor, self.module, self.recipe.anchor_rate)
            # The base class calls `collect_rollouts`, and then `train`.
            self.learn(self.n_envs * self.n_steps, reset_num_timesteps=False, log_interval=None)  # type: ignore[arg-type]
            if share := self.recipe.average:
                earlier = self.num_timesteps / (self.n_envs * self.n_steps) - 1
                move_anchor(self.average, self.module, 1 / (1 + share * earlier))
        return self.figures()

    def schedule(self, progress: float) -> None:
        """Get ready for a rollout this far through the run."""
        recipe = self.recipe
        self.learning_rate = scheduled(recipe.learning_rate, progress)
        entropy, anchor = scheduled(recipe.entropy, progress), scheduled(recipe.anchor, progress)
        self.loss_weights = LossWeights(recipe.clip, recipe.value_weight, entropy, anchor)
        self.rollout_buffer.gamma = scheduled(recipe.gamma, progress)
        self.games.set_lead_reward(scheduled(recipe.lead_reward, progress))
        self._losses: list[Array] = []

    def collect_rollouts(self, *_args: Any, **_kwargs: Any) -> bool:
        buffer, games = self.rollout_buffer, self.games
        self.module.eval()
        buffer.reset()
        for step in range(self.n_steps):
            buffer.begin_step(games.out.observation, games.action_masks())
            self.arithmetic.decide(self._rng.random(self.n_envs))
            _, rewards, _, _ = games.step(buffer.actions[step, :, 0])
            buffer.end_step(rewards)
        buffer.compute_returns_and_advantage(self.arithmetic.last_values(games.out.observation))
        self.num_timesteps += self.n_envs * self.n_steps
        return True

    def train(self) -> None:
        self.module.train()
        self._losses.clear()
        for _ in range(self.n_epochs):
            for rows in self.minibatches():
                self.set_gradients(rows)
                self.optimizer.step(self.learning_rate, self.recipe.max_grad_norm)
                if self._ties:
                    self._ties.average()

    def minibatches(self) -> Array:
        return self.rollout_buffer.minibatches(
            self.batch_size, by_game=isinstance(self.arithmetic, Recurrent)
        )

    def set_gradients(self, rows: Array) -> None:
        advantages = self.rollout_buffer.advantages.take(rows)
        advantages = (advantages - advantages.mean()) / (advantages.std(ddof=1) + np.float32(1e-8))
        self._losses.append(self.arithmetic.set_gradients(rows, advantages, self.loss_weights))

    @property
    def means(self) -> dict[str, float]:
        return dict(zip(FIGURES, np.mean(self._losses, axis=0), strict=True))

    def figures(self) -> dict[str, float]:
        buffer, weights, train = self.rollout_buffer, self.loss_weights, dict(self.means)
        train["loss"] = (
            train["policy_gradient_loss"]
            + weights.value * train["value_loss"]
            - weights.entropy * train["entropy"]
            + weights.anchor * train.pop("anchor_kl")
        )
        train |= {"learning_rate": self.learning_rate, "entropy_bonus": weights.entropy}
        choices = ~buffer.forced & buffer.usable
        if choices.any():
            train["explained_variance"] = explained_variance(buffer.values[choices], buffer.returns[choices])
        figures = {f"train/{name}": value for name, value in train.items()}
        figures["games/share_of_real_choices"] = choices.mean()
        if buffer.over.any():
            figures["games/steps_a_game"] = 1 / buffer.over.mean()
        return {name: float(value) for name, value in figures.items()}

    def network(self) -> Network | ModuleNetwork:
        """A copy of the bot as it is now."""
        if isinstance(self.average, PlainModule):
            return self.average.layers(as_array)
        return ModuleNetwork(copy.deepcopy(self.average).cpu().eval())

    @contextlib.contextmanager
    def isolated(self) -> Iterator[None]:
        """Run under our own settings of torch and BLAS. A user's module also gets seeded generators."""
        with contextlib.ExitStack() as stack:
            stack.enter_context(self._thread_pools.limit(limits=self._library_threads))
            for setting in (
                torch.inference_mode(False),
                torch.enable_grad(),
                torch.autocast("cpu", enabled=False),
            ):
                stack.enter_context(setting)
            if not isinstance(self.module, PlainModule):
                stack.enter_context(running(type(self.module)))
                stack.enter_context(seeded(self._chance_at_this_step(), self.device))
            with out_of_memory():
                yield

    def _new_seed(self) -> int:
        return int(self._rng.integers(2**63))

    def _chance_at_this_step(self) -> int:
        """Drawn from a copy, so that an evaluation between two rollouts does not change the run."""
        return int(copy.deepcopy(self._rng).integers(2**63))
