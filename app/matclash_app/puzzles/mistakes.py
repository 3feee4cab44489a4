"""A player's costliest moves as puzzles."""

from collections.abc import Iterable

import numpy as np

from matclash_agents.bots.playouts import Horizon
from matclash_app.puzzles import proof
from matclash_app.puzzles.puzzle import Puzzle
from matclash_app.session.review import Mistake
from matclash_app.session.session import Session
from matclash_env.replay import Replay

# Somebody is waiting, so the playouts are fewer and shorter than a mined puzzle's.
_REDEALS, _HORIZON = 200, Horizon(40)
_LEAST_COST, _STANDARD_ERRORS = 0.03, 2


def puzzles_from(session: Session, seat: int, mistakes: Iterable[Mistake]) -> list[Puzzle]:
    """A review's mistakes that hold on new redeals, each with the move that was made as the tempting one.

    Every move that is not clearly worse than the best is an answer.
    """
    puzzles, levels = [], proof.load_levels(session.game)
    for mistake in mistakes:
        env, rng = session.env_at(mistake.position), np.random.default_rng([mistake.position, seat, 1])
        legal = session.view(seat, mistake.position)["legal"]
        playouts = session.coach.analyst.play_out(env, legal, _REDEALS, rng, _HORIZON)
        if not playouts.beats(mistake.better, mistake.move, _LEAST_COST, _STANDARD_ERRORS):
            continue
        best, *others = sorted(legal, key=playouts.chances.__getitem__, reverse=True)
        as_good = [move for move in others if not playouts.beats(best, move, _LEAST_COST, _STANDARD_ERRORS)]
        answers = [best, *(move for move in as_good if move != mistake.move)]
        solution = proof.solution_of(
            env, playouts, answers, mistake.move, proof.solvers(levels, env, answers)
        )
        moves = [step.move for step in session.steps[: mistake.position]]
        puzzles.append(Puzzle(Replay(session.game, session.seed, moves, session.setup), solution))
    return puzzles
