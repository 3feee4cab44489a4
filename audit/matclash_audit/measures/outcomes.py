"""What games between two good players look like."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from matclash_audit.estimates import Estimate, Strains, greatest, mean, share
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
LIMITS = (
    _Limit("unfair_start", "warning", "starter_wins", 0.40, 0.60, _STARTER),
    _Limit("starter_edge", "info", "starter_wins", 0.47, 0.53, _STARTER),
    _Limit("unfair_seat", "warning", "player_0_wins", 0.40, 0.60, "Player 0 wins {} of games."),
    _Limit("seat_edge", "info", "player_0_wins", 0.47, 0.53, "Player 0 wins {} of games."),
    _Limit("many_draws", "warning", "draws", None, 0.20, "{} of games have no winner."),
    _Limit("few_choices", "warning", "real_choices", 0.25, None, "Only {} of decisions offer a choice."),
    _Limit("shutouts", "warning", "shutouts", None, 0.05, "In {} of games the loser never has a choice."),
    _Limit("few_comebacks", "info", "comebacks", 0.10, None, "A player behind at half time wins only {}."),
)


def samples(game: Game, log: Log) -> dict[str, Array]:
    """One number a game, for each measure that has one."""
    return _samples(log) | {f"ending.{name}": 1.0 * (log.how == at) for at, name in enumerate(game.endings)}


def _samples(log: Log) -> dict[str, Array]:
    choices = _choices(log)
    return {
        "starter_wins": log.points(log.starter),
        "player_0_wins": log.points(0),
        "draws": 1.0 * (log.winner == NOBODY),
        "steps": 1.0 * log.lengths,
        "real_choices": choices.sum(axis=0) / np.maximum(log.lengths, 1),
        "shutouts": 1.0 * ((log.winner != NOBODY) & (np.where(log.winner == 0, choices[1], choices[0]) == 0)),
    }


def measures(log: Log) -> dict[str, Estimate]:
    played = log.lengths > 0
    by_game = {name: results[played] for name, results in _samples(log).items()}
    at_half_time, zeros_points = log.lead[(log.starts + log.lengths // 2)[played]], by_game["player_0_wins"]
    by_game["comebacks"] = np.where(at_half_time < 0, zeros_points, 1 - zeros_points)[at_half_time != 0]
    return {name: mean(by_game[name], "steps" if name == "steps" else "share") for name in LABELS}


def endings(game: Game, log: Log) -> dict[str, Estimate]:
    return {name: share((log.how == at).sum(), len(log)) for at, name in enumerate(game.endings)}


def strains(measured: dict[str, Estimate]) -> Strains:
    return {
        (limit.kind,): greatest(
            measured[limit.measure].past(bound, side)
            for bound, side in ((limit.low, -1), (limit.high, 1))
            if bound is not None
        )
        for limit in LIMITS
        if limit.severity == "warning"
    }


def imbalances(game: Game, log: Log, measured: dict[str, Estimate]) -> Iterator[Finding]:
    told, tests = set(), len(LIMITS)
    for kind, severity, measure, low, high, sentence in LIMITS:
        estimate = measured[measure]
        too_low = low is not None and estimate.below(low, tests)
        if measure not in told and (too_low or (high is not None and estimate.above(high, tests))):
            told.add(measure)
            yield Finding(
                kind,
                severity,
                sentence.format(estimate),
                abs(estimate.value - (0.5 if "wins" in measure else low or 0)),
                figures=[figure(LABELS[measure], estimate, low if too_low else high, tests)],
                measure=measure,
                bounds=(low, high),
                **example(game, log, measure, not too_low),
            )


def example(game: Game, log: Log, measure: str, too_high: bool) -> dict[str, Any]:
    """A finding's `witness`: a game that pulls the measure the wrong way. Of many alike, the shortest."""
    results = samples(game, log).get(measure)
    if results is None:
        return {}
    # A game of the usual kind, among those that are too long or too short.
    worst = np.quantile(results, 0.75 if too_high else 0.25) if measure == "steps" else float(too_high)
    showing = np.flatnonzero(results >= worst if too_high else results <= worst)
    return {"witness": log.shortest(showing, 1)[0]} if len(showing) else {}


def _choices(log: Log) -> Array:
    """The choices by seat and game."""
    by_seat = [np.bincount(log.game[log.free & (log.seat == seat)], minlength=len(log)) for seat in range(2)]
    return np.stack(by_seat)
