"""One seat against a bot, in many games at once, as Stable-Baselines3's VecEnv."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import VecEnv

from matclash_agents.gym.vector_env import SeatVectorEnv
from matclash_env.core.state import Array
from matclash_env.errors import InputError
from matclash_env.files.layering import Settings
from matclash_env.files.schema import read_seed


def make_vec_env(
    game: str,
    n_envs: int,
    opponent: Any = "heuristic",
    seat: int | None = None,
    config: Settings = None,
    seed: int | None = None,
    render_mode: str | None = None,
    on_illegal: str = "raise",
    threads: int | None = None,
    max_episode_steps: int | None = None,
) -> VecEnv:
    """A VecEnv on the batch stepper, with the masks where sb3-contrib looks for them."""
    settings = opponent, seat, config, render_mode, on_illegal, threads
    env = SeatVecEnv(SeatVectorEnv(game, n_envs, *settings, max_episode_steps=max_episode_steps))
    if seed is not None:
        env.seed(read_seed(seed))
    return env


class SeatVecEnv(VecEnv):
    """The rows are no objects of their own: they share every attribute, and a method answers for all.

    A finished game's info holds `episode`, as under the Monitor that Stable-Baselines3's `make_vec_env` adds.
    """

    def __init__(self, games: SeatVectorEnv) -> None:
        self._games = games
        self._lengths, self._started = np.zeros(games.num_envs, np.int64), time.monotonic()
        self.action_names = games.action_names
        self.observation_fields = games.observation_fields
        super().__init__(games.num_envs, games.single_observation_space, games.single_action_space)
        self.metadata["render_fps"] = games.metadata["render_fps"]

    def reset(self) -> Array:
        if any(options != self._options[0] for options in self._options):
            raise InputError("set_options: all rows take the same options")
        observations, info = self._games.reset(seed=self._seeds[0], options=self._options[0])
        self._lengths[:] = 0
        self._reset_seeds()
        self._reset_options()
        self.reset_infos = _by_row(info)
        return observations

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Array, Array, Array, list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self._games.step(self._actions)
        dones, infos = terminated | truncated, _by_row(info)
        self._lengths += 1
        seconds = round(time.monotonic() - self._started, 6)
        for row in np.flatnonzero(dones).tolist():
            last = info["final_info"]
            self.reset_infos[row] = infos[row]
            infos[row] = {
                "action_mask": last["action_mask"][row],
                "seat": int(last["seat"][row]),
                "terminal_observation": info["final_obs"][row],
                "TimeLimit.truncated": bool(truncated[row] and not terminated[row]),
                "episode": {"r": float(rewards[row]), "l": int(self._lengths[row]), "t": seconds},
            }
            if "result" in last and last["_result"][row]:
                infos[row]["result"] = {
                    key: rows[row] for key, rows in last["result"].items() if key[0] != "_"
                }
        self._lengths[dones] = 0
        return observations, rewards.astype(np.float32), dones, infos

    def get_images(self) -> Sequence[Array | None]:
        return self._games.render()

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        if method_name == "set_wrapper_attr":
            self.set_attr(args[0], args[1], indices)
            return [True for _ in self._get_indices(indices)]
        if method_name == "get_wrapper_attr":
            return self.get_attr(args[0], indices)
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"the rows have action_masks and render, but no {method_name}")
        answers = getattr(self._games, method_name)(*args, **kwargs)
        return [answers[row] for row in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        values = self._games.get_attr(attr_name)
        return [values[row] for row in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise InputError(f"set_attr: all rows share {attr_name}")
        if attr_name in ("observation_space", "action_space"):
            raise InputError(f"set_attr: {attr_name} cannot change")
        setattr(self._games, attr_name, value)
        self.render_mode = self._games.render_mode

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]

    def close(self) -> None:
        self._games.close()


def _by_row(info: dict[str, Any]) -> list[dict[str, Any]]:
    rows = zip(info["action_mask"], info["seat"].tolist(), strict=True)
    return [{"action_mask": mask, "seat": seat} for mask, seat in rows]
