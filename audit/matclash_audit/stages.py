"""The audit of one config: the games that all measures share, and then each measure in turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from matclash_agents.bots.checkpoint import Checkpoint
from matclash_audit.budget import Plan
from matclash_audit.checks.broken_rules import broken_rule
from matclash_audit.checks.coverage import Coverage
from matclash_audit.checks.invariants import Invariants
from matclash_audit.checks.leaks import Leaks
from matclash_audit.checks.loops import Loops
from matclash_audit.estimates import Estimate, Readings
from matclash_audit.findings import Finding
from matclash_audit.goals import Goal, judge
from matclash_audit.measure import Measure, Study, read_all
from matclash_audit.measures.card_worth import CardWorth
from matclash_audit.measures.causes import Causes
from matclash_audit.measures.combos import Combos
from matclash_audit.measures.dominance import Dominance
from matclash_audit.measures.face_faults import FaceFaults
from matclash_audit.measures.firings import Firings
from matclash_audit.measures.new_cards import NewCards
from matclash_audit.measures.outcomes import Outcomes
from matclash_audit.measures.own_goals import OwnGoals
from matclash_audit.measures.pairs import Pairs
from matclash_audit.measures.payoffs import Payoffs
from matclash_audit.measures.simple_policies import SimplePolicies
from matclash_audit.measures.skill import Skill
from matclash_audit.measures.stand_ins import StandIns
from matclash_audit.play.jobs import Jobs
from matclash_audit.play.shared import play_shared_games
from matclash_env.core.game import Game
from matclash_env.errors import BrokenRule

MEASURES: tuple[Measure, ...] = (
    Invariants(),
    Leaks(),
    Loops(),
    FaceFaults(),
    OwnGoals(),
    Outcomes(),
    CardWorth(),
    Pairs(),
    Dominance(),
    Combos(),
    SimplePolicies(),
    Skill(),
    Coverage(),
    Firings(),
    NewCards(),
    Payoffs(),
    Causes(),
    StandIns(),
)
"""In the order in which they run, and in which the page shows them."""
_SHARED_TIME = 20
"""In the unit of `Measure.time`."""


@dataclass
class ConfigAudit:
    bot: Checkpoint | None
    """None if a broken rule stopped the audit."""
    json: dict[str, Any]
    findings: list[Finding] = field(default_factory=list)
    readings: Readings = field(default_factory=dict)
    compared: dict[str, Estimate] = field(default_factory=dict)
    retests: dict[str, list[Any]] = field(default_factory=dict)
    """By the name of the measure."""
    found_by: dict[str, Measure] = field(default_factory=dict)
    """By the name of each finding's kind."""


def audit_config(
    plan: Plan,
    jobs: Jobs,
    goals: Sequence[Goal] = (),
    earlier: Game | None = None,
    measures: Sequence[Measure] = MEASURES,
) -> ConfigAudit:
    """Cards are new or changed against `earlier`: by default, the standard deck."""
    try:
        return _run(plan, jobs, goals, earlier or type(plan.game)(), measures)
    except BrokenRule as error:
        json: dict[str, Any] = {"budget": {}, "best_bot": None, "explorers": {}}
        for measure in measures:
            json |= measure.blank
        json["goals"] = [judge(goal, {}).plain() for goal in goals]
        return ConfigAudit(None, json, [broken_rule(plan, error)])


def _run(
    plan: Plan, jobs: Jobs, goals: Sequence[Goal], earlier: Game, measures: Sequence[Measure]
) -> ConfigAudit:
    whole = _SHARED_TIME + sum(measure.time for measure in measures)
    done = _SHARED_TIME / whole
    games = play_shared_games(plan, jobs.part(0, done))
    readings = read_all(measures, plan.game, games.self_play)
    audit = ConfigAudit(games.bot.checkpoint, games.plain(), readings=readings)
    for measure in measures:
        own_jobs = jobs.part(done, done := done + measure.time / whole, measure.doing)
        own_jobs.show(0)
        result = measure.take(
            Study(plan, games, own_jobs, readings, audit.findings, goals, earlier, measures)
        )
        if result.revise is not None:
            audit.findings = [revised for finding in audit.findings if (revised := result.revise(finding))]
        audit.findings += result.findings
        audit.found_by |= {finding.kind.name: measure for finding in result.findings}
        audit.json |= result.json
        audit.json["budget"] |= result.spent
        audit.compared |= result.compared
        if result.retests:
            audit.retests[measure.name] = list(result.retests)
    return audit
