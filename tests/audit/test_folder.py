"""An earlier audit is replaced whole or not at all."""

import errno
import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from matclash_audit import audit
from matclash_audit.findings import Finding, Kind, Witness
from matclash_audit.report.folder import AuditFolder
from matclash_env import InputError
from matclash_env.registry import load_game


def write(path, seed, names):
    """An audit's files, without its work."""
    folder, game = AuditFolder(path), load_game("folkstyle")
    with folder.claimed():
        finding = Finding(Kind("loop", "error", "Mend it."), "It loops.", witness=Witness(seed, ()))
        replays = [folder.add_replay(name, game, finding)[0] for name in names]
        document = {"format": 1, "findings": [{"replay": str(path)} for path in replays], "against": None}
        folder.finish(document, f"report {seed}", game, None)


def files(folder):
    found = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.fixture
def earlier(tmp_path):
    write(tmp_path, 1, ["01-loop", "02-leak"])
    (tmp_path / "audit-replays" / "03-stall.yaml").write_text("mine")
    return files(tmp_path)


def test_a_new_audit_takes_the_earlier_ones_place_and_keeps_other_files(tmp_path, earlier):
    write(tmp_path, 2, ["01-loop", "03-stall"])
    now = files(tmp_path)
    assert sorted(Path(name).name for name in now) == [
        "01-loop.yaml",
        "03-stall-new.yaml",
        "03-stall.yaml",
        "audit.json",
        "report.html",
    ]
    assert (now["audit-replays/03-stall.yaml"], now["report.html"]) == (b"mine", b"report 2")
    assert b"seed: 2" in now["audit-replays/01-loop.yaml"]


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
@pytest.mark.parametrize("moves_made", range(7))
def test_a_stop_at_any_point_of_the_swap_leaves_the_earlier_audit(
    tmp_path, earlier, monkeypatch, error, moves_made
):
    move, calls = shutil.move, []

    def failing(source, target):
        calls.append(source)
        if len(calls) == moves_made + 1:
            raise error
        move(source, target)
        # What a kill would leave now: any report has its own replays, and the next audit takes the folder.
        if (tmp_path / "report.html").exists():
            findings = json.loads((tmp_path / "audit.json").read_text())["findings"]
            assert all(Path(finding["replay"]).exists() for finding in findings)
        AuditFolder(tmp_path)._earlier_files()

    monkeypatch.setattr(shutil, "move", failing)
    with pytest.raises((KeyboardInterrupt, InputError)):
        write(tmp_path, 2, ["01-loop"])
    assert files(tmp_path) == earlier


def test_a_second_audit_is_refused_while_one_runs_and_a_failure_loses_nothing(tmp_path, earlier):
    def start_another(done, doing):
        audit("folkstyle", tmp_path, quick=True, workers=1)

    with pytest.raises(InputError, match="another process is writing its audit to this folder"):
        audit("folkstyle", tmp_path, quick=True, workers=1, on_progress=start_another)
    assert files(tmp_path) == earlier


@pytest.mark.parametrize(
    ("stop", "status"),
    [pytest.param(signal.SIGTERM, 130, marks=pytest.mark.slow), (signal.SIGKILL, -signal.SIGKILL)],
)
def test_a_signal_loses_nothing_and_frees_the_folder(tmp_path, earlier, stop, status):
    script = f"""
import os, sys, matclash_audit.auditing
from matclash_app.cli import main
matclash_audit.auditing.audit_config = lambda *_: os.kill(os.getpid(), {int(stop)})
sys.exit(main(["audit", "folkstyle", "--out", {str(tmp_path)!r}]))
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=300).returncode == status
    assert files(tmp_path) == earlier
    write(tmp_path, 2, [])
    assert not list(tmp_path.glob("*.unfinished"))


@pytest.mark.parametrize("link", ["out", "out/audit-replays"])
def test_a_broken_link_is_named(tmp_path, link):
    (tmp_path / link).parent.mkdir(exist_ok=True)
    (tmp_path / link).symlink_to(tmp_path / "gone")
    with pytest.raises(InputError, match=f"{link} is a link to .*gone, which does not exist"):
        audit("folkstyle", tmp_path / "out")
