"""Many training runs at once: several seeds, and a grid of a recipe's values."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.loading import is_path, split_network
from matclash_agents.bots.module import ModuleNetwork
from matclash_agents.parallel.jobs import Workers
from matclash_env.errors import InputError
from matclash_env.files.layering import Settings
from matclash_training.auto import CURVE_POINTS
from matclash_training.ppo.dry_run import dry_run
from matclash_training.ppo.machine import find_device
from matclash_training.recipe import given
from matclash_training.runs.plan import Arguments
from matclash_training.runs.signals import graceful_stop
from matclash_training.sweep.folder import SweepFolder
from matclash_training.sweep.job import Answer, Job, do_job, files_in, unpack_run
from matclash_training.sweep.plan import SweepPlan
from matclash_training.sweep.results import summary, write_curves, write_table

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
    network: type | str | None = None,
    resume: bool = False,
    workers: int | str | None = None,
    ray: str | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> dict[str, Any]:
    """As `train`, once for each seed and each combination of the values in `vary`, in folders of `out`.

    `seeds` is a count or a list. Runs are spread over `workers` local processes, or over the Ray
    cluster at `ray`. A resumed sweep keeps its finished runs, and may add steps, seeds and values.
    """
    folder, overrides = SweepFolder(out), given(steps=steps, device=device)
    if not all(isinstance(bot, str | os.PathLike | None) for bot in (opponent, start_from)):
        raise InputError("a sweep loads its opponent and start_from itself, so give a name, not an object")
    arguments = Arguments(game, config, recipe, overrides, opponent, start_from, network)
    if resume:
        earlier, results = folder.read()
        plan = arguments.continuing(earlier, "sweep").grown(seeds, vary, overrides)
        if plan.recipe.steps < earlier.recipe.steps:
            raise InputError(f"the sweep's runs have {earlier.recipe.steps:,} steps; ask for no fewer")
        if plan.vary.keys() != earlier.vary.keys():
            raise InputError("a resumed sweep cannot change its settings to vary; start a new one")
    else:
        plan, results = arguments.new(SweepPlan).grown(seeds, vary, overrides), {}
        if "evaluate_every" in plan.recipe.automatic:
            every = max(1, min(plan.vary.get("steps", [plan.recipe.steps])) // CURVE_POINTS)
            plan.recipe = plan.recipe.with_changes({"evaluate_every": every}, "sweep")
    grid, start, loaded = plan.grid(), arguments.start(plan), arguments.rival(plan, 0)
    assert not isinstance(start, GeneralNetwork), "without decks, it is folded for this game"
    if not resume and isinstance(start, ModuleNetwork | type):
        dry_run(plan.game, grid[0].run.recipe.model_copy(update={"device": "cpu"}), start)
    # A file travels as its bot. Any other opponent is made anew for each run, with that run's seed.
    is_a_file = plan.opponent and is_path(split_network(plan.opponent)[0])
    rival = loaded if loaded and loaded.travels and (is_a_file or plan.network) else plan.opponent
    for point in grid if ray is None else ():
        find_device(point.run.recipe.device)

    def pass_on_the_stop() -> None:
        if ray is not None:
            raise KeyboardInterrupt  # A cluster's runs cannot see the flag.
        folder.stop_flag.touch()

    # Only now, with every setting checked, is a new folder made.
    with Workers(workers, ray) as pool, folder.claimed(resume):
        results = {point.name: results[point.name] for point in grid if folder.is_finished(point, results)}
        waiting = [point for point in grid if point.name not in results]
        failures: dict[str, str] = {}

        def save() -> None:
            document = summary(plan, grid, results, failures)
            folder.write(plan, document)
            write_table(folder.table, document)
            if on_progress is not None:
                on_progress(len(results) + len(failures), len(grid))

        def keep(index: int, answer: Answer) -> None:
            name = waiting[index].name
            unpack_run(folder.path / name, answer.files)
            if answer.was_stopped:
                pass_on_the_stop()
                return
            if isinstance(answer.result, str):
                failures[name] = answer.result
            else:
                results[name] = answer.result
            save()

        jobs = []
        for point in waiting:
            own = folder.run(point.name)
            place = own.path.absolute() if ray is None else files_in(own.path)
            flag = folder.stop_flag.absolute() if ray is None else None
            jobs.append((Job(point.run, start, rival, place, own.has_state(), flag),))
        try:
            folder.stop_flag.unlink(missing_ok=True)
            with graceful_stop(pass_on_the_stop):
                save()
                pool.map(do_job, jobs, keep)
            if len(results) + len(failures) < len(grid):
                raise KeyboardInterrupt
        except KeyboardInterrupt:
            raise KeyboardInterrupt("Add --resume to carry on with the sweep.") from None
        finally:
            folder.stop_flag.unlink(missing_ok=True)
        if not results:
            raise InputError(f"every run failed; {waiting[0].name}: {failures[waiting[0].name]}")
        document = summary(plan, grid, results, failures)
        write_curves(folder, document)

    # The file names its runs alone, so that the folder can be moved. A caller wants whole paths.
    return document | {
        "runs": [run | {"checkpoint": str(folder.run(run["folder"]).checkpoint)} for run in document["runs"]],
        "checkpoint": str(folder.run(document["best"]).checkpoint),
        "results": str(folder.state),
        "table": str(folder.table),
        "curves": str(folder.curves),
    }
