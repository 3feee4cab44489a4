"""A sweep's results: each setting's mean over its seeds, as a document, a CSV table and learning curves."""

import contextlib
import csv
import io
import itertools
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from matclash_agents.evaluation.seeds import difference, seeds_interval
from matclash_env.errors import InputError
from matclash_env.files.schema import FORMAT
from matclash_env.files.writing import write_whole
from matclash_env.render.words import counted
from matclash_training.decks import RANDOM
from matclash_training.runs.validation import VALIDATION
from matclash_training.sweep.folder import Result, SweepFolder
from matclash_training.sweep.plan import GridPoint, SweepPlan, value_text

_MOST_CURVES = 8


def summary(
    plan: SweepPlan, grid: list[GridPoint], results: Mapping[str, Result], failures: Mapping[str, str]
) -> dict[str, Any]:
    """Runs in the plan's order, and settings by their mean against the baseline that the plan is about."""
    ranked_by = "opponent" if plan.opponent else VALIDATION if plan.decks == RANDOM else "heuristic"
    finished = [point for point in grid if point.name in results]

    def rate(name: str, rival: str = ranked_by) -> float:
        match = results[name].evaluation.get(rival)
        return match.win_rate if match else 0.0

    settings: list[dict[str, Any]] = []
    for values, points in itertools.groupby(finished, lambda point: point.settings):
        names = [point.name for point in points]
        rates = {rival: [rate(name, rival) for name in names] for rival in results[names[0]].evaluation}
        means = {rival: float(np.mean(found)) for rival, found in rates.items()}
        intervals = {rival: seeds_interval(found) for rival, found in rates.items()}
        settings.append({"settings": values, "runs": names, "mean_win_rate": means, "interval": intervals})
    settings.sort(key=lambda group: -group["mean_win_rate"].get(ranked_by, 0))
    for group in settings:
        compared = group["runs"], settings[0]["runs"]
        gap = difference(*([rate(name) for name in names] for names in compared))
        group["difference"] = None if group is settings[0] else gap
    return {
        "game": plan.game.versioned_name(),
        "ranked_by": ranked_by,
        "best": max(settings[0]["runs"], key=rate) if settings else None,
        "settings": settings,
        "runs": [
            {"folder": point.name, "seed": point.run.seed, "settings": point.settings}
            | results[point.name].model_dump(mode="json")
            for point in finished
        ],
        "failures": [{"folder": t.name, "error": failures[t.name]} for t in grid if t.name in failures],
    }


def write_table(path: Path, document: Mapping[str, Any]) -> None:
    """A row a run, best settings first. Each also holds the mean over its setting's seeds."""
    runs, rows = {run["folder"]: run for run in document["runs"]}, []
    for setting in document["settings"]:
        for run in map(runs.__getitem__, setting["runs"]):
            values = {key: value_text(key, value) for key, value in run["settings"].items()}
            row = {"run": run["folder"], **values, "seed": run["seed"], "steps_taken": run["steps"]}
            for rival, mean in setting["mean_win_rate"].items():
                match = run["evaluation"][rival]
                cells = match["games"], match["win_rate"], *match["interval"]
                cells += mean, *(setting["interval"][rival] or (None, None))
                columns = "games", "win_rate", "low", "high", "mean", "mean_low", "mean_high"
                row |= {
                    f"{rival}_{name}": cell and round(cell, 6)
                    for name, cell in zip(columns, cells, strict=True)
                }
            gap = setting["difference"] or {"mean": None, "interval": None}
            cells = gap["mean"], *(gap["interval"] or (None, None))
            columns_of_gap = "difference", "difference_low", "difference_high"
            row |= {name: cell and round(cell, 6) for name, cell in zip(columns_of_gap, cells, strict=True)}
            rows.append(row | {"seeds": len(setting["runs"]), "format": FORMAT})
    if rows:
        text = io.StringIO()
        writer = csv.DictWriter(text, rows[0], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
        write_whole(path, text.getvalue().encode())


def write_curves(folder: SweepFolder, document: Mapping[str, Any]) -> None:
    """A panel for each baseline, with the best settings' means and their intervals."""
    # Imported here, so that a worker does not pay for it.
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter, PercentFormatter

    settings = document["settings"][:_MOST_CURVES]
    rivals = list(settings[0]["mean_win_rate"])
    figure = Figure(figsize=(4.6 * len(rivals), 4.2 + 0.1 * len(settings)), dpi=120, layout="constrained")
    panels = figure.subplots(1, len(rivals), squeeze=False)[0]
    for setting in settings:
        by_steps: dict[int, list[dict[str, float]]] = {}
        for name in setting["runs"]:
            with contextlib.suppress(InputError):  # A finished run's state may have been deleted.
                for seen in folder.run(name).read().curve:
                    by_steps.setdefault(seen["steps"], []).append(seen)
        steps, seeds = sorted(by_steps), len(setting["runs"])
        label = setting["runs"][0].rpartition("seed=")[0].replace(",", ", ") + counted(seeds, "seed")
        for rival, panel in zip(rivals, panels, strict=True):
            rates = [[seen.get(rival, math.nan) for seen in by_steps[step]] for step in steps]
            (line,) = panel.plot(steps, [np.mean(found) for found in rates], marker=".", label=label)
            bands = np.reshape([seeds_interval(found) or [math.nan] * 2 for found in rates], (-1, 2))
            panel.fill_between(steps, *bands.T, color=line.get_color(), alpha=0.15, linewidth=0)
    for rival, panel in zip(rivals, panels, strict=True):
        panel.set(title=f"Win rate against {rival.replace('_', ' ')}", xlabel="steps", xlim=0)
        panel.xaxis.set_major_formatter(EngFormatter(sep=""))
        panel.yaxis.set_major_formatter(PercentFormatter(1))
        panel.grid(alpha=0.3)
    shown = f", for the best {_MOST_CURVES} settings" if len(document["settings"]) > _MOST_CURVES else ""
    figure.suptitle(f"{document['game']}: means over seeds with 95% intervals{shown}")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    image = io.BytesIO()
    figure.savefig(image, format="png", metadata={"format": str(FORMAT)})
    write_whole(folder.curves, image.getvalue())
