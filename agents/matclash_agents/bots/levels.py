"""Opponents for people: a beginner's instinct, which gives way level by level to a strong bot's judgement."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

import numpy as np

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.network import masked_weights
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch, BatchStep, heuristic_merits
from matclash_env.batch_state import BatchState
from matclash_env.core.state import Array

LEVELS = range(1, 6)
_LEAST_LOG_ODDS = -12
_GREED = 3
"""The liking for a move that scores at once, and the dislike of one that costs at once."""
_UNTHOUGHT_OF = -4
"""The liking for a move whose point only the teacher sees."""
_FAVOURITE = 0.5
"""The teacher's odds for such a move, as a share of those for its first choice."""
_REDEALS_TO_BE_SURE = 8
_ROWS_AT_ONCE = 512


class Beginner(NamedTuple):
    """How somebody learns one game. Nothing here names a card, so it holds on any deck."""

    skills: tuple[float, ...]
    """For each level, the teacher's share in the judgement."""
    habits: Mapping[str, float] = {}
    """The liking, in log odds, for the moves whose names fit each pattern. One that is liked needs no
    other reason.
    """
    useful: float = 0
    """A move to which the game's heuristic gives more merit than this has a point."""
    alike: float = 0
    """So has one that is this near to the best move's merit."""
    scoreboard: str = ""
    """A field with the mover's lead, where `Batch.lead` stands still for long."""


# `benchmarks/levels.py fit` spaces the skills evenly.
_ANY_GAME = Beginner((0, 0.1, 0.2, 0.4, 1))
_WRESTLER = {"draw": -4, "end_turn": 2}
_GRAPPLER = {"versus": 4, "hold": 2, "hit": 2, "wait": -2, "let_go": -8}
_SCRAPPER = {"forward": 1, "draw": -1.5}
_BEGINNERS = {
    "folkstyle": Beginner((0, 0.158, 0.27, 0.385, 1), _WRESTLER),
    "freestyle": Beginner((0, 0.2, 0.315, 0.45, 1), _WRESTLER),
    "folkstyle_dual": Beginner((0, 0.175, 0.292, 0.42, 1), _WRESTLER, scoreboard="lead"),
    "freestyle_dual": Beginner((0, 0.198, 0.32, 0.46, 1), _WRESTLER, scoreboard="lead"),
    # Its heuristic rates kinds of move in hundreds, with discards the lowest.
    "scuffle": Beginner((0, 0.083, 0.198, 0.312, 1), useful=150, alike=50),
    "grapple": Beginner((0, 0.152, 0.272, 0.41, 1), _GRAPPLER, alike=1),
    # Its merits are worths of whole plans, so a step that is undone at once has one too.
    "scraplords": Beginner((0, 0.107, 0.234, 0.361, 1), _SCRAPPER, useful=np.inf, alike=0.01),
}


def beginner_of(game_name: str) -> Beginner:
    return _BEGINNERS.get(game_name, _ANY_GAME)


class LevelBot(Bot):
    """It looks one move ahead, on a redeal. Given observations alone, it does without that look."""

    def __init__(self, name: str, teacher: Bot, seed: int | None, beginner: Beginner, level: int) -> None:
        super().__init__(name, teacher.game, seed)
        self._teacher, self._beginner, self._skill = teacher, beginner, beginner.skills[level - 1]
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
        return self._weights(observations, masks, masks != 0, np.zeros(masks.shape, np.float32))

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
        gains, results = _look_ahead(self._scratch, state, masks, self._seeds, self._beginner.scoreboard)
        # No level walks into a loss that it can see, or past a win.
        results[masks == 0] = -np.inf
        safest = results == results.max(axis=1, keepdims=True)
        return self._weights(observations, masks, safest, gains)

    def _weights(self, observations: Array, masks: Array, safe: Array, gains: Array) -> Array:
        obvious = self._obvious(observations, masks, safe, gains)
        instinct = np.where(obvious, self._habits + _GREED * np.sign(gains), _UNTHOUGHT_OF)
        if not self._skill:
            return masked_weights(instinct.astype(np.float32), obvious)
        odds = self._teacher.weights(observations, masks)
        odds /= odds.max(axis=1, keepdims=True).clip(min=1e-30)
        judgement = np.log(odds + np.exp(np.float32(_LEAST_LOG_ODDS)))
        mixed = self._skill * judgement + (1 - self._skill) * instinct
        return masked_weights(mixed.astype(np.float32), obvious | (safe & (odds >= _FAVOURITE)))

    def _obvious(self, observations: Array, masks: Array, safe: Array, gains: Array) -> Array:
        """The moves that score, those of habit, and those in which the heuristic sees any point."""
        merits = heuristic_merits(self.game, observations, masks)
        useful = safe & ((gains > 0) | (merits > self._beginner.useful) | (self._habits > 0))
        # A move that the beginner tends to forget, such as a draw, does not crowd out the others.
        remembered = safe & (self._habits >= 0)
        best = np.where(remembered, merits, -np.inf).max(axis=1, keepdims=True)
        can_score = (remembered & (gains > 0)).any(axis=1, keepdims=True)
        as_good = safe & ~can_score & (merits >= best - self._beginner.alike)
        # What costs at once needs a use, such as a stall's, unless there is nothing else.
        obvious = useful | (as_good & (gains >= 0))
        chosen: Array = np.where(obvious.any(axis=1, keepdims=True), obvious, as_good)
        return chosen


def _shown_lead(batch: Batch, out: BatchStep, field: str) -> Array:
    """Player 0's."""
    lead: Array = out.observation[:, batch.game.layout.slices[field].start] * (1 - 2 * out.player)
    return lead


def _look_ahead(
    batch: Batch, state: BatchState, masks: Array, seeds: Array, scoreboard: str
) -> tuple[Array, Array]:
    """Each move's gain for the mover's lead on one redeal, and its reward if all the redeals agree."""
    seats, (rows, moves) = state.player, np.nonzero(masks)
    gains, results = np.zeros(masks.shape, np.float32), np.zeros(masks.shape, np.float32)
    for attempt, seed in enumerate(seeds):
        positions, position_of = np.unique(rows, return_inverse=True)
        batch.set_state(state[positions])
        batch.redeal(seats[positions], np.full(len(positions), seed))
        out = batch.set_state(batch.get_state(position_of))
        leads, shown = batch.lead(), _shown_lead(batch, out, scoreboard) if scoreboard else 0
        out = batch.step(moves, restart=False)
        rewards = out.rewards[np.arange(len(rows)), seats[rows]]
        if attempt == 0:
            change = batch.lead() - leads
            if scoreboard:
                change = np.where(change == 0, _shown_lead(batch, out, scoreboard) - shown, change)
            gains[rows, moves] = change * (1 - 2 * seats[rows])
        else:
            rewards[rewards != results[rows, moves]] = 0
        results[rows, moves] = rewards
        rows, moves = rows[rewards != 0], moves[rewards != 0]
        if not len(rows):
            break
    return gains, results
