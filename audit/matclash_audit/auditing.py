"""An audit from its arguments to its files."""

import os
from collections.abc import Callable
from typing import Any

from matclash_agents.parallel.jobs import Workers
from matclash_audit.budget import FULL, QUICK, Plan
from matclash_audit.findings import Finding, in_order_of_weight
from matclash_audit.report.comparison import changes, compare
from matclash_audit.report.folder import AuditFolder
from matclash_audit.report.page import render
from matclash_audit.stages import ConfigAudit, audit_config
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
    quick: bool = False,
    effort: float | str = 1,
    seed: int | None = 0,
    workers: int | str | None = None,
    ray: str | None = None,
    on_progress: Callable[[float, str], None] | None = None,
) -> dict[str, Any]:
    """Look for broken rules and degenerate strategies, and write the report into the folder `out`.

    Returns what its `audit.json` holds. `against` is a second config to compare with, and `effort`
    multiplies every budget. `on_progress(share_done, doing)` is called as jobs finish.
    """
    games = [load_game(game, settings) for settings in ([config] if against is None else [config, against])]
    seed, effort = read_seed(seed or 0), _read_effort(effort)
    with Workers(workers, ray) as pool:
        folder = AuditFolder(out)

        def audited(index: int) -> ConfigAudit:
            def show(done: float, doing: str) -> None:
                if on_progress is not None:
                    on_progress((index + done) / len(games), doing)

            # With one seed, two bots' games would be alike, and their errors not independent.
            budget = (QUICK if quick else FULL).scaled(games[index], effort)
            return audit_config(Plan(games[index], budget, seed ^ index), pool, show)

        ours, *others = map(audited, range(len(games)))

    narrations: dict[str, list[str]] = {}

    def described(played: Game, found: ConfigAudit, more: list[Finding], prefix: str) -> dict[str, Any]:
        findings = []
        for number, finding in enumerate(in_order_of_weight([*found.findings, *more]), 1):
            replay = None
            if finding.witness is not None:
                path, narration = folder.add_replay(
                    f"{prefix}{number:02}-{finding.kind}", played, finding.witness
                )
                narrations[replay := str(path)] = narration
            findings.append(_plain(finding, replay))
        return {"config": played.full_config(), "findings": findings, **found.results}

    rows, differences = compare(ours, others[0]) if others else ([], [])
    document = {
        "format": FORMAT,
        "game": games[0].versioned_name(),
        "seed": seed,
        "quick": bool(quick),
        "effort": effort,
        "note": CAVEAT,
        "report": str(folder.report),
        "checkpoint": str(folder.bot),
        **described(games[0], ours, differences, ""),
        "against": None,
    }
    if others:
        document["against"] = {
            "changes": list(changes(games[0].full_config(), games[1].full_config())),
            "comparison": rows,
            **described(games[1], others[0], [], "against-"),
        }
    folder.finish(document, render(games[0], document, narrations), games[0], ours.bot)
    if on_progress is not None:
        on_progress(1, "done")
    return document


def _read_effort(effort: object) -> float:
    try:
        return read_real(effort, _LEAST_EFFORT, _MOST_EFFORT)
    except InputError as error:
        raise InputError(f"effort: {error}") from None


def _plain(finding: Finding, replay: str | None) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "severity": finding.severity,
        "summary": finding.summary,
        "cards": list(finding.cards),
        "replay": replay,
        "evidence": {"figures": list(finding.figures), "details": list(finding.details)},
    }
