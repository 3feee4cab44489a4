"""Which random decks a network plays worst.

A word that changes the whole game, such as a capture, is in few decks and takes many steps to learn. So those
decks stay in training longer. The heuristic is only the yardstick: no gradient comes from its games.
"""

from collections import deque

import numpy as np

from matclash_agents.bots.bot import HeuristicBot
from matclash_agents.bots.network import Network
from matclash_agents.evaluation.matches import play_games
from matclash_env.core.game import Game

_WEAK_SHARE, _DECKS_COMPARED = 0.2, 200
_STEPS_A_MATCH, _FEWEST_DEALS = 8000, 12
"""A rough score will do, and a step of the heuristic can cost as much as four of training."""


class WeakDecks:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._scores: deque[float] = deque(maxlen=_DECKS_COMPARED)

    def is_weak(self, game: Game, network: Network, steps_a_game: float, *, is_new: bool) -> bool:
        """Whether it does worse here than on most of the latest decks, each at its first match."""
        deals = max(round(_STEPS_A_MATCH / steps_a_game / 2), _FEWEST_DEALS)
        seeds = np.repeat(self._rng.integers(2**63, size=deals, dtype=np.uint64), 2)
        bots = network.bot("general", game, 0), HeuristicBot("heuristic", game, 0)
        played = play_games(game, [bot.player(len(seeds)) for bot in bots], seeds, self._rng, threads=1)
        score = float(played.points.mean())
        if is_new:
            self._scores.append(score)
        return bool(score < np.quantile(self._scores, _WEAK_SHARE))
