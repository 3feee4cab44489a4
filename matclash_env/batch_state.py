"""Games copied out of a batch or an env."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_env.core.game import Game
from matclash_env.core.state import Array, Record, as_record
from matclash_env.errors import InputError
from matclash_env.history import History
from matclash_env.kernels.recall import FRESH


@dataclass(frozen=True, eq=False)
class BatchState:
    """One game a row, indexed as NumPy does. Not for storing: its bytes change between releases."""

    game: Game
    _states: Array
    _history: History | None = None
    """Only an env keeps one."""
    _keys: Array | None = None
    """The information states, by row and seat, from a batch that has `recall`."""

    def __len__(self) -> int:
        return len(self._states)

    def __getitem__(self, rows: Any) -> "BatchState":
        keys = None if self._keys is None else self._keys[rows, :].reshape(-1, 2)
        return BatchState(self.game, self._states[rows, :].reshape(-1, self._states.shape[1]), None, keys)

    def __setitem__(self, rows: Any, other: "BatchState") -> None:
        self._states[rows, :] = bytes_of(other, self.game)
        object.__setattr__(self, "_history", None)
        if self._keys is not None or other._keys is not None:
            keys = keys_of(self)
            keys[rows, :] = keys_of(other)
            object.__setattr__(self, "_keys", keys)

    @property
    def player(self) -> Array:
        """The seat to move in each row."""
        return self.records()["to_move"].astype(np.int8)

    def records(self) -> Array:
        """Every row, hidden cards and all, as an array of the game's state type. It is no copy."""
        return self._states.view(self.game.core.state)[:, 0]

    def record(self, row: int = 0) -> Record:
        """One row, hidden cards and all, as the record that a `Game`'s methods take. It is no copy."""
        return as_record(self._states[row], self.game.core.state)


def bytes_of(state: BatchState, game: Game) -> Array:
    if not isinstance(state, BatchState) or (state.game is not game and state.game.identity != game.identity):
        raise InputError("expected a state that get_state returned for the same game and config")
    return state._states


def keys_of(state: BatchState) -> Array:
    return np.full((len(state), 2), FRESH, np.uint64) if state._keys is None else state._keys
