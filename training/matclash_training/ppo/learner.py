"""PPO in self-play: sb3-contrib's MaskablePPO, set up by a recipe and driven one rollout at a time."""

import contextlib
import copy
import dataclasses
import functools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import explained_variance
from threadpoolctl import ThreadpoolController

from matclash_agents.bots.module import ModuleNetwork
from matclash_agents.bots.network import Network, layer_shapes
from matclash_agents.bots.torch_calls import memory_size, running, seeded
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError
from matclash_training.ppo.autograd import FIGURES, Autograd, LossWeights
from matclash_training.ppo.buffer import SelfPlayBuffer
from matclash_training.ppo.cpu.arithmetic import Compiled
from matclash_training.ppo.focus import draw, priorities
from matclash_training.ppo.loop import PpoLoop, training_rng
from matclash_training.ppo.machine import find_device, memory_guard, out_of_memory, thread_count
from matclash_training.ppo.optimizer import Optimizer
from matclash_training.ppo.policy import ModulePolicy, PlainModule, as_array, fresh_network
from matclash_training.ppo.recurrent import Recurrent
from matclash_training.ppo.self_play import SelfPlayEnv
from matclash_training.ppo.temperature import with_entropy
from matclash_training.ppo.tied_weights import Ties
from matclash_training.recipe import Recipe, scheduled

Start = Network | ModuleNetwork | type | None
"""Trained weights, the class of a user's network, or None for a fresh built-in one."""
_thread_pools = functools.cache(ThreadpoolController)


class Learner(PpoLoop, MaskablePPO):
    """All its chance follows from `seed` and `steps`, which is how far a resumed run has come."""

    rollout_buffer: SelfPlayBuffer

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
        device = find_device(recipe.device)
        if isinstance(start, type):
            start = ModuleNetwork.fresh(start, game, self._new_seed())
        elif isinstance(start, Network) and steps == 0:
            start, self.temperature = with_entropy(game, start, recipe.start_entropy)
        self.own_network = start if isinstance(start, ModuleNetwork) else None
        is_plain = self.own_network is None
        is_compiled = is_plain and device.type == "cpu" and not (recipe.policy_head or recipe.value_head)
        threads = thread_count(recipe, is_torch_on_cpu=device.type == "cpu" and not is_compiled)
        # The compiled arithmetic shares out the rows itself. The idle threads of either side would spin
        # on the other's cores.
        self._library_threads = 1 if is_compiled else threads
        game_threads = threads if is_compiled or device.type != "cpu" else 1

        with memory_guard(game, recipe, start, is_compiled), torch.inference_mode(False):
            self.module: Any = self._first_module(game, start).to(device)
            self.games = env_type(game, recipe.games, self._new_seed(), game_threads)
            own_values = recipe.bootstrap == "own"
            super().__init__(
                ModulePolicy,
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
            self.optimizer = Optimizer(trained, recipe.optimizer, recipe.soap_block)
            self._ties = Ties(self.module.layers(), game.symmetries()) if recipe.symmetric else None
            if self._ties:
                self._ties.copy_first()
            self.anchor = self._frozen_copy()
            self.average = self._frozen_copy() if recipe.average else self.module
            parts = self.module, self.anchor, self.rollout_buffer, self.games.scale
            self.arithmetic: Autograd
            if is_compiled:
                self.arithmetic = Compiled(*parts, threads)
            else:
                kind = Recurrent if memory_size(self.module) else Autograd
                self.arithmetic = kind(*parts, None if is_plain else self._frozen_copy())

    def _first_module(self, game: Game, start: Network | ModuleNetwork | None) -> Any:
        if isinstance(start, ModuleNetwork):
            return start.with_weights_of(start.module).module
        shapes = layer_shapes(game, self.recipe.trunk, self.recipe.policy_head, self.recipe.value_head)
        with self._thread_pools.limit(limits=1):
            return PlainModule(start or fresh_network(shapes, self._rng))

    def _frozen_copy(self) -> Any:
        if self.own_network is None:
            twin = copy.deepcopy(self.module)
        else:
            twin = self.own_network.with_weights_of(self.module).module.to(self.device)
        return twin.requires_grad_(False).eval()

    def logit_weights(self, module: PlainModule) -> Iterable[Any]:
        return module.layers().policy[-1]

    def schedule(self, progress: float) -> None:
        recipe = self.recipe
        self.learning_rate = scheduled(recipe.learning_rate, progress)
        pulls = (scheduled(each, progress) for each in (recipe.entropy, recipe.anchor, recipe.barrier))
        self.loss_weights = LossWeights(recipe.clip, recipe.value_weight, *pulls)
        self.rollout_buffer.gamma = scheduled(recipe.gamma, progress)
        self.games.set_lead_reward(scheduled(recipe.lead_reward, progress))
        self._losses: list[Array] = []

    def collect_rollouts(self, *_args: Any, **_kwargs: Any) -> bool:
        buffer, games = self.rollout_buffer, self.games
        self.module.eval()
        buffer.reset()
        if self._last_obs is None:
            self._last_obs = games.reset()
        # The games write each observation straight into the buffer, but for the one that follows the rollout.
        for step, following in enumerate([*buffer.observations[1:], games.out.observation]):
            buffer.begin_step(games.out.observation, games.action_masks())
            self.arithmetic.decide(self._rng.random(self.n_envs))
            games.out = dataclasses.replace(games.out, observation=following)
            _, rewards, _, _ = games.step(buffer.actions[step, :, 0])
            buffer.end_step(rewards)
        buffer.compute_returns_and_advantage(self.arithmetic.last_values(games.out.observation))
        if self.recipe.focus < 1:
            self._priorities = priorities(buffer.advantages, buffer.log_probs, buffer.forced)
        self.num_timesteps += self.n_envs * self.n_steps
        return True

    def train(self) -> None:
        self.module.train()
        self.arithmetic.begin_update()
        super().train()

    def take_step(self) -> None:
        super().take_step()
        if self._ties:
            self._ties.average()

    def minibatches(self) -> Array:
        return self.rollout_buffer.minibatches(
            self.batch_size, by_game=isinstance(self.arithmetic, Recurrent)
        )

    def set_gradients(self, minibatch: Array) -> None:
        advantages = self.rollout_buffer.advantages.take(minibatch)
        advantages = (advantages - advantages.mean()) / (advantages.std(ddof=1) + np.float32(1e-8))
        importance = np.ones_like(advantages)
        if self.recipe.focus < 1:
            places, importance = draw(self._priorities.take(minibatch), self.recipe.focus, self._rng.random())
            minibatch, advantages = minibatch[places], advantages[places]
        self._losses.append(
            self.arithmetic.set_gradients(minibatch, advantages, importance, self.loss_weights)
        )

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
            + weights.barrier * train.pop("barrier")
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
        if self.own_network is not None:
            return self.own_network.with_weights_of(self.average)
        plain: Network = self.average.layers(as_array)
        return plain

    @contextlib.contextmanager
    def isolated(self) -> Iterator[None]:
        """A user's module also gets seeded generators."""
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
