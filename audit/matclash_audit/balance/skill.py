"""The skill ladder: does playing better pay?"""

from collections.abc import Iterator

import numpy as np

from matclash_agents.bots.network import Network
from matclash_agents.bots.search import SearchBot
from matclash_audit.budget import Plan
from matclash_audit.estimates import Estimate, mean
from matclash_audit.findings import Finding, figure
from matclash_audit.play.players import Player, at_random, bot_of, seated
from matclash_audit.play.playing import LONGEST_GAME, new_deals, play_match
from matclash_env.core.state import Array

Pair = tuple[str, str]
PAIRS = (("heuristic", "random"), ("ppo", "random"), ("ppo", "heuristic"))
SEARCH_PAIR = ("search", "ppo")
SEARCH_ROLLOUTS = 128
_MOSTLY_LUCK = 0.60


def longest_match_game(usual_steps: float) -> int:
    """Where a match cuts a game off as a draw, so that a loop cannot eat the budget."""
    return min(int(15 * usual_steps) + 100, LONGEST_GAME)


def play_pair(
    plan: Plan, network: Network, pair: Pair, deals: int, usual_steps: float, part: int = 0
) -> Array:
    """The first bot's points, with a row a deal."""
    game, rng = plan.game, plan.chance(f"{pair} {part}")

    def player(name: str) -> Player:
        if name == "search":
            return seated(SearchBot(name, bot_of(game, network), int(rng.integers(2**63)), SEARCH_ROLLOUTS))
        return (
            at_random(game) if name == "random" else seated(bot_of(game, network if name == "ppo" else None))
        )

    players = [player(name) for name in pair]
    return play_match(game, players, new_deals(rng, deals), rng, longest_match_game(usual_steps))[1]


def win_rate(parts: list[Array]) -> Estimate:
    return mean(np.concatenate(parts))


def strongest(win_rates: dict[Pair, Estimate]) -> str:
    """The bot that stands for good play: the trained one, unless the heuristic clearly beats it."""
    return "heuristic" if win_rates["ppo", "heuristic"].below(0.5, 1) else "ppo"


def skill_findings(win_rates: dict[Pair, Estimate]) -> Iterator[Finding]:
    best = max(
        (win_rates[bot, "random"] for bot in ("ppo", "heuristic")), key=lambda estimate: estimate.value
    )
    if best.below(_MOSTLY_LUCK, 2):
        summary = f"Skill hardly counts: the best bot beats random play in only {best} of games."
        evidence = figure("Wins against random play", best, _MOSTLY_LUCK, 2)
        yield Finding("mostly_luck", "warning", summary, 0.5, figures=[evidence])
    if strongest(win_rates) == "heuristic":
        rate = win_rates["ppo", "heuristic"]
        yield Finding(
            "undertrained_bot",
            "info",
            f"The trained bot wins only {rate} against the heuristic, so the heuristic stands for good play "
            "in this report. More effort would train a better one.",
            1,
            figures=[figure("Wins of the trained bot against the heuristic", rate, 0.5)],
        )
