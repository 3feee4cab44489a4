"""The baseline for training: sb3-contrib's stock MaskablePPO on our `make_vec_env`, tuned for `folkstyle`.

It trains against `heuristic` itself. `python benchmarks/peer.py` prints its steps a CPU second.
"""

import time
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO

import matclash_agents
import matclash_training
from judge import Judge

GAME = "folkstyle"
# A step of a VecEnv costs more than an epoch does, so it learns soonest with several.
TUNED = {
    "n_envs": 1024,
    "n_steps": 8,
    "batch_size": 1024,
    "n_epochs": 3,
    "learning_rate": 3e-3,
    "gamma": 1,
    "gae_lambda": 0.8,
    "ent_coef": 0.01,
    "net_arch": [64, 64],
}
MOST_STEPS_A_SECOND = {"n_envs": 4096, "n_steps": 8, "batch_size": 4096, "n_epochs": 1}


class PeerBot:
    def __init__(self, model: MaskablePPO) -> None:
        self._policy = model.policy

    @torch.no_grad()
    def probabilities(self, observation: np.ndarray, action_mask: np.ndarray) -> Any:
        return self._policy.get_distribution(torch.from_numpy(observation), action_mask).distribution.probs


def tuned_model(seed: int, threads: int, **changes: Any) -> MaskablePPO:
    settings = TUNED | changes
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    torch.distributions.Distribution.set_default_validate_args(False)
    # torch's idle threads spin, so the games keep to one.
    envs = matclash_training.make_vec_env(GAME, settings.pop("n_envs"), threads=1)
    policy = {
        "net_arch": settings.pop("net_arch"),
        "activation_fn": torch.nn.ReLU,
        "optimizer_kwargs": {"eps": 1e-5, "fused": True},
    }
    return MaskablePPO("MlpPolicy", envs, policy_kwargs=policy, seed=seed, device="cpu", **settings)


def maskable_ppo(judge: Judge, **changes: Any) -> None:
    tuned_model(0, judge.threads, n_envs=8, batch_size=8).learn(1)  # Compiles, and finishes torch's imports.
    judge.start()
    model = tuned_model(judge.seed, judge.threads, **changes)
    while True:
        model.learn(1, reset_num_timesteps=False, log_interval=None)
        judge.look(2 * model.num_timesteps, lambda: PeerBot(model))


def steps_per_cpu_second(own_steps: int = 250_000) -> float:
    """A step is a decision of either seat here too: the games that it finishes, times their mean length."""
    model, finished = tuned_model(0, 1, **MOST_STEPS_A_SECOND).learn(50_000), []

    def count(variables: dict[str, Any], _globals: object) -> bool:
        finished.append(variables["dones"].sum())
        return True

    start = time.process_time()
    model.learn(own_steps, count, reset_num_timesteps=False, log_interval=None)
    seconds = time.process_time() - start
    return sum(finished) * matclash_agents.evaluate(GAME, PeerBot(model), "heuristic")["mean_steps"] / seconds


if __name__ == "__main__":
    print(steps_per_cpu_second())
