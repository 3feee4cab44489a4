"""An audit from its arguments to its files."""

import os
from typing import Any

from matclash_agents.parallel.jobs import Workers
from matclash_audit.budget import FULL, LEAST_EFFORT, MOST_EFFORT, QUICK, Plan
from matclash_audit.findings import Finding, in_order_of_weight
from matclash_audit.goals import TypedGoals, read_goals
from matclash_audit.inheritance import mark_inherited
from matclash_audit.play.jobs import Jobs, OnProgress
from matclash_audit.report.comparison import compare
from matclash_audit.report.folder import AuditFolder, Narration, audited_config
from matclash_audit.report.page import render
from matclash_audit.report.verdict import verdict
from matclash_audit.stages import MEASURES, ConfigAudit, audit_config
from matclash_audit.variants import changed_settings
from matclash_audit.versions import earlier_in_words
from matclash_env.core.game import Game
from matclash_env.errors import InputError
from matclash_env.files.layering import Settings
from matclash_env.files.schema import FORMAT, read_real, read_seed
from matclash_env.registry import load_game

_CAVEAT = "Finding nothing proves nothing: a fault that these players never reached is not in this report."


def audit(
    game: str,
    out: str | os.PathLike[str],
    *,
    config: Settings = None,
    against: Settings = None,
    since: Settings = None,
    goals: TypedGoals = None,
    quick: bool = False,
    effort: float | str = 1,
    seed: int | None = 0,
    workers: int | str | None = None,
    ray: str | None = None,
    on_progress: OnProgress | None = None,
) -> dict[str, Any]:
    """Look for broken rules and degenerate strategies, and write the report into the folder `out`.

    Returns what its `audit.json` holds. `against` is a second config to audit and compare with. Cards are
    new or changed `since` an earlier config: by default that one, or else the standard deck. `goals` are
    such as `starter=48%..52%`, and `effort` multiplies every budget. `on_progress(share_done, doing)` is
    called as jobs finish.
    """
    games = [load_game(game, config)]
    if against is not None:
        games.append(load_game(game, audited_config(against, games[0])))
    earlier = games[1] if games[1:] else type(games[0])()
    if since is not None:
        earlier = load_game(game, audited_config(since, games[0]))
    seed, effort = read_seed(seed or 0), read_effort(effort)
    aims = read_goals(games[0], goals)
    # With one seed, two bots' games would be alike, and their errors not independent.
    plans = [Plan(one, QUICK if quick else FULL, seed ^ at, effort) for at, one in enumerate(games)]
    folder, show = AuditFolder(out), on_progress or (lambda done, doing: None)
    with Workers(workers, ray) as pool, folder.claimed():
        jobs, first = Jobs(pool, show), 0.85 / len(plans)
        audits = [audit_config(plans[0], jobs.part(0, first), aims, earlier, MEASURES)]
        audits += [audit_config(plan, jobs.part(first, 0.85), (), plan.game, MEASURES) for plan in plans[1:]]
        audited = audits[1] if games[1:] and earlier is games[1] else None
        mark_inherited(audits[0], plans[0], earlier, jobs.part(0.85, 1), audited)
        settings = {"seed": seed, "quick": bool(quick), "effort": effort, "since": earlier_in_words(earlier)}
        document = _write(folder, games, audits, settings)
    show(1, "done")
    return document


def _write(
    folder: AuditFolder, games: list[Game], audits: list[ConfigAudit], settings: dict[str, Any]
) -> dict[str, Any]:
    narrations: dict[str, Narration] = {}

    def described(index: int, in_order: list[Finding]) -> dict[str, Any]:
        findings = []
        for number, finding in enumerate(in_order, 1):
            shown: dict[str, Any] = {}
            if finding.witness is not None:
                name = f"{'against-' if index else ''}{number:02}-{finding.kind.name}"
                path, narration = folder.add_replay(name, games[index], finding)
                narrations[str(path)] = narration
                shown = {"replay": str(path), "move": narration.moment, "seat": narration.seat}
            findings.append(finding.plain(games[index]) | shown)
        return {"config": games[index].full_config(), "findings": findings, **audits[index].json}

    rows, differences = compare(*audits) if audits[1:] else ([], [])
    found = in_order_of_weight([*audits[0].findings, *differences])
    ours = described(0, found)
    document = {
        "format": FORMAT,
        "game": games[0].versioned_name(),
        **settings,
        "note": _CAVEAT,
        "report": str(folder.report),
        "checkpoint": audits[0].bot and str(folder.bot),
        "verdict": verdict(settings | ours, found),
        **ours,
        "against": None,
    }
    if audits[1:]:
        changed = changed_settings(games[0], games[1])
        document["against"] = {
            "changes": changed,
            "comparison": rows,
            **described(1, in_order_of_weight(audits[1].findings)),
        }
    folder.finish(document, render(games[0], document, narrations, MEASURES), games[0], audits[0].bot)
    return document


def read_effort(effort: object) -> float:
    try:
        return read_real(effort, LEAST_EFFORT, MOST_EFFORT)
    except InputError as error:
        raise InputError(f"effort: {error}") from None
