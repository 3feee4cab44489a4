"""What games between two good players look like."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from matclash_audit.estimates import Estimate, Readings, greatest, mean, share, win_rate
from matclash_audit.findings import Finding, Kind, figure
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.play.log import Log
from matclash_audit.play.self_play import SelfPlay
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
GOAL_NAMES = {"starter": "starter_wins", "length": "steps"}
"""Two of those figures have shorter names in goals."""


class _Threshold(NamedTuple):
    kind: Kind
    reading: str
    low: float | None
    high: float | None
    sentence: str
    slack: float = 0
    """The figure must be past its bound, and its corrected interval at most so far short of it."""


_EVEN_THE_START = "Give the side that loses a card or a point more, or weaken what can be played at once."
_EVEN_THE_SEATS = "Move a strong card from the better seat to the other, or give the other a head start."
_STARTER, _SEAT = "Whoever decides first wins {} of games.", "Player 0 wins {} of games."
_THRESHOLDS = (
    _Threshold(Kind("unfair_start", "warning", _EVEN_THE_START), "starter_wins", 0.41, 0.59, _STARTER, 0.04),
    _Threshold(Kind("starter_edge", "info", _EVEN_THE_START), "starter_wins", 0.47, 0.53, _STARTER),
    _Threshold(Kind("unfair_seat", "warning", _EVEN_THE_SEATS), "player_0_wins", 0.41, 0.59, _SEAT, 0.04),
    _Threshold(Kind("seat_edge", "info", _EVEN_THE_SEATS), "player_0_wins", 0.47, 0.53, _SEAT),
    _Threshold(
        Kind("many_draws", "warning", "Add a tie-break, allow more turns, or make scoring easier."),
        "draws",
        None,
        0.20,
        "{} of games have no winner.",
    ),
    _Threshold(
        Kind("few_choices", "warning", "Deal larger hands, or let more cards be played in more positions."),
        "real_choices",
        0.25,
        None,
        "Only {} of decisions offer a choice.",
    ),
    _Threshold(
        Kind("shutouts", "warning", "Delay the quickest wins, or make sure that every hand holds an answer."),
        "shutouts",
        None,
        0.05,
        "In {} of games the loser never has a choice.",
    ),
    _Threshold(
        Kind("few_comebacks", "info", "Add a card that is stronger when behind."),
        "comebacks",
        0.10,
        None,
        "A player behind at half time wins only {}.",
    ),
)


class Outcomes(Measure):
    blank = MappingProxyType({"balance": {}, "endings": {}, "lengths": []})
    heading = "Balance"
    page = """
<p class="soft">From {{ audit.budget.self_play_games|thousands }} games of
{{ "the trained bot" if audit.best_bot == "ppo" else "the heuristic" }} against itself. A draw is half a win.
Bars are 95% intervals.</p>
<div class="panel scroll"><table>
<tr><th></th><th class="n">Measured</th><th class="n">95% interval</th><th class="n">Games</th></tr>
{% for name, one in audit.balance.items() %}
<tr><td>{{ shown[name] }}</td>{{ cells(one) }}<td class="n">{{ one.games|thousands }}</td></tr>
{% endfor %}
</table></div>
<div class="plots">
{{ plot(plots.intervals(audits|map(attribute="endings")|list, "share of games", none), "How games end") }}
{{ plot(plots.lengths(audits|map(attribute="lengths")|list), "How long they last") }}
</div>
"""

    def take(self, study: Study) -> Result:
        log = study.games.self_play.log
        measured, endings = {name: study.readings[name] for name in LABELS}, _endings(study.game, log)
        return Result(
            list(_imbalances(study.game, log, measured)),
            {
                "balance": {name: estimate.plain() for name, estimate in measured.items()},
                "endings": {name: estimate.plain() for name, estimate in endings.items()},
                "lengths": np.column_stack(np.unique(log.lengths, return_counts=True)).tolist(),
            },
            compared={
                **{LABELS[name]: estimate for name, estimate in measured.items()},
                **{f"Games that end by {name}": estimate for name, estimate in endings.items()},
            },
        )

    def read(self, game: Game, played: SelfPlay) -> Readings:
        readings = outcomes(played.log)
        readings |= {goal: readings[name] for goal, name in GOAL_NAMES.items()}
        readings |= {f"ending.{name}": estimate for name, estimate in _endings(game, played.log).items()}
        for threshold in _THRESHOLDS:
            if threshold.kind.severity == "warning":
                readings[threshold.kind.excess()] = greatest(
                    readings[threshold.reading].past(bound, side)
                    for bound, side in ((threshold.low, -1), (threshold.high, 1))
                    if bound is not None
                )
        return readings

    def shown(self, audits: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
        return LABELS


def samples(game: Game, log: Log) -> dict[str, Array]:
    """One number a game, for each reading that has one."""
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


def outcomes(log: Log) -> Readings:
    played = log.lengths > 0
    by_game = {name: results[played] for name, results in _samples(log).items()}
    at_half_time, zeros_points = log.lead[(log.starts + log.lengths // 2)[played]], by_game["player_0_wins"]
    found = {
        name: mean(results, "steps" if name == "steps" else "share") for name, results in by_game.items()
    }
    found["comebacks"] = win_rate(
        np.where(at_half_time < 0, zeros_points, 1 - zeros_points)[at_half_time != 0]
    )
    return {name: found[name] for name in LABELS}


def _endings(game: Game, log: Log) -> dict[str, Estimate]:
    return {name: share((log.how == at).sum(), len(log)) for at, name in enumerate(game.endings)}


def _imbalances(game: Game, log: Log, measured: dict[str, Estimate]) -> Iterator[Finding]:
    told, tests = set(), len(_THRESHOLDS)
    for kind, reading, low, high, sentence, slack in _THRESHOLDS:
        estimate = measured[reading]
        too_low = low is not None and estimate.value < low and estimate.below(low + slack, tests)
        too_high = high is not None and estimate.value > high and estimate.above(high - slack, tests)
        if reading not in told and (too_low or too_high):
            told.add(reading)
            yield Finding(
                kind,
                sentence.format(estimate),
                abs(estimate.value - (0.5 if "wins" in reading else low or 0)),
                figures=[figure(LABELS[reading], estimate, low if too_low else high, tests)],
                reading=reading,
                bounds=(low, high),
                **example(game, log, reading, not too_low),
            )


def example(game: Game, log: Log, reading: str, too_high: bool) -> dict[str, Any]:
    """A finding's `witness`: a game that pulls the figure the wrong way. Of many alike, the shortest."""
    showing = np.flatnonzero(pulling(game, log, reading, too_high))
    return {"witness": log.shortest(showing, 1)[0]} if len(showing) else {}


def pulling(game: Game, log: Log, reading: str, too_high: bool) -> Array:
    """By game: whether it pulls the figure that way."""
    results = samples(game, log).get(reading)
    if results is None:
        return np.zeros(len(log), bool)
    # A game of the usual kind, among those that are too long or too short.
    worst = np.quantile(results, 0.75 if too_high else 0.25) if reading == "steps" else float(too_high)
    if reading.endswith("_wins"):
        return results > 0.5 if too_high else results < 0.5
    return np.asarray(results >= worst if too_high else results <= worst)


def _choices(log: Log) -> Array:
    """The choices by seat and game."""
    by_seat = [np.bincount(log.game[log.free & (log.seat == seat)], minlength=len(log)) for seat in range(2)]
    return np.stack(by_seat)
