"""How SCUFFLE! plays with one bot in both seats: `python benchmarks/scuffle_balance.py [BOT]`."""

import numpy as np

import matclash_agents
import matclash_env
from balance import frequency, run, self_play
from matclash_env.batch import BatchStep
from matclash_env.cards.wrestling import OVERTIME
from matclash_env.games.scuffle import Scuffle
from tables import row, table


def measure(bot_name: str, games: int, seed: int, config: str | None) -> None:
    game, bot = Scuffle(config), matclash_agents.load(bot_name, "scuffle", config)
    batch = matclash_env.make_batch("scuffle", games, config, seed, 1)
    buzzers = {name for name, card in game.cards.items() if card.type == "end_of_period"}
    ends_period = np.array([name in buzzers for name in game.action_names])

    def period_of(out: BatchStep) -> np.ndarray:
        return 1 + out.observation[:, game.layout.slices["period"]].argmax(axis=1)

    opening = batch.reset()
    first_dealer = 1 - opening.player  # The dealer lays last.
    how, steps, dealers_reward = np.zeros(games, int), np.zeros(games, int), np.zeros(games)
    overtime, periods, by_the_clock = np.zeros(games, bool), 0, 0
    for step in self_play(bot, batch, opening, seed):
        period, ended = period_of(step.before), step.ended
        how[ended] = step.after.how[ended]
        dealers_reward[ended] = step.after.rewards[ended, first_dealer[ended]]
        steps += step.live
        overtime |= step.live & (period == OVERTIME)

        next_period = step.live & ~ended & (period_of(step.after) != period)
        decided = ended & (how == batch.endings.index("decision")) & (period < OVERTIME)
        drawn = ended & (how == batch.endings.index("draw"))
        periods += (next_period | ended).sum()
        by_the_clock += ((next_period | decided | drawn) & ~ends_period[step.actions]).sum()

    figures = {
        **{f"ends by `{name}`": how == index for index, name in enumerate(game.endings)},
        "goes to overtime": overtime,
        "periods ended by the clock": np.arange(periods) < by_the_clock,
        "decided games won by the first dealer": dealers_reward[dealers_reward != 0] > 0,
    }
    table("figure", "count", "share", "95% interval")
    for name, happened in figures.items():
        row(name, f"{happened.sum():,} of {len(happened):,}", *frequency(happened))
    margin, (few, many) = 1.96 * steps.std() / np.sqrt(games), np.percentile(steps, [5, 95])
    print(
        f"\nA game takes {steps.mean():.1f} ± {margin:.1f} steps; nine in ten take {few:.0f} to {many:.0f}."
    )


if __name__ == "__main__":
    run(measure, __doc__, games=20_000)
