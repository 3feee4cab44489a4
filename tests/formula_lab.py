"""A lab whose games are coin tosses by a formula, so that the right answers are known."""

from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
from scipy.special import expit

from matclash_audit.building.limits import Limits
from matclash_audit.building.pilot import Pilot, Results
from matclash_audit.metagame.budget import Budget
from matclash_audit.metagame.lab import Lab, Progress


@dataclass(frozen=True)
class Formula(Pilot):
    """Its `bot` gives the log odds of a win for two arrays of decks."""

    def play_each(self, series, chance):
        rng = np.random.default_rng(chance)
        won = [rng.random(len(ours)) < expit(self.bot(ours, theirs)) for ours, theirs, _ in series]
        return [Results(one.astype(float), np.zeros(len(one)), np.zeros(len(one), np.int8)) for one in won]


def lab_of(log_odds, kinds=50, size=72, seed=0):
    limits = Limits(size, np.zeros(kinds, int), np.full(kinds, 4))
    pilot = Formula(SimpleNamespace(), log_odds, None)
    return Lab(pilot, limits, Budget.of(quick=True, effort=1), seed, Progress(lambda *_: None))


def by_strength(strength):
    return lambda ours, theirs: strength(ours) - strength(theirs)
