"""Speed and memory beside the peers, in one run: `python benchmarks/speed.py [PART ...]`.

Prints the tables of docs/speed.md. Run it on an idle machine; it takes about ten minutes.
"""

import argparse
import functools
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pettingzoo

import matclash_env
import random_play
import runners
from tables import row, table
from timing import Runner, fastest, side_by_side

PGX_SIZES = {"leduc_holdem": (4096, 16384, 65536), "backgammon": (16, 64, 512)}
OUR_SIZES = (4096, 16384, 65536)
PEER_OF = {"scraplords": "backgammon"}
TRAINING_STEPS = 2_000_000

SCALING_BATCH, SCALING_SECONDS = 4096, 0.3
SCALING = """
import sys, resource
sys.path.insert(0, {folder!r})
import random_play, timing
run = random_play.one_batch({game!r}, {size}, True, threads=1)
for seconds in {seconds}:
    print(timing.steps_per_second(run, seconds), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
_GB_IN_RUSAGE = 1e9 if sys.platform == "darwin" else 1e9 / 1024
TRAINING = """
import os, sys, tempfile, time
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
sys.path.insert(0, {folder!r})
import matclash_training, plain_module
for steps in (1, {steps}):  # The first compiles, and finishes torch's imports.
    recipe = {{"threads": 1}} | ({{"evaluation_games": 2}} if steps == 1 else {{}})
    with tempfile.TemporaryDirectory() as run:
        began = time.process_time()
        done = matclash_training.train({game!r}, steps, run, recipe=recipe, network={network})["steps"]
print(done / (time.process_time() - began))
"""
FIRST_STEP = """
import sys, matclash_env
env = matclash_env.make("folkstyle")
env.reset(seed=0)
env.step(env.last()[0]["action_mask"].argmax())
print("torch" in sys.modules)
"""
FIRST_USE = """
import os, sys, time
game, os.environ["NUMBA_CACHE_DIR"] = sys.argv[1:]
import matclash_agents, matclash_env
env, batch, clock = matclash_env.make(game), matclash_env.make_batch(game, 1), [time.process_time()]
env.reset(seed=0)
env.step(env.last()[0]["action_mask"].argmax())
clock.append(time.process_time())
batch.step(batch.reset().action_mask.argmax(axis=1))
clock.append(time.process_time())
matclash_agents.load("heuristic", game).act(env.redeal(env.agent_selection))
clock.append(time.process_time())
print(*(after - before for before, after in zip(clock, clock[1:])))
"""
ONE_OF_EACH_CORE = ("folkstyle", "scuffle", "grapple", "scraplords")
EXPANSIONS = {
    "folkstyle": ("expansion", "mind_games"),
    "scuffle": ("gambits", "mind_games"),
    "grapple": ("armed",),
    "scraplords": ("junkyard_gangs", "night_shift"),
}


def expansions() -> None:
    def cost(run: Runner) -> float:
        run()  # Into the processor's cache.
        began = time.thread_time()
        steps = run() + run()
        return (time.thread_time() - began) / steps

    table("game", "config", "share of the default's speed")
    for game, configs in EXPANSIONS.items():
        usual = random_play.one_batch(game, SCALING_BATCH, False, threads=1)
        for config in configs:
            run = random_play.one_batch(game, SCALING_BATCH, False, config, threads=1)
            share = statistics.median(cost(usual) / cost(run) for _ in range(41))
            row(f"`{game}`", f"`{config}`", f"{share:.2f}")


def compiling() -> None:
    table("game", "the env", "then the batch", "then a redeal and the heuristic")
    for game in ONE_OF_EACH_CORE:
        with tempfile.TemporaryDirectory() as cache:
            output, _ = python("-c", FIRST_USE, game, cache)
        row(f"`{game}`", *(f"{float(seconds):.0f} s" for seconds in output.split()))


def batch() -> None:
    ways = {"one": random_play.one_batch, "split": random_play.batch_a_core}
    table("game", "one batch (size)", "a batch a core (size in all)", "ratio", "default call", "its ratio")
    for peer, sizes in PGX_SIZES.items():
        games = [game for game in matclash_env.GAMES if PEER_OF.get(game, "leduc_holdem") == peer]
        best = {}
        for way, make in ways.items():
            best[peer, way, True] = fastest(runners.pgx_batches(peer, sizes, split=way == "split"), 0.15)
            for game, tuned in itertools.product(games, (True, False)):
                by_size = {f"{size:,}": functools.partial(make, game, size, tuned) for size in OUR_SIZES}
                best[game, way, tuned] = fastest(by_size, 0.05)
        rates = side_by_side({way: run for way, (_, run) in best.items()}, 0.2)
        peers = max(rates[peer, way, True] for way in ways)
        for name in (peer, *games):
            cells = [f"{rates[name, way, True]:,.0f} ({best[name, way, True][0]})" for way in ways]
            if name == peer:
                row(f"Pgx {name}", *cells, "", "", "")
                continue
            tuned, default = (max(rates[name, way, call] for way in ways) for call in (True, False))
            row(f"`{name}`", *cells, f"{tuned / peers:.1f}", f"{default:,.0f}", f"{default / peers:.1f}")


def aec() -> None:
    loops = {game: runners.aec(matclash_env.make(game)) for game in matclash_env.GAMES}
    loops["PettingZoo"] = runners.aec(pettingzoo.make("aec", "classic/leduc_holdem"))
    ways = {str(way): functools.partial(runners.openspiel_leduc, observer=way) for way in (False, True)}
    loops["OpenSpiel"] = fastest(ways, 0.2)[1]
    rates = side_by_side(loops, 0.2)
    table("game", "AEC steps/s", "ratio to PettingZoo's Leduc", "ratio to OpenSpiel's")
    for peer in ("PettingZoo", "OpenSpiel"):
        row(f"{peer}'s Leduc", f"{rates[peer]:,.0f}", "", "")
    for game in matclash_env.GAMES:
        rate = rates[game]
        row(
            f"`{game}`",
            f"{rate:,.0f}",
            f"{rate / rates['PettingZoo']:.0f}",
            f"{rate / rates['OpenSpiel']:.2f}",
        )


def scaling() -> None:
    def costs(game: str, size: int, *seconds: float) -> list[str]:
        script = SCALING.format(folder=str(Path(__file__).parent), game=game, size=size, seconds=seconds)
        lines = (map(float, line.split()) for line in python("-c", script)[0].splitlines())
        return [f"{1e9 / rate:.0f} ns, {1000 * peak / _GB_IN_RUSAGE:.0f} MB" for rate, peak in lines]

    table("game", f"a step on one thread, {SCALING_BATCH:,} games", "10 times the run", "10 times the batch")
    for game in matclash_env.GAMES:
        python("-c", f"import matclash_env; matclash_env.make_batch({game!r}, 1).reset()")  # Compiles.
        short_and_long = costs(game, SCALING_BATCH, SCALING_SECONDS, 10 * SCALING_SECONDS)
        row(f"`{game}`", *short_and_long, *costs(game, 10 * SCALING_BATCH, 3 * SCALING_SECONDS))


def python(*arguments: str) -> tuple[str, float]:
    """A new process's output, and its peak memory in GB."""
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: python {' '.join(arguments)}")
    return output, usage.ru_maxrss / _GB_IN_RUSAGE


def training() -> None:
    """In CPU time on one thread, so the machine need not be idle. The peer's turns lie between ours."""
    folder = Path(__file__).parent

    def ours(game: str, steps: int, network: str | None = None) -> tuple[float, float]:
        script = TRAINING.format(folder=str(folder), game=game, steps=steps, network=network)
        output, peak = python("-c", script)
        return float(output), peak

    peers, found = [], []
    for steps in (10 * TRAINING_STEPS, 5 * TRAINING_STEPS, TRAINING_STEPS):
        output, peak = python(str(folder / "peer.py"))
        peers.append((float(output), peak))
        found.append(("`folkstyle`", steps, *ours("folkstyle", steps)))
    module = ours("folkstyle", TRAINING_STEPS, "plain_module.Plain")
    found.append(("`folkstyle`, as a torch module", TRAINING_STEPS, *module))
    peer, peak = statistics.median_low(peers)
    table("trainer", "steps", "steps a CPU second", "ratio", "peak memory")
    row("tuned MaskablePPO, `folkstyle`", "", f"{peer:,.0f}", "", f"{peak:.2f} GB")
    for name, steps, rate, peak in found:
        row(name, f"{steps:,}", f"{rate:,.0f}", f"{rate / peer:.1f}", f"{peak:.2f} GB")
    for game in matclash_env.GAMES:
        if game != "folkstyle":
            rate, peak = ours(game, TRAINING_STEPS)
            row(f"`{game}`", f"{TRAINING_STEPS:,}", f"{rate:,.0f}", "", f"{peak:.2f} GB")


def start() -> None:
    seconds = []
    for _ in range(6):
        began = time.perf_counter()
        output, _ = python("-c", FIRST_STEP)
        seconds.append(time.perf_counter() - began)
    table("a new process, `import matclash_env` and a first step", "torch loaded")
    row(f"{statistics.median(seconds[1:]):.2f} s", output.strip())


# The parts that measure a child's memory go first: on Linux a child starts from its parent's peak.
PARTS = {part.__name__: part for part in (start, training, scaling, compiling, aec, expansions, batch)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    chosen = parser.parse_args().parts
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"unknown part {min(unknown)!r}; choose from {', '.join(PARTS)}")
    for name, part in PARTS.items():
        if name in chosen or not chosen:
            part()
