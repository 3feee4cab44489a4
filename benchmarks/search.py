"""What `search` gains and what it risks: `python benchmarks/search.py PART [GAME ...]`."""

import argparse
import itertools
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

import matclash_agents
import matclash_env
from matclash_agents.bots.belief import Beliefs
from tables import percent, row, table

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples" / "poker"))
import poker

SEED = 2026
SMALL_GAMES = {"kuhn": 300_000, "leduc": 3_000_000, "small": 200_000}
"""The steps that each one's base bot is trained for."""
GAMES = {"folkstyle": 400, "freestyle": 400, "scuffle": 100, "grapple": 100, "scraplords": 60}
REDEALS = 1000
CARDS = ("jack", "queen", "king")


class Poker:
    """Kuhn or Leduc, with the calls of a `SmallGame`."""

    def __init__(self, name: str) -> None:
        import pyspiel

        self._name, self._copies = name, 2 if name == "leduc" else 1
        self.game = pyspiel.load_game(f"{name}_poker", {"suit_isomorphism": True} if name == "leduc" else {})

    def policy(self, bot: Any) -> Any:
        from open_spiel.python.policy import TabularPolicy

        env, policy, known = matclash_env.make(self._name), TabularPolicy(self.game), set()
        loaded = matclash_agents.load(bot, self._name)

        def walk(state: Any, cards: tuple[int, ...]) -> None:
            while state.is_chance_node():
                state, cards = state.child(cards[0]), cards[1:]
            if state.is_terminal():
                return
            here, key = env.get_state(), state.information_state_string()
            if key not in known:
                known.add(key)
                policy.policy_for_key(key)[state.legal_actions()] = list(loaded.policy(env).values())
            for action in state.legal_actions():
                env.set_state(here)
                env.step(action)
                walk(state.child(action), cards)

        for deal in sorted(set(itertools.permutations([*range(3)] * self._copies, 3))):
            first, second, board = (CARDS[card] for card in deal)
            env.reset(0, {"setup": {"hands": [[first], [second]], "draws": [board]}})
            walk(self.game.new_initial_state(), deal)
        return policy


def exact(options: argparse.Namespace) -> None:
    """Exploitability, and the mean return against the base, both exact."""
    from open_spiel.python.algorithms.expected_game_score import policy_value
    from open_spiel.python.algorithms.exploitability import exploitability

    from matclash_agents.openspiel import SmallGame
    from matclash_training import train

    matclash_env.register(poker.Kuhn)
    matclash_env.register(poker.Leduc)
    table("game", "the base's steps", "the base", "`search` over it", "ratio", "its return against the base")
    for name in options.games or SMALL_GAMES:
        small, game, config = (
            (SmallGame(), "freestyle", name) if name == "small" else (Poker(name), name, None)
        )
        with tempfile.TemporaryDirectory() as run:
            train(game, SMALL_GAMES[name], run, config=config, recipe={"threads": 1, "evaluation_games": 2})
            base, search = small.policy(run), small.policy(f"search:512:{run}")
        before, after = (exploitability(small.game, policy) for policy in (base, search))
        start = small.game.new_initial_state()
        gain = (policy_value(start, [search, base])[0] + policy_value(start, [base, search])[1]) / 2
        cells = f"{before:.4f}", f"{after:.4f}", f"{after / before:.2f}", f"{gain:+.4f}"
        row(f"`{name}`", f"{SMALL_GAMES[name]:,}", *cells)


def strength(options: argparse.Namespace) -> None:
    """Against `ppo`, with the CPU time of the match shared out over the search's choices."""
    table("game", "deck", "games", "`search` against `ppo`", "a choice")
    for game in options.games or GAMES:
        bot, choices = matclash_agents.load("search", game, options.config), itertools.count()
        think = bot.policy_at
        bot.policy_at = lambda *seen, think=think, choices=choices: (next(choices), think(*seen))[1]
        matclash_agents.evaluate(game, "ppo", "ppo", 2, config=options.config)  # Compiles, if need be.
        began = time.process_time()
        match = matclash_agents.evaluate(game, bot, "ppo", options.count or GAMES[game], SEED, options.config)
        each = f"{1000 * (time.process_time() - began) / next(choices):.0f} ms"
        rate = percent(match["win_rate"], *match["interval"])
        row(f"`{game}`", options.config or "default", f"{match['games']:,}", rate, each)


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
    arguments = parser.parse_args()
    PARTS[arguments.part](arguments)
