"""Find puzzles in self-play, or prove a set of them again on new redeals."""

import argparse
import shlex
from collections import Counter
from typing import Any

import numpy as np

from matclash_agents.bots.levels import LEVELS
from matclash_agents.bots.loading import load_teacher
from matclash_agents.bots.playouts import Analyst
from matclash_app.commands import Outcome, add_force_argument, add_game_arguments
from matclash_app.progress import progress_bar
from matclash_app.puzzles import proof
from matclash_app.puzzles.files import SHIPPED, puzzles_for, write_puzzles
from matclash_app.puzzles.mining import mine
from matclash_app.puzzles.puzzle import Puzzle
from matclash_app.reasons.finding import holds, trace
from matclash_env.errors import InputError
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.files.writing import check_free
from matclash_env.registry import load_game
from matclash_env.render.words import counted

_COUNT, _MOST = 50, 200
_GAMES_A_PUZZLE, _MOST_GAMES = 100, 1_000_000
_CHECK_KEY = 1  # So that a check never meets the redeals of a search from the same seed.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--out", metavar="FILE", help="find puzzles, and write them to this new .json file")
    task.add_argument(
        "--check",
        nargs="?",
        const=SHIPPED,
        metavar="FILE",
        help="prove these again (default: the shipped ones)",
    )
    parser.add_argument("--count", metavar="N", help=f"puzzles to find: up to {_MOST} (default: {_COUNT})")
    parser.add_argument(
        "--games",
        metavar="N",
        help=f"give up after so many games (default: {_GAMES_A_PUZZLE} for each puzzle)",
    )
    add_force_argument(parser)


def run(options: argparse.Namespace) -> Outcome:
    seed = read_seed(options.seed or 0)
    if options.out is not None:
        return _find(options, seed)
    for flag in ("config", "count", "games", "force"):
        if getattr(options, flag) not in (None, False):
            raise InputError(f"--{flag} is for finding puzzles with --out, and not for --check")
    return _check(puzzles_for(options.game, options.check), seed)


def _find(options: argparse.Namespace, seed: int) -> Outcome:
    game, out = load_game(options.game, options.config), options.out
    count = _COUNT if options.count is None else whole_argument("--count", options.count, 1, _MOST)
    games = _GAMES_A_PUZZLE * count
    games = games if options.games is None else whole_argument("--games", options.games, 1, _MOST_GAMES)
    if not out:
        raise InputError("--out: name a file for the puzzles")
    check_free(out, force=options.force)
    with progress_bar("Mining", "puzzles", keep=False) as show:
        puzzles = mine(
            game, count, games, seed, lambda found, played: show(found, count, f"{played:,} games")
        )
    document = {"game": game.versioned_name(), "path": out if puzzles else None, **_summary(puzzles)}
    short = [f"{counted(games, 'game')} held {len(puzzles)} of the {count} puzzles; try more --games"]
    if not puzzles:
        return Outcome("No position had one clearly best move, so no file was written.", document, short)
    write_puzzles(out, puzzles, force=options.force)
    command = shlex.join(["matclash", "play", game.name, "--puzzles", out])
    text = f"{counted(len(puzzles), 'puzzle')} in {out}. {_grades(puzzles)}\nTo solve them:\n  {command}"
    return Outcome(text, document, short if len(puzzles) < count else [])


def _check(puzzles: list[Puzzle], seed: int) -> Outcome:
    game = puzzles[0].replay.game
    analyst = Analyst(load_teacher(game, 0))
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[_CHECK_KEY]))
    leads, failures, held, proven = [], [], 0, 0
    with progress_bar("Proving", "puzzles", keep=False) as show:
        for number, puzzle in enumerate(puzzles, 1):
            show(number - 1, len(puzzles), "")
            answer, env = puzzle.answers[0], puzzle.session().env_at()
            playouts = analyst.play_out(env, list(puzzle.chances), proof.REDEALS, rng)
            chances, proven = playouts.chances, proven + proof.is_proven(playouts, answer, puzzle.tempting)
            leads.append(chances[answer] - chances[puzzle.tempting])
            if (best := max(chances, key=chances.__getitem__)) not in puzzle.answers:
                failures.append(f"puzzle {number}: {best} did better than {answer}")
                continue
            held, reason = held + 1, puzzle.solution.reason
            if reason and not holds(reason, trace(analyst, env, answer, puzzle.tempting, rng)):
                failures.append(f"puzzle {number}: the new playouts do not bear out its reason")
    lead = float(np.median(leads))
    text = (
        f"{counted(len(puzzles), 'puzzle')} of {game.name}. {_grades(puzzles)}\n"
        f"On {proof.REDEALS} new redeals, the answer is best in {held}, by the full margins in {proven}.\n"
        f"Its median lead over the tempting move is {100 * lead:.0f} games in 100."
    )
    found = {"held": held, "proven": proven, "median_lead": lead}
    return Outcome(text, {"game": game.versioned_name(), **_summary(puzzles), **found}, failures)


def _summary(puzzles: list[Puzzle]) -> dict[str, Any]:
    grades = Counter(puzzle.grade for puzzle in puzzles)
    return {"puzzles": len(puzzles), "grades": {str(level): grades[level] for level in LEVELS}}


def _grades(puzzles: list[Puzzle]) -> str:
    return f"Of grades 1 to 5: {', '.join(map(str, _summary(puzzles)['grades'].values()))}."
