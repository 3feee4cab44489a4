"""The balancer from its arguments to its files."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from matclash_agents.parallel.jobs import Workers
from matclash_audit.auditing import read_effort
from matclash_audit.balancer import document
from matclash_audit.balancer.budget import FULL, QUICK
from matclash_audit.balancer.folder import BalanceFolder, digest
from matclash_audit.balancer.keeping import is_kept, read_kept
from matclash_audit.balancer.mended import as_file, mended_file
from matclash_audit.balancer.page import render
from matclash_audit.balancer.proof import Prover
from matclash_audit.balancer.run import Balancer
from matclash_audit.balancer.settings import settings_of
from matclash_audit.goals import TypedGoals, read_goals
from matclash_audit.play.jobs import Jobs, OnProgress
from matclash_env.editing.files import check_editable
from matclash_env.errors import InputWarning
from matclash_env.files.layering import FileContents, Settings, fetch
from matclash_env.files.schema import FORMAT, key_text, read_seed
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES
from matclash_env.registry import game_type


def balance(
    game: str,
    out: str | os.PathLike[str],
    *,
    config: Settings = None,
    goals: TypedGoals = (),
    keep: Iterable[str] | None = (),
    quick: bool = False,
    effort: float | str = 1,
    seed: int | None = 0,
    workers: int | str | None = None,
    ray: str | None = None,
    on_progress: OnProgress | None = None,
) -> dict[str, Any]:
    """Find the fewest and smallest changes that meet the goals, and write the mended config into `out`.

    Returns what its `balance.json` holds. With no `goals`, the audit's warnings must go. `keep` lists keys to
    leave alone. `on_progress(share_done, doing)` is called as jobs finish. A run that was stopped goes on
    when it is called again.
    """
    kind = game_type(game)
    given = fetch(config, "config", kind.shipped_configs(), MAX_WORKBOOK_BYTES)
    original, file = kind(given), as_file(given)
    aims, kept = read_goals(original, goals), read_kept(original, keep)
    seed, effort = read_seed(seed or 0), read_effort(effort)
    check_editable(given if isinstance(given, FileContents) else file, original)
    source = Path(given.name) if isinstance(given, FileContents) and Path(given.name).is_file() else None
    folder, show = (
        BalanceFolder(out, Path(file.name).suffix, source),
        on_progress or (lambda done, doing: None),
    )
    with Workers(workers, ray) as pool, folder.claimed(original) as saved:
        # The user has had the notes on their own config, and those on a trial's are of no use.
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            free = [setting for setting in settings_of(original) if not is_kept(original, setting, kept)]
            sizes = QUICK if quick else FULL
            prover = Prover(
                aims, sizes.for_goals() if aims else sizes.for_warnings(), effort, saved, original
            )
            outcome = Balancer(file, original, free, prover, seed, Jobs(pool, show)).run()
        configs = [mended_file(file, mend.made.edits, mend.made.game)[0] for mend in outcome.mends]
        result: dict[str, Any] = {
            "format": FORMAT,
            "game": original.versioned_name(),
            **{"seed": seed, "quick": bool(quick), "effort": effort, "keep": list(map(key_text, kept))},
            **document.described(outcome),
            **{"report": str(folder.report), "checkpoint": str(folder.bot)},
            "budget": outcome.spent,
        }
        for mend, path, data in zip([result, *result["alternatives"]], folder.configs, configs, strict=False):
            mend |= {"config": str(path), "config_sha256": digest(data)}
        assert outcome.after.bot is not None
        folder.finish(result, configs, render(original, result, kept), outcome.after.game, outcome.after.bot)
    show(1, "done")
    return result
