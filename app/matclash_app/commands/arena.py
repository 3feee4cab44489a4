"""Rate bots by a round robin on shared deals."""

import argparse
from typing import Any

from matclash_agents import arena
from matclash_app.commands import (
    BOT_HELP,
    Outcome,
    add_game_arguments,
    add_heat_map_arguments,
    add_network_argument,
    add_worker_arguments,
)
from matclash_app.heat_map import check_heat_map, win_rate_grid, write_heat_map
from matclash_app.progress import progress_bar
from matclash_app.sweep_text import settings_table
from matclash_env.errors import InputError

_ELO = "{:+.0f}".format


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument(
        "bots", nargs="+", metavar="BOT", help=f"{BOT_HELP}; a folder gives all its snapshots or runs"
    )
    parser.add_argument("--games", default=1000, metavar="N", help="for each pair (default: 1000)")
    add_heat_map_arguments(parser)
    add_network_argument(parser)
    add_worker_arguments(parser)


def run(options: argparse.Namespace) -> Outcome:
    check_heat_map(options.heat_map, options.force)
    with progress_bar("Playing", "matches", keep=False) as show:
        result = arena(
            options.game,
            options.bots,
            options.games,
            options.seed or 0,
            options.config,
            on_progress=lambda done, total: show(done, total, ""),
            workers=options.workers,
            ray=options.ray,
            network=options.network,
        )
    lines = _table(result) if result["ratings"] else ["Fewer than two bots finished, so none is rated."]
    lines += settings_table(result["settings"], "rating", _ELO, _ELO)
    lines += [f"Not rated, and its games not counted: {fault['message']}" for fault in result["faults"]]
    failures = []
    if options.heat_map is not None and result["ratings"]:
        try:
            write_heat_map(options.heat_map, result, options.force)
            lines.append(f"The heat map: {options.heat_map}")
        except InputError as error:
            failures.append(f"matclash: {error}")  # The matches took time: their result is still shown.
    return Outcome("\n".join(lines), result, failures)


def _table(result: dict[str, Any]) -> list[str]:
    ratings, grid = result["ratings"], win_rate_grid(result)
    width = max(3, *(len(row["bot"]) for row in ratings))
    against = "".join(f"{f'v {rank}':>7}" for rank in range(1, len(ratings) + 1))
    lines = [
        f"{result['game']}: {result['games']:,} games a pair, on the same deals; ratings in Elo points",
        f"    {'bot':{width}}  rating    95% interval  equilibrium{against}",
    ]
    for rank, row in enumerate(ratings):
        span = "{:+.0f} to {:+.0f}".format(*row["interval"])
        share = result["nash"][row["bot"]]
        rates = "".join(
            f"{'-':>7}" if column == rank else f"{rate:7.1%}" for column, rate in enumerate(grid[rank])
        )
        lines.append(
            f"{rank + 1:2}  {row['bot']:{width}}  {row['rating']:+6.0f}  {span:>14}  {share:11.0%}{rates}"
        )
    return lines
