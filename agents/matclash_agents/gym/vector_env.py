"""Many of `SeatEnv`'s games as one Gymnasium VectorEnv, on the batch stepper."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from matclash_agents.bots.bot import Player
from matclash_agents.gym.seat_env import MAX_DEALS, SeatSettings, never_moved
from matclash_env.aec import (
    AGENTS,
    RENDER_MODES,
    GameEnv,
    forfeits,
    illegal_action_message,
    observation_box,
    warn_of_unknown_options,
)
from matclash_env.batch import MAX_ROWS, Batch, BatchStep
from matclash_env.core.state import Array
from matclash_env.errors import IllegalAction, InputError, warn
from matclash_env.files.layering import Settings
from matclash_env.files.names import Names
from matclash_env.files.schema import read_seed, whole_argument

Info = dict[str, Any]
_MODES = {mode.name.lower(): mode for mode in AutoresetMode}


def make_vector_env(**settings: Any) -> "SeatVectorEnv":
    """What `gymnasium.make_vec` calls."""
    envs = SeatVectorEnv(**settings)
    version = tuple(map(int, gymnasium.__version__.split(".")[:2]))
    if envs.autoreset_mode == AutoresetMode.SAME_STEP and version < (1, 4):
        warn(
            "before Gymnasium 1.4, its vector RecordEpisodeStatistics miscounts the episodes of this env; "
            "upgrade it, or give autoreset_mode='next_step'"
        )
    return envs


class SeatVectorEnv(SeatSettings, VectorEnv):
    """Each row is one seat against a bot. Masks are in `action_masks()` and in `info["action_mask"]`."""

    metadata = {
        "render_modes": list(RENDER_MODES),
        "render_fps": 1,
        "autoreset_mode": AutoresetMode.SAME_STEP,
    }

    def __init__(
        self,
        game: str,
        num_envs: int,
        opponent: Any = "heuristic",
        seat: int | None = None,
        config: Settings = None,
        render_mode: str | None = None,
        on_illegal: str = "raise",
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,
    ) -> None:
        """The last two are `gymnasium.make`'s, which `make_vec` hands on. No checker wraps this env."""
        self._is_dealt = False
        self.num_envs = whole_argument("num_envs", num_envs, 1, MAX_ROWS)
        self.autoreset_mode = _read_mode(autoreset_mode)
        self.max_episode_steps = _read_step_limit(max_episode_steps)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        loaded = self._configure(
            game,
            config,
            render_mode=render_mode,
            seat=seat,
            on_illegal=on_illegal,
            threads=threads,
            opponent=opponent,
        )
        self.single_observation_space = observation_box(loaded)
        self.single_action_space = spaces.Discrete(len(loaded.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._forfeits = forfeits(on_illegal)
        # It holds only the rows that are being stepped, so `step` checks the learner's actions itself.
        self._batch = Batch(loaded, self.num_envs, threads=threads, on_illegal="forfeit")
        out = self._batch.reset()
        self._state, self._observations, self._masks = (
            self._batch.get_state(),
            out.observation,
            out.action_mask,
        )
        self._hows, self._rewards = out.how, np.zeros(self.num_envs)
        self._seats, self._lengths = np.zeros((2, self.num_envs), np.int64)

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name == "opponent":
            self._player: Player = self.opponent.player(self.num_envs)
            if self._is_dealt:
                self._player.follow(self._batch, self._batch.set_state(self._state))

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """As in Gymnasium's own vector envs. All rows share every attribute."""
        is_a_space = name in ("observation_space", "action_space")
        return (getattr(self, f"single_{name}" if is_a_space else name),) * self.num_envs

    def set_attr(self, name: str, values: Any) -> None:
        """One value, or a list that holds the same for each row."""
        if isinstance(values, list | tuple):
            if len(values) != self.num_envs or any(value != values[0] for value in values):
                raise InputError(f"set_attr: all rows share {name}")
            values = values[0]
        setattr(self, name, values)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, Info]:
        """Row `i` gets the deal of `seed + i`, or of `seed[i]`. The options are `setup` and `reset_mask`."""
        options = options or {}
        warn_of_unknown_options(options, ("setup", "reset_mask"))
        rows, seeds = self._rows_to_reset(options.get("reset_mask")), self._read_seeds(seed)
        given = (each for each in np.array(seed, object).flat if each is not None)
        super().reset(seed=next(map(read_seed, given), None))
        self._deal(rows, None if seeds is None else seeds[rows], options.get("setup"))
        self._is_dealt = True
        return self._observe(), self._info(np.ones(self.num_envs, bool))

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, Info]:
        ended_before = self._over()
        if self.autoreset_mode == AutoresetMode.DISABLED and ended_before.any():
            raise InputError(f"row {ended_before.argmax()}: the game is over; reset it with reset_mask")
        rows = np.flatnonzero(~ended_before)
        checked = self._checked(actions, rows)
        self._play(rows, self._batch.set_state(self._state[rows]), checked)
        self._lengths[rows] += 1
        self._deal(np.flatnonzero(ended_before))

        over, rewards = self._over(), self._rewards.copy()
        never_ending = self._hows == self._batch.endings.index("truncated")
        terminated, truncated = (self._hows >= 0) & ~never_ending, never_ending | self._out_of_steps()
        final: Info = {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and over.any():
            last_seen = np.full(self.num_envs, None, object)
            for row in np.flatnonzero(over):
                last_seen[row] = self._observations[row].copy()
            final = _marked({"final_obs": last_seen, "final_info": self._info(over)}, over)
            self._deal(np.flatnonzero(over))
        info = self._info(np.ones(self.num_envs, bool)) | final
        return self._observe(), rewards, terminated, truncated, info

    def action_masks(self) -> Array:
        self._require_games()
        return self._masks.astype(bool)

    def render(self) -> tuple[Any, ...]:
        self._require_games()
        env, frames = GameEnv(self._rules), []
        for row, seat in enumerate(self._seats):
            env.set_state(self._state[[row]])
            frames.append(env.render_for(AGENTS[seat], self.render_mode))
        return tuple(frames)

    def _deal(self, rows: Array, seeds: Array | None = None, setup: Any = None) -> None:
        """Deal until the learner has a decision in each row, as `SeatEnv` does."""
        if not len(rows):
            return
        seats = self.np_random.integers(2, size=len(rows)) if self.seat is None else self.seat
        for _ in range(MAX_DEALS):
            if seeds is None:
                seeds = self.np_random.integers(2**64, size=len(rows), dtype=np.uint64)
            self._batch.resize(len(rows))
            out = self._batch.reset(seeds)
            if setup is not None:
                env, state = GameEnv(self._rules), self._batch.get_state()
                for index, seed in enumerate(seeds.tolist()):
                    env.reset(seed, {"setup": setup})
                    state[[index]] = env.get_state()
                out = self._batch.set_state(state)
            self._seats[rows], self._lengths[rows] = seats, 0
            self._player.follow(self._batch, out, games=rows)
            self._play(rows, out)
            rows, seeds = rows[self._hows[rows] >= 0], None
            if not len(rows):
                return
            seats = self._seats[rows]
        self._is_dealt = False
        raise never_moved(int(self._seats[rows[0]]))

    def _play(self, rows: Array, out: BatchStep, actions: Array | None = None) -> None:
        """The batch holds `rows`. Play the learner's actions, then the opponent's until it has none."""
        # Should the opponent fail, rows are left at its turn, and only a reset can go on from there.
        batch, all_rows, was_dealt, self._is_dealt = self._batch, rows, self._is_dealt, False
        while True:
            if actions is not None:
                out = batch.step(actions, restart=False)
                self._player.follow(batch, out, actions, rows)
            theirs = (out.how < 0) & (out.player != self._seats[rows])
            if len(settled := np.flatnonzero(~theirs)) or not len(rows):
                ours = rows[settled]
                self._state[ours], self._hows[ours] = batch.get_state(settled), out.how[settled]
                self._observations[ours], self._masks[ours] = (
                    out.observation[settled],
                    out.action_mask[settled],
                )
                self._rewards[ours] = out.rewards[settled, self._seats[ours]]
                if len(ours) == len(rows):
                    break
                rows, out = rows[theirs], batch.set_state(batch.get_state(theirs))
            actions = self._player.choose(batch, out, np.arange(len(rows)), self.np_random, rows)
        if len(ended := all_rows[self._hows[all_rows] >= 0]):
            batch.set_state(self._state[ended])
            self._observations[ended] = batch.observe(self._seats[ended])
        self._is_dealt = was_dealt

    def _observe(self) -> Array:
        if self.render_mode == "human":
            self.render()
        return self._observations.copy()

    def _info(self, rows: Array) -> Info:
        info = _marked({"action_mask": self._masks.copy(), "seat": self._seats.copy()}, rows)
        if (over := self._hows >= 0).any():
            winners = np.where(self._rewards > 0, self._seats, 1 - self._seats).astype(object)
            names = np.array(self._batch.endings, object)[self._hows]
            winners[self._rewards == 0], names[~over] = None, None
            result = {"winner": winners, "how": names}
            if self._rules.max_payoff != 1:
                result["payoff"] = np.abs(self._rewards)
            info |= _marked({"result": _marked(result, over)}, over)
        return info

    def _over(self) -> Array:
        self._require_games()
        over: Array = (self._hows >= 0) | self._out_of_steps()
        return over

    def _out_of_steps(self) -> Array:
        """As Gymnasium's TimeLimit counts them: the learner's own."""
        return self._lengths >= (self.max_episode_steps or np.inf)

    def _require_games(self) -> None:
        if not self._is_dealt:
            raise InputError("no games are in progress: call reset() first")

    def _checked(self, actions: Any, rows: Array) -> Array:
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise InputError(
                f"actions: expected integers of shape ({self.num_envs},), "
                f"but found {given.dtype} of shape {given.shape}"
            )
        chosen = given[rows].astype(np.int64)
        known = (chosen >= 0) & (chosen < len(self.action_names))
        legal = known & (self._masks[rows, np.where(known, chosen, 0)] != 0)
        if not (self._forfeits or legal.all()):
            row = rows[legal.argmin()]
            message = illegal_action_message(self._rules, given[row], self._seats[row], self._masks[row])
            raise IllegalAction(f"row {row}: {message}")
        return chosen

    def _read_seeds(self, seed: Any) -> Array | None:
        if seed is None:
            return None
        if np.ndim(seed):
            if np.shape(seed) != (self.num_envs,):
                raise InputError(
                    f"seed: expected one, or {self.num_envs:,}, but found shape {np.shape(seed)}"
                )
            # Drawn before the generator is seeded, so that a row with no seed gets a new deal.
            fresh = self.np_random.integers(2**64, size=self.num_envs, dtype=np.uint64).tolist()
            pairs = zip(seed, fresh, strict=True)
            return np.array([new if each is None else read_seed(each) for each, new in pairs], np.uint64)
        return np.arange(self.num_envs, dtype=np.uint64) + np.uint64(read_seed(seed))

    def _rows_to_reset(self, reset_mask: Any) -> Array:
        if reset_mask is None:
            return np.arange(self.num_envs)
        mask = np.asarray(reset_mask)
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise InputError(f"reset_mask: expected booleans of shape ({self.num_envs},)")
        if not mask.all():
            self._require_games()
        return np.flatnonzero(mask)


def _read_step_limit(steps: int | None) -> int | None:
    """To Gymnasium, -1 means no limit."""
    return None if steps in (None, -1) else whole_argument("max_episode_steps", steps, 1, 2**63 - 1)


def _read_mode(mode: AutoresetMode | str) -> AutoresetMode:
    """The enum, its value (`SameStep`) or its name (`same_step`)."""
    if mode in (*AutoresetMode, *(each.value for each in AutoresetMode)):
        return AutoresetMode(mode)
    return _MODES[Names("autoreset_mode", _MODES).match(mode)]


def _marked(entries: Info, rows: Array) -> Info:
    """Gymnasium pairs each key of a vector's info with `_key`, which marks the rows that have it."""
    return entries | {f"_{key}": rows.copy() for key in entries}
