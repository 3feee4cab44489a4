"""Playing games side by side into a log. It copes with games that stick, or never end."""

import math

import numpy as np

from matclash_audit.play.log import CUT_OFF, STUCK, Log
from matclash_audit.play.players import Player, Turn
from matclash_env.batch import Batch
from matclash_env.core.game import Game
from matclash_env.core.state import NOBODY, Array

LONGEST_GAME = 5000
"""A game is cut off after this many steps, and counts as a draw."""
_GAMES_AT_ONCE = 4096
_FIRST_GAMES = 32


def new_deals(rng: np.random.Generator, count: int) -> Array:
    return rng.integers(2**63, size=count, dtype=np.uint64)


def self_play(game: Game, player: Player, steps: int, rng: np.random.Generator, most: int = 2**20) -> Log:
    """Whole games of a player against itself: about `steps` steps, or `most` games if that is sooner."""
    logs = [play(game, [player], new_deals(rng, _FIRST_GAMES), rng)]
    while True:
        games, spent = sum(map(len, logs)), sum(max(len(log.action), len(log)) for log in logs)
        # A few games say little about the longest ones, so the numbers grow by stages.
        count = min(math.ceil(1.02 * (steps - spent) * games / spent), most - games, 64 * games)
        if count <= 0:
            return Log.joined(logs)
        logs.append(play(game, [player], new_deals(rng, count), rng, first_game=games))


def play_match(
    game: Game, players: list[Player], seeds: Array, rng: np.random.Generator, longest: int
) -> tuple[Log, Array]:
    """Each deal from both seats. Returns the first player's points too, with a row a deal."""
    log = play(game, players, np.repeat(seeds, 2), rng, longest)
    return log, log.points(np.arange(len(log)) % 2).reshape(-1, 2)


def play(
    game: Game,
    players: list[Player],
    seeds: Array,
    rng: np.random.Generator,
    longest: int = LONGEST_GAME,
    first_game: int = 0,
) -> Log:
    """One game a seed. Of two players, the first is player 0 in the even games."""
    return Log.joined(
        [
            _play_together(game, players, seeds[at : at + _GAMES_AT_ONCE], rng, longest, first_game + at)
            for at in range(0, len(seeds), _GAMES_AT_ONCE)
        ]
    )


def _play_together(
    game: Game, players: list[Player], seeds: Array, rng: np.random.Generator, longest: int, first_game: int
) -> Log:
    size, layout = len(seeds), game.layout
    winner, how = np.full(size, NOBODY, np.int8), np.full(size, CUT_OFF, np.int8)
    out_of_space = np.zeros(size, bool)
    batch = Batch(game, size, threads=1, on_illegal="forfeit")
    out, games, live, steps = batch.reset(seeds), np.arange(size), np.ones(size, bool), []
    for _ in range(longest):
        choices = np.count_nonzero(out.action_mask, axis=1)
        how[games[live & (choices == 0)]] = STUCK
        live &= choices > 0
        inside = (out.observation >= layout.low) & (out.observation <= layout.high)
        if not inside.all():
            out_of_space[games[live & ~inside.all(axis=1)]] = True
            np.clip(np.nan_to_num(out.observation), layout.low, layout.high, out=out.observation)
        actions = out.action_mask.argmax(axis=1)
        for index, player in enumerate(players):
            rows = np.flatnonzero(live & (choices > 1) & ((out.player + games) % len(players) == index))
            if len(rows):
                actions[rows] = player(Turn(batch, out, rows, first_game + games[rows], rng))
        legal = np.packbits(out.action_mask, axis=1)
        columns = games, actions.astype(np.int16), out.player, choices > 1, batch._leads(), legal
        steps.append([column[live] for column in columns])

        out = batch.step(actions)
        ended = live & (out.how >= 0)
        how[games[ended]] = out.how[ended]
        rewards = out.rewards[ended]
        winner[games[ended]] = np.where(rewards.any(axis=1), rewards.argmax(axis=1), NOBODY)
        live &= ~ended
        if not live.any():
            break
        if live.sum() <= 0.75 * len(live):
            out, games, live = batch._hold(batch._dealt()[live]), games[live], live[live]
    game_of, *by_step = (np.concatenate(column) for column in zip(*steps, strict=True))
    order = np.argsort(game_of, kind="stable")
    lengths = np.bincount(game_of, minlength=size)
    return Log(seeds, lengths, winner, how, out_of_space, *(column[order] for column in by_step))
