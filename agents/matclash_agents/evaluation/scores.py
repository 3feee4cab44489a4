"""Bots against one opponent on many decks that no training saw."""

import math
import os
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.loading import RUN_CHECKPOINT, check_network_is_used, load_for, split_network
from matclash_agents.evaluation.intervals import interval
from matclash_agents.evaluation.matches import MAX_GAMES, play_deals
from matclash_agents.evaluation.ratings import MAX_BOTS, expanded
from matclash_agents.evaluation.seeds import by_setting, seeds_interval
from matclash_agents.parallel.jobs import Workers
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError, InputWarning, printable, warnings_as_notes
from matclash_env.files.layering import Settings
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.registry import game_type
from matclash_env.splits import decks_to_score

GAMES_A_DECK = 400


class _Played(NamedTuple):
    """On one deck."""

    names: list[str]
    """The opponent's is last."""
    points: Array
    """By bot and deal."""
    returns: list[float]
    warnings: list[str]


def score(
    game: str,
    bots: Sequence[Any],
    decks: str | os.PathLike[str] | Sequence[Settings] = "test",
    games: int = GAMES_A_DECK,
    seed: int = 0,
    *,
    against: Any = "heuristic",
    network: Any = None,
    workers: int | str | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> dict[str, Any]:
    """Each bot plays `games` games against `against` on each deck. A sweep's folder stands for its runs.

    `decks` is `test`, `validation`, a folder of configs, or a list of configs.
    """
    kind, seed = game_type(game), read_seed(seed)
    deals = math.ceil(whole_argument("games", games, 1, MAX_GAMES) / 2)
    given = [bots] if isinstance(bots, str | os.PathLike) else bots
    entries = [entry for bot in given for entry in ([bot] if _is_a_run(bot) else expanded(bot))]
    if not 1 <= len(entries) <= MAX_BOTS:
        raise InputError(f"score takes 1 to {MAX_BOTS} bots, but was given {len(entries)}")
    if any(isinstance(entry, Bot) for entry in (*entries, against)):
        raise InputError("a loaded bot is made for one deck: give its name, so that it is loaded for each")
    check_network_is_used([*entries, against], network)
    configs = decks_to_score(kind, decks)
    if 2 * deals * len(entries) * len(configs) > 10 * MAX_GAMES:
        raise InputError(f"that is more than the limit of {10 * MAX_GAMES:,} games in all")

    done: list[int] = []

    def count(index: int, _result: object) -> None:
        done.append(index)
        if on_progress is not None:
            on_progress(len(done), len(configs))

    seeds = np.random.SeedSequence(seed).generate_state(len(configs), np.uint64).tolist()
    shared = kind, entries, against, network, deals
    jobs = [(*shared, *each) for each in zip(configs, seeds, range(len(configs)), strict=True)]
    # An object of the user's plays here, so it need not be picklable.
    travel = all(isinstance(entry, str | os.PathLike) for entry in (*entries, against))
    with Workers(workers if travel else 1) as pool:
        played = pool.map(_play_deck, jobs, count)

    for note in dict.fromkeys(note for deck in played for note in deck.warnings):
        warnings.warn(note, InputWarning, stacklevel=2)
    names, points = played[0].names, np.stack([deck.points for deck in played], axis=1)
    returns = np.mean([deck.returns for deck in played], axis=0).tolist()
    order = np.argsort(-points.mean(axis=(1, 2)), kind="stable")
    scores = [
        {"bot": names[index], "mean_return": returns[index]}
        | _summary(points[index], None if index == order[0] else points[order[0]])
        for index in order
    ]
    return {
        "game": kind.versioned_name(),
        "against": names[-1],
        "decks": len(configs),
        "games": 2 * deals,
        "seed": seed,
        "scores": scores,
        "settings": by_setting(((row["bot"], row["win_rate"]) for row in scores), 0, 1),
    }


def _is_a_run(bot: Any) -> bool:
    path = split_network(bot)[0]
    return isinstance(path, str | os.PathLike) and os.path.exists(Path(path, RUN_CHECKPOINT))  # noqa: PTH110


def _play_deck(
    kind: type[Game],
    entries: Sequence[Any],
    against: Any,
    network: Any,
    deals: int,
    config: dict[str, Any],
    seed: int,
    number: int,
) -> _Played:
    with warnings_as_notes():  # A folder's were given when it was read, and nobody typed a random deck.
        game = kind(config)
    try:
        with warnings_as_notes() as notes:
            bots = [load_for(game, entry, seed, network) for entry in entries]
            # One for each match, so that none affects the next.
            rivals = [load_for(game, against, seed ^ 1, network) for _ in entries]
        played = [play_deals(game, pair, deals, seed) for pair in zip(bots, rivals, strict=True)]
    except InputError as error:
        raise InputError(printable(f"deck {number + 1}: {error}")) from None
    points = np.array([each.points.mean(axis=1) for each in played], np.float32)
    returns = [float(each.returns.mean()) for each in played]
    return _Played([bot.name for bot in (*bots, rivals[0])], points, returns, notes)


def _summary(points: Array, best: Array | None) -> dict[str, Any]:
    """Of points by deck and deal. A deck is one sample, since the claim is about unseen decks."""
    by_deck = points.mean(axis=1, dtype=np.float64)
    gaps = None if best is None else (by_deck - best.mean(axis=1, dtype=np.float64)).tolist()
    # Decks that happen to agree must not claim more certainty than their games give.
    ends = [*interval(points.ravel().astype(np.float64)), *(seeds_interval(by_deck.tolist()) or ())]
    return {
        "win_rate": float(by_deck.mean()),
        "interval": [min(ends), max(ends)],
        "decks_won": int((by_deck > 0.5).sum()),
        "worst": float(by_deck.min()),
        "by_deck": by_deck.tolist(),
        "difference": gaps and {"mean": float(np.mean(gaps)), "interval": seeds_interval(gaps, -1, 1)},
    }
