"""The review of a finished game: its course, the costliest moves, and each position with all cards shown."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from matclash_app.session import review
from matclash_app.session.session import Session
from matclash_app.terminal.move_menu import MoveMenu
from matclash_app.terminal.position import PositionPrinter
from matclash_app.terminal.screen import SEAT_STYLES, Quit, Screen
from matclash_env.core.state import other
from matclash_env.errors import quoted
from matclash_env.render.words import player

_PLOT_WIDTH, _PLOT_HEIGHT = 60, 5
_KEYS = "Enter for the next move, back, a move's number, play (on from here), or done"


def plot(chances: Mapping[int, float], style: str) -> Text:
    """Columns of half blocks, from the deal to the last position. Each shows the latest estimate."""
    last, first = max(chances), min(chances)
    positions = [round(column * last / (_PLOT_WIDTH - 1)) for column in range(_PLOT_WIDTH)]
    shares = [chances[max((at for at in chances if at <= position), default=first)] for position in positions]
    drawn = Text()
    for row in reversed(range(_PLOT_HEIGHT)):
        halves = [round(share * 2 * _PLOT_HEIGHT) - 2 * row for share in shares]
        drawn.append(
            {_PLOT_HEIGHT - 1: "100% ", _PLOT_HEIGHT // 2: " 50% ", 0: "  0% "}.get(row, " " * 5), "dim"
        )
        drawn.append("".join(" ▄█"[min(max(half, 0), 2)] for half in halves) + "\n", style)
    return drawn.append(f"     move 1{f'move {last}':>{_PLOT_WIDTH - 6}}", "dim")


def sum_up(screen: Screen, session: Session, seats: Sequence[int]) -> None:
    if not session.coach.is_trained:
        screen.say("No trained bot fits this game and deck, so the moves cannot be judged.", "yellow")
        return
    for seat in seats:
        with screen.waiting("Weighing the moves"):
            chances, mistakes = review.chances(session, seat), review.costliest(session, seat)
            reasons = [review.why(session, mistake) for mistake in mistakes]
        screen.say(f"{player(seat)}'s chance to win, as the bot estimates it:", "bold")
        screen.show(plot(chances, SEAT_STYLES[seat]))
        screen.say("The costliest moves:" if mistakes else "No move was clearly a mistake.", "bold")
        for mistake, reason in zip(mistakes, reasons, strict=True):
            move, better = review.in_words(session, mistake)
            gain = f"about {100 * mistake.cost:.0f} more games in 100"
            screen.say(f"  Move {mistake.position + 1}: {move}. {better} would win {gain}. {reason}")


def step_through(screen: Screen, session: Session, printer: PositionPrinter, viewer: int) -> int | None:
    """Return the position from which to play on, if one is chosen."""
    moves, position = len(session.steps), None
    screen.say(f"Type {_KEYS}.", "dim")
    while True:
        typed = screen.ask("review").lower()
        if typed in ("quit", "q"):
            raise Quit
        if typed == "done":
            return None
        if typed == "play":
            return position or 0
        if typed in ("", "next", "n"):
            if position == moves - 1:
                return None
            position = 0 if position is None else position + 1
        elif typed in ("back", "b"):
            position = max((position or 0) - 1, 0)
        elif typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= moves:
            position = int(typed) - 1
        else:
            screen.say(f"{quoted(typed)}? The moves are 1 to {moves}. Type {_KEYS}.", "yellow")
            continue
        _show_move(screen, session, printer, viewer, position)


def _show_move(
    screen: Screen, session: Session, printer: PositionPrinter, viewer: int, position: int
) -> None:
    step = session.steps[position]
    screen.show(printer.panel(session.view(viewer, position), session.view(other(viewer), position)))
    if step.seat in session.people and not step.forced:
        menu = MoveMenu(session.game, session.view(step.seat, position))
        screen.show(menu.advice(session.coach.hint(session.env_at(position))))
    told = printer.commentary(session.narrate(session.listeners(viewer), position + 1))
    screen.show(Text.assemble((f"Move {position + 1} of {len(session.steps)}: ", "bold"), told))
