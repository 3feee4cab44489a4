"""Matches between bots of rising skill: does playing better pay?"""

from collections.abc import Iterator

from matclash_agents.bots.bot import Bot, RandomBot
from matclash_agents.bots.network import Network
from matclash_agents.bots.search import SearchBot
from matclash_audit.budget import Plan
from matclash_audit.estimates import Estimate
from matclash_audit.findings import Finding, figure
from matclash_audit.play.playing import bot_of, new_deals, play_match
from matclash_env.core.state import Array

Pair = tuple[str, str]
PAIRS = (("heuristic", "random"), ("ppo", "random"), ("ppo", "heuristic"))
SEARCH_PAIR = ("search", "ppo")
SEARCH_ROLLOUTS = 128
MOSTLY_LUCK = 0.60


def play_pair(
    plan: Plan, network: Network, pair: Pair, deals: int, usual_steps: float, part: int = 0
) -> Array:
    """The first bot's points, with a row a deal."""
    game, rng = plan.game, plan.chance(f"{pair} {part}")

    def bot(name: str) -> Bot:
        if name == "search":
            return SearchBot(name, bot("ppo"), int(rng.integers(2**63)), SEARCH_ROLLOUTS)
        return (
            RandomBot(name, game, 0) if name == "random" else bot_of(game, network if name == "ppo" else None)
        )

    return play_match(game, [bot(name) for name in pair], new_deals(rng, deals), rng, usual_steps)[1]


def strongest(win_rates: dict[Pair, Estimate]) -> str:
    """The bot that stands for good play: the trained one, unless the heuristic clearly beats it."""
    return "heuristic" if win_rates["ppo", "heuristic"].below(0.5, 1) else "ppo"


def skill_findings(win_rates: dict[Pair, Estimate]) -> Iterator[Finding]:
    best = max(
        (win_rates[bot, "random"] for bot in ("ppo", "heuristic")), key=lambda estimate: estimate.value
    )
    if best.below(MOSTLY_LUCK, 2):
        summary = f"Skill hardly counts: the best bot beats random play in only {best} of games."
        evidence = figure("Wins against random play", best, MOSTLY_LUCK, 2)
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
