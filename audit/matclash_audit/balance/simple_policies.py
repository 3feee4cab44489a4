"""Fixed policies that need no thought, matched against the best bot."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from matclash_agents.bots.bot import Bot, Player
from matclash_agents.bots.network import Network
from matclash_audit.budget import Plan
from matclash_audit.checks.coverage import Tally
from matclash_audit.estimates import Estimate, mean, share
from matclash_audit.findings import Finding, Witness, figure, listed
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


@dataclass(frozen=True)
class Policy:
    """It plays a legal action of the highest rank: any of them, or the one that the bot prefers."""

    sort: str
    move: str
    ranks: Array
    arises: Estimate | None = None

    @property
    def name(self) -> str:
        return f"{self.sort} {self.move}"


@dataclass(frozen=True)
class Trial:
    policy: Policy
    wins: Estimate
    witness: Witness | None


def simple_policies(game: Game, skilled: Tally) -> list[Policy]:
    families, (offered, taken) = MoveFamilies(game), skilled.preference
    policies = [Policy("fixed order", "of preference", taken / np.maximum(offered, 1))]
    for index, move in enumerate(families.moves):
        ranks = (families.move_of == index).astype(float)
        if offered @ ranks:
            policies.append(Policy("always", move, ranks, share(skilled.move_legal[index], skilled.games)))
        if (used := share(skilled.move_chosen[index], skilled.games)).value >= _USED:
            policies.append(Policy("never", move, 1 - ranks, used))
    return policies


class _Followers(Player):
    """Each of the policies in turn, for `games_each` games."""

    def __init__(self, policies: list[Policy], games_each: int, bot: Bot) -> None:
        self._games_each, self._bot = games_each, bot
        self._ranks = 1 + np.stack([policy.ranks for policy in policies])
        self._thinks = np.array([policy.sort == "never" for policy in policies])

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        whose = games // self._games_each
        weights = only_the_best(self._ranks[whose] * out.action_mask[rows])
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
    trials = []
    for index, policy in enumerate(policies):
        own = points[index * deals : (index + 1) * deals]
        wins_as_player_0 = log.shortest(2 * (index * deals + np.flatnonzero(own[:, 0] == 1)), 1)
        trials.append(Trial(policy, mean(own), wins_as_player_0[0] if wins_as_player_0 else None))
    return trials


def finalists(trials: list[Trial]) -> list[Policy]:
    """The best of each sort. They play again on new deals, so that being picked does not flatter them."""
    ranked = [trial.policy for trial in sorted(trials, key=lambda trial: -trial.wins.value)]
    return [p for sort, count in _PLACES.items() for p in [q for q in ranked if q.sort == sort][:count]]


def policy_findings(game: Game, finals: list[Trial], bot: str) -> Iterator[Finding]:
    cards, tests = MoveFamilies(game).cards, len(finals)
    rival = "the trained bot" if bot == "ppo" else "the heuristic"
    for trial in finals:
        policy, wins = trial.policy, trial.wins
        if policy.sort == "never" or not wins.above(_HOLDS_ITS_OWN, tests):
            continue
        figures, details = [figure(f"Wins against {rival}", wins, _HOLDS_ITS_OWN, tests)], []
        if policy.arises is None:
            habit = "Always taking the first legal action on one fixed list"
            order = np.argsort(-policy.ranks, kind="stable")
            details = [f"The list: {', '.join(game.action_names[a] for a in order if policy.ranks[a])}."]
        else:
            habit = f"Playing {policy.move} whenever it is legal ({policy.arises} of games), else at random,"
            figures.append(figure("Games in which the move is legal", policy.arises))
        yield Finding(
            "simple_policy",
            "warning",
            f"{habit} holds its own: it wins {wins} against {rival}.",
            wins.value,
            [policy.move] if policy.move in cards else [],
            figures,
            [*details, *["In the replay, player 0 follows the policy."] * (trial.witness is not None)],
            trial.witness,
        )
    if needless := [t for t in finals if t.policy.sort == "never" and t.wins.above(_NEEDLESS, tests)]:
        told = [f"{t.policy.move} (chosen in {t.policy.arises} of games) wins {t.wins}" for t in needless]
        yield Finding(
            "needless_move",
            "info",
            f"Some moves hardly matter. Against {rival}, a copy that never chooses {listed(told)}.",
            0.04,
            sorted(t.policy.move for t in needless if t.policy.move in cards),
            [figure(f"Wins without {t.policy.move}", t.wins, _NEEDLESS, tests) for t in needless],
        )
