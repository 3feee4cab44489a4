"""What makes a position a puzzle, and what is kept of the evidence."""

from collections.abc import Sequence

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.levels import LEVELS
from matclash_agents.bots.loading import load_for
from matclash_agents.bots.playouts import Playouts
from matclash_app.puzzles.puzzle import Solution
from matclash_app.reasons.finding import Told
from matclash_env.aec import AGENTS, GameEnv
from matclash_env.core.game import Game

REDEALS = 500
MARGIN, TEMPTING_MARGIN = 0.05, 0.1
"""In chance to win: the answer's lead over every other move, and over the tempting one."""
STANDARD_ERRORS = 3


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
    env: GameEnv,
    playouts: Playouts,
    answers: Sequence[str],
    tempting: str,
    solved_by: tuple[int, ...],
    told: Told,
) -> Solution:
    return Solution(
        seat=AGENTS.index(env.agent_selection),
        answers=tuple(answers),
        tempting=tempting,
        chances={move: round(chance, 3) for move, chance in playouts.chances.items()},
        redeals=len(playouts.seeds),
        solved_by=solved_by,
        reason=told.reason,
        example=told.example,
    )
