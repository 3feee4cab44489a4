"""The only way that a bot gets at a game's state: redealt, so that it holds nothing hidden."""

import numpy as np

from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.kernels.drivers import kernels_of


class Worlds:
    """The games that a bot is asked about, as they might be for all that the seat to move knows."""

    def __init__(self, game: Game, tables: Array, states: Array, rows: Array) -> None:
        self.game = game
        self._tables = tables
        self._states = states
        self._rows = rows

    def imagine(self, asked: Array, rng: np.random.Generator) -> Array:
        """A state for each index of `asked`, which counts the games that the bot was asked about."""
        states = self._states[self._rows[asked]]
        seeds = rng.integers(2**64, size=len(states), dtype=np.uint64)
        kernels_of(self.game.core).redeal(states, self._tables, self.movers(states), seeds)
        return states

    def movers(self, states: Array) -> Array:
        return states.view(self.game.core.state)["to_move"][:, 0].astype(np.int64)

    def waiting_seats_observations(self, states: Array) -> Array:
        observations = np.empty((len(states), self.game.layout.size), np.float32)
        kernels_of(self.game.core).look_at_rows(states, self._tables, 1 - self.movers(states), observations)
        return observations

    def with_new_luck(self, states: Array, rng: np.random.Generator) -> Array:
        """The same hidden cards, with all that is still to be drawn left to new chance."""
        records = states.view(self.game.core.state)
        for generator in (records["seed"], records["rng"]):
            generator[...] = rng.integers(2**64, size=generator.shape, dtype=np.uint64)
        return states
