"""What a network costs in play and in training: `python benchmarks/bots.py [PART ...] [--beside PYTHON]`.

PYTHON is the interpreter of another install of matclash, and the two take turns. Every figure but those of
`threads` is CPU time on one thread, so the machine need not be idle.
"""

import argparse
import contextlib
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

import matclash_agents
from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.loading import load_weights
from matclash_agents.bots.network import layer_shapes
from matclash_env.registry import load_game
from tables import row, table

GAME, CONFIG = "scraplords", "junkyard_gangs"
PLAYED_GAMES, TIMED_SECONDS, TURNS = 1000, 3, 50
TARGET, MATCH_GAMES = 0.55, 4000
RUN_LENGTHS = (125_000, 250_000, 500_000, 1_000_000, 2_000_000, 4_000_000)
QUIET = {"threads": 1, "evaluation_games": 2}
_GB_IN_RUSAGE = 1e9 if sys.platform == "darwin" else 1e9 / 1024

Figures = dict[str, float]


class Enough(Exception):
    """The run has been timed."""


def train(game: str, steps: int, **arguments: Any) -> None:
    import matclash_training

    with tempfile.TemporaryDirectory() as run, contextlib.suppress(Enough):
        matclash_training.train(game, steps, run, **arguments)


def training_rate(game: str, steps: int, **more: Any) -> float:
    """Over the first seconds of such a run, less its start, in which SOAP turns its axes more often."""
    marks = []

    def note(done: int, *_: object) -> None:
        marks.append((done, time.process_time()))
        if len(marks) > 10 and marks[-1][1] - marks[8][1] > TIMED_SECONDS:
            raise Enough

    train(game, steps, on_progress=note, **more)
    return (marks[-1][0] - marks[8][0]) / (marks[-1][1] - marks[8][1])


def play(general: str, _seed: int) -> Figures:
    bot = matclash_agents.load(general, GAME, CONFIG)
    matclash_agents.evaluate(GAME, bot, bot, 2, config=CONFIG)  # Compiles, if need be.
    began = time.process_time()
    match = matclash_agents.evaluate(GAME, bot, bot, PLAYED_GAMES, config=CONFIG)
    return {"play: steps a CPU second": match["games"] * match["mean_steps"] / (time.process_time() - began)}


def tune(general: str, _seed: int) -> Figures:
    rates = {
        f"a run of {steps:,} from `general`: steps a CPU second": training_rate(
            GAME, steps, config=CONFIG, start_from=general, recipe=QUIET
        )
        for steps in (2_000_000, 20_000_000)
    }
    return rates | {
        "its peak memory in GB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _GB_IN_RUSAGE
    }


def learn(general: str, seed: int) -> Figures:
    """The shortest whole run, of lengths that double, whose bot beats its start that often."""
    import matclash_training

    arguments: dict[str, Any] = {"config": CONFIG, "start_from": general, "recipe": QUIET, "seed": seed}
    train(GAME, 1, **arguments)  # Compiles, and finishes torch's imports.
    for steps in RUN_LENGTHS:
        with tempfile.TemporaryDirectory() as run:
            began = time.process_time()
            matclash_training.train(GAME, steps, run, **arguments)
            seconds = time.process_time() - began
            match = matclash_agents.evaluate(GAME, run, general, MATCH_GAMES, seed, config=CONFIG)
        print(f"{steps:,} steps, {seconds:.1f} s: {match['win_rate']:.1%}", file=sys.stderr, flush=True)
        if match["win_rate"] >= TARGET:
            return {f"CPU seconds to beat `general` {TARGET:.0%}": seconds, "that run's steps": steps}
    sys.exit(f"no run reached {TARGET:.0%}")


def folkstyle(_general: str, _seed: int) -> Figures:
    return {
        "`folkstyle`'s default run: steps a CPU second": training_rate("folkstyle", 20_000_000, recipe=QUIET)
    }


def peer(_general: str, _seed: int) -> Figures:
    from peer import steps_per_cpu_second

    return {"tuned MaskablePPO: steps a CPU second": steps_per_cpu_second()}


def threads(_general: str, _seed: int) -> Figures:
    """Run it beside other work. The two take turns by the rollout, so that a slow spell falls on both."""
    from matclash_training.ppo.learner import Learner
    from matclash_training.recipe import default_recipe

    game = load_game("folkstyle")
    recipes = [default_recipe(game).with_changes({"threads": count}, "threads") for count in ("auto", 1)]
    learners, spent = [Learner(game, recipe, 0) for recipe in recipes], np.zeros((TURNS, 2, 2))
    for turn, side in np.ndindex(TURNS, 2):
        wall, cpu = time.perf_counter(), time.process_time()
        learners[side].improve()
        spent[turn, side] = time.perf_counter() - wall, time.process_time() - cpu
    auto, one = spent[1:].sum(axis=0)
    return {
        f"`threads: auto` over one thread, in {clock} time": float(ratio)
        for clock, ratio in zip(("wall", "CPU"), auto / one, strict=True)
    }


def limits(general: str, _seed: int) -> Figures:
    """If a step were nothing but its dense products, each at BLAS's best rate."""

    def rate(side: int) -> float:
        square, began = np.ones((side, side), np.float32), time.process_time()
        square @ square
        return side**3 / (time.process_time() - began)

    best = max(rate(side) for side in (512, 768, 1024) for _ in range(5))
    deck = load_game(GAME, CONFIG)
    weights = load_weights(deck, general, None)
    assert isinstance(weights, GeneralNetwork)
    wide = [weight.size for layers in vars(weights.folded(deck)).values() for weight, _ in layers]
    shapes = layer_shapes(load_game("folkstyle"), [64, 64], [], [])
    narrow = [rows * columns for layers in shapes.values() for rows, columns in layers]
    # A step of training is two passes forward and two back, but no gradient goes back to the observation.
    return {
        "BLAS's GFLOP/s": 2 * best / 1e9,
        "the limit of play": best / sum(wide),
        "the limit of training from `general`": best / (4 * sum(wide) - wide[0]),
        "the limit of training `folkstyle`": best / (4 * sum(narrow) - narrow[0]),
    }


PARTS = {part.__name__: part for part in (limits, play, tune, learn, folkstyle, peer, threads)}
ALIKE_IN_ANY_INSTALL = ("limits", "peer")


def measured(python: str, part: str, general: str, seed: int) -> Figures:
    script = Path(__file__).resolve()
    changes = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    command = [python, str(script), "--once", part, "--general", general, "--seed", str(seed)]
    done = subprocess.run(command, env=os.environ | changes, stdout=subprocess.PIPE, check=True)
    return dict(json.loads(done.stdout))


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--beside", metavar="PYTHON")
    parser.add_argument(
        "--general", default="general", help="a checkpoint, so that both have the same weights"
    )
    parser.add_argument("--rounds", type=int, default=3, help="each has its own seed, and the median counts")
    parser.add_argument("--seed", type=int, default=0, help="of the first round")
    parser.add_argument("--once", choices=PARTS, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"unknown part {min(unknown)!r}; choose from {', '.join(PARTS)}")
    if options.once:
        print(json.dumps(PARTS[options.once](options.general, options.seed)))
        sys.exit()
    table("measure", "this install", "the other", "ratio")
    seeds = range(options.seed, options.seed + options.rounds)
    for part in options.parts or PARTS:
        others = [options.beside] if options.beside and part not in ALIKE_IN_ANY_INSTALL else []
        rounds = [
            [measured(python, part, options.general, seed) for python in (sys.executable, *others)]
            for seed in seeds
        ]
        for name in rounds[0][0]:
            ours, *other = (
                statistics.median(each[name] for each in side) for side in zip(*rounds, strict=True)
            )
            row(name, number(ours), *((number(other[0]), f"{ours / other[0]:.2f}") if other else ("", "")))
