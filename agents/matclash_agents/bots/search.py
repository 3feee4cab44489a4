"""The PPO bot thinking ahead: imagine the hidden cards, play each move out, lean toward the better."""

import zlib

import numpy as np

from matclash_agents.bots.belief import Belief
from matclash_agents.bots.bot import pick
from matclash_agents.bots.determinization import Worlds
from matclash_agents.bots.network import Network, NetworkBot
from matclash_env.batch import Batch
from matclash_env.core.game import Game
from matclash_env.core.state import Array

DEFAULT_ROLLOUTS = 512
MAX_ROLLOUTS = 200_000

# A rollout's worth is a mix of the value head at each of the seat's next choices, and of the result.
# Each choice takes this share of the weight that is left, and the last one takes it all.
_VALUE_SHARE = 0.3
_CHOICES_AHEAD = 5
_MAX_STEPS_AHEAD = 200
_REDEALS_A_WORLD = 4
_FIRST_ROUND_SHARE = 1 / 6

# In units of return: what a factor of e in the policy's own odds is worth, how far the policy's
# judgement is usually off, and how sharply the result follows the best score.
_PRIOR_WORTH = 0.01
_LOG_PRIOR_FLOOR = -10
_TYPICAL_MISJUDGEMENT = 0.05
_TEMPERATURE = 0.004


class SearchBot(NetworkBot):
    """Given observations alone, with no game to redeal, it answers as `ppo` does."""

    def __init__(
        self, name: str, game: Game, seed: int | None, network: Network, belief: Belief | None, rollouts: int
    ) -> None:
        super().__init__(name, game, seed, network)
        self._belief = belief
        self._rollouts = rollouts
        self._seed = int(np.random.default_rng(seed).integers(2**63))

    def _weights_at_the_table(self, observations: Array, masks: Array, worlds: Worlds) -> Array:
        weights = self._weights(observations, masks)
        batch = Batch(worlds.game, 1)
        for row in np.flatnonzero(np.count_nonzero(masks, axis=1) > 1).tolist():
            moves = np.flatnonzero(masks[row])
            # Seeded by what the seat sees, so that its policy is a function of that alone.
            rng = np.random.default_rng([self._seed, zlib.crc32(observations[row].tobytes())])
            search = _Search(self._network, self._belief, batch, worlds, row, observations[row], rng)
            weights[row, moves] = search.policy(moves, weights[row, moves], self._rollouts)
        return weights


class _Search:
    """One decision."""

    def __init__(
        self,
        network: Network,
        belief: Belief | None,
        batch: Batch,
        worlds: Worlds,
        row: int,
        observation: Array,
        rng: np.random.Generator,
    ) -> None:
        self._network, self._belief, self._batch = network, belief, batch
        self._worlds, self._row, self._observation, self._rng = worlds, row, observation, rng

    def policy(self, moves: Array, prior: Array, rollouts: int) -> Array:
        """A first round tries every move. The rest of the budget goes to those still in the running."""
        prior_scores = _PRIOR_WORTH * np.maximum(np.log(prior / prior.max()), _LOG_PRIOR_FLOOR)
        returns = self._try(moves, max(2, int(rollouts * _FIRST_ROUND_SHARE) // len(moves)))
        scores, doubt = _judge(returns, prior_scores)
        running = scores + 1.5 * doubt + 2 * _TEMPERATURE >= scores.max()
        worlds_left = (rollouts - returns.size) // running.sum()
        if running.sum() > 1 and worlds_left > 0:
            returns = np.hstack([returns[running], self._try(moves[running], worlds_left)])
            scores[running] = _judge(returns, prior_scores[running])[0]
            scores[~running] = -np.inf
        weights: Array = np.exp((scores - scores.max()) / _TEMPERATURE)
        return weights

    def _imagine(self, count: int) -> Array:
        if self._belief is None:
            return self._worlds.imagine(np.full(count, self._row), self._rng)
        states = self._worlds.imagine(np.full(count * _REDEALS_A_WORLD, self._row), self._rng)
        total = self._belief.weights(
            self._observation, self._worlds.waiting_seats_observations(states)
        ).cumsum()
        evenly_spaced = (np.arange(count) + self._rng.random()) / count * total[-1]
        chosen = np.searchsorted(total, evenly_spaced).clip(max=len(states) - 1)
        return self._worlds.with_new_luck(states[chosen], self._rng)

    def _try(self, moves: Array, count: int) -> Array:
        """Returns of shape (moves, worlds). Every move meets the same worlds and the same dice."""
        states = self._imagine(count)
        seat = self._worlds.movers(states[:1])[0]
        size = len(moves) * count
        returns, weight_left, choices = np.zeros(size), np.ones(size), np.zeros(size, np.int64)
        dice = self._rng.random((count, 2, _MAX_STEPS_AHEAD))
        thrown = np.zeros((size, 2), np.int64)
        rollout_of, actions = np.arange(size), np.repeat(moves, count)
        self._batch._hold(np.tile(states, (len(moves), 1)))
        for _ in range(_MAX_STEPS_AHEAD):
            out = self._batch.step(actions)
            live = out.how < 0
            returns[rollout_of] += weight_left[rollout_of] * out.rewards[:, seat]
            rows = np.flatnonzero(live & (np.count_nonzero(out.action_mask, axis=1) > 1))
            rollouts, movers = rollout_of[rows], out.player[rows]
            features = self._network.features(out.observation[rows])

            # Only the searcher's own values count: the opponent's know nothing of the searcher's cards.
            mine = movers == seat
            choices[rollouts] += mine
            last = mine & (choices[rollouts] >= _CHOICES_AHEAD)
            share = weight_left[rollouts] * np.where(last, 1, _VALUE_SHARE * mine)
            returns[rollouts] += share * self._network.values(features).clip(-1, 1)
            weight_left[rollouts] -= share
            live[rows[last]] = False
            if not live.any():
                break

            actions = out.action_mask.argmax(axis=1)
            policy = self._network.weights(features, out.action_mask[rows])
            actions[rows] = pick(policy, dice[rollouts % count, movers, thrown[rollouts, movers]])
            thrown[rollouts, movers] += 1
            if not live.all():
                self._batch._hold(self._batch._dealt()[live])
                rollout_of, actions = rollout_of[live], actions[live]
        return returns.reshape(len(moves), count)


def _judge(returns: Array, prior_scores: Array) -> tuple[Array, Array]:
    """Each move's score against the policy's favourite, and how unsure it is.

    A noisy difference is shrunk toward zero, where the policy's own preference decides.
    """
    gains = returns - returns[prior_scores.argmax()]
    # As if one more world had shown a clear difference: a few equal returns prove little.
    noise = (gains.var(axis=1) + 0.1 / gains.shape[1]) / gains.shape[1]
    trust = _TYPICAL_MISJUDGEMENT**2 / (_TYPICAL_MISJUDGEMENT**2 + noise)
    return prior_scores + trust * gains.mean(axis=1), np.sqrt(trust * noise)
