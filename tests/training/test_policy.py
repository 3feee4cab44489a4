"""The torch policy, sb3-contrib's own, and the NumPy bot all agree."""

import numpy as np
import pytest
import torch

import matclash_agents
import matclash_env
from matclash_agents.bots.checkpoint import Checkpoint, read_checkpoint, write_checkpoint
from matclash_agents.bots.network import Network
from matclash_env.registry import load_game
from matclash_training.ppo.learner import Learner, find_device
from matclash_training.runs.recipe import default_recipe, read_recipe
from support import random_actions

GAME = load_game("folkstyle")


def uneven_policy(**shape):
    recipe = read_recipe({"games": 2, "device": "cpu", **shape}, default_recipe())
    policy = Learner(GAME, recipe, seed=0, steps=0).policy
    torch.nn.init.normal_(policy.action_net.weight, std=0.5)
    return policy


@pytest.fixture(scope="module")
def seen():
    batch, rng = matclash_env.make_batch("folkstyle", 300), np.random.default_rng(0)
    out = batch.reset()
    for _ in range(5):
        out = batch.step(random_actions(out.action_mask, rng))
    return out


@pytest.mark.parametrize("shape", [{}, {"trunk": [], "policy_head": [32, 16], "value_head": [8]}])
def test_the_saved_bot_has_torchs_probabilities_and_values(shape, seen, tmp_path):
    policy, path = uneven_policy(**shape), tmp_path / "bot.safetensors"
    network = policy.to_network()
    # Column-major weights are what safetensors scrambles, unless they are made contiguous.
    transposed = {
        part: [(np.asfortranarray(w), b) for w, b in layers] for part, layers in vars(network).items()
    }
    write_checkpoint(path, GAME, Checkpoint(Network(**transposed), GAME.full_config(), {}, 0, 0))
    observations = torch.from_numpy(seen.observation)
    with torch.no_grad():
        expected = policy.get_distribution(observations, seen.action_mask).distribution.probs
        values = policy.predict_values(observations)[:, 0]
    found = matclash_agents.load(path, "folkstyle").probabilities(seen.observation, seen.action_mask)
    np.testing.assert_allclose(found, expected, atol=1e-5)
    saved = read_checkpoint(path, GAME).network
    np.testing.assert_allclose(saved.values(saved.features(seen.observation)), values, atol=1e-4)


@torch.no_grad()
def test_our_masked_softmax_is_sb3_contribs(seen):
    policy, observations = uneven_policy(), torch.from_numpy(seen.observation)
    stock = policy.get_distribution(observations, seen.action_mask)
    actions, _, sampled_log_probs = policy(observations, action_masks=seen.action_mask)
    _, log_probs, entropy = policy.evaluate_actions(
        observations, actions, torch.from_numpy(seen.action_mask != 0)
    )
    np.testing.assert_allclose(sampled_log_probs, stock.log_prob(actions), atol=1e-4)
    np.testing.assert_allclose(log_probs, stock.log_prob(actions), atol=1e-4)
    np.testing.assert_allclose(entropy, stock.entropy(), atol=1e-4)


@torch.no_grad()
def test_actions_are_sampled_by_their_probabilities(seen):
    policy, row = uneven_policy(), [seen.action_mask.sum(axis=1).argmax()] * 20_000
    observations, masks = torch.from_numpy(seen.observation[row]), seen.action_mask[row]
    shares = np.bincount(policy(observations, action_masks=masks)[0], minlength=masks.shape[1]) / len(row)
    np.testing.assert_allclose(
        shares, policy.get_distribution(observations, masks).distribution.probs[0], atol=0.015
    )


def test_auto_takes_a_gpu_where_there_is_one(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    assert find_device("auto").type == "cuda"
    with pytest.raises(matclash_env.InputError, match="no cuda:3"):
        find_device("cuda:3")


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"anchor": 0.3, "threads": 2, "trunk": [70, 33, 20], "minibatch": 4099},
        {"trunk": [], "max_grad_norm": 100},
    ],
)
def test_the_cpu_path_takes_maskable_ppos_own_gradient(changes):
    settings = {"games": 256, "minibatch": 4096, "epochs": 2, "device": "cpu", "threads": 1} | changes
    learner = Learner(GAME, read_recipe(settings, default_recipe()), seed=0, steps=0)
    torch.nn.init.normal_(learner.policy.action_net.weight, std=0.1)
    learner.policy.optimizer.step = lambda: None
    learner.improve()
    # Off the rollout's policy and the anchor's, so that ratios are clipped and the anchor pulls.
    learner.policy.action_net.bias.data += 0.3 * torch.randn(len(GAME.action_names))
    found = []
    for path in (learner._cpu_path, None):
        learner._cpu_path, learner.rollout_buffer._rng = path, np.random.default_rng(0)
        learner.train()
        gradients = [parameter.grad.clone() for parameter in learner.policy.parameters()]
        found.append((gradients, learner._figures()))
    (ours, our_figures), (stock, stock_figures) = found
    torch.testing.assert_close(ours, stock, atol=1e-6, rtol=1e-3)
    assert our_figures.keys() == stock_figures.keys()
    assert our_figures["train/clip_fraction"] > 0.05
    for name in ("value_loss", "policy_gradient_loss", "approx_kl", "clip_fraction"):
        assert our_figures[f"train/{name}"] == pytest.approx(stock_figures[f"train/{name}"], abs=1e-3)


def test_the_cpu_path_samples_and_records_the_policys_decisions(seen):
    settings = {"games": 20_000, "rollout": 2, "device": "cpu", "threads": 3}
    learner = Learner(GAME, read_recipe(settings, default_recipe()), seed=0, steps=0)
    torch.nn.init.normal_(learner.policy.action_net.weight, std=0.5)
    row = [seen.action_mask.sum(axis=1).argmax()] * 20_000
    observations, masks, buffer = seen.observation[row], seen.action_mask[row], learner.rollout_buffer
    actions = learner._cpu_path.decide(observations, masks)
    with torch.no_grad():
        stock = learner.policy.get_distribution(torch.from_numpy(observations), masks)
        values = learner.policy.predict_values(torch.from_numpy(observations))[:, 0]
    shares = np.bincount(actions, minlength=masks.shape[1]) / len(row)
    np.testing.assert_allclose(shares, stock.distribution.probs[0], atol=0.015)
    np.testing.assert_allclose(buffer.log_probs[0], stock.log_prob(torch.from_numpy(actions)), atol=1e-4)
    np.testing.assert_allclose(buffer.values[0], values, atol=1e-4)
