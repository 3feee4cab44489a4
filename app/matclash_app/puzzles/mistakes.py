"""A player's costliest moves as puzzles."""

from collections.abc import Iterable, Sequence

import numpy as np

from matclash_agents.bots.playouts import Horizon
from matclash_app.puzzles import proof
from matclash_app.puzzles.puzzle import Puzzle
from matclash_app.reasons.finding import find_reason
from matclash_app.session.review import Mistake, costliest
from matclash_app.session.session import Session
from matclash_env.replay import Replay

# Somebody is waiting, so the playouts are fewer and shorter than a mined puzzle's.
_REDEALS, _HORIZON = 200, Horizon(40)
_LEAST_COST, _STANDARD_ERRORS = 0.03, 2
_MISTAKES_TRIED, _MOST_A_GAME = 8, 3
_ALWAYS_WELCOME, _SHARE_OF_AN_ANSWER = 2, 1 / 3


def puzzles_from(
    session: Session, seat: int, since: int = 0, earlier: Iterable[Sequence[str]] = ()
) -> list[Puzzle]:
    """From the seat's costliest moves. `earlier` has the answers of the puzzles that the player has already.

    A player with one bad habit would get one puzzle over and over, so no answer may crowd out the others.
    """
    puzzles, answers = list[Puzzle](), list(earlier)
    for mistake in costliest(session, seat, _MISTAKES_TRIED, since):
        if _is_welcome([mistake.better], answers):
            puzzle = puzzle_from(session, seat, mistake)
            if puzzle and _is_welcome(puzzle.answers, answers):
                puzzles.append(puzzle)
                answers.append(puzzle.answers)
        if len(puzzles) == _MOST_A_GAME:
            break
    return puzzles


def _is_welcome(answers: Sequence[str], earlier: Sequence[Sequence[str]]) -> bool:
    most = max(_ALWAYS_WELCOME, _SHARE_OF_AN_ANSWER * (len(earlier) + 1))
    return all(sum(move in each for each in earlier) + 1 <= most for move in answers)


def puzzle_from(session: Session, seat: int, mistake: Mistake) -> Puzzle | None:
    """If the mistake holds on new redeals, and has a reason. The move that was made is the tempting one.

    Every move that is not clearly worse than the best is an answer.
    """
    env, rng = session.env_at(mistake.position), np.random.default_rng([mistake.position, seat, 1])
    analyst, legal = session.coach.analyst, session.view(seat, mistake.position)["legal"]
    playouts = analyst.play_out(env, legal, _REDEALS, rng, _HORIZON)
    if not playouts.beats(mistake.better, mistake.move, _LEAST_COST, _STANDARD_ERRORS):
        return None
    best, *others = sorted(legal, key=playouts.chances.__getitem__, reverse=True)
    if not (told := find_reason(analyst, env, best, mistake.move, rng)):
        return None
    as_good = [move for move in others if not playouts.beats(best, move, _LEAST_COST, _STANDARD_ERRORS)]
    answers = [best, *(move for move in as_good if move != mistake.move)]
    solved_by = proof.solvers(proof.load_levels(session.game), env, answers)
    solution = proof.solution_of(env, playouts, answers, mistake.move, solved_by, told)
    moves = [step.move for step in session.steps[: mistake.position]]
    return Puzzle(Replay(session.game, session.seed, moves, session.setup), solution)
