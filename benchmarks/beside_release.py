"""The batch and the first use beside the last release's: `python benchmarks/beside_release.py [GAME ...]`.

Each side runs in a process of its own, and they take turns.
"""

import contextlib
import functools
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import matclash_env
import random_play
import released
from timing import Runner, fastest, side_by_side

SIZES = (4096, 16384)
SLICE = 0.1
EXPANSIONS = {"folkstyle": "expansion", "scuffle": "gambits", "scraplords": "junkyard_gangs"}


def serve(game: str) -> None:
    """Time the first use. Then, for each line `tuned config`, run for a while and count the steps."""

    @functools.cache
    def best(tuned: str, config: str) -> Runner:
        ways = {
            f"{make.__name__} {size}": functools.partial(make, game, size, tuned == "True", config)
            for make in (random_play.one_batch, random_play.batch_a_core)
            for size in SIZES
        }
        return fastest(ways, SLICE / 2)[1]

    began = time.perf_counter()
    batch = matclash_env.make_batch(game, 1)
    batch.step(batch.reset().action_mask.argmax(axis=1))
    print(time.perf_counter() - began, flush=True)
    for line in sys.stdin:
        run, steps, began = best(*line.split()), 0, time.perf_counter()
        while time.perf_counter() - began < SLICE:
            steps += run()
        print(steps, flush=True)


class Side:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        self.first_use = float(process.stdout.readline())

    def run(self, tuned: bool, config: str = "default") -> int:
        print(tuned, config, file=self._process.stdin, flush=True)
        return int(self._process.stdout.readline())


@contextlib.contextmanager
def side(root: Path, cache: Path, game: str) -> Iterator[Side]:
    environment = released.importing_from(root) | {"NUMBA_CACHE_DIR": str(cache)}
    command = [sys.executable, __file__, "--serve", game]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:
        yield Side(process)


def compare(games: list[str]) -> None:
    from tables import row, table  # The release has not all that this imports.

    table(
        "game", "the release", "default call", "tuned", "expansion, default call", "first use: release, now"
    )
    with released.unpacked() as root, tempfile.TemporaryDirectory() as caches:
        compiled = set()
        for game in games:
            with (
                side(root, Path(caches, "old"), game) as old,
                side(released.CHECKOUT, Path(caches, "new"), game) as new,
            ):
                loaded = matclash_env.make(game).game
                runs = {"old": functools.partial(old.run, False)}
                runs |= {tuned: functools.partial(new.run, tuned) for tuned in (False, True)}
                if game in EXPANSIONS:
                    runs["expansion"] = functools.partial(new.run, False, EXPANSIONS[game])
                rates = side_by_side(runs, SLICE)
            ratios = [
                f"{rates[way] / rates['old']:.2f}" if way in rates else ""
                for way in (False, True, "expansion")
            ]
            first_use = "" if loaded.core in compiled else f"{old.first_use:.1f} s, {new.first_use:.1f} s"
            compiled.add(loaded.core)
            row(f"`{game}`", f"{rates['old']:,.0f}", *ratios, first_use)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        serve(sys.argv[2])
    else:
        compare(sys.argv[1:] or matclash_env.GAMES)
