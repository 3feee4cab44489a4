"""How a run on random decks does on decks that it never trains on."""

from typing import Any

import numpy as np

from matclash_agents.bots.checkpoint import Weights
from matclash_agents.bots.loading import load_for
from matclash_agents.evaluation.intervals import win_rate
from matclash_agents.evaluation.matches import play_deals
from matclash_env.errors import warnings_as_notes
from matclash_env.splits import validation_decks
from matclash_training.runs.plan import Run

VALIDATION = "heuristic_on_validation"
"""Its key among a run's baselines."""
_MOST_DECKS, _FEWEST_GAMES_A_DECK = 16, 50


class Validation:
    """The recipe's `evaluation_games`, shared among the first validation decks."""

    def __init__(self, run: Run) -> None:
        kind, games = type(run.game), run.recipe.evaluation_games
        decks = min(max(games // _FEWEST_GAMES_A_DECK, 1), _MOST_DECKS)
        with warnings_as_notes():  # Nobody typed a random deck.
            self._games = [kind(config) for config in validation_decks(kind, decks)]
        self._deals = -(-games // (2 * decks))

    def match(self, network: Weights, seed: int) -> dict[str, Any]:
        points = []
        for number, game in enumerate(self._games):
            bots = network.bot("ppo", game, seed), load_for(game, "heuristic", seed)
            points.append(play_deals(game, bots, self._deals, seed + (number << 48)).points)
        return win_rate(np.concatenate(points))
