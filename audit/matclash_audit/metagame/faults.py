"""What is bad enough to mend. Each fault is one figure, which can be measured again under other limits."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from matclash_audit.building.pool import Field
from matclash_audit.estimates import Estimate, mean
from matclash_audit.metagame.combinations import Cards
from matclash_audit.metagame.equilibrium import Metagame, holds
from matclash_audit.metagame.hollow import NOTABLE, HollowWins, most_hollow, won_so
from matclash_audit.metagame.lab import Lab
from matclash_audit.metagame.needs import Without, best_without, holder
from matclash_env.core.state import Array


@dataclass(frozen=True)
class Fault(ABC):
    neutral: ClassVar[float]
    """The figure where nothing is amiss."""
    threshold: ClassVar[float]
    cards: Cards
    """Those that a mend may limit."""
    deck: Array
    wishes: Array
    harm: Estimate
    what: str
    """The figure, in words."""

    @property
    def is_serious(self) -> bool:
        return (
            self.harm.value > self.threshold and self.harm.bounds()[0] > (self.neutral + self.threshold) / 2
        )

    @property
    def weight(self) -> float:
        return (self.harm.value - self.neutral) / (1 - self.neutral)

    @abstractmethod
    def harm_of(self, lab: Lab, decks: Sequence[Array], games: int, purpose: str) -> list[Estimate]:
        """The figure for each of these in place of its deck, with no search."""

    @abstractmethod
    def harm_in(self, metagame: Metagame) -> Estimate | None:
        """The figure in another metagame, by a search there. None if no deck of it has the cards."""


@dataclass(frozen=True)
class Dependence(Fault):
    """The decks that are played need some cards so much that no deck without them has a chance."""

    neutral, threshold = 0.5, 0.6
    without: Without

    @classmethod
    def of(cls, metagame: Metagame, cards: Cards, without: Without) -> "Dependence":
        what = "The equilibrium against the best deck without " + ("them" if without.cards[1:] else "it")
        return cls(cards, *holder(metagame, cards), _turned(without.rate), what, without)

    def harm_of(self, lab: Lab, decks: Sequence[Array], games: int, purpose: str) -> list[Estimate]:
        played = lab.against(decks, Field.even([self.without.deck]), games, purpose)
        return [mean(results.points.reshape(-1, 2)) for results in played]

    def harm_in(self, metagame: Metagame) -> Estimate | None:
        if not holds(metagame.field.decks, self.cards).any():
            return None
        without = best_without(metagame, self.without.cards)
        return self.harm if without is None else _turned(without.rate)


@dataclass(frozen=True)
class NoGame(Fault):
    neutral, threshold = NOTABLE, 0.1
    bit: int
    field: Field

    @classmethod
    def of(cls, metagame: Metagame, found: HollowWins) -> "NoGame":
        what = f"Games against the equilibrium that are won {found.way}"
        return cls(found.guilty, found.deck, found.wishes, found.rate, what, found.bit, metagame.field)

    def harm_of(self, lab: Lab, decks: Sequence[Array], games: int, purpose: str) -> list[Estimate]:
        played = lab.against(decks, self.field, games, purpose)
        return [mean(won_so(results, self.bit).reshape(-1, 2)) for results in played]

    def harm_in(self, metagame: Metagame) -> Estimate:
        return most_hollow(metagame, self.bit, self.wishes).rate


def _turned(rate: Estimate) -> Estimate:
    return Estimate(1 - rate.value, rate.error, rate.games)
