"""The ladder of levels, for docs/levels.md: `python benchmarks/levels.py PART [GAME ...] [--games N]`."""

import argparse
import itertools

import numpy as np

import matclash_agents
import matclash_env
from matclash_agents.bots.levels import LevelBot, beginner_of
from matclash_agents.bots.loading import load_teacher
from matclash_env.registry import load_game
from tables import percent, row, table

SEED, FITTING_SEED = 2026, 1
FITTING_ROUNDS = 4
DECKS = 5
# `search` is too slow for most of these games, and plays at least as well as the `ppo` that it starts from.
RUNGS = list(itertools.pairwise(["random", "level:1", "level:2", "level:3", "level:4", "ppo"]))


def result(game: str, first: str, second: str, count: int) -> str:
    match = matclash_agents.evaluate(game, first, second, count, SEED)
    return percent(match["win_rate"], *match["interval"])


def ladder(games: list[str], count: int) -> None:
    table("game", *(f"`{upper}` against `{lower}`" for lower, upper in RUNGS))
    for game in games:
        row(f"`{game}`", *(result(game, upper, lower, count) for lower, upper in RUNGS))


def decks(games: list[str], count: int) -> None:
    """The mean over random decks, and the range."""
    table("game", *(f"`{upper}` against `{lower}`" for lower, upper in RUNGS))
    for game in games:
        configs = [matclash_env.random_config(game, SEED + number) for number in range(DECKS)]
        rates = [
            [
                matclash_agents.evaluate(game, upper, lower, count, SEED, config)["win_rate"]
                for config in configs
            ]
            for lower, upper in RUNGS
        ]
        row(f"`{game}`", *(f"{np.mean(each):.0%} ({min(each):.0%} to {max(each):.0%})" for each in rates))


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


PARTS = {part.__name__: part for part in (ladder, decks, fit)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("names", nargs="*", metavar="GAME", help="default: all")
    parser.add_argument("--games", type=int, default=4000, help="for each pair (default: 4000)")
    arguments = parser.parse_args()
    PARTS[arguments.part](arguments.names or list(matclash_env.GAMES), arguments.games)
