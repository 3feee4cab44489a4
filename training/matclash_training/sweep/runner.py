"""Many training runs at once: several seeds, and a grid of a recipe's values."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from matclash_agents.bots.loading import is_path, split_network
from matclash_agents.bots.module import ModuleNetwork
from matclash_agents.parallel.jobs import Workers
from matclash_agents.parallel.mailbox import Mailbox
from matclash_env.errors import InputError, quoted
from matclash_env.files.layering import Settings
from matclash_training.auto import CURVE_POINTS
from matclash_training.ppo.dry_run import dry_run
from matclash_training.ppo.machine import find_device
from matclash_training.recipe import given
from matclash_training.runs.plan import Arguments, check_plays_decks
from matclash_training.runs.signals import graceful_stop
from matclash_training.sweep.folder import SweepFolder
from matclash_training.sweep.job import Answer, Job, do_job
from matclash_training.sweep.plan import BUILT_IN, NETWORK, SweepPlan, with_labels
from matclash_training.sweep.results import summary, write_curves, write_table
from matclash_training.sweep.shipping import FolderToSend, unpack_run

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
    decks: str | os.PathLike[str] | None = None,
    resume: bool = False,
    workers: int | str | None = None,
    ray: str | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> dict[str, Any]:
    """As `train`, once for each seed and each combination of the values in `vary`, in folders of `out`.

    `seeds` is a count or a list. `vary` takes a recipe's settings, and `network` with a list of classes and
    `builtin`. Runs are spread over `workers` local processes, or over the Ray
    cluster at `ray`. A resumed sweep keeps its finished runs, and may add steps, seeds and values.
    """
    folder, overrides = SweepFolder(out), given(steps=steps, device=device)
    if not all(isinstance(bot, str | os.PathLike | None) for bot in (opponent, start_from)):
        raise InputError("a sweep loads its opponent and start_from itself, so give a name, not an object")
    arguments = Arguments(game, config, recipe, overrides, opponent, start_from, network, decks)
    vary, classes = with_labels(vary)
    if resume:
        earlier, results = folder.read()
        plan = arguments.continuing(earlier, "sweep").grown(seeds, vary, overrides)
        if plan.recipe.steps < earlier.recipe.steps:
            raise InputError(f"the sweep's runs have {earlier.recipe.steps:,} steps; ask for no fewer")
        if plan.vary.keys() != earlier.vary.keys():
            raise InputError("a resumed sweep cannot change its settings to vary; start a new one")
        if unnamed := [label for label in plan.vary.get(NETWORK, ()) if label not in classes]:
            raise InputError(
                f"the sweep trains a network of your own, {quoted(unnamed[0])}: "
                "name its classes again with --vary network=... to resume"
            )
    else:
        plan, results = arguments.new(SweepPlan).grown(seeds, vary, overrides), {}
        if "evaluate_every" in plan.recipe.automatic:
            every = max(1, min(plan.vary.get("steps", [plan.recipe.steps])) // CURVE_POINTS)
            plan.recipe = plan.recipe.with_changes({"evaluate_every": every}, "sweep")
    grid, start, loaded = plan.grid(), arguments.start(plan), arguments.rival(plan, 0)
    starts = {label: classes[label] or start for label in plan.vary.get(NETWORK, [BUILT_IN])}
    for label, each in starts.items():
        check_plays_decks(plan, classes[label])
        is_new = not resume or label not in earlier.vary.get(NETWORK, [BUILT_IN])
        if is_new and isinstance(each, ModuleNetwork | type):
            dry_run(plan.game, grid[0].run.recipe.model_copy(update={"device": "cpu"}), each)
    # A file travels as its bot. Any other opponent is made anew for each run, with that run's seed.
    is_a_file = plan.opponent and is_path(split_network(plan.opponent)[0])
    rival = loaded if loaded and loaded.travels and (is_a_file or plan.network) else plan.opponent
    for point in grid if ray is None else ():
        find_device(point.run.recipe.device)

    # Only now, with every setting checked, is a new folder made.
    with Workers(workers, ray) as pool, folder.claimed(resume):
        results = {point.name: results[point.name] for point in grid if folder.is_finished(point, results)}
        waiting = [point for point in grid if point.name not in results]
        failures: dict[str, str] = {}
        mailbox = None if ray is None else Mailbox()

        def collect_saves() -> None:
            for name, files in mailbox.take(stop=folder.stop_flag.exists()) if mailbox else ():
                unpack_run(folder.path / name, files)

        def save() -> None:
            document = summary(plan, grid, results, failures)
            folder.write(plan, document)
            write_table(folder.table, document)
            if on_progress is not None:
                on_progress(len(results) + len(failures), len(grid))

        def keep(index: int, answer: Answer) -> None:
            name = waiting[index].name
            if answer.was_stopped:
                folder.stop_flag.touch()
                return
            if isinstance(answer.result, str):
                failures[name] = answer.result
            else:
                results[name] = answer.result
            save()

        jobs = []
        for point in waiting:
            own = folder.run(point.name)
            place = own.path.absolute() if ray is None else FolderToSend(own.path)
            flag = folder.stop_flag.absolute() if ray is None else None
            first = starts[point.settings.get(NETWORK, BUILT_IN)]
            jobs.append((Job(point.run, first, rival, place, own.has_state(), flag, mailbox, point.name),))
        try:
            folder.stop_flag.unlink(missing_ok=True)
            with graceful_stop(folder.stop_flag.touch):
                save()
                pool.map(do_job, jobs, keep, collect_saves)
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
