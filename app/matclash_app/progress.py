"""Progress on standard error: a bar in a terminal, and a line now and then in a log."""

import contextlib
import datetime
import math
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, Task, TextColumn, TimeRemainingColumn

_SECONDS_BETWEEN_LINES = 10


@contextlib.contextmanager
def progress_bar(title: str, unit: str, *, keep: bool) -> Iterator[Callable[[int, int, str], None]]:
    """Yields `show(done, total, remark)`. Nothing appears before the first call."""
    console = Console(stderr=True)
    bar = Progress(
        TextColumn(title),
        BarColumn(bar_width=16),
        TextColumn("{task.percentage:3.0f}%"),
        TimeRemainingColumn(),
        TextColumn("left  {task.description}", markup=False),
        console=console,
        transient=not keep,
        refresh_per_second=2,
        speed_estimate_period=math.inf,  # One part of an audit can outlast Rich's window of 30 seconds.
    )
    last_line = time.monotonic()

    def show(done: int, total: int, remark: str) -> None:
        nonlocal last_line
        if not bar.tasks:
            bar.add_task(remark, total=total, completed=done)
            if console.is_terminal:
                bar.start()
        bar.update(bar.task_ids[0], completed=done, description=remark)
        if not console.is_terminal and time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            console.out(
                f"{title}: {done:,} of {total:,} {unit}, {_time_left(bar.tasks[0])} left  {remark}".strip()
            )

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()


@contextlib.contextmanager
def share_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """Yields `on_progress(share_done, doing)`."""
    with progress_bar(title, "parts", keep=False) as show:
        yield lambda done, doing: show(round(100 * done), 100, doing)


@contextlib.contextmanager
def training_bar() -> Iterator[Callable[[int, int, dict[str, float]], None]]:
    """Yields a trainer's `on_progress`."""
    with progress_bar("Training", "steps", keep=True) as show:
        yield lambda steps, total, win_rates: show(
            steps, total, ", ".join(f"{rate:.0%} v {name}" for name, rate in list(win_rates.items())[-2:])
        )


def _time_left(task: Task) -> str:
    return "?" if task.time_remaining is None else str(datetime.timedelta(seconds=round(task.time_remaining)))
