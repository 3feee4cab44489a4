"""Random legal play, with observations and masks, in the peers' environments and in PettingZoo's loop."""

import functools
import os
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from random_play import cores
from timing import Runner


def _pgx_batch(game: str, size: int, devices: int) -> Runner:
    # One JAX device a core lets Pgx split a batch by hand, should that beat XLA's own threads.
    os.environ["XLA_FLAGS"] = f"--xla_force_host_platform_device_count={cores()}"
    os.environ["JAX_PLATFORMS"] = "cpu"
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, rows = pgx.make(game), size // devices

    def start(key: Any) -> Any:
        return jax.vmap(env.init)(jax.random.split(key, rows)), key

    def step(state: Any, key: Any) -> Any:
        key, for_actions, for_chance = jax.random.split(key, 3)
        running_total = state.legal_action_mask.cumsum(axis=1)
        thresholds = jax.random.uniform(for_actions, (rows, 1)) * running_total[:, -1:]
        actions = (running_total > thresholds).argmax(axis=1)
        return jax.vmap(auto_reset(env.step, env.init))(
            state, actions, jax.random.split(for_chance, rows)
        ), key

    keys = jax.random.split(jax.random.PRNGKey(0), devices)
    compiled = jax.jit if devices == 1 else jax.pmap
    carried, compiled_step = compiled(start)(keys[0] if devices == 1 else keys), compiled(step)

    def run() -> int:
        nonlocal carried
        for _ in range(4):  # Several in flight, as JAX's dispatch is meant to be used.
            carried = compiled_step(*carried)
        jax.block_until_ready(carried)
        return 4 * rows * devices

    return run


def pgx_batches(game: str, sizes: tuple[int, ...], *, split: bool) -> dict[str, Callable[[], Runner]]:
    devices = cores() if split else 1
    return {f"{size:,}": functools.partial(_pgx_batch, game, size, devices) for size in sizes}


def aec(env: Any) -> Runner:
    """PettingZoo's usual loop, for one game. Resets are timed; only decisions count as steps."""
    rng = random.Random(0)
    env.reset(seed=0)

    def run() -> int:
        steps = 0
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(rng.choice(observation["action_mask"].nonzero()[0]))
                steps += 1
        return steps

    return run


def openspiel_leduc(*, observer: bool) -> Runner:
    """The same work for OpenSpiel. Chance moves are timed, like our deals, but are no steps.

    It has two ways to give an observation as an array: an observer's buffer, or a list.
    """
    import pyspiel
    from open_spiel.python.observation import make_observation

    game, rng = pyspiel.load_game("leduc_poker"), random.Random(0)
    seen, terminal = make_observation(game), int(pyspiel.PlayerId.TERMINAL)

    def run() -> int:
        steps, state = 0, game.new_initial_state()
        while (player := state.current_player()) != terminal:
            if player < 0:
                state.apply_action(rng.choice(state.legal_actions()))  # Every card is as likely.
                continue
            if observer:
                seen.set_from(state, player)
                seen.tensor.copy()
            else:
                np.array(state.observation_tensor(player), np.float32)
            mask = np.array(state.legal_actions_mask(), np.int8)
            state.apply_action(rng.choice(mask.nonzero()[0]))
            steps += 1
        state.returns()
        return steps

    return run
