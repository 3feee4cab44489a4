"""What a measure is. Each is one file in `checks/` or `measures/`, and a line in `stages.MEASURES`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from matclash_agents.bots.bot import Bot
from matclash_audit.budget import Plan
from matclash_audit.estimates import Estimate, Readings
from matclash_audit.findings import Finding
from matclash_audit.goals import Goal
from matclash_audit.play.jobs import Jobs
from matclash_audit.play.self_play import SelfPlay
from matclash_audit.play.shared import SharedGames
from matclash_env.core.game import Game
from matclash_env.core.state import Array


@dataclass(frozen=True)
class Study:
    """What a measure is given."""

    plan: Plan
    games: SharedGames
    jobs: Jobs
    """Runs the measure's own games on the workers."""
    readings: Readings
    """What every measure reads from the self-play."""
    findings: Sequence[Finding]
    """Those of the measures before this one."""
    goals: Sequence[Goal]
    earlier: Game
    """The version that cards are new or changed against: the standard deck, or the designer's last."""
    measures: Sequence["Measure"]

    @property
    def game(self) -> Game:
        return self.plan.game


@dataclass(frozen=True)
class Result:
    findings: Sequence[Finding] = ()
    json: Mapping[str, Any] = field(default_factory=dict)
    """Its keys of the document."""
    spent: Mapping[str, int] = field(default_factory=dict)
    """Its keys of the document's `budget`."""
    compared: Mapping[str, Estimate] = field(default_factory=dict)
    """What to set beside another config's figures, by label."""
    retests: Sequence[Any] = ()
    """Plain data, from which `Measure.retest` can look for these warnings in a changed config."""
    revise: Callable[[Finding], Finding | None] | None = None
    """Adds to each earlier finding, or drops it."""


class Measure(ABC):
    doing: ClassVar[str] = "weighing the evidence"
    time: ClassVar[float] = 0.1
    """About its seconds in a quick audit, for the progress bar."""
    is_slow: ClassVar[bool] = False
    """It is not run on the earlier version, to see whether that has its findings too."""
    blank: ClassVar[Mapping[str, Any]] = {}
    """Its keys of the document, for an audit that a broken rule stopped."""
    heading: ClassVar[str] = ""
    """Without one, its part of the page goes on under the heading before."""
    page: ClassVar[str] = ""
    """Its part of the page, in Jinja, with the macros of `report/macros.html.jinja`. It is given the document
    as `audit`, that of each config that was measured as `audits`, `label(card)`, `plots`, and `shown`."""
    opening: ClassVar[str] = ""
    """The same, for a part that stands before the findings."""
    spending: ClassVar[str] = ""
    """A line about its keys of `budget`, in Jinja."""

    @property
    def name(self) -> str:
        return type(self).__name__

    @abstractmethod
    def take(self, study: Study) -> Result: ...

    def read(self, game: Game, played: SelfPlay) -> Readings:
        """Its figures, and the excess of each warning, from self-play alone.

        It runs on every changed config that is tried, so the causes and the balancer can follow them.
        """
        return {}

    def retest(
        self, bot: Bot, retests: Sequence[Any], seeds: Array, rng: np.random.Generator, usual_steps: float
    ) -> Readings:
        """The excess of warnings that self-play cannot show, in the bot's game. It costs games of its own."""
        return {}

    def shown(self, audits: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
        """More for `page` to show."""
        return {}


def read_all(measures: Sequence[Measure], game: Game, played: SelfPlay) -> Readings:
    return {name: figure for measure in measures for name, figure in measure.read(game, played).items()}
