"""OpenSpiel's IS-MCTS against `ppo`, as an outside yardstick: `python benchmarks/ismcts.py [GAME ...]`."""

import argparse
import random
import time
from typing import Any

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

import matclash_agents
from matclash_agents.openspiel import load_game
from matclash_env.core.state import NOBODY, as_record
from matclash_env.tree.nodes import Decision
from tables import percent, row, table

SEED = 2026
UCT_C = 1.4
"""UCB1's constant of 0.7, which is usual for IS-MCTS, for returns from -1 to 1."""
GAMES = {"folkstyle": 100, "freestyle": 100, "grapple": 10, "scuffle": 10, "scraplords": 4}


class Rollout(mcts.RandomRolloutEvaluator):
    """The same random rollout, played by our compiled rules and not node by node in Python."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self._random = random.Random(seed)

    def evaluate(self, state: Any) -> list[float]:
        node = state.position
        tree, bytes_, seat = node.tree, node.state.copy(), node.player
        look, move, (observation, mask) = tree.kernels.look, tree.kernels.move, node.look(seat)
        as_record(bytes_, tree.game.core.state).rng[0] = self._random.getrandbits(64)
        while (seat := move(bytes_, tree.tables, self._random.choice(mask.nonzero()[0].tolist()))) != NOBODY:
            look(bytes_, tree.tables, seat, observation, mask)
        payoff = Decision(tree, bytes_).payoff
        return [payoff, -payoff]


def rate(game: str, games: int, simulations: int) -> None:
    spiel = load_game(game)
    matclash_agents.evaluate(game, "ppo", "ppo", 2)  # Compiles, if need be.
    spiel.new_initial_state()
    bot = ismcts.ISMCTSBot(spiel, Rollout(SEED), UCT_C, simulations, random_state=np.random.RandomState(SEED))
    began = time.process_time()
    match = matclash_agents.evaluate(game, bot, "ppo", games, SEED)
    each = f"{(time.process_time() - began) / match['games']:.2f} s"
    row(f"`{game}`", f"{match['games']:,}", percent(match["win_rate"], *match["interval"]), each)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--simulations", type=int, default=100)
    parser.add_argument("--count", type=int, help="games of each")
    options = parser.parse_args()
    table("game", "games", f"IS-MCTS, {options.simulations} simulations, against `ppo`", "CPU time a game")
    for name in options.games or GAMES:
        rate(name, options.count or GAMES.get(name, 10), options.simulations)
