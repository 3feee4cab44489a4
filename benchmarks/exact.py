"""Exact exploitability of some policies on freestyle's `small` config: `python benchmarks/exact.py`."""

import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pyspiel
import torch
from sb3_contrib import MaskablePPO

import matclash_training
from matclash_agents.openspiel import SmallGame
from matclash_env.aec import observation_box
from matclash_env.registry import load_game
from matclash_training.ppo.buffer import SelfPlayBuffer
from matclash_training.ppo.self_play import SelfPlayEnv
from tables import row, table

CFR_ITERATIONS = (10, 100)
STOCK_STEPS = 200_000
EXPLOITER_STEPS = (2_000_000, 20_000_000)


class FloatEnv(SelfPlayEnv):
    """With the usual observations, in fresh arrays, as a stock trainer expects."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.observation_space = observation_box(self.batch.game)

    def reset(self) -> Any:
        return super().reset() * self.scale

    def step_wait(self) -> Any:
        observations, *rest = super().step_wait()
        return observations * self.scale, *rest


class StockPPO:
    """MaskablePPO with every default, in self-play on one game, with our buffer for the credit by seat."""

    def __init__(self, steps: int) -> None:
        env = FloatEnv(load_game("freestyle", "small"), size=1, seed=0, threads=1)
        self._model = MaskablePPO(
            "MlpPolicy",
            env,
            rollout_buffer_class=SelfPlayBuffer,
            rollout_buffer_kwargs={"env": env, "rng": np.random.default_rng(0), "own_values": False},
            seed=0,
            device="cpu",
        ).learn(steps)

    def probabilities(self, observation: Any, action_mask: Any) -> Any:
        with torch.no_grad():
            distribution: Any = self._model.policy.get_distribution(
                torch.from_numpy(observation), action_mask
            )
        return distribution.distribution.probs.numpy()


def policies(small: SmallGame, folder: Path) -> None:
    def show(name: str, bot: Any) -> None:
        row(name, f"{small.exploitability(bot):.4f}")

    table(f"policy, on a tree of {small.nodes:,} nodes", "exploitability")
    show("`random`", "random")
    show("`heuristic`", "heuristic")
    show(f"PPO with SB3's defaults, {STOCK_STEPS:,} steps", StockPPO(STOCK_STEPS))

    solver = pyspiel.CFRSolver(small.game)
    for iteration in range(1, max(CFR_ITERATIONS) + 1):
        solver.evaluate_and_update_policy()
        if iteration in CFR_ITERATIONS:
            exact = pyspiel.exploitability(small.game, solver.average_policy())
            row(f"OpenSpiel's CFR, {iteration} iterations", f"{exact:.4f}")


def exploiters(small: SmallGame, folder: Path) -> None:
    exact = small.exploitability("heuristic")
    table("`exploit`'s steps", "its gain a game from `heuristic`", "games", "share of the exact figure")
    for steps in EXPLOITER_STEPS:
        found = matclash_training.exploit(
            "freestyle",
            "heuristic",
            steps,
            folder / f"exploit-{steps}",
            config="small",
            games=200_000,
            recipe={"threads": 1},
        )
        gain, low, high = (2 * rate - 1 for rate in (found["win_rate"], *found["interval"]))
        row(
            f"{steps:,}",
            f"{gain:.3f} ({low:.3f} to {high:.3f})",
            f"{found['games']:,}",
            f"{gain / exact:.0%}",
        )


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "ppo was trained on another config")
    with tempfile.TemporaryDirectory() as temporary:
        for part in (policies, exploiters):
            part(SmallGame(), Path(temporary))
