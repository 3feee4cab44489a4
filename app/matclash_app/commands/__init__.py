"""One module a command, named for it, each with `add_arguments(parser)` and `run(options)`."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

BOT_HELP = (
    "random, heuristic, ppo, general, search[:N[:BOT]], level:1 to level:5, a checkpoint, a run's folder, "
    "an .onnx file, or module:attribute"
)


@dataclass(frozen=True)
class Outcome:
    text: str
    document: Any
    """What `--json` prints."""
    failures: Sequence[str] = ()
    """Checks that did not hold. Any makes the exit status 1."""


def add_game_arguments(
    parser: argparse.ArgumentParser, *, optional: bool = False, seeded: bool = True
) -> None:
    parser.add_argument("game", nargs="?" if optional else None, metavar="GAME", help="see 'matclash games'")
    add_config_arguments(parser)
    if seeded:
        parser.add_argument("--seed", metavar="N", help="one seed gives one result (default: 0)")


def add_config_arguments(
    parser: argparse.ArgumentParser, help: str = "changes to the deck and rules, or a shipped config's name"
) -> None:
    parser.add_argument("--config", metavar="FILE", help=help)


def add_network_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--network", metavar="MODULE:CLASS", help="the class of checkpoints that hold a network of your own"
    )


def add_worker_arguments(parser: argparse.ArgumentParser) -> None:
    """For `Workers(options.workers, options.ray)`."""
    parser.add_argument("--workers", metavar="N", help="jobs at a time (default: one for each core)")
    parser.add_argument(
        "--ray", metavar="ADDRESS", help="run the jobs on the Ray cluster at HOST:PORT, or at 'auto'"
    )


def win_rate_text(result: dict[str, Any]) -> str:
    low, high = result["interval"]
    return f"{result['win_rate']:.1%} of {result['games']:,} games (95% interval: {low:.1%} to {high:.1%})"
