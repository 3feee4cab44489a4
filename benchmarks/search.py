"""What `search` gains and what it risks: `python benchmarks/search.py PART [GAME ...]`."""

import argparse
import itertools
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

import matclash_agents
import matclash_env
from matclash_agents.bots.belief import Beliefs
from matclash_agents.bots.bot import Bot, Player
from matclash_agents.bots.search import DEFAULT_ROLLOUTS, SearchBot
from matclash_agents.evaluation.matches import play_deals, play_games
from matclash_env.batch import Batch
from matclash_env.batch_state import BatchState
from tables import percent, row, share, table

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples" / "poker"))
import poker

SEED = 2026
SMALL_GAMES = {"kuhn": 300_000, "leduc": 3_000_000, "small": 200_000}
"""The steps that each one's base bot is trained for."""
GAMES = {"folkstyle": 400, "freestyle": 400, "scuffle": 100, "grapple": 100, "scraplords": 60}
REDEALS = 1000
PAIRS = 100
"""Of playouts, for a choice in which the search and its base have no move in common."""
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


class Choice(NamedTuple):
    state: BatchState
    change: np.ndarray
    """The search's policy, less its base's."""


class WatchedSearch(SearchBot):
    def __init__(self, base: Bot) -> None:
        super().__init__("search", base, SEED, DEFAULT_ROLLOUTS)
        self.choices: list[Choice] = []

    def policy_at(self, batch: Any, state: BatchState, belief: Any, observation: Any, mask: Any) -> Any:
        weights = super().policy_at(batch, state, belief, observation, mask)
        usual = self.base.probabilities([observation], [mask])[0]
        self.choices.append(Choice(state, weights / weights.sum() - usual))
        return weights


class Opening(Player):
    """Makes the given first moves, and then lets a bot play."""

    def __init__(self, moves: np.ndarray, bot: Bot) -> None:
        self._moves, self._bot = [moves], bot

    def choose(self, *asked: Any) -> np.ndarray:
        return self._moves.pop() if self._moves else self._bot.choose(*asked)


def summed_advantage(base: Bot, choices: list[Choice], rng: np.random.Generator) -> float:
    """What these choices gained, had the base played on from each. It is judged on the true cards.

    Summed over a game against the base, its mean is exactly what the search wins beyond the base
    (the performance difference lemma). No value head and no belief has a say in it.
    """
    rows, gained, lost = [], [], []
    for row, (_, change) in enumerate(choices):
        more, less = change.clip(min=0).astype(float), (-change).clip(min=0).astype(float)
        if pairs := int(min(more.sum(), less.sum()) * PAIRS + rng.random()):
            rows += [row] * pairs
            gained += rng.choice(len(change), pairs, p=more / more.sum()).tolist()
            lost += rng.choice(len(change), pairs, p=less / less.sum()).tolist()
    if not rows:
        return 0
    states = choices[0].state[np.zeros(len(choices), int)]
    for row, choice in enumerate(choices):
        states[[row]] = choice.state
    batch, seeds = Batch(base.game, 1, threads=1), np.tile(rng.integers(2**32, size=len(rows)), 2)
    seats = batch.set_state(states[rows * 2]).player
    batch.reseed(seeds)
    opening = Opening(np.array(gained + lost), base)
    points = play_games(base.game, [opening], seeds, rng, start=batch.get_state(), threads=1).points
    after_gained, after_lost = np.where(seats == 0, points, 1 - points).reshape(2, -1)
    return float((after_gained - after_lost).sum()) / PAIRS


def strength(options: argparse.Namespace) -> None:
    """Against its base, with the CPU time of the games shared out over the search's choices."""
    table("game", "deck", "base", "games", "by summed advantage", "by the games' results", "a choice")
    rng = np.random.default_rng(SEED)
    for game in options.games or GAMES:
        configs = [matclash_env.random_config(game, SEED + number) for number in range(options.decks)]
        name, deals = "general" if configs else "ppo", (options.count or GAMES[game]) // 2
        results, advantages, seconds, choices = [], [], 0.0, 0
        for config in configs or [options.config]:
            base = matclash_agents.load(name, game, config)
            search = WatchedSearch(base)
            assert search.step_size  # Compiles, if need be.
            for _ in range(deals // max(len(configs), 1)):
                began = time.process_time()
                results.append(play_deals(base.game, (search, base), 1, SEED + len(results)).points.mean())
                seconds, choices = seconds + time.process_time() - began, choices + len(search.choices)
                advantages.append(0.5 + summed_advantage(base, search.choices, rng) / 2)
                search.choices.clear()
        mean, margin = np.mean(advantages), stats.t.ppf(0.975, len(results) - 1) * stats.sem(advantages)
        row(
            f"`{game}`",
            f"{len(configs)} random" if configs else options.config or "default",
            f"`{name}`",
            f"{2 * len(results):,}",
            percent(mean, mean - margin, mean + margin),
            share(np.array(results)),
            f"{1000 * seconds / choices:.0f} ms",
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
