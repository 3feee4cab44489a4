"""Games between random decks, from which each card's worth is read, and what cards do together."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from matclash_audit.building.limits import Limits
from matclash_audit.building.pilot import Results
from matclash_audit.metagame.lab import Lab
from matclash_env.core.state import Array

_NEWTON_STEPS = 8


@dataclass(frozen=True)
class Survey:
    held: Array
    """As (2, games, kinds), for us and for them: how much of a block of each card the deck holds."""
    results: Results

    @classmethod
    def of(cls, lab: Lab, decks: Array, purpose: str) -> "Survey":
        """`decks` are ours, and then as many of theirs."""
        ours, theirs = np.split(decks, 2)
        held = np.stack([ours, theirs], dtype=np.float32) / lab.limits.blocks().clip(1).astype(np.float32)
        return cls(held.clip(max=1), lab.play(ours, theirs, purpose))

    def edges(self) -> Array:
        """For each game: what we hold more than they do, and last our seat."""
        seats = np.where(np.arange(self.held.shape[1]) % 2, -1, 1)
        return np.column_stack([self.held[0] - self.held[1], seats]).astype(np.float32)

    def edge_in(self, cards: tuple[int, ...]) -> Array:
        """For each game: whether we hold all of these cards, less whether they do."""
        ours, theirs = self.held[:, :, list(cards)].prod(axis=2)
        edge: Array = ours - theirs
        return edge

    def worths(self, outcome: Array) -> Array:
        """What a block of each card adds to this number of each game, in place of an average card."""
        return ridge(self.edges(), outcome - outcome.mean())[:-1]


def survey(lab: Lab) -> Survey:
    return Survey.of(lab, lab.limits.at_random(2 * lab.games.survey, lab.rng("survey")), "survey")


def wishes_from(worths: Array, limits: Limits) -> Array:
    """For a search to start from: the best cards at their limits, and the middling ones in doubt."""
    wishes: Array = limits.blocks() * (0.5 + worths / max(float(worths.std()), 1e-9))
    return wishes


def ridge(columns: Array, outcome: Array) -> Array:
    gram = (columns.T @ columns).astype(float)
    weights: Array = np.linalg.solve(gram + np.eye(len(gram)), columns.T @ outcome)
    return weights


def logistic(columns: Array, points: Array) -> tuple[Array, Array]:
    """What each column adds to the log odds of a win, and the covariance of those figures."""
    columns, weights = columns.astype(float), np.zeros(columns.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = expit(columns @ weights)
        curvature = (columns.T * (chances * (1 - chances))) @ columns + np.eye(len(weights))
        weights = weights + np.linalg.solve(curvature, columns.T @ (points - chances) - weights)
    return weights, np.linalg.inv(curvature)
