"""A log, cut into the contests that a line of play can win: whole games, or the bouts of a dual."""

from dataclasses import dataclass

import numpy as np

from matclash_audit.play.log import Log
from matclash_audit.play.replayer import Replayer
from matclash_env.core.game import Game
from matclash_env.core.state import NOBODY, Array


def has_bouts(game: Game) -> bool:
    """A game whose view lists `bouts` keeps its lead in team points, which move when one is won."""
    replayer = Replayer(game)
    replayer.deal(0)
    return "bouts" in replayer.view(0)


@dataclass(frozen=True)
class Contests:
    """How each step of a log stands in its contest."""

    count: int
    contest: Array
    won: Array
    """Whether the seat that moves goes on to win."""
    ahead: Array
    steps_left: Array
    """After this one."""
    rival_choices_left: Array
    known: Array
    """False in the last bout of a dual, whose winner the log does not show."""


def contests_of(log: Log, in_bouts: bool) -> Contests:
    size = len(log.action)
    last = np.append(log.game[1:] != log.game[:-1], True)[:size]
    gain = np.where(last, 0, np.roll(log.lead, -1) - log.lead)
    ends = np.flatnonzero(last | (in_bouts & (gain != 0)))
    contest = np.repeat(np.arange(len(ends)), np.diff(ends, prepend=-1))
    winner = np.where(last[ends], NOBODY, gain[ends] < 0) if in_bouts else log.winner[log.game[ends]]
    known = ~last[ends] if in_bouts else np.ones(len(ends), bool)
    choices = np.cumsum([log.free & (log.seat == 1 - seat) for seat in range(2)], axis=1, dtype=np.int32)
    end, steps = ends[contest], np.arange(size)
    return Contests(
        int(known.sum()),
        contest,
        winner[contest] == log.seat,
        (np.where(log.seat == 0, log.lead, -log.lead) > 0) & (not in_bouts),
        end - steps,
        choices[log.seat, end] - choices[log.seat, steps],
        known[contest],
    )
