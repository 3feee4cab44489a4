"""How much of each thing `meta` does. Budgets count games and steps, so that a seed gives one result."""

import math
from dataclasses import asdict, dataclass

_FEWEST_GAMES = 16


@dataclass(frozen=True)
class Games:
    survey: int
    """Between random decks. Half as many again confirm the combinations that they suggest."""
    fresh_search: int
    further_search: int
    """One that goes on from a leading deck."""
    side_search: int
    """One for the best deck without a card, or for wins that are no game."""
    match: int
    """For a figure that decides something."""
    glance: int
    """For a figure that only picks what to measure."""
    second_pilot: int

    def times(self, effort: float) -> "Games":
        """Each is even, since a deal is played twice."""
        scaled = {name: 2 * math.ceil(games * effort / 2) for name, games in asdict(self).items()}
        return Games(**{name: max(games, _FEWEST_GAMES) for name, games in scaled.items()})


@dataclass(frozen=True)
class Budget:
    games: Games
    tuning_steps: int
    """Each time. A pilot that starts from nothing gets four times as many at first."""
    searches: int
    """The most, for the equilibrium."""
    followed_up: int
    """Of the needed cards, and of the combinations: those that get a search of their own."""

    @classmethod
    def of(cls, quick: bool, effort: float) -> "Budget":
        usual = _QUICK if quick else _FULL
        steps = math.ceil(usual.tuning_steps * effort)
        return cls(usual.games.times(effort), steps, usual.searches, usual.followed_up)


_QUICK = Budget(Games(8000, 8000, 5000, 2500, 800, 256, 100), 250_000, 9, 3)
_FULL = Budget(Games(32_000, 24_000, 16_000, 8000, 2000, 800, 400), 2_000_000, 20, 8)
