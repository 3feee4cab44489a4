"""A bot thinking ahead: redeal the hidden cards, play each move out, lean toward the better."""

import zlib

import numpy as np

from matclash_agents.bots.belief import Belief
from matclash_agents.bots.bot import Bot, pick
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch, BatchStep
from matclash_env.batch_state import BatchState
from matclash_env.core.state import Array
from matclash_env.errors import InputError

DEFAULT_ROLLOUTS = 512
MAX_ROLLOUTS = 200_000

# A rollout's worth is a mix of the value head at each of the seat's next choices, and of the result.
# Each choice takes this share of the weight that is left, and the last one takes it all.
_VALUE_SHARE = 0.3
_CHOICES_AHEAD = 5
_MAX_STEPS_AHEAD = 200
_CANDIDATES_A_REDEAL = 4
_ROWS_WORTH_DROPPING = 64
_FIRST_ROUND_SHARE = 1 / 6

# In units of return: what a factor of e in the policy's own odds is worth, how far the policy's
# judgement is usually off, and how sharply the result follows the best score.
_PRIOR_WORTH = 0.01
_LOG_PRIOR_FLOOR = -10
_TYPICAL_MISJUDGEMENT = 0.05
_TEMPERATURE = 0.004


class SearchBot(Bot):
    """Given observations alone, with no game to redeal, it answers as its base bot does."""

    def __init__(
        self, name: str, base: Bot, seed: int | None, rollouts: int, belief: Belief | None = None
    ) -> None:
        super().__init__(name, base.game, seed)
        if base.stateful:
            raise InputError(
                f"bot {name}: {base.name} remembers each game, and a search cannot know what the opponent "
                "would remember of cards that it only imagines"
            )
        if isinstance(base, SearchBot) or base.values(base.game.layout.low[np.newaxis]) is None:
            raise InputError(
                f"bot {name}: a search needs a network with a value head, and {base.name} is none"
            )
        self.base = base
        self.travels = base.travels
        self.rollouts = rollouts
        self._belief = belief
        self._seed = int(np.random.default_rng(seed).integers(2**63))

    def weights(self, observations: Array, masks: Array) -> Array:
        return self.base.weights(observations, masks)

    def values(self, observations: Array) -> Array | None:
        return self.base.values(observations)

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        state = batch.get_state(rows)
        return self._search(Batch(batch.game, 1), state, out.observation[rows], out.action_mask[rows])

    def weights_in(self, env: GameEnv, observations: Array, masks: Array, rng: np.random.Generator) -> Array:
        return self._search(Batch(env.game, 1), env.get_state(), observations, masks)

    def _search(self, batch: Batch, state: BatchState, observations: Array, masks: Array) -> Array:
        weights = self.weights(observations, masks)
        for row in np.flatnonzero(np.count_nonzero(masks, axis=1) > 1).tolist():
            moves = np.flatnonzero(masks[row])
            # Seeded by what the seat sees, so that its policy is a function of that alone.
            rng = np.random.default_rng([self._seed, zlib.crc32(observations[row].tobytes())])
            search = _Search(self.base, self._belief, batch, state[[row]], rng)
            weights[row, moves] = search.policy(moves, weights[row, moves], self.rollouts)
        return weights


def rollout_returns(bot: Bot, state: BatchState, moves: Array, count: int, rng: np.random.Generator) -> Array:
    """For the seat to move in a state of one row: each move's return on `count` shared redeals."""
    return _Search(bot, None, Batch(bot.game, 1), state, rng).returns(moves, count)


class _Search:
    """One decision. It looks at the game only after a redeal, so it never learns a hidden card."""

    def __init__(
        self, bot: Bot, belief: Belief | None, batch: Batch, root: BatchState, rng: np.random.Generator
    ) -> None:
        self._bot, self._belief, self._batch, self._root, self._rng = bot, belief, batch, root, rng
        self._seat = int(root.player[0])

    def policy(self, moves: Array, prior: Array, rollouts: int) -> Array:
        """A first round tries every move. The rest of the budget goes to those still in the running."""
        with np.errstate(divide="ignore"):
            prior_scores = _PRIOR_WORTH * np.maximum(np.log(prior / prior.max()), _LOG_PRIOR_FLOOR)
        returns = self.returns(moves, max(2, int(rollouts * _FIRST_ROUND_SHARE) // len(moves)))
        scores, doubt = _judge(returns, prior_scores)
        running = scores + 1.5 * doubt + 2 * _TEMPERATURE >= scores.max()
        redeals_left = (rollouts - returns.size) // running.sum()
        if running.sum() > 1 and redeals_left > 0:
            returns = np.hstack([returns[running], self.returns(moves[running], redeals_left)])
            scores[running] = _judge(returns, prior_scores[running])[0]
            scores[~running] = -np.inf
        weights: Array = np.exp((scores - scores.max()) / _TEMPERATURE)
        return weights

    def _seeds(self, count: int) -> Array:
        return self._rng.integers(2**64, size=count, dtype=np.uint64)

    def _redeal(self, count: int) -> BatchState:
        batch, candidates = self._batch, count * (1 if self._belief is None else _CANDIDATES_A_REDEAL)
        batch.set_state(self._root[np.zeros(candidates, np.intp)])
        out = batch.redeal(self._seat, self._seeds(candidates))
        if self._belief is not None:
            total = self._belief.weights(out.observation[0], batch.observe(1 - self._seat)).cumsum()
            evenly_spaced = (np.arange(count) + self._rng.random()) / count * total[-1]
            batch.set_state(batch.get_state(np.searchsorted(total, evenly_spaced).clip(max=candidates - 1)))
            batch.reseed(self._seeds(count))  # A candidate may have been picked twice.
        return batch.get_state()

    def returns(self, moves: Array, count: int) -> Array:
        """Of shape (moves, redeals). Every move meets the same redeals and the same dice."""
        batch, seat, size = self._batch, self._seat, len(moves) * count
        rollout_of, actions = np.arange(size), np.repeat(moves, count)
        batch.set_state(self._redeal(count)[rollout_of % count])
        returns, weight_left, choices = np.zeros(size), np.ones(size), np.zeros(size, np.int64)
        dice = self._rng.random((count, 2, _MAX_STEPS_AHEAD))
        thrown = np.zeros((size, 2), np.int64)
        live = np.ones(size, bool)
        for _ in range(_MAX_STEPS_AHEAD):
            out = batch.step(actions, restart=False)
            live &= out.how < 0
            returns[rollout_of] += weight_left[rollout_of] * out.rewards[:, seat]
            actions = out.action_mask.argmax(axis=1)
            rows = np.flatnonzero(live & (np.count_nonzero(out.action_mask, axis=1) > 1))
            if len(rows):
                rollouts, movers = rollout_of[rows], out.player[rows]
                policy, values = self._bot.weights_and_values(out.observation[rows], out.action_mask[rows])
                actions[rows] = pick(policy, dice[rollouts % count, movers, thrown[rollouts, movers]])
                thrown[rollouts, movers] += 1

                # Only the searcher's own values count: the opponent's know nothing of the searcher's cards.
                mine = movers == seat
                choices[rollouts] += mine
                last = mine & (choices[rollouts] >= _CHOICES_AHEAD)
                share = weight_left[rollouts] * np.where(last, 1, _VALUE_SHARE * mine)
                returns[rollouts] += share * values.clip(-1, 1)
                weight_left[rollouts] -= share
                live[rows[last]] = False
            if (going_on := int(live.sum())) == 0:
                break
            # Until then, a rollout that is done plays on with no weight left.
            if len(live) - going_on > max(going_on, _ROWS_WORTH_DROPPING):
                batch.set_state(batch.get_state(live))
                rollout_of, actions, live = rollout_of[live], actions[live], live[live]
        return returns.reshape(len(moves), count)


def _judge(returns: Array, prior_scores: Array) -> tuple[Array, Array]:
    """Each move's score against the policy's favourite, and how unsure it is.

    A noisy difference is shrunk toward zero, where the policy's own preference decides.
    """
    gains = returns - returns[prior_scores.argmax()]
    # As if one more redeal had shown a clear difference: a few equal returns prove little.
    noise = (gains.var(axis=1) + 0.1 / gains.shape[1]) / gains.shape[1]
    trust = _TYPICAL_MISJUDGEMENT**2 / (_TYPICAL_MISJUDGEMENT**2 + noise)
    return prior_scores + trust * gains.mean(axis=1), np.sqrt(trust * noise)
