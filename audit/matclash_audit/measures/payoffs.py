"""A game whose wins differ in size. Win rates mislead there: in poker, always raising wins most hands."""

from matclash_audit.findings import Finding, Kind
from matclash_audit.measure import Measure, Result, Study

_UNJUDGED = Kind(
    "unjudged_payoffs",
    "info",
    "Compare bots by their mean return, with 'matclash eval'.",
    in_doubt=True,
    is_sought_in_earlier=False,
)
_WHATEVER_WINS = ("endless_game", "stall", "dead_card", "few_choices", "missed_goal", "unproven_goal")
"""The kinds with a figure that holds however large a win is."""


class Payoffs(Measure):
    def take(self, study: Study) -> Result:
        if study.game.max_payoff == 1:
            return Result()
        summary = (
            "The rules were checked, but not the balance: the audit counts who wins, and not by how much."
        )
        return Result([Finding(_UNJUDGED, summary, 4)], revise=_unless_of_wins)


def _unless_of_wins(finding: Finding) -> Finding | None:
    holds = finding.severity == "error" or not finding.figures or finding.kind.name in _WHATEVER_WINS
    return finding if holds else None
