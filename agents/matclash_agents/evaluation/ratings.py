"""A round robin on shared deals, with Bradley-Terry ratings."""

import itertools
import math
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from matclash_agents.bots.checkpoint import naming, read_metadata
from matclash_agents.bots.loading import (
    RUN_CHECKPOINT,
    RUN_SNAPSHOTS,
    check_network_is_used,
    is_path,
    split_network,
)
from matclash_agents.bots.user_bot import BotFault
from matclash_agents.evaluation.intervals import interval, mean_return
from matclash_agents.evaluation.matches import MAX_GAMES
from matclash_agents.evaluation.round_robin import Scores, enter, play_all
from matclash_agents.evaluation.seeds import by_setting
from matclash_agents.parallel.jobs import Workers
from matclash_env.core.state import Array
from matclash_env.errors import InputError, printable
from matclash_env.files.layering import Settings
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.registry import load_game

MAX_BOTS = 64
_ELO_PER_LOG_ODDS = 400 / math.log(10)
_RESAMPLES = 300

Results = dict[tuple[int, int], Array]
"""For each pair of bots, a number of the first one's for each deal."""


def arena(
    game: str,
    bots: Sequence[Any],
    games: int = 1000,
    seed: int = 0,
    config: Settings = None,
    on_progress: Callable[[int, int], None] | None = None,
    *,
    workers: int | str | None = None,
    ray: str | None = None,
    network: Any = None,
) -> dict[str, Any]:
    """Every pair plays `games` games. A folder stands for its checkpoints, snapshots or runs.

    Matches are spread over `workers` local processes, or over the Ray cluster at `ray`.
    """
    loaded, seed = load_game(game, config), read_seed(seed)
    deals = math.ceil(whole_argument("games", games, 1, MAX_GAMES) / 2)
    entries = [
        entry for bot in ([bots] if isinstance(bots, str | os.PathLike) else bots) for entry in expanded(bot)
    ]
    if not 2 <= len(entries) <= MAX_BOTS:
        raise InputError(f"an arena takes 2 to {MAX_BOTS} bots, but was given {len(entries)}")
    if len(entries) * (len(entries) - 1) * deals > 10 * MAX_GAMES:
        raise InputError(f"that is more than the limit of {10 * MAX_GAMES:,} games in all")
    check_network_is_used(entries, network)
    entrants, faults = enter(loaded, entries, seed, network)
    with Workers(workers, ray) as pool:
        outcomes = play_all(loaded, entrants, deals, seed, pool, on_progress)

    scores: dict[tuple[int, int], Scores] = {}
    for pair, outcome in outcomes.items():
        if not isinstance(outcome, BotFault):
            scores[pair] = outcome
        elif all(fault.bot != entrants[index].bot.name for fault in faults for index in pair):
            faults.append(outcome)
    at_fault = {fault.bot for fault in faults}
    sound = [index for index, entrant in enumerate(entrants) if entrant.bot.name not in at_fault]
    names = [entrants[index].bot.name for index in sound]
    scores = {(i, j): scores[sound[i], sound[j]] for i, j in itertools.combinations(range(len(sound)), 2)}
    results = {pair: each.points for pair, each in scores.items()}
    ratings = _ratings(names, results, seed) if results else []
    return {
        "game": loaded.versioned_name(),
        "seed": seed,
        "games": 2 * deals,
        "ratings": ratings,
        "settings": by_setting(((row["bot"], row["rating"]) for row in ratings), -math.inf, math.inf),
        "nash": _nash(names, {pair: each.returns for pair, each in scores.items()}) if results else {},
        "matches": [
            {"bots": [names[i], names[j]], "win_rate": float(points.mean()), "interval": interval(points)}
            | mean_return(returns, loaded.max_payoff)
            for (i, j), (points, returns) in scores.items()
        ],
        "faults": [{"bot": fault.bot, "kind": fault.kind, "message": str(fault)} for fault in faults],
    }


def expanded(bot: Any) -> Iterator[Any]:
    """A folder as its checkpoints, snapshots or runs."""
    path, network = split_network(bot)
    if not (isinstance(path, str | os.PathLike) and is_path(path) and Path(path).is_dir()):
        yield bot
        return
    folder = Path(path)
    if (folder / RUN_CHECKPOINT).exists():
        found, latest = sorted((folder / RUN_SNAPSHOTS).glob("*.safetensors")), folder / RUN_CHECKPOINT
        if not found or _steps(found[-1]) != _steps(latest):
            found.append(latest)
    else:
        found = sorted([*folder.glob("*.safetensors"), *folder.glob("*.onnx")])
        found = found or sorted(folder.glob(f"*/{RUN_CHECKPOINT}"))
    if not found:
        raise InputError(printable(f"{folder}: holds no checkpoints"))
    yield from found if network is None else (f"{each}@{network}" for each in found)


def _steps(checkpoint: Path) -> str | None:
    with naming(checkpoint):
        return read_metadata(checkpoint).get("steps")


def _ratings(names: list[str], results: Results, seed: int) -> list[dict[str, Any]]:
    """Intervals come from resampling deals, the same ones in every match, as they were played."""
    rng, by_deal = np.random.default_rng(seed), np.array(list(results.values()))
    deals = by_deal.shape[1]

    def fit(rates: Array) -> Array:
        return bradley_terry(len(names), dict(zip(results, rates, strict=True)), 2 * deals)

    # Weights in place of picks, with a won and a lost deal among them, so that no sweep looks certain.
    padded = np.hstack([by_deal, np.tile([0.0, 1.0], (len(by_deal), 1))])
    concentration = np.append(np.ones(deals), [0.5, 0.5])
    # Under the mean of those weights, so that a rating and its interval estimate the same thing.
    ratings = fit(padded @ concentration / concentration.sum())
    resampled = [fit(padded @ rng.dirichlet(concentration)) for _ in range(_RESAMPLES)]
    low, high = np.percentile(resampled, [2.5, 97.5], axis=0)
    rows = [
        {"bot": name, "rating": float(ratings[index]), "interval": [float(low[index]), float(high[index])]}
        for index, name in enumerate(names)
    ]
    return [rows[index] for index in np.argsort(-ratings, kind="stable")]


def _nash(names: list[str], results: Results) -> dict[str, float]:
    """The mixture of the bots that none of them beats, by the returns as they were measured."""
    returns = np.zeros((len(names), len(names)))
    for (i, j), by_deal in results.items():
        returns[i, j], returns[j, i] = by_deal.mean(), -by_deal.mean()
    return dict(zip(names, equilibrium(returns).tolist(), strict=True))


def equilibrium(returns: Array) -> Array:
    """The shares of a mixture that no row beats, where `returns` has each row's against each column."""
    from scipy.optimize import linprog  # Slow to load.

    count = len(returns)
    # The game is symmetric, so its value is 0, and any shares that give no row more than that will do.
    found = linprog(np.zeros(count), returns, np.zeros(count), np.ones((1, count)), [1]).x.clip(min=0)
    shares: Array = found / found.sum()
    return shares


def bradley_terry(count: int, win_rates: dict[tuple[int, int], float], games: int) -> Array:
    """Ratings on the Elo scale, with a mean of 0. A drawn game added to each pair keeps them finite."""
    import choix  # It loads SciPy, which nothing else here needs.

    wins = np.zeros((count, count))
    for (i, j), rate in win_rates.items():
        wins[i, j], wins[j, i] = rate * games + 0.5, (1 - rate) * games + 0.5
    ratings: Array = choix.ilsr_pairwise_dense(wins, max_iter=1000, tol=1e-6) * _ELO_PER_LOG_ODDS
    return ratings
