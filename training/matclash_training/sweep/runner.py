"""Many training runs at once: several seeds, and a grid of a recipe's values."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from matclash_agents.parallel.jobs import Workers
from matclash_env.errors import InputError
from matclash_env.files.layering import Settings
from matclash_env.registry import load_game
from matclash_training.ppo.learner import find_device
from matclash_training.runs.recipe import default_recipe
from matclash_training.sweep.folder import SweepFolder, summary
from matclash_training.sweep.job import Answer, Inputs, pack_run, train_one, unpack_run
from matclash_training.sweep.plan import Plan

__all__ = ["sweep"]


def sweep(
    game: str,
    steps: int | str | None = None,
    out: str | os.PathLike[str] | None = None,
    *,
    seeds: int | Iterable[int] | None = None,
    vary: Mapping[str, Iterable[Any]] | None = None,
    recipe: Settings = None,
    config: Settings = None,
    device: str | None = None,
    opponent: str | os.PathLike[str] | None = None,
    start_from: str | os.PathLike[str] | None = None,
    resume: bool = False,
    workers: int | str | None = None,
    ray: str | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> dict[str, Any]:
    """As `train`, once for each seed and each combination of the values in `vary`, in folders of `out`.

    `seeds` is a count or a list. Runs are spread over `workers` local processes, or over the Ray
    cluster at `ray`. A resumed sweep keeps its finished runs, and may add steps, seeds and values.
    """
    if not out:
        raise InputError("out: name a folder for the sweep")
    folder = SweepFolder(out)
    earlier, results = folder.read() if resume else (Plan(load_game(game, config), default_recipe()), {})
    plan = earlier.changed(steps, seeds, vary, recipe, device, opponent, start_from)
    if resume:
        plan.check_continues(earlier, game, config, opponent)
    trials, inputs = plan.trials(), Inputs.of(plan)
    for trial in trials if ray is None else ():
        find_device(trial.recipe.device)

    # Only now, with every setting checked, is a new folder made.
    with Workers(workers, ray) as pool, folder.claimed(resume=resume):
        results = {trial.name: results[trial.name] for trial in trials if folder.is_finished(trial, results)}
        waiting = [trial for trial in trials if trial.name not in results]
        failures: dict[str, str] = {}

        def save() -> None:
            folder.write(plan, summary(plan, results, failures))
            if on_progress is not None:
                on_progress(len(results) + len(failures), len(trials))

        def keep(index: int, answer: Answer) -> None:
            name = waiting[index].name
            unpack_run(folder.path / name, answer.files)
            if isinstance(answer.result, str):
                failures[name] = answer.result
            else:
                results[name] = answer.result
            save()

        save()
        jobs = [
            (inputs, trial, pack_run(folder.path / trial.name, away=ray is not None)) for trial in waiting
        ]
        try:
            pool.map(train_one, jobs, keep)
        except KeyboardInterrupt:
            raise KeyboardInterrupt("Add --resume to carry on with the sweep.") from None

    if not results:
        raise InputError(f"every run failed; {waiting[0].name}: {failures[waiting[0].name]}")
    return _with_paths(summary(plan, results, failures), folder)


def _with_paths(document: dict[str, Any], folder: SweepFolder) -> dict[str, Any]:
    """The file names its runs alone, so that the folder can be moved. A caller wants whole paths."""
    runs = [{**run, "checkpoint": str(folder.bot_of(run["folder"]))} for run in document["runs"]]
    best = str(folder.bot_of(document["best"]))
    return {**document, "runs": runs, "checkpoint": best, "results": str(folder.record)}
