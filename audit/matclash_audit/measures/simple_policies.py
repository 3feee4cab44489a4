"""Fixed policies that need no thought, matched against the best bot."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from matclash_agents.bots.bot import Bot, Player
from matclash_agents.bots.network import Network
from matclash_audit.budget import Plan
from matclash_audit.checks.coverage import Tally
from matclash_audit.estimates import Estimate, mean, share
from matclash_audit.findings import Finding, Witness, figure, listed
from matclash_audit.measures.policy_search import AHEAD, BEHIND, LEVEL, climb, standings
from matclash_audit.play.log import Log
from matclash_audit.play.moves import MoveFamilies
from matclash_audit.play.playing import bot_of, new_deals, only_the_best, play_match
from matclash_env.batch import Batch, BatchStep
from matclash_env.core.game import Game
from matclash_env.core.state import Array

_PLACES = {"fixed order": 1, "always": 2, "never": 5}
FINALISTS = sum(_PLACES.values())
_HOLDS_ITS_OWN = 0.45
_NEEDLESS = 0.47
_USED = 0.25
"""Doing without a move means something only if the bot picks it over another in this share of games."""
# Shares of the search's budget. Its final is played in parts, until its result is clear.
_CLIMBING, _PICKING, _FINAL_PARTS = 0.5, 0.15, (0.05, 0.15, 0.3)
_LISTED = 24
_TESTS = FINALISTS + len(_FINAL_PARTS)


@dataclass(frozen=True)
class Policy:
    """It plays a legal action of the highest rank: any of them, or the one that the bot prefers."""

    sort: str
    move: str
    ranks: Mapping[str, Sequence[float]]
    """By action: when behind, level and ahead. All are above 0, which is the rank of any other action."""
    arises: Estimate | None = None

    @staticmethod
    def of(game: Game, sort: str, move: str, ranks: Array, arises: Estimate | None = None) -> "Policy":
        table = np.broadcast_to(1 + ranks - ranks.min(), (3, len(game.action_names)))
        return Policy(sort, move, dict(zip(game.action_names, table.T.tolist(), strict=True)), arises)

    @property
    def name(self) -> str:
        return f"{self.sort} {self.move}"

    def table(self, game: Game) -> Array:
        return np.array([self.ranks.get(action, (0, 0, 0)) for action in game.action_names], float).T


@dataclass(frozen=True)
class Trial:
    policy: Policy
    wins: Estimate
    witness: Witness | None
    moment: int | None
    """In the witness, the policy's first choice, or the first in which it makes its exception."""
    used: Array
    """The actions that it ever chose."""


def simple_policies(game: Game, skilled: Tally) -> list[Policy]:
    families, (offered, taken) = MoveFamilies(game), skilled.preference
    policies = [Policy.of(game, "fixed order", "of preference", taken / np.maximum(offered, 1))]
    for index, move in enumerate(families.moves):
        ranks = (families.move_of == index).astype(float)
        if offered @ ranks:
            policies.append(
                Policy.of(game, "always", move, ranks, share(skilled.move_legal[index], skilled.games))
            )
        if (used := share(skilled.move_chosen[index], skilled.games)).value >= _USED:
            policies.append(Policy.of(game, "never", move, 1 - ranks, used))
    return policies


class _Followers(Player):
    """Each of the policies in turn, for `games_each` games."""

    def __init__(self, policies: list[Policy], games_each: int, bot: Bot) -> None:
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
    plan: Plan, network: Network | None, policies: list[Policy], deals: int, usual_steps: float, purpose: str
) -> list[Trial]:
    """All of them in one batch, on the same deals."""
    bot, rng = bot_of(plan.game, network), plan.chance(purpose)
    seeds = np.tile(new_deals(rng, deals), len(policies))
    log, points = play_match(plan.game, [_Followers(policies, 2 * deals, bot), bot], seeds, rng, usual_steps)
    return [
        _trial(plan.game, policy, log, points, range(index * deals, (index + 1) * deals))
        for index, policy in enumerate(policies)
    ]


def _trial(game: Game, policy: Policy, log: Log, points: Array, deals: range) -> Trial:
    """Its witness is a short win as player 0, with the policy's most telling choice."""
    own = (log.game >= 2 * deals.start) & (log.game < 2 * deals.stop) & (log.seat == log.game % 2) & log.free
    used = np.bincount(log.action[own], minlength=len(game.action_names)) > 0
    steps = np.flatnonzero(own & (log.seat == 0) & (log.winner[log.game] == 0))
    table, taken = policy.table(game), log.action[steps]
    masks = np.unpackbits(log.legal[steps], axis=1, count=len(game.action_names))
    telling = table[LEVEL, taken] < (table[LEVEL] * masks).max(axis=1, initial=0)
    if policy.sort == "always":
        telling = table[LEVEL, taken] == table.max()
    steps, wins = steps[telling] if telling.any() else steps, mean(points[deals.start : deals.stop])
    if not len(steps):
        return Trial(policy, wins, None, None, used)
    step = steps[log.lengths[log.game[steps]].argmin()]
    return Trial(policy, wins, log.witness(log.game[step]), int(step - log.starts[log.game[step]]) + 1, used)


def searched_policy(plan: Plan, network: Network | None, usual_steps: float) -> tuple[Trial, int]:
    """The best order that a climb finds, judged on new deals, and the games that the search took."""
    game, steps, rng = plan.game, plan.budget.climbing_steps, plan.chance("climbing")
    bot = bot_of(game, network)

    def deals(part: float) -> int:
        return max(math.ceil(part * steps / (2 * usual_steps)), 8)

    tables, games = climb(bot, math.ceil(_CLIMBING * steps), usual_steps, rng)
    orders = [Policy.of(game, "searched order", "of preference", table) for table in tables]
    if orders[1:]:
        picking = try_policies(plan, network, orders, deals(_PICKING / len(orders)), usual_steps, "picking")
        orders = [max(picking, key=lambda trial: trial.wins.value).policy]
        games += sum(trial.wins.games for trial in picking)
    logs, points = list[Log](), np.empty((0, 2))
    for part in _FINAL_PARTS:
        players = [_Followers(orders, 2 * deals(part), bot), bot]
        log, more = play_match(game, players, new_deals(rng, deals(part)), rng, usual_steps)
        logs, points = [*logs, log], np.concatenate([points, more])
        if mean(points).above(_HOLDS_ITS_OWN, _TESTS) or mean(points).below(_HOLDS_ITS_OWN, 1):
            break
    return _trial(game, orders[0], Log.joined(logs), points, range(len(points))), games


def strain(
    game: Game,
    network: Network | None,
    policy: Policy,
    seeds: Array,
    rng: np.random.Generator,
    usual_steps: float,
) -> Estimate:
    """How far the policy's win rate is past that of a warning, in any config that has its actions."""
    bot = bot_of(game, network)
    points = play_match(game, [_Followers([policy], 2 * len(seeds), bot), bot], seeds, rng, usual_steps)[1]
    return mean(points).past(_HOLDS_ITS_OWN)


def finalists(trials: list[Trial]) -> list[Policy]:
    """The best of each sort. They play again on new deals, so that being picked does not flatter them."""
    ranked = [trial.policy for trial in sorted(trials, key=lambda trial: -trial.wins.value)]
    return [p for sort, count in _PLACES.items() for p in [q for q in ranked if q.sort == sort][:count]]


def passing(finals: list[Trial]) -> list[Trial]:
    """Those that hold their own. Of the two orders of preference, the better speaks for both."""
    ranked = sorted(finals, key=lambda trial: -trial.wins.value)
    clear = [t for t in ranked if t.policy.sort != "never" and t.wins.above(_HOLDS_ITS_OWN, _TESTS)]
    orders = [trial for trial in clear if trial.policy.arises is None]
    return [*orders[:1], *(trial for trial in clear if trial.policy.arises is not None)]


def in_words(game: Game, trial: Trial) -> tuple[list[str], str]:
    """An order of preference in the cards' printed names, and any exception as a sentence."""
    table, names = trial.policy.table(game), list(map(MoveFamilies(game).printed, game.action_names))
    orders = [[int(a) for a in np.argsort(-ranks, kind="stable") if trial.used[a]] for ranks in table]
    exception = ""
    for standing, when in ((AHEAD, "ahead"), (BEHIND, "behind")):
        if orders[standing] != orders[LEVEL]:
            order, action = orders[standing], int(np.abs(table[standing] - table[LEVEL]).argmax())
            place, rises = order.index(action), table[standing, action] > table[LEVEL, action]
            where = f"{'up' if rises else 'down'} to just after {names[order[place - 1]]}"
            where = "to the top" if place == 0 else "to the bottom" if order[-1] == action else where
            exception = f"When {when}, move {names[action]} {where}."
    return [names[action] for action in orders[LEVEL]], exception


def plain_order(game: Game, trial: Trial) -> dict[str, object]:
    order, exception = in_words(game, trial)
    return {"order": order, "exception": exception or None, "wins": trial.wins.plain()}


def policy_findings(game: Game, finals: list[Trial], bot: str) -> Iterator[Finding]:
    families, tests = MoveFamilies(game), _TESTS
    cards, rival = families.cards, "the trained bot" if bot == "ppo" else "the heuristic"
    for trial in passing(finals):
        policy, wins = trial.policy, trial.wins
        figures, details = [figure(f"Wins against {rival}", wins, _HOLDS_ITS_OWN, tests)], []
        if policy.arises is None:
            order, exception = in_words(game, trial)
            habit = "Always taking the first legal action on one fixed list"
            details = [f"The whole list: {', '.join(order)}."] * (len(order) > _LISTED + 1)
            told = " ".join([f" The list: {listed(order, _LISTED)}.", exception]).rstrip()
            title = "One fixed list of moves"
        else:
            habit = f"Playing {policy.move} whenever it is legal ({policy.arises} of games), else at random,"
            figures.append(figure("Games in which the move is legal", policy.arises))
            told, title = "", f"Playing {families.printed(policy.move)} at every chance, and else at random,"
        yield Finding(
            "simple_policy",
            "warning",
            f"{habit} holds its own: it wins {wins} against {rival}.{told}",
            wins.value,
            [policy.move] if policy.move in cards else [],
            figures,
            [*details, *["In the replay, player 0 follows the policy."] * (trial.witness is not None)],
            trial.witness,
            trial.moment,
            title=f"{title} wins {wins} against {rival}, so thought hardly pays.",
        )
    if needless := [t for t in finals if t.policy.sort == "never" and t.wins.above(_NEEDLESS, tests)]:
        moves = [f"{t.policy.move} (chosen in {t.policy.arises} of games) wins {t.wins}" for t in needless]
        yield Finding(
            "needless_move",
            "info",
            f"Some moves hardly matter. Against {rival}, a copy that never chooses {listed(moves)}.",
            0.04,
            sorted(t.policy.move for t in needless if t.policy.move in cards),
            [figure(f"Wins without {t.policy.move}", t.wins, _NEEDLESS, tests) for t in needless],
        )
