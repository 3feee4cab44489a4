"""Naming bots, and refusing checkpoints that cannot play."""

import json
import shutil
import zipfile

import numpy as np
import pytest
import safetensors
import safetensors.numpy

import matclash_agents
import matclash_env
from matclash_agents.bots.bot import normalised, pick
from matclash_agents.bots.loading import shipped_checkpoint
from matclash_agents.bots.network import masked_weights
from matclash_env import InputError
from matclash_env.registry import load_game
from support import play

SHIPPED = shipped_checkpoint(load_game("folkstyle"))


def test_policy_and_act_keep_to_the_legal_moves():
    env = play("folkstyle", "", {"first": 0, "hands": [["takedown"], []]})
    bot = matclash_agents.load("random", "folkstyle")
    assert bot.policy(env) == pytest.approx({"takedown": 1 / 3, "draw": 1 / 3, "pass": 1 / 3})
    assert {env.action_names[bot.act(env)] for _ in range(100)} == {"takedown", "draw", "pass"}


def test_a_seed_fixes_a_bots_moves():
    env = play("folkstyle", "")
    bots = [matclash_agents.load("random", "folkstyle", seed=seed) for seed in (1, 1, 2)]
    one, same, other = ([bot.act(env) for _ in range(30)] for bot in bots)
    assert one == same != other


def test_a_bot_refuses_a_finished_game_another_game_and_wrong_shapes():
    bot = matclash_agents.load("heuristic", "folkstyle")
    with pytest.raises(InputError, match="game is over"):
        bot.act(play("folkstyle", "pass pass"))
    with pytest.raises(InputError, match="loaded for folkstyle"):
        bot.act(play("freestyle", ""))
    with pytest.raises(InputError, match=r"takes shape \(n, "):
        bot.probabilities(np.zeros((1, 3)), np.ones((1, 3)))


def test_a_loaded_bot_does_not_enter_a_match_under_another_config():
    with pytest.raises(InputError, match="loaded for another game or config"):
        matclash_agents.evaluate(
            "folkstyle", matclash_agents.load("heuristic", "folkstyle"), "random", config="wave1"
        )


def test_an_existing_path_wins_over_module_and_attribute(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SHIPPED, "user_bots:raises")
    env = play("folkstyle", "")
    expected = matclash_agents.load("ppo", "folkstyle").policy(env)
    assert matclash_agents.load("user_bots:raises", "folkstyle").policy(env) == expected


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("heuristik", "nearest is 'heuristic'"),
        ("missing.safetensors", "is no file"),
        ("no_such_module:bot", "cannot be imported: ModuleNotFoundError"),
        ("user_bots:absent", "cannot be imported: AttributeError"),
        ("user_bots:ignores_masks", "which its mask forbids"),
        ("user_bots:raises", "raised ZeroDivisionError"),
        ("user_bots:wrong_shape", "returned shape"),
        ("user_bots:not_finite", "not finite"),
        ("user_bots:silent", "no chance to any legal action"),
        ("search:0", "rollouts: expected a whole number"),
    ],
)
def test_a_bad_bot_is_named(name, message):
    with pytest.raises(InputError, match=message):
        matclash_agents.evaluate("folkstyle", name, "random", games=4)


def test_a_bot_trained_on_another_deck_plays_with_a_note():
    with pytest.warns(UserWarning, match=r"another config \(deck\)"):
        assert matclash_agents.evaluate("folkstyle", SHIPPED, "random", 200, config="wave1")["win_rate"] > 0.7


def edited(edit):
    def write(path):
        with safetensors.safe_open(SHIPPED, "numpy") as file:
            tensors, metadata = {name: file.get_tensor(name) for name in file.keys()}, file.metadata()
        edit(tensors, metadata)
        safetensors.numpy.save_file(tensors, path, metadata)

    return write


def reversed_actions(tensors, metadata):
    metadata["actions"] = json.dumps(json.loads(metadata["actions"])[::-1])


def zipped(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("policy.pth", "weights")


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: path.write_bytes(SHIPPED.read_bytes()[:-100]), "truncated"),
        (lambda path: path.write_bytes(SHIPPED.read_bytes()[:100]), "truncated"),
        (lambda path: path.write_bytes(b""), "truncated"),
        (lambda path: path.write_text("steps: 100\n" * 9), "not a safetensors file"),
        (zipped, "zip or pickle"),
        (edited(lambda _, metadata: metadata.clear()), "not one of matclash"),
        (edited(lambda _, metadata: metadata.update(format="2")), "needs a newer matclash"),
        (edited(lambda _, metadata: metadata.update(game="freestyle-v0")), "trained for 'freestyle-v0'"),
        (edited(lambda _, metadata: metadata.update(game="folkstyle-v1")), "trained for 'folkstyle-v1'"),
        (edited(lambda _, metadata: metadata.update(steps="many")), "no valid 'steps'"),
        (
            edited(lambda _, metadata: metadata.update(observation="{}")),
            "does not fit this game's observation",
        ),
        (edited(reversed_actions), "does not fit this game's actions"),
        (edited(lambda tensors, _: tensors.pop("value.0.bias")), "belongs to no layer"),
        (edited(lambda tensors, _: tensors.update({"policy.0.bias": np.ones(3, "f4")})), "policy layers"),
        (edited(lambda tensors, _: tensors.update({"value.0.bias": np.ones(1, "f8")})), "not float32"),
        (edited(lambda tensors, _: tensors.update({"value.0.bias": np.full(1, np.inf, "f4")})), "not finite"),
    ],
)
def test_a_checkpoint_that_cannot_play_is_refused_with_the_reason(write, message, tmp_path):
    write(tmp_path / "bot.safetensors")
    with pytest.raises(InputError, match=rf"bot\.safetensors: .*{message}"):
        matclash_agents.load(tmp_path / "bot.safetensors", "folkstyle")


@pytest.fixture
def damaged(tmp_path, monkeypatch):
    """An install whose only shipped bot is cut short."""
    (tmp_path / SHIPPED.name).write_bytes(SHIPPED.read_bytes()[:-100])
    monkeypatch.setattr("matclash_env.core.game.Game.checkpoint_folder", tmp_path)
    return tmp_path


@pytest.mark.parametrize("bot", ["ppo", "search", "level:3", "level:5"])
def test_no_other_bot_stands_in_for_a_damaged_one(bot, damaged):
    with pytest.raises(InputError, match=r"folkstyle-v0\.safetensors: is truncated"):
        matclash_agents.load(bot, "folkstyle")


def test_damage_is_named_in_advice_and_beside_a_network(damaged):
    (damaged / "table.yaml").write_text("game: folkstyle\nseed: 1\nmoves: []\n")
    with pytest.raises(InputError, match="is truncated"):
        matclash_agents.advise(damaged / "table.yaml")
    with pytest.raises(InputError, match="is truncated"):
        matclash_agents.load(damaged / SHIPPED.name, "folkstyle", network="mine:Net")


@pytest.mark.parametrize("name", ["general", "ppo", "level:3", "search:32:general"])
def test_in_an_env_with_another_deck_a_bot_is_the_one_for_that_deck(name):
    config = {"deck": {"defense": 1, "takedown": 20}, "rules": {"draws": 5}}
    env, bot = play("folkstyle", "", config=config, seed=2), matclash_agents.load(name, "folkstyle")
    right = matclash_agents.load(name, "folkstyle", config)
    assert (bot.policy(env), bot.win_chance(env)) == (right.policy(env), right.win_chance(env))
    usual = play("folkstyle", "", seed=2)
    assert bot.policy(usual) == matclash_agents.load(name, "folkstyle").policy(usual)


def test_a_config_that_was_stored_before_an_option_existed_is_the_same_config(tmp_path, recwarn):
    def without_an_option(_, metadata):
        config = json.loads(metadata["config"])
        del config["rules"]["must_play"]
        metadata["config"] = json.dumps(config)

    edited(without_an_option)(tmp_path / "bot.safetensors")
    matclash_agents.load(tmp_path / "bot.safetensors", "folkstyle")
    assert not recwarn.list


@pytest.mark.parametrize("bot", ["ppo", "general"])
def test_the_compiled_network_gives_numpys_probabilities_and_values(game, bot):
    loaded, batch = matclash_agents.load(bot, game), matclash_env.make_batch(game, 70)
    out, rows = batch.reset(), np.arange(70)
    for _ in range(20):
        logits, values = loaded.network.outputs(out.observation)
        expected, uniforms = normalised(masked_weights(logits, out.action_mask)), loaded.rng.random(70)
        np.testing.assert_allclose(
            loaded.probabilities(out.observation, out.action_mask), expected, atol=1e-4
        )
        actions, found = loaded.decide(out.observation, out.action_mask, rows, uniforms)
        np.testing.assert_allclose(found, values, atol=1e-4)
        assert (actions == pick(expected, uniforms)).all()
        out = batch.step(actions)
