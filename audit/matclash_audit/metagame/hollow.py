"""Wins that are no game: a hunt for the deck that has the most of them against the equilibrium."""

from dataclasses import dataclass, replace

import numpy as np

from matclash_audit.building.pilot import Results, hollow_ways
from matclash_audit.building.search import Search
from matclash_audit.estimates import Estimate, mean
from matclash_audit.metagame.combinations import Cards
from matclash_audit.metagame.equilibrium import Metagame
from matclash_audit.metagame.survey import Survey, ridge, wishes_from
from matclash_env.core.state import Array

NOTABLE = 0.02
"""Of a deck's games."""
_USUAL = 0.9
"""A way in which random decks win this often is how the game is meant to go."""
_FEWEST_TRACKS = 3
_ROUNDS, _MOST_GUILTY = 6, 4


@dataclass(frozen=True)
class HollowWins:
    way: str
    bit: int
    deck: Array
    wishes: Array
    rate: Estimate
    """The share of its games against the equilibrium that it wins in this way."""
    wins: Estimate
    is_played: bool
    """Whether the deck is one of the equilibrium."""
    guilty: Cards = ()


def won_so(results: Results, bit: int, points: float = 1) -> Array:
    return np.asarray((results.points == points) & (results.hollow >> bit & 1 == 1), float)


def find_hollow_wins(metagame: Metagame, surveyed: Survey) -> list[HollowWins]:
    found = []
    for bit in range(len(hollow_ways(metagame.lab.pool.game))):
        tracks = won_so(surveyed.results, bit) - won_so(surveyed.results, bit, 0)
        if abs(tracks).sum() > _USUAL * (surveyed.results.points != 0.5).sum():
            continue
        start = wishes_from(surveyed.worths(tracks), metagame.lab.limits)
        worst = most_hollow(metagame, bit, start if abs(tracks).sum() >= _FEWEST_TRACKS else None)
        if worst.rate.bounds()[0] > NOTABLE:
            found.append(replace(worst, guilty=_guilty(metagame, worst)))
    return found


def most_hollow(metagame: Metagame, bit: int, start: Array | None) -> HollowWins:
    """Of the equilibrium's decks, and of one that is hunted from these wishes."""
    lab, field, population = metagame.lab, metagame.field, metagame.population
    wishes = [population.members[one].wishes for one in population.playing]
    decks = list(field.decks)
    if start is not None:
        wishes.append(_hunt(metagame, bit, start))
        decks.append(lab.nearest(wishes[-1]))
    heats = lab.against(decks, field, lab.games.glance, f"hollow heats {bit}")
    best = int(np.argmax([won_so(results, bit).mean() for results in heats]))
    results = heats[best]
    if won_so(results, bit).any():
        [results] = lab.against([decks[best]], field, lab.games.match, f"hollow {bit}")
    rate, wins = (mean(each.reshape(-1, 2)) for each in (won_so(results, bit), results.points))
    way = hollow_ways(lab.pool.game)[bit]
    return HollowWins(way, bit, decks[best], wishes[best], rate, wins, best < len(field.decks))


def _hunt(metagame: Metagame, bit: int, start: Array) -> Array:
    lab, field = metagame.lab, metagame.field
    rng, size = lab.rng(f"hunt {bit}"), 2 * max(lab.games.side_search // _ROUNDS // 2, 2)
    search = Search(lab.limits, _ROUNDS, rng, start)
    for number in range(_ROUNDS):
        ours, whom = search.propose(size), field.draw(size, rng)
        results = lab.play(ours, field.decks[whom], f"hunt {bit} {number}")
        search.learn(ours, won_so(results, bit), 2 * whom + np.arange(size) % 2)
    return search.wishes


def _guilty(metagame: Metagame, hollow: HollowWins) -> Cards:
    """The cards of the deck without which decks like it win least often in that way."""
    lab, field, purpose = metagame.lab, metagame.field, f"guilty {hollow.bit}"
    rng, games = lab.rng(purpose), 2 * lab.games.match
    dropped = rng.random((games, len(hollow.deck))) < 0.15
    ours = lab.limits.nearest(np.where(dropped, -1e9, hollow.deck + rng.standard_normal(dropped.shape)))
    won = won_so(lab.play(ours, field.decks[field.draw(games, rng)], purpose), hollow.bit)
    held = np.flatnonzero(hollow.deck)
    lacks = dropped[:, held] - dropped[:, held].mean(axis=0)
    losses = -ridge(lacks, won - won.mean())
    clear = max(losses.max() / 3, 2 * won.std() / np.sqrt(games) / max(float(lacks.std()), 0.01))
    first, *others = np.argsort(-losses, kind="stable")[:_MOST_GUILTY]
    return tuple(int(held[at]) for at in (first, *(at for at in others if losses[at] >= clear)))
