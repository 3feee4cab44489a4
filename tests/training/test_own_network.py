"""A user's own torch module, with and without memory, through everything that trains or plays."""

import json
import random
import subprocess
import sys

import numpy as np
import onnx
import pytest
import torch
from safetensors.numpy import load_file
from torch import nn

import matclash_agents
import matclash_env
from matclash_agents.bots.checkpoint import read_metadata
from matclash_app.cli import main
from matclash_env import InputError
from matclash_env.errors import InputWarning
from matclash_env.registry import load_game
from matclash_training import exploit, train
from matclash_training.ppo.learner import Learner
from matclash_training.recipe import default_recipe, read_recipe
from matclash_training.sweep import sweep
from support import ROOT

sys.path.append(str(ROOT / "examples" / "own_network"))
from networks import Attention, Gru

GAME = "folkstyle"
TINY = {"games": 32, "rollout": 16, "minibatch": 256, "epochs": 1, "evaluation_games": 4, "threads": 1}


class Net(nn.Module):
    """With what a plain network lacks: chance, whole-number state, and weights that get no gradient."""

    width = 8

    def __init__(self, observation_size, action_count, fields):
        super().__init__()
        self.register_buffer("order", torch.from_numpy(np.random.permutation(observation_size)))
        self.body = nn.Sequential(
            nn.Linear(observation_size, self.width), nn.BatchNorm1d(self.width), nn.Dropout()
        )
        self.heads, self.unused = nn.Linear(self.width, action_count + 1), nn.Linear(2, 2)

    def forward(self, observation):
        outputs = self.heads(self.body(observation[:, self.order])) + torch.zeros(1)
        return outputs[:, 1:], outputs[:, 0]


class Counter(nn.Module):
    """Its value is the number of decisions that its memory has seen before."""

    memory_size = 1

    def __init__(self, observation_size, action_count, fields):
        super().__init__()
        self.policy = nn.Linear(observation_size + 1, action_count)

    def forward(self, observation, memory):
        return self.policy(torch.cat([observation, memory], dim=1)), memory[:, 0], memory + 1


def tiny(out, network, rollouts=2, changes=None, **options):
    return train(GAME, 512 * rollouts, out, recipe=TINY | (changes or {}), network=network, **options)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("own")
    tiny(out, Net)
    return out


def test_the_bot_is_the_module_with_the_stored_weights(run):
    out = matclash_env.make_batch(GAME, 50).reset()
    module = Net(out.observation.shape[1], out.action_mask.shape[1], {}).eval()
    module.load_state_dict({k: torch.from_numpy(v) for k, v in load_file(run / "bot.safetensors").items()})
    logits = module(torch.from_numpy(out.observation))[0].detach()
    expected = logits.masked_fill(torch.from_numpy(out.action_mask == 0), -torch.inf).softmax(dim=1)
    found = matclash_agents.load(run, GAME, network=Net).probabilities(out.observation, out.action_mask)
    np.testing.assert_allclose(found, expected, atol=1e-6)
    assert __name__ not in json.dumps([read_metadata(path) for path in run.glob("*.safetensors")])


@pytest.mark.parametrize("network", [None, Net])
def test_a_run_neither_uses_nor_changes_the_callers_generators_and_settings(network, tmp_path):
    def generators():
        return torch.get_rng_state().tolist(), repr(np.random.get_state()[1:]), random.getstate()

    def draw(*_):
        return torch.rand(1), np.random.random(), random.random()

    pool = {"pool_share": 0.5, "snapshot_every": 512, "value_head": [] if network else [4]}
    before = generators()
    tiny(tmp_path / "a", network, changes=pool)
    assert generators() == before
    draw()
    torch.set_default_dtype(torch.float64)
    try:
        with torch.inference_mode():
            tiny(tmp_path / "b", network, changes=pool, on_progress=draw)
        assert torch.get_default_dtype() == torch.float64
    finally:
        torch.set_default_dtype(torch.float32)
    np.testing.assert_equal(*(load_file(tmp_path / name / "bot.safetensors") for name in "ab"))


def test_a_mismatch_is_explained(run):
    wider = type("Net", (Net,), {"width": 9})
    for network, message in (
        (None, "network of your own, 'Net'.*--network"),
        (wider, r"body.0.weight is stored with shape \(8, \d+\), but Net's is \(9,"),
        (Attention, "trained as 'Net', and does not fit Attention: Attention has identities"),
        (Gru, "memory_size was 0, and is now 64"),
    ):
        with pytest.raises(InputError, match=message):
            matclash_agents.load(run, GAME, network=network)
    with pytest.warns(InputWarning, match="trained as 'Net' are loaded into Twin"):
        matclash_agents.load(run, GAME, network=type("Twin", (Net,), {}))
    for network, message in ((None, "name its class again"), (Gru, "its network"), (wider, "has changed")):
        with pytest.raises(InputError, match=message):
            train(GAME, 5000, run, resume=True, network=network)


def returning(outputs):
    return type(
        "Odd", (Net,), {"forward": lambda self, observation: outputs(*Net.forward(self, observation))}
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"network": "Net"}, "expected module:Class"),
        ({"network": "no_such_module:Net"}, "cannot be imported"),
        ({"network": dict}, "subclass of torch.nn.Module"),
        ({"network": nn.ReLU()}, "not an instance"),
        ({"network": nn.ReLU}, "network ReLU raised TypeError"),
        ({"network": returning(lambda logits, value: logits)}, "must return logits, value"),
        (
            {"network": returning(lambda logits, value: (logits, value[:, None]))},
            r"value must .* shape \(3,\)",
        ),
        ({"network": returning(lambda logits, value: logits @ logits)}, r"test_own_network.py, line \d+"),
        ({"network": Net, "start_from": "ppo"}, "holds the built-in network"),
        ({"network": None, "start_from": nn.Linear(2, 2)}, "found a Linear.*give its class as network"),
    ],
)
def test_a_network_that_cannot_be_trained_is_refused_before_any_folder_is_made(options, message, tmp_path):
    with pytest.raises(InputError, match=message):
        tiny(tmp_path / "run", **options)
    assert not (tmp_path / "run").exists()


def test_a_run_can_start_from_a_module_or_from_its_checkpoint(run, tmp_path):
    game = load_game(GAME)
    module = Net(game.layout.size, len(game.action_names), {})
    stored = load_file(run / "bot.safetensors")["heads.weight"]
    for name, start, weight in (("a", module, module.heads.weight.detach().numpy()), ("b", run, stored)):
        result = tiny(tmp_path / name, Net, 1, {"learning_rate": 0}, start_from=start)
        np.testing.assert_array_equal(load_file(result["checkpoint"])["heads.weight"], weight)


def test_a_modules_temperature_cannot_be_raised(run, tmp_path):
    with pytest.raises(InputError, match="start_entropy cannot change the temperature"):
        tiny(tmp_path / "run", Net, 1, {"start_entropy": 0.3}, start_from=run)


def test_each_seat_remembers_all_its_own_decisions_of_this_game():
    recipe = read_recipe(TINY | {"learning_rate": 0}, default_recipe())
    learner, seen = Learner(load_game(GAME), recipe, 0, start=Counter), np.zeros((32, 2))
    seats, games, buffer = np.zeros(32, int), np.arange(32), learner.rollout_buffer
    for _ in range(3):
        learner.improve()
        for step in range(16):
            free = ~buffer.forced[step]
            assert (buffer.values[step][free] == seen[games, seats][free]).all()
            seen[games, seats] += 1
            seen[buffer.over[step]] = 0
            seats ^= buffer.seat_changed[step]
        # Replayed for the update, the policy is the one that acted.
        assert learner.means["approx_kl"] == pytest.approx(0, abs=1e-6)
    assert buffer.over.any()
    assert buffer.forced.any()


@pytest.mark.slow
def test_memory_learns_what_a_plain_network_cannot(tmp_path):

    script = [sys.executable, ROOT / "benchmarks" / "memory.py", "recall"]
    rows = subprocess.run(script, capture_output=True, text=True, check=True).stdout.splitlines()[-2:]
    plain, gru = (float(row.split("|")[3].split("%")[0]) for row in rows)
    assert plain < 52
    assert gru > 86


def test_gradients_flow_back_through_memory():
    class Gain(Counter):
        def __init__(self, *sizes):
            super().__init__(*sizes)
            self.written = nn.Parameter(torch.ones(1))

        def forward(self, observation, memory):
            return *super().forward(observation, memory)[:2], memory + self.written

    learner = Learner(load_game(GAME), read_recipe(TINY, default_recipe()), 0, start=Gain)
    learner.improve()
    # Counts overshoot every return, and `written` reaches the loss only through later steps.
    assert learner.module.written.item() < 1


def test_the_commands_train_resume_rate_and_exploit_a_network_with_memory(tmp_path, capsys):
    def command(line):
        assert main([*line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    recipe, out = tmp_path / "recipe.json", tmp_path / "run"
    recipe.write_text(json.dumps(TINY | {"pool_share": 0.5, "snapshot_every": 512, "anchor": 0.1}))
    command(f"train {GAME} --out {out} --steps 512 --recipe {recipe} --network networks:Gru")
    assert command(f"train {GAME} --out {out} --steps 1024 --resume --network networks:Gru")["steps"] == 1024
    assert command(f"eval {GAME} {out}@networks:Gru random --games 4")["games"] == 4
    assert len(command(f"arena {GAME} {out} --network networks:Gru --games 2 --workers 1")["ratings"]) == 3
    found = exploit(GAME, out, 512, tmp_path / "exploit", games=4, recipe=TINY, network="networks:Gru")
    assert set(found["starts"]) == {"fresh", "bot"}
    env, bot = matclash_env.make(GAME), matclash_agents.load(found["checkpoint"], GAME, network=Gru)
    env.reset(seed=0)
    while not env.terminations["player_0"]:
        assert 0 <= bot.win_chance(env) <= 1
        env.step(bot.act(env))


def test_a_sweep_trains_the_network_as_train_does(tmp_path):
    result = sweep(GAME, 512, tmp_path / "sweep", seeds=[4], recipe=TINY, network=Attention, workers=1)
    alone = tiny(tmp_path / "alone", Attention, 1, seed=4)
    np.testing.assert_equal(load_file(result["checkpoint"]), load_file(alone["checkpoint"]))
    with pytest.raises(InputError, match="name its class again"):
        sweep(GAME, out=tmp_path / "sweep", resume=True)
    with pytest.raises(InputError, match="network fixes the shape"):
        sweep(GAME, 512, tmp_path / "other", vary={"trunk": [[8]]}, network=Attention)


@pytest.mark.slow
def test_a_feed_forward_module_is_exported_with_the_same_probabilities(tmp_path):
    tiny(tmp_path / "run", Attention)
    bot, model = f"{tmp_path / 'run'}@networks:Attention", tmp_path / "bot.onnx"
    assert main(["export", GAME, bot, "--out", str(model)]) == 0
    out = matclash_env.make_batch(GAME, 100).reset()
    both = (
        matclash_agents.load(each, GAME).probabilities(out.observation, out.action_mask)
        for each in (bot, model)
    )
    np.testing.assert_allclose(*both, atol=1e-5)
    assert b"networks.py" not in model.read_bytes()
    assert b"self.policy(" not in model.read_bytes()
    ours = matclash_agents.export(GAME, "ppo", tmp_path / "ppo.onnx")["path"]
    versions = [(each.ir_version, list(each.opset_import)) for each in map(onnx.load, (model, ours))]
    assert versions[0] == versions[1]
    onnx.checker.check_model(model, full_check=True)
