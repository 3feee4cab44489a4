"""Lessons and puzzles as the page gets them. No table stays open for one, so they take no place in memory."""

from matclash_app.lessons.lesson import LEARNER, Lesson
from matclash_app.puzzles.explanation import Line, explain
from matclash_app.puzzles.puzzle import Puzzle
from matclash_app.session.session import BOTH_SEATS, Session
from matclash_app.web.menu import Deck, Menu, Opponent
from matclash_app.web.table import Message, Table
from matclash_app.web.visit import Visit, scene
from matclash_env.errors import InputError, quoted
from matclash_env.replay import Replay


def _table(menu: Menu, replay: Replay, seat: int, rival: str, upto: int | None = None) -> Table:
    """The replay as one seat sees it. The other's bot never moves, and only keeps its cards hidden."""
    opponents = [None if each == seat else Opponent("random", rival, "", "") for each in BOTH_SEATS]
    bots = [each.load(replay.game, 0) if each else None for each in opponents]
    return Table(menu.find_deck(replay.game, "Standard"), Session.from_replay(replay, bots, upto), opponents)


def lesson_frames(menu: Menu, lesson: Lesson) -> Message:
    """Every position of a lesson, with the line that led to it, and the learner's task where there is one."""
    replay = lesson.replay()
    table = _table(menu, replay, LEARNER, "Coach", upto=0)
    about, frames = Visit(table).whole()["about"], []
    for position in range(len(replay.moves) + 1):
        if position:
            table.session.play(replay.moves[position - 1])
            table.changed()
        news, note = Visit(table).news(), lesson.notes.get(position)
        task = note and {
            "move": note.play,
            "say": note.say,
            "instead": {move: note.objection(move) for move in table.session.legal if move != note.play},
        }
        line = news["log"]["lines"][0] | ({"made_for_you": False} if position - 1 in lesson.notes else {})
        frames.append({"scene": news["scene"], "line": line, "task": task})
    return {
        "about": about,
        "title": lesson.title,
        "idea": lesson.idea,
        "moral": lesson.moral,
        "frames": frames,
    }


def puzzle_position(menu: Menu, puzzle: Puzzle) -> Message:
    whole = Visit(_table(menu, puzzle.replay, puzzle.seat, "Rival")).whole()
    return {key: whole[key] for key in ("about", "scene", "log")}


def puzzle_answer(menu: Menu, puzzle: Puzzle, move: str) -> Message:
    """All that the page needs to judge further tries, give a hint, and play the lines."""
    if move not in puzzle.chances:
        raise InputError(f"{quoted(move)} is not legal now; legal: {', '.join(puzzle.chances)}")
    why, deck = explain(puzzle), menu.find_deck(puzzle.replay.game, "Standard")
    return {
        "solved": move in puzzle.answers,
        "reason": why.reason,
        "hint": why.hint,
        "theme": why.theme,
        "lines": [{"label": line.label, "frames": _frames(deck, line, puzzle.seat)} for line in why.lines],
        "answers": puzzle.answers,
        "tempting": puzzle.tempting,
        "chances": sorted(puzzle.chances.items(), key=lambda pair: -pair[1]),
    }


def _frames(deck: Deck, line: Line, seat: int) -> list[Message]:
    """From the puzzle's position on, with the imagined cards shown."""
    table, listeners = Table(deck, line.session, [None, None]), line.session.listeners(seat)
    return [
        {
            "scene": scene(table, seat, position, shows_all=True),
            "line": table.line(position, listeners, None) if position in line.positions else None,
            "next": step.move if (step := next(iter(line.session.steps[position:]), None)) else None,
        }
        for position in (line.positions.start - 1, *line.positions)
    ]
