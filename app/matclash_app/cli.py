"""The entry point: picks the command, and turns a user's mistake into a short message."""

import argparse
import contextlib
import functools
import importlib.metadata
import json
import os
import pkgutil
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, TextIO

from matclash_app import commands
from matclash_env.errors import InputError, InputWarning, printable

_MISTAKE, _INTERRUPTED = 2, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_MISTAKE, printable(f"{self.prog}: {message}\nSee '{self.prog} --help'.\n"))

    def _print_message(self, message: str, file: Any = None) -> None:
        """The inherited one keeps quiet when help cannot be written."""
        if file is sys.stdout:
            _print(message, end="")
        else:
            _say(message.rstrip())


def _parser() -> argparse.ArgumentParser:
    # No abbreviations: a later flag must not make a script's shortened one ambiguous.
    parser = _Parser(
        prog="matclash", description="Environments and bots for tabletop fighting games.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=importlib.metadata.version("matclash"))
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    for _, name, _ in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{name}")
        command = choices.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.add_arguments(command)
        command.add_argument("--json", action="store_true", help="print one JSON document instead")
        command.set_defaults(run=module.run)
    return parser


def _say(text: str) -> None:
    with _unless_unwritable(sys.stderr):
        print(printable(text), file=sys.stderr, flush=True)


@contextlib.contextmanager
def _unless_unwritable(stream: TextIO) -> Iterator[None]:
    """Drop what the stream cannot take, so that Python's last flush does not complain of it."""
    try:
        yield
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextlib.contextmanager
def _plain_warnings() -> Iterator[None]:
    say_once = functools.cache(_say)
    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = lambda message, *_where, **_more: say_once(f"note: {message}")
        yield


@contextlib.contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """So that SIGTERM stops workers and removes unfinished files, as Ctrl-C does."""
    with contextlib.ExitStack() as afterwards:
        if threading.current_thread() is threading.main_thread():
            earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
            afterwards.callback(signal.signal, signal.SIGTERM, earlier)
        yield


def main(arguments: Sequence[str] | None = None) -> int:
    # Python leaves a closed stream as None. Writing to a read-only one fails as writing to a closed one does.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    try:
        return _run(arguments)
    except InputError as error:
        _say(f"matclash: {error}")
    except BrokenPipeError:
        return 0  # The reader (`head`, say) has all that it wants.
    except OSError as error:
        _say(f"matclash: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")
    except MemoryError as error:
        _say(f"matclash: out of memory. {error}".strip())
    except KeyboardInterrupt as interruption:
        _say(f"matclash: interrupted. {interruption}".strip())
        return _INTERRUPTED
    finally:
        for stream in (sys.stdout, sys.stderr):
            with _unless_unwritable(stream):
                stream.flush()
    return _MISTAKE


def _run(arguments: Sequence[str] | None) -> int:
    options = _parser().parse_args(arguments)
    # Whatever a library or a user's bot prints stays out of the result.
    with _termination_as_interrupt(), _plain_warnings(), contextlib.redirect_stdout(sys.stderr):
        commands.apply_answers(options)
        outcome = options.run(options)
    try:
        _print(json.dumps(outcome.document, indent=2) if options.json else printable(outcome.text))
    finally:
        for failure in outcome.failures:
            _say(failure)
    return 1 if outcome.failures else 0


def _print(text: str, end: str = "\n") -> None:
    encoding = sys.stdout.encoding or "utf-8"
    try:
        with contextlib.suppress(BrokenPipeError):
            print(text.encode(encoding, "backslashreplace").decode(encoding), end=end, flush=True)
    except OSError as error:
        raise InputError(f"standard output cannot be written: {error.strerror}") from None
