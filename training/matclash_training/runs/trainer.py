"""Starting a training run, or carrying on with one."""

import os
from typing import Any

from matclash_env.errors import InputError
from matclash_env.files.layering import Settings
from matclash_env.files.schema import read_seed
from matclash_training.recipe import given
from matclash_training.runs.folder import RunFolder
from matclash_training.runs.loop import OnProgress, carry_out
from matclash_training.runs.plan import Arguments, Run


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
    start_from: Any = None,
    network: type | str | None = None,
    decks: str | os.PathLike[str] | None = None,
    resume: bool = False,
    on_progress: OnProgress | None = None,
) -> dict[str, Any]:
    """Train a bot in the folder `out` until the run has `steps` steps in all.

    It plays itself, or the bot `opponent`. `network` is the class of your own torch module, or
    `module:Class`. `start_from` is `ppo` or a checkpoint, whose weights and shape it takes. `steps` and
    `device` override the recipe's. A resumed run keeps whatever is not given again.
    With `decks` (`random`, or a folder of configs), the bot is one that reads the cards, and plays any deck.
    A `network` must then have `by_card = True`.
    `on_progress(steps, total, win_rates)` is called after each rollout.
    """
    folder = RunFolder(out)
    arguments = Arguments(
        game, config, recipe, given(steps=steps, device=device), opponent, start_from, network, decks
    )
    if resume:
        earlier = folder.read()
        run = arguments.continuing(earlier, "run")
        if seed is not None and read_seed(seed) != run.seed:
            raise InputError("a resumed run cannot change its seed; start a new one")
        if earlier.recipe.steps != run.recipe.steps < run.steps:
            raise InputError(f"steps is the run's total, and it already has {run.steps:,}; ask for more")
    else:
        run = arguments.new(Run)
        run.seed = read_seed(seed or 0)
    run.check()
    start = arguments.network_class if resume else arguments.start(run)
    return carry_out(run, folder, start, arguments.rival(run, run.seed), resume, on_progress)
