"""Fixed policies that need no thought, matched against the best bot."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from types import MappingProxyType
from typing import Any

import numpy as np

from matclash_agents.bots.bot import Bot, Player
from matclash_agents.bots.network import Network
from matclash_audit.budget import PARTS, Amount, Plan, deals_in
from matclash_audit.estimates import Estimate, Readings, greatest, mean, share, win_rate
from matclash_audit.findings import Finding, Kind, Witness, figure, listed
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.measures.policy_search import AHEAD, BEHIND, LEVEL, climb, standings
from matclash_audit.play.log import Log
from matclash_audit.play.moves import MoveFamilies
from matclash_audit.play.playing import bot_of, new_deals, only_the_best, play_match
from matclash_audit.play.tally import Tally
from matclash_env.batch import Batch, BatchStep
from matclash_env.core.game import Game
from matclash_env.core.state import Array

_PLACES = {"fixed order": 1, "always": 2, "never": 5}
_FINALISTS = sum(_PLACES.values())
_HOLDS_ITS_OWN = 0.45
_NEEDLESS = 0.47
_USED = 0.25
"""Doing without a move means something only if the bot picks it over another in this share of games."""
# Shares of the search's budget. Its final is played in parts, until its result is clear.
_CLIMBING, _PICKING, _FINAL_PARTS = 0.5, 0.15, (0.05, 0.15, 0.3)
_LISTED = 24
_TESTS = _FINALISTS + len(_FINAL_PARTS)
_FIRST_ROUND = 0.6
"""Its share of the policies' steps. The final has the rest."""
_PLOTTED = 8
POLICIES = Amount("steps of simple policies", 1_200_000, 6_000_000)
CLIMBING = Amount("steps of the search for an order", 1_800_000, 6_000_000)
_SIMPLE_POLICY = Kind(
    "simple_policy",
    "warning",
    "Make the best move depend on the position: reward holding a card back, or timing.",
)
_NEEDLESS_MOVE = Kind(
    "needless_move", "info", "Make those moves matter more, or drop them to simplify the rules."
)


class SimplePolicies(Measure):
    doing, time = "trying simple policies", 10
    is_slow = True
    blank = MappingProxyType({"best_order": None, "policies": {}})
    heading = "Strategies"
    page = """
<p class="soft">Each deal is played from both seats. <i>Always</i> makes one move whenever it is legal, and
else plays at random. <i>Never</i> is the best bot doing without one move.</p>
{% set best = audit.best_order %}
<div class="panel"><p>The best order of preference that a search found wins
<b>{{ best.wins.value|figure("share") }}</b> ({{ between(best.wins.interval, "share") }}) of
{{ best.wins.games|thousands }} games against the best bot. It takes the first legal action on this list.
{{ best.exception or "" }}</p>
<p class="soft">{{ best.order|join(", ") }}</p></div>
<div class="plots">
{% for caption, series in shown.items() %}
{{ plot(plots.intervals(series, "win rate against the best bot", 0.5), caption) }}
{% endfor %}
</div>
"""
    spending = "{{ audit.policies|length }} simple policies played {{ budget.policy_games|thousands }} games."

    def take(self, study: Study) -> Result:
        plan, bot, steps = study.plan, study.games.bot, study.plan.amount(POLICIES)

        def match(policies: list[SimplePolicy], steps_each: float, purpose: str) -> Any:
            deals = deals_in(steps_each, bot.usual_steps)
            return partial(try_policies, plan, bot.best_network, policies, deals, bot.usual_steps, purpose)

        every = simple_policies(plan.game, study.games.self_play.tally)
        groups = [every[part::PARTS] for part in range(min(PARTS, len(every)))]
        jobs: list[Any] = [partial(searched_policy, plan, bot.best_network, bot.usual_steps)]
        jobs += [match(group, _FIRST_ROUND * steps / len(every), "first round") for group in groups]
        (climbed, climbing_games), *parts = study.jobs.part(0, 0.8).run(jobs)
        first_round: list[PolicyMatch] = [one for part in parts for one in part]
        steps_each = (1 - _FIRST_ROUND) * steps / _FINALISTS
        finished = study.jobs.part(0.8, 1).run(
            [match([one], steps_each, "final") for one in finalists(first_round)]
        )
        finals = [*(one for part in finished for one in part), climbed]
        latest = {one.policy.name: one.wins for one in [*first_round, *finals]}
        order, exception = in_words(plan.game, climbed)
        return Result(
            list(policy_findings(plan.game, finals, bot.best_name)),
            {
                "best_order": {"order": order, "exception": exception or None, "wins": climbed.wins.plain()},
                "policies": {
                    name: latest[name].plain() for name in sorted(latest, key=lambda n: -latest[n].value)
                },
            },
            {"policy_games": sum(one.wins.games for one in [*first_round, *finals]) + climbing_games},
            retests=[(one.policy.sort, one.policy.move, one.policy.ranks) for one in passing(finals)[:1]],
        )

    def retest(
        self, bot: Bot, retests: Sequence[Any], seeds: Array, rng: np.random.Generator, usual_steps: float
    ) -> Readings:
        """The policies that were found play again."""
        deals = seeds[: len(seeds) // 2 + 1]
        rivals = (_Followers([SimplePolicy(*parts)], 2 * len(deals), bot) for parts in retests)
        wins = greatest(mean(play_match(bot.game, [one, bot], deals, rng, usual_steps)[1]) for one in rivals)
        return {_SIMPLE_POLICY.excess(): wins.past(_HOLDS_ITS_OWN)}

    def shown(self, audits: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
        never = [name for name in audits[0]["policies"] if name.startswith("never ")]
        others = [name for name in audits[0]["policies"] if name not in never]
        plotted = {
            "The best of the simple policies": others[:_PLOTTED],
            "The moves that the bot misses most": never[-_PLOTTED:],
        }
        return {
            caption: [{n: one["policies"][n] for n in names if n in one["policies"]} for one in audits]
            for caption, names in plotted.items()
        }


@dataclass(frozen=True)
class SimplePolicy:
    """It plays a legal action of the highest rank: any of them, or the one that the bot prefers."""

    sort: str
    move: str
    ranks: Mapping[str, Sequence[float]]
    """By action: when behind, level and ahead. All are above 0, which is the rank of any other action."""
    arises: Estimate | None = None

    @staticmethod
    def of(game: Game, sort: str, move: str, ranks: Array, arises: Estimate | None = None) -> "SimplePolicy":
        table = np.broadcast_to(1 + ranks - ranks.min(), (3, len(game.action_names)))
        return SimplePolicy(sort, move, dict(zip(game.action_names, table.T.tolist(), strict=True)), arises)

    @property
    def name(self) -> str:
        return f"{self.sort} {self.move}"

    def table(self, game: Game) -> Array:
        return np.array([self.ranks.get(action, (0, 0, 0)) for action in game.action_names], float).T


@dataclass(frozen=True)
class PolicyMatch:
    policy: SimplePolicy
    wins: Estimate
    witness: Witness | None
    moment: int | None
    """In the witness, the policy's first choice, or the first in which it makes its exception."""
    used: Array
    """The actions that it ever chose."""


def simple_policies(game: Game, skilled: Tally) -> list[SimplePolicy]:
    families, (offered, taken) = MoveFamilies(game), skilled.preference
    policies = [SimplePolicy.of(game, "fixed order", "of preference", taken / np.maximum(offered, 1))]
    for index, move in enumerate(families.moves):
        ranks = (families.move_of == index).astype(float)
        if offered @ ranks:
            policies.append(
                SimplePolicy.of(game, "always", move, ranks, share(skilled.move_legal[index], skilled.games))
            )
        if (used := share(skilled.move_chosen[index], skilled.games)).value >= _USED:
            policies.append(SimplePolicy.of(game, "never", move, 1 - ranks, used))
    return policies


class _Followers(Player):
    """Each of the policies in turn, for `games_each` games."""

    def __init__(self, policies: list[SimplePolicy], games_each: int, bot: Bot) -> None:
        self._games_each, self._bot = games_each, bot
        self._ranks = 1 + np.stack([policy.table(bot.game) for policy in policies])
        self._thinks = np.array([policy.sort == "never" for policy in policies])

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        whose = games // self._games_each
        ranks = self._ranks[whose, standings(batch.lead()[rows], out.player[rows])]
        weights = only_the_best(ranks * out.action_mask[rows])
        if len(at := np.flatnonzero(self._thinks[whose])):
            weights[at] = self._bot.weights(out.observation[rows[at]], weights[at].astype(np.int8))
        return weights


def try_policies(
    plan: Plan,
    network: Network | None,
    policies: list[SimplePolicy],
    deals: int,
    usual_steps: float,
    purpose: str,
) -> list[PolicyMatch]:
    """All of them in one batch, on the same deals."""
    bot, rng = bot_of(plan.game, network), plan.chance(purpose)
    seeds = np.tile(new_deals(rng, deals), len(policies))
    log, points = play_match(plan.game, [_Followers(policies, 2 * deals, bot), bot], seeds, rng, usual_steps)
    return [
        _match(plan.game, policy, log, points, range(index * deals, (index + 1) * deals))
        for index, policy in enumerate(policies)
    ]


def _match(game: Game, policy: SimplePolicy, log: Log, points: Array, deals: range) -> PolicyMatch:
    """Its witness is a short win as player 0, with the policy's most telling choice."""
    own = (log.game >= 2 * deals.start) & (log.game < 2 * deals.stop) & (log.seat == log.game % 2) & log.free
    used = np.bincount(log.action[own], minlength=len(game.action_names)) > 0
    steps = np.flatnonzero(own & (log.seat == 0) & (log.winner[log.game] == 0))
    table, taken = policy.table(game), log.action[steps]
    masks = np.unpackbits(log.legal[steps], axis=1, count=len(game.action_names))
    telling = table[LEVEL, taken] < (table[LEVEL] * masks).max(axis=1, initial=0)
    if policy.sort == "always":
        telling = table[LEVEL, taken] == table.max()
    steps, wins = steps[telling] if telling.any() else steps, win_rate(points[deals.start : deals.stop])
    if not len(steps):
        return PolicyMatch(policy, wins, None, None, used)
    step = steps[log.lengths[log.game[steps]].argmin()]
    return PolicyMatch(
        policy, wins, log.witness(log.game[step]), int(step - log.starts[log.game[step]]) + 1, used
    )


def searched_policy(plan: Plan, network: Network | None, usual_steps: float) -> tuple[PolicyMatch, int]:
    """The best order that a climb finds, judged on new deals, and the games that the search took."""
    game, steps, rng = plan.game, plan.amount(CLIMBING), plan.chance("climbing")
    bot = bot_of(game, network)

    def deals(part: float) -> int:
        return max(math.ceil(part * steps / (2 * usual_steps)), 8)

    tables, games = climb(bot, math.ceil(_CLIMBING * steps), usual_steps, rng)
    orders = [SimplePolicy.of(game, "searched order", "of preference", table) for table in tables]
    if orders[1:]:
        picking = try_policies(plan, network, orders, deals(_PICKING / len(orders)), usual_steps, "picking")
        orders = [max(picking, key=lambda match: match.wins.value).policy]
        games += sum(match.wins.games for match in picking)
    logs, points = list[Log](), np.empty((0, 2))
    for part in _FINAL_PARTS:
        players = [_Followers(orders, 2 * deals(part), bot), bot]
        log, more = play_match(game, players, new_deals(rng, deals(part)), rng, usual_steps)
        logs, points = [*logs, log], np.concatenate([points, more])
        if mean(points).above(_HOLDS_ITS_OWN, _TESTS) or mean(points).below(_HOLDS_ITS_OWN, 1):
            break
    return _match(game, orders[0], Log.joined(logs), points, range(len(points))), games


def finalists(matches: list[PolicyMatch]) -> list[SimplePolicy]:
    """The best of each sort. They play again on new deals, so that being picked does not flatter them."""
    ranked = [match.policy for match in sorted(matches, key=lambda match: -match.wins.value)]
    return [p for sort, count in _PLACES.items() for p in [q for q in ranked if q.sort == sort][:count]]


def passing(finals: list[PolicyMatch]) -> list[PolicyMatch]:
    """Those that hold their own. Of the two orders of preference, the better speaks for both."""
    ranked = sorted(finals, key=lambda match: -match.wins.value)
    clear = [t for t in ranked if t.policy.sort != "never" and t.wins.above(_HOLDS_ITS_OWN, _TESTS)]
    orders = [match for match in clear if match.policy.arises is None]
    return [*orders[:1], *(match for match in clear if match.policy.arises is not None)]


def in_words(game: Game, match: PolicyMatch) -> tuple[list[str], str]:
    """An order of preference in the cards' printed names, and any exception as a sentence."""
    table, names = match.policy.table(game), list(map(MoveFamilies(game).printed, game.action_names))
    orders = [[int(a) for a in np.argsort(-ranks, kind="stable") if match.used[a]] for ranks in table]
    exception = ""
    for standing, when in ((AHEAD, "ahead"), (BEHIND, "behind")):
        if orders[standing] != orders[LEVEL]:
            order, action = orders[standing], int(np.abs(table[standing] - table[LEVEL]).argmax())
            place, rises = order.index(action), table[standing, action] > table[LEVEL, action]
            where = f"{'up' if rises else 'down'} to just after {names[order[place - 1]]}"
            where = "to the top" if place == 0 else "to the bottom" if order[-1] == action else where
            exception = f"When {when}, move {names[action]} {where}."
    return [names[action] for action in orders[LEVEL]], exception


def policy_findings(game: Game, finals: list[PolicyMatch], bot: str) -> Iterator[Finding]:
    families, tests = MoveFamilies(game), _TESTS
    cards, rival = families.cards, "the trained bot" if bot == "ppo" else "the heuristic"
    for match in passing(finals):
        policy, wins = match.policy, match.wins
        figures, details = [figure(f"Wins against {rival}", wins, _HOLDS_ITS_OWN, tests)], []
        if policy.arises is None:
            order, exception = in_words(game, match)
            habit = "Always taking the first legal action on one fixed list"
            if len(order) > _LISTED + 1:
                details.append(f"The whole list: {', '.join(order)}.")
            told = " ".join([f" The list: {listed(order, _LISTED)}.", exception]).rstrip()
            title = "One fixed list of moves"
        else:
            habit = f"Playing {policy.move} whenever it is legal ({policy.arises} of games), else at random,"
            figures.append(figure("Games in which the move is legal", policy.arises))
            told, title = "", f"Playing {families.printed(policy.move)} at every chance, and else at random,"
        if match.witness is not None:
            details.append("In the replay, player 0 follows the policy.")
        yield Finding(
            _SIMPLE_POLICY,
            f"{habit} holds its own: it wins {wins} against {rival}.{told}",
            wins.value,
            [policy.move] if policy.move in cards else [],
            figures,
            details,
            match.witness,
            match.moment,
            title=f"{title} wins {wins} against {rival}, so thought hardly pays.",
        )
    if needless := [t for t in finals if t.policy.sort == "never" and t.wins.above(_NEEDLESS, tests)]:
        moves = [f"{t.policy.move} (chosen in {t.policy.arises} of games) wins {t.wins}" for t in needless]
        yield Finding(
            _NEEDLESS_MOVE,
            f"Some moves hardly matter. Against {rival}, a copy that never chooses {listed(moves)}.",
            0.04,
            sorted(t.policy.move for t in needless if t.policy.move in cards),
            [figure(f"Wins without {t.policy.move}", t.wins, _NEEDLESS, tests) for t in needless],
        )
