"""What holds for our decks holds for anybody's."""

import numpy as np
import pytest

import matclash_env
from support import AGENTS, is_over, positions, random_actions, seen_by

SEEDS = [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 40))]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_card_is_lost_and_a_redeal_changes_nothing_that_a_seat_sees(game, seed):
    env = matclash_env.make(game, matclash_env.random_config(game, seed))
    assert matclash_env.make(game, env.config).config == env.config
    for step, _ in enumerate(positions(env, 200, seed)):
        if step % 7 == 0 or is_over(env):
            agent = AGENTS[step % 2]
            twin = env.redeal(agent, step)
            assert seen_by(twin, agent) == seen_by(env, agent)
            assert env.game.violations(env.get_state().record()) == []
            assert env.game.violations(twin.get_state().record()) == []
        if step > 400:
            break


@pytest.mark.parametrize("seed", SEEDS)
def test_every_game_ends_with_its_observations_in_bounds(game, seed):
    batch = matclash_env.make_batch(game, 32, matclash_env.random_config(game, seed), seed)
    out, layout, rng = batch.reset(), batch.game.layout, np.random.default_rng(seed)
    while not out.terminated.all():
        assert (out.action_mask.any(axis=1) != out.terminated).all()
        out = batch.step(random_actions(out.action_mask, rng), restart=False)
        assert ((out.observation >= layout.low) & (out.observation <= layout.high)).all()
        assert not out.truncated.any()


def test_a_seed_gives_one_config_and_other_seeds_others(game):
    configs = [matclash_env.random_config(game, seed) for seed in (0, 0, 1, 2)]
    assert configs[0] == configs[1] != configs[2] != configs[3]
