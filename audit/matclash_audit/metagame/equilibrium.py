"""A set of decks, grown by best responses to its equilibrium until a search finds nothing much better."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from matclash_agents.evaluation.ratings import equilibrium
from matclash_audit.building.pilot import Series
from matclash_audit.building.pool import Field
from matclash_audit.building.rounds import Found
from matclash_audit.estimates import Estimate, mean
from matclash_audit.metagame.combinations import Cards
from matclash_audit.metagame.lab import Lab
from matclash_env.core.state import Array

SETTLED = 0.55
"""The most that the last search may win against the equilibrium."""
_JOINS_ABOVE = 0.53
_TUNED_AFTER = (1, 3)
"""Searches."""


class Population:
    """Decks, the games between them under one pilot, and their equilibrium."""

    def __init__(self, lab: Lab, members: Sequence[Found]) -> None:
        self.lab, self.members = lab, list(members)
        self._points: dict[tuple[int, int], Array] = {}
        self._solve()

    def add(self, found: Found) -> None:
        self.members.append(found)
        self._solve()

    @property
    def playing(self) -> list[int]:
        """The members of the equilibrium, by falling share."""
        return [int(one) for one in np.argsort(-self.shares, kind="stable") if self.shares[one] > 1e-6]

    @property
    def field(self) -> Field:
        return Field(np.array([self.members[one].deck for one in self.playing]), self.shares[self.playing])

    @property
    def leader(self) -> Found:
        return self.members[self.playing[0]]

    def points(self, row: int, column: int) -> Array:
        """The row's, as (deals, 2)."""
        return self._points[row, column] if row < column else 1 - self._points[column, row]

    def _solve(self) -> None:
        """Every pair gets a glance, and the decks of the equilibrium a match."""
        games, count = self.lab.games, len(self.members)
        self._play_up_to(games.glance, range(count))
        while True:
            edges = np.zeros((count, count))
            for (row, column), points in self._points.items():
                edges[row, column], edges[column, row] = points.mean() - 0.5, 0.5 - points.mean()
            self.shares = equilibrium(edges)
            if not self._play_up_to(games.match, self.playing):
                return

    def _play_up_to(self, games: int, members: Iterable[int]) -> bool:
        """Whether any pair lacked games."""
        lacking = {}
        for pair in itertools.combinations(sorted(members), 2):
            if (more := games - self._points.setdefault(pair, np.zeros((0, 2))).size) > 0:
                lacking[pair] = more
        series = []
        for pair, more in lacking.items():
            first, second = (self.members[one].deck for one in pair)
            series.append(Series(np.tile(first, (more, 1)), np.tile(second, (more, 1)), (first, second)))
        played = self.lab.pilot.play_each(series, self.lab.chance(f"matrix {games} {list(lacking)}"))
        for pair, results in zip(lacking, played, strict=True):
            self._points[pair] = np.concatenate([self._points[pair], results.points.reshape(-1, 2)])
        return bool(lacking)


@dataclass(frozen=True)
class Metagame:
    population: Population
    challenger: Found
    """The best that the last searches found against the equilibrium."""
    challenge: Array
    """Its points on fresh deals, as (deals, 2)."""
    searches: int

    @property
    def lab(self) -> Lab:
        return self.population.lab

    @property
    def field(self) -> Field:
        return self.population.field

    @property
    def best_response(self) -> Estimate:
        return mean(self.challenge)


def grow(
    lab: Lab,
    starts: Sequence[Array],
    combinations: Sequence[Cards],
    searches: int,
    tuned: Callable[[Lab, Field], Lab] | None = None,
) -> Metagame:
    """From the decks that are nearest to these wishes, with at most so many searches.

    Most searches go on from the leading deck, some with a combination forced in, since a climb does not find
    cards that are each useless alone. It ends once a search from the leader and a fresh one have both failed.
    """
    decks = {(deck := lab.nearest(wishes)).tobytes(): Found(deck, wishes) for wishes in starts}
    population, untried = Population(lab, list(decks.values())), list(combinations)
    failed: list[tuple[float, Found]] = []
    tunings, number = list(_TUNED_AFTER if tuned else ()), 0
    while number < searches and (len(failed) < 3 or tunings):
        if tuned and tunings and number >= tunings[0]:
            tunings.pop(0)
            lab.progress.say("tuning the pilot on the leading decks")
            if (better := tuned(lab, population.field)) is not lab:
                lab, failed = replace(better, scope=f"{lab.scope}/tuned"), []
                population = Population(lab, population.members)
        number += 1
        lab.progress.say(f"search {number} for a deck that beats the best so far")
        field, purpose, left = population.field, f"search {number}", searches - number
        untried = [cards for cards in untried if not holds(field.decks, cards).any()]
        if untried and number > 1 and left >= 3:
            cards, least = list(untried.pop(0)), lab.limits.least.copy()
            least[cards] = lab.limits.blocks()[cards]
            if (forced := replace(lab.limits, least=least)).allow_a_deck:
                around = lab.under(forced, "forced")
                population.add(
                    around.search(field, lab.games.further_search, purpose, population.leader.wishes)
                )
                failed = []
                continue
        if len(failed) == 2 or not left:
            found = lab.search(field, lab.games.fresh_search, purpose)
        else:
            # A search that fell short has still learned something, so the next one goes on from it.
            wishes = (failed[-1][1] if len(failed) == 1 else population.leader).wishes
            found = lab.search(field, lab.games.further_search, purpose, wishes)
        rate = float(
            lab.against([found.deck], field, lab.games.match, f"{purpose} measured")[0].points.mean()
        )
        # The last two are the test of the equilibrium, so they stay out of it.
        if (
            rate > _JOINS_ABOVE
            and left >= 2
            and not any(np.array_equal(found.deck, one) for one in field.decks)
        ):
            population.add(found)
            failed = []
        else:
            failed.append((rate, found))
    challenger = max(failed, key=lambda one: one[0])[1]
    [results] = lab.against([challenger.deck], population.field, 2 * lab.games.match, "best response")
    return Metagame(population, challenger, results.points.reshape(-1, 2), number)


def holds(decks: Array, cards: Cards) -> Array:
    """Which of the decks hold all of these cards."""
    whole: Array = (decks[:, list(cards)] > 0).all(axis=1)
    return whole
