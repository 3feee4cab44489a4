"""An audit from its arguments to its files."""

import os
from typing import Any

from matclash_agents.parallel.jobs import Workers
from matclash_audit.budget import FULL, QUICK, Plan
from matclash_audit.findings import Finding, in_order_of_weight
from matclash_audit.goals import TypedGoals, read_goals
from matclash_audit.play.jobs import Jobs, OnProgress
from matclash_audit.report.comparison import compare
from matclash_audit.report.folder import AuditFolder, Narration, audited_config
from matclash_audit.report.page import render
from matclash_audit.report.verdict import verdict
from matclash_audit.stages import MEASURES, ConfigAudit, audit_config
from matclash_audit.variants import changed_settings
from matclash_env.core.game import Game
from matclash_env.errors import InputError
from matclash_env.files.layering import Settings
from matclash_env.files.schema import FORMAT, read_real, read_seed
from matclash_env.registry import load_game

CAVEAT = "Finding nothing proves nothing: a fault that these players never reached is not in this report."
_LEAST_EFFORT, _MOST_EFFORT = 0.01, 10


def audit(
    game: str,
    out: str | os.PathLike[str],
    *,
    config: Settings = None,
    against: Settings = None,
    goals: TypedGoals = None,
    quick: bool = False,
    effort: float | str = 1,
    seed: int | None = 0,
    workers: int | str | None = None,
    ray: str | None = None,
    on_progress: OnProgress | None = None,
) -> dict[str, Any]:
    """Look for broken rules and degenerate strategies, and write the report into the folder `out`.

    Returns what its `audit.json` holds. `against` is a second config to compare with, `goals` are such
    as `starter=48%..52%`, and `effort` multiplies every budget. `on_progress(share_done, doing)` is called as
    jobs finish.
    """
    games = [load_game(game, config)]
    if against is not None:
        games.append(load_game(game, audited_config(against, games[0])))
    seed, effort = read_seed(seed or 0), read_effort(effort)
    aims = [read_goals(games[0], goals), []]
    # With one seed, two bots' games would be alike, and their errors not independent.
    plans = [Plan(one, QUICK if quick else FULL, seed ^ at, effort) for at, one in enumerate(games)]
    folder, show = AuditFolder(out), on_progress or (lambda done, doing: None)
    with Workers(workers, ray) as pool, folder.claimed():
        audits = [
            audit_config(plan, Jobs(pool, show).part(at / len(plans), (at + 1) / len(plans)), aims[at])
            for at, plan in enumerate(plans)
        ]
        settings = {"seed": seed, "quick": bool(quick), "effort": effort}
        document = _write(folder, games, audits, settings)
    show(1, "done")
    return document


def _write(
    folder: AuditFolder, games: list[Game], audits: list[ConfigAudit], settings: dict[str, Any]
) -> dict[str, Any]:
    narrations: dict[str, Narration] = {}

    def described(index: int, more: list[Finding]) -> dict[str, Any]:
        findings = []
        for number, finding in enumerate(in_order_of_weight([*audits[index].findings, *more]), 1):
            shown: dict[str, Any] = {}
            if finding.witness is not None:
                name = f"{'against-' if index else ''}{number:02}-{finding.kind.name}"
                path, narration = folder.add_replay(
                    name, games[index], finding.witness, finding.moment, finding.seat
                )
                narrations[str(path)] = narration
                shown = {"replay": str(path), "move": narration.moment, "seat": narration.seat}
            findings.append(finding.plain(games[index]) | shown)
        return {"config": games[index].full_config(), "findings": findings, **audits[index].json}

    rows, differences = compare(*audits) if audits[1:] else ([], [])
    ours = described(0, differences)
    document = {
        "format": FORMAT,
        "game": games[0].versioned_name(),
        **settings,
        "note": CAVEAT,
        "report": str(folder.report),
        "checkpoint": audits[0].bot and str(folder.bot),
        "verdict": verdict(ours["findings"], ours["goals"]),
        **ours,
        "against": None,
    }
    if audits[1:]:
        changed = changed_settings(games[0], games[1])
        document["against"] = {"changes": changed, "comparison": rows, **described(1, [])}
    folder.finish(document, render(games[0], document, narrations, MEASURES), games[0], audits[0].bot)
    return document


def read_effort(effort: object) -> float:
    try:
        return read_real(effort, _LEAST_EFFORT, _MOST_EFFORT)
    except InputError as error:
        raise InputError(f"effort: {error}") from None
