"""A bot on decks that no training saw: `python benchmarks/general.py [GAME ...] [--bot BOT]`."""

import argparse
import itertools
import time
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

import matclash_agents
import matclash_env
from tables import row, table

GAMES = ("folkstyle", "freestyle", "scuffle", "grapple", "scraplords")


def unseen_decks(game: str, count: int) -> list[dict[str, Any]]:
    """The first random configs, whose seeds no training has. Half have abilities, if the game has any."""

    def with_abilities(wanted: bool) -> Iterator[dict[str, Any]]:
        for seed in itertools.count():
            config = matclash_env.random_config(game, seed)
            cards = matclash_env.make(game, config).config.get("cards", [])
            if game == "grapple" or any(card.get("ability") for card in cards) == wanted:
                yield config

    if game == "grapple":
        return list(itertools.islice(with_abilities(False), count))
    return [deck for wanted in (False, True) for deck in itertools.islice(with_abilities(wanted), count // 2)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--bot", default="general")
    parser.add_argument("--decks", type=int, default=40)
    parser.add_argument("--games-a-deck", type=int, default=2000)
    options = parser.parse_args()
    warnings.simplefilter("ignore", matclash_env.InputWarning)
    table(
        "game",
        "decks won",
        "mean",
        "no abilities",
        "abilities",
        "worst deck",
        "`heuristic` against `random`, worst",
        "ready in",
    )
    for game in options.games:
        rates, sanity, seconds = [], [], []
        for deck in unseen_decks(game, options.decks):
            began = time.perf_counter()
            bot = matclash_agents.load(options.bot, game, deck)
            seconds.append(time.perf_counter() - began)
            match = matclash_agents.evaluate(game, bot, "heuristic", games=options.games_a_deck, config=deck)
            rates.append(match["win_rate"])
            sanity.append(
                matclash_agents.evaluate(game, "heuristic", "random", games=100, config=deck)["win_rate"]
            )
        won, mean = sum(rate > 0.5 for rate in rates), np.mean(rates)
        margin = 1.96 * np.std(rates, ddof=1) / len(rates) ** 0.5
        halves = (
            ("", "")
            if game == "grapple"
            else (f"{half.mean():.1%}" for half in np.array_split(np.array(rates), 2))
        )
        cells = (
            f"{won} of {len(rates)}",
            f"{mean:.1%} ± {margin:.1%}",
            *halves,
            f"{min(rates):.1%}",
            f"{min(sanity):.0%}",
        )
        row(f"`{game}`", *cells, f"{max(seconds):.2f} s")


if __name__ == "__main__":
    main()
