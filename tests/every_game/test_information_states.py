"""An information state tells games apart as the seat can, in an env and in a batch."""

import copy

import numpy as np
import pytest

import matclash_env
from support import AGENTS, is_over, positions, random_action


def keys_of(env):
    return [env.information_state(agent) for agent in AGENTS]


def test_one_move_leads_to_one_key_exactly_where_it_looks_the_same(game):
    rng, alike = np.random.default_rng(0), 0
    for step, env in enumerate(positions(matclash_env.make(game), 150)):
        agent = AGENTS[step % 2]
        one, two = copy.deepcopy(env), env.redeal(agent, step)
        assert one.information_state(agent) == two.information_state(agent)
        if is_over(env) or not two.last()[0]["action_mask"][action := random_action(env, rng)]:
            continue
        for table in (one, two):
            table.step(action)
        looks_the_same = one.agent_selection == two.agent_selection and np.array_equal(
            *(table.observe(agent)["observation"] for table in (one, two))
        )
        assert (one.information_state(agent) == two.information_state(agent)) == looks_the_same or is_over(
            one
        )
        assert one.information_state(agent) != env.information_state(agent)
        alike += looks_the_same
    assert alike > 10


@pytest.mark.parametrize("dtype", ["float32", "int16"])
def test_a_batch_has_the_envs_keys_through_restarts_and_forfeits(game, dtype):
    rng, envs = np.random.default_rng(0), [matclash_env.make(game, on_illegal="forfeit") for _ in range(3)]
    batch = matclash_env.make_batch(game, 3, on_illegal="forfeit", dtype=dtype, recall=True)
    batch.reset(range(3))
    for seed, env in enumerate(envs):
        env.reset(seed)
    for step in range(120):
        assert [keys_of(env) for env in envs] == np.column_stack(
            [*map(batch.information_state, (0, 1))]
        ).tolist()
        actions = [
            0 if is_over(env) else -1 if rng.random() < 0.03 else random_action(env, rng) for env in envs
        ]
        batch.step(actions, restart=(restart := step % 4 == 0))
        for env, action in zip(envs, actions, strict=True):
            if not is_over(env):
                env.step(action)
            if is_over(env) and restart:
                env.reset()


def test_a_batchs_keys_go_with_its_states_and_survive_the_seats_redeal():
    batch = matclash_env.make_batch("grapple", 4, recall=True)
    out = batch.reset()
    for _ in range(3):
        out = batch.step(out.action_mask.argmax(axis=1))
    mine, theirs, state = batch.information_state(0), batch.information_state(1), batch.get_state()
    state[0] = state[3]
    batch.set_state(state[[0, 1, 1]])
    batch.redeal(0, [1, 2, 3])
    assert batch.information_state(0).tolist() == mine[[3, 1, 1]].tolist()
    assert len({*batch.information_state(1), *theirs}) == 7


def test_a_batch_without_recall_says_so():
    with pytest.raises(matclash_env.InputError, match="recall=True"):
        matclash_env.make_batch("grapple", 1).information_state(0)
