"""The terminal itself: lines in, and text out that can never be markup or an escape code."""

import codecs
import contextlib
import io
import sys
from typing import Any, TextIO

from rich.console import Console, RenderableType
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from matclash_env.errors import InputError, printable

SEAT_STYLES = ("red", "bright_blue")
_WIDEST = 100
_CLEAR_SCROLLBACK = "\x1b[3J"
_PLAIN_SYMBOLS = dict(zip("♣♦♥♠█▄░·", "cdhs#_..", strict=True))


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(_PLAIN_SYMBOLS.get(c, "?") for c in error.object[error.start : error.end]), error.end


codecs.register_error("matclash.plain", _spell_plainly)


def words(text: str, style: str = "") -> Text:
    """Any text, a user's too, with the players in their colours."""
    shown = Text(printable(text), style)
    for seat, seat_style in enumerate(SEAT_STYLES):
        shown.highlight_regex(rf"\bPlayer {seat}\b", seat_style)
    return shown


class Quit(Exception):
    """The person has asked to leave."""


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit here, before the game could be kept."""
        self.quiet = True
        raise BrokenPipeError


class Screen:
    def __init__(self, stream: TextIO) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="matclash.plain")
        if isinstance(sys.stdin, io.TextIOWrapper):
            # Refused once a caller has read from it.
            with contextlib.suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace")
        self._console = _Console(file=stream, markup=False, emoji=False, highlight=False)
        self.is_live = self._console.is_terminal

    def show(self, *parts: RenderableType) -> None:
        for part in parts:
            self._console.print(part, width=min(self._console.width, _WIDEST))

    def say(self, text: str, style: str = "") -> None:
        self.show(words(text, style))

    def complain(self, error: InputError) -> None:
        problem = str(error)
        self.say(problem[0].upper() + problem[1:] + ("" if problem[-1] in ".?" else "."), "yellow")

    def ask(self, prompt: str = "") -> str:
        """The next line of input. Raises EOFError at its end."""
        self._console.print(words(f"{prompt}> ", "bold"), end="")
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        except KeyboardInterrupt:
            self._console.print()
            raise
        if not line or not sys.stdin.isatty():
            self.say(line.strip()[:_WIDEST])
        if not line:
            raise EOFError
        return line.strip()

    def waiting(self, text: str) -> contextlib.AbstractContextManager[Any]:
        if not self.is_live or not self._console.encoding.startswith("utf"):
            return contextlib.nullcontext()
        spinner = Spinner("dots", words(text, "dim"))
        return Live(spinner, console=self._console, transient=True, redirect_stdout=False)

    def hide_all(self) -> None:
        """Wipe the screen and its scrollback, or else push what is on it out of sight."""
        if not self.is_live or self._console.is_dumb_terminal:
            self._console.line(self._console.height)
            return
        self._console.clear()
        if not self._console.legacy_windows:
            self._console.file.write(_CLEAR_SCROLLBACK)
            self._console.file.flush()
