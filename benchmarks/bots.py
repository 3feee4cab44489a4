"""Steps a CPU second of `general`, in play and in training: `python benchmarks/bots.py [--beside PYTHON]`.

PYTHON is the interpreter of another install of matclash. The two take turns, each on one thread.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import matclash_agents

GAME, CONFIG = "scraplords", "junkyard_gangs"
GAMES, STEPS = 1000, 400_000


def play() -> float:
    bot = matclash_agents.load("general", GAME, CONFIG)
    matclash_agents.evaluate(GAME, bot, bot, 2, config=CONFIG)  # Compiles, if need be.
    began = time.process_time()
    match = matclash_agents.evaluate(GAME, bot, bot, GAMES, config=CONFIG)
    return match["games"] * match["mean_steps"] / (time.process_time() - began)


def train() -> float:
    """From the end of the first rollout to the end of the last."""
    import matclash_training

    marks = []
    with tempfile.TemporaryDirectory() as run:
        matclash_training.train(
            GAME,
            STEPS,
            run,
            config=CONFIG,
            start_from="general",
            recipe={"threads": 1, "evaluation_games": 2, "games": 256, "minibatch": 1024},
            on_progress=lambda steps, *_: marks.append((steps, time.process_time())),
        )
    return (marks[-2][0] - marks[0][0]) / (marks[-2][1] - marks[0][1])


PARTS = {"play": play, "train": train}


def measured(python: str, part: str) -> float:
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    command = [python, "-P", str(Path(__file__).resolve()), "--once", part]
    return float(subprocess.run(command, env=one_thread, stdout=subprocess.PIPE, check=True).stdout)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--beside", metavar="PYTHON")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--once", choices=PARTS, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.once:
        print(PARTS[options.once]())
        sys.exit()
    pythons = [sys.executable, options.beside] if options.beside else [sys.executable]
    for part in options.parts or PARTS:
        rounds = [[measured(python, part) for python in pythons] for _ in range(options.rounds)]
        ours, *others = map(statistics.median, zip(*rounds, strict=True))
        beside = "".join(f", {ours / other:.2f} times the other's {other:,.0f}" for other in others)
        print(f"{part}: {ours:,.0f} steps a CPU second{beside}", flush=True)
