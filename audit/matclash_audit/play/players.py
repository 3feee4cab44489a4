"""Who sits at the audit's tables."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from matclash_agents.bots.bot import Bot, HeuristicBot, RandomBot
from matclash_agents.bots.network import Network, NetworkBot
from matclash_env.batch import Batch, BatchStep
from matclash_env.core.game import Game
from matclash_env.core.state import Array


@dataclass(frozen=True)
class Turn:
    """The rows of a batch that one player is asked about, and the number of each one's game."""

    batch: Batch
    out: BatchStep
    rows: Array
    games: Array
    rng: np.random.Generator

    @property
    def masks(self) -> Array:
        masks: Array = self.out.action_mask[self.rows]
        return masks


Player = Callable[[Turn], Array]


def seated(bot: Bot) -> Player:
    return lambda turn: bot.choose(turn.batch, turn.out, turn.rows, turn.rng)


def bot_of(game: Game, network: Network | None) -> Bot:
    """With no network, the game's heuristic."""
    return HeuristicBot("heuristic", game, 0) if network is None else NetworkBot("ppo", game, 0, network)


def at_random(game: Game) -> Player:
    return seated(RandomBot("random", game, 0))


def stubborn(game: Game, rng: np.random.Generator) -> Player:
    """Each game's players keep to one random order of preference, which walks into any loop that is there."""
    orders = 1 + rng.random((1024, len(game.action_names)))
    return lambda turn: (orders[turn.games % len(orders)] * turn.masks).argmax(axis=1)
