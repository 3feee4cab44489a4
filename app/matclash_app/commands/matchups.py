"""Play custom decks against each other, with one bot at both seats."""

import argparse
from typing import Any

import numpy as np

from matclash_agents import matchups
from matclash_app.commands import (
    BOT_HELP,
    Outcome,
    add_game_arguments,
    add_heat_map_arguments,
    add_worker_arguments,
)
from matclash_app.heat_map import check_heat_map, draw_grid
from matclash_app.progress import progress_bar
from matclash_env.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument(
        "decks",
        nargs="+",
        metavar="DECK",
        help="a deck list of lines such as '4 Bolts', a spreadsheet, a config, or a shipped config's name",
    )
    parser.add_argument("--bot", default="ppo", metavar="BOT", help=f"{BOT_HELP} (default: ppo)")
    parser.add_argument("--games", default=2000, metavar="N", help="for each pair (default: 2000)")
    add_heat_map_arguments(parser)
    add_worker_arguments(parser)


def run(options: argparse.Namespace) -> Outcome:
    check_heat_map(options.heat_map, options.force)
    with progress_bar("Playing", "matches", keep=False) as show:
        result = matchups(
            options.game,
            options.decks,
            options.games,
            options.seed or 0,
            options.config,
            bot=options.bot,
            workers=options.workers,
            ray=options.ray,
            on_progress=lambda done, total: show(done, total, ""),
        )
    lines, failures = _table(result), []
    if options.heat_map is not None:
        grid = np.where(np.eye(len(result["decks"])), np.nan, result["win_rates"])
        title = f"{result['game']}: row against column\n{result['games']:,} games a pair, by {result['bot']}"
        try:
            draw_grid(options.heat_map, grid, result["decks"], title, force=options.force)
            lines.append(f"The heat map: {options.heat_map}")
        except InputError as error:
            failures.append(f"matclash: {error}")  # The matches took time: their result is still shown.
    return Outcome("\n".join(lines), result, failures)


def _table(result: dict[str, Any]) -> list[str]:
    decks, width = result["decks"], max(4, *map(len, result["decks"]))
    lines = [
        f"{result['game']}: {result['games']:,} games a pair, played by {result['bot']}. "
        "The row's win rate against the column, with its 95% interval.",
        f"    {'deck':{width}}  cards" + "".join(f"{f'v {at}':>20}" for at in range(1, len(decks) + 1)),
    ]
    for row, deck in enumerate(decks):
        cells = [
            "-" if column == row else f"{rate:.1%} ({100 * low:.1f}-{100 * high:.1f})"
            for column, (rate, (low, high)) in enumerate(
                zip(result["win_rates"][row], result["intervals"][row], strict=True)
            )
        ]
        size = sum(result["counts"][row].values())
        lines.append(f"{row + 1:2}  {deck:{width}}  {size:5}" + "".join(f"{cell:>20}" for cell in cells))
    return lines
