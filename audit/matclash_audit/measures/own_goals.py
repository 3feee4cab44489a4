"""A designer's own goals, as findings."""

from matclash_audit.estimates import figure_text
from matclash_audit.findings import Finding, Kind, figure
from matclash_audit.goals import Judgement, judge
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.measures import outcomes
from matclash_audit.play.self_play import SelfPlay
from matclash_audit.words import figure_name
from matclash_env.core.game import Game

_SENTENCES = {
    "starter": "whoever decides first wins {value} of games",
    "draws": "{value} of games have no winner",
    "length": "a game lasts {value} steps",
    "ending": "{value} of games end by {part}",
    "worth": "{part} is worth {value} points of win rate",
}
_PLAY_MORE = "Run a longer audit, or widen the goal."
MISSED_GOAL = Kind(
    "missed_goal",
    "warning",
    "Let the balancer search for a mend, with the same goal.",
    is_sought_in_earlier=False,
)
_UNPROVEN_GOAL = Kind("unproven_goal", "warning", _PLAY_MORE, is_sought_in_earlier=False)
_LIKELY_MET = Kind("unproven_goal", "info", _PLAY_MORE, is_sought_in_earlier=False)


class OwnGoals(Measure):
    def take(self, study: Study) -> Result:
        judgements, findings = [judge(goal, study.readings) for goal in study.goals], []
        for judged in judgements:
            if judged.verdict == "unmeasured":
                what = figure_name(study.game, judged.goal.name)
                summary = f"{what} could not be measured for your goal: chance too seldom deals the card."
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
    fact = _SENTENCES[kind].format(value=estimate, part=printed)
    span = " to ".join(figure_text(end, estimate.unit) for end in estimate.bounds())
    title = f"Your goal of {goal.wanted} is {'missed' if missed else 'not proven'}: {fact}."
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
        f"{title} Its interval is {span}.",
        3 if missed else 2,
        [part] if kind == "worth" else [],
        [figure(figure_name(game, name), estimate) | {"threshold": nearest}],
        reading=reading if is_outside else None,
        bounds=(goal.low, goal.high),
        title=title,
        advice=f"{'Weaken' if too_high else 'Strengthen'} {printed}." if missed and kind == "worth" else "",
        **shown,
    )
