"""The rounds of a search: whom the candidates play, and which deck is kept."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from matclash_audit.building.limits import Limits
from matclash_audit.building.pilot import Pilot, Series
from matclash_audit.building.pool import Field
from matclash_audit.building.search import Search
from matclash_env.core.state import Array

ROUNDS = 16
_PLAYOFF_SHARE = 0.08
_LEAST_AGAINST_OPPONENTS = 0.2


class Found(NamedTuple):
    deck: Array
    wishes: Array
    """All that the search has learned. Another can go on from here."""


def best_deck(
    pilot: Pilot,
    limits: Limits,
    opponents: Field,
    games: int,
    chance: np.random.SeedSequence,
    on_round: Callable[[float], None],
    wishes: Array | None = None,
) -> Found:
    """The best that about `games` games can find. `on_round` hears each round's win rate.

    Once the candidates win or lose nearly every game, those games tell little, and most go to games between
    two candidates. A playoff makes sure that this has cost nothing against the opponents.
    """
    rounds = rounds_from(wishes)
    for_search, for_playoff, *for_rounds = chance.spawn(2 + rounds)
    rng = np.random.default_rng(for_search)
    search = Search(limits, rounds, rng, wishes)
    size = 2 * math.ceil(games * (1 - _PLAYOFF_SHARE) / rounds / 2)
    share, on_the_way = 1.0, []
    for own_chance in for_rounds:
        against = 2 * math.ceil(share * size / 2)
        whom, ours = opponents.draw(against, rng), search.propose(size)
        theirs = np.concatenate([opponents.decks[whom], search.propose(size - against)])
        typical = search.best(), opponents.leader if share > 0.5 else search.best()
        results = pilot.play(Series(ours, theirs, typical), own_chance)
        groups = 2 * np.concatenate([whom, np.full(size - against, -1)]) + np.arange(size) % 2
        if share < 1:
            on_the_way.append(search.best())
        search.learn(ours - theirs, results.signal(), groups)
        rate = float(results.points[:against].mean())
        # All games go to the opponents while the rate is between 20% and 80%.
        share = float(np.clip(rate * (1 - rate) / 0.16, _LEAST_AGAINST_OPPONENTS, 1))
        on_round(rate)
    finalists = [search.best(), *on_the_way[len(on_the_way) // 2 :][:1], *on_the_way[:1]]
    finalists = list({deck.tobytes(): deck for deck in finalists}.values())
    deck = _playoff(pilot, finalists, opponents, math.ceil(games * _PLAYOFF_SHARE), for_playoff)
    return Found(deck, search.wishes if deck is finalists[0] else deck.astype(float))


def rounds_from(wishes: Array | None) -> int:
    """A search that goes on from another has less far to go."""
    return ROUNDS if wishes is None else ROUNDS // 2


def _playoff(
    pilot: Pilot, finalists: list[Array], opponents: Field, games: int, chance: np.random.SeedSequence
) -> Array:
    """The first that is not clearly worse against the opponents than the best."""
    if len(finalists) == 1:
        return finalists[0]
    each = 2 * math.ceil(games / len(finalists) / 2)
    theirs = opponents.decks[opponents.draw(each, np.random.default_rng(chance))]
    series = [Series(np.tile(deck, (each, 1)), theirs, (deck, opponents.leader)) for deck in finalists]
    by_deal = np.array([pilot.play(one, chance).points.reshape(-1, 2).mean(axis=1) for one in series])
    gaps = by_deal[by_deal.mean(axis=1).argmax()] - by_deal
    is_close = gaps.mean(axis=1) <= 2 * gaps.std(axis=1) / math.sqrt(gaps.shape[1])
    return finalists[int(is_close.argmax())]
