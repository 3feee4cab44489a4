"""The calls that a search is written with: rows of states, both seats' observations, redeals, histories."""

import copy

import numpy as np
import pytest

import matclash_env
from support import AGENTS, is_over, positions, random_action, random_actions, seen_by


def under_way(game, size=12, **options):
    batch, rng = matclash_env.make_batch(game, size, **options), np.random.default_rng(0)
    out = batch.reset()
    for _ in range(7):
        out = batch.step(random_actions(out.action_mask, rng))
    return batch, out


def env_at(game, state):
    env = matclash_env.make(game)
    env.set_state(state)
    return env


@pytest.mark.parametrize("rows", [[3, 3, 0, -1] * 5, slice(2, 9, 3), np.arange(12) % 2 == 0, 4, []], ids=str)
def test_a_batch_takes_the_rows_that_numpy_would_pick(game, rows):
    batch, out = under_way(game)
    state, picked = batch.get_state(), np.atleast_1d(np.arange(12)[rows])
    taken = batch.set_state(state[rows])
    assert len(state[rows]) == batch.size == len(picked)
    assert (taken.observation == out.observation[picked]).all()
    assert (state[rows].player == out.player[picked]).all()
    batch.step(taken.action_mask.argmax(axis=1))
    assert (batch.set_state(state).observation == out.observation).all()


def test_observe_and_redeal_are_the_envs_for_each_row(game):
    batch, _ = under_way(game)
    envs = [env_at(game, state) for state in batch.get_state()]
    seats, seeds = np.arange(12) % 2, np.arange(12) + 100
    assert (batch.observe(1) == [env.observe(AGENTS[1])["observation"] for env in envs]).all()
    before = batch.observe(seats)
    assert (before == [env.state().reshape(2, -1)[seat] for env, seat in zip(envs, seats, strict=True)]).all()
    batch.redeal(seats, seeds)
    assert (batch.observe(seats) == before).all()
    for env, seat, seed, state in zip(envs, seats, seeds, batch.get_state(), strict=True):
        assert state.record().tobytes() == env.redeal(AGENTS[seat], seed).get_state().record().tobytes()


def test_reseed_keeps_the_hands_and_changes_the_chance_to_come(game):
    batch, _ = under_way(game)
    out = batch.set_state(batch.get_state([0] * 16))
    seen = batch.observe(0), batch.observe(1)
    batch.reseed(np.arange(16) // 2)
    assert np.array_equal(seen, (batch.observe(0), batch.observe(1)))
    rng, differed = np.random.default_rng(0), False
    while not out.terminated.all():
        out = batch.step(np.repeat(random_actions(out.action_mask[::2], rng), 2), restart=False)
        assert (out.observation[::2] == out.observation[1::2]).all()
    batch.set_state(under_way(game)[0].get_state([0] * 16))
    out = batch.reseed(np.arange(16))
    while not (differed or out.terminated.any()):
        out = batch.step(np.repeat(random_actions(out.action_mask[:1], rng), 16))
        differed = any((batch.observe(seat) != batch.observe(seat)[0]).any() for seat in range(2))
    assert differed


def test_int16_into_the_same_arrays_is_the_default_step(game):
    (plain, expected), (tuned, out) = under_way(game, 130), under_way(game, 130, dtype="int16")
    rng, arrays = np.random.default_rng(0), list(vars(out).values())
    # Only fractions are rounded.
    slack = 0 if plain.game.core.entry_type is np.int16 else tuned.observation_scale / 2
    for _ in range(60):
        actions = random_actions(out.action_mask, rng)
        for array in arrays:
            array.fill(1)
        expected = plain.step(actions)
        assert tuned.step(actions, out=out) is out
        assert out.observation.dtype == np.int16
        assert (abs(out.observation * tuned.observation_scale - expected.observation) <= slack).all()
        for array, wanted in list(zip(arrays, vars(expected).values(), strict=True))[1:]:
            assert (array == wanted).all()


def test_without_restart_a_game_stays_at_its_end_and_pays_once(game):
    batch, out = under_way(game, 6)
    rng, paid = np.random.default_rng(0), np.zeros((6, 2))
    while out.action_mask.any():
        out = batch.step(random_actions(out.action_mask, rng), restart=False)
        paid += out.rewards
    out = batch.step(np.full(6, -1), restart=False)
    assert out.terminated.all()
    assert not out.rewards.any()
    for row, state in enumerate(batch.get_state()):
        env = env_at(game, state)
        assert paid[row].tolist() == list(env.rewards.values())
        assert batch.endings[out.how[row]] == env.infos["player_0"]["result"]["how"]
    out = batch.step(np.zeros(6, int))
    assert out.action_mask.any(axis=1).all()
    assert not out.rewards.any()
    assert not out.terminated.any()


def test_the_state_for_a_critic_lies_in_its_space(game):
    env = matclash_env.make(game)
    assert all(env.state_space.contains(env.state()) for _ in positions(env, 30))


def test_a_history_only_grows_and_no_redeal_changes_it(game):
    env, rng = matclash_env.make(game), np.random.default_rng(0)
    env.reset(seed=0)
    histories, own_moves = dict.fromkeys(AGENTS, ()), {agent: [] for agent in AGENTS}
    for step in range(40):
        for agent in AGENTS:
            history = env.history(agent)
            assert history[:-1] == histories[agent]
            assert [event.action for event in history if event.action] == own_moves[agent]
            assert history[-1].observation == env.observe(agent)["observation"].tobytes()
            assert env.redeal(agent, step).redeal(agent, 0).history(agent) == history
            histories[agent] = history
        if is_over(env):
            break
        own_moves[env.agent_selection].append(env.action_names[action := random_action(env, rng)])
        env.step(action)
    assert len({*histories.values()}) == 2
    # In a game that was redealt for one seat, the other's past is gone.
    assert len(env.redeal("player_0", 1).history("player_1")) == 1


def test_a_history_holds_nothing_hidden(game):
    """Two games with other hidden cards have one history for as long as they look alike."""
    env, rng, compared = matclash_env.make(game), np.random.default_rng(0), 0
    for seed in range(10):
        env.reset(seed=seed)
        twin = env_at(game, env.redeal("player_0", seed).get_state()[:])
        while (
            env.view("player_0") == twin.view("player_0") and not is_over(env) and compared < 20 * seed + 20
        ):
            assert env.history("player_0") == twin.history("player_0")
            compared += 1
            action = random_action(env, rng)
            if not twin.observe(twin.agent_selection)["action_mask"][action]:
                break
            env.step(action)
            twin.step(action)
    assert compared > 10


def test_an_envs_state_is_a_true_undo(game):
    env, rng = matclash_env.make(game), np.random.default_rng(0)
    env.reset(seed=0)
    env.step(random_action(env, rng))
    saved, untouched = env.get_state(), copy.deepcopy(env)
    while not is_over(env):
        env.step(random_action(env, rng))
    env.set_state(saved)
    for agent in AGENTS:
        assert seen_by(env, agent) == seen_by(untouched, agent)
        assert env.history(agent) == untouched.history(agent)
