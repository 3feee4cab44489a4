"""What the opponent's play has told of its hidden cards.

A redeal takes all hidden cards as equally likely, though an opponent who held the Mat Beast would have
played it. So each step of the game is played again on many redeals, and each redeal is weighted by the chance
that the opponent, holding those cards, would have done what was seen.

Those redeals soon die out, as the opponent plays cards that they lack. So after each step the weights are
summed up as a `Belief`, which can weigh any new redeal. This is assumed-density filtering.
"""

import hashlib
from typing import NamedTuple

import numpy as np

from matclash_agents.bots.bot import Bot, normalised, sample
from matclash_env.aec import AGENTS, GameEnv
from matclash_env.batch import Batch, BatchStep
from matclash_env.batch_state import BatchState
from matclash_env.core.state import Array

_ENTRIES_A_STEP, _FEWEST_REDEALS, _MOST_REDEALS = 100_000, 256, 2048
_CANDIDATES_A_REDEAL = 8
_SLIP = 0.03
"""The share of its moves that the opponent is thought to make at random, since it may be a person."""
_TRIES_A_MOVE, _SURPRISE, _AS_LIKELY = 16, 0.01, 3
_DOUBT = 0.1
"""The share of the weight that stays spread over all redeals, since a belief is only an estimate."""
_FEWEST_ALIKE = 24
_STANDARD_ERRORS = 3
_PRIOR_REDEALS = 2
_NEWTON_STEPS = 6
_BELIEFS_KEPT = 4096


class Belief(NamedTuple):
    """Log odds for facts about the opponent's observation, each of the form "this entry is above that"."""

    entries: Array = np.zeros(0, np.intp)
    levels: Array = np.zeros(0, np.float32)
    log_odds: Array = np.zeros(0)

    def facts(self, opponents_observations: Array) -> Array:
        return np.asarray(opponents_observations[:, self.entries] > self.levels, np.float32)

    def weights(self, opponents_observations: Array) -> Array:
        """For each imagined opponent, how likely it is."""
        believed = _softmax(self.facts(opponents_observations), self.log_odds)
        return (1 - _DOUBT) * believed + _DOUBT / len(believed)

    def redeal_seeds(self, batch: Batch, state: BatchState, count: int, rng: np.random.Generator) -> Array:
        """Seeds for `redeal` by the seat to move in a state of one row, drawn as this belief weighs them."""
        if not len(self.entries):
            return _seeds(count, rng)
        seat, seeds = int(state.player[0]), _seeds(count * _CANDIDATES_A_REDEAL, rng)
        _redeal(batch, state, seat, seeds)
        total = self.weights(batch.observe(1 - seat)).cumsum()
        evenly_spaced = (np.arange(count) + rng.random()) / count * total[-1]
        picked: Array = seeds[np.searchsorted(total, evenly_spaced).clip(max=len(seeds) - 1)]
        return picked


class Beliefs:
    """Of a seat whose opponent is thought to play as `bot` does. They follow only from what it saw."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._redeals = min(max(_ENTRIES_A_STEP // bot.game.layout.size, _FEWEST_REDEALS), _MOST_REDEALS)
        self._by_past: dict[bytes, Belief] = {}

    def of(self, env: GameEnv, batch: Batch | None = None) -> Belief:
        """For the seat to move. The games of `batch` are lost."""
        agent, batch = env.agent_selection, batch or Batch(env.game, 1)
        past, seat = env.past_states(agent), AGENTS.index(agent)
        batch.set_state(past)
        digest, keys = hashlib.sha256(), []
        for seen in _seen_by(batch, seat):
            digest.update(seen.tobytes())
            keys.append(digest.digest())
        if len(self._by_past) > _BELIEFS_KEPT:
            self._by_past = {}
        known = self._by_past  # Another thread may replace it.
        start = next((at for at in reversed(range(len(keys))) if keys[at] in known), 0)
        belief = known.get(keys[start], Belief())
        for at in range(start + 1, len(keys)):
            belief = known[keys[at]] = self.after_step(belief, batch, past[[at - 1]], past[[at]], seat)
        return belief

    def after_step(
        self, belief: Belief, batch: Batch, before: BatchState, after: BatchState, seat: int
    ) -> Belief:
        """The true states are only ever redealt, or looked at from the seat."""
        is_own_move = before.player[0] == seat
        if is_own_move and not len(belief.entries):
            return belief
        batch.set_state(after)
        seen = _seen_by(batch, seat)[0]
        rng = np.random.default_rng(np.frombuffer(hashlib.sha256(seen.tobytes()).digest(), np.uint32))

        out = _redeal(batch, before, seat, _seeds(self._redeals, rng))
        redeals, theirs = batch.get_state(), batch.observe(1 - seat) if is_own_move else out.observation
        odds = normalised(out.action_mask.astype(np.float32))
        if not is_own_move and (odds[:, odds[0].argmax()] < 1).any():
            policy = normalised(self._bot.weights(out.observation, out.action_mask))
            odds = (1 - _SLIP) * policy + _SLIP * odds
        odds *= _moves_that_fit(batch, redeals, out.action_mask, seat, seen)
        rows = np.flatnonzero(odds.any(axis=1))
        chances = odds[rows].sum(axis=1)

        batch.set_state(redeals[rows])
        batch.step(sample(odds[rows], rng), restart=False)
        moved, looks_alike = batch.observe(1 - seat), (_seen_by(batch, seat) == seen).all(axis=1)
        tells_nothing = len(rows) == len(odds) and np.ptp(chances) <= 0.01 * chances.max()
        if tells_nothing and np.array_equal(belief.facts(moved), belief.facts(theirs)):
            return belief
        weights = belief.weights(theirs[rows]) * chances
        # Where the seat itself met chance, as by a draw, hardly any redeal meets the same.
        is_exact = bool(looks_alike.sum() >= _FEWEST_ALIKE)
        if is_exact:
            moved, weights = moved[looks_alike], weights[looks_alike]
        _redeal(batch, after, seat, _seeds(self._redeals, rng))
        return _fitted(batch.observe(1 - seat), moved, weights / weights.sum(), is_exact)


def _seeds(count: int, rng: np.random.Generator) -> Array:
    return rng.integers(2**32, size=count, dtype=np.uint64)


def _redeal(batch: Batch, state: BatchState, seat: int, seeds: Array) -> BatchStep:
    batch.set_state(state[np.zeros(len(seeds), np.intp)])
    return batch.redeal(seat, seeds)


def _seen_by(batch: Batch, seat: int) -> Array:
    """The seat's observations, each with whose turn it is."""
    return np.column_stack([batch.observe(seat), batch.get_state().player])


def _moves_that_fit(batch: Batch, redeals: BatchState, masks: Array, seat: int, seen: Array) -> Array:
    """Which actions could have led to what was seen. The true one is not looked at: it may be a secret."""
    moves = np.flatnonzero(masks.any(axis=0))
    if len(moves) > 1:
        tries = [np.flatnonzero(masks[:, move])[:_TRIES_A_MOVE] for move in moves]
        counts = np.array([len(rows) for rows in tries])
        batch.set_state(redeals[np.concatenate(tries)])
        batch.step(np.repeat(moves, counts), restart=False)
        agrees = _seen_by(batch, seat) == seen
        agreed = np.add.reduceat(agrees[:, ~agrees.all(axis=0)], counts.cumsum() - counts, dtype=np.int32)
        log_likelihood = np.log((agreed + _SURPRISE) / (counts[:, np.newaxis] + _SURPRISE)).sum(axis=1)
        moves = moves[log_likelihood >= log_likelihood.max() - _AS_LIKELY]
    return np.isin(np.arange(masks.shape[1]), moves)


def _fitted(fresh: Array, moved: Array, weights: Array, is_exact: bool) -> Belief:
    """The least change to `fresh` redeals that makes them like the `moved` ones under their weights.

    All are the opponent's observations. Only the facts that clearly differ are kept.
    """
    entries = np.flatnonzero((fresh != fresh[0]).any(axis=0))
    hidden = fresh[:, entries]
    lowest = hidden.min(axis=0)
    second = np.where(hidden > lowest, hidden, np.inf).min(axis=0)
    every = Belief(np.tile(entries, 2), np.concatenate([lowest, second]))
    facts, held = every.facts(fresh), every.facts(moved)
    usual, unweighted = facts.mean(axis=0), held.mean(axis=0)

    def if_clear(difference: Array, squared_weights: float) -> Array:
        between = (usual + difference / 2).clip(0.01, 0.99)
        variance = between * (1 - between)
        return np.where(difference**2 > _STANDARD_ERRORS**2 * variance * squared_weights, difference, 0)

    # Taken within one sample, the weights' effect is free of the noise between two samples.
    surplus = weights - 1 / len(moved)
    shift = if_clear(np.einsum("r,rf->f", surplus, held), float(surplus @ surplus) + 1e-6)
    if is_exact:  # A card that was just played says something of its copies, whatever the policy.
        shift += if_clear(unweighted - usual, 1 / len(fresh) + 1 / len(moved))
    kept = np.flatnonzero((shift != 0) & (usual > 0))
    log_odds = _log_odds(facts[:, kept], (usual + shift)[kept], _PRIOR_REDEALS * (weights @ weights))
    return Belief(every.entries[kept], every.levels[kept], log_odds)


def _log_odds(facts: Array, shares: Array, ridge: float) -> Array:
    """Under which each fact holds in its share of the rows, by Newton's method."""
    facts, shares, log_odds = facts.astype(np.float64), shares.clip(0, 1), np.zeros(len(shares))
    for _ in range(_NEWTON_STEPS if len(shares) else 0):
        weights = _softmax(facts, log_odds)
        centred = facts - (mean := np.einsum("r,rf->f", weights, facts))
        curvature = np.einsum("rf,rg->fg", centred * weights[:, np.newaxis], centred) + ridge * np.eye(
            len(shares)
        )
        step = np.linalg.solve(curvature, shares - mean - ridge * log_odds)
        log_odds += step / max(1, np.abs(step).max() / 1.5)
    return log_odds


def _softmax(facts: Array, log_odds: Array) -> Array:
    # Not `@`: on a busy machine, waking BLAS's threads takes far longer than a product this small.
    logits = np.einsum("rf,f->r", facts, log_odds)
    weights = np.exp(np.maximum(logits - logits.max(), -30))
    return np.asarray(weights / weights.sum())
