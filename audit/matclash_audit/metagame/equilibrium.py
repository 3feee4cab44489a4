"""A set of decks, grown by best responses to its equilibrium until a search finds nothing much better."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from matclash_audit.building.pool import Field
from matclash_audit.building.rounds import Found
from matclash_audit.estimates import Estimate, mean
from matclash_audit.metagame.combinations import Cards, Combination
from matclash_audit.metagame.lab import Lab
from matclash_audit.metagame.population import Population
from matclash_env.core.state import Array

SETTLED = 0.55
"""The most that the last searches may win against the equilibrium."""
_MUCH_BETTER = 0.53
_ASTRAY = 0.45
"""A search whose deck wins less than this is not worth going on from."""
_TUNED_AFTER = (1, 3)
"""Searches."""
_SEARCHES_A_TEST = 2


@dataclass(frozen=True)
class Metagame:
    population: Population
    challenger: Found
    """The best that the last searches found against the equilibrium."""
    challenge: Array
    """Its points on fresh deals, as (deals, 2)."""
    searches: int
    combinations: Sequence[Combination] = ()

    def given_up(self, wishes: Array, cards: Iterable[int]) -> Array:
        """With no wish for the cards that were only held for a combination with one of these."""
        lost = set(cards)
        idle = [card for one in self.combinations if lost & set(one.cards) for card in one.idle_alone]
        return np.where(np.isin(np.arange(len(wishes)), idle), wishes.min(), wishes)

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

    The last two searches test the equilibrium, so their decks stay out of it. If one is much better and
    searches are left, it joins, and the new equilibrium is tested.
    """
    grower, tunings = _Grower(lab, starts), _TUNED_AFTER if tuned else ()
    spare = _SEARCHES_A_TEST * (2 if searches > 3 * _SEARCHES_A_TEST else 1)
    untried, small_gains = list(combinations), 0
    while grower.searches < searches - spare:
        untried = [cards for cards in untried if not holds(grower.field.decks, cards).any()]
        if untried and grower.searches:
            grower.force(untried.pop(0))
        elif small_gains < 2 or grower.searches < max(tunings, default=0):
            small_gains = 0 if grower.refine() > _MUCH_BETTER else small_gains + 1
        else:
            break
        if tuned and grower.searches in tunings:
            grower.tune(tuned)
            small_gains = 0
    while True:
        metagame = grower.test()
        if metagame.best_response.value <= _MUCH_BETTER or grower.searches + _SEARCHES_A_TEST > searches:
            return metagame
        grower.admit(metagame.challenger)
        while grower.searches + _SEARCHES_A_TEST < searches and grower.refine() > _MUCH_BETTER:
            pass


class _Grower:
    def __init__(self, lab: Lab, starts: Sequence[Array]) -> None:
        decks = {(deck := lab.nearest(wishes)).tobytes(): Found(deck, wishes) for wishes in starts}
        self._population, self.searches = Population(lab, list(decks.values())), 0
        self._wishes = self._population.leader.wishes

    @property
    def _lab(self) -> Lab:
        return self._population.lab

    @property
    def field(self) -> Field:
        return self._population.field

    def tune(self, tuned: Callable[[Lab, Field], Lab]) -> None:
        self._lab.progress.say("tuning the pilot")
        if (better := tuned(self._lab, self.field)) is not self._lab:
            better = replace(better, scope=f"{better.scope}/tuned")
            self._population = Population(better, self._population.members)

    def admit(self, found: Found) -> None:
        self._population.add(found)
        self._wishes = found.wishes

    def refine(self) -> float:
        """A search that goes on from the last, so that their games add up. Returns its win rate."""
        found, rate = self._search(self._lab, self._wishes)
        if rate > 0.5:
            self.admit(found)
        else:
            self._wishes = found.wishes if rate > _ASTRAY else self._population.leader.wishes
        return rate

    def force(self, cards: Cards) -> None:
        """A search with these cards in every deck, since a climb misses cards that are each useless alone."""
        limits = self._lab.limits
        least = np.where(np.isin(np.arange(len(limits.least)), cards), limits.blocks(), limits.least)
        forced = replace(limits, least=least)
        found, rate = self._search(
            self._lab.under(forced if forced.allow_a_deck else limits, "forced"), self._wishes
        )
        if rate > 0.5:
            self.admit(found)
        else:
            self._population.add(found)  # It may yet beat a later deck.

    def test(self) -> Metagame:
        """The better of a search that goes on and a fresh one, measured anew."""
        found = [self._search(self._lab, wishes) for wishes in (self._wishes, None)]
        lab, challenger = self._lab, max(found, key=lambda one: one[1])[0]
        [results] = lab.against([challenger.deck], self.field, 2 * lab.games.match, f"test {self.searches}")
        return Metagame(self._population, challenger, results.points.reshape(-1, 2), self.searches)

    def _search(self, lab: Lab, wishes: Array | None) -> tuple[Found, float]:
        self.searches += 1
        purpose, games = f"search {self.searches}", lab.games
        lab.progress.say(purpose)
        found = lab.search(
            self.field, games.fresh_search if wishes is None else games.further_search, purpose, wishes
        )
        [results] = lab.against([found.deck], self.field, games.match, f"{purpose} measured")
        return found, float(results.points.mean())


def holds(decks: Array, cards: Cards) -> Array:
    """Which of the decks hold all of these cards."""
    return np.asarray((decks[:, list(cards)] > 0).all(axis=1))
