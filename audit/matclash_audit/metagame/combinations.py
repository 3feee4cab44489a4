"""Two or three cards that are harmless apart, and win together.

The survey's games suggest some: sets of cards whose decks did better than each card's own worth explains.
Fresh games then measure those sets and their parts, so that the luck that picked a set is not in its figures.
"""

import itertools
import math
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from matclash_audit.estimates import Estimate
from matclash_audit.metagame.lab import Lab
from matclash_audit.metagame.survey import Survey, logistic, ridge
from matclash_env.core.state import Array

Cards = tuple[int, ...]

_PAIRS_WEIGHED, _THIRDS_WEIGHED = 96, 2
_MOST_SUSPECTS = 10
_SUSPICIOUS = 3.0
"""In standard errors."""
WINS_TOGETHER = 0.55
_LEAST_SYNERGY = 0.25
"""In log odds: about six points."""


@dataclass(frozen=True)
class Combination:
    cards: Cards
    rates: dict[Cards, Estimate]
    """For it and each of its parts: how a random deck with those cards does against one with none of them."""

    @property
    def together(self) -> Estimate:
        return self.rates[self.cards]

    @property
    def best_part(self) -> Estimate:
        return max((rate for part, rate in self.rates.items() if part != self.cards), key=lambda r: r.value)

    @property
    def idle_alone(self) -> Cards:
        """The cards that a deck would drop with the combination: at least the weakest."""
        weakest = min(self.cards, key=lambda card: self.rates[card,].value)
        return tuple(card for card in self.cards if card == weakest or self.rates[card,].value < 0.5)


def find_combinations(lab: Lab, surveyed: Survey) -> list[Combination]:
    """The strongest first."""
    suspects = _suspects(surveyed)
    if not suspects:
        return []
    trial = Survey.of(lab, _decks_around(lab, suspects), "combinations")
    blocks, kinds = lab.limits.blocks(), len(lab.limits.most)
    joint = list(dict.fromkeys(part for cards in suspects for part in _parts(cards) if len(part) > 1))
    columns = np.column_stack([trial.edges(), *map(trial.edge_in, joint)])
    weights, covariance = logistic(columns, trial.results.points)
    place = {(card,): card for card in range(kinds)} | {part: at for at, part in enumerate(joint, kinds + 1)}

    def terms(cards: Cards) -> Array:
        """A deck has a fixed size, so only a card's worth in place of an average card can be known."""
        summed = np.bincount([place[part] for part in _parts(cards)], minlength=len(weights)).astype(float)
        summed[:kinds] -= blocks[list(cards)].sum() / blocks.sum()
        return summed

    def log_odds(summed: Array) -> Estimate:
        return Estimate(
            float(summed @ weights), math.sqrt(summed @ covariance @ summed), len(columns), "points"
        )

    found = []
    for cards in suspects:
        together = log_odds(terms(cards))
        others = {card: tuple(other for other in cards if other != card) for card in cards}
        synergies = [log_odds(terms(cards) - terms(others[card]) - terms((card,))) for card in cards]
        best_part = max(log_odds(terms(part)).value for part in _parts(cards) if part != cards)
        if (
            together.value >= max(logit(WINS_TOGETHER), 2 * best_part)
            and together.bounds()[0] > 0
            and all(one.value >= _LEAST_SYNERGY and one.above(0, len(suspects)) for one in synergies)
        ):
            found.append(Combination(cards, {part: _rate(log_odds(terms(part))) for part in _parts(cards)}))
    return sorted(found, key=lambda combination: -combination.together.value)


def _parts(cards: Cards) -> list[Cards]:
    return [part for size in range(1, len(cards) + 1) for part in itertools.combinations(cards, size)]


def _rate(log_odds: Estimate) -> Estimate:
    rate = float(expit(log_odds.value))
    return Estimate(rate, rate * (1 - rate) * log_odds.error, log_odds.games)


def _suspects(surveyed: Survey) -> list[Cards]:
    """One at a time, each for what it explains beyond the single cards and those before it."""
    edges, signal = surveyed.edges(), surveyed.results.signal()
    signal = (signal - signal.mean()).astype(np.float32)
    surprise = signal - edges @ ridge(edges, signal).astype(np.float32)
    candidates = _candidates(surveyed, surprise)
    if not candidates or not surprise.any():
        return []
    joint = np.column_stack([surveyed.edge_in(cards) for cards in candidates])
    joint -= edges @ ridge(edges, joint).astype(np.float32)
    gram, explained = (joint.T @ joint).astype(float), (joint.T @ surprise).astype(float)
    suspects: list[Cards] = []
    while len(suspects) < _MOST_SUSPECTS:
        scores = explained / np.sqrt(np.diag(gram).clip(1)) / surprise.std()
        if scores[best := int(scores.argmax())] < _SUSPICIOUS:
            break
        suspects.append(candidates[best])
        overlap = gram[best] / max(gram[best, best], 1)
        gram, explained = gram - np.outer(overlap, gram[best]), explained - overlap * explained[best]
    return suspects


def _candidates(surveyed: Survey, surprise: Array) -> list[Cards]:
    """The likeliest pairs, and each with its likeliest third cards. A strong three shows in its pairs too."""
    held, surprises = np.concatenate(surveyed.held), np.concatenate([surprise, -surprise])
    varies = np.flatnonzero(held.std(axis=0) > 0)
    held = held[:, varies]
    held = (held - held.mean(axis=0)) / held.std(axis=0)
    firsts, seconds = np.triu_indices(len(varies), 1)
    best = np.argsort(-((held.T * surprises) @ held)[firsts, seconds], kind="stable")[:_PAIRS_WEIGHED]
    pairs = np.column_stack([firsts[best], seconds[best]])
    thirds = (held[:, pairs[:, 0]] * held[:, pairs[:, 1]] * surprises[:, np.newaxis]).T @ held
    np.put_along_axis(thirds, pairs, -np.inf, axis=1)
    likeliest = np.argsort(-thirds, axis=1, kind="stable")[:, :_THIRDS_WEIGHED]
    sets = [*pairs, *({*pair, third} for pair, own in zip(pairs, likeliest, strict=True) for third in own)]
    return list(dict.fromkeys(tuple(sorted(int(varies[card]) for card in cards)) for cards in sets))


def _decks_around(lab: Lab, suspects: list[Cards]) -> Array:
    """Random decks, each made for one suspect: four in ten hold it whole, and the rest lack a part."""
    rng, count = lab.rng("combinations"), 4 * math.ceil(lab.games.survey / 4)
    whose, favoured = rng.integers(len(suspects), size=count), np.zeros((count, len(lab.limits.most)))
    for number, cards in enumerate(suspects):
        rows = np.flatnonzero(whose == number)
        held = rng.random((len(rows), len(cards))) < 0.4 ** (1 / len(cards))
        favoured[rows[:, np.newaxis], list(cards)] = np.where(held, 1, -1)
    return lab.limits.at_random(count, rng, favoured)
