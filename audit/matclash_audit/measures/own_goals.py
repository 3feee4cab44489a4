"""A designer's own goals, as findings."""

from matclash_audit.estimates import figure_text
from matclash_audit.findings import Finding, Kind, figure
from matclash_audit.goals import Judgement, judge
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.measures import card_worth, outcomes
from matclash_audit.play.self_play import SelfPlay
from matclash_env.core.game import Game

_LABELS = {"ending": "Games that end by ", "worth": card_worth.LABEL}
_SENTENCES = {
    "starter": "whoever decides first wins {value} of games",
    "draws": "{value} of games have no winner",
    "length": "a game lasts {value} steps",
    "ending": "{value} of games end by {part}",
    "worth": "{part} is worth {value} points",
}
_PLAY_MORE = "Play more games with a larger --effort, or widen the goal."
MISSED_GOAL = Kind(
    "missed_goal",
    "warning",
    "Let 'matclash balance' search for a change, with the same --goal.",
    is_sought_in_earlier=False,
)
_UNPROVEN_GOAL = Kind("unproven_goal", "warning", _PLAY_MORE, is_sought_in_earlier=False)
_LIKELY_MET = Kind("unproven_goal", "info", _PLAY_MORE, is_sought_in_earlier=False)


class OwnGoals(Measure):
    def take(self, study: Study) -> Result:
        judgements, findings = [judge(goal, study.readings) for goal in study.goals], []
        for judged in judgements:
            if judged.verdict == "unmeasured":
                summary = f"The goal {judged.goal} could not be measured: chance too seldom deals the card."
                findings.append(Finding(_UNPROVEN_GOAL, summary, 2, title=summary))
            elif judged.verdict != "met":
                findings.append(_unmet(study.game, study.games.self_play, judged))
        return Result(findings, {"goals": [judged.plain() for judged in judgements]})


def _unmet(game: Game, played: SelfPlay, judged: Judgement) -> Finding:
    """One that is only in doubt warns if its figure is outside, so that too few games pass no deck."""
    goal, name, estimate = judged.goal, judged.figure or "", judged.estimate
    assert estimate is not None
    kind, _, part = name.partition(".")
    missed, reading = judged.verdict == "missed", outcomes.GOAL_NAMES.get(name, name)
    printed = game.guide.card_label(part) if kind == "worth" else part.replace("_", " ")
    fact, title = (_SENTENCES[kind].format(value=estimate, part=words) for words in (part, printed))
    span = " to ".join(figure_text(end, estimate.unit) for end in estimate.bounds())
    verdict = "is missed" if missed else "is not proven"
    bounds = [bound for bound in (goal.low, goal.high) if bound is not None]
    nearest = min(bounds, key=lambda bound: abs(bound - estimate.value))
    too_high = nearest == goal.high
    if kind == "worth":
        shown = played.played_with(game, [part]) if too_high else {}
    else:
        shown = outcomes.example(game, played.log, reading, too_high)
    is_outside = goal.room(estimate.value) < 0
    return Finding(
        MISSED_GOAL if missed else _UNPROVEN_GOAL if is_outside else _LIKELY_MET,
        f"The goal {goal} {verdict}: {fact} ({span}).",
        3 if missed else 2,
        [part] if kind == "worth" else [],
        [figure(outcomes.LABELS.get(reading) or _LABELS[kind] + printed, estimate) | {"threshold": nearest}],
        reading=reading if is_outside else None,
        bounds=(goal.low, goal.high),
        title=f"Your goal {goal} {verdict}: {title}.",
        advice=f"{'Weaken' if too_high else 'Strengthen'} {printed}." if missed and kind == "worth" else "",
        **shown,
    )
