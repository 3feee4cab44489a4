"""What a search wins beyond its base, from few games.

Each of its choices is compared with the base's, by playing both on with the base in its seat. Summed over a
game, the mean of that is exactly the difference of their win rates (the performance difference lemma). It is
judged on the true cards and to the end of the game, so no value head and no belief has a say in it.
"""

import time
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from matclash_agents.bots.bot import Bot, Player
from matclash_agents.bots.search import DEFAULT_ROLLOUTS, SearchBot
from matclash_agents.evaluation.matches import play_deals, play_games
from matclash_env.batch import Batch
from matclash_env.batch_state import BatchState

PAIRS = 100
"""Of playouts, for a choice in which the search and its base have no move in common."""


class Choice(NamedTuple):
    state: BatchState
    change: np.ndarray
    """The search's policy, less its base's."""


class Deal(NamedTuple):
    """From both seats."""

    points: float
    advantage: float
    seconds: float
    choices: int


class WatchedSearch(SearchBot):
    def __init__(self, base: Bot, seed: int) -> None:
        super().__init__("search", base, seed, DEFAULT_ROLLOUTS)
        self.choices: list[Choice] = []

    def policy_at(self, batch: Any, state: BatchState, belief: Any, observation: Any, mask: Any) -> Any:
        weights = super().policy_at(batch, state, belief, observation, mask)
        usual = self.base.probabilities([observation], [mask])[0]
        self.choices.append(Choice(state, weights / weights.sum() - usual))
        return weights


class Continuation(Player):
    """Makes the given first moves. Then `base` has the seats that made them, and `opponent` the others."""

    def __init__(self, moves: np.ndarray, seats: np.ndarray, base: Bot, opponent: Bot) -> None:
        self._moves, self._seats, self._bots = [moves], seats, (base, opponent)

    def choose(self, batch: Any, out: Any, rows: Any, rng: Any, games: Any = None) -> np.ndarray:
        if self._moves:
            return self._moves.pop()
        actions, is_base = np.empty(len(rows), np.int64), out.player[rows] == self._seats[games[rows]]
        for bot, its in zip(self._bots, (is_base, ~is_base), strict=True):
            actions[its] = bot.choose(batch, out, rows[its], rng, games)
        return actions


def play(base: Bot, opponent: Bot, seeds: range) -> list[Deal]:
    """The search over `base` against `opponent`, on a deal for each seed."""
    search, deals = WatchedSearch(base, seeds[0]), []
    assert search.step_size  # Compiles, if need be.
    for seed in seeds:
        began = time.process_time()
        points = play_deals(base.game, (search, opponent), 1, seed).points.mean()
        seconds = time.process_time() - began
        advantage = summed_advantage(base, opponent, search.choices, np.random.default_rng(seed)) / 2
        deals.append(Deal(points, advantage, seconds, len(search.choices)))
        search.choices.clear()
    return deals


def mean_advantage(deals: list[Deal]) -> tuple[float, float]:
    """With half the width of its 95% interval."""
    advantages = [deal.advantage for deal in deals]
    return float(np.mean(advantages)), stats.t.ppf(0.975, len(deals) - 1) * stats.sem(advantages)


def summed_advantage(base: Bot, opponent: Bot, choices: list[Choice], rng: np.random.Generator) -> float:
    rows, gained, lost = [], [], []
    for row, (_, change) in enumerate(choices):
        more, less = change.clip(min=0).astype(float), (-change).clip(min=0).astype(float)
        if pairs := int(min(more.sum(), less.sum()) * PAIRS + rng.random()):
            rows += [row] * pairs
            gained += rng.choice(len(change), pairs, p=more / more.sum()).tolist()
            lost += rng.choice(len(change), pairs, p=less / less.sum()).tolist()
    if not rows:
        return 0
    states = choices[0].state[np.zeros(len(choices), int)]
    for row, choice in enumerate(choices):
        states[[row]] = choice.state
    batch, seeds = Batch(base.game, 1, threads=1), np.tile(rng.integers(2**32, size=len(rows)), 2)
    seats = batch.set_state(states[rows * 2]).player.copy()
    batch.reseed(seeds)
    player = Continuation(np.array(gained + lost), seats, base, opponent)
    points = play_games(base.game, [player], seeds, rng, start=batch.get_state(), threads=1).points
    after_gained, after_lost = np.where(seats == 0, points, 1 - points).reshape(2, -1)
    return float((after_gained - after_lost).sum()) / PAIRS
