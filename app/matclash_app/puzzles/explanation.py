"""Why a puzzle's answer is right, in the game's own words."""

from dataclasses import dataclass

import numpy as np

from matclash_app.puzzles.puzzle import Puzzle
from matclash_app.reasons.finding import find_reason
from matclash_app.reasons.reason import NO_REASON, THEMES, Example, Reason, clue, sentence, theme_of
from matclash_app.session.session import Session
from matclash_env.errors import IllegalAction, InputError


@dataclass(frozen=True)
class Line:
    """How play goes on after one move, up to the moment that shows the point."""

    label: str
    """The move's."""
    session: Session
    """On one guess at the hidden cards."""
    positions: range
    """Those of the session that follow the puzzle's."""


@dataclass(frozen=True)
class Explanation:
    reason: str
    hint: str
    theme: str
    lines: tuple[Line, Line]
    """After the best move and after the tempting one."""


def explain(puzzle: Puzzle) -> Explanation:
    session, best = puzzle.session(), puzzle.answers[0]
    game, view = session.game, session.view(puzzle.seat)
    reason, example = _reason_of(puzzle, session)

    def line(moves: tuple[str, ...]) -> Line:
        imagined = session.imagined(puzzle.seat, example.seed)
        try:
            for move in moves:
                imagined.play(move)
        except IllegalAction as error:
            raise InputError(f"{puzzle.replay.source}: example: {error}") from None
        positions = range(len(session.steps) + 1, len(imagined.steps) + 1)
        return Line(game.guide.action_label(moves[0], view), imagined, positions)

    lines = line(example.best), line(example.tempting)
    if reason is None:
        return Explanation(NO_REASON, f"It is not \u201c{lines[1].label}\u201d.", "", lines)
    words = sentence(reason, game, view, best, puzzle.tempting)
    return Explanation(words, clue(reason, game), THEMES[theme_of(reason, game)], lines)


def _reason_of(puzzle: Puzzle, session: Session) -> tuple[Reason | None, Example]:
    """For a puzzle that was stored without one, it is sought now."""
    stored = puzzle.solution.reason, puzzle.solution.example
    if puzzle.solution.reason:
        return stored
    moves, rng = (puzzle.answers[0], puzzle.tempting), np.random.default_rng(0)
    return find_reason(session.coach.analyst, session.env_at(), *moves, rng) or stored
