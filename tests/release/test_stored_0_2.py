"""What users stored with 0.2.0 opens, whole."""

import json
import warnings
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

import matclash_env
import matclash_training
from release import stored_0_2
from release.pins import enter_copy, matclash, without_new_keys
from release.stored_0_1 import STEPS
from release.stored_0_2 import AUDIT, BALANCE, EXPANSIONS, GENERAL_STEPS, NETWORKS, STORED

pytestmark = pytest.mark.filterwarnings("error:::matclash", "error::matclash_env.errors.InputWarning")


@pytest.fixture
def expected(tmp_path, monkeypatch):
    return enter_copy(STORED, tmp_path, monkeypatch)


@pytest.mark.parametrize("suffix", ["xlsx", "csv", "tsv", "json"])
def test_an_exported_sheet_reads_as_the_same_game(expected, suffix):
    warnings.filterwarnings("ignore", ".*counts that deal nothing")  # It wrote them beside two decks.
    assert len(expected["sheets"]) == 7
    for name, config in expected["sheets"].items():
        today = matclash_env.make(name.partition("-")[0], f"sheets/{name}.{suffix}").config
        assert without_new_keys(today, config) == config, name


@pytest.mark.parametrize("game", EXPANSIONS)
def test_a_replay_with_abilities_ends_in_the_same_position(expected, game):
    view = expected["views"][f"replays/{game}.yaml"]
    assert view["result"]
    assert without_new_keys(matclash(f"replay replays/{game}.yaml"), view) == view


def test_general_bots_own_networks_and_an_export_play_the_same(expected):
    assert len(expected["policies"]) == 7
    for bot, (replay, policies) in expected["policies"].items():
        assert stored_0_2.policies(bot, replay) == [pytest.approx(p, abs=1e-5) for p in policies], bot


@pytest.mark.parametrize("name", ["random", "folder", *NETWORKS])
def test_a_run_resumes_from_its_weights(expected, name):
    before, steps = expected["runs"][name], 2 * (STEPS if name in NETWORKS else GENERAL_STEPS)
    run = f"runs/{name}"
    after = matclash_training.train("folkstyle", steps, run, resume=True, network=NETWORKS.get(name))
    assert after["steps"] == steps
    assert without_new_keys(after["curve"][:-1], before["curve"]) == before["curve"]
    old, new = load_file(STORED / run / "bot.safetensors"), load_file(after["checkpoint"])
    kept = [key for key in old if key in new and old[key].shape == new[key].shape]
    flat = [np.concatenate([weights[key].ravel() for key in kept]) for weights in (old, new)]
    assert 0.9 < np.corrcoef(*flat)[0, 1] < 1


def test_puzzles_keep_their_answers(expected):
    checked = matclash("puzzles folkstyle --check puzzles.json")
    assert (checked["puzzles"], checked["held"]) == (2, 2)


def test_a_balancers_config_and_bot_open_and_a_new_run_replaces_them(expected):
    config = matclash_env.make("folkstyle", "mended/balanced.yaml").config
    assert without_new_keys(config, expected["mended"]) == expected["mended"]
    line = "eval folkstyle mended/balance-bot.safetensors random --config mended/balanced.yaml --games 400"
    assert matclash(line)["interval"][0] > 0.5
    result = matclash(BALANCE.replace("..24", "..200"))
    assert json.loads(Path("mended/balance.json").read_text())["changes"] == result["changes"] == []


def test_a_new_audit_is_compared_with_a_stored_one_and_replaces_it(expected):
    replays = list(Path("audit/audit-replays").iterdir())
    assert replays
    for replay in replays:
        matclash(f"replay {replay}")
    assert matclash(f"{AUDIT} --against audit/audit.json --out audit")["against"]["changes"] == []
