"""Play two bots against each other, each deal from both seats."""

import argparse

from matclash_agents.evaluation.matches import MAX_GAMES, load_pair, record_game, report
from matclash_agents.evaluation.saved_games import check_target
from matclash_app.commands import (
    BOT_HELP,
    Outcome,
    add_force_argument,
    add_game_arguments,
    add_network_argument,
    win_rate_text,
)
from matclash_app.progress import progress_bar
from matclash_env.errors import InputError
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.files.writing import check_free
from matclash_env.registry import load_game
from matclash_env.replay import write_replay


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument("first", metavar="BOT", help=BOT_HELP)
    parser.add_argument("second", metavar="BOT", help="its opponent")
    parser.add_argument(
        "--games", default=2000, metavar="N", help="rounded up to an even number (default: 2000)"
    )
    parser.add_argument(
        "--save-replay", metavar="FILE", help="also write one game between them, to a new file"
    )
    parser.add_argument(
        "--save-games", metavar="FILE", help="also write every decision, to a new .parquet file"
    )
    add_force_argument(parser)
    add_network_argument(parser)


def run(options: argparse.Namespace) -> Outcome:
    game, seed = load_game(options.game, options.config), read_seed(options.seed or 0)
    games = whole_argument("--games", options.games, 1, MAX_GAMES)
    if options.force and options.save_games is None and options.save_replay is None:
        raise InputError("--force needs --save-games FILE or --save-replay FILE")
    bots = load_pair(game, options.first, options.second, seed, options.network)
    if options.save_games is not None:
        check_target(options.save_games, options.force)
    if options.save_replay is not None:
        check_free(options.save_replay, force=options.force)
        write_replay(options.save_replay, record_game(game, bots, seed), force=options.force)
    with progress_bar("Playing", "games", keep=False) as show:
        result = report(
            game, bots, games, seed, lambda played: show(played, games, ""), options.save_games, options.force
        )
    endings = ", ".join(f"{name} {count / result['games']:.1%}" for name, count in result["endings"].items())
    text = (
        f"{bots[0].name} against {bots[1].name} in {game.name}: {win_rate_text(result)}\n"
        f"{result['wins']:,} won, {result['draws']:,} drawn, {result['losses']:,} lost; "
        f"{result['mean_steps']:.0f} steps a game; endings: {endings}\n"
        f"Player 0, whichever bot sat there: {win_rate_text(result['by_seat'][0])}"
    )
    if game.max_payoff != 1:
        low, high = result["return_interval"]
        text += f"\n{bots[0].name}'s mean return: {result['mean_return']:+.3f} "
        text += f"(95% interval: {low:+.3f} to {high:+.3f})"
    return Outcome(text, result)
