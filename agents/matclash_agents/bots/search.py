"""A bot thinking ahead: play each move out on believed cards, and take one step from its policy.

The step is that of mirror descent: each move's odds grow by `exp(step size * gain)`. A search that took the
best move would stop bluffing, and be far easier to exploit than the bot that it starts from.
"""

import functools
import itertools
import zlib
from dataclasses import dataclass, field

import numpy as np

from matclash_agents.bots.belief import Belief, Beliefs
from matclash_agents.bots.bot import Bot, Player, sample
from matclash_agents.bots.playouts import FIVE_CHOICES, Position, play_out_each
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch, BatchStep
from matclash_env.batch_state import BatchState
from matclash_env.core.state import Array
from matclash_env.errors import InputError

DEFAULT_ROLLOUTS = 512
MAX_ROLLOUTS = 200_000
_FIRST_ROUND_SHARE = 1 / 6

_STEP_POWER, _LONGEST_STEP = 1.5, 200
_SAMPLE_GAMES, _SAMPLE_STEPS = 32, 600
_LOG_PRIOR_FLOOR = -10
_NEGLIGIBLE_LOG_ODDS = -4
_TYPICAL_MISJUDGEMENT = 0.025
"""In chance to win: how far the policy's judgement of a move is usually off."""


class SearchBot(Bot):
    """Given observations alone, with no game to redeal, it answers as its base bot does."""

    reads_the_past = True

    def __init__(self, name: str, base: Bot, seed: int | None, rollouts: int) -> None:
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
        self.base, self.rollouts, self.travels = base, rollouts, base.travels
        self.beliefs = Beliefs(base)
        self._seed = int(np.random.default_rng(seed).integers(2**63))

    def weights(self, observations: Array, masks: Array) -> Array:
        return self.base.weights(observations, masks)

    def values(self, observations: Array) -> Array | None:
        return self.base.values(observations)

    def player(self, games: int) -> Player:
        return _SearchPlayer(self)

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        """With no past to go by. Its `player` has one."""
        scratch = Batch(batch.game, 1)
        seen = (
            (batch.get_state([row]), Belief(), out.observation[row], out.action_mask[row]) for row in rows
        )
        return np.array([self.policy_at(scratch, *each) for each in seen])

    def weights_in(self, env: GameEnv, observations: Array, masks: Array, rng: np.random.Generator) -> Array:
        batch = Batch(env.game, 1)
        belief = self.beliefs.of(env, batch)
        return self.policy_at(batch, env.get_state(), belief, observations[0], masks[0])[np.newaxis]

    @functools.cached_property
    def step_size(self) -> float:
        """It grows with a game's number of choices: the more there are, the less each one is worth."""
        return float(min(_choices_a_seat(self.base) ** _STEP_POWER, _LONGEST_STEP))

    def policy_at(
        self, batch: Batch, state: BatchState, belief: Belief, observation: Array, mask: Array
    ) -> Array:
        """A first round tries every move. The rest of the budget goes to those still in the running."""
        # Seeded by what the seat sees, so that its policy is a function of that alone.
        rng = np.random.default_rng([self._seed, zlib.crc32(observation.tobytes())])
        weights, moves = self.weights(observation[np.newaxis], mask[np.newaxis])[0], np.flatnonzero(mask)

        def points(some: Array, redeals: int) -> Array:
            names = [batch.action_names[move] for move in some]
            position = Position(state, names, belief.redeal_seeds(batch, state, redeals, rng))
            return play_out_each(self.base, batch, [position], rng, FIVE_CHOICES)[0].points

        log_prior = np.log(weights[moves] / weights.max() + np.exp(_LOG_PRIOR_FLOOR))
        favourite = int(log_prior.argmax())
        found = points(moves, max(2, int(self.rollouts * _FIRST_ROUND_SHARE) // len(moves)))
        gains, doubt = _gains(found - found[favourite])
        log_odds = log_prior + self.step_size * gains
        running = log_odds + 1.5 * self.step_size * doubt >= log_odds.max() + _NEGLIGIBLE_LOG_ODDS
        running[favourite] = True
        redeals_left = (self.rollouts - found.size) // running.sum()
        if running.sum() > 1 and redeals_left > 0:
            found = np.hstack([found[running], points(moves[running], redeals_left)])
            gains[running] = _gains(found - found[running[:favourite].sum()])[0]
            log_odds = log_prior + self.step_size * gains
        weights[moves] = np.exp(log_odds - log_odds.max())
        return np.asarray(weights)


def _gains(differences: Array) -> tuple[Array, Array]:
    """Each move's gain over the policy's favourite, and how unsure it is. A noisy one is shrunk toward 0."""
    count = differences.shape[1]
    # As if one more redeal had shown a clear difference: a few equal results prove little.
    noise = (differences.var(axis=1) + 0.025 / count) / count
    trust = _TYPICAL_MISJUDGEMENT**2 / (_TYPICAL_MISJUDGEMENT**2 + noise)
    return trust * differences.mean(axis=1), np.sqrt(trust * noise)


def _choices_a_seat(bot: Bot) -> float:
    """In the bot's games against itself."""
    batch, rng = Batch(bot.game, _SAMPLE_GAMES, threads=1, on_illegal="forfeit"), np.random.default_rng(0)
    out, choices = batch.reset(), 0
    for _ in range(_SAMPLE_STEPS):
        choices += int((np.count_nonzero(out.action_mask, axis=1) > 1).sum())
        out = batch.step(sample(bot.weights(out.observation, out.action_mask), rng), restart=False)
        if (out.how >= 0).all():
            break
    return choices / (2 * _SAMPLE_GAMES)


@dataclass
class _Trail:
    """A game's positions since one seat last thought, and what it believed in the first of them."""

    states: list[BatchState]
    belief: Belief = field(default_factory=Belief)


class _SearchPlayer(Player):
    def __init__(self, bot: SearchBot) -> None:
        self._bot, self._batch = bot, Batch(bot.game, 1)
        self._trails: dict[int, list[_Trail]] = {}

    def follow(
        self, batch: Batch, out: BatchStep, actions: Array | None = None, games: Array | None = None
    ) -> None:
        states = batch.get_state()
        for row, number in enumerate(range(batch.size) if games is None else games.tolist()):
            state = states[[row]]
            if actions is None or out.how[row] >= 0:
                self._trails[number] = [_Trail([state]), _Trail([state])]
            else:
                for trail in self._trails[number]:
                    trail.states.append(state)

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        bot, weights = self._bot, []
        for row, number in zip(rows.tolist(), games.tolist(), strict=True):
            seat = int(out.player[row])
            trail = self._trails[number][seat]
            for before, after in itertools.pairwise(trail.states):
                trail.belief = bot.beliefs.after_step(trail.belief, self._batch, before, after, seat)
            del trail.states[:-1]
            seen = out.observation[row], out.action_mask[row]
            weights.append(bot.policy_at(self._batch, trail.states[0], trail.belief, *seen))
        return np.array(weights)
