"""The default recipe beside the last release's: `python benchmarks/default_recipe.py [PART ...]`.

Each run has one thread, and is timed by its CPU time, so they go side by side. Imports, compiling and
matches are off the clock.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import released
from judge import Judge, times
from matclash_env.jit.threads import available_cores
from tables import row, table

RACES = {"folkstyle": (0.57, 4000, 0.5), "scraplords": (0.5, 300, 0.25)}
"""The win rate, the games in a look, and our aim as a share of the release's time."""
SMALL_AIMS = {200_000: 0.04, 5_000_000: 0.008}
TRAIN_SMALL = """
import sys, matclash_training
steps, out, seed = sys.argv[1:]
recipe = {"threads": 1, "evaluation_games": 2}
matclash_training.train("freestyle", steps, out, config="small", seed=seed, recipe=recipe)
"""


def python(root: Path, *arguments: object) -> str:
    environment = released.importing_from(root) | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", *map(str, arguments)]
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout


def race(game: str, roots: list[Path], seeds: range, pool: ThreadPoolExecutor) -> None:
    target, games, aim = RACES[game]

    def run(root: Path, seed: int) -> Judge:
        entry = json.dumps(vars(Judge(game, target, games, seed, threads=1)))
        return Judge(**json.loads(python(root, Path(__file__).with_name("judge.py"), entry)))

    runs = [pool.map(run, [root] * len(seeds), seeds) for root in roots]
    (theirs, their_cell), (ours, our_cell) = (times(list(judges)) for judges in runs)
    share = f"{'under ' * their_cell.startswith('over')}{ours / theirs:.2f} of its time (aim: {aim})"
    share = "not reached" if our_cell.startswith("over") else share
    row(f"time to {target:.0%} against `heuristic`, `{game}`", their_cell, our_cell, share)


def small(roots: list[Path], seeds: range, pool: ThreadPoolExecutor) -> None:
    from matclash_agents.openspiel import SmallGame

    game = SmallGame()

    def exploitability(root: Path, steps: int, seed: int) -> float:
        with tempfile.TemporaryDirectory() as run:
            python(root, "-c", TRAIN_SMALL, steps, run, seed)
            return game.exploitability(run)

    for steps, aim in SMALL_AIMS.items():
        cells = []
        for root in roots:
            found = list(pool.map(exploitability, [root] * len(seeds), [steps] * len(seeds), seeds))
            cells.append(f"{statistics.median(found):.4f} ({', '.join(f'{each:.4f}' for each in found)})")
        row(f"exploitability on `small`, {steps:,} steps", *cells, f"aim: under {aim}")


if __name__ == "__main__":
    parts = [*RACES, "small"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown part {min(unknown)!r}; choose from {', '.join(parts)}")
    table("median (each seed)", "release 0.1.0", "now", "")
    with released.unpacked() as release, ThreadPoolExecutor(available_cores()) as pool:
        for part in options.parts or parts:
            shared = [release, released.CHECKOUT], range(options.seeds), pool
            small(*shared) if part == "small" else race(part, *shared)
