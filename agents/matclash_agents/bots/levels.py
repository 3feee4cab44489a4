"""Opponents for people: a beginner's instinct, which gives way level by level to a strong bot's judgement."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

import numpy as np

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.network import masked_weights
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch, BatchStep
from matclash_env.batch_state import BatchState
from matclash_env.core.state import Array

LEVELS = range(1, 6)
_LEAST_LOG_ODDS = -12
_REDEALS_TO_BE_SURE = 8
_ROWS_AT_ONCE = 512


class Beginner(NamedTuple):
    """How somebody learns one game. The likings are in log odds."""

    greed: float
    """The liking for a move that scores at once, and the dislike of one that costs at once."""
    habits: Mapping[str, float]
    """The liking for the moves whose names fit each pattern."""
    skills: tuple[float, ...]
    """For each level, the teacher's share in the judgement."""


# `benchmarks/levels.py fit` spaces the skills evenly.
_ANY_GAME = Beginner(1, {}, (0, 0.1, 0.2, 0.4, 1))
_WRESTLER = {"draw": -3, "wild_*": -1.5, "end_turn": 2, "pin": -3, "mat_beast": -3}
_FOLKSTYLE = _WRESTLER | dict.fromkeys(("feet_to_back", "comeback", "scramble", "clone"), -6)
_FREESTYLE = _WRESTLER | dict.fromkeys(("feet_to_back", "throw", "chest_wrap"), -3)
_SCUFFLER = {"ready": -4, "end_of_period": 4, "let_score": 3.3, "discard_*": -2}
_SCUFFLER |= dict.fromkeys(("blue", "yellow", "green"), -3.5)
_GRAPPLER = {"versus": 4, "hold": 2, "hit": 2, "wait": -2, "let_go": -3}
_SCRAPPER = {"forward": 1, "back": -1, "stop": 1, "recall": -2, "end_turn": -1, "draw": -1.5}
_SCRAPPER |= {"duel_*": 2, "attack_*": 2, "spend_1": 3}
_BEGINNERS = {
    "folkstyle": Beginner(2.2, _FOLKSTYLE, (0, 0.128, 0.217, 0.32, 1)),
    "freestyle": Beginner(3, _FREESTYLE, (0, 0.087, 0.184, 0.3, 1)),
    # A dual's scoreboard stands still within a bout, so a dislike of passing does the work of greed.
    "folkstyle_dual": Beginner(8, _FOLKSTYLE | {"pass": -1}, (0, 0.12, 0.22, 0.345, 1)),
    "freestyle_dual": Beginner(8, _FREESTYLE | {"pass": -1.5}, (0, 0.085, 0.168, 0.265, 1)),
    "scuffle": Beginner(1, _SCUFFLER, (0, 0.076, 0.15, 0.255, 1)),
    "grapple": Beginner(1, _GRAPPLER, (0, 0.09, 0.19, 0.33, 1)),
    "scraplords": Beginner(2, _SCRAPPER, (0, 0.112, 0.18, 0.275, 1)),
}


def beginner_of(game_name: str) -> Beginner:
    return _BEGINNERS.get(game_name, _ANY_GAME)


class LevelBot(Bot):
    """It looks one move ahead, on a redeal. Given observations alone, it does without that look."""

    def __init__(self, name: str, teacher: Bot, seed: int | None, beginner: Beginner, level: int) -> None:
        super().__init__(name, teacher.game, seed)
        self._teacher, self._greed, self._skill = teacher, beginner.greed, beginner.skills[level - 1]
        self._habits = np.array(
            [
                sum(liking for pattern, liking in beginner.habits.items() if fnmatchcase(action, pattern))
                for action in self.game.action_names
            ],
            np.float32,
        )
        self._scratch = Batch(self.game, 1, threads=1, dtype=self.game.core.entry_type)
        self._seeds = np.random.default_rng(seed).integers(2**64, size=_REDEALS_TO_BE_SURE, dtype=np.uint64)

    def weights(self, observations: Array, masks: Array) -> Array:
        return masked_weights(self._log_odds(observations, masks, self._habits), masks)

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        parts = np.split(rows, range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE))
        return np.vstack(
            [self._choose(batch.get_state(at), out.observation[at], out.action_mask[at]) for at in parts]
        )

    def weights_in(self, env: GameEnv, observations: Array, masks: Array, rng: np.random.Generator) -> Array:
        return self._choose(env.get_state(), observations, masks)

    def _choose(self, state: BatchState, observations: Array, masks: Array) -> Array:
        gains, results = _look_ahead(self._scratch, state, masks, self._seeds)
        instinct = self._habits + self._greed * np.sign(gains)
        # No level walks into a loss that it can see, or past a win.
        results[masks == 0] = -np.inf
        safest = results == results.max(axis=1, keepdims=True)
        return masked_weights(self._log_odds(observations, masks, instinct), safest)

    def _log_odds(self, observations: Array, masks: Array, instinct: Array) -> Array:
        odds = self._teacher.weights(observations, masks) if self._skill else np.ones(masks.shape, np.float32)
        odds /= odds.max(axis=1, keepdims=True).clip(min=1e-30)
        judgement = np.log(odds + np.exp(np.float32(_LEAST_LOG_ODDS)))
        mixed: Array = self._skill * judgement + (1 - self._skill) * instinct
        return mixed.astype(np.float32)


def _look_ahead(batch: Batch, state: BatchState, masks: Array, seeds: Array) -> tuple[Array, Array]:
    """Each move's gain for the mover's lead on one redeal, and its reward if all the redeals agree."""
    seats, (rows, moves) = state.player, np.nonzero(masks)
    gains, results = np.zeros(masks.shape, np.float32), np.zeros(masks.shape, np.float32)
    for attempt, seed in enumerate(seeds):
        positions, position_of = np.unique(rows, return_inverse=True)
        batch.set_state(state[positions])
        batch.redeal(seats[positions], np.full(len(positions), seed))
        batch.set_state(batch.get_state(position_of))
        leads = batch.lead()
        rewards = batch.step(moves, restart=False).rewards[np.arange(len(rows)), seats[rows]]
        if attempt == 0:
            gains[rows, moves] = (batch.lead() - leads) * (1 - 2 * seats[rows])
        else:
            rewards[rewards != results[rows, moves]] = 0
        results[rows, moves] = rewards
        rows, moves = rows[rewards != 0], moves[rewards != 0]
        if not len(rows):
            break
    return gains, results
