"""A designer's own goals, as findings."""

from collections.abc import Iterator, Sequence

from matclash_audit.estimates import figure_text
from matclash_audit.findings import Finding, figure
from matclash_audit.goals import Figures, Goal, Judgement, judge
from matclash_audit.measures import card_worth, outcomes
from matclash_audit.measures.self_play import SelfPlay
from matclash_env.core.game import Game

_MEASURES = {"starter": "starter_wins", "length": "steps"}
_LABELS = {"ending": "Games that end by ", "worth": card_worth.LABEL}
_SENTENCES = {
    "starter": "whoever decides first wins {value} of games",
    "draws": "{value} of games have no winner",
    "length": "a game lasts {value} steps",
    "ending": "{value} of games end by {part}",
    "worth": "{part} is worth {value} points",
}


def goal_findings(game: Game, played: SelfPlay, goals: Sequence[Goal], figures: Figures) -> Iterator[Finding]:
    for judged in (judge(goal, figures) for goal in goals):
        if judged.verdict == "unmeasured":
            summary = f"The goal {judged.goal} could not be measured: chance too seldom deals the card."
            yield Finding("unproven_goal", "warning", summary, 2, title=summary)
        elif judged.verdict != "met":
            yield _unmet(game, played, judged)


def _unmet(game: Game, played: SelfPlay, judged: Judgement) -> Finding:
    """One that is only in doubt warns if its figure is outside, so that too few games pass no deck."""
    goal, name, estimate = judged.goal, judged.figure or "", judged.estimate
    assert estimate is not None
    kind, _, part = name.partition(".")
    missed, measure = judged.verdict == "missed", _MEASURES.get(name, name)
    printed = game.guide.card_label(part) if kind == "worth" else part.replace("_", " ")
    fact, title = (_SENTENCES[kind].format(value=estimate, part=words) for words in (part, printed))
    span = " to ".join(figure_text(end, estimate.unit) for end in estimate.bounds())
    verdict = "is missed" if missed else "is not proven"
    bounds = [bound for bound in (goal.low, goal.high) if bound is not None]
    nearest = min(bounds, key=lambda bound: abs(bound - estimate.value))
    too_high = nearest == goal.high
    if kind == "worth":
        shown = played.won_with(game, [part]) if too_high else {}
    else:
        shown = outcomes.example(game, played.log, measure, too_high)
    return Finding(
        "missed_goal" if missed else "unproven_goal",
        "warning" if goal.room(estimate.value) < 0 else "info",
        f"The goal {goal} {verdict}: {fact} ({span}).",
        2 + missed,
        [part] * (kind == "worth"),
        [figure(outcomes.LABELS.get(measure) or _LABELS[kind] + printed, estimate) | {"threshold": nearest}],
        measure=measure,
        bounds=(goal.low, goal.high),
        title=f"Your goal {goal} {verdict}: {title}.",
        advice=f"{'Weaken' if too_high else 'Strengthen'} {printed}." if missed and kind == "worth" else "",
        **shown,
    )
