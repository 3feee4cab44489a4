"""A config put to the test with nothing from the search: a bot is trained on it, and plays new deals."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, NamedTuple

from matclash_agents.bots.checkpoint import Checkpoint
from matclash_agents.bots.network import Network
from matclash_audit.balancer.budget import Sizes
from matclash_audit.balancer.folder import SavedWork
from matclash_audit.budget import Plan
from matclash_audit.estimates import Estimate, Readings
from matclash_audit.findings import in_order_of_weight
from matclash_audit.goals import Goal, Judgement, judge, read_goals
from matclash_audit.inheritance import mark_inherited
from matclash_audit.measures.new_cards import NewCards
from matclash_audit.play.jobs import Jobs
from matclash_audit.stages import MEASURES, ConfigAudit, audit_config
from matclash_audit.trials import Retests, TrialBot, Trials, key_of
from matclash_audit.versions import earlier_in_words
from matclash_env.core.game import Game
from matclash_env.editing.values import as_played
from matclash_env.errors import InputError

_ERRORS_OF_ROOM = 4
"""Games are added until a figure would be so many standard errors from its bound."""
_SHOWN = ("kind", "severity", "title", "summary", "cards", "inherited")


class Found(NamedTuple):
    """One of the audit's errors and warnings."""

    excess: str
    """The name of the reading that follows it."""
    plain: dict[str, Any]
    too_strong: bool = False


@dataclass(frozen=True)
class Proof:
    game: Game
    found: Sequence[Found]
    bot: Checkpoint | None
    """None if a broken rule stopped the audit."""
    player: TrialBot
    retests: Retests
    readings: Readings
    judgements: list[Judgement]

    @property
    def games(self) -> int:
        return self.readings["length"].games if self.readings else 0

    @property
    def findings(self) -> list[dict[str, Any]]:
        return [one.plain for one in self.found]

    @property
    def warnings(self) -> dict[str, dict[str, Any]]:
        """Those that are to be mended, by the name of the reading that each one follows."""
        return {one.excess: one.plain for one in self.found if not one.plain["inherited"]}

    @property
    def errors(self) -> set[str]:
        return {one["kind"] for one in self.findings if one["severity"] == "error"}

    @property
    def is_met(self) -> bool:
        if self.judgements:
            return all(one.verdict == "met" for one in self.judgements)
        return not self.warnings


@dataclass(frozen=True)
class Prover:
    goals: Sequence[Goal]
    sizes: Sizes
    effort: float
    saved: SavedWork
    original: Game

    def prove(self, game: Game, seed: int, jobs: Jobs) -> Proof:
        plan = Plan(game, self.sizes.audit, seed, self.effort)
        key = key_of(self.original.identity, game.identity, plan.budget, self.effort, seed)
        if key not in self.saved:
            audited = audit_config(plan, jobs.part(0, 0.7))
            self._mark_inherited(audited, plan, jobs.part(0.7, 0.8))
            self.saved.save_bot(key, game, audited.bot)
            serious = [one for one in in_order_of_weight(audited.findings) if one.severity != "info"]
            own = {one.kind.name for one in serious if not one.inherited_from}
            to_mend = {measure.name for kind, measure in audited.found_by.items() if kind in own}
            to_mend.add(NewCards().name)
            self.saved[key] = {
                "found": [
                    (one.excess, {k: one.plain(game)[k] for k in _SHOWN}, one.kind.too_strong)
                    for one in serious
                ],
                "readings": {name: astuple(estimate) for name, estimate in audited.readings.items()},
                "retests": {name: found for name, found in audited.retests.items() if name in to_mend},
                "best_bot": audited.json["best_bot"],
            }
        saved = self.saved[key]
        bot = self.saved.bot(key, game) if saved["best_bot"] else None
        network = bot.network if bot and saved["best_bot"] == "ppo" else None
        player, readings = TrialBot(key, network if isinstance(network, Network) else None, game), None
        if bot:
            trials = Trials(MEASURES, player, plan.seed_for("proof"), saved["retests"], self.saved)
            size = self._games_needed({name: Estimate(*parts) for name, parts in saved["readings"].items()})
            [readings] = trials.play([game], size, jobs.part(0.8, 1, "measuring"))
        judgements = [judge(_for_cards_of(game, goal), readings or {}) for goal in self.goals]
        found = [Found(*one) for one in saved["found"]]
        return Proof(game, found, bot, player, saved["retests"], readings or {}, judgements)

    def _mark_inherited(self, audited: ConfigAudit, plan: Plan, jobs: Jobs) -> None:
        """What the standard deck has too is left alone, unless that is the deck to be mended."""
        standard = type(plan.game)()
        if as_played(self.original) == as_played(standard):
            return
        mark_inherited(audited, plan, standard, jobs, severities=["warning"])
        if as_played(plan.game) == as_played(standard):
            words = earlier_in_words(standard)
            audited.findings = [replace(one, inherited_from=words) for one in audited.findings]

    def _games_needed(self, pilot: Readings) -> int:
        """Fixed from the audit's own games, since stopping when an interval looks good would flatter it."""
        least, most = (
            sample.size(pilot["length"].value, self.effort)
            for sample in (self.sizes.least_proof, self.sizes.most_proof)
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
