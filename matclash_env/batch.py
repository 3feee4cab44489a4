"""Many games stepped in one call, on all cores."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from matclash_env.aec import forfeits, illegal_action_message
from matclash_env.core.game import Game
from matclash_env.core.state import Array, blank_states
from matclash_env.errors import IllegalAction, InputError
from matclash_env.files.layering import Settings
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.jit.threads import MAX_THREADS, available_cores, over_rows
from matclash_env.kernels.drivers import first_illegal_kernel, kernels_of
from matclash_env.kernels.packing import pack_tables
from matclash_env.registry import load_game

MAX_ROWS = 2**20
_NO_ACTIONS = np.empty(0, np.int64)


def make_batch(
    game: str,
    size: int,
    config: Settings = None,
    seed: int | None = 0,
    threads: int | None = None,
    on_illegal: str = "raise",
) -> "Batch":
    """`size` games that step together. The results do not depend on `threads` (default: all cores)."""
    return Batch(load_game(game, config), size, seed, threads, on_illegal)


@dataclass(frozen=True)
class BatchStep:
    """One row a game, in fresh arrays. Where a game ended, the first three are its successor's."""

    observation: Array
    action_mask: Array
    player: Array
    rewards: Array
    terminated: Array
    truncated: Array
    how: Array
    """An index of `Batch.endings`, or -1 where the game goes on."""


@dataclass(frozen=True)
class BatchState:
    """Games copied out of a batch. Opaque, and not for storing: its bytes change between releases."""

    _identity: tuple[str, bytes]
    _states: Array


class Batch:
    """Each row is one game. A finished game restarts within the same step."""

    def __init__(
        self,
        game: Game,
        size: int,
        seed: int | None = 0,
        threads: int | None = None,
        on_illegal: str = "raise",
    ) -> None:
        self.size = whole_argument("the batch's size", size, 1, MAX_ROWS)
        self.action_names = game.action_names
        self.observation_fields = dict(game.layout.slices)
        self.endings = game.all_endings
        self._game = game
        self._seed = None if seed is None else read_seed(seed)
        self._threads = (
            available_cores() if threads is None else whole_argument("threads", threads, 1, MAX_THREADS)
        )
        self._forfeits = forfeits(on_illegal)
        self._tables = pack_tables(game)
        self._states: Array | None = None
        # Kept apart from the masks that callers get, which they are free to change.
        self._masks = np.empty((self.size, len(game.action_names)), np.int8)

    @property
    def config(self) -> dict[str, Any]:
        """The full config, as a copy."""
        return self._game.full_config()

    def reset(self, seeds: ArrayLike | None = None) -> BatchStep:
        """Deal new games: row `i` is the game of `env.reset(seed=seeds[i])`.

        With no seeds, the first deals follow from the batch's seed, and later ones from each row's last.
        """
        following = seeds is None and self._states is not None
        if seeds is not None:
            row_seeds = self._read_seeds(seeds)
        elif self._states is None:
            row_seeds = np.random.SeedSequence(self._seed).generate_state(self.size, np.uint64)
        else:
            row_seeds = self._records()["seed"].copy()
        states = blank_states(self.size, self._game.core.state)
        kernels_of(self._game.core).start(states, self._tables, row_seeds, following)
        return self._advance(states, _NO_ACTIONS)

    def step(self, actions: ArrayLike) -> BatchStep:
        """Play one action in each row, for the seat to move there."""
        states, given = self._dealt(), np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise InputError(
                f"actions: expected integers of shape ({self.size},), "
                f"but found {given.dtype} of shape {given.shape}"
            )
        checked = np.require(given, np.int64, ["C", "A", "W"])
        if not self._forfeits and (row := first_illegal_kernel()(checked, self._masks)) >= 0:
            seat = self._records()["to_move"][row]
            message = illegal_action_message(self._game, given[row], seat, self._masks[row])
            raise IllegalAction(f"row {row}: {message}")
        return self._advance(states, checked)

    def get_state(self) -> BatchState:
        return BatchState(self._identity(), self._dealt().copy())

    def set_state(self, state: BatchState) -> BatchStep:
        """Go on from copied games, and return what their seats to move see."""
        if not isinstance(state, BatchState) or state._identity != self._identity():
            raise InputError("set_state takes what get_state returned for the same game and config")
        if len(state._states) != self.size:
            raise InputError(f"the state holds {len(state._states):,} games, but the batch has {self.size:,}")
        return self._hold(state._states.copy())

    def _hold(self, states: Array) -> BatchStep:
        """Take over any number of states: matches and searches drop their finished games this way."""
        self.size = len(states)
        self._masks = np.empty((self.size, len(self.action_names)), np.int8)
        return self._advance(states, _NO_ACTIONS)

    def _leads(self) -> Array:
        """Player 0's lead in each row, for shaped training rewards."""
        leads = np.empty(self.size, np.float32)
        kernels_of(self._game.core).leads(self._dealt(), self._tables, leads)
        return leads

    def _identity(self) -> tuple[str, bytes]:
        return self._game.versioned_name(), self._game.config.model_dump_json().encode()

    def _dealt(self) -> Array:
        if self._states is None:
            raise InputError("no games are in progress: call reset() first")
        return self._states

    def _records(self) -> Array:
        return self._dealt().view(self._game.core.state)[:, 0]

    def _read_seeds(self, seeds: Any) -> Array:
        if np.shape(seeds) != (self.size,):
            raise InputError(f"seeds: expected {self.size:,}, one a row, but found shape {np.shape(seeds)}")
        if isinstance(seeds, np.ndarray) and seeds.dtype.kind in "iu" and seeds.min() >= 0:
            return seeds.astype(np.uint64)
        return np.array([read_seed(seed) for seed in seeds], np.uint64)

    def _advance(self, states: Array, actions: Array) -> BatchStep:
        observation = np.empty((self.size, self._game.layout.size), np.float32)
        mask = np.empty_like(self._masks)
        player, how = np.empty(self.size, np.int8), np.empty(self.size, np.int8)
        rewards = np.empty((self.size, 2), np.float32)
        step = kernels_of(self._game.core).step
        self._states = states  # Only now, so that a reset whose compiling is interrupted changes nothing.
        arrays = states, self._tables, actions, self._masks, observation, mask, player, rewards, how
        over_rows(lambda first, last: step(*arrays, first, last), self.size, self._threads, slices_each=8)
        truncated = how == self.endings.index("truncated")
        return BatchStep(observation, mask, player, rewards, (how >= 0) & ~truncated, truncated, how)
