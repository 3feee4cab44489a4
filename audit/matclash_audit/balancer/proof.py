"""A config put to the test with nothing from the search: a bot is trained on it, and plays new deals."""

import math
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

from matclash_agents.bots.checkpoint import Checkpoint
from matclash_agents.bots.network import Network
from matclash_agents.parallel.jobs import Workers
from matclash_audit.balancer.budget import Budget
from matclash_audit.balancer.folder import Memory
from matclash_audit.balancer.trials import WARNING, Matches, Player, Readings, Trials
from matclash_audit.budget import Plan
from matclash_audit.estimates import Estimate
from matclash_audit.findings import in_order_of_weight
from matclash_audit.goals import Goal, Judgement, judge, read_goals
from matclash_audit.measures.simple_policies import Policy
from matclash_audit.stages import audit_config
from matclash_env.core.game import Game
from matclash_env.errors import InputError

_ERRORS_OF_ROOM = 4
"""Games are added until a figure would be so many standard errors from its bound."""
_BY_CARD = ("overpowered_card", "decisive_card", "dead_card")


@dataclass(frozen=True)
class Proof:
    game: Game
    findings: list[dict[str, Any]]
    """The audit's errors and warnings."""
    bot: Checkpoint | None
    """None if a broken rule stopped the audit."""
    player: Player
    matches: Matches
    readings: Readings
    judgements: list[Judgement]

    @property
    def games(self) -> int:
        return self.readings["length"].games if self.readings else 0

    @property
    def warnings(self) -> dict[str, dict[str, Any]]:
        """The findings, by the name of the reading that each one follows."""
        return {
            WARNING + ".".join([one["kind"], *one["cards"][: one["kind"] in _BY_CARD]]): one
            for one in self.findings
        }

    @property
    def errors(self) -> set[str]:
        return {one["kind"] for one in self.findings if one["severity"] == "error"}

    @property
    def is_met(self) -> bool:
        if self.judgements:
            return all(one.verdict == "met" for one in self.judgements)
        return not self.findings


@dataclass(frozen=True)
class Prover:
    goals: Sequence[Goal]
    budget: Budget
    effort: float
    workers: Workers
    memory: Memory

    def prove(self, game: Game, seed: int, on_progress: Callable[[float, str], None]) -> Proof:
        plan = Plan(game, self.budget.audit.scaled(game, self.effort), seed)
        key = self.memory.key(game.identity, plan.budget, seed)
        if key not in self.memory:
            audited = audit_config(plan, self.workers, lambda done, doing: on_progress(0.8 * done, doing))
            self.memory.save_bot(key, game, audited.bot)
            self.memory[key] = {
                "findings": [
                    {"kind": f.kind, "severity": f.severity, "summary": f.summary, "cards": list(f.cards)}
                    for f in in_order_of_weight(audited.findings)
                    if f.severity != "info"
                ],
                "figures": {name: astuple(estimate) for name, estimate in audited.figures.items()},
                "policies": [(policy.sort, policy.move, policy.ranks) for policy in audited.policies[:1]],
                "best_bot": audited.results["best_bot"],
            }
        found = self.memory[key]
        bot = self.memory.bot(key, game) if found["best_bot"] else None
        network = bot.network if bot and found["best_bot"] == "ppo" else None
        player = Player(key, network if isinstance(network, Network) else None, game)
        matches = Matches(
            tuple(Policy(*parts) for parts in found["policies"]),
            any(one["kind"] == "mostly_luck" for one in found["findings"]),
        )
        readings = None
        if bot:
            trials = Trials(
                self.workers, self.memory, player, int(plan.chance("proof").integers(2**63)), matches
            )
            size = self._games_needed({name: Estimate(*parts) for name, parts in found["figures"].items()})
            [readings] = trials.play([game], size, lambda done: on_progress(0.8 + 0.2 * done, "measuring"))
        judgements = [judge(_for_cards_of(game, goal), readings or {}) for goal in self.goals]
        return Proof(game, found["findings"], bot, player, matches, readings or {}, judgements)

    def _games_needed(self, pilot: Readings) -> int:
        """Fixed from the audit's own games, since stopping when an interval looks good would flatter it."""
        least, most = (
            sample.size(pilot["length"].value, self.effort)
            for sample in (self.budget.least_proof, self.budget.most_proof)
        )
        needed = [
            one.games
            * (_ERRORS_OF_ROOM * max(one.error, 1 / one.games) / max(abs(goal.room(one.value)), 1e-6)) ** 2
            for goal in self.goals
            for name in goal.figures
            if (one := pilot.get(name)) and one.games
        ]
        return min(math.ceil(max([least, *needed])), most)


def _for_cards_of(game: Game, goal: Goal) -> Goal:
    """A change of count can change which cards share a name."""
    try:
        return replace(goal, figures=read_goals(game, [str(goal)])[0].figures)
    except InputError:
        return goal
