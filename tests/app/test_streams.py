"""The command with streams that are closed or full."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from matclash_app.cli import main
from support import ROOT

SPECIALIST = str(ROOT / "checkpoints" / "folkstyle-v0.safetensors")
pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")


@pytest.mark.parametrize("line", ["games", "--help", "eval --help"])
@pytest.mark.parametrize("state", ["closed", "full", "unread"])
def test_an_unwritable_standard_output_is_named(state, line, monkeypatch, capsys):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as unread, Path("/dev/full").open("w") as full:
        monkeypatch.setattr(sys, "stdout", {"closed": None, "full": full, "unread": unread}[state])
        try:
            status = main(line.split())
        except SystemExit as exit:
            status = exit.code
    message = capsys.readouterr().err
    if state == "unread":
        assert (status, message) == (0, "")
    else:
        assert status == 2
        assert message.startswith("matclash: standard output cannot be written: ")


@pytest.mark.parametrize("state", ["closed", "full"])
def test_a_note_that_cannot_be_shown_spoils_no_result(state, monkeypatch, capsys):
    with Path("/dev/full").open("w") as full:
        monkeypatch.setattr(sys, "stderr", None if state == "closed" else full)
        assert (
            main(["eval", "folkstyle", SPECIALIST, SPECIALIST, "--games=2", "--config=wave1", "--json"]) == 0
        )
    assert json.loads(capsys.readouterr().out)["games"] == 2


def test_a_note_is_shown_once_and_plainly(capsys):
    main(["eval", "folkstyle", SPECIALIST, SPECIALIST, "--games=2", "--config=wave1"])
    [note] = capsys.readouterr().err.splitlines()
    assert note.startswith(f"note: {SPECIALIST} was trained on another config")


@pytest.mark.slow
def test_python_adds_no_complaint_as_it_exits():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "matclash_app", "--version"]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (ended.returncode, len(ended.stderr.splitlines())) == (2, 1)
