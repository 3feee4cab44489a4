"""Write a network as one ONNX file, for any runtime or as a bot."""

import argparse

from matclash_agents import export
from matclash_app.commands import Outcome, add_force_argument, add_game_arguments, add_network_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser, seeded=False)
    parser.add_argument("bot", metavar="BOT", help="ppo, a checkpoint, or a run's folder")
    parser.add_argument("--out", required=True, metavar="FILE", help="a name that ends in .onnx")
    add_force_argument(parser)
    add_network_argument(parser)


def run(options: argparse.Namespace) -> Outcome:
    result = export(
        options.game, options.bot, options.out, options.config, network=options.network, force=options.force
    )
    text = (
        f"Wrote {result['bot']} for {result['game']} to {result['path']}. In ONNX Runtime, its probabilities "
        f"differed from the bot's by at most {result['largest_difference']:.1e}."
    )
    return Outcome(text, result)
