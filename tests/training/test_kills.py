"""A process that is killed, with no chance to tidy up, loses only what came after its last save."""

import shutil
import subprocess
import sys

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from matclash_training import train
from matclash_training.runs.folder import RunFolder
from matclash_training.sweep import sweep
from sweeps import GAME, TINY, weights

ROLLOUT = 512
RECIPE = TINY | {"snapshot_every": ROLLOUT, "save_seconds": 0}
SCRIPT = f"""
import sys, psutil
from matclash_training.runs.folder import RunFolder
from matclash_training.sweep import sweep

def save_or_die(folder, run, *more, save=RunFolder.save):
    if (run.seed, run.steps) == (1, {4 * ROLLOUT}):
        (folder.path / ".half-written.unfinished").write_text("cut short")
        psutil.Process().kill()
    if run.seed == 0 or run.steps <= {2 * ROLLOUT}:
        save(folder, run, *more)

RunFolder.save = save_or_die
sweep({GAME!r}, {5 * ROLLOUT}, sys.argv[1], seeds=3, recipe={RECIPE!r}, workers=1)
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    out = tmp_path_factory.mktemp("killed")
    assert subprocess.run([sys.executable, "-c", SCRIPT, out], check=False).returncode != 0
    return out


@pytest.fixture
def killed(original, tmp_path):
    """A sweep whose first run is done, whose second has saved two rollouts and logged four, and no third."""
    return shutil.copytree(original, tmp_path / "sweep")


def logged_steps(run):
    return [event.step for event in EventAccumulator(str(run.logs)).Reload().Scalars("train/loss")]


def test_a_killed_run_resumes_from_its_last_save_with_each_step_logged_once(killed):
    run = RunFolder(killed / "seed=1")
    assert (run.read().steps, logged_steps(run)[-1]) == (2 * ROLLOUT, 4 * ROLLOUT)
    assert train(GAME, 3 * ROLLOUT, run.path, resume=True)["steps"] == 3 * ROLLOUT
    assert logged_steps(run) == [int(path.stem) for path in run.snapshots()] == [512, 1024, 1536]
    assert not list(run.path.glob("*.unfinished"))


def test_a_killed_sweep_keeps_its_finished_run_and_carries_on_with_the_others(killed):
    kept = [RunFolder(killed / "seed=0").checkpoint, RunFolder(killed / "seed=1").snapshots()[1]]
    before = [(weights(path), path.stat().st_mtime_ns) for path in kept]
    result = sweep(GAME, out=killed, resume=True, workers=1)
    assert [run["steps"] for run in result["runs"]] == [5 * ROLLOUT] * 3
    assert [(weights(path), path.stat().st_mtime_ns) for path in kept] == before
    assert logged_steps(RunFolder(killed / "seed=1")) == list(range(ROLLOUT, 6 * ROLLOUT, ROLLOUT))
