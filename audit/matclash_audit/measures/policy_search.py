"""The search for the best fixed order of actions, with one exception for being ahead or behind.

The order starts as the one that best foretells the bot's choices. It then plays the bot with some chance in
its choices, and each round moves up the actions that did better than expected.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from matclash_agents.bots.bot import Bot, Player, normalised
from matclash_agents.bots.network import masked_weights
from matclash_audit.play.log import Log
from matclash_audit.play.playing import match_returns, new_deals, play_match, self_play
from matclash_env.batch import Batch, BatchStep
from matclash_env.core.state import Array

BEHIND, LEVEL, AHEAD = range(3)
_WATCHING = 0.04
"""The share of the steps that goes to watching the bot."""
_ROUNDS, _ROUNDS_WITH_NO_EXCEPTION = 16, 6
_STRIDE, _DAMPING = 30, 50
_SHARPENING = 1.06
"""Each round follows the ranks more strictly, since the policy that is judged has no chance in it."""
_KEPT_ROUNDS = (5, 9, 11, 13, 15)
_LOOKING_AHEAD = 0.6
"""Generalised advantage estimation's lambda."""
_HOPELESS = 0.15


class _Choices(NamedTuple):
    masks: Array
    actions: Array
    standings: Array

    def surprises(self, ranks: Array) -> tuple[Array, Array]:
        """Each action's chance under these ranks, and whether it was taken, less that chance."""
        chances = normalised(masked_weights(ranks.astype(np.float32)[self.standings], self.masks))
        surprises = -chances
        surprises[np.arange(len(chances)), self.actions] += 1
        return chances, surprises

    def summed(self, rows: Array) -> Array:
        sums: Array = np.eye(3, dtype=np.float32)[self.standings].T @ rows
        return sums.astype(float)


def standings(leads: Array, seats: Array) -> Array:
    return np.asarray(np.sign(np.where(seats == 0, leads, -leads)) + 1, int)


def climb(bot: Bot, steps: int, usual_steps: float, rng: np.random.Generator) -> tuple[list[Array], int]:
    """Ranks by standing and action, at several points of the climb, and the games that it took."""
    game = bot.game
    watched = self_play(game, bot, math.ceil(_WATCHING * steps), rng)
    ranks = np.tile(_imitation(_choices(watched, watched.free, len(game.action_names))), (3, 1))
    deals, games = math.ceil((1 - _WATCHING) * steps / (2 * usual_steps * _ROUNDS)), len(watched)
    exception, pulls, weights = None, np.zeros_like(ranks), np.zeros_like(ranks)
    kept = [ranks]
    for number in range(_ROUNDS):
        climber = _Climber(ranks, bot)
        log, points = play_match(game, [climber, bot], new_deals(rng, deals), rng, usual_steps)
        own, games = log.free & (log.seat == log.game % 2), games + len(log)
        if not own.any() or (number == 2 and points.mean() < _HOPELESS):
            break
        choices = _choices(log, own, len(game.action_names))
        chances, surprises = choices.surprises(ranks)
        # On the scale of the bot's values.
        results = (match_returns(log).ravel() / game.max_payoff + 1) / 2
        gains = _advantages(log.game[own], climber.chances_to_win(), results)
        pull, weight = (
            choices.summed(surprises * gains[:, np.newaxis]),
            choices.summed(chances * (1 - chances)),
        )
        step = pull.sum(axis=0) / (weight.sum(axis=0) + _DAMPING)
        ranks = _SHARPENING * ranks + _STRIDE * step
        if exception is not None:
            ranks[exception] += _STRIDE * (
                pull[exception] / (weight[exception] + _DAMPING) - step[exception[1]]
            )
        pulls, weights = pulls + pull - step * weight, weights + weight
        if number in _KEPT_ROUNDS:
            kept.append(ranks)
        if number + 1 == _ROUNDS_WITH_NO_EXCEPTION:
            # The action that most wants another rank in one standing than in the others.
            wants = np.abs(pulls) / np.sqrt(weights + _DAMPING)
            wants[LEVEL] = 0
            exception = divmod(int(wants.argmax()), wants.shape[1]) if wants.any() else None
    return kept[1:] or kept, games


def _choices(log: Log, steps: Array, actions: int) -> _Choices:
    masks = np.unpackbits(log.legal[steps], axis=1, count=actions)
    return _Choices(masks, log.action[steps], standings(log.lead[steps], log.seat[steps]))


def _imitation(choices: _Choices) -> Array:
    def loss(ranks: Array) -> tuple[float, Array]:
        chances, surprises = choices.surprises(np.tile(ranks, (3, 1)))
        unlikelihood = -np.log(chances[np.arange(len(chances)), choices.actions]).sum(dtype=float)
        return unlikelihood + ranks @ ranks / 2, ranks - surprises.sum(axis=0, dtype=float)

    start = np.zeros(choices.masks.shape[1])
    return np.asarray(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 25}).x)


def _advantages(games: Array, chances: Array | None, points: Array) -> Array:
    """How much better than expected each choice turned out. `games` has one entry a choice, in order."""
    if chances is None:
        gains: Array = points[games] - points[games].mean()
        return gains
    goes_on = np.append(games[1:] == games[:-1], False)
    gains = changes = np.where(goes_on, np.roll(chances, -1), points[games]) - chances
    for _ in range(12):
        gains = changes + _LOOKING_AHEAD * goes_on * np.roll(gains, -1)
    return np.asarray(gains - gains.mean())


class _Climber(Player):
    """It follows the ranks loosely, and notes what the bot would think of each position."""

    def __init__(self, ranks: Array, bot: Bot) -> None:
        self._ranks, self._bot = ranks.astype(np.float32), bot
        self._games, self._values = list[Array](), list[Array]()

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        if (values := self._bot.values(out.observation[rows])) is not None:
            self._games.append(games)
            self._values.append(values)
        ranks = self._ranks[standings(batch.lead()[rows], out.player[rows])]
        return masked_weights(ranks, out.action_mask[rows])

    def chances_to_win(self) -> Array | None:
        """At each choice, game after game. None if the bot has no value head."""
        if not self._values:
            return None
        values: Array = np.concatenate(self._values)[np.argsort(np.concatenate(self._games), kind="stable")]
        return np.asarray((values + 1) / 2)
