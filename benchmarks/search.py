"""What `search` gains and what it risks: `python benchmarks/search.py PART [GAME ...]`."""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np

import advantage
import matclash_agents
import matclash_env
from matclash_agents.bots.belief import Beliefs
from matclash_agents.bots.loading import load_for
from matclash_agents.evaluation.exact import sequence_form
from matclash_env.registry import load_game
from tables import percent, row, share, table

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples" / "poker"))
import poker

SEED = 2026
SMALL_GAMES = {"kuhn": 300_000, "leduc": 3_000_000, "small": 200_000}
"""The steps that each one's base bot is trained for."""
GAMES = {"folkstyle": 400, "freestyle": 400, "scuffle": 100, "grapple": 100, "scraplords": 60}
REDEALS = 1000


def exact(options: argparse.Namespace) -> None:
    """Exploitability, and the mean return against the base, both exact."""
    from matclash_training import train

    matclash_env.register(poker.Kuhn)
    matclash_env.register(poker.Leduc)
    table("game", "the base's steps", "the base", "`search` over it", "ratio", "its return against the base")
    for name in options.games or SMALL_GAMES:
        game, config = ("freestyle", name) if name == "small" else (name, None)
        form = sequence_form(load_game(game, config))
        with tempfile.TemporaryDirectory() as run:
            train(game, SMALL_GAMES[name], run, config=config, recipe={"threads": 1, "evaluation_games": 2})
            base, search = (form.plan(load_for(form.game, bot, 0)) for bot in (run, f"search:512:{run}"))
        before, after = (sum(form.best_responses(plan)) / 2 for plan in (base, search))
        gain = (form.value(search, base) - form.value(base, search)) / 2
        cells = f"{before:.4f}", f"{after:.4f}", f"{after / before:.2f}", f"{gain:+.4f}"
        row(f"`{name}`", f"{SMALL_GAMES[name]:,}", *cells)


def strength(options: argparse.Namespace) -> None:
    """Against its base, with the CPU time of the games shared out over the search's choices."""
    table("game", "deck", "base", "games", "by summed advantage", "by the games' results", "a choice")
    for game in options.games or GAMES:
        configs = [matclash_env.random_config(game, SEED + number) for number in range(options.decks)]
        name, deals = "general" if configs else "ppo", list[advantage.Deal]()
        count = (options.count or GAMES[game]) // 2 // max(len(configs), 1)
        for config in configs or [options.config]:
            base, first = matclash_agents.load(name, game, config), SEED + len(deals)
            deals += advantage.play(base, base, range(first, first + count))
        gain, margin = advantage.mean_advantage(deals)
        points, _, seconds, choices = np.array(deals).T
        row(
            f"`{game}`",
            f"{len(configs)} random" if configs else options.config or "default",
            f"`{name}`",
            f"{2 * len(deals):,}",
            percent(0.5 + gain, 0.5 + gain - margin, 0.5 + gain + margin),
            share(points),
            f"{1000 * seconds.sum() / choices.sum():.0f} ms",
        )


def beliefs(options: argparse.Namespace) -> None:
    """How much likelier player 0's belief makes the true hidden cards than a plain redeal does."""
    table("game", "games", "the true cards' weight, as a geometric mean")
    for game in options.games or GAMES:
        env, bot = matclash_env.make(game, options.config), matclash_agents.load("ppo", game, options.config)
        batch, tracker, by_game = matclash_env.make_batch(game, 1, options.config), Beliefs(bot), []
        for number in range(options.count or GAMES[game] // 10):
            env.reset(seed=SEED + number)
            logs = []
            while not env.terminations["player_0"]:
                if env.observe("player_0")["action_mask"].sum() > 1:
                    batch.set_state(env.get_state()[np.zeros(REDEALS, int)])
                    batch.redeal(0, np.arange(REDEALS))
                    theirs = np.vstack([env.observe("player_1")["observation"], batch.observe(1)])
                    weights = tracker.of(env).weights(theirs)
                    logs.append(np.log(weights[0] / weights[1:].mean()))
                env.step(bot.act(env))
            if logs:
                by_game.append(np.mean(logs))
        mean, margin = np.mean(by_game), 1.96 * np.std(by_game, ddof=1) / len(by_game) ** 0.5
        row(
            f"`{game}`",
            len(by_game),
            "{:.2f} ({:.2f} to {:.2f})".format(*np.exp([mean, mean - margin, mean + margin])),
        )


PARTS = {part.__name__: part for part in (exact, strength, beliefs)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("games", nargs="*", metavar="GAME", help="default: all")
    parser.add_argument("--config")
    parser.add_argument("--count", type=int, help="of games to play")
    parser.add_argument("--decks", type=int, default=0, help="so many random ones, over `general`")
    arguments = parser.parse_args()
    PARTS[arguments.part](arguments)
