"""The bots as people meet them: by level, and at a pace that does not give a forced move away."""

import math
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple

from matclash_agents.bots.loading import load_for
from matclash_app.session.session import Session
from matclash_env.core.game import Game


class Character(NamedTuple):
    number: int
    name: str
    blurb: str


LADDER = {
    "level:1": Character(1, "Newcomer", "Knows the rules, and sees only the next points."),
    "level:2": Character(2, "Novice", "Has the idea, but often goes by instinct."),
    "level:3": Character(3, "Contender", "Plays soundly, and can still be tempted."),
    "level:4": Character(4, "Captain", "Strong, with a few bad habits left."),
    "level:5": Character(5, "Legend", "The strongest that we have."),
}
USUAL_OPPONENT = "level:3"
_TRIAL_CHOICES = 5
_RECENT_CHOICES = 20


class Pace:
    """Each move takes as long as the slowest recent choice, within `least` and `most` seconds."""

    def __init__(self, least: float = 0, most: float = math.inf) -> None:
        self._least, self._most = least, most
        self._thinking_times: deque[float] = deque(maxlen=_RECENT_CHOICES)

    def warm_up(self, game: Game, bot: str | Path) -> None:
        """Try the bot on another deal, so that it is compiled and its first move is held like the rest."""
        trial, times = Session(game, [load_for(game, bot, 0) for _ in range(2)], seed=0), list[float]()
        while len(times) < _TRIAL_CHOICES and not trial.over:
            taken = _timed_step(trial)
            if not trial.steps[-1].forced:
                times.append(taken)
        self._thinking_times += times[1:]  # The first includes loading its code.

    def step(self, session: Session) -> float:
        """Make a bot's move, and return the seconds to wait before telling of it."""
        due = min(max([self._least, *self._thinking_times]), self._most)
        taken = _timed_step(session)
        if not session.steps[-1].forced:
            self._thinking_times.append(taken)
        return max(due - taken, 0)


def _timed_step(session: Session) -> float:
    start = time.perf_counter()
    session.step()
    return time.perf_counter() - start
