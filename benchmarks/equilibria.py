"""How near the default recipe gets to an equilibrium: `python benchmarks/equilibria.py [RUN ...]`.

Each run has one thread. Its CPU time is then given to OpenSpiel's NFSP and Deep CFR, on OpenSpiel's own C++
game where there is one. Imports and compiling are off the clock.
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import pyspiel
import torch
from open_spiel.python.algorithms.exploitability import exploitability as their_exploitability

import matclash_env
import matclash_training
from matclash_agents.openspiel import exploitability, load_game
from solvers import run_deep_cfr, run_nfsp
from tables import row, table

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples" / "poker"))
import poker

RUNS = {
    "small": ("freestyle", "small", 5_000_000),
    "kuhn": ("kuhn", None, 20_000_000),
    "leduc-short": ("leduc", None, 10_000_000),
    "leduc": ("leduc", None, 100_000_000),
}
NATIVE = {"kuhn": "kuhn_poker", "leduc": "leduc_poker(suit_isomorphism=True)"}


def ours(game: str, config: str | None, steps: int, seed: int) -> tuple[float, float]:
    """The exploitability, and the CPU seconds."""
    with tempfile.TemporaryDirectory() as run:
        recipe, began = {"threads": 1, "evaluation_games": 2}, time.process_time()
        matclash_training.train(game, steps, run, config=config, seed=seed, recipe=recipe)
        seconds = time.process_time() - began
        return exploitability(game, run, config), seconds


def theirs(solve: Any, game: str, config: str | None, seconds: float, seed: int) -> float:
    spiel = pyspiel.load_game(NATIVE[game]) if game in NATIVE else load_game(game, config)
    solved = solve(spiel, seconds, seed)

    def scaled(state: Any, player_id: int | None = None) -> dict[int, float]:
        """Deep CFR leaves some chance to illegal actions."""
        odds = type(solved).action_probabilities(solved, state)
        return {action: float(each) / float(sum(odds.values())) for action, each in odds.items()}

    solved.action_probabilities = scaled
    return float(their_exploitability(spiel, solved))


def cell(figures: list[float]) -> str:
    each = ", ".join(f"{figure:.4f}" for figure in figures)
    return f"{statistics.median(figures):.4f} ({each})" if len(figures) > 1 else each


def compare(name: str, seeds: list[int], their_seeds: list[int]) -> None:
    game, config, steps = RUNS[name]
    ours(game, config, 1, 0)
    found, times = zip(*(ours(game, config, steps, seed) for seed in seeds), strict=True)
    seconds = statistics.median(times)
    peers = (
        cell([theirs(solve, game, config, seconds, seed) for seed in their_seeds])
        for solve in (run_nfsp, run_deep_cfr)
    )
    row(f"`{config or game}`", f"{steps:,}", f"{seconds:.0f} s", cell(list(found)), *peers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", metavar="RUN", help=", ".join(RUNS))
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--their-seeds", type=int, nargs="*", default=[0])
    options = parser.parse_args()
    if unknown := set(options.runs) - set(RUNS):
        parser.error(f"unknown run {min(unknown)!r}; choose from {', '.join(RUNS)}")
    matclash_env.register(poker.Kuhn)
    matclash_env.register(poker.Leduc)
    torch.set_num_threads(1)
    table("game", "our steps", "CPU time", "default recipe: median (each seed)", "NFSP", "Deep CFR")
    for run in options.runs or RUNS:
        compare(run, options.seeds, options.their_seeds)
