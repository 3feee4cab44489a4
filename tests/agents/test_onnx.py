"""Exporting a bot, and an ONNX file as a bot."""

import json
import pickle
import sys

import numpy as np
import onnx
import onnx.parser
import onnxruntime
import pytest

import matclash_agents
import matclash_env
from matclash_env import InputError
from matclash_env.errors import InputWarning
from support import play, random_actions

ENV = play("folkstyle", "")
SIZE, ACTIONS = len(ENV.last()[0]["observation"]), len(ENV.action_names)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    return matclash_agents.export("folkstyle", "ppo", tmp_path_factory.mktemp("onnx") / "bot.onnx")["path"]


def foreign(path, rows="n", size=SIZE, mask="action_mask", body="probabilities = Cast<to=1>({mask})"):
    """A model from another trainer, with no metadata and no value head."""
    text = f"""<ir_version: 8, opset_import: ["": 17]>
    bot (float[{rows},{size}] observation, bool[{rows},{ACTIONS}] {mask})
        => (float[{rows},{ACTIONS}] probabilities) {{ {body.format(mask=mask)} }}"""
    onnx.save(onnx.parser.parse_model(text), path)
    return path


def test_onnx_runtime_gives_the_bots_probabilities_and_values(game, tmp_path):
    matclash_agents.export(game, "ppo", tmp_path / "bot.onnx")
    onnx.checker.check_model(tmp_path / "bot.onnx", full_check=True)
    session, bot = onnxruntime.InferenceSession(tmp_path / "bot.onnx"), matclash_agents.load("ppo", game)
    batch, rng = matclash_env.make_batch(game, 64, seed=1), np.random.default_rng(0)
    assert json.loads(session.get_modelmeta().custom_metadata_map["actions"]) == list(batch.action_names)
    out = batch.reset()
    for _ in range(30):
        masks = out.action_mask * (np.arange(64) > 0)[:, np.newaxis]
        found, values = session.run(
            ["probabilities", "value"], {"observation": out.observation, "action_mask": masks}
        )
        assert np.abs(found - bot.probabilities(out.observation, masks)).max() < 1e-5
        assert not found[masks == 0].any()
        np.testing.assert_allclose(values, bot.values(out.observation), atol=1e-4)
        out = batch.step(random_actions(out.action_mask, rng))


def test_an_exported_bot_plays_and_searches_as_the_original(exported):
    ours, theirs = (matclash_agents.evaluate("folkstyle", bot, "heuristic", 200) for bot in ("ppo", exported))
    assert theirs["wins"] == ours["wins"]
    bot = pickle.loads(pickle.dumps(matclash_agents.load(f"search:32:{exported}", "folkstyle")))
    assert sum(bot.policy(ENV).values()) == pytest.approx(1)
    assert bot.win_chance(ENV) == pytest.approx(matclash_agents.load("ppo", "folkstyle").win_chance(ENV))


@pytest.mark.parametrize("rows", ["n", 1])
def test_another_trainers_model_enters_the_arena(rows, tmp_path):
    path = foreign(tmp_path / "uniform.onnx", rows)
    [match] = matclash_agents.arena("folkstyle", [tmp_path, "heuristic"], 20)["matches"]
    assert match["win_rate"] == matclash_agents.evaluate("folkstyle", "random", "heuristic", 20)["win_rate"]
    with pytest.raises(InputError, match="needs a network with a value head"):
        matclash_agents.load(f"search:8:{path}", "folkstyle")


def relabelled(**changes):
    def write(path, exported):
        model = onnx.load(exported)
        onnx.helper.set_model_props(
            model, {entry.key: entry.value for entry in model.metadata_props} | changes
        )
        onnx.save(model, path)

    return write


def with_weights_in(location):
    def write(path, exported):
        model = onnx.load(exported)
        weights = max(model.graph.initializer, key=lambda tensor: len(tensor.raw_data))
        (path.parent.parent / "outside.data").write_bytes(weights.raw_data)
        onnx.external_data_helper.set_external_data(weights, location)
        weights.ClearField("raw_data")
        path.write_bytes(model.SerializeToString())

    return write


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path, _: path.write_bytes(b""), "holds no graph"),
        (lambda path, _: path.write_text("steps: 100\n"), "is damaged, or is no ONNX model"),
        (lambda path, exported: path.write_bytes(onnx.load(exported).SerializeToString()[:9999]), "damaged"),
        (lambda path, _: foreign(path, size=7), rf"observation has the shape \['n', 7\].*\(n, {SIZE}\)"),
        (lambda path, _: foreign(path, rows=8), "for any n"),
        (lambda path, _: foreign(path, mask="mask"), "but a bot has the inputs"),
        (
            lambda path, _: foreign(path, body="probabilities = Suplex({mask})"),
            "ONNX Runtime can run.*Suplex",
        ),
        (relabelled(game="freestyle-v0"), "was made for 'freestyle-v0'"),
        (relabelled(actions=json.dumps(ENV.action_names[::-1])), "does not fit this game's actions"),
        (relabelled(actions="["), "no valid 'actions'"),
        (relabelled(format="2"), "needs a newer matclash"),
        (with_weights_in("missing.data"), "missing.data"),
        (with_weights_in("../outside.data"), "outside"),
    ],
)
def test_a_model_that_cannot_play_is_refused_with_the_reason(write, message, exported, tmp_path):
    (tmp_path / "models").mkdir()
    write(tmp_path / "models" / "bot.onnx", exported)
    with pytest.raises(InputError, match=rf"bot\.onnx: .*{message}"):
        matclash_agents.load(tmp_path / "models" / "bot.onnx", "folkstyle")


def test_a_model_that_ignores_its_mask_is_at_fault(tmp_path):
    body = "legal = Cast<to=1>({mask}) probabilities = Exp(legal)"
    with pytest.raises(InputError, match="which its mask forbids"):
        matclash_agents.evaluate("folkstyle", foreign(tmp_path / "bot.onnx", body=body), "random", 2)


def test_a_model_for_another_deck_plays_with_a_warning(exported):
    with pytest.warns(InputWarning, match="another config"):
        matclash_agents.load(exported, "folkstyle", "wave1")


@pytest.mark.parametrize(
    ("bot", "name", "message"),
    [
        ("heuristic", "a.onnx", "is not a network alone"),
        ("search", "a.onnx", "is not a network alone"),
        ("user_bots:FirstLegal", "a.onnx", "remembers each game"),
        ("ppo", "a.txt", "ends in .onnx"),
        ("ppo", "theirs.onnx", "already exists"),
    ],
)
def test_an_export_that_cannot_be_made_writes_nothing(bot, name, message, tmp_path):
    before = foreign(tmp_path / "theirs.onnx").read_bytes()
    with pytest.raises(InputError, match=message):
        matclash_agents.export("folkstyle", bot, tmp_path / name)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_an_earlier_export_is_replaced_only_by_force(exported):
    with pytest.raises(InputError, match="already exists"):
        matclash_agents.export("folkstyle", "ppo", exported)
    assert matclash_agents.export("folkstyle", exported, exported, force=True)["largest_difference"] == 0


def test_an_export_keeps_no_notes_of_its_author(exported, tmp_path):
    model = onnx.load(exported)
    model.graph.node[0].metadata_props.add(key="stack_trace", value="/home/author/mine.py, line 3")
    model.graph.doc_string = model.graph.initializer[0].doc_string = "/home/author"
    onnx.save(model, tmp_path / "noted.onnx")
    matclash_agents.export("folkstyle", tmp_path / "noted.onnx", tmp_path / "clean.onnx")
    assert b"author" not in (tmp_path / "clean.onnx").read_bytes()


@pytest.mark.parametrize("library", ["onnx", "onnxruntime"])
def test_a_missing_library_names_the_extra(library, exported, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(InputError, match=rf"needs {library}: .* extra 'onnx'"):
        matclash_agents.load(exported, "folkstyle")
