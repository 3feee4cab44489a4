"""The errors that a user's mistake raises."""

import contextlib
import warnings
from collections.abc import Iterator, Sequence
from contextvars import ContextVar

MAX_MISTAKES = 50
"""That one message lists."""

_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


class InputError(ValueError):
    """A name, value or file that cannot be used. The message names the cause."""


class IllegalAction(InputError):
    """An action that the rules do not allow now. Nothing has changed."""


class BrokenRule(InputError):
    """A game's own code did what no rule may."""

    seed: int | None = None
    """The deal in which it happened, if the game could be played at all."""


class InputWarning(UserWarning):
    """Input that was used, but that may not mean what was intended. The message says how it was read."""


def warn(message: str) -> None:
    """An `InputWarning`. Python shows each message once, however often its file is read."""
    if (notes := _notes.get()) is None:
        warnings.warn(printable(message), InputWarning, stacklevel=1)
    elif printable(message) not in notes:
        notes.append(printable(message))


@contextlib.contextmanager
def warnings_as_notes() -> Iterator[list[str]]:
    """Gathers what `warn` says in this thread alone, which `warnings.catch_warnings` cannot."""
    token = _notes.set(notes := list[str]())
    try:
        yield notes
    finally:
        _notes.reset(token)


def listed_mistakes(source: str, mistakes: Sequence[str]) -> str:
    """One message for all of a file's mistakes, with a line for each."""
    lines = [f"{source}: {mistake}" for mistake in mistakes[:MAX_MISTAKES]]
    if len(mistakes) > MAX_MISTAKES:
        lines.append(f"{source}: and more; mend these first")
    return printable("\n".join(lines))


def printable(text: str) -> str:
    """The text with control characters spelled out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def quoted(value: object) -> str:
    """A user's value as a message shows it: escaped and short."""
    too_long_to_print = isinstance(value, int) and value.bit_length() > 256
    text = "a huge number" if too_long_to_print else repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
