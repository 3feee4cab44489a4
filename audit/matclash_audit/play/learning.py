"""The audit's three PPO runs: a bot that plays to win, and two explorers that look for trouble."""

from typing import Any

import numpy as np

from matclash_agents.bots.bot import sample
from matclash_agents.bots.checkpoint import Checkpoint
from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.network import Network
from matclash_audit.budget import Plan
from matclash_audit.play.playing import shipped_weights
from matclash_env.batch import Batch
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.files.shipped import shipped_configs
from matclash_training.auto import game_size
from matclash_training.ppo.learner import Learner
from matclash_training.ppo.self_play import SelfPlayEnv
from matclash_training.recipe import Recipe, default_recipe, read_recipe

_Step = tuple[Array, Array, Array, list[dict[str, Any]]]
_ON_ONE_CORE = {"device": "cpu", "threads": 1, "pool_share": 0, "anchor": 0}
# Trained weights are already good.
_WARM_START = {"learning_rate": [5e-4, 2e-5], "lead_reward": 0}
_HUGE_ENTRY = 8
_EXPLORING = {
    "optimizer": "adam",
    "epochs": 1,
    "gae_lambda": 0.9,
    "trunk": [64],
    "learning_rate": 3e-3,
    "entropy": 0.03,
    "gamma": 0.98,
    "lead_reward": 0,
}


class _LenientEnv(SelfPlayEnv):
    """Training goes on under odd rules. A position with no legal action forfeits, and an entry of the
    observation that a config has made huge is scaled down, or it would drown all the others."""

    on_illegal = "forfeit"

    def __init__(self, game: Game, size: int, seed: int, threads: int) -> None:
        super().__init__(game, size, seed, threads)
        self.scale = self.scale * _taming_scale(game)

    def action_masks(self) -> Array:
        masks = super().action_masks()
        masks[~masks.any(axis=1), 0] = 1
        return masks


def _taming_scale(game: Game) -> Array:
    batch, rng = Batch(game, 64, threads=1, on_illegal="forfeit"), np.random.default_rng(0)
    out = batch.reset()
    peaks = np.abs(out.observation).max(axis=0)
    for _ in range(64):
        out = batch.step(sample(out.action_mask, rng))
        peaks = np.maximum(peaks, np.abs(out.observation).max(axis=0))
    scale: Array = 1 / np.where(peaks > _HUGE_ENTRY, peaks, np.float32(1))
    return scale


class _ExploringEnv(_LenientEnv):
    """The seats work together, so the reward keeps its sign when the seat changes."""

    def step_wait(self) -> _Step:
        observations, _, over, infos = super().step_wait()
        self.seat_changed = np.zeros_like(over)
        return observations, self.rewards(over).astype(np.float32), over, infos

    def rewards(self, over: Array) -> Array:
        raise NotImplementedError


class _LastingEnv(_ExploringEnv):
    def rewards(self, over: Array) -> Array:
        return -1.0 * over


class _NoveltyEnv(_ExploringEnv):
    """An event is an action after an action, or an ending after one. The rarer so far, the more it pays."""

    def __init__(self, game: Game, size: int, seed: int, threads: int) -> None:
        super().__init__(game, size, seed, threads)
        self._deal = actions = len(game.action_names)
        self._counts = np.zeros((actions + 1, actions + len(game.all_endings)))
        self._previous = np.full(size, self._deal)

    def rewards(self, over: Array) -> Array:
        actions = np.asarray(self.actions, np.int64).ravel()
        rewards = self._rarity(self._previous, actions)
        rewards[over] += self._rarity(actions[over], self._deal + self.out.how[over].astype(np.int64))
        self._previous = np.where(over, self._deal, actions)
        return rewards

    def _rarity(self, before: Array, after: Array) -> Array:
        np.add.at(self._counts, (before, after), 1)
        usual = self._counts.sum() / np.count_nonzero(self._counts)
        rarity: Array = 0.05 * np.sqrt(usual / self._counts[before, after]).clip(max=20)
        return rarity


_EXPLORERS: dict[str, type[SelfPlayEnv]] = {"rare events": _NoveltyEnv, "long games": _LastingEnv}


def train_bot(plan: Plan, steps: int) -> tuple[Checkpoint, str]:
    """Self-play on these very rules, and what it started from: `shipped`, `general` or `scratch`."""
    shipped = shipped_weights(plan.game)
    start = shipped.folded(plan.game) if isinstance(shipped, GeneralNetwork) else shipped
    origin = "scratch" if shipped is None else "shipped" if start is shipped else "general"
    return train_from(plan, steps, start, loosen=origin == "general"), origin


def train_from(
    plan: Plan,
    steps: int,
    start: Network | None,
    env_type: type[SelfPlayEnv] = _LenientEnv,
    loosen: bool = False,
) -> Checkpoint:
    """In a long game, `loosen` makes a start that is sure of its moves try others at first."""
    game = plan.game
    if start is not None and game_size(game) == "long":
        recipe = _tuning_recipe(game, steps, start, loosen)
    else:
        recipe = _games_own_recipe(game, steps, start)
    network, steps = _train(plan, "training", recipe, env_type, start)
    return Checkpoint(network, game.full_config(), recipe.model_dump(), steps, plan.seed)


def _tuning_recipe(game: Game, steps: int, start: Network, loosen: bool) -> Recipe:
    """That of `train --start-from`. A long game's own recipe, cut short, would undo a trained start."""
    gentler = {} if loosen else {**_WARM_START, "start_entropy": 0}
    changes = {"steps": steps, **start.widths(), **gentler, **_ON_ONE_CORE}
    return default_recipe(game).with_changes(changes, "audit").from_trained_weights()


def _games_own_recipe(game: Game, steps: int, start: Network | None) -> Recipe:
    recipe = default_recipe(game)
    if game.name in shipped_configs("recipes"):
        recipe = read_recipe(game.name, recipe)
    changes = _default_widths(game) if start is None else {**_WARM_START, **start.widths()}
    return _sized(recipe.with_changes(changes, "audit"), steps)


def _default_widths(game: Game) -> dict[str, Any]:
    return default_recipe(game).model_dump(include={"trunk", "policy_head", "value_head"})


def train_explorer(plan: Plan, name: str, steps: int) -> tuple[Network, int]:
    recipe = _sized(default_recipe().with_changes(_EXPLORING, "audit"), steps)
    return _train(plan, name, recipe, _EXPLORERS[name], None)


def _sized(recipe: Recipe, steps: int) -> Recipe:
    """A short run needs small rollouts, or it would have only a few updates."""
    games = 128 if steps < 500_000 else 512 if steps < 5_000_000 else 1024
    sizes = {"steps": steps, "games": games, "rollout": 32, "minibatch": min(4 * games, 2048)}
    return recipe.with_changes(sizes | {"soap_block": 256} | _ON_ONE_CORE, "audit")


def _train(
    plan: Plan, purpose: str, recipe: Recipe, env_type: type[SelfPlayEnv], start: Network | None
) -> tuple[Network, int]:
    learner = Learner(plan.game, recipe, plan.seed_for(purpose), 0, start, env_type)
    while learner.num_timesteps < recipe.steps:
        learner.improve()
    network = learner.network()
    assert isinstance(network, Network)
    for weight, _ in network.trunk[:1] or [network.policy[0], network.value[0]]:
        weight *= learner.games.scale / learner.games.batch.observation_scale
    return network, learner.num_timesteps
