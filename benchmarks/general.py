"""A bot on decks that no training saw: `python benchmarks/general.py PART [GAME ...] [--bot BOT]`."""

import argparse
import contextlib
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


def has_abilities(game: str, deck: dict[str, Any]) -> bool:
    return any(card.get("ability") for card in matclash_env.make(game, deck).config.get("cards", ()))


def chosen_test_decks(game: str, count: int) -> list[tuple[int, dict[str, Any]]]:
    """The first test deck with no abilities, and the first few with them, each with its place in the list."""
    decks = list(enumerate(matclash_env.held_out_decks(game)))
    plain = next(each for each in decks if not has_abilities(game, each[1]))
    rest = (each for each in decks if each != plain and (game == "grapple" or has_abilities(game, each[1])))
    return [*itertools.islice(rest, count - 1), plain]


def unseen_decks(game: str, count: int) -> list[dict[str, Any]]:
    """The first random configs, whose seeds no training has. By turns, they have abilities and have none."""

    def with_abilities(wanted: bool) -> Iterator[dict[str, Any]]:
        for seed in itertools.count():
            config = matclash_env.random_config(game, seed)
            if has_abilities(game, config) == wanted:
                yield config

    if game == "grapple":
        return list(itertools.islice(with_abilities(False), count))
    pairs = zip(with_abilities(False), with_abilities(True), strict=False)
    return list(itertools.islice(itertools.chain.from_iterable(pairs), count))


def match(game: str, deck: Any, bot: Any, rival: Any, games: int) -> dict[str, Any]:
    return matclash_agents.evaluate(game, bot, rival, games, config=deck)


def result(found: dict[str, Any]) -> str:
    return percent(found["win_rate"], *found["interval"])


def mean(rates: list[float]) -> str:
    return f"{np.mean(rates):.1%} ± {1.96 * np.std(rates, ddof=1) / len(rates) ** 0.5:.1%}"


def random(options: argparse.Namespace) -> None:
    """Against `--rival`, on random decks."""
    sanity_title = "`heuristic` against `random`: median, worst"
    table("game", "decks won", "mean", "no abilities", "abilities", "worst deck", sanity_title, "ready in")
    for game in options.games:
        rates, sanity, seconds = [], [], []
        for deck in unseen_decks(game, options.decks or 40):
            began = time.process_time()
            bot = matclash_agents.load(options.bot, game, deck)
            seconds.append(time.process_time() - began)
            rates.append(match(game, deck, bot, options.rival, options.games_a_deck)["win_rate"])
            sanity.append(match(game, deck, "heuristic", "random", SANITY_GAMES)["win_rate"])
        row(
            f"`{game}`",
            f"{sum(rate > 0.5 for rate in rates)} of {len(rates)}",
            mean(rates),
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


def pairs(options: argparse.Namespace) -> None:
    """Against `--rival`, on pairs of unlike decks from the test pools. Each bot pilots both decks."""
    from matclash_training.decks import built_pair

    table("pairs", "won", "mean", "worst")
    rng, rates = np.random.default_rng(0), []
    for deck in matclash_env.held_out_decks("scraplords")[: options.decks or 20]:
        with contextlib.suppress(matclash_env.InputError):
            pair = built_pair(matclash_env.make("scraplords", deck).game, rng).full_config()
            rates.append(
                match("scraplords", pair, options.bot, options.rival, options.games_a_deck)["win_rate"]
            )
    row(len(rates), sum(rate > 0.5 for rate in rates), mean(rates), f"{min(rates):.1%}")


def specialists(options: argparse.Namespace) -> None:
    """Against a specialist that starts from the bot, before and after a minute of training on the deck."""
    from matclash_training import train

    table("game", "test deck", "abilities", "against its specialist", "after a minute", "that minute's steps")
    for game in options.games:
        for number, deck in chosen_test_decks(game, options.decks or 5):
            with tempfile.TemporaryDirectory() as folder:
                specialist, minute = Path(folder, "specialist"), Path(folder, "minute")
                recipe = {"threads": 1, "evaluation_games": 2}
                shared = {"config": deck, "recipe": recipe, "start_from": options.bot}
                began = time.process_time()
                train(game, options.steps, specialist, **shared)
                steps = int(options.steps * 60 / (time.process_time() - began))
                # Where a minute is as long as the specialist's own run, there is nothing to compare.
                after = ""
                if steps < options.steps:
                    train(game, steps, minute, seed=1, **shared)
                    after = result(match(game, deck, minute, specialist, options.games_a_deck))
                before = result(match(game, deck, options.bot, specialist, options.games_a_deck))
                row(
                    f"`{game}`",
                    number,
                    "yes" if has_abilities(game, deck) else "no",
                    before,
                    after,
                    f"{steps:,}",
                )


PARTS = {part.__name__: part for part in (random, written, pairs, specialists)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--bot", default="general")
    parser.add_argument("--rival", default="heuristic", help="for random and pairs")
    parser.add_argument("--decks", type=int, help="a game; 40, or 20 for pairs and 5 for specialists")
    parser.add_argument("--games-a-deck", type=int, default=2000)
    parser.add_argument("--steps", type=int, default=20_000_000, help="of each specialist")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", matclash_env.InputWarning)
    PARTS[arguments.part](arguments)
