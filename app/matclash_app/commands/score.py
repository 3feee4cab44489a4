"""Score bots on decks that no training saw."""

import argparse
from typing import Any

from matclash_agents import score
from matclash_agents.evaluation.scores import GAMES_A_DECK
from matclash_app.commands import BOT_HELP, Outcome, add_network_argument
from matclash_app.progress import progress_bar
from matclash_app.sweep_text import RATE, aligned, estimate_text, in_points, settings_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="see 'matclash games'")
    parser.add_argument("bots", nargs="+", metavar="BOT", help=f"{BOT_HELP}; a sweep's folder gives its runs")
    parser.add_argument(
        "--decks",
        default="test",
        metavar="test|validation|FOLDER",
        help="the stored test decks (the default), random ones to tune on, or a folder's configs",
    )
    parser.add_argument("--against", default="heuristic", metavar="BOT", help="default: heuristic")
    parser.add_argument(
        "--games", default=GAMES_A_DECK, metavar="N", help=f"for each bot and deck (default: {GAMES_A_DECK})"
    )
    parser.add_argument("--seed", default=0, metavar="N", help="one seed gives one result (default: 0)")
    add_network_argument(parser)
    parser.add_argument("--workers", metavar="N", help="decks at a time (default: one for each core)")


def run(options: argparse.Namespace) -> Outcome:
    with progress_bar("Playing", "decks", keep=False) as show:
        result = score(
            options.game,
            options.bots,
            options.decks,
            options.games,
            options.seed,
            against=options.against,
            network=options.network,
            workers=options.workers,
            on_progress=lambda done, total: show(done, total, ""),
        )
    heading = (
        f"{result['game']}, against {result['against']} on {result['decks']:,} decks ({options.decks}), "
        f"{result['games']:,} games each; 95% intervals over decks"
    )
    rows = [
        ["bot", "win rate", "decks won", "worst deck", "points from the best"],
        *map(_row, result["scores"]),
    ]
    lines = [heading, *aligned(rows), *settings_table(result["settings"], "win rate", RATE, in_points)]
    return Outcome("\n".join(lines), result)


def _row(score: dict[str, Any]) -> list[str]:
    gap = score["difference"]
    return [
        score["bot"],
        estimate_text(score["win_rate"], score["interval"], RATE),
        str(score["decks_won"]),
        RATE(score["worst"]),
        estimate_text(gap["mean"], gap["interval"], in_points) if gap else "",
    ]
