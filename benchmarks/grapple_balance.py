"""How grapple plays with one bot in both seats: `python benchmarks/grapple_balance.py [BOT]`."""

from collections import Counter

import numpy as np

import matclash_agents
import matclash_env
from balance import run, self_play
from matclash_env.games.grapple.rules.actions import ACT_OF, Act
from tables import row, share, table


def measure(bot_name: str, games: int, seed: int, config: str | None) -> None:
    bot = matclash_agents.load(bot_name, "grapple", config, seed)
    batch = matclash_env.make_batch("grapple", games, config, seed)
    opening = batch.reset()
    endings, first_reward = np.zeros(games, int), np.zeros(games)
    uses, offers = np.zeros((games, len(Act)), int), np.zeros(len(Act), int)
    by_amount: Counter[str] = Counter()
    for step in self_play(bot, batch, opening, seed):
        masks, actions, ended = step.before.action_mask[step.live], step.actions[step.live], step.ended
        uses[step.live, ACT_OF[actions]] += 1
        offers += [masks[:, ACT_OF == act].any(axis=1).sum() for act in Act]
        by_amount.update(name for slot in actions if (name := batch.action_names[slot])[-1].isdigit())
        endings[ended] = step.after.how[ended]
        first_reward[ended] = step.after.rewards[ended, opening.player[ended]]

    steps, decided = uses.sum() / games, first_reward[first_reward != 0]
    print(f"{games:,} games of {bot_name} against itself, {steps:.1f} steps a game; 95% intervals")
    print(f"The first fighter wins {share(decided > 0)} of {len(decided):,} decided games.")
    table("ending", "share of games")
    for ending in np.unique(endings):
        row(f"`{batch.endings[ending]}`", share(endings == ending))
    table("action", "uses a game", "games with one", "taken when legal")
    for act in Act:
        used = uses[:, act]
        taken = f"{used.sum() / offers[act]:.1%}" if offers[act] else "never legal"
        row(f"`{act.label}`", f"{used.mean():.3f}", f"{(used > 0).mean():.1%}", taken)
    amounts = (f"{name} {count / games:.3f}" for name, count in sorted(by_amount.items()))
    print("\nUses a game, by amount:", ", ".join(amounts))


if __name__ == "__main__":
    run(measure, __doc__, games=10_000)
