"""Curves for TensorBoard.

torch's SummaryWriter writes on a thread of its own, where a full disk cannot be reported or survived.
"""

import os
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from tensorboard.compat.proto.event_pb2 import Event, SessionLog
from tensorboard.compat.proto.summary_pb2 import Summary
from tensorboard.summary.writer.record_writer import RecordWriter

from matclash_env.files.writing import writing_to


def event_log(folder: Path, first_step: int) -> Callable[[int, Mapping[str, float]], None]:
    """Returns `log(step, figures)`. What earlier files hold from `first_step` on is withdrawn."""
    # TensorBoard reads the files in the order of their names.
    seconds, fraction = divmod(time.time_ns(), 10**9)
    path = folder / f"events.out.tfevents.{seconds:010}.~{fraction:09}.{os.getpid()}"

    def write(*events: Event) -> None:
        with writing_to(folder):
            folder.mkdir(exist_ok=True)
            with path.open("ab") as file:
                for event in events:
                    event.wall_time = time.time()
                    RecordWriter(file).write(event.SerializeToString())

    def log(step: int, figures: Mapping[str, float]) -> None:
        values = [Summary.Value(tag=name, simple_value=value) for name, value in figures.items()]
        write(Event(step=step, summary=Summary(value=values)))

    start = Event(step=first_step, session_log=SessionLog(status=SessionLog.START))
    write(Event(file_version="brain.Event:2"), start)
    return log
