"""Credit goes to the right seat. Every figure here is worked by hand."""

import numpy as np
import pytest
import torch

from matclash_agents.bots.bot import HeuristicBot
from matclash_training.ppo.buffer import SelfPlayBuffer, lambda_returns
from matclash_training.ppo.learner import Learner
from matclash_training.ppo.self_play import SelfPlayEnv
from matclash_training.recipe import default_recipe, read_recipe
from toy_game import ADD, AGAIN, CLAIM, Counting


def returns(rewards, values, last, over, changed, forced=None, gamma=1.0, gae_lambda=1.0, own=False):
    def column(entries, dtype):
        return np.array(entries, dtype)[:, np.newaxis]

    flags = [column(entries, bool) for entries in (over, changed, forced or [0] * len(over))]
    found = lambda_returns(
        column(rewards, "f4"), column(values, "f4"), np.array([last]), *flags, gamma, gae_lambda, own
    )
    return pytest.approx(found[:, 0].tolist(), nan_ok=True)


def test_the_result_reaches_each_seat_with_its_own_sign():
    # A moves twice, B once, then A again and wins. The next game's value must not leak in.
    assert returns([0, 0, 0, 1], [0.3] * 4, 9, over=[0, 0, 0, 1], changed=[0, 1, 1, 1]) == [1, 1, -1, 1]


def test_a_losing_move_pays_the_other_seat():
    assert returns([0, -1], [0, 0], 0, over=[0, 1], changed=[1, 0]) == [1, -1]


def test_a_bootstrapped_value_changes_sign_with_the_seat():
    # Seats A, A, B, and A is next with a value of 0.8. Lambda is a half, gamma 0.9.
    # B: 0.9 x -0.8 = -0.72.  A: -0.9 x (-0.4 - 0.72) / 2 = 0.504.  A: 0.9 x (0.2 + 0.504) / 2 = 0.3168.
    found = returns([0, 0, 0], [0.1, 0.2, -0.4], 0.8, [0, 0, 0], [0, 1, 1], gamma=0.9, gae_lambda=0.5)
    assert found == [0.3168, 0.504, -0.72]


def test_own_values_pass_over_the_other_seats():
    # As above, but B's value of -0.4 is not used. A: 0.9 x 0.9 x 0.8 = 0.648, then 0.9 x (0.2 + 0.648) / 2.
    steps = [0, 0, 0], [0.1, 0.2, -0.4], 0.8, [0, 0, 0], [0, 1, 1]
    assert returns(*steps, gamma=0.9, gae_lambda=0.5, own=True) == [0.3816, 0.648, -0.72]


def test_own_values_count_the_other_seats_reward_against_the_mover():
    # A, B who gains 0.25, A whose value is 0.5, B who wins. Lambda is 0.
    steps = [0, 0.25, 0, 1], [9, 9, 0.5, 0.75], 9, [0, 0, 0, 1], [1, 1, 1, 0]
    assert returns(*steps, gae_lambda=0, own=True) == [0.25, 1, -1, 1]


def test_a_forced_decisions_value_is_ignored():
    found = returns([0, 0, 0], [0, 99, 0.5], 0, [0, 0, 0], [0, 1, 0], forced=[0, 1, 0], gae_lambda=0)
    assert found == [-0.5, -0.5, 0]


def test_an_unknown_last_value_stops_at_the_last_real_choice():
    found = returns([0, 0, 0], [0.1, 0.6, 99], np.nan, [0, 0, 0], [0, 1, 0], forced=[0, 0, 1])
    assert found == [0.6, np.nan, np.nan]


def test_env_and_buffer_together():
    env = SelfPlayEnv(Counting(), size=1, seed=0, threads=1)
    buffer = SelfPlayBuffer(
        4, env.observation_space, env.action_space, "cpu", 1, 1, env=env, rng=None, own_values=True
    )
    observation, over = env.reset(), np.ones(1, bool)
    # Player 0 counts to two, player 1 to three, and player 0 claims the win.
    for action in (AGAIN, ADD, ADD, CLAIM):
        mask, started = env.action_masks().copy(), over
        observation, reward, over, _ = env.step(np.array([action]))
        buffer.add(
            observation,
            np.array([action]),
            reward,
            started,
            torch.zeros(1),
            torch.zeros(1),
            action_masks=mask,
        )
    buffer.compute_returns_and_advantage(torch.ones(1), over)
    assert buffer.returns[:, 0].tolist() == [1, 1, -1, 1]
    assert buffer.advantages[:, 0].tolist() == [1, 1, -1, 0]  # The claim was forced.


def test_a_shaped_reward_is_the_movers_gain():
    env = SelfPlayEnv(Counting(), size=1, seed=0, threads=1)
    env.set_lead_reward(0.5)
    env.reset()
    # Each count is a gain of 1 for player 0, whoever makes it.
    assert [env.step(np.array([action]))[1][0] for action in (ADD, AGAIN, AGAIN, CLAIM)] == [
        0.5,
        -0.5,
        -0.5,
        1,
    ]


def test_a_rival_decides_for_one_seat_of_its_games():
    env = SelfPlayEnv(Counting(), size=4, seed=0, threads=1)
    env.set_rivals([HeuristicBot("heuristic", Counting(), 0)], 2)
    env.reset()
    free, rivals = [1, 1, 0, 1], [1, 0, 0, 0]
    assert env.action_masks().tolist() == [rivals, free, free, free]
    env.step(np.full(4, ADD))
    assert env.action_masks().tolist() == [free, rivals, free, free]


@pytest.mark.parametrize("value_head", [[], [8]], ids=["compiled", "autograd"])
def test_self_play_finds_the_winning_line(value_head):
    """At a total of two, `again` wins at once and `add` hands the win over."""
    changes = {"games": 64, "minibatch": 256, "trunk": [16], "learning_rate": 0.01, "value_head": value_head}
    learner = Learner(Counting(), read_recipe(changes | {"threads": 1}, default_recipe()), seed=0, steps=0)
    for _ in range(20):
        learner.improve()
    bot = learner.network().bot("ppo", Counting(), 0)
    weights, values = bot.weights_and_values(np.eye(4, dtype="f4")[[2]], np.array([[1, 1, 0, 1]]))
    assert weights[0, AGAIN] / weights.sum() > 0.95
    assert values[0] > 0.8
