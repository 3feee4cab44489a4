"""PPO on many decks, for a user's module that reads the encoding by card. One batch holds all the decks."""

import contextlib
import functools
from typing import Any

import numpy as np
from gymnasium import spaces

from matclash_agents.bots.by_card import Reading, set_reading
from matclash_agents.bots.module import ModuleNetwork
from matclash_env.by_card.batch import FlatBatch
from matclash_env.core.game import Game
from matclash_env.errors import warnings_as_notes
from matclash_env.memory import room_for
from matclash_training.decks import Decks, draw_deck
from matclash_training.ppo.learner import Learner
from matclash_training.ppo.loop import training_rng
from matclash_training.ppo.recurrent import Recurrent
from matclash_training.ppo.self_play import SelfPlayEnv
from matclash_training.recipe import Recipe

_DECKS_IN_PLAY = 16
_GAMES_A_ROW, _STEPS_A_DECK = 3, 8000
"""A deck gives way to another after both: games must be seen to their end, and a new deck takes time."""


class _ManyDecksEnv(SelfPlayEnv):
    """Its observations are flat rows, whose width changes with the decks in play."""

    def __init__(self, batch: FlatBatch, game: Game, size: int, seed: int, threads: int) -> None:
        super().__init__(game, size, seed, threads)
        self.batch: Any = batch
        self.scale = np.ones(1, np.float32)
        self.observation_space = spaces.Box(-np.inf, np.inf, (batch.width,), np.float32)
        self.action_space = spaces.Discrete(batch.actions)
        self.out, self.leads = batch.reset(), batch.lead()


class ByCardLearner(Learner):
    def __init__(
        self, game: Game, decks: Decks, recipe: Recipe, seed: int, steps: int, start: ModuleNetwork | type
    ) -> None:
        self._kind, self._decks = type(game), decks
        self._deck_rng = training_rng(seed, steps).spawn(1)[0]
        if isinstance(start, type):
            start = ModuleNetwork.fresh(start, game, int(self._deck_rng.integers(2**63)))
        assert start.columns is not None, "a run on many decks takes no other module"
        in_play = [self._next_deck() for _ in range(min(_DECKS_IN_PLAY, recipe.games))]
        deals = int(self._deck_rng.integers(2**63))
        self._batch = FlatBatch(in_play, recipe.games, start.columns, deals, 1, "raise", fixed_shape=False)
        self._copies: list[Any] = []
        # Uneven at first, so that the decks do not all change at once.
        self._wear = np.tile(-self._deck_rng.random(len(in_play)), (2, 1))
        env_type: Any = functools.partial(_ManyDecksEnv, self._batch)
        with self._room_for_rollout(recipe):
            super().__init__(game, recipe, seed, steps, start, env_type)
        self._show_decks()

    def _next_deck(self) -> Game:
        with warnings_as_notes():  # A folder's were given when it was read, and nobody typed a random deck.
            return draw_deck(self._kind, self._decks, self._deck_rng)

    def _room_for_rollout(self, recipe: Recipe) -> contextlib.AbstractContextManager[None]:
        size = recipe.games * recipe.rollout * (4 * self._batch.width + self._batch.actions)
        return room_for("with these games and rollout, the recipe", size)

    def _frozen_copy(self) -> Any:
        self._copies.append(super()._frozen_copy())
        return self._copies[-1]

    def _show_decks(self) -> None:
        """The modules and the rollout get no more padding than the decks in play need."""
        batch, buffer = self._batch, self.rollout_buffer
        for module in (self.module, *self._copies):
            set_reading(module, Reading(batch.columns, batch.decks, batch.actions))
        if (buffer.observations.shape[2], buffer.action_masks.shape[2]) != (batch.width, batch.actions):
            with self._room_for_rollout(self.recipe):
                buffer.observations = np.zeros((*buffer.rewards.shape, batch.width), np.float32)
                buffer.action_masks = np.zeros((*buffer.rewards.shape, batch.actions), bool)

    def schedule(self, progress: float) -> None:
        for index in np.flatnonzero((self._wear >= 1).all(axis=0)):
            self.games.out = self._batch.set_deck(int(index), self._next_deck())
            self._wear[:, index] = 0
            if isinstance(self.arithmetic, Recurrent):
                self.arithmetic.forget(self._batch.rows[index])
        self._show_decks()
        super().schedule(progress)

    def collect_rollouts(self, *args: Any, **kwargs: Any) -> bool:
        super().collect_rollouts(*args, **kwargs)
        for index, rows in enumerate(self._batch.rows):
            over = self.rollout_buffer.over[:, rows]
            self._wear[:, index] += over.sum() / over.shape[1] / _GAMES_A_ROW, over.size / _STEPS_A_DECK
        return True
