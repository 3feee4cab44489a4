"""How soon the default recipe learns: `python benchmarks/default_recipe.py [PART ...]`.

Each run has one thread, and is timed by its CPU time, so they go side by side. Imports, compiling and
matches are off the clock.
"""

import argparse
import statistics
import tempfile

import matclash_training
from judge import Judge, default_recipe, times
from matclash_agents.parallel.jobs import Workers
from tables import row, table

RACES = {"folkstyle": (0.57, 4000), "scraplords": (0.5, 300)}
"""The win rate, and the games in a look."""
SMALL_STEPS = (200_000, 5_000_000)


def race(game: str, seeds: range, workers: Workers) -> None:
    target, games = RACES[game]
    entries = [(Judge(game, target, games, seed, threads=1), default_recipe) for seed in seeds]
    row(f"time to {target:.0%} against `heuristic`, `{game}`", times(workers.map(Judge.time, entries))[1])


def exploitability(steps: int, seed: int) -> float:
    from matclash_agents.openspiel import SmallGame

    with tempfile.TemporaryDirectory() as run:
        recipe = {"threads": 1, "evaluation_games": 2}
        matclash_training.train("freestyle", steps, run, config="small", seed=seed, recipe=recipe)
        return SmallGame().exploitability(run)


def small(seeds: range, workers: Workers) -> None:
    for steps in SMALL_STEPS:
        found = workers.map(exploitability, [(steps, seed) for seed in seeds])
        each_seed = ", ".join(f"{each:.4f}" for each in found)
        row(f"exploitability on `small`, {steps:,} steps", f"{statistics.median(found):.4f} ({each_seed})")


if __name__ == "__main__":
    parts = [*RACES, "small"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown part {min(unknown)!r}; choose from {', '.join(parts)}")
    table("measure", "median (each seed)")
    with Workers() as pool:
        for part in options.parts or parts:
            if part == "small":
                small(range(options.seeds), pool)
            else:
                race(part, range(options.seeds), pool)
