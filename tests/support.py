"""What many tests need."""

from pathlib import Path

import numpy as np

import matclash_env
from matclash_env.registry import GAME_TYPES

ROOT = Path(__file__).resolve().parents[1]
AGENTS = ("player_0", "player_1")
EVERY_CONFIG = [(game.versioned_name(), name) for game in GAME_TYPES for name in game.shipped_configs()]


def is_over(env):
    return env.terminations["player_0"] or env.truncations["player_0"]


def random_action(env, rng):
    return int(rng.choice(np.flatnonzero(env.observe(env.agent_selection)["action_mask"])))


def random_actions(masks, rng):
    return ((rng.random(masks.shape) + 1) * masks).argmax(axis=1)


def positions(env, steps, seed=0):
    """Yield `env` at each position of seeded random games, the last too, for at least `steps` steps."""
    rng = np.random.default_rng(seed)
    while steps > 0:
        env.reset(seed=int(rng.integers(2**32)))
        yield env
        while not is_over(env):
            env.step(random_action(env, rng))
            steps -= 1
            yield env


def play(game, moves, setup=None, config=None, seed=0, **options):
    """An env after the named moves, given as one string."""
    env = matclash_env.make(game, config, **options)
    env.reset(seed=seed, options={"setup": setup})
    for move in moves.split():
        env.step(env.action_names.index(move))
    return env


def seen_by(env, agent):
    """Everything that one seat can learn from an env."""
    observed = env.observe(agent)
    return {
        "observation": observed["observation"].tolist(),
        "mask": observed["action_mask"].tolist(),
        "view": env.view(agent),
        "info": env.infos[agent],
        "picture": env.render_for(agent, "ansi"),
        "selected": env.agent_selection,
    }


def check_random_play(game, config, steps, seed=0):
    """Play at random, and hold every position to the invariants that all games share."""
    env = matclash_env.make(game, config)
    for _ in positions(env, steps, seed):
        assert env.game.violations(env._record()) == []
        for agent in AGENTS:
            observed = env.observe(agent)
            assert env.observation_space(agent).contains(observed)
            assert observed["action_mask"].any() == (agent == env.agent_selection and not is_over(env))
        assert not env.truncations["player_0"]
