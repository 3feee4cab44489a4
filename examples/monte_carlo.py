"""A determinised Monte Carlo player, written with the batch's public calls.

For each legal move, it redeals the cards that it cannot see many times, plays the games out with a
quick policy, and takes the move with the best mean result.

    python examples/monte_carlo.py --game folkstyle --games 100
"""

import argparse

import numpy as np

import matclash_agents
import matclash_env


class MonteCarlo:
    def __init__(self, game: str, redeals: int = 64, policy: str = "heuristic", seed: int = 0) -> None:
        self.batch = matclash_env.make_batch(game, 1)
        self.policy = matclash_agents.load(policy, game)
        self.redeals = redeals
        self.rng = np.random.default_rng(seed)

    def act(self, env) -> int:
        root = env.get_state()
        seat = root.player[0]
        moves = np.flatnonzero(env.observe(env.agent_selection)["action_mask"])
        if len(moves) == 1:
            return int(moves[0])

        # One row for each move and redeal. Every move meets the same redeals.
        self.batch.set_state(root[np.zeros(len(moves) * self.redeals, int)])
        self.batch.redeal(seat, np.tile(self.rng.integers(2**63, size=self.redeals), len(moves)))
        out = self.batch.step(np.repeat(moves, self.redeals), restart=False)
        returns = out.rewards[:, seat].copy()
        while not (out.terminated | out.truncated).all():
            chances = self.policy.probabilities(out.observation, out.action_mask)
            actions = (chances / self.rng.exponential(size=chances.shape)).argmax(axis=1)  # A sample a row.
            out = self.batch.step(actions, out=out, restart=False)
            returns += out.rewards[:, seat]
        return int(moves[returns.reshape(len(moves), -1).mean(axis=1).argmax()])


def points(game: str, player: MonteCarlo, opponent: str, deals: int) -> np.ndarray:
    """The player's, in each seat of each deal. A draw is a half."""
    env, rival, results = matclash_env.make(game), matclash_agents.load(opponent, game), []
    for deal in range(deals):
        for agent in env.possible_agents:
            env.reset(seed=deal)
            while not (env.terminations[agent] or env.truncations[agent]):
                env.step((player if env.agent_selection == agent else rival).act(env))
            results.append((np.sign(env.rewards[agent]) + 1) / 2)
    return np.reshape(results, (deals, 2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", default="folkstyle")
    parser.add_argument("--opponent", default="heuristic")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--redeals", type=int, default=64)
    options = parser.parse_args()
    try:
        player = MonteCarlo(options.game, max(options.redeals, 1))
        by_deal = points(options.game, player, options.opponent, max(options.games // 2, 2)).mean(axis=1)
    except matclash_env.InputError as error:
        parser.error(str(error))
    margin = 1.96 * by_deal.std(ddof=1) / np.sqrt(len(by_deal))
    print(f"{by_deal.mean():.1%} +- {margin:.1%} of {2 * len(by_deal)} games against {options.opponent}")
