"""What games between two good players look like."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from matclash_audit.estimates import Estimate, mean, share
from matclash_audit.findings import Finding, figure
from matclash_audit.play.log import Log
from matclash_env.core.game import Game
from matclash_env.core.state import NOBODY, Array

LABELS = {
    "starter_wins": "Wins of whoever decides first",
    "player_0_wins": "Wins of player 0",
    "draws": "Games with no winner",
    "steps": "Steps a game",
    "comebacks": "Wins of a player who is behind at half time",
    "real_choices": "Decisions with more than one legal action",
    "shutouts": "Games in which the loser had no choice",
}


class _Limit(NamedTuple):
    kind: str
    severity: str
    measure: str
    low: float | None
    high: float | None
    sentence: str


_STARTER = "Whoever decides first wins {} of games."
_LIMITS = (
    _Limit("unfair_start", "warning", "starter_wins", 0.40, 0.60, _STARTER),
    _Limit("starter_edge", "info", "starter_wins", 0.47, 0.53, _STARTER),
    _Limit("unfair_seat", "warning", "player_0_wins", 0.40, 0.60, "Player 0 wins {} of games."),
    _Limit("seat_edge", "info", "player_0_wins", 0.47, 0.53, "Player 0 wins {} of games."),
    _Limit("many_draws", "warning", "draws", None, 0.20, "{} of games have no winner."),
    _Limit("few_choices", "warning", "real_choices", 0.25, None, "Only {} of decisions offer a choice."),
    _Limit("shutouts", "warning", "shutouts", None, 0.05, "In {} of games the loser never has a choice."),
    _Limit("few_comebacks", "info", "comebacks", 0.10, None, "A player behind at half time wins only {}."),
)


def measures(log: Log) -> dict[str, Estimate]:
    played = log.lengths > 0
    starts, lengths, winner = log.starts[played], log.lengths[played], log.winner[played]
    at_half_time = log.lead[starts + lengths // 2]
    zeros_points = log.points(0)[played]
    choices = _choices(log)[:, played]
    return {
        "starter_wins": mean(np.where(log.seat[starts] == 0, zeros_points, 1 - zeros_points)),
        "player_0_wins": mean(zeros_points),
        "draws": mean(winner == NOBODY),
        "steps": mean(lengths, "steps"),
        "comebacks": mean(np.where(at_half_time < 0, zeros_points, 1 - zeros_points)[at_half_time != 0]),
        "real_choices": mean(choices.sum(axis=0) / lengths),
        "shutouts": mean(_shutouts(log)[played]),
    }


def endings(game: Game, log: Log) -> dict[str, Estimate]:
    return {name: share((log.how == at).sum(), len(log)) for at, name in enumerate(game.endings)}


def imbalances(log: Log, measured: dict[str, Estimate]) -> Iterator[Finding]:
    told, tests = set(), len(_LIMITS)
    for kind, severity, measure, low, high, sentence in _LIMITS:
        estimate = measured[measure]
        too_low = low is not None and estimate.below(low, tests)
        if measure not in told and (too_low or (high is not None and estimate.above(high, tests))):
            told.add(measure)
            evidence = figure(LABELS[measure], estimate, low if too_low else high, tests)
            examples = log.shortest(np.flatnonzero(_showing(log, measure)), 1)
            weight = abs(estimate.value - (0.5 if "wins" in measure else low or 0))
            witness = examples[0] if examples else None
            yield Finding(kind, severity, sentence.format(estimate), weight, (), [evidence], (), witness)


def _choices(log: Log) -> Array:
    """The choices by seat and game."""
    by_seat = [np.bincount(log.game[log.free & (log.seat == seat)], minlength=len(log)) for seat in range(2)]
    return np.stack(by_seat)


def _shutouts(log: Log) -> Array:
    choices = _choices(log)
    shut_out: Array = (log.winner != NOBODY) & (np.where(log.winner == 0, choices[1], choices[0]) == 0)
    return shut_out


def _showing(log: Log, measure: str) -> Array:
    """The games that are an example of the measure, for those that one game can show."""
    drawn: Array = log.winner == NOBODY
    if measure == "shutouts":
        return _shutouts(log)
    return drawn & (measure == "draws")
