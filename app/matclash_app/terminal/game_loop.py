"""The conversation with the people at the keyboard, from the deal until they leave."""

import contextlib
import secrets
import shlex
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from rich.panel import Panel
from rich.table import Table

from matclash_app.puzzles.mistakes import puzzles_from
from matclash_app.session.opponents import Pace
from matclash_app.session.session import BOTH_SEATS, Session
from matclash_app.terminal.move_menu import MoveMenu
from matclash_app.terminal.position import PositionPrinter
from matclash_app.terminal.puzzles import PuzzleLoop
from matclash_app.terminal.review import step_through, sum_up
from matclash_app.terminal.saving import save_anywhere, save_as
from matclash_app.terminal.screen import Quit, Screen, words
from matclash_env.core.state import other
from matclash_env.errors import InputError, quoted
from matclash_env.files.schema import MAX_SEED
from matclash_env.render.words import player

_HELP = {
    "a number or name": "make that move",
    "hint": "what the bot would do, and its estimate of your chance",
    "undo": "take back the last move that was chosen; the game becomes practice",
    "cancel": "take back an action that you have begun but not finished, at no cost",
    "rules, cards": "how to play, and what each card does",
    "table": "show the position again",
    "save [FILE]": "write a replay; before the end, the game becomes practice",
    "review, again": "after the game: step through it, or start a new one",
    "puzzles": "after the game: try your costliest moves again",
    "quit": "leave; an unfinished game is saved",
}
_SHORT_FORMS = {"q": "quit", "exit": "quit", "?": "help", "rematch": "again"}
_RECAP = 12


def dice_for(seed: int | None) -> list[int]:
    return [secrets.randbits(63) if seed is None else seed ^ seat for seat in BOTH_SEATS]


class GameLoop:
    """`players` says who sits in each seat, and `seat` is the one from which the game is first seen."""

    def __init__(
        self,
        screen: Screen,
        session: Session,
        pace: Pace,
        players: Sequence[str],
        seat: int,
        *,
        is_seeded: bool,
    ) -> None:
        self._screen, self._pace, self._is_seeded = screen, pace, is_seeded
        self._takes_turns = len(session.people) == 2
        self._viewer = session.people[0] if len(session.people) == 1 else seat
        self._names = [
            player(each) + ("" if self._takes_turns else " (you)" if each in session.people else f" ({name})")
            for each, name in enumerate(players)
        ]
        self._seating = ["--seat", "1"] if self._viewer == 1 else []
        self._seating += ["--bot", players[other(self._viewer)]]
        self._printer = PositionPrinter(session.game, self._names)
        self._sit_down(session)

    def _sit_down(self, session: Session) -> None:
        self._session = session
        self._untold = [max(len(session.steps) - _RECAP, 0)] * 2
        """By seat: the first position whose commentary it has not been shown."""
        self._has_keyboard = not self._takes_turns
        self._saved: Path | None = None
        """Where the game is, exactly as it stands."""

    def run(self) -> str:
        """Play until the people leave, and return the last words."""
        try:
            with _signals_as_interrupts():
                self._welcome()
                while True:
                    self._play_on()
        except Quit:
            is_worth_keeping = not self._session.over
        except (EOFError, KeyboardInterrupt, BrokenPipeError):
            is_worth_keeping = bool(self._session.people) or not self._session.over
        except InputError as error:
            raise InputError(f"{error}\n{self._keep()}") from None
        except OSError as error:
            raise InputError(f"the game cannot be shown or read: {error.strerror}\n{self._keep()}") from None
        parting = self._keep() if is_worth_keeping or self._saved else "Thanks for playing."
        if self._takes_turns and self._has_keyboard and not self._session.over:
            with contextlib.suppress(OSError):
                self._screen.hide_all()
        return parting

    def report(self) -> dict[str, Any]:
        session = self._session
        return {
            "game": session.game.name,
            "seat": self._viewer,
            "moves": len(session.steps),
            "result": session.view(self._viewer)["result"],
            "practice": session.practice,
            "replay": self._saved and str(self._saved),
        }

    def _keep(self) -> str:
        session, was_practice = self._session, self._session.practice
        self._saved = self._saved or save_anywhere(session.replay())
        session.practice = was_practice
        purpose = "review it" if session.over else "play on"
        command = shlex.join(["matclash", "play", "--replay", str(self._saved), *self._seating])
        return f"The game is saved. To {purpose}:\n  {command}"

    def _welcome(self) -> None:
        game = self._session.game
        self._screen.say(f"{game.title}. {self._names[0]} against {self._names[1]}.", "bold")
        self._screen.say(game.guide.rules()[0])
        self._screen.say(
            "Type a move's number or name, or: hint, undo, rules, cards, save, quit, help.\n", "dim"
        )

    def _play_on(self) -> None:
        session = self._session
        seat = session.to_move
        if seat is None:
            self._after_the_game()
        elif self._takes_turns and not (self._has_keyboard and seat == self._viewer):
            self._hand_over(seat)
        elif not session.needs_no_person:
            self._take_a_move()
        else:
            self._tell()
            self._saved = None
            if seat in session.people:
                session.step()
            else:
                time.sleep(self._pace.step(session))

    def _tell(self) -> None:
        """The commentary that the viewer has not had yet."""
        session, viewer = self._session, self._viewer
        listeners = (viewer,) if session.people else session.listeners(viewer)
        for position in range(self._untold[viewer], len(session.steps) + 1):
            line = self._printer.commentary(session.narrate(listeners, position))
            step = session.steps[position - 1] if position else None
            if step and step.forced and step.seat == viewer and viewer in session.people:
                line.append(" (the only move)", "dim")
            self._screen.show(line)
        self._untold[viewer] = len(session.steps) + 1

    def _hand_over(self, seat: int) -> None:
        """Nothing on this screen is anyone's secret."""
        if self._has_keyboard:
            self._screen.hide_all()
        self._has_keyboard = False
        message = f"Pass the keyboard to {player(seat)}. {player(other(seat))}, look away."
        self._screen.show(Panel(words(message, "bold"), padding=(1, 2), expand=False))
        typed = self._screen.ask(f"{player(seat)}, press Enter")
        if _command(typed)[0] == "quit":
            raise Quit
        self._viewer, self._has_keyboard = seat, True

    def _take_a_move(self) -> None:
        view = self._session.view(self._viewer)
        menu = MoveMenu(self._session.game, view)
        self._tell()
        self._screen.show(self._printer.panel(view), menu.render())
        if self._session.can_cancel:
            self._screen.say("Or type cancel, to take this action back at no cost.", "dim")
        self._converse(menu)

    def _after_the_game(self) -> None:
        session, viewer = self._session, self._viewer
        view = session.view(viewer)
        winner, guide = view["result"]["winner"], session.game.guide
        if winner is None or len(session.people) == 1:
            verdict = guide.verdict(view)
        else:
            verdict = guide.verdict(session.view(winner)).replace("You win", f"{self._names[winner]} wins")
        self._tell()
        self._screen.show(self._printer.panel(view, session.view(other(viewer))))
        self._screen.say(f"{verdict} This game was practice." if session.practice else verdict, "bold")
        puzzles = "puzzles, " if session.people and session.coach.is_trained else ""
        undo = "undo, " if session.can_undo else ""
        self._screen.say(f"Type review, {puzzles}again, {undo}save or quit.", "dim")
        self._converse(None)

    def _converse(self, menu: MoveMenu | None) -> None:
        """Ask until the position has to be shown anew."""
        while True:
            typed = self._screen.ask()
            try:
                if typed and self._obey(typed, menu):
                    self._screen.say("")
                    return
            except InputError as error:
                self._screen.complain(error)

    def _obey(self, typed: str, menu: MoveMenu | None) -> bool:
        """Return whether the position has to be shown anew."""
        session, screen = self._session, self._screen
        match _command(typed):
            case "quit", "":
                raise Quit
            case "help", "":
                screen.show(_listing(_HELP))
            case "rules", "":
                screen.show(Panel(words("\n\n".join(session.game.guide.rules())), border_style="dim"))
            case "cards", "":
                screen.show(self._card_list())
            case "save", name:
                self._save(name)
            case "table", "":
                return True
            case "undo" | "cancel" as command, "":
                self._take_back(session.undo if command == "undo" else session.cancel)
                return True
            case "hint", "" if menu:
                screen.show(menu.advice(session.hint()))
            case "review" | "puzzles" | "again" as command, "" if menu:
                raise InputError(f"'{command}' is for after the game")
            case _ if menu:
                move, self._saved = menu.read(typed), None
                session.play(move)
                return True
            case "review", "":
                self._review()
                return True
            case "puzzles", "":
                self._own_puzzles()
                return True
            case "again", "":
                seed = (session.seed + 1) % (MAX_SEED + 1) if self._is_seeded else None
                self._change_to(Session(session.game, session.bots, seed, dice=dice_for(seed)))
                return True
            case _:
                raise InputError(f"the game is over, so {quoted(typed)} does nothing: review, again or quit")
        return False

    def _card_list(self) -> Table:
        game = self._session.game
        by_text: dict[str, list[str]] = {}
        for card, copies in game.deck().items():
            if copies:
                label = game.guide.card_label(card) + (f" x{copies}" if copies > 1 else "")
                by_text.setdefault(game.guide.card_text(card), []).append(label)
        if len(by_text) == 1:
            return _listing({f"Each of the {game.deck().total()} cards": next(iter(by_text))})
        return _listing({", ".join(labels): text for text, labels in by_text.items()})

    def _save(self, name: str) -> None:
        session, was_practice = self._session, self._session.practice
        try:
            self._saved = save_as(name, session.replay()) if name else save_anywhere(session.replay())
        except InputError:
            session.practice = was_practice
            raise
        note = ""
        if session.practice != was_practice:
            note = " The file shows every card, so this game is now practice."
        self._screen.say(f"Saved as {self._saved}.{note}")

    def _take_back(self, how: Callable[[], None]) -> None:
        how()
        self._saved = None
        self._untold = [min(untold, len(self._session.steps) + 1) for untold in self._untold]
        note = " This game is practice." if self._session.practice else ""
        self._screen.say(f"Taken back.{note}", "yellow")

    def _review(self) -> None:
        session = self._session
        sum_up(self._screen, session, session.people or BOTH_SEATS)
        position = step_through(self._screen, session, self._printer, self._viewer)
        if position is not None:
            self._change_to(Session.from_replay(session.replay(), session.bots, position, session.dice))

    def _own_puzzles(self) -> None:
        session = self._session
        if not session.coach.is_trained:
            raise InputError("no trained bot fits this game and deck, so the moves cannot be judged")
        with self._screen.waiting("Weighing the moves"):
            puzzles = [puzzle for seat in session.people for puzzle in puzzles_from(session, seat)]
        if not puzzles:
            raise InputError("no move of yours was a mistake with a clear cause, so there are no puzzles")
        PuzzleLoop(self._screen, puzzles).run()

    def _change_to(self, session: Session) -> None:
        session.coach = self._session.coach
        self._sit_down(session)
        if self._takes_turns:
            self._screen.hide_all()


@contextlib.contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """So that closing the terminal, or `kill`, saves the game as Ctrl-C does."""
    with contextlib.ExitStack() as stack:
        for number in (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)):
            if (
                threading.current_thread() is threading.main_thread()
                and signal.getsignal(number) == signal.SIG_DFL
            ):
                stack.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        yield


def _command(typed: str) -> tuple[str, str]:
    word, _, rest = typed.partition(" ")
    return _SHORT_FORMS.get(word.lower(), word.lower()), rest.strip()


def _listing(entries: dict[str, str]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(max_width=32, overflow="fold")
    for name, text in entries.items():
        grid.add_row(words(name, "bold"), words(text))
    return grid
