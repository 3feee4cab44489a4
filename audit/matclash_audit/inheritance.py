"""Which findings the earlier version has too, so that they are not laid at the door of the new cards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from matclash_agents.bots.network import Network
from matclash_audit.budget import Plan
from matclash_audit.estimates import Readings
from matclash_audit.findings import SEVERITIES, Finding
from matclash_audit.play.jobs import Jobs
from matclash_audit.play.playing import shipped_weights
from matclash_audit.play.shared import EXPLORER_TRAINING, EXPLORING, SELF_PLAY_GAMES, TRAINING
from matclash_audit.stages import ConfigAudit, audit_config
from matclash_audit.trials import TrialBot, Trials
from matclash_audit.versions import earlier_in_words
from matclash_env.core.game import Game
from matclash_env.editing.values import as_played

_ALIKE = 0.03
"""Two figures are alike if their intervals come this near, as a share or of a length."""


def mark_inherited(
    audit: ConfigAudit,
    plan: Plan,
    earlier: Game,
    jobs: Jobs,
    audited: ConfigAudit | None = None,
    severities: Sequence[str] = SEVERITIES,
) -> None:
    """Unless it is `audited` already, the earlier version is put to the measures that found something."""
    asked = [one for one in audit.findings if one.severity in severities and one.kind.is_sought_in_earlier]
    if not asked or audit.bot is None or as_played(earlier) == as_played(plan.game):
        return
    theirs, readings = (audited.findings, {}) if audited else _glance(audit, asked, plan, earlier, jobs)
    words = earlier_in_words(earlier)
    for at, finding in enumerate(audit.findings):
        is_retested = finding.excess in readings and readings[finding.excess].bounds()[1] > 0
        if any(finding is one for one in asked) and (is_retested or _is_among(finding, theirs)):
            audit.findings[at] = replace(finding, inherited_from=words)


def _glance(
    audit: ConfigAudit, asked: Sequence[Finding], plan: Plan, earlier: Game, jobs: Jobs
) -> tuple[list[Finding], Readings]:
    """A short audit. For a warning that took a long search, what was found is only played again."""
    measures = list(dict.fromkeys(audit.found_by[finding.kind.name] for finding in asked))
    retested = [measure for measure in measures if measure.name in audit.retests]
    has_its_bot = isinstance(shipped_weights(earlier), Network)
    budget = plan.budget.but(
        {TRAINING: 1 if has_its_bot else TRAINING.quick // 2, EXPLORER_TRAINING: 40_000, EXPLORING: 30_000}
    )
    short, jobs = replace(plan, game=earlier, budget=budget), jobs.named("looking at the earlier version")
    quick = [measure for measure in measures if measure not in retested and not measure.is_slow]
    glanced = audit_config(short, jobs.part(0, 0.9), earlier=earlier, measures=quick)
    readings = None
    if retested and glanced.bot and isinstance(network := glanced.bot.network, Network):
        retests = {measure.name: audit.retests[measure.name] for measure in retested}
        trials = Trials(retested, TrialBot("earlier", network, earlier), plan.seed_for("earlier"), retests)
        [readings] = trials.play([earlier], plan.amount(SELF_PLAY_GAMES) // 2 + 1, jobs.part(0.9, 1))
    return glanced.findings, readings or {}


def _is_among(finding: Finding, others: Sequence[Finding]) -> bool:
    """All that it is about is in findings of its kind, and its first figure is not much worse."""
    subjects = {*finding.cards, *finding.about}
    kin = [one for one in others if one.kind == finding.kind]
    kin = [one for one in kin if subjects & {*one.cards, *one.about} or not subjects]
    if not kin or not subjects <= {subject for one in kin for subject in (*one.cards, *one.about)}:
        return False
    return not finding.figures or any(
        _are_alike(finding.figures[0], f) for one in kin for f in one.figures[:1]
    )


def _are_alike(ours: dict[str, Any], theirs: dict[str, Any]) -> bool:
    near = _ALIKE * (10 * theirs["value"] if theirs["unit"] == "steps" else 1)
    (low, high), (their_low, their_high) = ours["interval"], theirs["interval"]
    return bool(low - near <= their_high and their_low - near <= high)
