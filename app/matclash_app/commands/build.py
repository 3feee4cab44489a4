"""Build the best legal deck from a pool of cards, against given decks."""

import argparse
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from matclash_app.commands import (
    BOT_HELP,
    Outcome,
    add_force_argument,
    add_game_arguments,
    add_worker_arguments,
    keywords,
    resumable,
    win_rate_text,
)
from matclash_app.progress import progress_bar


def add_limit_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", metavar="N", help="the deck's cards (default: as in the standard deck)")
    parser.add_argument(
        "--copies",
        default=4,
        metavar="N",
        help="the most of a card that has no limit of its own (default: 4)",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument(
        "--against",
        required=True,
        nargs="+",
        action="extend",
        metavar="DECK",
        help="the decks to beat, as 'matclash matchups' takes them, such as default",
    )
    parser.add_argument(
        "--out", required=True, metavar="FILE", help="the deck, as .txt, .yaml, .json or a sheet"
    )
    add_limit_arguments(parser)
    parser.add_argument(
        "--core",
        metavar="LIST",
        help="cards that it must hold: a deck list, or such as '4 Crane Queen; 2 Rust'",
    )
    parser.add_argument("--from", dest="start", metavar="DECK", help="a deck to improve by a few swaps")
    parser.add_argument("--swaps", metavar="N", help="the most copies of that deck to replace (default: 5)")
    parser.add_argument(
        "--table", metavar="FILE", help="also write a config in which the deck meets its first opponent"
    )
    parser.add_argument("--bot", metavar="BOT", help=f"{BOT_HELP} (default: general, if the game has one)")
    parser.add_argument("--games", default=2000, metavar="N", help="that measure the result (default: 2000)")
    parser.add_argument(
        "--effort", default=1, metavar="X", help="multiply the search's games, by 0.01 to 100"
    )
    add_force_argument(parser)
    add_worker_arguments(parser)


def run(options: argparse.Namespace) -> Outcome:
    # Imported here, so that the other commands do not wait for it.
    from matclash_audit.building.building import build

    given = keywords(options, "config size copies core start swaps table bot games effort workers ray force")
    with resumable(), progress_bar("Building", "rounds", keep=False) as show:
        result = build(
            options.game, options.against, options.out, seed=options.seed or 0, on_progress=show, **given
        )
    return Outcome("\n".join(_lines(result)), result)


def _lines(result: dict[str, Any]) -> Iterator[str]:
    deck = sorted(result["deck"].items(), key=lambda pair: -pair[1])
    yield from (f"{count:4} {name}" for name, count in deck)
    yield ""
    if "swaps" in result:
        yield f"Out: {_listed(result['swaps']['out'])}"
        yield f"In: {_listed(result['swaps']['in'])}"
        yield f"Before, it won {win_rate_text(result['before'])}."
    yield f"On fresh deals, with {result['bot']} at both seats, it wins {win_rate_text(result)}."
    if len(result["against"]) > 1:
        yield from (f"  against {one['deck']}: {win_rate_text(one)}" for one in result["against"])
    yield f"The deck: {result['path']}"
    if "table" in result:
        yield f"To play it: matclash play {result['game']} --config {shlex.quote(result['table'])}"


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items()) or "nothing"
