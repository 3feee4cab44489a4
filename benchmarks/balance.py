"""What the `*_balance.py` scripts share: one bot in both seats, fine shares, and their options."""

import argparse
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from matclash_agents.bots.bot import Bot, sample
from matclash_agents.evaluation.intervals import interval
from matclash_env.batch import Batch, BatchStep


class Step(NamedTuple):
    live: np.ndarray
    """The rows that are still in their first game. No other counts."""
    before: BatchStep
    actions: np.ndarray
    after: BatchStep

    @property
    def ended(self) -> np.ndarray:
        return self.live & (self.after.how >= 0)


def self_play(bot: Bot, batch: Batch, out: BatchStep, seed: int) -> Iterator[Step]:
    """One game in each row of a batch, from the `out` of its reset."""
    rng, live = np.random.default_rng(seed), np.ones(len(out.player), bool)
    while live.any():
        actions = out.action_mask.argmax(axis=1)
        actions[live] = sample(bot.probabilities(out.observation[live], out.action_mask[live]), rng)
        step = Step(live, out, actions, batch.step(actions))
        yield step
        live, out = live & ~step.ended, step.after


def estimate(mean: float, low: float, high: float) -> tuple[str, str]:
    """A share and its interval as two cells, with digits enough for a rare event."""
    return f"{mean:.2%}", f"{low:.2%} to {high:.2%}"


def frequency(happened: np.ndarray) -> tuple[str, str]:
    return estimate(happened.mean(), *interval(happened.astype(float)))


def run(measure: Callable[[str, int, int, str | None], None], description: str | None, games: int) -> None:
    """Call `measure(bot, games, seed, config)` with the command line's options."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("bot", nargs="?", default="ppo")
    parser.add_argument("--bot", dest="flagged_bot", metavar="BOT", help="the same, as a flag")
    parser.add_argument("--games", type=int, default=games)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--config")
    given = parser.parse_args()
    if given.games < 2:
        parser.error("--games must be at least 2")
    measure(given.flagged_bot or given.bot, given.games, given.seed, given.config)
