"""Whether memory helps, at equal steps: `python benchmarks/memory.py [GAME ...]`.

`recall` is a small game that needs it. Each run has the default recipe and one thread.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import matclash_agents
import matclash_training
from tables import percent, row, table

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples" / "own_network"))
import networks
import recall

# The steps, the opponent and the games of the match.
TRIALS = {recall.Recall.name: (60_000, "random", 20_000), "folkstyle": (1_000_000, "heuristic", 20_000)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(TRIALS))
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    table("game", "network", "win rate", "against", "games", "steps", "CPU time")
    for game in options.games:
        steps, rival, games = TRIALS.get(game, TRIALS["folkstyle"])
        for network in (None, networks.Gru):
            with tempfile.TemporaryDirectory() as run:
                started, recipe = time.process_time(), {"threads": 1, "evaluation_games": 2}
                matclash_training.train(game, steps, run, recipe=recipe, network=network, seed=options.seed)
                seconds = time.process_time() - started
                match = matclash_agents.evaluate(
                    game, matclash_agents.load(run, game, network=network), rival, games
                )
            name, rate = "`Gru`" if network else "built-in", percent(match["win_rate"], *match["interval"])
            row(f"`{game}`", name, rate, f"`{rival}`", f"{games:,}", f"{steps:,}", f"{seconds:.0f} s")
