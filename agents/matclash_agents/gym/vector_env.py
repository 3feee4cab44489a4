"""Many of `SeatEnv`'s games as one Gymnasium VectorEnv, on the batch stepper."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from matclash_agents.bots.loading import load_for
from matclash_agents.gym.seat_env import MAX_DEALS, never_moved
from matclash_env.aec import AGENTS, RENDER_MODES, GameEnv, forfeits, illegal_action_message, observation_box
from matclash_env.batch import MAX_ROWS, Batch
from matclash_env.core.state import FORFEIT, NOBODY, TRUNCATED, UNFINISHED, Array, as_record, finish, other
from matclash_env.errors import IllegalAction, InputError
from matclash_env.files.layering import Settings
from matclash_env.files.names import Names
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.kernels.drivers import REFUSED, kernels_of
from matclash_env.registry import load_game

Info = dict[str, Any]
_MODES = {mode.name.lower(): mode for mode in AutoresetMode}


class SeatVectorEnv(VectorEnv):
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
    ) -> None:
        loaded = self._game = load_game(game, config)
        self.num_envs = whole_argument("num_envs", num_envs, 1, MAX_ROWS)
        self.autoreset_mode = _read_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode and Names("render_mode", RENDER_MODES).match(render_mode)
        self.single_observation_space = observation_box(loaded)
        self.single_action_space = spaces.Discrete(len(loaded.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.action_names = loaded.action_names
        self.observation_fields = dict(loaded.layout.slices)
        self._fixed_seat = None if seat is None else whole_argument("seat", seat, 0, 1)
        self._forfeits = forfeits(on_illegal)
        self._opponent = load_for(loaded, opponent, 0)
        # It holds only the rows that are being stepped, so `step` checks the learner's actions itself.
        self._batch = Batch(loaded, 1, threads=threads, on_illegal="forfeit")
        self._states = np.zeros((self.num_envs, loaded.core.state.itemsize), np.uint8)
        self._seats = np.zeros(self.num_envs, np.int64)
        self._observations = np.zeros((self.num_envs, loaded.layout.size), np.float32)
        self._masks = np.zeros((self.num_envs, len(loaded.action_names)), np.int8)
        self._is_dealt = False

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, Info]:
        """Row `i` gets the deal of `seed + i`, or of `seed[i]`. The options are `setup` and `reset_mask`."""
        options = options or {}
        rows, seeds = self._rows_to_reset(options.get("reset_mask")), self._read_seeds(seed)
        super().reset(seed=None if seeds is None else int(seeds[0]))
        self._deal(rows, None if seeds is None else seeds[rows], options.get("setup"))
        self._is_dealt = True
        return self._observe(), self._info(np.ones(self.num_envs, bool))

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, Info]:
        ended_before = self._over()
        if self.autoreset_mode == AutoresetMode.DISABLED and ended_before.any():
            raise InputError(f"row {ended_before.argmax()}: the game is over; reset it with reset_mask")
        rows = np.flatnonzero(~ended_before)
        self._play(rows, self._checked(actions, rows))
        self._deal(np.flatnonzero(ended_before))

        records, over = self._records(), self._over()
        decided = over & (records["winner"] != NOBODY)
        rewards = np.where(decided, np.where(records["winner"] == self._seats, 1.0, -1.0), 0.0)
        truncated = records["how"] == TRUNCATED
        final: Info = {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and over.any():
            last_seen = np.full(self.num_envs, None, object)
            for row in np.flatnonzero(over):
                last_seen[row] = self._observations[row].copy()
            final = _marked({"final_obs": last_seen, "final_info": self._info(over)}, over)
            self._deal(np.flatnonzero(over))
        info = self._info(np.ones(self.num_envs, bool)) | final
        return self._observe(), rewards, over & ~truncated, truncated, info

    def action_masks(self) -> Array:
        self._require_games()
        return self._masks.astype(bool)

    def render(self) -> tuple[Any, ...]:
        self._require_games()
        table, frames = GameEnv(self._game), []
        for table._state, seat in zip(self._states, self._seats, strict=True):
            frames.append(table._render(AGENTS[seat], self.render_mode))
        return tuple(frames)

    def _deal(self, rows: Array, seeds: Array | None = None, setup: Any = None) -> None:
        """Deal until the learner has a decision in each row, as `SeatEnv` does."""
        if not len(rows):
            return
        seats = self.np_random.integers(2, size=len(rows)) if self._fixed_seat is None else self._fixed_seat
        for _ in range(MAX_DEALS):
            if seeds is None:
                seeds = self.np_random.integers(2**64, size=len(rows), dtype=np.uint64)
            states = np.empty((len(rows), self._states.shape[1]), np.uint8)
            kernels_of(self._game.core).start(states, self._batch._tables, seeds, False)
            for state in states if setup is not None else ():
                self._game.set_up(as_record(state, self._game.core.state), setup)
            self._states[rows], self._seats[rows] = states, seats
            self._play(rows)
            rows, seeds = rows[self._records()["how"][rows] != UNFINISHED], None
            if not len(rows):
                return
            seats = self._seats[rows]
        self._is_dealt = False
        raise never_moved(int(self._seats[rows[0]]))

    def _play(self, rows: Array, actions: Array | None = None) -> None:
        """Play the learner's actions, then the opponent's, until each row is the learner's again or over."""
        # Should the opponent fail, rows are left at its turn, and only a reset can go on from there.
        batch, was_dealt, self._is_dealt = self._batch, self._is_dealt, False
        while len(rows):
            out = batch._hold(self._states[rows])
            if actions is not None:
                out = batch.step(actions)
                for index in np.flatnonzero(out.how >= 0):
                    self._finish(rows[index], actions[index])
            goes_on = out.how < 0
            self._states[rows[goes_on]] = batch._dealt()[goes_on]
            ours = goes_on & (out.player == self._seats[rows])
            self._observations[rows[ours]] = out.observation[ours]
            self._masks[rows[ours]] = out.action_mask[ours]

            theirs, actions = goes_on & ~ours, out.action_mask.argmax(axis=1)
            asked = np.flatnonzero(theirs & (np.count_nonzero(out.action_mask, axis=1) > 1))
            if len(asked):
                actions[asked] = self._opponent._choose(batch, out, asked, self.np_random)
            rows, actions = rows[theirs], actions[theirs]
        self._is_dealt = was_dealt

    def _finish(self, row: int, action: int) -> None:
        """The batch has dealt the next game already, so the last move is made again here to show the end."""
        kernels, state, tables = kernels_of(self._game.core), self._states[row], self._batch._tables
        if kernels.move(state, tables, action) == REFUSED:
            finish(as_record(state, self._game.core.state), other(self._seats[row]), FORFEIT)
        kernels.look(state, tables, self._seats[row], self._observations[row], self._masks[row])

    def _observe(self) -> Array:
        if self.render_mode == "human":
            self.render()
        return self._observations.copy()

    def _info(self, rows: Array) -> Info:
        info = _marked({"action_mask": self._masks.copy(), "seat": self._seats.copy()}, rows)
        if (over := self._over()).any():
            winners, hows = self._records()["winner"], self._records()["how"]
            names = np.full(self.num_envs, None, object)
            names[over] = [(self._game.result(NOBODY, how) or {})["how"] for how in hows[over].tolist()]
            seats = np.where(over & (winners != NOBODY), winners.astype(object), np.array(None))
            result = _marked({"winner": seats, "how": names}, over)
            info |= _marked({"result": result}, over)
        return info

    def _records(self) -> Array:
        return self._states.view(self._game.core.state)[:, 0]

    def _over(self) -> Array:
        self._require_games()
        over: Array = self._records()["how"] != UNFINISHED
        return over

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
            message = illegal_action_message(self._game, given[row], self._seats[row], self._masks[row])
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
            return np.array([read_seed(each) for each in seed], np.uint64)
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


def _read_mode(mode: AutoresetMode | str) -> AutoresetMode:
    """The enum, its value (`SameStep`) or its name (`same_step`)."""
    if mode in (*AutoresetMode, *(each.value for each in AutoresetMode)):
        return AutoresetMode(mode)
    return _MODES[Names("autoreset_mode", _MODES).match(mode)]


def _marked(entries: Info, rows: Array) -> Info:
    """Gymnasium pairs each key of a vector's info with `_key`, which marks the rows that have it."""
    return entries | {f"_{key}": rows.copy() for key in entries}
