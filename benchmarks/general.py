"""A bot on decks that no training saw: `python benchmarks/general.py PART [GAME ...] [--bot BOT]`."""

import argparse
import itertools
import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import matclash_agents
import matclash_env
from tables import percent, row, table

GAMES = ("folkstyle", "freestyle", "scuffle", "grapple", "scraplords")
WRITTEN = Path(__file__).with_name("odd_decks")
SANITY_GAMES = 200


def unseen_decks(game: str, count: int) -> list[dict[str, Any]]:
    """The first random configs, whose seeds no training has. By turns, they have abilities and have none."""

    def with_abilities(wanted: bool) -> Iterator[dict[str, Any]]:
        for seed in itertools.count():
            config = matclash_env.random_config(game, seed)
            cards = matclash_env.make(game, config).config.get("cards", ())
            if any(card.get("ability") for card in cards) == wanted:
                yield config

    if game == "grapple":
        return list(itertools.islice(with_abilities(False), count))
    pairs = zip(with_abilities(False), with_abilities(True), strict=False)
    return list(itertools.islice(itertools.chain.from_iterable(pairs), count))


def match(game: str, deck: Any, bot: Any, rival: Any, games: int) -> dict[str, Any]:
    return matclash_agents.evaluate(game, bot, rival, games, config=deck)


def result(found: dict[str, Any]) -> str:
    return percent(found["win_rate"], *found["interval"])


def random(options: argparse.Namespace) -> None:
    """Against `heuristic`, on random decks."""
    sanity_title = "`heuristic` against `random`: median, worst"
    table("game", "decks won", "mean", "no abilities", "abilities", "worst deck", sanity_title, "ready in")
    for game in options.games:
        rates, sanity, seconds = [], [], []
        for deck in unseen_decks(game, options.decks or 40):
            began = time.process_time()
            bot = matclash_agents.load(options.bot, game, deck)
            seconds.append(time.process_time() - began)
            rates.append(match(game, deck, bot, "heuristic", options.games_a_deck)["win_rate"])
            sanity.append(match(game, deck, "heuristic", "random", SANITY_GAMES)["win_rate"])
        margin = 1.96 * np.std(rates, ddof=1) / len(rates) ** 0.5
        row(
            f"`{game}`",
            f"{sum(rate > 0.5 for rate in rates)} of {len(rates)}",
            f"{np.mean(rates):.1%} ± {margin:.1%}",
            *("" if game == "grapple" else f"{np.mean(rates[half::2]):.1%}" for half in range(2)),
            f"{min(rates):.1%}",
            f"{np.median(sanity):.0%}, {min(sanity):.0%}",
            f"{max(seconds):.2f} s",
        )


def written(options: argparse.Namespace) -> None:
    """Against `heuristic`, on our own deck and on decks unlike the generator's."""
    table("game", "deck", "against `heuristic`", "`heuristic` against `random`")
    for game in options.games:
        for deck in (None, *sorted((WRITTEN / game).glob("*.yaml"))):
            rate = match(game, deck, options.bot, "heuristic", options.games_a_deck)
            sanity = match(game, deck, "heuristic", "random", SANITY_GAMES)
            row(f"`{game}`", deck.stem if deck else "default", result(rate), f"{sanity['win_rate']:.0%}")


def specialists(options: argparse.Namespace) -> None:
    """Against the better of two specialists, before and after a minute of training on the deck."""
    from matclash_training import train

    table("game", "deck", "the better start", "against it", "after a minute", "that minute's steps")
    for game in options.games:
        for number, deck in enumerate(unseen_decks(game, options.decks or 5), 1):
            with tempfile.TemporaryDirectory() as folder:
                fresh, warm, minute = (Path(folder, name) for name in ("fresh", "general", "minute"))
                shared = {"config": deck, "recipe": {"threads": 1, "evaluation_games": 2}}
                train(game, options.steps, fresh, **shared)
                began = time.process_time()
                train(game, options.steps, warm, start_from=options.bot, **shared)
                steps = int(options.steps * 60 / (time.process_time() - began))
                train(game, steps, minute, start_from=options.bot, seed=1, **shared)
                is_fresh = match(game, deck, fresh, warm, options.games_a_deck)["win_rate"] > 0.5
                better = fresh if is_fresh else warm
                found = (
                    match(game, deck, bot, better, options.games_a_deck) for bot in (options.bot, minute)
                )
                row(f"`{game}`", str(number), better.name, *map(result, found), f"{steps:,}")


PARTS = {part.__name__: part for part in (random, written, specialists)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--bot", default="general")
    parser.add_argument("--decks", type=int, help="a game; 40, or 5 for specialists")
    parser.add_argument("--games-a-deck", type=int, default=2000)
    parser.add_argument("--steps", type=int, default=20_000_000, help="of each specialist")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", matclash_env.InputWarning)
    PARTS[arguments.part](arguments)
