"""Matches between two bots, with each deal played from both seats."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_agents.bots.bot import Bot, sample
from matclash_agents.bots.loading import load_for
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.files.layering import Settings
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.registry import load_game
from matclash_env.replay import Replay

MAX_GAMES = 10_000_000
_DEALS_AT_ONCE = 2048
_Z_95 = 1.959964
# Training derives its seeds under another key, so it never deals the games of a match.
_MATCH_KEY = 1


@dataclass(frozen=True)
class Games:
    """Arrays of shape (deals, 2); the column is the first bot's seat."""

    points: Array
    """The first bot's: 1 for a win, a half for a draw."""
    how: Array
    steps: Array
    starter: Array
    """The seat that made the first decision."""


def evaluate(
    game: str, first: Any, second: Any, games: int = 2000, seed: int = 0, config: Settings = None
) -> dict[str, Any]:
    """How the first bot does against the second. An odd number of games is rounded up."""
    loaded, seed = load_game(game, config), read_seed(seed)
    return report(loaded, load_pair(loaded, first, second, seed), games, seed)


def load_pair(game: Game, first: Any, second: Any, seed: int) -> tuple[Bot, Bot]:
    return load_for(game, first, seed), load_for(game, second, seed ^ 1)


def report(
    game: Game, bots: tuple[Bot, Bot], games: int, seed: int, on_progress: Callable[[int], None] | None = None
) -> dict[str, Any]:
    deals = math.ceil(whole_argument("games", games, 1, MAX_GAMES) / 2)
    played = play_deals(game, bots, deals, seed, on_progress)
    endings = np.bincount(played.how.ravel(), minlength=len(game.all_endings))
    return {
        "game": game.versioned_name(),
        "bots": [bot.name for bot in bots],
        "seed": seed,
        "games": 2 * deals,
        "win_rate": float(played.points.mean()),
        "interval": interval(played.points.mean(axis=1)),
        "wins": int((played.points == 1).sum()),
        "draws": int((played.points == 0.5).sum()),
        "losses": int((played.points == 0).sum()),
        "endings": {name: int(count) for name, count in zip(game.all_endings, endings, strict=True) if count},
        "starter": _starters_record(played),
        "mean_steps": float(played.steps.mean()),
    }


def _starters_record(played: Games) -> dict[str, Any] | None:
    """How whoever moved first did in the decided games, with each deal as one sample."""
    decided = played.points != 0.5
    if not decided.any():
        return None
    won = decided & ((played.points == 1) == (played.starter == np.arange(2)))
    deals = decided.any(axis=1)
    by_deal = won[deals].sum(axis=1) / decided[deals].sum(axis=1)
    return {"win_rate": float(by_deal.mean()), "interval": interval(by_deal), "games": int(decided.sum())}


def interval(samples: Array) -> list[float]:
    """A 95% interval for the mean of independent samples between 0 and 1.

    As in Agresti and Coull's, about two samples are added at each extreme, so that a short or
    one-sided match does not claim a certainty that it lacks.
    """
    added = _Z_95**2 / 2
    count = len(samples) + 2 * added
    mean = (samples.sum() + added) / count
    variance = (np.square(samples).sum() + added) / count - mean**2
    margin = _Z_95 * math.sqrt(variance / count)
    return [max(0.0, float(mean - margin)), min(1.0, float(mean + margin))]


def _chance_for(seed: int, deals: int) -> tuple[Array, np.random.Generator]:
    for_deals, for_moves = np.random.SeedSequence(seed, spawn_key=(_MATCH_KEY,)).spawn(2)
    return for_deals.generate_state(deals, np.uint64), np.random.default_rng(for_moves)


def play_deals(
    game: Game, bots: tuple[Bot, Bot], deals: int, seed: int, on_progress: Callable[[int], None] | None = None
) -> Games:
    seeds, rng = _chance_for(seed, deals)
    parts = []
    for start in range(0, deals, _DEALS_AT_ONCE):
        parts.append(_play_in_both_seats(game, bots, seeds[start : start + _DEALS_AT_ONCE], rng))
        if on_progress is not None:
            on_progress(2 * min(start + _DEALS_AT_ONCE, deals))
    return Games(*(np.concatenate(column).reshape(deals, 2) for column in zip(*parts, strict=True)))


def _play_in_both_seats(
    game: Game, bots: tuple[Bot, Bot], seeds: Array, rng: np.random.Generator
) -> tuple[Array, ...]:
    size = 2 * len(seeds)
    points, how, steps = np.empty(size), np.empty(size, np.int8), np.zeros(size, np.int32)
    batch = Batch(game, size)
    out = batch.reset(np.repeat(seeds, 2))
    starter = out.player
    # Which game each row plays. The first bot sits in seat 0 of the even ones.
    game_of, live = np.arange(size), np.ones(size, bool)
    while live.any():
        # No bot is asked about a forced move, or about a row whose game is finished.
        actions = out.action_mask.argmax(axis=1)
        asked = live & (np.count_nonzero(out.action_mask, axis=1) > 1)
        for index, bot in enumerate(bots):
            rows = np.flatnonzero(asked & ((out.player + game_of) % 2 == index))
            if len(rows):
                actions[rows] = bot._choose(batch, out, rows, rng)
        out = batch.step(actions)
        steps[game_of[live]] += 1
        ended = np.flatnonzero(live & (out.how >= 0))
        points[game_of[ended]] = (out.rewards[ended, game_of[ended] % 2] + 1) / 2
        how[game_of[ended]] = out.how[ended]
        live[ended] = False
        if 0 < live.sum() <= len(live) // 2:
            out = batch._hold(batch._dealt()[live])
            game_of, live = game_of[live], live[live]
    return points, how, steps, starter


def record_game(game: Game, bots: tuple[Bot, Bot], seed: int) -> Replay:
    """A game on the match's first deal, with the first bot as player 0."""
    seeds, rng = _chance_for(seed, 1)
    env, moves = GameEnv(game), []
    env.reset(seed=int(seeds[0]))
    while (view := env.view("player_0"))["result"] is None:
        action = sample(bots[view["to_move"]]._for_mover(env)[0], rng)[0]
        moves.append(game.action_names[action])
        env.step(action)
    return Replay(game, int(seeds[0]), moves, expect={"result": view["result"]})
