"""Solving puzzles at the keyboard."""

from collections.abc import Sequence

from rich.padding import Padding

from matclash_app.puzzles.explanation import Explanation, explain
from matclash_app.puzzles.puzzle import Puzzle
from matclash_app.session.session import BOTH_SEATS
from matclash_app.terminal.move_menu import MoveMenu
from matclash_app.terminal.position import PositionPrinter
from matclash_app.terminal.screen import Quit, Screen
from matclash_env.errors import InputError
from matclash_env.files.schema import whole_argument
from matclash_env.render.words import player

_RECAP = 4
_KEYS = "Type the best move's number or name, or: hint, answer, skip, puzzle N, done, quit."


class PuzzleLoop:
    def __init__(self, screen: Screen, puzzles: Sequence[Puzzle]) -> None:
        self._screen, self._puzzles = screen, puzzles
        self.solved: dict[int, bool] = {}
        """By each puzzle's number: whether the first answer was right."""

    def run(self) -> None:
        self._screen.say(_KEYS, "dim")
        number = 1
        while number <= len(self._puzzles):
            number = self._pose(number)

    def _pose(self, number: int) -> int:
        """Return the number of the next."""
        screen, puzzle = self._screen, self._puzzles[number - 1]
        session = puzzle.session()
        view, end = session.view(puzzle.seat), len(session.steps)
        names = [player(seat) + (" (you)" if seat == puzzle.seat else "") for seat in BOTH_SEATS]
        printer, menu = PositionPrinter(session.game, names), MoveMenu(session.game, view)
        screen.say(f"\nPuzzle {number} of {len(self._puzzles)}, grade {puzzle.grade}.", "bold")
        for position in range(max(end + 1 - _RECAP, 0), end + 1):
            screen.show(printer.commentary(session.narrate((puzzle.seat,), position)))
        screen.show(printer.panel(view), menu.render())
        why = explain(puzzle)
        while True:
            typed = screen.ask("puzzle")
            try:
                if (following := self._jump(typed, number)) is not None:
                    return following
                if self._is_settled_by(typed, number, menu, why):
                    break
            except InputError as error:
                screen.complain(error)
        self._tell(puzzle, why, printer)
        while number < len(self._puzzles):
            try:
                return self._jump(screen.ask("Enter for the next"), number) or number + 1
            except InputError as error:
                screen.complain(error)
        return number + 1

    def _jump(self, typed: str, number: int) -> int | None:
        match typed.lower().split():
            case ["quit" | "q" | "exit"]:
                raise Quit
            case ["done"]:
                return len(self._puzzles) + 1
            case ["skip"]:
                return number + 1
            case ["puzzle", wanted]:
                return whole_argument("puzzle", wanted, 1, len(self._puzzles))
        return None

    def _is_settled_by(self, typed: str, number: int, menu: MoveMenu, why: Explanation) -> bool:
        screen = self._screen
        match typed.lower():
            case "" | "help" | "?":
                screen.say(_KEYS, "dim")
                return False
            case "hint":
                screen.say(why.hint)
                return False
            case "answer":
                self.solved.setdefault(number, False)
                screen.say(f"The answer is {why.lines[0].label}.", "bold")
                return True
        move, answers = menu.read(typed), self._puzzles[number - 1].answers
        is_right = move in answers
        self.solved.setdefault(number, is_right)
        if is_right:
            verdict = "" if move == answers[0] else "that is about as good as "
            screen.say(f"Right: {verdict}{why.lines[0].label}.", "bold green")
        else:
            screen.say("Not quite. Try another move, or type hint or answer.", "bold yellow")
        return is_right

    def _tell(self, puzzle: Puzzle, why: Explanation, printer: PositionPrinter) -> None:
        screen = self._screen
        screen.say(why.reason)
        for line, move in zip(why.lines, (puzzle.answers[0], puzzle.tempting), strict=True):
            wins = f"wins {100 * puzzle.chances[move]:.0f} games in 100"
            screen.say(f"{line.label} {wins}. On one guess at the hidden cards:", "bold")
            for position in line.positions:
                told = line.session.narrate((puzzle.seat,), position)
                screen.show(Padding.indent(printer.commentary(told), 2))
