"""Modules with chance, statistics or hooks in them: the bot that loads is the bot that was trained."""

import json
import pickle

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn.utils import parametrizations

import matclash_agents
import matclash_env
from matclash_agents.bots.checkpoint import read_tensors, write_tensors
from matclash_env import InputError
from matclash_env.errors import InputWarning
from matclash_env.registry import load_game
from matclash_training import exploit, train
from matclash_training.ppo.learner import Learner
from matclash_training.recipe import default_recipe, read_recipe
from matclash_training.sweep import sweep

GAME = "folkstyle"
TINY = {"games": 32, "rollout": 16, "minibatch": 256, "epochs": 1, "evaluation_games": 4, "threads": 1}
pytestmark = pytest.mark.filterwarnings("ignore:.*weight_norm.* is deprecated")


class Plain(nn.Module):
    def __init__(self, observation_size, action_count, fields):
        super().__init__()
        self.body = self.layers(nn.Linear(observation_size, 16))
        self.heads = nn.Linear(16, action_count + 1)

    def layers(self, first):
        return first

    def forward(self, observation):
        outputs = self.heads(self.features(observation))
        return outputs[:, 1:], outputs[:, 0]

    def features(self, observation):
        return self.body(observation)


def with_layers(layers):
    return type("Odd", (Plain,), {"layers": lambda self, first: layers(first)})


def with_features(features):
    return type("Odd", (Plain,), {"features": lambda self, seen: features(self, self.body(seen))})


class Shuffled(Plain):
    def __init__(self, observation_size, *more):
        super().__init__(observation_size, *more)
        self.order = torch.randperm(observation_size)

    def features(self, observation):
        return self.body(observation[:, self.order])


class Unseeded(Shuffled):
    def __init__(self, observation_size, *more):
        super().__init__(observation_size, *more)
        self.order = torch.from_numpy(np.random.default_rng().permutation(observation_size))


class Parametrized(Plain):
    def layers(self, first):
        return parametrizations.weight_norm(first)


class Forgetful(Plain):
    """Its dropout reaches the logits only through its memory."""

    memory_size = 16

    def forward(self, observation, memory):
        outputs = self.heads(5 * memory)
        return (
            outputs[:, 1:],
            outputs[:, 0],
            nn.functional.dropout(self.body(observation), 0.5, self.training),
        )


def counts_its_updates(module, features):
    module.updates = getattr(module, "updates", 0) + module.training
    return features * (1 + module.updates)


def policy(bot):
    out = matclash_env.make_batch(GAME, 20).reset()
    return bot.probabilities(out.observation, out.action_mask)


def test_a_random_tensor_outside_the_state_dict_is_the_same_after_resuming_and_loading(tmp_path):
    with pytest.warns(InputWarning, match="Shuffled keeps something random outside its state_dict"):
        train(GAME, 512, tmp_path, recipe=TINY | {"learning_rate": 0}, network=Shuffled, seed=3)
    trained = Learner(load_game(GAME), read_recipe(TINY, default_recipe()), 3, start=Shuffled).module
    out = matclash_env.make_batch(GAME, 20).reset()
    expected = trained(torch.from_numpy(out.observation))[1].detach()
    for _ in range(2):
        bot = matclash_agents.load(tmp_path, GAME, network=Shuffled)
        np.testing.assert_allclose(bot.values(out.observation), expected, atol=1e-6)
        train(GAME, 1024, tmp_path, resume=True, network=Shuffled)


def test_a_module_whose_code_has_changed_is_refused(tmp_path):
    train(GAME, 512, tmp_path, recipe=TINY, network=with_features(lambda _, x: x.relu()))
    changed = with_features(lambda _, x: x.tanh())
    with pytest.raises(InputError, match="no longer gives the outputs that it gave"):
        matclash_agents.load(tmp_path, GAME, network=changed)
    with pytest.raises(InputError, match="no longer gives the outputs that it gave"):
        train(GAME, 1024, tmp_path, resume=True, network=changed)


def test_a_file_with_no_outputs_loads_only_if_its_weights_are_all_of_it(tmp_path):
    tensors, metadata = read_tensors(
        tmp_path / train(GAME, 512, tmp_path, recipe=TINY, network=Plain)["checkpoint"]
    )
    path = tmp_path / "old.safetensors"
    write_tensors(path, tensors, metadata | {"network": json.dumps({"name": "Plain", "memory_size": 0})})
    old, new = (matclash_agents.load(each, GAME, network=Plain) for each in (path, tmp_path))
    assert (policy(old) == policy(new)).all()
    with pytest.raises(InputError, match="what it drew at random when it was made was not stored"):
        matclash_agents.load(path, GAME, network=Shuffled)


def test_a_start_whose_state_dict_is_not_all_of_it_is_refused(tmp_path):
    game = load_game(GAME)
    module = Shuffled(game.layout.size, len(game.action_names), {})
    with pytest.raises(InputError, match="does not hold all of it"):
        train(GAME, 512, tmp_path, recipe=TINY, network=Shuffled, start_from=module)
    assert module.training


@pytest.mark.parametrize(
    "network",
    [
        with_layers(lambda first: nn.Sequential(first, nn.BatchNorm1d(16))),
        with_layers(lambda first: nn.Sequential(first, nn.LayerNorm(16), nn.Dropout())),
        Forgetful,
    ],
    ids=["batch_norm", "dropout", "memory"],
)
def test_nothing_is_clipped_or_pulled_before_a_weight_has_moved(network):
    figures = []
    for rate in (0, 0.05):
        recipe = read_recipe(TINY | {"learning_rate": rate, "anchor": 0.1, "epochs": 3}, default_recipe())
        learner = Learner(load_game(GAME), recipe, 0, start=network)
        learner.improve()
        figures.append([learner.means[name] for name in ("clip_fraction", "approx_kl", "anchor_kl")])
    assert figures[0] == pytest.approx([0, 0, 0], abs=1e-6)
    assert min(figures[1]) > 0.01


@pytest.mark.parametrize(
    "network",
    [with_layers(nn.utils.weight_norm), with_layers(nn.utils.spectral_norm), Parametrized],
    ids=["weight_norm", "spectral_norm", "parametrized"],
)
def test_a_module_that_cannot_be_copied_trains_resumes_and_plays(network, tmp_path):
    recipe = TINY | {"anchor": 0.1, "average": 0.5, "pool_share": 0.5, "snapshot_every": 512}
    train(GAME, 512, tmp_path, recipe=recipe, network=network)
    before = policy(matclash_agents.load(tmp_path, GAME, network=network))
    assert train(GAME, 1024, tmp_path, resume=True, network=network)["steps"] == 1024
    bot = matclash_agents.load(tmp_path, GAME, network=network)
    assert (policy(bot) != before).any()
    if network is Parametrized:  # The others are classes with no name to be pickled by.
        assert (policy(pickle.loads(pickle.dumps(bot))) == policy(bot)).all()


@pytest.mark.parametrize(
    ("network", "message"),
    [
        (Unseeded, "loaded from its state_dict, it gives other outputs.*register_buffer"),
        (with_features(counts_its_updates), "loaded from its state_dict, it gives other outputs"),
        (with_features(lambda _, x: nn.functional.dropout(x)), "other outputs each time"),
        (with_features(lambda _, x: x - x.mean(dim=0)), "depend on the other rows"),
        (with_features(lambda _, x: x.squeeze()), r"raised IndexError.*test_odd_modules.py, line"),
        (with_features(lambda _, x: x.sigmoid().mul_(2)), "raised RuntimeError.*inplace"),
    ],
    ids=["unseeded", "attribute", "noise", "batch", "one_row", "backward"],
)
def test_what_would_fail_later_is_refused_before_any_folder_is_made(network, message, tmp_path):
    for start in (train, sweep, lambda game, **options: exploit(game, "random", **options)):
        with pytest.raises(InputError, match=message):
            start(GAME, steps=512, out=tmp_path / "run", recipe=TINY, network=network)
        assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("network", [None, Forgetful])
def test_no_float64_is_sent_to_the_device(network, monkeypatch):
    """Apple's GPUs refuse it."""
    changes = {} if network else {"value_head": [4]}
    recipe = read_recipe(TINY | changes | {"anchor": 0.1, "lead_reward": 1}, default_recipe())
    sent, as_tensor = set(), torch.as_tensor
    monkeypatch.setattr(
        torch, "as_tensor", lambda data, **to: sent.add(data.dtype.name) or as_tensor(data, **to)
    )
    Learner(load_game(GAME), recipe, 0, start=network).improve()
    assert "float32" in sent
    assert "float64" not in sent
