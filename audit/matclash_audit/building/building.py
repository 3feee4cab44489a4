"""`build`: search for a deck, measure it on fresh deals, and write it."""

import contextlib
import itertools
import math
import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from matclash_agents.bots.loading import load_for
from matclash_agents.evaluation.intervals import win_rate
from matclash_agents.evaluation.matches import MAX_GAMES
from matclash_agents.parallel.jobs import Workers
from matclash_audit.balancer.folder import SavedWork
from matclash_audit.building.files import check_name, deck_bytes
from matclash_audit.building.pilot import Pilot, usual_bot
from matclash_audit.building.pool import Field, Pool
from matclash_audit.building.request import read_limits
from matclash_audit.building.rounds import ROUNDS, best_deck
from matclash_audit.building.rules import COPIES
from matclash_audit.building.saving import kept_until_done
from matclash_env.core.config import config_bytes
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError
from matclash_env.files.layering import Settings
from matclash_env.files.schema import FORMAT, read_real, read_seed, whole_argument
from matclash_env.files.writing import check_free, write_new
from matclash_env.registry import load_game

SEARCH_GAMES = 16_000
# Training and matches derive their seeds under other keys.
_BUILD_KEY = 11

_Path = str | os.PathLike[str]


def build(
    game: str,
    against: Sequence[Any] | Mapping[str, Any],
    out: _Path | None = None,
    config: Settings = None,
    *,
    size: int | str | None = None,
    copies: int | str = COPIES,
    core: Mapping[str, int] | _Path | None = None,
    start: Any = None,
    swaps: int | str | None = None,
    table: _Path | None = None,
    bot: Any = None,
    games: int | str = 2000,
    effort: float | str = 1,
    seed: int | str = 0,
    workers: int | str | None = None,
    ray: str | None = None,
    force: bool = False,
    on_progress: Callable[[int, int, str], None] | None = None,
) -> dict[str, Any]:
    """The best legal deck from the cards of `config`, against decks as `matchups` takes them.

    Every deck holds the `core`. With a deck to `start` from, at most `swaps` of its copies are replaced.
    `table` is a config to write, in which the deck meets the first of its opponents. A run with an `out`
    that was stopped goes on when it is called again.
    """
    loaded, seed = load_game(game, config), read_seed(seed)
    pool = Pool.of(loaded, against)
    limits = read_limits(pool, size, copies, core, start, swaps)
    final_games, search_games = whole_argument("games", games, 2, MAX_GAMES), _search_games(effort)
    opponent = next(iter(pool.opponents.values()))
    sample = pool.table(opponent, opponent)
    if out is not None:
        check_name(loaded, os.fspath(out))
        check_free(out, force=force)
    if table is not None:
        config_bytes(sample, os.fspath(table))
        check_free(table, force=force)
        if out is not None and os.path.realpath(out) == os.path.realpath(table):
            raise InputError("the deck and the table need a file each")
    bot = usual_bot(sample) if bot is None else bot
    name, rounds = load_for(sample, bot, seed).name, itertools.count(1)

    def on_round(rate: float) -> None:
        if on_progress is not None:
            on_progress(next(rounds), ROUNDS + 2, f"the decks on trial win {rate:.0%}")

    for_search, for_result = np.random.SeedSequence(seed, spawn_key=(_BUILD_KEY,)).spawn(2)
    opponents = list(pool.opponents.values())
    with Workers(workers, ray) as running, _saved_beside(out, sample) as saved:
        pilot = Pilot(pool, bot, running, saved)
        deck = best_deck(pilot, limits, Field.even(opponents), search_games, for_search, on_round).deck
        measured = [deck] if limits.start is None else [deck, limits.start]
        points = pilot.match(measured, opponents, final_games, for_result)
    result = {
        "format": FORMAT,
        "game": loaded.versioned_name(),
        "bot": name,
        "seed": seed,
        "deck": pool.counts(deck),
        **_record(points[0]),
        "against": [
            {"deck": one, **win_rate(own)} for one, own in zip(pool.opponents, points[0], strict=True)
        ],
        "path": None if out is None else os.fspath(out),
    }
    if limits.start is not None:
        result |= {
            "swaps": _swaps(pool.counts(limits.start), pool.counts(deck)),
            "before": _record(points[1]),
        }
    if out is not None:
        write_new(out, deck_bytes(loaded, pool.counts(deck), os.fspath(out)), force=force)
    if table is not None:
        write_new(table, config_bytes(pool.table(deck, opponent), os.fspath(table)), force=force)
        result["table"] = os.fspath(table)
    return result


def _saved_beside(out: _Path | None, game: Game) -> contextlib.AbstractContextManager[SavedWork | None]:
    if out is None:
        return contextlib.nullcontext()
    return kept_until_done(Path(out).with_name(f".{Path(out).name[:100]}-progress"), game)


def _search_games(effort: object) -> int:
    try:
        return math.ceil(SEARCH_GAMES * read_real(effort, 0.01, 100))
    except InputError as error:
        raise InputError(f"effort: {error}") from None


def _record(points: Array) -> dict[str, Any]:
    """Over all the opponents, who count the same."""
    return win_rate(points.reshape(-1, 2))


def _swaps(before: Mapping[str, int], after: Mapping[str, int]) -> dict[str, dict[str, int]]:
    return {"out": dict(Counter(before) - Counter(after)), "in": dict(Counter(after) - Counter(before))}
