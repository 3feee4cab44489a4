"""How soon the default recipe learns: `python benchmarks/default_recipe.py [PART ...]`.

Each run has one thread, and is timed by its CPU time, so they go side by side. Imports, compiling and
matches are off the clock.
"""

import argparse

from judge import Judge, default_recipe, times
from matclash_agents.parallel.jobs import Workers
from tables import row, table

RACES = {"folkstyle": (0.57, 4000), "scraplords": (0.5, 300)}
"""The win rate, and the games in a look."""


def race(game: str, seeds: range, workers: Workers) -> None:
    target, games = RACES[game]
    entries = [(Judge(game, target, games, seed, threads=1), default_recipe) for seed in seeds]
    row(f"time to {target:.0%} against `heuristic`, `{game}`", times(workers.map(Judge.time, entries))[1])


if __name__ == "__main__":
    parts = list(RACES)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown part {min(unknown)!r}; choose from {', '.join(parts)}")
    table("measure", "median (each seed)")
    with Workers() as pool:
        for part in options.parts or parts:
            race(part, range(options.seeds), pool)
