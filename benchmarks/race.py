"""Wall time to reach 54% against `heuristic` on folkstyle: `python benchmarks/race.py [--one-core-each]`.

We train by self-play with the default recipe. MaskablePPO and RLlib's PPO keep their defaults, train
against `heuristic` itself, and are stopped at 20 times our time. Imports, compiling, Ray's start and
every match are off the clock. Each policy is measured both ways: sampling its moves, as our bots do, which
decides the race, and playing its likeliest move. It needs the extra `rllib` and an idle machine.
"""

import argparse
import contextlib
import itertools
import math
import multiprocessing
import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import matclash_agents
from matclash_env.jit.threads import available_cores
from tables import percent, row, table

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples"))

GAME = "folkstyle-v0"
WAYS = ("sampled", "likeliest move")
time_limit: Any = None
"""Seconds, shared by all processes: endless until our time is known."""


@dataclass(frozen=True)
class Look:
    seconds: float
    match: dict[str, Any]


class Likeliest:
    def __init__(self, bot: Any) -> None:
        self.bot = bot

    def probabilities(self, observation: np.ndarray, action_mask: np.ndarray) -> np.ndarray:
        return np.eye(action_mask.shape[1])[self.bot.probabilities(observation, action_mask).argmax(axis=1)]


class Finished(Exception):
    """The contestant has reached the target, or its time is up."""


class Judge:
    """Holds a contestant's clock, and stops it for a match each time that it has grown by 8%."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.reached: dict[str, Look] = {}
        self.best: dict[str, Look] = {}
        self.seconds = 0.0
        self._options = options
        self._seeds = itertools.count(1000 * options.seed)

    def start(self) -> None:
        matclash_agents.evaluate(GAME, "heuristic", "random", 2)  # Compiles, if need be.
        self._zero = time.perf_counter()

    def look(self, get_bot: Callable[[], Any], *, is_last: bool = False) -> None:
        seconds = time.perf_counter() - self._zero
        is_last = is_last or seconds >= time_limit.value
        if seconds < 1.08 * self.seconds and not is_last:
            return
        self.seconds, bot = seconds, get_bot()
        for way, player in zip(WAYS, (bot, Likeliest(bot)), strict=True):
            if way not in self.reached:
                self._measure(way, player)
        if is_last or WAYS[0] in self.reached:
            raise Finished
        self._zero = time.perf_counter() - seconds

    def _measure(self, way: str, player: Any) -> None:
        # One of many looks will be lucky, so a pass counts only if a longer match on new deals bears it out.
        for games in (self._options.games, 5 * self._options.games):
            look = Look(
                self.seconds, matclash_agents.evaluate(GAME, player, "heuristic", games, next(self._seeds))
            )
            if look.match["win_rate"] < self._options.target:
                break
        else:
            self.reached[way] = look
        self.best[way] = max(self.best.get(way, look), look, key=lambda each: each.match["win_rate"])


def ours(judge: Judge, options: argparse.Namespace) -> None:
    import matclash_training

    # None of these changes what is learned: snapshots are for the judge, whose matches replace the run's own.
    recipe = {"snapshot_every": 250_000, "evaluation_games": 2} | (
        {"threads": 1} if options.one_core_each else {}
    )
    with tempfile.TemporaryDirectory() as folder:
        matclash_training.train(GAME, 1, Path(folder, "warm"), recipe=recipe, device="cpu")
        run, seen = Path(folder, "run"), set()

        def look_at_a_new_snapshot(*_progress: object) -> None:
            for path in set(run.glob("snapshots/*.safetensors")) - seen:
                seen.add(path)
                judge.look(lambda path=path: matclash_agents.load(path, GAME))

        judge.start()
        matclash_training.train(
            GAME, out=run, recipe=recipe, seed=options.seed, device="cpu", on_progress=look_at_a_new_snapshot
        )
        judge.look(lambda: matclash_agents.load(run, GAME), is_last=True)


def maskable_ppo(judge: Judge, options: argparse.Namespace) -> None:
    import gymnasium
    import torch
    from sb3_contrib import MaskablePPO

    from train_sb3 import Sb3Bot

    def new_model() -> MaskablePPO:
        return MaskablePPO("MlpPolicy", gymnasium.make(f"matclash/{GAME}"), seed=options.seed, device="cpu")

    def seconds_for_a_rollout(threads: int) -> float:
        torch.set_num_threads(threads)
        started = time.perf_counter()
        new_model().learn(1)
        return time.perf_counter() - started

    seconds_for_a_rollout(1)  # Finishes torch's imports.
    if not options.one_core_each:
        # Its small batches can run faster on one thread, so it gets the better of the two.
        torch.set_num_threads(min({1, available_cores()}, key=seconds_for_a_rollout))
    judge.start()
    model = new_model()
    while True:
        model.learn(1, reset_num_timesteps=False)
        judge.look(lambda: Sb3Bot(model))


def rllib_ppo(judge: Judge, options: argparse.Namespace) -> None:
    import ray

    from matclash_agents.ray_cluster import local_cluster
    from train_rllib import RllibBot, masked_ppo

    config = masked_ppo(GAME, "heuristic", options.seed)
    if options.one_core_each:
        config.env_runners(num_env_runners=0)
    with local_cluster(cpus=config.num_env_runners + 1) as address:
        ray.init(address, logging_level="error", log_to_driver=False)
        algorithm = config.build_algo()
        judge.start()
        while True:
            algorithm.train()
            judge.look(lambda: RllibBot(algorithm.get_module()))


CONTESTANTS = {"`matclash_training.train`": ours, "MaskablePPO": maskable_ppo, "RLlib's PPO": rllib_ppo}


def _share(limit: Any) -> None:
    global time_limit
    time_limit = limit


def compete(name: str, options: argparse.Namespace) -> Judge:
    judge = Judge(options)
    try:
        with contextlib.suppress(Finished):
            CONTESTANTS[name](judge, options)
    finally:
        if CONTESTANTS[name] is ours:
            time_limit.value = options.patience * judge.seconds
    return judge


def cells(judge: Judge, way: str, us: Judge) -> list[str]:
    look = judge.reached.get(way) or judge.best[way]
    rate = f"{percent(look.match['win_rate'], *look.match['interval'])} of {look.match['games']:,} games"
    if way in judge.reached:
        ratio = f"{look.seconds / us.reached[way].seconds:.1f}" if way in us.reached else ""
        return [f"{look.seconds:.1f} s", ratio, rate]
    return [f"not in {judge.seconds:.0f} s", "", f"at best {rate}, at {look.seconds:.0f} s"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--one-core-each", action="store_true", help="run side by side, each on one thread")
    parser.add_argument("--target", type=float, default=0.54)
    parser.add_argument("--patience", type=float, default=20, help="the peers' time, as a multiple of ours")
    parser.add_argument("--games", type=int, default=20_000, help="in a look; a pass needs five times more")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.one_core_each:
        os.environ.update(dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"))

    spawn = multiprocessing.get_context("spawn")
    at_once = available_cores() if options.one_core_each else 1
    with ProcessPoolExecutor(
        at_once, spawn, _share, (spawn.Value("d", math.inf),), max_tasks_per_child=1
    ) as pool:
        judges = dict(
            zip(CONTESTANTS, pool.map(compete, CONTESTANTS, itertools.repeat(options)), strict=True)
        )

    table("trainer", "plays", f"time to {options.target:.0%}", "times ours", "win rate")
    us = next(iter(judges.values()))
    for way in WAYS:
        for name, judge in judges.items():
            row(name, way, *cells(judge, way, us))


if __name__ == "__main__":
    main()
