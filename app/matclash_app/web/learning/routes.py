"""The addresses of the lessons, the puzzles and the player's progress."""

from typing import Annotated

from fastapi import APIRouter, Depends

from matclash_app.lessons.lesson import Lesson, lessons_of
from matclash_app.puzzles.files import shipped_puzzles
from matclash_app.puzzles.mistakes import puzzles_from
from matclash_app.puzzles.puzzle import Puzzle
from matclash_app.reasons.reason import THEMES
from matclash_app.session.opponents import LADDER
from matclash_app.web.learning.exercises import lesson_frames, puzzle_answer, puzzle_position
from matclash_app.web.learning.next_puzzle import Listed, next_puzzle
from matclash_app.web.learning.progress import Progress
from matclash_app.web.learning.record import record
from matclash_app.web.menu import Menu
from matclash_app.web.refusal import Refusal
from matclash_app.web.routes import Body, Browser, Manager, Seating
from matclash_app.web.table import Message, Terms
from matclash_app.web.table_manager import TableManager
from matclash_env.errors import quoted

router = APIRouter(prefix="/api")


async def _progress_of(manager: Manager, browser: Browser) -> Progress:
    return Progress(manager.store, browser)


Player = Annotated[Progress, Depends(_progress_of)]


class _Answer(Body):
    move: str


class _PlayOn(Body):
    opponent: str


def _courses(menu: Menu) -> dict[str, str]:
    """The games that have lessons and puzzles, with their titles."""
    return {name: decks["default"].game.title for name, decks in menu.decks.items() if lessons_of(name)}


async def _course_of(manager: Manager, game: str) -> str:
    if game not in _courses(manager.menu):
        raise Refusal(404, f"there are no lessons or puzzles for {quoted(game)}")
    return game


Course = Annotated[str, Depends(_course_of)]


def _listed_lessons(player: Progress, game: str) -> list[Message]:
    done = player.marks("lesson", game)
    return [{"key": each.key, "title": each.title, "done": each.key in done} for each in lessons_of(game)]


@router.get("/progress")
async def read_progress(manager: Manager, player: Player) -> Message:
    courses = _courses(manager.menu)
    games = {}
    for name in manager.menu.decks:
        course = name.removesuffix("_dual")  # A dual is taught by its bout.
        solved = {key for key, is_solved in player.marks("puzzle", course).items() if is_solved}
        if solved:  # That of a deleted game is gone.
            solved &= {each.key for each in await _listed_puzzles(manager, player, course)}
        games[name] = {
            "record": record(player.results(name), len(LADDER)),
            "course": course if course in courses else None,
            "lessons": _listed_lessons(player, course),
            "puzzles_solved": len(solved),
        }
    return {"is_new": player.is_new(), "games": games}


async def _lesson_of(course: Course, key: str) -> Lesson:
    for lesson in lessons_of(course):
        if lesson.key == key:
            return lesson
    raise Refusal(404, f"there is no lesson {quoted(key)}")


@router.get("/lessons/{game}/{key}")
async def read_lesson(
    manager: Manager, player: Player, course: Course, lesson: Annotated[Lesson, Depends(_lesson_of)]
) -> Message:
    frames = await manager.preparing.run(lambda: lesson_frames(manager.menu, lesson))
    return frames | {"lessons": _listed_lessons(player, course)}


@router.post("/lessons/{game}/{key}/done")
async def finish_lesson(
    player: Player, course: Course, lesson: Annotated[Lesson, Depends(_lesson_of)]
) -> Message:
    player.mark("lesson", course, lesson.key, solved=True)
    return {"lessons": _listed_lessons(player, course)}


async def _shipped(manager: TableManager, game: str) -> tuple[Puzzle, ...]:
    return await manager.reading.run(lambda: shipped_puzzles(game))


async def _listed_puzzles(manager: TableManager, player: Progress, game: str) -> list[Listed]:
    """A player's own come first. One that we also ship keeps its place."""
    puzzles, marks = await _shipped(manager, game), player.marks("puzzle", game)
    shipped = {each.id: Listed(each.id, each.grade, each.theme, marks.get(each.id)) for each in puzzles}
    own = [
        Listed(key, None, None, marks.get(key), f"{each.table_id}/{each.position}/{each.seat}")
        for key, each in player.own_puzzles(game).items()
        if key not in shipped
    ]
    return [*own, *shipped.values()]


@router.get("/puzzles/{game}")
async def list_puzzles(manager: Manager, player: Player, course: Course) -> Message:
    puzzles = await _listed_puzzles(manager, player, course)
    return {
        "courses": _courses(manager.menu),
        "themes": THEMES,
        "puzzles": [each._asdict() for each in puzzles],
        "next": next_puzzle(puzzles),
        "unexamined": len(player.unexamined(course)),
    }


@router.post("/puzzles/{game}/examine")
async def examine(manager: Manager, player: Player, course: Course) -> Message:
    """Make puzzles of the costliest moves of the latest game that has not been examined."""
    for table_id in player.unexamined(course)[:1]:
        earlier = [each.answers for each in player.own_puzzles(course).values()]
        player.add_own_puzzles(table_id, await _costliest_as_puzzles(manager, table_id, earlier))
    return await list_puzzles(manager, player, course)


async def _costliest_as_puzzles(
    manager: TableManager, table_id: str, earlier: list[list[str]]
) -> list[Puzzle]:
    try:
        async with manager.locked(table_id) as table:
            table.require_no_secrets()
            replay, seat = table.session.replay(), table.session.people[0]
    except Refusal as refusal:
        if refusal.status == 422:  # A damaged game must not stand in the way of the others.
            return []
        raise
    since = table.terms.began
    return await manager.weigh(
        table.deck, replay, lambda session: puzzles_from(session, seat, since, earlier)
    )


async def _puzzle_of(manager: Manager, player: Player, course: Course, key: str) -> Puzzle:
    shipped = (puzzle for puzzle in await _shipped(manager, course) if puzzle.id == key)
    puzzle = next(shipped, None) or player.own_puzzle(course, key)
    if puzzle is None:
        raise Refusal(404, "this browser has no such puzzle; one of your own goes when its game is deleted")
    return puzzle


Posed = Annotated[Puzzle, Depends(_puzzle_of)]


@router.get("/puzzles/{game}/{key}")
async def read_puzzle(manager: Manager, puzzle: Posed) -> Message:
    return await manager.preparing.run(lambda: puzzle_position(manager.menu, puzzle))


@router.post("/puzzles/{game}/{key}/answer")
async def answer(manager: Manager, player: Player, course: Course, puzzle: Posed, given: _Answer) -> Message:
    told = await manager.preparing.run(lambda: puzzle_answer(manager.menu, puzzle, given.move))
    player.mark("puzzle", course, puzzle.id, solved=told["solved"])
    return told | {"next": next_puzzle(await _listed_puzzles(manager, player, course), puzzle.id)}


@router.post("/puzzles/{game}/{key}/play-on")
async def play_on(manager: Manager, browser: Browser, puzzle: Posed, wanted: _PlayOn) -> Message:
    deck = await manager.preparing.run(lambda: manager.menu.find_deck(puzzle.replay.game, "From a puzzle"))
    opponents = Seating(opponent=wanted.opponent, seat=puzzle.seat).opponents(deck)
    terms = Terms(began=len(puzzle.replay.moves))
    return await manager.open(browser, deck, opponents, terms, puzzle.replay)
