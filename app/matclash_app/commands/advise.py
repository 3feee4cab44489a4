"""Show a bot's moves, and the chance to win, in a position from a real table."""

import argparse

from matclash_agents import advise
from matclash_app.commands import BOT_HELP, Outcome, add_network_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a replay, in which the cards that you cannot see are null"
    )
    parser.add_argument("--bot", metavar="BOT", help=f"{BOT_HELP} (default: ppo)")
    parser.add_argument(
        "--seed", default=0, metavar="N", help="the bot's, for one that searches (default: 0)"
    )
    add_network_argument(parser)


def run(options: argparse.Namespace) -> Outcome:
    advice = advise(options.file, options.bot, options.seed, network=options.network)
    width = max(map(len, advice["policy"]))
    lines = [advice["position"], "", f"What {advice['bot']} would do as player {advice['seat']}:"]
    lines += [f"  {move:{width}}  {chance:6.1%}" for move, chance in advice["policy"].items()]
    if advice["win_chance"] is None:
        lines.append("It has no value head, so it gives no chance to win.")
    else:
        lines.append(f"Chance to win: {advice['win_chance']:.0%}")
    return Outcome("\n".join(lines), advice)
