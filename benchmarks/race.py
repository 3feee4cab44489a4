"""Time to reach 54% against `heuristic` in folkstyle: `python benchmarks/race.py`.

We train by self-play with the default recipe, and tuned MaskablePPO trains against `heuristic` itself.
Imports, compiling and every match are off the clock. The default needs an idle machine.
"""

import argparse
import multiprocessing
import statistics
from concurrent.futures import ProcessPoolExecutor

import peer
from judge import Judge, default_recipe, times
from matclash_env.jit.threads import available_cores
from tables import row, table

_PATIENCE = 20
"""The peer's time, as a multiple of ours."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--one-core-each", action="store_true", help="run side by side, and time the CPU")
    parser.add_argument("--target", type=float, default=0.54)
    parser.add_argument("--games", type=int, default=4000, help="in a look; a pass needs five times more")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    cores = available_cores()
    at_once, threads = (cores, 1) if options.one_core_each else (1, cores)

    with ProcessPoolExecutor(at_once, multiprocessing.get_context("spawn")) as pool:

        def race(trainer: object, threads: int, limit: float) -> list[Judge]:
            entries = [
                Judge(peer.GAME, options.target, options.games, seed, threads, limit) for seed in seeds
            ]
            return list(pool.map(Judge.time, entries, [trainer] * len(seeds)))

        seeds = range(options.seeds)
        results = {f"`matclash train`, {threads} threads": race(default_recipe, threads, 600)}
        ours = statistics.median(judge.seconds for judges in results.values() for judge in judges)
        for count in sorted({1, threads}):
            results[f"tuned MaskablePPO, {count} threads"] = race(peer.maskable_ppo, count, _PATIENCE * ours)

    table("trainer", f"time to {options.target:.0%}: median (each seed)", "times ours")
    for name, judges in results.items():
        median, text = times(judges)
        row(name.replace("1 threads", "1 thread"), text, f"{median / ours:.1f}")


if __name__ == "__main__":
    main()
