"""sb3-contrib's MaskablePPO, set up by a recipe and driven one rollout at a time."""

import copy
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import explained_variance
from threadpoolctl import ThreadpoolController

from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError
from matclash_env.jit.threads import available_cores
from matclash_training.ppo.cpu.kernels import FIGURES
from matclash_training.ppo.cpu.path import CpuPath
from matclash_training.ppo.credit import SelfPlayBuffer
from matclash_training.ppo.policy import Policy
from matclash_training.ppo.self_play import SelfPlayEnv
from matclash_training.ppo.soap import Soap, blank_state
from matclash_training.ppo.tied_weights import Ties
from matclash_training.runs.recipe import Recipe, scheduled

# Matches derive their seeds under another key, so no bot is scored on a deal that it trained on.
_TRAINING_KEY = 2
_NOT_LOGGED = ("train/entropy_loss", "train/n_updates", "train/clip_range")
_OPTIMIZERS: dict[str, dict[str, Any]] = {
    "adam": {"optimizer_kwargs": {"eps": 1e-5, "fused": True}},
    "soap": {"optimizer_class": Soap},
}


def find_device(name: str) -> torch.device:
    present = ["cpu", *(["mps"] if torch.backends.mps.is_available() else [])]
    if torch.cuda.is_available():
        present += ["cuda", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    if name == "auto":
        return torch.device(next(device for device in ("cuda", "mps", "cpu") if device in present))
    if name not in present:
        raise InputError(f"device: torch finds no {name} here; it finds {', '.join(present)}")
    return torch.device(name)


def thread_count(recipe: Recipe) -> int:
    # The matrices are small: past eight threads, they only wait for each other.
    return min(available_cores(), 8) if recipe.threads == "auto" else int(recipe.threads)


class Learner(MaskablePPO):
    policy: Policy
    rollout_buffer: SelfPlayBuffer

    def __init__(
        self, game: Game, recipe: Recipe, seed: int, steps: int, env_type: type[SelfPlayEnv] = SelfPlayEnv
    ) -> None:
        """`steps` is how far the run has come: each stretch of a resumed run gets deals of its own."""
        device = find_device(recipe.device)
        for_deals, for_torch, for_minibatches = np.random.SeedSequence(
            seed, spawn_key=(_TRAINING_KEY, steps)
        ).generate_state(3, np.uint64)
        torch.manual_seed(int(for_torch))
        threads = thread_count(recipe)
        has_cpu_path = device.type == "cpu" and not (recipe.policy_head or recipe.value_head)
        # Where torch works on the CPU, its idle threads spin on the cores that the games would use.
        game_threads = threads if has_cpu_path or device.type != "cpu" else 1
        self.games = env_type(game, recipe.games, int(for_deals), game_threads)
        self.recipe = recipe
        super().__init__(
            Policy,
            self.games,
            n_steps=recipe.rollout,
            batch_size=recipe.minibatch,
            n_epochs=recipe.epochs,
            gamma=recipe.gamma,
            gae_lambda=recipe.gae_lambda,
            clip_range=recipe.clip,
            ent_coef=1,  # The policy weighs its own bonus.
            vf_coef=recipe.value_weight,
            max_grad_norm=recipe.max_grad_norm,
            rollout_buffer_class=SelfPlayBuffer,
            rollout_buffer_kwargs={"env": self.games, "rng": np.random.default_rng(int(for_minibatches))},
            policy_kwargs={
                "trunk": recipe.trunk,
                "net_arch": {"pi": recipe.policy_head, "vf": recipe.value_head},
                **_OPTIMIZERS[recipe.optimizer],
            },
            device=device,
        )
        self.num_timesteps = steps
        self.set_logger(Logger(None, []))
        self._slow_copy: Policy | None = None
        self._cpu_path = (
            CpuPath(self.policy, self.rollout_buffer, threads, int(for_torch)) if has_cpu_path else None
        )
        if recipe.symmetric:
            ties = Ties(self.policy, game.symmetries())
            ties.copy_first()
            self.policy.optimizer.register_step_post_hook(lambda *_: ties.average())
        self._thread_pools = ThreadpoolController()

    def _anchor(self) -> Policy:
        """The slow copy. It is made late, so that it starts from the weights that the run starts from."""
        if self._slow_copy is None:
            slow_copy = self._slow_copy = copy.deepcopy(self.policy).requires_grad_(False)
            self.policy.anchor = lambda observations, legal: slow_copy.log_probs_and_values(
                observations, legal
            )[0]
        return self._slow_copy

    def _move_anchor(self) -> None:
        for slow, fast in zip(self._anchor().parameters(), self.policy.parameters(), strict=True):
            slow.lerp_(fast.detach(), self.recipe.anchor_rate)
        if self._cpu_path is not None:
            self._cpu_path.anchor_to(self._anchor())

    def improve(self) -> dict[str, float]:
        """Collect one rollout and learn from it. Returns the figures to log."""
        progress = self.num_timesteps / self.recipe.steps
        learning_rate = scheduled(self.recipe.learning_rate, progress)
        self.lr_schedule = lambda _progress: learning_rate
        self.policy.entropy_weight = scheduled(self.recipe.entropy, progress)
        self.policy.anchor_weight = scheduled(self.recipe.anchor, progress)
        if any(self.recipe.anchor):
            self._move_anchor()
        self.games.lead_reward = scheduled(self.recipe.lead_reward, progress)
        self.games.finished_games = 0
        with self.library_threads():
            self.learn(self.n_envs * self.n_steps, reset_num_timesteps=False, log_interval=None)  # type: ignore[arg-type]
        return self._figures()

    def library_threads(self) -> AbstractContextManager[object]:
        """The CPU path shares out the rows itself, and idle threads of BLAS would spin on its cores."""
        limit: AbstractContextManager[object] = self._thread_pools.limit(
            limits=1 if self._cpu_path else thread_count(self.recipe)
        )
        return limit

    def collect_rollouts(self, *args: Any, **kwargs: Any) -> bool:
        if self._cpu_path is None:
            return super().collect_rollouts(*args, **kwargs)
        buffer, observations, over = self.rollout_buffer, self._last_obs, self._last_episode_starts
        assert isinstance(observations, np.ndarray)
        assert over is not None
        buffer.reset()
        for _ in range(self.n_steps):
            actions, starts = self._cpu_path.decide(observations, self.games.action_masks()), over
            self.games.step_async(actions)
            observations, rewards, over, _ = self.games.step_wait()
            buffer.complete_step(rewards, starts)
        self._last_obs, self._last_episode_starts = observations, over
        self.num_timesteps += self.n_envs * self.n_steps
        with torch.no_grad():
            buffer.compute_returns_and_advantage(
                self.policy.predict_values(torch.from_numpy(observations)), over
            )
        return True

    def train(self) -> None:
        if self._cpu_path is None:
            super().train()
            self.logger.record("train/entropy", self.policy.last_entropy.item())
            return
        recipe, means = self.recipe, []
        self._update_learning_rate(self.policy.optimizer)
        for _ in range(self.n_epochs):
            for rows in self.rollout_buffer.minibatches(self.batch_size):
                means.append(
                    self._cpu_path.set_gradients(rows, recipe.clip, recipe.value_weight, recipe.max_grad_norm)
                )
                self.policy.optimizer.step()
        figures = dict(zip(FIGURES, np.mean(means, axis=0), strict=True))
        figures["loss"] = (
            figures["policy_gradient_loss"]
            + recipe.value_weight * figures["value_loss"]
            - self.policy.entropy_weight * figures["entropy"]
            + self.policy.anchor_weight * figures.pop("anchor_kl")
        )
        for name, value in figures.items():
            self.logger.record(f"train/{name}", value)

    def _figures(self) -> dict[str, float]:
        buffer, logged = self.rollout_buffer, dict(self.logger.name_to_value)
        self.logger.dump()
        choices = ~buffer.forced & buffer.usable
        logged["train/entropy_bonus"] = self.policy.entropy_weight
        if choices.any():
            logged["train/explained_variance"] = explained_variance(
                buffer.values[choices], buffer.returns[choices]
            )
        logged["games/share_of_real_choices"] = choices.mean()
        if self.games.finished_games:
            logged["games/steps_a_game"] = choices.size / self.games.finished_games
        return {name: float(value) for name, value in logged.items() if name not in _NOT_LOGGED}

    def _update_info_buffer(self, infos: Any, dones: Any = None) -> None:
        """The base class reads every game's info at every step, and ours are empty."""

    def export_state(self) -> dict[str, Array]:
        """The weights, the optimiser and the slow copy, as flat arrays."""
        tensors: dict[str, torch.Tensor] = {}
        for name, parameter in self.policy.named_parameters():
            tensors[name] = parameter.detach()
            moments = self.policy.optimizer.state.get(parameter, {})
            tensors |= {f"{name}.{key}": moment for key, moment in moments.items()}
        if any(self.recipe.anchor):
            tensors |= {f"anchor.{name}": slow for name, slow in self._anchor().named_parameters()}
        return {name: tensor.cpu().numpy() for name, tensor in tensors.items()}

    def import_state(self, arrays: Mapping[str, Array]) -> None:
        optimiser = self.policy.optimizer.state_dict()
        for index, (name, parameter) in enumerate(self.policy.named_parameters()):
            parameter.data.copy_(_tensor(arrays, name, parameter.shape))
            if self.num_timesteps > 0:
                blank = blank_state(parameter, with_axes=self.recipe.optimizer == "soap")
                optimiser["state"][index] = {
                    key: _tensor(arrays, f"{name}.{key}", tensor.shape) for key, tensor in blank.items()
                }
        self.policy.optimizer.load_state_dict(optimiser)
        if any(self.recipe.anchor):
            for name, slow in self._anchor().named_parameters():
                slow.copy_(_tensor(arrays, f"anchor.{name}", slow.shape))


def _tensor(arrays: Mapping[str, Array], name: str, shape: tuple[int, ...]) -> torch.Tensor:
    if name not in arrays or arrays[name].shape != tuple(shape):
        raise InputError(f"the run's saved state is damaged: {name} is missing or has the wrong shape")
    return torch.tensor(arrays[name])
