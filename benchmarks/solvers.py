"""OpenSpiel's NFSP and Deep CFR, each run for about so many CPU seconds. They return a policy.

The networks and memories are those of OpenSpiel's examples, which are meant to run for hours. So that they
get somewhere in a minute, both use Adam, NFSP's schedules are shorter, and Deep CFR keeps its advantage
networks from one iteration to the next.
"""

import time
from typing import Any

from open_spiel.python import policy, rl_environment
from open_spiel.python.pytorch import deep_cfr, nfsp

_STEPS_A_SECOND = 2000
"""Of one NFSP agent, roughly."""


class _Average(policy.Policy):
    def __init__(self, game: Any, agents: list[Any]) -> None:
        super().__init__(game, [0, 1])
        self._agents = agents

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        agent, legal = self._agents[state.current_player()], state.legal_actions()
        seen = {
            "current_player": agent.player_id,
            "info_state": [state.information_state_tensor()] * 2,
            "legal_actions": [legal] * 2,
        }
        with agent.temp_mode_as(nfsp.MODE.AVERAGE_POLICY):
            odds = agent.step(rl_environment.TimeStep(seen, None, None, None), is_evaluation=True).probs
        return {action: float(odds[action]) for action in legal}


def run_nfsp(game: Any, seconds: float, seed: int, **changes: Any) -> Any:
    env = rl_environment.Environment(game)
    env.seed(seed)
    settings = {
        "hidden_layers_sizes": [128],
        "reservoir_buffer_capacity": 200_000,
        "replay_buffer_capacity": 20_000,
        "anticipatory_param": 0.25,
        "optimizer_str": "adam",
        "rl_learning_rate": 0.003,
        "sl_learning_rate": 0.003,
        "update_target_network_every": 300,
        "epsilon_start": 0.06,
        "epsilon_end": 0.001,
        "epsilon_decay_duration": int(seconds * _STEPS_A_SECOND),
    }
    sizes = game.information_state_tensor_size(), game.num_distinct_actions()
    agents = [nfsp.NFSP(seat, *sizes, seed=seed, **settings | changes) for seat in range(2)]
    end = time.process_time() + seconds
    while time.process_time() < end:
        step = env.reset()
        while not step.last():
            step = env.step([agents[step.observations["current_player"]].step(step).action])
        for agent in agents:
            agent.step(step)
    return _Average(game, agents)


def run_deep_cfr(game: Any, seconds: float, seed: int, **changes: Any) -> Any:
    settings = {
        "policy_network_layers": (64, 64),
        "advantage_network_layers": (64,),
        "num_traversals": 150,
        "reinitialize_advantage_networks": False,
        "learning_rate": 3e-3,
        "batch_size_advantage": 128,
        "batch_size_strategy": 256,
        "memory_capacity": 100_000,
        "advantage_network_train_steps": 100,
    } | changes

    class Timed(deep_cfr.DeepCFRSolver):
        """It counts iterations, not time. So each `solve` is one, and the policy is trained at the end."""

        def _learn_strategy_network(self) -> None:
            while end > time.process_time() >= end - seconds / 6:
                super()._learn_strategy_network()

    deep_cfr.set_seed(seed)
    solver = Timed(game, num_iterations=1, seed=seed, **settings)
    end = time.process_time() + seconds
    while time.process_time() < end:
        solver.solve()
    return solver
