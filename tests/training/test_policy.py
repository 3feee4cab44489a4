"""The compiled arithmetic, autograd, sb3-contrib's own update and the NumPy bot all agree."""

import threading
import time

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO

import matclash_agents
import matclash_env
from matclash_agents.bots.checkpoint import Checkpoint, write_checkpoint
from matclash_agents.bots.network import Network
from matclash_env.registry import load_game
from matclash_training.ppo.autograd import FIGURES, Autograd
from matclash_training.ppo.cpu.arithmetic import Compiled
from matclash_training.ppo.cpu.sharing import Sharing
from matclash_training.ppo.learner import Learner
from matclash_training.ppo.machine import find_device
from matclash_training.recipe import default_recipe, read_recipe
from support import random_actions

GAME = load_game("folkstyle")


def uneven_learner(spread, **changes):
    learner = Learner(GAME, read_recipe({"games": 2, "threads": 1} | changes, default_recipe()), seed=0)
    torch.nn.init.normal_(learner.module.policy[-1].weight, std=spread, generator=torch.Generator())
    return learner


def autograd_of(learner):
    return Autograd(learner.module, learner.anchor, learner.rollout_buffer, learner.games.scale)


@pytest.fixture(scope="module")
def seen():
    batch, rng = matclash_env.make_batch("folkstyle", 300, dtype="int16"), np.random.default_rng(0)
    out = batch.reset()
    for _ in range(5):
        out = batch.step(random_actions(out.action_mask, rng))
    return out


@pytest.mark.parametrize("shape", [{}, {"trunk": [], "policy_head": [32, 16], "value_head": [8]}])
def test_the_saved_bot_has_sb3s_probabilities_and_values(shape, seen, tmp_path):
    learner, path = uneven_learner(0.5, **shape), tmp_path / "bot.safetensors"
    # Column-major weights are what safetensors scrambles, unless they are made contiguous.
    transposed = {
        part: [(np.asfortranarray(w), b) for w, b in layers]
        for part, layers in vars(learner.network()).items()
    }
    write_checkpoint(path, GAME, Checkpoint(Network(**transposed), GAME.full_config(), {}, 0, 0))
    observations = torch.from_numpy(seen.observation)
    with torch.no_grad():
        expected = learner.policy.get_distribution(observations, seen.action_mask).distribution.probs
        values = learner.policy.predict_values(observations)[:, 0]
    bot, floats = matclash_agents.load(path, "folkstyle"), seen.observation * learner.games.scale
    np.testing.assert_allclose(bot.probabilities(floats, seen.action_mask), expected, atol=1e-5)
    np.testing.assert_allclose(bot.values(floats), values, atol=1e-4)


@pytest.mark.parametrize("way", ["compiled", "autograd"])
def test_decisions_are_sampled_and_recorded_by_sb3s_distribution(way, seen):
    learner = uneven_learner(0.5, games=20_000, rollout=2, threads=3)
    row = [seen.action_mask.sum(axis=1).argmax()] * 20_000
    observations, masks, buffer = seen.observation[row], seen.action_mask[row], learner.rollout_buffer
    buffer.begin_step(observations, masks)
    arithmetic = learner.arithmetic if way == "compiled" else autograd_of(learner)
    arithmetic.decide(np.random.default_rng(0).random(len(row)))
    actions = buffer.actions[0, :, 0]
    with torch.no_grad():
        stock = learner.policy.get_distribution(torch.from_numpy(observations), masks)
        values = learner.policy.predict_values(torch.from_numpy(observations))[:, 0]
    shares = np.bincount(actions, minlength=masks.shape[1]) / len(row)
    np.testing.assert_allclose(shares, stock.distribution.probs[0], atol=0.015)
    np.testing.assert_allclose(buffer.log_probs[0], stock.log_prob(torch.from_numpy(actions)), atol=1e-4)
    np.testing.assert_allclose(buffer.values[0], values, atol=1e-4)


def off_its_rollout(**changes):
    """A learner whose ratios are clipped and whose anchor pulls, and whose weights then stay put."""
    learner = uneven_learner(0.1, **{"games": 256, "minibatch": 4096, "learning_rate": 0} | changes)
    learner.improve()
    learner.module.policy[-1].bias.data += 0.3 * torch.randn(
        len(GAME.action_names), generator=torch.Generator()
    )
    return learner


def last_gradient(learner, train):
    learner._rng = learner.rollout_buffer._rng = np.random.default_rng(0)
    learner.schedule(0)
    train(learner)
    return [parameter.grad.clone() for parameter in learner.module.parameters()]


@pytest.mark.parametrize(
    "changes",
    [
        {"anchor": 0, "focus": 0.3},
        {"anchor": 0.3, "threads": 2, "trunk": [70, 33, 20], "minibatch": 4099, "focus": 1},
        {"trunk": [], "barrier": 0.2},
    ],
)
def test_the_compiled_gradient_is_autograds(changes):
    learner = off_its_rollout(**changes)
    assert isinstance(learner.arithmetic, Compiled)
    compiled, figures = last_gradient(learner, Learner.train), learner.means
    learner.arithmetic = autograd_of(learner)
    torch.testing.assert_close(compiled, last_gradient(learner, Learner.train), atol=1e-6, rtol=1e-3)
    assert figures == pytest.approx(learner.means, abs=1e-3)
    assert figures["clip_fraction"] > 0.05


def test_our_update_is_maskable_ppos_own():
    learner = off_its_rollout(anchor=0, entropy=0.1, value_weight=0.7, clip=0.2, focus=1)
    ours, figures = last_gradient(learner, Learner.train), learner.means
    learner.ent_coef, learner.vf_coef, learner.max_grad_norm = 0.1, 0.7, 1000
    learner.policy.optimizer = torch.optim.SGD(learner.module.parameters())
    learner.lr_schedule = lambda _: 0
    torch.testing.assert_close(ours, last_gradient(learner, MaskablePPO.train), atol=1e-6, rtol=1e-3)
    for name in set(FIGURES) - {"entropy", "anchor_kl", "barrier"}:
        assert figures[name] == pytest.approx(learner.logger.name_to_value[f"train/{name}"], abs=1e-3)


def test_on_average_a_focused_gradient_is_the_whole_minibatchs():
    learner = off_its_rollout(games=32, minibatch=512, focus=0.25)
    rows = learner.minibatches()[0]

    def gradient():
        learner.set_gradients(rows)
        return torch.cat([parameter.grad.ravel() for parameter in learner.module.parameters()])

    focused = torch.stack([gradient() for _ in range(200)])
    learner.recipe = learner.recipe.with_changes({"focus": 1}, "test")
    whole = gradient()
    assert (focused[0] - whole).norm() > 0.3 * whole.norm()
    assert (focused.mean(dim=0) - whole).norm() < 0.1 * whole.norm()


@pytest.mark.parametrize("minibatch", [2, 300, 700, 10**6])
def test_an_epoch_has_each_choice_once_whatever_the_minibatch(minibatch):
    learner = uneven_learner(0.1, games=32, minibatch=minibatch)
    learner.schedule(0)
    learner.collect_rollouts()
    parts, choices = learner.minibatches(), np.flatnonzero(~learner.rollout_buffer.forced)
    assert len(np.unique(parts)) == parts.size
    assert len(np.setdiff1d(choices, parts)) < len(parts)
    assert 2 <= parts.shape[1] <= 1.5 * minibatch


def test_the_learning_rate_climbs_through_the_warm_up(monkeypatch):
    learner, rates = uneven_learner(0.1, games=8, minibatch=32, learning_rate=0.004, warm_up=3), []
    step = learner.optimizer.step
    monkeypatch.setattr(learner.optimizer, "step", lambda rate, norm: (rates.append(rate), step(rate, norm)))
    learner.improve()
    assert rates[:5] == pytest.approx([0.001, 0.002, 0.003, 0.004, 0.004])


def test_auto_gives_torch_one_thread():
    for threads, expected in (("auto", 1), (2, 2)):
        with uneven_learner(0.1, policy_head=[8], threads=threads).isolated():
            assert torch.get_num_threads() == expected


def test_nobody_waits_for_a_thread_that_has_not_begun():
    begun, release = threading.Event(), threading.Event()

    def hold_the_helper(part, _rows):
        if part:
            begun.set()
            release.wait(60)
        begun.wait(60)

    other = threading.Thread(target=Sharing(2).in_parts, args=(hold_the_helper, 1000))
    other.start()
    begun.wait(60)
    sharing, by_row = Sharing(2), Sharing(2, sums_rows=False)
    found = sharing.in_parts(lambda _, rows: (rows, threading.current_thread()), 1001)
    assert [len(by_row.in_parts(lambda *_: None, 1000)) for _ in range(2)] == [2, 1]
    release.set()
    other.join()
    assert found == [(rows, threading.current_thread()) for rows in (slice(0, 500), slice(500, 1001))]

    def slowly(_part, _rows):
        time.sleep(0.02)
        return threading.current_thread()

    # It was no help, so the next call does not ask it, though it is free by now.
    assert sharing.in_parts(slowly, 1000) == [threading.current_thread()] * 2


def test_auto_is_the_cpu_even_beside_a_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    assert (find_device("auto").type, find_device("cuda").type) == ("cpu", "cuda")
    with pytest.raises(matclash_env.InputError, match="no cuda:3"):
        find_device("cuda:3")
