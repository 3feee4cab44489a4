"""How ScrapLords plays with one bot in both seats: `python benchmarks/scraplords_balance.py [BOT]`."""

from typing import Any

import numpy as np

import matclash_agents
import matclash_env
from balance import estimate, frequency, run
from matclash_agents.bots.bot import sample
from tables import row, table

TABLES = 250
Z_95 = 1.959964


def last_views(bot_name: str, games: int, seed: int, config: str | None) -> list[dict[str, Any]]:
    """Each game's final view. A batch would restart a game before its counts could be read."""
    bot, rng = matclash_agents.load(bot_name, "scraplords", config), np.random.default_rng(seed)
    tables = [matclash_env.make("scraplords", config) for _ in range(min(TABLES, games))]
    views = []
    while len(views) < games:
        live = tables[: games - len(views)]
        for env in live:
            env.reset(seed=int(rng.integers(2**63)))
        while live:
            seen = [env.observe(env.agent_selection) for env in live]
            odds = bot.probabilities(
                [one["observation"] for one in seen], [one["action_mask"] for one in seen]
            )
            for env, action in zip(live, sample(odds, rng), strict=True):
                env.step(action)
            views += [env.view("player_0") for env in live if env.terminations["player_0"]]
            live = [env for env in live if not env.terminations["player_0"]]
    return views


def share_of_bounties(part: np.ndarray, whole: np.ndarray) -> tuple[str, str]:
    """The bounties of one game are not independent, so each game is one sample."""
    mean = part.sum() / whole.sum()
    margin = Z_95 * np.sqrt(np.square(part - mean * whole).sum()) / whole.sum()
    return estimate(mean, mean - margin, mean + margin)


def measure(bot_name: str, games: int, seed: int, config: str | None) -> None:
    views = last_views(bot_name, games, seed, config)
    won = {
        way: np.array([sum(by[way] for by in view["won"]) for view in views]) for way in views[0]["won"][0]
    }
    total, turns = np.sum(list(won.values()), axis=0), np.array([view["turn"] for view in views])
    at_the_limit = np.array([view["result"]["how"] == "decision" for view in views])
    decided = [view for view in views if view["result"]["winner"] is not None]
    starter_wins = np.array([view["result"]["winner"] == view["first"] for view in decided])

    table("figure", "measured", "95% interval")
    for way, counts in won.items():
        row(f"bounties won by `{way}`", *share_of_bounties(counts, total))
    row("games that reach the turn limit", *frequency(at_the_limit))
    row(f"games that the starter wins, of {len(decided):,} decided", *frequency(starter_wins))
    few, median, many = np.percentile(turns, [10, 50, 90])
    print(
        f"\nOver {games:,} games, one lasts {turns.mean():.2f} turns on average, and the median is "
        f"{median:g}; eight in ten last {few:g} to {many:g}. {total.mean():.2f} bounties are won in it."
    )


if __name__ == "__main__":
    run(measure, __doc__, games=5000)
