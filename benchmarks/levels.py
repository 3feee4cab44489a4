"""The ladder of levels, for docs/levels.md: `python benchmarks/levels.py PART [GAME ...] [--games N]`."""

import argparse
import itertools

import numpy as np

import advantage
import matclash_agents
import matclash_env
from matclash_agents.bots.levels import LevelBot, beginner_of
from matclash_agents.bots.loading import load_teacher
from matclash_agents.evaluation.matches import load_pair, play_deals
from matclash_env.registry import load_game
from tables import percent, row, share, table

SEED, FITTING_SEED = 2026, 1
FITTING_ROUNDS = 4
DECKS = 5
GAMES_A_SEARCH_GAME = 50
# `search` is too slow for so many games, so `top` measures level 5.
RUNGS = list(itertools.pairwise(["random", "level:1", "level:2", "level:3", "level:4", "ppo"]))


def result(game: str, first: str, second: str, count: int) -> str:
    match = matclash_agents.evaluate(game, first, second, count, SEED)
    return percent(match["win_rate"], *match["interval"])


def ladder(games: list[str], count: int) -> None:
    table("game", *(f"`{upper}` against `{lower}`" for lower, upper in RUNGS))
    for game in games:
        row(f"`{game}`", *(result(game, upper, lower, count) for lower, upper in RUNGS))


def top(games: list[str], count: int) -> None:
    """Level 5 against level 4: what its base wins, and what the search adds to that."""
    table("game", "games of `ppo`", "games of `level:5`", "`level:5` against `level:4`")
    for game in games:
        match = matclash_agents.evaluate(game, "ppo", "level:4", count, SEED)
        base, opponent = (matclash_agents.load(name, game) for name in ("ppo", "level:4"))
        deals = advantage.play(base, opponent, range(SEED, SEED + count // GAMES_A_SEARCH_GAME // 2))
        gain, margin = advantage.mean_advantage(deals)
        rate, margin = match["win_rate"] + gain, np.hypot(margin, np.ptp(match["interval"]) / 2)
        row(f"`{game}`", f"{count:,}", 2 * len(deals), percent(rate, rate - margin, rate + margin))


def decks(games: list[str], count: int) -> None:
    """Over all the games on some random decks, with the range of the decks."""
    table("game", *(f"`{upper}` against `{lower}`" for lower, upper in RUNGS))
    for game in games:
        decks = [load_game(game, matclash_env.random_config(game, SEED + number)) for number in range(DECKS)]
        cells = []
        for lower, upper in RUNGS:
            points = np.array(
                [
                    play_deals(deck, load_pair(deck, upper, lower, SEED), count // 2, SEED + number).points
                    for number, deck in enumerate(decks)
                ]
            ).mean(axis=2)
            rates = points.mean(axis=1)
            cells.append(f"{share(points.ravel())}; {rates.min():.0%} to {rates.max():.0%}")
        row(f"`{game}`", *cells)


def fit(games: list[str], count: int) -> None:
    """The skills at which the steps from level 1 to `ppo` are equal, for `bots/levels.py`."""
    table("game", "skills", "each level against the one below")
    for game in games:
        teacher, beginner = load_teacher(load_game(game), 0), beginner_of(game)
        for attempt in range(FITTING_ROUNDS):
            bots = [*(LevelBot("level", teacher, 0, beginner, level) for level in range(1, 5)), teacher]
            rates = np.array(
                [
                    matclash_agents.evaluate(game, upper, lower, count, FITTING_SEED + attempt)["win_rate"]
                    for lower, upper in itertools.pairwise(bots)
                ]
            ).clip(0.505, 0.995)
            row(f"`{game}`", beginner.skills, ", ".join(f"{rate:.1%}" for rate in rates))
            ratings = np.cumsum([0, *np.log(rates / (1 - rates))])
            skills = np.interp(np.linspace(0, ratings[-1], len(bots)), ratings, beginner.skills)
            beginner = beginner._replace(skills=tuple(skills.round(3).tolist()))
        row(f"`{game}`", beginner.skills, "")


PARTS = {part.__name__: part for part in (ladder, top, decks, fit)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("names", nargs="*", metavar="GAME", help="default: all")
    parser.add_argument("--games", type=int, default=4000, help="for each pair (default: 4000)")
    arguments = parser.parse_args()
    PARTS[arguments.part](arguments.names or list(matclash_env.GAMES), arguments.games)
