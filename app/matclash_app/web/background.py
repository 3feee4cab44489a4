"""Processes that work for the server on the time that its tables leave, and that end when it does."""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO

import psutil

# At the lowest, any other busy program would all but stop them.
if sys.platform == "win32":
    _LOW_PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS
else:
    _LOW_PRIORITY = 10


def start(module: str, *arguments: str, errors: IO[bytes] | int) -> "subprocess.Popen[bytes]":
    """Run a module of ours, which is to call `follow_the_server`."""
    process = subprocess.Popen(
        # -P keeps the working folder's files from being imported.
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        process_group=0,  # Ctrl-C is the server's to act on.
    )
    with contextlib.suppress(psutil.Error):  # The server's own may be lower still.
        psutil.Process(process.pid).nice(_LOW_PRIORITY)
    return process


def follow_the_server(on_line: Callable[[str], None] = lambda line: None) -> None:
    """Hand on the server's lines, and exit when its end of the pipe closes, as it does even at a kill."""
    # On Windows, whatever touches a pipe waits while a thread is reading it, and SciPy's libraries and new
    # processes touch standard input as they start. So the pipe moves to a descriptor that only we know.
    lifeline = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)

    def listen() -> None:
        # Unbuffered, since Python cannot exit while a thread waits in a buffered read.
        with os.fdopen(lifeline, "rb", buffering=0) as pipe:
            for line in pipe:
                on_line(line.decode().strip())
        os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
