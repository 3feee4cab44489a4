"""Matches between bots of rising skill: does playing better pay?"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any

import numpy as np

from matclash_agents.bots.bot import Bot, RandomBot
from matclash_agents.bots.network import Network
from matclash_agents.bots.search import SearchBot
from matclash_audit.budget import PARTS, Amount, Plan, deals_in
from matclash_audit.estimates import Estimate, Readings, greatest, mean, points_for
from matclash_audit.findings import Finding, Kind, figure
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.play.playing import bot_of, match_returns, new_deals, play_match
from matclash_audit.play.shared import MATCH
from matclash_env.core.state import Array

SEARCHED = Amount("decisions searched", 0, 4_000)
_Rivals = tuple[str, str]
_ROLLOUTS = 128
_SKILL_PAYS = 0.60
_MOSTLY_LUCK = Kind(
    "mostly_luck",
    "warning",
    "Give the players more choices, such as larger hands, or weaken the swingiest card.",
)
_UNDERTRAINED_BOT = Kind("undertrained_bot", "info", "Run a longer audit.", is_sought_in_earlier=False)


class Skill(Measure):
    doing, time = "matching the bots", 1
    blank = MappingProxyType({"ladder": []})
    page = """
<div class="plots">
{{ plot(plots.intervals(shown.ladders, "the first bot's win rate", 0.5), "Bots of rising skill") }}
<figure><figcaption>Their figures</figcaption><table>
{% for name, rung in shown.ladders[0].items() %}
<tr><td>{{ name }}</td>{{ cells(rung) }}<td class="n">{{ rung.games|thousands }} games</td></tr>
{% endfor %}
</table></figure>
</div>
"""
    spending = "The matches between bots took {{ budget.ladder_games|thousands }} games."

    def take(self, study: Study) -> Result:
        plan, bot = study.plan, study.games.bot
        play = partial(_play, plan, bot.network, bot.usual_steps)
        deals = deals_in(plan.amount(MATCH), bot.usual_steps)
        jobs = [partial(play, (name, "random"), deals) for name in ("heuristic", "ppo")]
        if deals := math.ceil(plan.amount(SEARCHED) / (bot.usual_steps * PARTS)):
            jobs += [partial(play, ("search", "ppo"), deals, part) for part in range(PARTS)]
        heuristic, trained, *searched = study.jobs.run(jobs)

        def scores(returns: Array) -> tuple[Estimate, Estimate]:
            return mean(points_for(returns)), mean(returns, "payoff")

        rungs = {
            ("heuristic", "random"): scores(heuristic),
            ("ppo", "random"): scores(trained),
            ("ppo", "heuristic"): (bot.against_heuristic, bot.return_against_heuristic),
        }
        if searched:
            rungs["search", "ppo"] = scores(np.concatenate(searched))
        wins = {rivals: rate for rivals, (rate, _) in rungs.items()}
        ladder = [
            {"bots": list(rivals), **rate.plain(), "mean_return": paid.plain()}
            for rivals, (rate, paid) in rungs.items()
        ]
        findings = list(_findings(wins, bot.best_name))
        return Result(
            findings,
            {"ladder": ladder},
            {"ladder_games": sum(rate.games for rate in wins.values())},
            {f"Wins of {first} against {second}": rate for (first, second), rate in wins.items()},
            retests=[finding.kind.name for finding in findings if finding.kind == _MOSTLY_LUCK],
        )

    def retest(
        self, bot: Bot, retests: Sequence[Any], seeds: Array, rng: np.random.Generator, usual_steps: float
    ) -> Readings:
        players = [bot, RandomBot("random", bot.game, 0)]
        points = play_match(bot.game, players, seeds[: len(seeds) // 2 + 1], rng, usual_steps)[1]
        return {_MOSTLY_LUCK.excess(): mean(points).past(_SKILL_PAYS, -1)}

    def shown(self, audits: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
        return {"ladders": [{" v ".join(rung["bots"]): rung for rung in one["ladder"]} for one in audits]}


def _play(
    plan: Plan, network: Network, usual_steps: float, rivals: _Rivals, deals: int, part: int = 0
) -> Array:
    """The first bot's returns, with a row a deal."""
    game, rng = plan.game, plan.chance(f"{rivals} {part}")

    def bot(name: str) -> Bot:
        if name == "search":
            return SearchBot(name, bot("ppo"), int(rng.integers(2**63)), _ROLLOUTS)
        if name == "random":
            return RandomBot(name, game, 0)
        return bot_of(game, network if name == "ppo" else None)

    return match_returns(play_match(game, list(map(bot, rivals)), new_deals(rng, deals), rng, usual_steps)[0])


def _findings(wins: Mapping[_Rivals, Estimate], best_bot: str) -> Iterator[Finding]:
    best = greatest(wins[bot, "random"] for bot in ("ppo", "heuristic"))
    if best.below(_SKILL_PAYS, 2):
        summary = f"Skill hardly counts: the best bot wins only {best} against random play."
        yield Finding(
            _MOSTLY_LUCK, summary, 0.5, figures=[figure("Wins against random play", best, _SKILL_PAYS, 2)]
        )
    if best_bot == "heuristic":
        rate = wins["ppo", "heuristic"]
        yield Finding(
            _UNDERTRAINED_BOT,
            f"The trained bot wins only {rate} against the heuristic, so the heuristic stands for good play "
            "in this report. A longer audit would train a better one.",
            1,
            figures=[figure("Wins of the trained bot against the heuristic", rate, 0.5)],
        )
