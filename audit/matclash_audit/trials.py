"""A trial: a changed config, played by a bot against itself, and what the measures read from those games."""

import hashlib
import math
from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import astuple, dataclass, field
from functools import partial
from typing import Any

import numpy as np

from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.network import Network
from matclash_audit.estimates import Estimate, Readings, pooled
from matclash_audit.measure import Measure, read_all
from matclash_audit.play.jobs import Jobs
from matclash_audit.play.playing import bot_of, new_deals, play_deals, shipped_weights
from matclash_audit.play.self_play import SelfPlay
from matclash_env.core.game import Game
from matclash_env.errors import BrokenRule

Retests = Mapping[str, Sequence[Any]]
"""What each measure is to look for with games of its own, by its name."""
_GAMES_A_JOB = 8192


@dataclass(frozen=True)
class TrialBot:
    name: str
    """Tells its saved results from those of any other."""
    weights: GeneralNetwork | Network | None
    """With none, it is the heuristic."""
    trained_on: Game

    @staticmethod
    def general(game: Game) -> "TrialBot":
        """It reads any config. In a game that ships none, this is the heuristic."""
        return TrialBot("general", shipped_weights(game, "general"), game)

    @property
    def kind(self) -> str:
        if isinstance(self.weights, GeneralNetwork):
            return "general"
        return "heuristic" if self.weights is None else "ppo"

    def fits(self, game: Game) -> bool:
        """A trained network needs the actions and the observation that it was trained on."""
        ours, theirs = ((one.action_names, one.layout.slices) for one in (self.trained_on, game))
        return self.kind != "ppo" or ours == theirs

    def reads(self, game: Game) -> bool:
        """Whether it is `general`, and was trained on every word and key of these cards."""
        if not isinstance(self.weights, GeneralNetwork):
            return False
        return all(card.keys() <= self.weights.inputs.cards.keys() for card in game.deck_features().cards)

    def network(self, game: Game) -> Network | None:
        """None, for the heuristic, where the weights do not fit the game."""
        if isinstance(self.weights, GeneralNetwork):
            return self.weights.folded(game)
        return self.weights if self.fits(game) else None


@dataclass(frozen=True)
class Trials:
    """Every config gets the same deals, so that less of a difference between two is luck."""

    measures: Sequence[Measure]
    bot: TrialBot
    seed: int
    retests: Retests = field(default_factory=dict)
    saved: MutableMapping[str, Any] = field(default_factory=dict)
    """No job is played twice."""

    def play(self, games: Sequence[Game], size: int, jobs: Jobs, parts: int = 1) -> list[Readings | None]:
        """Of `size` games each, in at least so many jobs. None where a config breaks a rule."""
        parts = max(parts, math.ceil(size / _GAMES_A_JOB))
        pieces = [(game, math.ceil(size / parts), part) for game in games for part in range(parts)]
        keys = [
            key_of(game.identity, deals, part, self.bot.name, self.seed, self.retests)
            for game, deals, part in pieces
        ]
        waiting = {key: piece for key, piece in zip(keys, pieces, strict=True) if key not in self.saved}
        left = list(waiting)

        def save(index: int, result: Any) -> None:
            self.saved[left[index]] = result

        play = partial(_play, self.measures, self.bot, self.seed, self.retests)
        jobs.run([partial(play, *piece) for piece in waiting.values()], save)
        return [
            _joined([self.saved[key] for key in keys[at : at + parts]]) for at in range(0, len(keys), parts)
        ]


def key_of(*parts: object) -> str:
    """For a result that depends on these parts alone."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _play(
    measures: Sequence[Measure], who: TrialBot, seed: int, retests: Retests, game: Game, deals: int, part: int
) -> Any:
    """The readings as plain data."""
    for_deals, rng = np.random.default_rng([seed, part]).spawn(2)
    bot, seeds = bot_of(game, who.network(game)), new_deals(for_deals, deals)
    try:
        played = SelfPlay.of(game, play_deals(game, bot, seeds, rng), rng)
        readings, usual_steps = read_all(measures, game, played), float(played.log.lengths.mean())
        for measure in measures:
            if measure.name in retests:
                readings |= measure.retest(bot, retests[measure.name], seeds, rng, usual_steps)
    except BrokenRule:
        return None
    return {name: astuple(estimate) for name, estimate in readings.items() if estimate.games}


def _joined(parts: Sequence[Any]) -> Readings | None:
    if None in parts:
        return None
    names = dict.fromkeys(name for part in parts for name in part)
    return {name: pooled([Estimate(*part[name]) for part in parts if name in part]) for name in names}
