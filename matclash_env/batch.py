"""Many games stepped in one call, on all cores."""

import functools
import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from matclash_env.aec import forfeits, illegal_action_message
from matclash_env.batch_state import BatchState, bytes_of, keys_of
from matclash_env.core.chance import next_seed, reseed
from matclash_env.core.game import Game
from matclash_env.core.state import UNFINISHED, Array, blank_states
from matclash_env.errors import BrokenRule, IllegalAction, InputError, quoted
from matclash_env.files.layering import Settings
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.jit.threads import MAX_THREADS, available_cores, share_rows
from matclash_env.kernels.drivers import PLAYING, UNDEALT, first_illegal_kernel, kernels_of
from matclash_env.kernels.faults import broken_rule, in_game
from matclash_env.kernels.packing import note_busy_lines, pack_tables
from matclash_env.kernels.recall import FRESH, NO_MOVE, remember_kernel
from matclash_env.memory import room_for
from matclash_env.registry import load_game

MAX_ROWS = 2**20
_WORTH_FETCHING = 256  # Fewer states stay in the cache.
_NONE = np.empty(0, np.int64)
_BOTH_SEATS = np.arange(2)
_NO_FLOATS, _NO_WHOLES = np.empty((MAX_ROWS, 0), np.float32), np.empty((MAX_ROWS, 0), np.int16)
_FLOAT32, _INT16, _INT8, _BOOL = map(np.dtype, (np.float32, np.int16, np.int8, np.bool_))
_tables_of = functools.lru_cache(16)(pack_tables)


def make_batch(
    game: str,
    size: int,
    config: Settings = None,
    seed: int | None = 0,
    threads: int | None = None,
    on_illegal: str = "raise",
    dtype: DTypeLike = "float32",
    recall: bool = False,
) -> "Batch":
    """`size` games that step together. The results do not depend on `threads` (default: all cores)."""
    return Batch(load_game(game, config), size, seed, threads, on_illegal, dtype, recall)


@dataclass(frozen=True)
class BatchStep:
    """One row a game. Where a game ended and restarted, the first three are its successor's."""

    observation: Array
    action_mask: Array
    player: Array
    rewards: Array
    terminated: Array
    truncated: Array
    how: Array
    """An index of `Batch.endings`, or -1 where the game goes on."""


class Batch:
    """Each row is one game."""

    def __init__(
        self,
        game: Game,
        size: int,
        seed: int | None = 0,
        threads: int | None = None,
        on_illegal: str = "raise",
        dtype: DTypeLike = "float32",
        recall: bool = False,
    ) -> None:
        self.game = game
        self.action_names = game.action_names
        self.observation_fields = dict(game.layout.slices)
        self.endings = game.all_endings
        self.dtype = _read_dtype(dtype)
        self.observation_scale: Array = (
            game.layout.scale / game.layout.whole_steps(game.core.entry_type)
            if self.dtype == _INT16
            else np.ones(game.layout.size, np.float32)
        )
        self._seed = None if seed is None else read_seed(seed)
        self._threads = (
            available_cores() if threads is None else whole_argument("threads", threads, 1, MAX_THREADS)
        )
        self._forfeits = forfeits(on_illegal)
        self._recalls = bool(recall)
        self._tables = pack_tables(game)
        self._kernels = kernels_of(game.core)
        self._room, self._calls = _NONE, 0
        self.resize(size)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_kernels", "_room")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = dict(state, _room=state["_states"])
        self._kernels = kernels_of(self.game.core)

    @property
    def config(self) -> dict[str, Any]:
        """The full config, as a copy."""
        return self.game.full_config()

    def reset(self, seeds: ArrayLike | None = None) -> BatchStep:
        """Deal new games: row `i` is the game of `env.reset(seed=seeds[i])`.

        With no seeds, the first deals follow from the batch's seed, and later ones from each row's last.
        """
        if seeds is not None:
            row_seeds = self._read_seeds(seeds)
        elif self._is_dealt:
            row_seeds = next_seed(self._records()["seed"])
        else:
            row_seeds = np.random.SeedSequence(self._seed).generate_state(self.size, np.uint64)
        step = self._kernels.step  # First, so that a reset whose compiling is interrupted changes nothing.
        self._states.fill(0)
        records = self._records()
        records["seed"], records["how"] = row_seeds, UNDEALT
        out = self._advance(step, restart=True)
        self._remember(afresh=True)
        return out

    def step(self, actions: ArrayLike, out: BatchStep | None = None, restart: bool = True) -> BatchStep:
        """Play one action in each row, for the seat to move there, and write into `out` or fresh arrays.

        A game that ends gives way to the next in the same step or, without `restart`, stays as it ended.
        """
        states, given = self._dealt(), np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise InputError(
                f"actions: expected integers of shape ({self.size},), "
                f"but found {given.dtype} of shape {given.shape}"
            )
        np.copyto(self._actions, given, casting="unsafe")
        width = len(self.action_names)
        if not self._forfeits:
            row = first_illegal_kernel()(self._actions, self._legal, width, states)
            if row >= 0:
                mask = np.unpackbits(self._legal, bitorder="little")[row * width :][:width]
                message = illegal_action_message(self.game, given[row], self._records()["to_move"][row], mask)
                raise IllegalAction(f"row {row}: {message}")
        if out is not None:
            self._check(out)
        if not self._recalls:
            return self._advance(self._kernels.step, self._actions, out, bool(restart))
        movers, was_over = self._records()["to_move"].copy(), self._records()["how"] != UNFINISHED
        out = self._advance(self._kernels.step, self._actions, out, bool(restart))
        restarted = (was_over | (out.how >= 0)) & bool(restart)
        self._remember(restarted[:, np.newaxis], np.where(was_over, NO_MOVE, self._actions.clip(0)), movers)
        return out

    def get_state(self, rows: Any = None) -> BatchState:
        """A copy of the games, or of those that `rows` picks."""
        picked = np.arange(self.size)[slice(None) if rows is None else rows]
        keys = self._keys.take(picked.ravel(), axis=0) if self._recalls else None
        return BatchState(self.game, self._dealt().take(picked.ravel(), axis=0), None, keys)

    def set_state(self, state: BatchState) -> BatchStep:
        """Go on from copied games, however many, and return what their seats to move see."""
        states, step = bytes_of(state, self.game), self._kernels.step
        if len(states) != self.size:
            self._resize(whole_argument("the state's size", len(states), 0, MAX_ROWS))
        self._states[:] = states
        out = self._advance(step)
        if self._recalls:
            self._keys[:] = keys_of(state)
            self._remember(afresh=False)
        return out

    def resize(self, size: int) -> None:
        """Drop the games, and have room for `size` at the next `reset`."""
        self._resize(whole_argument("the batch's size", size, 1, MAX_ROWS))

    def observe(self, seat: ArrayLike) -> Array:
        """The observations of one seat, or of one for each row, whether it is to move or not."""
        self._dealt()
        return self._advance(self._kernels.step, seats=self._read_seats(seat)).observation

    def information_state(self, seat: ArrayLike) -> Array:
        """As `env.information_state`, for one seat or for one in each row."""
        if not self._recalls:
            raise InputError("a batch keeps information states only if it is made with recall=True")
        self._dealt()
        keys: Array = self._keys[np.arange(self.size), self._read_seats(seat)]
        return keys

    def redeal(self, seat: ArrayLike, seeds: ArrayLike) -> BatchStep:
        """In each row, draw afresh all that the seat cannot see: as `env.redeal` with that row's seed."""
        states, step = self._dealt(), self._kernels.step
        seats = self._read_seats(seat)
        self._kernels.redeal(states, self._tables, seats, self._read_seeds(seeds))
        self._remember(afresh=seats[:, np.newaxis] != _BOTH_SEATS)
        return self._advance(step)

    def reseed(self, seeds: ArrayLike) -> BatchStep:
        """Keep each row's position and hands, and leave all that is still to be drawn to new chance."""
        self._dealt()
        reseed(self._records(), self._read_seeds(seeds))
        return self._advance(self._kernels.step)

    def lead(self) -> Array:
        """How far player 0 is ahead on the scoreboard in each row, where about 1 is decisive."""
        leads = np.empty(self.size, np.float32)
        self._kernels.leads(self._dealt(), self._tables, leads)
        return leads

    def _resize(self, size: int) -> None:
        entries, actions = self.game.layout.size, len(self.action_names)
        # Searches and vector envs change size at every step, so the room is kept.
        if size > len(self._room):
            # A caller holds one step's arrays while the next are written.
            row_bytes = self.game.core.state.itemsize + 2 * (entries * self.dtype.itemsize + actions)
            if self._recalls:
                row_bytes += 2 * entries * _FLOAT32.itemsize
            with room_for(f"a batch of {size:,} games of {self.game.name}", size * row_bytes):
                self._room = blank_states(size, self.game.core.state)
        self._states = self._room[:size]
        self.size, self._is_dealt = size, False
        self._actions = np.empty(size, np.int64)
        self._keys = np.zeros((size if self._recalls else 0, 2), np.uint64)
        # The masks as bits, kept apart from those that callers get, which they are free to change.
        self._legal = np.zeros(size * actions // 8 + 8, np.uint8)
        self._arrays = {
            "observation": ((size, entries), self.dtype),
            "action_mask": ((size, actions), _INT8),
            "player": ((size,), _INT8),
            "rewards": ((size, 2), _FLOAT32),
            "terminated": ((size,), _BOOL),
            "truncated": ((size,), _BOOL),
            "how": ((size,), _INT8),
        }

    def _remember(self, afresh: ArrayLike, actions: Array | None = None, movers: Array | None = None) -> None:
        """Bring the information states up to date. `afresh` says, by row and seat, which start again."""
        if not self._recalls:
            return
        seen = np.empty((2, self.size, self.game.layout.size), np.float32)
        unused = [np.empty(shape, dtype) for shape, dtype in list(self._arrays.values())[1:]]
        for seat in range(2):
            self._advance(
                self._kernels.step, out=BatchStep(seen[seat], *unused), seats=np.full(self.size, seat)
            )
        np.copyto(self._keys, np.uint64(FRESH), where=np.asarray(afresh))
        if actions is None or movers is None:
            actions, movers = np.full(self.size, NO_MOVE), np.zeros(self.size, np.int8)
        remember_kernel()(self._keys, seen, self._states, actions, movers, self.game.actions_are_public)

    def _dealt(self) -> Array:
        if not self._is_dealt:
            raise InputError("no games are in progress: call reset() first")
        return self._states

    def _records(self) -> Array:
        return self._states.view(self.game.core.state)[:, 0]

    def _read_seeds(self, seeds: Any) -> Array:
        if np.shape(seeds) != (self.size,):
            raise InputError(f"seeds: expected {self.size:,}, one a row, but found shape {np.shape(seeds)}")
        if isinstance(seeds, np.ndarray) and seeds.dtype.kind in "iu" and seeds.min(initial=0) >= 0:
            return seeds.astype(np.uint64)
        return np.array([read_seed(seed) for seed in seeds], np.uint64)

    def _read_seats(self, seat: ArrayLike) -> Array:
        seats = np.asarray(seat)
        if seats.shape not in ((), (self.size,)) or seats.dtype.kind not in "iu" or (seats >> 1).any():
            raise InputError(f"seat: expected 0 or 1, or one of those for each of the {self.size:,} rows")
        return np.full(self.size, seats, np.int64)

    def _check(self, out: BatchStep) -> None:
        """Compiled code checks no index."""
        if not isinstance(out, BatchStep):
            raise InputError(f"out: expected what reset or step returned, but found {quoted(out)}")
        for name, (shape, dtype) in self._arrays.items():
            array = getattr(out, name)
            if not (
                isinstance(array, np.ndarray)
                and array.shape == shape
                and array.dtype == dtype
                and array.flags.carray
            ):
                raise InputError(
                    f"out.{name}: expected a writable, contiguous {dtype} array of shape {shape}"
                )

    def _advance(
        self,
        step: Any,
        actions: Array = _NONE,
        out: BatchStep | None = None,
        restart: bool = False,
        seats: Array = _NONE,
    ) -> BatchStep:
        if out is None:
            try:
                out = BatchStep(*(np.empty(shape, dtype) for shape, dtype in self._arrays.values()))
            except MemoryError:
                raise InputError(f"there is no memory for the observations of {self.size:,} games") from None
        is_whole = out.observation.dtype == _INT16
        seen = (_NO_FLOATS, out.observation) if is_whole else (out.observation, _NO_WHOLES)
        results = out.action_mask, out.player, out.rewards, out.terminated, out.truncated, out.how
        self._is_dealt = True
        arguments = self._states, self._tables, actions, seats, restart, self._legal, *seen, *results
        if self.game.core.is_checked:
            out.player.fill(0)
        try:
            row = share_rows(step, arguments, self.size, self._threads)
        except BrokenRule as error:
            self._is_dealt = False
            raise self._in_its_game(error, out) from None
        if row >= 0:
            self._is_dealt = False
            raise broken_rule(self.game, self._states[row])
        if self.size >= _WORTH_FETCHING:
            self._calls += 1
            if self._calls.bit_count() == 1:  # Ever more seldom, as the games settle.
                note_busy_lines(self.game.core, self._tables, self._states)
        return out

    def _in_its_game(self, error: BrokenRule, out: BatchStep) -> BrokenRule:
        """A row that failed in its move is marked. One that failed as it was observed will do so again."""
        for row in np.flatnonzero(out.player == PLAYING):
            return in_game(error, self.game, self._states[row])
        observation, mask = np.empty(self.game.layout.size, np.float32), out.action_mask[0]
        for state, seat in itertools.product(self._states, range(2)):
            try:
                self._kernels.look(state, self._tables, seat, observation, mask)
            except BrokenRule as again:
                return in_game(again, self.game, state)
        return error


def heuristic_merits(game: Game, observations: Array, masks: Array) -> Array:
    """How the game's heuristic rates each action in each row. An illegal one gets minus infinity."""
    layout, width = game.layout, len(game.action_names)
    observations = np.require(observations, np.float32, ["C", "A", "W"])
    masks = np.require(masks, np.int8, ["C", "A", "W"])
    # Compiled code checks no index, and a heuristic may index by what it observes.
    if observations.shape != (len(masks), layout.size) or masks.shape != (len(masks), width):
        raise InputError(f"expected observations of shape (n, {layout.size}) and masks of shape (n, {width})")
    if not ((observations >= layout.low) & (observations <= layout.high)).all():
        raise InputError(f"observation: a value is outside the observation space of {game.name}")
    merits = np.empty(masks.shape)
    kernels_of(game.core).advise(observations, masks, _tables_of(game), merits)
    merits[masks == 0] = -np.inf
    return merits


def _read_dtype(dtype: Any) -> np.dtype[Any]:
    for allowed in (_FLOAT32, _INT16):
        if any(dtype is form for form in (allowed, allowed.type)) or str(dtype) == allowed.name:
            return allowed
    raise InputError(f"dtype: expected float32 or int16, but found {quoted(dtype)}")
