"""`meta` from its arguments to its files."""

import os
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from matclash_agents.bots.checkpoint import write_checkpoint
from matclash_agents.bots.network import Network
from matclash_agents.parallel.jobs import Workers
from matclash_audit.auditing import read_effort
from matclash_audit.building.pilot import Pilot
from matclash_audit.building.pool import Pool
from matclash_audit.building.request import read_limits
from matclash_audit.building.rules import COPIES
from matclash_audit.metagame.budget import Budget
from matclash_audit.metagame.document import Writer
from matclash_audit.metagame.folder import MetaFolder
from matclash_audit.metagame.lab import Lab, Progress
from matclash_audit.metagame.limited import as_limited, limited_file
from matclash_audit.metagame.page import render
from matclash_audit.metagame.piloting import pilots_for
from matclash_audit.metagame.study import study
from matclash_audit.metagame.tuning import Tuner
from matclash_audit.play.jobs import OnProgress
from matclash_env.core.pile import MAX_DECK
from matclash_env.errors import InputError, InputWarning
from matclash_env.files.layering import FileContents, Settings, fetch
from matclash_env.files.schema import FORMAT, read_seed, whole_argument
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES
from matclash_env.files.writing import write_whole
from matclash_env.registry import game_type


def meta(
    game: str,
    out: str | os.PathLike[str],
    *,
    config: Settings = None,
    size: int | str | None = None,
    copies: int | str = COPIES,
    quick: bool = False,
    effort: float | str = 1,
    bot: Any = None,
    seed: int | str | None = 0,
    workers: int | str | None = None,
    ray: str | None = None,
    on_progress: OnProgress | None = None,
) -> dict[str, Any]:
    """Find the decks that people will build from the cards of `config`, and what is wrong with them.

    Returns what `meta.json` in `out` holds. `on_progress(share_done, doing)` is called as jobs finish. A run
    that was stopped goes on when it is called again.
    """
    kind = game_type(game)
    given = fetch(config, "config", kind.shipped_configs(), MAX_WORKBOOK_BYTES)
    original, file = kind(given), as_limited(given)
    pool, seed, effort = Pool.of(original), read_seed(seed or 0), read_effort(effort)
    source = Path(given.name) if isinstance(given, FileContents) and Path(given.name).is_file() else None
    folder = MetaFolder(out, Path(file.name).suffix, source)
    limits = read_limits(pool, size, copies, None, None, None)
    if limits.most.sum() == limits.size:
        raise InputError(
            f"only one deck has {limits.size} cards of this pool; raise --copies, or lower --size"
        )
    even = limits.nearest(np.zeros((1, len(limits.most))))[0]
    table, show = pool.table(even, even), on_progress or (lambda done, doing: None)
    pilots, progress = pilots_for(table, bot), Progress(show)
    # The short training of `quick` improves only a pilot that starts from nothing.
    is_tuned = pilots.is_trainable and not (quick and isinstance(pilots.first, Network))
    # The user has had the notes on their own config, and those on a trial's are of no use.
    quiet = warnings.catch_warnings(action="ignore", category=InputWarning)
    with Workers(workers, ray) as running, folder.claimed(table) as saved:
        with quiet:
            pilot = Pilot(pool, pilots.first, running, saved, (even, even), progress.add)
            tuner = Tuner(table, saved, is_tuned)
            studied = study(
                Lab(pilot, limits, Budget.of(quick, effort), seed, progress), tuner, pilots.second
            )
            progress.stage("writing the report", 1, 1)
            writer = Writer(studied, pilots.second, folder)
            result: dict[str, Any] = {
                "format": FORMAT,
                "game": original.versioned_name(),
                **{"seed": seed, "quick": bool(quick), "effort": effort},
                **{"size": limits.size, "copies": whole_argument("copies", copies, 1, MAX_DECK)},
                **writer.document(),
                "pilots": {"first": pilots.name, "tuning": tuner.tries, "second": pilots.second},
                "budget": {"games": progress.games, "searches": studied.metagame.searches},
                "report": str(folder.report),
                "checkpoint": tuner.checkpoint and str(folder.bot),
            }
        if tuner.checkpoint:
            write_checkpoint(folder.added(folder.bot), table, tuner.checkpoint)
        if result["mend"] and original.card_list:
            write_whole(folder.added(folder.config), limited_file(file, original, result["mend"]["limits"]))
            result["mend"]["config"] = str(folder.config)
        folder.finish(result, render(original, result, writer.narrations))
    show(1, "done")
    return result
