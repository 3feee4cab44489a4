"""Matches between two bots, with each deal played from both seats."""

import contextlib
import itertools
import math
import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from matclash_agents.bots.bot import Bot, Player
from matclash_agents.bots.loading import check_network_is_used, load_for
from matclash_agents.evaluation.intervals import interval, mean_return, win_rate
from matclash_agents.evaluation.saved_games import GameWriter, game_writer
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch, BatchStep
from matclash_env.batch_state import BatchState
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError
from matclash_env.files.layering import Settings
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.registry import load_game
from matclash_env.replay import Replay

MAX_GAMES = 10_000_000
# Training derives its seeds under another key, so it never deals the games of a match.
_MATCH_KEY = 1
_STEPS_TO_DROP, _STEPS_A_CALL = 2, 100
"""What dropping finished rows costs, in steps of a game: for each row that stays, and once."""


class Games(NamedTuple):
    points: Array
    """The first player's: 1 for a win, a half for a draw. Of a lone player, seat 0's."""
    how: Array
    """An index of the game's endings, or -1 where it was cut off."""
    steps: Array
    starter: Array
    """The seat that made the first decision."""
    returns: Array
    """What the player of `points` was paid."""


class Step(NamedTuple):
    """The step that a batch is about to take. The next one overwrites its arrays."""

    batch: Batch
    out: BatchStep
    games: Array
    """The number of each row's game."""
    live: Array
    """False where that game is over, and the row means nothing."""
    actions: Array


def evaluate(
    game: str,
    first: Any,
    second: Any,
    games: int = 2000,
    seed: int = 0,
    config: Settings = None,
    *,
    network: Any = None,
    save_games: str | os.PathLike[str] | None = None,
    force: bool = False,
) -> dict[str, Any]:
    """How the first bot does against the second. An odd number of games is rounded up."""
    loaded, seed = load_game(game, config), read_seed(seed)
    if force and save_games is None:
        raise InputError("force replaces the file of save_games, but none is named")
    bots = load_pair(loaded, first, second, seed, network)
    return report(loaded, bots, games, seed, save_games=save_games, force=force)


def load_pair(game: Game, first: Any, second: Any, seed: int, network: Any = None) -> tuple[Bot, Bot]:
    check_network_is_used([first, second], network)
    return load_for(game, first, seed, network), load_for(game, second, seed ^ 1, network)


def report(
    game: Game,
    bots: tuple[Bot, Bot],
    games: int,
    seed: int,
    on_progress: Callable[[int], None] | None = None,
    save_games: str | os.PathLike[str] | None = None,
    force: bool = False,
) -> dict[str, Any]:
    deals = math.ceil(whole_argument("games", games, 1, MAX_GAMES) / 2)
    with contextlib.nullcontext() if save_games is None else game_writer(save_games, bots, force) as writer:
        played = play_deals(game, bots, deals, seed, on_progress, writer)
    player_0 = np.where([True, False], played.points, 1 - played.points)
    endings = np.bincount(played.how.ravel(), minlength=len(game.all_endings))
    return {
        "game": game.versioned_name(),
        "bots": [bot.name for bot in bots],
        "seed": seed,
        **win_rate(played.points),
        **mean_return(played.returns.mean(axis=1), game.max_payoff),
        "wins": int((played.points == 1).sum()),
        "draws": int((played.points == 0.5).sum()),
        "losses": int((played.points == 0).sum()),
        "endings": {name: int(count) for name, count in zip(game.all_endings, endings, strict=True) if count},
        "by_seat": [win_rate(player_0), win_rate(1 - player_0)],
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


def _chance_for(seed: int, deals: int) -> tuple[Array, np.random.Generator]:
    for_deals, for_moves = np.random.SeedSequence(seed, spawn_key=(_MATCH_KEY,)).spawn(2)
    return for_deals.generate_state(deals, np.uint64), np.random.default_rng(for_moves)


def play_deals(
    game: Game,
    bots: tuple[Bot, Bot],
    deals: int,
    seed: int,
    on_progress: Callable[[int], None] | None = None,
    writer: GameWriter | None = None,
) -> Games:
    """Arrays of shape (deals, 2); the column is the first bot's seat."""
    seeds, rng = _chance_for(seed, deals)
    parts, at_once = [], min(bot.deals_at_once for bot in bots)
    for start in range(0, deals, at_once):
        twice = np.repeat(seeds[start : start + at_once], 2)
        players = [bot.player(len(twice)) for bot in bots]
        if writer is None:
            parts.append(play_games(game, players, twice, rng))
        else:
            with writer.recording(players, twice, 2 * start) as recorded:
                parts.append(play_games(game, recorded, twice, rng))
            writer.write(parts[-1].points)
        if on_progress is not None:
            on_progress(2 * start + len(twice))
    return Games(*(np.concatenate(column).reshape(deals, 2) for column in zip(*parts, strict=True)))


def play_games(
    game: Game,
    players: Sequence[Player],
    seeds: Array,
    rng: np.random.Generator,
    *,
    longest: int | None = None,
    on_step: Callable[[Step], None] | None = None,
    threads: int | None = None,
    on_illegal: str = "raise",
    start: BatchState | None = None,
    on_end: Callable[[Batch, Array, Array], None] | None = None,
) -> Games:
    """One game a seed, all in one batch. Of two players, the first has seat 0 in the even games.

    One player takes both seats. A game that lasts `longest` steps is cut off, as a draw. `start` holds
    games that are already dealt, one a seed. `on_end(batch, rows, games)` sees each game as it ended.
    """
    size = len(seeds)
    batch = Batch(game, size, threads=threads, on_illegal=on_illegal)
    out = batch.reset(seeds) if start is None else batch.set_state(start)
    games, live, wasted = np.arange(size), np.ones(size, bool), 0
    played = Games(
        np.full(size, 0.5),
        np.full(size, -1, np.int8),
        np.zeros(size, np.int32),
        out.player.copy(),
        np.zeros(size),
    )
    for player in players:
        player.follow(batch, out)
    for steps in itertools.islice(itertools.count(1), longest):
        # A finished row plays on, unasked, until enough of them are worth dropping.
        actions = np.empty(len(games), np.int64)
        actions[~live] = out.action_mask[~live].argmax(axis=1)
        whose = (out.player + games) % len(players)
        for index, player in enumerate(players):
            if len(rows := np.flatnonzero(live & (whose == index))):
                actions[rows] = player.choose(batch, out, rows, rng, games)
        if on_step is not None:
            on_step(Step(batch, out, games, live, actions))
        out = batch.step(actions, out=out, restart=on_end is None)
        for player in players:
            player.follow(batch, out, actions, games)
        played.steps[games[live]] = steps
        ended = np.flatnonzero(live & (out.how >= 0))
        paid = out.rewards[ended, games[ended] % len(players)]
        played.returns[games[ended]], played.points[games[ended]] = paid, (np.sign(paid) + 1) / 2
        played.how[games[ended]] = out.how[ended]
        live[ended] = False
        if on_end is not None and len(ended):
            on_end(batch, ended, games[ended])
        if not (left := int(np.count_nonzero(live))):
            break
        wasted += len(live) - left
        if wasted >= _STEPS_TO_DROP * left + _STEPS_A_CALL:
            wasted = 0
            out, games, live = batch.set_state(batch.get_state(live)), games[live], live[live]
    return played


def record_game(game: Game, bots: tuple[Bot, Bot], seed: int) -> Replay:
    """A game on the match's first deal, with the first bot as player 0."""
    seeds, rng = _chance_for(seed, 1)
    env, moves = GameEnv(game), []
    env.reset(seed=int(seeds[0]))
    while (view := env.view("player_0"))["result"] is None:
        action = bots[view["to_move"]].act(env, rng)
        moves.append(game.action_names[action])
        env.step(action)
    return Replay(game, int(seeds[0]), moves, expect={"result": view["result"]})
