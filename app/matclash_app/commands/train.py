"""Train a PPO bot by self-play, or against another bot."""

import argparse
from typing import Any

from matclash_app.commands import Outcome, add_game_arguments, add_worker_arguments, win_rate_text
from matclash_app.progress import progress_bar, training_bar
from matclash_app.sweep_text import read_seeds, read_varied, sweep_table
from matclash_env.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument("--out", required=True, metavar="DIR", help="the run's folder: new or empty")
    parser.add_argument("--steps", metavar="N", help="decisions to train on, in all (default: the recipe's)")
    parser.add_argument(
        "--recipe", metavar="FILE", help="changes to the settings, or a shipped recipe's name"
    )
    parser.add_argument("--device", help="auto, cpu, cuda, cuda:N or mps (default: the recipe's)")
    parser.add_argument("--opponent", metavar="BOT", help="play this bot instead of itself")
    parser.add_argument(
        "--start-from", metavar="BOT", help="begin with the weights of ppo, general or a checkpoint"
    )
    parser.add_argument("--network", metavar="MODULE:CLASS", help="train your own torch module")
    parser.add_argument(
        "--decks", metavar="random|FOLDER", help="train one bot for any deck, on random ones or a folder's"
    )
    parser.add_argument("--resume", action="store_true", help="carry on with the run or sweep in DIR")
    parser.add_argument(
        "--seeds",
        nargs="+",
        metavar="N",
        help="a run for each seed: a count (5), a list (1 2 7) or a range (0-4)",
    )
    parser.add_argument(
        "--vary",
        action="append",
        metavar="KEY=A,B",
        help="a run for each value of a recipe's setting, or of network=builtin,MODULE:CLASS; "
        "repeat it for a grid",
    )
    add_worker_arguments(parser)


def run(options: argparse.Namespace) -> Outcome:
    # Imported here, so that the other commands load no torch.
    from matclash_training import train
    from matclash_training.sweep.folder import SweepFolder

    names = ("steps", "out", "recipe", "config", "device", "opponent", "start_from", "network", "resume")
    shared = {name: getattr(options, name) for name in (*names, "decks")}
    if options.seeds or options.vary or SweepFolder(options.out).has_state():
        return _sweep(options, shared)
    if options.workers is not None or options.ray is not None:
        raise InputError("--workers and --ray spread the runs of a sweep: add --seeds or --vary")
    with training_bar() as on_progress:
        result = train(options.game, seed=options.seed, on_progress=on_progress, **shared)
    lines = [
        f"Trained for {result['steps']:,} steps, at {result['steps_per_second']:,.0f} a second.",
        *(
            f"Against {name.replace('_', ' ')}: {win_rate_text(match)}"
            for name, match in result["evaluation"].items()
        ),
        f"The bot: {result['checkpoint']}",
        f"The curves: tensorboard --logdir {options.out}",
    ]
    return Outcome("\n".join(lines), result)


def _sweep(options: argparse.Namespace, shared: dict[str, Any]) -> Outcome:
    from matclash_training.sweep import sweep

    with progress_bar("Training", "runs", keep=True) as show:
        result = sweep(
            options.game,
            seeds=read_seeds(options.seeds, options.seed),
            vary=read_varied(options.vary),
            workers=options.workers,
            ray=options.ray,
            on_progress=lambda done, total: show(done, total, ""),
            **shared,
        )
    lines = [
        *sweep_table(result),
        f"The best bot: {result['checkpoint']}",
        f"The results: {result['results']}, and as a table: {result['table']}",
        f"The curves: {result['curves']}, and for each run: tensorboard --logdir {options.out}",
    ]
    failures = [f"matclash: {failed['folder']} failed: {failed['error']}" for failed in result["failures"]]
    return Outcome("\n".join(lines), result, failures)
