"""What users stored with 0.1.0 opens, whole."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

import matclash_agents
import matclash_env
import matclash_training
from release import stored_0_1
from release.pins import enter_copy, matclash, without_new_keys
from release.stored_0_1 import STEPS, STORED

pytestmark = pytest.mark.filterwarnings("error:::matclash", "error::matclash_env.errors.InputWarning")


@pytest.fixture
def expected(tmp_path, monkeypatch):
    return enter_copy(STORED, tmp_path, monkeypatch)


@pytest.mark.parametrize("game", stored_0_1.CHANGED_CONFIGS)
def test_a_replay_ends_in_the_same_position(expected, game):
    for replay in (f"replays/{game}-default.yaml", f"replays/{game}-changed.yaml"):
        view = expected["views"][replay]
        assert view["result"]
        assert without_new_keys(matclash(f"replay {replay}"), view) == view


@pytest.mark.parametrize("game", stored_0_1.CHANGED_CONFIGS)
def test_a_checkpoint_plays_the_same_on_its_config(expected, game):
    assert stored_0_1.policies(game) == [pytest.approx(p, abs=1e-5) for p in expected["policies"][game]]


@pytest.mark.parametrize("game", stored_0_1.CHANGED_CONFIGS)
def test_the_shipped_bot_takes_the_full_default_config(game):
    full = (STORED.parent / "playthroughs" / f"{game}-default.txt").read_text().splitlines()[2]
    config = json.loads(full.removeprefix("full "))
    env = matclash_env.make(game, config)
    env.reset(seed=0)
    assert matclash_agents.load("ppo", game, config).policy(env) == matclash_agents.load("ppo", game).policy(
        env
    )


def likeness(one, other):
    return np.corrcoef(*(load_file(path)["trunk.0.weight"].ravel() for path in (one, other)))[0, 1]


@pytest.mark.parametrize("name", stored_0_1.RUNS)
def test_a_run_resumes_with_its_weights_curve_and_snapshots(expected, name):
    before, run = expected["runs"][name], f"runs/{name}"
    after = matclash_training.train(stored_0_1.RUNS[name][0], STEPS * 3 // 2, run, resume=True)
    assert after["steps"] == STEPS * 3 // 2
    assert without_new_keys(after["curve"][:-1], before["curve"]) == before["curve"]
    assert 0.9 < likeness(after["checkpoint"], STORED / run / "bot.safetensors") < 1
    assert [int(path.stem) for path in sorted(Path(run, "snapshots").iterdir())][-3:] == [512, 1024, 1536]


def test_a_sweep_keeps_its_runs_and_takes_more(expected):
    before = json.loads(Path("sweep/sweep.json").read_text())["runs"]
    after = matclash("train folkstyle --out sweep --resume --vary entropy=0,0.1,0.2 --workers 1")["runs"]
    assert [run["settings"] for run in after] == [{"entropy": [value] * 2} for value in (0, 0.1, 0.2)]
    for old, new in zip(before, after[:2], strict=True):
        assert (new["steps_per_second"], new["steps"]) == (old["steps_per_second"], old["steps"])
    assert len(matclash("arena folkstyle sweep --games 20 --workers 1")["ratings"]) == 3


def test_an_audits_bot_and_replays_open_and_a_new_audit_replaces_it(expected):
    replays = list(Path("audit/audit-replays").iterdir())
    assert [matclash(f"replay {replay}")["seat"] for replay in replays] == [0] * len(replays) != []
    match = matclash("eval folkstyle audit/audit-bot.safetensors random --config beasts.yaml --games 400")
    assert match["interval"][0] > 0.5
    findings = matclash("audit folkstyle --quick --effort 0.01 --workers 1 --out audit")["findings"]
    assert {str(path.absolute()) for path in Path("audit").glob("*/*")} == {f["replay"] for f in findings} - {
        None
    }


@pytest.mark.slow
def test_a_game_written_against_the_release_still_plays(expected):
    script = """
import matclash_agents, matclash_env, sparring
matclash_env.register(sparring.Sparring)
env = matclash_env.make("sparring", render_mode="ansi")
env.reset(seed=0)
assert env.render() and env.view("player_0")["hand"]
assert matclash_agents.evaluate("sparring", "heuristic", "random", config="short")["interval"][0] > 0.55
"""
    subprocess.run([sys.executable, "-c", script], check=True)
