"""The audit of one config: its jobs, stage by stage, and what they add up to."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from matclash_agents.bots.bot import RandomBot
from matclash_agents.bots.checkpoint import Checkpoint
from matclash_agents.bots.network import Network
from matclash_agents.parallel.jobs import Workers
from matclash_audit.budget import Plan
from matclash_audit.checks import broken_rules, coverage, invariants, leaks, loops
from matclash_audit.estimates import Estimate, mean
from matclash_audit.findings import Finding, Witness
from matclash_audit.goals import Goal, judge
from matclash_audit.measures import (
    aims,
    card_worth,
    causes,
    dominance,
    outcomes,
    pairs,
    simple_policies,
    skill,
)
from matclash_audit.measures.combos import ComboSearch
from matclash_audit.measures.self_play import SelfPlay
from matclash_audit.measures.survey import survey_of
from matclash_audit.play.log import Log
from matclash_audit.play.playing import Stubborn, bot_of, self_play
from matclash_env.errors import BrokenRule

_HUNTERS = ("rare events", "long games")
_EXPLORERS = ("random", "stubborn", "heuristic", "ppo", *_HUNTERS)
# Fixed, so that the results do not depend on the number of workers.
_PARTS = 4
_PILOT_STEPS = 5000
_FEWEST_DEALS, _MOST_DEALS = 8, 10_000

_Job = tuple[Any, ...]
OnProgress = Callable[[float, str], None]


@dataclass(frozen=True)
class ConfigAudit:
    findings: list[Finding]
    measures: dict[str, Estimate]
    """Everything that can be set beside another config's, by its label."""
    results: dict[str, Any]
    bot: Checkpoint | None
    """None if a broken rule stopped the audit."""
    figures: dict[str, Estimate] = field(default_factory=dict)
    """As a survey has them."""
    policies: Sequence[simple_policies.Policy] = ()
    """Those that hold their own against the best bot."""


@dataclass(frozen=True)
class _Explored:
    log: Log
    tally: coverage.Tally
    breaches: invariants.Breaches
    inspected: int
    redeals: leaks.Redeals
    loops: list[Witness]


def audit_config(
    plan: Plan, workers: Workers, on_progress: OnProgress, goals: Sequence[Goal] = ()
) -> ConfigAudit:
    try:
        return _all_stages(plan, workers, on_progress, goals)
    except BrokenRule as error:
        nothing: dict[str, Any] = {
            **{key: {} for key in ("budget", "explorers", "balance", "endings", "cards", "policies")},
            "coverage": {"games": 0, "cards": {}, "actions": {}, "answers": {}, "endings": {}},
            **{"best_bot": None, "best_order": None, "lengths": [], "ladder": [], "pairs": []},
            "goals": [judge(goal, {}).plain() for goal in goals],
        }
        return ConfigAudit([broken_rules.broken_rule(plan, error)], {}, nothing, None)


def _all_stages(plan: Plan, workers: Workers, on_progress: OnProgress, goals: Sequence[Goal]) -> ConfigAudit:
    game, budget = plan.game, plan.budget

    def stage(doing: str, span: tuple[float, float], *groups: list[_Job]) -> list[list[Any]]:
        """Run all of the groups' jobs together, and hand the results back by group."""
        jobs, done = [job for group in groups for job in group], list[int]()

        def note(index: int, _: object) -> None:
            done.append(index)
            on_progress(span[0] + (span[1] - span[0]) * len(done) / len(jobs), doing)

        on_progress(span[0], doing)
        results = iter(workers.map(_run, jobs, note))
        return [[next(results) for _ in group] for group in groups]

    [(bot, origin, win_rates, usual_steps)], hunters, unlearned = stage(
        "training",
        (0, 0.4),
        [(_train_and_rank, plan)],
        [(_hunt, plan, name) for name in _HUNTERS],
        [(_explore, plan, name, None) for name in _EXPLORERS[:3]],
    )
    best = skill.strongest(win_rates)
    network = bot.network if best == "ppo" else None
    search_deals = math.ceil(budget.searched_choices / (usual_steps * _PARTS))
    [(climbed, climbing_games)], searched, [trained], parts = stage(
        "playing",
        (0.4, 0.75),
        [(simple_policies.searched_policy, plan, network, usual_steps)],
        [
            (skill.play_pair, plan, bot.network, skill.SEARCH_PAIR, search_deals, usual_steps, part)
            for part in range(_PARTS if search_deals else 0)
        ],
        [(_explore, plan, "ppo", bot.network)],
        [(_play_to_win, plan, network, part) for part in range(_PARTS)],
    )
    if searched:
        win_rates[skill.SEARCH_PAIR] = mean(np.concatenate(searched))
    explored: dict[str, _Explored] = dict(
        zip(_EXPLORERS, [*unlearned, trained, *(found for found, _ in hunters)], strict=True)
    )
    played = SelfPlay.joined(parts)
    skilled, skilled_tally = played.log, played.tally

    simple = simple_policies.simple_policies(game, skilled_tally)
    groups = [simple[part::_PARTS] for part in range(min(_PARTS, len(simple)))]

    def tried(purpose: str, span: tuple[float, float], groups: list[Any], steps_each: float) -> list[Any]:
        match = _deals(steps_each, usual_steps), usual_steps, purpose
        jobs = [(simple_policies.try_policies, plan, network, group, *match) for group in groups]
        return [trial for part in stage("trying simple policies", span, jobs)[0] for trial in part]

    trials = tried("first round", (0.75, 0.85), groups, 0.6 * budget.policy_steps / len(simple))
    groups = [[policy] for policy in simple_policies.finalists(trials)]
    finals = tried("final", (0.85, 0.92), groups, 0.4 * budget.policy_steps / simple_policies.FINALISTS)
    finals.append(climbed)

    on_progress(0.92, "weighing the evidence")
    explorers_logs = {name: found.log for name, found in explored.items()}
    seen = coverage.total([skilled_tally, *(found.tally for found in explored.values())])
    surveyed, endings = survey_of(game, played), outcomes.endings(game, skilled)
    measured, worths = {name: surveyed.figures[name] for name in outcomes.LABELS}, surveyed.worths
    findings = [
        *invariants.broken_invariants(game, [found.breaches for found in explored.values()]),
        *leaks.leaks(game, [found.redeals for found in explored.values()]),
        *loops.endless_games(
            game, explorers_logs, [loop for found in explored.values() for loop in found.loops]
        ),
        *loops.stalling(game, skilled, explorers_logs["long games"]),
        *coverage.gaps(game, seen, skilled_tally, skilled),
        *aims.goal_findings(game, played, goals, surveyed.figures),
        *outcomes.imbalances(game, skilled, measured),
        *skill.skill_findings(win_rates),
        *card_worth.lopsided_cards(game, played, worths),
        *pairs.strong_pairs(game, played, surveyed.pairs),
        *dominance.dominated_cards(game, worths),
        *ComboSearch(game, skilled, Log.joined(list(explorers_logs.values()))).findings(),
        *simple_policies.policy_findings(game, finals, best),
    ]
    findings = [replace(one, causes=causes.inferred_causes(game, played, one)) for one in findings]
    base = causes.Readings(surveyed.figures, surveyed.strains)
    suspects = causes.suspects(game, findings, base) if budget.cause_steps else []
    games_each = 2 * _deals(budget.cause_steps / max(len(suspects), 4), usual_steps)
    jobs = [
        (causes.try_variant, plan, network, variant, min(games_each, len(skilled))) for variant in suspects
    ]
    changes = [trial for trial in stage("looking for causes", (0.92, 0.99), jobs)[0] if trial]
    findings = [causes.with_causes(finding, base, changes) for finding in findings]

    latest = {trial.policy.name: trial.wins for trial in [*trials, *finals]}
    lengths, counts = np.unique(skilled.lengths, return_counts=True)
    results = {
        "budget": {
            "training_steps": bot.steps,
            "started_from": origin,
            "hunting_steps": sum(steps for _, steps in hunters),
            "checked_steps": sum(len(log.action) for log in explorers_logs.values()),
            "inspected_positions": sum(found.inspected for found in explored.values()),
            "redealt_positions": sum(len(found.redeals.trials) for found in explored.values()),
            "swept_steps": sum(found.redeals.swept for found in explored.values()),
            "self_play_games": len(skilled),
            "policy_games": sum(trial.wins.games for trial in [*trials, *finals]) + climbing_games,
            "cause_games": sum(trial.games for trial in changes),
            "ladder_games": sum(rate.games for rate in win_rates.values()),
        },
        "best_bot": best,
        "explorers": {name: _outline(log) for name, log in explorers_logs.items()},
        "coverage": coverage.coverage(game, seen),
        "balance": {name: estimate.plain() for name, estimate in measured.items()},
        "endings": {name: estimate.plain() for name, estimate in endings.items()},
        "lengths": np.column_stack([lengths, counts]).tolist(),
        "ladder": [{"bots": list(pair), **rate.plain()} for pair, rate in win_rates.items()],
        "cards": card_worth.plain_worths(game, worths),
        "pairs": pairs.plain_pairs(surveyed.pairs),
        "goals": [judge(goal, surveyed.figures).plain() for goal in goals],
        "best_order": simple_policies.plain_order(game, climbed),
        "policies": {name: latest[name].plain() for name in sorted(latest, key=lambda n: -latest[n].value)},
    }
    comparable = {
        **{outcomes.LABELS[name]: estimate for name, estimate in measured.items()},
        **{f"Games that end by {name}": estimate for name, estimate in endings.items()},
        **{f"Wins of {first} against {second}": rate for (first, second), rate in win_rates.items()},
        **{f"{card_worth.LABEL}{card}": value.whole for card, value in worths.items()},
    }
    return ConfigAudit(
        findings,
        comparable,
        results,
        bot,
        surveyed.figures,
        [t.policy for t in simple_policies.passing(finals)],
    )


def _run(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


def _deals(steps: float, usual_steps: float) -> int:
    return min(max(math.ceil(steps / (2 * usual_steps)), _FEWEST_DEALS), _MOST_DEALS)


def _outline(log: Log) -> dict[str, int]:
    return {"games": len(log), "steps": len(log.action), "longest": int(log.lengths.max())}


def _train_and_rank(plan: Plan) -> tuple[Checkpoint, str, dict[skill.Pair, Estimate], float]:
    from matclash_audit.play.learning import train_bot  # Only the workers that train load torch.

    bot, origin = train_bot(plan)
    assert isinstance(bot.network, Network)
    pilot = self_play(plan.game, bot_of(plan.game, bot.network), _PILOT_STEPS, plan.chance("pilot"))
    usual_steps = max(float(pilot.lengths.mean()), 1)
    deals = _deals(plan.budget.match_steps / len(skill.PAIRS), usual_steps)
    win_rates = {
        pair: mean(skill.play_pair(plan, bot.network, pair, deals, usual_steps)) for pair in skill.PAIRS
    }
    return bot, origin, win_rates, usual_steps


def _hunt(plan: Plan, name: str) -> tuple[_Explored, int]:
    from matclash_audit.play.learning import train_hunter

    network, steps = train_hunter(plan, name)
    return _explore(plan, name, network), steps


def _explore(plan: Plan, name: str, network: Network | None) -> _Explored:
    """One kind of player plays itself, and the rule checks go over its games."""
    game, budget, rng = plan.game, plan.budget, plan.chance(f"exploring {name}")
    unskilled = {"random": RandomBot(name, game, 0), "stubborn": Stubborn(game, rng)}
    log = self_play(game, unskilled.get(name) or bot_of(game, network), budget.exploring_steps, rng)
    breaches, inspected = invariants.inspect(game, log, budget.inspected_positions // len(_EXPLORERS), rng)
    # The sweep trusts every position, so it waits until the invariants hold.
    swept_steps = 0 if breaches else budget.exploring_steps // 3
    return _Explored(
        log.without_masks(),
        coverage.tally(game, log),
        breaches,
        inspected,
        leaks.redeal_positions(game, log, budget.redealt_positions // len(_EXPLORERS), swept_steps, rng),
        loops.find_loops(game, log, budget.exploring_steps // 4),
    )


def _play_to_win(plan: Plan, network: Network | None, part: int) -> SelfPlay:
    game, budget, rng = plan.game, plan.budget, plan.chance(f"self-play {part}")
    player = bot_of(game, network)
    log = self_play(game, player, budget.self_play_steps // _PARTS, rng, budget.self_play_games // _PARTS)
    return replace(SelfPlay.of(game, log, rng), log=log.without_masks())
