"""Work for the workers, and the part of the progress bar that it fills."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from matclash_agents.parallel.jobs import Workers

OnProgress = Callable[[float, str], None]
"""Is told the share that is done, and what is being done."""
_T = TypeVar("_T")


@dataclass(frozen=True)
class Jobs:
    workers: Workers
    on_progress: OnProgress
    doing: str = ""

    def part(self, start: float, end: float, doing: str = "") -> "Jobs":
        """For a piece of the work, which takes the bar from `start` to `end`."""

        def show(done: float, doing: str) -> None:
            self.on_progress(start + (end - start) * done, doing)

        return Jobs(self.workers, show, doing or self.doing)

    def named(self, doing: str) -> "Jobs":
        """For work that has stages of its own, which are shown after this name."""
        return Jobs(self.workers, lambda done, stage: self.on_progress(done, f"{doing}: {stage}"), "playing")

    def show(self, done: float) -> None:
        self.on_progress(done, self.doing)

    def run(
        self, jobs: Sequence[Callable[[], _T]], on_done: Callable[[int, _T], None] | None = None
    ) -> list[_T]:
        done = 0

        def note(index: int, result: _T) -> None:
            nonlocal done
            done += 1
            if on_done is not None:
                on_done(index, result)
            self.show(done / len(jobs))

        self.show(0)
        return self.workers.map(operator.call, [(job,) for job in jobs], note)
