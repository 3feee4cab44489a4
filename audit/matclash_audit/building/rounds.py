"""The rounds of a search: whom the candidates play, and which deck is kept."""

import math
from collections.abc import Callable

import numpy as np

from matclash_audit.building.limits import Limits
from matclash_audit.building.pool import Pilot
from matclash_audit.building.search import Search
from matclash_env.core.state import Array

ROUNDS = 16
_PLAYOFF_SHARE = 0.08
_LEAST_AGAINST_OPPONENTS = 0.2


def best_deck(
    pilot: Pilot,
    limits: Limits,
    games: int,
    chance: np.random.SeedSequence,
    on_round: Callable[[float], None],
) -> Array:
    """The best that about `games` games can find. `on_round` hears each round's win rate.

    Once the candidates win or lose nearly every game, those games tell little, and most go to games between
    two candidates. A playoff makes sure that this has cost nothing against the opponents.
    """
    for_search, for_playoff, *for_rounds = chance.spawn(2 + ROUNDS)
    rng = np.random.default_rng(for_search)
    search, opponents = Search(limits, ROUNDS, rng), np.array(list(pilot.pool.opponents.values()))
    typical_opponent = np.ceil(opponents.mean(axis=0))
    size = 2 * math.ceil(games * (1 - _PLAYOFF_SHARE) / ROUNDS / 2)
    share, on_the_way = 1.0, []
    for own_chance in for_rounds:
        against = 2 * math.ceil(share * size / 2)
        whom = np.repeat(np.resize(rng.permutation(len(opponents)), against // 2), 2)
        ours = search.propose(size)
        theirs = np.concatenate([opponents[whom], search.propose(size - against)])
        table = pilot.pool.table(search.best(), typical_opponent if share > 0.5 else search.best())
        points = pilot.play(table, ours, theirs, own_chance)
        groups = 2 * np.concatenate([whom, np.full(size - against, -1)]) + np.arange(size) % 2
        if share < 1:
            on_the_way.append(search.best())
        search.learn(ours - theirs, points, groups)
        rate = float(points[:against].mean())
        # All games go to the opponents while the rate is between 20% and 80%.
        share = float(np.clip(rate * (1 - rate) / 0.16, _LEAST_AGAINST_OPPONENTS, 1))
        on_round(rate)
    if not on_the_way:
        return search.best()
    finalists = [search.best(), on_the_way[len(on_the_way) // 2], on_the_way[0]]
    finalists = list({deck.tobytes(): deck for deck in finalists}.values())
    return _playoff(pilot, finalists, math.ceil(games * _PLAYOFF_SHARE), for_playoff)


def _playoff(pilot: Pilot, finalists: list[Array], games: int, chance: np.random.SeedSequence) -> Array:
    """The first that is not clearly worse against the opponents than the best."""
    if len(finalists) == 1:
        return finalists[0]
    points = pilot.match(finalists, math.ceil(games / len(finalists)), chance)
    by_deal = points.mean(axis=3).reshape(len(finalists), -1)
    gaps = by_deal[by_deal.mean(axis=1).argmax()] - by_deal
    is_close = gaps.mean(axis=1) <= 2 * gaps.std(axis=1) / math.sqrt(gaps.shape[1])
    return finalists[int(is_close.argmax())]
