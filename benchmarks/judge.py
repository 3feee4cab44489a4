"""The time that a trainer takes to reach a win rate against `heuristic`."""

import contextlib
import math
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matclash_agents

_GROWTH = 1.1
_CONFIRMING = 5


class Finished(Exception):
    """The trainer has reached the target, or its time is up."""


@dataclass
class Judge:
    """Holds a trainer's clock, and stops it for a match each time that it has grown by a tenth."""

    game: str
    target: float
    games: int
    seed: int
    threads: int
    """With one, the clock is the process's CPU time, which other work on the machine hardly changes."""
    limit: float = math.inf
    seconds: float = 0
    steps: int = 0
    reached: bool = False
    win_rate: float = 0
    """In the last match."""

    def time(self, trainer: Callable[["Judge"], None]) -> "Judge":
        """The trainer calls `start` when it is warm, and `look` after each update."""
        with contextlib.suppress(Finished):
            trainer(self)
        return self

    def start(self) -> None:
        matclash_agents.evaluate(self.game, "heuristic", "random", 2)  # Compiles, if need be.
        self._match_seed, self._zero = 1000 * self.seed, self._clock()

    def look(self, steps: int, get_bot: Callable[[], Any], *, is_last: bool = False) -> None:
        seconds = self._clock() - self._zero
        is_last = is_last or seconds >= self.limit
        if seconds < _GROWTH * self.seconds and not is_last:
            return
        self.seconds, self.steps, bot = seconds, steps, get_bot()
        # A short match turns away a bot that is far off. One of many looks will be lucky, so a pass counts
        # only if a longer match on new deals bears it out.
        short = self.games // 10
        for games, slack in ((short, 1 / math.sqrt(short)), (self.games, 0), (_CONFIRMING * self.games, 0)):
            self._match_seed += 1
            match = matclash_agents.evaluate(self.game, bot, "heuristic", games, self._match_seed)
            self.win_rate = match["win_rate"]
            if self.win_rate < self.target - slack:
                break
        else:
            self.reached = True
        if is_last or self.reached:
            raise Finished
        self._zero = self._clock() - seconds

    def _clock(self) -> float:
        return time.process_time() if self.threads == 1 else time.perf_counter()


def times(judges: list[Judge]) -> tuple[float, str]:
    """The median time, and a table's cell. A run that fell short counts at the time when it stopped."""
    middle = sorted(judges, key=lambda judge: (not judge.reached, judge.seconds))[len(judges) // 2]

    def text(judge: Judge) -> str:
        return f"{'' if judge.reached else 'over '}{judge.seconds:.1f}"

    return middle.seconds, f"{text(middle)} s ({', '.join(map(text, judges))})"


def default_recipe(judge: Judge) -> None:
    import matclash_training

    # None of these changes what is learned: snapshots are for the judge, whose matches replace the run's own.
    recipe = {"snapshot_every": 130_000, "evaluation_games": 2, "threads": judge.threads}
    with tempfile.TemporaryDirectory() as folder:
        matclash_training.train(judge.game, 1, Path(folder, "warm"), recipe=recipe | {"games": 2})
        run = Path(folder, "run")

        def look_at_a_new_snapshot(steps: int, total: int, _win_rates: object) -> None:
            if (path := run / "snapshots" / f"{steps:012}.safetensors").exists():
                judge.look(steps, lambda: matclash_agents.load(path, judge.game))

        judge.start()
        steps = matclash_training.train(
            judge.game, out=run, recipe=recipe, seed=judge.seed, on_progress=look_at_a_new_snapshot
        )["steps"]
        judge.look(steps, lambda: matclash_agents.load(run, judge.game), is_last=True)
