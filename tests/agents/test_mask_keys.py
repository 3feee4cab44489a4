import gymnasium
import numpy as np
import pytest
from pettingzoo.utils.conversions import turn_based_aec_to_parallel

import matclash_env
from matclash_agents import with_mask
from support import random_actions

FOLKSTYLE = "matclash_agents:matclash/folkstyle-v0"


def test_a_single_env_keeps_its_game():
    plain, env = gymnasium.make(FOLKSTYLE), with_mask(gymnasium.make(FOLKSTYLE), "obs", "mask", bool)
    (observation, info), (seen, told), over = plain.reset(seed=1), env.reset(seed=1), False
    while not over:
        action = seen["mask"].argmax()
        (observation, reward, over, _, info), (seen, paid, _, _, told) = plain.step(action), env.step(action)
        assert env.observation_space.contains(seen)
        assert (seen["obs"] == observation).all()
        assert (seen["mask"] == info["action_mask"]).all()
        assert paid == reward
    assert info.keys() - told.keys() == {"result"}


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
def test_a_vector_envs_last_observations_are_paired_too(mode):
    same_step = {"vector_kwargs": {"autoreset_mode": "SameStep"}} if mode == "sync" else {}
    envs, rng = with_mask(gymnasium.make_vec(FOLKSTYLE, 8, mode, **same_step)), np.random.default_rng(0)
    (seen, info), last_seen = envs.reset(seed=0), []
    for _ in range(20):
        seen, _, over, _, info = envs.step(random_actions(seen["action_mask"], rng))
        assert envs.observation_space.contains(seen)
        assert "result" not in info.get("final_info", {})
        last_seen += [info["final_obs"][row] for row in np.flatnonzero(over)]
    assert len(last_seen) > 8
    assert all(envs.single_observation_space.contains(each) for each in last_seen)
    assert not any(each["action_mask"].any() for each in last_seen)


def test_an_aec_env_gets_other_keys():
    env, paid = with_mask(matclash_env.make("folkstyle"), "observations", mask_dtype=np.float32), []
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, reward, over, _, info = env.last()
        assert env.observation_space(agent).contains(seen)
        assert (seen["observations"] == env.unwrapped.observe(agent)["observation"]).all()
        assert info == {}
        paid += [reward] * over
        env.step(None if over else seen["action_mask"].argmax())
    assert sorted(paid) == [-1, 1]


def test_pettingzoos_own_conversion_gives_a_simultaneous_interface():
    env = turn_based_aec_to_parallel(matclash_env.make("folkstyle"))
    seen, _ = env.reset(seed=1)
    over = {"player_0": False}
    while not over["player_0"]:
        assert sum(each["action_mask"].any() for each in seen.values()) == 1
        seen, rewards, over, _, _ = env.step(
            {agent: each["action_mask"].argmax() for agent, each in seen.items()}
        )
    assert sorted(rewards.values()) == [-1, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("a", "a"), "two different names"),
        (("a", 1), "two different names"),
        (("a", "b", "text"), "mask_dtype"),
    ],
)
def test_bad_keys_are_refused(arguments, message):
    with pytest.raises(matclash_env.InputError, match=message):
        with_mask(gymnasium.make(FOLKSTYLE), *arguments)


def test_a_batch_is_refused():
    with pytest.raises(matclash_env.InputError, match="not Batch"):
        with_mask(matclash_env.make_batch("folkstyle", 2))


def test_the_masks_and_the_names_are_not_hidden():
    env = with_mask(gymnasium.make(FOLKSTYLE, max_episode_steps=5))
    seen, _ = env.reset(seed=0)
    assert (env.action_masks() == seen["action_mask"]).all()
    assert env.action_names == env.unwrapped.action_names
    for mode in ("sync", "vector_entry_point"):
        envs = with_mask(gymnasium.make_vec(FOLKSTYLE, 3, mode))
        seen, _ = envs.reset(seed=0)
        assert envs.action_masks().tolist() == seen["action_mask"].astype(bool).tolist()
        assert envs.get_attr("seat") == (None,) * 3
