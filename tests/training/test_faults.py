"""What goes wrong around a run is explained, and loses no work."""

import os
import shutil
import signal
import tempfile
import threading
import time
from types import SimpleNamespace

import filelock
import numpy as np
import psutil
import pytest
import torch
from safetensors.numpy import load_file
from tensorboard.summary.writer.record_writer import RecordWriter

from matclash_agents.bots import checkpoint
from matclash_env import InputError
from matclash_env.registry import load_game
from matclash_training import exploit, train
from matclash_training.ppo import machine
from matclash_training.ppo.autograd import Autograd
from matclash_training.recipe import default_recipe, read_recipe
from matclash_training.runs.folder import RunFolder
from matclash_training.runs.plan import Run
from matclash_training.sweep import sweep
from matclash_training.sweep.job import Job, do_job
from sweeps import GAME, TINY


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    train(GAME, 1024, out, recipe=TINY | {"snapshot_every": 512})
    return out


@pytest.fixture
def run(finished, tmp_path):
    return RunFolder(shutil.copytree(finished, tmp_path / "copy"))


@pytest.mark.parametrize(
    ("usual", "ours"),
    [("lr", "learning_rate"), ("ent_coef", "entropy"), ("n_envs", "games"), ("vf_coef", "value_weight")],
)
def test_the_fields_usual_names_point_to_ours(usual, ours, tmp_path):
    with pytest.raises(InputError, match=f"called '{ours}'"):
        train(GAME, out=tmp_path, recipe={usual: 1})
    with pytest.raises(InputError, match=f"called '{ours}'"):
        sweep(GAME, out=tmp_path, vary={usual: [1]})


@pytest.mark.parametrize("resume", [True, False])
def test_a_truncated_state_says_what_can_be_saved(run, resume, tmp_path):
    os.truncate(run.state, run.state.stat().st_size // 2)
    with pytest.raises(InputError, match=r"truncated.*--start-from \S+bot.safetensors") as refusal:
        train(GAME, 2048, run.path, resume=resume)
    assert "--resume" not in str(refusal.value)
    os.truncate(run.checkpoint, 10)
    with pytest.raises(InputError, match=r"--start-from \S+1024.safetensors"):
        train(GAME, 2048, run.path, resume=resume)
    assert train(GAME, 512, tmp_path / "new", recipe=TINY, start_from=run.snapshots()[-1])["steps"] == 512


def test_a_state_past_the_limit_of_checkpoints_resumes(run, monkeypatch):
    limit = run.checkpoint.stat().st_size
    monkeypatch.setattr(checkpoint.read_tensors, "__defaults__", (limit,))
    assert run.state.stat().st_size > limit
    assert train(GAME, 1536, run.path, resume=True)["steps"] == 1536


def test_a_network_whose_bot_could_not_be_read_is_refused_first(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="larger than a checkpoint's limit"):
        train(GAME, 512, tmp_path / "run", recipe=TINY)
    assert not (tmp_path / "run").exists()


def test_a_recipe_too_large_for_memory_is_refused_first(tmp_path, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**8))
    monkeypatch.setattr(psutil, "swap_memory", lambda: SimpleNamespace(free=0))
    for large in ({"games": 65536, "rollout": 32}, {"trunk": [2048] * 8}):
        with pytest.raises(InputError, match=r"the recipe needs about .* GB of memory"):
            train(GAME, 512, tmp_path / "run", recipe=large)
    assert not (tmp_path / "run").exists()


def test_running_out_of_memory_later_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(Autograd, "set_gradients", lambda *_: torch.empty(2**58))
    with pytest.raises(InputError, match="needs more memory than there is"):
        train(GAME, 512, tmp_path, recipe=TINY | {"value_head": [4]})


def test_a_full_disk_under_the_curves_saves_the_run(tmp_path, monkeypatch):
    def fill_the_disk(*_):
        def write(*_):
            raise OSError(28, "No space left on device")

        monkeypatch.setattr(RecordWriter, "write", write)

    with pytest.raises(InputError, match=r"tensorboard: cannot be written: No space.* Saved at step 1,024"):
        train(GAME, 2048, tmp_path, recipe=TINY, on_progress=fill_the_disk)
    monkeypatch.undo()
    assert train(GAME, out=tmp_path, resume=True)["steps"] == 2048


@pytest.mark.parametrize("inside", ["", "inside"])
def test_a_dangling_link_is_named(inside, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "gone")
    out = tmp_path / "link" / inside
    for start in (train, sweep, lambda game, **options: exploit(game, "random", **options)):
        with pytest.raises(InputError, match=r"link to .*gone, which does not exist"):
            start(GAME, steps=512, out=out, recipe=TINY)


def test_divergence_is_named_and_the_last_save_stays(tmp_path, monkeypatch):
    def poison(*_):
        monkeypatch.setattr(Autograd, "last_values", lambda _, seen: torch.full((len(seen),), 1e38))

    with pytest.raises(InputError, match="diverged"), np.errstate(all="ignore"):
        train(GAME, 2048, tmp_path, recipe=TINY | {"save_seconds": 0}, on_progress=poison)
    assert all(np.isfinite(tensor).all() for tensor in load_file(RunFolder(tmp_path).state).values())
    assert RunFolder(tmp_path).read().steps == 512


def when_training(out, runs, act):
    def watch():
        deadline = time.monotonic() + 300
        while len(list(out.glob("*/snapshots"))) < runs and time.monotonic() < deadline:
            time.sleep(0.02)
        act()

    thread = threading.Thread(target=watch)
    thread.start()
    return thread


def saved_steps(out):
    return [RunFolder(path.parent).read().steps for path in sorted(out.glob("*/resume.safetensors"))]


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_sigterm_to_a_sweep_saves_its_runs(workers, tmp_path):
    recipe = TINY | {"snapshot_every": 512, "save_seconds": 1000}
    watcher = when_training(tmp_path, workers, lambda: os.kill(os.getpid(), signal.SIGTERM))
    with pytest.raises(KeyboardInterrupt, match="--resume"):
        sweep(GAME, 10**9, tmp_path, seeds=3, recipe=recipe, workers=workers)
    watcher.join()
    assert len(saved_steps(tmp_path)) == workers
    assert min(saved_steps(tmp_path)) > 0
    assert [path.name for path in tmp_path.glob(".*")] in ([], [".lock"])


def test_a_job_on_a_cluster_clears_what_killed_ones_left(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for name in ("dead", "alive"):
        (tmp_path / f"matclash-run-{name}" / "run").mkdir(parents=True)
    recipe = read_recipe(TINY | {"steps": 512}, default_recipe())
    letters = []
    mailbox = SimpleNamespace(post=letters.append, should_stop=lambda: False)
    with filelock.FileLock(tmp_path / "matclash-run-alive" / ".lock"):
        do_job(Job(Run(load_game(GAME), recipe), None, None, {}, False, None, mailbox, "run"))
    assert "bot.safetensors" in letters[-1][1]
    assert [path.name for path in tmp_path.iterdir()] == ["matclash-run-alive"]
