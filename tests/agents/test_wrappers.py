"""Our envs under the standard wrappers of Gymnasium and PettingZoo."""

import pickle
from itertools import product

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.envs.registration import EnvSpec
from gymnasium.wrappers import vector
from pettingzoo.utils import wrappers as zoo
from pettingzoo.utils.conversions import turn_based_aec_to_parallel

import matclash_agents
import matclash_env
from matclash_agents import with_mask
from matclash_agents.bots.user_bot import BotFault, fault
from matclash_env import InputError
from matclash_env.errors import InputWarning

FOLKSTYLE = "matclash_agents:matclash/folkstyle-v0"
MODES = ["sync", "vector_entry_point"]


def named(*makers):
    return pytest.mark.parametrize("wrap", makers, ids=range(len(makers)))


@named(
    lambda env: env,
    with_mask,
    lambda env: wrappers.FlattenObservation(with_mask(env)),
    lambda env: wrappers.FilterObservation(with_mask(env), ["observation"]),
    lambda env: wrappers.FrameStackObservation(env, 3),
    lambda env: wrappers.FrameStackObservation(with_mask(env), 3),
    lambda env: wrappers.DtypeObservation(env, np.float32),
    lambda env: wrappers.DelayObservation(env, 1),
    lambda env: wrappers.TimeAwareObservation(wrappers.TimeLimit(env, 500)),
    lambda env: wrappers.ClipReward(wrappers.NormalizeReward(env), -5, 5),
    lambda env: wrappers.RenderCollection(env),
    wrappers.NormalizeObservation,
    wrappers.RecordEpisodeStatistics,
    wrappers.OrderEnforcing,
    wrappers.PassiveEnvChecker,
    wrappers.Autoreset,
)
def test_a_bot_plays_a_wrapped_gymnasium_env_as_it_plays_a_bare_one(wrap):
    def game(env):
        bot, over, moves = matclash_agents.load("ppo", "folkstyle"), False, []
        env.reset(seed=4)
        while not over:
            moves.append(bot.act(env))
            observation, _, over, _, _ = env.step(moves[-1])
            assert env.observation_space.contains(observation)
        return moves

    assert game(wrap(gymnasium.make(FOLKSTYLE, render_mode="ansi"))) == game(gymnasium.make(FOLKSTYLE))


@named(
    lambda env: with_mask(env, "obs", "mask"),
    zoo.FlattenObservationV1,
    zoo.OrderEnforcingWrapper,
    zoo.AssertOutOfBoundsWrapper,
    zoo.ClipRewardV1,
    lambda env: zoo.TerminateIllegalWrapper(env, -1),
    lambda env: zoo.TerminateIllegalWrapper(with_mask(env), -1),
    lambda env: zoo.MultiEpisodeEnv(env, 1),
)
def test_a_bot_plays_a_wrapped_aec_env_as_it_plays_a_bare_one(wrap):
    def game(env):
        bot, moves = matclash_agents.load("search:8", "folkstyle"), []
        env.reset(seed=4)
        for agent in env.agent_iter():
            observation, reward, over, _, _ = env.last()
            assert env.observation_space(agent).contains(observation)
            moves.append(reward if over else bot.act(env))
            env.step(None if over else moves[-1])
        return moves

    assert game(wrap(matclash_env.make("folkstyle"))) == game(matclash_env.make("folkstyle"))


def test_a_bot_moves_in_a_parallel_env_and_explains_a_vector_one():
    bot, env = (
        matclash_agents.load("ppo", "folkstyle"),
        turn_based_aec_to_parallel(matclash_env.make("folkstyle")),
    )
    env.reset(seed=0)
    over = {"player_0": False}
    while not over["player_0"]:
        _, rewards, over, _, _ = env.step(dict.fromkeys(env.agents, bot.act(env)))
    assert sorted(rewards.values()) == [-1, 1]
    with pytest.raises(InputError, match="use probabilities"):
        bot.act(gymnasium.make_vec(FOLKSTYLE, 2))


IN_ANY_MODE = [
    vector.RecordEpisodeStatistics,
    vector.DictInfoToList,
    lambda envs: vector.DictInfoToList(vector.RecordEpisodeStatistics(with_mask(envs))),
    lambda envs: vector.ClipReward(vector.NormalizeReward(envs), -5, 5),
    lambda envs: vector.TransformAction(envs, lambda actions: actions),
]
OF_OBSERVATIONS = [
    lambda envs: vector.DtypeObservation(envs, np.float32),
    lambda envs: vector.FlattenObservation(with_mask(envs)),
]


@pytest.mark.parametrize(
    ("wrap", "mode"),
    [*product(IN_ANY_MODE, ["same_step", "next_step"]), *product(OF_OBSERVATIONS, ["next_step"])],
)
def test_a_wrapped_vector_env_ends_its_games(wrap, mode):
    envs, games = wrap(gymnasium.make_vec(FOLKSTYLE, 4, autoreset_mode=mode)), 0
    envs.reset(seed=0)
    for _ in range(30):
        observations, rewards, over, _, _ = envs.step(envs.unwrapped.action_masks().argmax(axis=1))
        assert envs.observation_space.contains(observations)
        assert ((rewards != 0) == over).all()
        games += over.sum()
    assert games > 4


@pytest.mark.parametrize("mode", MODES)
def test_numpy_to_torch_keeps_a_vector_envs_results(mode):
    torch = pytest.importorskip("torch")
    envs, endings = vector.NumpyToTorch(gymnasium.make_vec(FOLKSTYLE, 4, mode)), []
    _, info = envs.reset(seed=0)
    for _ in range(30):
        _, rewards, over, _, info = envs.step(info["action_mask"].argmax(dim=1))
        for row in torch.nonzero(over)[:, 0].tolist():
            last = info.get("final_info", info)
            assert (last["result"]["winner"][row] == last["seat"][row]) == (rewards[row] == 1)
            assert mode == "sync" or isinstance(info["final_obs"][row], torch.Tensor)
            endings.append(last["result"]["how"][row])
    assert endings
    assert set(endings) <= set(matclash_env.make_batch("folkstyle", 1).endings)


def test_numpy_to_torch_keeps_an_envs_result():
    env, over = wrappers.NumpyToTorch(gymnasium.make(FOLKSTYLE, on_illegal="forfeit")), False
    _, info = env.reset(seed=0)
    while not over:
        _, _, over, _, info = env.step(info["action_mask"].argmax())
    assert info["result"]["how"] in matclash_env.make_batch("folkstyle", 1).endings


def test_a_masked_env_is_rebuilt_from_its_spec():
    env = with_mask(gymnasium.make(FOLKSTYLE, opponent="random"), "obs", "mask", bool)
    twin = gymnasium.make(EnvSpec.from_json(env.spec.to_json()))
    assert twin.observation_space == env.observation_space
    assert (twin.reset(seed=1)[0]["obs"] == env.reset(seed=1)[0]["obs"]).all()
    assert gymnasium.make_vec(env.spec, 2, "sync").single_observation_space == env.observation_space


@pytest.mark.parametrize("wrap", [lambda envs: envs, with_mask])
@pytest.mark.parametrize("mode", MODES)
def test_a_setting_is_obeyed_or_refused(mode, wrap):
    envs = wrap(gymnasium.make_vec(FOLKSTYLE, 4, mode, seat=0))
    envs.set_attr("seat", 1)
    _, info = envs.reset(seed=0)
    assert info["seat"].tolist() == [1] * 4
    for name, value in (("config", "wave1"), ("on_illegal", "forfeit"), ("seat", 2), ("opponent", "nobody")):
        with pytest.raises(InputError, match=name.replace("opponent", "nobody")):
            envs.set_attr(name, value)
    envs.set_attr("opponent", "user_bots:Rambling")

    def play_on(info):
        for _ in range(20):
            info = envs.step(info["action_mask"].argmax(axis=1))[-1]

    with pytest.raises(InputError, match="Rambling replied"):
        play_on(info)


def test_the_learner_cannot_move_for_an_opponent_that_failed():
    env = gymnasium.make(FOLKSTYLE, opponent="user_bots:raises", seat=0)
    env.reset(seed=0, options={"setup": {"first": 0, "hands": [["takedown"], ["takedown"]]}})
    with pytest.raises(InputError, match="ZeroDivisionError"):
        env.step(env.action_names.index("pass"))
    with pytest.raises(InputError, match="reset"):
        env.step(env.action_names.index("pass"))


@pytest.mark.parametrize("form", [np.int8, np.array, lambda action: np.array([action])])
def test_an_integer_of_any_form_is_played_and_never_forfeits(form):
    env, twin = (gymnasium.make(FOLKSTYLE, on_illegal="forfeit") for _ in range(2))
    action = int(env.reset(seed=0)[1]["action_mask"].argmax())
    twin.reset(seed=0)
    for odd in (np.float32(action), str(action), None, [action, action]):
        with pytest.raises(InputError, match="is not an action"):
            env.step(odd)
    assert (env.step(form(action))[0] == twin.step(action)[0]).all()


@pytest.mark.parametrize("form", [lambda a: a.astype("f4"), lambda a: a.astype(bool), lambda a: a[:, None]])
def test_a_vector_env_refuses_odd_actions_and_never_forfeits_them(form):
    envs = gymnasium.make_vec(FOLKSTYLE, 2, on_illegal="forfeit")
    with pytest.raises(InputError, match="expected integers"):
        envs.step(form(envs.reset(seed=0)[1]["action_mask"].argmax(axis=1)))


@pytest.mark.parametrize(
    "make", [gymnasium.make, lambda name: gymnasium.make_vec(name, 2, autoreset_mode="next_step")]
)
@pytest.mark.parametrize(("key", "advice"), [("config", "when the env is made"), ("set_up", "'setup'")])
def test_an_unknown_reset_option_warns_once(make, key, advice):
    with pytest.warns(InputWarning, match=f"'{key}'.*{advice}") as caught:
        make(FOLKSTYLE).reset(options={key: {}})
    assert len(caught) == 1


def test_a_row_with_no_seed_gets_a_new_deal():
    envs = gymnasium.make_vec(FOLKSTYLE, 2, seat=0)
    firsts, seconds = zip(*(envs.reset(seed=[1, None])[0] for _ in range(6)), strict=True)
    assert len({row.tobytes() for row in firsts}) == 1
    assert len({row.tobytes() for row in seconds}) > 1


def error_types(base=InputError):
    """The server's own errors never leave its process."""
    children = [kind for kind in base.__subclasses__() if not kind.__module__.startswith("matclash_app.web")]
    return [base, *(kind for child in children for kind in error_types(child))]


def test_every_error_of_ours_survives_a_pickle_and_being_raised_again():
    for kind in error_types():
        error = fault("mine", "broke", "illegal_move") if kind is BotFault else kind("it broke")
        copied = pickle.loads(pickle.dumps(error))
        assert (type(copied), vars(copied)) == (kind, vars(error))
        assert str(kind(copied)) == str(error)
    assert BotFault(fault("mine", "broke", "illegal_move")).kind == "illegal_move"


@pytest.mark.filterwarnings("ignore")
def test_an_opponents_fault_crosses_gymnasiums_async_env():
    envs = gymnasium.make_vec(FOLKSTYLE, 1, "async", opponent="user_bots:raises", seat=1)
    with pytest.raises(BotFault, match="user_bots:raises raised ZeroDivisionError"):
        envs.reset(options={"setup": {"first": 0}})
    envs.close(terminate=True)


def test_a_gymnasium_that_would_miscount_episodes_is_warned_of(monkeypatch):
    monkeypatch.setattr(gymnasium, "__version__", "1.2.2")
    with pytest.warns(InputWarning, match="miscounts") as caught:
        [gymnasium.make_vec(FOLKSTYLE, 1, autoreset_mode=mode) for mode in ("same_step", "next_step")]
    assert len(caught) == 1
