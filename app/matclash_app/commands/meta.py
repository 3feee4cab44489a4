"""Find the decks that people will build from a pool of cards, and whether one breaks the game."""

import argparse
import textwrap
from collections.abc import Iterator
from typing import Any

from matclash_app.commands import (
    BOT_HELP,
    Outcome,
    add_budget_arguments,
    add_game_arguments,
    add_worker_arguments,
    keywords,
    resumable,
    win_rate_text,
)
from matclash_app.commands.build import add_limit_arguments
from matclash_app.progress import share_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument(
        "--out", required=True, metavar="DIR", help="for the report, the decks and the replays"
    )
    add_limit_arguments(parser)
    parser.add_argument("--bot", metavar="BOT", help=f"the first pilot: {BOT_HELP} (default: general)")
    add_budget_arguments(parser)
    add_worker_arguments(parser)


def run(options: argparse.Namespace) -> Outcome:
    # Imported here, so that the other commands do not wait for it.
    from matclash_audit import meta

    given = keywords(options, "config size copies quick effort bot seed workers ray")
    with resumable(), share_bar("Searching") as show:
        result = meta(options.game, options.out, on_progress=show, **given)
    return Outcome("\n".join(_lines(result)), result)


def _lines(result: dict[str, Any]) -> Iterator[str]:
    yield textwrap.fill(result["verdict"]["headline"], 100)
    yield "\nWhat people will play:"
    yield from (
        f"{share:7.0%}  {name}" for share, name in zip(result["shares"], result["names"], strict=True)
    )
    yield f"The best response to that wins {win_rate_text(result['best_response'])}.\n"
    for finding in result["findings"]:
        advice = "" if finding["severity"] == "info" else f" {finding['advice']}"
        yield textwrap.fill(
            f"{finding['severity']:9}{finding['summary']}{advice}", 100, subsequent_indent=" " * 9
        )
    yield ""
    if result["mend"] and result["mend"]["config"]:
        yield f"The config with its limits: {result['mend']['config']}"
    yield f"The report: {result['report']}"
