"""Deck against deck, with one bot at both seats."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from matclash_agents.bots.loading import load_for
from matclash_agents.evaluation.deck_lists import read_decks, shared_config
from matclash_agents.evaluation.intervals import win_rate
from matclash_agents.evaluation.matches import MAX_GAMES, play_games
from matclash_agents.parallel.jobs import Workers
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError
from matclash_env.files.layering import Settings
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.registry import load_game

MAX_DECKS = 32
# Training and matches derive their seeds under other keys.
_MATCHUP_KEY = 7


def matchups(
    game: str,
    decks: Sequence[Any] | Mapping[str, Any],
    games: int = 2000,
    seed: int = 0,
    config: Settings = None,
    *,
    bot: Any = "ppo",
    workers: int | str | None = None,
    ray: str | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> dict[str, Any]:
    """Every pair of decks plays `games` games, with each deck in each seat for half of them.

    A deck is a file, a shipped config's name, counts by card, or a list with a name for each copy.
    """
    loaded, seed = load_game(game, config), read_seed(seed)
    deals = math.ceil(whole_argument("games", games, 1, MAX_GAMES) / 2)
    if len(decks) > MAX_DECKS and not isinstance(decks, str):
        raise InputError(f"{len(decks):,} decks are more than the limit of {MAX_DECKS}")
    lists = read_decks(loaded, decks)
    if len(lists) < 2:
        raise InputError(f"it takes two decks or more, but was given {len(lists)}")
    seatings = list(itertools.permutations(range(len(lists)), 2))
    if len(seatings) * deals > MAX_GAMES:
        raise InputError(f"that is more than the limit of {MAX_GAMES:,} games in all")
    shared, counts = shared_config(loaded, lists)
    tables = [
        type(loaded)(shared | {"decks": [counts[seat] for seat in pair]}, source="the decks together")
        for pair in seatings
    ]
    name, done = load_for(tables[0], bot, seed).name, list[int]()

    def note(index: int, _: object) -> None:
        done.append(index)
        if on_progress is not None:
            on_progress(len(done), len(tables))

    with Workers(workers, ray) as pool:
        played = dict(
            zip(seatings, pool.map(_play, [(t, bot, deals, seed) for t in tables], note), strict=True)
        )

    def record(row: int, column: int) -> dict[str, Any]:
        if row == column:
            return {"win_rate": 0.5, "interval": [0.5, 0.5]}
        return win_rate(np.column_stack([played[row, column], 1 - played[column, row]]))

    records = [[record(row, column) for column in range(len(lists))] for row in range(len(lists))]
    return {
        "game": loaded.versioned_name(),
        "bot": name,
        "seed": seed,
        "games": 2 * deals,
        "decks": [deck.name for deck in lists],
        "counts": [deck.counts for deck in lists],
        "win_rates": [[one["win_rate"] for one in row] for row in records],
        "intervals": [[one["interval"] for one in row] for row in records],
    }


def _play(game: Game, bot: Any, deals: int, seed: int) -> Array:
    """Seat 0's points on each deal."""
    for_deals, for_moves = np.random.SeedSequence(seed, spawn_key=(_MATCHUP_KEY,)).spawn(2)
    seeds, rng = for_deals.generate_state(deals, np.uint64), np.random.default_rng(for_moves)
    bots, points = [load_for(game, bot, seed ^ seat) for seat in range(2)], []
    for start in range(0, deals, bots[0].deals_at_once):
        part = seeds[start : start + bots[0].deals_at_once]
        firsts = play_games(game, [one.player(len(part)) for one in bots], part, rng).points
        points.append(np.where(np.arange(len(part)) % 2, 1 - firsts, firsts))
    return np.concatenate(points)
