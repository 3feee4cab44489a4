import gymnasium
import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.vec_env import (
    VecCheckNan,
    VecFrameStack,
    VecMonitor,
    VecNormalize,
    VecVideoRecorder,
)

from matclash_env import InputError
from matclash_training import make_vec_env
from support import random_actions


def test_it_plays_the_vector_envs_games_by_sb3s_conventions():
    envs = make_vec_env("folkstyle", 8, opponent="random", seed=3)
    plain = gymnasium.make_vec("matclash_agents:matclash/folkstyle-v0", 8, opponent="random")
    assert (envs.reset() == plain.reset(seed=3)[0]).all()
    rng, games = np.random.default_rng(0), 0
    for _ in range(20):
        actions = random_actions(get_action_masks(envs), rng)
        observations, rewards, dones, infos = envs.step(actions)
        expected, paid, over, _, info = plain.step(actions)
        assert (observations == expected).all()
        assert (rewards.tolist(), dones.tolist()) == (paid.tolist(), over.tolist())
        assert ["terminal_observation" in each for each in infos] == over.tolist()
        for row in np.flatnonzero(dones):
            games += 1
            assert (infos[row]["terminal_observation"] == info["final_obs"][row]).all()
            assert (infos[row]["result"]["winner"] == infos[row]["seat"]) == (rewards[row] == 1)
            assert not infos[row]["TimeLimit.truncated"]
            assert (envs.reset_infos[row]["action_mask"] == info["action_mask"][row]).all()
    assert games > 8
    assert (envs.reset() != plain.reset(seed=3)[0]).any()


def test_maskable_ppo_learns_through_sb3s_wrappers():
    envs = VecNormalize(VecMonitor(make_vec_env("folkstyle", 128, opponent="random")), norm_reward=False)
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=16, batch_size=512, n_epochs=2, learning_rate=3e-3, seed=0, device="cpu"
    )
    mean_reward, _ = evaluate_policy(model.learn(10_000), envs, 512, deterministic=False)
    assert mean_reward > 0.2


def test_rows_are_asked_by_index():
    envs = make_vec_env("folkstyle", 4, seat=0, seed=0)
    envs.set_options({"setup": {"first": 0, "hands": [["takedown"], ["defense"]]}})
    envs.reset()
    (mask,) = envs.env_method("action_masks", indices=2)
    assert mask[envs.action_names.index("takedown")]
    assert envs.get_attr("action_space", [0, 1]) == [envs.action_space] * 2
    assert not envs.has_attr("compute_reward")
    envs.set_attr("note", 7)
    assert envs.get_attr("note") == [7] * 4


def test_rows_cannot_differ():
    envs = make_vec_env("folkstyle", 2)
    with pytest.raises(InputError, match="all rows share"):
        envs.set_attr("note", 7, indices=0)
    envs.set_options([{}, {"setup": {"first": 0}}])
    with pytest.raises(InputError, match="same options"):
        envs.reset()


def test_a_new_opponent_plays_and_a_fixed_setting_is_refused():
    envs = VecNormalize(make_vec_env("folkstyle", 16, seat=0, seed=0))
    envs.set_options({"setup": {"first": 0}})
    envs.reset()
    with pytest.raises(InputError, match="config cannot change"):
        envs.set_attr("config", "wave1")
    envs.set_attr("opponent", "user_bots:raises")
    assert envs.get_attr("opponent", 0)[0].name == "user_bots:raises"
    with pytest.raises(InputError, match="ZeroDivisionError"):
        envs.step(np.full(16, envs.action_names.index("pass")))


@pytest.mark.filterwarnings("ignore:.*already wrapped")
def test_episodes_are_reported_as_a_monitor_does():
    plain, monitored = (make_vec_env("folkstyle", 8, seed=0) for _ in range(2))
    monitored, games = VecCheckNan(VecFrameStack(VecMonitor(monitored), 2), raise_exception=True), 0
    plain.reset()
    monitored.reset()
    for _ in range(25):
        actions = get_action_masks(monitored).argmax(axis=1)
        for ours, theirs in zip(plain.step(actions)[3], monitored.step(actions)[3], strict=True):
            assert ("episode" in ours) == ("episode" in theirs)
            if "episode" in ours:
                games += 1
                assert [ours["episode"][key] for key in "rl"] == [theirs["episode"][key] for key in "rl"]
    assert games > 8


def test_maskable_ppo_logs_the_mean_reward(capsys):
    MaskablePPO("MlpPolicy", make_vec_env("folkstyle", 8), n_steps=16, n_epochs=1, verbose=1).learn(128)
    assert "ep_rew_mean" in capsys.readouterr().out


def test_a_video_has_our_frame_rate(tmp_path):
    envs = make_vec_env("folkstyle", 1, render_mode="rgb_array")
    recorder = VecVideoRecorder(VecMonitor(envs), str(tmp_path), lambda step: False)
    assert recorder.frames_per_sec == gymnasium.make("matclash/folkstyle-v0").metadata["render_fps"]


def test_a_game_that_is_cut_off_has_no_result():
    envs = make_vec_env("folkstyle", 8, seat=0, seed=0, max_episode_steps=1)
    envs.set_options({"setup": {"first": 0}})
    envs.reset()
    _, rewards, dones, infos = envs.step(np.full(8, envs.action_names.index("draw")))
    assert (dones.all(), rewards.any()) == (True, False)
    assert all(info["TimeLimit.truncated"] and "result" not in info for info in infos)
