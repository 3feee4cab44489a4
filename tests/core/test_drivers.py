"""The shared drivers: the guard on endless games, threads, forks, and mistakes in calling them."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

import matclash_env
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch
from matclash_env.jit.compiling import compile_kernel, rare_rule
from matclash_env.kernels.drivers import Kernels
from support import random_actions
from toy_game import WAIT, Counting


def test_an_endless_game_is_truncated_and_pays_nothing():
    env = GameEnv(Counting())
    env.reset(seed=0)
    for _ in range(20):
        assert not any(env.truncations.values())
        env.step(WAIT)
    assert list(env.truncations.values()) == [True, True]
    assert list(env.terminations.values()) == [False, False]
    assert list(env.rewards.values()) == [0, 0]
    assert env.view("player_0")["result"] == {"winner": None, "how": "truncated"}


def test_a_batch_truncates_an_endless_game():
    batch = Batch(Counting(), 1)
    batch.reset()
    outs = [batch.step([WAIT]) for _ in range(20)]
    assert [out.truncated[0] for out in outs] == [False] * 19 + [True]
    assert not outs[-1].terminated[0]
    assert not outs[-1].rewards.any()
    assert batch.endings[outs[-1].how[0]] == "truncated"


@pytest.mark.parametrize("kernel", ["step"])
def test_a_reset_that_is_interrupted_while_compiling_changes_nothing(kernel, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    batch, undisturbed = Batch(Counting(), 4), Batch(Counting(), 4)
    with monkeypatch.context() as patch:
        patch.setattr(Kernels, kernel, property(interrupt))
        with pytest.raises(KeyboardInterrupt):
            batch.reset()
    with pytest.raises(matclash_env.InputError, match="call reset"):
        batch.step([WAIT] * 4)
    batch.reset()
    undisturbed.reset()
    assert (batch._dealt() == undisturbed._dealt()).all()


def test_a_batch_can_forfeit_one_row():
    batch = matclash_env.make_batch("folkstyle", 2, on_illegal="forfeit")
    start = batch.reset()
    out = batch.step([batch.action_names.index("pass"), 999])
    assert out.terminated.tolist() == [False, True]
    assert batch.endings[out.how[1]] == "forfeit"
    assert out.rewards[1, start.player[1]] == -1


def test_later_steps_leave_earlier_arrays_alone():
    batch = matclash_env.make_batch("folkstyle", 64)
    first = batch.reset()
    kept = {name: array.copy() for name, array in vars(first).items()}
    batch.step(first.action_mask.argmax(axis=1))
    assert all((getattr(first, name) == array).all() for name, array in kept.items())


def total_of_a_threaded_run(_=None):
    batch, rng = matclash_env.make_batch("folkstyle", 4096, threads=2), np.random.default_rng(0)
    out = batch.reset()
    for _ in range(10):
        out = batch.step(random_actions(out.action_mask, rng))
    return float(out.observation.sum())


def test_batches_step_from_overlapping_threads():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(total_of_a_threaded_run, range(4))) == {total_of_a_threaded_run()}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_forked_child_steps_a_threaded_batch():
    expected, context = total_of_a_threaded_run(), multiprocessing.get_context("fork")
    answers = context.Queue()
    child = context.Process(target=lambda: answers.put(total_of_a_threaded_run()), daemon=True)
    child.start()
    assert answers.get(timeout=120) == expected
    child.join()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: matclash_env.make("folkstile"), "nearest is 'folkstyle'"),
        (lambda: matclash_env.make("folkstyle-v9"), "nearest is 'folkstyle-v0'"),
        (lambda: matclash_env.make("folkstyle", render_mode="movie"), "unknown render_mode"),
        (lambda: matclash_env.make("folkstyle", on_illegal="ignore"), "unknown on_illegal"),
        (lambda: matclash_env.make("folkstyle").step(0), "call reset"),
        (lambda: matclash_env.make("folkstyle").view("player_0"), "call reset"),
        (lambda: matclash_env.make("folkstyle").reset(seed=-1), "seed: expected a whole number"),
        (lambda: matclash_env.make_batch("folkstyle", 0), "size: expected a whole number from 1"),
        (lambda: matclash_env.make_batch("folkstyle", 10**9), "size: expected a whole number from 1"),
        (lambda: matclash_env.make_batch("folkstyle", 2).step([0, 0]), "call reset"),
        (lambda: matclash_env.make_batch("folkstyle", 2).reset(seeds=[1]), "seeds: expected 2"),
        (lambda: matclash_env.make_batch("folkstyle", 2).reset(seeds=[1, -1]), "seed: expected"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(matclash_env.InputError, match=message):
        mistake()


@pytest.mark.parametrize("actions", [[0], [[0, 0]], [0.0, 1.0], ["pass", "pass"]])
def test_a_batch_refuses_actions_of_the_wrong_shape_or_type(actions):
    batch = matclash_env.make_batch("folkstyle", 2)
    batch.reset()
    with pytest.raises(matclash_env.InputError, match=r"integers of shape \(2,\)"):
        batch.step(actions)


@pytest.mark.parametrize("other", [("freestyle", 2, None), ("folkstyle", 2, "wave1")])
def test_a_state_fits_only_its_own_kind_of_batch(other):
    batch = matclash_env.make_batch("folkstyle", 2)
    batch.reset()
    with pytest.raises(matclash_env.InputError, match=r"same game and config|holds 2 games"):
        matclash_env.make_batch(*other).set_state(batch.get_state())


@pytest.mark.slow
def test_mat_clash_compiles_and_plays_alike_for_a_plain_processor(tmp_path):
    """The vector code must not lean on the instructions of the machine that it was written on."""
    script = "import matclash_env; out = matclash_env.make_batch('folkstyle', 50).reset();"
    script += "print(out.action_mask.tolist(), out.observation.tolist())"
    plain = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", script], env=plain, capture_output=True, text=True, check=True
    )
    out = matclash_env.make_batch("folkstyle", 50).reset()
    assert done.stdout.strip() == f"{out.action_mask.tolist()} {out.observation.tolist()}"


def test_plain_numba_code_can_call_a_rule_that_a_kernel_has_compiled(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    @rare_rule
    def last_squared(_unused, number):
        return number * number

    kernel = compile_kernel(lambda number: last_squared(0, number), "int64(int64)", "squaring")
    assert kernel(3) == numba.njit(lambda number: last_squared(1, number))(3) == 9
