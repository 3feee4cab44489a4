"""A trial: one config played by a bot against itself, and all that is read from those games."""

import math
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from matclash_agents.bots.bot import RandomBot
from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.network import Network
from matclash_agents.parallel.jobs import Workers
from matclash_audit.balancer.folder import Memory
from matclash_audit.estimates import Estimate, greatest, mean
from matclash_audit.measures import simple_policies, skill
from matclash_audit.measures.survey import survey
from matclash_audit.play.playing import bot_of, new_deals, play_match
from matclash_env.core.game import Game
from matclash_env.errors import BrokenRule

Readings = dict[str, Estimate]
"""The figures that goals name, and under `warning.KIND[.CARD]`, how far one is past its threshold."""
WARNING = "warning."
_GAMES_A_JOB = 8192


@dataclass(frozen=True)
class Matches:
    """Warnings that self-play cannot show. They cost games of their own, so only those seen are played."""

    policies: tuple[simple_policies.Policy, ...] = ()
    against_random: bool = False

    def plus(self, other: "Matches") -> "Matches":
        return Matches(self.policies + other.policies, self.against_random or other.against_random)

    def less(self, other: "Matches") -> "Matches":
        """Without the kinds of warning that the other has."""
        return Matches(
            () if other.policies else self.policies, self.against_random and not other.against_random
        )


@dataclass(frozen=True)
class Player:
    """The bot of a set of trials."""

    name: str
    """Tells its results from those of any other in the run."""
    weights: GeneralNetwork | Network | None
    trained_on: Game

    @property
    def kind(self) -> str:
        if isinstance(self.weights, GeneralNetwork):
            return "general"
        return "heuristic" if self.weights is None else "ppo"

    def network(self, game: Game) -> Network | None:
        """None, for the heuristic, where the weights do not fit the game."""
        if isinstance(self.weights, GeneralNetwork):
            return self.weights.folded(game)
        shapes = [(one.action_names, one.layout.size) for one in (game, self.trained_on)]
        return self.weights if shapes[0] == shapes[1] else None


@dataclass
class Trials:
    """Every config gets the same deals, so that less of a difference between two is luck."""

    workers: Workers
    memory: Memory
    player: Player
    seed: int
    matches: Matches

    def play(
        self, games: Sequence[Game], size: int, on_progress: Callable[[float], None]
    ) -> list[Readings | None]:
        """Of `size` games each. None where a config breaks a rule."""
        parts = math.ceil(size / _GAMES_A_JOB)
        jobs = [(game, math.ceil(size / parts), part) for game in games for part in range(parts)]
        keys = [
            self.memory.key(game.identity, deals, part, self.player.name, self.seed, self.matches)
            for game, deals, part in jobs
        ]
        waiting = {key: job for key, job in zip(keys, jobs, strict=True) if key not in self.memory}
        left = list(waiting)

        def note(index: int, result: Any) -> None:
            self.memory[left[index]] = result
            on_progress(sum(key in self.memory for key in left) / len(left))

        self.workers.map(
            _play, [(*job, self.player, self.seed, self.matches) for job in waiting.values()], note
        )
        return [
            _pooled([self.memory[key] for key in keys[at : at + parts]]) for at in range(0, len(keys), parts)
        ]


def _play(game: Game, deals: int, part: int, player: Player, seed: int, matches: Matches) -> Any:
    for_deals, rng = np.random.default_rng([seed, part]).spawn(2)
    network, seeds = player.network(game), new_deals(for_deals, deals)
    try:
        found = survey(game, network, seeds, rng)
        strains, match = dict(found.strains), (seeds[: deals // 2 + 1], rng, found.figures["length"].value)
        if matches.policies:
            strains["simple_policy",] = greatest(
                simple_policies.strain(game, network, policy, *match) for policy in matches.policies
            )
        if matches.against_random:
            points = play_match(game, [bot_of(game, network), RandomBot("random", game, 0)], *match)[1]
            strains["mostly_luck",] = mean(points).past(skill.MOSTLY_LUCK, -1)
    except BrokenRule:
        return None
    readings = found.figures | {WARNING + ".".join(key): strain for key, strain in strains.items()}
    return {name: astuple(estimate) for name, estimate in readings.items() if estimate.games}


def _pooled(parts: list[Any]) -> Readings | None:
    if None in parts:
        return None
    readings = {}
    for name in dict.fromkeys(name for part in parts for name in part):
        values, errors, games, units = zip(*(part[name] for part in parts if name in part), strict=True)
        readings[name] = Estimate(
            float(np.mean(values)), math.hypot(*errors) / len(errors), sum(games), units[0]
        )
    return readings
