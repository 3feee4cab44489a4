"""Starting a training run, or carrying on with one."""

import os
from typing import Any

from matclash_agents.bots.loading import is_path, load_for, load_network, names_code
from matclash_env.errors import InputError, quoted
from matclash_env.files.layering import Settings
from matclash_env.files.schema import read_seed
from matclash_env.registry import game_type, load_game
from matclash_training.ppo.learner import Learner, find_device
from matclash_training.runs.loop import OnProgress, TrainingLoop
from matclash_training.ppo.policy import widths_of
from matclash_training.runs.recipe import MACHINE_SETTINGS, Recipe, default_recipe, given, read_recipe
from matclash_training.runs.folder import Run, RunFolder


def train(
    game: str,
    steps: int | str | None = None,
    out: str | os.PathLike[str] | None = None,
    *,
    recipe: Settings = None,
    config: Settings = None,
    seed: int | None = None,
    device: str | None = None,
    opponent: Any = None,
    start_from: str | os.PathLike[str] | None = None,
    resume: bool = False,
    on_progress: OnProgress | None = None,
) -> dict[str, Any]:
    """Train a bot in the folder `out` until the run has `steps` steps in all.

    It plays itself, or the bot `opponent`. `start_from` is `ppo` or a checkpoint, whose weights and
    shape it takes. `steps` and `device` override the recipe's. A resumed run keeps whatever is not
    given again. `on_progress(steps, total, win_rates)` is called after each rollout.
    """
    if not out:
        raise InputError("out: name a folder for the run")
    folder, state, start = RunFolder(out), None, None
    if resume:
        with folder.claimed(resume=True):
            run, state = folder.load()
    else:
        run = Run(load_game(game, config), default_recipe(), read_seed(seed or 0))
        run.opponent, run.start_from = lasting_name(opponent), lasting_name(start_from)
        start = None if start_from is None else load_network(run.game, start_from)

    planned = read_recipe(recipe, run.recipe).with_changes(given(steps=steps, device=device), "train")
    if start is not None or run.start_from is not None:
        shape = (
            widths_of(start)
            if start
            else run.recipe.model_dump(include={"trunk", "policy_head", "value_head"})
        )
        planned = planned.with_changes({**shape, "symmetric": False}, "start_from")
    if resume:
        _check_unchanged(run, planned, game, config, seed, opponent, start_from)
    run.recipe = planned
    find_device(planned.device)
    if planned.symmetric and not run.game.symmetries():
        raise InputError(f"symmetric: {run.game.name} names no symmetries")
    planned.check_opponent(run.opponent)
    rival = None if run.opponent is None else load_for(run.game, opponent or run.opponent, run.seed)

    # Only now, with every setting checked, is a new folder made.
    with folder.claimed(resume=resume):
        learner = Learner(run.game, planned, run.seed, run.steps)
        if state is not None:
            learner.import_state(state)
        if start is not None:
            learner.policy.take_weights(start)
        evaluation = TrainingLoop(run, learner, folder, rival).finish(on_progress)
    return {
        "game": run.game.versioned_name(),
        "checkpoint": str(folder.checkpoint),
        "steps": run.steps,
        "seconds": run.seconds,
        "steps_per_second": run.steps / run.seconds,
        "device": str(learner.device),
        "evaluation": evaluation,
        "curve": run.curve,
    }


def lasting_name(bot: Any) -> str | None:
    """What to call a bot so that a resumed run finds it from any working folder."""
    if not isinstance(bot, str | os.PathLike):
        return None if bot is None else f"<{type(bot).__name__} object>"
    return os.path.abspath(bot) if is_path(bot) else str(bot)  # noqa: PTH100


def _check_unchanged(
    run: Run, recipe: Recipe, game: str, config: Settings, seed: int | None, opponent: Any, start_from: Any
) -> None:
    if game_type(game).name != run.game.name:
        raise InputError(f"the run trains {run.game.name}, not {game}")
    if recipe.steps != run.recipe.steps and recipe.steps < run.steps:
        raise InputError(
            f"steps is the run's total, and it already has {run.steps:,}; ask for more than that"
        )
    free = ("steps", *MACHINE_SETTINGS)
    changed = [
        f"recipe's {key}" for key, value in recipe if key not in free and value != getattr(run.recipe, key)
    ]
    given_and_kept = {
        "config": (None if config is None else type(run.game)(config).full_config(), run.game.full_config()),
        "seed": (None if seed is None else read_seed(seed), run.seed),
        "opponent": (lasting_name(opponent), run.opponent),
        "start_from": (lasting_name(start_from), run.start_from),
    }
    changed += [name for name, (again, kept) in given_and_kept.items() if again not in (None, kept)]
    if changed:
        raise InputError(f"a resumed run cannot change its {', '.join(changed)}; start a new run for that")
    # A run's folder may come from someone else, so it is not trusted to name code to import.
    if opponent is None and run.opponent and (run.opponent.startswith("<") or names_code(run.opponent)):
        raise InputError(f"the run's opponent is {quoted(run.opponent)}: give it again to resume")
