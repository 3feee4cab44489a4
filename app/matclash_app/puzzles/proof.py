"""What makes a position a puzzle, and what is kept of the evidence."""

from collections.abc import Sequence

import numpy as np

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.levels import LEVELS
from matclash_agents.bots.loading import load_for
from matclash_agents.bots.playouts import Playouts
from matclash_app.puzzles.puzzle import Example, Risk, Solution
from matclash_env.aec import AGENTS, GameEnv
from matclash_env.core.game import Game

REDEALS = 500
MARGIN, TEMPTING_MARGIN = 0.05, 0.1
"""In chance to win: the answer's lead over every other move, and over the tempting one."""
STANDARD_ERRORS = 3
_LEAST_RISK = 0.05


def is_proven(playouts: Playouts, answer: str, tempting: str, errors: float = STANDARD_ERRORS) -> bool:
    return all(
        playouts.beats(answer, rival, TEMPTING_MARGIN if rival == tempting else MARGIN, errors)
        for rival in playouts.moves
        if rival != answer
    )


def load_levels(game: Game) -> list[Bot]:
    return [load_for(game, f"level:{level}", 0) for level in LEVELS]


def solvers(levels: Sequence[Bot], env: GameEnv, answers: Sequence[str]) -> tuple[int, ...]:
    """The levels that find an answer more often than not."""
    policies = (bot.policy(env) for bot in levels)
    return tuple(level for level, p in enumerate(policies, 1) if sum(p[move] for move in answers) > 0.5)


def solution_of(
    env: GameEnv, playouts: Playouts, answers: Sequence[str], tempting: str, solved_by: tuple[int, ...]
) -> Solution:
    rows = [playouts.moves.index(move) for move in (answers[0], tempting)]
    risk = _risk(env.game, playouts, rows)
    return Solution(
        seat=AGENTS.index(env.agent_selection),
        answers=tuple(answers),
        tempting=tempting,
        chances={move: round(chance, 3) for move, chance in playouts.chances.items()},
        redeals=len(playouts.seeds),
        solved_by=solved_by,
        risk=risk,
        example=_example(env.game, playouts, rows, risk),
    )


def _risk(game: Game, playouts: Playouts, rows: list[int]) -> Risk | None:
    how, lost = playouts.how[rows], playouts.points[rows] == 0
    if (how < 0).any():
        return None
    shares = np.array([(lost & (how == index)).mean(axis=1) for index in range(len(game.endings))])
    worst = int((shares[:, 1] - shares[:, 0]).argmax())
    best, tempting = shares[worst].round(3).tolist()
    return (
        Risk(ending=game.endings[worst], best=best, tempting=tempting)
        if tempting - best >= _LEAST_RISK
        else None
    )


def _example(game: Game, playouts: Playouts, rows: list[int], risk: Risk | None) -> Example:
    """Of the redeals on which the choice matters most, the shortest; one that shows the risk, if any does."""
    points, steps = playouts.points[rows], playouts.steps[rows].sum(axis=0)
    gains = points[0] - points[1]
    elsewhere = playouts.how[rows[1]] != (game.endings.index(risk.ending) if risk else -2)
    column = int(np.lexsort((steps, elsewhere, gains < 0.75 * gains.max()))[0])
    best, tempting = (
        tuple(game.action_names[action] for action in line if action >= 0)
        for line in playouts.lines[rows, column]
    )
    seed, outcomes = int(playouts.seeds[column]), tuple(points[:, column].round(2).tolist())
    return Example(seed=seed, best=best, tempting=tempting, points=outcomes)
