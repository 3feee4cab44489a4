"""Observation and mask in one dict, under the keys that a trainer looks for."""

from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import RecordConstructorArgs
from gymnasium.vector.utils import batch_space
from numpy.typing import DTypeLike
from pettingzoo import AECEnv
from pettingzoo.utils import BaseWrapper

from matclash_agents.gym.seat_env import SeatSettings
from matclash_env.core.state import Array
from matclash_env.errors import InputError, quoted

Info = dict[str, Any]
_PASSED_ON = SeatSettings.SETTINGS | {"action_masks", "action_names", "observation_fields"}


def with_mask(
    env: Any,
    observation_key: str = "observation",
    mask_key: str = "action_mask",
    mask_dtype: DTypeLike = np.int8,
) -> Any:
    """A Gymnasium, vector or AEC env of ours, whose observations are dicts of these two keys.

    Its infos leave out `result`: trainers stack infos into arrays of numbers, and an ending is a name.
    """
    names = observation_key, mask_key
    if not all(isinstance(name, str) for name in names) or observation_key == mask_key:
        raise InputError(f"with_mask takes two different names, not {quoted(names)}")
    keys = _Keys(*names, _read_dtype(mask_dtype))
    if isinstance(env, gymnasium.Env):
        return WithMask(env, *names, keys.mask_dtype.name)
    if isinstance(env, gymnasium.vector.VectorEnv):
        return _Vector(env, keys)
    if isinstance(env, AECEnv):
        return _Aec(env, keys)
    raise InputError(f"with_mask takes a Gymnasium, vector or AEC env, not {type(env).__name__}")


def _read_dtype(given: DTypeLike) -> np.dtype[Any]:
    try:
        if (dtype := np.dtype(given)).kind in "biuf":
            return dtype
    except TypeError:
        pass
    raise InputError(f"mask_dtype: expected bool or a NumPy type of number, but found {quoted(given)}")


def _without_result(info: Info) -> Info:
    return {
        key: _without_result(value) if isinstance(value, dict) else value
        for key, value in info.items()
        if key not in ("result", "_result")
    }


class _Keys(NamedTuple):
    observation: str
    mask: str
    mask_dtype: Any

    def pair(self, observation: Array, mask: Array) -> dict[str, Array]:
        return {self.observation: observation, self.mask: mask.astype(self.mask_dtype)}

    def space(self, observations: spaces.Space[Any], actions: Any) -> spaces.Dict:
        masks = spaces.Box(0, 1, (int(actions.n),), self.mask_dtype)
        return spaces.Dict({self.observation: observations, self.mask: masks})


class WithMask(gymnasium.Wrapper[Any, Any, Array, Any], RecordConstructorArgs):
    """An env's `spec` names this class, and holds its arguments as JSON."""

    def __init__(
        self, env: gymnasium.Env[Array, Any], observation_key: str, mask_key: str, mask_dtype: str
    ) -> None:
        RecordConstructorArgs.__init__(
            self, observation_key=observation_key, mask_key=mask_key, mask_dtype=mask_dtype
        )
        super().__init__(env)
        self._keys = _Keys(observation_key, mask_key, np.dtype(mask_dtype))
        self.observation_space = self._keys.space(env.observation_space, env.action_space)

    def __getattr__(self, name: str) -> Any:
        """Gymnasium's wrappers pass no attribute on."""
        if name not in _PASSED_ON:
            raise AttributeError(name)
        return self.env.get_wrapper_attr(name)

    def __setattr__(self, name: str, value: Any) -> None:
        """Stable-Baselines3's `set_attr` reaches only the outermost wrapper."""
        if name in SeatSettings.SETTINGS:
            setattr(self.unwrapped, name, value)
        else:
            super().__setattr__(name, value)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        return self._keys.pair(observation, info["action_mask"]), info

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, Info]:
        observation, reward, terminated, truncated, info = self.env.step(action)
        seen = self._keys.pair(observation, info["action_mask"])
        return seen, reward, terminated, truncated, _without_result(info)


class _Vector(gymnasium.vector.VectorWrapper):
    def __init__(self, env: Any, keys: _Keys) -> None:
        super().__init__(env)
        self._keys = keys
        # TorchRL reads it here, and Gymnasium's wrapper does not pass it on.
        self.autoreset_mode = env.metadata["autoreset_mode"]
        self.single_observation_space = keys.space(env.single_observation_space, env.single_action_space)
        self.observation_space = batch_space(self.single_observation_space, env.num_envs)

    def __getattr__(self, name: str) -> Any:
        if name not in {*_PASSED_ON, "get_attr", "call"}:
            raise AttributeError(name)
        return getattr(self.unwrapped, name)

    def action_masks(self) -> Array:
        envs: Any = self.unwrapped
        is_ours = isinstance(envs, SeatSettings)
        return np.asarray(envs.action_masks() if is_ours else envs.call("action_masks"))

    def set_attr(self, name: str, values: Any) -> None:
        self.unwrapped.set_attr(name, values)  # type: ignore[attr-defined]

    def reset(self, *, seed: Any = None, options: Info | None = None) -> tuple[Any, Info]:
        observations, info = self.env.reset(seed=seed, options=options)
        return self._keys.pair(observations, info["action_mask"]), _without_result(info)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        observations, rewards, terminated, truncated, info = self.env.step(actions)
        for row in np.flatnonzero(info.get("_final_obs", ())):
            last_mask = info["final_info"]["action_mask"][row]
            info["final_obs"][row] = self._keys.pair(info["final_obs"][row], last_mask)
        seen = self._keys.pair(observations, info["action_mask"])
        return seen, rewards, terminated, truncated, _without_result(info)


class _Aec(BaseWrapper):  # type: ignore[misc]
    def __init__(self, env: Any, keys: _Keys) -> None:
        super().__init__(env)
        self._keys = keys
        self.observation_spaces = {
            agent: keys.space(env.observation_space(agent)["observation"], env.action_space(agent))
            for agent in env.possible_agents
        }

    @property
    def infos(self) -> Info:
        return _without_result(self.env.infos)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def observe(self, agent: str) -> dict[str, Array]:
        seen = self.env.observe(agent)
        return self._keys.pair(seen["observation"], seen["action_mask"])
